//! Messages to staff, by group robot or SMS. A listener who waits hears only of alerts that nobody has taken up.

use base::{Language, Phone, Phrase, Result, minutes, words};
use connectors::{Failure, Outcome};
use db::params;
use serde::{Deserialize, Serialize};

use super::{Audience, Delivery, Facts, Outgoing, Setting, Tried};
use crate::alerts::AlertId;
use crate::brand::Brand;
use crate::services::{Service, ServiceAccount, Setup};
use crate::{App, Tx};

words! {
    pub enum StaffTopic {
        /// Every alert that has no topic of its own.
        Alert = "alert",
        NewOrder = "new_order",
        Cleaning = "cleaning",
        ServiceCall = "service_call",
        Dispute = "dispute",
        RefundFailed = "refund_failed",
    }
}

impl StaffTopic {
    pub(crate) fn is_alert(self) -> bool {
        !matches!(self, Self::NewOrder | Self::Cleaning)
    }
}

#[derive(Serialize, Deserialize)]
struct Message {
    english: String,
    chinese: String,
    facts: Facts,
    /// Each number has a delivery of its own, so that a retry texts nobody twice.
    phone: Option<Phone>,
    waited_minutes: u32,
}

impl Tx {
    pub fn tell_staff(&mut self, topic: StaffTopic, shop: base::ShopId, message: impl Fn() -> (Phrase, Facts)) {
        self.tell_listeners(topic, Some(shop), None, message);
    }

    pub(crate) fn tell_listeners(
        &mut self,
        topic: StaffTopic,
        shop: Option<base::ShopId>,
        alert: Option<AlertId>,
        message: impl Fn() -> (Phrase, Facts),
    ) {
        for account in self.app.service_accounts().iter().filter(|account| account.serves(shop)) {
            let Some((_, waited_minutes)) = account.setup.interests().filter(|(topics, _)| topics.contains(&topic))
            else {
                continue;
            };
            let phones = match &account.setup {
                Setup::StaffSms(sms) => sms.phones.iter().cloned().map(Some).collect(),
                _ => vec![None],
            };
            for phone in phones {
                let (title, facts) = message();
                let [english, chinese] =
                    [Language::English, Language::Chinese].map(|language| title.in_language(language).into());
                let message =
                    Message { english, chinese, facts: Facts { shop_id: shop, ..facts }, phone, waited_minutes };
                self.outgoing.push(Outgoing {
                    account_id: Some(account.id),
                    alert_id: alert.filter(|_| waited_minutes > 0),
                    delay: minutes(waited_minutes.into()),
                    ..Outgoing::new(self, Audience::Staff, topic, message.facts.order_id, &message)
                });
            }
        }
    }
}

impl Message {
    fn title(&self, language: Language) -> String {
        let title = if language == Language::Chinese { &self.chinese } else { &self.english };
        self.facts.item.as_ref().map_or(title.clone(), |item| format!("{title} · {item}"))
    }

    fn text(&self, app: &App, setting: &Setting) -> String {
        let (Self { facts, waited_minutes: waited, .. }, language) = (self, setting.language);
        let worded = |english: String, chinese: String| Phrase::new(english, chinese).in_language(language).to_owned();
        let origin = app.settings::<Brand>().origin().map(String::from);
        let lines = [
            Some(format!("[{}] {}", setting.name, self.title(language))),
            (*waited > 0).then(|| {
                worded(
                    format!("Nobody has taken this up for {waited} minutes."),
                    format!("已经 {waited} 分钟没有人处理。"),
                )
            }),
            facts.order_id.map(|order| worded(format!("Order {}", order.number()), format!("订单 {}", order.number()))),
            facts.amount.map(|amount| format!("{} {}", app.currency.written(amount), app.currency.code())),
            origin.map(|origin| format!("{origin}/work")),
            // Last, since a long text is cut at its end.
            facts.note.clone(),
        ];
        Vec::from_iter(lines.into_iter().flatten()).join("\n")
    }
}

async fn text(app: &App, phone: &Phone, shop: &str, title: &str) -> Outcome<()> {
    let missing = || {
        Failure::fix(
            "phones",
            "First set up Aliyun SMS, with its template for staff.",
            "请先设置阿里云短信，并填写发给员工的模板。",
        )
    };
    let account = app.account_at(Service::AliyunSms, None).ok_or_else(missing)?;
    let (sms, setup) = account.sms(app)?;
    sms.send(
        phone,
        setup.staff_template.as_ref().ok_or_else(missing)?,
        &[("shop", shop.into()), ("title", title.into())],
    )
    .await
}

pub(super) async fn send(app: &App, delivery: &Delivery) -> Result<Tried> {
    let Some(account) = delivery.account(app) else { return Ok(Tried::Withdrawn(Some("the account is retired"))) };
    let sql = "select 1 from alerts where id = $1 and (acknowledged_at is not null or resolved_at is not null)";
    if app.db.read().await?.exists(sql, params![delivery.alert_id]).await? {
        return Ok(Tried::Withdrawn(None));
    }
    let message: Message = serde_json::from_str(&delivery.content)?;
    let setting = Setting::of(app, message.facts.shop_id).await?;
    Ok(match &message.phone {
        Some(phone) => Tried::by_sms(text(app, phone, &setting.name, &message.title(setting.language)).await),
        None => Tried::of(
            async { account.robot()?.say(account.link(app), &message.text(app, &setting)).await }.await,
            |_| true,
        ),
    })
}

pub async fn test(app: &App, account: &ServiceAccount, language: Language) -> Outcome<()> {
    let greeting =
        Phrase::new("This is a test. Messages will arrive here.", "这是一条测试消息，以后的通知会发到这里。");
    let Setup::StaffSms(sms) = &account.setup else {
        return account.robot()?.say(account.link(app), greeting.in_language(language)).await;
    };
    for phone in &sms.phones {
        text(app, phone, &account.name, greeting.in_language(language)).await?;
    }
    Ok(())
}
