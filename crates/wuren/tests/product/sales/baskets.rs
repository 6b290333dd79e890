use super::*;

#[test]
fn a_basket_from_the_shelf_is_held_and_then_fulfilled_by_its_payment() {
    scenario(async |sandbox| {
        let (seeds, guest) = (sandbox.stock(10, json!({})).await, sandbox.member().await);
        let tea = sandbox.stock_in(&seeds["shop_id"], 3, json!({})).await;
        let order = guest.post("/purchases", basket(&[(&seeds, 2), (&tea, 1), (&seeds, 1)])).await;
        let lines = json!([{"kind": "goods", "name": "瓜子", "quantity": 3, "amount": 1500}, {"quantity": 1}]);
        has(
            &order,
            json!({"kind": "purchase", "state": "pending_payment", "due": 2000, "lines": lines, "expires_at": at("11-03 09:15")}),
        );
        assert_eq!(sandbox.counts(&seeds).await, [7, 3, 0]);
        let shelf = sandbox.anyone.get(&format!("/shops/{}/goods", seeds["shop_id"].as_str().unwrap())).await;
        assert_eq!(each(&shelf, "remaining"), json!([7, 2]));

        guest.pay(&order).await;
        guest.sees(&order, json!({"state": "fulfilled", "total": 2000, "fulfilment_code": null})).await;
        assert_eq!(sandbox.counts(&seeds).await, [7, 0, 3]);
        guest.cannot(&order, "cancel", "wrong_state").await;
        let export = sandbox.owner.download("/admin/exports/orders?format=csv", "en").await;
        assert!(String::from_utf8(export).unwrap().contains("瓜子 × 3, 瓜子 × 1"));
    });
}

#[test]
fn twenty_lines_of_one_do_not_get_past_a_stock_of_ten() {
    scenario(async |sandbox| {
        let (scarce, guest) = (sandbox.stock(10, json!({})).await, sandbox.member().await);
        let plenty = sandbox.stock_in(&scarce["shop_id"], 99, json!({"per_member": 4})).await;
        let lines = [vec![(&plenty, 1)], vec![(&scarce, 1); 20]].concat();
        has(&guest.refused(409, "sold_out", "/purchases", basket(&lines)).await, json!({"field": "lines[1]"}));
        // A limit counts the sum too, and is told first whichever line it is on.
        let lines = [vec![(&scarce, 11)], vec![(&plenty, 1); 5]].concat();
        has(&guest.refused(409, "limit_reached", "/purchases", basket(&lines)).await, json!({"field": "lines[1]"}));
        assert_eq!([sandbox.counts(&scarce).await, sandbox.counts(&plenty).await], [[10, 0, 0], [99, 0, 0]]);

        guest.post("/purchases", basket(&[(&scarce, 1); 10])).await;
        assert_eq!(sandbox.counts(&scarce).await, [0, 10, 0]);
    });
}

#[test]
fn baskets_that_list_the_same_goods_in_opposite_order_do_not_deadlock() {
    scenario(async |sandbox| {
        let one = sandbox.stock(30, json!({})).await;
        let other = sandbox.stock_in(&one["shop_id"], 30, json!({})).await;
        let baskets = [basket(&[(&one, 1), (&other, 1)]), basket(&[(&other, 1), (&one, 1)])];
        let guests = join_all((0..40).map(|_| sandbox.member())).await;
        let buy = async |(guest, basket): (&Caller, &Value)| {
            let (status, order) = guest.send("POST", "/purchases", basket).await;
            if status == 201 {
                guest.pay(&order).await;
            }
            status
        };
        let mut statuses = join_all(guests.iter().zip(baskets.iter().cycle()).map(buy)).await;
        statuses.sort_unstable();
        assert_eq!(statuses, [vec![201; 30], vec![409; 10]].concat());
        assert_eq!([sandbox.counts(&one).await, sandbox.counts(&other).await], [[0, 0, 30]; 2]);
        assert_eq!(sandbox.server().app.deadlocks(), 0);
    });
}

#[test]
fn a_basket_bought_during_a_visit_is_listed_with_it() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let (stock, elsewhere) =
            (sandbox.stock_in(&space["shop_id"], 9, json!({})).await, sandbox.stock(9, json!({})).await);
        let ((guest, visit), stranger) = (sandbox.inside(&space).await, sandbox.member().await);
        let during = |stock| merge(basket(&[(stock, 1)]), json!({"parent_id": visit["id"]}));
        let order = guest.post("/purchases", during(&stock)).await;
        guest.post("/purchases", basket(&[(&stock, 1)])).await;
        for (caller, path) in [(&guest, "/purchases"), (&sandbox.owner, "/admin/purchases")] {
            let listed = caller.get(&format!("{path}?parent_id={}", id(&visit))).await;
            has(&listed["items"], json!([{"id": order["id"], "parent_id": visit["id"]}]));
        }
        let refused = async |caller: &Caller, basket| {
            has(&caller.refused(422, "invalid_input", "/purchases", basket).await, json!({"field": "parent_id"}));
        };
        refused(&stranger, during(&stock)).await;
        refused(&guest, during(&elsewhere)).await;
        guest.act(&visit, "finish").await;
        refused(&guest, during(&stock)).await;
    });
}

#[test]
fn a_bad_basket_names_its_fault_and_nobody_hoards() {
    scenario(async |sandbox| {
        let (stock, guest) = (sandbox.stock(5000, json!({})).await, sandbox.member().await);
        let elsewhere = sandbox.stock(1, json!({})).await;
        for (body, field) in [
            (json!({"shop_id": stock["shop_id"], "lines": []}), "lines"),
            (basket(&[(&stock, 1); 101]), "lines"),
            (basket(&[(&stock, 0)]), "lines[0].quantity"),
            (basket(&[(&stock, 1), (&stock, u32::MAX)]), "lines[1].quantity"),
            (basket(&[(&stock, 999), (&stock, 1)]), "lines[1].quantity"),
            (basket(&[(&stock, 1), (&elsewhere, 1)]), "lines[1].goods_id"),
        ] {
            has(&guest.refused(422, "invalid_input", "/purchases", body).await, json!({"field": field}));
        }
        for _ in 0..3 {
            guest.post("/purchases", basket(&[(&stock, 1)])).await;
        }
        guest.refused(403, "too_many_unpaid", "/purchases", basket(&[(&stock, 1)])).await;
        sandbox.clock("11-03 09:15").await;
        assert_eq!(sandbox.counts(&stock).await, [5000, 0, 0]);
    });
}
