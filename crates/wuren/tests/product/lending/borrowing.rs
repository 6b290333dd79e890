use super::*;

#[test]
fn a_reservation_becomes_a_loan_when_the_door_closes_on_an_empty_cell() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        let loan = cabinet.reserve(&member, &title).await;
        has(
            &loan,
            json!({"kind": "loan", "state": "awaiting_pickup", "cell": 1, "held_until": at("11-03 09:30"), "due": 0}),
        );
        assert!(loan["pickup_code"].as_str().is_some_and(|code| code.len() == 6 && code.parse::<u32>().is_ok()));
        sandbox.member().await.refused(409, "no_copy", "/loans", cabinet.request(&title)).await;

        assert_eq!(member.send("POST", &order_path(&loan, "open"), &Value::Null).await.0, 202);
        has(&cabinet.device.receives(1, "open").await[0], json!({"channel": 1}));
        cabinet.shut(&loan, json!({"occupied": true})).await;
        has(&member.order(&loan).await, json!({"state": "awaiting_pickup", "awaits_report": false}));

        sandbox.clock("11-03 09:10").await;
        let loan = cabinet.pick_up(&member, &loan).await;
        has(&loan, json!({"picked_up_at": at("11-03 09:10"), "due_at": at("11-10 09:10"), "pickup_code": null}));
        member.cannot(&loan, "open", "wrong_state").await;
        member.cannot(&loan, "cancel", "wrong_state").await;
        let journal = sandbox.owner.get(&format!("/admin/cells/{}/journal", id(&cabinet.cell(1).await))).await;
        assert_eq!(each(&journal, "event"), json!(["empty", "unlocked", "unlocked", "reserve", "fill", "created"]));
        assert_eq!(sandbox.open_alerts().await, json!([]));
    });
}

#[test]
fn any_closing_starts_the_loan_on_a_cabinet_that_senses_only_its_doors() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("door").await;
        let loan = cabinet.reserve(&member, &title).await;
        cabinet.open(&member, &loan).await;
        cabinet.shut(&loan, json!({"occupied": true})).await;
        has(&member.order(&loan).await, json!({"state": "borrowed"}));
    });
}

#[test]
fn a_member_needs_credit_no_debt_and_room_under_the_limit() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        for cell in 2..=4 {
            cabinet.stock(&title, cell).await;
        }
        let (out, _) = (cabinet.borrow(&member, &title).await, cabinet.reserve(&member, &title).await);
        let held = cabinet.reserve(&member, &title).await;
        member.refused(403, "loan_limit", "/loans", cabinet.request(&title)).await;
        has(&member.act(&held, "cancel").await, json!({"state": "cancelled", "pickup_code": null}));

        set_credit(sandbox, &member, 59).await;
        member.refused(403, "low_credit", "/loans", cabinet.request(&title)).await;
        set_credit(sandbox, &member, 60).await;
        member.act(&cabinet.reserve(&member, &title).await, "cancel").await;

        member.act_with(&out, "declare", json!({"loss": "lost"})).await;
        has(
            &member.refused(403, "unpaid_debt", "/loans", cabinet.request(&title)).await,
            json!({"order_id": out["id"]}),
        );
        assert_eq!(each(&member.get("/loans?open=true").await, "state"), json!(["awaiting_pickup"]));
    });
}

#[test]
fn a_reservation_that_is_not_picked_up_expires_and_costs_credit() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        let loan = cabinet.reserve(&member, &title).await;
        sandbox.clock("11-03 09:29:59").await;
        has(&member.order(&loan).await, json!({"state": "awaiting_pickup"}));
        sandbox.clock("11-03 09:30").await;
        has(&member.order(&loan).await, json!({"state": "expired", "total": 0}));
        assert_eq!(credit_changes(&member).await, json!([["no_show", -5]]));
        member.cannot(&loan, "open", "wrong_state").await;
        cabinet.reserve(&sandbox.member().await, &title).await;
    });
}

