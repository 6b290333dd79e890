//! Requests, fees, windows and addresses.

use super::*;

#[test]
fn the_same_address_within_five_seconds_is_the_same_order() {
    scenario(async |sandbox| {
        let (household, request) = (sandbox.member().await, pickup_request(json!({})));
        household.refused(409, "no_service", "/pickups", request.clone()).await;
        sandbox.district().await;
        let (status, first) = household.send("POST", "/pickups", &request).await;
        assert_eq!(status, 201);
        has(&first, json!({"kind": "pickup", "state": "created", "total": 0, "payout": null}));
        sandbox.clock("11-03 09:00:04").await;
        let (status, again) = household.send("POST", "/pickups", &request).await;
        assert_eq!((status, &again["id"]), (200, &first["id"]));
        for (caller, fields) in [(&household, json!({"address": "文三路 9 号"})), (&sandbox.member().await, json!({}))]
        {
            assert_eq!(caller.send("POST", "/pickups", &pickup_request(fields)).await.0, 201);
        }
        sandbox.clock("11-03 09:00:05").await;
        let second = household.post("/pickups", request.clone()).await;
        household.act(&second, "cancel").await;
        assert_eq!(household.send("POST", "/pickups", &request).await.0, 201);
        assert_eq!(items(&household.get("/pickups").await).len(), 4);
    });
}

#[test]
fn a_bad_request_names_its_fault() {
    scenario(async |sandbox| {
        let (_, household) = (sandbox.district().await, sandbox.member().await);
        for (fields, field) in [
            (json!({"address": " "}), "address"),
            (json!({"location": {"lat": 120.15, "lng": 30.25}}), "location.lat"),
            (json!({"location": {"lat": 86, "lng": 0}}), "location.lat"),
            (json!({"location": {"lat": 30, "lng": 120, "datum": "mars"}}), "location.datum"),
            (json!({"window_id": "tomorrow"}), "window_id"),
            (json!({"photos": [format!("upl_{:032}", 0)]}), "photos[0]"),
        ] {
            has(
                &household.refused(422, "invalid_input", "/pickups", pickup_request(fields)).await,
                json!({"field": field}),
            );
        }
        sandbox
            .owner
            .post(&format!("/admin/members/{}/ban", id(&household.get("/me").await)), because(json!({})))
            .await;
        household.refused(403, "banned", "/pickups", pickup_request(json!({}))).await;
    });
}

#[test]
fn the_order_is_the_nearest_shops_that_has_collectors_and_any_shops_collector_can_take_it() {
    scenario(async |sandbox| {
        let mut districts = Vec::new();
        for meters in [10.0, 9000.0, 5000.0] {
            districts.push(sandbox.district_of(&sandbox.shop(json!({"location": north(meters)})).await["id"]).await);
        }
        let (of_the_far_shop, _) = (districts[1].collector(100.0).await, districts[2].collector(5000.0).await);
        let (_, order) = districts[0].ask(json!({})).await;
        assert_eq!(order["shop_id"], districts[2].shop_id);
        assert_eq!(sandbox.anyone.get("/pickup-service?lat=30.25&lng=120.15").await["shop"]["id"], order["shop_id"]);
        has(&of_the_far_shop.act(&order, "accept").await, json!({"state": "accepted"}));
    });
}

#[test]
fn a_call_out_fee_is_paid_before_dispatch_earned_at_the_finish_and_refunded_if_nobody_comes() {
    scenario(async |sandbox| {
        let district = sandbox.district().await;
        district.terms(json!({"call_out_fee": 1500})).await;
        let (collector, (household, order)) =
            (district.collector(50.0).await, district.ask(json!({"bulky": true})).await);
        has(&order, json!({"state": "pending_payment", "due": 1500, "lines": [{"kind": "call_out"}]}));
        assert_eq!(collector.offers().await, json!([]));
        household.pay(&order).await;
        household.sees(&order, json!({"state": "dispatched"})).await;
        collector.act(&order, "accept").await;
        collector.act_with(&order, "weigh", district.slip(10_000)).await;
        has(&household.act(&order, "confirm").await, json!({"total": 1500, "paid": 1500, "payout": 1200}));
        has(&sandbox.owner.get("/admin/dashboard").await, json!({"revenue": 1500}));
        sandbox.owner.desk(&order, "refund", json!({})).await;
        household.sees(&order, json!({"state": "finished", "refunded": 1500, "payout_state": "paid"})).await;

        let (household, order) = district.ask(json!({"bulky": true})).await;
        household.pay(&order).await;
        sandbox.clock("11-03 09:30").await;
        household.sees(&order, json!({"state": "cancelled", "cancelled_by": "no_collector", "refunded": 1500})).await;
        has(&district.ask(json!({})).await.1, json!({"state": "created", "due": 0}));
    });
}

