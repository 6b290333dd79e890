//! The wire protocols of outside services, one module each. Nothing here knows the database.

pub mod aliyun_sms;
pub mod amap;
pub mod appliances;
mod crypto;
pub mod faces;
mod failure;
mod http;
mod keys;
mod link;
pub mod merchants;
mod monitor;
pub mod open_library;
pub mod osrm;
pub mod recorders;
mod redis;
pub mod robots;
pub mod tencent_faceid;
pub mod ttlock;
pub mod vouchers;
pub mod webhooks;
pub mod wechat;

use base::{Datum, Location};
pub use failure::{Failure, Outcome};
pub use http::install_tls;
pub use keys::{Code, Secret};
pub use link::{Link, Memory, ServiceUrl};
pub use monitor::Monitor;

pub use self::redis::Redis;

/// `lng,lat`, as routing services write a place.
fn coordinates(location: Location, datum: Datum) -> String {
    let Location { lat, lng, .. } = location.in_datum(datum);
    format!("{lng:.6},{lat:.6}")
}

/// The first `most` characters.
pub fn cut(text: &str, most: usize) -> String {
    text.chars().take(most).collect()
}
