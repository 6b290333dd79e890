//! What cancelling costs, and when it is no longer possible.

use crate::support::*;

#[test]
fn an_unpaid_booking_is_cancelled_once_and_frees_its_slot() {
    scenario(async |sandbox| {
        let (space, guest) = (sandbox.space(json!({})).await, sandbox.member().await);
        let order = guest.book(&space, "14:00", "16:00").await;
        has(&guest.act(&order, "cancel").await, json!({"state": "cancelled", "total": 0, "due": 0}));
        guest.cannot(&order, "cancel", "wrong_state").await;
        guest.book(&space, "14:00", "16:00").await;
    });
}

#[test]
fn cancelling_is_free_until_two_hours_before_then_costs_half_until_the_start() {
    scenario(async |sandbox| {
        let mut bookings = Vec::new();
        for _ in 0..4 {
            bookings.push(sandbox.paid_booking(&sandbox.space(json!({"deposit": 5000})).await, "14:00", "16:00").await);
        }
        for ((guest, order), (time, fee)) in
            bookings.iter().zip([("12:00:00", 0), ("12:00:01", 4000), ("13:59:59", 4000)])
        {
            sandbox.clock(&format!("11-03 {time}")).await;
            guest.sees(order, json!({"cancellation_fee": fee})).await;
            guest.act(order, "cancel").await;
            guest.sees(order, json!({"state": "refunded", "total": fee, "refunded": 13000 - fee, "due": 0})).await;
            guest.cannot(order, "open", "ended").await;
        }
        sandbox.clock("11-03 14:00").await;
        bookings[3].0.cannot(&bookings[3].1, "cancel", "wrong_state").await;
    });
}

#[test]
fn cancelling_is_free_for_five_minutes_after_paying_unless_the_guest_has_entered() {
    scenario(async |sandbox| {
        let (waverer, unused) = sandbox.paid_booking(&sandbox.space(json!({})).await, "09:00", "10:00").await;
        let (guest, used) = sandbox.paid_booking(&sandbox.space(json!({})).await, "09:10", "10:00").await;
        guest.act(&used, "open").await;
        guest.cannot(&used, "cancel", "wrong_state").await;

        sandbox.clock("11-03 09:05").await;
        waverer.act(&unused, "cancel").await;
        waverer.sees(&unused, json!({"state": "refunded", "total": 0, "refunded": 4000})).await;
    });
}

#[test]
fn opening_and_cancelling_at_once_never_gives_both_the_door_and_the_money() {
    scenario(async |sandbox| {
        for _ in 0..10 {
            let space = sandbox.space(json!({})).await;
            let _lock = sandbox.device(&["door"], &[&space]).await;
            let (guest, order) = sandbox.paid_booking(&space, "09:00", "10:00").await;
            let act =
                async |action| guest.send("POST", &format!("/orders/{}/{action}", id(&order)), &json!({})).await.0;
            let statuses = tokio::join!(act("open"), act("cancel"));
            assert!(matches!(statuses, (202, 409) | (409, 200)), "{statuses:?}");
        }
    });
}
