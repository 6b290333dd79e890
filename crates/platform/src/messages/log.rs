//! The log of deliveries. It leaves out what they said, which can hold a pickup code.

use base::{Found, Id, Label, Moment, Name, OrderId, Refusal, Result};
use db::params;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Audience, DeliveryId, DeliveryState};
use crate::http::{Answer, Filter, Json, NoBody, Page, Paging, Path, Query};
use crate::services::ServiceAccountId;
use crate::staff::{Staff, can};
use crate::{Routes, routes};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_deliveries)).routes(routes!(retry_delivery))
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct DeliveryRecord from "deliveries left join service_accounts on service_accounts.id = account_id" {
        id: DeliveryId = "deliveries.id",
        audience: Audience,
        /// A guest topic, a staff topic or a webhook event.
        topic: Label,
        /// For a guest, the last that was tried.
        account_id: Option<ServiceAccountId>,
        account_name: Option<Name> = "name",
        order_id: Option<OrderId>,
        state: DeliveryState,
        attempts: u32,
        error: Option<String>,
        created_at: Moment,
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Delivery)]
struct DeliveryView {
    #[serde(flatten)]
    record: DeliveryRecord,
    order_number: Option<String>,
}

impl From<DeliveryRecord> for DeliveryView {
    fn from(record: DeliveryRecord) -> Self {
        Self { order_number: record.order_id.map(OrderId::number), record }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct DeliveryFilter {
    account_id: Option<ServiceAccountId>,
    state: Option<DeliveryState>,
}

/// Lists the messages and webhooks of the last 30 days.
#[utoipa::path(get, path = "/admin/deliveries", tag = "services", params(DeliveryFilter, Paging), responses((status = 200, body = Page<DeliveryView>)))]
async fn list_deliveries(
    staff: Staff<can::Administer>,
    paging: Paging,
    Query(only): Query<DeliveryFilter>,
) -> Result<Json<Page<DeliveryView>>> {
    let filter = Filter::default().and_if_some("account_id = $", only.account_id).and_if_some("state = $", only.state);
    let mut connection = staff.app.db.read().await?;
    let page = paging
        .newest_first(&mut connection, "deliveries.id", filter, |record: &DeliveryRecord| record.id.key())
        .await?;
    Ok(Json(page.map(Into::into)))
}

/// Tries a failed delivery once more.
#[utoipa::path(post, path = "/admin/deliveries/{id}/retry", tag = "services", responses((status = 200, body = DeliveryView)))]
async fn retry_delivery(staff: Staff<can::Administer>, Path(id): Path<DeliveryId>, _: NoBody) -> Result<Answer> {
    staff
        .ok(async |tx| {
            let (sql, now) = ("update deliveries set state = 'pending' where id = $1 and state = 'failed'", tx.now);
            let had_failed = tx.execute(sql, params![id]).await? == 1;
            let record: DeliveryRecord = tx.find("where deliveries.id = $1", params![id]).await?.found()?;
            if !had_failed {
                return Err(Refusal::wrong_state().into());
            }
            super::schedule(tx, id, record.audience, now).await.map(|()| DeliveryView::from(record))
        })
        .await
}
