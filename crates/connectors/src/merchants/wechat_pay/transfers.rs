//! Transfers to a member's WeChat balance, which the member must accept.

use base::Money;
use serde::Deserialize;
use serde_json::json;

use super::WechatPay;
use crate::Outcome;
use crate::failure::unless;
use crate::merchants::{Confirmation, Payee, SendOutcome};

const PATH: &str = "/v3/fund-app/mch-transfer/transfer-bills";
/// From here on WeChat Pay demands the payee's legal name, which we do not have.
const NAMED_FROM: Money = Money::from_minor(200_000);

#[derive(Deserialize)]
struct Transfer {
    transfer_bill_no: String,
    state: String,
    package_info: Option<String>,
    fail_reason: Option<String>,
}

impl WechatPay<'_> {
    pub(super) async fn send_transfer(&self, reference: &str, amount: Money, payee: &Payee) -> Outcome<SendOutcome> {
        let known = self.get::<Transfer>(&format!("{PATH}/out-bill-no/{reference}")).await;
        let known = unless(&["NOT_FOUND", "RESOURCE_NOT_EXISTS"], known)?;
        let Payee::Wechat { app_id, open_id } = payee else {
            return Ok(SendOutcome::Declined("no WeChat user".into()));
        };
        let outcome = |Transfer { transfer_bill_no, state, package_info, fail_reason }| match (&*state, package_info) {
            ("SUCCESS", _) => SendOutcome::Confirmed(transfer_bill_no),
            ("FAIL" | "CANCELLED", _) => SendOutcome::Declined(fail_reason.unwrap_or(state)),
            ("WAIT_USER_CONFIRM", Some(package)) => {
                let merchant_id = self.keys.merchant_id.to_string();
                SendOutcome::Unconfirmed(Confirmation { merchant_id, app_id: app_id.clone(), package })
            }
            _ => SendOutcome::Pending,
        };
        match known {
            None if amount >= NAMED_FROM => {
                return Ok(SendOutcome::Declined("a transfer must be under 2,000 yuan".into()));
            }
            None => {}
            // Only the request itself gives the package, and repeating it moves nothing.
            Some(transfer) if matches!(&*transfer.state, "ACCEPTED" | "WAIT_USER_CONFIRM") => {}
            Some(transfer) => return Ok(outcome(transfer)),
        }
        let transfer = json!({
            "appid": app_id,
            "out_bill_no": reference,
            "transfer_scene_id": self.keys.transfer_scene_id,
            "openid": open_id,
            "transfer_amount": amount,
            "transfer_remark": "回收款提现",
            "transfer_scene_report_infos": [{"info_type": "回收商品名称", "info_content": "可回收物"}],
            "notify_url": self.home.notice_url,
        });
        self.post(PATH, transfer).await?.json().map(outcome)
    }
}
