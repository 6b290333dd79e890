//! Whether guests can sign in and pay, and staff hear of trouble. No outside service is called.

use anyhow::Result;
use base::{AsJson, Phrase, ShopId};
use db::params;
use platform::App;
use platform::messages::StaffTopic;
use platform::services::Service;
use serde::Deserialize;

use super::report::{Report, naming};

/// The part of an account's set-up that says what staff want to hear of.
#[derive(Deserialize)]
struct Listener {
    #[serde(default)]
    topics: Vec<StaffTopic>,
}

pub async fn examine(app: &App, report: &mut Report) -> Result<()> {
    let connection = &mut app.db.read().await?;
    // Collecting scrap pays money out, and need not take any.
    let sql = "select id, name, id in (select shop_id from collectors where not retired) and id not in (
                   select shop_id from spaces where not retired union select shop_id from cabinets where not retired
                   union select shop_id from stocks where not retired)
               from shops where not retired order by id";
    let shops: Vec<(ShopId, String, bool)> = connection.rows(sql, params![]).await?;

    let accounts = app.service_accounts();
    let is_paid = |shop| accounts.iter().any(|account| account.serves(shop) && account.setup.abilities().is_some());
    let unpaid = shops.iter().filter(|(id, _, only_collects)| !only_collects && !is_paid(Some(*id)));
    let unpaid = Vec::from_iter(unpaid.map(|(_, name, _)| name.clone()));
    let problem = match shops.is_empty() {
        true => (!is_paid(None)).then(|| Phrase::new("Guests cannot pay.", "顾客还不能付款。")),
        false => naming("Guests cannot pay at", "顾客在这些门店还不能付款", &unpaid),
    };
    if let Some(problem) = problem {
        report.block(
            problem,
            Phrase::new(
                "Under Services, set up WeChat Pay, Alipay or Stripe, and test it.",
                "请在“服务接入”里接入微信支付、支付宝或 Stripe，并测试一下。",
            ),
        );
    }

    if app.account_at(Service::AliyunSms, None).is_none() {
        report.block(
            Phrase::new(
                "Guests cannot sign in, because nothing texts them a code.",
                "没有短信服务发验证码，顾客无法登录。",
            ),
            Phrase::new(
                "Under Services, set up Aliyun SMS, and test it.",
                "请在“服务接入”里接入阿里云短信，并测试一下。",
            ),
        );
    }

    let sql = "select name from service_accounts where not retired and secrets is null and service <> $1 order by id";
    let keyless = connection.column(sql, params![Service::StaffSms]).await?;
    if let Some(problem) =
        naming("These accounts lost their secrets with the old key", "更换密钥文件后，这些账户的密钥丢失了", &keyless)
    {
        report.block(problem, Phrase::new("Enter them again under Services.", "请在“服务接入”里重新填写。"));
    }

    let sql = "select shop_id, setup from service_accounts where not retired";
    let mut listeners: Vec<(Option<ShopId>, AsJson<Listener>)> = connection.rows(sql, params![]).await?;
    listeners.retain(|(_, listener)| listener.0.topics.contains(&StaffTopic::Alert));
    let is_heard = |id| listeners.iter().any(|(shop, _)| shop.is_none_or(|shop| shop == id));
    let unheard = Vec::from_iter(shops.iter().filter(|(id, ..)| !is_heard(*id)).map(|(_, name, _)| name.clone()));
    if let Some(problem) = naming(
        "Alerts, such as a door that does not open, reach nobody's phone from",
        "这些门店出现门打不开之类的告警时，不会通知到任何人的手机",
        &unheard,
    ) {
        report.warn(
            problem,
            Phrase::new(
                "Under Services, set up a WeCom, DingTalk or Feishu robot, or texts to staff, and have it report alerts.",
                "请在“服务接入”里接入企业微信、钉钉或飞书机器人，或者员工短信，并勾选告警。",
            ),
        );
    }
    Ok(())
}
