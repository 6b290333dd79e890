//! Readings, the alerts that follow from them, and the presence rule for overtime.

use base::minutes;

use crate::support::*;

/// A space with a limit of 2,000 W, and its device: a relay on channel 1, and two sensors.
async fn metered(sandbox: &Sandbox) -> (Value, Device) {
    let space = sandbox.space_in(&sandbox.shop(json!({})).await, overtime_plan(), json!({"high_watts": 2000})).await;
    let device = sandbox.device(&["power", "sensor", "sensor"], &[&space]).await;
    (space, device)
}

async fn sense(sandbox: &Sandbox, device: &Device, channel: u16, present: bool) {
    device.report("presence", json!({"channel": channel, "present": present, "at": sandbox.now()})).await;
}

/// Reports now and then every 5 minutes, and stops at `until` without reporting there.
async fn keep(sandbox: &Sandbox, device: &Device, watts: u32, present: Option<bool>, until: &str) {
    let until: base::Moment = at(&format!("11-03 {until}")).parse().unwrap();
    while sandbox.now() < until {
        device.report("power", json!({"channel": 1, "watts": watts})).await;
        if let Some(present) = present {
            sense(sandbox, device, 2, present).await;
        }
        sandbox.wait(minutes(5).min(until - sandbox.now())).await;
    }
}

#[test]
fn a_visit_has_its_energy_and_readings_survive_a_restart() {
    scenario(async |sandbox| {
        let (space, device) = metered(sandbox).await;
        let (guest, order) = sandbox.inside(&space).await;
        keep(sandbox, &device, 1200, Some(true), "14:30").await;
        keep(sandbox, &device, 600, Some(false), "15:30").await;
        guest.act(&order, "finish").await;
        let path = format!("/admin/orders/{}/readings", id(&order));
        let readings = sandbox.owner.get(&path).await;
        has(&readings, json!({"watt_hours": 1200, "step_seconds": 30}));
        has(&readings["points"][0], json!({"at": at("11-03 14:00"), "watts": 1200, "present": true}));
        has(&readings["points"][100], json!({"watts": 600, "present": false}));

        sandbox.clock("11-03 16:00").await;
        sandbox.restart("").await;
        assert_eq!(sandbox.owner.get(&path).await["watt_hours"], 1200);
        assert_eq!(sandbox.texts("select cast(count(*) as text) from readings where channel = 1").await, ["2"]);
        let day = sandbox.owner.get(&format!("/admin/spaces/{}/readings", id(&space))).await;
        has(day["points"].as_array().unwrap().last().unwrap(), json!({"watts": null, "present": null}));
        let too_long = format!("/admin/spaces/{}/readings?from=2026-09-01T00:00:00Z", id(&space));
        assert_eq!(sandbox.owner.status(&too_long).await, 422);
    });
}

#[test]
fn high_power_for_a_quarter_of_an_hour_says_whether_anybody_is_there() {
    scenario(async |sandbox| {
        let (space, device) = metered(sandbox).await;
        let (_, order) = sandbox.inside(&space).await;
        keep(sandbox, &device, 2500, None, "14:10").await;
        keep(sandbox, &device, 2000, None, "14:11").await;
        keep(sandbox, &device, 2500, None, "14:25").await;
        has(&sandbox.alerts("power_high").await, json!([]));
        keep(sandbox, &device, 2500, None, "14:26").await;
        has(&sandbox.alerts("power_high").await, json!([{"order_id": order["id"], "place": "竹", "note": "2500 W"}]));

        keep(sandbox, &device, 2500, Some(true), "14:31").await;
        keep(sandbox, &device, 2500, Some(false), "14:36").await;
        has(&sandbox.alerts("power_high_occupied").await, json!([{"resolved": true}]));
        has(&sandbox.alerts("power_high_empty").await, json!([{"resolved": false}]));
        keep(sandbox, &device, 100, Some(false), "14:41").await;
        has(&sandbox.alerts("power_high_empty").await, json!([{"resolved": true}]));
    });
}

