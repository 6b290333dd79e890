//! Rounds of offers, and what follows from accepting one.

use super::*;

async fn offers_go_to_the_five_nearest_who_can_take_them(sandbox: &Sandbox) {
    let district = sandbox.district().await;
    let _stale = district.collector(1.0).await;
    sandbox.clock("11-03 09:01").await;
    let full = district.enrol(sandbox.member().await, json!({"capacity": 1})).await;
    full.report(north(2.0)).await;
    full.act(&district.ask(json!({})).await.1, "accept").await;
    let [off_duty, retired, banned, household] = [(); 4].map(|()| district.collector(3.0));
    let (off_duty, retired, banned, household) = tokio::join!(off_duty, retired, banned, household);
    off_duty.call("DELETE", "/collector/position", Value::Null).await;
    sandbox.owner.post(&format!("/admin/collectors/{}/retire", retired.id.as_str().unwrap()), json!({})).await;
    sandbox.owner.post(&format!("/admin/members/{}/ban", id(&banned.get("/me").await)), because(json!({}))).await;
    let distances = [100.0, -200.0, 300.0, -400.0, 500.0, 600.0, -2990.0, 3010.0];
    let collectors = join_all(distances.map(|meters| district.collector(meters))).await;

    let order = household.post("/pickups", pickup_request(json!({}))).await;
    household.sees(&order, json!({"state": "dispatched"})).await;
    assert_eq!(sandbox.offered(&order).await, ids(&collectors[..5]));
    has(&collectors[1].get("/collector/offers").await["items"], json!([{"order_id": order["id"], "distance_m": 200}]));
    collectors[5].refused(404, "not_found", &order_path(&order, "accept"), json!({})).await;

    sandbox.clock("11-03 09:05:59").await;
    join_all(collectors.iter().zip(distances).map(|(collector, meters)| collector.report(north(meters)))).await;
    assert_eq!(collectors[0].offers().await, json!([order["id"]]));
    sandbox.clock("11-03 09:06").await;
    assert_eq!((sandbox.offered(&order).await, collectors[0].offers().await), (ids(&collectors[..7]), json!([])));
    collectors[0].cannot(&order, "accept", "offer_lapsed").await;
    collectors[6].act(&order, "accept").await;
    collectors[5].cannot(&order, "accept", "taken").await;
}

#[test]
fn offers_go_to_the_five_nearest_who_can_take_them_in_memory() {
    scenario(async |sandbox| offers_go_to_the_five_nearest_who_can_take_them(sandbox).await);
}

#[test]
#[ignore = "needs redis-server"]
fn offers_go_to_the_five_nearest_who_can_take_them_in_redis_and_when_it_is_lost() {
    scenario(async |sandbox| {
        let mut redis = Redis::start().await;
        sandbox.options.redis = Some(redis.url());
        sandbox.restart("").await;
        offers_go_to_the_five_nearest_who_can_take_them(sandbox).await;
        assert!(redis.ask("keys *:places").await.contains("collectors"));

        let district = sandbox.district().await;
        let nearest = district.collector(4.0).await;
        redis.kill().await;
        nearest.report(north(5.0)).await;
        let (_, order) = district.ask(json!({})).await;
        assert_eq!(nearest.offers().await, json!([order["id"]]));
    });
}

#[test]
fn a_collector_at_the_door_in_one_datum_beats_one_300_m_away_in_another() {
    scenario(async |sandbox| {
        let (district, collectors) = (sandbox.district().await, [sandbox.member().await, sandbox.member().await]);
        let collectors = join_all(collectors.map(|member| district.enrol(member, json!({})))).await;
        collectors[0].report(json!({"lat": 39.915, "lng": 116.404})).await;
        collectors[1]
            .report(json!({"lat": 39.916_404_3 + 300.0 / METERS_PER_DEGREE, "lng": 116.410_244_5, "datum": "gcj02"}))
            .await;
        let (_, order) =
            district.ask(json!({"location": {"lat": 39.916_404_3, "lng": 116.410_244_5, "datum": "gcj02"}})).await;
        let offers = sandbox.owner.get(&format!("/admin{}", order_path(&order, "offers"))).await;
        assert_eq!((each(&offers, "collector_id"), each(&offers, "distance_m")), (ids(&collectors), json!([0, 300])));
    });
}

