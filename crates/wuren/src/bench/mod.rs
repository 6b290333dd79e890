//! `wuren bench`: load over HTTP against a server process on loopback, with every commit synced.

mod history;
mod pages;
mod positions;
mod server;

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use base::SpaceId;
use clap::builder::PossibleValuesParser;
use clap::value_parser;
use db::Db;
use platform::{auth, checks};
use server::Server;
use sim::Client;
use sim::load::{self, Audience, Chain, Figures, Fleet};

use crate::storage::Storage;
use crate::{product, progress};

/// Long enough for every worker to have looked for jobs twice.
const REST: Duration = Duration::from_secs(6);

#[derive(Clone, Copy, clap::ValueEnum)]
enum Scenario {
    /// Signed-in members book free slots, with idempotency keys and real pricing. Then a guest opens a door at half that load
    Booking,
    /// Connected devices report every 30 seconds, while a guest opens a door
    Devices,
    /// Only fills the data, so that it can be copied for the others
    History,
    /// Members search the catalogue, and reserve, pick up and return books at virtual cabinets
    Lending,
    /// The server at rest, and then with members' WebSockets
    Memory,
    /// Schedules, order pages and the dashboard, one request at a time
    Pages,
    /// Households ask for pickups, while collectors report their positions and listen for offers
    Pickups,
    /// A rush on a flash sale, while a guest opens a door
    Sale,
    /// Members read schedules, while some book
    Schedule,
    /// Guests book, pay, open the door, finish and get their deposit back
    Visit,
}

impl Scenario {
    /// Enough for some seconds.
    fn usual_requests(self) -> usize {
        match self {
            Self::Booking | Self::Sale => 36_000,
            Self::Devices | Self::Memory => 10_000,
            Self::History | Self::Pages => 1000,
            Self::Lending | Self::Pickups => 16_000,
            Self::Schedule => 120_000,
            Self::Visit => 4000,
        }
    }
}

#[derive(clap::Args)]
pub struct Options {
    scenario: Scenario,

    #[command(flatten)]
    storage: Storage,

    /// How many requests, visits, devices or sockets to measure [default: enough for some seconds]
    #[arg(long, env = "WUREN_REQUESTS", value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    requests: Option<u32>,

    /// How many past orders empty data is filled with first. A million take some minutes
    #[arg(long, env = "WUREN_ORDERS", value_name = "N", default_value_t = 100_000,
        value_parser = value_parser!(i64).range(1..=100_000_000))]
    orders: i64,

    /// How `sale` guards its stock
    #[arg(long, env = "WUREN_STRATEGY", default_value = "gate", value_parser = PossibleValuesParser::new(load::STRATEGIES))]
    strategy: String,

    /// How many titles `lending` fills the catalogue with
    #[arg(long, env = "WUREN_TITLES", value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    titles: u32,

    /// How many collectors `pickups` has in a town of 400 square kilometres
    #[arg(long, env = "WUREN_COLLECTORS", value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(500..=100_000))]
    collectors: u32,

    /// How long `devices` measures. Readings are written, and silence is judged, every 300 seconds
    #[arg(long, env = "WUREN_SECONDS", value_name = "N", default_value_t = 360, value_parser = value_parser!(u64).range(1..=3600))]
    seconds: u64,

    /// Has the server keep the gates and queues of `sale`, or the positions of `pickups`, in this Redis
    #[arg(long, env = "WUREN_REDIS", value_name = "URL", hide_env_values = true)]
    redis: Option<String>,

    /// How many requests are in flight at once
    #[arg(long, env = "WUREN_CONNECTIONS", value_name = "N", default_value_t = 200, value_parser = value_parser!(u16).range(1..))]
    connections: u16,

    /// Does not check the five promises afterwards, which is slow on a long history
    #[arg(long, env = "WUREN_NO_CHECK")]
    no_check: bool,
}

