//! The example of a fifth line, run beside the other four, and the page that quotes it.

use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use futures_util::future::join_all;
use platform::checks;

use crate::support::*;

/// A shop whose bank has two lockers at 10 yuan.
struct Station<'a> {
    sandbox: &'a Sandbox,
    bank: Value,
    board: Device,
}

impl Deref for Station<'_> {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        self.sandbox
    }
}

fn at_a_station(test: impl AsyncFnOnce(&Station<'_>)) {
    scenario_adding(
        |_, additions| additions.lines.push(Arc::new(lockers::Lockers)),
        async |sandbox| {
            let shop = sandbox.shop(json!({"name": "东站"})).await;
            let board = json!({"shop_id": shop["id"], "name": "Board", "driver": "wuren", "outputs": []});
            let mut board = Device::new(&sandbox.owner.post("/admin/devices", board).await);
            let bank = sandbox.owner.post("/admin/locker-banks", bank_input(&shop["id"], &board.id)).await;
            board.connect(sandbox).await;
            test(&Station { sandbox, bank, board }).await;
        },
    );
}

fn bank_input(shop_id: &Value, device_id: &str) -> Value {
    json!({"shop_id": shop_id, "device_id": device_id, "name": "A", "lockers": 2, "price": 1000})
}

impl Station<'_> {
    fn request(&self) -> Value {
        json!({"bank_id": self.bank["id"]})
    }

    async fn rent(&self) -> (Caller, Value) {
        let guest = self.member().await;
        let order = guest.post("/rentals", self.request()).await;
        (guest, order)
    }

    async fn faults(&self) -> Vec<&str> {
        let app = &self.server().app;
        checks::run(&app.db, app.modules()).await.unwrap().iter().map(|violation| violation.fault).collect()
    }
}

fn finish(order: &Value) -> String {
    format!("/rentals/{}/finish", id(order))
}

#[test]
fn a_guest_rents_a_locker_opens_it_and_gives_it_back() {
    at_a_station(async |station| {
        let (guest, order) = station.rent().await;
        has(&order, json!({"kind": "rental", "locker": 1, "due": 1000}));
        guest.cannot(&order, "open", "wrong_state").await;
        guest.pay(&order).await;

        guest.act(&order, "open").await;
        has(&station.board.receives(1, "open").await[0], json!({"channel": 1}));
        guest.sees(&order, json!({"state": "in_use", "unlock_state": "opened"})).await;
        guest.cannot(&order, "cancel", "wrong_state").await;
        station.member().await.refused(404, "not_found", &finish(&order), Value::Null).await;

        has(&guest.post(&finish(&order), Value::Null).await, json!({"state": "completed", "total": 1000}));
        guest.cannot(&order, "open", "wrong_state").await;
        has(&station.rent().await.1, json!({"locker": 1}));
    });
}

#[test]
fn no_locker_is_rented_twice_and_the_checks_would_notice() {
    at_a_station(async |station| {
        let (guests, request) = (join_all((1..=6).map(|_| station.member())).await, station.request());
        let answers = join_all(guests.iter().map(|guest| guest.send("POST", "/rentals", &request))).await;
        let count = |field: &str, value: Value| answers.iter().filter(|(_, answer)| answer[field] == value).count();
        assert_eq!(
            [count("locker", json!(1)), count("locker", json!(2)), count("code", json!("no_free_locker"))],
            [1, 1, 4]
        );
        let winner = answers.iter().position(|(status, _)| *status == 201).unwrap();
        guests[winner].refused(403, "too_many_unpaid", "/rentals", request).await;

        assert!(station.sql("update rentals set locker = 1").await.is_err());
        station.sql("update rentals set held = false").await.unwrap();
        assert_eq!(station.faults().await, ["a rental's state does not match what it holds"]);
        station.sql("update rentals set held = true").await.unwrap();
    });
}

