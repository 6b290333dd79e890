//! The recycling district around the tea house: its prices, its collectors and a few past pickups.

use anyhow::{Context, Result};
use base::{Datum, Location, Moment, days, minutes, seconds};
use platform::App;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::json;
use sim::{Client, Created, SignedIn};

use super::collectors::{self, VirtualCollector};
use super::shops::Named;
use super::{GUEST_PHONE, Listed, Stage};

/// For the person at the demo. No virtual collector uses it.
pub const COLLECTOR_PHONE: &str = "13800138500";
const CENTER: Location = Location { lat: 30.2186, lng: 120.1287, datum: Datum::Gcj02 };
const MATERIALS: [(&str, u32); 6] =
    [("纸板", 120), ("书本报纸", 100), ("塑料瓶", 180), ("易拉罐", 800), ("废铁", 160), ("旧衣物", 50)];
const COLLECTORS: [&str; 4] = ["王师傅", "李师傅", "赵师傅", "孙师傅"];
const PAST_PICKUPS: i64 = 8;

#[derive(Clone, Serialize, Deserialize)]
pub struct Enrolled {
    pub name: String,
    pub token: String,
}

/// Within about a kilometre of the tea house.
pub fn somewhere(random: &mut impl Rng) -> Location {
    Location {
        lat: CENTER.lat + random.random_range(-0.008..0.008),
        lng: CENTER.lng + random.random_range(-0.009..0.009),
        ..CENTER
    }
}

async fn sign_in(owner: &Client, phone: &str) -> Result<String> {
    Ok(owner.post::<SignedIn>("/sandbox/members", &json!({"phone": phone})).await?.token)
}

/// Returns the virtual collectors.
pub async fn open(owner: &Client) -> Result<Vec<Enrolled>> {
    let shops: Listed<Named> = owner.get("/shops").await?;
    let shop = &shops.items.first().context("no shops")?.id;
    for (name, price) in MATERIALS {
        owner.post::<IgnoredAny>("/admin/materials", &json!({"name": name, "price_per_kg": price})).await?;
    }
    let windows = [("09:00", "11:00"), ("14:00", "16:00"), ("18:00", "20:00")]
        .map(|(from, to)| json!({"from": from, "to": to, "capacity": 6}));
    owner
        .put::<IgnoredAny>(
            &format!("/admin/shops/{shop}/pickup-terms"),
            &json!({"call_out_fee": 1500, "windows": windows}),
        )
        .await?;

    let enrol = async |phone: &str, name: &str| {
        owner.post::<IgnoredAny>("/admin/collectors", &json!({"shop_id": shop, "phone": phone, "name": name})).await
    };
    enrol(COLLECTOR_PHONE, "周师傅").await?;
    let mut enrolled = Vec::new();
    for (number, name) in (1..).zip(COLLECTORS) {
        let phone = format!("1380013850{number}");
        enrol(&phone, name).await?;
        enrolled.push(Enrolled { name: name.into(), token: sign_in(owner, &phone).await? });
    }
    Ok(enrolled)
}

/// A neighbour asks for a pickup. Returns them and their order.
pub async fn neighbour_asks(owner: &Client, random: &mut (impl Rng + Send)) -> Result<(Client, String)> {
    let number = random.random_range(1..=20);
    let neighbour = owner.signed_in(sign_in(owner, &format!("138001386{number:02}")).await?);
    let address = format!("满觉陇路 {} 号 {} 室", 20 + number, random.random_range(101..600));
    let order: Created =
        neighbour.post("/pickups", &json!({"address": address, "location": somewhere(random)})).await?;
    Ok((neighbour, order.id))
}

/// The pickups of the last days, played as the history's clock reaches them.
pub struct PastPickups {
    /// The latest first.
    due: Vec<Moment>,
    random: StdRng,
}

impl PastPickups {
    pub fn new(now: Moment) -> Self {
        let due = (0..PAST_PICKUPS).map(|index| now - days(index) - minutes(200 + 37 * index)).collect();
        Self { due, random: StdRng::seed_from_u64(6) }
    }

    pub fn next_by(&mut self, until: Moment) -> Option<Moment> {
        self.due.pop_if(|due| *due <= until)
    }

    pub async fn play(&mut self, app: &App, stage: &Stage, at: Moment) -> Result<()> {
        let VirtualCollector { client, .. } = &stage.collectors[self.random.random_range(0..COLLECTORS.len())];
        stage.move_clock(app, at).await?;
        collectors::report(client, somewhere(&mut self.random)).await?;
        let (neighbour, order) = neighbour_asks(&stage.owner, &mut self.random).await?;
        stage.move_clock(app, app.clock.now() + seconds(self.random.random_range(10..50))).await?;
        client.post::<IgnoredAny>(&format!("/orders/{order}/accept"), &json!({})).await?;
        collectors::weigh(client, &order, &mut self.random).await?;
        neighbour.post::<IgnoredAny>(&format!("/orders/{order}/confirm"), &json!({})).await?;
        neighbour
            .post::<IgnoredAny>(&format!("/orders/{order}/rate"), &json!({"stars": self.random.random_range(4..=5)}))
            .await
            .map(drop)
    }
}

/// The browser of the person at the demo is somewhere else, so their guest needs an address here.
pub async fn give_guest_an_address(owner: &Client) -> Result<()> {
    let home = json!({"address": "杭州市西湖区满觉陇路 36 号 2 单元 301", "location": Location { lat: CENTER.lat + 0.002, ..CENTER }});
    owner.signed_in(sign_in(owner, GUEST_PHONE).await?).post::<IgnoredAny>("/addresses", &home).await.map(drop)
}
