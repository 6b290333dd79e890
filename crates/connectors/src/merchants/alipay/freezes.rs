//! Pre-authorisation. A freeze and the trade that captures it have one reference.

use anyhow::Context;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use super::{Alipay, is_paid, receipt, subject};
use crate::Outcome;
use crate::failure::unless;
use crate::merchants::{Attempt, Checkout, Invitation, Receipt, Scene, SendOutcome, from_decimal, yuan};

#[derive(Deserialize)]
struct Voucher {
    code_value: String,
}

#[derive(Deserialize)]
struct Freeze {
    auth_no: String,
    status: String,
    amount: String,
    rest_amount: Option<String>,
    payer_user_id: Option<String>,
    payer_open_id: Option<String>,
}

#[derive(Deserialize)]
struct Captured {
    trade_no: String,
}

impl Alipay<'_> {
    pub(super) async fn start_freeze(&self, attempt: &Attempt<'_>, invitation: &Invitation<'_>) -> Outcome<Checkout> {
        let freeze = json!({
            "out_order_no": attempt.reference,
            "out_request_no": attempt.reference,
            "order_title": subject(invitation.subject),
            "amount": yuan(attempt.amount),
            "product_code": attempt.handle,
            "pay_timeout": format!("{}m", invitation.minutes()),
        });
        let Voucher { code_value: code } = self.call_for_notice("fund.auth.order.voucher.create", freeze).await?;
        Ok(if invitation.scene == Scene::Desktop { Checkout::Qr { code } } else { Checkout::Redirect { url: code } })
    }

    async fn freeze(&self, attempt: &Attempt<'_>) -> Outcome<Option<Freeze>> {
        let operation = json!({"out_order_no": attempt.reference, "out_request_no": attempt.reference});
        let found = self.call("fund.auth.operation.detail.query", operation).await;
        unless(&["AUTH_ORDER_NOT_EXIST", "AUTH_OPERATION_NOT_EXIST"], found)
    }

    pub(super) async fn query_freeze(&self, attempt: &Attempt<'_>) -> Outcome<Option<Receipt>> {
        let frozen = self.freeze(attempt).await?.filter(|freeze| freeze.status == "SUCCESS");
        frozen.map(|freeze| receipt(&attempt.reference, &freeze.auth_no, &freeze.amount, true)).transpose()
    }

    /// Cancelling would also undo a freeze that was made, which may have been applied by now.
    pub(super) async fn close_freeze(&self, attempt: &Attempt<'_>) -> Outcome<()> {
        if self.freeze(attempt).await?.is_none_or(|freeze| freeze.status != "INIT") {
            return Ok(());
        }
        let operation =
            json!({"out_order_no": attempt.reference, "out_request_no": attempt.reference, "remark": "无需付款"});
        self.call::<IgnoredAny>("fund.auth.operation.cancel", operation).await.map(drop)
    }

    pub(super) async fn capture_freeze(&self, attempt: &Attempt<'_>, title: &str) -> Outcome<SendOutcome> {
        let freeze = self.freeze(attempt).await?.context("a freeze has vanished")?;
        let rest = freeze.rest_amount.as_deref().and_then(|rest| from_decimal(rest, 2)).unwrap_or(attempt.amount);
        if !attempt.taken.is_positive() {
            if rest.is_positive() {
                let release = json!({
                    "auth_no": freeze.auth_no,
                    "out_request_no": format!("{}u", attempt.reference),
                    "amount": yuan(rest),
                    "remark": "押金解冻",
                });
                self.call::<IgnoredAny>("fund.auth.order.unfreeze", release).await?;
            }
            return Ok(SendOutcome::Confirmed(String::new()));
        }
        // A trade that has been made and not paid is paid by repeating the call.
        if let Some(trade) = self.trade(&attempt.reference).await?.filter(|trade| is_paid(&trade.trade_status)) {
            return Ok(SendOutcome::Confirmed(trade.trade_no));
        }
        if !rest.is_positive() {
            return Ok(SendOutcome::Declined("nothing is frozen any more".into()));
        }
        let mut trade = json!({
            "out_trade_no": attempt.reference,
            "product_code": attempt.handle,
            "auth_no": freeze.auth_no,
            "auth_confirm_mode": "COMPLETE",
            "subject": subject(title),
            "total_amount": yuan(attempt.taken),
        });
        for (field, buyer) in [("buyer_id", freeze.payer_user_id), ("buyer_open_id", freeze.payer_open_id)] {
            buyer.into_iter().for_each(|buyer| trade[field] = json!(buyer));
        }
        self.call("trade.pay", trade).await.map(|Captured { trade_no }| SendOutcome::Confirmed(trade_no))
    }
}
