//! What a fleet of connected devices costs the server. Only Linux says.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use sim::Client;
use sim::load::Fleet;

/// The unit of a process's times in `/proc`.
const TICKS_A_SECOND: f64 = 100.0;

fn about(server: u32, file: &str) -> Result<String> {
    std::fs::read_to_string(format!("/proc/{server}/{file}")).context("cannot measure the server's process")
}

/// In the process itself and in the kernel.
fn processor_seconds(server: u32) -> Result<f64> {
    let status = about(server, "stat")?;
    let ticks =
        status.rsplit(')').next().unwrap_or_default().split_whitespace().skip(11).take(2).map(str::parse::<f64>);
    Ok(ticks.sum::<Result<f64, _>>()? / TICKS_A_SECOND)
}

fn peak_megabytes(server: u32) -> Result<u64> {
    let status = about(server, "status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no peak of memory")?;
    Ok(line.trim_end_matches("kB").trim().parse::<u64>()? * 1024 / 1_000_000)
}

pub async fn measure(
    owner: &Client,
    broker: SocketAddr,
    server: u32,
    count: usize,
    length: Duration,
    connections: usize,
) -> Result<String> {
    let mut fleet = Fleet::connect(owner, broker, count, connections).await?;
    let (started, before) = (Instant::now(), processor_seconds(server)?);
    let (taps, readings) = fleet.tap_for(length).await?;
    let (seconds, used) = (started.elapsed().as_secs_f64(), processor_seconds(server)? - before);
    Ok(format!(
        "devices {count}\nreadings {:.0}/s\ncore {:.1}%\nmemory {}MB\ntap-to-command {}",
        readings as f64 / seconds,
        100.0 * used / seconds,
        peak_megabytes(server)?,
        taps.latency()
    ))
}
