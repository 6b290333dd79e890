//! Money that comes twice, late, wrong or unannounced, and refunds that fail.

use futures_util::future::join_all;

use crate::support::*;

/// A member with an unpaid booking of 80 yuan and an attempt to pay it.
async fn about_to_pay(sandbox: &Sandbox, space: &Value) -> (Caller, Value, Value) {
    let guest = sandbox.member().await;
    let order = guest.book(space, "14:00", "16:00").await;
    let payment = guest.start_payment(&order).await;
    (guest, order, payment)
}

#[test]
fn a_notice_is_applied_once_however_often_it_comes() {
    scenario(async |sandbox| {
        let (guest, order, payment) = about_to_pay(sandbox, &sandbox.space(json!({})).await).await;
        join_all((0..10).map(|_| guest.succeed(&payment))).await;
        guest.succeed(&payment).await;
        sandbox.run_jobs().await;
        has(&sandbox.record(&order).await, json!({"state": "paid", "paid": 8000, "due": 0, "refunds": []}));
        guest
            .refused(409, "wrong_state", &format!("/orders/{}/payments", id(&order)), json!({"provider": "sandbox"}))
            .await;
    });
}

#[test]
fn a_second_payment_of_the_same_bill_goes_back() {
    scenario(async |sandbox| {
        let (guest, order, first) = about_to_pay(sandbox, &sandbox.space(json!({})).await).await;
        let second = guest.start_payment(&order).await;
        tokio::join!(guest.succeed(&first), guest.succeed(&second));
        sandbox.run_jobs().await;
        let refund = json!({"amount": 8000, "reason": "excess", "state": "succeeded"});
        has(
            &sandbox.record(&order).await,
            json!({"state": "paid", "paid": 16000, "refunded": 8000, "refunds": [refund]}),
        );
    });
}

#[test]
fn late_money_revives_the_order_if_the_slot_is_free() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let (guest, order, payment) = about_to_pay(sandbox, &space).await;
        sandbox.clock("11-03 09:06").await;
        has(&sandbox.record(&order).await, json!({"state": "expired", "total": 0, "payments": [{"state": "closed"}]}));

        guest.succeed(&payment).await;
        guest.sees(&order, json!({"state": "paid", "total": 8000, "paid": 8000, "lines": [{"amount": 8000}]})).await;
        guest.refused(409, "slot_taken", "/bookings", stay(&space, "15:00", "17:00")).await;
        sandbox.clock("11-03 16:00").await;
        guest.sees(&order, json!({"state": "completed", "refunded": 0})).await;
    });
}

#[test]
fn late_money_is_refunded_if_the_slot_was_resold_and_the_order_stays_dead() {
    scenario(async |sandbox| {
        let (space, rival) = (sandbox.space(json!({})).await, sandbox.member().await);
        let (guest, order, payment) = about_to_pay(sandbox, &space).await;
        let another = guest.start_payment(&order).await;
        sandbox.clock("11-03 09:06").await;
        let resold = rival.book(&space, "15:00", "17:00").await;

        guest.succeed(&payment).await;
        guest.sees(&order, json!({"state": "expired", "total": 0, "paid": 8000, "refunded": 8000})).await;
        rival.act(&resold, "cancel").await;
        guest.succeed(&another).await;
        guest.sees(&order, json!({"state": "expired", "paid": 16000, "refunded": 16000})).await;
    });
}

#[test]
fn money_for_a_cancelled_order_or_a_time_that_has_passed_is_refunded() {
    scenario(async |sandbox| {
        let (guest, cancelled, payment) = about_to_pay(sandbox, &sandbox.space(json!({})).await).await;
        let (latecomer, missed, late_payment) = about_to_pay(sandbox, &sandbox.space(json!({})).await).await;
        guest.act(&cancelled, "cancel").await;
        guest.succeed(&payment).await;
        guest.sees(&cancelled, json!({"state": "cancelled", "paid": 8000, "refunded": 8000})).await;

        sandbox.clock("11-03 14:06").await;
        latecomer.succeed(&late_payment).await;
        latecomer.sees(&missed, json!({"state": "expired", "paid": 8000, "refunded": 8000})).await;
    });
}

