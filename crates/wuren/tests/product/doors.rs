//! Locks that answer late, refuse, or never answer.

use crate::support::*;

/// A guest booked from 09:10 to 11:00 who has just tapped "open" at 09:00, at a lock that says nothing.
async fn at_a_mute_lock(sandbox: &Sandbox) -> (Caller, Value, Device, Value) {
    let space = sandbox.space(json!({"deposit": 5000, "hourly": 6000})).await;
    let lock = sandbox.device(&["door"], &[&space]).await;
    lock.set_mute(true);
    let (guest, order) = sandbox.paid_booking(&space, "09:10", "11:00").await;
    guest.act(&order, "open").await;
    let command = lock.receives(1, "open").await.remove(0);
    (guest, order, lock, command)
}

async fn commands(sandbox: &Sandbox, device: &Device) -> Value {
    sandbox.owner.get(&device.path("/commands")).await["items"].clone()
}

#[test]
fn a_lock_that_never_answers_is_tried_three_times_then_the_guest_gets_a_way_out() {
    scenario(async |sandbox| {
        let (guest, order, lock, command) = at_a_mute_lock(sandbox).await;
        for (count, time) in [(2, "11-03 09:00:05"), (3, "11-03 09:00:10")] {
            sandbox.clock(time).await;
            assert_eq!(lock.receives(count, "open").await.pop().unwrap(), command);
            guest.cannot(&order, "cancel", "wrong_state").await;
        }
        sandbox.clock("11-03 09:00:15").await;
        has(&commands(sandbox, &lock).await, json!([{"state": "unknown", "attempts": 3}]));
        has(&guest.get("/inbox").await["items"][0], json!({"type": "door", "data": {"state": "failed"}}));
        let alert = json!({"order_id": order["id"], "device_id": lock.id, "shop_name": "清风茶舍", "place": "竹",
                           "last_heartbeat_at": at("11-03 09:00:10"), "resolved": false});
        has(&sandbox.alerts("unlock_failed").await, json!([alert]));

        // Long after cancelling would have stopped being free, or possible.
        sandbox.clock("11-03 09:40").await;
        guest.sees(&order, json!({"state": "in_progress", "locked_out": true, "cancellation_fee": 0})).await;
        guest.act(&order, "cancel").await;
        guest.sees(&order, json!({"state": "refunded", "total": 0, "refunded": 16000})).await;
        guest.cannot(&order, "open", "ended").await;
        assert_eq!(lock.received("open").len(), 3);

        lock.ack(&command, true).await;
        has(&sandbox.alerts("opened_after_refund").await, json!([{"order_id": order["id"]}]));
    });
}

#[test]
fn an_unlock_is_never_sent_after_its_deadline_and_the_refund_outlives_the_visit() {
    scenario(async |sandbox| {
        let (guest, order, lock, _) = at_a_mute_lock(sandbox).await;
        sandbox.clock("11-03 12:00").await;
        has(&commands(sandbox, &lock).await, json!([{"state": "unknown", "attempts": 1}]));
        has(&sandbox.alerts("unlock_failed").await, json!([{"order_id": order["id"]}]));
        guest.sees(&order, json!({"state": "completed", "refunded": 5000, "locked_out": true})).await;
        guest.act(&order, "cancel").await;
        guest.sees(&order, json!({"state": "refunded", "refunded": 16000})).await;
    });
}

#[test]
fn a_late_answer_still_lets_the_guest_in_and_resolves_the_alert() {
    scenario(async |sandbox| {
        let (guest, order, lock, command) = at_a_mute_lock(sandbox).await;
        sandbox.clock("11-03 09:02").await;
        guest.sees(&order, json!({"state": "paid", "locked_out": true})).await;
        lock.report("door_opened", json!({"channel": 1, "command_id": command["id"]})).await;
        guest.sees(&order, json!({"state": "in_progress", "locked_out": false, "unlock": {"state": "opened"}})).await;
        has(&sandbox.alerts("unlock_failed").await, json!([{"resolved": true}]));
        guest.cannot(&order, "cancel", "wrong_state").await;
    });
}

