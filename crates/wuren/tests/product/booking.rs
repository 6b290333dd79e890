//! Quotes, schedules and making a booking.

use futures_util::future::join_all;

use crate::support::*;

async fn availability(sandbox: &Sandbox, space: &Value, date: &str) -> String {
    let schedule = sandbox.anyone.get(&format!("/spaces/{}/schedule?date={date}", id(space))).await;
    schedule["slots"].as_array().unwrap().iter().map(|slot| if slot["available"] == true { '.' } else { 'x' }).collect()
}

#[test]
fn the_worked_prices_hold() {
    scenario(async |sandbox| {
        let cases: Vec<Value> = serde_json::from_str(include_str!("pricing_cases.json")).unwrap();
        assert_eq!(cases.len(), 22);
        for case in cases {
            let shop = sandbox.shop(json!({"timezone": case["timezone"]})).await;
            let space = sandbox.space_in(&shop, case["plan"].clone(), json!({})).await;
            let request = merge(case["request"].clone(), json!({"space_id": space["id"]}));
            let outcome = match sandbox.anyone.send("POST", "/quotes", &request).await {
                (200, quote) => json!({"total": quote["total"]}),
                (_, problem) => json!({"error": problem["code"]}),
            };
            assert_eq!(outcome, case["expect"], "{}", case["name"]);
        }
    });
}

#[test]
fn a_quote_explains_its_rates_and_names_a_cheaper_package() {
    scenario(async |sandbox| {
        let plan = json!({
            "bands": [{"from": "18:00", "to": "02:00", "hourly": 6000}], "deposit": 5000,
            "packages": [{"code": "4h", "price": 9900, "minutes": 240}, {"code": "dear", "price": 99900}],
        });
        let space = sandbox.space(plan.clone()).await;
        let expected = json!({
            "total": 13000, "deposit": 5000, "cheaper_package": {"code": "4h", "total": 9900},
            "segments": [{"rate": "standard", "hourly": 4000, "minutes": 60},
                         {"rate": "band", "hourly": 6000, "start": at("11-03 18:00"), "minutes": 90}],
            "cancellation": {"free_until": at("11-03 15:00"), "fee": 6500},
        });
        has(&sandbox.anyone.post("/quotes", stay(&space, "17:00", "19:30")).await, expected.clone());

        let draft = merge(json!({"name": "Draft", "hourly": 4000}), plan);
        let preview = json!({"plan": draft, "start": at("11-03 17:00"), "end": at("11-03 19:30")});
        has(&sandbox.owner.post("/admin/rate-plans/preview", preview).await, expected);
    });
}

#[test]
fn each_refusal_has_its_code_and_a_quote_makes_only_two_checks() {
    scenario(async |sandbox| {
        let shop = sandbox.shop(json!({"hours": [{"from": "08:00", "to": "02:00"}]})).await;
        let (space, guest) = (sandbox.space_in(&shop, json!({}), json!({})).await, sandbox.member().await);
        let too_far =
            json!({"space_id": space["id"], "start": "2027-01-02T09:01:00+08:00", "end": "2027-01-02T10:00:00+08:00"});
        for (code, request) in [
            ("in_the_past", stay(&space, "08:54", "10:00")),
            ("in_the_past", stay(&space, "08:55", "09:00")),
            ("too_far_ahead", too_far),
            ("shop_closed", stay(&space, "23:00", "11-04 02:01")),
            ("shop_closed", stay(&space, "11-04 01:00", "11-04 09:00")),
        ] {
            guest.refused(422, code, "/bookings", request.clone()).await;
            guest.post("/quotes", request).await;
        }
        for path in ["/bookings", "/quotes"] {
            let with = |fields| merge(stay(&space, "10:00", "11:00"), fields);
            guest.refused(422, "over_capacity", path, with(json!({"persons": 9}))).await;
            guest.refused(422, "package_unavailable", path, with(json!({"package": "night"}))).await;
            for (field, fields) in [
                ("persons", json!({"persons": 0})),
                ("extras", json!({"extras": ["coach"]})),
                ("start", json!({"start": at("11-03 10:00:30")})),
                ("end", json!({"end": at("11-03 10:00")})),
                ("end", json!({"end": at("11-04 10:01")})),
            ] {
                has(&guest.refused(422, "invalid_input", path, with(fields)).await, json!({"field": field}));
            }
        }
        guest.book(&space, "08:55", "10:00").await;
    });
}

#[test]
fn cleaning_time_is_claimed_on_both_sides() {
    scenario(async |sandbox| {
        let space = sandbox.space_in(&sandbox.shop(json!({})).await, json!({}), json!({"cleaning_minutes": 15})).await;
        let guest = sandbox.member().await;
        guest.book(&space, "14:00", "16:00").await;
        guest.refused(409, "slot_taken", "/bookings", stay(&space, "16:14", "17:00")).await;
        guest.refused(409, "slot_taken", "/bookings", stay(&space, "13:00", "13:46")).await;
        assert_eq!(
            availability(sandbox, &space, "2026-11-03").await,
            "x".repeat(18) + "..........xxxxx" + &".".repeat(15)
        );
        guest.book(&space, "16:15", "17:00").await;
        guest.book(&space, "13:00", "13:45").await;
    });
}

