//! Finding a dead lock before a guest does. A self-test only asks, so it can leave nothing open.

use base::{DeviceId, Duration, Moment, Result, ShopId, minutes, words};
use db::params;
use platform::Tx;
use platform::alerts::{AlertKind, Whereabouts};
use platform::jobs::{Job, Run};

use crate::Gateway;
use crate::claims::Claim;
use crate::commands::{Action, Command, CommandId, CommandState, LIFETIME, NewCommand};
use crate::drivers::DriverKind;
use crate::outputs::Role;
use crate::registry::Device;

/// A router that restarts must not take a room off sale.
const TRIES: u32 = 3;
const BETWEEN_TRIES: Duration = minutes(5);
const BETWEEN_TRIES_WHILE_DEAD: Duration = minutes(15);
pub(crate) const AFTER_GOING_OFFLINE: Duration = minutes(30);

const SELF_TEST_FAILED: AlertKind =
    AlertKind::new("self_test_failed", "A device failed its self-test", "设备自检没有通过");

words! {
    pub enum SelfTestState { Running = "running", Passed = "passed", Failed = "failed" }
}

db::record! {
    struct SelfTest from "devices" {
        id: DeviceId,
        shop_id: ShopId,
        state: Option<SelfTestState> = "self_test",
        /// The first of the queries that are out.
        query_id: Option<CommandId> = "test_query_id",
        failures: u32 = "test_failures",
        /// When it next asks, or stops waiting.
        due_at: Option<Moment> = "test_due_at",
    }
}

/// Asks now, unless its questions are already out.
pub(crate) async fn begin(tx: &mut Tx, device: DeviceId) -> Result<()> {
    let test = SelfTest::lock(tx, device).await?;
    if test.query_id.is_some() { Ok(()) } else { test.ask(tx).await }
}

/// Has it begin at `at`, unless one is under way.
pub(crate) async fn plan(tx: &mut Tx, device: DeviceId, at: Moment) -> Result<()> {
    let test = SelfTest::lock(tx, device).await?;
    if test.due_at.is_some() { Ok(()) } else { SelfTest { due_at: Some(at), ..test }.save(tx).await }
}

/// The device is back. A test that it was failing is tried again at once, and one that was only planned is dropped.
pub(crate) async fn hasten(tx: &mut Tx, device: DeviceId) -> Result<()> {
    let test = SelfTest::lock(tx, device).await?;
    if test.unanswered(tx).await?.iter().any(|query| query.state == CommandState::Sent) {
        Ok(())
    } else if test.failures > 0 || test.query_id.is_some() {
        test.ask(tx).await
    } else if test.due_at.is_some() {
        SelfTest { due_at: None, ..test }.save(tx).await
    } else {
        Ok(())
    }
}

/// Any command that a channel confirms shows that it is alive.
pub(crate) async fn confirmed(tx: &mut Tx, device: DeviceId, channel: u16, is_test: bool) -> Result<()> {
    let sql = "select dead from outputs where device_id = $1 and channel = $2 and test_failures > 0";
    let was_dead: Option<bool> = tx.value(sql, params![device, channel]).await?;
    if was_dead.is_none() && !is_test {
        return Ok(());
    }
    let (test, is_revived) = (SelfTest::lock(tx, device).await?, was_dead == Some(true));
    let sql = "update outputs set dead = false, test_failures = 0 where device_id = $1 and channel = $2 and test_failures > 0";
    tx.execute(sql, params![device, channel]).await?;
    if is_revived {
        locks_changed(tx, test.shop_id).await?;
    }
    if test.query_id.is_none() {
        return if is_revived { test.ask(tx).await } else { Ok(()) };
    }
    if test.unanswered(tx).await?.is_empty() { test.pass(tx).await } else { Ok(()) }
}

/// Has the lines look again at which of a shop's doors can open.
pub(crate) async fn locks_changed(tx: &mut Tx, shop: ShopId) -> Result<()> {
    tx.catalog_changed();
    tx.board_changed(shop);
    let app = tx.app.clone();
    for user in &app.module::<Gateway>().users {
        user.locks_changed(tx, shop).await?;
    }
    Ok(())
}

impl SelfTest {
    async fn lock(tx: &mut Tx, device: DeviceId) -> Result<Self> {
        Device::lock(tx, device).await?;
        base::Found::found(tx.find("where id = $1", params![device]).await?)
    }