#[test]
fn a_door_that_opens_confirms_the_unlock_only_if_the_times_fit() {
    scenario(async |sandbox| {
        let (guest, order, lock, _) = at_a_mute_lock(sandbox).await;
        sandbox.clock("11-03 09:30").await;
        lock.report("door_opened", json!({"channel": 1, "at": at("11-03 09:30")})).await;
        guest.sees(&order, json!({"entered_at": null, "locked_out": true})).await;

        guest.act(&order, "open").await;
        lock.report("door_opened", json!({"channel": 1, "at": at("11-03 06:00")})).await;
        guest.sees(&order, json!({"entered_at": null})).await;
        lock.report("door_opened", json!({"channel": 1, "at": "1970-01-01T00:00:09Z"})).await;
        guest.sees(&order, json!({"entered_at": at("11-03 09:30"), "locked_out": false})).await;
    });
}

#[test]
fn a_refused_unlock_is_tried_again_and_fails_with_the_locks_reason() {
    scenario(async |sandbox| {
        let (guest, order, lock, command) = at_a_mute_lock(sandbox).await;
        for time in ["11-03 09:00:05", "11-03 09:00:10"] {
            lock.ack(&command, false).await;
            guest.sees(&order, json!({"unlock": {"state": "opening"}})).await;
            sandbox.clock(time).await;
        }
        lock.receives(3, "open").await;
        lock.ack(&command, false).await;
        guest.sees(&order, json!({"unlock": {"state": "failed"}})).await;
        has(&commands(sandbox, &lock).await, json!([{"state": "failed", "error": "jammed"}]));
        has(&sandbox.alerts("unlock_failed").await, json!([{"note": "jammed"}]));
    });
}

#[test]
fn a_second_tap_that_works_leaves_no_failure_behind() {
    scenario(async |sandbox| {
        let (guest, order, lock, _) = at_a_mute_lock(sandbox).await;
        guest.act(&order, "open").await;
        lock.ack(&lock.receives(2, "open").await[1], true).await;
        sandbox.clock("11-03 09:01").await;
        guest.sees(&order, json!({"state": "in_progress", "unlock": {"state": "opened"}})).await;
        has(&sandbox.alerts("unlock_failed").await, json!([]));
    });
}

#[test]
fn a_lock_that_was_offline_gets_the_next_try_but_nothing_stale() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let mut lock = sandbox.unplugged_device(&["door"], &[&space]).await;
        let (guest, order) = sandbox.paid_booking(&space, "09:00", "11:00").await;
        guest.act(&order, "open").await;
        sandbox.clock("11-03 09:00:15").await;
        has(&commands(sandbox, &lock).await, json!([{"state": "failed"}]));

        guest.act(&order, "open").await;
        lock.connect(sandbox).await;
        // Nothing has been sent to it, so whoever opened the door, it was not this guest.
        lock.report("door_opened", json!({"channel": 1, "at": at("11-03 09:00:15")})).await;
        sandbox.clock("11-03 09:00:20").await;
        assert_eq!(lock.receives(1, "open").await[0]["expires_at"], at("11-03 09:00:45"));
        guest.sees(&order, json!({"unlock": {"state": "opened"}, "locked_out": false})).await;
    });
}

#[test]
fn finishing_stops_an_unlock_from_being_resent_but_not_from_failing() {
    scenario(async |sandbox| {
        let (guest, order, lock, _) = at_a_mute_lock(sandbox).await;
        sandbox.clock("11-03 09:10").await;
        sandbox
            .owner
            .post(&format!("/admin/alerts/{}/resolve", id(&sandbox.alerts("unlock_failed").await[0])), json!({}))
            .await;
        guest.act(&order, "open").await;
        guest.act(&order, "finish").await;
        sandbox.clock("11-03 09:10:05").await;
        has(&commands(sandbox, &lock).await[0], json!({"state": "unknown", "attempts": 1}));
        has(&sandbox.alerts("unlock_failed").await[0], json!({"resolved": false}));
        guest.sees(&order, json!({"state": "completed", "unlock": {"state": "failed"}, "locked_out": true})).await;
    });
}

