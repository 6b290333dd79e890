//! The connector that each account's keys make.

use anyhow::anyhow;
use base::{Phrase, Word};
use connectors::aliyun_sms::AliyunSms;
use connectors::faces::Compreface;
use connectors::merchants::alipay::Alipay;
use connectors::merchants::stripe::Stripe;
use connectors::merchants::wechat_pay::WechatPay;
use connectors::merchants::{Home, Merchant};
use connectors::recorders::Recorder;
use connectors::recorders::frigate::Frigate;
use connectors::recorders::mediamtx::Mediamtx;
use connectors::robots::{Maker, Robot};
use connectors::tencent_faceid::TencentFaceid;
use connectors::ttlock::Ttlock;
use connectors::vouchers::VoucherPlatform;
use connectors::vouchers::douyin::Douyin;
use connectors::vouchers::meituan::Meituan;
use connectors::webhooks::Endpoint;
use connectors::wechat::WechatApp;
use connectors::{Failure, Outcome};

use super::setup::SmsSetup;
use super::{Service, ServiceAccount, Setup};
use crate::brand::Brand;
use crate::http::PREFIX;
use crate::{App, messages, uploads};

impl App {
    /// TTLock signs nothing, so its notices come to a secret address. An application has one for all its accounts.
    pub fn ttlock_notice_key(&self) -> String {
        hex::encode(&self.vault.sign(b"ttlock notices")[..20])
    }
}

fn ensure_no_demo(app: &App) -> Outcome<()> {
    let (english, chinese) =
        ("A demo is open to all, so it calls no server of yours.", "演示环境人人可用，因此不会连接你的服务器。");
    if app.config.demo { Err(Failure::fix("url", english, chinese)) } else { Ok(()) }
}

impl ServiceAccount {
    fn is_not(&self, kind: &str) -> Failure {
        anyhow!("{} is not {kind}", self.setup.service().word()).into()
    }

    /// Where its provider sends notices.
    pub(super) fn notice_url(&self, app: &App) -> Option<String> {
        let path = match self.setup {
            Setup::Ttlock(_) => format!("ttlock-notices/{}", app.ttlock_notice_key()),
            _ => self.setup.abilities().map(|_| format!("payment-notices/{}", self.id))?,
        };
        Some(format!("{}{PREFIX}/{path}", app.settings::<Brand>().origin()?))
    }

    pub fn merchant<'a>(&'a self, app: &'a App) -> Outcome<Box<dyn Merchant + 'a>> {
        let notice_url = self.notice_url(app).unwrap_or_default();
        let (link, home) = (
            self.link(app),
            Home { notice_url, currency: app.currency.code().into(), decimals: app.currency.decimals() },
        );
        Ok(match &self.setup {
            Setup::WechatPay(keys) => Box::new(WechatPay::new(keys, link, home)?),
            Setup::Alipay(keys) => Box::new(Alipay::new(keys, link, home)?),
            Setup::Stripe(keys) => Box::new(Stripe::new(keys, link, home)?),
            _ => return Err(self.is_not("a payment provider")),
        })
    }

    pub fn voucher_platform<'a>(&'a self, app: &'a App) -> Outcome<Box<dyn VoucherPlatform + 'a>> {
        Ok(match &self.setup {
            Setup::Meituan(keys) => Box::new(Meituan::new(keys, self.link(app))?),
            Setup::Douyin(keys) => Box::new(Douyin::new(keys, self.link(app))?),
            _ => return Err(self.is_not("a voucher platform")),
        })
    }

    pub fn ttlock<'a>(&'a self, app: &'a App) -> Outcome<Ttlock<'a>> {
        let Setup::Ttlock(keys) = &self.setup else { return Err(self.is_not("TTLock")) };
        Ttlock::new(keys, self.link(app))
    }

    pub(crate) fn faceid<'a>(&'a self, app: &'a App) -> Outcome<TencentFaceid<'a>> {
        let Setup::TencentFaceid(keys) = &self.setup else { return Err(self.is_not("Tencent FaceID")) };
        TencentFaceid::new(keys, self.link(app))
    }

