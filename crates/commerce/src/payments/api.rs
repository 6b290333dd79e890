//! Starting a payment, and receiving a provider's notice.

use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode};
use base::{Found, Name, OrderId, Result};
use platform::Routes;
use platform::http::{Answer, Call, Json, Member, Path};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Payment, WALLET};
use crate::providers::{self, Checkout};
use crate::{Commerce, orders};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(start_payment)).routes(routes!(receive_payment_notice))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PaymentRequest {
    provider: Name,
}

#[derive(Serialize, ToSchema)]
struct StartedPayment {
    #[serde(flatten)]
    payment: Payment,
    checkout: Checkout,
}

/// Starts a new attempt to pay what is due. From the `wallet`, it is paid at once.
#[utoipa::path(post, path = "/orders/{id}/payments", tag = "payments", security(("bearer" = [])),
    request_body = PaymentRequest, responses((status = 201, body = StartedPayment)))]
async fn start_payment(member: Member, Path(id): Path<OrderId>, Json(request): Json<PaymentRequest>) -> Result<Answer> {
    if &*request.provider == WALLET {
        return member
            .created(async |tx| {
                let payment = orders::lock_own(tx, member.id, id).await?.pay_from_wallet(tx).await?;
                Ok(StartedPayment { payment, checkout: Checkout::Paid })
            })
            .await;
    }
    if let Some(answer) = member.earlier_answer().await? {
        return Ok(answer);
    }
    let provider = member.app.module::<Commerce>().provider(&request.provider).named_by("provider")?;
    // The attempt is on disk before the provider hears of it, so money never arrives for an unknown one.
    let payment = member
        .write(async |tx| {
            let order = orders::lock_own(tx, member.id, id).await?;
            super::create(tx, &order, provider.name(), member.request_digest()).await
        })
        .await?;
    let started = StartedPayment { checkout: provider.start(&member.app, &payment).await?, payment };
    member.created(async |_| Ok(&started)).await
}

/// Takes a provider's signed notice that a payment was made. Repeats are harmless.
#[utoipa::path(post, path = "/payment-notices/{provider}", tag = "payments",
    request_body(content = String, content_type = "application/octet-stream"), responses((status = 204)))]
async fn receive_payment_notice(
    call: Call,
    Path(name): Path<String>,
    headers: HeaderMap,
    body: Bytes,
) -> Result<StatusCode> {
    let provider = call.app.module::<Commerce>().provider(&name).found()?;
    providers::deliver_notice(&call, provider, &headers, &body).await.map(|()| StatusCode::NO_CONTENT)
}
