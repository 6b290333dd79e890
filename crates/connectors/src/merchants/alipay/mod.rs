//! Alipay's open platform, with RSA2 signatures.

mod bill;
mod freezes;
mod wire;

use anyhow::Context;
use async_trait::async_trait;
use base::{Duration, Money, days};
use jiff::civil::Date;
use reqwest::header::HeaderMap;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

pub use self::bill::read as read_bill;
use super::{
    Abilities, Attempt, BillLine, Checkout, Home, Invitation, Merchant, Notice, Payee, Receipt, Scene, SendOutcome,
    Started, Unreadable, Unverified, from_decimal, yuan,
};
use crate::crypto::{self, PrivateKey};
use crate::failure::{require, unless};
use crate::{Code, Failure, Link, Outcome, Secret};

const NO_TRADE: &str = "ACQ.TRADE_NOT_EXIST";
const LONGEST_SUBJECT: usize = 50;

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = AlipaySetup)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    pub app_id: Code,
    #[serde(default, skip_serializing_if = "Secret::hide")]
    pub private_key: Secret,
    /// Alipay's own. Give it or the three certificates.
    public_key: Option<String>,
    app_certificate: Option<String>,
    alipay_certificate: Option<String>,
    root_certificate: Option<String>,
    /// With it, deposits are frozen.
    freeze_product_code: Option<Code>,
    /// Whether payouts can be withdrawn to Alipay. It needs the certificates.
    #[serde(default)]
    transfers: bool,
}

impl Abilities for Keys {
    /// WeChat does not let its pages open Alipay.
    fn serves(&self, scene: Scene) -> bool {
        !scene.is_in_wechat()
    }

    fn freezes_for(&self, _: Scene) -> Option<Duration> {
        self.freeze_product_code.is_some().then_some(days(180))
    }

    fn freeze_product(&self) -> Option<&str> {
        self.freeze_product_code.as_deref()
    }

    fn transfers(&self) -> bool {
        self.transfers
    }
}

pub struct Alipay<'a> {
    keys: &'a Keys,
    link: Link<'a>,
    home: Home,
    private_key: PrivateKey,
    trust: wire::Trust,
}

impl<'a> Alipay<'a> {
    pub fn new(keys: &'a Keys, link: Link<'a>, home: Home) -> Outcome<Self> {
        home.require_yuan()?;
        let private_key = PrivateKey::read(&keys.private_key)?;
        let trust = wire::Trust::read(keys, &private_key)?;
        require(
            !keys.transfers || keys.app_certificate.is_some(),
            "transfers",
            "Alipay makes transfers only for an application that signs with certificates.",
            "支付宝只允许使用证书模式的应用转账。",
        )?;
        Ok(Self { keys, link, home, private_key, trust })
    }

    async fn trade(&self, reference: &str) -> Outcome<Option<Trade>> {
        unless(&[NO_TRADE], self.call("trade.query", json!({"out_trade_no": reference})).await)
    }
}

/// Alipay refuses the first three in a subject, and its bills do not quote commas.
fn subject(text: &str) -> String {
    crate::cut(&text.replace(['/', '=', '&', ','], " "), LONGEST_SUBJECT)
}

fn receipt(reference: &str, transaction_id: &str, amount: &str, is_frozen: bool) -> Outcome<Receipt> {
    let amount = from_decimal(amount, 2).context("an amount cannot be read")?;
    Ok(Receipt { reference: reference.into(), transaction_id: transaction_id.into(), amount, is_frozen })
}

fn is_paid(trade_status: &str) -> bool {
    matches!(trade_status, "TRADE_SUCCESS" | "TRADE_FINISHED")
}

#[derive(Deserialize)]
struct Trade {
    trade_no: String,
    trade_status: String,
    total_amount: String,
}

#[derive(Deserialize)]
struct Precreated {
    qr_code: String,
}

#[derive(Deserialize)]
struct Refund {
    refund_status: Option<String>,
    fund_change: Option<String>,
}

#[derive(Deserialize)]
struct Transfer {
    order_id: Option<String>,
    status: Option<String>,
    fail_reason: Option<String>,
}

impl From<Transfer> for SendOutcome {
    fn from(Transfer { order_id, status, fail_reason }: Transfer) -> Self {
        match status.as_deref() {
            Some("SUCCESS") => Self::Confirmed(order_id.unwrap_or_default()),
            Some(status @ ("FAIL" | "CLOSED" | "REFUND")) => Self::Declined(fail_reason.unwrap_or(status.into())),
            _ => Self::Pending,
        }
    }
}

