//! Many at once.

use std::collections::BTreeMap;

use super::*;

/// How often each status, or each refusal's code, came back.
fn tally(answers: &[(u16, Value)]) -> Value {
    let mut counts = BTreeMap::<String, u32>::new();
    for (status, answer) in answers {
        *counts.entry(answer["code"].as_str().map_or(status.to_string(), String::from)).or_default() += 1;
    }
    json!(counts)
}

async fn attempt(caller: &Caller, order: &Value, action: &str) -> (u16, Value) {
    caller.send("POST", &order_path(order, action), &Value::Null).await
}

#[test]
fn five_collectors_who_accept_five_pickups_at_once_leave_each_with_one() {
    scenario(async |sandbox| {
        let district = sandbox.district().await;
        let collectors =
            join_all((0..5).map(async |_| district.enrol(sandbox.member().await, json!({"capacity": 5})).await)).await;
        join_all(collectors.iter().map(|collector| collector.report(north(10.0)))).await;
        let orders = join_all((0..5).map(|_| district.ask(json!({})))).await;
        let race = async |order| join_all(collectors.iter().map(|collector| attempt(collector, order, "accept"))).await;
        for answers in join_all(orders.iter().map(|(_, order)| race(order))).await {
            assert_eq!(tally(&answers), json!({"200": 1, "taken": 4}));
        }
        assert_eq!(sandbox.server().app.deadlocks(), 0);
    });
}

#[test]
fn a_collector_who_accepts_five_at_once_stays_within_capacity() {
    scenario(async |sandbox| {
        let district = sandbox.district().await;
        let (collector, orders) =
            (district.collector(10.0).await, join_all((0..5).map(|_| district.ask(json!({})))).await);
        let answers = join_all(orders.iter().map(|(_, order)| attempt(&collector, order, "accept"))).await;
        assert_eq!(tally(&answers), json!({"200": 3, "at_capacity": 2}));
        assert_eq!(items(&collector.get("/collector/pickups?in_hand=true").await).len(), 3);
    });
}

#[test]
fn a_cancellation_that_races_an_acceptance_leaves_it_cancelled_and_the_collector_free() {
    scenario(async |sandbox| {
        let district = sandbox.district().await;
        let collector = district.collector(10.0).await;
        for round in 0..20 {
            let (household, order) = district.ask(json!({})).await;
            let mut attempts = [(&*collector, "accept"), (&household, "cancel")];
            attempts.rotate_left(round % 2);
            let mut answers = join_all(attempts.map(|(caller, action)| attempt(caller, &order, action))).await;
            answers.rotate_left(round % 2);
            assert!(answers[0].0 == 200 || answers[0].1["code"] == "wrong_state", "{answers:?}");
            has(&answers[1].1, json!({"state": "cancelled"}));
            has(&sandbox.record(&order).await, json!({"state": "cancelled", "cancelled_by": "household"}));
            has(&collector.get("/collector").await, json!({"workload": 0}));
            assert_eq!(collector.offers().await, json!([]));
        }
    });
}

#[test]
fn two_hundred_identical_submissions_make_one_order() {
    scenario(async |sandbox| {
        let (_, household, request) = (sandbox.district().await, sandbox.member().await, pickup_request(json!({})));
        let answers = join_all((0..200).map(|_| household.send("POST", "/pickups", &request))).await;
        assert_eq!(tally(&answers), json!({"200": 199, "201": 1}));
        assert!(answers.iter().all(|(_, order)| order["id"] == answers[0].1["id"]));
        assert_eq!(items(&household.get("/orders").await).len(), 1);
    });
}

#[test]
fn a_window_is_never_overbooked() {
    scenario(async |sandbox| {
        let window = open_windows(&sandbox.district().await, 7, 0).await;
        let (households, request) =
            (join_all((0..60).map(|_| sandbox.member())).await, pickup_request(json!({"window_id": window["id"]})));
        let answers = join_all(households.iter().map(|household| household.send("POST", "/pickups", &request))).await;
        assert_eq!(tally(&answers), json!({"201": 7, "window_full": 53}));
    });
}

#[test]
fn confirming_many_times_while_staff_approve_pays_once() {
    scenario(async |sandbox| {
        let district = sandbox.district().await;
        let (household, order) = district.weighed(&district.collector(10.0).await, 5000).await;
        let (approve, reason) = (format!("/admin{}", order_path(&order, "approve-payout")), because(json!({})));
        let confirmations = join_all((0..10).map(|_| attempt(&household, &order, "confirm")));
        let (mut answers, approval) = tokio::join!(confirmations, sandbox.owner.send("POST", &approve, &reason));
        answers.push(approval);
        assert_eq!(tally(&answers), json!({"200": 1, "wrong_state": 10}));
        sandbox.clock("11-05 09:00").await;
        assert_eq!(balance(&household).await, 600);
    });
}
