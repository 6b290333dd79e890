//! Stripe Checkout.

mod bill;
mod wire;

use anyhow::Context;
use async_trait::async_trait;
use base::{Duration, Money, Zone, days};
use jiff::civil::Date;
use reqwest::header::HeaderMap;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use wire::List;

pub use self::bill::read as read_bill;
use super::{
    Abilities, Attempt, BillLine, Checkout, Home, Invitation, Merchant, Notice, Payee, Receipt, Scene, SendOutcome,
    Started, Unreadable,
};
use crate::failure::require;
use crate::{Failure, Link, Outcome, Secret};

/// The currencies that Stripe counts in whole units. It counts nearly all others in hundredths.
const WHOLE: &str = "BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF";

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = StripeSetup)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    #[serde(default, skip_serializing_if = "Secret::hide")]
    pub secret_key: Secret,
    /// Of the endpoint that has the account's `notice_url`.
    #[serde(default, skip_serializing_if = "Secret::hide")]
    pub webhook_secret: Secret,
    /// Whether deposits are frozen, which only cards allow.
    #[serde(default)]
    freezes: bool,
}

impl Abilities for Keys {
    fn serves(&self, scene: Scene) -> bool {
        scene != Scene::MiniProgram
    }

    /// A card's hold lapses after seven days.
    fn freezes_for(&self, _: Scene) -> Option<Duration> {
        self.freezes.then_some(days(6))
    }

    fn zone(&self) -> Zone {
        "UTC".parse().expect("the zone data is bundled")
    }

    fn transfers(&self) -> bool {
        false
    }
}

pub struct Stripe<'a> {
    keys: &'a Keys,
    link: Link<'a>,
    home: Home,
}

impl<'a> Stripe<'a> {
    pub fn new(keys: &'a Keys, link: Link<'a>, home: Home) -> Outcome<Self> {
        require(
            home.decimals == if WHOLE.contains(&home.currency) { 0 } else { 2 },
            "service",
            "Stripe counts this currency in other units than Wuren does, so it cannot be used.",
            "Stripe 对这种货币的计数单位与本系统不同，无法使用。",
        )?;
        let key = keys.secret_key.needed("secret_key")?;
        require(
            (key.starts_with("sk_") || key.starts_with("rk_")) && key.bytes().all(|letter| letter.is_ascii_graphic()),
            "secret_key",
            "Use the secret key, which begins with sk, and not the publishable one.",
            "请使用以 sk 开头的密钥，不要用可发布密钥。",
        )?;
        Ok(Self { keys, link, home })
    }

    async fn session(&self, attempt: &Attempt<'_>) -> Outcome<Option<Session<Intent>>> {
        // Without a handle the answer to the start never came, so nobody has the page to pay on.
        let Some(id) = attempt.handle else { return Ok(None) };
        self.get(&format!("/v1/checkout/sessions/{id}"), &[("expand[]", "payment_intent")]).await.map(Some)
    }

    /// An amount in another currency matches no payment.
    fn receipt(
        &self,
        reference: String,
        intent: String,
        (amount, currency): (Money, &str),
        is_frozen: bool,
    ) -> Receipt {
        let amount = if currency.eq_ignore_ascii_case(&self.home.currency) { amount } else { Money::ZERO };
        Receipt { reference, transaction_id: intent, amount, is_frozen }
    }

    fn receipt_of(&self, reference: String, intent: Intent) -> Option<Receipt> {
        let is_frozen = intent.status == "requires_capture";
        (is_frozen || intent.status == "succeeded")
            .then(|| self.receipt(reference, intent.id, (intent.amount, &intent.currency), is_frozen))
    }
}

#[derive(Deserialize)]
struct Session<I> {
    id: String,
    url: Option<String>,
    status: String,
    payment_status: String,
    client_reference_id: Option<String>,
    amount_total: Option<Money>,
    currency: Option<String>,
    payment_intent: Option<I>,
}

#[derive(Default, Deserialize)]
struct Metadata {
    #[serde(default)]
    reference: String,
}

#[derive(Deserialize)]
struct Intent {
    id: String,
    status: String,
    amount: Money,
    currency: String,
    #[serde(default)]
    metadata: Metadata,
}

#[derive(Deserialize)]
struct Refund {
    id: String,
    status: String,
    failure_reason: Option<String>,
    #[serde(default)]
    metadata: Metadata,
}

impl From<Refund> for SendOutcome {
    fn from(Refund { id, status, failure_reason, .. }: Refund) -> Self {
        match &*status {
            "succeeded" => Self::Confirmed(id),
            "failed" | "canceled" => Self::Declined(failure_reason.unwrap_or(status)),
            _ => Self::Pending,
        }
    }
}

#[derive(Deserialize)]
struct Endpoint {
    url: String,
    status: String,
}

