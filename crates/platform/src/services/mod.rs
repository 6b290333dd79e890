//! The owner's accounts at outside services. They are few, so all are kept in memory.

mod api;
mod clients;
mod setup;
mod trial;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub(crate) use api::routes;
use base::{AsJson, Name, Result, ShopId, refusals};
use connectors::{Failure, Link, Memory, Outcome};
use db::{Connection, params};
use parking_lot::RwLock;
pub use setup::{Service, Setup};

use crate::alerts::{AlertKind, Whereabouts};
use crate::cluster::{Change, Topic};
use crate::journal::Subject;
use crate::secrets::Vault;
use crate::{App, Cause, Tx, Version};

const SERVICE_FAILED: AlertKind = AlertKind::new("service_failed", "An outside service is failing", "外部服务出现故障");

base::id!(ServiceAccountId, "svc");

impl Subject for ServiceAccountId {
    const TABLE: &'static str = "service_accounts";
}

refusals! {
    pub enum ServiceRefusal {
        Unavailable = (503, "service_unavailable",
            "A service that we rely on is not working just now. Please try again shortly, or call the shop.",
            "相关服务暂时不可用，请稍后再试，或联系门店。"),
    }
}

const ACCOUNTS: Topic = Topic("service_accounts");
const FAILURES: Topic = Topic("service_failures");

pub struct ServiceAccount {
    pub id: ServiceAccountId,
    pub name: Name,
    pub shop_id: Option<ShopId>,
    pub setup: Setup,
    version: Version,
    /// It takes on nothing new, and still finishes what it began.
    pub retired: bool,
    memory: Memory,
    /// False once its alert is known to be resolved, which spares each later success a write.
    may_have_alert: AtomicBool,
}

db::record! {
    struct Stored from "service_accounts" {
        id: ServiceAccountId,
        name: Name,
        shop_id: Option<ShopId>,
        setup: AsJson<Setup>,
        secrets: Option<Vec<u8>>,
        version: Version,
        retired: bool,
    }
}

impl Stored {
    fn open(self, vault: &Vault) -> Result<ServiceAccount> {
        let Self { id, name, shop_id, setup: AsJson(mut setup), secrets, version, retired } = self;
        if let Some(sealed) = secrets {
            let mut secrets: BTreeMap<String, String> = serde_json::from_slice(&vault.unseal(sealed)?)?;
            setup.secrets().into_iter().for_each(|(field, secret)| secret.0 = secrets.remove(field));
        }
        Ok(ServiceAccount {
            id,
            name,
            shop_id,
            setup,
            version,
            retired,
            memory: Memory::default(),
            may_have_alert: true.into(),
        })
    }
}

fn seal(setup: &mut Setup, vault: &Vault) -> Result<Vec<u8>> {
    let secrets = setup.secrets();
    let given = BTreeMap::from_iter(secrets.iter().filter_map(|(field, secret)| Some((field, secret.get()?))));
    Ok(vault.seal(&serde_json::to_vec(&given)?))
}

/// Oldest first.
pub(crate) struct Accounts(RwLock<Arc<[Arc<ServiceAccount>]>>);

impl Accounts {
    pub async fn load(connection: &mut Connection, vault: &Vault) -> Result<Self> {
        let stored = connection.all::<Stored>("order by id", params![]).await?.into_iter();
        Ok(Self(RwLock::new(stored.map(|stored| stored.open(vault).map(Arc::new)).collect::<Result<_>>()?)))
    }

    fn keep(&self, account: Arc<ServiceAccount>) {
        let mut kept = self.0.write();
        let mut all = [&kept[..], &[account]].concat();
        all.sort_by_key(|account| (account.id, std::cmp::Reverse(account.version)));
        all.dedup_by_key(|account| account.id);
        *kept = all.into();
    }
}

pub(crate) async fn refresh(app: &App, change: &Change) -> Result<()> {
    if change.touches(ACCOUNTS) {
        let stored = Accounts::load(&mut app.db.read().await?, &app.vault).await?.0.into_inner();
        stored.iter().for_each(|account| app.service_accounts.keep(account.clone()));
    }
    let failed = change.subject(FAILURES);
    for account in app.service_accounts().iter().filter(|account| change.is_everything() || failed == Some(account.id))
    {
        account.may_have_alert.store(true, Ordering::Relaxed);
    }
    Ok(())
}

impl App {
    /// Retired ones too.
    pub fn service_accounts(&self) -> Arc<[Arc<ServiceAccount>]> {
        self.service_accounts.0.read().clone()
    }

    pub fn service_account(&self, id: ServiceAccountId) -> Option<Arc<ServiceAccount>> {
        self.service_accounts().iter().find(|account| account.id == id).cloned()
    }

    /// The shop's own live account, or else the installation's.
    pub fn account_at(&self, service: Service, shop: Option<ShopId>) -> Option<Arc<ServiceAccount>> {
        let all = self.service_accounts();
        let live = all.iter().filter(|account| account.setup.service() == service && account.serves(shop));
        live.max_by_key(|account| account.shop_id).cloned()
    }
}

impl ServiceAccount {
    pub fn serves(&self, shop: Option<ShopId>) -> bool {
        !self.retired && (self.shop_id.is_none() || self.shop_id == shop)
    }

    pub(crate) fn link<'a>(&'a self, app: &'a App) -> Link<'a> {
        Link { overrides: &app.config.service_urls, is_sandbox: app.config.sandbox, memory: &self.memory }
    }

    /// For a call that somebody waits on: a failure becomes a refusal for them, and an alert for staff.
    pub async fn answered<T>(&self, app: &App, cause: &Cause, outcome: Outcome<T>) -> Result<T> {
        let failure = outcome.as_ref().err();
        if failure.is_some() || self.may_have_alert.load(Ordering::Relaxed) {
            let reported = app.write(cause, async |tx| self.report(tx, failure).await).await;
            reported.inspect_err(|_| self.may_have_alert.store(true, Ordering::Relaxed))?;
        }
        outcome.map_err(|_| ServiceRefusal::Unavailable.into())
    }

    /// Raises the account's alert, or without a failure resolves it.
    pub(crate) async fn report(&self, tx: &mut Tx, failure: Option<&Failure>) -> Result<()> {
        self.may_have_alert.store(failure.is_some(), Ordering::Relaxed);
        match failure {
            Some(failure) => {
                tx.changed_one(FAILURES, self.id);
                SERVICE_FAILED.raise(tx, &self.id.to_string(), self.whereabouts(Some(failure.to_string()))).await
            }
            None => SERVICE_FAILED.resolve(tx, &self.id.to_string()).await,
        }
    }

    pub fn whereabouts(&self, note: Option<String>) -> Whereabouts {
        Whereabouts { shop_id: self.shop_id, place: Some(self.name.to_string()), note, ..Whereabouts::default() }
    }
}
