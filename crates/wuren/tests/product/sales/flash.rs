//! The rules of a sale, which are the same under every strategy.

use super::*;

fn code(outcome: Result<Value, String>) -> String {
    outcome.err().unwrap_or("ordered".into())
}

in_memory_and_redis!(requests_outside_the_window_use_up_nothing, async |sandbox, _| {
    let guest = sandbox.member().await;
    let upcoming = |strategy| sandbox.sale(json!({"strategy": strategy, "stock": 2, "starts_at": at("11-03 10:00")}));
    let sales = join_all(STRATEGIES.map(upcoming)).await;
    for (time, expected) in [("09:59:59", "not_started"), ("10:00:00", "ordered"), ("12:00:00", "ended")] {
        sandbox.clock(&format!("11-03 {time}")).await;
        for sale in &sales {
            if expected == "not_started" {
                assert_eq!(join_all((0..5).map(async |_| code(guest.buy(sale, 1).await))).await, [expected; 5]);
                assert_eq!(sandbox.counts(sale).await, [2, 0, 0]);
            }
            assert_eq!(code(guest.buy(sale, 1).await), expected);
        }
    }
    has(&sandbox.anyone.get("/sales").await, json!({"items": []}));
    eventually(json!([8, 8, 8, 8]), async || each(&sandbox.owner.get("/admin/sales").await, "requests")).await;
});

in_memory_and_redis!(a_limit_is_told_before_a_sell_out_and_counts_quantities, async |sandbox, _| {
    for strategy in STRATEGIES {
        let sale = sandbox.sale(json!({"strategy": strategy, "stock": 4, "per_member": 3})).await;
        let (first, second) = (sandbox.member().await, sandbox.member().await);
        for (guest, quantity, expected) in [
            (&first, 4, "limit_reached"),
            (&first, 2, "ordered"),
            (&first, 2, "limit_reached"),
            (&second, 3, "sold_out"),
            (&second, 1, "ordered"),
            (&first, 1, "ordered"),
            (&first, 1, "limit_reached"),
            (&second, 1, "sold_out"),
            (&second, 0, "invalid_input"),
        ] {
            assert_eq!(code(guest.buy(&sale, quantity).await), expected, "{strategy}");
        }
    }
});

in_memory_and_redis!(expiry_cancellation_and_refund_each_give_stock_and_allowance_back_once, async |sandbox, _| {
    for strategy in STRATEGIES {
        let (sale, guest, other) = (
            sandbox.sale(json!({"strategy": strategy, "stock": 1})).await,
            sandbox.member().await,
            sandbox.member().await,
        );
        let buy_the_only_one = async || {
            assert_eq!(sandbox.counts(&sale).await, [1, 0, 0], "{strategy}");
            let order = guest.buy(&sale, 1).await.unwrap();
            assert_eq!(code(other.buy(&sale, 1).await), "sold_out");
            order
        };
        let order = buy_the_only_one().await;
        let cancel = order_path(&order, "cancel");
        let mut statuses = join_all([0, 1].map(async |_| guest.send("POST", &cancel, &Value::Null).await.0)).await;
        statuses.sort_unstable();
        assert_eq!(statuses, [200, 409]);

        let order = buy_the_only_one().await;
        sandbox.wait(base::minutes(15)).await;
        guest.cannot(&order, "cancel", "wrong_state").await;

        let order = buy_the_only_one().await;
        let payment = guest.pay(&order).await;
        sandbox.refund(&order).await;
        guest.sees(&order, json!({"state": "refunded", "refunded": 990})).await;
        sandbox
            .owner
            .refused(409, "wrong_state", &format!("/admin{}", order_path(&order, "refund")), because(json!({})))
            .await;
        // The provider sends its notice of the payment again.
        guest.succeed(&payment).await;
        guest.sees(&order, json!({"state": "refunded", "paid": 990, "refunded": 990})).await;
        buy_the_only_one().await;
    }
});

