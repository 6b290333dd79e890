//! Seeded weeks in a library whose network loses, delays and repeats what cabinets say. The simulation keeps its own
//! record of where each book is, and at the end holds the server's against it.

use std::collections::BTreeSet;

use base::Moment;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::*;

const SEEDS: u64 = 6;
const STEPS: usize = 170;
const CELLS: usize = 6;

/// An action is drawn as often as it is listed.
const ACTIONS: &str = "borrow borrow borrow borrow borrow borrow pick-up pick-up return return return return return return return \
    cancel renew queue pay pay pay lose dispute shut-door pilfer count seconds seconds minutes minutes minutes days";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Cell(usize, usize),
    Member(usize),
    Stranger,
}

struct Book {
    copy: Value,
    place: Place,
}

struct Hardware {
    cabinet: Cabinet,
    sensing: &'static str,
    /// `None` for a clock that was never set.
    clock_lag: Option<base::Duration>,
    names_unlocks: bool,
    /// The unlock behind each open door.
    open: [Option<Value>; CELLS],
    obeyed: BTreeSet<String>,
    seq: u64,
}

struct Letter {
    arrives_at: Moment,
    cabinet: usize,
    leaf: &'static str,
    payload: Value,
}

struct World<'a> {
    sandbox: &'a Sandbox,
    random: StdRng,
    hardware: Vec<Hardware>,
    books: Vec<Book>,
    members: Vec<Caller>,
    post: Vec<Letter>,
    trouble: f64,
}

impl<'a> World<'a> {
    async fn new(sandbox: &'a Sandbox, seed: u64) -> Self {
        let (mut random, mut hardware, mut books, mut members) =
            (StdRng::seed_from_u64(seed), Vec::new(), Vec::new(), Vec::new());
        sandbox
            .change_settings("lending", json!({"least_credit": 0, "own": terms(json!({"deposit": seed % 2 * 1000}))}))
            .await;
        let titles = [
            sandbox.title(json!({})).await,
            sandbox.title(json!({"price": 300})).await,
            sandbox.title(json!({})).await,
        ];
        for (index, sensing) in ["tag", "presence", "door"].into_iter().enumerate() {
            let cabinet = sandbox.cabinet(sensing, CELLS as u16).await;
            cabinet.device.set_mute(true);
            for cell in 1..=4 {
                books.push(Book {
                    copy: cabinet.stock(&titles[cell % 3], cell as u16).await,
                    place: Place::Cell(index, cell),
                });
            }
            let clock_lag = *[Some(seconds(0)), Some(seconds(0)), Some(minutes(70)), None].choose(&mut random).unwrap();
            let (names_unlocks, open) = (random.random_bool(0.5), Default::default());
            hardware.push(Hardware {
                cabinet,
                sensing,
                clock_lag,
                names_unlocks,
                open,
                obeyed: BTreeSet::new(),
                seq: 1_000_000,
            });
        }
        for _ in 0..5 {
            members.push(sandbox.member().await);
        }
        Self { sandbox, random, hardware, books, members, post: Vec::new(), trouble: 0.4 }
    }

    fn book_in(&self, cabinet: usize, cell: usize) -> Option<usize> {
        self.books.iter().position(|book| book.place == Place::Cell(cabinet, cell))
    }

    fn sensed(&self, cabinet: usize, cell: usize) -> Value {
        let book = self.book_in(cabinet, cell).map(|book| &self.books[book].copy);
        match self.hardware[cabinet].sensing {
            "tag" => json!({"occupied": book.is_some(), "tag": book.map(|copy| &copy["tag"])}),
            "presence" => json!({"occupied": book.is_some()}),
            _ => json!({}),
        }
    }