#[test]
fn a_pickup_that_is_reported_after_the_expiry_starts_the_loan_and_undoes_the_penalty() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        let (loan, other) = (cabinet.reserve(&member, &title).await, sandbox.member().await);
        sandbox.clock("11-03 09:25").await;
        cabinet.open(&member, &loan).await;
        member.cannot(&loan, "cancel", "wrong_state").await;
        sandbox.clock("11-03 09:46").await;
        has(&member.order(&loan).await, json!({"state": "expired", "awaits_report": true}));
        assert_eq!(member.credit().await, 95);
        other.refused(409, "no_copy", "/loans", cabinet.request(&title)).await;
        has(&cabinet.cell(1).await, json!({"state": "reserved_for_pickup", "awaiting": "pickup"}));
        let alert = &sandbox.alerts("cell_unreported").await[0];
        has(
            alert,
            json!({"order_id": loan["id"], "place": "东门 #1", "note": "测试用户 +8613900000000", "resolved": false}),
        );

        cabinet.shut(&loan, json!({"occupied": false, "at": at("11-03 09:26")})).await;
        has(&member.order(&loan).await, json!({"state": "borrowed", "due_at": at("11-10 09:26")}));
        assert_eq!(credit_changes(&member).await, json!([["no_show", -5], ["no_show", 5]]));
        assert_eq!(sandbox.open_alerts().await, json!(["clock_skew"]));
    });
}

#[test]
fn an_expired_reservation_lets_go_once_the_book_is_known_to_be_inside() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        let loan = cabinet.reserve(&member, &title).await;
        cabinet.open(&member, &loan).await;
        sandbox.clock("11-03 09:40").await;
        cabinet.device.receives(3, "query").await;
        cabinet.device.answer(json!({"open": false, "occupied": true})).await;
        has(&member.order(&loan).await, json!({"state": "expired", "awaits_report": false}));
        assert_eq!((member.credit().await, sandbox.open_alerts().await), (95, json!([])));

        let (next, other) = (sandbox.member().await, sandbox.member().await);
        let loan = cabinet.reserve(&next, &title).await;
        cabinet.open(&next, &loan).await;
        sandbox.clock("11-03 11:00").await;
        has(&sandbox.finds(&loan, "taken").await, json!({"state": "borrowed", "due_at": at("11-10 09:40")}));
        assert_eq!(next.credit().await, 100);
        other.refused(409, "no_copy", "/loans", cabinet.request(&title)).await;
    });
}

#[test]
fn events_that_come_twice_or_out_of_order_change_nothing() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        let loan = cabinet.reserve(&member, &title).await;
        cabinet.open(&member, &loan).await;
        // The book was taken out and put back, and the reports arrive last first.
        cabinet.shut(&loan, json!({"id": "back", "seq": 104, "occupied": true})).await;
        cabinet.shut(&loan, json!({"seq": 102, "occupied": false})).await;
        cabinet.device.report("door_opened", json!({"seq": 101, "channel": 1})).await;
        has(&member.order(&loan).await, json!({"state": "awaiting_pickup", "awaits_report": false}));
        has(&cabinet.cell(1).await, json!({"open_since": null, "doubted_at": null}));

        cabinet.open(&member, &loan).await;
        cabinet.shut(&loan, json!({"id": "back", "seq": 104, "occupied": true})).await;
        has(&member.order(&loan).await, json!({"awaits_report": true}));
        for _ in 0..2 {
            cabinet.shut(&loan, json!({"id": "gone", "seq": 106, "occupied": false})).await;
        }
        let returning = cabinet.begin_return(&member, &loan).await;
        cabinet.shut(&returning, json!({"id": "gone", "seq": 106, "occupied": false})).await;
        cabinet.shut(&returning, json!({"seq": 105, "occupied": true})).await;
        has(&member.order(&loan).await, json!({"state": "returning"}));
        let events = each(&sandbox.journal(&loan).await, "event");
        assert_eq!(events.as_array().unwrap().iter().filter(|event| *event == "pick_up").count(), 1);
    });
}

