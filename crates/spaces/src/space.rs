//! Spaces as owners set them up and guests browse them.

use base::{AsJson, Found, Id, Label, Name, Result, ShopId, SpaceId, ensure_valid, minutes};
use db::{Connection, params};
use devices::outputs::{self, Fittings};
use platform::http::{Answer, Call, Filter, Json, NoBody, Page, Paging, Path, Query};
use platform::journal::Entry;
use platform::shops::Shop;
use platform::staff::{Own, Staff, can};
use platform::uploads::{self, UploadId};
use platform::{Edit, Routes, Tx, Version};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::offer::Offer;
use crate::plans::{PlanVersionId, RatePlan, RatePlanId};
use crate::pricing::PlanTerms;
use crate::{energy, policy};

const LARGEST_CAPACITY: u32 = 1000;

db::record! {
    #[derive(Clone, Serialize, ToSchema)]
    pub struct Space from "spaces join rate_plans on rate_plans.id = rate_plan_id
        join rate_plan_versions on rate_plan_versions.id = version_id" {
        pub id: SpaceId = "spaces.id",
        pub shop_id: ShopId,
        pub name: Name,
        pub kind: Name,
        pub capacity: u32,
        pub area: Option<Name>,
        pub cleaning_minutes: u32,
        pub rate_plan_id: RatePlanId,
        /// Power above this for long raises an alert.
        pub high_watts: Option<u32>,
        /// The first is the cover.
        #[schema(value_type = Vec<UploadId>)]
        pub photos: AsJson<Vec<UploadId>>,
        pub version: Version = "spaces.version",
        pub retired: bool = "spaces.retired",
        #[serde(skip)]
        pub plan_version_id: PlanVersionId = "version_id",
        #[schema(value_type = PlanTerms)]
        pub plan: AsJson<PlanTerms> = "terms",
    }
}

impl Space {
    /// A journal entry for something that staff did in the space.
    pub fn note(&self, event: &'static str) -> Entry {
        Entry::note(Label::new(event), Label::new(if self.retired { "retired" } else { "active" }))
    }

    /// Leaves out those that a dead lock keeps off sale.
    pub async fn in_order(connection: &mut Connection, spaces: Vec<Self>) -> Result<Vec<Self>> {
        let (troubled, mut working) = (outputs::shops_with_dead(connection).await?, Vec::new());
        for space in spaces {
            let place = (space.shop_id, space.id);
            if !troubled.contains(&place.0)
                || !Fittings::of(connection, &[place]).await?.is_out_of_order(place.0, place.1)
            {
                working.push(space);
            }
        }
        Ok(working)
    }

    pub async fn load(connection: &mut Connection, id: SpaceId) -> Result<Self> {
        connection.find("where spaces.id = $1", params![id]).await?.found()
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SpaceInput {
    pub shop_id: ShopId,
    pub name: Name,
    /// Free text. The apps know `tea`, `mahjong`, `billiards` and `study`.
    pub kind: Name,
    pub capacity: u32,
    pub rate_plan_id: RatePlanId,
    /// The part of the shop that it is in, such as a floor.
    pub area: Option<Name>,
    /// Kept free after each booking. 0 by default.
    pub cleaning_minutes: Option<u32>,
    /// Power above this for long raises an alert.
    pub high_watts: Option<u32>,
    #[serde(default)]
    pub photos: Vec<UploadId>,
}

impl SpaceInput {
    pub async fn save(&self, tx: &mut Tx, existing: Option<SpaceId>) -> Result<Space> {
        let Self { shop_id, name, kind, capacity, rate_plan_id, area, cleaning_minutes, high_watts, photos } = self;
        let cleaning_minutes = cleaning_minutes.unwrap_or_default();
        ensure_valid(
            (1..=LARGEST_CAPACITY).contains(capacity),
            "capacity",
            "From 1 to 1,000 people.",
            "应在 1 到 1000 人之间。",
        )?;
        let is_short_enough = minutes(cleaning_minutes.into()) <= policy::LONGEST_CLEANING;
        ensure_valid(is_short_enough, "cleaning_minutes", "At most 240 minutes.", "最多 240 分钟。")?;
        let is_measurable = high_watts.is_none_or(|watts| (1..=60_000).contains(&watts));
        ensure_valid(is_measurable, "high_watts", "From 1 to 60,000 watts.", "应在 1 到 60000 瓦之间。")?;
        uploads::ensure_exist(tx, photos, "photos").await?;
        Shop::load(tx, *shop_id).await?.named_by("shop_id")?;
        ensure_plan_on_offer(tx, *rate_plan_id).await?;
        if let Some(id) = existing {
            let stays = Space::load(tx, id).await?.shop_id == *shop_id;
            ensure_valid(stays, "shop_id", "A space cannot move to another shop.", "空间不能转到其他门店。")?;
        }
        let id = tx
            .save_edit(
                existing,
                "shop_id, name, kind, capacity, rate_plan_id, area, cleaning_minutes, high_watts, photos",
                params![
                    shop_id,
                    name,
                    kind,
                    capacity,
                    rate_plan_id,
                    area,
                    cleaning_minutes,
                    high_watts,
                    AsJson(photos)
                ],
            )
            .await?;
        energy::watch_power(tx, id).await?;
        tx.board_changed(*shop_id);
        Space::load(tx, id).await
    }
}

async fn ensure_plan_on_offer(tx: &mut Tx, id: RatePlanId) -> Result<()> {
    RatePlan::lock(tx, id).await?;
    let is_on_offer = RatePlan::load(tx, id).await?.is_some_and(|plan| !plan.retired);
    ensure_valid(is_on_offer, "rate_plan_id", "Choose a rate plan that is in use.", "请选择一个启用中的计费方案。")
}

async fn set_retired(tx: &mut Tx, id: SpaceId, edit: Edit) -> Result<Space> {
    tx.record_edit(id, edit).await?;
    let space = Space::load(tx, id).await?;
    if !space.retired {
        ensure_plan_on_offer(tx, space.rate_plan_id).await?;
    }
    tx.board_changed(space.shop_id);
    Ok(space)
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_spaces))
        .routes(routes!(get_space))
        .routes(routes!(list_all_spaces, create_space))
        .routes(routes!(get_any_space, change_space))
        .routes(routes!(retire_space))
        .routes(routes!(reinstate_space))
}

