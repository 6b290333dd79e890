//! Relays are driven to what all the spaces that they serve need.

use futures_util::future::join_all;

use crate::support::*;

async fn inside(sandbox: &Sandbox, space: &Value) -> (Caller, Value) {
    let (guest, order) = sandbox.paid_booking(space, "09:00", "11:00").await;
    guest.act(&order, "open").await;
    (guest, order)
}

async fn two_spaces(sandbox: &Sandbox) -> [Value; 2] {
    let shop = sandbox.shop(json!({})).await;
    [sandbox.space_in(&shop, json!({}), json!({})).await, sandbox.space_in(&shop, json!({}), json!({})).await]
}

#[test]
fn two_spaces_on_one_relay_keep_it_on_until_the_last_guest_leaves() {
    scenario(async |sandbox| {
        let [left, right] = two_spaces(sandbox).await;
        let relay = sandbox.device(&["power"], &[&left, &right]).await;
        relay.relay_is(sandbox, 1, false).await;
        let ((first, first_order), (second, second_order)) =
            (inside(sandbox, &left).await, inside(sandbox, &right).await);
        relay.relay_is(sandbox, 1, true).await;
        first.act(&first_order, "finish").await;
        relay.relay_is(sandbox, 1, true).await;
        second.act(&second_order, "finish").await;
        relay.relay_is(sandbox, 1, false).await;
        let commands = sandbox.owner.get(&relay.path("/commands")).await;
        assert_eq!(each(&commands, "action"), json!(["power_off", "power_on", "power_off"]));
    });
}

#[test]
fn one_guest_leaving_as_another_enters_leaves_a_shared_relay_on() {
    scenario(async |sandbox| {
        for _ in 0..10 {
            let [left, right] = two_spaces(sandbox).await;
            let relay = sandbox.device(&["power"], &[&left, &right]).await;
            let (leaver, old) = inside(sandbox, &left).await;
            let (comer, new) = sandbox.paid_booking(&right, "09:00", "11:00").await;
            tokio::join!(leaver.act(&old, "finish"), comer.act(&new, "open"));
            relay.relay_is(sandbox, 1, true).await;
        }
    });
}

#[test]
fn a_visit_that_nobody_entered_gets_no_power() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let relay = sandbox.device(&["power"], &[&space]).await;
        let (guest, order) = sandbox.paid_booking(&space, "09:00", "11:00").await;
        guest.sees(&order, json!({"state": "in_progress"})).await;
        relay.relay_is(sandbox, 1, false).await;
    });
}

#[test]
fn a_relay_that_reconnects_is_driven_again_on_and_off() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let mut relay = sandbox.device(&["power"], &[&space]).await;
        let (guest, order) = inside(sandbox, &space).await;
        relay.relay_is(sandbox, 1, true).await;
        relay.connect(sandbox).await;
        relay.relay_is(sandbox, 1, true).await;

        sandbox.restart("").await;
        relay.connect(sandbox).await;
        relay.relay_is(sandbox, 1, true).await;

        relay.unplug();
        guest.act(&order, "finish").await;
        relay.connect(sandbox).await;
        relay.relay_is(sandbox, 1, false).await;
        assert_eq!(relay.received("power_on").len(), 0);
    });
}

#[test]
fn power_is_driven_until_confirmed_and_staff_hear_if_that_takes_long() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let relay = sandbox.device(&["power"], &[&space]).await;
        relay.relay_is(sandbox, 1, false).await;
        relay.set_mute(true);
        inside(sandbox, &space).await;
        relay.ack(&relay.receives(1, "power_on").await[0], false).await;
        for (count, time) in [(2, "11-03 09:00:05"), (3, "11-03 09:00:15"), (4, "11-03 09:00:35")] {
            has(&sandbox.alerts("power_failed").await, json!([]));
            sandbox.clock(time).await;
            relay.receives(count, "power_on").await;
        }
        has(&sandbox.alerts("power_failed").await, json!([{"place": "竹", "resolved": false}]));

        relay.set_mute(false);
        sandbox.clock("11-03 09:02").await;
        relay.relay_is(sandbox, 1, true).await;
        has(&sandbox.alerts("power_failed").await, json!([{"resolved": true}]));
    });
}

