//! The outside services that take and return money. They are only ever called outside a transaction.

mod accounts;
mod notices;
pub(crate) mod references;
mod sandbox;

use std::sync::Arc;

pub(crate) use accounts::wechat_app;
use async_trait::async_trait;
use axum::http::HeaderMap;
use base::{Duration, Moment, Result, ShopId, minutes, seconds};
pub use connectors::Outcome;
pub use connectors::merchants::{Checkout, Invitation, Notice, Receipt, Scene, SendOutcome, Started};
use platform::http::{Call, Json, Page, Query};
use platform::services::{ServiceAccount, ServiceAccountId};
use platform::{App, Routes, routes};
pub use sandbox::SandboxProvider;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::payments::{self, Payment};
use crate::refunds::Refund;
use crate::wallet::Transfer;
use crate::{Commerce, wallet};

/// An error means that the outcome is unknown. Each call is then repeated, and must tolerate that.
#[async_trait]
pub trait Provider: Send + Sync {
    fn name(&self) -> &'static str;

    /// The owner's merchant account, unless the provider is built in.
    fn account(&self) -> Option<&ServiceAccount> {
        None
    }

    fn serves(&self, _app: &App, _scene: Scene) -> bool {
        true
    }

    /// How long frozen money can wait, if it can be frozen in this scene.
    fn freezes_for(&self, _scene: Scene) -> Option<Duration> {
        None
    }

    fn transfers(&self) -> bool {
        true
    }

    async fn start(&self, app: &App, payment: &Payment, invitation: &Invitation) -> Outcome<Started>;

    async fn query(&self, app: &App, payment: &Payment) -> Result<Option<Receipt>>;

    /// Stops the attempt from being paid. Succeeds too if it has been.
    async fn close(&self, app: &App, payment: &Payment) -> Result<()>;

    async fn refund(&self, app: &App, payment: &Payment, refund: &Refund) -> Result<SendOutcome>;

    /// Sends a member money that did not come from them.
    async fn transfer(&self, _app: &App, _transfer: &Transfer) -> Result<SendOutcome> {
        Ok(SendOutcome::Declined(format!("{} cannot make transfers", self.name())))
    }

    /// `None` unless the provider signed it.
    async fn read_notice(&self, app: &App, headers: &HeaderMap, body: &[u8]) -> Result<Option<Notice>>;
}

impl dyn Provider + '_ {
    pub(crate) fn account_id(&self) -> Option<ServiceAccountId> {
        self.account().map(|account| account.id)
    }
}

/// Those that take on new business in the shop, or without one those that serve all shops.
pub(crate) fn live(app: &App, shop: Option<ShopId>) -> impl Iterator<Item = Arc<dyn Provider>> {
    let accounts = accounts::MERCHANTS.into_iter().filter_map(move |service| app.account_at(service, shop));
    accounts.map(|account| account as Arc<dyn Provider>).chain(app.module::<Commerce>().providers.iter().cloned())
}

/// The one that a payment or a transfer went through, even if its account has been retired.
pub(crate) fn recorded(app: &App, name: &str, account: Option<ServiceAccountId>) -> Result<Arc<dyn Provider>> {
    let found = match account {
        Some(id) => app.service_account(id).map(|account| account as Arc<dyn Provider>),
        None => app.module::<Commerce>().provider(name),
    };
    found.ok_or_else(|| anyhow::anyhow!("the provider {name} is not set up").into())
}

/// When to ask once more about something that a provider has been working on `since`. Its notice usually comes first.
pub(crate) fn next_inquiry(now: Moment, since: Moment) -> Moment {
    now + ((now - since) / 4).clamp(seconds(15), minutes(60))
}

pub(crate) fn routes() -> Routes {
    sandbox::routes()
        .merge(notices::routes())
        .routes(routes!(list_payment_providers))
        .routes(routes!(list_transfer_providers))
}

#[derive(Serialize, ToSchema)]
struct PaymentProvider {
    name: &'static str,
    /// Whether it freezes a first bill that has a deposit, instead of charging it.
    freezes: bool,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct ProviderFilter {
    /// Adds this shop's own merchant accounts, and leaves out the wallet if it does not honour that.
    shop_id: Option<ShopId>,
    /// `desktop` by default.
    scene: Option<Scene>,
}

/// Lists the ways to pay.
#[utoipa::path(get, path = "/payment-providers", tag = "payments", params(ProviderFilter), responses((status = 200, body = Page<PaymentProvider>)))]
async fn list_payment_providers(call: Call, Query(only): Query<ProviderFilter>) -> Json<Page<PaymentProvider>> {
    let (app, scene) = (&call.app, only.scene.unwrap_or_default());
    let takes_wallet = only.shop_id.is_none_or(|shop| wallet::is_honoured(app, shop));
    let providers = live(app, only.shop_id)
        .filter(|provider| provider.serves(app, scene))
        .map(|provider| PaymentProvider { name: provider.name(), freezes: provider.freezes_for(scene).is_some() });
    let wallet = takes_wallet.then_some(PaymentProvider { name: payments::WALLET, freezes: false });
    Json(Page::whole(providers.chain(wallet).collect()))
}

#[derive(Serialize, ToSchema)]
struct TransferProvider {
    name: &'static str,
}

/// Lists the ways to withdraw payouts. With none, staff hand the money over.
#[utoipa::path(get, path = "/transfer-providers", tag = "wallet", responses((status = 200, body = Page<TransferProvider>)))]
async fn list_transfer_providers(call: Call) -> Json<Page<TransferProvider>> {
    let providers = live(&call.app, None).filter(|provider| provider.transfers());
    Json(Page::whole(providers.map(|provider| TransferProvider { name: provider.name() }).collect()))
}
