//! What is outside the server and knows what really happened: the payment provider and the hardware.

mod device;
mod network;
mod notices;
mod provider;

pub use device::{Device, Kind, Opening};
pub use provider::{PROVIDER, Payer, PaymentProvider};
