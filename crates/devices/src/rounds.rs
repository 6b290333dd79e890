//! What is done for devices by real time: polling those that do not report, and writing readings to disk.

use std::sync::Arc;
use std::time::Duration;

use base::{Id, Moment, Result};
use platform::{App, Module};
use tokio::time::MissedTickBehavior;

use crate::links::Link;
use crate::wiring::Wiring;
use crate::{Gateway, calls, mqtt, readings, sightings, silence};

/// Each device has a second of its own in a period, so that they do not all come at once.
fn is_due(link: &Link, second: i64, period: i64) -> bool {
    (second + link.wiring.id.key()) % period == 0
}

pub(crate) async fn go(app: App) {
    let (links, mut ticks) = (&app.module::<Gateway>().links, tokio::time::interval(Duration::from_secs(1)));
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut leads = app.leads();
    metrics::gauge!("wuren_gateway_held").set(u8::from(leads));
    for second in 0.. {
        let is_last = app.stopping.run_until_cancelled(ticks.tick()).await.is_none();
        if app.config.is_shared && !is_last {
            leads = play_role(&app, leads);
        }
        if !leads {
            if is_last { break } else { continue }
        }
        let (mut unwritten, real) = (Vec::new(), Moment::real());
        let polls = links.each(|link| {
            if !link.samples.is_empty() && (is_last || is_due(link, second, readings::WRITE_EVERY_SECONDS)) {
                unwritten.push(link.wiring.id);
            }
            due_poll(link, second, real).filter(|_| !is_last)
        });
        for (wiring, channels) in polls {
            let app = app.clone();
            app.tasks.clone().spawn(async move {
                if let Some(Err(error)) = app.stopping.run_until_cancelled(poll(&app, &wiring, channels)).await {
                    tracing::error!(device = %wiring.id, "cannot take what a poll found: {error}");
                }
                app.module::<Gateway>().links.with(wiring.id, |link| link.is_being_polled = false);
            });
        }
        if let Err(error) = readings::write(&app, &unwritten).await {
            tracing::error!("cannot write readings: {error}");
        }
        if is_last {
            break;
        }
    }
}

/// Returns whether this node leads.
fn play_role(app: &App, has_led: bool) -> bool {
    let (gateway, leads) = (app.module::<Gateway>(), app.leads());
    metrics::gauge!("wuren_gateway_held").set(u8::from(leads));
    gateway.links.assume_listening(if leads { gateway.is_ready() } else { app.leader_is_ready() });
    if !(leads && has_led) {
        *gateway.listening_since.lock() = Some(app.clock.now());
    }
    if leads != has_led {
        gateway.lines.hang_up();
        gateway.links.each(|link| {
            link.is_watched = false;
            link.awaited.clear();
            None::<()>
        });
    }
    if leads {
        sightings::share_news(app);
    }
    leads
}

fn due_poll(link: &mut Link, second: i64, real: Moment) -> Option<(Arc<Wiring>, Vec<u16>)> {
    let period =
        link.wiring.driver.abilities().poll_seconds.filter(|_| link.hears_commands() && !link.is_being_polled)?;
    let is_full = std::mem::take(&mut link.is_newly_wired) || is_due(link, second, period);
    let is_followed = |&number: &u16| {
        let channel = link.known(number);
        link.is_connected && (channel.open.value == Some(true) || channel.followed_until > Some(real))
    };
    let is_board = link.wiring.driver.board().is_some();
    let channels = Vec::from_iter(link.wiring.channels().filter(|channel| is_full || is_board && is_followed(channel)));
    link.is_being_polled = is_full || is_board && link.is_connected;
    link.is_being_polled.then(|| (link.wiring.clone(), channels))
}

async fn poll(app: &App, wiring: &Wiring, channels: Vec<u16>) -> Result<()> {
    if let Some(driver) = wiring.driver.called() {
        return calls::poll(app, wiring, driver, channels).await;
    }
    mqtt::publish(app, wiring.id, wiring.driver.mqtt().and_then(|driver| driver.poll(wiring)));
    // Its connection is all that a speaker has to show.
    if wiring.driver.abilities().is_mute { silence::heard(app, wiring.id).await } else { Ok(()) }
}