#[test]
fn power_that_is_still_high_half_an_hour_after_the_visit_is_cut_again() {
    scenario(async |sandbox| {
        let (space, device) = metered(sandbox).await;
        let (guest, order) = sandbox.inside(&space).await;
        sandbox.clock("11-03 14:10").await;
        guest.act(&order, "finish").await;
        device.relay_is(sandbox, 1, false).await;
        let cuts = device.received("power_off").len();
        keep(sandbox, &device, 2500, None, "14:39").await;
        has(&sandbox.alerts("power_left_on").await, json!([]));
        keep(sandbox, &device, 2500, None, "14:40").await;
        has(&sandbox.alerts("power_left_on").await, json!([{"note": "2500 W", "resolved": false}]));
        device.receives(cuts + 1, "power_off").await;
        keep(sandbox, &device, 0, None, "15:10").await;
        has(&sandbox.alerts("power_left_on").await, json!([{"resolved": true}]));
    });
}

#[test]
fn overtime_ends_as_of_when_the_space_emptied() {
    for (left, finished, total) in [("16:12", "16:12", 9200), ("15:55", "16:00", 8000)] {
        scenario(async |sandbox| {
            let (space, device) = metered(sandbox).await;
            let (guest, order) = sandbox.inside(&space).await;
            sandbox.clock("11-03 15:45").await;
            keep(sandbox, &device, 0, Some(true), left).await;
            for wait in [5, 4] {
                sense(sandbox, &device, 2, false).await;
                sandbox.wait(minutes(wait)).await;
            }
            guest.sees(&order, json!({"state": "overtime"})).await;
            // However late the timer runs, the bill is the same.
            sandbox.clock("11-03 17:30").await;
            let ended = json!({"state": "completed", "finished_at": at(&format!("11-03 {finished}")), "total": total});
            guest.sees(&order, ended).await;
        });
    }
}

#[test]
fn a_silent_sensor_or_a_glimpse_of_somebody_keeps_overtime_going() {
    scenario(async |sandbox| {
        let (space, mut device) = metered(sandbox).await;
        let (guest, order) = sandbox.inside(&space).await;
        let goes_on = async || guest.sees(&order, json!({"state": "overtime"})).await;
        sandbox.clock("11-03 16:00").await;
        sense(sandbox, &device, 2, false).await;
        sandbox.clock("11-03 16:20").await;
        goes_on().await;

        keep(sandbox, &device, 0, Some(false), "16:28").await;
        sense(sandbox, &device, 2, true).await;
        keep(sandbox, &device, 0, Some(false), "16:37").await;
        goes_on().await;

        sense(sandbox, &device, 2, false).await;
        device.unplug();
        eventually(json!({"online": false}), async || device.view(sandbox).await).await;
        sandbox.clock("11-03 16:41").await;
        goes_on().await;

        // One of two sensors is not enough.
        device.connect(sandbox).await;
        sense(sandbox, &device, 3, false).await;
        keep(sandbox, &device, 0, Some(false), "17:10").await;
        goes_on().await;
    });
}

#[test]
fn somebody_in_a_space_without_a_booking_raises_an_alert() {
    scenario(async |sandbox| {
        let (space, device) = metered(sandbox).await;
        sense(sandbox, &device, 2, true).await;
        has(&sandbox.alerts("presence_unbooked").await, json!([{"place": "竹", "resolved": false}]));
        sense(sandbox, &device, 2, false).await;

        let (guest, order) = sandbox.inside(&space).await;
        keep(sandbox, &device, 0, Some(true), "14:15").await;
        guest.act(&order, "finish").await;
        keep(sandbox, &device, 0, Some(true), "14:24").await;
        has(&sandbox.alerts("presence_unbooked").await, json!([{"resolved": true}]));
        keep(sandbox, &device, 0, Some(true), "14:25").await;
        has(&sandbox.alerts("presence_unbooked").await, json!([{"resolved": false}, {"resolved": true}]));
    });
}
