//! How devices sign in, what they may touch, and what is made of their messages.

use ring::hmac;
use rumqttc::{
    AsyncClient, ConnectReturnCode, ConnectionError, Event, LastWill, MqttOptions, Packet, QoS, SubscribeFilter,
    SubscribeReasonCode,
};

use crate::support::*;

async fn connect_code(options: MqttOptions) -> ConnectReturnCode {
    let (_client, mut events) = AsyncClient::new(options, 8);
    match events.poll().await {
        Ok(Event::Incoming(Packet::ConnAck(answer))) => answer.code,
        Err(ConnectionError::ConnectionRefused(code)) => code,
        other => panic!("{other:?}"),
    }
}

async fn two_locks(sandbox: &Sandbox) -> (Value, Device, Device) {
    let (space, other) = (sandbox.space(json!({})).await, sandbox.space(json!({})).await);
    let locks = (sandbox.device(&["door"], &[&space]).await, sandbox.unplugged_device(&["door"], &[&other]).await);
    (space, locks.0, locks.1)
}

#[test]
fn a_device_signs_in_only_as_itself() {
    scenario(async |sandbox| {
        let (_, victim, Device { id, secret, .. }) = two_locks(sandbox).await;
        let attempt = |client_id, password| mqtt_options(sandbox, client_id, &id, password);
        assert_eq!(connect_code(attempt(&id, "wrong")).await, ConnectReturnCode::BadUserNamePassword);
        assert_eq!(connect_code(attempt(&id, "")).await, ConnectReturnCode::BadUserNamePassword);
        assert_eq!(connect_code(attempt(&victim.id, &secret)).await, ConnectReturnCode::BadClientId);
        for (topic, expected) in [
            (victim.topic("command"), ConnectReturnCode::NotAuthorized),
            (format!("wuren/{id}/command"), ConnectReturnCode::NotAuthorized),
            (format!("wuren/{id}/status"), ConnectReturnCode::Success),
        ] {
            let mut options = attempt(&id, &secret);
            options.set_last_will(LastWill::new(topic, "{}", QoS::AtLeastOnce, false));
            assert_eq!(connect_code(options).await, expected);
        }
        victim.sync().await;
    });
}

#[test]
fn a_device_subscribes_only_to_its_own_topics() {
    scenario(async |sandbox| {
        let (_, victim, device) = two_locks(sandbox).await;
        let (client, mut events) = AsyncClient::new(mqtt_options(sandbox, &device.id, &device.id, &device.secret), 8);
        let shared = format!("$share/group/{}", victim.topic("command"));
        let filters = [device.topic("command"), victim.topic("command"), "#".into(), "wuren/+/command".into(), shared];
        client.subscribe_many(filters.map(|filter| SubscribeFilter::new(filter, QoS::AtLeastOnce))).await.unwrap();
        let granted = loop {
            if let Event::Incoming(Packet::SubAck(answer)) = events.poll().await.unwrap() {
                break answer.return_codes.into_iter().map(|code| code != SubscribeReasonCode::Failure);
            }
        };
        assert_eq!(Vec::from_iter(granted), [true, false, false, false, false]);
    });
}

#[test]
fn a_device_can_neither_command_another_nor_answer_for_it() {
    scenario(async |sandbox| {
        let (space, lock, mut other) = two_locks(sandbox).await;
        other.connect(sandbox).await;
        lock.set_mute(true);
        let (guest, order) = sandbox.paid_booking(&space, "09:00", "10:00").await;
        guest.act(&order, "open").await;
        let command = lock.receives(1, "open").await.remove(0);

        other.publish(&lock.topic("command"), &command).await;
        other.publish(&lock.topic("ack"), json!({"id": command["id"], "ok": true})).await;
        other.report("door_opened", json!({"channel": 1, "command_id": command["id"]})).await;
        other.ack(&command, true).await;
        lock.sync().await;
        assert_eq!(lock.received("open").len(), 1);
        guest.sees(&order, json!({"entered_at": null, "unlock": {"state": "opening"}})).await;
    });
}

#[test]
fn a_new_secret_or_retirement_throws_the_device_out() {
    scenario(async |sandbox| {
        let (_, renewed, mut retired) = two_locks(sandbox).await;
        retired.connect(sandbox).await;
        assert_eq!(renewed.view(sandbox).await.get("secret"), None);
        let mut successor = Device::new(&sandbox.owner.post(&renewed.path("/secret"), json!({})).await);
        sandbox.owner.post(&retired.path("/retire"), json!({})).await;
        for device in [&renewed, &retired] {
            eventually(json!(false), async || device.is_connected().into()).await;
            eventually(json!({"online": false}), async || device.view(sandbox).await).await;
            let options = mqtt_options(sandbox, &device.id, &device.id, &device.secret);
            assert_eq!(connect_code(options).await, ConnectReturnCode::BadUserNamePassword);
        }
        successor.connect(sandbox).await;
    });
}