    fn send(&mut self, cabinet: usize, leaf: &'static str, payload: Value) {
        let late = seconds(self.random.random_range(5..1800));
        let delays = match self.random.random_bool(self.trouble).then(|| self.random.random_range(0..5)) {
            None => vec![seconds(0)],
            Some(0 | 1) => vec![],
            Some(2) => vec![seconds(0), late],
            Some(_) => vec![late],
        };
        let now = self.sandbox.now();
        self.post.extend(delays.into_iter().map(|delay| Letter {
            arrives_at: now + delay,
            cabinet,
            leaf,
            payload: payload.clone(),
        }));
    }

    fn report(&mut self, cabinet: usize, cell: usize, kind: &str, unlock: &Value, fields: Value) {
        let hardware = &mut self.hardware[cabinet];
        hardware.seq += 1;
        let at = hardware.clock_lag.map_or(NEVER_SET.into(), |lag| (self.sandbox.now() - lag).to_string());
        let event = json!({
            "id": format!("s{}", hardware.seq), "seq": hardware.seq, "type": kind, "at": at, "channel": cell,
            "command_id": hardware.names_unlocks.then_some(unlock),
        });
        self.send(cabinet, "event", merge(event, fields));
    }

    fn open_door(&mut self, cabinet: usize, cell: usize, unlock: Value) {
        if self.hardware[cabinet].open[cell - 1].replace(unlock.clone()).is_none() {
            self.report(cabinet, cell, "door_opened", &unlock, json!({}));
        }
    }

    fn shut_door(&mut self, cabinet: usize, cell: usize) {
        if let Some(unlock) = self.hardware[cabinet].open[cell - 1].take() {
            self.report(cabinet, cell, "door_closed", &unlock, self.sensed(cabinet, cell));
        }
    }

    /// Lets the cabinets act on their commands, and delivers what is due, until nothing moves. Returns the cells that opened.
    /// Commands are read from the server's list, so that a seed does not depend on when MQTT delivers them.
    async fn exchange(&mut self) -> Vec<(usize, usize)> {
        let mut opened = Vec::new();
        loop {
            for cabinet in 0..self.hardware.len() {
                let commands =
                    self.sandbox.owner.get(&self.hardware[cabinet].cabinet.device.path("/commands?limit=40")).await;
                let mut commands = Vec::from_iter(
                    items(&commands).iter().filter(|command| self.hardware[cabinet].obeyed.insert(id(command).into())),
                );
                commands.sort_by_key(|command| (command["channel"].as_u64(), command["action"].to_string()));
                for command in commands {
                    let (cell, ack) =
                        (command["channel"].as_u64().unwrap() as usize, json!({"id": command["id"], "ok": true}));
                    if self.random.random_bool(self.trouble / 4.0) {
                        continue;
                    } else if command["action"] == "query" {
                        let door = json!({"open": self.hardware[cabinet].open[cell - 1].is_some()});
                        self.send(cabinet, "ack", merge(merge(ack, door), self.sensed(cabinet, cell)));
                    } else if self.random.random_bool(self.trouble / 8.0) {
                        self.send(cabinet, "ack", merge(ack, json!({"ok": false, "error": "jammed"})));
                    } else {
                        self.send(cabinet, "ack", ack);
                        self.open_door(cabinet, cell, command["id"].clone());
                        opened.push((cabinet, cell));
                    }
                }
            }
            self.post.sort_by_key(|letter| letter.arrives_at);
            let due = self.post.partition_point(|letter| letter.arrives_at <= self.sandbox.now());
            if due == 0 {
                return opened;
            }
            for Letter { cabinet, leaf, payload, .. } in self.post.drain(..due) {
                let device = &self.hardware[cabinet].cabinet.device;
                device.publish(&device.topic(leaf), payload).await;
                device.sync().await;
            }
            self.sandbox.run_jobs().await;
        }
    }

