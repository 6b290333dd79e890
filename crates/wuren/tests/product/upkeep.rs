//! Setting devices up, testing them, and learning of their faults before a guest does.

use std::io::Read;

use base::{minutes, seconds};

use crate::support::*;

/// Lets the self-test that is under way fail its three tries.
async fn fail_self_test(sandbox: &Sandbox) {
    for wait in [seconds(30), minutes(5), seconds(30), minutes(5), seconds(30)] {
        has(&sandbox.alerts("self_test_failed").await, json!([]));
        sandbox.wait(wait).await;
    }
}

#[test]
fn a_set_up_that_would_be_dangerous_or_could_not_work_is_refused_by_its_field() {
    scenario(async |sandbox| {
        let shop = sandbox.shop(json!({})).await;
        let device = |fields| merge(json!({"shop_id": shop["id"], "name": "Relay"}), fields);
        let (board, door) =
            (json!({"address": "127.0.0.1:9"}), |channel| json!([{"channel": channel, "role": "door"}]));
        sandbox.owner.post("/admin/devices", device(json!({"driver": "shelly", "topic": "hall"}))).await;
        for (field, fields) in [
            ("outputs[0].channel", json!({"driver": "tasmota", "outputs": door(0)})),
            ("outputs[0].channel", json!({"driver": "lock_board", "setup": board, "outputs": door(0)})),
            ("outputs[0].channel", json!({"driver": "lock_board", "setup": board, "outputs": door(256)})),
            ("outputs[0].channel", json!({"driver": "modbus", "setup": board, "outputs": door(256)})),
            (
                "outputs[0].role",
                json!({"driver": "lock_board", "setup": board, "outputs": [{"channel": 1, "role": "power"}]}),
            ),
            (
                "outputs[0].name",
                json!({"driver": "zigbee2mqtt", "outputs": [{"channel": 1, "role": "door", "name": "#"}]}),
            ),
            ("setup.unit", json!({"driver": "modbus", "setup": {"address": "127.0.0.1:9", "unit": 0}})),
            ("setup.address", json!({"driver": "modbus", "setup": {"address": "board"}})),
            ("setup.pulse_ms", json!({"driver": "tasmota", "setup": {"pulse_ms": 0}})),
            ("setup.keypad", json!({"driver": "shelly", "setup": {"keypad": true}})),
            ("setup.lock_id", json!({"driver": "ttlock"})),
            ("setup.url", json!({"driver": "http", "setup": {"url": "device"}})),
            ("setup.template", json!({"driver": "mqtt_speaker", "setup": {"template": "{\"say\": {text}}"}})),
            ("topic", json!({"driver": "tasmota", "topic": "hall"})),
            ("topic", json!({"driver": "tasmota", "topic": "tasmotas"})),
            ("topic", json!({"driver": "shelly", "topic": "wuren"})),
            ("topic", json!({"driver": "shelly", "topic": "a/#"})),
        ] {
            has(
                &sandbox.owner.refused(422, "invalid_input", "/admin/devices", device(fields)).await,
                json!({"field": field}),
            );
        }
        let manager = sandbox.staff("manager", "manager", Value::Null).await;
        manager.refused(403, "forbidden", "/admin/devices", device(json!({"driver": "modbus", "setup": board}))).await;
    });
}

#[test]
fn staff_test_each_output_but_not_under_a_guest() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let device = sandbox.device(&["door", "power", "speaker"], &[&space]).await;
        let test = |channel| device.path(&format!("/outputs/{channel}/test"));
        for (channel, action) in [(1, "open"), (2, "power_on"), (3, "speak")] {
            let command = sandbox.owner.post(&test(channel), json!({})).await;
            has(&device.receives(1, action).await[0], json!({"id": command["id"], "channel": channel}));
        }
        sandbox.check("during a test").await;
        sandbox.wait(seconds(3)).await;
        device.relay_is(sandbox, 2, false).await;

        let (guest, order) = sandbox.paid_booking(&space, "09:00", "10:00").await;
        guest.act(&order, "open").await;
        device.relay_is(sandbox, 2, true).await;
        sandbox.owner.refused(409, "in_use", &test(1), json!({})).await;
        sandbox.owner.refused(404, "not_found", &test(4), json!({})).await;
    });
}

#[test]
fn the_nightly_self_test_only_asks() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let device = sandbox.device(&["door", "power"], &[&space]).await;
        let never_connected = sandbox.unplugged_device(&["door"], &[&space]).await;
        for (night, queries) in [("11-04 05:00", 2), ("11-05 05:00", 4)] {
            sandbox.clock(night).await;
            eventually(json!({"self_test": "passed", "tested_at": at(night)}), async || device.view(sandbox).await)
                .await;
            assert_eq!(device.received("query").len(), queries);
        }
        assert_eq!((device.received("open").len(), device.received("power_on").len()), (0, 0));
        has(&never_connected.view(sandbox).await, json!({"self_test": null}));
    });
}

