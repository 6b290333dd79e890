//! Guests who book, pay, come, overstay and cancel, from a few days ago until now.

use anyhow::{Context, Result, bail};
use base::{Duration, Moment, Zone, minutes};
use platform::App;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;
use sim::{Client, Created, SignedIn};

use super::shops::OpenSpace;
use super::{GUEST_PHONE, Stage};

const GUESTS: [&str; 12] =
    ["林小满", "王建国", "李思雨", "张伟", "刘芳", "赵子轩", "周婷", "吴国强", "孙悦", "郑浩然", "何丽娟", "高远"];
/// Every so many spaces, one is left empty around now for the person trying the demo.
const SPARE_EVERY: usize = 2;

#[derive(Clone, Copy)]
enum Step {
    Book,
    Cancel,
    Enter,
    Finish,
}

struct Visit {
    guest: Client,
    space_id: String,
    start: Moment,
    end: Moment,
    order_id: Option<String>,
}

#[derive(Deserialize)]
struct OrderProgress {
    state: String,
    due: i64,
    entered_at: Option<Moment>,
}

pub async fn play(app: &App, stage: &Stage, visitor: &Client, spaces: &[OpenSpace]) -> Result<()> {
    let mut guests = Vec::new();
    for (index, name) in GUESTS.into_iter().enumerate() {
        let phone = if index == 0 { GUEST_PHONE.into() } else { format!("138001381{index:02}") };
        let guest: SignedIn = visitor.post("/sandbox/members", &json!({"phone": phone, "name": name})).await?;
        guests.push(visitor.signed_in(guest.token));
    }

    let (began, now, mut random) = (app.clock.now(), Moment::real(), StdRng::seed_from_u64(8));
    let (mut visits, mut steps) = (Vec::new(), Vec::new());
    for (index, space) in spaces.iter().enumerate() {
        for (start, end) in stays(space, began, now, index % SPARE_EVERY == 0, &mut random)? {
            steps.extend(
                script(start, end, began, now, &mut random).into_iter().map(|(at, step)| (at, visits.len(), step)),
            );
            // The demo's own guest has a past, and nothing ahead that would get in the way.
            let guest =
                guests[usize::from(end + minutes(60) > now)..].choose(&mut random).context("no guests")?.clone();
            visits.push(Visit { guest, space_id: space.id.clone(), start, end, order_id: None });
        }
    }

    steps.retain(|&(at, ..)| at < now);
    steps.sort_by_key(|&(at, ..)| at);
    for (at, visit, step) in steps {
        stage.move_clock(app, at).await?;
        visits[visit].take(step, stage).await?;
    }
    Ok(())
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
        if is_clear && (10..22).contains(&zone.local(start).hour()) && random.random_ratio(1, 8) {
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

fn script(start: Moment, end: Moment, began: Moment, now: Moment, random: &mut StdRng) -> Vec<(Moment, Step)> {
    let booked = (start.min(now) - minutes(random.random_range(20..600))).max(began);
    let arrival = (start + minutes(random.random_range(-10..10)), Step::Enter);
    let is_running = start < now && now < end;
    let ending = match random.random_range(0..10) {
        0 if !is_running => return vec![(booked, Step::Book), (booked + minutes(15), Step::Cancel)],
        1 | 2 => minutes(random.random_range(8..25)),
        _ => minutes(-random.random_range(1..25)),
    };
    vec![(booked, Step::Book), arrival, (end + ending, Step::Finish)]
}

impl Visit {
    async fn take(&mut self, step: Step, stage: &Stage) -> Result<()> {
        match step {
            Step::Book => {
                let request = json!({"space_id": self.space_id, "start": self.start, "end": self.end, "persons": 4});
                self.order_id = Some(self.guest.post::<Created>("/bookings", &request).await?.id);
                self.pay().await
            }
            Step::Cancel => self.act("cancel").await.map(drop),
            Step::Enter => self.enter(stage).await,
            // Under a plan without overtime, the visit of a guest who lingers has ended by itself.
            Step::Finish if self.look().await?.state == "completed" => Ok(()),
            Step::Finish if self.act("finish").await?.due > 0 => self.pay().await,
            Step::Finish => Ok(()),
        }
    }

    /// The clock must not move on until the lock's answer is in.
    async fn enter(&self, stage: &Stage) -> Result<()> {
        self.act("open").await?;
        for _ in 0..100 {
            stage.check_in().await;
            if self.look().await?.entered_at.is_some() {
                return Ok(());
            }
        }
        bail!("a virtual lock did not open")
    }

    async fn pay(&self) -> Result<()> {
        let payment: Created =
            self.guest.post(&format!("{}/payments", self.path()?), &json!({"provider": "sandbox"})).await?;
        self.guest.post::<IgnoredAny>(&format!("/sandbox/payments/{}/succeed", payment.id), &json!({})).await.map(drop)
    }

    async fn act(&self, action: &str) -> Result<OrderProgress> {
        self.guest.post(&format!("{}/{action}", self.path()?), &json!({})).await
    }

    async fn look(&self) -> Result<OrderProgress> {
        self.guest.get(&self.path()?).await
    }

    fn path(&self) -> Result<String> {
        Ok(format!("/orders/{}", self.order_id.as_ref().context("a visit went on without a booking")?))
    }
}