#[test]
fn an_event_is_applied_once_and_an_older_one_rolls_nothing_back() {
    scenario(async |sandbox| {
        let (_, lock, _) = two_locks(sandbox).await;
        lock.report("door_closed", json!({"id": "b", "seq": 101, "channel": 1})).await;
        lock.report("door_opened", json!({"id": "a", "seq": 100, "channel": 1})).await;
        lock.report("power", json!({"seq": 103, "channel": 1, "watts": 12.5})).await;
        lock.report("power", json!({"seq": 102, "channel": 1, "watts": 900})).await;
        has(&lock.view(sandbox).await, json!({"outputs": [{"open": false, "watts": 12.5}]}));

        for id in ["c", "c", "d"] {
            lock.report("service_called", json!({"id": id, "channel": 1})).await;
        }
        has(&sandbox.alerts("service_called").await, json!([{"count": 2, "place": "竹"}]));

        lock.publish(&lock.topic("event"), "not \0 JSON").await;
        lock.sync().await;
        let log = sandbox.owner.get(&lock.path("/messages")).await;
        assert_eq!(
            each(&log, "kind"),
            json!(["unreadable", "service_called", "service_called", "door_opened", "door_closed"])
        );
    });
}

#[test]
fn a_message_that_cannot_be_applied_is_kept_and_applied_later() {
    scenario(async |sandbox| {
        let (_, lock, _) = two_locks(sandbox).await;
        sandbox.owner.post("/admin/job-kinds/reapply_message/pause", json!({})).await;
        sandbox.sql("alter table output_spaces rename to mislaid").await.unwrap();
        lock.report("service_called", json!({"channel": 1})).await;
        sandbox.sql("alter table mislaid rename to output_spaces").await.unwrap();
        has(&sandbox.alerts("service_called").await, json!([]));

        sandbox.owner.post("/admin/job-kinds/reapply_message/resume", json!({})).await;
        sandbox.run_jobs().await;
        has(&sandbox.alerts("service_called").await, json!([{"count": 1}]));
    });
}

#[test]
fn five_silent_minutes_raise_an_alert_that_the_next_word_resolves() {
    scenario(async |sandbox| {
        let lock = sandbox.device(&["door"], &[&sandbox.space(json!({})).await]).await;
        sandbox.clock("11-03 09:03").await;
        lock.sync().await;
        sandbox.clock("11-03 09:07:59").await;
        has(&sandbox.alerts("device_offline").await, json!([]));
        has(&lock.view(sandbox).await, json!({"online": true}));

        sandbox.clock("11-03 09:08").await;
        let alert =
            json!({"device_id": lock.id, "place": "竹", "last_heartbeat_at": at("11-03 09:03"), "resolved": false});
        has(&sandbox.alerts("device_offline").await, json!([alert]));
        has(&lock.view(sandbox).await, json!({"online": false}));
        lock.sync().await;
        sandbox.clock("11-03 09:13").await;
        has(&sandbox.alerts("device_offline").await, json!([{"resolved": false}, {"resolved": true}]));
    });
}

/// Signs as a device whose clock is `skew_seconds` ahead.
async fn signed(
    sandbox: &Sandbox,
    device: &Device,
    leaf: &str,
    body: Value,
    nonce: &str,
    skew_seconds: i64,
) -> (u16, Value) {
    let timestamp = (base::Moment::real().millis() / 1000 + skew_seconds).to_string();
    let key = hmac::Key::new(hmac::HMAC_SHA256, device.secret.as_bytes());
    let signature = hex::encode(hmac::sign(&key, format!("{timestamp}.{nonce}.{body}").as_bytes()));
    let headers = [("x-wuren-timestamp", &*timestamp), ("x-wuren-nonce", nonce), ("x-wuren-signature", &signature)];
    sandbox
        .anyone
        .send_bytes("POST", &format!("/devices/{}/{leaf}", device.id), &headers, body.to_string().into())
        .await
}

#[test]
fn a_device_works_over_signed_http_alone() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let mut device = sandbox.unplugged_device(&["door", "power"], &[&space]).await;
        let (guest, order) = sandbox.paid_booking(&space, "09:00", "10:00").await;
        guest.act(&order, "open").await;

        let (_, waiting) = signed(sandbox, &device, "polls", json!({"booted": true}), "1", 0).await;
        assert_eq!(each(&waiting, "action"), json!(["open", "power_off"]));
        let opened = json!({"id": "e1", "seq": 1, "type": "door_opened", "channel": 1, "at": at("11-03 09:00")});
        assert_eq!(signed(sandbox, &device, "events", opened.clone(), "2", 0).await, (200, json!({"id": "e1"})));
        guest.sees(&order, json!({"unlock": {"state": "opened"}})).await;
        // It comes back between two retries, when the last command has expired.
        sandbox.sql("update jobs set due_at = due_at + 300000 where kind = 'retry_switch'").await.unwrap();
        sandbox.clock("11-03 09:02").await;
        let (_, waiting) = signed(sandbox, &device, "polls", json!({}), "3", 0).await;
        assert_eq!(each(&waiting, "action"), json!(["power_on"]));
        assert_eq!(
            signed(sandbox, &device, "acks", json!({"id": waiting["items"][0]["id"], "ok": true}), "4", 0).await.0,
            204
        );
        has(&device.view(sandbox).await, json!({"online": true, "outputs": [{"open": true}, {"on": true}]}));

        for (nonce, skew) in [("2", 0), ("5", -400), ("6", 400)] {
            has(
                &signed(sandbox, &device, "events", opened.clone(), nonce, skew).await.1,
                json!({"code": "stale_signature"}),
            );
        }
        device.secret.push('x');
        has(
            &signed(sandbox, &device, "events", opened, "7", 0).await.1,
            json!({"status": 401, "code": "wrong_signature"}),
        );
    });
}
