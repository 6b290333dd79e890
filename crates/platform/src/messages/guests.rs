//! Messages to guests, through the first of WeChat's two kinds and SMS that reaches them.

use std::sync::Arc;

use base::{Found, MemberId, Phone, Result, Word, words};
use connectors::{Code, Failure};
use db::params;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Audience, Delivery, Facts, Outgoing, Setting, Tried};
use crate::auth::wechat;
use crate::brand::Brand;
use crate::http::{Call, Json, Page};
use crate::services::{Service, ServiceAccount};
use crate::{App, Routes, Tx, routes};

/// In the order that they are tried in.
const CHANNELS: [Service; 3] = [Service::WechatOfficial, Service::WechatMiniProgram, Service::AliyunSms];

words! {
    pub enum GuestTopic {
        BookingConfirmed = "booking_confirmed",
        StartingSoon = "starting_soon",
        EndingSoon = "ending_soon",
        OvertimeBegun = "overtime_begun",
        Shortfall = "shortfall",
        Refund = "refund",
        PickupCode = "pickup_code",
        ReservationLapsed = "reservation_lapsed",
        BookDue = "book_due",
        BookOverdue = "book_overdue",
        CollectorComing = "collector_coming",
    }
}

impl GuestTopic {
    /// It warns of its `time`, once, and is of no use after that.
    fn is_warning(self) -> bool {
        matches!(self, Self::StartingSoon | Self::EndingSoon | Self::BookDue)
    }
}

words! {
    enum TemplateValue { Shop = "shop", Item = "item", Time = "time", Amount = "amount", Code = "code", Order = "order" }
}

/// One that the service has approved, and what goes into its blanks.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Template {
    pub topic: GuestTopic,
    id: Code,
    pub(crate) fields: Vec<TemplateField>,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TemplateField {
    /// Such as WeChat's `thing1`, or the name of an SMS variable.
    key: Code,
    value: TemplateValue,
}

impl Template {
    /// The services refuse a blank, so what a message lacks is filled from what it has.
    fn fill(&self, app: &App, facts: &Facts, setting: &Setting) -> Vec<(&str, String)> {
        let number = facts.order_id.map(base::OrderId::number).unwrap_or_default();
        let text = |value| match value {
            TemplateValue::Shop => setting.name.clone(),
            TemplateValue::Item => facts.item.clone().unwrap_or(setting.name.clone()),
            TemplateValue::Time => setting.time(facts.time.unwrap_or(app.clock.now())),
            TemplateValue::Amount => app.currency.written(facts.amount.unwrap_or_default()),
            TemplateValue::Code => facts.code.clone().unwrap_or(number.clone()),
            TemplateValue::Order => number.clone(),
        };
        self.fields.iter().map(|field| (&*field.key, text(field.value))).collect()
    }
}

impl App {
    /// Whether any service has a template for it. Ask before a query whose answer only a message needs.
    pub fn tells_guests(&self, topic: GuestTopic) -> bool {
        self.service_accounts().iter().any(|account| !account.retired && account.setup.template(topic).is_some())
    }
}

impl Tx {
    pub fn tell_guest(&mut self, member: MemberId, topic: GuestTopic, facts: impl FnOnce() -> Facts) {
        if !self.app.tells_guests(topic) {
            return;
        }
        let facts = facts();
        let occasion = facts.order_id.zip(facts.time).filter(|_| topic.is_warning());
        let once = occasion.map(|(order, time)| format!("{} {order} {time}", topic.word()));
        self.outgoing.push(Outgoing {
            member_id: Some(member),
            once,
            ..Outgoing::new(self, Audience::Guest, topic, facts.order_id, &facts)
        });
    }
}

/// Gives the last account that was tried.
pub(super) async fn send(app: &App, delivery: &Delivery) -> Result<(Option<Arc<ServiceAccount>>, Tried)> {
    let (topic, member): (GuestTopic, _) = (delivery.topic.to_word()?, delivery.member_id.found()?);
    let facts: Facts = serde_json::from_str(&delivery.content)?;
    if topic.is_warning() && facts.time <= Some(app.clock.now()) {
        return Ok((None, Tried::Withdrawn(Some("its time has passed"))));
    }
    let (setting, brand) = (Setting::of(app, facts.shop_id).await?, app.settings::<Brand>());
    let mut last = (None, Tried::Withdrawn(Some("no template reaches this guest")));
    for account in CHANNELS.into_iter().filter_map(|service| app.account_at(service, None)) {
        let Some(template) = account.setup.template(topic) else { continue };
        let fields = template.fill(app, &facts, &setting);
        let tried = if let Some(app_id) = account.app_id() {
            let Some(open_id) = wechat::open_id(&mut app.db.read().await?, member, app_id).await? else { continue };
            let path = facts.order_id.map_or("/".into(), |order| format!("/orders/{order}"));
            let sent =
                async { account.wechat(app)?.message(&open_id, &template.id, &fields, (brand.origin(), &path)).await };
            Tried::of(sent.await, |failure| matches!(failure, Failure::Unknown(_)))
        } else {
            let sql = "select phone from members where id = $1 and phone is not null";
            let Some::<Phone>(phone) = app.db.read().await?.value(sql, params![member]).await? else { continue };
            Tried::by_sms(async { account.sms(app)?.0.send(&phone, &template.id, &fields).await }.await)
        };
        drop(fields);
        last = (Some(account), tried);
        if matches!(last.1, Tried::Sent) {
            break;
        }
    }
    Ok(last)
}

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_message_templates))
}

#[derive(Serialize, ToSchema)]
struct MessageTemplate {
    topic: GuestTopic,
    id: Code,
}

/// Lists the mini-program's subscription templates, for asking a guest's consent.
#[utoipa::path(get, path = "/message-templates", tag = "services", responses((status = 200, body = Page<MessageTemplate>)))]
async fn list_message_templates(call: Call) -> Json<Page<MessageTemplate>> {
    let account = call.app.account_at(Service::WechatMiniProgram, None);
    let templates = account.iter().flat_map(|account| account.setup.templates());
    Json(Page::whole(
        templates.map(|template| MessageTemplate { topic: template.topic, id: template.id.clone() }).collect(),
    ))
}
