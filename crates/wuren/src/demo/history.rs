//! Guests who book, walk in, pay, overstay and cancel: a few each day since last month, and more in the last few days.

use anyhow::{Context, Result};
use base::{Duration, Moment, Zone, minutes};
use platform::App;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde::de::IgnoredAny;
use serde_json::json;
use sim::SignedIn;

use super::district::{self, PastPickups};
use super::library::Readers;
use super::office::Office;
use super::shops::OpenSpace;
use super::visit::{Guest, Step, Visit};
use super::{GUEST_PHONE, Stage};
use crate::progress;

const GUESTS: [&str; 12] =
    ["林小满", "王建国", "李思雨", "张伟", "刘芳", "赵子轩", "周婷", "吴国强", "孙悦", "郑浩然", "何丽娟", "高远"];
/// Every so many spaces, one is left empty around now for the person trying the demo.
const SPARE_EVERY: usize = 2;

const DAY: Duration = Duration::from_hours(24);
const RECENT: Duration = Duration::from_hours(3 * 24);

/// Early enough to fill the dashboard, and for last month to have bookings to replay.
pub fn beginning(now: Moment) -> Moment {
    now.floor_minute() - DAY * 33
}

pub async fn play(app: &App, stage: &Stage, office: &Office<'_>, spaces: &[OpenSpace]) -> Result<()> {
    let (owner, mut guests) = (office.owner, Vec::new());
    for (index, name) in GUESTS.into_iter().enumerate() {
        let phone = if index == 0 { GUEST_PHONE.into() } else { format!("138001381{index:02}") };
        let guest: SignedIn = owner.post("/sandbox/members", &json!({"phone": phone, "name": name})).await?;
        guests.push(Guest { client: owner.signed_in(guest.token), phone });
    }
    for (guest, space) in guests.iter().skip(3).step_by(3).zip(spaces.iter().step_by(4)) {
        office.make_a_regular(&guest.client, space).await?;
    }

    let (began, now, mut random) = (app.clock.now(), Moment::real(), StdRng::seed_from_u64(8));
    let (mut visits, mut steps) = (Vec::new(), Vec::new());
    for (index, space) in spaces.iter().enumerate() {
        for (start, end) in stays(space, began, now, index % SPARE_EVERY == 0, &mut random)? {
            let script = match space.takes_walk_ins && start < now && random.random_bool(0.6) {
                true => walk_in_script(start, end, &mut random),
                false => booking_script(start, end, began, now, &mut random),
            };
            steps.extend(script.into_iter().map(|(at, step)| (at, visits.len(), step)));
            // The demo's own guest has a past, and nothing ahead that would get in the way.
            let guest =
                guests[usize::from(end + minutes(60) > now)..].choose(&mut random).context("no guests")?.clone();
            visits.push(Visit { guest, space_id: space.id.clone(), start, end, order_id: None });
        }
    }

    steps.retain(|&(at, ..)| at < now);
    steps.sort_by_key(|&(at, ..)| at);
    let mut cleaning_rounds = vec![(now - minutes(180), false), (now - DAY, true), (now - DAY * 2, true)];
    let mut readers = Readers::new(owner, began, now).await?;
    let mut pickups = PastPickups::new(now);
    let mut play_others_until = async |until| {
        while let Some(at) = pickups.next_by(until) {
            readers.play_until(app, stage, at).await?;
            pickups.play(app, stage, at).await?;
        }
        readers.play_until(app, stage, until).await
    };
    let progress = progress::bar("Playing", steps.len() as u64);
    for (at, visit, step) in progress.wrap_iter(steps.into_iter()) {
        play_others_until(at).await?;
        if let Some((_, is_reviewed)) = cleaning_rounds.pop_if(|(due, _)| *due <= at) {
            office.clean(spaces, is_reviewed).await?;
        }
        stage.move_clock(app, at).await?;
        visits[visit].take(step, stage, owner).await?;
    }
    play_others_until(now).await?;
    stage.move_clock(app, Moment::real()).await?;
    readers.share_a_book(stage).await?;
    district::give_guest_an_address(owner).await?;
    super::store::leave_things_to_try(owner, &guests, app.clock.now()).await?;

    if let Some(running) = visits.iter().find(|visit| visit.start < now - minutes(15) && now + minutes(30) < visit.end)
    {
        running.act("report", json!({"problem": "broken", "note": "有一盏灯不亮"})).await?;
    }
    if let Some(taken) = visits.iter().find(|visit| visit.start > now + minutes(60)) {
        let wanted = json!({"space_id": taken.space_id, "start": taken.start, "end": taken.end});
        guests[0].client.post::<IgnoredAny>("/waits", &wanted).await?;
    }
    office.leave_things_to_try(&guests, spaces, now).await
}

