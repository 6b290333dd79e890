//! What an operator sees: pings, the log and metrics.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use axum::Router;
use axum::routing::get;
use tokio::net::TcpListener;
use wuren::monitoring::ping_if_healthy;

use crate::support::*;

const RULES: &str = include_str!("../../../../deploy/prometheus/rules.yml");
const GUIDE: &str = include_str!("../../../../docs/monitoring.md");

/// Its address, and how often that has been fetched.
async fn monitor() -> (String, Arc<AtomicUsize>) {
    let (listener, pings) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), Arc::new(AtomicUsize::new(0)));
    let (url, counter) = (format!("http://{}/ping/key", listener.local_addr().unwrap()), pings.clone());
    let count = get(async move || counter.fetch_add(1, SeqCst).to_string());
    tokio::spawn(axum::serve(listener, Router::new().route("/ping/key", count)).into_future());
    (url, pings)
}

#[test]
fn the_monitor_hears_only_from_a_node_that_can_read_and_write() {
    scenario(async |sandbox| {
        let (url, pings) = monitor().await;
        let ping = async |url: &str| ping_if_healthy(&sandbox.server().app, &url.parse().unwrap()).await;
        let metrics = async || sandbox.owner.raw("GET", "/metrics", &[], Vec::new()).await.unwrap().status;
        ping(&url).await.unwrap();
        assert_eq!(metrics().await, 200);
        for (breaking, mending, readiness) in [
            ("installation rename to away", "away rename to installation", 503),
            ("installation rename column alive_at to away", "installation rename column away to alive_at", 200),
        ] {
            sandbox.sql(&format!("alter table {breaking}")).await.unwrap();
            assert!(ping(&url).await.is_err());
            assert_eq!(sandbox.anyone.raw("GET", "/readyz", &[], Vec::new()).await.unwrap().status, readiness);
            assert_eq!(metrics().await, 200);
            sandbox.sql(&format!("alter table {mending}")).await.unwrap();
        }
        assert_eq!(pings.load(SeqCst), 1);
        ping(&url).await.unwrap();
        assert_eq!(pings.load(SeqCst), 2);

        let failure = format!("{:#}", ping(&format!("{url}-unknown")).await.unwrap_err());
        assert!(failure.contains("404") && !failure.contains("key"), "{failure}");
    });
}

#[test]
fn a_server_pings_its_monitor_from_the_start() {
    block_on(async {
        let ((_folder, storage), (url, pings)) = (fresh_storage().await, monitor().await);
        let server = Process::start(&storage, &format!("serve --monitor-url {url}")).await;
        eventually(json!(true), async || (pings.load(SeqCst) > 0).into()).await;
        assert_eq!(server.terminate().await, Some(0));
        let (code, printed) = wuren(&storage, "serve --monitor-url nowhere").await;
        assert!(code == 2 && printed.contains("http://"), "{printed}");
    });
}

#[test]
fn the_json_log_has_slow_statements_under_their_trace_and_none_of_their_values() {
    block_on(async {
        let (folder, storage) = fresh_storage().await;
        for (slow_ms, is_logged) in [(0, true), (3_600_000, false)] {
            let (words, path) =
                (format!("serve --sandbox --log-format json --slow-query-ms {slow_ms}"), folder.path().join("log"));
            let server = Process::start_logging(&storage, &words, &path).await;
            let body = json!({"phone": "13800138000", "name": "张三丰"}).to_string();
            let reply = server.anyone.raw("POST", "/api/v1/sandbox/members", &[], body.into()).await.unwrap();
            assert_eq!((reply.status.as_u16(), server.terminate().await), (201, Some(0)));

            let log = std::fs::read_to_string(&path).unwrap();
            assert!(!log.contains("13800138000") && !log.contains("张三丰"), "{log}");
            let trace = reply.headers["x-trace-id"].to_str().unwrap();
            let expected =
                json!({"level": "WARN", "message": "slow query", "span": {"name": "request", "trace": trace}});
            let lines = log.lines().map(|line| serde_json::from_str::<Value>(line).expect(line));
            let slow = Vec::from_iter(lines.filter(|line| matches(line, &expected) && line["ms"].is_u64()));
            for statement in ["insert into members", "commit"] {
                let is_there = slow.iter().any(|line| line["sql"].as_str().unwrap().starts_with(statement));
                assert_eq!(is_there, is_logged, "{statement}: {log}");
            }
        }

        let (code, printed) = wuren(&storage, "serve --log-format json --clock 2026-11-03T09:00:00Z").await;
        let expected = json!({"level": "ERROR", "message": "--clock needs --sandbox"});
        assert!(code == 1 && matches(&serde_json::from_str(&printed).unwrap(), &expected), "{printed}");
    });
}

fn metric_names(text: &str) -> BTreeSet<&str> {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    words.filter(|word| word.starts_with("wuren_")).collect()
}

#[test]
fn the_guide_explains_every_metric_that_is_exported() {
    scenario(async |sandbox| {
        let scraped = sandbox.metrics().await;
        let exported =
            Vec::from_iter(scraped.lines().filter_map(|line| line.strip_prefix("# TYPE ")?.split(' ').next()));
        assert!(exported.contains(&"wuren_ready"), "{scraped}");
        for name in exported {
            assert!(metric_names(GUIDE).contains(name), "{name}");
        }
    });
}

#[test]
fn the_example_rules_name_only_metrics_that_the_server_exports() {
    block_on(async {
        let (_folder, storage) = fresh_storage().await;
        // A Redis that never answers is reported on too.
        let silent = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let words = format!("serve --sandbox --redis redis://{}", silent.local_addr().unwrap());
        let server = Process::start(&storage, &words).await;
        let owner = server.anyone.signed_in(wuren(&storage, "token").await.1.trim());
        let token = owner.post("/admin/tokens", json!({"name": "Prometheus", "scopes": ["view"]})).await;
        let scraper = owner.signed_in(token["token"].as_str().unwrap());
        let missing = async || {
            let scraped = scraper.raw("GET", "/metrics", &[], Vec::new()).await.unwrap().body;
            let exported = metric_names(str::from_utf8(&scraped).unwrap());
            json!(Vec::from_iter(metric_names(RULES).difference(&exported)))
        };
        assert!(!metric_names(RULES).is_empty());
        // SQLite has no list of nodes.
        eventually(if storage.database.is_some() { json!([]) } else { json!(["wuren_cluster_nodes"]) }, missing).await;
    });
}

#[test]
fn a_service_that_works_again_loses_its_alert_even_if_the_first_try_at_that_is_not_stored() {
    scenario(async |sandbox| {
        let setup = json!({"service": "staff_sms", "phones": ["13900000000"], "topics": ["cleaning"]});
        sandbox.owner.post("/admin/service-accounts", json!({"name": "Texts", "setup": setup})).await;
        let (app, cause) = (&sandbox.server().app, platform::Cause::new(platform::Actor::System));
        let account = app.service_accounts()[0].clone();
        assert!(account.answered::<()>(app, &cause, Err(connectors::Failure::unreachable("down"))).await.is_err());
        has(&sandbox.alerts("service_failed").await, json!([{"resolved": false}]));

        sandbox.sql("alter table alerts rename to out_of_reach").await.unwrap();
        assert!(account.answered(app, &cause, Ok(())).await.is_err());
        sandbox.sql("alter table out_of_reach rename to alerts").await.unwrap();
        account.answered(app, &cause, Ok(())).await.unwrap();
        has(&sandbox.alerts("service_failed").await, json!([{"resolved": true}]));
    });
}
