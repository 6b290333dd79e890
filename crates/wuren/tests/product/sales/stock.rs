use super::*;

fn action(stock: &Value, action: &str) -> String {
    format!("/admin/stocks/{}/{action}", id(stock))
}

#[test]
fn every_movement_is_listed_and_a_count_cannot_go_below_what_remains() {
    scenario(async |sandbox| {
        let (owner, stock, guest) = (&sandbox.owner, sandbox.stock(4, json!({})).await, sandbox.member().await);
        let order = guest.post("/purchases", basket(&[(&stock, 3)])).await;
        let refusal =
            owner.refused(422, "invalid_input", &action(&stock, "correct"), because(json!({"quantity": -2}))).await;
        has(&refusal, json!({"field": "quantity"}));
        owner.refused(422, "invalid_input", &action(&stock, "restock"), json!({"quantity": 1_000_000})).await;
        owner.post(&action(&stock, "correct"), json!({"quantity": -1, "reason": "Damp"})).await;
        owner.post(&action(&stock, "restock"), json!({"quantity": 6})).await;
        guest.pay(&order).await;
        sandbox.refund(&order).await;

        let movements = owner.get(&action(&stock, "movements")).await;
        assert_eq!(each(&movements, "kind"), json!(["refund", "sell", "restock", "correct", "hold", "restock"]));
        assert_eq!(each(&movements, "remaining"), json!([9, 6, 6, 0, 1, 4]));
        has(&movements["items"][3], json!({"quantity": -1, "note": "Damp", "order_id": null}));
        let again = json!({"shop_id": stock["shop_id"], "goods_id": stock["goods_id"], "quantity": 1});
        owner.refused(409, "already_stocked", "/admin/stocks", again).await;
        for damage in [
            "update stocks set remaining = -1, total = -1",
            "update stocks set sold = 1",
            "delete from stock_movements",
        ] {
            assert!(sandbox.sql(damage).await.is_err(), "{damage}");
        }
    });
}

#[test]
fn staff_are_alerted_while_a_stock_is_low() {
    scenario(async |sandbox| {
        let (stock, guest) = (sandbox.stock(4, json!({"low_stock": 2})).await, sandbox.member().await);
        for alerts in [json!([]), json!([{"place": "瓜子", "count": 1}]), json!([{"count": 1}])] {
            guest.post("/purchases", basket(&[(&stock, 1)])).await;
            has(&sandbox.alerts("low_stock").await, alerts);
        }
        sandbox.owner.post(&action(&stock, "restock"), json!({"quantity": 2})).await;
        has(&sandbox.alerts("low_stock").await, json!([{"resolved": true}]));
        sandbox.owner.call("PUT", &format!("/admin/stocks/{}", id(&stock)), json!({"low_stock": 3})).await;
        has(&sandbox.alerts("low_stock").await, json!([{"resolved": false}, {"resolved": true}]));
        sandbox.owner.post(&action(&stock, "retire"), json!({})).await;
        has(&sandbox.alerts("low_stock").await, json!([{"resolved": true}, {"resolved": true}]));
    });
}

#[test]
fn edited_or_retired_goods_leave_orders_as_they_were_made() {
    scenario(async |sandbox| {
        let (stock, guest) = (sandbox.stock(4, json!({})).await, sandbox.member().await);
        let (order, goods) =
            (guest.post("/purchases", basket(&[(&stock, 1)])).await, stock["goods_id"].as_str().unwrap());
        sandbox.owner.call("PUT", &format!("/admin/goods/{goods}"), json!({"name": "花生", "price": 900})).await;
        sandbox.owner.post(&format!("/admin/goods/{goods}/retire"), json!({})).await;
        guest.refused(422, "invalid_input", "/purchases", basket(&[(&stock, 1)])).await;
        guest.pay(&order).await;
        guest.sees(&order, json!({"state": "fulfilled", "paid": 500, "items": [{"name": "瓜子"}]})).await;
        sandbox.owner.post(&format!("/admin/goods/{goods}/reinstate"), json!({})).await;
        has(&guest.post("/purchases", basket(&[(&stock, 1)])).await, json!({"due": 900}));
    });
}

#[test]
fn goods_are_imported_once_and_shops_share_them() {
    scenario(async |sandbox| {
        sandbox.shop(json!({})).await;
        sandbox.shop(json!({"name": "West"})).await;
        for status in ["new", "unchanged"] {
            has(
                &sandbox.owner.import("goods", include_str!("../samples/goods.csv")).await,
                json!({"counts": {status: 4}}),
            );
        }
        let heading = "Shop,Goods,Price,Stock\n";
        for row in ["West,矿泉水,3.50,1", "清风茶舍,矿泉水,3,7", "West,Tea,3,-1", "West,Tea,3,1000001"] {
            assert_eq!(sandbox.owner.try_import("goods", format!("{heading}{row}")).await.0, 422, "{row}");
        }
        sandbox.owner.import("goods", format!("{heading}West,矿泉水,3,7")).await;
        assert_eq!(each(&sandbox.owner.get("/admin/goods").await, "price"), json!([300, 850, 500, 1200]));
        assert_eq!(each(&sandbox.owner.get("/admin/stocks").await, "remaining"), json!([48, 30, 0, 1200, 7]));
    });
}

#[test]
fn the_checks_find_a_stock_that_was_changed_behind_the_servers_back() {
    scenario(async |sandbox| {
        let (stock, guest) = (sandbox.stock(4, json!({})).await, sandbox.member().await);
        guest.post("/purchases", basket(&[(&stock, 1)])).await;
        for (damage, repair, fault) in [
            (
                "stocks set total = 5, remaining = 4",
                "stocks set total = 4, remaining = 3",
                "a stock differs from its movements",
            ),
            (
                "purchase_items set quantity = 2",
                "purchase_items set quantity = 1",
                "a stock differs from the purchases",
            ),
            (
                "purchase_items set state = 'sold'",
                "purchase_items set state = 'held'",
                "a purchase's state does not match what it holds",
            ),
        ] {
            sandbox.sql(&format!("update {damage}")).await.unwrap();
            let app = &sandbox.server().app;
            let violations = platform::checks::run(&app.db, app.modules()).await.unwrap();
            assert!(violations.iter().any(|violation| violation.fault == fault), "{damage}: {violations:?}");
            sandbox.sql(&format!("update {repair}")).await.unwrap();
        }
    });
}

#[test]
fn late_money_for_goods_that_have_been_retired_is_refunded() {
    scenario(async |sandbox| {
        let (stock, guest) = (sandbox.stock(4, json!({})).await, sandbox.member().await);
        let order = guest.post("/purchases", basket(&[(&stock, 1)])).await;
        let payment = guest.start_payment(&order).await;
        sandbox.wait(base::minutes(15)).await;
        sandbox.owner.post(&format!("/admin/goods/{}/retire", stock["goods_id"].as_str().unwrap()), json!({})).await;
        guest.succeed(&payment).await;
        guest.sees(&order, json!({"state": "expired", "refunded": 500})).await;
    });
}
