//! The whole product, driven over real HTTP and MQTT. Every scenario ends by checking the five promises.
//!
//! They run on SQLite, or on the PostgreSQL server that `WUREN_TEST_DATABASE` names.

mod booking;
mod broker;
mod calendars;
mod cancelling;
mod command_line;
mod database;
mod doors;
mod exports;
mod generated;
mod http;
mod imports;
mod jobs;
mod payments;
mod power;
mod push;
mod random_days;
mod reports;
mod sign_in;
mod support;
mod uploads;
mod visits;
