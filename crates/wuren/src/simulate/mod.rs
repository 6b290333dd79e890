//! `wuren simulate`: weeks of business under faults, on the real use cases and a virtual clock.
//!
//! One thing happens at a time and the seed decides each, so a run replays exactly. What really happens to money, doors,
//! books and goods is kept apart from the server's records, and the two are compared.

mod agenda;
mod audit;
mod caller;
mod chance;
mod lines;
mod member;
mod outside;
mod script;
mod server;
mod staff;
mod story;
mod views;
mod world;

use std::process::ExitCode;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use story::{Outcome, Tally};
use tracing::subscriber::{NoSubscriber, set_default};
use world::World;

use crate::progress;
use crate::storage::Storage;

const MISMATCHES_SHOWN: usize = 12;

/// The simulation does its own sums, without the product's type for money.
type Fen = i64;

#[derive(clap::Args)]
pub struct Options {
    /// Decides everything that happens
    #[arg(long, value_name = "N")]
    seed: u32,

    /// How many consecutive seeds to run, each in a temporary folder
    #[arg(long, value_name = "COUNT", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,

    /// How many days members keep coming, up to 60
    #[arg(long, value_name = "N", default_value_t = 14, value_parser = clap::value_parser!(u16).range(1..=60))]
    days: u16,

    /// Prints everything that happens, and the server's log
    #[arg(long)]
    story: bool,

    #[command(flatten)]
    storage: Storage,
}

pub async fn run(options: Options) -> Result<ExitCode> {
    let keeps_data = options.storage.data.is_some() || options.storage.database.is_some();
    ensure!(options.seeds == 1 || !keeps_data, "each seed needs new data: leave out --data and --database, or --seeds");
    tokio::task::spawn_blocking(move || run_seeds(&options)).await?
}

fn run_seeds(options: &Options) -> Result<ExitCode> {
    // The server logs every injected fault as an error.
    let _quiet = (!options.story).then(|| set_default(NoSubscriber::new()));
    let (mut happenings, mut faults, mut failed) = (Tally::default(), Tally::default(), 0);
    let rounds = script::rounds_in(options.days);
    let progress = match options.story {
        true => ProgressBar::hidden(),
        false => progress::bar("Simulating", rounds * u64::from(options.seeds)),
    };
    for seed in (u64::from(options.seed)..).take(options.seeds as usize) {
        let outcome = run_seed(seed, options, &progress)?;
        progress.suspend(|| print_outcome(seed, options.days, &outcome));
        failed += u32::from(!outcome.mismatches.is_empty());
        happenings.absorb(outcome.happenings);
        faults.absorb(outcome.faults);
    }
    drop(progress);
    println!("Happened: {happenings}\nFaults: {faults}\n{} of {} passed.", options.seeds - failed, options.seeds);
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn print_outcome(seed: u64, days: u16, Outcome { mismatches, digest, .. }: &Outcome) {
    println!("Seed {seed} {}, digest {digest}", if mismatches.is_empty() { "passed" } else { "FAILED" });
    mismatches.iter().take(MISMATCHES_SHOWN).for_each(|mismatch| println!("  {mismatch}"));
    if mismatches.len() > MISMATCHES_SHOWN {
        println!("  and {} more", mismatches.len() - MISMATCHES_SHOWN);
    }
    if !mismatches.is_empty() {
        println!("  Replay it with: wuren simulate --seed {seed} --days {days} --story");
    }
}

fn run_seed(seed: u64, options: &Options, progress: &ProgressBar) -> Result<Outcome> {
    let mut storage = options.storage.clone();
    let (_temporary, _lock) = (storage.default_to_temporary()?, storage.occupy()?);
    // On one thread, the server's tasks run in the order in which they were spawned.
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let world = World::create(seed, storage, options.story).await?;
        world.run(script::play(world.clone(), options.days, progress.clone())).await
    })
}