#[async_trait]
impl Merchant for Stripe<'_> {
    async fn start(&self, attempt: &Attempt, invitation: &Invitation) -> Outcome<Started> {
        let (reference, amount, currency) =
            (&*attempt.reference, attempt.amount.minor().to_string(), self.home.currency.to_lowercase());
        let mut session = vec![
            ("mode", "payment"),
            ("client_reference_id", reference),
            ("success_url", &invitation.return_url),
            ("cancel_url", &invitation.return_url),
            ("line_items[0][quantity]", "1"),
            ("line_items[0][price_data][currency]", &currency),
            ("line_items[0][price_data][unit_amount]", &amount),
            ("line_items[0][price_data][product_data][name]", invitation.subject),
            ("payment_intent_data[metadata][reference]", reference),
        ];
        session.extend(attempt.freezes.then_some(("payment_intent_data[capture_method]", "manual")));
        let made: Session<IgnoredAny> = self.post("/v1/checkout/sessions", Some(reference), &session).await?;
        let url = made.url.context("a session has no page")?;
        Ok(Started { checkout: Checkout::Redirect { url }, handle: Some(made.id) })
    }

    async fn query(&self, attempt: &Attempt) -> Outcome<Option<Receipt>> {
        let intent = self.session(attempt).await?.and_then(|session| session.payment_intent);
        Ok(intent.and_then(|intent| self.receipt_of(attempt.reference.clone(), intent)))
    }

    async fn close(&self, attempt: &Attempt) -> Outcome<()> {
        let Some(open) = self.session(attempt).await?.filter(|session| session.status == "open") else { return Ok(()) };
        self.post::<IgnoredAny>(&format!("/v1/checkout/sessions/{}/expire", open.id), None, &[]).await.map(drop)
    }

    async fn refund(&self, attempt: &Attempt, reference: &str, amount: Money) -> Outcome<SendOutcome> {
        let intent = ("payment_intent", attempt.transaction_id.context("a payment has no intent")?);
        // An idempotency key is forgotten after a day, and a refund is not.
        let known: List<Refund> = self.get("/v1/refunds", &[intent, ("limit", "100")]).await?;
        if let Some(refund) = known.data.into_iter().find(|refund| refund.metadata.reference == reference) {
            return Ok(refund.into());
        }
        let refund = [intent, ("amount", &amount.minor().to_string()), ("metadata[reference]", reference)];
        match self.post::<Refund>("/v1/refunds", Some(reference), &refund).await {
            // The key would replay this refusal, so another try needs another reference.
            Err(refusal @ Failure::Refused { .. }) => Ok(SendOutcome::Declined(refusal.to_string())),
            made => made.map(Into::into),
        }
    }

    /// The intent's own state keeps these calls from acting twice. A key would only replay an earlier error.
    async fn capture(&self, attempt: &Attempt, _: &str) -> Outcome<SendOutcome> {
        let path = format!("/v1/payment_intents/{}", attempt.transaction_id.context("a payment has no intent")?);
        let (mut intent, takes_any): (Intent, _) = (self.get(&path, &[]).await?, attempt.taken.is_positive());
        if intent.status == "requires_capture" {
            let amount = [("amount_to_capture", &*attempt.taken.minor().to_string())];
            let (action, fields) = if takes_any { ("capture", &amount[..]) } else { ("cancel", &[][..]) };
            intent = self.post(&format!("{path}/{action}"), None, fields).await?;
        }
        Ok(match (&*intent.status, takes_any) {
            ("succeeded", true) | ("canceled", false) => SendOutcome::Confirmed(intent.id),
            ("processing", _) => SendOutcome::Pending,
            _ => SendOutcome::Declined(intent.status),
        })
    }

    async fn transfer(&self, _: &str, _: Money, _: &Payee) -> Outcome<SendOutcome> {
        Ok(SendOutcome::Declined("Stripe cannot make transfers".into()))
    }

    async fn read_notice(&self, headers: &HeaderMap, body: &[u8]) -> Outcome<Option<Notice>> {
        let Some(event) = self.verified(headers, body)? else { return Ok(None) };
        Ok(Some(match &*event.kind {
            "checkout.session.completed" | "checkout.session.async_payment_succeeded" => {
                let session: Session<String> = event.object()?;
                let (reference, currency) =
                    (session.client_reference_id.unwrap_or_default(), session.currency.unwrap_or_default());
                match session.payment_intent.zip(session.amount_total).filter(|_| session.payment_status == "paid") {
                    Some((intent, amount)) => Notice::Paid(self.receipt(reference, intent, (amount, &currency), false)),
                    None => Notice::Changed(reference),
                }
            }
            "payment_intent.amount_capturable_updated" => {
                let intent: Intent = event.object()?;
                self.receipt_of(intent.metadata.reference.clone(), intent).map_or(Notice::Other, Notice::Paid)
            }
            "refund.updated" => Notice::Changed(event.object::<Refund>()?.metadata.reference),
            "refund.failed" => Notice::RefundFailed(event.object::<Refund>()?.metadata.reference),
            _ => Notice::Other,
        }))
    }

    async fn fetch_bill(&self, date: Date) -> Outcome<Vec<BillLine>> {
        self.list_balance(date).await
    }

    fn read_bill(&self, file: &[u8]) -> Result<Vec<BillLine>, Unreadable> {
        bill::read(file, &self.home)
    }

    async fn test(&self) -> Outcome<()> {
        let endpoints: List<Endpoint> =
            self.get("/v1/webhook_endpoints", &[("limit", "100")]).await.map_err(explain)?;
        require(
            endpoints.data.iter().any(|endpoint| endpoint.url == self.home.notice_url && endpoint.status == "enabled")
                && self.keys.webhook_secret.get().is_some(),
            "webhook_secret",
            "Add this account's notice address as a webhook endpoint at Stripe, and enter its signing secret here.",
            "请在 Stripe 把本账户的通知地址添加为 Webhook 端点，再把它的签名密钥填到这里。",
        )
    }
}

fn explain(failure: Failure) -> Failure {
    match failure {
        Failure::Refused { .. } => failure.blame(
            "secret_key",
            "Stripe does not accept this key. Copy the secret key again from Developers, API keys.",
            "Stripe 不接受这个密钥。请到“开发人员 - API 密钥”重新复制。",
        ),
        _ => failure,
    }
}