#[test]
fn late_money_racing_a_new_booking_gives_the_slot_to_one_of_them() {
    scenario(async |sandbox| {
        let mut races = Vec::new();
        for _ in 0..10 {
            let space = sandbox.space(json!({})).await;
            races.push((about_to_pay(sandbox, &space).await, stay(&space, "14:00", "16:00"), sandbox.member().await));
        }
        sandbox.clock("11-03 09:06").await;
        for ((guest, order, payment), request, rival) in races {
            let ((), (status, _)) = tokio::join!(guest.succeed(&payment), rival.send("POST", "/bookings", &request));
            let outcome =
                if status == 409 { json!({"state": "paid"}) } else { json!({"state": "expired", "refunded": 8000}) };
            assert!(matches!(status, 201 | 409));
            guest.sees(&order, outcome).await;
        }
    });
}

#[test]
fn a_payment_whose_notice_is_lost_is_found_by_asking() {
    scenario(async |sandbox| {
        let (guest, order, payment) = about_to_pay(sandbox, &sandbox.space(json!({})).await).await;
        sandbox.clock("11-03 09:00:20").await;
        guest.post(&format!("/sandbox/payments/{}/succeed", id(&payment)), json!({"notify": false})).await;
        guest.sees(&order, json!({"state": "pending_payment"})).await;
        sandbox.clock("11-03 09:01").await;
        guest.sees(&order, json!({"state": "paid", "paid": 8000})).await;
    });
}

#[test]
fn a_notice_for_the_wrong_amount_or_without_a_signature_is_not_applied() {
    scenario(async |sandbox| {
        let (guest, order, payment) = about_to_pay(sandbox, &sandbox.space(json!({})).await).await;
        let unsigned = json!({"reference": payment["id"], "transaction_id": "1", "amount": 8000});
        guest.refused(401, "wrong_signature", "/payment-notices/sandbox", unsigned).await;
        guest
            .refused(
                422,
                "payment_mismatch",
                &format!("/sandbox/payments/{}/succeed", id(&payment)),
                json!({"amount": 1}),
            )
            .await;
        sandbox.clock("11-03 09:01").await;
        guest.sees(&order, json!({"state": "pending_payment", "paid": 0})).await;
        has(&sandbox.alerts("payment_mismatch").await, json!([{"order_id": order["id"], "resolved": false}]));
    });
}

#[test]
fn a_declined_refund_is_handed_to_staff_who_send_it_again() {
    scenario(async |sandbox| {
        let (guest, order) = sandbox.paid_booking(&sandbox.space(json!({})).await, "14:00", "16:00").await;
        sandbox.sql("update sandbox_charges set amount = 0").await.unwrap();
        guest.act(&order, "cancel").await;
        sandbox.run_jobs().await;
        let record = sandbox.record(&order).await;
        has(&record, json!({"state": "refunding", "refunded": 0, "refunding": 8000, "refunds": [{"state": "failed"}]}));
        has(&sandbox.alerts("refund_failed").await, json!([{"order_id": order["id"], "resolved": false}]));

        sandbox.sql("update sandbox_charges set amount = 8000").await.unwrap();
        let retry = format!("/admin/refunds/{}/retry", id(&record["refunds"][0]));
        sandbox.owner.post(&retry, json!({})).await;
        guest.sees(&order, json!({"state": "refunded", "refunded": 8000})).await;
        has(&sandbox.alerts("refund_failed").await, json!([{"resolved": true}]));
        sandbox.owner.refused(409, "wrong_state", &retry, json!({})).await;
    });
}

#[test]
fn an_order_has_a_bounded_number_of_open_attempts() {
    scenario(async |sandbox| {
        let (guest, order, _) = about_to_pay(sandbox, &sandbox.space(json!({})).await).await;
        join_all((1..50).map(|_| guest.start_payment(&order))).await;
        guest
            .refused(
                409,
                "too_many_attempts",
                &format!("/orders/{}/payments", id(&order)),
                json!({"provider": "sandbox"}),
            )
            .await;
    });
}