#[test]
fn a_tap_just_before_the_end_fails_the_same_way_whenever_the_jobs_run() {
    for steps in [&["09:59:55", "10:00:00", "10:00:05"][..], &["10:01:00"]] {
        scenario(async |sandbox| {
            let space = sandbox.space(json!({})).await;
            sandbox.unplugged_device(&["door"], &[&space]).await;
            let (guest, order) = sandbox.paid_booking(&space, "09:00", "10:00").await;
            sandbox.clock("11-03 09:59:50").await;
            guest.act(&order, "open").await;
            for time in steps {
                sandbox.clock(&format!("11-03 {time}")).await;
            }
            guest.sees(&order, json!({"state": "completed", "locked_out": true, "ended_at": at("11-03 10:00")})).await;
        });
    }
}

#[test]
fn a_retired_lock_is_still_a_locked_door() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        sandbox.owner.post(&sandbox.unplugged_device(&["door"], &[&space]).await.path("/retire"), json!({})).await;
        let (guest, order) = sandbox.paid_booking(&space, "09:00", "10:00").await;
        guest.act(&order, "open").await;
        sandbox.clock("11-03 09:00:15").await;
        guest.sees(&order, json!({"entered_at": null, "locked_out": true})).await;

        let _replacement = sandbox.device(&["door"], &[&space]).await;
        guest.act(&order, "open").await;
        guest.sees(&order, json!({"locked_out": false})).await;
        sandbox.clock("11-03 09:01").await;
        has(&sandbox.alerts("unlock_failed").await, json!([{"count": 1}]));
    });
}

#[test]
fn one_of_two_locks_is_enough_for_the_guest_and_staff_hear_of_the_other() {
    for dead in 0..2 {
        scenario(async |sandbox| {
            let space = sandbox.space(json!({})).await;
            let locks = [sandbox.device(&["door"], &[&space]).await, sandbox.device(&["door"], &[&space]).await];
            locks[dead].set_mute(true);
            let (guest, order) = sandbox.paid_booking(&space, "09:00", "10:00").await;
            guest.act(&order, "open").await;
            locks[1 - dead].receives(1, "open").await;
            sandbox.clock("11-03 09:01").await;
            guest.sees(&order, json!({"unlock": {"state": "opened"}})).await;
            has(&sandbox.alerts("unlock_failed").await, json!([{"device_id": locks[dead].id}]));
        });
    }
}

#[test]
fn the_guest_hears_of_a_failed_room_door_even_after_tapping_the_street_door() {
    scenario(async |sandbox| {
        let (guest, order, _lock, _) = at_a_mute_lock(sandbox).await;
        let space = json!({"id": order["space_id"], "shop_id": order["shop_id"]});
        let gate = sandbox.device(&["street_door"], &[&space]).await;
        guest.post(&format!("/orders/{}/open", id(&order)), json!({"door": "street"})).await;
        gate.receives(1, "open").await;
        sandbox.clock("11-03 09:01").await;
        has(&guest.get("/inbox").await["items"][0], json!({"data": {"door": "room", "state": "failed"}}));
        guest.sees(&order, json!({"locked_out": true})).await;
    });
}

#[test]
fn a_street_door_that_fails_after_the_visit_earns_no_refund() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        sandbox.unplugged_device(&["street_door"], &[&space]).await;
        let (guest, order) = sandbox.paid_booking(&space, "09:00", "10:00").await;
        sandbox.clock("11-03 10:05").await;
        guest.post(&format!("/orders/{}/open", id(&order)), json!({"door": "street"})).await;
        sandbox.clock("11-03 10:06").await;
        guest.sees(&order, json!({"unlock": {"state": "failed"}, "locked_out": false})).await;
        guest.cannot(&order, "cancel", "wrong_state").await;
    });
}

