//! The vocabulary that every other crate shares. Nothing here does I/O.

mod calendar;
mod clock;
mod error;
mod id;
mod location;
mod machine;
mod money;
mod resident;
mod text;
mod time;
mod value;
mod window;
mod word;

pub use calendar::{Calendar, Day, DayKind};
pub use clock::Clock;
pub use error::{Error, Found, Refusal, Result, ensure_valid};
pub use id::{DeviceId, Id, JobId, MemberId, OrderId, ShopId, SpaceId, StaffId, decode_id, encode_id};
pub use location::{Datum, EARTH_RADIUS_METERS, Location};
pub use machine::{Diagram, Machine};
pub use money::Money;
pub use resident::{ResidentNumber, is_minor};
pub use text::{FreeText, Language, Name, Phone, Phrase, Reason};
pub use time::{Duration, Moment, Zone, days, minutes, seconds};
pub use value::{AsJson, FromValue, ToValue, Value};
pub use window::{TimeOfDay, Window, Windowed};
pub use word::{Label, Word};
