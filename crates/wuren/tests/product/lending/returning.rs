use super::*;

#[test]
fn a_return_takes_the_cell_of_the_latest_return_then_the_lowest_and_frees_the_copy_there() {
    scenario(async |sandbox| {
        let (home, title, member) = sandbox.library("tag").await;
        let (away, other) = (sandbox.cabinet("tag", 4).await, sandbox.title(json!({})).await);
        away.stock(&other, 1).await;
        let loan = away.give_back(&member, &home.borrow(&member, &title).await).await;
        has(&loan, json!({"state": "settled", "cabinet_id": away.id, "cell": 2, "total": 0}));
        member.refused(409, "no_copy", "/loans", home.request(&title)).await;
        member.refused(409, "wrong_state", &order_path(&loan, "return"), away.here()).await;

        let loans = [away.borrow(&member, &title).await, away.borrow(&member, &other).await];
        has(&away.give_back(&member, &loans[1]).await, json!({"cell": 2}));
        has(&away.give_back(&member, &loans[0]).await, json!({"cell": 1}));
        assert_eq!(sandbox.open_alerts().await, json!([]));
    });
}

#[test]
fn a_door_closed_on_an_empty_cell_undoes_the_return() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        let loan = cabinet.borrow(&member, &title).await;
        for (now, state, total) in [("11-04 09:00", "borrowed", 0), ("11-11 08:00", "overdue", 50)] {
            sandbox.clock(now).await;
            let returning = cabinet.begin_return(&member, &loan).await;
            has(&cabinet.cell(1).await, json!({"state": "reserved_for_return"}));
            cabinet.shut(&returning, json!({"occupied": false})).await;
            has(&member.order(&loan).await, json!({"state": state, "total": total}));
            has(&cabinet.cell(1).await, json!({"state": "free", "doubted_at": null}));
        }
        sandbox.clock("11-12 08:00").await;
        has(&member.order(&loan).await, json!({"total": 100}));
    });
}

#[test]
fn another_tag_or_none_makes_the_return_abnormal() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("tag").await;
        cabinet.stock(&title, 2).await;
        let (meant, given) = (cabinet.borrow(&member, &title).await, cabinet.borrow(&member, &title).await);
        let returning = cabinet.begin_return(&member, &meant).await;
        cabinet.shut(&returning, cabinet.holding(&given).await).await;
        has(&member.order(&meant).await, json!({"state": "return_abnormal"}));
        has(&cabinet.cell(1).await, json!({"state": "reserved_for_return", "sensed_title": "红楼梦"}));
        has(&sandbox.alerts("return_abnormal").await, json!([{"order_id": meant["id"], "place": "东门 #1"}]));

        // Staff leave the other book where it is, and the cabinet vouches for it.
        has(&sandbox.finds(&meant, "not_found").await, json!({"state": "borrowed"}));
        cabinet.device.receives(1, "query").await;
        cabinet.device.answer(cabinet.holding(&given).await).await;
        has(&member.order(&given).await, json!({"state": "settled"}));
        assert_eq!(sandbox.open_alerts().await, json!([]));

        let returning = cabinet.begin_return(&member, &meant).await;
        cabinet.shut(&returning, json!({"occupied": true})).await;
        has(&member.order(&meant).await, json!({"state": "return_abnormal"}));
        has(&sandbox.finds(&meant, "found").await, json!({"state": "settled"}));
        has(&cabinet.cell(2).await, json!({"state": "occupied", "copy": {"id": meant["copy_id"]}}));
    });
}

#[test]
fn a_return_whose_unlock_is_refused_or_never_sent_is_undone() {
    scenario(async |sandbox| {
        let (mut cabinet, title, member) = sandbox.library("presence").await;
        let loan = cabinet.borrow(&member, &title).await;
        cabinet.device.set_mute(true);
        for attempt in 0..2 {
            has(&member.act_with(&loan, "return", cabinet.here()).await, json!({"cell": 1}));
            let unlock = eventually(json!({"state": "sent"}), async || {
                sandbox.owner.get(&cabinet.device.path("/commands")).await["items"][0].clone()
            });
            cabinet.device.ack(&unlock.await, false).await;
            sandbox.wait(seconds(15)).await;
            has(&member.order(&loan).await, json!({"state": "borrowed", "unlock": "failed"}));
            has(&cabinet.cell(1).await, json!({"state": "free", "failures": attempt + 1}));
        }
        cabinet.device.unplug();
        eventually(json!({"online": false}), async || cabinet.device.view(sandbox).await).await;
        has(&member.act_with(&loan, "return", cabinet.here()).await, json!({"state": "returning", "cell": 2}));
        sandbox.wait(minutes(10)).await;
        has(&member.order(&loan).await, json!({"state": "borrowed", "unlock": "failed"}));
        assert_eq!(sandbox.alerts("return_abnormal").await, json!([]));
    });
}

