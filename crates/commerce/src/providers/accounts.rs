//! An owner's merchant account as a provider.

use async_trait::async_trait;
use axum::http::HeaderMap;
use base::{Duration, Found, Result, Word};
use platform::App;
use platform::auth::wechat::WechatApp;
use platform::services::{Service, ServiceAccount};

use super::{Invitation, Notice, Outcome, Provider, Receipt, Scene, SendOutcome, Started};
use crate::payments::Payment;
use crate::refunds::Refund;
use crate::wallet::Transfer;

/// In the order that guests see them in.
pub const MERCHANTS: [Service; 3] = [Service::WechatPay, Service::Alipay, Service::Stripe];

/// The app whose user WeChat Pay must be told about, in a scene that is inside WeChat.
pub fn wechat_app(provider: &dyn Provider, scene: Scene) -> Option<WechatApp> {
    match scene {
        _ if provider.name() != Service::WechatPay.word() => None,
        Scene::Wechat => Some(WechatApp::Official),
        Scene::MiniProgram => Some(WechatApp::MiniProgram),
        Scene::Desktop | Scene::Mobile => None,
    }
}

#[async_trait]
impl Provider for ServiceAccount {
    fn name(&self) -> &'static str {
        self.setup.service().word()
    }

    fn account(&self) -> Option<&ServiceAccount> {
        Some(self)
    }

    fn serves(&self, app: &App, scene: Scene) -> bool {
        self.setup.abilities().is_some_and(|abilities| abilities.serves(scene))
            && wechat_app(self, scene).is_none_or(|wechat| wechat.id(app).is_some())
    }

    fn freezes_for(&self, scene: Scene) -> Option<Duration> {
        self.setup.abilities()?.freezes_for(scene)
    }

    fn transfers(&self) -> bool {
        self.setup.abilities().is_some_and(|abilities| abilities.transfers())
    }

    async fn start(&self, app: &App, payment: &Payment, invitation: &Invitation) -> Outcome<Started> {
        self.merchant(app)?.start(&payment.attempt(), invitation).await
    }

    async fn query(&self, app: &App, payment: &Payment) -> Result<Option<Receipt>> {
        Ok(self.merchant(app)?.query(&payment.attempt()).await?)
    }

    async fn close(&self, app: &App, payment: &Payment) -> Result<()> {
        Ok(self.merchant(app)?.close(&payment.attempt()).await?)
    }

    async fn refund(&self, app: &App, payment: &Payment, refund: &Refund) -> Result<SendOutcome> {
        let sent =
            async { self.merchant(app)?.refund(&payment.attempt(), &refund.reference(payment), refund.amount).await };
        Ok(SendOutcome::or_stuck(sent.await)?)
    }

    async fn transfer(&self, app: &App, transfer: &Transfer) -> Result<SendOutcome> {
        let payee = transfer.payee.as_ref().found()?;
        let sent = async { self.merchant(app)?.transfer(&transfer.reference(), transfer.amount, &payee.0).await };
        Ok(SendOutcome::or_stuck(sent.await)?)
    }

    async fn read_notice(&self, app: &App, headers: &HeaderMap, body: &[u8]) -> Result<Option<Notice>> {
        Ok(self.merchant(app)?.read_notice(headers, body).await?)
    }
}
