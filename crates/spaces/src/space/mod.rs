//! Spaces as owners set them up.

mod api;

pub use api::routes;
use base::{AsJson, Found, Name, Result, ShopId, SpaceId, ensure_valid, minutes};
use db::{Connection, params};
use devices::outputs::{self, Fittings};
use platform::journal::Entry;
use platform::shops::Shop;
use platform::uploads::{self, UploadId};
use platform::{Edit, Tx, Version};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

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
        Entry::beside_edits(event, self.retired)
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
