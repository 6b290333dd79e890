//! How long the pages that people open most take to answer, each about a record that is chosen at random.

use anyhow::{Context, Result};
use base::{Id, MemberId, Moment, OrderId, Phone, ShopId, SpaceId, Zone};
use db::{Db, params};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use serde_json::json;
use sim::{Client, SignedIn, load};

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
    ("shop-timeline", |it| format!("/admin/shops/{}/timeline?date={}", it.shop, it.date())),
    ("guest-orders", |_| "/orders".into()),
    ("guest-order", |it| format!("/orders/{}", it.order)),
    ("staff-orders", |it| format!("/admin/orders?cursor={}", it.order.key())),
    ("staff-orders-by-shop", |it| format!("/admin/orders?shop_id={}&cursor={}", it.shop, it.order.key())),
    ("staff-orders-by-state", |it| format!("/admin/orders?state={}", it.state())),
    ("staff-orders-by-shop-and-state", |it| format!("/admin/orders?shop_id={}&state={}", it.shop, it.state())),
    ("staff-orders-by-member", |it| format!("/admin/orders?member_id={}&state=completed", it.member)),
    ("staff-orders-by-phone", |it| format!("/admin/orders?shop_id={}&q={}", it.shop, it.phone.replace('+', "%2B"))),
    ("staff-orders-by-number", |it| format!("/admin/orders?q={}", it.order.number())),
    ("staff-order", |it| format!("/admin/orders/{}", it.order)),
];

const DASHBOARDS: [Page; 2] = [
    ("dashboard", |it| format!("/admin/dashboard?to={}", it.date())),
    ("dashboard-of-shop", |it| format!("/admin/dashboard?to={}&shop_id={}", it.date(), it.shop)),
];

/// A line for each page: its name, then the median and the 99th percentile of its latency.
pub async fn measure(db: &Db, owner: &Client, requests: usize) -> Result<String> {
    let last: i64 = db.read().await?.value("select max(id) from orders", &[]).await?.context("there are no orders")?;
    let (mut random, mut lines) = (StdRng::seed_from_u64(1), Vec::new());
    let pages =
        PAGES.map(|page| (page, requests)).into_iter().chain(DASHBOARDS.map(|page| (page, requests.div_ceil(RARER))));
    for ((name, path), count) in pages {
        let mut requests = Vec::new();
        for _ in 0..count {
            // From the later half, so that a dashboard's 30 days are all in business.
            let near = random.random_range(last / 2..=last);
            let sample =
                db.read().await?.find("where orders.id >= $1 order by orders.id limit 1", params![near]).await?;
            let sample: Sample = sample.context("there are no recent bookings")?;
            let client = match name.starts_with("guest") {
                true => owner.signed_in(
                    owner.post::<SignedIn>("/sandbox/members", &json!({"phone": sample.phone})).await?.token,
                ),
                false => owner.clone(),
            };
            requests.push((client, format!("{}{}", platform::http::PREFIX, path(&sample))));
        }
        lines.push(format!("{name} {}", load::pages(&requests).await?.latency()));
    }
    Ok(lines.join("\n"))
}
