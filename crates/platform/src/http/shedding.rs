//! What an overloaded server refuses first, so that doors and payment notices find a short queue.

use base::{Error, Result};

use crate::App;

/// How many may wait for the database before each kind of request is refused.
const BROWSING_BACKLOG: usize = 512;
const USUAL_BACKLOG: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Urgency {
    /// Looking around, and flash sales.
    Browsing,
    Usual,
    /// Doors, and news of money. They are refused only when the database's own queue is full.
    Vital,
}

impl Urgency {
    /// `route` is a pattern under the API's prefix, such as `/orders/{id}/open`.
    pub fn of(app: &App, route: &str) -> Self {
        let listed = app.modules().iter().flat_map(|module| module.urgencies());
        let closest = listed.filter(|(start, _)| route.starts_with(start)).max_by_key(|(start, _)| start.len());
        closest.map_or(Self::Usual, |&(_, urgency)| urgency)
    }
}

/// A counter that first appears in mid-rush shows Prometheus no increase, so these start at 0.
pub fn declare_shedding() {
    for urgency in ["browsing", "usual"] {
        metrics::counter!("wuren_requests_shed_total", "urgency" => urgency).increment(0);
    }
}

pub(super) fn admit(app: &App, route: &str) -> Result<()> {
    let backlog = app.db.backlog();
    if backlog < BROWSING_BACKLOG {
        return Ok(());
    }
    let urgency = match Urgency::of(app, route) {
        Urgency::Browsing => "browsing",
        Urgency::Usual if backlog >= USUAL_BACKLOG => "usual",
        Urgency::Usual | Urgency::Vital => return Ok(()),
    };
    metrics::counter!("wuren_requests_shed_total", "urgency" => urgency).increment(1);
    Err(Error::Contention.refusal().into())
}
