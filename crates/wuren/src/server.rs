//! Starting and stopping the server.

use std::fs::File;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use axum::routing::get;
use base::Moment;
use commerce::providers::{Provider, SandboxProvider};
use connectors::Redis;
use db::Db;
use devices::Gateway;
use devices::mqtt::{self, Broker, Tls};
use ipnet::IpNet;
use platform::installation::Currency;
use platform::{App, Config, Module, http};
use tokio_util::sync::{CancellationToken, DropGuard, WaitForCancellationFutureOwned};
use tokio_util::task::TaskTracker;

use crate::storage::Storage;
use crate::{connections, health, openapi, product, web};

const DRAIN_PATIENCE: Duration = Duration::from_secs(20);

#[derive(Clone, clap::Args)]
pub struct Addresses {
    /// Where the API and the web apps listen
    #[arg(long, env = "WUREN_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:8080")]
    pub listen: SocketAddr,

    /// Where devices connect
    #[arg(long, env = "WUREN_MQTT_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:1883")]
    pub mqtt_listen: SocketAddr,
}

#[derive(Clone, Default, clap::Args)]
pub struct BrokerOptions {
    /// Where devices connect with TLS, such as 0.0.0.0:8883
    #[arg(long, env = "WUREN_MQTT_TLS_LISTEN", value_name = "ADDR", requires_all = ["mqtt_tls_certificate", "mqtt_tls_key"])]
    mqtt_tls_listen: Option<SocketAddr>,

    /// The certificate for that, with its chain, as PEM
    #[arg(long, env = "WUREN_MQTT_TLS_CERTIFICATE", value_name = "FILE", requires = "mqtt_tls_listen")]
    mqtt_tls_certificate: Option<PathBuf>,

    /// Its private key, as PEM
    #[arg(long, env = "WUREN_MQTT_TLS_KEY", value_name = "FILE", requires = "mqtt_tls_listen")]
    mqtt_tls_key: Option<PathBuf>,

    /// Uses an external broker, such as mqtt://user:password@127.0.0.1:1883, and not the embedded one
    #[arg(
        long,
        env = "WUREN_MQTT_URL",
        value_name = "URL",
        hide_env_values = true,
        conflicts_with = "mqtt_tls_listen"
    )]
    mqtt_url: Option<String>,

    /// Keeps each device's account and topics in that broker's dynamic-security plugin
    #[arg(long, env = "WUREN_MQTT_DYNAMIC_SECURITY", requires = "mqtt_url", value_parser = clap::builder::BoolishValueParser::new())]
    mqtt_dynamic_security: bool,
}

impl BrokerOptions {
    /// Whether only this machine can reach the broker.
    pub(crate) fn is_local_only(&self, listen: SocketAddr) -> bool {
        self.mqtt_url.is_none()
            && self.mqtt_tls_listen.iter().chain([&listen]).all(|address| address.ip().is_loopback())
    }

    fn choose(self, listen: SocketAddr) -> Result<Broker> {
        if let Some(url) = self.mqtt_url {
            let url = url.parse().context("cannot use --mqtt-url")?;
            return Ok(Broker::External { url, has_dynamic_security: self.mqtt_dynamic_security });
        }
        let files = self.mqtt_tls_certificate.zip(self.mqtt_tls_key);
        let tls = self.mqtt_tls_listen.zip(files).map(|(listen, (certificate, key))| Tls { listen, certificate, key });
        Ok(Broker::Embedded { listen, tls })
    }
}

#[derive(Clone, clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub storage: Storage,

    #[command(flatten)]
    pub addresses: Addresses,

    #[command(flatten)]
    pub broker: BrokerOptions,

    /// Requests a second for each member, or each address when signed out, with a burst of five times that; 0 for no limit
    /// [default: the console's setting, 10 at first]
    #[arg(long, env = "WUREN_RATE_LIMIT", value_name = "N",
        value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    pub rate_limit: Option<u32>,

    /// A proxy whose X-Forwarded-For is believed, such as 127.0.0.1/32; repeat it or use commas
    #[arg(long, env = "WUREN_TRUSTED_PROXY", value_name = "CIDR", value_delimiter = ',')]
    pub trusted_proxy: Vec<IpNet>,

    /// The currency of all amounts, fixed by the first start [default: CNY]
    #[arg(long, env = "WUREN_CURRENCY", value_name = "CODE")]
    pub currency: Option<Currency>,

    /// Accepts a new secret.key in place of a lost one. Devices that use HTTP then need new secrets, staff new authenticators, and outside services their keys again
    #[arg(long, env = "WUREN_REPLACE_KEY", value_parser = clap::builder::BoolishValueParser::new())]
    pub replace_key: bool,

    /// Reaches an outside service at another address, such as open-library=https://mirror.example; repeat it or use commas
    #[arg(long, env = "WUREN_SERVICE_URL", value_name = "NAME=URL", value_delimiter = ',')]
    pub service_url: Vec<connectors::ServiceUrl>,

    /// Keeps flash sales' gates and queues, collectors' positions and a cluster's rate limits in Redis 7 or Valkey, such as redis://127.0.0.1:6379; rediss:// for TLS
    #[arg(long, env = "WUREN_REDIS", value_name = "URL", hide_env_values = true)]
    pub redis: Option<String>,

    /// Play money and on-screen sign-in codes. Data is a sandbox or real for life
    #[arg(long, env = "WUREN_SANDBOX", value_parser = clap::builder::BoolishValueParser::new())]
    pub sandbox: bool,

    /// Stops a sandbox's clock at this time until it is moved
    #[arg(long, env = "WUREN_CLOCK", value_name = "TIME")]
    pub clock: Option<Moment>,
}

