use super::*;

/// A cupboard with two doors, and five of some goods behind each.
async fn cupboard(sandbox: &Sandbox) -> (Device, [Value; 2]) {
    let shop = sandbox.shop(json!({})).await;
    let outputs = json!([{"channel": 1, "role": "door"}, {"channel": 2, "role": "door"}]);
    let device = json!({"shop_id": shop["id"], "name": "Cupboard", "driver": "wuren", "outputs": outputs});
    let mut device = Device::new(&sandbox.owner.post("/admin/devices", device).await);
    device.connect(sandbox).await;
    let behind = |channel| {
        sandbox.stock_in(&shop["id"], 5, json!({"fulfilment": "door", "device_id": device.id, "channel": channel}))
    };
    let stocks = [behind(1).await, behind(2).await];
    (device, stocks)
}

async fn bought(sandbox: &Sandbox, lines: &[(&Value, u32)]) -> (Caller, Value) {
    let guest = sandbox.member().await;
    let order = guest.post("/purchases", basket(lines)).await;
    guest.cannot(&order, "open", "not_paid").await;
    guest.pay(&order).await;
    (guest, order)
}

#[test]
fn staff_fulfil_a_purchase_once_by_its_code() {
    scenario(async |sandbox| {
        let (owner, sale, guest) = (&sandbox.owner, sandbox.sale(json!({})).await, sandbox.member().await);
        let order = guest.buy(&sale, 1).await.unwrap();
        let fulfil = format!("/admin/orders/{}/fulfil", id(&order));
        owner.refused(409, "not_paid", &fulfil, json!({})).await;
        guest.pay(&order).await;
        let paid = guest.sees(&order, json!({"state": "paid", "can_open": false, "can_cancel": false})).await;
        guest.cannot(&order, "cancel", "wrong_state").await;
        guest.cannot(&order, "open", "wrong_state").await;

        let found = async |query: &str| each(&owner.get(&format!("/admin/purchases?{query}")).await, "id");
        let code = paid["fulfilment_code"].as_str().unwrap();
        let misheard = format!("{:012}", code.parse::<u64>().unwrap() ^ 1);
        for wrong in [&misheard, &code[..8], "1", "%E4%B8%80%E4%BA%8C%E4%B8%89"] {
            assert_eq!(found(&format!("code={wrong}")).await, json!([]));
        }
        assert_eq!(
            [found(&format!("code={code}")).await, found("owed=true").await],
            [json!([order["id"]]), json!([order["id"]])]
        );
        has(
            &owner.post(&fulfil, json!({})).await,
            json!({"state": "fulfilled", "items": [{"handed_over_at": at("11-03 09:00")}]}),
        );
        owner.refused(409, "wrong_state", &fulfil, json!({})).await;
        assert_eq!(found("owed=true").await, json!([]));
    });
}

#[test]
fn doors_open_one_at_a_time_when_the_buyer_asks() {
    scenario(async |sandbox| {
        let (device, [left, right]) = cupboard(sandbox).await;
        let (guest, order) = bought(sandbox, &[(&left, 1), (&right, 2)]).await;
        guest.sees(&order, json!({"state": "paid", "can_open": true, "unlock_state": null})).await;
        guest.act(&order, "open").await;
        guest
            .sees(&order, json!({"state": "paid", "unlock_state": "opened", "items": [{}, {"handed_over_at": null}]}))
            .await;
        guest.act(&order, "open").await;
        guest.sees(&order, json!({"state": "fulfilled", "reopen_until": at("11-03 09:05")})).await;
        guest.act(&order, "open").await;
        has(&device.receives(3, "open").await.into(), json!([{"channel": 1}, {"channel": 2}, {"channel": 2}]));
        guest.sees(&order, json!({"unlock_state": "opened"})).await;
        sandbox.clock("11-03 09:05").await;
        guest.cannot(&order, "open", "wrong_state").await;
    });
}

#[test]
fn a_buyer_whose_door_fails_gets_back_the_price_of_what_is_behind_it() {
    scenario(async |sandbox| {
        let (device, [locked, _]) = cupboard(sandbox).await;
        let open_shelf = sandbox.stock_in(&locked["shop_id"], 5, json!({})).await;
        let (guest, order) = bought(sandbox, &[(&locked, 2), (&open_shelf, 1)]).await;
        device.set_mute(true);
        guest.act(&order, "open").await;
        let unlock = device.receives(1, "open").await.remove(0);
        guest.cannot(&order, "cancel", "wrong_state").await;
        sandbox.clock("11-03 09:01").await;
        guest.sees(&order, json!({"unlock_state": "failed", "can_cancel": true})).await;
        has(&sandbox.alerts("unlock_failed").await, json!([{"order_id": order["id"]}]));

        guest.act(&order, "cancel").await;
        guest.sees(&order, json!({"state": "fulfilled", "total": 500, "refunded": 1000, "can_open": false})).await;
        assert_eq!([sandbox.counts(&locked).await, sandbox.counts(&open_shelf).await], [[5, 0, 0], [4, 0, 1]]);
        device.ack(&unlock, true).await;
        eventually(json!([{"order_id": order["id"]}]), async || sandbox.alerts("opened_after_refund").await).await;
    });
}

