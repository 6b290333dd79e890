use platform::checks;

use super::*;

#[test]
fn a_cabinet_is_set_up_edited_and_retired() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        let owner = &sandbox.owner;
        let input = json!({"shop_id": cabinet.shop_id, "name": "西门", "cells": 4, "device_id": cabinet.device.id, "sensing": "tag"});
        owner.refused(409, "device_taken", "/admin/cabinets", input.clone()).await;
        for (field, value) in [
            ("cells", json!(0)),
            ("cells", json!(3)),
            ("sensing", json!("sonar")),
            ("device_id", json!("dev_0000000000")),
        ] {
            has(
                &owner.send("PUT", &cabinet.path(""), &merge(input.clone(), json!({field: value}))).await.1,
                json!({"status": 422, "field": field}),
            );
        }
        has(
            &owner.get("/admin/cabinets").await["items"],
            json!([{"fill": "too_empty", "free_cells": 3, "online": true}]),
        );
        let place = |cell| merge(cabinet.request(&title), json!({"cell": cell}));
        owner.refused(409, "cell_taken", "/admin/copies", place(1)).await;
        has(&owner.refused(422, "invalid_input", "/admin/copies", place(5)).await, json!({"field": "cell"}));
        let same_tag = json!({"tag": format!("{}-1", cabinet.id).to_uppercase()});
        owner.refused(409, "duplicate_tag", "/admin/copies", merge(place(2), same_tag)).await;
        for (cell, fill) in [(2, "balanced"), (3, "balanced"), (4, "too_full")] {
            owner.post("/admin/copies", place(cell)).await;
            has(&owner.get(&cabinet.path("")).await, json!({"fill": fill}));
        }
        has(
            &owner.call("PUT", &cabinet.path(""), merge(input, json!({"cells": 6}))).await,
            json!({"name": "西门", "free_cells": 2}),
        );

        // A street door on a cell's channel would open it for any guest of the shop.
        let wired = |channel| json!({"shop_id": cabinet.shop_id, "name": "C", "driver": "wuren", "outputs": [{"channel": channel, "role": "street_door"}]});
        has(&owner.send("PUT", &cabinet.device.path(""), &wired(6)).await.1, json!({"field": "outputs"}));
        owner.call("PUT", &cabinet.device.path(""), wired(7)).await;

        let held = cabinet.reserve(&member, &title).await;
        assert_eq!(
            each(&owner.get(&format!("/admin/loans?open=true&cabinet_id={}", cabinet.id)).await, "id"),
            json!([held["id"]])
        );
        has(&sandbox.anyone.get("/site").await, json!({"offerings": ["loan"]}));
        owner.post(&cabinet.path("/retire"), Value::Null).await;
        has(
            &member.refused(422, "invalid_input", "/loans", cabinet.request(&title)).await,
            json!({"field": "cabinet_id"}),
        );
        has(&sandbox.anyone.get("/titles").await["items"], json!([{"available": 0}]));
        has(&sandbox.anyone.get("/site").await, json!({"offerings": []}));
        cabinet.pick_up(&member, &held).await;
    });
}

#[test]
fn a_cell_out_of_service_is_used_for_nothing_and_its_reservation_is_called_off() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        let path = async |cell| format!("/admin/cells/{}/service", id(&cabinet.cell(cell).await));
        let set =
            async |cell, service| sandbox.owner.post(&path(cell).await, because(json!({"service": service}))).await;
        let held = cabinet.reserve(&member, &title).await;
        set(1, "maintenance").await;
        has(&member.order(&held).await, json!({"state": "cancelled", "blameless": true}));
        has(&notices(&member, "loan").await, json!([{"occasion": "called_off"}]));
        member.refused(409, "no_copy", "/loans", cabinet.request(&title)).await;
        has(&set(1, "in_service").await["grid"][0], json!({"state": "occupied"}));

        let loan = cabinet.reserve(&member, &title).await;
        cabinet.open(&member, &loan).await;
        sandbox.owner.refused(409, "cell_in_use", &path(1).await, because(json!({"service": "disabled"}))).await;
        sandbox.owner.refused(409, "cell_in_use", &copy_path(&loan, "/remove"), json!({})).await;
        cabinet.shut(&loan, cabinet.empty()).await;
        set(1, "disabled").await;
        has(&set(2, "maintenance").await, json!({"out_of_service_cells": 2}));
        has(&cabinet.give_back(&member, &loan).await, json!({"cell": 3}));
    });
}

