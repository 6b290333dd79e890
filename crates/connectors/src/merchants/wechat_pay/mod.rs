//! WeChat Pay's API v3.

mod bill;
mod score;
mod transfers;
mod wire;

use anyhow::Context;
use async_trait::async_trait;
use base::{Duration, Money, Zone, days};
use jiff::civil::Date;
use reqwest::header::HeaderMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

pub use self::bill::read as read_bill;
use super::{
    Abilities, Attempt, BillLine, Checkout, Home, Invitation, Merchant, Notice, Payee, Receipt, Scene, SendOutcome,
    Started, Unreadable, Unverified,
};
use crate::crypto::{self, PrivateKey, PublicKey};
use crate::failure::{require, unless};
use crate::{Code, Failure, Link, Outcome, Secret};

const KEY_LENGTH: usize = 32;
/// A description has at most 127 bytes.
const LONGEST_SUBJECT: usize = 31;

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = WechatPaySetup)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    pub merchant_id: Code,
    /// Of any app that is bound to the merchant. It is used outside WeChat.
    app_id: Code,
    /// Of the merchant's API certificate.
    certificate_serial: Code,
    #[serde(default, skip_serializing_if = "Secret::hide")]
    pub private_key: Secret,
    #[serde(default, skip_serializing_if = "Secret::hide")]
    pub api_v3_key: Secret,
    /// Without it and `public_key`, platform certificates are downloaded.
    public_key_id: Option<Code>,
    public_key: Option<String>,
    /// With it and `api_v2_key`, deposits are frozen.
    payscore_service_id: Option<Code>,
    #[serde(default, skip_serializing_if = "Secret::hide")]
    pub api_v2_key: Secret,
    /// With it, payouts can be withdrawn to WeChat.
    transfer_scene_id: Option<Code>,
}

impl Abilities for Keys {
    fn serves(&self, _: Scene) -> bool {
        true
    }

    fn freezes_for(&self, scene: Scene) -> Option<Duration> {
        (self.payscore_service_id.is_some() && scene.is_in_wechat()).then_some(days(180))
    }

    fn freeze_product(&self) -> Option<&str> {
        self.payscore_service_id.as_deref()
    }

    fn transfers(&self) -> bool {
        self.transfer_scene_id.is_some()
    }
}

pub struct WechatPay<'a> {
    keys: &'a Keys,
    link: Link<'a>,
    home: Home,
    private_key: PrivateKey,
    public_key: Option<PublicKey>,
}

impl<'a> WechatPay<'a> {
    pub fn new(keys: &'a Keys, link: Link<'a>, home: Home) -> Outcome<Self> {
        home.require_yuan()?;
        let private_key = PrivateKey::read(&keys.private_key)?;
        let v2_key = keys.payscore_service_id.as_ref().map(|_| ("api_v2_key", &keys.api_v2_key));
        for (field, key) in [("api_v3_key", &keys.api_v3_key)].into_iter().chain(v2_key) {
            require(
                key.needed(field)?.len() == KEY_LENGTH,
                field,
                "This key has 32 characters.",
                "这个密钥应为 32 位。",
            )?;
        }
        require(
            keys.public_key.is_some() == keys.public_key_id.is_some()
                && keys.public_key_id.as_ref().is_none_or(|id| id.starts_with("PUB_KEY_ID_")),
            "public_key_id",
            "Give both WeChat Pay's public key and its id, or neither. The id is shown beside the key under API security.",
            "微信支付公钥和公钥 ID 要么都填，要么都不填。公钥 ID 可在“API 安全”里的公钥旁边找到。",
        )?;
        let public_key = keys.public_key.as_deref().map(PublicKey::read).transpose()?;
        Ok(Self { keys, link, home, private_key, public_key })
    }

    fn order(&self, app_id: &str, reference: &str, amount: Money, subject: &str) -> Value {
        json!({
            "appid": app_id,
            "mchid": self.keys.merchant_id,
            "description": crate::cut(subject, LONGEST_SUBJECT),
            "out_trade_no": reference,
            "notify_url": self.home.notice_url,
            "amount": {"total": amount, "currency": "CNY"},
        })
    }

    async fn close_order(&self, reference: &str) -> Outcome<()> {
        let path = format!("/v3/pay/transactions/out-trade-no/{reference}/close");
        let closed = self.post(&path, json!({"mchid": self.keys.merchant_id})).await;
        unless(&["ORDER_PAID", "ORDERPAID", "ORDER_CLOSED", "ORDER_NOT_EXIST"], closed).map(drop)
    }

