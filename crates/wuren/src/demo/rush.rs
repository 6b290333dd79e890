//! A flash sale on demand, with a crowd of virtual buyers.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::http::{Method, StatusCode};
use base::{Refusal, Result, minutes, seconds};
use futures_util::future::try_join_all;
use parking_lot::Mutex;
use platform::http::{Call, Json, NoBody};
use platform::{App, Routes, routes};
use serde::{Deserialize, Serialize};
use serde_json::json;
use sim::{Client, Created, SignedIn};
use utoipa::ToSchema;

use super::Listed;
use super::api::{DemoView, stage, view};
use super::shops::Named;
use super::visit::pay;

const STOCK: u32 = 100;
const BUYERS: u32 = 400;
/// They come in waves, which leaves the person at the demo a few seconds to beat them.
const WAVE: u32 = 20;
const BETWEEN_WAVES: Duration = Duration::from_millis(700);
const COUNTDOWN_SECONDS: u8 = 10;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(start_demo_rush))
}

#[derive(Clone, Default, Serialize, ToSchema)]
#[schema(as = DemoRush)]
pub struct Rush {
    sale_id: String,
    stock: u32,
    buyers: u32,
    won: u32,
    refused: u32,
    running: bool,
}

pub type LatestRush = Arc<Mutex<Option<Rush>>>;

/// Opens a sale with a queue that starts in ten seconds, and sends a crowd after it.
#[utoipa::path(post, path = "/demo/rush", tag = "demo", responses((status = 200, body = DemoView)))]
async fn start_demo_rush(Call { app, .. }: Call, _: NoBody) -> Result<Json<DemoView>> {
    let (owner, latest) = stage(&app).map(|stage| (stage.owner.clone(), stage.rush.clone()))?;
    if latest.lock().as_ref().is_some_and(|rush| rush.running) {
        return Err(Refusal::wrong_state().into());
    }
    let (shops, starts_at): (Listed<Named>, _) =
        (owner.get("/shops").await?, app.clock.now() + seconds(COUNTDOWN_SECONDS.into()));
    let sale = json!({
        "shop_id": shops.items.first().context("no shops")?.id, "name": "9.9 元抢陶瓷茶杯", "price": 990, "stock": STOCK,
        "starts_at": starts_at, "ends_at": starts_at + minutes(30), "strategy": "queue",
    });
    let Created { id: sale_id } = owner.post("/admin/sales", &sale).await?;
    *latest.lock() =
        Some(Rush { sale_id: sale_id.clone(), stock: STOCK, buyers: BUYERS, running: true, ..Rush::default() });
    let crowd = app.clone();
    app.tasks.spawn(async move {
        if let Some(Err(error)) =
            crowd.stopping.run_until_cancelled(send_crowd(&crowd, &owner, &sale_id, starts_at, &latest)).await
        {
            tracing::error!("the rush broke off: {error:#}");
        }
        latest.lock().iter_mut().for_each(|rush| rush.running = false);
    });
    view(&app)
}

async fn send_crowd(
    app: &App,
    owner: &Client,
    sale: &str,
    starts_at: base::Moment,
    latest: &LatestRush,
) -> anyhow::Result<()> {
    let mut buyers = Vec::new();
    for number in 0..BUYERS {
        let member: SignedIn = owner.post("/sandbox/members", &json!({"phone": format!("1390013{number:04}")})).await?;
        buyers.push(owner.signed_in(member.token));
    }
    while app.clock.now() < starts_at {
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    for wave in buyers.chunks(WAVE as usize) {
        for has_won in try_join_all(wave.iter().map(|buyer| buy(buyer, sale))).await? {
            latest.lock().iter_mut().for_each(|rush| *if has_won { &mut rush.won } else { &mut rush.refused } += 1);
        }
        tokio::time::sleep(BETWEEN_WAVES).await;
    }
    Ok(())
}

/// Returns whether the buyer got an order. Most winners pay for it.
async fn buy(buyer: &Client, sale: &str) -> anyhow::Result<bool> {
    #[derive(Deserialize)]
    struct Ticket {
        ticket: String,
        state: String,
        order_id: Option<String>,
    }
    let reply = buyer.send(Method::POST, &format!("/api/v1/sales/{sale}/purchases"), &[], "").await?;
    if reply.status != StatusCode::ACCEPTED {
        return Ok(false);
    }
    let mut ticket: Ticket = serde_json::from_slice(&reply.body)?;
    while ticket.state == "queued" {
        tokio::time::sleep(Duration::from_millis(100)).await;
        ticket = buyer.get(&format!("/tickets/{}", ticket.ticket)).await?;
    }
    if let Some(order) = ticket.order_id.as_ref().filter(|_| rand::random_bool(0.8)) {
        pay(buyer, order, "sandbox").await?;
    }
    Ok(ticket.order_id.is_some())
}
