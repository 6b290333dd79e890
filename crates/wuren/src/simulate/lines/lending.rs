//! Readers borrow books and bring them back. The model knows where each book is: in a cell, or with a reader.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use base::{Duration, OrderId, days, minutes};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::simulate::Fen;
use crate::simulate::member::Member;
use crate::simulate::outside::{Device, Kind, Opening};
use crate::simulate::script::Shop;
use crate::simulate::staff::Alert;
use crate::simulate::story::verify;
use crate::simulate::views::{Created, Loan, Order};

const SENSINGS: [&str; 3] = ["tag", "presence", "door"];
const CELLS: u16 = 6;
const BOOKS_IN_EACH: u16 = 5;
const LOAN_DAYS: i64 = 2;
const DAILY_FINE: Fen = 50;
const COMPENSATION: Fen = 5000;
const RETURN_TRIES: usize = 40;
/// Tries can be seconds apart, while one cabinet is full and the other out for hours.
const RETURN_PATIENCE: Duration = days(1);
/// The alerts that send staff to look into a cabinet.
const DOUBTS: [&str; 6] =
    ["return_abnormal", "cell_unreported", "cell_mismatch", "door_left_open", "opened_unasked", "copy_missing"];

pub struct Library {
    shop: Rc<Shop>,
    titles: Vec<String>,
    cabinets: Vec<Cabinet>,
    /// Each copy's id, by its tag.
    copies: BTreeMap<String, String>,
    /// The loan under which each book that is in no cell was taken, by its tag.
    with_readers: RefCell<BTreeMap<String, OrderId>>,
}

struct Cabinet {
    id: String,
    sensing: &'static str,
    device: Rc<Device>,
}

#[derive(Deserialize)]
struct CopyRecord {
    state: String,
    cabinet_id: Option<String>,
    cell: Option<u16>,
}

impl Cabinet {
    fn book_in(&self, cell: u16) -> Option<String> {
        self.device.channel(cell).borrow().book.clone()
    }
}

impl Library {
    pub async fn open(shop: &Rc<Shop>) -> Result<Rc<Self>> {
        let owner = &shop.owner;
        let mut rules = owner.get::<Value>("/admin/settings/lending").await?["values"].take();
        rules["least_credit"] = json!(0);
        rules["own"] = json!({
            "deposit": shop.world.chance.pick(&[0, 1000]), "loan_days": LOAN_DAYS, "daily_fine": DAILY_FINE,
            "compensation": COMPENSATION,
        });
        owner.put("/admin/settings/lending", rules).await?;
        let (mut titles, mut cabinets, mut copies) = (Vec::new(), Vec::new(), BTreeMap::new());
        for title in ["红楼梦", "西游记"] {
            titles.push(owner.post::<Created>("/admin/titles", json!({"title": title})).await?.id);
        }
        // Each is swept every hour, which is much of what a seed costs.
        let left_out = shop.world.chance.pick(&SENSINGS);
        for sensing in SENSINGS.into_iter().filter(|sensing| sensing != left_out) {
            let device = Device::install(owner, &shop.id, Kind::Cabinet(sensing), CELLS, json!([])).await?;
            let cabinet = json!({"shop_id": shop.id, "name": sensing, "cells": CELLS, "device_id": device.id, "sensing": sensing});
            let Created { id } = owner.post("/admin/cabinets", cabinet).await?;
            for (cell, title) in (1..=BOOKS_IN_EACH).zip(titles.iter().cycle()) {
                let tag = format!("BOOK-{}", copies.len());
                device.channel(cell).borrow_mut().book = Some(tag.clone());
                let copy = json!({"cabinet_id": id, "title_id": title, "cell": cell, "tag": tag});
                copies.insert(tag, owner.post::<Created>("/admin/copies", copy).await?.id);
            }
            cabinets.push(Cabinet { id, sensing, device });
        }
        Ok(Rc::new(Self { shop: shop.clone(), titles, cabinets, copies, with_readers: RefCell::default() }))
    }

