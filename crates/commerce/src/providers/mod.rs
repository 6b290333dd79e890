//! The outside services that take and return money. They are only ever called outside a transaction.

mod sandbox;

use async_trait::async_trait;
use axum::http::HeaderMap;
use base::{Money, Result};
use platform::http::{Call, Json, Page};
use platform::{App, Routes};
pub use sandbox::SandboxProvider;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::Commerce;
use crate::payments::{self, Payment, PaymentRefusal};
use crate::refunds::Refund;

/// What the client needs in order to pay.
#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Checkout {
    /// Pay by calling `/sandbox/payments/{id}/succeed`.
    Sandbox,
}

/// A provider's word that it has taken money.
#[derive(Clone, Serialize, Deserialize)]
pub struct Receipt {
    /// See [`Payment::reference`].
    pub reference: String,
    pub transaction_id: String,
    #[serde(deserialize_with = "Money::deserialize_computed")]
    pub amount: Money,
}

pub enum RefundOutcome {
    Confirmed,
    /// Trying again would not help, for the reason given.
    Declined(String),
}

/// An error means that the outcome is unknown. Each call is then repeated, and must tolerate that.
#[async_trait]
pub trait Provider: Send + Sync {
    fn name(&self) -> &'static str;

    async fn start(&self, app: &App, payment: &Payment) -> Result<Checkout>;

    async fn query(&self, app: &App, payment: &Payment) -> Result<Option<Receipt>>;

    /// Stops the attempt from being paid. Succeeds too if it has been.
    async fn close(&self, app: &App, payment: &Payment) -> Result<()>;

    async fn refund(&self, app: &App, payment: &Payment, refund: &Refund) -> Result<RefundOutcome>;

    /// Refuses a notice that the provider did not sign.
    fn read_notice(&self, app: &App, headers: &HeaderMap, body: &[u8]) -> Result<Receipt>;
}

pub(crate) async fn deliver_notice(
    call: &Call,
    provider: &dyn Provider,
    headers: &HeaderMap,
    body: &[u8],
) -> Result<()> {
    let receipt = provider.read_notice(&call.app, headers, body)?;
    let is_applied = payments::take_receipt(&call.app, &call.cause, provider.name(), &receipt).await?;
    if is_applied { Ok(()) } else { Err(PaymentRefusal::Mismatch.into()) }
}

pub(crate) fn routes() -> Routes {
    sandbox::routes().routes(routes!(list_payment_providers))
}

#[derive(Serialize, ToSchema)]
struct PaymentProvider {
    name: &'static str,
}

/// Lists the ways to pay.
#[utoipa::path(get, path = "/payment-providers", tag = "payments", responses((status = 200, body = Page<PaymentProvider>)))]
async fn list_payment_providers(call: Call) -> Json<Page<PaymentProvider>> {
    let providers = call.app.module::<Commerce>().providers.iter();
    Json(Page::whole(providers.map(|provider| PaymentProvider { name: provider.name() }).collect()))
}
