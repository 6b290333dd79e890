//! `wuren bench`: load over HTTP against a server process on loopback, with every commit synced.

mod devices;
mod history;
mod pages;
mod positions;

use std::net::SocketAddr;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use platform::{auth, checks};
use sim::{Client, load};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::Command;

use crate::product;
use crate::storage::Storage;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Scenario {
    /// Signed-in members book free slots, with idempotency keys and real pricing
    Booking,
    /// 10,000 connected devices report every 30 seconds, while a guest opens a door
    Devices,
    /// Members search 100,000 titles, and reserve, pick up and return books at virtual cabinets
    Lending,
    /// Schedules, order pages and the dashboard of 50 shops with 1,000 spaces and a long history
    Pages,
    /// Households ask for pickups, while 10,000 collectors report their positions and listen for offers
    Pickups,
    /// A rush on a flash sale under each strategy, while a guest opens a door
    Sale,
}

#[derive(clap::Args)]
pub struct Options {
    scenario: Scenario,

    #[command(flatten)]
    storage: Storage,

    /// How many requests to measure [default: 45000 bookings, 30000 loans, 45000 orders in a sale, 20000 pickups, or 1000 of each page]
    #[arg(long, env = "WUREN_REQUESTS", value_name = "N")]
    requests: Option<usize>,

    /// How many orders `pages` fills empty data with
    #[arg(long, env = "WUREN_ORDERS", value_name = "N", default_value_t = 1_000_000,
        value_parser = clap::value_parser!(i64).range(1..=100_000_000))]
    orders: i64,

    /// How many titles `lending` fills the catalogue with
    #[arg(long, env = "WUREN_TITLES", value_name = "N", default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    titles: u32,

    /// How many collectors `pickups` has in a town of 400 square kilometres
    #[arg(long, env = "WUREN_COLLECTORS", value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(500..=100_000))]
    collectors: u32,

    /// How many devices `devices` connects
    #[arg(long, env = "WUREN_DEVICES", value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..=25_000))]
    devices: u32,

    /// How long `devices` measures. Readings are written, and silence is judged, every 300 seconds
    #[arg(long, env = "WUREN_SECONDS", value_name = "N", default_value_t = 360, value_parser = clap::value_parser!(u64).range(1..=3600))]
    seconds: u64,

    /// Has the server keep the gates and queues of `sale`, or the positions of `pickups`, in this Redis
    #[arg(long, env = "WUREN_REDIS", value_name = "URL", hide_env_values = true)]
    redis: Option<String>,

    /// How many requests are in flight at once
    #[arg(long, env = "WUREN_CONNECTIONS", value_name = "N", default_value_t = 200,
        value_parser = clap::value_parser!(u16).range(1..))]
    connections: u16,
}

#[derive(serde::Deserialize)]
struct Gateway {
    mqtt_port: u16,
}

pub async fn run(
    Options { scenario, mut storage, requests, orders, titles, collectors, devices, seconds, redis, connections }: Options,
) -> Result<()> {
    let _temporary = storage.default_to_temporary()?;
    let mut server = Command::new(std::env::current_exe()?)
        .args(["serve", "--sandbox", "--rate-limit", "0", "--listen", "127.0.0.1:0", "--mqtt-listen", "127.0.0.1:0"])
        .envs(matches!(scenario, Scenario::Pages).then_some(("WUREN_CLOCK", history::BEGINNING)))
        .env("WUREN_DATA", storage.folder())
        .envs(storage.database.iter().map(|url| ("WUREN_DATABASE", url)))
        .envs(redis.iter().map(|url| ("WUREN_REDIS", url)))
        .stdout(Stdio::piped())
        .kill_on_drop(true)
        .spawn()?;
    let mut output = BufReader::new(server.stdout.take().context("no output")?).lines();
    let greeting = output.next_line().await?.context("the server did not start")?;
    let address: SocketAddr = greeting.trim_start_matches("Listening on http://").parse()?;

    let db = storage.open_existing().await?;
    let owner = Client::new(address).signed_in(auth::create_owner_token(&db).await?);
    let Gateway { mqtt_port } = owner.get("/admin/gateway").await?;
    let broker = SocketAddr::new(address.ip(), mqtt_port);
    let figures = match scenario {
        Scenario::Booking => {
            format!("booking {}", load::booking(&owner, requests.unwrap_or(45_000), connections.into()).await?)
        }
        Scenario::Devices => {
            let (process, length) =
                (server.id().context("the server has stopped")?, std::time::Duration::from_secs(seconds));
            devices::measure(&owner, broker, process, devices as usize, length, connections.into()).await?
        }
        Scenario::Lending => {
            load::lending(&owner, broker, requests.unwrap_or(30_000), titles as usize, connections.into()).await?
        }
        Scenario::Sale => load::sale(&owner, broker, requests.unwrap_or(45_000), connections.into()).await?,
        Scenario::Pickups => {
            let count = requests.unwrap_or(20_000);
            let searches = positions::measure(collectors as usize, count, redis.as_deref()).await?;
            format!("{}\n{searches}", load::pickups(&owner, count, collectors as usize, connections.into()).await?)
        }
        Scenario::Pages => {
            if !db.read().await?.exists("select 1 from shops union all select 1 from members limit 1", &[]).await? {
                tracing::info!("filling the data with {orders} orders");
                history::fill(&db, &owner, orders).await?;
            }
            pages::measure(&db, &owner, requests.unwrap_or(1000)).await?
        }
    };
    server.kill().await?;

    let violations = checks::run(&db, &product::modules(Vec::new())).await?;
    ensure!(violations.is_empty(), "{}", violations[0]);
    println!("{figures}");
    Ok(())
}
