//! Everything that a run has, and the loop that moves it through time.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result};
use base::{DeviceId, Duration, Moment, days, minutes};

use super::agenda::Agenda;
use super::chance::Chance;
use super::outside::{Device, PaymentProvider};
use super::server::Server;
use super::story::{Outcome, Story};
use crate::storage::Storage;

const BEGINNING: &str = "2026-11-03T09:00:00+08:00";
const RUSH: Duration = minutes(4 * 60);

#[derive(Clone)]
pub struct World(Rc<Parts>);

pub struct Parts {
    pub story: Arc<Story>,
    pub chance: Arc<Chance>,
    pub provider: Arc<PaymentProvider>,
    pub server: Server,
    pub devices: RefCell<BTreeMap<DeviceId, Rc<Device>>>,
    /// From then on no new member comes.
    pub closes_at: Cell<Moment>,
    /// When each begins.
    rushes: RefCell<Vec<Moment>>,
    members_busy: Cell<usize>,
    agenda: Agenda,
}

impl Deref for World {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

impl World {
    pub async fn create(seed: u64, storage: Storage, prints_story: bool) -> Result<Self> {
        let story = Arc::new(Story::new(BEGINNING.parse().map_err(anyhow::Error::msg)?, prints_story));
        let chance = Arc::new(Chance::new(seed, story.clone()));
        let world = Self(Rc::new(Parts {
            provider: Arc::new(PaymentProvider::new(story.clone(), chance.clone())),
            server: Server::on_new_data(storage).await?,
            devices: RefCell::default(),
            closes_at: Cell::new(Moment::LATEST),
            rushes: RefCell::default(),
            members_busy: Cell::new(0),
            agenda: Agenda::default(),
            story,
            chance,
        }));
        world.start_server().await.map(|()| world)
    }

    /// Takes the server's jobs and the errands in the order of time, until `script` ends.
    pub async fn run(&self, script: impl Future<Output = Result<()>> + 'static) -> Result<Outcome> {
        let is_over = Rc::new(Cell::new(false));
        let ends = is_over.clone();
        self.spawn(async move {
            let outcome = script.await;
            ends.set(true);
            outcome
        });
        while !is_over.get() {
            let errand_at = self.agenda.next_at().context("the script has vanished")?;
            let job = self.server.next_job().await?.filter(|job| job.due_at <= errand_at);
            self.story.clock.jump(job.as_ref().map_or(errand_at, |job| job.due_at).max(self.now()));
            self.server.follow_clock(self.now());
            match job {
                Some(job) => self.run_job(job).await?,
                None => self.agenda.run_next().await,
            }
        }
        self.agenda.clear();
        self.devices.take();
        self.server.stop().await;
        Ok(self.story.end())
    }

    pub fn now(&self) -> Moment {
        self.story.clock.now()
    }

    pub async fn sleep(&self, span: Duration) {
        self.sleep_until(self.now() + span).await;
    }

    pub async fn sleep_until(&self, at: Moment) {
        self.agenda.sleep_until(at.max(self.now())).await;
    }

    /// An errand fails when the server does something that it could not expect, so that is a mismatch.
    pub fn spawn(&self, errand: impl Future<Output = Result<()>> + 'static) {
        self.spawn_at(self.now(), errand);
    }

    pub fn spawn_at(&self, at: Moment, errand: impl Future<Output = Result<()>> + 'static) {
        let story = self.story.clone();
        let errand = async move { errand.await.unwrap_or_else(|error| story.mismatch(format_args!("{error:#}"))) };
        self.agenda.add(at, Box::pin(errand));
    }

    /// For an errand that has to end before the records are compared.
    pub fn spawn_member(&self, at: Moment, errand: impl Future<Output = Result<()>> + 'static) {
        let world = self.clone();
        self.members_busy.update(|count| count + 1);
        self.spawn_at(at, async move {
            let outcome = errand.await;
            world.members_busy.update(|count| count - 1);
            outcome
        });
    }

    /// Gives each day one rush, at any hour. Members who come together get in each other's way.
    pub fn open_for(&self, length: u16) {
        let latest = (days(1) - RUSH).as_mins();
        let rushes = (0..length).map(|day| self.now() + days(day.into()) + self.chance.minutes(0..latest));
        self.rushes.replace(rushes.collect());
        self.closes_at.set(self.now() + days(length.into()));
    }

    /// Has so many members a week come on an errand, each in one of the rushes.
    pub fn draw_members<E>(&self, a_week: usize, errand: impl Fn() -> E)
    where
        E: Future<Output = Result<()>> + 'static,
    {
        let rushes = self.rushes.borrow();
        for _ in 0..(a_week * rushes.len()).div_ceil(7) {
            self.spawn_member(*self.chance.pick(&rushes) + self.chance.minutes(0..RUSH.as_mins()), errand());
        }
    }

    pub fn has_busy_members(&self) -> bool {
        self.members_busy.get() > 0
    }
}
