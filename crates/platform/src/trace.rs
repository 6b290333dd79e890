//! The id that ties a request to its log lines, its journal entries and the jobs that it causes.

use std::fmt::{self, Display};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

tokio::task_local! {
    /// Far cheaper than a span, which few requests would ever show.
    static REQUEST: TraceId;
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TraceId(Arc<str>);

base::stored_as!(TraceId, String);

impl TraceId {
    pub(crate) fn random() -> Self {
        let mut digits = [0; 16];
        hex::encode_to_slice(rand::random::<[u8; 8]>(), &mut digits).expect("a byte has two digits");
        Self(str::from_utf8(&digits).expect("digits are text").into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Of the request that is being served, if one is.
    pub fn of_request() -> Option<Self> {
        REQUEST.try_with(Clone::clone).ok()
    }

    pub(crate) fn serving<F: Future>(self, request: F) -> impl Future<Output = F::Output> {
        REQUEST.scope(self, request)
    }
}

impl Display for TraceId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
