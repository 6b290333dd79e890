//! Prepaying, paying for the time used, and pausing.

use crate::support::*;

async fn walk_in(sandbox: &Sandbox, space: &Value, minutes: u32) -> (Caller, Value) {
    let guest = sandbox.member().await;
    let order = guest.post("/walk-ins", json!({"space_id": space["id"], "minutes": minutes})).await;
    guest.pay(&order).await;
    guest.act(&order, "open").await;
    (guest, order)
}

#[test]
fn a_walk_in_pays_for_the_time_used_and_nothing_for_a_pause() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({"hourly": 6000, "overtime_per_minute": 500})).await;
        let relay = sandbox.device(&["power"], &[&space]).await;
        let (guest, order) = walk_in(sandbox, &space, 120).await;
        has(&order, json!({"channel": "walk_in", "metered": true, "end": at("11-03 11:00"), "due": 12000}));
        relay.relay_is(sandbox, 1, true).await;

        sandbox.clock("11-03 09:20").await;
        has(&guest.act(&order, "pause").await, json!({"state": "paused", "end": at("11-03 11:00")}));
        relay.relay_is(sandbox, 1, false).await;
        sandbox.member().await.refused(409, "slot_taken", "/bookings", stay(&space, "09:20", "09:30")).await;
        sandbox.clock("11-03 09:30").await;
        has(&guest.get(&order_path(&order, "bill")).await, json!({"total": 2000, "used_minutes": 20}));
        has(&guest.act(&order, "resume").await, json!({"state": "in_progress", "pause_left_seconds": 300}));
        relay.relay_is(sandbox, 1, true).await;

        // What is left of the allowance runs out at 09:45.
        sandbox.clock("11-03 09:40").await;
        guest.act(&order, "pause").await;
        sandbox.clock("11-03 09:50").await;
        guest.sees(&order, json!({"state": "in_progress", "pause_left_seconds": 0})).await;
        relay.relay_is(sandbox, 1, true).await;
        guest.cannot(&order, "pause", "no_pause_left").await;

        guest.act(&order, "finish").await;
        let lines = json!([{"kind": "time", "minutes": 35, "amount": 3500}]);
        guest.sees(&order, json!({"state": "completed", "lines": lines, "refunded": 8500})).await;
        relay.relay_is(sandbox, 1, false).await;
    });
}

#[test]
fn a_walk_in_is_cut_to_the_free_time_and_asked_for_more_before_it_stops() {
    scenario(async |sandbox| {
        let space =
            sandbox.space_in(&sandbox.shop(json!({})).await, overtime_plan(), json!({"cleaning_minutes": 10})).await;
        let (next, booking) = sandbox.paid_booking(&space, "10:40", "12:00").await;
        let offer = sandbox.anyone.get(&format!("/spaces/{}/walk-in", id(&space))).await;
        has(
            &offer,
            json!({"free_minutes": 90, "options": [{"minutes": 60, "total": 4000}, {"minutes": 90, "total": 6000}]}),
        );
        let (guest, order) = walk_in(sandbox, &space, 240).await;
        has(&order, json!({"end": at("11-03 10:30"), "total": 6000}));
        sandbox
            .member()
            .await
            .refused(409, "slot_taken", "/walk-ins", json!({"space_id": space["id"], "minutes": 60}))
            .await;
        guest.refused(409, "slot_taken", &order_path(&order, "extend"), json!({"minutes": 30})).await;

        sandbox.clock("11-03 10:00").await;
        has(&guest.get("/inbox").await["items"][0], json!({"type": "reminder", "data": {"minutes_left": 30}}));
        next.act(&booking, "cancel").await;
        guest.act_with(&order, "extend", json!({"minutes": 30})).await;
        guest.pay(&order).await;
        // The plan's overtime does not apply: a walk-in never owes more than it has prepaid.
        sandbox.clock("11-03 11:30").await;
        guest
            .sees(&order, json!({"state": "completed", "finished_at": at("11-03 11:00"), "total": 8000, "due": 0}))
            .await;
    });
}

#[test]
fn the_next_guest_can_walk_in_within_the_minute_in_which_the_last_one_left() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let (guest, order) = walk_in(sandbox, &space, 60).await;
        sandbox.clock("11-03 09:20:10").await;
        guest.act(&order, "finish").await;
        let next = sandbox.member().await.post("/walk-ins", json!({"space_id": space["id"], "minutes": 60})).await;
        has(&next, json!({"start": at("11-03 09:21"), "end": at("11-03 10:21")}));
    });
}

#[test]
fn walking_in_follows_opening_hours_and_the_house_rules_and_a_booking_cannot_pause() {
    scenario(async |sandbox| {
        let shop = sandbox.shop(json!({"hours": [{"from": "08:00", "to": "09:45"}]})).await;
        let space = sandbox.space_in(&shop, json!({}), json!({})).await;
        has(&sandbox.anyone.get(&format!("/spaces/{}/walk-in", id(&space))).await, json!({"free_minutes": 45}));
        sandbox.house_rules(&shop["id"], json!({"walk_ins": false})).await;
        sandbox
            .member()
            .await
            .refused(409, "no_walk_ins", "/walk-ins", json!({"space_id": space["id"], "minutes": 30}))
            .await;
        let (guest, order) = sandbox.paid_booking(&space, "09:00", "09:30").await;
        guest.cannot(&order, "pause", "wrong_state").await;
    });
}

#[test]
fn a_walk_in_claims_all_the_time_that_its_prepayment_covers() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({"minimum_minutes": 120, "unit_minutes": 30})).await;
        let offer = sandbox.anyone.get(&format!("/spaces/{}/walk-in", id(&space))).await;
        has(&offer["options"], json!([{"minutes": 120, "total": 8000}, {"minutes": 180}, {"minutes": 240}]));
        has(&walk_in(sandbox, &space, 20).await.1, json!({"end": at("11-03 11:00"), "total": 8000}));
    });
}
