//! The dashboard, and replaying bookings under a draft plan.

use crate::support::*;

async fn dashboard(caller: &Caller, from: &str, to: &str) -> Value {
    caller.get(&format!("/admin/dashboard?from=2026-{from}&to=2026-{to}")).await
}

/// The hours of the week that were used, as weekday, hour, used minutes and available minutes.
fn busy_hours(dashboard: &Value) -> Value {
    let hours = dashboard["occupancy"].as_array().unwrap().iter().filter(|hour| hour["used_minutes"] != 0);
    hours.map(|hour| json!([hour["weekday"], hour["hour"], hour["used_minutes"], hour["available_minutes"]])).collect()
}

#[test]
fn revenue_falls_on_each_shops_own_day_and_equals_the_ledger() {
    scenario(async |sandbox| {
        let (east, west) = (sandbox.shop(json!({})).await, sandbox.shop(json!({"timezone": "America/Chicago"})).await);
        let tea = sandbox.space_in(&east, json!({"deposit": 5000}), json!({})).await;
        let pool = sandbox.space_in(&west, json!({"hourly": 1000}), json!({})).await;
        let (_, refunded_later) = sandbox.paid_booking(&tea, "22:00", "23:00").await;
        sandbox.paid_booking(&tea, "23:00", "11-04 01:00").await;
        sandbox.paid_booking(&pool, "23:00", "11-04 01:00").await;
        sandbox.paid_booking(&tea, "11-09 10:00", "11-09 11:00").await;
        sandbox.member().await.book(&tea, "12:00", "13:00").await;
        for time in ["11-03 23:00", "11-04 01:00", "11-05 12:00"] {
            sandbox.clock(time).await;
        }
        let refund = json!({"amount": 1500, "reason": "The tea was cold"});
        sandbox.owner.post(&format!("/admin/orders/{}/refund", id(&refunded_later)), refund).await;
        sandbox.run_jobs().await;

        let day = |date, amount| json!({"date": format!("2026-11-{date}"), "amount": amount});
        let expected = json!({
            "revenue": 12_500,
            "revenue_by_day": [day("02", 0), day("03", 6000), day("04", 8000), day("05", -1500)],
            "revenue_by_shop": [{"shop_id": east["id"], "amount": 10_500}, {"shop_id": west["id"], "amount": 2000}],
            "revenue_by_channel": [{"channel": "app", "amount": 12_500}],
            "receipts": [{"provider": "sandbox", "amount": 21_500}],
        });
        has(&dashboard(&sandbox.owner, "11-02", "11-05").await, expected);

        let ledger = sandbox.owner.worksheet("/admin/exports/ledger").await;
        let side = |side: &str| {
            let rows = ledger.as_array().unwrap().iter().filter(|row| row[side] == "Revenue");
            rows.map(|row| row["Amount"].as_f64().unwrap()).sum::<f64>()
        };
        assert_eq!(side("Credit") - side("Debit"), 125.0);
        has(
            &sandbox.owner.get("/admin/dashboard").await,
            json!({"from": "2026-10-07", "to": "2026-11-05", "revenue": 12_500}),
        );
        for period in ["from=2026-11-05&to=2026-11-04", "from=2025-01-01&to=2026-11-04", "to=9999-12-31", "from=soon"] {
            assert_eq!(sandbox.owner.status(&format!("/admin/dashboard?{period}")).await, 422, "{period}");
        }
    });
}

