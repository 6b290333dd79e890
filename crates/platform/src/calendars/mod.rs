//! Holiday calendars, which owners edit or import a year at a time.

pub mod import;

use axum::body::Bytes;
use base::{DayKind, Found, Id, Name, Result, Zone, ensure_valid};
use db::{Connection, params};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::http::{Answer, Json, Page, Path};
use crate::settings::General;
use crate::staff::{Staff, can};
use crate::{App, Routes, Tx, routes};

base::id!(CalendarId, "cal");

pub fn mainland_china() -> CalendarId {
    CalendarId::from_key(1)
}

/// The ordinary week if there is no `id`.
pub async fn load(connection: &mut Connection, id: Option<CalendarId>) -> Result<base::Calendar> {
    let days = connection.rows("select date, kind from calendar_days where calendar_id = $1", params![id]).await?;
    Ok(days.into_iter().collect())
}

db::record! {
    #[derive(Serialize, ToSchema)]
    pub struct CalendarDay from "calendar_days" {
        #[schema(value_type = String, format = Date)]
        date: Date,
        kind: DayKind,
        name: Name,
        #[serde(skip)]
        notice_year: i64,
    }
}

impl CalendarDay {
    async fn save(&self, tx: &mut Tx, id: CalendarId) -> Result<()> {
        tx.execute(
            "insert into calendar_days (calendar_id, date, kind, name, notice_year) values ($1, $2, $3, $4, $5)
             on conflict (calendar_id, date) do update set kind = $3, name = $4",
            params![id, self.date, self.kind, self.name, self.notice_year],
        )
        .await
        .map(drop)
    }
}

#[derive(Serialize, ToSchema)]
struct Calendar {
    id: CalendarId,
    name: Name,
    days: Vec<CalendarDay>,
    /// Years that guests can already book in a shop on this calendar, but that have no entries.
    missing_years: Vec<i64>,
}

async fn view(app: &App, connection: &mut Connection, id: CalendarId) -> Result<Calendar> {
    let (now, horizon) = (app.clock.now(), app.settings::<General>().horizon());
    let name = connection.value("select name from calendars where id = $1", params![id]).await?.found()?;
    let days: Vec<CalendarDay> = connection.all("where calendar_id = $1 order by date", params![id]).await?;
    let sql = "select distinct timezone from shops where calendar_id = $1 and not retired";
    let zones: Vec<Zone> = connection.column(sql, params![id]).await?;
    let years = zones.iter().flat_map(|zone| [now, now + horizon].map(|moment| i64::from(zone.local(moment).year())));
    let mut missing_years: Vec<_> = years.filter(|&year| days.iter().all(|day| day.notice_year != year)).collect();
    missing_years.sort_unstable();
    missing_years.dedup();
    Ok(Calendar { id, name, days, missing_years })
}

/// Runs an edit of an existing calendar and answers with the result.
async fn edit(
    staff: &Staff<can::Administer>,
    id: CalendarId,
    change: impl AsyncFnOnce(&mut Tx) -> Result<()> + Clone,
) -> Result<Answer> {
    staff
        .ok(async move |tx| {
            tx.value::<i64>("select id from calendars where id = $1", params![id]).await?.found()?;
            change(tx).await?;
            tx.catalog_changed();
            view(&staff.app, tx, id).await
        })
        .await
}

pub(crate) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_calendars, create_calendar))
        .routes(routes!(set_calendar_day, remove_calendar_day))
        .routes(routes!(import_calendar_year))
}

/// Lists all calendars with their days, the built-in one first.
#[utoipa::path(get, path = "/admin/calendars", tag = "calendars", responses((status = 200, body = Page<Calendar>)))]
async fn list_calendars(staff: Staff<can::View>) -> Result<Json<Page<Calendar>>> {
    let mut snapshot = staff.app.db.snapshot().await?;
    let mut calendars = Vec::new();
    for id in snapshot.column("select id from calendars order by id", params![]).await? {
        calendars.push(view(&staff.app, &mut snapshot, id).await?);
    }
    Ok(Json(Page::whole(calendars)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CalendarInput {
    name: Name,
}

/// Creates an empty calendar.
#[utoipa::path(post, path = "/admin/calendars", tag = "calendars", request_body = CalendarInput,
    responses((status = 201, body = Calendar)))]
async fn create_calendar(staff: Staff<can::Administer>, Json(input): Json<CalendarInput>) -> Result<Answer> {
    staff
        .created(async |tx| {
            let id = tx.insert("insert into calendars (name) values ($1)", params![input.name]).await?;
            view(&staff.app, tx, id).await
        })
        .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CalendarDayInput {
    kind: DayKind,
    name: Name,
}

/// Lists a date as a holiday or a make-up working day.
#[utoipa::path(put, path = "/admin/calendars/{id}/days/{date}", tag = "calendars", request_body = CalendarDayInput,
    responses((status = 200, body = Calendar)))]
async fn set_calendar_day(
    staff: Staff<can::Administer>,
    Path((id, date)): Path<(CalendarId, Date)>,
    Json(CalendarDayInput { kind, name }): Json<CalendarDayInput>,
) -> Result<Answer> {
    let is_plausible = import::YEARS.contains(&date.year());
    ensure_valid(is_plausible, "date", "Choose a date from 2000 to 2999.", "请选择 2000 年到 2999 年之间的日期。")?;
    let day = CalendarDay { date, kind, name, notice_year: date.year().into() };
    edit(&staff, id, async |tx| day.save(tx, id).await).await
}

/// Returns a date to the ordinary week.
#[utoipa::path(delete, path = "/admin/calendars/{id}/days/{date}", tag = "calendars",
    responses((status = 200, body = Calendar)))]
async fn remove_calendar_day(
    staff: Staff<can::Administer>,
    Path((id, date)): Path<(CalendarId, Date)>,
) -> Result<Answer> {
    let sql = "delete from calendar_days where calendar_id = $1 and date = $2";
    edit(&staff, id, async |tx| tx.execute(sql, params![id, date]).await.map(drop)).await
}

/// Replaces one year with the days in a holiday-cn file, all or nothing.
#[utoipa::path(post, path = "/admin/calendars/{id}/import", tag = "calendars",
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 200, body = Calendar)))]
async fn import_calendar_year(
    staff: Staff<can::Administer>,
    Path(id): Path<CalendarId>,
    file: Bytes,
) -> Result<Answer> {
    let (year, days) = import::read(&file)?;
    edit(&staff, id, async |tx| {
        tx.execute("delete from calendar_days where calendar_id = $1 and notice_year = $2", params![id, year]).await?;
        for day in &days {
            day.save(tx, id).await?;
        }
        Ok(())
    })
    .await
}
