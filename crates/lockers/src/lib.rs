//! Luggage lockers: a guest pays a flat price, gets a locker, and opens it until they give it back.
//!
//! This is the example that `docs/fifth-line.md` walks through. It is tested, but is not in the binary.

mod api;
mod bank;
mod checks;
mod handler;
mod rental;

use base::{Diagram, Label};
use db::Migration;
use platform::checks::Check;
use platform::jobs::JobKind;
use platform::{Module, Routes};

const KIND: Label = Label::new("rental");

pub struct Lockers;

impl Module for Lockers {
    fn migrations(&self) -> &'static [Migration] {
        &[Migration { name: "lockers/0001", sql: include_str!("../migrations/0001_lockers.sql") }]
    }

    fn routes(&self) -> Routes {
        api::routes()
    }

    fn jobs(&self) -> Vec<JobKind> {
        vec![JobKind::of::<rental::ExpireRental>()]
    }

    fn checks(&self) -> Vec<Check> {
        checks::all()
    }

    fn machines(&self) -> Vec<&'static dyn Diagram> {
        vec![&rental::MACHINE]
    }
}