#[test]
fn a_dead_lock_flags_its_guests_and_stops_sales_until_it_recovers() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let (mut lock, other) = (sandbox.device(&["door"], &[&space]).await, sandbox.twin(&space, json!({})).await);
        let (guest, order) = sandbox.paid_booking(&space, "14:00", "16:00").await;
        sandbox.paid_booking(&space, "11-06 14:00", "11-06 16:00").await;
        lock.unplug();
        sandbox.clock("11-03 09:05").await;
        sandbox.clock("11-03 09:35").await;
        fail_self_test(sandbox).await;
        has(&lock.view(sandbox).await, json!({"self_test": "failed", "outputs": [{"dead": true}]}));
        has(&sandbox.alerts("self_test_failed").await, json!([{"place": "竹", "resolved": false}]));
        has(&sandbox.alerts("guest_behind_dead_lock").await, json!([{"order_id": order["id"], "resolved": false}]));

        guest.refused(409, "out_of_order", "/bookings", stay(&space, "18:00", "19:00")).await;
        let schedule = guest.get(&format!("/spaces/{}/schedule", id(&space))).await;
        assert!(schedule["out_of_order"] == true && schedule["slots"][40]["available"] == false);
        let free = guest.get(&format!("/free-spaces?start={}&end={}", at("11-03 18:00"), at("11-03 19:00"))).await;
        has(&free["items"], json!([{"space": {"id": other["id"]}}]));

        lock.connect(sandbox).await;
        eventually(json!({"self_test": "passed", "outputs": [{"dead": false}]}), async || lock.view(sandbox).await)
            .await;
        has(&sandbox.alerts("guest_behind_dead_lock").await, json!([{"resolved": true}]));
        guest.book(&space, "18:00", "19:00").await;
    });
}

#[test]
fn a_guest_who_has_a_keypad_code_is_not_flagged() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let lock = sandbox.keypad_lock(&space).await;
        sandbox.paid_booking(&space, "14:00", "16:00").await;
        lock.receives(1, "set_code").await;
        lock.set_mute(true);
        let (_, without_code) = sandbox.paid_booking(&space, "17:00", "18:00").await;
        sandbox.owner.post(&lock.path("/self-test"), json!({})).await;
        fail_self_test(sandbox).await;
        has(&sandbox.alerts("guest_behind_dead_lock").await, json!([{"order_id": without_code["id"]}]));
    });
}

#[test]
fn a_door_left_open_and_a_low_battery_raise_alerts() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let lock = sandbox.device(&["door"], &[&space]).await;
        let (guest, order) = sandbox.paid_booking(&space, "09:00", "09:30").await;
        guest.act(&order, "open").await;
        lock.receives(1, "open").await;
        lock.report("door_opened", json!({"channel": 1})).await;
        for time in ["09:10", "09:30", "09:39"] {
            sandbox.clock(&format!("11-03 {time}")).await;
            has(&sandbox.alerts("door_left_open").await, json!([]));
        }
        sandbox.clock("11-03 09:40").await;
        has(&sandbox.alerts("door_left_open").await, json!([{"place": "竹", "resolved": false}]));
        lock.report("door_closed", json!({"channel": 1})).await;
        has(&sandbox.alerts("door_left_open").await, json!([{"resolved": true}]));

        for (battery, resolved) in [(19, false), (100, true)] {
            lock.report("heartbeat", json!({"battery": battery})).await;
            has(&lock.view(sandbox).await, json!({"battery": battery}));
            has(&sandbox.alerts("battery_low").await, json!([{"resolved": resolved}]));
        }
    });
}

#[test]
fn a_message_is_replayed_once() {
    scenario(async |sandbox| {
        let lock = sandbox.device(&["door"], &[&sandbox.space(json!({})).await]).await;
        sandbox.owner.post("/admin/job-kinds/reapply_message/pause", json!({})).await;
        sandbox.sql("alter table output_spaces rename to mislaid").await.unwrap();
        lock.report("service_called", json!({"channel": 1})).await;
        sandbox.sql("alter table mislaid rename to output_spaces").await.unwrap();
        let message = sandbox.owner.get(&lock.path("/messages")).await["items"][0].clone();
        assert!(message["error"].is_string());
        for _ in 0..2 {
            let replayed =
                sandbox.owner.post(&format!("/admin/device-messages/{}/replay", id(&message)), json!({})).await;
            has(&replayed, json!({"error": null}));
            has(&sandbox.alerts("service_called").await, json!([{"count": 1}]));
        }
    });
}

#[test]
fn messages_are_archived_after_thirty_days() {
    scenario(async |sandbox| {
        let mut lock = sandbox.device(&["speaker"], &[&sandbox.space(json!({})).await]).await;
        lock.report("service_called", json!({"id": "old", "channel": 1})).await;
        sandbox.clock("11-10 09:00").await;
        lock.report("service_called", json!({"id": "new", "channel": 1})).await;
        lock.unplug();
        sandbox.clock("12-03 05:00").await;
        has(&sandbox.owner.get(&lock.path("/archives")).await, json!({"items": []}));
        sandbox.clock("12-04 05:00").await;
        has(&sandbox.owner.get(&lock.path("/messages")).await, json!({"items": [{"received_at": at("11-10 09:00")}]}));

        let archives = sandbox.owner.get(&lock.path("/archives")).await;
        has(&archives, json!({"items": [{"messages": 1, "first_at": at("11-03 09:00")}]}));
        let path = format!("/api/v1/admin/message-archives/{}", id(&archives["items"][0]));
        let (file, mut lines) = (sandbox.owner.raw("GET", &path, &[], Vec::new()).await.unwrap().body, String::new());
        flate2::read::GzDecoder::new(&file[..]).read_to_string(&mut lines).unwrap();
        assert!(serde_json::from_str::<Value>(&lines).unwrap()["payload"].as_str().unwrap().contains("old"));
    });
}