#[test]
fn a_cell_that_staff_have_opened_is_offered_again_when_it_closes_on_what_is_recorded() {
    scenario(async |sandbox| {
        let (cabinet, title, member) =
            (sandbox.cabinet("presence", 2).await, sandbox.title(json!({})).await, sandbox.member().await);
        let copy =
            sandbox.owner.post("/admin/copies", merge(cabinet.request(&title), json!({"cell": 1, "open": true}))).await;
        cabinet.device.receives(1, "open").await;
        member.refused(409, "no_copy", "/loans", cabinet.request(&title)).await;
        cabinet.shut(&copy, json!({"occupied": true})).await;
        let held = cabinet.reserve(&member, &title).await;

        has(
            &sandbox.owner.post(&copy_path(&copy, "/remove"), json!({"open": true})).await,
            json!({"state": "removed", "cell": null}),
        );
        has(&member.order(&held).await, json!({"state": "cancelled"}));
        cabinet.device.receives(2, "open").await;
        // They forget to take it out.
        cabinet.shut(&copy, json!({"occupied": true})).await;
        sandbox.clock("11-03 09:09").await;
        assert_eq!(sandbox.open_alerts().await, json!([]));
        has(&sandbox.anyone.get(&format!("/cabinets/{}", cabinet.id)).await, json!({"free_cells": 1}));
        sandbox.clock("11-03 09:10").await;
        assert_eq!(sandbox.open_alerts().await, json!(["cell_mismatch"]));
        sandbox.owner.post(&copy_path(&copy, "/shelve"), merge(cabinet.here(), json!({"cell": 1}))).await;
        assert_eq!(sandbox.open_alerts().await, json!([]));
        cabinet.reserve(&member, &title).await;
    });
}

#[test]
fn a_book_that_leaves_without_an_unlock_is_nobodys_loan() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        let held = cabinet.reserve(&member, &title).await;
        cabinet.shut(&held, json!({"occupied": false})).await;
        has(&member.order(&held).await, json!({"state": "cancelled", "blameless": true}));
        has(&sandbox.alerts("cell_mismatch").await, json!([{"place": "东门 #1", "resolved": false}]));
        member.refused(409, "no_copy", "/loans", cabinet.request(&title)).await;
        cabinet.count(json!([{"cell": 1, "copy_id": null}])).await;
        assert_eq!(sandbox.open_alerts().await, json!(["copy_missing"]));
        sandbox.owner.post(&copy_path(&held, "/remove"), json!({})).await;
        assert_eq!(sandbox.open_alerts().await, json!([]));

        let blind = sandbox.cabinet("door", 1).await;
        blind.device.report("door_opened", json!({"channel": 1})).await;
        sandbox.clock("11-03 09:10").await;
        assert_eq!(sandbox.open_alerts().await, json!(["door_left_open", "opened_unasked"]));
        blind.device.report("door_closed", json!({"channel": 1})).await;
        assert_eq!(sandbox.open_alerts().await, json!(["opened_unasked"]));
        blind.count(json!([{"cell": 1, "copy_id": null}])).await;
        assert_eq!(sandbox.open_alerts().await, json!([]));
    });
}

#[test]
fn a_stocktake_moves_copies_and_ends_the_loans_of_those_that_are_back() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("door").await;
        let loan = cabinet.borrow(&member, &title).await;
        let (second, third) = (cabinet.stock(&title, 2).await, cabinet.stock(&title, 3).await);
        let twice = json!({"counts": [{"cell": 1, "copy_id": second["id"]}, {"cell": 2, "copy_id": second["id"]}]});
        has(
            &sandbox.owner.refused(422, "invalid_input", &cabinet.path("/stocktakes"), twice).await,
            json!({"field": "counts[1].copy_id"}),
        );
        let unsaid = json!({"counts": [{"cell": 2}]});
        has(
            &sandbox.owner.refused(422, "invalid_input", &cabinet.path("/stocktakes"), unsaid).await,
            json!({"field": "counts[0].copy_id"}),
        );

        let found = [&Value::Null, &third["id"], &second["id"], &loan["copy_id"]];
        let grid =
            cabinet.count((1..).zip(found).map(|(cell, copy)| json!({"cell": cell, "copy_id": copy})).collect()).await;
        has(&grid, json!({"counted_at": at("11-03 09:00"), "grid": found.map(|copy| json!({"copy": {"id": copy}}))}));
        has(&member.order(&loan).await, json!({"state": "settled"}));
        assert_eq!(sandbox.owner.get("/admin/alerts").await["items"], json!([]));
    });
}

