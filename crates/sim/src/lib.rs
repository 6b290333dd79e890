//! Virtual hardware and load generators. They know the server only through HTTP and MQTT.

mod client;
pub mod hardware;
pub mod load;

pub use client::{Client, Created, Reply, SignedIn};
