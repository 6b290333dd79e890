//! Spaces, in shops and under rate plans that exist.

use base::{Error, Name, Result};
use db::params;
use platform::imports::{Importable, Status, fault, fold, named, shop_named, space_kind};
use platform::{Tx, import_row};

use crate::plans::RatePlan;
use crate::space::{Space, SpaceInput};

import_row! {
    pub struct SpaceRow {
        shop: Name = ["Shop", "门店", "Shop name", "门店名称"],
        name: Name = ["Name", "名称", "Space", "空间", "空间名称", "房间", "房间名称", "包间", "包间名称"],
        kind: Name = ["Kind", "类型", "Type", "空间类型", "房间类型"],
        capacity: u32 = ["Capacity", "可容纳人数", "人数", "容纳人数"],
        rate_plan: Name = ["Rate plan", "计费方案", "Plan"],
        area: Option<Name> = ["Area", "区域"],
        cleaning_minutes: Option<u32> = ["Cleaning minutes", "保洁分钟", "清洁分钟", "保洁时长(分钟)"],
    }
}

impl Importable for SpaceRow {
    const KIND: &'static str = "spaces";
    const TITLE: [&'static str; 2] = ["Spaces", "空间"];
    const IDENTITY: &'static [&'static str] = &["shop", "name"];

    async fn apply(self, tx: &mut Tx) -> Result<Status> {
        let Self { shop, name, kind, capacity, rate_plan, area, cleaning_minutes } = self;
        let (shop_id, kind) = (shop_named(tx, &shop, "shop").await?.id, space_kind(kind));
        let plans: Vec<RatePlan> = tx.all("where not retired order by rate_plans.id", params![]).await?;
        let plans = Vec::from_iter(plans.into_iter().map(|plan| (plan.id, plan.terms.0.name)));
        let rate_plan_id = *named(&plans, &rate_plan, "rate_plan")?;

        let spaces = super::spaces_in(tx, shop_id).await?;
        let Some(&(id, _)) = spaces.iter().find(|(_, known)| fold(known) == fold(&name)) else {
            let input = SpaceInput {
                shop_id,
                name,
                kind,
                capacity,
                rate_plan_id,
                area,
                cleaning_minutes,
                high_watts: None,
                photos: Vec::new(),
            };
            return input.save(tx, None).await.map(|_| Status::New);
        };
        // An edit from the command line would not reach the server's caches, so an import only adds.
        let space = Space::load(tx, id).await?;
        let is_same = (space.kind, space.capacity, space.rate_plan_id, space.area, space.cleaning_minutes)
            == (kind, capacity, rate_plan_id, area, cleaning_minutes.unwrap_or_default());
        if is_same { Ok(Status::Unchanged) } else { Err(exists_otherwise()) }
    }
}

fn exists_otherwise() -> Error {
    fault(
        "name",
        "The shop has a space of this name with other details. Edit it in the console, and remove this row.",
        "该门店已有同名空间，且设置不同。请在后台修改该空间，并删除这一行。",
    )
}
