//! Starting a payment, and asking what has become of it.

use base::{Found, Name, OrderId, Result};
use connectors::Failure;
use db::params;
use platform::auth::wechat::{self, WechatUserId};
use platform::brand::Brand;
use platform::http::{Answer, Json, Member, NoBody, Path};
use platform::limits::Limit;
use platform::{Routes, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{ATTEMPT_LASTS, Payment, Terms, WALLET, take_receipt};
use crate::orders::{self, OrderView, Standing};
use crate::providers::{self, Checkout, Invitation, Outcome, Provider, Scene, Started};

const QUERIES: Limit = Limit { name: "payment_queries", burst: 10, every: std::time::Duration::from_secs(2) };

pub fn routes() -> Routes {
    Routes::new().routes(routes!(start_payment)).routes(routes!(refresh_payments))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PaymentRequest {
    provider: Name,
    /// `desktop` by default.
    scene: Option<Scene>,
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
    let (app, scene) = (&member.app, request.scene.unwrap_or_default());
    let sql =
        "select shop_id, name from orders join shops on shops.id = shop_id where orders.id = $1 and member_id = $2";
    let (shop, shop_name): (_, Name) = app.db.read().await?.row(sql, params![id, member.id]).await?.found()?;
    let provider = providers::live(app, Some(shop))
        .find(|provider| provider.name() == &*request.provider && provider.serves(app, scene))
        .named_by("provider")?;
    let user = match providers::wechat_app(&*provider, scene) {
        Some(wechat) => Some(wechat::require_user(app, member.id, wechat).await?),
        None => None,
    };
    let payer = Payer {
        member: &member,
        order: id,
        provider: &*provider,
        scene,
        user,
        subject: format!("{shop_name} {}", id.number()),
    };

    let (mut payment, mut outcome) = payer.try_to_start(true).await?;
    if payment.freeze_state.is_some() && matches!(outcome, Err(Failure::Refused { .. })) {
        (payment, outcome) = payer.try_to_start(false).await?;
    }
    let Started { checkout, handle } = match provider.account() {
        Some(account) => account.answered(app, &member.cause, outcome).await?,
        None => outcome?,
    };
    let started = StartedPayment { payment, checkout };
    member
        .created(async |tx| {
            if handle.is_some() {
                tx.execute("update payments set handle = $2 where id = $1", params![started.payment.id, handle])
                    .await?;
            }
            Ok(&started)
        })
        .await
}

struct Payer<'a> {
    member: &'a Member,
    order: OrderId,
    provider: &'a dyn Provider,
    scene: Scene,
    user: Option<WechatUserId>,
    subject: String,
}

impl Payer<'_> {
    async fn try_to_start(&self, may_freeze: bool) -> Result<(Payment, Outcome<Started>)> {
        let Self { member, provider, scene, user, .. } = self;
        // The attempt is on disk before the provider hears of it, so money never arrives for an unknown one.
        let (order, payment) = member
            .write(async |tx| {
                let order = orders::lock_own(tx, member.id, self.order).await?;
                let has_deposit = order.standing == Standing::Unpaid && order.deposit.is_positive();
                let terms = Terms {
                    account: provider.account(),
                    app_id: user.as_ref().map(|user| &*user.app_id),
                    freezes_for: provider.freezes_for(*scene).filter(|_| may_freeze && has_deposit),
                    request: member.request_digest(),
                    ..Terms::default()
                };
                super::create(tx, &order, provider.name(), terms).await.map(|payment| (order, payment))
            })
            .await?;
        let (app, latest) = (&member.app, payment.created_at + ATTEMPT_LASTS);
        let invitation = Invitation {
            scene: *scene,
            subject: &self.subject,
            shop: order.shop_id.to_string(),
            return_url: format!("{}/orders/{}", app.settings::<Brand>().origin().unwrap_or_default(), order.id),
            open_id: user.as_ref().map(|user| &*user.open_id),
            address: member.address,
            created_at: payment.created_at,
            expires_at: order.expires_at.map_or(latest, |expiry| expiry.min(latest)),
        };
        let outcome = match provider.start(app, &payment, &invitation).await {
            Err(Failure::Unknown(_)) => provider.start(app, &payment, &invitation).await,
            Err(refusal) => {
                member.write(async |tx| super::close(tx, payment.id).await).await?;
                Err(refusal)
            }
            started => started,
        };
        Ok((payment, outcome))
    }
}

/// Asks the provider about the order's latest attempt, for a guest who is back before its notice has come.
#[utoipa::path(post, path = "/orders/{id}/refresh-payments", tag = "payments", security(("bearer" = [])),
    responses((status = 200, body = OrderView)))]
async fn refresh_payments(member: Member, Path(id): Path<OrderId>, _: NoBody) -> Result<Json<OrderView>> {
    let app = &member.app;
    let clauses = "where order_id = (select id from orders where id = $1 and member_id = $2) and state = 'pending' order by id desc limit 1";
    let latest: Option<Payment> = app.db.read().await?.find(clauses, params![id, member.id]).await?;
    if let Some(payment) = latest
        && app.limit(QUERIES, &member.id.to_string()).await.is_ok()
    {
        let provider = payment.provider(app)?;
        // A provider that does not answer is asked again by the attempt's job.
        if let Ok(Some(receipt)) = provider.query(app, &payment).await {
            take_receipt(app, &member.cause, &*provider, &receipt).await?;
        }
    }
    let mut snapshot = app.db.snapshot().await?;
    let order = orders::load_own(&mut snapshot, member.id, id).await?;
    OrderView::of(app, &mut snapshot, order).await.map(Json)
}
