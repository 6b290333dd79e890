//! Gates, queues and tickets.

use super::*;

/// Lets the gate learn the sale's stock, at the cost of one item.
async fn warm(sandbox: &Sandbox, sale: &Value) {
    sandbox.member().await.buy(sale, 1).await.unwrap();
    eventually(json!({"queue_depth": 0}), async || live(sandbox, sale).await).await;
}

async fn live(sandbox: &Sandbox, sale: &Value) -> Value {
    sandbox.owner.get(&format!("/admin/sales/{}", id(sale))).await
}

/// Keeps the sale's writer waiting until it is dropped.
async fn stall_writer(sandbox: &Sandbox) -> db::Connection {
    let mut write = sandbox.server().app.db.begin().await.unwrap();
    write.lock("select 1 from stocks", &[]).await.unwrap();
    write.flush().await.unwrap();
    write
}

fn ticket_path(ticket: &Value) -> String {
    format!("/tickets/{}", ticket["ticket"].as_str().unwrap())
}

in_memory_and_redis!(a_loser_is_refused_while_the_database_is_out_of_reach, async |sandbox, _| {
    let earlier = sandbox.member().await;
    sandbox.restart("").await;
    for strategy in ["gate", "queue"] {
        let sale = sandbox.sale(json!({"strategy": strategy, "stock": 1})).await;
        let upcoming = sandbox.sale(json!({"strategy": strategy, "starts_at": at("11-03 10:00")})).await;
        let (winner, loser) = (sandbox.member().await, sandbox.member().await);
        winner.buy(&sale, 1).await.unwrap();
        eventually(json!({"queue_depth": 0}), async || live(sandbox, &sale).await).await;
        live(sandbox, &upcoming).await;

        let db = &sandbox.server().app.db;
        let connections = (join_all((0..8).map(|_| db.read())).await, stall_writer(sandbox).await);
        assert!(futures_util::poll!(Box::pin(db.read())).is_pending());
        for (guest, sale, code) in [
            (&loser, &sale, "sold_out"),
            (&earlier, &sale, "sold_out"),
            (&winner, &sale, "limit_reached"),
            (&loser, &upcoming, "not_started"),
        ] {
            has(&guest.post_with_key("key", &purchases_of(sale), &json!({})).await.1, json!({"code": code}));
        }
        drop(connections);
    }
});

in_memory_and_redis!(a_queue_is_served_in_order_and_is_bounded, async |sandbox, _| {
    sandbox.change_settings("sales", json!({"most_queued": 3})).await;
    let (sale, guests) =
        (sandbox.sale(json!({"strategy": "queue"})).await, join_all((0..4).map(|_| sandbox.member())).await);
    warm(sandbox, &sale).await;
    let (stalled, mut tickets) = (stall_writer(sandbox).await, Vec::new());
    for (guest, position) in guests[..3].iter().zip(1..) {
        let (status, ticket) = guest.send("POST", &purchases_of(&sale), &Value::Null).await;
        assert_eq!(status, 202);
        has(&guest.get(&ticket_path(&ticket)).await, json!({"state": "queued", "position": position}));
        tickets.push(ticket);
    }
    let full = guests[3].raw("POST", &format!("/api/v1{}", purchases_of(&sale)), &[], Vec::new()).await.unwrap();
    assert!(full.status == 503 && full.headers.contains_key("retry-after"));
    has(&live(sandbox, &sale).await, json!({"queue_depth": 3, "held": 1}));
    let metrics =
        String::from_utf8(sandbox.owner.raw("GET", "/metrics", &[], Vec::new()).await.unwrap().body.into()).unwrap();
    assert!(
        metrics.contains("wuren_sale_queue_depth{") && metrics.contains("wuren_sale_refusals_total{code=\"busy\"}")
    );
    drop(stalled);

    let mut orders = Vec::new();
    for (guest, ticket) in guests.iter().zip(&tickets) {
        let outcome = guest.outcome_of(ticket).await;
        has(&outcome, json!({"state": "succeeded"}));
        has(&guest.get("/inbox").await["items"], json!([{"type": "ticket", "data": outcome}]));
        orders.insert(0, outcome["order_id"].clone());
    }
    assert_eq!(each(&sandbox.owner.get("/admin/purchases?limit=3").await, "id"), json!(orders));
});

