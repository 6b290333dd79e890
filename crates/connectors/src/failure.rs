//! The three ways in which a call to a service goes wrong.

use std::fmt::{self, Display};

use base::Phrase;

const LONGEST_QUOTE: usize = 300;

pub type Outcome<T> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// The service said no, so nothing happened.
    Refused { code: String, message: String },
    /// There was no answer to trust. The service may have acted.
    Unknown(anyhow::Error),
    /// The owner has something to fix, in `field` if that is known. Nothing happened.
    SetUp { field: Option<&'static str>, advice: Phrase, detail: Option<String> },
}

impl Failure {
    pub const UNREACHABLE: &str = "unreachable";

    /// No connection was made, so nothing was sent.
    pub fn unreachable(error: impl Display) -> Self {
        Self::refused(Self::UNREACHABLE, format_args!("{error:#}"))
    }

    pub fn refused(code: impl Display, message: impl Display) -> Self {
        Self::Refused { code: code.to_string(), message: crate::cut(&message.to_string(), LONGEST_QUOTE) }
    }

    pub fn fix(field: &'static str, english: &'static str, chinese: &'static str) -> Self {
        Self::SetUp { field: Some(field), advice: Phrase::new(english, chinese), detail: None }
    }

    /// Says what to fix, and keeps the service's own words.
    pub(crate) fn blame(self, field: &'static str, english: &'static str, chinese: &'static str) -> Self {
        Self::SetUp { field: Some(field), advice: Phrase::new(english, chinese), detail: Some(self.to_string()) }
    }

    /// Empty unless the service refused.
    pub fn code(&self) -> &str {
        if let Self::Refused { code, .. } = self { code } else { "" }
    }
}

/// Holds unless the owner has this to fix.
pub(crate) fn require(holds: bool, field: &'static str, english: &'static str, chinese: &'static str) -> Outcome<()> {
    if holds { Ok(()) } else { Err(Failure::fix(field, english, chinese)) }
}

/// Turns the refusals with one of `codes` into `None`.
pub(crate) fn unless<T>(codes: &[&str], outcome: Outcome<T>) -> Outcome<Option<T>> {
    match outcome {
        Err(failure) if codes.contains(&failure.code()) => Ok(None),
        outcome => outcome.map(Some),
    }
}

impl Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused { code, message } => write!(formatter, "{code}: {message}"),
            Self::Unknown(error) => write!(formatter, "{error:#}"),
            Self::SetUp { detail: Some(detail), .. } => formatter.write_str(detail),
            Self::SetUp { advice, .. } => formatter.write_str(advice.in_language(base::Language::English)),
        }
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::Unknown(error)
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::Unknown(anyhow::Error::from(error).context("the answer cannot be read"))
    }
}

impl From<Failure> for base::Error {
    #[track_caller]
    fn from(failure: Failure) -> Self {
        anyhow::anyhow!("{failure}").into()
    }
}
