//! `wuren bench`: load over HTTP against a server process on loopback, with every commit synced.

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
}

#[derive(clap::Args)]
pub struct Options {
    scenario: Scenario,

    #[command(flatten)]
    storage: Storage,

    /// How many requests to measure
    #[arg(long, env = "WUREN_REQUESTS", value_name = "N", default_value_t = 45_000)]
    requests: usize,

    /// How many requests are in flight at once
    #[arg(long, env = "WUREN_CONNECTIONS", value_name = "N", default_value_t = 200,
        value_parser = clap::value_parser!(u16).range(1..))]
    connections: u16,
}

/// Prints the scenario, requests a second, and the 99th percentile of latency.
pub async fn run(Options { scenario: Scenario::Booking, mut storage, requests, connections }: Options) -> Result<()> {
    let _temporary = storage.default_to_temporary()?;
    let mut server = Command::new(std::env::current_exe()?)
        .args(["serve", "--sandbox", "--rate-limit", "0", "--listen", "127.0.0.1:0", "--mqtt-listen", "127.0.0.1:0"])
        .env("WUREN_DATA", storage.folder())
        .envs(storage.database.iter().map(|url| ("WUREN_DATABASE", url)))
        .stdout(Stdio::piped())
        .kill_on_drop(true)
        .spawn()?;
    let mut output = BufReader::new(server.stdout.take().context("no output")?).lines();
    let greeting = output.next_line().await?.context("the server did not start")?;
    let address = greeting.trim_start_matches("Listening on http://").parse()?;

    let db = storage.open_existing().await?;
    let owner = Client::new(address).signed_in(auth::create_owner_token(&db).await?);
    let measurement = load::booking(&owner, requests, connections.into()).await?;
    server.kill().await?;

    let violations = checks::run(&db, &product::modules(Vec::new())).await?;
    ensure!(violations.is_empty(), "{}", violations[0]);
    println!("booking {measurement}");
    Ok(())
}