#[async_trait]
impl Merchant for Alipay<'_> {
    async fn start(&self, attempt: &Attempt, invitation: &Invitation) -> Outcome<Started> {
        if attempt.freezes {
            return self.start_freeze(attempt, invitation).await.map(Started::from);
        }
        let mut trade = json!({
            "out_trade_no": attempt.reference,
            "total_amount": yuan(attempt.amount),
            "subject": subject(invitation.subject),
            // Until the guest opens it there is no trade to close, so only this ends a link or a code.
            "time_expire": wire::beijing_time(invitation.created_at + base::minutes(invitation.minutes())),
        });
        if invitation.scene == Scene::Desktop {
            let Precreated { qr_code } = self.call_for_notice("trade.precreate", trade).await?;
            return Ok(Checkout::Qr { code: qr_code }.into());
        }
        trade["product_code"] = json!("QUICK_WAP_WAY");
        trade["quit_url"] = json!(invitation.return_url);
        Ok(Checkout::Redirect { url: self.page("trade.wap.pay", trade, &invitation.return_url)?.into() }.into())
    }

    async fn query(&self, attempt: &Attempt) -> Outcome<Option<Receipt>> {
        if attempt.freezes {
            return self.query_freeze(attempt).await;
        }
        let trade = self.trade(&attempt.reference).await?.filter(|trade| is_paid(&trade.trade_status));
        trade.map(|trade| receipt(&attempt.reference, &trade.trade_no, &trade.total_amount, false)).transpose()
    }

    async fn close(&self, attempt: &Attempt) -> Outcome<()> {
        if attempt.freezes {
            return self.close_freeze(attempt).await;
        }
        let closed = self.call::<IgnoredAny>("trade.close", json!({"out_trade_no": attempt.reference})).await;
        let over = [NO_TRADE, "ACQ.TRADE_STATUS_ERROR", "ACQ.REASON_TRADE_STATUS_INVALID", "ACQ.REASON_ILLEGAL_STATUS"];
        unless(&over, closed).map(drop)
    }

    async fn refund(&self, attempt: &Attempt, reference: &str, amount: Money) -> Outcome<SendOutcome> {
        let mut refund = json!({"out_trade_no": attempt.reference, "out_request_no": reference});
        let known = unless(&[NO_TRADE], self.call::<Refund>("trade.fastpay.refund.query", refund.clone()).await)?;
        if known.is_some_and(|known| known.refund_status.as_deref() == Some("REFUND_SUCCESS")) {
            return Ok(SendOutcome::Confirmed(reference.into()));
        }
        refund["refund_amount"] = json!(yuan(amount));
        let has_moved = self.call::<Refund>("trade.refund", refund).await?.fund_change.as_deref() == Some("Y");
        Ok(if has_moved { SendOutcome::Confirmed(reference.into()) } else { SendOutcome::Pending })
    }

    async fn capture(&self, attempt: &Attempt, subject: &str) -> Outcome<SendOutcome> {
        self.capture_freeze(attempt, subject).await
    }

    async fn transfer(&self, reference: &str, amount: Money, payee: &Payee) -> Outcome<SendOutcome> {
        let mut transfer =
            json!({"out_biz_no": reference, "product_code": "TRANS_ACCOUNT_NO_PWD", "biz_scene": "DIRECT_TRANSFER"});
        let known = self.call::<Transfer>("fund.trans.common.query", transfer.clone()).await;
        if let Some(known) = unless(&["ORDER_NOT_EXIST"], known)? {
            return Ok(known.into());
        }
        let Payee::Alipay { account, name } = payee else {
            return Ok(SendOutcome::Declined("no Alipay account".into()));
        };
        transfer["trans_amount"] = json!(yuan(amount));
        transfer["order_title"] = json!("回收款提现");
        transfer["payee_info"] =
            json!({"identity": account.trim(), "identity_type": "ALIPAY_LOGON_ID", "name": name.trim()});
        self.call::<Transfer>("fund.trans.uni.transfer", transfer).await.map(Into::into)
    }

    async fn read_notice(&self, _: &HeaderMap, body: &[u8]) -> Outcome<Option<Notice>> {
        let Some(fields) = self.verified(body) else { return Ok(None) };
        let field = |name: &str| fields.get(name).map_or("", String::as_str);
        Ok(Some(if field("notify_type") == "fund_auth_freeze" && field("status") == "SUCCESS" {
            Notice::Paid(receipt(field("out_order_no"), field("auth_no"), field("amount"), true)?)
        } else if fields.contains_key("refund_fee") {
            Notice::Changed(field("out_biz_no").into())
        } else if is_paid(field("trade_status")) {
            Notice::Paid(receipt(field("out_trade_no"), field("trade_no"), field("total_amount"), false)?)
        } else {
            Notice::Other
        }))
    }

    async fn fetch_bill(&self, date: Date) -> Outcome<Vec<BillLine>> {
        self.download_bill(date).await
    }

    fn read_bill(&self, file: &[u8]) -> Result<Vec<BillLine>, Unreadable> {
        bill::read(file)
    }

    async fn test(&self) -> Outcome<()> {
        let theirs = if self.keys.public_key.is_some() { "public_key" } else { "alipay_certificate" };
        self.trade(&crypto::nonce()).await.map(drop).map_err(|failure| explain(failure, theirs))
    }
}

fn explain(failure: Failure, their_key: &'static str) -> Failure {
    match failure.code() {
        _ if Unverified::is(&failure) => failure.blame(
            their_key,
            "Alipay's answer does not match this key. Copy Alipay's own public key from the application's signing settings.",
            "支付宝的应答与所填的支付宝公钥不符。请到应用的“接口加签方式”里重新复制支付宝公钥。",
        ),
        code if code.contains("cert") => {
            let field = if code.contains("root") { "root_certificate" } else { "app_certificate" };
            let english = "Alipay does not know this certificate. Download it again from the application's signing settings.";
            failure.blame(field, english, "支付宝不认可这张证书。请到应用的“接口加签方式”里重新下载。")
        }
        code if code.contains("signature") => failure.blame(
            "private_key",
            "Alipay does not accept our signature. Use the private key whose public half is in the application's signing settings.",
            "支付宝不认可签名。请使用与应用“接口加签方式”里的应用公钥配对的私钥。",
        ),
        code if code.contains("app-id") || code.contains("permission") => failure.blame(
            "app_id",
            "Check the APPID, and that the application is live and has the payment products.",
            "请核对 APPID，并确认应用已上线、已开通支付产品。",
        ),
        _ => failure,
    }
}
