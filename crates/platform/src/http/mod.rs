//! What every route shares: who calls, how input is read, and how answers, lists and errors look.

mod call;
mod files;
mod front;
mod idempotency;
mod input;
mod paging;
mod problem;
mod shedding;

pub use call::{Answer, Call, Deferred, Member, NotARepeat};
pub use files::FileBody;
pub use front::front;
pub use input::{Json, NoBody, Path, Query, parse_json};
pub use paging::{Filter, Page, Paging};
pub use problem::Problem;
pub use shedding::{Urgency, declare_shedding};

pub const PREFIX: &str = "/api/v1";
