//! Requests at rates where an HTTP client would cost more than the server: bytes made ready, and one thread of its own.

use std::cell::Cell;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use futures_util::future::try_join_all;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::Measurement;

const KEY_PLACEHOLDER: &str = "0000000000000000";
const AFTER_BUSY: Duration = Duration::from_millis(20);

/// POSTs to one path by members in turn, each with an `Idempotency-Key` of its own.
pub struct Crowd {
    pub server: SocketAddr,
    pub path: String,
    pub tokens: Vec<String>,
    pub connections: usize,
}

impl Crowd {
    /// A request that gets 503 is sent again, and is timed from its first try. Any other answer but `status` with
    /// `marker` in its body ends the run.
    pub async fn send(self, count: usize, status: u16, marker: &'static str) -> Result<Measurement> {
        let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build();
        tokio::task::spawn_blocking(move || runtime()?.block_on(self.run(count, status, marker))).await?
    }

    async fn run(&self, count: usize, status: u16, marker: &str) -> Result<Measurement> {
        let Self { server, path, .. } = self;
        let request = |token| {
            format!(
                "POST {path} HTTP/1.1\r\nhost: {server}\r\nauthorization: Bearer {token}\r\ncontent-type: application/json\r\n\
                 content-length: 14\r\nidempotency-key: {KEY_PLACEHOLDER}\r\n\r\n{{\"quantity\":1}}"
            )
        };
        let requests = Vec::from_iter(self.tokens.iter().map(request));
        let key_at = requests.first().and_then(|request| request.rfind(KEY_PLACEHOLDER)).context("no members")?;
        let (next, first_key) = (Cell::new(0), rand::random::<u64>() >> 1);
        let streams = try_join_all((0..self.connections).map(|_| TcpStream::connect(server))).await?;

        let converse = async |mut stream: TcpStream| {
            stream.set_nodelay(true)?;
            let (mut latencies, mut request, mut answer) = (Vec::new(), String::new(), Vec::with_capacity(4096));
            while next.get() < count {
                let (index, sent) = (next.replace(next.get() + 1), Instant::now());
                request.clone_from(&requests[index % requests.len()]);
                request.replace_range(
                    key_at..key_at + KEY_PLACEHOLDER.len(),
                    &format!("{:016x}", first_key + index as u64),
                );
                loop {
                    stream.write_all(request.as_bytes()).await?;
                    match read_answer(&mut stream, &mut answer).await? {
                        (503, _) => tokio::time::sleep(AFTER_BUSY).await,
                        (actual, body) if actual == status && body.contains(marker) => break,
                        (actual, body) => bail!("{path} answered {actual}: {body}"),
                    }
                }
                latencies.push(sent.elapsed());
            }
            Ok(latencies)
        };
        let started = Instant::now();
        let latencies = try_join_all(streams.into_iter().map(converse)).await?;
        Ok(Measurement::new(started.elapsed(), latencies.concat()))
    }
}

async fn read_answer<'a>(stream: &mut TcpStream, buffer: &'a mut Vec<u8>) -> Result<(u16, &'a str)> {
    buffer.clear();
    loop {
        ensure!(stream.read_buf(buffer).await? > 0, "the server hung up");
        let mut headers = [httparse::EMPTY_HEADER; 16];
        let mut head = httparse::Response::new(&mut headers);
        let httparse::Status::Complete(body_at) = head.parse(buffer)? else { continue };
        let length = head.headers.iter().find(|header| header.name == "content-length").context("no content-length")?;
        let (length, status): (usize, _) = (str::from_utf8(length.value)?.parse()?, head.code.context("no status")?);
        if buffer.len() >= body_at + length {
            return Ok((status, str::from_utf8(&buffer[body_at..])?));
        }
    }
}
