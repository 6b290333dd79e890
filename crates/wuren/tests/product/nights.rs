//! The nightly check and pruning, and the long jobs that they run as.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use base::{JobId, Moment, days};
use platform::jobs::{Job, JobKind, Run};
use platform::{Actor, Cause, Module, Routes};
use wuren::server::{Additions, Options, Server};

use crate::support::*;

#[test]
fn the_nightly_check_raises_an_alert_until_the_records_are_mended() {
    scenario_with(
        |options, _| options.clock = None,
        async |sandbox| {
            let (guest, shop) = (sandbox.member().await, sandbox.shop(json!({})).await);
            let order = sandbox.top_up(&guest, &shop["id"], 10000, 0).await;
            sandbox.sql("update orders set paid = paid + 1").await.unwrap();
            sandbox.wait(days(1)).await;
            let violations = sandbox.owner.get("/admin/upkeep").await["violations"].clone();
            has(&violations[0], json!({"promise": 2, "records": 1}));
            let alerts = sandbox.alerts("check_failed").await;
            assert!(alerts[0]["resolved"] == false && alerts[0]["note"].as_str().unwrap().contains(id(&order)));
            // Every server in this process shares the gauges.
            let gauge = format!("\nwuren_check_violations {}\n", violations.as_array().unwrap().len());
            eventually(json!(true), async || sandbox.metrics().await.contains(&gauge).into()).await;

            sandbox.sql("update orders set paid = paid - 1").await.unwrap();
            sandbox.owner.post("/admin/upkeep/check", json!({})).await;
            let mended = json!({"checking": false, "violations": []});
            eventually(mended, async || sandbox.owner.get("/admin/upkeep").await).await;
            has(&sandbox.alerts("check_failed").await, json!([{"resolved": true}]));
        },
    );
}

#[test]
fn rows_go_when_their_time_is_up_and_the_books_stay() {
    scenario(async |sandbox| {
        let (space, guest) = (sandbox.space(json!({})).await, sandbox.newcomer("13700000000").await);
        let mut lock = sandbox.keypad_lock(&space).await;
        let setup = json!({"service": "staff_sms", "phones": ["13900000000"], "topics": ["cleaning"]});
        sandbox.owner.post("/admin/service-accounts", json!({"name": "Texts", "setup": setup})).await;
        sandbox.owner.post("/admin/cleaning-tasks", because(json!({"space_id": space["id"]}))).await;
        let (_, order) = guest.post_with_key("once", "/bookings", &stay(&space, "09:30", "10:30")).await;
        guest.pay(&order).await;
        sandbox.member().await.post("/waits", stay(&space, "09:30", "10:30")).await;
        sandbox.anyone.post("/auth/codes", json!({"phone": "13700000001"})).await;
        sandbox.newcomer("13700000002").await.post("/auth/sign-out", json!({})).await;
        platform::auth::create_owner_link(&sandbox.server().app.db).await.unwrap();
        sandbox.run_jobs().await;
        lock.unplug();
        let now = sandbox.now().millis();
        // More than two batches, with the rows that go between those that stay.
        let notices = format!(
            "with recursive n (i) as (select 0 union all select i + 1 from n where i < 1199)
             insert into notices (recipient, position, at, type, data)
             select -1 - i / 100, i, {now} * (i % 2), 'filler', '{{}}' from n;
             update owner_links set expires_at = {now};
             insert into alerts (kind, cause, order_id, raised_at, last_raised_at, resolved_at)
             values ('filler', '', null, 0, 0, {now}), ('filler', '', 1, 0, 0, {now}), ('filler', '', null, 0, 0, null)"
        );
        sandbox.sql(&notices).await.unwrap();

        let count = async |rows: &str| -> usize {
            sandbox.texts(&format!("select cast(count(*) as text) from {rows}")).await[0].parse().unwrap()
        };
        let books = [format!("ledger where at <= {now}"), format!("journal where at <= {now}")];
        let booked = [count(&books[0]).await, count(&books[1]).await];
        let (deliveries, start) = (format!("deliveries where created_at <= {now}"), sandbox.now());
        let mut day = 0;
        // Each line is the last day on which the rows are there, how many, and how many are left a night later.
        for (last_day, expected) in [
            (
                0,
                vec![
                    ("sign_in_codes", 1, 0),
                    ("owner_links", 1, 0),
                    ("tokens where revoked", 1, 0),
                    ("notices where type = 'filler'", 1200, 600),
                ],
            ),
            (1, vec![("idempotency", 1, 0), ("waits", 1, 0)]),
            (30, vec![(&*deliveries, 1, 0)]),
            (
                90,
                vec![
                    ("notices where type = 'filler'", 600, 0),
                    ("tokens where expires_at is not null", 1, 0),
                    ("keypad_codes", 1, 0),
                ],
            ),
            (365, vec![("alerts where kind = 'filler'", 3, 2)]),
        ] {
            // The jump ends a minute after the night's hour.
            let night = |day| (start + days(day) - base::minutes(299)).to_string();
            if last_day > day {
                sandbox.clock_to(&night(last_day)).await;
            }
            for (rows, before, _) in &expected {
                assert_eq!(count(rows).await, *before, "{rows} on day {last_day}");
            }
            day = last_day + 1;
            sandbox.clock_to(&night(day)).await;
            for (rows, _, after) in &expected {
                assert_eq!(count(rows).await, *after, "{rows} on day {day}");
            }
            sandbox.check("after pruning").await;
        }
        assert!(booked[0] > 0 && [count(&books[0]).await, count(&books[1]).await] == booked);
        sandbox.owner.get("/admin/orders").await;
    });
}

