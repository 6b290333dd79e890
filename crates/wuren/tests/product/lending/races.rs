use std::collections::BTreeSet;

use futures_util::future::join_all;

use super::*;

fn tally(answers: &[(u16, Value)], status: u16, code: Option<&str>) -> usize {
    answers.iter().filter(|(actual, body)| *actual == status && body["code"].as_str() == code).count()
}

/// A write that meets a deadlock is tried again, so callers would not see it.
fn deadlocks(sandbox: &Sandbox) -> u64 {
    sandbox.server().app.deadlocks()
}

#[test]
fn a_hundred_members_racing_for_three_copies_get_three_loans() {
    scenario(async |sandbox| {
        let (cabinet, title, _) = sandbox.library("presence").await;
        cabinet.stock(&title, 2).await;
        cabinet.stock(&title, 3).await;
        let (members, request) = (join_all((0..100).map(|_| sandbox.member())).await, cabinet.request(&title));
        let answers = join_all(members.iter().map(|member| member.send("POST", "/loans", &request))).await;
        assert_eq!((tally(&answers, 201, None), tally(&answers, 409, Some("no_copy"))), (3, 97));
        assert_eq!(BTreeSet::from_iter(answers.iter().filter_map(|(_, loan)| loan["cell"].as_u64())).len(), 3);
        assert_eq!(deadlocks(sandbox), 0);
    });
}

#[test]
fn one_member_racing_for_ten_titles_gets_three() {
    scenario(async |sandbox| {
        let (member, mut requests) = (sandbox.member().await, Vec::new());
        // In cabinets of their own, so that only the member's lock stands between them.
        for _ in 0..10 {
            let (cabinet, title, _) = sandbox.library("presence").await;
            requests.push(cabinet.request(&title));
        }
        let answers = join_all(requests.iter().map(|request| member.send("POST", "/loans", request))).await;
        assert_eq!((tally(&answers, 201, None), tally(&answers, 403, Some("loan_limit"))), (3, 7));
        assert_eq!(deadlocks(sandbox), 0);
    });
}

#[test]
fn twenty_returns_at_once_get_twenty_cells() {
    scenario(async |sandbox| {
        let (home, away, title) = (
            sandbox.cabinet("presence", 21).await,
            sandbox.cabinet("presence", 20).await,
            sandbox.title(json!({})).await,
        );
        let mut loans = Vec::new();
        for cell in 1..=21 {
            let (member, _) = (sandbox.member().await, home.stock(&title, cell).await);
            loans.push((home.borrow(&member, &title).await, member));
        }
        let here = away.here();
        let answers = join_all(
            loans.iter().map(async |(loan, member)| member.send("POST", &order_path(loan, "return"), &here).await),
        )
        .await;
        assert_eq!((tally(&answers, 200, None), tally(&answers, 409, Some("cabinet_full"))), (20, 1));
        assert_eq!(
            BTreeSet::from_iter(answers.iter().filter_map(|(_, loan)| loan["cell"].as_u64())),
            (1..=20).collect()
        );
        assert_eq!(deadlocks(sandbox), 0);
    });
}

#[test]
fn members_who_cross_between_two_cabinets_do_not_deadlock() {
    scenario(async |sandbox| {
        let (cabinets, title) = (
            [sandbox.cabinet("presence", 24).await, sandbox.cabinet("presence", 24).await],
            sandbox.title(json!({})).await,
        );
        for (cabinet, cell) in cabinets.iter().flat_map(|cabinet| (1..=16).map(move |cell| (cabinet, cell))) {
            cabinet.stock(&title, cell).await;
        }
        let members = join_all((0..8).map(|_| sandbox.member())).await;
        let cross = async |member: &Caller, side: usize| {
            for _ in 0..2 {
                let loan = cabinets[side].borrow(member, &title).await;
                has(&cabinets[1 - side].give_back(member, &loan).await, json!({"state": "settled"}));
            }
        };
        join_all(members.iter().flat_map(|member| [cross(member, 0), cross(member, 1)])).await;
        assert_eq!((deadlocks(sandbox), sandbox.open_alerts().await), (0, json!([])));
    });
}

#[test]
fn the_database_itself_refuses_a_copy_in_two_cells_or_on_two_loans() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        member.act(&cabinet.reserve(&member, &title).await, "cancel").await;
        cabinet.reserve(&member, &title).await;
        for statement in ["update cells set copy_id = (select id from copies)", "update loans set is_open = true"] {
            assert!(matches!(sandbox.sql(statement).await, Err(base::Error::Constraint(_))), "{statement}");
        }
    });
}
