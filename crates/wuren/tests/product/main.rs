//! The whole product, driven over real HTTP and MQTT. Every scenario ends by checking the five promises.
//!
//! They run on SQLite, or on the PostgreSQL server that `WUREN_TEST_DATABASE` names.

mod access;
mod blocks;
mod booking;
mod broker;
mod calendars;
mod cancelling;
mod changes;
mod cleaning;
mod command_line;
mod database;
mod desk;
mod doors;
mod energy;
mod exports;
mod finding;
mod generated;
mod http;
mod imports;
mod jobs;
mod keypad;
mod lending;
mod offers;
mod on_site;
mod payments;
mod personal_data;
mod pickups;
mod power;
mod push;
mod random_business;
mod random_days;
mod reports;
mod safeguards;
mod sales;
mod sign_in;
mod staff;
mod support;
mod transfers;
mod upkeep;
mod uploads;
mod visits;
mod walk_ins;
mod wallet;