#[test]
fn a_replaced_command_that_is_obeyed_last_is_corrected() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let relay = sandbox.device(&["power"], &[&space]).await;
        relay.relay_is(sandbox, 1, false).await;
        relay.set_mute(true);
        let (guest, order) = inside(sandbox, &space).await;
        let stale = relay.receives(1, "power_on").await.remove(0);
        relay.set_mute(false);
        guest.act(&order, "finish").await;
        relay.receives(2, "power_off").await;
        relay.ack(&stale, true).await;
        relay.receives(3, "power_off").await;
    });
}

#[test]
fn a_light_stays_on_five_minutes_longer() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let relay = sandbox.device(&["power", "light"], &[&space]).await;
        inside(sandbox, &space).await;
        sandbox.clock("11-03 11:04:59").await;
        relay.relay_is(sandbox, 1, false).await;
        relay.relay_is(sandbox, 2, true).await;
        sandbox.clock("11-03 11:05").await;
        relay.relay_is(sandbox, 2, false).await;
    });
}

#[test]
fn rewiring_an_output_follows_the_spaces_that_it_now_serves() {
    scenario(async |sandbox| {
        let ([busy, empty], foreign) = (two_spaces(sandbox).await, sandbox.space(json!({})).await);
        let relay = sandbox.device(&["power"], &[&empty]).await;
        inside(sandbox, &busy).await;
        let wired = |channel: u16, space: &Value| {
            let outputs = json!([{"channel": channel, "role": "power", "space_ids": [space["id"]]}]);
            json!({"shop_id": busy["shop_id"], "name": "Relay", "driver": "wuren", "outputs": outputs})
        };
        sandbox.owner.call("PUT", &relay.path(""), wired(1, &busy)).await;
        relay.relay_is(sandbox, 1, true).await;
        for (field, device) in [("outputs[0].channel", wired(0, &busy)), ("outputs[0].space_ids", wired(1, &foreign))] {
            has(&sandbox.owner.refused(422, "invalid_input", "/admin/devices", device).await, json!({"field": field}));
        }
    });
}

#[test]
fn guests_who_leave_together_leave_a_shared_relay_off() {
    // With a running clock, each of the two transactions can be the earlier and yet commit last.
    scenario_with(
        |options, _| options.clock = None,
        async |sandbox| {
            let spaces = two_spaces(sandbox).await;
            let relay = sandbox.device(&["power"], &[&spaces[0], &spaces[1]]).await;
            for _ in 0..20 {
                let (start, mut visits) = (sandbox.server().app.clock.now().ceil_minute(), Vec::new());
                for space in &spaces {
                    let guest = sandbox.member().await;
                    let request = json!({"space_id": space["id"], "start": start, "end": start + base::minutes(60)});
                    let order = guest.post("/bookings", request).await;
                    guest.pay(&order).await;
                    visits.push((guest, order));
                }
                sandbox.clock_to(&start.to_string()).await;
                relay.sync().await;
                for action in ["open", "finish"] {
                    join_all(visits.iter().map(|(guest, order)| guest.act(order, action))).await;
                    relay.relay_is(sandbox, 1, action == "open").await;
                }
            }
        },
    );
}

#[test]
fn moving_power_to_another_channel_switches_the_old_one_off() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let relay = sandbox.device(&["power"], &[&space]).await;
        inside(sandbox, &space).await;
        relay.relay_is(sandbox, 1, true).await;
        let outputs =
            json!([{"channel": 2, "role": "power", "space_ids": [space["id"]]}, {"channel": 3, "role": "power"}]);
        let moved = json!({"shop_id": space["shop_id"], "name": "Relay", "driver": "wuren", "outputs": outputs});
        sandbox.owner.call("PUT", &relay.path(""), moved).await;
        has(&relay.receives(2, "power_on").await[1], json!({"channel": 2}));
        let mut switched_off =
            Vec::from_iter(relay.receives(3, "power_off").await.iter().map(|off| off["channel"].as_u64()));
        switched_off.sort();
        assert_eq!(switched_off, [1, 1, 3].map(Some));
    });
}