    /// The member stands at the cell that the server named, if it opens.
    async fn visit(&mut self, member: usize, loan: &Value, action: &str, body: Value) -> Option<(usize, usize)> {
        let (status, loan) = self.members[member].send("POST", &order_path(loan, action), &body).await;
        assert!(status < 500, "{loan}");
        let cabinet = self.hardware.iter().position(|hardware| loan["cabinet_id"] == hardware.cabinet.id);
        let place = cabinet.zip(loan["cell"].as_u64().map(|cell| cell as usize));
        let opened = self.exchange().await;
        self.sandbox.wait(seconds(3)).await;
        place.filter(|place| opened.contains(place))
    }

    fn leave(&mut self, cabinet: usize, cell: usize) {
        if self.random.random_bool(0.92) {
            self.shut_door(cabinet, cell);
        }
    }

    /// A cabinet cannot be blamed for what it has no means to sense, so members misbehave only where it would notice.
    fn misbehaves(&mut self, cabinet: usize, noticed_by: &[&str]) -> bool {
        noticed_by.contains(&self.hardware[cabinet].sensing) && self.random.random_bool(0.15)
    }

    async fn pick_up(&mut self, member: usize, loan: &Value) {
        if loan["state"] == "pending_payment" {
            self.members[member].pay(loan).await;
        }
        let Some((cabinet, cell)) = self.visit(member, loan, "open", json!({})).await else { return };
        match self.book_in(cabinet, cell).filter(|&book| self.books[book].copy["id"] == loan["copy_id"]) {
            Some(_) if self.misbehaves(cabinet, &["tag", "presence"]) => {}
            Some(book) => self.books[book].place = Place::Member(member),
            None => drop(
                self.members[member].send("POST", &order_path(loan, "contest"), &json!({"problem": "empty"})).await,
            ),
        }
        self.leave(cabinet, cell);
    }

    async fn give_back(&mut self, member: usize, loan: &Value) {
        let held =
            Vec::from_iter((0..self.books.len()).filter(|&book| self.books[book].place == Place::Member(member)));
        let Some(&meant) = held.iter().find(|&&book| self.books[book].copy["id"] == loan["copy_id"]) else { return };
        let here = self.hardware.choose(&mut self.random).unwrap().cabinet.here();
        let Some((cabinet, cell)) = self.visit(member, loan, "return", here).await else { return };
        if self.book_in(cabinet, cell).is_none() && !self.misbehaves(cabinet, &["tag", "presence"]) {
            let given =
                if self.misbehaves(cabinet, &["tag"]) { *held.choose(&mut self.random).unwrap() } else { meant };
            self.books[given].place = Place::Cell(cabinet, cell);
        }
        self.leave(cabinet, cell);
    }

    async fn count(&mut self, cabinet: usize, cells: impl Iterator<Item = usize> + Clone) {
        cells.clone().for_each(|cell| self.shut_door(cabinet, cell));
        let counts = cells.map(|cell| json!({"cell": cell, "copy_id": self.book_in(cabinet, cell).map(|book| &self.books[book].copy["id"])}));
        self.hardware[cabinet].cabinet.count(counts.collect()).await;
    }

