//! The server that is measured, as a process of its own. Only Linux says what that costs.

use std::net::SocketAddr;
use std::process::Stdio;

use anyhow::{Context, Result};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use crate::storage::Storage;

/// The unit of a process's times in `/proc`.
const TICKS_A_SECOND: f64 = 100.0;

pub struct Server {
    process: Child,
    pub address: SocketAddr,
}

impl Server {
    pub async fn start(storage: &Storage, redis: Option<&str>) -> Result<Self> {
        let mut process = Command::new(std::env::current_exe()?)
            .args(["serve", "--sandbox", "--rate-limit", "0"])
            .args(["--listen", "127.0.0.1:0", "--mqtt-listen", "127.0.0.1:0"])
            .env("WUREN_DATA", storage.folder())
            .envs(storage.database.iter().map(|url| ("WUREN_DATABASE", url)))
            .envs(redis.map(|url| ("WUREN_REDIS", url)))
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()?;
        let mut output = BufReader::new(process.stdout.as_mut().context("no output")?).lines();
        let greeting = output.next_line().await?.context("the server did not start")?;
        Ok(Self { address: greeting.trim_start_matches("Listening on http://").parse()?, process })
    }

    pub async fn kill(mut self) -> Result<()> {
        Ok(self.process.kill().await?)
    }

    fn about(&self, file: &str) -> Result<String> {
        let id = self.process.id().context("the server has stopped")?;
        std::fs::read_to_string(format!("/proc/{id}/{file}")).context("cannot measure the server's process")
    }

    /// In the process itself and in the kernel.
    pub fn processor_seconds(&self) -> Result<f64> {
        let status = self.about("stat")?;
        let ticks =
            status.rsplit(')').next().unwrap_or_default().split_whitespace().skip(11).take(2).map(str::parse::<f64>);
        Ok(ticks.sum::<Result<f64, _>>()? / TICKS_A_SECOND)
    }

    /// What is resident now, the binary's own pages included.
    pub fn megabytes(&self) -> Result<f64> {
        self.memory("VmRSS:")
    }

    pub fn peak_megabytes(&self) -> Result<f64> {
        self.memory("VmHWM:")
    }

    fn memory(&self, label: &str) -> Result<f64> {
        let status = self.about("status")?;
        let line = status.lines().find_map(|line| line.strip_prefix(label)).context("no measure of memory")?;
        Ok(line.trim_end_matches("kB").trim().parse::<f64>()? * 1024.0 / 1e6)
    }
}
