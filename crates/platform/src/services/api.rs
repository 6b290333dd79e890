//! Owners set up and retire their accounts.

use std::sync::Arc;

use base::{AsJson, Error, Found, Name, Refusal, Result, ShopId, ensure_valid, refusals};
use connectors::Failure;
use db::params;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{ServiceAccount, ServiceAccountId, Setup, Stored, seal};
use crate::brand::Brand;
use crate::http::{Answer, Json, NoBody, Page, Path};
use crate::shops::Shop;
use crate::staff::{Staff, can};
use crate::{App, Edit, Routes, Tx, Version, installation, routes};

/// Every event is offered to each of them.
const MOST_ACCOUNTS: usize = 2000;

refusals! {
    enum AccountRefusal {
        Exists = (409, "account_exists", "This service has an account here already. Change that one, or retire it first.",
            "这项服务已经有一个账户了。请修改那个账户，或先将它停用。"),
        TooMany = (409, "too_many_accounts", "There can be at most 2,000 accounts.", "最多只能添加 2000 个账户。"),
    }
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_service_accounts, create_service_account))
        .routes(routes!(change_service_account))
        .routes(routes!(retire_service_account))
        .routes(routes!(reinstate_service_account))
        .merge(super::trial::routes())
}

#[derive(Serialize, ToSchema)]
#[schema(as = ServiceAccount)]
struct AccountView {
    id: ServiceAccountId,
    name: Name,
    /// Null if it serves every shop that has none of its own.
    shop_id: Option<ShopId>,
    setup: Setup,
    /// The names of the secrets that are saved.
    secrets: Vec<&'static str>,
    /// Where a payment provider or TTLock sends its notices.
    notice_url: Option<String>,
    version: Version,
    retired: bool,
}