async fn page(connection: &mut Connection, paging: Paging, filter: Filter) -> Result<Json<Page<Space>>> {
    paging.newest_first(connection, "spaces.id", filter, |space: &Space| space.id.key()).await.map(Json)
}

/// Lists the spaces that a shop has on sale.
#[utoipa::path(get, path = "/shops/{id}/spaces", tag = "spaces", params(Paging), responses((status = 200, body = Page<Space>)))]
async fn list_spaces(call: Call, Path(id): Path<ShopId>, paging: Paging) -> Result<Json<Page<Space>>> {
    let mut connection = call.app.db.read().await?;
    Shop::load(&mut connection, id).await?.filter(|shop| !shop.retired).found()?;
    page(&mut connection, paging, Filter::default().and("shop_id = $ and not spaces.retired", id)).await
}

/// Shows a space that is on sale, with its rate plan.
#[utoipa::path(get, path = "/spaces/{id}", tag = "spaces", responses((status = 200, body = Space)))]
async fn get_space(call: Call, Path(id): Path<SpaceId>) -> Result<Json<Space>> {
    Ok(Json(Offer::get(&call.app, id).await?.space.clone()))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct SpaceFilter {
    shop_id: Option<ShopId>,
}

/// Lists spaces, retired ones too.
#[utoipa::path(get, path = "/admin/spaces", tag = "spaces", params(SpaceFilter, Paging),
    responses((status = 200, body = Page<Space>)))]
async fn list_all_spaces(
    staff: Staff<can::View>,
    paging: Paging,
    Query(only): Query<SpaceFilter>,
) -> Result<Json<Page<Space>>> {
    page(&mut staff.app.db.read().await?, paging, staff.within("shop_id").and_if_some("shop_id = $", only.shop_id))
        .await
}

/// Shows a space, even a retired one.
#[utoipa::path(get, path = "/admin/spaces/{id}", tag = "spaces", responses((status = 200, body = Space)))]
async fn get_any_space(staff: Staff<can::View>, Own(id): Own<SpaceId>) -> Result<Json<Space>> {
    Space::load(&mut staff.app.db.read().await?, id).await.map(Json)
}

/// Creates a space.
#[utoipa::path(post, path = "/admin/spaces", tag = "spaces", request_body = SpaceInput, responses((status = 201, body = Space)))]
async fn create_space(staff: Staff<can::Operate>, Json(input): Json<SpaceInput>) -> Result<Answer> {
    staff.reach().ensure(input.shop_id)?;
    staff.created(async |tx| input.save(tx, None).await).await
}

/// Replaces a space's details. Bookings already made keep their price and cleaning time.
#[utoipa::path(put, path = "/admin/spaces/{id}", tag = "spaces", request_body = SpaceInput,
    responses((status = 200, body = Space)))]
async fn change_space(
    staff: Staff<can::Operate>,
    Own(id): Own<SpaceId>,
    Json(input): Json<SpaceInput>,
) -> Result<Answer> {
    staff.ok(async |tx| input.save(tx, Some(id)).await).await
}

/// Takes a space off sale. Bookings already made are honoured.
#[utoipa::path(post, path = "/admin/spaces/{id}/retire", tag = "spaces", responses((status = 200, body = Space)))]
async fn retire_space(staff: Staff<can::Operate>, Own(id): Own<SpaceId>, _: NoBody) -> Result<Answer> {
    staff.ok(async |tx| set_retired(tx, id, Edit::Retire).await).await
}

/// Puts a retired space back on sale.
#[utoipa::path(post, path = "/admin/spaces/{id}/reinstate", tag = "spaces", responses((status = 200, body = Space)))]
async fn reinstate_space(staff: Staff<can::Operate>, Own(id): Own<SpaceId>, _: NoBody) -> Result<Answer> {
    staff.ok(async |tx| set_retired(tx, id, Edit::Reinstate).await).await
}
