//! The figures of pickups. Each counts for the shop of its order, whoever collected it.

use base::{Money, Name, Phone, Result};
use db::{Connection, params};
use platform::http::{Json, Query};
use platform::reports::{Period, REPORTING, ReportFilter, Scope};
use platform::staff::{Staff, can};
use platform::{Routes, routes};
use serde::Serialize;
use utoipa::ToSchema;

use crate::CollectorId;
use crate::materials::MaterialId;

const PICKUPS: &str = "pickups join orders on orders.id = pickups.order_id";

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_pickup_figures))
}

#[derive(Serialize, ToSchema)]
struct PickupFigures {
    /// Those whose dispatch began in the period.
    pickups: usize,
    accepted: usize,
    /// Cancelled because nobody took them.
    untaken: usize,
    /// From the first round until a collector first had it.
    median_seconds_to_accept: Option<i64>,
    /// Nine in ten were accepted within this.
    p90_seconds_to_accept: Option<i64>,
    /// Of the pickups that were weighed in the period and neither cancelled nor refused, the heaviest first.
    by_material: Vec<MaterialFigures>,
    /// Of the pickups that were weighed in the period, the heaviest first.
    by_collector: Vec<CollectorFigures>,
}

#[derive(Serialize, ToSchema)]
struct MaterialFigures {
    material_id: MaterialId,
    name: Name,
    grams: i64,
    amount: Money,
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct CollectorFigures from "pickups join orders on orders.id = pickups.order_id
        join collectors on collectors.id = collector_id join members on members.id = collectors.member_id" {
        collector_id: CollectorId,
        name: Option<Name> = "max(collectors.name)",
        phone: Phone = "max(phone)",
        pickups: u32 = "count(*)",
        disputes: u32 = "count(dispute)",
        /// On the slips as they stand, of the pickups that were not cancelled.
        grams: i64 = "cast(coalesce(sum((select sum(grams) from weighed_items
            where order_id = pickups.order_id and cancelled_by is null)), 0) as bigint) as total_grams",
        /// What their own weighings came to.
        weighed: Money = "cast(sum(weighed_payout) as bigint)",
        /// What has reached households' wallets.
        paid_out: Money = "cast(sum(case payout_state when 'paid' then payout else 0 end) as bigint)",
        /// What waits for a household or for staff.
        undecided: Money = "cast(sum(case when state in ('weighed', 'disputed') or payout_state = 'in_review' then payout else 0 end) as bigint)",
    }
}

async fn figures(snapshot: &mut Connection, scope: &Scope, period: Period) -> Result<PickupFigures> {
    let during = |time: &str| scope.condition("+orders.shop_id", time, period);
    let sql = format!(
        "select first_accepted_at - dispatch_from, coalesce(cancelled_by, '') = 'no_collector' from {PICKUPS} where {}",
        during("dispatch_from")
    );
    let dispatched: Vec<(Option<i64>, bool)> = snapshot.rows(&sql, params![]).await?;
    // One that staff assigned ahead of its window did not wait at all.
    let mut waits = Vec::from_iter(dispatched.iter().filter_map(|&(waited_ms, _)| Some(waited_ms?.max(0) / 1000)));
    waits.sort_unstable();
    let within = |percent: usize| waits.get((waits.len() * percent).div_ceil(100).saturating_sub(1)).copied();

    let weighed = during("weighed_at");
    let sql = format!(
        "select material_id, (select name from materials where id = material_id), cast(sum(grams) as bigint), cast(sum(amount) as bigint)
         from {PICKUPS} join weighed_items on weighed_items.order_id = orders.id
         where {weighed} and cancelled_by is null and coalesce(payout_state, '') <> 'refused' group by material_id order by 3 desc, 1"
    );
    let material = |(material_id, name, grams, amount)| MaterialFigures { material_id, name, grams, amount };
    Ok(PickupFigures {
        pickups: dispatched.len(),
        accepted: waits.len(),
        untaken: dispatched.iter().filter(|&&(_, is_untaken)| is_untaken).count(),
        median_seconds_to_accept: within(50),
        p90_seconds_to_accept: within(90),
        by_material: snapshot.rows(&sql, params![]).await?.into_iter().map(material).collect(),
        by_collector: snapshot
            .all(&format!("where {weighed} group by collector_id order by total_grams desc, 1"), params![])
            .await?,
    })
}

/// Time to accept, weight by material, and what each collector weighed and what was paid for it.
#[utoipa::path(get, path = "/admin/pickup-figures", tag = "reports", params(ReportFilter), responses((status = 200, body = PickupFigures)))]
async fn get_pickup_figures(staff: Staff<can::View>, Query(only): Query<ReportFilter>) -> Result<Json<PickupFigures>> {
    let ((scope, period), app) = (only.resolve(&staff).await?, staff.app.clone());
    REPORTING.run(async move { figures(&mut app.db.snapshot().await?, &scope, period).await }).await.map(Json)
}