#[test]
fn a_window_is_dispatched_ahead_of_its_start_and_given_up_half_an_hour_into_it() {
    scenario(async |sandbox| {
        let district = sandbox.district().await;
        let (window, collector) = (open_windows(&district, 2, 0).await, district.collector(50.0).await);
        has(&window, json!({"start": at("11-03 14:00"), "end": at("11-03 16:00"), "places_left": 2}));
        assert_eq!(sandbox.anyone.get("/pickup-service").await["windows"].as_array().unwrap().len(), 16);
        let (household, order) = district.ask(json!({"window_id": window["id"]})).await;
        for (time, state) in
            [("13:29:59", "created"), ("13:30:00", "dispatched"), ("14:29:59", "dispatched"), ("14:30:00", "cancelled")]
        {
            collector.report(north(50.0)).await;
            sandbox.clock(&format!("11-03 {time}")).await;
            household.sees(&order, json!({"state": state, "window_start": window["start"]})).await;
        }
        household.refused(409, "window_closed", "/pickups", pickup_request(json!({"window_id": window["id"]}))).await;
    });
}

#[test]
fn a_place_in_a_window_comes_back_once_and_late_money_gets_it_only_if_it_is_free() {
    scenario(async |sandbox| {
        let district = sandbox.district().await;
        let window = open_windows(&district, 1, 1500).await;
        let (booked, mut late) = (json!({"window_id": window["id"], "bulky": true}), Vec::new());
        let (household, order) = district.ask(booked.clone()).await;
        sandbox.member().await.refused(409, "window_full", "/pickups", pickup_request(booked.clone())).await;
        household.act(&order, "cancel").await;
        household.cannot(&order, "cancel", "wrong_state").await;
        for _ in 0..2 {
            let (household, order) = district.ask(booked.clone()).await;
            late.push((household.start_payment(&order).await, household, order));
            sandbox.wait(base::minutes(15)).await;
        }
        for ((payment, household, order), outcome) in
            late.iter().zip([json!({"state": "created", "refunded": 0}), json!({"state": "expired", "refunded": 1500})])
        {
            household.succeed(payment).await;
            household.sees(order, outcome).await;
        }
        has(&sandbox.anyone.get("/pickup-service").await["windows"][0], json!({"places_left": 0}));
        assert!(sandbox.sql("update pickup_windows set booked = booked + 1").await.is_err());
    });
}

#[test]
fn a_member_keeps_twenty_addresses_and_one_that_reads_the_same_is_replaced() {
    scenario(async |sandbox| {
        let household = sandbox.member().await;
        let address = |number: u32, meters| json!({"address": format!("{number} 号"), "location": north(meters)});
        for number in 1..=20 {
            household.post("/addresses", address(number, 0.0)).await;
        }
        household.refused(409, "too_many_addresses", "/addresses", address(21, 0.0)).await;
        let moved = household.post("/addresses", address(7, 80.0)).await;
        let saved = household.get("/addresses").await;
        assert_eq!((items(&saved).len(), &saved["items"][0]), (20, &moved));
        household.call("DELETE", &format!("/addresses/{}", id(&moved)), Value::Null).await;
        household.post("/addresses", address(21, 0.0)).await;
    });
}

#[test]
fn pages_may_load_tiles_only_from_where_the_settings_say() {
    scenario(async |sandbox| {
        let policy = async || {
            sandbox.anyone.raw("GET", "/", &[], Vec::new()).await.unwrap().headers["content-security-policy"].clone()
        };
        assert!(policy().await.to_str().unwrap().ends_with("img-src 'self' data: blob:"));
        for url in [
            "https://{s}.tiles.example/{z}/{x}/{y}",
            "https://tiles.example/map.png",
            "https://a;script-src/{z}{x}{y}",
            "tiles/{z}/{x}/{y}",
        ] {
            has(
                &sandbox.owner.send("PUT", "/admin/settings/maps", &json!({"tile_url": url})).await.1,
                json!({"field": "tile_url"}),
            );
        }
        let tiles = json!({"tile_url": "https://tiles.example/t?x={x}&y={y}&l={z}", "datum": "gcj02"});
        sandbox.change_settings("maps", tiles.clone()).await;
        has(&sandbox.anyone.get("/map").await, tiles);
        assert!(policy().await.to_str().unwrap().ends_with("blob: https://tiles.example"));
    });
}

#[test]
fn a_member_has_only_so_many_pickups_open_and_books_only_the_windows_of_their_own_shop() {
    scenario(async |sandbox| {
        sandbox.change_settings("pickups", json!({"most_open": 2})).await;
        let (window, household) = (open_windows(&sandbox.district().await, 9, 0).await, sandbox.member().await);
        sandbox.shop(json!({"location": north(0.0)})).await;
        household.refused(409, "window_closed", "/pickups", pickup_request(json!({"window_id": window["id"]}))).await;
        let first = household.post("/pickups", pickup_request(json!({"address": "1 号"}))).await;
        household.post("/pickups", pickup_request(json!({"address": "2 号"}))).await;
        household.refused(403, "too_many_pickups", "/pickups", pickup_request(json!({}))).await;
        household.act(&first, "cancel").await;
        household.post("/pickups", pickup_request(json!({}))).await;
    });
}
