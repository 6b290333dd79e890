//! Staff come round and deal with what the server puts before them, and with nothing else.

use anyhow::Result;
use base::{DeviceId, OrderId};
use serde::Deserialize;
use serde_json::json;

use super::caller::because;
use super::lines::Library;
use super::script::Shop;
use super::views::Created;

#[derive(Deserialize)]
pub struct Alert {
    pub kind: String,
    pub device_id: Option<DeviceId>,
    order_id: Option<OrderId>,
    job_id: Option<String>,
}

#[derive(Deserialize)]
struct OrderRecord {
    refunds: Vec<Refund>,
}

#[derive(Deserialize)]
struct Refund {
    id: String,
    state: String,
}

pub async fn go_round(Shop { owner, world, .. }: &Shop, library: &Library) -> Result<()> {
    let alerts: Vec<Alert> = owner.list("/admin/alerts?resolved=false&").await?;
    for alert in &alerts {
        match (&*alert.kind, &alert.job_id, alert.order_id) {
            ("job_dead", Some(job), _) => {
                owner.act(&format!("/admin/jobs/{job}/retry"), json!({})).await?;
                world.story.count("dead_jobs_retried");
            }
            ("refund_failed", _, Some(order)) => {
                let OrderRecord { refunds } = owner.get(&format!("/admin/orders/{order}")).await?;
                for refund in refunds.iter().filter(|refund| refund.state == "failed") {
                    owner.act(&format!("/admin/refunds/{}/retry", refund.id), json!({})).await?;
                }
            }
            _ => {}
        }
    }
    for (requests, waiting) in [("transfers", "waiting=true"), ("withdrawals", "state=pending")] {
        for Created { id } in owner.list(&format!("/admin/{requests}?{waiting}&")).await? {
            let verdict = if world.chance.percent(80) { "approve" } else { "reject" };
            owner.act(&format!("/admin/{requests}/{id}/{verdict}"), because()).await?;
        }
    }
    library.count_where_alerted(&alerts).await
}
