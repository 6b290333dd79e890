//! Slips, confirmation, disputes and payouts.

use super::*;

#[test]
fn each_item_is_rounded_half_up_at_the_prices_of_when_the_order_was_made() {
    scenario(async |sandbox| {
        let (district, owner) = (sandbox.district().await, &sandbox.owner);
        let material =
            async |name, price: u32| owner.post("/admin/materials", json!({"name": name, "price_per_kg": price})).await;
        let retire =
            async |material: &Value| owner.post(&format!("/admin/materials/{}/retire", id(material)), json!({})).await;
        let (iron, glass) = (material("废铁", 100).await, retire(&material("玻璃", 10).await).await);
        let (collector, (household, order)) = (district.collector(10.0).await, district.ask(json!({})).await);
        owner
            .call(
                "PUT",
                &format!("/admin/materials/{}", id(&district.cardboard)),
                json!({"name": "纸板", "price_per_kg": 999}),
            )
            .await;
        retire(&iron).await;
        let copper = material("紫铜", 5000).await;
        assert_eq!(each(&sandbox.anyone.get("/materials").await, "price_per_kg"), json!([999, 5000]));

        collector.act(&order, "accept").await;
        let item = |material: &Value, grams: i64| json!({"material_id": material["id"], "grams": grams});
        for (items, field) in [
            (vec![], "items"),
            (vec![item(&iron, 0)], "items[0].grams"),
            (vec![item(&iron, -5)], "items[0].grams"),
            (vec![item(&iron, 10_000_001)], "items[0].grams"),
            (vec![item(&iron, 5), item(&glass, 5)], "items[1].material_id"),
        ] {
            has(
                &collector.refused(422, "invalid_input", &order_path(&order, "weigh"), json!({"items": items})).await,
                json!({"field": field}),
            );
        }
        let items = [item(&district.cardboard, 2504), item(&iron, 5), item(&iron, 4), item(&copper, 333)];
        let weighed = collector.act_with(&order, "weigh", json!({"items": items})).await;
        let amounts = [300, 1, 0, 1665].map(|amount| json!({"amount": amount}));
        has(&weighed, json!({"state": "weighed", "items": amounts, "payout": 1966, "total": 0}));
        collector.refused(409, "wrong_state", &order_path(&order, "weigh"), district.slip(1)).await;
        household.cannot(&order, "cancel", "wrong_state").await;
        collector.refused(404, "not_found", &order_path(&order, "confirm"), json!({})).await;

        has(&household.act(&order, "confirm").await, json!({"state": "finished", "payout_state": "paid"}));
        has(
            &household.get("/wallet/entries").await["items"],
            json!([{"kind": "payout", "cash": 1966, "order_id": order["id"]}]),
        );
        has(&collector.get("/collector").await["today"], json!({"pickups": 1, "grams": 2846, "payout": 1966}));
        sandbox.clock("11-04 00:00").await;
        has(&collector.get("/collector").await["today"], json!({"pickups": 0, "grams": 0, "payout": 0}));
    });
}

#[test]
fn a_shop_can_require_a_photo_of_each_item() {
    scenario(async |sandbox| {
        let district = sandbox.district().await;
        district.terms(json!({"requires_photos": true})).await;
        let (collector, (_, order)) = (district.collector(10.0).await, district.ask(json!({})).await);
        collector.act(&order, "accept").await;
        let mut slip = district.slip(1000);
        has(
            &collector.refused(422, "invalid_input", &order_path(&order, "weigh"), slip.clone()).await,
            json!({"field": "items[0].photo"}),
        );
        // More than any other member may send.
        for _ in 0..11 {
            let (status, upload) = collector.send_bytes("POST", "/collector/uploads", &[], picture()).await;
            assert_eq!(status, 201);
            slip["items"][0]["photo"] = upload["id"].clone();
        }
        has(&collector.act_with(&order, "weigh", slip.clone()).await, slip);
    });
}

