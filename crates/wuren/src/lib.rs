//! The product, put together: wiring, the server, the command line and the demo.

mod backup;
mod bench;
mod bridge;
pub mod cli;
pub mod connections;
mod demo;
mod doctor;
mod health;
mod https;
mod import;
mod logging;
pub mod monitoring;
pub mod openapi;
pub mod product;
mod progress;
pub mod server;
mod simulate;
pub mod storage;
mod web;
