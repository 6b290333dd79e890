//! What staff do for guests, and to doors and power.

use crate::support::*;

fn desk_path(order: &Value, action: &str) -> String {
    format!("/admin{}", order_path(order, action))
}

#[test]
fn staff_book_for_a_guest_who_pays_later_in_person_or_not_at_all() {
    scenario(async |sandbox| {
        let (space, guest) = (sandbox.space(json!({"deposit": 5000})).await, sandbox.member().await);
        let phone = guest.get("/me").await["phone"].clone();
        let book = async |from, to, payment: &str| {
            sandbox
                .owner
                .post(
                    "/admin/bookings",
                    because(merge(stay(&space, from, to), json!({"phone": phone, "payment": payment}))),
                )
                .await
        };
        has(
            &book("10:00", "11:00", "guest").await,
            json!({"channel": "staff", "due": 9000, "expires_at": at("11-03 09:30")}),
        );
        has(&book("11:00", "12:00", "free").await, json!({"state": "paid", "total": 0, "deposit": 0}));
        let in_person = book("14:00", "15:00", "offline").await;
        has(&in_person, json!({"state": "paid", "paid": 4000}));

        guest.act(&in_person, "cancel").await;
        sandbox.run_jobs().await;
        has(&sandbox.alerts("refund_by_hand").await, json!([{"order_id": in_person["id"], "resolved": false}]));
        let refund = &sandbox.record(&in_person).await["refunds"][0];
        sandbox.owner.post(&format!("/admin/refunds/{}/confirm", id(refund)), because(json!({}))).await;
        guest.sees(&in_person, json!({"state": "refunded", "refunded": 4000})).await;
        has(&sandbox.alerts("refund_by_hand").await, json!([{"resolved": true}]));
    });
}

#[test]
fn staff_move_and_extend_with_a_reason_that_the_journal_and_the_log_keep() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let grand = sandbox.space_in(&json!({"id": space["shop_id"]}), json!({"hourly": 9000}), json!({})).await;
        let manager = sandbox.staff("li", "manager", json!([space["shop_id"]])).await;
        let (guest, order) = sandbox.paid_booking(&space, "14:00", "16:00").await;
        manager
            .refused(422, "invalid_input", &desk_path(&order, "move"), json!({"space_id": grand["id"], "reason": " "}))
            .await;
        let moved = manager.desk(&order, "move", stay(&grand, "10:00", "12:00")).await;
        has(&moved, json!({"space_id": grand["id"], "start": at("11-03 10:00"), "total": 8000}));

        sandbox.clock("11-03 10:30").await;
        guest.act(&order, "open").await;
        manager.refused(409, "wrong_state", &desk_path(&order, "move"), because(stay(&space, "13:00", "14:00"))).await;
        manager.desk(&order, "move", json!({"space_id": space["id"]})).await;
        manager.desk(&order, "extend", json!({"minutes": 30, "charge": false})).await;
        has(
            &manager.desk(&order, "extend", json!({"minutes": 30, "charge": true})).await,
            json!({"end": at("11-03 13:00"), "total": 10000, "due": 0}),
        );
        has(&guest.act(&order, "finish").await, json!({"state": "settling", "due": 2000}));

        let journal = sandbox.journal(&order).await;
        let explained =
            items(&journal).iter().filter(|entry| entry["note"] == "顾客来电" && entry["actor_name"] == "li");
        assert_eq!(
            Vec::from_iter(explained.map(|entry| &entry["event"])),
            ["changed", "moved", "extended", "extended"]
        );
        let logged = json!({"staff_name": "li", "route": "/admin/orders/{id}/extend", "subject_id": order["id"], "reason": "顾客来电"});
        has(&sandbox.owner.get("/admin/staff-actions").await["items"][0], logged);
    });
}

#[test]
fn every_way_in_which_staff_end_a_visit_ends_its_power_and_its_door() {
    for (action, state, total) in [("finish", "completed", 9000), ("refund", "refunded", 0), ("approve", "refunded", 0)]
    {
        scenario(async |sandbox| {
            let space = sandbox.space(overtime_plan()).await;
            let relay = sandbox.device(&["power"], &[&space]).await;
            let (guest, order) = sandbox.inside(&space).await;
            let link = guest.act(&order, "door-link").await;
            sandbox
                .owner
                .post(&format!("/admin/spaces/{}/power", id(&space)), because(json!({"mode": "on", "minutes": 600})))
                .await;
            sandbox.clock("11-03 16:10").await;
            guest.act_with(&order, "extend", json!({"minutes": 60})).await;
            relay.relay_is(sandbox, 1, true).await;

            let request =
                guest.act_with(&order, "request-refund", json!({"reason": "空调坏了"})).await["refund_request"].clone();
            let path = if action == "approve" {
                format!("/admin/refund-requests/{}/approve", id(&request))
            } else {
                desk_path(&order, action)
            };
            sandbox.owner.post(&path, because(json!({}))).await;
            let answer = if total == 0 { "approved" } else { "pending" };
            guest.sees(&order, json!({"state": state, "total": total, "refunded": 13000 - total, "refund_request": {"state": answer}})).await;
            relay.relay_is(sandbox, 1, false).await;
            guest.cannot(&order, "open", "ended").await;
            sandbox.anyone.refused(409, "ended", "/door-links/open", link).await;
            sandbox.paid_booking(&space, "16:10", "17:00").await;
            assert_eq!(items(&sandbox.owner.get("/admin/cleaning-tasks").await).len(), 1);
        });
    }
}