#[test]
fn a_pickup_is_dated_between_its_unlock_and_now_whatever_the_cabinets_clock_says() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        cabinet.stock(&title, 2).await;
        cabinet.stock(&title, 3).await;
        for (reported, after_unlock) in [(NEVER_SET, 0), ("2031-01-01T00:00:00Z", 40)] {
            let (loan, unlocked_at) = (cabinet.reserve(&member, &title).await, sandbox.now());
            cabinet.open(&member, &loan).await;
            sandbox.wait(seconds(40)).await;
            cabinet.shut(&loan, json!({"occupied": false, "at": reported})).await;
            has(&member.order(&loan).await, json!({"due_at": unlocked_at + seconds(after_unlock) + days(7)}));
            has(&sandbox.alerts("clock_skew").await, json!([{"resolved": false, "note": reported, "place": "东门"}]));
        }
        cabinet.borrow(&member, &title).await;
        assert_eq!(sandbox.open_alerts().await, json!([]));
    });
}

#[test]
fn a_lock_that_fails_lets_the_member_cancel_and_costs_no_credit() {
    scenario(async |sandbox| {
        let (mut cabinet, title, member) = sandbox.library("presence").await;
        cabinet.stock(&title, 2).await;
        let loans = [cabinet.reserve(&member, &title).await, cabinet.reserve(&member, &title).await];
        cabinet.device.unplug();
        eventually(json!({"online": false}), async || cabinet.device.view(sandbox).await).await;
        for loan in &loans {
            member.act(loan, "open").await;
        }
        sandbox.wait(seconds(30)).await;
        has(
            &member.order(&loans[0]).await,
            json!({"state": "awaiting_pickup", "unlock": "failed", "awaits_report": false}),
        );
        has(&sandbox.alerts("unlock_failed").await[1], json!({"place": "东门 #1", "order_id": loans[0]["id"]}));
        member.act(&loans[0], "cancel").await;
        sandbox.clock("11-03 10:00").await;
        has(&member.order(&loans[1]).await, json!({"state": "expired", "blameless": true}));
        assert_eq!(member.credit().await, 100);
    });
}

#[test]
fn the_code_opens_the_cell_and_wrong_ones_lock_the_keypad_but_not_the_app() {
    scenario(async |sandbox| {
        sandbox.change_settings("lending", json!({"hold_minutes": 120})).await;
        let (cabinet, title, member) = sandbox.library("presence").await;
        let loan = cabinet.reserve(&member, &title).await;
        let enter = async |code: &Value| cabinet.device.report("code_entered", json!({"code": code})).await;
        let unlocks = async || items(&sandbox.owner.get(&cabinet.device.path("/commands")).await).len();
        let guess = async |times| {
            for _ in 0..times {
                enter(&json!("12345")).await;
            }
        };
        guess(4).await;
        sandbox.wait(minutes(10)).await;
        guess(4).await;
        enter(&loan["pickup_code"]).await;
        cabinet.device.receives(1, "open").await;
        cabinet.shut(&loan, json!({"occupied": true})).await;

        guess(1).await;
        has(&sandbox.owner.get(&cabinet.path("")).await, json!({"keypad_locked_until": at("11-03 09:20")}));
        sandbox.clock("11-03 09:19:59").await;
        enter(&loan["pickup_code"]).await;
        assert_eq!(unlocks().await, 1);
        cabinet.open(&member, &loan).await;
        cabinet.shut(&loan, json!({"occupied": true})).await;

        sandbox.clock("11-03 09:20").await;
        // Whoever typed it a minute ago may have left.
        cabinet.device.report("code_entered", json!({"code": loan["pickup_code"], "at": at("11-03 09:19")})).await;
        assert_eq!(unlocks().await, 2);
        cabinet.device.report("code_entered", json!({"code": loan["pickup_code"], "at": NEVER_SET})).await;
        cabinet.device.receives(3, "open").await;
        let journal = sandbox.journal(&loan).await;
        has(
            &journal["items"][1],
            json!({"event": "unlock_requested", "actor": format!("device:{}", cabinet.device.id)}),
        );
    });
}

