//! Keypad codes, and the ways out for a guest whom a lock keeps out.

use crate::support::*;

async fn fail_to_open(sandbox: &Sandbox, guest: &Caller, order: &Value) {
    guest.act(order, "open").await;
    for _ in 0..3 {
        sandbox.wait(base::seconds(5)).await;
    }
    guest.sees(order, json!({"locked_out": true})).await;
}

#[test]
fn a_code_is_sent_a_day_ahead_follows_the_booking_and_is_withdrawn() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let lock = sandbox.keypad_lock(&space).await;
        let (guest, order) = sandbox.paid_booking(&space, "11-04 14:00", "11-04 16:00").await;
        sandbox.clock("11-03 13:59").await;
        guest.sees(&order, json!({"keypad_doors": []})).await;
        sandbox.clock("11-03 14:00").await;
        let first = lock.receives(1, "set_code").await.remove(0);
        has(&first, json!({"channel": 1, "valid_from": at("11-04 14:00"), "valid_until": at("11-04 16:00")}));
        guest.sees(&order, json!({"keypad_doors": ["room"]})).await;
        guest.cannot(&order, "keypad-code", "too_early").await;

        sandbox.owner.desk(&order, "extend", json!({"minutes": 30, "charge": false})).await;
        let same = json!({"code_id": first["code_id"], "code": first["code"], "valid_until": at("11-04 16:30")});
        has(&lock.receives(2, "set_code").await[1], same);
        let shown_to_staff =
            format!("{}{}", sandbox.owner.get(&lock.path("/commands")).await, sandbox.record(&order).await);
        assert!(!shown_to_staff.contains(first["code"].as_str().unwrap()));

        guest.act(&order, "cancel").await;
        has(&lock.receives(1, "remove_code").await[0], json!({"code_id": first["code_id"]}));
    });
}

#[test]
fn a_guest_gets_in_by_code_while_the_lock_is_offline() {
    scenario(async |sandbox| {
        let space = sandbox.space(overtime_plan()).await;
        let mut lock = sandbox.keypad_lock(&space).await;
        let (guest, order) = sandbox.paid_booking(&space, "09:00", "10:00").await;
        let sent = lock.receives(1, "set_code").await.remove(0);
        lock.set_mute(true);
        fail_to_open(sandbox, &guest, &order).await;

        has(&guest.act(&order, "keypad-code").await, json!({"code": sent["code"]}));
        guest.sees(&order, json!({"code_shown": true, "entered_at": null})).await;
        has(&lock.view(sandbox).await, json!({"outputs": [{}, {"wanted_on": true}]}));
        sandbox.check("with a code shown").await;

        lock.set_mute(false);
        lock.connect(sandbox).await;
        lock.report("door_opened", json!({"channel": 1, "code_id": sent["code_id"], "at": at("11-03 09:00:10")})).await;
        guest.sees(&order, json!({"locked_out": false, "cancellation_fee": null})).await;
        lock.relay_is(sandbox, 2, true).await;
        sandbox.clock("11-03 10:10").await;
        guest.sees(&order, json!({"state": "overtime"})).await;
    });
}

#[test]
fn a_code_ends_free_cancellation_and_brings_power_only_from_the_start() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let lock = sandbox.keypad_lock(&space).await;
        let (guest, order) = sandbox.paid_booking(&space, "09:10", "10:00").await;
        lock.receives(1, "set_code").await;
        let link = guest.act(&order, "door-link").await;
        has(&sandbox.anyone.post("/door-links/keypad-code", link).await, json!({"valid_from": at("11-03 09:10")}));
        guest.cannot(&order, "cancel", "wrong_state").await;
        lock.relay_is(sandbox, 2, false).await;
        sandbox.clock("11-03 09:10").await;
        lock.relay_is(sandbox, 2, true).await;
        sandbox.clock("11-03 10:00").await;
        lock.relay_is(sandbox, 2, false).await;
        lock.receives(1, "remove_code").await;
    });
}

#[test]
fn a_code_is_shown_only_once_the_safeguards_pass() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let lock = sandbox.keypad_lock(&space).await;
        let (guest, order) = sandbox.paid_booking(&space, "09:00", "10:00").await;
        lock.receives(1, "set_code").await;
        sandbox.safeguards(&space, json!({"usual": {"real_name": true, "face_check": true}, "kinds": []})).await;
        let link = guest.act(&order, "door-link").await;
        let refusal = guest.send("POST", &order_path(&order, "open"), &json!({})).await;
        assert!(refusal.0 >= 400, "{refusal:?}");
        has(
            &guest.send("POST", &order_path(&order, "keypad-code"), &json!({})).await.1,
            json!({"code": refusal.1["code"]}),
        );
        assert!(sandbox.anyone.send("POST", "/door-links/keypad-code", &link).await.0 >= 400);
        guest.sees(&order, json!({"code_shown": false})).await;
    });
}

#[test]
fn a_guest_whom_the_code_does_not_let_in_moves_or_is_refunded() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let (lock, other) = (sandbox.keypad_lock(&space).await, sandbox.twin(&space, json!({})).await);
        for (round, moves) in [(1, true), (2, false)] {
            lock.set_mute(false);
            let (guest, order) = sandbox.paid_booking(&space, "09:00", "10:00").await;
            lock.receives(round, "set_code").await;
            guest.refused(409, "wrong_state", &order_path(&order, "move"), json!({"space_id": other["id"]})).await;
            lock.set_mute(true);
            fail_to_open(sandbox, &guest, &order).await;
            guest.act(&order, "keypad-code").await;
            if moves {
                assert_eq!(each(&guest.get(&order_path(&order, "alternatives")).await, "id"), json!([other["id"]]));
                let moved = guest.act_with(&order, "move", json!({"space_id": other["id"]})).await;
                has(&moved, json!({"code_shown": false, "keypad_doors": [], "total": 4000}));
            } else {
                guest.act(&order, "cancel").await;
                guest.sees(&order, json!({"state": "refunded", "refunded": 4000})).await;
            }
            has(&lock.view(sandbox).await, json!({"outputs": [{}, {"wanted_on": false}]}));
            lock.receives(round, "remove_code").await;
        }
    });
}

#[test]
fn staff_hear_of_a_cancelled_code_that_its_lock_still_has() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let mut lock = sandbox.keypad_lock(&space).await;
        let (guest, order) = sandbox.paid_booking(&space, "14:00", "16:00").await;
        lock.receives(1, "set_code").await;
        lock.unplug();
        guest.act(&order, "cancel").await;
        for _ in 0..5 {
            sandbox.wait(base::minutes(2)).await;
        }
        has(&sandbox.alerts("code_not_withdrawn").await, json!([{"order_id": order["id"], "resolved": false}]));
        lock.connect(sandbox).await;
        eventually(json!([{"resolved": true}]), async || sandbox.alerts("code_not_withdrawn").await).await;
    });
}