#[test]
fn the_street_door_is_no_entry_and_opens_ten_minutes_longer() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let (guest, order) = sandbox.paid_booking(&space, "09:30", "10:00").await;
        let (open, street) = (format!("/orders/{}/open", id(&order)), json!({"door": "street"}));
        guest.refused(409, "too_early", &open, street.clone()).await;
        sandbox.clock("11-03 09:15").await;
        guest.refused(409, "no_street_door", &open, street.clone()).await;

        let outputs = json!([{"channel": 1, "role": "street_door"}]);
        let gate = json!({"shop_id": space["shop_id"], "name": "Gate", "driver": "wuren", "outputs": outputs});
        let mut gate = Device::new(&sandbox.owner.post("/admin/devices", gate).await);
        gate.connect(sandbox).await;
        guest.post(&open, street.clone()).await;
        guest
            .sees(&order, json!({"state": "paid", "entered_at": null, "unlock": {"door": "street", "state": "opened"}}))
            .await;

        sandbox.clock("11-03 10:10").await;
        guest.cannot(&order, "open", "ended").await;
        guest.post(&open, street.clone()).await;
        gate.receives(2, "open").await;
        sandbox.clock("11-03 10:10:01").await;
        guest.refused(409, "ended", &open, street).await;
    });
}

#[test]
fn what_a_lock_says_of_a_booking_that_has_since_moved_is_only_journalled() {
    scenario(async |sandbox| {
        let (guest, order, lock, command) = at_a_mute_lock(sandbox).await;
        sandbox.owner.desk(&order, "move", stay(&json!({"id": order["space_id"]}), "18:00", "19:00")).await;
        let untouched = json!({"state": "paid", "entered_at": null, "locked_out": false, "unlock": null});
        sandbox.clock("11-03 09:02").await;
        guest.sees(&order, untouched.clone()).await;
        lock.ack(&command, true).await;
        guest.sees(&order, untouched).await;
        let events = each(&sandbox.journal(&order).await, "event");
        assert!(events.as_array().unwrap().ends_with(&[json!("unlock_failed"), json!("door_opened")]), "{events}");
    });
}

#[test]
fn a_guest_whom_staff_let_in_has_power_and_is_no_longer_locked_out() {
    scenario(async |sandbox| {
        let (guest, order, _lock, _) = at_a_mute_lock(sandbox).await;
        let relay =
            sandbox.device(&["power"], &[&json!({"id": order["space_id"], "shop_id": order["shop"]["id"]})]).await;
        sandbox.clock("11-03 09:20").await;
        guest.sees(&order, json!({"locked_out": true})).await;
        let admitted = json!({"entered_at": at("11-03 09:20"), "locked_out": false, "unlock": null});
        has(&sandbox.owner.desk(&order, "admit", json!({})).await, admitted);
        relay.relay_is(sandbox, 1, true).await;
        sandbox.clock("11-03 11:00").await;
        guest.cannot(&order, "cancel", "wrong_state").await;
    });
}

#[test]
fn a_state_that_could_not_be_stored_is_taken_when_the_lock_reports_it_again() {
    scenario(async |sandbox| {
        let (shop, outputs) = (sandbox.shop(json!({})).await, json!([{"channel": 1, "role": "door"}]));
        let lock = json!({"shop_id": shop["id"], "name": "Lock", "driver": "ttlock", "setup": {"lock_id": 7}, "outputs": outputs});
        let lock = format!("/admin/devices/{}", id(&sandbox.owner.post("/admin/devices", lock).await));
        let notices = format!("/ttlock-notices/{}", sandbox.server().app.ttlock_notice_key());

        for (record_type, is_open, battery) in [(31, true, 80), (30, false, 10)] {
            sandbox.wait(base::seconds(1)).await;
            let record = json!({"recordType": record_type, "success": 1, "lockDate": sandbox.now().millis(), "electricQuantity": battery});
            let mut form = form_urlencoded::Serializer::new(String::new());
            let form = form.append_pair("lockId", "7").append_pair("records", &json!([record]).to_string()).finish();
            let notify = async || sandbox.anyone.send_bytes("POST", &notices, &[], form.clone().into()).await.0;

            sandbox.sql("alter table device_messages rename to out_of_reach").await.unwrap();
            assert_eq!(notify().await, 500);
            sandbox.sql("alter table out_of_reach rename to device_messages").await.unwrap();
            assert_eq!(notify().await, 200);
            has(&sandbox.owner.get(&lock).await, json!({"battery": battery, "outputs": [{"open": is_open}]}));
        }
    });
}
