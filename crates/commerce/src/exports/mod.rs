//! Orders, the ledger and members as files, each read from one snapshot.

mod glossary;
mod ledger;
mod members;
mod orders;

use base::{Language, Moment, Result, ShopId, Zone};
use db::{Connection, params};
use jiff::civil::Date;
use platform::heavy::Lane;
use platform::http::Query;
use platform::reports::{Period, Scope};
use platform::staff::{Staff, can};
use platform::tables::{Cell, Download, Format, Heading, Writer};
use platform::{App, Routes, routes};
use serde::Deserialize;
use utoipa::IntoParams;

/// How many ids are read at a time.
const BATCH: i64 = 2000;

static EXPORTING: Lane = Lane::new(1);

pub fn routes() -> Routes {
    Routes::new().routes(routes!(export_orders)).routes(routes!(export_ledger)).routes(routes!(export_members))
}

trait Export {
    const TABLE: &'static str;
    /// In English and in Chinese.
    const HEADINGS: &'static [(&'static str, &'static str)];

    /// The rows of those records in `batch` that were asked for.
    fn rows(
        source: &Source,
        snapshot: &mut Connection,
        batch: Batch,
    ) -> impl Future<Output = Result<Vec<Vec<Cell>>>> + Send;
}

/// The ids from the first up to the second.
#[derive(Clone, Copy)]
struct Batch(i64, i64);

struct Source {
    app: App,
    scope: Scope,
    home_zone: Zone,
    period: Period,
    language: Language,
}

impl Source {
    fn shop(&self, id: Option<ShopId>) -> Cell {
        Cell::text_if_some(id.and_then(|id| self.scope.shop(id)).map(|shop| &shop.name))
    }

    fn time(&self, shop: Option<ShopId>, moment: Option<Moment>) -> Cell {
        let zone = shop.and_then(|id| self.scope.shop(id)).map_or(&self.home_zone, |shop| &shop.timezone);
        moment.map_or(Cell::Empty, |moment| Cell::Time(zone.local(moment)))
    }

    fn word(&self, glossary: crate::Glossary, word: &str) -> Cell {
        Cell::text(glossary::translate(glossary, word, self.language))
    }
}

async fn export<E: Export, R: 'static>(staff: Staff<R>, options: PeriodOptions) -> Result<Download> {
    let PeriodOptions { format, from, to, shop_id } = options;
    let (app, period, language) = (staff.app.clone(), Period::of_any_length(from, to)?, staff.language);
    let scope = Scope::load(&mut app.db.read().await?, staff.reach(), shop_id).await?;
    // Nothing changes, but this puts the export in the log of staff actions.
    staff.write(async |_| Ok(())).await?;

    let source = Source { app, home_zone: scope.home_zone(), scope, period, language };
    let work = async move {
        let headings = E::HEADINGS.iter().map(|(english, chinese)| Heading::new(english, chinese)).collect();
        let mut writer = Writer::new(format, headings, language, &source.app.currency)?;
        let mut snapshot = source.app.db.snapshot().await?;
        let last: Option<i64> = snapshot.value(&format!("select max(id) from {}", E::TABLE), params![]).await?;
        for first in (1..=last.unwrap_or_default()).step_by(BATCH as usize) {
            let rows = E::rows(&source, &mut snapshot, Batch(first, first + BATCH)).await?;
            rows.iter().try_for_each(|cells| writer.row(cells))?;
        }
        drop(snapshot);
        writer.finish(&format!("{}-{}", E::TABLE, source.home_zone.local(source.app.clock.now()).date()))
    };
    EXPORTING.run(work).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct PeriodOptions {
    #[serde(default)]
    #[param(inline, required = false)]
    format: Format,
    /// The first day, in each shop's zone.
    #[param(value_type = Option<String>, format = Date)]
    from: Option<Date>,
    /// The last day, which is included.
    #[param(value_type = Option<String>, format = Date)]
    to: Option<Date>,
    shop_id: Option<ShopId>,
}

/// The orders that were made on these days, oldest first.
#[utoipa::path(get, path = "/admin/exports/orders", tag = "files", params(PeriodOptions), responses(Download))]
async fn export_orders(staff: Staff<can::View>, Query(options): Query<PeriodOptions>) -> Result<Download> {
    export::<orders::Orders, _>(staff, options).await
}

/// The ledger's rows of these days, oldest first.
#[utoipa::path(get, path = "/admin/exports/ledger", tag = "files", params(PeriodOptions), responses(Download))]
async fn export_ledger(staff: Staff<can::Account>, Query(options): Query<PeriodOptions>) -> Result<Download> {
    export::<ledger::Ledger, _>(staff, options).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct MemberOptions {
    #[serde(default)]
    #[param(inline, required = false)]
    format: Format,
    /// Only those who have ordered in this shop.
    shop_id: Option<ShopId>,
}

/// Members with their balances, in columns that the import reads.
#[utoipa::path(get, path = "/admin/exports/members", tag = "files", params(MemberOptions), responses(Download))]
async fn export_members(
    staff: Staff<can::Account>,
    Query(MemberOptions { format, shop_id }): Query<MemberOptions>,
) -> Result<Download> {
    export::<members::Members, _>(staff, PeriodOptions { format, from: None, to: None, shop_id }).await
}