in_memory_and_redis!(late_money_gets_the_item_only_if_it_could_be_bought_now, async |sandbox, _| {
    for (strategy, meanwhile) in
        STRATEGIES.into_iter().flat_map(|strategy| ["nothing", "resold", "bought again"].map(|case| (strategy, case)))
    {
        let stock = if meanwhile == "bought again" { 2 } else { 1 };
        let sale = sandbox.sale(json!({"strategy": strategy, "stock": stock, "ends_at": at("11-04 00:00")})).await;
        let (late, other) = (sandbox.member().await, sandbox.member().await);
        let order = late.buy(&sale, 1).await.unwrap();
        let payment = late.start_payment(&order).await;
        sandbox.wait(base::minutes(15)).await;
        if meanwhile != "nothing" {
            if meanwhile == "resold" { &other } else { &late }.buy(&sale, 1).await.unwrap();
        }
        late.succeed(&payment).await;
        if meanwhile == "nothing" {
            late.sees(&order, json!({"state": "paid", "refunded": 0})).await;
            assert_eq!((sandbox.counts(&sale).await, code(other.buy(&sale, 1).await)), ([0, 0, 1], "sold_out".into()));
        } else {
            late.sees(&order, json!({"state": "expired", "paid": 990, "refunded": 990})).await;
            assert_eq!(sandbox.counts(&sale).await, [stock - 1, 1, 0]);
        }
    }
});

in_memory_and_redis!(staff_change_the_stock_of_a_running_sale_and_stop_it, async |sandbox, _| {
    for strategy in STRATEGIES {
        let (owner, sale) =
            (&sandbox.owner, sandbox.sale(json!({"strategy": strategy, "stock": 2, "per_member": 9})).await);
        let (guest, path) = (sandbox.member().await, |action| format!("/admin/sales/{}/{action}", id(&sale)));
        let order = guest.buy(&sale, 2).await.unwrap();
        has(&owner.refused(422, "invalid_input", &path("stock"), json!({"stock": 1})).await, json!({"field": "stock"}));
        for (stock, quantity, expected) in [(2, 1, "sold_out"), (6, 1, "ordered"), (4, 2, "sold_out")] {
            has(&owner.post(&path("stock"), json!({"stock": stock})).await, json!({"stock": stock}));
            assert_eq!(code(guest.buy(&sale, quantity).await), expected, "{strategy}");
        }
        has(&owner.post(&path("stop"), json!({})).await, json!({"state": "stopped", "remaining": 1}));
        assert_eq!(code(guest.buy(&sale, 1).await), "ended");
        owner.refused(409, "wrong_state", &path("stock"), json!({"stock": 9})).await;
        guest.pay(&order).await;
        guest.sees(&order, json!({"state": "paid"})).await;
    }
});

in_memory_and_redis!(
    a_winner_who_repeats_a_request_gets_the_same_answer_even_after_the_sell_out,
    async |sandbox, _| {
        for strategy in STRATEGIES {
            let (sale, guest) = (sandbox.sale(json!({"strategy": strategy, "stock": 1})).await, sandbox.member().await);
            let (path, body) = (purchases_of(&sale), json!({}));
            let answers = join_all((0..5).map(|_| guest.post_with_key("once", &path, &body))).await;
            assert!(
                answers[0].0 < 300 && answers.iter().all(|answer| *answer == answers[0]),
                "{strategy}: {answers:?}"
            );
            assert_eq!(guest.post_with_key("twice", &path, &body).await.1["code"], "limit_reached");
            assert_eq!(guest.post_with_key("once", &path, &body).await, answers[0]);
            sandbox.restart("").await;
            assert_eq!(guest.post_with_key("once", &path, &body).await, answers[0]);
            assert_eq!(sandbox.counts(&sale).await, [0, 1, 0]);
        }
    }
);

