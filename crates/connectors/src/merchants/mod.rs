//! What WeChat Pay, Alipay and Stripe have in common. Every call can be repeated under the same reference.

pub mod alipay;
mod bills;
pub mod stripe;
pub mod wechat_pay;

use std::net::IpAddr;

use async_trait::async_trait;
use base::{Duration, Moment, Money, Name, Zone, words};
pub use bills::{BillLine, Movement, Unreadable};
use jiff::civil::Date;
use reqwest::header::HeaderMap;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Failure, Outcome};

words! {
    /// Where the guest is.
    #[derive(Default)]
    pub enum Scene {
        #[default]
        Desktop = "desktop",
        Mobile = "mobile",
        Wechat = "wechat",
        MiniProgram = "mini_program",
    }
}

impl Scene {
    pub fn is_in_wechat(self) -> bool {
        matches!(self, Self::Wechat | Self::MiniProgram)
    }
}

/// What the client needs in order to pay.
#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Checkout {
    /// Pay by calling `/sandbox/payments/{id}/succeed`.
    Sandbox,
    /// Nothing more is needed.
    Paid,
    /// Send the browser here. It comes back to the order's page.
    Redirect { url: String },
    /// Show this as a QR code.
    Qr { code: String },
    /// For WeChat's `getBrandWCPayRequest` or `wx.requestPayment`.
    WechatJsapi {
        app_id: String,
        timestamp: String,
        nonce: String,
        package: String,
        sign_type: String,
        pay_sign: String,
    },
    /// For WeChat's `openBusinessView` of type `wxpayScoreUse`.
    WechatScore { query: String },
}

/// A provider's word that it has taken money.
#[derive(Clone, Serialize, Deserialize)]
pub struct Receipt {
    pub reference: String,
    pub transaction_id: String,
    #[serde(deserialize_with = "Money::deserialize_computed")]
    pub amount: Money,
    /// The money stays with the guest until it is captured.
    pub is_frozen: bool,
}

pub enum Notice {
    Paid(Receipt),
    /// There is news of the payment, refund or transfer with this reference, to be had by asking.
    Changed(String),
    /// The refund with this reference has failed, perhaps after it was confirmed.
    RefundFailed(String),
    /// It is about something else.
    Other,
}

/// Of a refund, a capture or a transfer.
pub enum SendOutcome {
    /// With the provider's number for it.
    Confirmed(String),
    /// Accepted, and to be asked about later.
    Pending,
    /// The member must accept it in WeChat.
    Unconfirmed(Confirmation),
    /// It has not happened and never will under this reference, for the reason given.
    Declined(String),
    /// Somebody must put something right. It keeps its reference, since it may still happen.
    Stuck(String),
}

impl SendOutcome {
    /// A refusal does not prove that an earlier copy of the call has had no effect.
    pub fn or_stuck(outcome: Outcome<Self>) -> Outcome<Self> {
        match outcome {
            Err(refusal @ (Failure::Refused { .. } | Failure::SetUp { .. })) => Ok(Self::Stuck(refusal.to_string())),
            outcome => outcome,
        }
    }
}

/// For WeChat's `requestMerchantTransfer`.
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = TransferConfirmation)]
pub struct Confirmation {
    merchant_id: String,
    app_id: String,
    package: String,
}

/// A payment, as its provider knows it.
pub struct Attempt<'a> {
    pub reference: String,
    pub amount: Money,
    pub freezes: bool,
    /// What [`Merchant::start`] gave, or else [`Abilities::freeze_product`].
    pub handle: Option<&'a str>,
    /// The WeChat app that the guest was in.
    pub app_id: Option<&'a str>,
    /// The provider's number for the money, which a capture replaces.
    pub transaction_id: Option<&'a str>,
    /// The amount, or what was captured of it.
    pub taken: Money,
}

/// What starting a payment takes besides.
pub struct Invitation<'a> {
    pub scene: Scene,
    /// What the guest reads at the provider.
    pub subject: &'a str,
    pub shop: String,
    pub return_url: String,
    pub open_id: Option<&'a str>,
    pub address: IpAddr,
    pub created_at: Moment,
    pub expires_at: Moment,
}

impl Invitation<'_> {
    fn minutes(&self) -> i64 {
        self.expires_at.started_minutes_since(self.created_at).max(1)
    }
}

