//! Top-ups, spending, refunds and withdrawals.

use futures_util::future::join_all;

use crate::support::*;

async fn holds(guest: &Caller, cash: i64, bonus: i64) {
    eventually(json!({"cash": cash, "bonus": bonus, "balance": cash + bonus}), async || guest.get("/me").await).await;
}

#[test]
fn spending_draws_on_cash_and_bonus_in_proportion_and_refunds_restore_each_exactly() {
    scenario(async |sandbox| {
        let (space, guest) = (sandbox.space(json!({})).await, sandbox.member().await);
        let topup = sandbox.top_up(&guest, &space["shop_id"], 10000, 2000).await;
        guest
            .sees(
                &topup,
                json!({"kind": "topup", "state": "completed", "total": 10000, "bonus": 2000, "refundable": 0}),
            )
            .await;
        let order = guest.book(&space, "14:00", "16:00").await;
        has(
            &guest.pay_from_wallet(&order).await,
            json!({"state": "succeeded", "amount": 8000, "checkout": {"type": "paid"}}),
        );
        holds(&guest, 3333, 667).await;

        // Each of these alone would round its bonus up.
        for _ in 0..3 {
            sandbox.owner.desk(&order, "refund", json!({"amount": 4})).await;
        }
        holds(&guest, 3343, 669).await;
        guest.act(&order, "cancel").await;
        holds(&guest, 10000, 2000).await;
        let statement = guest.get("/wallet/entries").await;
        assert_eq!(each(&statement, "kind"), json!(["refund", "refund", "refund", "refund", "payment", "topup"]));
        has(&statement["items"][4], json!({"cash": -6667, "bonus": -1333, "balance": 4000, "order_id": order["id"]}));
    });
}

#[test]
fn a_wallet_never_goes_below_zero_under_concurrent_spending() {
    scenario(async |sandbox| {
        sandbox.change_settings("bookings", json!({"most_unpaid": 20})).await;
        let (space, guest, mut orders) = (sandbox.space(json!({})).await, sandbox.member().await, Vec::new());
        let topup = sandbox.top_up(&guest, &space["shop_id"], 12000, 1000).await;
        for _ in 0..12 {
            orders.push(guest.book(&sandbox.twin(&space, json!({})).await, "14:00", "15:00").await);
        }
        let pay =
            async |order| guest.send("POST", &order_path(order, "payments"), &json!({"provider": "wallet"})).await.1;
        let answers = join_all(orders.iter().map(pay)).await;
        let count = |field: &str, value: &str| answers.iter().filter(|answer| answer[field] == value).count();
        assert_eq!((count("state", "succeeded"), count("code", "insufficient_balance")), (3, 9));
        has(&guest.get("/me").await, json!({"balance": 1000}));
        guest.cannot(&topup, "withdraw", "wallet_in_use").await;
        sandbox.clock("11-03 15:00").await;
        guest.cannot(&topup, "withdraw", "insufficient_balance").await;
    });
}

#[test]
fn a_withdrawal_leaves_the_wallet_at_once_needs_approval_and_forfeits_the_whole_bonus() {
    scenario(async |sandbox| {
        let (space, guest) = (sandbox.space(json!({})).await, sandbox.member().await);
        let topup = sandbox.top_up(&guest, &space["shop_id"], 10000, 2000).await;
        guest.pay_from_wallet(&guest.book(&space, "14:00", "15:30").await).await;
        holds(&guest, 5000, 1000).await;
        sandbox.clock("11-03 15:30").await;
        // The guest has had 60 yuan's worth, and so pays 60.
        assert_eq!(
            guest.get(&order_path(&topup, "withdrawal-quote")).await,
            json!({"amount": 4000, "forfeited": 2000})
        );
        let withdraw_and = async |verdict: &str| {
            let withdrawal = guest.act(&topup, "withdraw").await["withdrawal"].clone();
            holds(&guest, 0, 0).await;
            guest.cannot(&topup, "withdraw", "wrong_state").await;
            sandbox.check("while a withdrawal waits").await;
            let path = format!("/admin/withdrawals/{}/{verdict}", id(&withdrawal));
            sandbox.owner.post(&path, because(json!({}))).await;
            sandbox.owner.refused(409, "wrong_state", &path, because(json!({}))).await;
        };
        withdraw_and("reject").await;
        holds(&guest, 5000, 1000).await;
        guest.sees(&topup, json!({"refunded": 0, "withdrawal": {"state": "rejected", "answer": "顾客来电"}})).await;
        withdraw_and("approve").await;
        guest.sees(&topup, json!({"state": "refunded", "refunded": 4000, "total": 6000})).await;
        has(&sandbox.alerts("withdrawal_requested").await, json!([{"resolved": true}, {"resolved": true}]));
    });
}