#[test]
fn a_round_that_found_nobody_is_repeated_and_staff_hear_before_it_is_given_up() {
    scenario(async |sandbox| {
        sandbox.change_settings("pickups", json!({"offer_minutes": 20})).await;
        let district = sandbox.district().await;
        let (household, order) = district.ask(json!({})).await;
        let collector = district.collector(100.0).await;
        for (time, state, alerts) in [
            ("09:00:29", "created", json!([])),
            ("09:00:30", "dispatched", json!([])),
            ("09:09:59", "dispatched", json!([])),
            ("09:10:00", "dispatched", json!(["pickup_untaken"])),
            ("09:29:59", "dispatched", json!(["pickup_untaken"])),
            ("09:30:00", "cancelled", json!([])),
        ] {
            sandbox.clock(&format!("11-03 {time}")).await;
            household.sees(&order, json!({"state": state})).await;
            assert_eq!(sandbox.open_alerts().await, alerts, "{time}");
        }
        has(&household.get("/inbox").await["items"][0], json!({"type": "order", "data": {"state": "cancelled"}}));
        collector.cannot(&order, "accept", "wrong_state").await;
    });
}

#[test]
fn a_backlog_of_jobs_lets_nobody_accept_too_late() {
    scenario(async |sandbox| {
        let district = sandbox.district().await;
        let (collector, (_, order)) = (district.collector(100.0).await, district.ask(json!({})).await);
        sandbox.owner.post("/admin/job-kinds/dispatch_pickup/pause", json!({})).await;
        for (time, code) in [("11-03 09:05", "offer_lapsed"), ("11-03 09:30", "wrong_state")] {
            sandbox.clock(time).await;
            collector.cannot(&order, "accept", code).await;
        }
    });
}

#[test]
fn offers_come_and_go_by_push_and_the_household_follows_only_the_collector_who_is_coming() {
    scenario(async |sandbox| {
        let district = sandbox.district().await;
        let (winner, loser, household) =
            (district.collector(900.0).await, district.collector(100.0).await, sandbox.member().await);
        let (mut losers, _) = Socket::open(sandbox, &loser, "").await;
        let order = household.post("/pickups", pickup_request(json!({"note": "门禁 1234", "approximate": true}))).await;
        has(&losers.next_of("offer").await["data"], json!({"order_id": order["id"], "state": "open"}));
        let offer = loser.get("/collector/offers").await.to_string();
        assert!(!["文三路", "1234", "120.15", "+86"].iter().any(|private| offer.contains(private)), "{offer}");
        has(&household.get(&order_path(&order, "approach")).await, json!({"position": null}));

        let phone = household.get("/me").await["phone"].clone();
        has(
            &winner.act(&order, "accept").await,
            json!({"address": "文三路 8 号 301", "note": "门禁 1234", "approximate": true, "phone": phone}),
        );
        has(&losers.next_of("offer").await["data"], json!({"state": "withdrawn"}));
        assert_eq!(loser.status(&format!("/collector/pickups/{}", id(&order))).await, 404);
        has(&household.get(&order_path(&order, "approach")).await, json!({"distance_m": 900}));

        let slip = district.slip(1000);
        sandbox.restart("").await;
        let (mut socket, _) = Socket::open(sandbox, &household, "").await;
        loser.report(north(50.0)).await;
        winner.report(north(400.0)).await;
        has(
            &socket.next().await.unwrap(),
            json!({"type": "approach", "data": {"order_id": order["id"], "distance_m": 400}}),
        );
        winner.act_with(&order, "weigh", slip).await;
        has(&socket.next().await.unwrap(), json!({"type": "order"}));
        winner.report(north(700.0)).await;
        has(&household.get(&order_path(&order, "approach")).await, json!({"position": null}));
        has(&household.act(&order, "confirm").await, json!({"collector": {"id": winner.id, "phone": null}}));
        has(&socket.next().await.unwrap(), json!({"type": "order"}));
        let past = winner.get("/collector/pickups").await;
        has(&past["items"], json!([{"payout": 120, "address": null, "location": null, "note": null, "phone": null}]));
    });
}

