use super::*;

#[test]
fn the_fine_counts_started_days_and_falls_due_at_the_return() {
    scenario(async |sandbox| {
        sandbox.clock("12-01 10:00").await;
        let (cabinet, title, member) = sandbox.library("presence").await;
        cabinet.stock(&title, 2).await;
        let (punctual, late) = (cabinet.borrow(&member, &title).await, cabinet.borrow(&member, &title).await);
        sandbox.clock("12-08 10:00").await;
        has(&cabinet.give_back(&member, &punctual).await, json!({"state": "settled", "total": 0}));
        sandbox.clock("12-08 10:00:01").await;
        has(&member.order(&late).await, json!({"state": "overdue", "total": 50, "due": 0}));
        sandbox.clock("12-09 14:00").await;
        let returned = cabinet.give_back(&member, &late).await;
        has(&returned, json!({"state": "returned", "due": 100, "lines": [{"kind": "fine", "amount": 100}]}));
        sandbox.clock("12-12 14:00").await;
        member.pay(&late).await;
        has(&member.order(&late).await, json!({"state": "settled", "total": 100, "paid": 100}));
        assert_eq!(credit_changes(&member).await, json!([["overdue", -2], ["overdue", -2]]));

        let figures = sandbox.owner.get("/admin/lending-figures?from=2026-12-08&to=2026-12-09").await;
        has(
            &figures,
            json!({"loans": 0, "returns": 2, "returns_on_time": 1, "fines": 100, "by_day": [{"returns": 1}, {"returns": 1}]}),
        );
        let figures = sandbox.owner.get("/admin/lending-figures").await;
        has(
            &figures,
            json!({"loans": 2, "borrowers": 1, "top_titles": [{"loans": 2}], "now": {"shelved": 2, "on_loan": 0}}),
        );
        let outsider = sandbox.staff("other", "manager", json!([sandbox.shop(json!({})).await["id"]])).await;
        has(&outsider.get("/admin/lending-figures").await, json!({"loans": 0, "fines": 0, "now": {"shelved": 0}}));
        has(
            &sandbox.owner.worksheet("/admin/exports/orders").await[1],
            json!({"Kind": "Loan", "State": "Settled", "For": "红楼梦"}),
        );
    });
}

#[test]
fn reminders_come_before_the_due_time_and_then_weekly() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        cabinet.borrow(&member, &title).await;
        for (now, count) in [
            ("11-09 08:59", 0),
            ("11-09 09:00", 1),
            ("11-10 09:00", 1),
            ("11-10 09:01", 2),
            ("11-17 09:00", 2),
            ("11-17 09:01", 3),
        ] {
            sandbox.clock(now).await;
            assert_eq!(notices(&member, "loan").await.as_array().unwrap().len(), count, "{now}");
        }
        let expected = json!([{"occasion": "due_soon"}, {"occasion": "overdue", "total": 50}, {"occasion": "overdue", "total": 400}]);
        has(&notices(&member, "loan").await, expected);
    });
}

#[test]
fn thirty_days_overdue_is_lost_however_late_the_timer_and_returning_it_undoes_that() {
    scenario(async |sandbox| {
        let (cabinet, unpriced, member) = sandbox.library("presence").await;
        let (priced, other) = (sandbox.title(json!({"price": 380})).await, sandbox.member().await);
        cabinet.stock(&priced, 2).await;
        let (loan, capped) = (cabinet.borrow(&member, &unpriced).await, cabinet.borrow(&other, &priced).await);
        sandbox.clock("12-10 08:59").await;
        has(&other.order(&capped).await, json!({"state": "overdue", "total": 380}));
        assert_eq!(other.credit().await, 90);
        sandbox.clock("12-14 12:00").await;
        has(&other.order(&capped).await, json!({"state": "lost", "due": 760}));
        let lines = json!([{"kind": "fine", "amount": 1500}, {"kind": "compensation", "amount": 5000}]);
        has(&member.order(&loan).await, json!({"state": "lost", "lines": lines, "ended_at": at("12-10 09:00")}));
        assert_eq!(member.credit().await, 60);
        member.pay(&loan).await;

        let returning = cabinet.begin_return(&member, &loan).await;
        cabinet.shut(&returning, json!({"occupied": false})).await;
        has(&member.order(&loan).await, json!({"state": "lost", "total": 6500}));
        has(&cabinet.give_back(&member, &loan).await, json!({"state": "settled", "total": 1750}));
        member.sees(&loan, json!({"refunded": 4750})).await;
        assert_eq!(member.credit().await, 90);
        has(&sandbox.finds(&capped, "found").await, json!({"state": "returned", "due": 380}));
        has(&sandbox.owner.get(&copy_path(&capped, "")).await, json!({"state": "removed"}));
    });
}

