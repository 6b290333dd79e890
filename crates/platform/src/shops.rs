//! Shops: where they are, when they are open, and which calendar they keep.

use base::{
    AsJson, Calendar, Found, FreeText, Id, Language, Location, Moment, Name, Result, ShopId, Window, Windowed, Zone,
    ensure_valid,
};
use db::{Connection, params};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use crate::calendars::{self, CalendarId};
use crate::http::{Answer, Call, Filter, Json, NoBody, Page, Paging, Path};
use crate::staff::{Own, Staff, can};
use crate::{Edit, Routes, Tx, Version, routes};

const MOST_WINDOWS: usize = 50;

db::record! {
    #[derive(Clone, Serialize, ToSchema)]
    pub struct Shop from "shops" {
        pub id: ShopId,
        pub name: Name,
        pub timezone: Zone,
        #[schema(value_type = Option<Location>)]
        pub location: Option<AsJson<Location>>,
        pub address: Option<FreeText>,
        pub phone: Option<Name>,
        /// Absent if the shop never closes.
        #[schema(value_type = Option<Vec<Window>>)]
        pub hours: Option<AsJson<Vec<Window>>>,
        pub night_review: bool,
        pub calendar_id: Option<CalendarId>,
        /// What the shop's speakers speak.
        pub language: Language,
        pub version: Version,
        pub retired: bool,
    }
}

impl Shop {
    pub async fn load(connection: &mut Connection, id: ShopId) -> Result<Option<Self>> {
        connection.find("where id = $1", params![id]).await
    }

    /// Makes a shop that keeps this one's zone, hours, calendar and language.
    pub async fn copy(self, tx: &mut Tx, name: Name, address: Option<FreeText>, phone: Option<Name>) -> Result<Self> {
        let (hours, calendar_id) = (self.hours.map(|hours| hours.0), Some(self.calendar_id));
        let (timezone, night_review, language) = (self.timezone, Some(self.night_review), Some(self.language));
        let input =
            ShopInput { name, timezone, location: None, address, phone, hours, night_review, calendar_id, language };
        input.save(tx, None).await
    }

    /// Whether the shop stays open from `start` to `end`, through one window or several that touch.
    pub fn is_open(&self, start: Moment, end: Moment, calendar: &Calendar) -> bool {
        self.open_until(start, end, calendar) == end
    }

    /// When the shop next closes after `start`, or `latest` if that comes first.
    pub fn open_until(&self, start: Moment, latest: Moment, calendar: &Calendar) -> Moment {
        let Some(AsJson(hours)) = &self.hours else { return latest };
        let closing = |&from: &Moment| {
            hours.iter().filter_map(|open| open.end_of(from, &self.timezone, calendar)).max().filter(|_| from < latest)
        };
        std::iter::successors(Some(start), closing).last().unwrap_or(start).min(latest)
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ShopInput {
    name: Name,
    timezone: Zone,
    location: Option<Location>,
    address: Option<FreeText>,
    phone: Option<Name>,
    hours: Option<Vec<Window>>,
    /// Whether bookings made from 23:00 to 06:00 wait for staff. The shop's safeguards can limit it to some kinds of space.
    night_review: Option<bool>,
    /// Null for none. If absent, mainland China's for `Asia/Shanghai` and none elsewhere.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<CalendarId>)]
    calendar_id: Option<Option<CalendarId>>,
    /// If absent, Chinese for `Asia/Shanghai` and English elsewhere.
    language: Option<Language>,
}

fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Option<CalendarId>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

impl ShopInput {
    fn validate(&self) -> Result<()> {
        self.location.map_or(Ok(()), |location| location.validate("location."))?;
        let Some(hours) = &self.hours else { return Ok(()) };
        ensure_valid(
            (1..=MOST_WINDOWS).contains(&hours.len()),
            "hours",
            "Give 1 to 50 opening times, or leave them out if the shop never closes.",
            "请填写 1 到 50 个营业时段；全天营业则不用填写。",
        )?;
        hours.iter().enumerate().try_for_each(|(index, window)| window.validate_days(format_args!("hours[{index}]")))
    }

    async fn save(&self, tx: &mut Tx, existing: Option<ShopId>) -> Result<Shop> {
        self.validate()?;
        let is_mainland = self.timezone == Zone::mainland_china();
        let calendar_id = self.calendar_id.unwrap_or(is_mainland.then(calendars::mainland_china));
        if let Some(id) = calendar_id {
            tx.value::<i64>("select id from calendars where id = $1", params![id]).await?.named_by("calendar_id")?;
        }
        let language = self.language.unwrap_or(if is_mainland { Language::Chinese } else { Language::English });
        let (location, hours) = (self.location.map(AsJson), self.hours.as_ref().map(AsJson));
        let night_review = self.night_review.unwrap_or_default();
        let Self { name, timezone, address, phone, .. } = self;
        let id = tx
            .save_edit(
                existing,
                "name, timezone, location, address, phone, hours, night_review, calendar_id, language",
                params![name, timezone, location, address, phone, hours, night_review, calendar_id, language],
            )
            .await?;
        Shop::load(tx, id).await?.found()
    }
}

pub(crate) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_shops))
        .routes(routes!(get_shop))
        .routes(routes!(list_all_shops, create_shop))
        .routes(routes!(get_any_shop, change_shop))
        .routes(routes!(retire_shop))
        .routes(routes!(reinstate_shop))
}

