//! The outside services that take and return money. They are only ever called outside a transaction.

mod sandbox;

use async_trait::async_trait;
use axum::http::HeaderMap;
use base::{Money, Result, ShopId};
use platform::http::{Call, Json, Page, Query};
use platform::{App, Routes};
pub use sandbox::SandboxProvider;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::payments::{self, Payment, PaymentRefusal};
use crate::refunds::Refund;
use crate::wallet::Transfer;
use crate::{Commerce, wallet};

/// What the client needs in order to pay.
#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Checkout {
    /// Pay by calling `/sandbox/payments/{id}/succeed`.
    Sandbox,
    /// Nothing more is needed.
    Paid,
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

/// Of a refund or a transfer.
pub enum SendOutcome {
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

    async fn refund(&self, app: &App, payment: &Payment, refund: &Refund) -> Result<SendOutcome>;

    /// Sends a member money that did not come from them.
    async fn transfer(&self, _app: &App, _transfer: &Transfer) -> Result<SendOutcome> {
        Ok(SendOutcome::Declined(format!("{} cannot make transfers", self.name())))
    }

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

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct ProviderFilter {
    /// Leaves out the wallet if this shop does not honour it.
    shop_id: Option<ShopId>,
}

/// Lists the ways to pay.
#[utoipa::path(get, path = "/payment-providers", tag = "payments", params(ProviderFilter), responses((status = 200, body = Page<PaymentProvider>)))]
async fn list_payment_providers(call: Call, Query(only): Query<ProviderFilter>) -> Json<Page<PaymentProvider>> {
    let takes_wallet = only.shop_id.is_none_or(|shop| wallet::is_honoured(&call.app, shop));
    let providers = call.app.module::<Commerce>().providers.iter().map(|provider| provider.name());
    let names = providers.chain(takes_wallet.then_some(payments::WALLET));
    Json(Page::whole(names.map(|name| PaymentProvider { name }).collect()))
}
