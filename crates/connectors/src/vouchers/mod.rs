//! What the group-buy platforms have in common.

pub mod douyin;
pub mod meituan;

use async_trait::async_trait;
use base::Duration;
use serde::{Deserialize, Serialize};

use crate::Outcome;

/// A voucher that its platform would take now.
pub struct Prepared {
    /// The platform's ids of what was bought, the most exact first.
    pub deal_ids: Vec<String>,
    pub handle: Handle,
}

/// What a platform needs to be told again about one voucher.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Handle {
    /// What the platform knows the voucher by.
    pub code: String,
    /// Makes consuming repeatable.
    request: String,
    /// Of the deal at Meituan, and of the certificate at Douyin.
    id: String,
    verify_id: String,
}

#[async_trait]
pub trait VoucherPlatform: Send + Sync {
    /// Consumes nothing. `None` if the platform does not take the code.
    async fn prepare(&self, code: &str) -> Outcome<Option<Prepared>>;

    /// Repeating it with the same handle consumes nothing more.
    async fn consume(&self, handle: &Handle) -> Outcome<Handle>;

    /// `None` unless the voucher stands as consumed.
    async fn consumed(&self, handle: &Handle) -> Outcome<Option<Handle>>;

    async fn reverse(&self, handle: &Handle) -> Outcome<()>;

    fn reversible_for(&self) -> Duration;

    async fn test(&self) -> Outcome<()> {
        self.prepare("000000000000").await.map(drop)
    }
}

/// Any other refusal is about the voucher, since those that are about the keys have become advice.
fn unless_refused<T>(outcome: Outcome<T>) -> Outcome<Option<T>> {
    match outcome {
        Err(crate::Failure::Refused { .. }) => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// Both platforms write an id now as a number and now as text.
#[derive(Deserialize)]
#[serde(untagged)]
enum Id {
    Number(u64),
    Text(String),
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        match id {
            Id::Number(number) => number.to_string(),
            Id::Text(text) => text,
        }
    }
}
