//! Whole visits, as a guest's app makes them: book, pay, open the door, finish, and get the deposit back.

use anyhow::{Result, ensure};
use jiff::SignedDuration;
use serde::Deserialize;
use serde_json::json;

use super::chain::{Chain, Member, rate_plan};
use super::door::stay_from_now;
use super::measurement::{Figures, Measurement};
use super::socket::Socket;
use super::wire::{Request, Wire};
use crate::Created;
use crate::hardware::controller::Controller;

const SPACES_IN_A_SHOP: usize = 20;

struct Guest {
    member: Member,
    wire: Wire,
    socket: Socket,
}

impl Guest {
    async fn post(&mut self, path: &str, body: &str, expected: u16) -> Result<Created> {
        self.wire.ask(&Request::post(path, &self.member.token, body), expected).await
    }

    /// Returns the order.
    async fn visit(&mut self, space: &Created) -> Result<Created> {
        let order = self.post("/bookings", &stay_from_now(space, SignedDuration::from_hours(2))?, 201).await?;
        let payment = self.post(&format!("/orders/{}/payments", order.id), r#"{"provider":"sandbox"}"#, 201).await?;
        self.post(&format!("/sandbox/payments/{}/succeed", payment.id), "{}", 200).await?;
        self.post(&format!("/orders/{}/open", order.id), "{}", 202).await?;
        self.socket.hear(&order.id, "opened").await?;
        self.post(&format!("/orders/{}/finish", order.id), "{}", 200).await?;
        self.socket.hear(&order.id, "completed").await.map(|()| order)
    }
}

/// A visit leaves its space taken for the rest of the minute, so each has a space of its own, with a lock and a relay
/// on its shop's controller.
pub async fn visit(chain: &Chain, count: usize) -> Result<Figures> {
    let plan = chain.owner.post("/admin/rate-plans", &rate_plan()).await?;
    let shops = chain.spread(count.div_ceil(SPACES_IN_A_SHOP), async |_| {
        let (shop, mut spaces, mut outputs) = (chain.new_shop().await?, Vec::new(), Vec::new());
        for number in 1..=SPACES_IN_A_SHOP {
            let space = chain.new_space(&shop, &plan, number).await?;
            outputs.push(json!({"channel": number, "role": "door", "space_ids": [space.id]}));
            outputs.push(json!({"channel": SPACES_IN_A_SHOP + number, "role": "power", "space_ids": [space.id]}));
            spaces.push(space);
        }
        Ok((chain.plug_in(chain.new_device(&shop, &outputs).await?, Controller::default()).await, spaces))
    });
    let shops = shops.await?;
    let space = |index: usize| &shops[index % shops.len()].1[index / shops.len()];

    let mut guests = Vec::new();
    for member in chain.members(chain.connections).await? {
        let (wire, socket) = (Wire::connect(chain.owner.server()).await?, Socket::open(chain, &member).await?);
        guests.push(Guest { member, wire, socket });
    }
    let token = guests[0].member.token.clone();
    // A guest looks at a space before booking it. Meanwhile the relays confirm that they are off.
    let look = |index| Request::get(&format!("/spaces/{}/schedule", space(index).id), &token);
    chain.rush(count, async |wire, index| wire.send(&look(index), 200).await.map(drop)).await?;

    let (mut visits, orders) =
        Measurement::of(count, guests, async |guest, index| guest.visit(space(index)).await).await?;
    visits.elapsed += chain.until_no_job_is_due().await?;

    #[derive(Deserialize)]
    struct Order {
        refunded: i64,
    }
    for order in orders.iter().step_by(100) {
        let Order { refunded } = chain.owner.get(&format!("/admin/orders/{}", order.id)).await?;
        ensure!(refunded > 0, "{} got no refund", order.id);
    }
    Ok(visits.throughput("visit"))
}