#[test]
fn a_guest_who_forgot_to_finish_is_billed_up_to_when_they_left() {
    scenario(async |sandbox| {
        let space = sandbox.space(overtime_plan()).await;
        let (guest, order) = sandbox.inside(&space).await;
        sandbox.clock("11-03 19:00").await;
        guest.sees(&order, json!({"state": "settling", "total": 20000, "due": 7000})).await;
        let finish = desk_path(&order, "finish");
        for outside in ["11-03 13:59", "11-03 18:01"] {
            sandbox.owner.refused(422, "invalid_input", &finish, because(json!({"at": at(outside)}))).await;
        }
        sandbox.owner.refused(409, "still_due", &desk_path(&order, "refund"), because(json!({"amount": 100}))).await;
        has(&sandbox.owner.desk(&order, "waive", json!({"amount": 1000})).await, json!({"total": 19000, "due": 6000}));

        // The waiver goes with the overtime that it was for.
        sandbox.owner.desk(&order, "finish", json!({"at": at("11-03 16:20")})).await;
        guest
            .sees(
                &order,
                json!({"state": "completed", "total": 10000, "refunded": 3000, "finished_at": at("11-03 16:20")}),
            )
            .await;
        guest.book(&space, "20:00", "21:00").await;
    });
}

#[test]
fn damage_comes_out_of_the_deposit_and_the_rest_is_owed_until_it_is_paid_or_waived() {
    scenario(async |sandbox| {
        let space = sandbox.space(overtime_plan()).await;
        let (guest, order) = sandbox.inside(&space).await;
        sandbox.owner.desk(&order, "damage", json!({"amount": 3000})).await;
        guest.act(&order, "finish").await;
        guest.sees(&order, json!({"state": "completed", "total": 11000, "refunded": 2000})).await;

        has(
            &sandbox.owner.desk(&order, "damage", json!({"amount": 1500})).await,
            json!({"state": "settling", "due": 1500}),
        );
        guest.refused(403, "unpaid_debt", "/bookings", stay(&space, "20:00", "21:00")).await;
        sandbox
            .owner
            .refused(422, "invalid_input", &desk_path(&order, "waive"), because(json!({"amount": 1501})))
            .await;
        has(
            &sandbox.owner.desk(&order, "waive", json!({})).await,
            json!({"state": "completed", "due": 0, "total": 11000}),
        );
    });
}

#[test]
fn a_refund_request_waits_for_staff_who_can_grant_part_of_it() {
    scenario(async |sandbox| {
        let (guest, order) = sandbox.inside(&sandbox.space(json!({})).await).await;
        let (path, asked) = (order_path(&order, "request-refund"), json!({"reason": "太吵", "amount": 3000}));
        guest.refused(422, "invalid_input", &path, json!({"reason": "太吵", "amount": 8001})).await;
        for (verdict, body) in [("reject", json!({})), ("approve", json!({"amount": 1000}))] {
            let request = guest.post(&path, asked.clone()).await["refund_request"].clone();
            guest.refused(409, "already_requested", &path, asked.clone()).await;
            has(
                &sandbox.owner.get("/admin/refund-requests?state=pending").await["items"],
                json!([{"id": request["id"], "refundable": 8000}]),
            );
            sandbox.owner.post(&format!("/admin/refund-requests/{}/{verdict}", id(&request)), because(body)).await;
        }
        guest.sees(&order, json!({"state": "in_progress", "total": 7000, "refunded": 1000, "refund_request": {"answer": "顾客来电"}})).await;
        has(&sandbox.alerts("refund_requested").await, json!([{"resolved": true}, {"resolved": true, "note": "太吵"}]));
        has(&guest.act(&order, "finish").await, json!({"state": "completed", "total": 7000}));
    });
}

#[test]
fn staff_can_give_back_a_cancellation_fee() {
    scenario(async |sandbox| {
        let (guest, order) = sandbox.paid_booking(&sandbox.space(json!({})).await, "10:00", "12:00").await;
        sandbox.clock("11-03 09:30").await;
        guest.act(&order, "cancel").await;
        guest.sees(&order, json!({"state": "refunded", "refunded": 4000, "refundable": 4000})).await;
        sandbox.owner.desk(&order, "refund", json!({})).await;
        guest.sees(&order, json!({"state": "refunded", "refunded": 8000, "total": 0})).await;
        sandbox.owner.refused(409, "wrong_state", &desk_path(&order, "refund"), because(json!({}))).await;
    });
}