#[test]
fn damage_and_blocking_cost_money_and_credit() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        cabinet.stock(&title, 2).await;
        let (declared, ruled) = (cabinet.borrow(&member, &title).await, cabinet.borrow(&member, &title).await);
        has(
            &member.act_with(&declared, "declare", json!({"loss": "damaged"})).await,
            json!({"state": "lost", "loss": "damaged", "due": 5000}),
        );
        member.refused(409, "wrong_state", &order_path(&declared, "return"), cabinet.here()).await;
        cabinet.give_back(&member, &ruled).await;
        has(&sandbox.finds(&ruled, "damaged").await, json!({"state": "returned", "due": 5000}));
        sandbox.finds(&ruled, "blocked").await;
        let path = format!("/admin{}", order_path(&ruled, "findings"));
        sandbox.owner.refused(409, "wrong_state", &path, because(json!({"finding": "blocked"}))).await;
        let changes = json!([["loss", -30], ["on_time", 1], ["loss", -30], ["on_time", -1], ["blocking", -10]]);
        assert_eq!(credit_changes(&member).await, changes);
        has(
            &member.get("/credit/entries").await["items"][0],
            json!({"credit": 30, "note": "顾客来电", "title": "红楼梦"}),
        );

        has(
            &sandbox.owner.desk(&ruled, "waive", json!({"amount": 1000})).await,
            json!({"state": "returned", "due": 4000}),
        );
        member.pay(&ruled).await;
        has(&sandbox.owner.desk(&ruled, "refund", json!({})).await, json!({"state": "settled", "total": 0}));
        member.sees(&ruled, json!({"refunded": 4000})).await;
    });
}

#[test]
fn credit_stays_within_its_limits_and_a_reversal_gives_back_only_what_was_taken() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        cabinet.give_back(&member, &cabinet.borrow(&member, &title).await).await;
        assert_eq!(member.credit().await, 100);
        let loan = cabinet.borrow(&member, &title).await;
        set_credit(sandbox, &member, 12).await;
        member.act_with(&loan, "declare", json!({"loss": "lost"})).await;
        assert_eq!(member.credit().await, 0);
        cabinet.give_back(&member, &loan).await;
        assert_eq!(
            credit_changes(&member).await,
            json!([["adjustment", -88], ["loss", -12], ["loss", 12], ["on_time", 1]])
        );

        sandbox.change_settings("general", json!({"starting_credit": 70})).await;
        assert_eq!(sandbox.member().await.credit().await, 70);
    });
}

#[test]
fn each_week_with_nothing_owed_or_overdue_restores_a_point() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        let loan = cabinet.borrow(&member, &title).await;
        let credit_at = async |now: &str| {
            sandbox.clock(now).await;
            member.credit().await
        };
        assert_eq!(credit_at("11-11 12:00").await, 96);
        cabinet.give_back(&member, &loan).await;
        assert_eq!(credit_at("11-20 12:00").await, 96);
        member.pay(&loan).await;
        assert_eq!(credit_at("11-27 11:59").await, 96);
        assert_eq!(credit_at("11-27 12:00").await, 97);
        assert_eq!(credit_at("12-11 12:00").await, 99);
        assert_eq!(credit_at("12-31 12:00").await, 100);
    });
}

#[test]
fn the_servers_own_outage_is_not_fined() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        let loan = cabinet.borrow(&member, &title).await;
        let millis = |time| at(time).parse::<base::Moment>().unwrap().millis();
        let outage = format!(
            "insert into outages (starts_at, ends_at) values ({}, {})",
            millis("11-10 08:00"),
            millis("11-10 15:00")
        );
        sandbox.sql(&outage).await.unwrap();
        for (now, total) in [("11-10 15:00", 0), ("11-11 15:00", 50), ("11-11 15:01", 100)] {
            sandbox.clock(now).await;
            has(&member.order(&loan).await, json!({"state": "overdue", "total": total}));
        }
    });
}
