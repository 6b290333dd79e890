//! The server's record of its own outages. Guests are not charged for time in which they could not reach it.

use base::{Duration, Moment, Result, seconds};
use db::{Connection, params};

use crate::{Actor, App, Cause, Tx, installation};

const PULSE: std::time::Duration = std::time::Duration::from_secs(20);
/// A longer gap between pulses means that the process was frozen or the database out of reach.
const LONGEST_GAP: Duration = seconds(60);

pub(crate) async fn watch(app: App) {
    loop {
        let is_stopping = app.stopping.run_until_cancelled(tokio::time::sleep(PULSE)).await.is_none();
        if app.clock.is_running()
            && let Err(error) = app.write(&Cause::new(Actor::System), async |tx| pulse(tx).await).await
        {
            tracing::warn!("cannot record that the server is alive: {error}");
        }
        if is_stopping {
            return;
        }
    }
}

pub async fn pulse(tx: &mut Tx) -> Result<()> {
    let now = tx.now;
    installation::lock(tx).await?;
    if let Some(since) = unrecorded_since(tx).await? {
        record(tx, since, now).await?;
    }
    tx.execute("update installation set alive_at = $1 where alive_at < $1", params![now]).await.map(drop)
}

/// The start of an outage that has just ended and that no pulse has recorded yet.
async fn unrecorded_since(tx: &mut Tx) -> Result<Option<Moment>> {
    let limit = tx.now - LONGEST_GAP;
    tx.value("select alive_at from installation where alive_at < $1 and clock_ahead_ms is not null", params![limit])
        .await
}

pub(crate) async fn record(write: &mut Connection, from: Moment, to: Moment) -> Result<()> {
    write.execute("insert into outages (starts_at, ends_at) values ($1, $2)", params![from, to]).await.map(drop)
}

/// How much of the time from `from` to `to` the server was out.
pub async fn within(tx: &mut Tx, from: Moment, to: Moment) -> Result<Duration> {
    let unrecorded = unrecorded_since(tx).await?;
    let sql = "select starts_at, ends_at from outages where ends_at > $1 and starts_at < $2";
    let mut outages: Vec<(Moment, Moment)> = tx.rows(sql, params![from, to]).await?;
    // A pulse may have recorded it between the two statements.
    outages.retain(|&(start, _)| Some(start) != unrecorded);
    outages.extend(unrecorded.map(|since| (since, tx.now)));
    Ok(outages.into_iter().map(|(start, end)| (end.min(to) - start.max(from)).max(Duration::ZERO)).sum())
}
