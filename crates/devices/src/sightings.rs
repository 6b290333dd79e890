//! The leader tells the other nodes how each device stands, so that they can show it, and take over from there.

use base::{DeviceId, Duration, Moment};
use platform::App;
use platform::cluster::{Bulletin, Heard, Missed};
use serde::{Deserialize, Serialize};

use crate::Gateway;
use crate::links::{Channel, Link};
use crate::readings::Sample;

const IN_A_BULLETIN: usize = 500;

/// How much of a link the other nodes have.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shared {
    pub is_outdated: bool,
    pub samples: usize,
    is_connected: bool,
}

#[derive(Serialize, Deserialize)]
struct Sighting {
    device: DeviceId,
    is_connected: bool,
    last_seen_at: Option<Moment>,
    clock_lag_ms: Option<i64>,
    latest_event: Option<(Moment, i64)>,
    channels: Vec<Channel>,
    /// How many of the unwritten readings that were shared before still stand.
    earlier_samples: usize,
    samples: Vec<Sample>,
}

#[derive(Serialize, Deserialize)]
struct Sightings(Vec<Sighting>);

impl Bulletin for Sightings {
    const TOPIC: &'static str = "sightings";
}

impl Sighting {
    fn take(link: &mut Link) -> Self {
        let shared = Shared { is_outdated: false, samples: link.samples.len(), is_connected: link.is_connected };
        let earlier_samples = std::mem::replace(&mut link.shared, shared).samples;
        Self {
            device: link.wiring.id,
            is_connected: link.is_connected,
            last_seen_at: link.last_seen_at,
            clock_lag_ms: link.clock_lag.map(|lag| lag.as_millis() as i64),
            latest_event: link.latest_event,
            channels: link.channels.clone(),
            earlier_samples,
            samples: link.samples.get(earlier_samples..).unwrap_or_default().into(),
        }
    }

    fn apply(self, link: &mut Link) {
        (link.is_connected, link.last_seen_at) = (self.is_connected, self.last_seen_at);
        (link.clock_lag, link.latest_event) = (self.clock_lag_ms.map(Duration::from_millis), self.latest_event);
        link.channels = self.channels;
        link.samples.truncate(self.earlier_samples);
        link.samples.extend(self.samples);
        link.shared = Shared { is_outdated: false, samples: link.samples.len(), is_connected: link.is_connected };
    }
}

pub(crate) fn share_news(app: &App) {
    let mut shops = Vec::new();
    let mut news = app.module::<Gateway>().links.each(|link| {
        shops.extend((link.shared.is_connected != link.is_connected).then_some(link.wiring.shop_id));
        link.shared.is_outdated.then(|| Sighting::take(link))
    });
    while !news.is_empty() {
        app.announce(&Sightings(news.split_off(news.len().saturating_sub(IN_A_BULLETIN))));
    }
    // Staff who looked when it happened may have asked a node that did not know yet.
    shops.sort();
    shops.dedup();
    shops.into_iter().for_each(|shop| app.board_changed(shop));
}

pub(crate) fn share_all(app: &App) {
    app.module::<Gateway>().links.each(|link| {
        (link.shared.is_outdated, link.shared.samples) = (link.last_seen_at.is_some(), 0);
        None::<()>
    });
    share_news(app);
}

pub(crate) fn hear(app: &App, heard: Heard<'_>) {
    match app.leads() {
        true if heard.is::<Missed>() => share_all(app),
        true => {}
        false => {
            for sighting in heard.read().into_iter().flat_map(|Sightings(all)| all) {
                app.module::<Gateway>().links.with(sighting.device, |link| sighting.apply(link));
            }
        }
    }
}
