//! Finding out, before an inspector does, that footage is missing.

use base::{Duration, Moment, OrderId, Result, days, minutes, seconds};
use connectors::recorders::Stretch;
use db::params;
use platform::alerts::{AlertKind, Whereabouts};
use platform::jobs::{Job, Run};
use platform::{App, Tx};

use super::{Camera, CameraId, stays};
use crate::policy::LONGEST_VISIT;

pub const EVERY: Duration = minutes(30);
/// Recorders list a file only once it is whole.
const SETTLING: Duration = minutes(5);
const LONGEST_GAP: Duration = seconds(60);
const RETENTION: Duration = days(90);
/// A backlog is worked off a few visits at a time, within a job's limit.
const VISITS_AT_A_TIME: usize = 20;

const FOOTAGE_GAP: AlertKind =
    AlertKind::new("footage_gap", "Part of a visit was not recorded", "有一笔订单的录像不完整");
pub const RETENTION_SHORT: AlertKind =
    AlertKind::new("retention_short", "Footage is kept for less than 90 days", "录像保存不足 90 天");

pub struct WatchCamera;

struct Findings {
    watched_until: Moment,
    has_backlog: bool,
    with_gaps: Vec<OrderId>,
    recorded_since: Option<Moment>,
    keeps_enough: bool,
}

impl Camera {
    /// `None` if the recorder fails, which has its own alert.
    async fn ask(&self, run: &Run, during: Stretch) -> Result<Option<Vec<Stretch>>> {
        match self.account(&run.app)?.answered(&run.app, &run.cause, self.recorded(&run.app, during).await).await {
            Err(unavailable) if unavailable.is_refusal() => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    /// The visits in its shop that have ended since it was last watched, oldest first.
    async fn ended_visits(&self, app: &App, until: Moment) -> Result<Vec<(OrderId, Moment)>> {
        let sql = "select order_id, finished_at from spaces join bookings on spaces.id = space_id
                   where shop_id = $1 and starts_at > $2 and finished_at > $3 and finished_at <= $4 and entered_at is not null
                   order by finished_at";
        let since = self.watched_until;
        app.db.read().await?.rows(sql, params![self.shop_id, since - LONGEST_VISIT, since, until]).await
    }

    async fn examine(&self, run: &Run) -> Result<Option<Findings>> {
        let (app, now) = (&run.app, run.app.clock.now());
        let visits = self.ended_visits(app, now - SETTLING).await?;
        let has_backlog = visits.len() > VISITS_AT_A_TIME;
        let watched_until = if has_backlog { visits[VISITS_AT_A_TIME].1 } else { now - SETTLING };
        let mut with_gaps = Vec::new();
        for &(order, _) in visits.iter().filter(|(_, ended_at)| *ended_at <= watched_until) {
            let stays = stays::of(&mut app.db.read().await?, order, now).await?;
            let Some(during) = stays::span(&stays, |space| self.sees(space)).filter(|seen| seen.start < seen.end)
            else {
                continue;
            };
            let Some(recorded) = self.ask(run, during).await? else { return Ok(None) };
            with_gaps
                .extend(during.gaps(&recorded).iter().any(|gap| gap.end - gap.start > LONGEST_GAP).then_some(order));
        }

        // A recorder's settings are not ours to read, so this looks for the oldest footage that should still exist.
        let oldest = match self.recorded_since {
            None => Stretch { start: now - days(1), end: now },
            Some(since) if since > now - RETENTION => Stretch { start: since, end: since + minutes(60) },
            Some(_) => Stretch { start: now - RETENTION - days(1), end: now - RETENTION + minutes(60) },
        };
        let Some(found) = self.ask(run, oldest).await? else { return Ok(None) };
        let recorded_since = self.recorded_since.or(found.last().map(|latest| latest.end - seconds(1)));
        let keeps_enough = self.recorded_since.is_none() || !found.is_empty();
        Ok(Some(Findings { watched_until, has_backlog, with_gaps, recorded_since, keeps_enough }))
    }

    async fn report(&self, tx: &mut Tx, findings: &Findings) -> Result<()> {
        let sql = "update cameras set watched_until = $3, recorded_since = $4 where id = $1 and version = $2";
        let watched_until = findings.watched_until.max(self.watched_until);
        // What was found says nothing about a camera that has been edited meanwhile.
        if tx.execute(sql, params![self.id, self.version, watched_until, findings.recorded_since]).await? == 0 {
            return Ok(());
        }
        let cause = self.id.to_string();
        let at =
            Whereabouts { shop_id: Some(self.shop_id), place: Some(self.name.to_string()), ..Whereabouts::default() };
        for &order in &findings.with_gaps {
            FOOTAGE_GAP.raise(tx, &cause, Whereabouts { order_id: Some(order), ..at.clone() }).await?;
        }
        if findings.keeps_enough {
            RETENTION_SHORT.resolve(tx, &cause).await
        } else {
            RETENTION_SHORT.raise(tx, &cause, at).await
        }
    }
}

impl Job for WatchCamera {
    const KIND: &'static str = "watch_camera";
    const CONCURRENCY: usize = 4;
    type Subject = CameraId;

    async fn run(run: &Run, id: CameraId) -> Result<()> {
        let camera = Camera::load(&mut run.app.db.read().await?, id).await?;
        let findings = if camera.retired { None } else { camera.examine(run).await? };
        run.complete(async |tx| {
            if let Some(findings) = &findings {
                camera.report(tx, findings).await?;
            }
            let has_backlog = findings.as_ref().is_some_and(|findings| findings.has_backlog);
            let next = if has_backlog { tx.now } else { tx.now + EVERY };
            if Camera::load(tx, id).await?.retired { Ok(()) } else { tx.schedule_by::<Self>(id, next).await }
        })
        .await
    }
}