impl AccountView {
    fn new(app: &App, account: &ServiceAccount) -> Self {
        let (&ServiceAccount { id, shop_id, version, retired, .. }, mut setup) = (account, account.setup.clone());
        let secrets = setup.secrets().into_iter().filter_map(|(field, secret)| secret.get().map(|_| field)).collect();
        Self {
            id,
            name: account.name.clone(),
            shop_id,
            setup,
            secrets,
            notice_url: account.notice_url(app),
            version,
            retired,
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ServiceAccountInput {
    name: Name,
    shop_id: Option<ShopId>,
    setup: Setup,
}

async fn load(tx: &mut Tx, id: ServiceAccountId) -> Result<ServiceAccount> {
    tx.find::<Stored>("where id = $1", params![id]).await?.found()?.open(&tx.app.vault)
}

/// Owners take turns, so that two cannot each add the one account that there may be.
async fn take_turn(tx: &mut Tx) -> Result<()> {
    installation::lock(tx).await
}

impl ServiceAccountInput {
    async fn save(&self, tx: &mut Tx, existing: Option<ServiceAccountId>) -> Result<AccountView> {
        let (Self { name, shop_id, .. }, mut setup) = (self, self.setup.clone());
        let service = setup.service();
        setup.validate()?;
        take_turn(tx).await?;
        match existing {
            Some(id) => self.carry_over(load(tx, id).await?, &mut setup)?,
            None if tx.app.service_accounts().len() >= MOST_ACCOUNTS => return Err(AccountRefusal::TooMany.into()),
            None => self.validate_place(tx).await?,
        }
        let (secrets, setup) = (seal(&mut setup, &tx.app.vault)?, AsJson(setup));
        let values = params![name, service, shop_id, setup, secrets[..]];
        let id = tx.save_edit(existing, "name, service, shop_id, setup, secrets", values).await?;
        load(tx, id).await?.inspect(&tx.app).map_err(as_refusal)?;
        publish(tx, id).await
    }

    async fn validate_place(&self, tx: &mut Tx) -> Result<()> {
        match self.setup.service().is_per_shop() {
            Some(true) => ensure_valid(self.shop_id.is_some(), "shop_id", "Choose the shop.", "请选择门店。")?,
            Some(false) => ensure_valid(
                self.shop_id.is_none(),
                "shop_id",
                "This one serves all shops.",
                "这项服务由所有门店共用。",
            )?,
            None => {}
        }
        if let Some(shop) = self.shop_id {
            Shop::load(tx, shop).await?.named_by("shop_id")?;
        }
        ensure_valid(
            self.setup.abilities().is_none() || tx.app.settings::<Brand>().origin().is_some(),
            "public_url",
            "First give this site's public address in the brand settings. The provider sends its notices there.",
            "请先在品牌设置里填写本站的网址，支付渠道会把通知发到那里。",
        )
    }

    /// Keeps the secrets that were left out.
    fn carry_over(&self, mut saved: ServiceAccount, setup: &mut Setup) -> Result<()> {
        let merchant = setup.merchant_id();
        for (field, is_same) in [
            ("setup.service", setup.service() == saved.setup.service()),
            ("shop_id", self.shop_id == saved.shop_id),
            (merchant.map_or("", |(field, _)| field), merchant == saved.setup.merchant_id()),
        ] {
            let english = "This cannot change. Retire the account, and add a new one.";
            ensure_valid(is_same, field, english, "这一项不能修改。请停用这个账户，再添加新的。")?;
        }
        for ((_, given), (_, kept)) in setup.secrets().into_iter().zip(saved.setup.secrets()) {
            given.0 = given.0.take().or(kept.0.take());
        }
        Ok(())
    }
}

fn as_refusal(failure: Failure) -> Error {
    match failure {
        Failure::SetUp { field: Some(field), advice, .. } => Refusal::invalid(format!("setup.{field}"), advice).into(),
        failure => failure.into(),
    }
}

/// Has the server use the account as it now stands.
async fn publish(tx: &mut Tx, id: ServiceAccountId) -> Result<AccountView> {
    let account = Arc::new(load(tx, id).await?);
    let service = account.setup.service();
    let sql =
        "select 1 from service_accounts where service = $1 and coalesce(shop_id, 0) = $2 and id <> $3 and not retired";
    let shop = account.shop_id.map_or(0, base::Id::key);
    if !account.retired && !service.is_listener() && tx.exists(sql, params![service, shop, id]).await? {
        return Err(AccountRefusal::Exists.into());
    }
    let view = AccountView::new(&tx.app, &account);
    tx.changed(super::ACCOUNTS);
    tx.after_commit(move |app| app.service_accounts.keep(account));
    Ok(view)
}

async fn set_retired(tx: &mut Tx, id: ServiceAccountId, edit: Edit) -> Result<AccountView> {
    take_turn(tx).await?;
    tx.record_edit(id, edit).await?;
    load(tx, id).await?.report(tx, None).await?;
    publish(tx, id).await
}

/// Lists the accounts at outside services, retired ones too.
#[utoipa::path(get, path = "/admin/service-accounts", tag = "services", responses((status = 200, body = Page<AccountView>)))]
async fn list_service_accounts(staff: Staff<can::Administer>) -> Json<Page<AccountView>> {
    Json(Page::whole(
        staff.app.service_accounts().iter().rev().map(|account| AccountView::new(&staff.app, account)).collect(),
    ))
}

/// Adds an account. Its secrets are encrypted, and never shown.
#[utoipa::path(post, path = "/admin/service-accounts", tag = "services", request_body = ServiceAccountInput, responses((status = 201, body = AccountView)))]
async fn create_service_account(
    staff: Staff<can::Administer>,
    Json(input): Json<ServiceAccountInput>,
) -> Result<Answer> {
    staff.created(async |tx| input.save(tx, None).await).await
}

/// Replaces an account's set-up. Its service, shop and merchant stay.
#[utoipa::path(put, path = "/admin/service-accounts/{id}", tag = "services", request_body = ServiceAccountInput, responses((status = 200, body = AccountView)))]
async fn change_service_account(
    staff: Staff<can::Administer>,
    Path(id): Path<ServiceAccountId>,
    Json(input): Json<ServiceAccountInput>,
) -> Result<Answer> {
    staff.ok(async |tx| input.save(tx, Some(id)).await).await
}

/// Stops using an account. What was paid through it can still be refunded.
#[utoipa::path(post, path = "/admin/service-accounts/{id}/retire", tag = "services", responses((status = 200, body = AccountView)))]
async fn retire_service_account(
    staff: Staff<can::Administer>,
    Path(id): Path<ServiceAccountId>,
    _: NoBody,
) -> Result<Answer> {
    staff.ok(async |tx| set_retired(tx, id, Edit::Retire).await).await
}

/// Uses a retired account again.
#[utoipa::path(post, path = "/admin/service-accounts/{id}/reinstate", tag = "services", responses((status = 200, body = AccountView)))]
async fn reinstate_service_account(
    staff: Staff<can::Administer>,
    Path(id): Path<ServiceAccountId>,
    _: NoBody,
) -> Result<Answer> {
    staff.ok(async |tx| set_retired(tx, id, Edit::Reinstate).await).await
}
