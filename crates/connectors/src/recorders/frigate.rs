//! Frigate's API, on its open port or behind its sign-in.

use anyhow::anyhow;
use async_trait::async_trait;
use base::Moment;
use reqwest::header::SET_COOKIE;
use reqwest::{Method, RequestBuilder, StatusCode};
use serde::Deserialize;
use serde_json::json;

use super::{Clip, Keys, Recorder, Stretch, wrong_password};
use crate::failure::require;
use crate::{Failure, Link, Outcome, http};

/// Frigate's sessions last a day unless it is told otherwise, and one that has ended is replaced.
const SESSION_SECONDS: u64 = 3600;
/// A day of ten-second files is listed in about 2 MiB.
const LONGEST_LIST: usize = 16 << 20;

pub struct Frigate<'a> {
    keys: &'a Keys,
    link: Link<'a>,
}

/// Times are in seconds.
#[derive(Deserialize)]
struct Recording {
    start_time: f64,
    end_time: f64,
}

fn in_seconds(moment: Moment) -> f64 {
    moment.millis() as f64 / 1000.0
}

impl<'a> Frigate<'a> {
    pub fn new(keys: &'a Keys, link: Link<'a>) -> Outcome<Self> {
        http::own_server(&keys.url, "")?;
        keys.sign_in().map(|_| Self { keys, link })
    }

    /// The token comes only as a cookie.
    async fn sign_in(&self, user: &str, password: &str) -> Outcome<(String, u64)> {
        let url = http::own_server(&self.keys.url, "/api/login")?;
        let reply = http::send(http::post_json(url, &json!({"user": user, "password": password}))?).await?;
        if !reply.status.is_success() {
            return Err(wrong_password(Failure::refused(reply.status.as_u16(), "the sign-in failed")));
        }
        let cookie = http::header(&reply.headers, SET_COOKIE.as_str()).split(';').next();
        let (_, token) = cookie.and_then(|pair| pair.split_once('=')).ok_or_else(|| anyhow!("no token came"))?;
        Ok((token.into(), SESSION_SECONDS))
    }

    async fn get<T, Sending>(&self, path: &str, send: impl Fn(RequestBuilder) -> Sending) -> Outcome<T>
    where
        Sending: Future<Output = Outcome<T>>,
    {
        let (url, send) = (&http::own_server(&self.keys.url, &format!("/api/{path}"))?, &send);
        let outcome = match self.keys.sign_in()? {
            Some((user, password)) => {
                let call = |token: String| async move {
                    send(http::request(Method::GET, url.clone())?.bearer_auth(token)).await
                };
                self.link.with_token(&["401"], || self.sign_in(user, password), call).await
            }
            None => send(http::request(Method::GET, url.clone())?).await,
        };
        outcome.map_err(|failure| if failure.code() == "401" { wrong_password(failure) } else { failure })
    }

    async fn read(&self, path: &str) -> Outcome<http::Reply> {
        self.get(path, |request| async move {
            let reply = http::receive(request, LONGEST_LIST).await?;
            match reply.status.is_success() {
                true => Ok(reply),
                false => Err(Failure::refused(reply.status.as_u16(), String::from_utf8_lossy(&reply.body))),
            }
        })
        .await
    }
}

#[async_trait]
impl Recorder for Frigate<'_> {
    async fn recorded(&self, stream: &str, during: Stretch) -> Outcome<Vec<Stretch>> {
        let (after, before) = (in_seconds(during.start), in_seconds(during.end));
        let files: Vec<Recording> =
            self.read(&format!("{stream}/recordings?after={after}&before={before}")).await?.json()?;
        let moment = |seconds: f64| Moment::from_millis((seconds.clamp(0.0, 1e11) * 1000.0).round() as i64);
        let stretch = |file: Recording| Stretch { start: moment(file.start_time), end: moment(file.end_time) };
        Ok(during.covered_by(files.into_iter().map(stretch).collect()))
    }

    async fn clip(&self, stream: &str, during: Stretch) -> Outcome<Option<Clip>> {
        let path = format!("{stream}/start/{}/end/{}/clip.mp4", in_seconds(during.start), in_seconds(during.end));
        self.get(&path, |request| Clip::fetch(request, &[StatusCode::BAD_REQUEST, StatusCode::NOT_FOUND])).await
    }

    async fn still(&self, stream: &str) -> Outcome<Vec<u8>> {
        Ok(self.read(&format!("{stream}/latest.jpg")).await?.body)
    }

    async fn test(&self) -> Outcome<()> {
        require(
            self.read("version").await?.body.first().is_some_and(u8::is_ascii_digit),
            "url",
            "This is not Frigate. Use its address with the port, which is usually 8971.",
            "这不是 Frigate 的地址。请填写带端口的地址（通常是 8971）。",
        )
    }
}