    fn jsapi(&self, app_id: &str, prepay_id: &str) -> Outcome<Checkout> {
        let (timestamp, nonce, package) =
            (crypto::timestamp().to_string(), crypto::nonce(), format!("prepay_id={prepay_id}"));
        let pay_sign = self.private_key.sign(format!("{app_id}\n{timestamp}\n{nonce}\n{package}\n").as_bytes())?;
        Ok(Checkout::WechatJsapi {
            app_id: app_id.into(),
            timestamp,
            nonce,
            package,
            sign_type: "RSA".into(),
            pay_sign,
        })
    }

    async fn try_keys(&self) -> Outcome<()> {
        if self.public_key.is_none() {
            self.download_certificates().await?;
        }
        let (reference, fen) = (crypto::nonce(), Money::from_minor(1));
        let order = self.order(&self.keys.app_id, &reference, fen, "Wuren");
        self.post("/v3/pay/transactions/native", order).await?;
        self.close_order(&reference).await
    }
}

#[derive(Deserialize)]
struct Prepaid {
    #[serde(alias = "h5_url", alias = "code_url")]
    prepay_id: String,
}

#[derive(Deserialize)]
struct Transaction {
    out_trade_no: String,
    transaction_id: Option<String>,
    trade_state: String,
    amount: Option<Amount>,
}

#[derive(Deserialize)]
struct Amount {
    total: Option<Money>,
}

impl Transaction {
    fn receipt(self) -> Outcome<Option<Receipt>> {
        if !matches!(&*self.trade_state, "SUCCESS" | "REFUND") {
            return Ok(None);
        }
        let (transaction_id, amount) =
            self.transaction_id.zip(self.amount.and_then(|amount| amount.total)).context("a payment has no amount")?;
        Ok(Some(Receipt { reference: self.out_trade_no, transaction_id, amount, is_frozen: false }))
    }
}

#[derive(Deserialize)]
struct Refund {
    refund_id: String,
    status: String,
}

impl From<Refund> for SendOutcome {
    fn from(Refund { refund_id, status }: Refund) -> Self {
        match &*status {
            "SUCCESS" => Self::Confirmed(refund_id),
            "CLOSED" => Self::Declined(status),
            "ABNORMAL" => Self::Stuck(status),
            _ => Self::Pending,
        }
    }
}

#[derive(Deserialize)]
struct Event {
    event_type: String,
    resource: wire::Sealed,
}

/// What the plain text of any event is about.
#[derive(Deserialize)]
struct About {
    #[serde(alias = "mch_id")]
    mchid: Option<String>,
    #[serde(alias = "out_order_no", alias = "out_bill_no")]
    out_refund_no: Option<String>,
}

