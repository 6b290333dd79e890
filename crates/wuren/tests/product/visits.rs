//! From the first opening of the door to the final bill.

use crate::support::*;

#[test]
fn a_guest_books_pays_walks_in_overstays_and_is_settled() {
    scenario(async |sandbox| {
        let (space, guest) = (sandbox.space(overtime_plan()).await, sandbox.member().await);
        let device = sandbox.device(&["door", "power"], &[&space]).await;
        let order = guest.book(&space, "14:00", "16:00").await;
        has(
            &order,
            json!({"kind": "booking", "state": "pending_payment", "total": 8000, "deposit": 5000, "due": 13000}),
        );
        assert_eq!(order, guest.sees(&order, json!({"shop": {"phone": "0571-5550 0126"}})).await);
        guest.cannot(&order, "open", "not_paid").await;
        guest.pay(&order).await;
        guest.cannot(&order, "finish", "wrong_state").await;

        sandbox.clock("11-03 13:44:59").await;
        has(&guest.cannot(&order, "open", "too_early").await, json!({"opens_at": at("11-03 13:45")}));
        sandbox.clock("11-03 13:50").await;
        has(&guest.act(&order, "open").await, json!({"unlock": {"state": "opening"}}));
        has(&device.receives(1, "open").await[0], json!({"channel": 1, "expires_at": at("11-03 13:50:30")}));
        guest.sees(&order, json!({"state": "in_progress", "unlock": {"state": "opened"}})).await;
        device.relay_is(sandbox, 2, true).await;

        sandbox.clock("11-03 16:05").await;
        guest.sees(&order, json!({"state": "overtime", "total": 8000})).await;
        sandbox.clock("11-03 16:19:01").await;
        guest.sees(&order, json!({"total": 10000, "due": 0})).await;
        has(&guest.act(&order, "finish").await, json!({"state": "settling"}));
        let lines = json!([{"kind": "time", "amount": 8000}, {"kind": "overtime", "amount": 2000, "minutes": 20}]);
        guest
            .sees(&order, json!({"state": "completed", "lines": lines, "paid": 13000, "refunded": 3000, "due": 0}))
            .await;
        device.relay_is(sandbox, 2, false).await;
        guest.cannot(&order, "open", "ended").await;

        let story = "created payment_received pay unlock_requested door_opened entered start overstay finish billed \
                     refund_requested refund_confirmed settle";
        let journal = sandbox.journal(&order).await;
        assert_eq!(each(&journal, "event"), json!(Vec::from_iter(story.split(' '))));
        let actors = each(&journal, "actor");
        assert_eq!(actors[0], format!("member:{}", id(&guest.get("/me").await)));
        assert_eq!(
            [&actors[2], &actors[4], &actors[7]],
            [&json!("provider"), &json!(format!("device:{}", device.id)), &json!("system")]
        );
        // The refund's job carries on the trace of the request that finished the visit.
        assert_eq!(each(&journal, "trace_id")[8], each(&journal, "trace_id")[12]);
    });
}

#[test]
fn a_visit_ends_by_itself_without_an_overtime_rate_or_without_a_guest() {
    scenario(async |sandbox| {
        let (absent, unused) = sandbox.paid_booking(&sandbox.space(overtime_plan()).await, "14:00", "16:00").await;
        let (present, used) = sandbox.inside(&sandbox.space(json!({})).await).await;
        sandbox.clock("11-03 18:00").await;
        let ended = json!({"state": "completed", "total": 8000, "finished_at": at("11-03 16:00")});
        present.sees(&used, ended.clone()).await;
        absent.sees(&unused, merge(ended, json!({"refunded": 5000}))).await;
    });
}