    async fn step(&mut self, action: &str) {
        let (member, cabinet, cell) =
            (self.random.random_range(0..5), self.random.random_range(0..3), self.random.random_range(1..=CELLS));
        let (caller, book) = (self.members[member].clone(), self.books.choose(&mut self.random).unwrap().copy.clone());
        let loans = caller.get("/loans").await;
        let mut choose = |wanted: &dyn Fn(&Value) -> bool| {
            Vec::from_iter(items(&loans).iter().filter(|loan| wanted(loan)))
                .choose(&mut self.random)
                .map(|&loan| loan.clone())
        };
        let loan = match action {
            "pick-up" | "cancel" => {
                choose(&|loan| loan["state"] == "awaiting_pickup" || loan["state"] == "pending_payment")
            }
            "pay" => choose(&|loan| loan["due"] != 0),
            "dispute" => choose(&|loan| loan["can_dispute"] == true),
            _ => choose(&|loan| loan["can_return"] == true),
        };
        let attempt = async |path: String, body: Value| {
            let (status, answer) = caller.send("POST", &path, &body).await;
            assert!(status < 500, "{path}: {answer}");
            (status < 300).then_some(answer)
        };
        match (action, loan) {
            ("borrow", _) => {
                let request = self.hardware[cabinet].cabinet.request(&json!({"id": book["title_id"]}));
                if let Some(loan) = attempt("/loans".into(), request).await.filter(|_| self.random.random_bool(0.8)) {
                    self.pick_up(member, &loan).await;
                }
            }
            ("pick-up", Some(loan)) => self.pick_up(member, &loan).await,
            ("return", Some(loan)) => self.give_back(member, &loan).await,
            ("cancel" | "renew", Some(loan)) => drop(attempt(order_path(&loan, action), json!({})).await),
            ("queue", _) => drop(attempt("/queue-places".into(), json!({"title_id": book["title_id"]})).await),
            ("pay", Some(loan)) => drop(caller.pay(&loan).await),
            ("lose", Some(loan)) => drop(attempt(order_path(&loan, "declare"), json!({"loss": "lost"})).await),
            ("dispute", Some(loan)) => {
                let dispute = attempt(order_path(&loan, action), because(json!({}))).await.unwrap()["dispute"].clone();
                let verdict = *["approve", "reject", "later"].choose(&mut self.random).unwrap();
                if verdict != "later" {
                    self.sandbox
                        .owner
                        .post(&format!("/admin/loan-disputes/{}/{verdict}", id(&dispute)), because(json!({})))
                        .await;
                }
            }
            ("shut-door", _) => (1..=CELLS).for_each(|cell| self.shut_door(cabinet, cell)),
            ("pilfer", _) => self.pilfer(cabinet, cell).await,
            ("count", _) => self.count(cabinet, cell..=cell).await,
            ("seconds", _) => self.sandbox.wait(seconds(self.random.random_range(10..90))).await,
            ("minutes", _) => self.pass(cell + 1, minutes(1)).await,
            ("days", _) => self.pass(2, days(cell as i64 / 2) + minutes(40)).await,
            _ => {}
        }
        self.sandbox.run_jobs().await;
        self.exchange().await;
    }

    /// Somebody with a key takes a book. A theft of which no word ever arrives could only be found by counting.
    async fn pilfer(&mut self, cabinet: usize, cell: usize) {
        let is_idle = self.hardware[cabinet].cabinet.cell(cell).await["state"] == "occupied"
            && self.hardware[cabinet].open[cell - 1].is_none();
        let Some(book) = self.book_in(cabinet, cell).filter(|_| is_idle && self.hardware[cabinet].sensing != "door")
        else {
            return;
        };
        self.pass(1, minutes(45)).await;
        if self.hardware[cabinet].cabinet.cell(cell).await["state"] == "occupied" {
            let trouble = std::mem::take(&mut self.trouble);
            self.open_door(cabinet, cell, Value::Null);
            self.books[book].place = Place::Stranger;
            self.shut_door(cabinet, cell);
            self.trouble = trouble;
        }
    }

    async fn pass(&mut self, times: usize, span: base::Duration) {
        for _ in 0..times {
            self.sandbox.wait(span).await;
            self.exchange().await;
        }
    }

    /// Where the server says that a book is, and the loan that says so.
    async fn recorded(&self, book: &Book) -> (Option<Place>, Value) {
        let copy = self.sandbox.owner.get(&copy_path(&book.copy, "")).await;
        let loan =
            self.sandbox.owner.get(&format!("/admin/loans?copy_id={}&limit=1", id(&copy))).await["items"][0].clone();
        let place = match copy["state"].as_str().unwrap() {
            "shelved" => {
                let cabinet = self.hardware.iter().position(|hardware| copy["cabinet_id"] == hardware.cabinet.id);
                cabinet.map(|cabinet| Place::Cell(cabinet, copy["cell"].as_u64().unwrap() as usize))
            }
            "on_loan" | "lost" => Some(Place::Member(loan["member"]["phone"].as_str().unwrap()[13..].parse().unwrap())),
            _ => None,
        };
        (place, loan)
    }

