//! Extending a booking, and changing it before its start.

use futures_util::future::join_all;

use crate::support::*;

async fn is_taken(sandbox: &Sandbox, space: &Value, from: &str, to: &str) -> bool {
    let guest = sandbox.member().await;
    let (status, order) = guest.send("POST", "/bookings", &stay(space, from, to)).await;
    if status == 201 {
        guest.act(&order, "cancel").await;
    }
    order["code"] == "slot_taken"
}

#[test]
fn an_extension_is_held_for_five_minutes_and_rated_like_time_beyond_a_package() {
    scenario(async |sandbox| {
        let plan = json!({
            "unit_minutes": 30, "first": {"minutes": 120, "price": 5000}, "tiers": [{"after_minutes": 150, "percent": 50}],
            "extras": [{"code": "lamp", "hourly": 600}],
        });
        let space = sandbox.space(plan).await;
        let (guest, order) = sandbox.inside(&space).await;
        let options = guest.get(&order_path(&order, "extensions")).await;
        has(&options["options"][1], json!({"minutes": 60, "end": at("11-03 17:00"), "amount": 2000 + 1000 + 600}));

        let held = guest.act_with(&order, "extend", json!({"minutes": 60})).await;
        has(&held, json!({"end": at("11-03 16:00"), "total": 6200, "due": 3600, "expires_at": at("11-03 14:05")}));
        let slow = guest.start_payment(&order).await;
        assert!(is_taken(sandbox, &space, "16:30", "17:00").await);
        sandbox.clock("11-03 14:05").await;
        assert!(!is_taken(sandbox, &space, "16:00", "17:00").await);
        guest.succeed(&slow).await;
        guest.sees(&order, json!({"end": at("11-03 16:00"), "pending_change": null, "due": 0, "refunded": 3600})).await;

        guest.act_with(&order, "extend", json!({"minutes": 60})).await;
        guest.pay(&order).await;
        guest.sees(&order, json!({"end": at("11-03 17:00"), "total": 9800, "due": 0, "expires_at": null})).await;
        sandbox.clock("11-03 16:59").await;
        guest.sees(&order, json!({"state": "in_progress"})).await;
    });
}

#[test]
fn an_extension_bought_during_overtime_replaces_that_charge() {
    scenario(async |sandbox| {
        let space = sandbox.space(overtime_plan()).await;
        let (guest, order) = sandbox.inside(&space).await;
        sandbox.clock("11-03 16:35").await;
        guest.sees(&order, json!({"state": "overtime", "total": 11500})).await;
        guest.refused(422, "invalid_input", &order_path(&order, "extend"), json!({"minutes": 30})).await;

        // One that is given up leaves the overtime, and its claim, as they were.
        guest.act_with(&order, "extend", json!({"minutes": 60})).await;
        has(&guest.act(&order, "drop-change").await, json!({"state": "overtime", "total": 11500, "due": 0}));
        assert!(is_taken(sandbox, &space, "16:35", "17:00").await);

        guest.act_with(&order, "extend", json!({"minutes": 60})).await;
        guest.pay(&order).await;
        let lines = json!([{"kind": "time", "amount": 8000}, {"kind": "extension", "amount": 4000}]);
        guest.sees(&order, json!({"state": "in_progress", "lines": lines})).await;
        has(&sandbox.alerts("overtime").await, json!([{"resolved": true}]));
    });
}

#[test]
fn the_power_waits_for_an_extension_that_is_being_paid_but_not_twice() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let relay = sandbox.device(&["power"], &[&space]).await;
        let (guest, order) = sandbox.inside(&space).await;
        sandbox.clock("11-03 15:58").await;
        guest.act_with(&order, "extend", json!({"minutes": 30})).await;
        sandbox.clock("11-03 16:02").await;
        relay.relay_is(sandbox, 1, true).await;
        guest.refused(409, "wrong_state", &order_path(&order, "extend"), json!({"minutes": 30})).await;
        sandbox.clock("11-03 16:03").await;
        guest.sees(&order, json!({"state": "completed", "finished_at": at("11-03 16:00"), "total": 8000})).await;
        relay.relay_is(sandbox, 1, false).await;
    });
}