#[test]
fn late_money_gets_another_locker_or_goes_back() {
    at_a_station(async |station| {
        let ((lucky, first), (unlucky, second)) = (station.rent().await, station.rent().await);
        let payments = [lucky.start_payment(&first).await, unlucky.start_payment(&second).await];
        station.clock("11-03 09:05").await;
        lucky.sees(&first, json!({"state": "expired"})).await;
        has(&station.rent().await.1, json!({"locker": 1}));

        lucky.succeed(&payments[0]).await;
        lucky.sees(&first, json!({"state": "paid", "locker": 2})).await;
        unlucky.succeed(&payments[1]).await;
        unlucky.sees(&second, json!({"state": "expired", "refunded": 1000})).await;
    });
}

#[test]
fn a_guest_whose_locker_stays_shut_is_told_and_can_cancel() {
    at_a_station(async |station| {
        let (guest, order) = station.rent().await;
        guest.pay(&order).await;
        station.board.set_mute(true);
        guest.act(&order, "open").await;
        let unlock = station.board.receives(1, "open").await.remove(0);
        station.clock("11-03 09:01").await;
        guest.sees(&order, json!({"state": "paid", "unlock_state": "failed"})).await;
        let alerts = async || station.owner.get("/admin/alerts?resolved=false").await["items"].clone();
        has(&alerts().await, json!([{"kind": "unlock_failed", "place": "A #1"}]));

        guest.act(&order, "cancel").await;
        guest.sees(&order, json!({"state": "cancelled", "refunded": 1000})).await;
        station.board.ack(&unlock, true).await;
        has(&alerts().await, json!([{"kind": "opened_after_refund"}]));
    });
}

#[test]
fn staff_refund_a_rental_in_any_state_and_luggage_stays_within_reach() {
    at_a_station(async |station| {
        for state in ["cancelled", "completed", "in_use"] {
            let (guest, order) = station.rent().await;
            guest.pay(&order).await;
            if state != "cancelled" {
                guest.act(&order, "open").await;
                guest.sees(&order, json!({"state": "in_use"})).await;
            }
            if state == "completed" {
                guest.post(&finish(&order), Value::Null).await;
            }
            station.owner.desk(&order, "refund", json!({})).await;
            guest.sees(&order, json!({"state": state, "total": 0, "refunded": 1000})).await;
            if state == "in_use" {
                guest.act(&order, "open").await;
                station.board.receives(3, "open").await;
            }
        }
    });
}

#[test]
fn a_bank_is_validated_and_has_its_device_to_itself() {
    at_a_station(async |station| {
        let (owner, shop_id, device_id) = (&station.owner, &station.bank["shop_id"], &station.board.id);
        for (field, wrong) in
            [("lockers", json!({"lockers": 0})), ("price", json!({"price": 0})), ("device_id", json!({}))]
        {
            let input = merge(bank_input(shop_id, device_id), wrong);
            has(&owner.refused(422, "invalid_input", "/admin/locker-banks", input).await, json!({"field": field}));
        }
        let cabinet =
            json!({"shop_id": shop_id, "name": "Books", "cells": 2, "device_id": device_id, "sensing": "door"});
        has(&owner.refused(422, "invalid_input", "/admin/cabinets", cabinet).await, json!({"field": "device_id"}));
        let listed = station.anyone.get(&format!("/shops/{}/locker-banks", shop_id.as_str().unwrap())).await;
        assert_eq!(items(&listed), std::slice::from_ref(&station.bank));
    });
}

/// A block of code names its file after its language, and is a run of that file's lines.
#[test]
fn the_page_quotes_the_code_as_it_is() {
    let read = |path| std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)).unwrap();
    let page = read("docs/fifth-line.md");
    let blocks = Vec::from_iter(page.split("```").skip(1).step_by(2).filter(|block| !block.starts_with("sh\n")));
    assert!(!blocks.is_empty());
    for block in blocks {
        let (heading, quote) = block.split_once('\n').unwrap();
        let (_, path) = heading.split_once(' ').expect("a block names no file");
        let file = read(path);
        let [code, quoted] = [&*file, quote].map(|text| Vec::from_iter(text.lines().map(str::trim)));
        assert!(code.windows(quoted.len()).any(|run| run == quoted), "{path} no longer has:\n{quote}");
    }
}
