//! Load scenarios, run against a sandbox.

mod booking;
mod chain;
mod devices;
mod door;
mod lending;
mod measurement;
mod pickups;
mod sale;
mod socket;
mod visit;
mod wire;

pub use booking::{booking, schedule};
pub use chain::{Chain, rate_plan};
pub use devices::Fleet;
pub use lending::lending;
pub use measurement::{Figures, Measurement};
pub use pickups::{pickups, somewhere_in_town};
pub use sale::{STRATEGIES, sale};
pub use socket::Audience;
pub use visit::visit;
pub use wire::Request;
