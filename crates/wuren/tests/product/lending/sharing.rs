use super::*;

fn own_path(copy: &Value, action: &str) -> String {
    format!("/shared-copies/{}{action}", id(copy))
}

async fn share(cabinet: &Cabinet, owner: &Caller, book: Value) -> Value {
    let copy = owner.post("/shared-copies", merge(cabinet.here(), book)).await;
    eventually(json!({"state": "arriving", "unlock": "opened"}), async || owner.get(&own_path(&copy, "")).await).await
}

/// An approved copy, and its title.
async fn shared(sandbox: &Sandbox, cabinet: &Cabinet, owner: &Caller) -> (Value, Value) {
    let copy = share(cabinet, owner, json!({"title": "我的书"})).await;
    cabinet.shut(&copy, json!({"occupied": true})).await;
    sandbox.owner.post(&copy_path(&copy, "/approve"), json!({})).await;
    let title = json!({"id": copy["title_id"]});
    (copy, title)
}

#[test]
fn a_shared_book_is_lent_after_review_under_its_own_terms_and_goes_back_to_its_owner() {
    scenario(async |sandbox| {
        let rules = json!({"own": terms(json!({"deposit": 2000})), "shared": terms(json!({"loan_days": 14, "daily_fine": 20}))});
        sandbox.change_settings("lending", rules).await;
        let (cabinet, owner, reader) =
            (sandbox.cabinet("tag", 2).await, sandbox.member().await, sandbox.member().await);
        let nameless = merge(cabinet.here(), json!({"isbn": "9787536692930"}));
        has(&owner.refused(422, "invalid_input", "/shared-copies", nameless).await, json!({"field": "title"}));
        let copy = share(&cabinet, &owner, json!({"isbn": "9787536692930", "title": "三体"})).await;
        let title = json!({"id": copy["title_id"]});
        cabinet.shut(&copy, json!({"occupied": true, "tag": "E200"})).await;
        has(
            &owner.get(&own_path(&copy, "")).await,
            json!({"state": "shelved", "listing": "in_review", "tag": "E200", "can_open": false}),
        );
        assert_eq!(
            (sandbox.anyone.get("/titles").await["items"].clone(), sandbox.open_alerts().await),
            (json!([]), json!(["copy_to_review"]))
        );
        reader.refused(422, "invalid_input", "/loans", cabinet.request(&title)).await;

        sandbox.owner.post(&copy_path(&copy, "/approve"), json!({})).await;
        has(
            &sandbox.anyone.get(&format!("/titles/{}", id(&title))).await,
            json!({"holdings": [{"terms": {"loan_days": 14}}]}),
        );
        let loan = cabinet.borrow(&reader, &title).await;
        has(&loan, json!({"shared": true, "deposit": 0, "due_at": at("11-17 09:00")}));
        let recalled = owner.post(&own_path(&copy, "/recall"), Value::Null).await;
        has(&recalled, json!({"listing": "recalled", "loans": [{"state": "borrowed", "due_at": at("11-17 09:00")}]}));
        assert!(!recalled.to_string().contains(id(&reader.get("/me").await)));
        owner.refused(409, "wrong_state", &own_path(&copy, "/open"), Value::Null).await;
        reader.cannot(&loan, "renew", "not_renewable").await;

        sandbox.clock("11-17 12:00").await;
        has(&cabinet.give_back(&reader, &loan).await, json!({"due": 20}));
        sandbox.member().await.refused(409, "no_copy", "/loans", cabinet.request(&title)).await;
        owner.post(&own_path(&copy, "/open"), Value::Null).await;
        cabinet.shut(&copy, json!({"occupied": false})).await;
        has(&owner.get("/shared-copies").await["items"], json!([{"state": "removed", "cell": null}]));
        assert_eq!((owner.get("/me").await["balance"].clone(), sandbox.open_alerts().await), (json!(0), json!([])));
    });
}

