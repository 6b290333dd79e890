//! The provider of a sandbox. It keeps its own books and signs its notices, so it takes the ordinary path.

use anyhow::Context;
use async_trait::async_trait;
use axum::http::HeaderMap;
use base::{Found, Money, Result};
use db::params;
use platform::http::{Json, Path, parse_json};
use platform::sandbox::Sandbox;
use platform::{App, Routes, routes};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{Checkout, Invitation, Notice, Outcome, Provider, Receipt, SendOutcome, Started};
use crate::payments::{Payment, PaymentId};
use crate::refunds::Refund;
use crate::wallet::Transfer;

const SIGNATURE: &str = "x-sandbox-signature";

pub struct SandboxProvider;

fn receipt(payment: &Payment, amount: Money) -> Receipt {
    let reference = payment.reference();
    Receipt { transaction_id: format!("sandbox-{reference}"), reference, amount, is_frozen: false }
}

#[async_trait]
impl Provider for SandboxProvider {
    fn name(&self) -> &'static str {
        "sandbox"
    }

    async fn start(&self, _: &App, _: &Payment, _: &Invitation) -> Outcome<Started> {
        Ok(Checkout::Sandbox.into())
    }

    async fn query(&self, app: &App, payment: &Payment) -> Result<Option<Receipt>> {
        let sql = "select amount from sandbox_charges where reference = $1";
        let charged = app.db.read().await?.value(sql, params![payment.reference()]).await?;
        Ok(charged.map(|amount| receipt(payment, amount)))
    }

    /// Money is taken even after this, as it can be when a real guest races the closing.
    async fn close(&self, _: &App, _: &Payment) -> Result<()> {
        Ok(())
    }

    async fn refund(&self, app: &App, payment: &Payment, refund: &Refund) -> Result<SendOutcome> {
        Ok(match self.query(app, payment).await? {
            Some(charge) if refund.amount <= charge.amount => SendOutcome::Confirmed(refund.reference(payment)),
            _ => SendOutcome::Declined("no such money was taken".into()),
        })
    }

    async fn transfer(&self, _: &App, transfer: &Transfer) -> Result<SendOutcome> {
        Ok(SendOutcome::Confirmed(transfer.reference()))
    }

    async fn read_notice(&self, app: &App, headers: &HeaderMap, body: &[u8]) -> Result<Option<Notice>> {
        let signature = headers.get(SIGNATURE).and_then(|signature| hex::decode(signature).ok());
        let is_signed = signature.is_some_and(|signature| app.vault.verifies(body, &signature));
        is_signed.then(|| parse_json(body).map(Notice::Paid)).transpose()
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(succeed_sandbox_payment))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SandboxCharge {
    /// False loses the notice, so that only a query finds the money.
    notify: Option<bool>,
    /// Takes this instead of the attempt's amount.
    amount: Option<Money>,
}

/// Takes the money, even for a closed attempt, and delivers the notice. Calling again repeats the notice.
#[utoipa::path(post, path = "/sandbox/payments/{id}/succeed", tag = "sandbox", request_body = SandboxCharge,
    responses((status = 200, body = Payment)))]
async fn succeed_sandbox_payment(
    Sandbox(call): Sandbox,
    Path(id): Path<PaymentId>,
    Json(charge): Json<SandboxCharge>,
) -> Result<Json<Payment>> {
    let receipt = call
        .write(async |tx| {
            let payment = Some(Payment::load(tx, id).await?).filter(|payment| payment.provider == "sandbox").found()?;
            let sql = "insert into sandbox_charges (reference, amount) values ($1, $2)
                       on conflict (reference) do update set amount = sandbox_charges.amount returning amount";
            let charged = tx.value(sql, params![payment.reference(), charge.amount.unwrap_or(payment.amount)]).await?;
            Ok(receipt(&payment, charged.found()?))
        })
        .await?;
    if charge.notify != Some(false) {
        let (body, mut headers) = (serde_json::to_vec(&receipt)?, HeaderMap::new());
        headers.insert(SIGNATURE, hex::encode(call.app.vault.sign(&body)).try_into().context("hex is a header value")?);
        super::notices::deliver(&call, &SandboxProvider, &headers, &body).await?;
    }
    Payment::load(&mut call.app.db.read().await?, id).await.map(Json)
}