#[test]
fn staff_open_a_door_and_hold_the_power_for_a_while() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let act = async |action: &str, body: Value| {
            sandbox.owner.send("POST", &format!("/admin/spaces/{}/{action}", id(&space)), &because(body)).await.1
        };
        has(&act("open", json!({})).await, json!({"code": "no_lock"}));
        let device = sandbox.device(&["door", "power"], &[&space]).await;
        let unlock = act("open", json!({})).await;
        eventually(json!({"state": "opened"}), async || {
            sandbox.owner.get(&format!("/admin/unlocks/{}", id(&unlock))).await
        })
        .await;
        device.relay_is(sandbox, 2, false).await;

        act("power", json!({"mode": "on", "minutes": 30})).await;
        device.relay_is(sandbox, 2, true).await;
        sandbox.clock("11-03 09:30").await;
        device.relay_is(sandbox, 2, false).await;

        // A guest who has paid is not left in the dark by an earlier "off".
        act("power", json!({"mode": "off", "minutes": 600})).await;
        sandbox.inside(&space).await;
        device.relay_is(sandbox, 2, true).await;
        for (mode, is_on) in [("off", false), ("auto", true)] {
            act("power", json!({"mode": mode})).await;
            device.relay_is(sandbox, 2, is_on).await;
        }
    });
}

#[test]
fn a_banned_member_keeps_their_booking_and_orders_nothing_new() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let (guest, order) = sandbox.paid_booking(&space, "09:00", "10:00").await;
        let member = format!("/admin/members/{}", id(&guest.get("/me").await));
        has(&sandbox.owner.post(&format!("{member}/ban"), because(json!({}))).await, json!({"banned": true}));
        guest.act(&order, "open").await;
        guest.refused(403, "banned", "/bookings", stay(&space, "14:00", "15:00")).await;
        guest.refused(403, "banned", "/topups", json!({"shop_id": space["shop_id"], "amount": 100})).await;
        guest.refused(403, "banned", &order_path(&order, "extend"), json!({"minutes": 30})).await;
        sandbox.owner.post(&format!("{member}/unban"), because(json!({}))).await;
        guest.book(&space, "14:00", "15:00").await;

        for (text, count) in [("0000", 1), ("测试", 1), ("%25", 0), ("139+0000+0000", 1)] {
            let query = String::from_iter(
                text.bytes().map(|byte| if byte < 128 { char::from(byte).into() } else { format!("%{byte:X}") }),
            );
            assert_eq!(items(&sandbox.owner.get(&format!("/admin/members?q={query}")).await).len(), count, "{text}");
        }
    });
}

#[test]
fn damage_is_owed_on_a_free_booking_that_ends_early() {
    scenario(async |sandbox| {
        let (space, guest) = (sandbox.space(json!({"early_finish": "charge_used"})).await, sandbox.member().await);
        let terms = json!({"phone": guest.get("/me").await["phone"], "payment": "free"});
        let order = sandbox.owner.post("/admin/bookings", because(merge(stay(&space, "09:00", "13:00"), terms))).await;
        guest.act(&order, "open").await;
        sandbox.owner.desk(&order, "damage", json!({"amount": 1500})).await;
        sandbox.clock("11-03 10:00").await;
        has(&guest.act(&order, "finish").await, json!({"total": 1500, "due": 1500}));
    });
}

#[test]
fn overtime_goes_on_in_the_space_that_a_guest_is_moved_to() {
    scenario(async |sandbox| {
        let space = sandbox.space(overtime_plan()).await;
        let (guest, order) = sandbox.inside(&space).await;
        sandbox.clock("11-03 16:10").await;
        sandbox.owner.desk(&order, "move", json!({"space_id": sandbox.twin(&space, json!({})).await["id"]})).await;
        sandbox.clock("11-03 16:20").await;
        guest.sees(&order, json!({"state": "overtime", "total": 10000})).await;
    });
}

#[test]
fn refunding_a_guest_who_never_came_ends_the_power_that_was_held_for_them() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let relay = sandbox.device(&["power"], &[&space]).await;
        let (_, order) = sandbox.paid_booking(&space, "09:00", "12:00").await;
        sandbox.owner.post(&format!("/admin/spaces/{}/power", id(&space)), because(json!({"mode": "on"}))).await;
        relay.relay_is(sandbox, 1, true).await;
        sandbox.owner.desk(&order, "refund", json!({})).await;
        relay.relay_is(sandbox, 1, false).await;
    });
}

#[test]
fn damage_that_was_waived_stays_waived_when_the_end_is_corrected() {
    scenario(async |sandbox| {
        let (guest, order) = sandbox.inside(&sandbox.space(overtime_plan()).await).await;
        sandbox.clock("11-03 16:30").await;
        guest.act(&order, "finish").await;
        sandbox.owner.desk(&order, "damage", json!({"amount": 5000})).await;
        sandbox.owner.desk(&order, "waive", json!({})).await;
        has(&sandbox.owner.desk(&order, "finish", json!({"at": at("11-03 16:00")})).await, json!({"total": 8000}));
    });
}