in_memory_and_redis!(those_who_cannot_order_keep_nothing_from_those_who_can, async |sandbox, _| {
    let guests = join_all((0..30).map(|_| sandbox.member())).await;
    for banned in &guests[..25] {
        sandbox.owner.post(&format!("/admin/members/{}/ban", id(&banned.get("/me").await)), because(json!({}))).await;
    }
    for strategy in ["lock", "gate", "queue"] {
        let sale = sandbox.sale(json!({"strategy": strategy, "stock": 5})).await;
        let codes = join_all(guests.iter().map(async |guest| code(guest.buy(&sale, 1).await))).await;
        assert!(codes[..25].iter().all(|code| code == "banned" || code == "sold_out"), "{codes:?}");
        assert_eq!(codes[25..], ["ordered"; 5]);
    }
});

#[test]
fn what_is_free_is_sold_at_once() {
    scenario(async |sandbox| {
        let guests = join_all((0..8).map(|_| sandbox.member())).await;
        for strategy in ["lock", "gate", "queue"] {
            let sale = sandbox.sale(json!({"strategy": strategy, "stock": 5, "price": 0})).await;
            let outcomes = join_all(guests.iter().map(|guest| guest.buy(&sale, 1))).await;
            let orders = Vec::from_iter(outcomes.into_iter().flatten());
            has(&orders.clone().into(), vec![json!({"state": "paid", "due": 0}); 5].into());
            has(&sandbox.refund(&orders[0]).await, json!({"state": "refunded"}));
            assert_eq!(sandbox.counts(&sale).await, [1, 0, 4]);
        }
    });
}

#[test]
fn a_sale_of_goods_borrows_from_the_shop_and_hands_back_what_it_does_not_sell() {
    scenario(async |sandbox| {
        let (stock, guest) = (sandbox.stock(10, json!({})).await, sandbox.member().await);
        let offer = |count| {
            let item = json!({"type": "goods", "goods_id": stock["goods_id"]});
            new_sale(
                &stock["shop_id"],
                json!({"item": item, "stock": count, "per_member": 5, "ends_at": at("11-03 09:10")}),
            )
        };
        has(&sandbox.owner.refused(422, "invalid_input", "/admin/sales", offer(11)).await, json!({"field": "stock"}));
        let sale = sandbox.owner.post("/admin/sales", offer(8)).await;
        sandbox.owner.post(&format!("/admin/sales/{}/stock", id(&sale)), json!({"stock": 6})).await;
        assert_eq!(sandbox.counts(&stock).await, [4, 0, 0]);
        let (paid, _unpaid) = (guest.buy(&sale, 1).await.unwrap(), guest.buy(&sale, 2).await.unwrap());
        guest.pay(&paid).await;
        guest.sees(&paid, json!({"state": "fulfilled"})).await;
        for (time, in_shop, in_sale) in [("09:10", 7, [0, 2, 1]), ("09:15", 9, [0, 0, 1])] {
            sandbox.clock(&format!("11-03 {time}")).await;
            assert_eq!([sandbox.counts(&stock).await, sandbox.counts(&sale).await], [[in_shop, 0, 0], in_sale]);
        }
        sandbox.refund(&paid).await;
        assert_eq!(sandbox.counts(&stock).await, [10, 0, 0]);
    });
}

#[test]
fn a_bad_sale_names_its_fault() {
    scenario(async |sandbox| {
        let (shop, elsewhere) = (sandbox.shop(json!({})).await, sandbox.stock(1, json!({})).await);
        for (fields, field) in [
            (json!({"stock": 0}), "stock"),
            (json!({"stock": 1_000_001}), "stock"),
            (json!({"per_member": 0}), "per_member"),
            (json!({"price": -1}), "price"),
            (json!({"strategy": "luck"}), "strategy"),
            (json!({"starts_at": at("11-03 12:00")}), "ends_at"),
            (json!({"starts_at": at("11-03 07:00"), "ends_at": at("11-03 08:00")}), "ends_at"),
            (json!({"item": {"type": "goods", "goods_id": elsewhere["goods_id"]}}), "item.goods_id"),
            (json!({"item": {"type": "card", "offer_id": "hof_0000000000"}}), "item.offer_id"),
        ] {
            let refusal =
                sandbox.owner.refused(422, "invalid_input", "/admin/sales", new_sale(&shop["id"], fields)).await;
            has(&refusal, json!({"field": field}));
        }
    });
}