pub struct Started {
    pub checkout: Checkout,
    pub handle: Option<String>,
}

impl From<Checkout> for Started {
    fn from(checkout: Checkout) -> Self {
        Self { checkout, handle: None }
    }
}

/// Who a transfer goes to.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Payee {
    Wechat { app_id: String, open_id: String },
    Alipay { account: Name, name: Name },
}

#[async_trait]
pub trait Merchant: Send + Sync {
    async fn start(&self, attempt: &Attempt, invitation: &Invitation) -> Outcome<Started>;

    async fn query(&self, attempt: &Attempt) -> Outcome<Option<Receipt>>;

    /// Stops the attempt from being paid. Succeeds too if it has been.
    async fn close(&self, attempt: &Attempt) -> Outcome<()>;

    async fn refund(&self, attempt: &Attempt, reference: &str, amount: Money) -> Outcome<SendOutcome>;

    /// Takes `attempt.taken`, which may be nothing, of what is frozen, and releases the rest.
    async fn capture(&self, attempt: &Attempt, subject: &str) -> Outcome<SendOutcome>;

    async fn transfer(&self, reference: &str, amount: Money, payee: &Payee) -> Outcome<SendOutcome>;

    /// `None` if the provider did not sign it for this merchant.
    async fn read_notice(&self, headers: &HeaderMap, body: &[u8]) -> Outcome<Option<Notice>>;

    async fn fetch_bill(&self, date: Date) -> Outcome<Vec<BillLine>>;

    fn read_bill(&self, file: &[u8]) -> Result<Vec<BillLine>, Unreadable>;

    /// Tries the keys without moving money.
    async fn test(&self) -> Outcome<()>;
}

/// What a merchant account can do, known without its keys.
pub trait Abilities: Sync {
    fn serves(&self, scene: Scene) -> bool;

    /// How long frozen money can safely wait, if it can be frozen in this scene.
    fn freezes_for(&self, scene: Scene) -> Option<Duration>;

    /// The owner's PayScore service or Alipay product. A freeze keeps it as its handle, since it may be changed.
    fn freeze_product(&self) -> Option<&str> {
        None
    }

    fn transfers(&self) -> bool;

    /// The zone of the days that bills cover.
    fn zone(&self) -> Zone {
        Zone::mainland_china()
    }
}

/// What a merchant is told of this installation.
pub struct Home {
    pub notice_url: String,
    /// An ISO 4217 code.
    pub currency: String,
    pub decimals: u32,
}

impl Home {
    fn require_yuan(&self) -> Outcome<()> {
        let (english, chinese) = ("This provider takes only yuan.", "这个支付渠道只支持人民币。");
        crate::failure::require(self.currency == "CNY", "service", english, chinese)
    }
}

/// An answer that the provider's key does not vouch for. The call may still have had its effect.
#[derive(Debug)]
struct Unverified;

impl std::fmt::Display for Unverified {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("the answer's signature does not match the provider's key")
    }
}

impl From<Unverified> for Failure {
    fn from(unverified: Unverified) -> Self {
        Self::Unknown(anyhow::Error::msg(unverified))
    }
}

impl Unverified {
    fn is(failure: &Failure) -> bool {
        matches!(failure, Failure::Unknown(error) if error.is::<Self>())
    }
}

fn yuan(amount: Money) -> String {
    format!("{}.{:02}", amount.minor() / 100, amount.minor() % 100)
}

/// Reads a decimal number of major units, rounding what is finer than a minor one.
pub(crate) fn from_decimal(text: &str, decimals: u32) -> Option<Money> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    if whole.len() > 12 || fraction.len() > 8 {
        return None;
    }
    let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
    let size = Money::rounded(digits.abs() * 10_i128.pow(decimals), 10_i128.pow(fraction.len() as u32));
    Some(if digits < 0 { -size } else { size })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_read_exactly() {
        for (text, minor) in [("0.07", 7), ("80", 8000), ("-0.48000", -48), ("0.00500", 1), ("19.9", 1990)] {
            assert_eq!(from_decimal(text, 2), Some(Money::from_minor(minor)), "{text}");
        }
        for text in ["", ".", "1e3", "1,000.00", "1.-5", "9999999999999999999"] {
            assert_eq!(from_decimal(text, 2), None, "{text}");
        }
    }
}
