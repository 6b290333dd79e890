//! What an owner enters for each service.

use base::{FreeText, Name, Phone, Result, ensure_valid, words};
use connectors::merchants::{Abilities, alipay, stripe, wechat_pay};
use connectors::vouchers::{douyin, meituan};
use connectors::{Code, Secret, faces, recorders, tencent_faceid, ttlock};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::messages::{GuestTopic, StaffTopic, Template, WebhookEvent};

const MOST_PHONES: usize = 10;
const MOST_FIELDS: usize = 10;
const LONGEST_WAIT_MINUTES: u32 = 24 * 60;

words! {
    pub enum Service {
        WechatPay = "wechat_pay",
        Alipay = "alipay",
        Stripe = "stripe",
        WechatOfficial = "wechat_official",
        WechatMiniProgram = "wechat_mini_program",
        AliyunSms = "aliyun_sms",
        Wecom = "wecom",
        Dingtalk = "dingtalk",
        Feishu = "feishu",
        StaffSms = "staff_sms",
        Meituan = "meituan",
        Douyin = "douyin",
        Ttlock = "ttlock",
        TencentFaceid = "tencent_faceid",
        Compreface = "compreface",
        Mediamtx = "mediamtx",
        Frigate = "frigate",
        Webhook = "webhook",
    }
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = ServiceSetup)]
#[serde(tag = "service", rename_all = "snake_case")]
pub enum Setup {
    WechatPay(wechat_pay::Keys),
    Alipay(alipay::Keys),
    Stripe(stripe::Keys),
    WechatOfficial(WechatSetup),
    WechatMiniProgram(WechatSetup),
    AliyunSms(SmsSetup),
    Wecom(RobotSetup),
    Dingtalk(RobotSetup),
    Feishu(RobotSetup),
    StaffSms(StaffSmsSetup),
    Meituan(meituan::Keys),
    Douyin(douyin::Keys),
    Ttlock(ttlock::Keys),
    TencentFaceid(tencent_faceid::Keys),
    Compreface(faces::Keys),
    Mediamtx(recorders::Keys),
    Frigate(recorders::Keys),
    Webhook(WebhookSetup),
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WechatSetup {
    pub app_id: Code,
    #[serde(default, skip_serializing_if = "Secret::hide")]
    pub secret: Secret,
    #[serde(default)]
    pub templates: Vec<Template>,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SmsSetup {
    pub access_key_id: Code,
    #[serde(default, skip_serializing_if = "Secret::hide")]
    pub access_key_secret: Secret,
    pub sign_name: Name,
    /// For sign-in codes, with the variable `code`.
    pub code_template: Code,
    /// The same for numbers outside the mainland, which cannot sign in without it.
    pub foreign_code_template: Option<Code>,
    /// For staff, with the variables `shop` and `title`.
    pub staff_template: Option<Code>,
    #[serde(default)]
    pub templates: Vec<Template>,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RobotSetup {
    #[serde(default, skip_serializing_if = "Secret::hide")]
    pub url: Secret,
    /// For signing, which WeCom does not have.
    #[serde(default, skip_serializing_if = "Secret::hide")]
    pub secret: Secret,
    topics: Vec<StaffTopic>,
    /// Above 0, only alerts that nobody has acknowledged or resolved for this long.
    #[serde(default)]
    after_minutes: u32,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StaffSmsSetup {
    pub phones: Vec<Phone>,
    topics: Vec<StaffTopic>,
    /// Above 0, only alerts that nobody has acknowledged or resolved for this long.
    #[serde(default)]
    after_minutes: u32,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WebhookSetup {
    pub url: FreeText,
    /// `whsec_` and then 24 to 64 bytes in Base64.
    #[serde(default, skip_serializing_if = "Secret::hide")]
    pub secret: Secret,
    pub events: Vec<WebhookEvent>,
    #[serde(default)]
    pub allow_private: bool,
}

impl Service {
    /// Whether all of a shop's accounts are used, and not just one.
    pub(super) fn is_listener(self) -> bool {
        matches!(self, Self::Wecom | Self::Dingtalk | Self::Feishu | Self::StaffSms | Self::Webhook)
    }

    /// Whether an account belongs to one shop, where that is not the owner's choice.
    pub(super) fn is_per_shop(self) -> Option<bool> {
        match self {
            Self::WechatOfficial | Self::WechatMiniProgram | Self::AliyunSms => Some(false),
            Self::Meituan | Self::Douyin => Some(true),
            _ => None,
        }
    }
}

impl Setup {
    pub fn service(&self) -> Service {
        match self {
            Self::WechatPay(_) => Service::WechatPay,
            Self::Alipay(_) => Service::Alipay,
            Self::Stripe(_) => Service::Stripe,
            Self::WechatOfficial(_) => Service::WechatOfficial,
            Self::WechatMiniProgram(_) => Service::WechatMiniProgram,
            Self::AliyunSms(_) => Service::AliyunSms,
            Self::Wecom(_) => Service::Wecom,
            Self::Dingtalk(_) => Service::Dingtalk,
            Self::Feishu(_) => Service::Feishu,
            Self::StaffSms(_) => Service::StaffSms,
            Self::Meituan(_) => Service::Meituan,
            Self::Douyin(_) => Service::Douyin,
            Self::Ttlock(_) => Service::Ttlock,
            Self::TencentFaceid(_) => Service::TencentFaceid,
            Self::Compreface(_) => Service::Compreface,
            Self::Mediamtx(_) => Service::Mediamtx,
            Self::Frigate(_) => Service::Frigate,
            Self::Webhook(_) => Service::Webhook,
        }
    }

    pub(super) fn secrets(&mut self) -> Vec<(&'static str, &mut Secret)> {
        match self {
            Self::WechatPay(wechat_pay::Keys { private_key, api_v3_key, api_v2_key, .. }) => {
                vec![("private_key", private_key), ("api_v3_key", api_v3_key), ("api_v2_key", api_v2_key)]
            }
            Self::Alipay(keys) => vec![("private_key", &mut keys.private_key)],
            Self::Stripe(stripe::Keys { secret_key, webhook_secret, .. }) => {
                vec![("secret_key", secret_key), ("webhook_secret", webhook_secret)]
            }
            Self::WechatOfficial(app) | Self::WechatMiniProgram(app) => vec![("secret", &mut app.secret)],
            Self::AliyunSms(sms) => vec![("access_key_secret", &mut sms.access_key_secret)],
            Self::Wecom(robot) | Self::Dingtalk(robot) | Self::Feishu(robot) => {
                vec![("url", &mut robot.url), ("secret", &mut robot.secret)]
            }
            Self::StaffSms(_) => Vec::new(),
            Self::Meituan(meituan::Keys { sign_key, auth_token, .. }) => {
                vec![("sign_key", sign_key), ("auth_token", auth_token)]
            }
            Self::Douyin(keys) => vec![("client_secret", &mut keys.client_secret)],
            Self::Ttlock(keys) => vec![("client_secret", &mut keys.client_secret), ("password", &mut keys.password)],
            Self::TencentFaceid(keys) => vec![("secret_key", &mut keys.secret_key)],
            Self::Compreface(keys) => vec![("api_key", &mut keys.api_key)],
            Self::Mediamtx(keys) | Self::Frigate(keys) => vec![("password", &mut keys.password)],
            Self::Webhook(webhook) => vec![("secret", &mut webhook.secret)],
        }
    }

    /// The field that says whose money it is. Refunds must go on reaching that merchant.
    pub(super) fn merchant_id(&self) -> Option<(&'static str, &Code)> {
        match self {
            Self::WechatPay(keys) => Some(("setup.merchant_id", &keys.merchant_id)),
            Self::Alipay(keys) => Some(("setup.app_id", &keys.app_id)),
            _ => None,
        }
    }

    /// `None` unless it takes payments.
    pub fn abilities(&self) -> Option<&dyn Abilities> {
        match self {
            Self::WechatPay(keys) => Some(keys),
            Self::Alipay(keys) => Some(keys),
            Self::Stripe(keys) => Some(keys),
            _ => None,
        }
    }

    pub(crate) fn templates(&self) -> &[Template] {
        match self {
            Self::WechatOfficial(app) | Self::WechatMiniProgram(app) => &app.templates,
            Self::AliyunSms(sms) => &sms.templates,
            _ => &[],
        }
    }

    pub(crate) fn template(&self, topic: GuestTopic) -> Option<&Template> {
        self.templates().iter().find(|template| template.topic == topic)
    }

    /// What its staff want to hear of, and after how many minutes.
    pub(crate) fn interests(&self) -> Option<(&[StaffTopic], u32)> {
        match self {
            Self::Wecom(robot) | Self::Dingtalk(robot) | Self::Feishu(robot) => {
                Some((&robot.topics, robot.after_minutes))
            }
            Self::StaffSms(sms) => Some((&sms.topics, sms.after_minutes)),
            _ => None,
        }
    }

    /// The rules that are ours. The keys are checked by their connectors.
    pub(super) fn validate(&self) -> Result<()> {
        let is_usable = |template: &Template| {
            template.fields.len() <= MOST_FIELDS
                && self.templates().iter().filter(|other| other.topic == template.topic).count() == 1
        };
        ensure_valid(
            self.templates().iter().all(is_usable),
            "setup.templates",
            "Each message has one template, with at most 10 fields.",
            "每种消息只能有一个模板，每个模板最多 10 个字段。",
        )?;
        if let Some((topics, after_minutes)) = self.interests() {
            ensure_valid(!topics.is_empty(), "setup.topics", "Choose at least one.", "请至少选择一项。")?;
            ensure_valid(
                after_minutes == 0
                    || after_minutes <= LONGEST_WAIT_MINUTES && topics.iter().all(|topic| topic.is_alert()),
                "setup.after_minutes",
                "Only alerts can wait, and for at most 1,440 minutes. New orders and cleaning go out at once.",
                "只有告警可以延后通知，最长 1440 分钟；新订单和保洁任务只能立即通知。",
            )?;
        }
        match self {
            Self::StaffSms(StaffSmsSetup { phones, .. }) => ensure_valid(
                (1..=MOST_PHONES).contains(&phones.len()),
                "setup.phones",
                "Give 1 to 10 numbers.",
                "请填写 1 到 10 个手机号。",
            ),
            Self::Webhook(webhook) => {
                ensure_valid(!webhook.events.is_empty(), "setup.events", "Choose at least one.", "请至少选择一项。")
            }
            _ => Ok(()),
        }
    }
}