#[async_trait]
impl Merchant for WechatPay<'_> {
    async fn start(&self, attempt: &Attempt, invitation: &Invitation) -> Outcome<Started> {
        if attempt.freezes {
            return self.start_score(attempt, invitation).await.map(Started::from);
        }
        let app_id = attempt.app_id.unwrap_or(&self.keys.app_id);
        let mut order = self.order(app_id, &attempt.reference, attempt.amount, invitation.subject);
        let expiry = Zone::mainland_china().local(invitation.expires_at);
        order["time_expire"] = json!(expiry.strftime("%Y-%m-%dT%H:%M:%S+08:00").to_string());
        let product = match invitation.scene {
            Scene::Desktop => "native",
            Scene::Mobile => {
                order["scene_info"] = json!({"payer_client_ip": invitation.address, "h5_info": {"type": "Wap"}});
                "h5"
            }
            Scene::Wechat | Scene::MiniProgram => {
                order["payer"] = json!({"openid": invitation.open_id});
                "jsapi"
            }
        };
        let Prepaid { prepay_id: given } =
            self.post(&format!("/v3/pay/transactions/{product}"), order).await?.json()?;
        Ok(Started::from(match invitation.scene {
            Scene::Desktop => Checkout::Qr { code: given },
            Scene::Mobile => {
                let url = given.parse().context("the H5 address cannot be read")?;
                Checkout::Redirect {
                    url: crate::http::with_query(url, &[("redirect_url", &invitation.return_url)]).into(),
                }
            }
            Scene::Wechat | Scene::MiniProgram => self.jsapi(app_id, &given)?,
        }))
    }

    async fn query(&self, attempt: &Attempt) -> Outcome<Option<Receipt>> {
        if attempt.freezes {
            return self.score_order(attempt).await?.map_or(Ok(None), score::Order::receipt);
        }
        let path = format!("/v3/pay/transactions/out-trade-no/{}?mchid={}", attempt.reference, self.keys.merchant_id);
        unless(&["ORDER_NOT_EXIST"], self.get(&path).await)?.map_or(Ok(None), Transaction::receipt)
    }

    async fn close(&self, attempt: &Attempt) -> Outcome<()> {
        if attempt.freezes { self.close_score(attempt).await } else { self.close_order(&attempt.reference).await }
    }

    async fn refund(&self, attempt: &Attempt, reference: &str, amount: Money) -> Outcome<SendOutcome> {
        let known = self.get::<Refund>(&format!("/v3/refund/domestic/refunds/{reference}")).await;
        if let Some(refund) = unless(&["RESOURCE_NOT_EXISTS"], known)? {
            return Ok(refund.into());
        }
        let refund = json!({
            "transaction_id": attempt.transaction_id,
            "out_refund_no": reference,
            "notify_url": self.home.notice_url,
            "amount": {"refund": amount, "total": attempt.taken, "currency": "CNY"},
        });
        let made = self.post("/v3/refund/domestic/refunds", refund).await?;
        Ok(made.json::<Refund>()?.into())
    }

    async fn capture(&self, attempt: &Attempt, subject: &str) -> Outcome<SendOutcome> {
        self.complete_score(attempt, subject).await
    }

    async fn transfer(&self, reference: &str, amount: Money, payee: &Payee) -> Outcome<SendOutcome> {
        self.send_transfer(reference, amount, payee).await
    }

    async fn read_notice(&self, headers: &HeaderMap, body: &[u8]) -> Outcome<Option<Notice>> {
        if !self.is_genuine(headers, body).await? {
            return Ok(None);
        }
        let Event { event_type, resource } = serde_json::from_slice(body)?;
        let plain = self.unseal(resource)?;
        let About { mchid, out_refund_no: reference } = serde_json::from_slice(&plain)?;
        if mchid.is_some_and(|merchant| merchant != *self.keys.merchant_id) {
            return Ok(None);
        }
        let receipt = match &*event_type {
            "TRANSACTION.SUCCESS" => serde_json::from_slice::<Transaction>(&plain)?.receipt()?,
            "PAYSCORE.USER_CONFIRM" => serde_json::from_slice::<score::Order>(&plain)?.receipt()?,
            _ => None,
        };
        Ok(Some(receipt.map(Notice::Paid).or(reference.map(Notice::Changed)).unwrap_or(Notice::Other)))
    }

    async fn fetch_bill(&self, date: Date) -> Outcome<Vec<BillLine>> {
        self.download_bill(date).await
    }

    fn read_bill(&self, file: &[u8]) -> Result<Vec<BillLine>, Unreadable> {
        bill::read(file, &self.keys.merchant_id)
    }

    async fn test(&self) -> Outcome<()> {
        self.try_keys().await.map_err(explain)
    }
}

fn explain(failure: Failure) -> Failure {
    match failure.code() {
        _ if Unverified::is(&failure) => failure.blame(
            "public_key",
            "WeChat Pay's answer does not match this public key and its id. Download the key again under API security, and check this server's clock.",
            "微信支付的应答与所填的公钥或公钥 ID 不符。请到“API 安全”重新下载微信支付公钥，并检查服务器的时间。",
        ),
        "SIGN_ERROR" => failure.blame(
            "private_key",
            "WeChat Pay does not accept our signature. The private key and the serial number must be those of one API certificate of this merchant.",
            "微信支付不认可签名。私钥和证书序列号必须来自该商户号的同一张 API 证书。",
        ),
        "APPID_MCHID_NOT_MATCH" => failure.blame(
            "app_id",
            "This AppID is not bound to the merchant. Bind it under Products, AppID accounts.",
            "这个 AppID 还没有与商户号绑定。请到“产品中心 - AppID 账号管理”里绑定。",
        ),
        "NO_AUTH" | "MCH_NOT_EXISTS" => failure.blame(
            "merchant_id",
            "Check the merchant number, and that Native payment is switched on under Products.",
            "请核对商户号，并确认已在“产品中心”开通 Native 支付。",
        ),
        "RESOURCE_NOT_EXISTS" => failure.blame(
            "public_key",
            "This merchant has no platform certificate. Enter WeChat Pay's public key and its id.",
            "该商户号没有平台证书，请填写微信支付公钥和公钥 ID。",
        ),
        _ => failure,
    }
}