#[test]
fn overtime_stops_after_two_hours_and_the_shortfall_blocks_new_bookings_until_paid() {
    scenario(async |sandbox| {
        let space = sandbox.space(overtime_plan()).await;
        let (guest, order) = sandbox.inside(&space).await;
        sandbox.clock("11-03 16:29:59").await;
        has(&sandbox.alerts("overtime").await, json!([]));
        for time in ["11-03 16:30", "11-03 16:31", "11-03 16:45"] {
            sandbox.clock(time).await;
            has(
                &sandbox.alerts("overtime").await,
                json!([{"order_id": order["id"], "place": "竹", "count": 1, "resolved": false}]),
            );
        }

        sandbox.clock("11-03 23:00").await;
        guest
            .sees(&order, json!({"state": "settling", "total": 20000, "due": 7000, "finished_at": at("11-03 18:00")}))
            .await;
        has(&sandbox.alerts("overtime").await, json!([{"resolved": true}]));
        let request = stay(&space, "11-04 10:00", "11-04 11:00");
        has(&guest.refused(403, "unpaid_debt", "/bookings", request.clone()).await, json!({"order_id": order["id"]}));
        has(&guest.pay(&order).await, json!({"amount": 7000}));
        guest.sees(&order, json!({"state": "completed", "paid": 20000, "due": 0})).await;
        guest.post("/bookings", request).await;
    });
}

#[test]
fn overtime_stops_when_only_cleaning_is_left_before_the_next_guest() {
    scenario(async |sandbox| {
        let space =
            sandbox.space_in(&sandbox.shop(json!({})).await, overtime_plan(), json!({"cleaning_minutes": 10})).await;
        let (next, next_order) = sandbox.paid_booking(&space, "16:30", "17:30").await;
        let (guest, order) = sandbox.inside(&space).await;
        sandbox.clock("11-03 16:18").await;
        has(&next.cannot(&next_order, "open", "too_early").await, json!({"opens_at": at("11-03 16:29")}));
        sandbox.clock("11-03 17:00").await;
        guest.sees(&order, json!({"state": "completed", "total": 10000, "finished_at": at("11-03 16:20")})).await;
    });
}

#[test]
fn a_back_to_back_booking_leaves_no_overtime() {
    scenario(async |sandbox| {
        let space = sandbox.space(overtime_plan()).await;
        sandbox.paid_booking(&space, "16:00", "17:00").await;
        let (guest, order) = sandbox.inside(&space).await;
        sandbox.clock("11-03 16:00").await;
        guest.sees(&order, json!({"state": "completed", "total": 8000})).await;
    });
}

#[test]
fn an_occupied_room_is_not_sold_while_timers_are_stuck() {
    scenario(async |sandbox| {
        let (space, newcomer) = (sandbox.space(overtime_plan()).await, sandbox.member().await);
        let (guest, order) = sandbox.inside(&space).await;
        sandbox.owner.post("/admin/job-kinds/wake_booking/pause", json!({})).await;
        sandbox.clock("11-03 16:20").await;
        newcomer.refused(409, "slot_taken", "/bookings", stay(&space, "16:20", "17:00")).await;
        newcomer.pay(&newcomer.book(&space, "16:21", "17:00").await).await;

        sandbox.clock("11-03 16:50").await;
        sandbox.owner.post("/admin/job-kinds/wake_booking/resume", json!({})).await;
        guest.sees(&order, json!({"state": "completed", "total": 10100, "finished_at": at("11-03 16:21")})).await;
    });
}

#[test]
fn a_hold_that_lapsed_does_not_stop_overtime_however_late_the_timers_run() {
    scenario(async |sandbox| {
        let space = sandbox.space(overtime_plan()).await;
        let (guest, order) = sandbox.inside(&space).await;
        sandbox.clock("11-03 15:59").await;
        sandbox.member().await.book(&space, "16:10", "17:00").await;
        sandbox.clock("11-03 16:30").await;
        guest.sees(&order, json!({"state": "overtime", "total": 11000})).await;
        sandbox.member().await.refused(409, "slot_taken", "/bookings", stay(&space, "16:30", "17:00")).await;
    });
}