#[test]
fn goods_never_open_the_door_of_a_room() {
    scenario(async |sandbox| {
        let (device, [stock, _]) = cupboard(sandbox).await;
        let room = sandbox.space_in(&json!({"id": stock["shop_id"]}), json!({}), json!({})).await;
        let (guest, order) = bought(sandbox, &[(&stock, 1)]).await;
        let outputs =
            json!([{"channel": 1, "role": "door", "space_ids": [room["id"]]}, {"channel": 2, "role": "door"}]);
        let rewired = json!({"shop_id": stock["shop_id"], "name": "Cupboard", "driver": "wuren", "outputs": outputs});
        sandbox.owner.call("PUT", &device.path(""), rewired).await;
        has(&guest.act(&order, "open").await, json!({"unlock_state": "failed", "can_cancel": true}));
        has(&sandbox.alerts("goods_door_missing").await, json!([{"place": "瓜子"}]));

        let behind = |channel| json!({"fulfilment": "door", "device_id": device.id, "channel": channel});
        let (path, (foreign, _)) = (format!("/admin/stocks/{}", id(&stock)), cupboard(sandbox).await);
        for wrong in
            [behind(1), behind(3), json!({"fulfilment": "door"}), merge(behind(2), json!({"device_id": foreign.id}))]
        {
            has(&sandbox.owner.send("PUT", &path, &wrong).await.1, json!({"field": "channel"}));
        }
        sandbox.owner.call("PUT", &path, behind(2)).await;
        guest.act(&order, "open").await;
        guest.sees(&order, json!({"state": "fulfilled"})).await;
        has(&device.received("open").into(), json!([{"channel": 2}]));
        has(&sandbox.alerts("goods_door_missing").await, json!([{"resolved": true}]));
    });
}

#[test]
fn a_coupon_or_card_arrives_with_the_payment_and_leaves_with_the_refund() {
    scenario(async |sandbox| {
        let (owner, shop) = (&sandbox.owner, sandbox.shop(json!({})).await);
        let manager = sandbox.staff("li", "manager", json!([shop["id"]])).await;
        let coupon = json!({"name": "Ten off", "valid_days": 1, "benefit": {"type": "amount_off", "amount": 1000}});
        for (kind, offer) in
            [("coupon", coupon), ("card", json!({"name": "An hour", "minutes": 60, "price": 4000, "valid_days": 1}))]
        {
            let (offer, guest) = (owner.post(&format!("/admin/{kind}-offers"), offer).await, sandbox.member().await);
            let item = json!({"item": {"type": kind, "offer_id": offer["id"]}, "per_member": 2});
            let sale = manager.post("/admin/sales", new_sale(&shop["id"], item)).await;
            owner.post(&format!("/admin/{kind}-offers/{}/retire", id(&offer)), json!({})).await;
            let (order, holdings) = (guest.buy(&sale, 2).await.unwrap(), format!("/{kind}s"));
            has(&guest.get(&holdings).await, json!({"items": []}));

            guest.pay(&order).await;
            guest.sees(&order, json!({"state": "fulfilled"})).await;
            let held =
                json!({"name": offer["name"], "expires_at": at("11-04 09:00"), "limits": {"shop_ids": [shop["id"]]}});
            has(&guest.get(&holdings).await["items"], json!([held, held]));
            sandbox.refund(&order).await;
            assert_eq!(each(&guest.get(&holdings).await, "expires_at"), json!([at("11-03 09:00"), at("11-03 09:00")]));
        }
    });
}

#[test]
fn what_staff_refunded_for_a_door_that_failed_does_not_come_back_again() {
    scenario(async |sandbox| {
        let (device, [locked, _]) = cupboard(sandbox).await;
        let open_shelf = sandbox.stock_in(&locked["shop_id"], 5, json!({})).await;
        let (guest, order) = bought(sandbox, &[(&locked, 2), (&open_shelf, 1)]).await;
        sandbox.owner.post(&format!("/admin/devices/{}/retire", device.id), json!({})).await;
        has(&guest.act(&order, "open").await, json!({"unlock_state": "failed"}));
        sandbox.owner.desk(&order, "refund", json!({"amount": 1000})).await;
        guest.act(&order, "cancel").await;
        guest.sees(&order, json!({"state": "fulfilled", "total": 500, "refunded": 1000, "refunding": 0})).await;
    });
}

#[test]
fn a_refund_by_amount_takes_back_what_is_no_longer_paid_for() {
    scenario(async |sandbox| {
        let (stock, guest) = (sandbox.stock(5, json!({"fulfilment": "staff"})).await, sandbox.member().await);
        let order = guest.post("/purchases", basket(&[(&stock, 2)])).await;
        guest.pay(&order).await;
        for (amount, state, counts) in [(400, "paid", [3, 0, 2]), (600, "refunded", [5, 0, 0])] {
            sandbox.owner.desk(&order, "refund", json!({"amount": amount})).await;
            guest.sees(&order, json!({"state": state})).await;
            assert_eq!(sandbox.counts(&stock).await, counts);
        }

        let offer = sandbox.owner.post("/admin/card-offers", json!({"name": "卡", "price": 9000, "minutes": 60})).await;
        let sale = sandbox.sale(json!({"item": {"type": "card", "offer_id": offer["id"]}, "per_member": 3})).await;
        let order = guest.buy(&sale, 3).await.unwrap();
        guest.pay(&order).await;
        let unexpired = "select name from cards where expires_at is null";
        for (amount, kept) in [(990, 2), (1, 1)] {
            sandbox.owner.desk(&order, "refund", json!({"amount": amount})).await;
            assert_eq!(sandbox.texts(unexpired).await.len(), kept);
        }
    });
}