/// What can be added to the product that [`Options`] describe.
#[derive(Default)]
pub struct Additions {
    pub lines: Vec<Arc<dyn product::BusinessLine>>,
    pub providers: Vec<Arc<dyn Provider>>,
    pub demo: Option<Arc<dyn Module>>,
}

pub struct Server {
    pub app: App,
    pub http: SocketAddr,
    /// Of the embedded broker.
    pub mqtt: SocketAddr,
    pub listening: mqtt::Listening,
    stop_accepting: DropGuard,
    serving: TaskTracker,
    _folder_lock: File,
}

impl Server {
    pub async fn start(options: Options, Additions { lines, mut providers, demo }: Additions) -> Result<Self> {
        let Options {
            storage,
            addresses,
            broker,
            rate_limit,
            trusted_proxy,
            currency,
            replace_key,
            service_url,
            redis,
            sandbox,
            clock,
        } = options;
        anyhow::ensure!(sandbox || clock.is_none(), "--clock needs --sandbox");
        let broker = broker.choose(addresses.mqtt_listen)?;
        let folder_lock = storage.occupy()?;
        let cannot_listen = || format!("cannot listen on {}", addresses.listen);
        let port = mqtt::Port::take(addresses.listen).with_context(cannot_listen)?;
        let http = port.0.local_addr()?;
        health::record_metrics();

        let redis = redis.as_deref().map(Redis::new).transpose().context("cannot use --redis")?;
        let is_shared = storage.database.is_some()
            && storage.bucket.is_some()
            && redis.is_some()
            && matches!(broker, Broker::External { .. });
        let host = gethostname::gethostname();
        let node_name = format!("{}:{}", host.display(), http.port());

        providers.extend(sandbox.then(|| Arc::new(SandboxProvider) as _));
        let (data, is_demo) = (storage.folder().into(), demo.is_some());
        let config = Config {
            data,
            bucket: storage.bucket()?,
            sandbox,
            demo: is_demo,
            clock,
            currency,
            rate_limit,
            trusted_proxies: trusted_proxy,
            service_urls: service_url,
            redis,
            replace_key,
            is_shared,
            node_name,
        };
        let modules = product::modules_with(lines, providers).into_iter().chain(demo).collect();
        let app = App::open(Db::open(&storage.location()).await?, config, modules).await?;
        let listening = Gateway::start(&app, broker).await?;
        let mqtt = SocketAddr::new(addresses.mqtt_listen.ip(), listening.mqtt_port);
        app.start().await?;
        app.tasks.spawn(health::keep_up_metrics(app.clone()));

        // Until now a proxy has been refused, and has gone to another node.
        let (listener, router) = (port.open().with_context(cannot_listen)?, router(&app));
        let (stop_accepting, serving) = (CancellationToken::new().drop_guard(), TaskTracker::new());
        let server = Self { app, http, mqtt, listening, stop_accepting, serving, _folder_lock: folder_lock };
        server.serve(|stop| connections::serve(listener, router, connections::HEAD_PATIENCE, stop));
        Ok(server)
    }

    /// Runs a listener, which is told when to stop and then waited for.
    pub(crate) fn serve<F>(&self, listen: impl FnOnce(WaitForCancellationFutureOwned) -> F)
    where
        F: Future<Output = ()> + Send + 'static,
    {
        self.serving.spawn(listen(self.stop_accepting.token().clone().cancelled_owned()));
    }

    /// Answers the requests that have begun, then lets the running jobs finish.
    pub async fn stop(self) {
        drop(self.stop_accepting);
        self.serving.close();
        if tokio::time::timeout(DRAIN_PATIENCE, self.serving.wait()).await.is_err() {
            tracing::warn!("stopping with connections still open");
        }
        if tokio::time::timeout(DRAIN_PATIENCE, self.app.stop()).await.is_err() {
            tracing::warn!("stopping with jobs still running; they will run again");
        }
    }
}

/// An address at which this machine reaches a listener, even one that listens on all of them.
pub fn reachable(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    address
}

pub(crate) fn router(app: &App) -> Router {
    let others = Router::new()
        .route(&format!("{}/openapi.json", http::PREFIX), get(openapi::serve))
        .route("/metrics", get(health::metrics));
    http::router(app, others)
        .route("/healthz", get(async || "ok"))
        .route("/readyz", get(health::ready))
        .fallback(get(web::serve))
        .with_state(app.clone())
}
