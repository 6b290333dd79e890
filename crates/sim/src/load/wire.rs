//! Requests at rates where an HTTP client would cost more than the server: bytes made ready, on a bare connection.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

const AFTER_BUSY: Duration = Duration::from_millis(20);

/// A request under `/api/v1`, with a token.
pub struct Request(String);

impl Request {
    pub fn get(path: &str, token: &str) -> Self {
        Self::new("GET", path, token, "", "")
    }

    /// It has an `Idempotency-Key` of its own.
    pub(super) fn post(path: &str, token: &str, body: &str) -> Self {
        Self::new("POST", path, token, &format!("idempotency-key: {:032x}\r\n", rand::random::<u128>()), body)
    }

    pub(super) fn put(path: &str, token: &str, body: &str) -> Self {
        Self::new("PUT", path, token, "", body)
    }

    fn new(method: &str, path: &str, token: &str, headers: &str, body: &str) -> Self {
        Self(format!(
            "{method} /api/v1{path} HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {token}\r\n{headers}\
             content-type: application/json\r\ncontent-length: {}\r\n\r\n{body}",
            body.len()
        ))
    }
}

pub(super) struct Wire {
    stream: TcpStream,
    answer: Vec<u8>,
}

impl Wire {
    pub async fn connect(server: SocketAddr) -> Result<Self> {
        let stream = TcpStream::connect(server).await?;
        stream.set_nodelay(true)?;
        Ok(Self { stream, answer: Vec::with_capacity(8192) })
    }

    /// Returns the body. A request that gets 503 is sent again, and any other answer but `expected` is an error.
    pub async fn send(&mut self, request: &Request, expected: u16) -> Result<&str> {
        let (status, body_at) = loop {
            self.stream.write_all(request.0.as_bytes()).await?;
            match self.read_answer().await? {
                (503, _) => tokio::time::sleep(AFTER_BUSY).await,
                answer => break answer,
            }
        };
        let body = str::from_utf8(&self.answer[body_at..])?;
        ensure!(status == expected, "{} answered {status}: {body}", request.0.lines().next().unwrap_or_default());
        Ok(body)
    }

    pub async fn ask<T: DeserializeOwned>(&mut self, request: &Request, expected: u16) -> Result<T> {
        Ok(serde_json::from_str(self.send(request, expected).await?)?)
    }

    /// The status, and where the body starts.
    async fn read_answer(&mut self) -> Result<(u16, usize)> {
        self.answer.clear();
        loop {
            ensure!(self.stream.read_buf(&mut self.answer).await? > 0, "the server hung up");
            let mut headers = [httparse::EMPTY_HEADER; 16];
            let mut head = httparse::Response::new(&mut headers);
            let httparse::Status::Complete(body_at) = head.parse(&self.answer)? else { continue };
            let length = head.headers.iter().find(|header| header.name == "content-length");
            let length: usize = str::from_utf8(length.map_or(b"0", |header| header.value))?.parse()?;
            if self.answer.len() >= body_at + length {
                return Ok((head.code.context("no status")?, body_at));
            }
        }
    }
}
