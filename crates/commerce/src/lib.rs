//! Orders, and the money that moves for them. What an order is for belongs to its line.

mod bills;
mod checks;
mod exports;
mod handler;
mod imports;
pub mod ledger;
mod members;
pub mod offers;
pub mod orders;
pub mod payments;
mod personal_data;
mod prepayments;
pub mod providers;
mod refund_requests;
pub mod refunds;
pub mod reports;
pub mod review;
pub mod vouchers;
pub mod wallet;

use std::sync::Arc;

use anyhow::anyhow;
use async_trait::async_trait;
use base::{Diagram, Label, MemberId, Result};
use db::Migration;
pub use handler::{Details, Door, Glossary, Item, OrderHandler, schemas_of};
pub use personal_data::OF_OWN_ORDERS;
use platform::checks::Check;
use platform::http::Urgency;
use platform::imports::ImportKind;
use platform::jobs::JobKind;
use platform::personal_data::Dossier;
use platform::{Module, Routes, Tx};
use prepayments::Prepayments;
use providers::Provider;

pub struct Commerce {
    pub handlers: Vec<Arc<dyn OrderHandler>>,
    /// Those that are built in, beside the owner's merchant accounts.
    pub providers: Vec<Arc<dyn Provider>>,
}

impl Commerce {
    /// Top-ups and hour cards are this crate's own kinds of order, beside those of the `lines`.
    pub fn new(mut lines: Vec<Arc<dyn OrderHandler>>, providers: Vec<Arc<dyn Provider>>) -> Self {
        lines.push(Arc::new(Prepayments(wallet::Topups)));
        lines.push(Arc::new(Prepayments(offers::CardOrders)));
        Self { handlers: lines, providers }
    }

    fn handler(&self, kind: &Label) -> Result<Arc<dyn OrderHandler>> {
        let handler = self.handlers.iter().find(|handler| handler.kind() == *kind);
        handler.cloned().ok_or_else(|| anyhow!("no line handles orders of kind {kind}").into())
    }

    fn provider(&self, name: &str) -> Option<Arc<dyn Provider>> {
        self.providers.iter().find(|provider| provider.name() == name).cloned()
    }
}

#[async_trait]
impl Module for Commerce {
    fn migrations(&self) -> &'static [Migration] {
        &[Migration { name: "commerce/0001", sql: include_str!("../migrations/0001_commerce.sql") }]
    }

    fn routes(&self) -> Routes {
        [
            bills::routes(),
            vouchers::routes(),
            members::routes(),
            offers::routes(),
            refund_requests::routes(),
            wallet::routes(),
            exports::routes(),
            orders::routes(),
            payments::routes(),
            providers::routes(),
            refunds::routes(),
        ]
        .into_iter()
        .fold(Routes::new(), Routes::merge)
    }

    fn urgencies(&self) -> &'static [(&'static str, Urgency)] {
        &[("/payment-notices/", Urgency::Vital), ("/orders/{id}/open", Urgency::Vital)]
    }

    fn jobs(&self) -> Vec<JobKind> {
        vec![
            JobKind::of::<payments::WatchPayment>(),
            JobKind::of::<payments::CaptureFreeze>(),
            JobKind::of::<bills::ReconcileBill>(),
            JobKind::of::<vouchers::SettleVoucher>(),
            JobKind::of::<refunds::SendRefund>(),
            JobKind::of::<wallet::transfers::SendTransfer>(),
            JobKind::of::<prepayments::ExpirePrepayment>(),
        ]
    }

    fn checks(&self) -> Vec<Check> {
        checks::all()
    }

    fn imports(&self) -> Vec<ImportKind> {
        imports::kinds()
    }

    fn offering(&self) -> Option<(Label, &'static str)> {
        Some((vouchers::VOUCHER, "select 1 from voucher_deals where not retired"))
    }

    fn machines(&self) -> Vec<&'static dyn Diagram> {
        vec![
            &payments::MACHINE,
            &payments::freezes::MACHINE,
            &refunds::MACHINE,
            &vouchers::MACHINE,
            &prepayments::MACHINE,
            &review::MACHINE,
            &wallet::transfers::MACHINE,
        ]
    }

    async fn disclose(&self, dossier: &mut Dossier<'_>) -> Result<()> {
        personal_data::disclose(dossier).await
    }

    async fn forget(&self, tx: &mut Tx, member: MemberId) -> Result<()> {
        personal_data::forget(tx, member).await
    }
}
