//! What is fixed for the life of a database, and where its clock stands.

mod currency;
mod site;

use std::path::Path;

use anyhow::anyhow;
use base::{Clock, Duration, Moment, Result};
pub use currency::Currency;
use db::{Db, params};
pub(crate) use site::routes;

use crate::secrets::{KEY_FILE, Vault};
use crate::{Config, cluster, outages};

db::record! {
    struct Installation from "installation" {
        sandbox: bool,
        currency: Currency,
        key_fingerprint: Vec<u8>,
        alive_at: Moment,
        clock_ahead_ms: Option<i64>,
    }
}

impl Installation {
    async fn load(connection: &mut db::Connection) -> Result<Self> {
        Ok(connection.find("", params![]).await?.ok_or_else(|| anyhow!("no installation"))?)
    }

    fn clock(&self) -> Clock {
        self.clock_ahead_ms.map(Duration::from_millis).map_or_else(|| Clock::still(self.alive_at), Clock::running)
    }
}

/// Has edits take turns that have no row of their own to lock, such as two that would take the same name.
pub async fn lock(connection: &mut db::Connection) -> Result<()> {
    connection.lock("select 1 from installation", params![]).await
}

pub(crate) async fn stored_time(connection: &mut db::Connection) -> Result<Moment> {
    Ok(Installation::load(connection).await?.clock().now())
}

pub(crate) async fn open(db: &Db, config: &Config, vault: &Vault) -> Result<(Clock, Currency)> {
    let mut write = db.begin().await?;
    let first_currency = config.currency.clone().unwrap_or_else(|| Currency("CNY".into()));
    let (now, fingerprint) = (config.clock.unwrap_or_else(Moment::real), vault.sign(b"fingerprint"));
    let sql = "insert into installation (id, sandbox, currency, key_fingerprint, alive_at) values (1, $1, $2, $3, $4)
               on conflict do nothing";
    write.execute(sql, params![config.sandbox, first_currency, fingerprint[..], now]).await?;
    lock(&mut write).await?;
    let stored = Installation::load(&mut write).await?;
    if stored.sandbox != config.sandbox {
        let advice = if stored.sandbox { "is a sandbox for life: add" } else { "is real for life: leave out" };
        return Err(anyhow!("this data {advice} --sandbox, or use other data").into());
    }
    if config.currency.as_ref().is_some_and(|currency| *currency != stored.currency) {
        return Err(anyhow!("this data keeps its amounts in {}, which cannot change", stored.currency.0).into());
    }

    let is_joining = config.is_shared && cluster::any_node_runs(&mut write).await?;
    if stored.key_fingerprint != fingerprint {
        if is_joining {
            let folder = config.data.display();
            return Err(
                anyhow!("{KEY_FILE} in {folder} is not the key of this cluster: copy it from another node").into()
            );
        }
        if !config.replace_key {
            let folder = config.data.display();
            let advice = "put the right one there, or start once with --replace-key if it is lost";
            return Err(anyhow!("{KEY_FILE} in {folder} is not the key of this database: {advice}").into());
        }
        write.execute("delete from idempotency", params![]).await?;
        write.execute("update staff set totp_secret = null, totp_step = null", params![]).await?;
        write.execute("update service_accounts set secrets = null", params![]).await?;
        write.execute("update identities set sealed_number = null, sealed_photo = null", params![]).await?;
        write.execute("update face_consents set sealed_portrait = null", params![]).await?;
        write.execute("update installation set key_fingerprint = $1", params![fingerprint[..]]).await?;
    }

    let was_ahead = stored.clock_ahead_ms.map(Duration::from_millis);
    if is_joining {
        return Ok((stored.clock(), stored.currency));
    }
    let reached = stored.clock().now();
    let ahead = match was_ahead {
        Some(ahead) => ahead,
        None if config.sandbox => (reached - Moment::real()).max(Duration::ZERO),
        None => Duration::ZERO,
    };
    let clock = config.clock.map_or_else(|| Clock::running(ahead), |at| Clock::still(at.max(reached)));
    if clock.is_running() && was_ahead.is_some() {
        outages::record(&mut write, stored.alive_at, clock.now()).await?;
    }
    save_clock(&mut write, clock.now(), clock.is_running().then_some(ahead)).await?;
    write.commit().await?;
    Ok((clock, stored.currency))
}

/// The key, the clock, the currency and whether it is a sandbox, as the last server left them.
pub(crate) async fn attach(db: &Db, data: &Path) -> Result<(Vault, Clock, Currency, bool)> {
    let stored = Installation::load(&mut db.read().await?).await?;
    let vault = data.join(KEY_FILE).exists().then(|| Vault::open(data)).transpose()?;
    let vault = vault.filter(|vault| vault.verifies(b"fingerprint", &stored.key_fingerprint));
    let vault = vault.ok_or_else(|| anyhow!("{} is not this database's data folder: pass --data", data.display()))?;
    Ok((vault, stored.clock(), stored.currency, stored.sandbox))
}

/// `ahead` is `None` for a clock that stands still.
pub(crate) async fn save_clock(write: &mut db::Connection, now: Moment, ahead: Option<Duration>) -> Result<()> {
    let ahead_ms = ahead.map(|ahead| ahead.as_millis() as i64);
    write.execute("update installation set alive_at = $1, clock_ahead_ms = $2", params![now, ahead_ms]).await.map(drop)
}
