//! The one error type: a refusal that the caller can read, or a fault that only the log sees.

use std::fmt::{self, Display};
use std::panic::Location;
use std::sync::Arc;

use axum_core::response::{IntoResponse, Response};
use http::StatusCode;

use crate::{Language, Moment, OrderId, Phrase};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Error {
    Refused(Box<Refusal>),
    /// The database's last line of defence held, for the reason given.
    Constraint(String),
    /// Another transaction was in the way, and trying again is safe.
    Contention,
    /// The database or the store of files is out of reach or overloaded.
    Unavailable(String),
    Internal(anyhow::Error, &'static Location<'static>),
}

#[derive(Clone, Debug)]
pub struct Refusal {
    pub status: u16,
    pub code: &'static str,
    pub detail: Phrase,
    pub field: Option<String>,
    pub opens_at: Option<Moment>,
    pub order_id: Option<OrderId>,
    pub retry_after_seconds: Option<u64>,
    /// What the caller could choose instead.
    pub alternatives: Option<serde_json::Value>,
}

impl Refusal {
    pub fn new(status: u16, code: &'static str, detail: Phrase) -> Self {
        Self {
            status,
            code,
            detail,
            field: None,
            opens_at: None,
            order_id: None,
            retry_after_seconds: None,
            alternatives: None,
        }
    }

    pub fn invalid(field: impl Into<String>, detail: Phrase) -> Self {
        Self { field: Some(field.into()), ..Self::new(422, "invalid_input", detail) }
    }

    pub fn not_found() -> Self {
        Self::new(404, "not_found", Phrase::new("We could not find that.", "没有找到相关内容。"))
    }

    pub fn wrong_state() -> Self {
        Self::new(409, "wrong_state", Phrase::new("That cannot be done at this stage.", "当前状态下无法进行此操作。"))
    }

    fn busy() -> Self {
        let detail = Phrase::new("We are busy right now. Please try again in a moment.", "系统繁忙，请稍后再试。");
        Self { retry_after_seconds: Some(1), ..Self::new(503, "busy", detail) }
    }

    fn internal() -> Self {
        let detail = Phrase::new("Something went wrong on our side. Please try again.", "系统出了点问题，请再试一次。");
        Self::new(500, "internal_error", detail)
    }
}

/// Declares a crate's refusals. A variant's fields fill the [`Refusal`] fields of the same names.
#[macro_export]
macro_rules! refusals {
    ($vis:vis enum $name:ident {
        $($variant:ident $({ $($field:ident: $type:ty),+ })? = ($status:literal, $code:literal, $english:literal, $chinese:literal)),+ $(,)?
    }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis enum $name {
            $($variant $({ $($field: $type),+ })?),+
        }

        impl From<$name> for $crate::Error {
            fn from(refusal: $name) -> Self {
                match refusal {
                    $($name::$variant $({ $($field),+ })? => Self::from($crate::Refusal {
                        $($($field: Some($field.into()),)+)?
                        ..$crate::Refusal::new($status, $code, $crate::Phrase::new($english, $chinese))
                    })),+
                }
            }
        }
    };
}

/// Refuses with `invalid_input`, naming the field, unless the condition holds.
pub fn ensure_valid(holds: bool, field: impl Display, english: &'static str, chinese: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Refusal::invalid(field.to_string(), Phrase::new(english, chinese)).into()) }
}

pub trait Found<T> {
    /// Refuses with `not_found` when there is nothing.
    fn found(self) -> Result<T>;

    /// Refuses with `invalid_input` when the id in `field` names nothing.
    fn named_by(self, field: &str) -> Result<T>;
}

impl<T> Found<T> for Option<T> {
    fn found(self) -> Result<T> {
        self.ok_or_else(|| Refusal::not_found().into())
    }

    fn named_by(self, field: &str) -> Result<T> {
        let detail = Phrase::new("That does not exist or has been retired.", "所选内容不存在或已停用。");
        self.ok_or_else(|| Refusal::invalid(field, detail).into())
    }
}

impl Error {
    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::Refused(_))
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(Box::new(refusal))
    }
}

impl From<anyhow::Error> for Error {
    #[track_caller]
    fn from(error: anyhow::Error) -> Self {
        Self::Internal(error, Location::caller())
    }
}

impl From<serde_json::Error> for Error {
    #[track_caller]
    fn from(error: serde_json::Error) -> Self {
        Self::Internal(error.into(), Location::caller())
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(refusal) => formatter.write_str(refusal.detail.in_language(Language::English)),
            Self::Constraint(reason) => write!(formatter, "the database refused a write: {reason}"),
            Self::Contention => formatter.write_str("transactions kept getting in each other's way"),
            Self::Unavailable(reason) => write!(formatter, "storage is unavailable: {reason}"),
            Self::Internal(error, _) => write!(formatter, "{error:#}"),
        }
    }
}

impl std::error::Error for Error {}

impl Error {
    /// What the caller is told.
    pub fn refusal(&self) -> Refusal {
        match self {
            Self::Refused(refusal) => (**refusal).clone(),
            Self::Contention | Self::Unavailable(_) => Refusal::busy(),
            Self::Constraint(_) | Self::Internal(..) => Refusal::internal(),
        }
    }
}

/// The error rides along as an extension. Middleware, which knows the language and the trace id, writes the body.
impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let mut response = StatusCode::INTERNAL_SERVER_ERROR.into_response();
        response.extensions_mut().insert(Arc::new(self));
        response
    }
}
