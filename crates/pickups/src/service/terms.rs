//! What each shop decides about its pickups.

use base::{AsJson, Day, Found, Money, Result, ShopId, TimeOfDay, Windowed, ensure_valid};
use db::{Connection, params};
use platform::http::{Answer, Json};
use platform::journal::Entry;
use platform::settings::ensure_within;
use platform::shops::Shop;
use platform::staff::{Own, Staff, can};
use platform::{Routes, Version, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

const MOST_WINDOWS: usize = 50;

/// A window as it recurs. Where two would begin at the same moment, the first in the list counts.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = RecurringPickupWindow)]
#[serde(deny_unknown_fields)]
pub struct Recurring {
    /// Every day if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    days: Option<Vec<Day>>,
    from: TimeOfDay,
    to: TimeOfDay,
    pub capacity: u32,
}

impl Windowed for Recurring {
    fn window(&self) -> (Option<&[Day]>, TimeOfDay, TimeOfDay) {
        (self.days.as_deref(), self.from, self.to)
    }
}

db::record! {
    #[derive(Serialize, ToSchema)]
    #[schema(as = PickupTerms)]
    pub struct Terms from "pickup_terms" {
        pub call_out_fee: Money,
        pub requires_photos: bool,
        #[schema(value_type = Vec<Recurring>)]
        pub windows: AsJson<Vec<Recurring>>,
        version: Version,
    }
}

impl Terms {
    pub async fn load(connection: &mut Connection, shop: ShopId) -> Result<Self> {
        let usual = Self {
            call_out_fee: Money::ZERO,
            requires_photos: false,
            windows: AsJson(Vec::new()),
            version: Version::default(),
        };
        Ok(connection.find("where shop_id = $1", params![shop]).await?.unwrap_or(usual))
    }
}

#[derive(Deserialize, ToSchema)]
#[schema(as = PickupTermsInput)]
#[serde(deny_unknown_fields)]
struct TermsInput {
    /// For bulky items, paid before dispatch.
    #[serde(default)]
    call_out_fee: Money,
    /// Whether each weighed item needs a photo.
    #[serde(default)]
    requires_photos: bool,
    #[serde(default)]
    windows: Vec<Recurring>,
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_pickup_terms, change_pickup_terms))
}

/// Shows a shop's call-out fee and windows.
#[utoipa::path(get, path = "/admin/shops/{id}/pickup-terms", tag = "pickups", responses((status = 200, body = Terms)))]
async fn get_pickup_terms(staff: Staff<can::Operate>, Own(shop): Own<ShopId>) -> Result<Json<Terms>> {
    let mut connection = staff.app.db.read().await?;
    Shop::load(&mut connection, shop).await?.found()?;
    Terms::load(&mut connection, shop).await.map(Json)
}

/// Replaces a shop's call-out fee and windows. Pickups that are booked keep their times.
#[utoipa::path(put, path = "/admin/shops/{id}/pickup-terms", tag = "pickups", request_body = TermsInput, responses((status = 200, body = Terms)))]
async fn change_pickup_terms(
    staff: Staff<can::Operate>,
    Own(shop): Own<ShopId>,
    Json(input): Json<TermsInput>,
) -> Result<Answer> {
    let TermsInput { call_out_fee, requires_photos, windows } = input;
    ensure_valid(windows.len() <= MOST_WINDOWS, "windows", "At most 50 windows.", "最多 50 个时段。")?;
    for (index, window) in windows.iter().enumerate() {
        window.validate_days(format_args!("windows[{index}]"))?;
        ensure_within(&[(&format!("windows[{index}].capacity"), window.capacity, 1..=100_000)])?;
    }
    staff
        .ok(async |tx| {
            tx.lock("select 1 from shops where id = $1", params![shop]).await?;
            let is_retired = Shop::load(tx, shop).await?.found()?.retired;
            let current = Terms::load(tx, shop).await?.version;
            tx.ensure_based_on(current)?;
            tx.execute("delete from pickup_terms where shop_id = $1", params![shop]).await?;
            let sql = "insert into pickup_terms (shop_id, call_out_fee, requires_photos, windows, version) values ($1, $2, $3, $4, $5)";
            tx.execute(sql, params![shop, call_out_fee, requires_photos, AsJson(&windows), current.next()]).await?;
            tx.journal(shop, Entry::beside_edits("pickup_terms_changed", is_retired)).await?;
            tx.catalog_changed();
            Terms::load(tx, shop).await
        })
        .await
}
