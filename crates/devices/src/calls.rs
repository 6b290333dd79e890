//! Calling the devices that do not connect by themselves.

use std::collections::HashMap;
use std::sync::Arc;

use base::{Duration, Moment, Result, seconds};
use connectors::Failure;
use parking_lot::Mutex;
use platform::App;
use serde_json::json;
use tokio::sync::OwnedMutexGuard;

use crate::commands::{Action, Command};
use crate::drivers::boards::Port;
use crate::drivers::{CalledDriver, Turn, Wuren};
use crate::reports::{Ack, Report, Sense};
use crate::wiring::Wiring;
use crate::{Gateway, messages};

/// How long a guest may take to pull a door that has been unlocked.
pub(crate) const FOLLOWED_AFTER_UNLOCK: Duration = seconds(15);

/// The buses and gateways that take one call at a time.
#[derive(Default)]
pub(crate) struct Lines(Mutex<HashMap<String, Line>>);

#[derive(Clone, Default)]
struct Line {
    port: Arc<tokio::sync::Mutex<Port>>,
    /// All but unlocks wait here first, so that at most one of them is ahead of a guest.
    anteroom: Arc<tokio::sync::Mutex<()>>,
}

impl Lines {
    /// Many boards take one connection at a time.
    pub fn hang_up(&self) {
        self.0.lock().clear();
    }

    async fn take(&self, name: String, is_unlock: bool) -> (OwnedMutexGuard<Port>, Option<OwnedMutexGuard<()>>) {
        let Line { port, anteroom } = self.0.lock().entry(name).or_default().clone();
        let place = if is_unlock { None } else { Some(anteroom.lock_owned().await) };
        (port.lock_owned().await, place)
    }
}

pub(crate) async fn send(app: &App, wiring: &Wiring, driver: &dyn CalledDriver, command: &Command) -> Result<()> {
    let gateway = app.module::<Gateway>();
    let (mut port, _place) = gateway.lines.take(driver.line(wiring), command.action == Action::Open).await;
    // While this waited, an earlier try may have been answered, or the command replaced.
    let current = Command::load(&mut app.db.read().await?, command.id).await?;
    if !current.is_in_flight() || current.attempts > command.attempts {
        return Ok(());
    }
    let Some(instruction) = current.instruction(app).await? else { return Ok(()) };
    gateway.links.with(wiring.id, |link| {
        link.await_answer(&instruction, app.clock.now());
        if command.action == Action::Open && wiring.driver.board().is_some() {
            link.channel(command.channel).followed_until = Some(Moment::real() + FOLLOWED_AFTER_UNLOCK);
        }
    });
    let (reports, is_own_word) = match driver.execute(Turn { app, wiring, port: &mut port }, &instruction).await {
        Ok(reports) => {
            let is_computed = matches!(&reports[..], [Report::Ack(Ack { computed_code: Some(_), .. })]);
            (reports, !is_computed)
        }
        Err(Failure::Unknown(error)) => {
            tracing::warn!(device = %wiring.id, "no answer to a command: {error:#}");
            return Ok(());
        }
        Err(failure) => (vec![Report::Ack(Ack::refused(command.id, &failure))], failure.code() != Failure::UNREACHABLE),
    };
    let Some(Report::Ack(ack)) = reports.first() else { return Ok(()) };
    let (topic, payload) = (Wuren::topic(wiring.id, "ack"), serde_json::to_vec(ack)?);
    // The line is held until the answer is applied, so that the next try sees it.
    match is_own_word {
        true => messages::receive(app, wiring, &topic, &payload, Ok(reports)).await,
        false => messages::take(app, wiring.id, &topic, &payload, Ok(reports)).await,
    }
}

/// Reads the channels one at a time, so that an unlock can go between.
pub(crate) async fn poll(app: &App, wiring: &Wiring, driver: &dyn CalledDriver, channels: Vec<u16>) -> Result<()> {
    let gateway = app.module::<Gateway>();
    for channel in channels {
        let (mut port, _place) = gateway.lines.take(driver.line(wiring), false).await;
        match driver.poll(Turn { app, wiring, port: &mut port }, channel).await {
            Ok(reports) => {
                let sensed = |report: &Report| match report {
                    Report::Sensed { sense: Sense::Open(open), .. } => Some(("open", *open)),
                    Report::Sensed { sense: Sense::Relay(on), .. } => Some(("on", *on)),
                    _ => None,
                };
                let mut state = json!({ "channel": channel });
                reports.iter().filter_map(sensed).for_each(|(name, value)| state[name] = value.into());
                messages::receive(app, wiring, "poll", state.to_string().as_bytes(), Ok(reports)).await?;
            }
            Err(failure @ Failure::Refused { .. }) if failure.code() != Failure::UNREACHABLE => {}
            Err(_) => {
                gateway.links.with(wiring.id, |link| link.hang_up(app.clock.now()));
                break;
            }
        }
    }
    let (mut port, _place) = gateway.lines.take(driver.line(wiring), false).await;
    for (channel, open) in driver.listen(Turn { app, wiring, port: &mut port }) {
        let (state, report) = (json!({ "channel": channel, "open": open }), Report::sensed(channel, Sense::Open(open)));
        messages::receive(app, wiring, "event", state.to_string().as_bytes(), Ok(vec![report])).await?;
    }
    Ok(())
}
