use super::*;

async fn dispute(member: &Caller, loan: &Value) -> Value {
    member.act_with(loan, "dispute", json!({"reason": "那天书柜打不开"})).await
}

async fn answer(sandbox: &Sandbox, verdict: &str) {
    let pending = sandbox.owner.get("/admin/loan-disputes?state=pending").await["items"][0].clone();
    sandbox.owner.post(&format!("/admin/loan-disputes/{}/{verdict}", id(&pending)), because(json!({}))).await;
}

#[test]
fn upholding_a_dispute_reverses_money_and_credit_with_new_entries() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("tag").await;
        let (loan, away) = (cabinet.borrow(&member, &title).await, sandbox.cabinet("presence", 2).await);
        member.refused(409, "wrong_state", &order_path(&loan, "dispute"), because(json!({}))).await;
        sandbox.clock("11-11 14:00").await;
        away.give_back(&member, &loan).await;
        member.pay(&loan).await;
        has(
            &dispute(&member, &loan).await,
            json!({"state": "disputed", "loan_state": "settled", "dispute": {"state": "pending"}}),
        );
        assert_eq!(sandbox.open_alerts().await, json!(["loan_disputed"]));
        // Somebody else's use of the same cell is no part of it.
        let other = sandbox.member().await;
        sandbox.clock("11-11 15:00").await;
        let later = away.reserve(&other, &title).await;
        other.act(&later, "open").await;
        sandbox.clock("11-11 15:00:10").await;
        away.shut(&later, away.empty()).await;
        let messages = sandbox.owner.get(&format!("/admin{}", order_path(&loan, "messages"))).await;
        assert_eq!(each(&messages, "kind"), json!(["ack", "door_closed", "ack", "door_closed"]));

        answer(sandbox, "approve").await;
        member
            .sees(&loan, json!({"state": "settled", "total": 0, "refunded": 100, "dispute": {"answer": "顾客来电"}}))
            .await;
        assert_eq!(credit_changes(&member).await, json!([["overdue", -4], ["overdue", 4]]));
        let revenue = "select debit from ledger where 'revenue' in (debit, credit) order by id";
        assert_eq!(sandbox.texts(revenue).await, ["held", "revenue"]);
        assert_eq!(sandbox.open_alerts().await, json!([]));
    });
}

#[test]
fn rejecting_a_dispute_restores_the_state_and_ends_the_matter() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        let loan = cabinet.borrow(&member, &title).await;
        sandbox.clock("11-10 12:00").await;
        for (state, next) in [("overdue", "11-11 12:00"), ("returned", "11-11 12:00"), ("settled", "11-11 12:00")] {
            match state {
                "returned" => drop(cabinet.give_back(&member, &loan).await),
                "settled" => drop((sandbox.finds(&loan, "damaged").await, member.pay(&loan).await)),
                _ => {}
            }
            dispute(&member, &loan).await;
            member.refused(409, "wrong_state", &order_path(&loan, "dispute"), because(json!({}))).await;
            answer(sandbox, "reject").await;
            has(&member.order(&loan).await, json!({"state": state, "can_dispute": false}));
            member.refused(409, "already_decided", &order_path(&loan, "dispute"), because(json!({}))).await;
            sandbox.clock(next).await;
        }
    });
}

#[test]
fn a_dispute_stops_neither_the_fine_nor_the_return_nor_the_payment() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        let loan = cabinet.borrow(&member, &title).await;
        sandbox.clock("11-10 12:00").await;
        dispute(&member, &loan).await;
        sandbox.clock("12-12 12:00").await;
        has(&member.order(&loan).await, json!({"state": "disputed", "loan_state": "overdue", "total": 1650}));
        has(
            &cabinet.give_back(&member, &loan).await,
            json!({"state": "disputed", "loan_state": "returned", "due": 1650}),
        );
        member.pay(&loan).await;
        answer(sandbox, "reject").await;
        has(&member.order(&loan).await, json!({"state": "settled", "paid": 1650}));
    });
}

#[test]
fn upholding_the_dispute_of_a_book_that_is_not_back_leaves_the_copy_missing() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        let loan = cabinet.borrow(&member, &title).await;
        sandbox.clock("12-20 12:00").await;
        has(&dispute(&member, &loan).await, json!({"loan_state": "lost", "due": 6500}));
        answer(sandbox, "approve").await;
        has(&member.order(&loan).await, json!({"state": "settled", "total": 0, "due": 0}));
        assert_eq!((member.credit().await, sandbox.open_alerts().await), (100, json!(["copy_missing"])));
        sandbox.owner.post(&copy_path(&loan, "/shelve"), merge(cabinet.here(), json!({"cell": 3}))).await;
        assert_eq!(sandbox.open_alerts().await, json!([]));
    });
}
