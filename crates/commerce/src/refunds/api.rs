//! What staff do about a refund that has failed.

use base::{Refusal, Result};
use platform::http::{Answer, Json, NoBody};
use platform::staff::{Because, Own, Staff, can};
use platform::{Routes, routes};

use super::{Refund, RefundId, RefundState, confirm, retry};
use crate::ledger::Account;
use crate::payments::Payment;

pub(crate) fn routes() -> Routes {
    Routes::new().routes(routes!(retry_refund)).routes(routes!(confirm_refund))
}

/// Sends a refund that the provider declined once more.
#[utoipa::path(post, path = "/admin/refunds/{id}/retry", tag = "payments", responses((status = 200, body = Refund)))]
async fn retry_refund(staff: Staff<can::Refund>, Own(id): Own<RefundId>, _: NoBody) -> Result<Answer> {
    staff
        .ok(async |tx| {
            let refund = Refund::load(tx, id).await?;
            Ok(Refund { state: retry(tx, &refund).await?, ..refund })
        })
        .await
}

/// Records that staff have handed back, in person, a refund that could not be sent.
#[utoipa::path(post, path = "/admin/refunds/{id}/confirm", tag = "payments", request_body = Because, responses((status = 200, body = Refund)))]
async fn confirm_refund(
    staff: Staff<can::Refund>,
    Own(id): Own<RefundId>,
    Json(input): Json<Because>,
) -> Result<Answer> {
    staff
        .because(&input.reason)
        .ok(async |tx| {
            let refund = Refund::load(tx, id).await?;
            if refund.state != RefundState::Failed {
                return Err(Refusal::wrong_state().into());
            }
            let payment = Payment::load(tx, refund.payment_id).await?;
            confirm(tx, &refund, &payment, Account::Offline).await?;
            Refund::load(tx, id).await
        })
        .await
}
