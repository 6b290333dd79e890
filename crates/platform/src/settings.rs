//! The defaults that an owner can change. Each crate declares its own section, and reads it from memory.

use std::any::{Any, TypeId};
use std::ops::RangeInclusive;
use std::sync::Arc;

use base::{Duration, Phrase, Refusal, Result};
use db::{Connection, params};
use foldhash::HashMap;
use parking_lot::RwLock;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::cluster::{Change, Topic};
use crate::http::Answer;
use crate::members::FULL_CREDIT;
use crate::staff::{Staff, can};
use crate::{App, Version, installation};

const SETTINGS: Topic = Topic("settings");

/// A field that a later release adds needs a serde default, so that stored versions still read.
pub trait Settings: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static {
    const SECTION: &'static str;

    fn validate(&self, connection: &mut Connection) -> impl Future<Output = Result<()>> + Send;
}

/// Refuses the first setting that is outside its range.
pub fn ensure_within(settings: &[(&str, u32, RangeInclusive<u32>)]) -> Result<()> {
    let Some((field, _, range)) = settings.iter().find(|(_, value, range)| !range.contains(value)) else {
        return Ok(());
    };
    let (least, most) = (range.start(), range.end());
    let detail = Phrase::new(format!("Choose from {least} to {most}."), format!("应在 {least} 到 {most} 之间。"));
    Err(Refusal::invalid(*field, detail).into())
}

/// Every stored version of every section. Version 0 is the defaults.
pub(crate) struct Store(RwLock<Sections>);

#[derive(Default)]
struct Sections {
    latest: HashMap<String, Version>,
    stored: HashMap<(String, Version), String>,
    parsed: HashMap<(TypeId, Version), Arc<dyn Any + Send + Sync>>,
}

impl Store {
    pub async fn load(connection: &mut Connection) -> Result<Self> {
        let store = Self(RwLock::default());
        store.read(connection).await.map(|()| store)
    }

    async fn read(&self, connection: &mut Connection) -> Result<()> {
        let rows = connection.rows("select section, version, value from settings", params![]).await?;
        rows.into_iter().for_each(|(section, version, value)| self.keep(section, version, value));
        Ok(())
    }

    fn keep(&self, section: String, version: Version, value: String) {
        let mut sections = self.0.write();
        let latest = sections.latest.entry(section.clone()).or_default();
        *latest = version.max(*latest);
        sections.stored.insert((section, version), value);
    }
}

pub(crate) async fn refresh(app: &App, change: &Change) -> Result<()> {
    if change.touches(SETTINGS) {
        app.settings.read(&mut app.db.read().await?).await?;
    }
    Ok(())
}

impl App {
    pub fn settings<S: Settings>(&self) -> Arc<S> {
        self.settings_as_of(self.settings_version::<S>())
    }

    pub fn settings_version<S: Settings>(&self) -> Version {
        self.settings.0.read().latest.get(S::SECTION).copied().unwrap_or_default()
    }

    pub fn settings_as_of<S: Settings>(&self, version: Version) -> Arc<S> {
        let known = self.settings.0.read().parsed.get(&(TypeId::of::<S>(), version)).cloned();
        let settings = known.unwrap_or_else(|| {
            // One that was committed an instant ago may not have arrived, and must not be kept as the defaults.
            let version = version.min(self.settings_version::<S>());
            let key = (TypeId::of::<S>(), version);
            let mut sections = self.settings.0.write();
            let stored = sections.stored.get(&(S::SECTION.into(), version));
            let values =
                stored.map_or_else(S::default, |text| serde_json::from_str(text).expect("stored settings read back"));
            sections.parsed.entry(key).or_insert(Arc::new(values)).clone()
        });
        settings.downcast().expect("the key holds the type")
    }
}

#[derive(Serialize, ToSchema)]
pub struct Section<S> {
    version: Version,
    values: S,
    defaults: S,
}

impl<S: Settings> Section<S> {
    pub fn current(app: &App) -> Self {
        let version = app.settings_version::<S>();
        Self { version, values: S::clone(&app.settings_as_of(version)), defaults: S::default() }
    }

    pub async fn replace(staff: &Staff<can::Administer>, values: &S) -> Result<Answer> {
        staff
            .ok(async |tx| {
                values.validate(tx).await?;
                installation::lock(tx).await?;
                let latest =
                    tx.value("select max(version) from settings where section = $1", params![S::SECTION]).await?;
                let latest: Version = latest.unwrap_or_default();
                tx.ensure_based_on(latest)?;
                let (version, text) = (latest.next(), serde_json::to_string(values)?);
                let sql = "insert into settings (section, version, value) values ($1, $2, $3)";
                tx.execute(sql, params![S::SECTION, version, text]).await?;
                tx.changed(SETTINGS);
                tx.after_commit(move |app| app.settings.keep(S::SECTION.into(), version, text));
                Ok(Self { version, values: values.clone(), defaults: S::default() })
            })
            .await
    }
}

/// Declares the two routes of a section, and a `routes` function that has them.
#[macro_export]
macro_rules! settings_routes {
    ($settings:ident, $path:tt, $get:ident, $change:ident) => {
        pub(crate) fn routes() -> $crate::Routes {
            $crate::Routes::new().routes($crate::routes!($get, $change))
        }

        /// Shows these settings with their defaults.
        #[utoipa::path(get, path = $path, tag = "settings", responses((status = 200, body = Section<$settings>)))]
        async fn $get(
            staff: $crate::staff::Staff<$crate::staff::can::Administer>,
        ) -> $crate::http::Json<Section<$settings>> {
            $crate::http::Json(Section::current(&staff.app))
        }

        /// Replaces these settings.
        #[utoipa::path(put, path = $path, tag = "settings", request_body = $settings,
                                                            responses((status = 200, body = Section<$settings>)))]
        async fn $change(
            staff: $crate::staff::Staff<$crate::staff::can::Administer>,
            values: $crate::http::Json<$settings>,
        ) -> ::base::Result<$crate::http::Answer> {
            Section::replace(&staff, &values.0).await
        }
    };
}

/// No setting lets anything be booked further ahead.
pub const FURTHEST_HORIZON_DAYS: u32 = 365;

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = GeneralSettings)]
#[serde(deny_unknown_fields)]
pub struct General {
    /// For each member, or each address when signed out. `--rate-limit` overrides it.
    pub requests_per_second: u32,
    /// How far ahead anything can be booked.
    pub horizon_days: u32,
    /// What a new member starts with.
    pub starting_credit: u32,
}

impl General {
    pub fn horizon(&self) -> Duration {
        base::days(self.horizon_days.into())
    }
}

impl Default for General {
    fn default() -> Self {
        Self { requests_per_second: 10, horizon_days: 60, starting_credit: FULL_CREDIT }
    }
}

impl Settings for General {
    const SECTION: &'static str = "general";

    async fn validate(&self, _: &mut Connection) -> Result<()> {
        ensure_within(&[
            ("requests_per_second", self.requests_per_second, 1..=1000),
            ("horizon_days", self.horizon_days, 1..=FURTHEST_HORIZON_DAYS),
            ("starting_credit", self.starting_credit, 0..=FULL_CREDIT),
        ])
    }
}

settings_routes!(General, "/admin/settings/general", get_general_settings, change_general_settings);
