//! What every route shares: who calls, how input is read, and how answers, lists and errors look.

mod call;
mod compression;
mod files;
mod front;
mod idempotency;
mod input;
mod paging;
mod position;
mod problem;
mod routes;
mod shedding;

pub use call::{Answer, Call, Deferred, Member, NotARepeat};
pub use compression::accepts_gzip;
pub use files::FileBody;
pub use input::{Json, NoBody, Path, Query, parse_json};
pub use paging::{Filter, Page, Paging};
pub use position::Position;
pub use problem::Problem;
pub use routes::{Route, Routes, router};
pub use shedding::{Urgency, declare_shedding};

pub const PREFIX: &str = "/api/v1";
