//! How long the pages that people open most take to answer, each about a record that is chosen at random.

use anyhow::{Context, Result};
use base::{Id, MemberId, Moment, OrderId, Phone, ShopId, SpaceId, Zone};
use db::{Db, params};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use serde_json::json;
use sim::SignedIn;
use sim::load::{Chain, Figures, Request};

/// The dashboard is asked for this many times less often than the other pages.
const RARER: usize = 25;

db::record! {
    /// An order, with all that pages can be asked about it.
    struct Sample from "orders join bookings on order_id = orders.id join members on members.id = member_id" {
        order: OrderId = "orders.id",
        shop: ShopId = "shop_id",
        space: SpaceId = "space_id",
        member: MemberId = "member_id",
        phone: Phone,
        starts_at: Moment,
    }
}

impl Sample {
    /// One that most orders have, one that few have, or one that none has.
    fn state(&self) -> &'static str {
        ["completed", "expired", "overtime"][self.order.key() as usize % 3]
    }

    fn date(&self) -> impl std::fmt::Display {
        Zone::mainland_china().local(self.starts_at).date()
    }
}

type Page = (&'static str, fn(&Sample) -> String);

const PAGES: [Page; 13] = [
    ("site", |_| "/site".into()),
    ("schedule", |it| format!("/spaces/{}/schedule?date={}", it.space, it.date())),
    ("shop_timeline", |it| format!("/admin/shops/{}/timeline?date={}", it.shop, it.date())),
    ("guest_orders", |_| "/orders".into()),
    ("guest_order", |it| format!("/orders/{}", it.order)),
    ("staff_orders", |it| format!("/admin/orders?cursor={}", it.order.key())),
    ("staff_orders_by_shop", |it| format!("/admin/orders?shop_id={}&cursor={}", it.shop, it.order.key())),
    ("staff_orders_by_state", |it| format!("/admin/orders?state={}", it.state())),
    ("staff_orders_by_shop_and_state", |it| format!("/admin/orders?shop_id={}&state={}", it.shop, it.state())),
    ("staff_orders_by_member", |it| format!("/admin/orders?member_id={}&state=completed", it.member)),
    ("staff_orders_by_phone", |it| format!("/admin/orders?shop_id={}&q={}", it.shop, it.phone.replace('+', "%2B"))),
    ("staff_orders_by_number", |it| format!("/admin/orders?q={}", it.order.number())),
    ("staff_order", |it| format!("/admin/orders/{}", it.order)),
];

const DASHBOARDS: [Page; 2] = [
    ("dashboard", |it| format!("/admin/dashboard?to={}", it.date())),
    ("dashboard_of_shop", |it| format!("/admin/dashboard?to={}&shop_id={}", it.date(), it.shop)),
];

pub async fn measure(db: &Db, chain: &Chain, owner_token: &str, requests: usize) -> Result<Figures> {
    let last: i64 = db.read().await?.value("select max(id) from orders", &[]).await?.context("there are no orders")?;
    let (mut random, mut figures) = (StdRng::seed_from_u64(1), Figures::default());
    let pages =
        PAGES.map(|page| (page, requests)).into_iter().chain(DASHBOARDS.map(|page| (page, requests.div_ceil(RARER))));
    for ((name, path), count) in pages {
        let mut requests = Vec::new();
        for _ in 0..count {
            // From the later half, so that a dashboard's 30 days are all in business.
            let near = random.random_range(last / 2..=last);
            let clauses = "where orders.id = (select min(order_id) from bookings where order_id >= $1)";
            let sample = db.read().await?.find(clauses, params![near]).await?;
            let sample: Sample = sample.context("there are no recent bookings")?;
            let token = match name.starts_with("guest") {
                true => chain.owner.post::<SignedIn>("/sandbox/members", &json!({"phone": sample.phone})).await?.token,
                false => owner_token.into(),
            };
            requests.push(Request::get(&path(&sample), &token));
        }
        figures = figures.and(chain.one_by_one(&requests).await?.latency(name));
    }
    Ok(figures)
}