/// A long job that never ends by itself.
#[derive(Default)]
struct Endless {
    running: AtomicUsize,
}

struct Running<'a>(&'a Endless);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.running.fetch_sub(1, SeqCst);
    }
}

impl Job for Endless {
    const KIND: &'static str = "endless";
    const IS_LONG: bool = true;
    type Subject = JobId;

    async fn run(run: &Run, _: JobId) -> base::Result<()> {
        let running = Running(run.app.module());
        running.0.running.fetch_add(1, SeqCst);
        std::future::pending().await
    }
}

impl Module for Endless {
    fn routes(&self) -> Routes {
        Routes::new()
    }

    fn jobs(&self) -> Vec<JobKind> {
        vec![JobKind::of::<Self>()]
    }
}

#[test]
fn a_long_job_renews_its_lease_and_ends_when_it_loses_it_or_the_server_stops() {
    scenario(async |sandbox| {
        let ((_folder, storage), endless) = (fresh_storage().await, Arc::new(Endless::default()));
        let additions = Additions { demo: Some(endless.clone()), ..Additions::default() };
        let server = Server::start(Options { storage, ..sandbox.options.clone() }, additions).await.unwrap();
        let (app, cause) = (server.app.clone(), Cause::new(Actor::System));
        let subject = base::Id::from_key(1);
        app.write(&cause, async |tx| tx.schedule::<Endless>(subject, tx.now).await).await.unwrap();
        let runs = async |count: usize| eventually(json!(count), async || endless.running.load(SeqCst).into()).await;
        let job = async || -> (Option<i64>, Moment, u32) {
            let sql = "select lease, leased_until, failures from jobs where kind = 'endless'";
            app.db.read().await.unwrap().row(sql, &[]).await.unwrap().unwrap()
        };
        let set = async |change: &str| {
            let sql = format!("update jobs set {change} where kind = 'endless'");
            app.write(&cause, async |tx| tx.script(&sql).await).await.unwrap();
        };

        runs(1).await;
        let (lease, first_until, _) = job().await;
        eventually(json!(true), async || json!(job().await.1 > first_until)).await;
        assert_eq!(job().await.0, lease);
        set("lease = 7").await;
        runs(0).await;

        set("leased_until = 0").await;
        runs(1).await;
        server.stop().await;
        let (_, until, failures) = job().await;
        assert!(endless.running.load(SeqCst) == 0 && until < Moment::real() && failures == 0);
    });
}