async fn page(call: &Call, paging: Paging, filter: Filter) -> Result<Json<Page<Shop>>> {
    paging.newest_first(&mut call.app.db.read().await?, "id", filter, |shop: &Shop| shop.id.key()).await.map(Json)
}

/// Lists the shops that are in business.
#[utoipa::path(get, path = "/shops", tag = "shops", params(Paging), responses((status = 200, body = Page<Shop>)))]
async fn list_shops(call: Call, paging: Paging) -> Result<Json<Page<Shop>>> {
    page(&call, paging, Filter::default().and_always("not retired")).await
}

/// Shows a shop.
#[utoipa::path(get, path = "/shops/{id}", tag = "shops", responses((status = 200, body = Shop)))]
async fn get_shop(call: Call, Path(id): Path<ShopId>) -> Result<Json<Shop>> {
    Shop::load(&mut call.app.db.read().await?, id).await?.filter(|shop| !shop.retired).found().map(Json)
}

/// Lists the caller's shops, retired ones too.
#[utoipa::path(get, path = "/admin/shops", tag = "shops", params(Paging), responses((status = 200, body = Page<Shop>)))]
async fn list_all_shops(staff: Staff<can::SignIn>, paging: Paging) -> Result<Json<Page<Shop>>> {
    page(&staff, paging, staff.within("id")).await
}

/// Shows a shop, even a retired one.
#[utoipa::path(get, path = "/admin/shops/{id}", tag = "shops", responses((status = 200, body = Shop)))]
async fn get_any_shop(staff: Staff<can::SignIn>, Own(id): Own<ShopId>) -> Result<Json<Shop>> {
    Shop::load(&mut staff.app.db.read().await?, id).await?.found().map(Json)
}

/// Creates a shop.
#[utoipa::path(post, path = "/admin/shops", tag = "shops", request_body = ShopInput,
    responses((status = 201, body = Shop)))]
async fn create_shop(staff: Staff<can::Administer>, Json(input): Json<ShopInput>) -> Result<Answer> {
    staff.created(async |tx| input.save(tx, None).await).await
}

/// Replaces a shop's details.
#[utoipa::path(put, path = "/admin/shops/{id}", tag = "shops", request_body = ShopInput,
    responses((status = 200, body = Shop)))]
async fn change_shop(staff: Staff<can::Operate>, Own(id): Own<ShopId>, Json(input): Json<ShopInput>) -> Result<Answer> {
    staff.ok(async |tx| input.save(tx, Some(id)).await).await
}

/// Takes a shop off sale. Orders already made are honoured.
#[utoipa::path(post, path = "/admin/shops/{id}/retire", tag = "shops", responses((status = 200, body = Shop)))]
async fn retire_shop(staff: Staff<can::Administer>, Path(id): Path<ShopId>, _: NoBody) -> Result<Answer> {
    staff.ok(async |tx| set_retired(tx, id, Edit::Retire).await).await
}

/// Puts a retired shop back on sale.
#[utoipa::path(post, path = "/admin/shops/{id}/reinstate", tag = "shops", responses((status = 200, body = Shop)))]
async fn reinstate_shop(staff: Staff<can::Administer>, Path(id): Path<ShopId>, _: NoBody) -> Result<Answer> {
    staff.ok(async |tx| set_retired(tx, id, Edit::Reinstate).await).await
}

async fn set_retired(tx: &mut Tx, id: ShopId, edit: Edit) -> Result<Shop> {
    tx.record_edit(id, edit).await?;
    Shop::load(tx, id).await?.found()
}
