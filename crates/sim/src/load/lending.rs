//! Searching a large catalogue, and loans from their reservation to their return.

use anyhow::{Result, ensure};
use http::Method;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use super::chain::Chain;
use super::measurement::Figures;
use super::wire::{Request, Wire};
use crate::hardware::cabinet::{Book, Cabinet, Sensing};
use crate::{Client, Created};

const CELLS: usize = 100;
const LOANS_PER_MEMBER: usize = 3;
const COPIES_PER_TITLE: usize = 4;
const ROWS_PER_IMPORT: usize = 20_000;
const SEARCHES: usize = 1000;
/// Few enough that one character is in a tenth of the titles.
const CHARACTERS: &str = "的一人中大国我文学生世界史小说故事心理经济时代自然科技艺术日记少年春秋山水风云花月夜城市家园爱情梦想旅行未来战争和平哲思海洋星空动物植东西南北红白";
const WORDS: [&str; 8] = ["History", "Garden", "River", "Night", "Letters", "Modern", "Silent", "Journey"];

#[derive(Deserialize)]
struct Listed {
    items: Vec<Created>,
    next: Option<String>,
}

#[derive(Deserialize)]
struct Loan {
    id: String,
    cell: u16,
}

#[derive(Deserialize)]
struct LendingFigures {
    returns: usize,
}

/// Imports made-up titles, and returns queries that find them: a character, a word, an author, an ISBN, and nothing.
async fn fill_catalogue(owner: &Client, count: usize) -> Result<Vec<String>> {
    let (mut random, characters) = (StdRng::seed_from_u64(1), Vec::from_iter(CHARACTERS.chars()));
    let (mut rows, mut queries) = (Vec::new(), Vec::new());
    for index in 0..count {
        let mut text = |length| String::from_iter((0..length).filter_map(|_| characters.choose(&mut random)));
        let (chinese, author, digits) = (text(4 + index % 9), text(3), format!("9787{index:08}"));
        let title = match index % 5 {
            0 => Vec::from_iter(WORDS.choose_multiple(&mut random, 4).copied()).join(" "),
            _ => chinese.clone(),
        };
        let sum: usize = digits
            .bytes()
            .zip([1, 3].into_iter().cycle())
            .map(|(digit, weight)| usize::from(digit - b'0') * weight)
            .sum();
        let isbn = format!("{digits}-{}", (10 - sum % 10) % 10);
        rows.push(format!("{title},{author},{isbn},45\n"));
        let part = |length| String::from_iter(title.chars().skip(1).take(length));
        queries
            .push([part(1), part(2), title.clone(), author, isbn, chinese + "无"][random.random_range(0..6)].clone());
    }
    for rows in rows.chunks(ROWS_PER_IMPORT) {
        let file = format!("Title,Author,ISBN,Price\n{}", rows.concat());
        let reply = owner.send(Method::POST, "/api/v1/admin/imports/titles", &[], file).await?;
        ensure!(reply.status.is_success(), "titles were refused: {}", String::from_utf8_lossy(&reply.body));
    }
    Ok(queries.choose_multiple(&mut random, SEARCHES).cloned().collect())
}

async fn title_ids(owner: &Client, count: usize) -> Result<Vec<Created>> {
    let mut page: Listed = owner.get("/titles?limit=200").await?;
    let mut titles = page.items;
    while let Some(cursor) = page.next.filter(|_| titles.len() < count) {
        page = owner.get(&format!("/titles?limit=200&cursor={cursor}")).await?;
        titles.append(&mut page.items);
    }
    Ok(titles)
}

/// Each of `count` copies is reserved, then each is picked up, and then each is returned to the next cabinet. A pickup and a
/// return last from the request, through the unlock over MQTT, until the server has committed the closing of the door.
/// Any refusal ends the run.
pub async fn lending(chain: &Chain, count: usize, titles: usize) -> Result<Figures> {
    let (owner, shop) = (&chain.owner, chain.new_shop().await?);
    let queries = fill_catalogue(owner, titles).await?;
    let titles = title_ids(owner, count.div_ceil(COPIES_PER_TITLE)).await?;
    let (cabinet_count, book) = (count.div_ceil(CELLS), Book { tag: None, title: "Any".into() });
    let cabinets = chain.spread(cabinet_count, async |index| {
        let (name, device) = (format!("Cabinet {index}"), chain.new_device(&shop, &[]).await?);
        let cabinet =
            json!({"shop_id": shop.id, "name": name, "cells": CELLS, "device_id": device.id, "sensing": "presence"});
        let cabinet: Created = owner.post("/admin/cabinets", &cabinet).await?;
        let books = (0..CELLS).map(|cell| (cell * cabinet_count + index < count).then(|| book.clone()));
        Ok((cabinet.id, chain.plug_in(device, Cabinet::new(Sensing::Presence, books)).await))
    });
    let cabinets = cabinets.await?;
    let wanted = |index: usize| json!({"title_id": titles[index / COPIES_PER_TITLE % titles.len()].id, "cabinet_id": cabinets[index % cabinet_count].0});
    let shelve = async |index| {
        let mut copy = wanted(index);
        copy["cell"] = json!(index / cabinet_count + 1);
        owner.post::<IgnoredAny>("/admin/copies", &copy).await
    };
    chain.spread(count, shelve).await?;
    let members = chain.members(count.div_ceil(LOANS_PER_MEMBER)).await?;
    let token = |index: usize| &members[index % members.len()].token;

    let escaped = |query: &String| String::from_iter(form_urlencoded::byte_serialize(query.as_bytes()));
    let searches = queries.iter().map(|query| Request::get(&format!("/titles?q={}", escaped(query)), token(0)));
    let search = chain.one_by_one(&Vec::from_iter(searches)).await?;

    let requests =
        Vec::from_iter((0..count).map(|index| Request::post("/loans", token(index), &wanted(index).to_string())));
    let (reserve, loans) = chain.rush(count, async |wire, index| wire.ask::<Loan>(&requests[index], 201).await).await?;
    let pick_up = async |wire: &mut Wire, index: usize| {
        let (Loan { id, cell }, (_, cabinet)) = (&loans[index], &cabinets[index % cabinet_count]);
        wire.send(&Request::post(&format!("/orders/{id}/open"), token(index), "{}"), 202).await?;
        cabinet.wait_for_unlock(*cell).await?;
        cabinet.take(*cell)?;
        cabinet.close_and_wait(*cell).await
    };
    let give_back = async |wire: &mut Wire, index: usize| {
        let (id, cabinet) = &cabinets[(index + 1) % cabinet_count];
        let (path, body) = (format!("/orders/{}/return", loans[index].id), json!({"cabinet_id": id}).to_string());
        let Loan { cell, .. } = wire.ask(&Request::post(&path, token(index), &body), 200).await?;
        cabinet.wait_for_unlock(cell).await?;
        cabinet.put(cell, book.clone())?;
        cabinet.close_and_wait(cell).await
    };
    let ((pick_up, _), (give_back, _)) = (chain.rush(count, pick_up).await?, chain.rush(count, give_back).await?);
    let LendingFigures { returns } = owner.get(&format!("/admin/lending-figures?shop_id={}", shop.id)).await?;
    ensure!(returns == count, "{returns} of {count} loans ended as returned");
    let loans = reserve.throughput("reserve").and(pick_up.throughput("pick_up")).and(give_back.throughput("return"));
    Ok(loans.and(search.latency("search")))
}