    pub fn draw_readers(self: &Rc<Self>) {
        self.shop.world.draw_members(18, || self.clone().borrow());
    }

    async fn borrow(self: Rc<Self>) -> Result<()> {
        let (world, reader) = (&self.shop.world, self.shop.any_member());
        let (cabinet, title) = (world.chance.pick(&self.cabinets), world.chance.pick(&self.titles));
        let Some(order) = reader.place("/loans", json!({"cabinet_id": cabinet.id, "title_id": title})).await? else {
            return Ok(());
        };
        let order = reader.pay_somehow(&order).await?;
        let book = match world.chance.among(0..100) {
            _ if !order.is("awaiting_pickup") => None,
            0..6 => None,
            6..12 => reader.try_act(&order.path("cancel"), json!({})).await.map(|_| None)?,
            _ => self.pick_up(reader, &order, cabinet).await?,
        };
        match book {
            Some(book) => self.read(reader, &order, book).await,
            None => reader.settle(&order).await,
        }
    }

    /// Returns the book's tag, if the reader has taken it.
    async fn pick_up(&self, reader: &Member, order: &Order, cabinet: &Cabinet) -> Result<Option<String>> {
        let (world, loan) = (&self.shop.world, loan_of(order)?);
        for _ in 0..3 {
            world.sleep(world.chance.delay(minutes(35))).await;
            let doors = cabinet.device.attend().await;
            let opening = match &loan.pickup_code {
                Some(code) if world.chance.percent(25) => doors.type_code(code).await,
                _ if reader.try_act(&order.path("open"), json!({})).await? => doors.wait_for_door().await,
                _ => break,
            };
            let Some(Opening { channel: cell, .. }) = opening else { continue };
            let is_there = cabinet.book_in(cell).is_some_and(|tag| self.copies[&tag] == loan.copy_id);
            verify!(world.story, is_there, "the cell that opened for {} does not hold {}", order.id, loan.copy_id);
            // Where only the door is sensed, a reader is taken at their word, so there they keep it.
            let takes_it = cabinet.sensing == "door" || world.chance.percent(92);
            let book = doors.channel(cell).borrow_mut().book.take_if(|_| takes_it);
            self.with_readers.borrow_mut().extend(book.clone().map(|tag| (tag, order.id)));
            self.leave(cabinet, cell).await;
            return Ok(book);
        }
        Ok(None)
    }

    /// Keeps the book for a while, and then returns it or declares it lost. At closing time they keep it.
    async fn read(&self, reader: &Member, order: &Order, book: String) -> Result<()> {
        let world = &self.shop.world;
        world.story.count("books_borrowed");
        let (mut due_at, longest) = (world.now() + days(LOAN_DAYS), *world.chance.pick(&[1, 24, 48, 120]));
        let done_at = world.now() + world.chance.minutes(0..longest * 60);
        if world.chance.percent(15) && reader.try_act(&order.path("renew"), json!({})).await? {
            due_at = due_at + days(LOAN_DAYS);
        }
        if done_at > world.closes_at.get() {
            reader.note_worth(order, 0..=fine(world.closes_at.get() - due_at + days(10)));
            return Ok(());
        }
        world.sleep_until(done_at).await;
        let is_lost =
            world.chance.percent(3) && reader.try_act(&order.path("declare"), json!({"loss": "lost"})).await?;
        if !is_lost {
            self.give_back(reader, order, book).await?;
            world.story.count("books_returned");
        }
        // The reader gets the better end of a time that is unknown, and a day more from a full cabinet.
        let (late, compensation) = (world.now() - due_at, if is_lost { COMPENSATION } else { 0 });
        reader.note_worth(order, compensation + fine(late - days(2))..=compensation + fine(late + minutes(30)));
        reader.settle(order).await
    }

