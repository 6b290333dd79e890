//! For each line of business: what members do, and what is really so in its rooms, cabinets and shelves.

mod flash_sales;
mod lending;
mod pickups;
mod sales;
mod spaces;
pub mod wallets;

pub use lending::Library;
pub use pickups::ScrapYard;
pub use sales::Store;
pub use spaces::TeaHouse;
