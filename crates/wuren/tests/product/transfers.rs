//! Withdrawing payouts from a wallet.

use futures_util::future::join_all;

use crate::support::*;

/// A member who has been paid 600 yuan.
async fn earner(sandbox: &Sandbox) -> Caller {
    let district = sandbox.district().await;
    let (household, order) = district.weighed(&district.collector(0.0).await, 500_000).await;
    sandbox.owner.desk(&order, "approve-payout", json!({})).await;
    household
}

async fn transfer(member: &Caller, amount: u32) -> Value {
    member.post("/transfers", json!({"amount": amount})).await
}

async fn decide(sandbox: &Sandbox, transfer: &Value, action: &str) -> Value {
    sandbox.owner.send("POST", &format!("/admin/transfers/{}/{action}", id(transfer)), &because(json!({}))).await.1
}

async fn states(member: &Caller, expected: Value) {
    eventually(expected, async || each(&member.get("/transfers").await, "state")).await;
}

#[test]
fn a_transfer_leaves_the_wallet_at_once_and_above_200_yuan_a_day_waits_for_approval() {
    scenario(async |sandbox| {
        let member = earner(sandbox).await;
        has(&transfer(&member, 20_000).await, json!({"state": "sending", "provider": "sandbox"}));
        let (approved, rejected) = (transfer(&member, 1).await, transfer(&member, 9999).await);
        states(&member, json!(["pending", "pending", "succeeded"])).await;
        has(
            &member.get("/wallet/earnings").await,
            json!({"earned": 60_000, "transferable": 30_000, "without_approval": 0}),
        );
        has(&member.get("/me").await, json!({"balance": 30_000}));
        assert_eq!(items(&sandbox.owner.get("/admin/transfers?waiting=true").await).len(), 2);
        has(&decide(sandbox, &approved, "confirm").await, json!({"code": "wrong_state"}));
        sandbox.check("while transfers wait").await;

        decide(sandbox, &approved, "approve").await;
        has(&decide(sandbox, &rejected, "reject").await, json!({"answer": "顾客来电"}));
        has(&decide(sandbox, &rejected, "reject").await, json!({"code": "wrong_state"}));
        states(&member, json!(["rejected", "succeeded", "succeeded"])).await;
        has(&member.get("/me").await, json!({"balance": 39_999}));
        has(&sandbox.alerts("transfer_requested").await, json!([{"resolved": true}, {"resolved": true}]));
        sandbox.clock("11-04 09:00").await;
        has(&transfer(&member, 20_000).await, json!({"state": "sending"}));
    });
}

#[test]
fn only_payouts_are_transferred_and_only_once_however_many_ask_together() {
    scenario(async |sandbox| {
        let member = earner(sandbox).await;
        sandbox.top_up(&member, &sandbox.shop(json!({})).await["id"], 100_000, 5000).await;
        member.refused(409, "insufficient_balance", "/transfers", json!({"amount": 60_001})).await;
        member.refused(422, "invalid_input", "/transfers", json!({"amount": 0})).await;
        member.refused(422, "invalid_input", "/transfers", json!({"amount": 1, "provider": "wallet"})).await;
        let amount = json!({"amount": 15_000});
        let answers = join_all((0..10).map(|_| member.send("POST", "/transfers", &amount))).await;
        assert_eq!(answers.iter().filter(|(status, _)| *status == 201).count(), 4);
        states(&member, json!(["pending", "pending", "pending", "succeeded"])).await;
        has(&member.get("/me").await, json!({"cash": 100_000, "bonus": 5000}));
    });
}

#[test]
fn a_transfer_that_no_provider_takes_is_handed_over_by_staff_or_goes_back() {
    scenario(async |sandbox| {
        let member = earner(sandbox).await;
        sandbox.owner.post("/admin/job-kinds/send_transfer/pause", json!({})).await;
        let (by_hand, returned) = (transfer(&member, 500).await, transfer(&member, 700).await);
        has(&decide(sandbox, &by_hand, "confirm").await, json!({"code": "wrong_state"}));
        // As on a server that has no provider.
        sandbox.sql("update transfers set provider = 'offline'").await.unwrap();
        sandbox.owner.post("/admin/job-kinds/send_transfer/resume", json!({})).await;
        states(&member, json!(["unsent", "unsent"])).await;
        has(&decide(sandbox, &by_hand, "confirm").await, json!({"state": "succeeded", "provider": "offline"}));
        has(&decide(sandbox, &returned, "reject").await, json!({"state": "rejected"}));
        has(&sandbox.alerts("transfer_unsent").await, json!([{"resolved": true}, {"resolved": true}]));
        has(&member.get("/me").await, json!({"balance": 59_500}));
    });
}

#[test]
fn a_transfer_does_not_let_a_spent_top_up_be_withdrawn_and_a_banned_members_waits() {
    scenario(async |sandbox| {
        let (member, stock) =
            (earner(sandbox).await, sandbox.stock_in(&sandbox.shop(json!({})).await["id"], 200, json!({})).await);
        let spent = sandbox.top_up(&member, &stock["shop_id"], 10_000, 0).await;
        transfer(&member, 10_000).await;
        member.pay_from_wallet(&member.post("/purchases", basket(&[(&stock, 120)])).await).await;
        sandbox.top_up(&member, &stock["shop_id"], 10_000, 2000).await;
        has(&member.get(&order_path(&spent, "withdrawal-quote")).await, json!({"amount": 0}));

        sandbox.owner.post(&format!("/admin/members/{}/ban", id(&member.get("/me").await)), because(json!({}))).await;
        has(&transfer(&member, 1).await, json!({"state": "pending"}));
    });
}
