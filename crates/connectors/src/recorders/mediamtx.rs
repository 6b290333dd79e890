//! MediaMTX's playback server.

use async_trait::async_trait;
use base::{Duration, Moment};
use reqwest::{Method, RequestBuilder, StatusCode};
use serde::Deserialize;

use super::{Clip, Keys, Recorder, Stretch, wrong_password};
use crate::failure::require;
use crate::{Failure, Outcome, http};

pub struct Mediamtx<'a>(&'a Keys);

#[derive(Deserialize)]
struct Span {
    start: Moment,
    /// In seconds.
    duration: f64,
}

/// How it says that a path has no footage. One that has never been recorded has no folder, on Unix or on Windows.
const NO_FOOTAGE: [&str; 3] = ["no recording segments", "no such file or directory", "cannot find the"];

impl<'a> Mediamtx<'a> {
    pub fn new(keys: &'a Keys) -> Outcome<Self> {
        Self(keys).get("/list", &[]).map(|_| Self(keys))
    }

    fn get(&self, path: &str, query: &[(&str, &str)]) -> Outcome<RequestBuilder> {
        let request = http::request(Method::GET, http::with_query(http::own_server(&self.0.url, path)?, query))?;
        Ok(match self.0.sign_in()? {
            Some((username, password)) => request.basic_auth(username, Some(password)),
            None => request,
        })
    }

    async fn list(&self, query: &[(&str, &str)]) -> Outcome<http::Reply> {
        let reply = http::send(self.get("/list", query)?).await?;
        match reply.status {
            StatusCode::UNAUTHORIZED => Err(wrong_password(Failure::refused(401, "unauthorized"))),
            _ => Ok(reply),
        }
    }
}

#[async_trait]
impl Recorder for Mediamtx<'_> {
    async fn recorded(&self, stream: &str, during: Stretch) -> Outcome<Vec<Stretch>> {
        let (start, end) = (during.start.to_string(), during.end.to_string());
        let reply = self.list(&[("path", stream), ("start", &start), ("end", &end)]).await?;
        if !reply.status.is_success() {
            let error = String::from_utf8_lossy(&reply.body);
            let has_none = NO_FOOTAGE.iter().any(|words| error.contains(words));
            return if has_none { Ok(Vec::new()) } else { Err(Failure::refused(reply.status.as_u16(), error)) };
        }
        let stretch = |span: Span| Stretch {
            start: span.start,
            end: span.start + Duration::from_millis((span.duration.clamp(0.0, 1e9) * 1000.0) as i64),
        };
        Ok(during.covered_by(reply.json::<Vec<Span>>()?.into_iter().map(stretch).collect()))
    }

    async fn clip(&self, stream: &str, during: Stretch) -> Outcome<Option<Clip>> {
        let (start, duration) = (during.start.to_string(), (during.end - during.start).as_secs_f64().to_string());
        let query = [("path", stream), ("start", &start), ("duration", &duration), ("format", "mp4")];
        Clip::fetch(self.get("/get", &query)?, &[StatusCode::NOT_FOUND]).await
    }

    async fn still(&self, _: &str) -> Outcome<Vec<u8>> {
        Err(Failure::refused("no_stills", "MediaMTX takes no still pictures"))
    }

    /// Asks about a made-up path, which the playback server either does not know or has no footage of.
    async fn test(&self) -> Outcome<()> {
        let reply = self.list(&[("path", "wuren-test")]).await?;
        let answer = String::from_utf8_lossy(&reply.body);
        require(
            NO_FOOTAGE.iter().chain(&["is not configured"]).any(|words| answer.contains(words)),
            "url",
            "This is not MediaMTX's playback server. Set playback to true, and use its port, which is usually 9996.",
            "这不是 MediaMTX 的回放服务。请把 playback 设为 true，并使用它的端口（通常是 9996）。",
        )
    }
}