in_memory_and_redis!(an_order_that_fails_half_written_costs_the_rest_of_its_batch_nothing, async |sandbox, _| {
    let sale = sandbox.sale(json!({"strategy": "queue", "stock": 10})).await;
    let (guests, careless) = (join_all((0..3).map(|_| sandbox.member())).await, sandbox.member().await);
    let booking = stay(&sandbox.space(json!({})).await, "14:00", "15:00");
    assert_eq!(careless.post_with_key("used", "/bookings", &booking).await.0, 201);
    warm(sandbox, &sale).await;

    // The writer is held up with the first, so the others make one batch.
    let (stalled, mut tickets) = (stall_writer(sandbox).await, Vec::new());
    for (index, guest) in guests.iter().enumerate() {
        if index == 2 {
            assert_eq!(careless.post_with_key("used", &purchases_of(&sale), &json!({})).await.0, 422);
        }
        tickets.push(guest.post(&purchases_of(&sale), json!({})).await);
    }
    drop(stalled);
    for (guest, ticket) in guests.iter().zip(&tickets) {
        has(&guest.outcome_of(ticket).await, json!({"state": "succeeded"}));
        has(&guest.get("/inbox").await["items"], json!([{"type": "ticket"}]));
    }
    has(&careless.get("/inbox").await["items"], json!([{"data": {"code": "idempotency_mismatch"}}]));
    assert_eq!(sandbox.counts(&sale).await, [6, 4, 0]);
});

#[test]
fn a_ticket_is_read_only_by_its_owner_and_for_thirty_minutes() {
    scenario(async |sandbox| {
        let (sale, guest) = (sandbox.sale(json!({"strategy": "queue"})).await, sandbox.member().await);
        let ticket = guest.post(&purchases_of(&sale), json!({})).await;
        let (path, outcome) = (ticket_path(&ticket), guest.outcome_of(&ticket).await);
        assert_eq!(sandbox.member().await.status(&path).await, 404);
        for forged in [path.replace("tkt_1", "tkt_2"), format!("{path}0"), "/tickets/tkt_".into()] {
            assert_eq!(guest.status(&forged).await, 404);
        }
        sandbox.restart("").await;
        sandbox.clock("11-03 09:29:59").await;
        assert_eq!(guest.get(&path).await, outcome);
        sandbox.clock("11-03 09:30").await;
        assert_eq!(guest.status(&path).await, 404);
    });
}

in_memory_and_redis!(a_ticket_that_is_refused_says_why, async |sandbox, _| {
    let (sale, guest) = (sandbox.sale(json!({"strategy": "queue"})).await, sandbox.member().await);
    warm(sandbox, &sale).await;
    let mut stopping = stall_writer(sandbox).await;
    let ticket = guest.post(&purchases_of(&sale), json!({})).await;
    stopping.script("update stocks set retired = true").await.unwrap();
    stopping.commit().await.unwrap();
    let outcome = guest.outcome_of(&ticket).await;
    has(&outcome, json!({"state": "failed", "code": "ended"}));
    has(&guest.get("/inbox").await["items"], json!([{"type": "ticket", "data": outcome}]));
});

#[test]
#[ignore = "needs redis-server"]
fn a_gate_that_has_drifted_either_way_is_corrected() {
    scenario_in(true, async |sandbox, redis| {
        let (redis, sale) = (redis.unwrap(), sandbox.sale(json!({"stock": 3})).await);
        warm(sandbox, &sale).await;
        let state = redis.ask("keys *:state").await;
        for damage in ["remaining 0", "revision 99 remaining 0"] {
            let guest = sandbox.member().await;
            redis.ask(&format!("hset {state} {damage}")).await;
            eventually(json!(true), async || json!(guest.buy(&sale, 1).await.is_ok())).await;
            eventually(json!({"queue_depth": 0}), async || live(sandbox, &sale).await).await;
        }
        redis.ask(&format!("hset {state} remaining 50")).await;
        assert_eq!(sandbox.member().await.buy(&sale, 1).await, Err("sold_out".into()));
        assert_eq!(sandbox.counts(&sale).await, [0, 3, 0]);
    });
}

#[test]
#[ignore = "needs redis-server"]
fn a_ticket_that_is_being_written_when_redis_is_lost_is_not_given_up() {
    scenario_in(true, async |sandbox, redis| {
        let (redis, sale, guest) =
            (redis.unwrap(), sandbox.sale(json!({"strategy": "queue"})).await, sandbox.member().await);
        warm(sandbox, &sale).await;
        let (queue, stalled) = (redis.ask("keys *:queue").await, stall_writer(sandbox).await);
        let ticket = guest.post(&purchases_of(&sale), json!({})).await;
        // On SQLite, the writer may be stalled in saving its count of requests, and then never takes the ticket.
        let was_taken = redis.ask(&format!("xpending {queue} writers")).await.starts_with('1');
        redis.ask("flushall").await;
        let (outcome, ()) = tokio::join!(guest.outcome_of(&ticket), async {
            guest.get("/me").await;
            drop(stalled);
        });
        sandbox.restart("").await;
        let orders = each(&guest.get("/orders").await, "id");
        match outcome["state"].as_str() {
            Some("succeeded") => assert_eq!(orders, json!([outcome["order_id"]])),
            _ => assert!(!was_taken && outcome["code"] == "retry" && orders == json!([]), "{outcome} {orders}"),
        }
    });
}
