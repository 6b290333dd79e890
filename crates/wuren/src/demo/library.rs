//! The demo's library: a cabinet of each kind, and a month of readers.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use base::{Moment, days, minutes};
use platform::App;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::json;
use sim::hardware::cabinet::{Book, Sensing};
use sim::{Client, Created, SignedIn};

use super::shops::{Credentials, Named};
use super::{GUEST_PHONE, Listed, Stage};

const CELLS: u16 = 12;
/// With how many books each starts.
const CABINETS: [(&str, Sensing, u16); 3] =
    [("茶舍书柜", Sensing::Tag, 8), ("球房书柜", Sensing::Presence, 7), ("棋牌室书柜", Sensing::Door, 6)];
const READERS: [&str; 6] = ["许文静", "唐果", "宋雨桐", "钱海燕", "马晓东", "冯一鸣"];

#[derive(Serialize, Deserialize)]
pub struct FittedCabinet {
    pub id: String,
    pub name: String,
    pub shop_name: String,
    pub sensing: Sensing,
    pub device: Credentials,
    pub keypad_key: String,
}

#[derive(Deserialize)]
struct KeypadKey {
    key: String,
}

#[derive(Deserialize)]
struct Loan {
    id: String,
    cell: u16,
    due: i64,
}

pub async fn open(owner: &Client) -> Result<Vec<FittedCabinet>> {
    let mut titles = Vec::new();
    for line in include_str!("titles.txt").lines() {
        let [title, author, isbn, price] = Vec::from_iter(line.split('|'))[..] else {
            anyhow::bail!("a sample title is malformed")
        };
        let title = json!({"title": title, "author": author, "isbn": isbn, "price": price.parse::<i64>()?});
        titles.push(owner.post::<Created>("/admin/titles", &title).await?.id);
    }
    let (shops, mut cabinets) = (owner.get::<Listed<Named>>("/shops").await?.items, Vec::new());
    let mut stock = titles.iter().cycle().zip(1..);
    for (shop, (name, sensing, books)) in shops.into_iter().zip(CABINETS) {
        let device = json!({"shop_id": shop.id, "name": format!("{name}控制器"), "driver": "wuren"});
        let device: Credentials = owner.post("/admin/devices", &device).await?;
        let cabinet =
            json!({"shop_id": shop.id, "name": name, "cells": CELLS, "device_id": device.id, "sensing": sensing});
        let Created { id } = owner.post("/admin/cabinets", &cabinet).await?;
        for (cell, (title, serial)) in (1..=books).zip(&mut stock) {
            let copy = json!({"title_id": title, "cabinet_id": id, "cell": cell, "tag": format!("E200-{serial:04}")});
            owner.post::<IgnoredAny>("/admin/copies", &copy).await?;
        }
        let KeypadKey { key } = owner.post(&format!("/admin/cabinets/{id}/keypad-key"), &json!({})).await?;
        cabinets.push(FittedCabinet { id, name: name.into(), shop_name: shop.name, sensing, device, keypad_key: key });
    }
    Ok(cabinets)
}

/// What the server has in each cell of a cabinet, cell 1 first.
pub async fn recorded_books(owner: &Client, cabinet: &str) -> Result<Vec<Option<Book>>> {
    #[derive(Deserialize)]
    struct Grid {
        grid: Vec<Cell>,
    }
    #[derive(Deserialize)]
    struct Cell {
        copy: Option<Book>,
    }
    let Grid { grid } = owner.get(&format!("/admin/cabinets/{cabinet}")).await?;
    Ok(grid.into_iter().map(|cell| cell.copy).collect())
}

/// The books that are out, which the visitor can put into any open cell.
pub async fn books_out(owner: &Client) -> Result<Vec<Book>> {
    Ok(owner.get::<Listed<Book>>("/admin/copies?state=on_loan").await?.items)
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Borrow,
    Return,
    Dispute,
}

/// Each reader has one book at a time. The first is the demo's own guest.
pub struct Readers {
    members: Vec<Client>,
    loans: Vec<Option<(String, Book)>>,
    steps: VecDeque<(Moment, usize, Step)>,
    random: StdRng,
}