    pub(crate) fn compreface(&self, app: &App) -> Outcome<Compreface<'_>> {
        let Setup::Compreface(keys) = &self.setup else { return Err(self.is_not("CompreFace")) };
        ensure_no_demo(app)?;
        Compreface::new(keys)
    }

    pub fn recorder<'a>(&'a self, app: &'a App) -> Outcome<Box<dyn Recorder + 'a>> {
        ensure_no_demo(app)?;
        Ok(match &self.setup {
            Setup::Mediamtx(keys) => Box::new(Mediamtx::new(keys)?),
            Setup::Frigate(keys) => Box::new(Frigate::new(keys, self.link(app))?),
            _ => return Err(self.is_not("a recorder")),
        })
    }

    /// Of a WeChat app.
    pub(crate) fn app_id(&self) -> Option<&str> {
        let (Setup::WechatOfficial(wechat) | Setup::WechatMiniProgram(wechat)) = &self.setup else { return None };
        Some(&wechat.app_id)
    }

    pub(crate) fn wechat<'a>(&'a self, app: &'a App) -> Outcome<WechatApp<'a>> {
        let (Setup::WechatOfficial(wechat) | Setup::WechatMiniProgram(wechat)) = &self.setup else {
            return Err(self.is_not("a WeChat app"));
        };
        let is_mini_program = self.setup.service() == Service::WechatMiniProgram;
        Ok(WechatApp {
            link: self.link(app),
            app_id: &wechat.app_id,
            secret: wechat.secret.needed("secret")?,
            is_mini_program,
        })
    }

    pub(crate) fn sms<'a>(&'a self, app: &'a App) -> Outcome<(AliyunSms<'a>, &'a SmsSetup)> {
        let Setup::AliyunSms(sms) = &self.setup else { return Err(self.is_not("an SMS service")) };
        let secret = sms.access_key_secret.needed("access_key_secret")?;
        Ok((
            AliyunSms { link: self.link(app), key_id: &sms.access_key_id, secret, sign_name: sms.sign_name.trim() },
            sms,
        ))
    }

    pub(crate) fn robot(&self) -> Outcome<Robot<'_>> {
        let (maker, robot) = match &self.setup {
            Setup::Wecom(robot) => (Maker::Wecom, robot),
            Setup::Dingtalk(robot) => (Maker::Dingtalk, robot),
            Setup::Feishu(robot) => (Maker::Feishu, robot),
            _ => return Err(self.is_not("a robot")),
        };
        Robot::new(maker, robot.url.needed("url")?, robot.secret.get())
    }

    pub(crate) fn endpoint(&self, app: &App) -> Outcome<Endpoint> {
        let Setup::Webhook(webhook) = &self.setup else { return Err(self.is_not("a webhook")) };
        if app.config.demo {
            let advice = Phrase::new(
                "A demo is open to all, so it sends no webhooks.",
                "演示环境人人可用，因此不会发送 Webhook。",
            );
            return Err(Failure::SetUp { field: Some("url"), advice, detail: None });
        }
        Endpoint::new(&webhook.url, webhook.secret.needed("secret")?, webhook.allow_private)
    }

    /// Finds what is wrong with the keys without calling anybody.
    pub(super) fn inspect(&self, app: &App) -> Outcome<()> {
        match self.setup.service() {
            Service::WechatPay | Service::Alipay | Service::Stripe => self.merchant(app).map(drop),
            Service::WechatOfficial | Service::WechatMiniProgram => self.wechat(app).map(drop),
            Service::AliyunSms => self.sms(app).map(drop),
            Service::Wecom | Service::Dingtalk | Service::Feishu => self.robot().map(drop),
            Service::StaffSms => Ok(()),
            Service::Meituan | Service::Douyin => self.voucher_platform(app).map(drop),
            Service::Ttlock => self.ttlock(app).map(drop),
            Service::TencentFaceid => self.faceid(app).map(drop),
            Service::Compreface => self.compreface(app).map(drop),
            Service::Mediamtx | Service::Frigate => self.recorder(app).map(drop),
            Service::Webhook => self.endpoint(app).map(drop),
        }
    }

    pub(super) async fn test(&self, app: &App, language: base::Language) -> Outcome<()> {
        match self.setup.service() {
            Service::WechatPay | Service::Alipay | Service::Stripe => self.merchant(app)?.test().await,
            Service::WechatOfficial | Service::WechatMiniProgram => self.wechat(app)?.test().await,
            Service::AliyunSms => {
                let (sms, setup) = self.sms(app)?;
                sms.test(&setup.code_template).await
            }
            Service::Wecom | Service::Dingtalk | Service::Feishu | Service::StaffSms => {
                messages::test_staff(app, self, language).await
            }
            Service::Meituan | Service::Douyin => self.voucher_platform(app)?.test().await,
            Service::Ttlock => self.ttlock(app)?.test().await,
            Service::TencentFaceid => self.faceid(app)?.test().await,
            Service::Compreface => {
                let blank = uploads::blank().map_err(anyhow::Error::from)?;
                self.compreface(app)?.compare(&blank, &blank).await.map(drop)
            }
            Service::Mediamtx | Service::Frigate => self.recorder(app)?.test().await,
            Service::Webhook => messages::test_webhook(app, self).await,
        }
    }
}