#[test]
fn a_booking_crosses_midnight() {
    scenario(async |sandbox| {
        let shop = sandbox.shop(json!({"hours": [{"from": "20:00", "to": "02:00"}]})).await;
        let space = sandbox.space_in(&shop, json!({}), json!({})).await;
        let (guest, order) = sandbox.paid_booking(&space, "23:00", "11-04 01:00").await;
        assert_eq!(availability(sandbox, &space, "2026-11-03").await, "xxxx......xx");
        assert_eq!(availability(sandbox, &space, "2026-11-04").await, "xx..........");
        let timeline = sandbox.owner.get(&format!("/admin/shops/{}/timeline?date=2026-11-04", id(&shop))).await;
        has(
            &timeline,
            json!({"spaces": [{"claims": [{"start": at("11-03 23:00"), "booking": {"order_id": order["id"]}}]}]}),
        );

        sandbox.clock("11-04 00:59").await;
        guest.sees(&order, json!({"state": "in_progress"})).await;
        sandbox.clock("11-04 01:00").await;
        guest.sees(&order, json!({"state": "completed", "total": 8000})).await;
    });
}

#[test]
fn a_booking_crosses_a_clock_change() {
    let halloween = "2026-10-31T12:00:00-05:00".parse().ok();
    scenario_with(
        |options, _| options.clock = halloween,
        async |sandbox| {
            let shop =
                sandbox.shop(json!({"timezone": "America/Chicago", "hours": [{"from": "18:00", "to": "03:00"}]})).await;
            let (space, guest) = (sandbox.space_in(&shop, json!({}), json!({})).await, sandbox.member().await);
            let (start, end) = ("2026-11-01T00:30:00-05:00", "2026-11-01T02:30:00-06:00");
            let order = guest.post("/bookings", json!({"space_id": space["id"], "start": start, "end": end})).await;
            guest.pay(&order).await;
            // The hour from one to two comes twice in autumn, and the hour from two to three not at all in spring.
            assert_eq!(availability(sandbox, &space, "2026-11-01").await, format!(".xxxxxx.{}", ".".repeat(12)));
            assert_eq!(availability(sandbox, &space, "2027-03-14").await.len(), 4 + 12);

            sandbox.clock_to("2026-11-01T02:29:00-06:00").await;
            guest.sees(&order, json!({"state": "in_progress"})).await;
            sandbox.clock_to(end).await;
            guest.sees(&order, json!({"state": "completed", "total": 12000, "finished_at": utc(end)})).await;
        },
    );
}

#[test]
fn two_hundred_overlapping_requests_never_overlap() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let guests = join_all((0..200).map(|_| sandbox.member())).await;
        let time = |minute: usize| format!("{:02}:{:02}", 10 + minute / 60, minute % 60);
        // Starts are three minutes apart, in a scattered order, and each stay overlaps dozens of others.
        let wishes: Vec<_> = (0..200).map(|index| (index * 77 % 200 * 3, 45 + index % 50)).collect();
        let requests: Vec<_> =
            wishes.iter().map(|&(start, length)| stay(&space, &time(start), &time(start + length))).collect();
        let answers =
            join_all(guests.iter().zip(&requests).map(|(guest, request)| guest.send("POST", "/bookings", request)))
                .await;

        let overlap = |a: (usize, usize), b: (usize, usize)| a.0 < b.0 + b.1 && b.0 < a.0 + a.1;
        let won: Vec<_> =
            wishes.iter().zip(&answers).filter(|(_, answer)| answer.0 == 201).map(|(&wish, _)| wish).collect();
        for (&wish, (status, answer)) in wishes.iter().zip(&answers) {
            let rivals = won.iter().filter(|&&winner| winner != wish && overlap(winner, wish)).count();
            match status {
                201 => assert_eq!(rivals, 0, "{wish:?} overlaps another winner"),
                _ => assert!(*status == 409 && answer["code"] == "slot_taken" && rivals > 0, "{wish:?}: {answer}"),
            }
        }
    });
}

#[test]
fn a_member_holds_three_unpaid_bookings_even_when_asking_at_once() {
    scenario(async |sandbox| {
        let (shop, guest) = (sandbox.shop(json!({})).await, sandbox.member().await);
        let spaces = join_all((0..10).map(|_| sandbox.space_in(&shop, json!({}), json!({})))).await;
        let requests: Vec<_> = spaces.iter().map(|space| stay(space, "14:00", "15:00")).collect();
        let answers = join_all(requests.iter().map(|request| guest.send("POST", "/bookings", request))).await;
        let count = |status, code: Value| {
            answers.iter().filter(|answer| answer.0 == status && answer.1["code"] == code).count()
        };
        assert_eq!((count(201, Value::Null), count(403, json!("too_many_unpaid"))), (3, 7));

        sandbox.clock("11-03 09:05").await;
        guest.book(&spaces[0], "14:00", "15:00").await;
    });
}