#[test]
fn a_late_code_opens_nothing_under_a_clock_that_was_never_set() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        let code = cabinet.reserve(&member, &title).await["pickup_code"].clone();
        cabinet.device.report("heartbeat", json!({"at": NEVER_SET})).await;
        sandbox.wait(minutes(20)).await;
        cabinet.device.report("code_entered", json!({"code": code, "at": "1970-01-01T00:01:00Z"})).await;
        assert_eq!(sandbox.owner.get(&cabinet.device.path("/commands")).await["items"], json!([]));
        cabinet.device.report("code_entered", json!({"code": code, "at": "1970-01-01T00:20:00Z"})).await;
        cabinet.device.receives(1, "open").await;
    });
}

#[test]
fn a_tablet_tries_codes_for_its_own_cabinet_only() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        let (loan, elsewhere) = (cabinet.reserve(&member, &title).await, sandbox.cabinet("door", 1).await);
        let key_of = async |cabinet: &Cabinet| {
            sandbox.owner.post(&cabinet.path("/keypad-key"), Value::Null).await["key"].clone()
        };
        let (old, key, other) = (key_of(&cabinet).await, key_of(&cabinet).await, key_of(&elsewhere).await);
        let enter = async |key: &Value| {
            sandbox.anyone.post("/keypad/codes", json!({"key": key, "code": loan["pickup_code"]})).await
        };
        sandbox.anyone.refused(403, "unknown_keypad", "/keypad/view", json!({"key": old})).await;
        for tries_left in (1..5).rev() {
            has(&enter(&other).await, json!({"outcome": "wrong", "tries_left": tries_left}));
        }
        has(&enter(&other).await, json!({"outcome": "locked", "locked_until": at("11-03 09:10")}));

        let opening = enter(&key).await;
        has(&opening, json!({"outcome": "opening", "cell": 1}));
        let view = async |key: &Value| {
            sandbox.anyone.post("/keypad/view", json!({"key": key, "unlock_id": opening["unlock_id"]})).await
        };
        eventually(json!({"unlock": "opened", "cabinet": {"id": cabinet.id}}), async || view(&key).await).await;
        has(&view(&other).await, json!({"unlock": null}));
    });
}

#[test]
fn a_deposit_is_paid_first_covers_the_fine_and_comes_back() {
    scenario(async |sandbox| {
        sandbox.change_settings("lending", json!({"own": terms(json!({"deposit": 2000}))})).await;
        let (cabinet, title, member) = sandbox.library("presence").await;
        let loan = cabinet.reserve(&member, &title).await;
        has(&loan, json!({"state": "pending_payment", "due": 2000, "pickup_code": null}));
        member.cannot(&loan, "open", "wrong_state").await;
        // A loan keeps the rules that it was made under.
        sandbox.change_settings("lending", json!({"own": terms(json!({"daily_fine": 999, "loan_days": 1}))})).await;
        sandbox.clock("11-03 09:20").await;
        member.pay(&loan).await;
        has(&member.order(&loan).await, json!({"state": "awaiting_pickup", "held_until": at("11-03 09:50")}));
        cabinet.pick_up(&member, &loan).await;
        sandbox.clock("11-11 09:00").await;
        has(&cabinet.give_back(&member, &loan).await, json!({"state": "settled", "total": 50, "due": 0}));
        member.sees(&loan, json!({"paid": 2000, "refunded": 1950})).await;
    });
}

#[test]
fn a_late_deposit_revives_the_reservation_only_while_the_copy_is_free() {
    scenario(async |sandbox| {
        sandbox.change_settings("lending", json!({"own": terms(json!({"deposit": 2000}))})).await;
        let (cabinet, title, member) = sandbox.library("presence").await;
        let lapse = async || {
            let loan = cabinet.reserve(&member, &title).await;
            let payment = member.start_payment(&loan).await;
            sandbox.wait(minutes(30)).await;
            (loan, payment)
        };
        let ((first, early), (second, late)) = (lapse().await, lapse().await);
        assert_eq!(member.credit().await, 100);
        member.succeed(&early).await;
        has(&member.order(&first).await, json!({"state": "awaiting_pickup"}));
        member.succeed(&late).await;
        member.sees(&second, json!({"state": "expired", "refunded": 2000})).await;
        sandbox.wait(minutes(30)).await;
        member.sees(&first, json!({"state": "expired", "refunded": 2000})).await;
        assert_eq!(member.credit().await, 95);
    });
}
