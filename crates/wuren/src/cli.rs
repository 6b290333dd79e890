//! The command line. Results go to standard output, and the log to standard error.

use std::io::Write;
use std::net::SocketAddr;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use platform::{auth, checks};

use crate::https::Https;
use crate::logging::Logging;
use crate::monitoring::Monitoring;
use crate::server::{self, Additions, Addresses, Options, Server};
use crate::storage::Storage;
use crate::{backup, bench, bridge, demo, doctor, import, product, progress, simulate};

/// Runs businesses with nobody on site.
#[derive(Parser)]
#[command(name = "wuren", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    logging: Logging,
}

#[derive(Subcommand)]
enum Command {
    /// Runs a sandbox with sample shops, history and virtual hardware
    Demo {
        #[command(flatten)]
        storage: Storage,
        #[command(flatten)]
        addresses: Addresses,
    },
    /// Runs the server
    Serve(Box<Serve>),
    /// Says what is missing before going live. Give it the server's flags
    Doctor(Box<doctor::Options>),
    /// Prints a new owner API token
    Token(Storage),
    /// Prints a one-time link that creates an owner or sets a forgotten password
    OwnerLink {
        #[command(flatten)]
        storage: Storage,
        /// Where the server listens
        #[arg(long, env = "WUREN_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:8080")]
        listen: SocketAddr,
        #[command(flatten, next_help_heading = "The server's HTTPS, whose domain the link then has")]
        https: Https,
    },
    /// Verifies the five promises, and names the records that break one
    Check(Storage),
    /// Writes a consistent copy of the database, photos and archives to a file, while the server runs
    Backup(backup::BackupOptions),
    /// Restores a backup into an empty database of either kind
    Restore(backup::RestoreOptions),
    /// Imports a CSV or xlsx file, all rows or none, and prints what it read
    Import(import::Options),
    /// Runs in a shop, and connects its relay or lock board to the server
    Bridge(bridge::Options),
    /// Measures a load scenario against a server of its own
    Bench(bench::Options),
    /// Plays weeks of business under faults, and compares the records with what really happened
    Simulate(simulate::Options),
    /// Prints a script that has a shell complete these commands and flags
    Completions { shell: clap_complete::Shell },
}

#[derive(clap::Args)]
pub(crate) struct Serve {
    #[command(flatten)]
    pub options: Options,
    #[command(flatten)]
    pub monitoring: Monitoring,
    #[command(flatten, next_help_heading = "HTTPS")]
    pub https: Https,
}

#[tokio::main]
pub async fn main() -> ExitCode {
    let Arguments { command, logging } = Arguments::parse();
    logging.start();
    // Every phone and device holds a connection, and the usual limit is 1,024.
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!("cannot raise the limit on open files: {error}");
    }
    run(command).await.unwrap_or_else(|error| {
        logging.report(&error);
        ExitCode::FAILURE
    })
}

async fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Demo { storage, addresses } => demo::run(storage, addresses, stop_requested()?).await?,
        Command::Serve(flags) => serve(*flags).await?,
        Command::Doctor(options) => return doctor::run(*options).await,
        Command::Token(storage) => println!("{}", auth::create_owner_token(&storage.open_existing().await?).await?),
        Command::OwnerLink { storage, listen, https } => {
            println!("{}", owner_link(&storage.open_existing().await?, listen, &https).await?)
        }
        Command::Check(storage) => return check(&storage).await,
        Command::Backup(options) => return backup::back_up(options).await,
        Command::Restore(options) => backup::restore(options).await?,
        Command::Import(options) => return import::run(options).await,
        Command::Bridge(options) => bridge::run(options, stop_requested()?).await?,
        Command::Bench(options) => bench::run(options).await?,
        Command::Simulate(options) => return simulate::run(options).await,
        Command::Completions { shell } => print_completions(shell)?,
    }
    Ok(ExitCode::SUCCESS)
}

async fn serve(Serve { options, monitoring, https }: Serve) -> Result<()> {
    let (stop, prepared) = (stop_requested()?, https.prepare()?);
    let server = Server::start(options, Additions::default()).await?;
    let secure = prepared.map(|prepared| prepared.start(&server)).transpose()?;
    let secure = secure.map(|address| format!("Listening on https://{address}\n")).unwrap_or_default();
    monitoring.start(&server.app);
    let link = match auth::needs_owner(&server.app.db).await? {
        true => {
            format!("Create the owner within 24 hours at {}\n", owner_link(&server.app.db, server.http, &https).await?)
        }
        false => String::new(),
    };
    let broker = match &server.listening.mqtt_host {
        Some(host) if server.listening.mqtt_tls_port.is_some() => format!("mqtts://{host}:{}", server.mqtt.port()),
        Some(host) => format!("mqtt://{host}:{}", server.mqtt.port()),
        None => format!("mqtt://{}", server.mqtt),
    };
    print!("Listening on http://{}\n{secure}Devices connect to {broker}\n{link}", server.http);
    stop.await;
    server.stop().await;
    Ok(())
}

/// The secret is in the fragment, which browsers do not send, so it reaches no proxy's log.
async fn owner_link(db: &db::Db, address: SocketAddr, https: &Https) -> Result<String> {
    let origin = https.origin().unwrap_or_else(|| format!("http://{}", server::reachable(address)));
    Ok(format!("{origin}/admin/setup#{}", auth::create_owner_link(db).await?))
}

async fn check(storage: &Storage) -> Result<ExitCode> {
    let (db, progress) = (storage.open_existing().await?, progress::unmeasured_bar("Checking"));
    let violations = checks::run_showing(&db, &product::modules(Vec::new()), &progress).await?;
    drop(progress);
    if violations.is_empty() {
        println!("All five promises hold.");
        return Ok(ExitCode::SUCCESS);
    }
    violations.iter().for_each(|violation| println!("{violation}"));
    Ok(ExitCode::FAILURE)
}

/// The generator panics if its reader stops early, so it writes to memory.
fn print_completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "wuren", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}

/// Listens from the moment that it is called, so that a signal during start-up is not fatal.
#[cfg(unix)]
fn stop_requested() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
    })
}

#[cfg(not(unix))]
fn stop_requested() -> Result<impl Future<Output = ()>> {
    Ok(async { tokio::signal::ctrl_c().await.unwrap_or_default() })
}