    async fn give_back(&self, reader: &Member, order: &Order, book: String) -> Result<()> {
        let world = &self.shop.world;
        let gives_up_at = world.now() + RETURN_PATIENCE;
        for _ in (0..).take_while(|&tries| tries < RETURN_TRIES || world.now() < gives_up_at) {
            let can_return = |order: &Order| order.loan.as_ref().is_some_and(|loan| loan.can_return);
            reader.wait_for(order, "a chance to return the book", can_return).await?;
            let cabinet = world.chance.pick(&self.cabinets);
            let doors = cabinet.device.attend().await;
            let told: Option<Order> = reader.try_post(&order.path("return"), json!({"cabinet_id": cabinet.id})).await?;
            if let Some((Opening { channel: cell, .. }, told)) = doors.wait_for_door().await.zip(told) {
                ensure!(loan_of(&told)?.cell == Some(cell), "another cell opened than {} named", order.id);
                ensure!(cabinet.book_in(cell).is_none(), "the cell that opened for {} holds a book", order.id);
                self.with_readers.borrow_mut().remove(&book);
                doors.channel(cell).borrow_mut().book = Some(book);
                self.leave(cabinet, cell).await;
                return Ok(());
            }
            drop(doors);
            world.sleep(world.chance.delay(minutes(180))).await;
        }
        bail!("no cabinet would take the book of {}", order.id)
    }

    /// Now and then the door stays open until a passer-by shuts it.
    async fn leave(&self, cabinet: &Cabinet, cell: u16) {
        let (world, device) = (&self.shop.world, cabinet.device.clone());
        world.sleep(world.chance.seconds(2..10)).await;
        if world.chance.percent(93) {
            return device.shut(cell);
        }
        world.spawn_member(world.now() + world.chance.minutes(1..30), async move {
            device.attend().await.shut(cell);
            Ok(())
        });
    }

    pub async fn count_where_alerted(&self, alerts: &[Alert]) -> Result<()> {
        for cabinet in &self.cabinets {
            let is_named = |alert: &&Alert| alert.device_id == Some(cabinet.device.id);
            if !alerts.iter().filter(is_named).any(|alert| DOUBTS.contains(&&*alert.kind)) {
                continue;
            }
            let doors = cabinet.device.attend().await;
            (1..=CELLS).for_each(|cell| doors.shut(cell));
            let count = |cell| json!({"cell": cell, "copy_id": cabinet.book_in(cell).map(|tag| &self.copies[&tag])});
            let stocktake = json!({"counts": Vec::from_iter((1..=CELLS).map(count))});
            self.shop.owner.act(&format!("/admin/cabinets/{}/stocktakes", cabinet.id), stocktake).await?;
            self.shop.world.story.count("stocktakes");
        }
        Ok(())
    }

    pub async fn compare(&self) -> Result<()> {
        let (owner, story) = (&self.shop.owner, &self.shop.world.story);
        for (tag, copy) in &self.copies {
            let CopyRecord { state, cabinet_id, cell } = owner.get(&format!("/admin/copies/{copy}")).await?;
            let mut cells = self.cabinets.iter().flat_map(|cabinet| (1..=CELLS).map(move |cell| (cabinet, cell)));
            let place = cells.find(|(cabinet, cell)| cabinet.book_in(*cell).as_ref() == Some(tag));
            let (real, recorded) = (place.map(|(cabinet, cell)| (cabinet.id.clone(), cell)), cabinet_id.zip(cell));
            let agree = real == recorded && real.is_some() == (state == "shelved");
            verify!(story, agree, "{copy} is in {real:?}, and is recorded as {state} in {recorded:?}");
        }
        for (tag, id) in self.with_readers.take() {
            let order: Order = owner.get(&format!("/admin/orders/{id}")).await?;
            let is_out = order.is("borrowed overdue lost") && loan_of(&order)?.copy_id == self.copies[&tag];
            verify!(story, is_out, "the reader of {id} has {}, and the loan is {}", self.copies[&tag], order.state);
        }
        Ok(())
    }
}

fn loan_of(order: &Order) -> Result<&Loan> {
    order.loan.as_ref().context("an order is no loan")
}

fn fine(late: Duration) -> Fen {
    (late.as_secs().max(0) + days(1).as_secs() - 1) / days(1).as_secs() * DAILY_FINE
}
