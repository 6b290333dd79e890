//! Guests who book, walk in, pay, overstay and cancel, over the last few days and on one day of last month.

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

use super::office::Office;
use super::shops::OpenSpace;
use super::{GUEST_PHONE, Stage};

const GUESTS: [&str; 12] =
    ["林小满", "王建国", "李思雨", "张伟", "刘芳", "赵子轩", "周婷", "吴国强", "孙悦", "郑浩然", "何丽娟", "高远"];
/// Every so many spaces, one is left empty around now for the person trying the demo.
const SPARE_EVERY: usize = 2;

const DAY: Duration = Duration::from_hours(24);
const RECENT: Duration = Duration::from_hours(4 * 24);

/// Early enough that last month has bookings to replay.
pub fn beginning(now: Moment) -> Moment {
    let zone = Zone::mainland_china();
    (zone.moment(zone.local(now).date().first_of_month().into()) - DAY).min(now.floor_minute() - RECENT)
}

#[derive(Clone, Copy)]
enum Step {
    Book,
    WalkIn,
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

pub async fn play(app: &App, stage: &Stage, office: &Office<'_>, spaces: &[OpenSpace]) -> Result<()> {
    let (visitor, mut guests) = (office.owner, Vec::new());
    for (index, name) in GUESTS.into_iter().enumerate() {
        let phone = if index == 0 { GUEST_PHONE.into() } else { format!("138001381{index:02}") };
        let guest: SignedIn = visitor.post("/sandbox/members", &json!({"phone": phone, "name": name})).await?;
        guests.push(visitor.signed_in(guest.token));
    }

    for (guest, space) in guests.iter().skip(3).step_by(3).zip(spaces.iter().step_by(4)) {
        office.top_up(guest, space).await?;
    }
    let (began, now, mut random) = (app.clock.now(), Moment::real(), StdRng::seed_from_u64(8));
    let (mut visits, mut steps) = (Vec::new(), Vec::new());
    for (index, space) in spaces.iter().enumerate() {
        for (start, end) in stays(space, began, now, index % SPARE_EVERY == 0, &mut random)? {
            let script = match space.takes_walk_ins && start < now && random.random_bool(0.6) {
                true => vec![(start, Step::WalkIn), (end - minutes(random.random_range(1..25)), Step::Finish)],
                false => script(start, end, began, now, &mut random),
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
    let mut cleaning_rounds = vec![(now - minutes(180), false), (now - DAY, true)];
    for (at, visit, step) in steps {
        if let Some((_, is_reviewed)) = cleaning_rounds.pop_if(|(due, _)| *due <= at) {
            office.clean(spaces, is_reviewed).await?;
        }
        stage.move_clock(app, at).await?;
        visits[visit].take(step, stage).await?;
    }
    stage.move_clock(app, Moment::real()).await?;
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
        let is_played = start < began + DAY || start > now - RECENT;
        if is_clear && is_played && (10..22).contains(&zone.local(start).hour()) && random.random_ratio(1, 8) {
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
            Step::WalkIn => {
                let request =
                    json!({"space_id": self.space_id, "minutes": (self.end - self.start).as_mins(), "persons": 2});
                self.order_id = Some(self.guest.post::<Created>("/walk-ins", &request).await?.id);
                self.pay().await?;
                self.enter(stage).await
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

    /// From the wallet if that covers it.
    async fn pay(&self) -> Result<()> {
        #[derive(Deserialize)]
        struct Wallet {
            balance: i64,
        }
        let is_covered = self.guest.get::<Wallet>("/me").await?.balance >= self.look().await?.due;
        pay(&self.guest, self.order_id()?, if is_covered { "wallet" } else { "sandbox" }).await
    }

    async fn act(&self, action: &str) -> Result<OrderProgress> {
        self.guest.post(&format!("{}/{action}", self.path()?), &json!({})).await
    }

    async fn look(&self) -> Result<OrderProgress> {
        self.guest.get(&self.path()?).await
    }

    fn path(&self) -> Result<String> {
        Ok(format!("/orders/{}", self.order_id()?))
    }

    fn order_id(&self) -> Result<&str> {
        self.order_id.as_deref().context("a visit went on without a booking")
    }
}

pub async fn pay(guest: &Client, order_id: &str, provider: &str) -> Result<()> {
    let payment: Created = guest.post(&format!("/orders/{order_id}/payments"), &json!({"provider": provider})).await?;
    if provider == "sandbox" {
        guest.post::<IgnoredAny>(&format!("/sandbox/payments/{}/succeed", payment.id), &json!({})).await?;
    }
    Ok(())
}
