//! A run from beginning to end: setting up, the days of faults, the calm after them, and the comparison.

use std::rc::Rc;

use anyhow::Result;
use base::{Duration, days, minutes};
use indicatif::ProgressBar;
use platform::auth;
use serde_json::json;

use super::caller::Caller;
use super::lines::{Library, ScrapYard, Store, TeaHouse, wallets};
use super::member::Member;
use super::views::Created;
use super::world::World;
use super::{audit, staff};

const MEMBERS: u64 = 12;
const CHECKS_A_WEEK: usize = 3;
const BETWEEN_ROUNDS: Duration = minutes(12 * 60);
/// Long enough for the last outage to end, and for what staff did to take effect.
const CALM: Duration = days(1);

/// What every line has.
pub struct Shop {
    pub id: String,
    pub world: World,
    pub owner: Caller,
    pub members: Vec<Rc<Member>>,
}

impl Shop {
    async fn open(world: &World) -> Result<Rc<Self>> {
        let owner = Caller::new(world, "staff", Some(auth::create_owner_token(&world.server.app()?.db).await?));
        let Created { id } = owner.post("/admin/shops", json!({"name": "清风", "timezone": "Asia/Shanghai"})).await?;
        let mut members = Vec::new();
        for number in 0..MEMBERS {
            members.push(Member::sign_up(world, format!("member {number}"), 13_900_000_000 + number).await?);
        }
        Ok(Rc::new(Self { id, world: world.clone(), owner, members }))
    }

    pub fn any_member(&self) -> &Rc<Member> {
        self.world.chance.pick(&self.members)
    }
}

/// How often staff go round while members keep coming. Each round is a step of progress.
pub fn rounds_in(length: u16) -> u64 {
    (days(length.into()).as_secs() / BETWEEN_ROUNDS.as_secs()).unsigned_abs()
}

pub async fn play(world: World, length: u16, progress: ProgressBar) -> Result<()> {
    let shop = Shop::open(&world).await?;
    let (tea_house, library) = (TeaHouse::open(&shop).await?, Library::open(&shop).await?);
    let (store, scrap_yard) = (Store::open(&shop).await?, ScrapYard::open(&shop).await?);
    let go_round = async || {
        world.sleep(BETWEEN_ROUNDS).await;
        // A round that goes wrong must not keep the run from its comparison.
        let outcome = staff::go_round(&shop, &library).await.and(store.restock().await);
        outcome.unwrap_or_else(|error| world.story.mismatch(format_args!("{error:#}")));
    };

    world.open_for(length);
    world.chance.allow_faults(true);
    tea_house.draw_guests();
    library.draw_readers();
    store.draw_buyers();
    scrap_yard.draw_households();
    wallets::draw_savers(&shop);
    // In the rushes, when the most is half done.
    world.draw_members(CHECKS_A_WEEK, || {
        let world = world.clone();
        async move { world.check().await }
    });
    while world.now() < world.closes_at.get() {
        go_round().await;
        progress.inc(1);
    }

    world.chance.allow_faults(false);
    while world.has_busy_members() {
        go_round().await;
    }
    let calm_ends = world.now() + CALM;
    while world.now() < calm_ends {
        go_round().await;
    }

    world.check().await?;
    audit::compare_money(&shop).await?;
    tea_house.compare().await?;
    library.compare().await?;
    store.compare().await?;
    audit::digest_tables(&world).await
}
