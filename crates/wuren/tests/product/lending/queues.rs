use super::*;

#[test]
fn a_loan_is_renewed_once_unless_it_is_overdue_or_wanted() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        cabinet.stock(&title, 2).await;
        let (renewed, late) = (cabinet.borrow(&member, &title).await, cabinet.reserve(&member, &title).await);
        member.cannot(&late, "renew", "wrong_state").await;
        cabinet.pick_up(&member, &late).await;
        let waiter = sandbox.member().await;
        let place = waiter.post("/queue-places", json!({"title_id": title["id"]})).await;
        has(&member.order(&renewed).await, json!({"can_renew": false}));
        member.cannot(&renewed, "renew", "not_renewable").await;
        waiter.call("DELETE", &format!("/queue-places/{}", id(&place)), Value::Null).await;

        sandbox.clock("11-05 12:00").await;
        has(&member.act(&renewed, "renew").await, json!({"due_at": at("11-17 09:00"), "can_renew": false}));
        member.cannot(&renewed, "renew", "not_renewable").await;
        sandbox.clock("11-10 09:00:01").await;
        member.cannot(&late, "renew", "not_renewable").await;
        has(&member.order(&renewed).await, json!({"state": "borrowed"}));
    });
}

#[test]
fn the_first_in_line_gets_the_copy_once_it_is_in_a_cell() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        let (wanted, elsewhere) = (json!({"title_id": title["id"]}), sandbox.cabinet("presence", 2).await);
        member.refused(409, "copy_available", "/queue-places", wanted.clone()).await;
        let loan = cabinet.borrow(&member, &title).await;
        let [passed_over, first, second] = [sandbox.member().await, sandbox.member().await, sandbox.member().await];
        for (position, waiter) in [(1, &passed_over), (2, &first), (3, &second), (2, &first)] {
            has(&waiter.post("/queue-places", wanted.clone()).await, json!({"position": position}));
        }
        set_credit(sandbox, &passed_over, 10).await;

        let loan = elsewhere.begin_return(&member, &loan).await;
        sandbox.run_jobs().await;
        assert_eq!(first.get("/loans").await["items"], json!([]));
        // However far behind the job is, nobody gets in ahead of the queue.
        sandbox.owner.post("/admin/job-kinds/serve_queue/pause", Value::Null).await;
        elsewhere.shut(&loan, json!({"occupied": true})).await;
        member.refused(409, "no_copy", "/loans", elsewhere.request(&title)).await;
        sandbox.owner.post("/admin/job-kinds/serve_queue/resume", Value::Null).await;
        sandbox.run_jobs().await;
        let held = json!([{"state": "awaiting_pickup", "cabinet_id": elsewhere.id, "held_until": at("11-04 09:00")}]);
        has(&first.get("/loans").await["items"], held);
        has(&notices(&first, "loan").await, json!([{"occasion": "ready", "title": "红楼梦"}]));
        has(&second.get("/queue-places").await["items"], json!([{"position": 2}]));

        sandbox.clock("11-04 09:00").await;
        let next = second.get("/loans").await["items"][0].clone();
        second.act(&next, "cancel").await;
        sandbox.run_jobs().await;
        has(&sandbox.anyone.get(&format!("/titles/{}", id(&title))).await, json!({"available": 1, "waiting": 1}));
        set_credit(sandbox, &passed_over, 80).await;
        sandbox.clock("11-04 10:00").await;
        assert_eq!(each(&passed_over.get("/loans").await, "state"), json!(["awaiting_pickup"]));
    });
}
