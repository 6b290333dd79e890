//! PayScore, which stands in for a deposit and collects what is owed afterwards.

use anyhow::Context;
use base::{Moment, Money, Zone};
use serde::Deserialize;
use serde_json::{Value, json};

use super::WechatPay;
use crate::failure::unless;
use crate::merchants::{Attempt, Checkout, Invitation, Receipt, SendOutcome};
use crate::{Outcome, crypto};

const PATH: &str = "/v3/payscore/serviceorder";
const LONGEST_NAME: usize = 20;

#[derive(Deserialize)]
pub struct Order {
    out_order_no: String,
    order_id: Option<String>,
    state: String,
    state_description: Option<String>,
    risk_fund: Option<RiskFund>,
    collection: Option<Collection>,
    package: Option<String>,
}

#[derive(Deserialize)]
struct RiskFund {
    amount: Money,
}

#[derive(Deserialize)]
struct Collection {
    #[serde(default)]
    details: Vec<Collected>,
}

#[derive(Deserialize)]
struct Collected {
    transaction_id: Option<String>,
}

impl Order {
    pub fn receipt(self) -> Outcome<Option<Receipt>> {
        if self.state != "DOING" {
            return Ok(None);
        }
        let (transaction_id, fund) = self.order_id.zip(self.risk_fund).context("a PayScore order has no amount")?;
        Ok(Some(Receipt { reference: self.out_order_no, transaction_id, amount: fund.amount, is_frozen: true }))
    }
}

impl WechatPay<'_> {
    /// `fields`, with those that every call has.
    fn about(&self, attempt: &Attempt, mut fields: Value) -> Value {
        (fields["appid"], fields["service_id"]) = (json!(attempt.app_id), json!(attempt.handle));
        fields
    }

    pub(super) async fn start_score(&self, attempt: &Attempt<'_>, invitation: &Invitation<'_>) -> Outcome<Checkout> {
        let order = json!({
            "out_order_no": attempt.reference,
            "service_introduction": crate::cut(invitation.subject, LONGEST_NAME),
            "time_range": {"start_time": "OnAccept"},
            "risk_fund": {"name": "DEPOSIT", "amount": attempt.amount},
            "device": {"start_device_id": invitation.shop},
            "notify_url": self.home.notice_url,
            "need_user_confirm": true,
        });
        let made: Order = self.post(PATH, self.about(attempt, order)).await?.json()?;
        let fields = [
            ("mch_id", self.keys.merchant_id.to_string()),
            ("nonce_str", crypto::nonce()),
            ("package", made.package.context("a PayScore order has no package")?),
            ("sign_type", "HMAC-SHA256".into()),
            ("timestamp", crypto::timestamp().to_string()),
        ];
        let key = self.keys.api_v2_key.needed("api_v2_key")?;
        let signed = String::from_iter(fields.iter().map(|(name, value)| format!("{name}={value}&"))) + "key=" + key;
        let sign = hex::encode_upper(crypto::hmac_sha256(key.as_bytes(), signed.as_bytes()));
        let query =
            form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).append_pair("sign", &sign).finish();
        Ok(Checkout::WechatScore { query })
    }

    pub(super) async fn score_order(&self, attempt: &Attempt<'_>) -> Outcome<Option<Order>> {
        let (service, app) = attempt.handle.zip(attempt.app_id).context("a PayScore order has no service")?;
        let path = format!("{PATH}?out_order_no={}&service_id={service}&appid={app}", attempt.reference);
        unless(&["ORDER_NOT_EXIST"], self.get(&path).await)
    }

    async fn cancel_score(&self, attempt: &Attempt<'_>) -> Outcome<()> {
        let path = format!("{PATH}/{}/cancel", attempt.reference);
        self.post(&path, self.about(attempt, json!({"reason": "无需付款"}))).await.map(drop)
    }

    /// Cancelling would also undo a confirmation, which may have been applied by now.
    pub(super) async fn close_score(&self, attempt: &Attempt<'_>) -> Outcome<()> {
        match self.score_order(attempt).await? {
            Some(order) if order.state == "CREATED" => self.cancel_score(attempt).await,
            _ => Ok(()),
        }
    }

    pub(super) async fn complete_score(&self, attempt: &Attempt<'_>, subject: &str) -> Outcome<SendOutcome> {
        let mut order = self.score_order(attempt).await?.context("a PayScore order has vanished")?;
        if order.state == "DOING" && order.state_description.as_deref() != Some("MCH_COMPLETE") {
            if !attempt.taken.is_positive() {
                return self.cancel_score(attempt).await.map(|()| SendOutcome::Confirmed(String::new()));
            }
            let ended_at = Zone::mainland_china().local(Moment::real()).strftime("%Y%m%d%H%M%S").to_string();
            let bill = json!({
                "post_payments": [{"name": crate::cut(subject, LONGEST_NAME), "amount": attempt.taken}],
                "total_amount": attempt.taken,
                "time_range": {"end_time": ended_at},
            });
            self.post(&format!("{PATH}/{}/complete", attempt.reference), self.about(attempt, bill)).await?;
            order = self.score_order(attempt).await?.context("a PayScore order has vanished")?;
        }
        let collected = order.collection.into_iter().flat_map(|all| all.details).find_map(|one| one.transaction_id);
        Ok(match &*order.state {
            "DOING" => SendOutcome::Pending,
            "DONE" => SendOutcome::Confirmed(collected.unwrap_or_default()),
            _ if attempt.taken.is_positive() => SendOutcome::Declined(order.state),
            _ => SendOutcome::Confirmed(String::new()),
        })
    }
}
