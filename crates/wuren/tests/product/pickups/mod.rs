//! Doorstep recycling.

mod asking;
mod collectors;
mod dispatch;
mod positions;
mod races;
mod routing;
mod weighing;

use futures_util::future::join_all;

use crate::support::*;

impl Sandbox {
    /// The collectors whom the order has been offered to, by rank.
    async fn offered(&self, order: &Value) -> Value {
        each(&self.owner.get(&format!("/admin{}", order_path(order, "offers"))).await, "collector_id")
    }
}

fn ids(collectors: &[Collector]) -> Value {
    collectors.iter().map(|collector| collector.id.clone()).collect()
}

async fn balance(member: &Caller) -> Value {
    member.get("/me").await["balance"].clone()
}

/// Two windows a day, the first of which is from 14:00 to 16:00.
async fn open_windows(district: &District<'_>, capacity: u32, fee: u32) -> Value {
    let windows = [("18:00", "20:00"), ("14:00", "16:00")]
        .map(|(from, to)| json!({"from": from, "to": to, "capacity": capacity}));
    district.terms(json!({"windows": windows, "call_out_fee": fee})).await;
    district.sandbox.anyone.get("/pickup-service").await["windows"][0].clone()
}