#[test]
fn a_pickup_that_is_declined_by_all_or_handed_back_goes_to_others_at_once() {
    scenario(async |sandbox| {
        sandbox.change_settings("pickups", json!({"offers_per_round": 2})).await;
        let district = sandbox.district().await;
        let collectors = join_all([100.0, 200.0, 300.0, 400.0].map(|meters| district.collector(meters))).await;
        let (household, order) = district.ask(json!({})).await;
        let offered = async || {
            sandbox.run_jobs().await;
            join_all(collectors.iter().map(async |collector| collector.offers().await != json!([]))).await
        };
        for _ in 0..2 {
            collectors[0].act(&order, "decline").await;
        }
        assert_eq!(offered().await, [false, true, false, false]);
        collectors[1].act(&order, "decline").await;
        assert_eq!(offered().await, [false, false, true, true]);

        collectors[2].act(&order, "accept").await;
        collectors[3].refused(404, "not_found", &order_path(&order, "hand-back"), json!({})).await;
        sandbox.clock("11-03 09:45").await;
        join_all(collectors.iter().map(|collector| collector.report(north(10.0)))).await;
        let handed_back = collectors[2].act_with(&order, "hand-back", json!({"reason": "车坏了"})).await;
        has(&handed_back, json!({"state": "dispatched", "address": null, "phone": null}));
        assert_eq!(offered().await, [false, false, false, true]);
        household.sees(&order, json!({"collector": null, "give_up_at": at("11-03 10:15")})).await;
    });
}

#[test]
fn staff_assign_and_reassign_within_capacity_and_hear_of_a_collector_who_is_late() {
    scenario(async |sandbox| {
        let district = sandbox.district().await;
        let [first, second] = [sandbox.member().await, sandbox.member().await]
            .map(|member| district.enrol(member, json!({"capacity": 1})));
        let (first, second) = (first.await, second.await);
        let ((household, order), (_, other)) = (district.ask(json!({})).await, district.ask(json!({})).await);
        let assign = async |order: &Value, collector: &Collector| {
            let path = format!("/admin{}", order_path(order, "assign"));
            sandbox.owner.send("POST", &path, &json!({"collector_id": collector.id})).await.1
        };
        has(&assign(&order, &first).await, json!({"state": "accepted", "collector": {"id": first.id}}));
        has(&assign(&order, &first).await, json!({"field": "collector_id"}));
        has(&assign(&other, &first).await, json!({"code": "at_capacity"}));
        has(
            &assign(&order, &district.enrol(household.clone(), json!({})).await).await,
            json!({"field": "collector_id"}),
        );
        sandbox.clock("11-03 11:00").await;
        assert_eq!(sandbox.open_alerts().await, json!(["pickup_late"]));

        has(&assign(&order, &second).await, json!({"collector": {"id": second.id}}));
        assert_eq!(sandbox.open_alerts().await, json!([]));
        has(
            &first.get("/inbox").await["items"],
            json!([{"data": {"yours": false}}, {"type": "assignment", "data": {"yours": true}}]),
        );
        first.refused(404, "not_found", &order_path(&order, "weigh"), district.slip(1)).await;
        has(&sandbox.owner.get("/admin/pickups?stage=under_way").await["items"], json!([{"id": order["id"]}]));
        household.act(&order, "cancel").await;
        has(&second.get("/collector").await, json!({"workload": 0}));
        has(&second.get("/inbox").await["items"][0], json!({"data": {"state": "cancelled", "yours": false}}));
    });
}