#[test]
fn coming_early_claims_the_minutes_and_finishing_early_frees_all_but_cleaning() {
    scenario(async |sandbox| {
        let space = sandbox.space_in(&sandbox.shop(json!({})).await, json!({}), json!({"cleaning_minutes": 5})).await;
        let ((guest, order), other) = (sandbox.paid_booking(&space, "14:00", "16:00").await, sandbox.member().await);
        sandbox.clock("11-03 13:46:20").await;
        guest.act(&order, "open").await;
        other.refused(409, "slot_taken", "/bookings", stay(&space, "13:47", "13:55")).await;

        sandbox.clock("11-03 15:00").await;
        has(&guest.act(&order, "finish").await, json!({"state": "completed", "total": 8000}));
        other.refused(409, "slot_taken", "/bookings", stay(&space, "15:04", "16:00")).await;
        other.book(&space, "15:05", "16:00").await;
    });
}

#[test]
fn charge_used_reprices_from_the_entry_within_the_fee_and_the_booked_price() {
    scenario(async |sandbox| {
        let mut visits = Vec::new();
        for _ in 0..3 {
            visits.push(
                sandbox
                    .paid_booking(&sandbox.space(json!({"early_finish": "charge_used"})).await, "14:00", "16:00")
                    .await,
            );
        }
        sandbox.clock("11-03 13:45").await;
        for (guest, order) in &visits {
            guest.act(order, "open").await;
        }
        for ((guest, order), (time, total)) in visits.iter().zip([("14:15", 4000), ("15:15", 6000), ("15:55", 8000)]) {
            sandbox.clock(&format!("11-03 {time}")).await;
            guest.act(order, "finish").await;
            guest.sees(order, json!({"state": "completed", "total": total, "refunded": 8000 - total})).await;
        }
    });
}

#[test]
fn guests_are_reminded_in_the_app_and_by_the_speaker() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let speaker = sandbox.device(&["speaker"], &[&space]).await;
        let (guest, _) = sandbox.inside(&space).await;
        for (count, time, minutes_left) in [(1, "11-03 15:30", 30), (2, "11-03 15:55", 5)] {
            sandbox.clock(time).await;
            has(
                &guest.get("/inbox").await["items"][0],
                json!({"type": "reminder", "data": {"minutes_left": minutes_left}}),
            );
            let said = speaker.receives(count, "speak").await.pop().unwrap();
            assert_eq!(said["text"], format!("竹的客人您好，您的预订还剩 {minutes_left} 分钟。"));
        }
    });
}

#[test]
fn no_overtime_is_charged_while_the_server_is_down() {
    scenario_with(
        |options, _| options.clock = None,
        async |sandbox| {
            let start = sandbox.server().app.clock.now().floor_minute();
            let (end, guest) = (start + base::minutes(60), sandbox.member().await);
            let space = sandbox.space(json!({"overtime_per_minute": 100, "deposit": 50000})).await;
            let order = guest.post("/bookings", json!({"space_id": space["id"], "start": start, "end": end})).await;
            guest.pay(&order).await;
            guest.act(&order, "open").await;
            // The jump is not an outage. The three hours that pass while the server is stopped are one.
            sandbox.clock_to(&(end + base::seconds(9 * 60 + 1)).to_string()).await;
            sandbox.restart("update installation set clock_ahead_ms = clock_ahead_ms + 3 * 3600000").await;
            guest
                .sees(
                    &order,
                    json!({"state": "completed", "lines": [{"kind": "time"}, {"kind": "overtime", "minutes": 10}]}),
                )
                .await;
        },
    );
}

#[test]
fn a_visit_that_goes_well_leaves_no_job_behind() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let device = sandbox.device(&["door", "power"], &[&space]).await;
        device.relay_is(sandbox, 2, false).await;
        let (guest, order) = sandbox.paid_booking(&space, "09:10", "11:00").await;
        guest.act(&order, "open").await;
        device.relay_is(sandbox, 2, true).await;
        guest.act(&order, "finish").await;
        device.relay_is(sandbox, 2, false).await;
        let left =
            "select kind from jobs where kind in ('wake_booking', 'watch_payment', 'retry_unlock', 'retry_switch')";
        eventually(json!([]), async || json!(sandbox.texts(left).await)).await;
    });
}
