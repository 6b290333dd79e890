//! Staff list alerts, take them up and resolve them.

use base::{DeviceId, Found, Id, JobId, Label, Moment, OrderId, Result, ShopId};
use db::params;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{AlertId, resolve};
use crate::http::{Answer, Json, NoBody, Page, Paging, Query};
use crate::staff::{Own, Staff, can};
use crate::{Routes, routes};

pub(crate) fn routes() -> Routes {
    Routes::new().routes(routes!(list_alerts)).routes(routes!(acknowledge_alert)).routes(routes!(resolve_alert))
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct AlertRecord from "alerts left join shops on shops.id = shop_id" {
        id: AlertId = "alerts.id",
        kind: Label,
        shop_id: Option<ShopId>,
        shop_name: Option<String> = "shops.name",
        place: Option<String>,
        order_id: Option<OrderId>,
        device_id: Option<DeviceId>,
        device_name: Option<String>,
        last_heartbeat_at: Option<Moment>,
        job_id: Option<JobId>,
        note: Option<String>,
        count: i64,
        raised_at: Moment,
        last_raised_at: Moment,
        acknowledged_at: Option<Moment>,
        resolved: bool = "resolved_at is not null",
        resolved_at: Option<Moment>,
    }
}

#[derive(Serialize, ToSchema)]
struct Alert {
    #[serde(flatten)]
    record: AlertRecord,
    order_number: Option<String>,
}

impl From<AlertRecord> for Alert {
    fn from(record: AlertRecord) -> Self {
        Self { order_number: record.order_id.map(OrderId::number), record }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct AlertFilter {
    resolved: Option<bool>,
    shop_id: Option<ShopId>,
}

/// Lists alerts.
#[utoipa::path(get, path = "/admin/alerts", tag = "alerts", params(AlertFilter, Paging),
    responses((status = 200, body = Page<Alert>)))]
async fn list_alerts(
    staff: Staff<can::View>,
    paging: Paging,
    Query(only): Query<AlertFilter>,
) -> Result<Json<Page<Alert>>> {
    let filter = staff.within("shop_id").and_if_some("shop_id = $", only.shop_id).and_always(match only.resolved {
        Some(true) => "resolved_at is not null",
        Some(false) => "resolved_at is null",
        None => "true",
    });
    let mut connection = staff.app.db.read().await?;
    let page = paging.newest_first(&mut connection, "alerts.id", filter, |alert: &AlertRecord| alert.id.key()).await?;
    Ok(Json(page.map(Alert::from)))
}

/// Says that somebody has taken an alert up, so that it is not escalated.
#[utoipa::path(post, path = "/admin/alerts/{id}/acknowledge", tag = "alerts", responses((status = 200, body = Alert)))]
async fn acknowledge_alert(staff: Staff<can::Operate>, Own(id): Own<AlertId>, _: NoBody) -> Result<Answer> {
    staff
        .ok(async |tx| {
            let (sql, now) =
                ("update alerts set acknowledged_at = coalesce(acknowledged_at, $2) where id = $1", tx.now);
            tx.execute(sql, params![id, now]).await?;
            tx.find::<AlertRecord>("where alerts.id = $1", params![id]).await?.found().map(Alert::from)
        })
        .await
}

/// Marks an alert as dealt with.
#[utoipa::path(post, path = "/admin/alerts/{id}/resolve", tag = "alerts", responses((status = 200, body = Alert)))]
async fn resolve_alert(staff: Staff<can::Operate>, Own(id): Own<AlertId>, _: NoBody) -> Result<Answer> {
    staff
        .ok(async |tx| {
            resolve(tx, id).await?;
            tx.find::<AlertRecord>("where alerts.id = $1", params![id]).await?.found().map(Alert::from)
        })
        .await
}