    /// Only an alert about this very book, its loan, or a cell in which it is or should be.
    async fn is_under_alert(&self, book: &Book, recorded: Option<Place>, loan: &Value) -> bool {
        const KINDS: [&str; 5] =
            ["return_abnormal", "cell_unreported", "cell_mismatch", "door_left_open", "pickup_contested"];
        let missing =
            self.sandbox.texts("select cause from alerts where kind = 'copy_missing' and resolved_at is null").await;
        let names = |alert: &Value, place: Option<Place>| {
            matches!(place, Some(Place::Cell(cabinet, cell))
                if alert["device_id"] == self.hardware[cabinet].cabinet.device.id && alert["place"] == format!("东门 #{cell}"))
        };
        let alerts = self.sandbox.owner.get("/admin/alerts?resolved=false&limit=200").await;
        let mut alerts = items(&alerts).iter().filter(|alert| KINDS.contains(&alert["kind"].as_str().unwrap()));
        missing.iter().any(|cause| cause == id(&book.copy))
            || alerts.any(|alert| {
                (!loan.is_null() && alert["order_id"] == loan["id"])
                    || names(alert, recorded)
                    || names(alert, Some(book.place))
            })
    }
}

/// Returns the kinds of thing that happened to loans, and how many books ended where the server says.
fn play(seed: u64) -> (Vec<String>, usize) {
    let mut outcome = (Vec::new(), 0);
    scenario(async |sandbox| {
        let (mut world, actions) = (World::new(sandbox, seed).await, Vec::from_iter(ACTIONS.split_whitespace()));
        for step in 0..STEPS {
            let action = *actions.choose(&mut world.random).unwrap();
            world.step(action).await;
            sandbox.check(&format!("seed {seed}, step {step}: {action}")).await;
        }
        // What is on its way arrives, and the timers run out. The network stays as bad as it was.
        world.pass(8, minutes(5)).await;
        for book in &world.books {
            let (recorded, loan) = world.recorded(book).await;
            outcome.1 += usize::from(recorded == Some(book.place));
            let is_accounted_for = recorded == Some(book.place) || world.is_under_alert(book, recorded, &loan).await;
            assert!(
                is_accounted_for,
                "seed {seed}: {} is at {:?}, recorded at {recorded:?}\n{}",
                id(&book.copy),
                book.place,
                sandbox.journal(&loan).await
            );
        }
        for cabinet in 0..3 {
            world.count(cabinet, 1..=CELLS).await;
        }
        for book in world.books.iter().filter(|book| matches!(book.place, Place::Cell(..))) {
            assert_eq!(world.recorded(book).await.0, Some(book.place), "seed {seed}, after a stocktake");
        }
        let events = "select distinct from_state || ' ' || event from journal where subject_table = 'orders' and from_state <> to_state";
        outcome.0 = sandbox.texts(events).await;
    });
    outcome
}

#[test]
fn every_book_ends_where_the_server_says_or_under_an_open_alert() {
    let seeds = std::env::var("WUREN_TEST_SEEDS").map_or(SEEDS, |seeds| seeds.parse().unwrap());
    let (events, exact): (Vec<_>, Vec<_>) = (0..seeds).map(play).unzip();
    let (events, exact) = (BTreeSet::from_iter(events.concat()), exact.iter().sum::<usize>());
    println!("{exact} of {} books ended where the server says", seeds * 12);
    // Alerting on everything would pass too, and so would a library in which nothing happens.
    assert!(exact as u64 > seeds * 8, "{exact}");
    for event in [
        "awaiting_pickup pick_up",
        "returning return",
        "returning doubt_return",
        "return_abnormal return",
        "borrowed fall_overdue",
    ] {
        assert!(events.contains(event), "no {event} in {events:?}");
    }
}