impl Readers {
    pub async fn new(owner: &Client, began: Moment, now: Moment) -> Result<Self> {
        let (mut members, mut steps, mut random) = (Vec::new(), Vec::new(), StdRng::seed_from_u64(4));
        let others =
            READERS.iter().zip(1..).map(|(name, index)| json!({"phone": format!("138001383{index:02}"), "name": name}));
        for (reader, member) in [json!({"phone": GUEST_PHONE})].into_iter().chain(others).enumerate() {
            members.push(owner.signed_in(owner.post::<SignedIn>("/sandbox/members", &member).await?.token));
            // Everybody ends with a book out: the guest's to return, one overdue, and one overdue and disputed.
            let last = now - if matches!(reader, 1 | 2) { days(9) } else { minutes(1500 + 700 * reader as i64) };
            let mut at = began + minutes(random.random_range(60..5000));
            while let until = at + minutes(random.random_range(2000..if reader == 0 { 9000 } else { 13_000 }))
                && until < last
            {
                steps.extend([(at, reader, Step::Borrow), (until, reader, Step::Return)]);
                at = until + minutes(random.random_range(10..2000));
            }
            steps.push((last, reader, Step::Borrow));
        }
        steps.push((now - minutes(300), 2, Step::Dispute));
        steps.sort_by_key(|&(at, ..)| at);
        Ok(Self { loans: vec![None; members.len()], members, steps: steps.into(), random })
    }

    pub async fn play_until(&mut self, app: &App, stage: &Stage, until: Moment) -> Result<()> {
        while let Some((at, reader, step)) = self.steps.pop_front_if(|(at, ..)| *at <= until) {
            stage.move_clock(app, at).await?;
            let (member, mut cabinets) =
                (&self.members[reader], Vec::from_iter(stage.record.cabinets.iter().zip(&stage.cabinets)));
            // Books come from the fullest cabinet and go to the emptiest, so that none runs out of either.
            cabinets.sort_by_key(|(_, hardware)| hardware.cells().iter().filter(|cell| cell.book.is_some()).count());
            let (fitted, cabinet) = cabinets[if step == Step::Borrow { cabinets.len() - 1 } else { 0 }];
            let path = |id: &str, action: &str| format!("/orders/{id}/{action}");
            match (step, self.loans[reader].take()) {
                (Step::Dispute, Some((id, _))) => {
                    member
                        .post::<IgnoredAny>(
                            &path(&id, "dispute"),
                            &json!({"reason": "上周来还书时店里停电，书柜打不开"}),
                        )
                        .await?;
                }
                (Step::Return, Some((id, book))) => {
                    let Loan { cell, .. } =
                        member.post(&path(&id, "return"), &json!({"cabinet_id": fitted.id})).await?;
                    cabinet.wait_for_unlock(cell).await?;
                    cabinet.put(cell, book)?;
                    cabinet.close_and_wait(cell).await?;
                    if member.get::<Loan>(&format!("/orders/{id}")).await?.due > 0 {
                        let payment: Created =
                            member.post(&path(&id, "payments"), &json!({"provider": "sandbox"})).await?;
                        member
                            .post::<IgnoredAny>(&format!("/sandbox/payments/{}/succeed", payment.id), &json!({}))
                            .await?;
                    }
                }
                _ => {
                    let Listed::<Created> { items } = member.get(&format!("/titles?cabinet_id={}", fitted.id)).await?;
                    let title = items.choose(&mut self.random).context("a cabinet is empty")?;
                    let Loan { id, cell, .. } =
                        member.post("/loans", &json!({"title_id": title.id, "cabinet_id": fitted.id})).await?;
                    member.post::<IgnoredAny>(&path(&id, "open"), &json!({})).await?;
                    cabinet.wait_for_unlock(cell).await?;
                    self.loans[reader] = Some((id, cabinet.take(cell)?));
                    cabinet.close_and_wait(cell).await?;
                }
            }
        }
        Ok(())
    }

    /// A reader's own book, for the owner to review.
    pub async fn share_a_book(&self, stage: &Stage) -> Result<()> {
        #[derive(Deserialize)]
        struct Shared {
            cell: u16,
        }
        let (title, cabinet) = ("边城", &stage.cabinets[0]);
        let book = json!({"cabinet_id": stage.record.cabinets[0].id, "title": title, "author": "沈从文"});
        let Shared { cell } = self.members[3].post("/shared-copies", &book).await?;
        cabinet.wait_for_unlock(cell).await?;
        cabinet.put(cell, Book { tag: Some("E200-0900".into()), title: title.into() })?;
        cabinet.close_and_wait(cell).await
    }
}