#[test]
fn a_hold_ends_on_time_even_if_its_job_is_late() {
    scenario(async |sandbox| {
        let (space, slow, next) = (sandbox.space(json!({})).await, sandbox.member().await, sandbox.member().await);
        let order = slow.book(&space, "14:00", "16:00").await;
        sandbox.owner.post("/admin/job-kinds/wake_booking/pause", json!({})).await;
        sandbox.clock("11-03 09:04:59").await;
        next.refused(409, "slot_taken", "/bookings", stay(&space, "15:00", "17:00")).await;
        sandbox.clock("11-03 09:05").await;
        next.book(&space, "15:00", "17:00").await;
        slow.sees(&order, json!({"state": "expired", "total": 0, "due": 0, "lines": []})).await;
        assert_eq!(each(&sandbox.journal(&order).await, "actor")[1], "system");
    });
}

#[test]
fn a_booking_keeps_the_plan_that_it_was_made_under() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({"overtime_per_minute": 100})).await;
        let (guest, order) = sandbox.paid_booking(&space, "09:00", "10:00").await;
        let dearer = json!({"name": "Dearer", "hourly": 9000, "overtime_per_minute": 900});
        sandbox
            .owner
            .call("PUT", &format!("/admin/rate-plans/{}", space["rate_plan_id"].as_str().unwrap()), dearer)
            .await;
        has(&guest.post("/quotes", stay(&space, "14:00", "15:00")).await, json!({"total": 9000}));

        guest.act(&order, "open").await;
        sandbox.clock("11-03 10:10").await;
        has(&guest.act(&order, "finish").await, json!({"total": 5000}));
    });
}

#[test]
fn a_free_booking_skips_payment() {
    scenario(async |sandbox| {
        let (space, guest) = (sandbox.space(json!({"hourly": 0})).await, sandbox.member().await);
        let order = guest.book(&space, "14:00", "15:00").await;
        has(&order, json!({"state": "paid", "due": 0}));
        has(&guest.book(&space, "09:00", "10:00").await, json!({"state": "in_progress"}));
        sandbox.clock("11-03 15:00").await;
        guest.sees(&order, json!({"state": "completed", "total": 0})).await;
    });
}

#[test]
fn retiring_stops_sales_shows_who_is_affected_and_honours_them() {
    scenario(async |sandbox| {
        let (space, elsewhere) = (sandbox.space(json!({})).await, sandbox.space(json!({})).await);
        let relay = sandbox.unplugged_device(&["power"], &[&space]).await;
        let (guest, order) = sandbox.paid_booking(&space, "09:00", "10:00").await;
        guest.book(&elsewhere, "09:00", "10:00").await;
        let (shop, plan) = (space["shop_id"].as_str().unwrap(), space["rate_plan_id"].as_str().unwrap());
        for filter in [("shop_id", shop), ("space_id", id(&space)), ("rate_plan_id", plan), ("device_id", &relay.id)] {
            let affected = sandbox.owner.get(&format!("/admin/bookings?{}={}", filter.0, filter.1)).await;
            assert_eq!(each(&affected, "id"), json!([order["id"]]), "{filter:?}");
        }

        sandbox.owner.refused(409, "plan_in_use", &format!("/admin/rate-plans/{plan}/retire"), json!({})).await;
        for thing in [format!("/admin/spaces/{}", id(&space)), format!("/admin/shops/{shop}")] {
            has(&sandbox.owner.post(&format!("{thing}/retire"), json!({})).await, json!({"retired": true}));
            guest.refused(404, "not_found", "/bookings", stay(&space, "14:00", "15:00")).await;
            has(&guest.act(&order, "open").await, json!({"state": "in_progress"}));
            sandbox.owner.post(&format!("{thing}/reinstate"), json!({})).await;
            guest.post("/quotes", stay(&space, "14:00", "15:00")).await;
        }
    });
}

#[test]
fn staff_find_an_order_by_number_or_phone() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let (guest, order) = sandbox.paid_booking(&space, "10:00", "11:00").await;
        sandbox.member().await.book(&space, "12:00", "13:00").await;
        let phone = guest.get("/me").await["phone"].as_str().unwrap().replace("+86", "");
        for query in [format!("q={}", order["number"].as_str().unwrap()), format!("q={phone}"), "state=paid".into()] {
            assert_eq!(each(&sandbox.owner.get(&format!("/admin/orders?{query}")).await, "id"), json!([order["id"]]));
        }
        has(&sandbox.owner.get("/admin/orders?q=nobody").await, json!({"items": []}));
    });
}