/// A loan that is a day overdue, and whose return the cabinet says nothing of.
async fn unreported(sandbox: &Sandbox) -> (Cabinet, Caller, Value) {
    let (cabinet, title, member) = sandbox.library("presence").await;
    let loan = cabinet.borrow(&member, &title).await;
    sandbox.clock("11-10 12:00").await;
    let loan = cabinet.begin_return(&member, &loan).await;
    (cabinet, member, loan)
}

#[test]
fn a_silent_cabinet_is_queried_three_times_and_then_the_return_is_abnormal() {
    scenario(async |sandbox| {
        let (cabinet, member, loan) = unreported(sandbox).await;
        for (now, queries) in [("12:00:59", 0), ("12:01:00", 1), ("12:02:00", 2), ("12:03:00", 3), ("12:03:59", 3)] {
            sandbox.clock(&format!("11-10 {now}")).await;
            cabinet.device.receives(queries, "query").await;
            has(&member.order(&loan).await, json!({"state": "returning"}));
        }
        sandbox.clock("11-10 12:04").await;
        assert_eq!(sandbox.open_alerts().await, json!(["return_abnormal"]));
        sandbox.clock("11-14 12:00").await;
        has(&member.order(&loan).await, json!({"state": "return_abnormal", "total": 50, "due": 0}));
        assert_eq!(member.credit().await, 98);

        has(&sandbox.finds(&loan, "not_found").await, json!({"state": "overdue", "total": 250}));
        assert_eq!((member.credit().await, sandbox.open_alerts().await), (90, json!([])));
        has(&cabinet.cell(1).await, json!({"state": "free"}));

        // The book went in after all, so whoever has it, it is not the member.
        cabinet.shut(&loan, json!({"occupied": true, "at": at("11-10 12:00:20")})).await;
        has(&member.order(&loan).await, json!({"state": "returned", "total": 50, "returned_at": at("11-10 12:00:20")}));
        assert_eq!(member.credit().await, 98);
        has(&sandbox.alerts("copy_missing").await, json!([{"note": "红楼梦", "resolved": false}]));
    });
}

#[test]
fn an_answer_to_a_query_settles_the_return_as_of_its_unlock() {
    scenario(async |sandbox| {
        let (cabinet, member, loan) = unreported(sandbox).await;
        sandbox.clock("11-10 12:01").await;
        cabinet.device.receives(1, "query").await;
        cabinet.device.answer(json!({"open": true, "occupied": true})).await;
        has(&member.order(&loan).await, json!({"state": "returning"}));
        sandbox.clock("11-10 12:02").await;
        cabinet.device.receives(2, "query").await;
        cabinet.device.answer(json!({"open": false, "occupied": true})).await;
        has(&member.order(&loan).await, json!({"state": "returned", "returned_at": at("11-10 12:00"), "due": 50}));

        // The lost report turns up while the next member has the door open, and is not taken for theirs.
        let (next, title) = (sandbox.member().await, json!({"id": loan["title_id"]}));
        let pickup = cabinet.reserve(&next, &title).await;
        cabinet.open(&next, &pickup).await;
        cabinet.shut(&loan, json!({"occupied": true, "at": at("11-10 12:00:20")})).await;
        has(&next.order(&pickup).await, json!({"awaits_report": true}));
    });
}

#[test]
fn a_report_that_is_twenty_minutes_late_costs_the_member_nothing() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        let loan = cabinet.borrow(&member, &title).await;
        sandbox.clock("11-10 08:55").await;
        let loan = cabinet.begin_return(&member, &loan).await;
        sandbox.clock("11-10 09:16").await;
        has(&member.order(&loan).await, json!({"state": "return_abnormal"}));
        cabinet.shut(&loan, json!({"occupied": true, "at": at("11-10 08:56")})).await;
        has(&member.order(&loan).await, json!({"state": "settled", "total": 0, "returned_at": at("11-10 08:56")}));
        assert_eq!((member.credit().await, sandbox.open_alerts().await), (100, json!(["clock_skew"])));
        has(&cabinet.cell(1).await, json!({"state": "occupied"}));
    });
}

#[test]
fn a_cabinet_that_believes_it_is_1970_cannot_erase_a_fine() {
    scenario(async |sandbox| {
        let (cabinet, member, loan) = unreported(sandbox).await;
        cabinet.shut(&loan, json!({"occupied": true, "at": NEVER_SET})).await;
        has(&member.order(&loan).await, json!({"state": "returned", "due": 50, "returned_at": at("11-10 12:00")}));
        assert_eq!(sandbox.open_alerts().await, json!(["clock_skew"]));
    });
}