    async fn channels(&self, tx: &mut Tx) -> Result<Vec<(u16, Role)>> {
        let (app, device) = (tx.app.clone(), Device::load(tx, self.id).await?);
        if device.retired || device.last_seen_at(&app).is_none() {
            return Ok(Vec::new());
        }
        let sql = "select channel, role from outputs where device_id = $1 and role <> 'speaker' order by channel";
        let mut channels: Vec<(u16, Role)> = tx.rows(sql, params![self.id]).await?;
        // A Zigbee sensor on a battery sleeps through any question.
        let is_meter =
            |channel| app.module::<Gateway>().links.with(self.id, |link| link.known(channel).watts.at.is_some());
        channels.retain(|&(channel, role)| {
            role != Role::Sensor || device.driver != DriverKind::Zigbee2mqtt || is_meter(channel) == Some(true)
        });
        // One cell answers for its cabinet's controller.
        if channels.first().is_none_or(|&(first, _)| first > 1) && Claim::on(&app, tx, self.id).await?.is_some() {
            channels.push((1, Role::Door));
        }
        Ok(channels)
    }

    async fn ask(self, tx: &mut Tx) -> Result<()> {
        let mut first_id = None;
        for (channel, role) in self.channels(tx).await? {
            let query =
                NewCommand { first_id, is_test: true, ..NewCommand::new(self.id, channel, role, Action::Query) };
            first_id.get_or_insert(query.issue_once(tx).await?);
        }
        if first_id.is_none() {
            SELF_TEST_FAILED.resolve(tx, &self.id.to_string()).await?;
            return Self { state: None, query_id: None, failures: 0, due_at: None, ..self }.save(tx).await;
        }
        let state = Some(if self.failures >= TRIES { SelfTestState::Failed } else { SelfTestState::Running });
        Self { state, query_id: first_id, due_at: Some(tx.now + LIFETIME), ..self }.save(tx).await
    }

    async fn unanswered(&self, tx: &mut Tx) -> Result<Vec<Command>> {
        let Some(first) = self.query_id else { return Ok(Vec::new()) };
        tx.all("where (id = $1 or first_id = $1) and state <> $2", params![first, CommandState::Confirmed]).await
    }

    async fn pass(self, tx: &mut Tx) -> Result<()> {
        let now = tx.now;
        tx.execute("update devices set tested_at = $1 where id = $2", params![now, self.id]).await?;
        SELF_TEST_FAILED.resolve(tx, &self.id.to_string()).await?;
        Self { state: Some(SelfTestState::Passed), query_id: None, failures: 0, due_at: None, ..self }.save(tx).await
    }

    async fn judge(mut self, tx: &mut Tx) -> Result<()> {
        let (unanswered, now) = (self.unanswered(tx).await?, tx.now);
        if unanswered.is_empty() {
            return self.pass(tx).await;
        }
        (self.query_id, self.failures) = (None, self.failures + 1);
        let (mut newly_dead, mut is_any_dead) = (Vec::new(), false);
        for query in &unanswered {
            let sql = "update outputs set test_failures = test_failures + 1, dead = test_failures + 1 >= $3
                       where device_id = $1 and channel = $2 returning test_failures";
            // A cabinet has no outputs to count for it.
            let failures = tx.value(sql, params![self.id, query.channel, TRIES]).await?.unwrap_or(self.failures);
            newly_dead.extend((failures == TRIES).then_some(query));
            is_any_dead |= failures >= TRIES;
        }
        if !is_any_dead {
            return Self { due_at: Some(now + BETWEEN_TRIES), ..self }.save(tx).await;
        }
        tx.execute("update devices set tested_at = $1 where id = $2", params![now, self.id]).await?;
        if let Some(first) = newly_dead.first() {
            let only = (newly_dead.len() == 1).then_some(first.channel);
            let at = Device::load(tx, self.id).await?.whereabouts(tx, only).await?;
            SELF_TEST_FAILED.raise(tx, &self.id.to_string(), Whereabouts { note: first.error.clone(), ..at }).await?;
        }
        locks_changed(tx, self.shop_id).await?;
        Self { state: Some(SelfTestState::Failed), due_at: Some(now + BETWEEN_TRIES_WHILE_DEAD), ..self }.save(tx).await
    }

    async fn save(self, tx: &mut Tx) -> Result<()> {
        let Self { id, shop_id, state, query_id, failures, due_at } = self;
        let sql =
            "update devices set self_test = $2, test_query_id = $3, test_failures = $4, test_due_at = $5 where id = $1";
        tx.execute(sql, params![id, state, query_id, failures, due_at]).await?;
        tx.board_changed(shop_id);
        match due_at {
            Some(at) => tx.schedule::<RunSelfTest>(id, at).await,
            None => Ok(()),
        }
    }
}

pub(crate) struct RunSelfTest;

impl Job for RunSelfTest {
    const KIND: &'static str = "run_self_test";
    type Subject = DeviceId;

    async fn run(run: &Run, id: DeviceId) -> Result<()> {
        run.complete(async |tx| match SelfTest::lock(tx, id).await? {
            test if test.due_at.is_none_or(|at| at > tx.now) => Ok(()),
            test if test.query_id.is_some() => test.judge(tx).await,
            test => test.ask(tx).await,
        })
        .await
    }
}