#[test]
fn compensation_reaches_the_owner_once_collected_and_follows_a_reversal() {
    scenario(async |sandbox| {
        let (cabinet, owner, reader) =
            (sandbox.cabinet("presence", 2).await, sandbox.member().await, sandbox.member().await);
        let (copy, title) = shared(sandbox, &cabinet, &owner).await;
        let (loan, balance) =
            (cabinet.borrow(&reader, &title).await, async || owner.get("/me").await["balance"].clone());
        sandbox.clock("11-10 12:00").await;
        has(&reader.act_with(&loan, "declare", json!({"loss": "lost"})).await, json!({"due": 5050}));
        sandbox.owner.desk(&loan, "waive", json!({"amount": 1000})).await;
        assert_eq!(balance().await, 0);
        reader.pay(&loan).await;
        assert_eq!(balance().await, 4050);
        has(&owner.get("/wallet/entries").await["items"], json!([{"kind": "payout", "cash": 4050, "order_id": null}]));
        has(&owner.get(&own_path(&copy, "")).await, json!({"state": "lost", "loans": [{"paid_to_owner": 4050}]}));

        // The owner has spent some of it by the time the book turns up.
        let spend = because(json!({"direction": "remove", "cash": 1500}));
        sandbox.owner.post(&format!("/admin/members/{}/wallet-adjustments", id(&owner.get("/me").await)), spend).await;
        cabinet.give_back(&reader, &loan).await;
        reader.sees(&loan, json!({"state": "settled", "refunded": 4050})).await;
        has(
            &owner.get(&own_path(&copy, "")).await,
            json!({"state": "shelved", "listing": "in_review", "loans": [{"paid_to_owner": 1500}]}),
        );
        assert_eq!(
            (balance().await, items(&sandbox.owner.get("/admin/alerts?resolved=false").await).len()),
            (json!(0), 2)
        );
        has(&sandbox.alerts("payout_spent").await, json!([{"order_id": loan["id"], "resolved": false}]));
    });
}

#[test]
fn a_book_that_is_not_put_in_or_not_accepted_does_not_stay() {
    scenario(async |sandbox| {
        let (cabinet, owner) = (sandbox.cabinet("presence", 4).await, sandbox.member().await);
        let known = sandbox.title(json!({"isbn": "9787020002207"})).await;
        let copy = share(&cabinet, &owner, json!({"isbn": "7-02-000220-X"})).await;
        has(&copy, json!({"title_id": known["id"], "cell": 1}));
        cabinet.shut(&copy, json!({"occupied": false})).await;
        has(&owner.get(&own_path(&copy, "")).await, json!({"state": "removed"}));

        let (unreported, rejected) = (
            share(&cabinet, &owner, json!({"title": "甲"})).await,
            share(&cabinet, &owner, json!({"title": "乙"})).await,
        );
        cabinet.shut(&rejected, json!({"occupied": true})).await;
        sandbox.owner.post(&copy_path(&rejected, "/reject"), json!({"reason": "缺页"})).await;
        sandbox.owner.refused(409, "wrong_state", &copy_path(&rejected, "/approve"), json!({})).await;
        has(
            &owner.get(&own_path(&rejected, "")).await,
            json!({"listing": "rejected", "answer": "缺页", "can_open": true}),
        );
        sandbox.clock("11-03 09:05").await;
        assert_eq!(sandbox.open_alerts().await, json!(["cell_unreported"]));
        cabinet.count(json!([{"cell": 1, "copy_id": unreported["id"]}])).await;
        assert_eq!(sandbox.open_alerts().await, json!(["copy_to_review"]));

        let another = merge(cabinet.here(), json!({"title": "丙"}));
        owner.post("/shared-copies", another.clone()).await;
        owner.refused(403, "too_many_shared", "/shared-copies", another.clone()).await;
        assert_eq!(each(&sandbox.anyone.get("/titles").await, "title"), json!(["红楼梦"]));
        sandbox.change_settings("lending", json!({"sharing": false})).await;
        sandbox.member().await.refused(409, "no_sharing", "/shared-copies", another).await;
    });
}
