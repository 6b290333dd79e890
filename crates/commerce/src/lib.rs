//! Orders, and the money that moves for them. What an order is for belongs to its line.

mod account;
mod checks;
mod handler;
mod ledger;
pub mod orders;
pub mod payments;
pub mod providers;
pub mod refunds;

use std::sync::Arc;

use anyhow::anyhow;
use base::{Diagram, Label, Result};
use db::Migration;
pub use handler::{Details, Door, OrderHandler};
use platform::checks::Check;
use platform::jobs::JobKind;
use platform::{Module, Routes};
use providers::Provider;

pub struct Commerce {
    pub handlers: Vec<Arc<dyn OrderHandler>>,
    pub providers: Vec<Arc<dyn Provider>>,
}

impl Commerce {
    fn handler(&self, kind: &Label) -> Result<Arc<dyn OrderHandler>> {
        let handler = self.handlers.iter().find(|handler| handler.kind() == *kind);
        handler.cloned().ok_or_else(|| anyhow!("no line handles orders of kind {kind}").into())
    }

    fn provider(&self, name: &str) -> Option<&dyn Provider> {
        self.providers.iter().map(|provider| &**provider).find(|provider| provider.name() == name)
    }
}

impl Module for Commerce {
    fn migrations(&self) -> &'static [Migration] {
        &[Migration { name: "commerce/0001", sql: include_str!("../migrations/0001_commerce.sql") }]
    }

    fn routes(&self) -> Routes {
        [account::routes(), orders::routes(), payments::routes(), providers::routes(), refunds::routes()]
            .into_iter()
            .fold(Routes::new(), Routes::merge)
    }

    fn jobs(&self) -> Vec<JobKind> {
        vec![JobKind::of::<payments::WatchPayment>(), JobKind::of::<refunds::SendRefund>()]
    }

    fn checks(&self) -> Vec<Check> {
        checks::all()
    }

    fn machines(&self) -> Vec<&'static dyn Diagram> {
        vec![&payments::MACHINE, &refunds::MACHINE]
    }
}
