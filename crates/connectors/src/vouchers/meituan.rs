//! Meituan's and Dianping's vouchers.

use anyhow::{Context, anyhow};
use async_trait::async_trait;
use base::{Duration, minutes};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::{Handle, Id, Prepared, VoucherPlatform, unless_refused};
use crate::{Code, Failure, Link, Outcome, Secret, crypto, http};

/// Who Meituan's records say has redeemed a voucher.
const OPERATOR: &str = "wuren";

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = MeituanSetup)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    developer_id: Code,
    #[serde(default, skip_serializing_if = "Secret::hide")]
    pub sign_key: Secret,
    /// The shop's `appAuthToken`.
    #[serde(default, skip_serializing_if = "Secret::hide")]
    pub auth_token: Secret,
}

pub struct Meituan<'a> {
    link: Link<'a>,
    developer_id: &'a str,
    sign_key: &'a str,
    auth_token: &'a str,
}

#[derive(Deserialize)]
struct Answer<T> {
    code: Id,
    msg: Option<String>,
    data: Option<T>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Deal {
    deal_id: Id,
    deal_group_id: Option<Id>,
}

impl<'a> Meituan<'a> {
    pub fn new(keys: &'a Keys, link: Link<'a>) -> Outcome<Self> {
        let (sign_key, auth_token) = (keys.sign_key.needed("sign_key")?, keys.auth_token.needed("auth_token")?);
        Ok(Self { link, developer_id: &keys.developer_id, sign_key, auth_token })
    }

    async fn call<T: DeserializeOwned>(&self, action: &str, biz: Value) -> Outcome<Option<T>> {
        // In the order that they are signed in.
        let mut fields = vec![
            ("appAuthToken", self.auth_token.to_owned()),
            ("biz", biz.to_string()),
            ("businessId", "58".into()),
            ("charset", "utf-8".into()),
            ("developerId", self.developer_id.into()),
            ("timestamp", crypto::timestamp().to_string()),
            ("version", "2".into()),
        ];
        let signed = fields.iter().fold(self.sign_key.to_owned(), |signed, (name, value)| signed + name + value);
        fields.push(("sign", crypto::sha1_hex(signed.as_bytes())));
        let reply =
            http::send(http::post_form(self.link.url("meituan", &format!("/ddzh/tuangou/receipt/{action}"))?, fields)?)
                .await?;
        let Answer::<IgnoredAny> { code, msg, .. } = reply.json()?;
        let refusal = Failure::refused(String::from(code), msg.unwrap_or_default());
        match refusal.code() {
            "OP_SUCCESS" => Ok(reply.json::<Answer<T>>()?.data),
            code if ["TIMEOUT", "SYSTEM", "REMOTE", "LIMIT"].iter().any(|word| code.contains(word)) => {
                Err(anyhow!("{refusal}").into())
            }
            code if code.contains("SIGN") => Err(refusal.blame(
                "sign_key",
                "Meituan does not accept our signature. Check the developer id and its sign key.",
                "美团不认可签名。请核对开发者 ID 和 SignKey。",
            )),
            code if code.starts_with("OP_") || code.starts_with("UNAUTH") => Err(refusal.blame(
                "auth_token",
                "Meituan does not accept this shop's authorisation. Authorise the shop again, and enter the new token.",
                "美团不接受这家门店的授权。请重新授权门店，并填写新的授权令牌。",
            )),
            _ => Err(refusal),
        }
    }
}

fn by_operator(mut biz: Value) -> Value {
    (biz["appShopAccount"], biz["appShopAccountName"]) = (json!(OPERATOR), json!(OPERATOR));
    biz
}

#[async_trait]
impl VoucherPlatform for Meituan<'_> {
    async fn prepare(&self, code: &str) -> Outcome<Option<Prepared>> {
        if !code.bytes().all(|letter| letter.is_ascii_alphanumeric()) {
            return Ok(None);
        }
        let Some(deal) = unless_refused(self.call::<Deal>("prepare", json!({"receiptCode": code})).await)? else {
            return Ok(None);
        };
        let Deal { deal_id, deal_group_id } = deal.context("a voucher has no deal")?;
        let deal_ids: Vec<String> = [deal_id].into_iter().chain(deal_group_id).map(Into::into).collect();
        let handle =
            Handle { code: code.into(), request: crypto::nonce(), id: deal_ids[0].clone(), ..Handle::default() };
        Ok(Some(Prepared { deal_ids, handle }))
    }

    async fn consume(&self, handle: &Handle) -> Outcome<Handle> {
        let biz = by_operator(json!({"receiptCode": handle.code, "count": 1, "requestId": handle.request}));
        self.call::<IgnoredAny>("consume", biz).await.map(|_| handle.clone())
    }

    async fn consumed(&self, handle: &Handle) -> Outcome<Option<Handle>> {
        let found = unless_refused(self.call::<IgnoredAny>("getconsumed", json!({"receiptCode": handle.code})).await)?;
        Ok(found.flatten().map(|_| handle.clone()))
    }

    async fn reverse(&self, handle: &Handle) -> Outcome<()> {
        let biz = by_operator(json!({"receiptCode": handle.code, "dealId": handle.id}));
        self.call::<IgnoredAny>("reverseconsume", biz).await.map(drop)
    }

    fn reversible_for(&self) -> Duration {
        minutes(10)
    }
}