/// Afternoons and evenings on the half hour, at least an hour apart, up to a day from now.
fn stays(
    space: &OpenSpace,
    began: Moment,
    now: Moment,
    is_spare: bool,
    random: &mut StdRng,
) -> Result<Vec<(Moment, Moment)>> {
    let half_hour = |moment: Moment| moment.floor_minute() - minutes(moment.millis() / 60_000 % 30);
    let (zone, mut stays) = (Zone::mainland_china(), Vec::new());
    let kept_clear = (now - minutes(120), now + minutes(240));
    let mut start = half_hour(began) + minutes(60);
    while start < now + Duration::from_hours(24) {
        let end = start + Duration::from_hours(*space.visit_hours.choose(random).context("no visit lengths")?);
        let is_clear = end < kept_clear.0 || start > kept_clear.1;
        // Every visit is played through the API, which the person who starts the demo waits for.
        let rarity = if start > now - RECENT { 10 } else { 50 };
        if is_clear && (10..22).contains(&zone.local(start).hour()) && random.random_ratio(1, rarity) {
            stays.push((start, end));
            start = end + minutes(30);
        }
        start = start + minutes(30);
    }
    // Whatever the hour, somebody is in.
    if !is_spare {
        stays.push((half_hour(now) - minutes(30), half_hour(now) + minutes(30 * random.random_range(3..6))));
    }
    Ok(stays)
}

fn walk_in_script(start: Moment, end: Moment, random: &mut StdRng) -> Vec<(Moment, Step)> {
    let mut script = vec![(start, Step::WalkIn), (end - minutes(random.random_range(1..25)), Step::Finish)];
    if random.random_ratio(1, 4) {
        script.extend([(start + minutes(20), Step::Pause), (start + minutes(28), Step::Resume)]);
    }
    script
}

fn booking_script(start: Moment, end: Moment, began: Moment, now: Moment, random: &mut StdRng) -> Vec<(Moment, Step)> {
    let booked = (start.min(now) - minutes(random.random_range(20..600))).max(began);
    let arrival = (start + minutes(random.random_range(-10..10)), Step::Enter);
    let (meanwhile, early) = (start + minutes(20), minutes(-random.random_range(1..25)));
    let (booking, incident, ending) = match random.random_range(0..16) {
        0 if end < now => return vec![(booked, Step::Book), (booked + minutes(15), Step::Cancel)],
        1 | 2 => (Step::Book, None, minutes(random.random_range(8..25))),
        3 => (Step::Book, Some(Step::Extend), minutes(25)),
        4 => (Step::Book, Some(Step::ShareDoor), early),
        5 => (Step::Book, Some(Step::Damage), early),
        6 => (Step::BookAndChange, None, early),
        7 => (Step::BookByPhone, None, minutes(0)),
        _ => (Step::Book, None, early),
    };
    let visit = [(booked, booking), arrival, (end + ending, Step::Finish)];
    visit.into_iter().chain(incident.map(|step| (meanwhile, step))).collect()
}