#[test]
fn a_day_of_silence_confirms_a_weighing_but_not_a_disputed_one() {
    scenario(async |sandbox| {
        let district = sandbox.district().await;
        let collector = district.collector(0.0).await;
        let ((silent, order), (objecting, disputed)) =
            (district.weighed(&collector, 5000).await, district.weighed(&collector, 5000).await);
        objecting.act_with(&disputed, "dispute", json!({"reason": "少称了"})).await;
        sandbox.clock("11-04 08:59:59").await;
        assert_eq!(balance(&silent).await, 0);
        sandbox.clock("11-04 09:30").await;
        silent.sees(&order, json!({"state": "finished", "ended_at": at("11-04 09:00")})).await;
        silent.cannot(&order, "confirm", "wrong_state").await;
        objecting.cannot(&disputed, "confirm", "wrong_state").await;
        assert_eq!([balance(&silent).await, balance(&objecting).await], [600, 0]);
    });
}

#[test]
fn staff_settle_a_dispute_with_a_corrected_slip_or_call_the_pickup_off() {
    scenario(async |sandbox| {
        let (district, owner) = (sandbox.district().await, &sandbox.owner);
        let collector = district.collector(0.0).await;
        for (action, body, outcome, paid) in [
            (
                "approve-payout",
                district.slip(8000),
                json!({"state": "finished", "payout": 960, "items": [{"grams": 8000}]}),
                960,
            ),
            ("approve-payout", json!({}), json!({"state": "finished", "payout": 600}), 600),
            ("call-off", json!({}), json!({"state": "cancelled", "cancelled_by": "staff"}), 0),
        ] {
            let (household, order) = district.weighed(&collector, 5000).await;
            household.act_with(&order, "dispute", json!({"reason": "少称了"})).await;
            has(&sandbox.alerts("pickup_disputed").await[0], json!({"resolved": false, "note": "少称了"}));
            assert_eq!(each(&owner.get("/admin/pickups?stage=to_decide").await, "id"), json!([order["id"]]));
            owner.desk(&order, action, body).await;
            household.sees(&order, merge(outcome, json!({"answer": "顾客来电"}))).await;
            owner
                .refused(
                    409,
                    "wrong_state",
                    &format!("/admin{}", order_path(&order, "approve-payout")),
                    because(json!({})),
                )
                .await;
            assert_eq!((balance(&household).await, sandbox.open_alerts().await), (json!(paid), json!([])));
        }
        district.weighed(&collector, 1000).await;
        has(
            &owner.get("/admin/pickup-figures").await,
            json!({
                "pickups": 4, "by_material": [{"name": "纸板", "grams": 14_000, "amount": 1680}],
                "by_collector": [{"pickups": 4, "disputes": 3, "grams": 14_000, "weighed": 1920, "paid_out": 1560, "undecided": 120}],
            }),
        );
    });
}

#[test]
fn a_payout_above_200_yuan_waits_for_staff() {
    scenario(async |sandbox| {
        let (district, owner) = (sandbox.district().await, &sandbox.owner);
        let collector = district.collector(0.0).await;
        let (household, order) = district.weighed(&collector, 166_667).await;
        has(&household.act(&order, "confirm").await, json!({"payout": 20_000, "payout_state": "paid"}));
        for (action, state, paid) in [("approve-payout", "paid", 20_001), ("refuse-payout", "refused", 0)] {
            let (household, order) = district.weighed(&collector, 166_675).await;
            has(&household.act(&order, "confirm").await, json!({"state": "finished", "payout_state": "in_review"}));
            assert_eq!(
                (balance(&household).await, sandbox.open_alerts().await),
                (json!(0), json!(["payout_to_review"]))
            );
            has(&owner.desk(&order, action, json!({})).await, json!({"payout_state": state}));
            for again in ["approve-payout", "refuse-payout", "call-off"] {
                owner
                    .refused(409, "wrong_state", &format!("/admin{}", order_path(&order, again)), because(json!({})))
                    .await;
            }
            assert_eq!((balance(&household).await, sandbox.open_alerts().await), (json!(paid), json!([])));
        }
        has(&owner.get("/admin/pickup-figures").await["by_material"], json!([{"amount": 40_001}]));
    });
}