#[test]
fn a_full_cabinet_names_the_nearest_with_room_and_gives_a_day_once() {
    scenario(async |sandbox| {
        let placed = async |lng: f64| {
            let shop = sandbox.shop(json!({"location": {"lat": 30.0, "lng": lng}})).await;
            sandbox.cabinet_in(&shop["id"], "presence", 1).await
        };
        let [full, far, also_full, near] =
            [placed(120.0).await, placed(120.2).await, placed(120.01).await, placed(120.1).await];
        let (title, member) = (sandbox.title(json!({})).await, sandbox.member().await);
        full.stock(&title, 1).await;
        let loan = full.borrow(&member, &title).await;
        also_full.stock(&title, 1).await;
        sandbox.owner.post("/admin/copies", merge(full.request(&title), json!({"cell": 1}))).await;

        sandbox.clock("11-10 10:00").await;
        has(&member.order(&loan).await, json!({"state": "overdue", "total": 50}));
        for _ in 0..2 {
            let refusal = member.refused(409, "cabinet_full", &order_path(&loan, "return"), full.here()).await;
            has(
                &refusal["alternatives"],
                json!([{"id": near.id, "distance_m": 9630, "free_cells": 1}, {"id": far.id}]),
            );
            has(&member.order(&loan).await, json!({"state": "borrowed", "due_at": at("11-11 09:00"), "total": 0}));
        }
        assert_eq!(member.credit().await, 100);
    });
}

#[test]
fn a_return_to_a_door_only_cabinet_stands_until_the_next_borrower_contests_it() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("door").await;
        let loan = cabinet.borrow(&member, &title).await;
        // Staff stocked it, so this member's word alone ends nothing.
        has(&member.act_with(&loan, "contest", json!({"problem": "empty"})).await, json!({"state": "borrowed"}));
        sandbox.clock("11-10 12:00").await;
        has(&cabinet.give_back(&member, &loan).await, json!({"state": "returned", "due": 50}));
        member.pay(&loan).await;
        let photo = member.send_bytes("POST", "/uploads", &[], picture()).await.1["id"].clone();
        has(
            &member.act_with(&loan, "return-photo", json!({"photo": photo})).await,
            json!({"state": "settled", "return_photo": photo}),
        );

        let next = sandbox.member().await;
        let pickup = cabinet.borrow(&next, &title).await;
        has(
            &next.act_with(&pickup, "contest", json!({"problem": "wrong_book"})).await,
            json!({"state": "cancelled", "blameless": true}),
        );
        has(&member.order(&loan).await, json!({"state": "return_abnormal", "total": 50, "returned_at": null}));
        has(&cabinet.cell(1).await, json!({"state": "maintenance"}));
        sandbox.clock("11-12 12:00").await;
        has(&sandbox.finds(&loan, "lost").await, json!({"state": "lost", "total": 5150, "due": 5100}));
        assert_eq!((member.credit().await, next.credit().await), (64, 100));
    });
}

#[test]
fn a_stocktake_contests_or_confirms_a_return_that_only_a_door_vouches_for() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("door").await;
        cabinet.stock(&title, 2).await;
        let loans = [cabinet.borrow(&member, &title).await, cabinet.borrow(&member, &title).await];
        for loan in &loans {
            cabinet.give_back(&member, loan).await;
        }
        cabinet.count(json!([{"cell": 1, "copy_id": null}, {"cell": 2, "copy_id": loans[1]["copy_id"]}])).await;
        has(&member.order(&loans[0]).await, json!({"state": "return_abnormal"}));
        has(&sandbox.finds(&loans[0], "not_found").await, json!({"state": "borrowed"}));

        cabinet.count(json!([{"cell": 2, "copy_id": null}])).await;
        has(&member.order(&loans[1]).await, json!({"state": "settled"}));
        assert_eq!(sandbox.open_alerts().await, json!(["copy_missing"]));
    });
}

#[test]
fn a_key_after_a_refused_unlock_returns_nothing_where_only_the_door_is_sensed() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("door").await;
        let loan = cabinet.borrow(&member, &title).await;
        cabinet.device.set_mute(true);
        let loan = member.act_with(&loan, "return", cabinet.here()).await;
        cabinet.device.ack(&cabinet.device.receives(2, "open").await[1], false).await;
        sandbox.wait(seconds(15)).await;
        cabinet.shut(&loan, json!({})).await;
        has(&member.order(&loan).await, json!({"state": "borrowed", "unlock": "failed"}));
        has(&sandbox.alerts("opened_unasked").await, json!([{"resolved": false}]));
    });
}

#[test]
fn a_damaged_book_is_not_fined_while_it_waits_for_staff() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        let loan = cabinet.borrow(&member, &title).await;
        member.act_with(&loan, "declare", json!({"loss": "damaged"})).await;
        member.pay(&loan).await;
        sandbox.wait(days(25)).await;
        has(&sandbox.finds(&loan, "found").await, json!({"state": "settled", "total": 5000, "due": 0}));
    });
}

#[test]
fn staff_count_another_shops_copy_only_in_the_cell_that_was_opened_for_it() {
    scenario(async |sandbox| {
        let ((home, title, member), away) = (sandbox.library("presence").await, sandbox.cabinet("presence", 4).await);
        let manager = sandbox.staff("away", "manager", json!([away.shop_id])).await;
        let loan = away.begin_return(&member, &home.borrow(&member, &title).await).await;
        let count = |cell| json!({"counts": [{"cell": cell, "copy_id": loan["copy_id"]}]});
        manager.refused(422, "invalid_input", &away.path("/stocktakes"), count(2)).await;
        manager.post(&away.path("/stocktakes"), count(1)).await;
        has(&member.order(&loan).await, json!({"state": "settled"}));
    });
}
