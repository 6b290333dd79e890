//! Owners choose a shop's safeguards, and guests read them.

use base::{AsJson, Found, Result, ShopId, SpaceId, ensure_valid};
use db::{Connection, params};
use platform::http::{Answer, Call, Json, Path};
use platform::services::Service;
use platform::shops::Shop;
use platform::staff::{Own, Staff, can};
use platform::{App, Routes, Tx, Version, routes};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Safeguards, ShopSafeguards};
use crate::offer::Offer;

const MOST_KINDS: usize = 50;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_space_safeguards)).routes(routes!(get_safeguards, change_safeguards))
}

impl ShopSafeguards {
    fn validate(&self) -> Result<()> {
        let is_once = |kind| self.kinds.iter().filter(|other| other.kind == kind).count() == 1;
        ensure_valid(
            self.kinds.len() <= MOST_KINDS && self.kinds.iter().all(|own| is_once(own.kind.clone())),
            "kinds",
            "Name at most 50 kinds of space, each once.",
            "最多设置 50 种空间类型，且不能重复。",
        )?;
        let kinds = self.kinds.iter().enumerate().map(|(at, own)| (format!("kinds[{at}].safeguards"), own.safeguards));
        kinds.chain([("usual".into(), self.usual)]).try_for_each(|(field, chosen)| {
            ensure_valid(
                chosen.real_name || !(chosen.no_minors || chosen.face_check),
                format_args!("{field}.real_name"),
                "Refusing minors and checking faces both need real names.",
                "禁止未成年人和人脸核验都需要先开启实名认证。",
            )
        })
    }

    async fn save(&self, tx: &mut Tx, shop: ShopId) -> Result<()> {
        let sql =
            "insert into safeguards (shop_id, terms) values ($1, $2) on conflict (shop_id) do update set terms = $2";
        tx.catalog_changed();
        tx.execute(sql, params![shop, AsJson(self)]).await.map(drop)
    }
}

pub async fn copy(tx: &mut Tx, from: ShopId, to: ShopId) -> Result<()> {
    ShopSafeguards::stored(tx, from).await?.save(tx, to).await
}

#[derive(Serialize, ToSchema)]
struct SafeguardsView {
    #[serde(flatten)]
    chosen: ShopSafeguards,
    /// Without a service, staff review every name.
    has_name_service: bool,
    /// Without one, staff approve every guest at a door that checks faces.
    has_face_service: bool,
    /// The shop's.
    version: Version,
}

impl SafeguardsView {
    async fn of(app: &App, connection: &mut Connection, id: ShopId) -> Result<Self> {
        let shop = Shop::load(connection, id).await?.found()?;
        let has = |service| app.account_at(service, Some(id)).is_some();
        Ok(Self {
            chosen: ShopSafeguards::load(connection, &shop).await?,
            has_name_service: has(Service::TencentFaceid),
            has_face_service: has(Service::TencentFaceid) || has(Service::Compreface),
            version: shop.version,
        })
    }
}

/// Shows what a guest of this space has to pass.
#[utoipa::path(get, path = "/spaces/{id}/safeguards", tag = "safeguards", responses((status = 200, body = Safeguards)))]
async fn get_space_safeguards(call: Call, Path(id): Path<SpaceId>) -> Result<Json<Safeguards>> {
    Ok(Json(Offer::get(&call.app, id).await?.safeguards()))
}

/// Shows a shop's safeguards.
#[utoipa::path(get, path = "/admin/shops/{id}/safeguards", tag = "safeguards", responses((status = 200, body = SafeguardsView)))]
async fn get_safeguards(staff: Staff<can::Operate>, Own(shop): Own<ShopId>) -> Result<Json<SafeguardsView>> {
    SafeguardsView::of(&staff.app, &mut staff.app.db.snapshot().await?, shop).await.map(Json)
}

/// Replaces a shop's safeguards, and sets its `night_review` to match. They bind existing bookings at the door.
#[utoipa::path(put, path = "/admin/shops/{id}/safeguards", tag = "safeguards", request_body = ShopSafeguards, responses((status = 200, body = SafeguardsView)))]
async fn change_safeguards(
    staff: Staff<can::Operate>,
    Own(shop): Own<ShopId>,
    Json(mut chosen): Json<ShopSafeguards>,
) -> Result<Answer> {
    chosen.validate()?;
    let reviews_any = chosen.each().any(|safeguards| safeguards.night_review);
    // So that turning on the shop's own field later reviews every kind, and not none.
    chosen.each().for_each(|safeguards| safeguards.night_review |= !reviews_any);
    staff
        .ok(async |tx| {
            tx.save_edit(Some(shop), "night_review", params![reviews_any]).await?;
            chosen.save(tx, shop).await?;
            SafeguardsView::of(&staff.app, tx, shop).await
        })
        .await
}
