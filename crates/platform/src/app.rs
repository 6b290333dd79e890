//! The running product's shared state.

use std::any::Any;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use base::{Clock, Moment, Result, StaffId};
use connectors::{Redis, ServiceUrl};
use db::Db;
use ipnet::IpNet;
use object_store::ObjectStore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::auth::Sessions;
use crate::cluster::{self, Cluster};
use crate::installation::{self, Currency};
use crate::jobs::{self, Workers};
use crate::limits::MemoryLimiter;
use crate::push::Fanout;
use crate::push::seats::Seats;
use crate::secrets::Vault;
use crate::staff::StaffAccount;
use crate::{Catalog, Module, objects, outages, services, settings};

const PING_REDIS_EVERY: std::time::Duration = std::time::Duration::from_secs(1);

#[derive(Default)]
pub struct Config {
    pub data: PathBuf,
    /// Where files are kept, if not in the data folder.
    pub bucket: Option<objects::Bucket>,
    pub sandbox: bool,
    pub demo: bool,
    /// Where a sandbox's clock stands still.
    pub clock: Option<Moment>,
    /// Only the first start chooses it.
    pub currency: Option<Currency>,
    /// Requests a second for each caller; 0 for no limit. It overrides the setting.
    pub rate_limit: Option<u32>,
    pub trusted_proxies: Vec<IpNet>,
    /// Accepts the data folder's key in place of one that is lost.
    pub replace_key: bool,
    /// Where outside services are reached, if not at their usual addresses.
    pub service_urls: Vec<ServiceUrl>,
    pub redis: Option<Redis>,
    /// Whether other nodes may run on the same database.
    pub is_shared: bool,
    pub node_name: String,
}

#[derive(Clone)]
pub struct App(Arc<Shared>);

/// Aligned away from the count of its `Arc`, which every request changes on every core.
#[repr(align(128))]
pub struct Shared {
    pub db: Db,
    pub clock: Clock,
    pub config: Config,
    pub currency: Currency,
    pub vault: Vault,
    /// Everything that [`App::stop`] waits for.
    pub tasks: TaskTracker,
    pub stopping: CancellationToken,
    pub(crate) catalog_edition: AtomicU64,
    pub(crate) deadlocks: AtomicU64,
    pub(crate) cluster: Cluster,
    pub(crate) fanout: Fanout,
    pub(crate) limiter: MemoryLimiter,
    pub objects: Box<dyn ObjectStore>,
    pub(crate) service_accounts: services::Accounts,
    pub(crate) sessions: Sessions,
    pub(crate) socket_seats: Seats,
    pub(crate) settings: settings::Store,
    pub(crate) staff: Catalog<StaffId, StaffAccount>,
    pub(crate) workers: Workers,
    pub(crate) commit_fates: std::sync::OnceLock<crate::simulation::CommitFates>,
    modules: Vec<Arc<dyn Module>>,
}

impl App {
    /// Brings the database up to date. Nothing runs until [`App::start`].
    pub async fn open(db: Db, config: Config, modules: Vec<Arc<dyn Module>>) -> Result<Self> {
        let lifeline = cluster::take_seat(&db, &config).await?;
        crate::backups::upgrade(&db, &config, &modules).await?;
        let vault = Vault::open(&config.data)?;
        let (clock, currency) = installation::open(&db, &config, &vault).await?;
        // It is read before anything is cached, so that no edit falls between.
        let cluster = Cluster::new(lifeline.is_some(), cluster::latest_change(&mut db.read().await?).await?);
        let app = Self::assemble(db, config, modules, vault, clock, currency, cluster).await?;
        if let Some(lifeline) = lifeline {
            cluster::join(&app, lifeline).await?;
        }
        Ok(app)
    }

    /// For a command that works beside a server, or without one. It leaves the schema and the clock as they are.
    ///
    /// The server finds the jobs that it schedules within seconds, but never hears of its edits to what is cached.
    pub async fn attach(db: Db, data: &Path, modules: Vec<Arc<dyn Module>>) -> Result<Self> {
        let (vault, clock, currency, sandbox) = installation::attach(&db, data).await?;
        let config = Config { data: data.into(), sandbox, ..Config::default() };
        Self::assemble(db, config, modules, vault, clock, currency, Cluster::new(false, 0)).await
    }

    async fn assemble(
        db: Db,
        config: Config,
        modules: Vec<Arc<dyn Module>>,
        vault: Vault,
        clock: Clock,
        currency: Currency,
        cluster: Cluster,
    ) -> Result<Self> {
        let settings = settings::Store::load(&mut db.read().await?).await?;
        let service_accounts = services::Accounts::load(&mut db.read().await?, &vault).await?;
        Ok(Self(Arc::new(Shared {
            db,
            service_accounts,
            settings,
            staff: Catalog::default(),
            clock,
            currency,
            vault,
            objects: objects::open(&config.data, config.bucket.as_ref())?,
            config,
            tasks: TaskTracker::new(),
            stopping: CancellationToken::new(),
            catalog_edition: AtomicU64::new(0),
            deadlocks: AtomicU64::new(0),
            cluster,
            fanout: Fanout::default(),
            limiter: MemoryLimiter::default(),
            sessions: Sessions::default(),
            socket_seats: Seats::default(),
            workers: Workers::new(modules.iter().flat_map(|module| module.jobs())),
            commit_fates: <_>::default(),
            modules,
        })))
    }

    pub async fn start(&self) -> Result<()> {
        for module in &self.modules {
            module.start(self).await?;
        }
        self.tasks.spawn(outages::watch(self.clone()));
        self.tasks.spawn(self.clone().watch_redis());
        jobs::start(self).await
    }

    async fn watch_redis(self) {
        let Some(redis) = &self.config.redis else { return };
        let look = async || {
            redis.ping().await;
            metrics::gauge!("wuren_redis_up").set(u8::from(redis.is_up()));
            tokio::time::sleep(PING_REDIS_EVERY).await;
        };
        while self.stopping.run_until_cancelled(look()).await.is_some() {}
    }

    /// Lets running use cases and jobs finish, and starts no more jobs.
    pub async fn stop(&self) {
        self.stopping.cancel();
        self.cluster.hand_over();
        self.tasks.close();
        self.tasks.wait().await;
        self.cluster.leave().await;
    }

    /// The Redis that the server was given, and a prefix that keeps this installation's keys apart from others'.
    pub fn redis(&self) -> Option<(&Redis, String)> {
        Some((self.config.redis.as_ref()?, format!("wuren:{}", hex::encode(&self.vault.sign(b"redis")[..6]))))
    }

    pub fn modules(&self) -> &[Arc<dyn Module>] {
        &self.modules
    }

    /// The one registered module of this type.
    pub fn module<M: Module>(&self) -> &M {
        let found = self.modules.iter().find_map(|module| (&**module as &dyn Any).downcast_ref());
        found.expect("a module's code runs only if it is registered")
    }
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}