#[test]
fn the_sweep_believes_a_tag_that_answers_a_query() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("tag").await;
        let loan = cabinet.borrow(&member, &title).await;
        sandbox.owner.post(&cabinet.path("/sweep"), Value::Null).await;
        eventually(json!(4), async || cabinet.device.received("query").len().into()).await;
        let cell = cabinet.device.received("query")[3]["channel"].as_u64().unwrap() as usize;
        cabinet.device.answer(json!({"open": false, "occupied": true, "tag": "a stranger"})).await;
        assert_eq!(sandbox.open_alerts().await, json!(["cell_mismatch"]));

        sandbox.clock("11-03 09:59").await;
        let asked = eventually(json!(5), async || cabinet.device.received("query").len().into()).await;
        cabinet.device.sync().await;
        sandbox.clock("11-03 10:00").await;
        cabinet.device.receives(asked.as_u64().unwrap() as usize + 1, "query").await;
        cabinet.device.answer(cabinet.holding(&loan).await).await;
        has(&member.order(&loan).await, json!({"state": "settled", "returned_at": at("11-03 09:00")}));
        has(&cabinet.cell(cell).await, json!({"state": "occupied", "doubted_at": null}));
        assert_eq!(sandbox.open_alerts().await, json!([]));
    });
}

async fn faults(sandbox: &Sandbox) -> Vec<&'static str> {
    let app = &sandbox.server().app;
    checks::run(&app.db, app.modules()).await.unwrap().iter().map(|violation| violation.fault).collect()
}

#[test]
fn the_sweep_mends_records_that_disagree_and_alerts_on_the_rest() {
    scenario(async |sandbox| {
        sandbox.change_settings("lending", json!({"hold_minutes": 600})).await;
        let (cabinet, title, member) = sandbox.library("presence").await;
        let (out, _) = (cabinet.borrow(&member, &title).await, cabinet.stock(&title, 2).await);
        let (held, _) = (cabinet.reserve(&member, &title).await, cabinet.stock(&title, 3).await);
        sandbox.sql("update cells set order_id = null where number = 2").await.unwrap();
        assert_eq!(
            faults(sandbox).await,
            ["a loan does not have the cell that it holds", "a cell is reserved for nobody"]
        );
        sandbox.clock("11-03 10:00").await;
        has(&member.order(&held).await, json!({"state": "cancelled", "blameless": true}));
        has(&cabinet.cell(2).await, json!({"state": "occupied"}));
        sandbox.check("after the sweep").await;

        let third = cabinet.cell(3).await["copy"].clone();
        sandbox
            .sql("update cells set copy_id = (select id from copies where state = 'on_loan') where number = 3")
            .await
            .unwrap();
        assert_eq!(
            faults(sandbox).await,
            ["a cell holds a copy that is somewhere else", "a shelved copy is in no cell"]
        );
        sandbox.clock("11-03 11:00").await;
        has(&sandbox.alerts("records_disagree").await, json!([{"note": "#3", "resolved": false}]));
        has(&cabinet.cell(3).await, json!({"state": "maintenance"}));
        cabinet.count(json!([{"cell": 3, "copy_id": third["id"]}])).await;
        sandbox.clock("11-03 12:00").await;
        has(&member.order(&out).await, json!({"state": "borrowed"}));
        assert_eq!(sandbox.open_alerts().await, json!([]));
    });
}

#[test]
fn the_check_notices_a_copy_a_loan_or_credit_that_has_been_tampered_with() {
    scenario(async |sandbox| {
        let (cabinet, title, member) = sandbox.library("presence").await;
        cabinet.borrow(&member, &title).await;
        for (statement, undo, fault) in [
            ("update members set credit = 99", "update members set credit = 100", "credit differs from its entries"),
            (
                "update loans set is_open = false",
                "update loans set is_open = true",
                "a copy is out without a loan, or on loan without being out",
            ),
            (
                "update loans set disputed = true",
                "update loans set disputed = false",
                "a loan and its dispute disagree",
            ),
            (
                "update loans set paid_to_owner = 1",
                "update loans set paid_to_owner = 0",
                "what a copy's owner was paid differs from the ledger",
            ),
            (
                "update cells set state = 'occupied'",
                "update cells set state = 'free'",
                "a cell's state does not fit what it holds",
            ),
        ] {
            sandbox.sql(statement).await.unwrap();
            assert!(faults(sandbox).await.contains(&fault), "{statement}");
            sandbox.sql(undo).await.unwrap();
        }
    });
}