/// The load has one thread, which leaves the rest of the machine to the server.
pub async fn run(options: Options) -> Result<()> {
    let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build();
    tokio::task::spawn_blocking(move || runtime()?.block_on(run_here(options))).await?
}

async fn run_here(mut options: Options) -> Result<()> {
    let _temporary = options.storage.default_to_temporary()?;
    let start = async || Server::start(&options.storage, options.redis.as_deref()).await;
    let mut server = start().await?;
    let db = options.storage.open_existing().await?;
    let token = auth::create_owner_token(&db).await?;
    if !db.read().await?.exists("select 1 from shops union all select 1 from members limit 1", &[]).await? {
        history::fill(&db, &Client::new(server.address).signed_in(&token), options.orders).await?;
        // The memory that filling took is not the scenario's.
        server.kill().await?;
        server = start().await?;
    }

    let chain = chain(&db, Client::new(server.address).signed_in(&token), options.connections.into()).await?;
    let working = progress::spinner("Measuring");
    let figures = measure(&options, &chain, &server, &db, &token).await?;
    server.kill().await?;
    if !options.no_check {
        working.set_message("Checking the five promises");
        let violations = checks::run(&db, &product::modules(Vec::new())).await?;
        ensure!(violations.is_empty(), "{}", violations[0]);
    }
    drop(working);
    print!("{figures}");
    Ok(())
}

async fn chain(db: &Db, owner: Client, connections: usize) -> Result<Chain> {
    #[derive(serde::Deserialize)]
    struct Gateway {
        mqtt_port: u16,
    }
    let Gateway { mqtt_port } = owner.get("/admin/gateway").await?;
    let spaces: Vec<SpaceId> = db.read().await?.column("select id from spaces order by id", &[]).await?;
    let regulars: i64 = db.read().await?.value("select max(id) from members", &[]).await?.context("no members")?;
    Ok(Chain {
        broker: SocketAddr::new(owner.server().ip(), mqtt_port),
        owner,
        connections,
        spaces: spaces.iter().map(SpaceId::to_string).collect(),
        regulars: regulars as usize,
        signed_in: 0.into(),
    })
}

async fn measure(options: &Options, chain: &Chain, server: &Server, db: &Db, token: &str) -> Result<Figures> {
    let count = options.requests.map_or(options.scenario.usual_requests(), |count| count as usize);
    match options.scenario {
        Scenario::Booking => Ok(load::booking(chain, count).await?.with("booking_peak_mb", server.peak_megabytes()?)),
        Scenario::Devices => {
            let (mut fleet, before) = (Fleet::connect(chain, count).await?, server.processor_seconds()?);
            let figures = fleet.run_for(Duration::from_secs(options.seconds)).await?;
            let used = (server.processor_seconds()? - before) / options.seconds as f64;
            Ok(figures.with("devices_core_percent", 100.0 * used).with("devices_peak_mb", server.peak_megabytes()?))
        }
        Scenario::History => Ok(Figures::default()),
        Scenario::Lending => load::lending(chain, count, options.titles as usize).await,
        Scenario::Memory => {
            tokio::time::sleep(REST).await;
            let at_rest = Figures::default().with("at_rest_mb", server.megabytes()?);
            let mut audience = Audience::gather(chain, count).await?;
            tokio::time::sleep(REST).await;
            audience.ensure_all_are_connected()?;
            Ok(at_rest.with("sockets_mb", server.megabytes()?))
        }
        Scenario::Pages => pages::measure(db, chain, token, count).await,
        Scenario::Pickups => {
            let collectors = options.collectors as usize;
            let searches = positions::measure(collectors, count, options.redis.as_deref()).await?;
            Ok(load::pickups(chain, count, collectors).await?.and(searches))
        }
        Scenario::Sale => load::sale(chain, count, &options.strategy).await,
        Scenario::Schedule => load::schedule(chain, count).await,
        Scenario::Visit => load::visit(chain, count).await,
    }
}