#[test]
fn occupancy_counts_the_open_hours_in_which_a_space_was_on_sale() {
    scenario(async |sandbox| {
        let shop = sandbox.shop(json!({"hours": [{"from": "10:30", "to": "02:00"}]})).await;
        let (space, spare) =
            (sandbox.space_in(&shop, json!({}), json!({})).await, sandbox.space_in(&shop, json!({}), json!({})).await);
        let (early_leaver, cut_short) = sandbox.paid_booking(&space, "10:30", "13:00").await;
        let (canceller, cancelled) = sandbox.paid_booking(&space, "15:00", "16:00").await;
        canceller.act(&cancelled, "cancel").await;
        sandbox.paid_booking(&space, "23:30", "11-04 01:30").await;
        sandbox.clock("11-03 11:15").await;
        early_leaver.act(&cut_short, "finish").await;
        sandbox.clock("11-03 12:00").await;
        sandbox.owner.post(&format!("/admin/spaces/{}/retire", id(&spare)), Value::Null).await;
        sandbox.clock("11-04 00:40").await;

        let tuesday = dashboard(&sandbox.owner, "11-03", "11-03").await;
        assert_eq!(busy_hours(&tuesday), json!([[2, 10, 30, 60], [2, 11, 15, 120], [2, 23, 30, 60]]));
        has(
            &tuesday,
            json!({"available_minutes": 900, "used_minutes": 75, "revenue": 10_000, "revenue_per_available_hour": 667}),
        );
        assert_eq!(busy_hours(&dashboard(&sandbox.owner, "11-04", "11-10").await), json!([[3, 0, 40, 40]]));
        has(
            &dashboard(&sandbox.owner, "11-01", "11-02").await,
            json!({"available_minutes": 0, "revenue_per_available_hour": 0}),
        );
    });
}

#[test]
fn guests_and_wallets_are_counted_within_the_callers_shops() {
    scenario(async |sandbox| {
        let (own, other) = (sandbox.shop(json!({})).await, sandbox.shop(json!({})).await);
        let (here, there) =
            (sandbox.space_in(&own, json!({}), json!({})).await, sandbox.space_in(&other, json!({}), json!({})).await);
        let (regular, _) = sandbox.paid_booking(&here, "10:00", "11:00").await;
        let (roamer, _) = sandbox.paid_booking(&there, "10:00", "11:00").await;
        sandbox.owner.import("members", "phone,balance,bonus\n13800138000,100,20").await;
        sandbox.clock("11-03 11:00").await;
        sandbox.clock("11-04 09:00").await;
        let newcomer = sandbox.member_with("13800138000").await;
        for (guest, hour) in [(&regular, 10), (&regular, 11), (&roamer, 12), (&newcomer, 13)] {
            let order = guest.book(&here, &format!("11-04 {hour}:00"), &format!("11-04 {hour}:45")).await;
            match hour {
                13 => guest.post(&format!("/orders/{}/payments", id(&order)), json!({"provider": "wallet"})).await,
                _ => guest.pay(&order).await,
            };
        }
        sandbox.member().await.book(&here, "11-04 20:00", "11-04 21:00").await;

        let everywhere = json!({"guests": {"new": 1, "returning": 2}, "wallets": {"cash": 7500, "bonus": 1500}});
        has(&dashboard(&sandbox.owner, "11-04", "11-04").await, everywhere);
        let manager = sandbox.staff("manager", "manager", json!([own["id"]])).await;
        has(
            &dashboard(&manager, "11-04", "11-04").await,
            json!({"guests": {"new": 1, "returning": 2}, "wallets": null}),
        );
        let only_own = json!({"revenue": 4000, "used_minutes": 60, "guests": {"new": 1, "returning": 0}, "revenue_by_shop": [{"shop_id": own["id"]}], "receipts": [{"amount": 4000}]});
        has(&dashboard(&manager, "11-03", "11-03").await, only_own.clone());
        has(&sandbox.owner.get(&format!("/admin/dashboard?to=2026-11-03&shop_id={}", id(&own))).await, only_own);
        assert_eq!(manager.status(&format!("/admin/dashboard?shop_id={}", id(&other))).await, 404);
    });
}

