//! What providers tell us of their own accord.

use axum::body::Bytes;
use axum::http::HeaderMap;
use base::{Found, Result, refusals};
use platform::http::{Call, Path};
use platform::{Actor, Cause, Routes, Tx, routes};

use super::{Notice, Provider, references};
use crate::payments::{self, PaymentRefusal, Verdict};
use crate::refunds;
use crate::wallet::transfers::SendTransfer;

refusals! {
    enum NoticeRefusal {
        Forged = (401, "wrong_signature", "The notice's signature is wrong.", "通知的签名不正确。"),
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(receive_payment_notice))
}

/// Takes a provider's signed notice, at the `notice_url` of its merchant account. Repeats are harmless.
#[utoipa::path(post, path = "/payment-notices/{account}", tag = "payments",
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 200, body = String, content_type = "text/plain")))]
async fn receive_payment_notice(
    call: Call,
    Path(account): Path<String>,
    headers: HeaderMap,
    body: Bytes,
) -> Result<&'static str> {
    let provider = super::recorded(&call.app, &account, account.parse().ok()).ok();
    let provider = provider
        .filter(|provider| provider.account().is_none_or(|account| account.setup.abilities().is_some()))
        .found()?;
    // Alipay repeats a notice until it reads this word.
    deliver(&call, &*provider, &headers, &body).await.map(|()| "success")
}

/// A notice about somebody else's money is accepted, since a merchant account can serve other systems too.
pub async fn deliver(call: &Call, provider: &dyn Provider, headers: &HeaderMap, body: &[u8]) -> Result<()> {
    let (app, cause) = (&call.app, Cause { actor: Actor::Provider, ..call.cause.clone() });
    match provider.read_notice(app, headers, body).await?.ok_or(NoticeRefusal::Forged)? {
        Notice::Paid(receipt) => match payments::take_receipt(app, &cause, provider, &receipt).await? {
            Verdict::Mismatch => Err(PaymentRefusal::Mismatch.into()),
            Verdict::Applied | Verdict::Known | Verdict::Foreign => Ok(()),
        },
        Notice::Changed(reference) => app.write(&cause, async |tx| inquire(tx, &reference).await).await,
        Notice::RefundFailed(reference) => {
            app.write(&cause, async |tx| refunds::inquire(tx, &reference, true).await).await
        }
        Notice::Other => Ok(()),
    }
}

/// The news itself is not believed: it only brings the next query forward.
async fn inquire(tx: &mut Tx, reference: &str) -> Result<()> {
    if let Some(payment) = references::id_in(reference) {
        payments::inquire(tx, payment).await
    } else if let Some(transfer) = references::id_in(reference) {
        tx.hasten::<SendTransfer>(transfer).await
    } else {
        refunds::inquire(tx, reference, false).await
    }
}
