//! What is refused first while the database cannot keep up.

use futures_util::future::join_all;
use tokio::task::JoinSet;

use crate::support::*;

/// Has writes wait for the database until `backlog` do. Dropping the set lets go of it.
async fn pile_up(sandbox: &Sandbox, writes: &mut JoinSet<()>, backlog: usize) {
    let app = &sandbox.server().app;
    // The first few get a connection, and so do not wait.
    while writes.len() < backlog + 32 {
        let app = app.clone();
        writes.spawn(async move {
            let _held = app.db.begin().await;
            std::future::pending().await
        });
    }
    eventually(json!(true), async || json!(app.db.backlog() >= backlog + 16)).await;
}

#[test]
fn browsing_and_sales_are_shed_first_and_doors_and_payment_notices_last() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let (guest, order) = sandbox.paid_booking(&space, "11-03 09:00", "11-03 11:00").await;
        let sale = sandbox.sale_in(&space["shop_id"], json!({})).await;
        sandbox.run_jobs().await;
        let (mut writes, own_order) = (JoinSet::new(), format!("/orders/{}", id(&order)));

        pile_up(sandbox, &mut writes, 512).await;
        assert_eq!(guest.status("/shops").await, 503);
        guest.refused(503, "busy", &purchases_of(&sale), json!({})).await;
        assert_eq!(guest.status(&own_order).await, 200);

        pile_up(sandbox, &mut writes, 2048).await;
        assert_eq!(guest.status(&own_order).await, 503);
        // It gets as far as being looked at.
        assert_eq!(sandbox.anyone.send("POST", "/payment-notices/nobody", &json!({})).await.0, 404);
        let app = &sandbox.server().app;
        let before = app.db.backlog();
        let release = async {
            eventually(json!(true), async || json!(app.db.backlog() > before)).await;
            writes.shutdown().await;
        };
        let (opened, ()) = tokio::join!(guest.act(&order, "open"), release);
        has(&opened, json!({"entered_at": at("11-03 09:00")}));

        assert_eq!(guest.status("/shops").await, 200);
        let metrics = sandbox.metrics().await;
        for urgency in ["browsing", "usual"] {
            assert!(metrics.contains(&format!("wuren_requests_shed_total{{urgency=\"{urgency}\"}}")), "{metrics}");
        }
    });
}

#[test]
fn sockets_that_wake_together_take_turns_at_the_database() {
    scenario(async |sandbox| {
        let (db, guests) = (&sandbox.server().app.db, join_all((0..4).map(|_| sandbox.member())).await);
        let every_reader = join_all((0..8).map(|_| db.read())).await;
        let sockets = join_all(guests.iter().cycle().take(128).map(|guest| Socket::connect(sandbox, guest, ""))).await;
        eventually(json!(true), async || json!(db.backlog() >= 16)).await;
        // Beside 16 sockets, each kind of job may be looking for work.
        assert!(db.backlog() < 80, "{} wait for the database", db.backlog());
        drop(every_reader);
        for mut socket in sockets {
            has(&socket.next().await.unwrap(), json!({"type": "hello"}));
        }
    });
}

#[test]
fn every_urgency_names_a_route() {
    let routes = Vec::from_iter(wuren::openapi::complete().paths.paths.into_keys());
    for module in wuren::product::modules(Vec::new()) {
        for (start, _) in module.urgencies() {
            assert!(routes.iter().any(|route| route.starts_with(start)), "no route begins with {start}");
        }
    }
}
