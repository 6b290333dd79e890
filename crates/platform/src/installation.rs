//! What is fixed for the life of a database, and where its clock stands.

use std::path::Path;
use std::str::FromStr;

use anyhow::anyhow;
use base::{Clock, Duration, Moment, Money, Result, stored_as};
use db::{Db, params};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::auth::wechat::WechatApp;
use crate::brand::SiteBrand;
use crate::http::{Call, Json};
use crate::secrets::{KEY_FILE, Vault};
use crate::{Config, Routes, auth, cluster, outages};

/// An ISO 4217 code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Currency(String);

stored_as!(Currency, String);

impl FromStr for Currency {
    type Err = &'static str;

    fn from_str(code: &str) -> Result<Self, Self::Err> {
        let is_code = code.len() == 3 && code.bytes().all(|letter| letter.is_ascii_uppercase());
        is_code.then(|| Self(code.into())).ok_or("expected three capital letters, such as CNY")
    }
}

impl Currency {
    pub fn code(&self) -> &str {
        &self.0
    }

    /// How many digits of an amount are its minor units, as browsers count them.
    pub fn decimals(&self) -> u32 {
        const WHOLE: &str = "AFN ALL BIF CLP DJF GNF IQD IRR ISK JPY KMF KPW KRW LAK LBP MGA MMK PYG RWF SOS SYP UGX VND \
                             VUV XAF XOF XPF YER";
        match &*self.0 {
            "BHD" | "JOD" | "KWD" | "LYD" | "OMR" | "TND" => 3,
            code if WHOLE.contains(code) => 0,
            _ => 2,
        }
    }

    /// In major units, such as `1280.50`.
    pub fn written(&self, amount: Money) -> String {
        let (sign, places) = (if amount < Money::ZERO { "-" } else { "" }, self.decimals() as usize);
        let digits = format!("{:0width$}", amount.minor().unsigned_abs(), width = places + 1);
        let (major, minor) = digits.split_at(digits.len() - places);
        format!("{sign}{major}{}{minor}", if places > 0 { "." } else { "" })
    }

    /// What people write beside an amount in this currency.
    pub(crate) fn signs(&self) -> impl Iterator<Item = &str> {
        let signs: &[&str] = match &*self.0 {
            "CNY" => &["CN¥", "¥", "￥", "元", "RMB"],
            "JPY" => &["¥", "￥", "円"],
            "USD" | "AUD" | "CAD" | "HKD" | "NZD" | "SGD" | "TWD" => &["$"],
            "EUR" => &["€"],
            "GBP" => &["£"],
            _ => &[],
        };
        signs.iter().copied().chain([&*self.0])
    }
}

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
    write.lock("select 1 from installation", params![]).await?;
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

pub(crate) fn routes() -> Routes {
    Routes::new().routes(routes!(get_site))
}

#[derive(Serialize, ToSchema)]
struct Site {
    /// The server's business time.
    now: Moment,
    /// False while a sandbox's clock stands still.
    clock_runs: bool,
    currency: Currency,
    sandbox: bool,
    demo: bool,
    /// Whether the first owner has yet to be created.
    needs_setup: bool,
    /// The kinds of order, such as `booking`, that guests have anything to order of, and `voucher` if they can use one.
    offerings: Vec<base::Label>,
    brand: SiteBrand,
    /// Of the official account, if guests can sign in by WeChat.
    wechat_app_id: Option<String>,
    version: &'static str,
}

/// What an app needs to know about this installation.
#[utoipa::path(get, path = "/site", tag = "platform", responses((status = 200, body = Site)))]
async fn get_site(Call { app, .. }: Call) -> Result<Json<Site>> {
    let mut offerings = Vec::new();
    for (kind, select) in app.modules().iter().filter_map(|module| module.offering()) {
        offerings.extend(app.db.read().await?.exists(&format!("{select} limit 1"), params![]).await?.then_some(kind));
    }
    Ok(Json(Site {
        offerings,
        now: app.clock.now(),
        clock_runs: app.clock.is_running(),
        currency: app.currency.clone(),
        sandbox: app.config.sandbox,
        demo: app.config.demo,
        needs_setup: auth::needs_owner(&app.db).await?,
        brand: SiteBrand::of(&app),
        wechat_app_id: WechatApp::Official.id(&app),
        version: env!("CARGO_PKG_VERSION"),
    }))
}