#[test]
fn last_months_visits_are_priced_again_under_a_draft() {
    scenario(async |sandbox| {
        let terms = json!({"name": "Standard", "hourly": 4000, "overtime_per_minute": 100,
            "packages": [{"code": "3h", "price": 9000, "minutes": 180}]});
        let (space, elsewhere) = (sandbox.space(terms.clone()).await, sandbox.space(json!({})).await);
        let (lingerer, overstayed) = sandbox.paid_booking(&space, "10:00", "11:00").await;
        let (canceller, cancelled) = sandbox.paid_booking(&space, "15:00", "16:00").await;
        canceller.act(&cancelled, "cancel").await;
        let packaged = merge(stay(&space, "11-30 22:00", "12-01 01:00"), json!({"package": "3h"}));
        canceller.pay(&canceller.post("/bookings", packaged).await).await;
        sandbox.paid_booking(&space, "12-01 10:00", "12-01 11:00").await;
        sandbox.paid_booking(&elsewhere, "10:00", "12:00").await;
        sandbox.clock("11-03 10:00").await;
        lingerer.act(&overstayed, "open").await;
        sandbox.clock("11-03 11:10").await;
        lingerer.act(&overstayed, "finish").await;
        sandbox.clock("12-02 09:00").await;

        let replay = async |caller: &Caller, body| caller.post("/admin/rate-plans/replay", body).await;
        let unchanged = replay(&sandbox.owner, json!({"plan": terms, "rate_plan_id": space["rate_plan_id"]})).await;
        has(
            &unchanged,
            json!({"from": "2026-11-01", "to": "2026-11-30", "bookings": 2, "actual": 14_000, "replayed": 14_000, "dearer": 0, "cheaper": 0}),
        );

        let draft = json!({"name": "Draft", "hourly": 3500});
        let changed = replay(&sandbox.owner, json!({"plan": draft, "shop_id": space["shop_id"]})).await;
        has(&changed, json!({"actual": 14_000, "replayed": 14_000, "dearer": 1, "cheaper": 1}));
        has(&changed["days"][2], json!({"date": "2026-11-03", "actual": 5000, "replayed": 3500}));
        has(&changed["days"][29], json!({"date": "2026-11-30", "actual": 9000, "replayed": 10_500}));

        has(&replay(&sandbox.owner, json!({"plan": draft})).await, json!({"bookings": 3, "actual": 22_000}));
        let december = json!({"plan": draft, "from": "2026-12-01", "to": "2026-12-01"});
        has(&replay(&sandbox.owner, december).await, json!({"bookings": 1, "replayed": 3500}));
        let manager = sandbox.staff("li", "manager", json!([elsewhere["shop_id"]])).await;
        has(&replay(&manager, json!({"plan": draft})).await, json!({"bookings": 1, "actual": 8000, "replayed": 7000}));
        let faulty = json!({"plan": {"name": "Draft", "hourly": 1, "unit_minutes": 0}});
        sandbox.owner.refused(422, "invalid_input", "/admin/rate-plans/replay", faulty).await;
        has(&sandbox.record(&overstayed).await, json!({"total": 5000}));
    });
}

#[test]
fn every_channel_and_way_of_paying_is_counted_once() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({"early_finish": "charge_used"})).await;
        let offer = sandbox.owner.post("/admin/topup-offers", json!({"amount": 10_000, "bonus": 0})).await;
        let guest = sandbox.member().await;
        guest.pay(&guest.post("/topups", json!({"shop_id": space["shop_id"], "offer_id": offer["id"]})).await).await;
        let walk_in = guest.post("/walk-ins", json!({"space_id": space["id"], "minutes": 60})).await;
        guest.post(&format!("/orders/{}/payments", id(&walk_in)), json!({"provider": "wallet"})).await;
        let by_phone = json!({"phone": "13800138000", "payment": "offline", "reason": "Phoned"});
        sandbox.owner.post("/admin/bookings", merge(stay(&space, "11:00", "12:00"), by_phone)).await;
        sandbox.clock("11-03 09:30").await;
        guest.act(&walk_in, "finish").await;
        sandbox.clock("11-03 12:00").await;

        let expected = json!({
            "revenue_by_channel": [{"channel": "staff", "amount": 4000}, {"channel": "walk_in", "amount": 2000}],
            "receipts": [{"provider": "sandbox", "amount": 10_000}, {"provider": "offline", "amount": 4000}],
            "revenue": 6000, "wallets": {"cash": 8000}, "used_minutes": 90, "guests": {"new": 2, "returning": 0},
        });
        has(&dashboard(&sandbox.owner, "11-03", "11-03").await, expected);
        let today = json!({"plan": {"name": "Draft", "hourly": 6000}, "to": "2026-11-03"});
        has(&sandbox.owner.post("/admin/rate-plans/replay", today).await, json!({"actual": 6000, "replayed": 9000}));
    });
}
