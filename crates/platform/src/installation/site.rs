//! What the apps ask first.

use base::{Moment, Result};
use db::params;
use serde::Serialize;
use utoipa::ToSchema;

use super::Currency;
use crate::auth::wechat::WechatApp;
use crate::brand::{Brand, SiteBrand};
use crate::http::{Call, Json};
use crate::{Routes, auth, routes};

pub(crate) fn routes() -> Routes {
    Routes::new().routes(routes!(get_site))
}

#[derive(Serialize, ToSchema)]
struct Site {
    /// The server's business time.
    now: Moment,
    /// False while a sandbox's clock stands still.
    clock_runs: bool,
    currency: Currency,
    sandbox: bool,
    demo: bool,
    /// Whether the first owner has yet to be created.
    needs_setup: bool,
    /// The kinds of order, such as `booking`, that guests have anything to order of, and `voucher` if they can use one.
    offerings: Vec<base::Label>,
    brand: SiteBrand,
    /// Where guests reach this installation, without a closing slash; null until the owner has set it.
    public_url: Option<String>,
    /// Of the official account, if guests can sign in by WeChat.
    wechat_app_id: Option<String>,
    version: &'static str,
}

/// What an app needs to know about this installation.
#[utoipa::path(get, path = "/site", tag = "platform", responses((status = 200, body = Site)))]
async fn get_site(Call { app, .. }: Call) -> Result<Json<Site>> {
    let mut offerings = Vec::new();
    for (kind, select) in app.modules().iter().filter_map(|module| module.offering()) {
        offerings.extend(app.db.read().await?.exists(&format!("{select} limit 1"), params![]).await?.then_some(kind));
    }
    Ok(Json(Site {
        offerings,
        now: app.clock.now(),
        clock_runs: app.clock.is_running(),
        currency: app.currency.clone(),
        sandbox: app.config.sandbox,
        demo: app.config.demo,
        needs_setup: auth::needs_owner(&app.db).await?,
        brand: SiteBrand::of(&app),
        public_url: app.settings::<Brand>().origin().map(String::from),
        wechat_app_id: WechatApp::Official.id(&app),
        version: env!("CARGO_PKG_VERSION"),
    }))
}