#[test]
fn a_dearer_change_holds_the_new_time_and_keeps_the_old_until_it_is_paid() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({"deposit": 1000})).await;
        let grand = sandbox
            .space_in(&json!({"id": space["shop_id"]}), json!({"hourly": 6000, "deposit": 3000}), json!({}))
            .await;
        let (guest, order) = sandbox.paid_booking(&space, "14:00", "16:00").await;
        let wanted = stay(&grand, "15:00", "17:00");
        has(
            &guest.act_with(&order, "change-quote", wanted.clone()).await,
            json!({"total": 12000, "deposit": 3000, "difference": 6000}),
        );

        guest.act_with(&order, "change", wanted.clone()).await;
        assert!(is_taken(sandbox, &space, "14:00", "15:00").await && is_taken(sandbox, &grand, "15:00", "16:00").await);
        sandbox.clock("11-03 09:05").await;
        guest.sees(&order, json!({"space_id": space["id"], "due": 0, "pending_change": null})).await;
        assert!(!is_taken(sandbox, &grand, "15:00", "16:00").await);

        guest.act_with(&order, "change", wanted).await;
        guest.pay(&order).await;
        guest
            .sees(&order, json!({"space_id": grand["id"], "start": at("11-03 15:00"), "deposit": 3000, "paid": 15000}))
            .await;
        assert!(!is_taken(sandbox, &space, "14:00", "16:00").await);
        sandbox.clock("11-03 15:00").await;
        guest.sees(&order, json!({"state": "in_progress"})).await;
        guest.refused(409, "wrong_state", &order_path(&order, "change"), stay(&space, "18:00", "19:00")).await;
    });
}

#[test]
fn a_cheaper_change_refunds_the_difference_and_a_refused_one_changes_nothing() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let (guest, order) = sandbox.paid_booking(&space, "14:00", "16:00").await;
        sandbox.paid_booking(&space, "17:00", "18:00").await;
        let path = order_path(&order, "change");
        guest.refused(409, "slot_taken", &path, stay(&space, "13:00", "17:30")).await;
        guest.refused(422, "invalid_input", &path, stay(&sandbox.space(json!({})).await, "14:00", "15:00")).await;
        assert!(!is_taken(sandbox, &space, "13:00", "14:00").await);

        // It overlaps its own old time.
        guest.act_with(&order, "change", stay(&space, "15:30", "16:30")).await;
        guest.sees(&order, json!({"state": "paid", "start": at("11-03 15:30"), "total": 4000, "refunded": 4000})).await;
        assert!(
            !is_taken(sandbox, &space, "14:00", "15:30").await && is_taken(sandbox, &space, "16:00", "16:30").await
        );
    });
}

#[test]
fn a_late_change_is_no_way_round_the_cancellation_fee() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let (guest, order) = sandbox.paid_booking(&space, "14:00", "18:00").await;
        sandbox.clock("11-03 13:00").await;
        let changed = guest.act_with(&order, "change", stay(&space, "11-20 14:00", "11-20 14:30")).await;
        has(
            &changed,
            json!({"lines": [{"amount": 2000}, {"kind": "minimum_charge", "amount": 6000}], "cancellation_fee": 8000}),
        );
        has(&guest.act(&order, "cancel").await, json!({"total": 8000}));
    });
}

#[test]
fn guests_who_change_into_one_slot_at_once_get_it_once_and_the_others_keep_theirs() {
    scenario(async |sandbox| {
        let (wanted, mut parties) = (sandbox.space(json!({})).await, Vec::new());
        for _ in 0..8 {
            parties.push(sandbox.paid_booking(&sandbox.twin(&wanted, json!({})).await, "14:00", "15:00").await);
        }
        let change = async |(guest, order): &(Caller, Value)| {
            guest.send("POST", &order_path(order, "change"), &stay(&wanted, "14:00", "15:00")).await.0
        };
        let mut statuses = join_all(parties.iter().map(change)).await;
        statuses.sort_unstable();
        assert_eq!(statuses, [200, 409, 409, 409, 409, 409, 409, 409]);
    });
}
