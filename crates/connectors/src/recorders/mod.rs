//! The owner's video recorders. Footage stays with them, and is fetched when somebody asks for it.

pub mod frigate;
pub mod mediamtx;

use std::time::Duration;

use anyhow::anyhow;
use async_trait::async_trait;
use base::{FreeText, Moment, Name, seconds};
use reqwest::{RequestBuilder, StatusCode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Failure, Outcome, Secret};

/// Recorders cut footage into files, whose times do not quite meet.
const SEAM: base::Duration = seconds(2);
const CLIP_PATIENCE: Duration = Duration::from_secs(3 * 3600);
/// A recorder may put a clip together before it sends any of it.
const SILENCE_PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = RecorderSetup)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    url: FreeText,
    /// Left out if the recorder asks for no sign-in.
    username: Option<Name>,
    #[serde(default, skip_serializing_if = "Secret::hide")]
    pub password: Secret,
}

impl Keys {
    fn sign_in(&self) -> Outcome<Option<(&str, &str)>> {
        self.username.as_ref().map(|name| Ok((name.trim(), self.password.needed("password")?))).transpose()
    }
}

fn wrong_password(refusal: Failure) -> Failure {
    refusal.blame("password", "The recorder refuses this user name and password.", "录像服务不接受这个用户名和密码。")
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Stretch {
    pub start: Moment,
    pub end: Moment,
}

impl Stretch {
    /// The parts of this stretch that `pieces` cover, in order and joined at their seams.
    fn covered_by(self, mut pieces: Vec<Self>) -> Vec<Self> {
        pieces.sort_by_key(|piece| piece.start);
        let mut joined: Vec<Self> = Vec::new();
        for piece in pieces {
            let piece = Self { start: piece.start.max(self.start), end: piece.end.min(self.end) };
            match joined.last_mut() {
                _ if piece.end <= piece.start => {}
                Some(last) if piece.start <= last.end + SEAM => last.end = last.end.max(piece.end),
                _ => joined.push(piece),
            }
        }
        joined
    }

    /// What is missing from it, given what [`Recorder::recorded`] has.
    pub fn gaps(self, recorded: &[Self]) -> Vec<Self> {
        let starts = [self.start].into_iter().chain(recorded.iter().map(|piece| piece.end.max(self.start)));
        let ends = recorded.iter().map(|piece| piece.start.min(self.end)).chain([self.end]);
        starts.zip(ends).filter(|&(start, end)| start + SEAM < end).map(|(start, end)| Self { start, end }).collect()
    }
}

/// An MP4 file on its way.
pub struct Clip(reqwest::Response);

impl Clip {
    /// `None` if the recorder answers with `missing`.
    async fn fetch(request: RequestBuilder, missing: &[StatusCode]) -> Outcome<Option<Self>> {
        let response = patiently(request.timeout(CLIP_PATIENCE).send()).await?;
        match response.status() {
            status if status.is_success() => Ok(Some(Self(response))),
            status if missing.contains(&status) => Ok(None),
            status => Err(Failure::refused(status.as_u16(), "the recorder gave no clip")),
        }
    }

    pub async fn next_chunk(&mut self) -> anyhow::Result<Option<Vec<u8>>> {
        Ok(patiently(self.0.chunk()).await?.map(Vec::from))
    }
}

async fn patiently<T>(step: impl Future<Output = reqwest::Result<T>>) -> anyhow::Result<T> {
    let outcome =
        tokio::time::timeout(SILENCE_PATIENCE, step).await.map_err(|_| anyhow!("the recorder fell silent"))?;
    Ok(outcome.map_err(reqwest::Error::without_url)?)
}

/// `stream` is what the recorder calls a camera.
#[async_trait]
pub trait Recorder: Send + Sync {
    /// The parts of `during` that there is footage of, in order.
    async fn recorded(&self, stream: &str, during: Stretch) -> Outcome<Vec<Stretch>>;

    async fn clip(&self, stream: &str, during: Stretch) -> Outcome<Option<Clip>>;

    /// A JPEG of what the camera sees now.
    async fn still(&self, stream: &str) -> Outcome<Vec<u8>>;

    async fn test(&self) -> Outcome<()>;
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stretch(start: i64, end: i64) -> Stretch {
        Stretch { start: Moment::from_millis(start * 1000), end: Moment::from_millis(end * 1000) }
    }

    #[test]
    fn pieces_are_joined_at_their_seams_and_the_rest_is_gaps() {
        let pieces = vec![stretch(60, 80), stretch(0, 20), stretch(21, 30), stretch(200, 300)];
        let recorded = stretch(10, 100).covered_by(pieces);
        assert_eq!(recorded, [stretch(10, 30), stretch(60, 80)]);
        assert_eq!(stretch(10, 100).gaps(&recorded), [stretch(30, 60), stretch(80, 100)]);
        assert_eq!(stretch(35, 40).gaps(&recorded), [stretch(35, 40)]);
        assert_eq!(stretch(10, 100).gaps(&[]), [stretch(10, 100)]);
    }
}