#[test]
fn a_top_up_that_was_spent_cannot_be_withdrawn_from_later_money() {
    scenario(async |sandbox| {
        let (space, guest) = (sandbox.space(json!({})).await, sandbox.member().await);
        let earlier = sandbox.top_up(&guest, &space["shop_id"], 10000, 0).await;
        guest.pay_from_wallet(&guest.book(&space, "14:00", "16:00").await).await;
        sandbox.clock("11-03 16:00").await;
        let later = sandbox.top_up(&guest, &space["shop_id"], 10000, 5000).await;
        let adjust = format!("/admin/members/{}/wallet-adjustments", id(&guest.get("/me").await));
        sandbox.owner.post(&adjust, because(json!({"direction": "add", "bonus": 700}))).await;
        for (topup, amount) in [(earlier, 2000), (later, 10000)] {
            has(&guest.act(&topup, "withdraw").await, json!({"withdrawal": {"amount": amount}}));
        }
        holds(&guest, 0, 700).await;
    });
}

#[test]
fn only_the_chosen_shops_honour_a_balance_and_it_cannot_buy_itself() {
    scenario(async |sandbox| {
        let (home, away, guest) =
            (sandbox.space(json!({})).await, sandbox.space(json!({})).await, sandbox.member().await);
        sandbox.change_settings("wallet", json!({"shop_ids": [home["shop_id"]]})).await;
        let topup = sandbox.top_up(&guest, &home["shop_id"], 10000, 2000).await;
        guest.refused(409, "wallet_not_honoured", "/topups", json!({"shop_id": away["shop_id"], "amount": 100})).await;
        let again = guest.post("/topups", json!({"shop_id": home["shop_id"], "amount": 100})).await;
        for order in [again, guest.book(&away, "14:00", "15:00").await] {
            guest
                .refused(409, "wallet_not_honoured", &order_path(&order, "payments"), json!({"provider": "wallet"}))
                .await;
        }
        let statement = format!("/admin/members/{}/wallet-entries", id(&guest.get("/me").await));
        for (name, space, entries) in [("home", &home, 1), ("away", &away, 0)] {
            let manager = sandbox.staff(name, "manager", json!([space["shop_id"]])).await;
            assert_eq!(items(&manager.get(&statement).await).len(), entries);
        }
        let providers =
            sandbox.anyone.get(&format!("/payment-providers?shop_id={}", away["shop_id"].as_str().unwrap())).await;
        assert_eq!(each(&providers, "name"), json!(["sandbox"]));
        sandbox
            .owner
            .refused(409, "wrong_state", &format!("/admin{}", order_path(&topup, "refund")), because(json!({})))
            .await;
    });
}

#[test]
fn a_top_up_that_is_paid_late_or_twice_is_credited_once() {
    scenario(async |sandbox| {
        let (shop, guest) = (sandbox.shop(json!({})).await, sandbox.member().await);
        let topup = guest.post("/topups", json!({"shop_id": shop["id"], "amount": 5000})).await;
        let payments = [guest.start_payment(&topup).await, guest.start_payment(&topup).await];
        sandbox.clock("11-03 09:15").await;
        guest.sees(&topup, json!({"state": "expired"})).await;
        join_all(payments.iter().chain(&payments).map(|payment| guest.succeed(payment))).await;
        guest.sees(&topup, json!({"state": "completed", "paid": 10000, "refunded": 5000})).await;
        holds(&guest, 5000, 0).await;
    });
}

#[test]
fn staff_adjust_a_wallet_but_not_below_zero() {
    scenario(async |sandbox| {
        let guest = sandbox.member().await;
        let path = format!("/admin/members/{}/wallet-adjustments", id(&guest.get("/me").await));
        sandbox.owner.post(&path, because(json!({"direction": "add", "cash": 3000, "bonus": 500}))).await;
        sandbox
            .owner
            .refused(409, "insufficient_balance", &path, because(json!({"direction": "remove", "bonus": 501})))
            .await;
        let finance = sandbox.staff("zhou", "finance", Value::Null).await;
        finance.post(&path, because(json!({"direction": "remove", "cash": 1000}))).await;
        holds(&guest, 2000, 500).await;
    });
}
