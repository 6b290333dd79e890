//! Time that staff keep from guests.

use crate::support::*;

#[test]
fn a_block_takes_free_time_only_stops_overtime_and_can_be_lifted() {
    scenario(async |sandbox| {
        let space = sandbox.space(overtime_plan()).await;
        let (guest, order) = sandbox.inside(&space).await;
        sandbox.owner.refused(409, "slot_taken", "/admin/blocks", because(stay(&space, "15:30", "18:00"))).await;
        let block = sandbox.owner.post("/admin/blocks", because(stay(&space, "16:20", "11-05 18:00"))).await;
        let timeline =
            sandbox.owner.get(&format!("/admin/shops/{}/timeline", space["shop_id"].as_str().unwrap())).await;
        has(
            &timeline["spaces"][0]["claims"],
            json!([{"block": null}, {"booking": null, "block": {"id": block["id"], "reason": "顾客来电"}}]),
        );

        sandbox.clock("11-03 17:00").await;
        guest.sees(&order, json!({"state": "completed", "finished_at": at("11-03 16:20")})).await;
        guest.refused(409, "slot_taken", "/bookings", stay(&space, "11-04 10:00", "11-04 11:00")).await;
        sandbox.owner.post(&format!("/admin/blocks/{}/lift", id(&block)), because(json!({}))).await;
        guest.book(&space, "17:00", "18:00").await;
        has(&sandbox.owner.get("/admin/blocks").await, json!({"items": []}));
    });
}

#[test]
fn a_weekly_block_keeps_its_local_hour_and_stays_ahead_of_bookings_for_good() {
    scenario(async |sandbox| {
        sandbox.change_settings("general", json!({"horizon_days": 365})).await;
        let space =
            sandbox.space_in(&sandbox.shop(json!({"timezone": "Europe/London"})).await, json!({}), json!({})).await;
        let hour = |start: &str| json!({"space_id": space["id"], "start": start, "end": start.parse::<base::Moment>().unwrap() + base::minutes(60)});
        let (guest, weekly) =
            (sandbox.member().await, because(merge(hour("2026-11-04T10:00:00Z"), json!({"weekly": true}))));
        let order = guest.post("/bookings", hour("2026-12-02T10:30:00Z")).await;
        let refusal = sandbox.owner.refused(409, "slot_taken", "/admin/blocks", weekly.clone()).await;
        assert!(refusal["detail"].as_str().unwrap().contains("2026-12-02"), "{refusal}");
        guest.act(&order, "cancel").await;

        sandbox.owner.post("/admin/blocks", weekly).await;
        guest.refused(409, "slot_taken", "/bookings", hour("2027-06-02T10:00:00+01:00")).await;
        guest.post("/bookings", hour("2027-06-02T11:00:00+01:00")).await;
        sandbox.clock_to("2027-10-01T00:00:00Z").await;
        guest.refused(409, "slot_taken", "/bookings", hour("2028-09-20T10:00:00+01:00")).await;
    });
}

#[test]
fn a_weekly_block_ends_with_its_last_day() {
    scenario(async |sandbox| {
        let (space, guest) = (sandbox.space(json!({})).await, sandbox.member().await);
        let weekly =
            |until: &str| because(merge(stay(&space, "14:00", "15:00"), json!({"weekly": true, "until": until})));
        sandbox.owner.refused(422, "invalid_input", "/admin/blocks", weekly("2026-11-02")).await;
        sandbox.owner.post("/admin/blocks", weekly("2026-11-17")).await;
        guest.refused(409, "slot_taken", "/bookings", stay(&space, "11-17 14:00", "11-17 15:00")).await;
        guest.book(&space, "11-24 14:00", "11-24 15:00").await;
        sandbox.clock("11-17 15:00").await;
        has(&sandbox.owner.get("/admin/blocks").await, json!({"items": []}));
    });
}