#[test]
fn a_finished_pickup_is_rated_once() {
    scenario(async |sandbox| {
        let district = sandbox.district().await;
        let collector = district.collector(0.0).await;
        for stars in [5, 2] {
            let (household, order) = district.weighed(&collector, 1000).await;
            let (path, rating) = (order_path(&order, "rate"), json!({"stars": stars, "comment": "准时"}));
            household.refused(409, "wrong_state", &path, rating.clone()).await;
            household.act(&order, "confirm").await;
            household.refused(422, "invalid_input", &path, json!({"stars": 6})).await;
            has(&household.post(&path, rating.clone()).await, rating.clone());
            household.refused(409, "wrong_state", &path, rating).await;
        }
        has(&collector.get("/collector").await, json!({"ratings": 2, "stars": 7}));
    });
}

#[test]
fn the_time_to_accept_runs_from_the_first_round() {
    scenario(async |sandbox| {
        let district = sandbox.district().await;
        let collector = district.collector(0.0).await;
        let orders = join_all((0..4).map(|_| district.ask(json!({})))).await;
        for ((_, order), time) in orders.iter().zip(["09:00:10", "09:00:40", "09:03:00"]) {
            sandbox.clock(&format!("11-03 {time}")).await;
            collector.act(order, "accept").await;
        }
        sandbox.clock("11-03 09:30").await;
        let waits = json!({"pickups": 4, "accepted": 3, "untaken": 1, "median_seconds_to_accept": 40, "p90_seconds_to_accept": 180});
        has(&sandbox.owner.get("/admin/pickup-figures").await, waits);
    });
}

#[test]
fn the_checks_find_a_pickup_that_was_changed_behind_the_servers_back() {
    scenario(async |sandbox| {
        let district = sandbox.district().await;
        let (window, collector) = (open_windows(&district, 2, 0).await, district.collector(0.0).await);
        district.ask(json!({"window_id": window["id"]})).await;
        let (household, order) = district.weighed(&collector, 1000).await;
        household.act(&order, "confirm").await;
        for (change, fault) in [
            ("collectors set workload = workload", "workload"),
            ("pickup_windows set booked = booked", "window"),
            ("weighed_items set amount = amount", "weighing slip"),
        ] {
            sandbox.sql(&format!("update {change} + 1")).await.unwrap();
            let app = &sandbox.server().app;
            let violations = platform::checks::run(&app.db, app.modules()).await.unwrap();
            assert!(violations.len() == 1 && violations[0].fault.contains(fault), "{violations:?}");
            sandbox.sql(&format!("update {change} - 1")).await.unwrap();
        }
    });
}

#[test]
fn many_small_payouts_in_a_day_and_those_of_a_banned_member_wait_for_staff_too() {
    scenario(async |sandbox| {
        sandbox.change_settings("pickups", json!({"daily_collector_limit": 80_000})).await;
        let (district, [one, other]) = (sandbox.district().await, [sandbox.member().await, sandbox.member().await]);
        let collector = district.collector(0.0).await;
        let sell = async |household: &Caller, is_banned_meanwhile| {
            collector.report(north(0.0)).await;
            let order = household.post("/pickups", pickup_request(json!({}))).await;
            sandbox.run_jobs().await;
            collector.act(&order, "accept").await;
            if is_banned_meanwhile {
                sandbox
                    .owner
                    .post(&format!("/admin/members/{}/ban", id(&collector.get("/me").await)), because(json!({})))
                    .await;
            }
            collector.act_with(&order, "weigh", district.slip(150_000)).await;
            household.act(&order, "confirm").await["payout_state"].clone()
        };
        for (household, state) in
            [(&one, "paid"), (&one, "paid"), (&one, "in_review"), (&other, "paid"), (&other, "in_review")]
        {
            assert_eq!(sell(household, false).await, state);
        }
        sandbox.clock("11-04 09:00").await;
        assert_eq!([sell(&one, false).await, sell(&other, true).await], ["paid", "in_review"]);
    });
}
