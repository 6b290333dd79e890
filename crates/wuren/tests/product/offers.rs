//! Coupons and hour cards.

use futures_util::future::join_all;

use crate::support::*;

fn twenty_off() -> Value {
    json!({"benefit": {"type": "amount_off", "amount": 2000, "minimum": 5000}})
}

fn with_coupon(space: &Value, from: &str, to: &str, coupon: &Value) -> Value {
    merge(stay(space, from, to), json!({"coupon_id": coupon["id"]}))
}

async fn coupon_state(guest: &Caller) -> Value {
    guest.get("/coupons").await["items"][0]["state"].clone()
}

async fn minutes_left(guest: &Caller) -> Value {
    guest.get("/cards").await["items"][0]["minutes_left"].clone()
}

#[test]
fn each_kind_of_coupon_takes_off_what_it_says_and_only_within_its_limits() {
    scenario(async |sandbox| {
        let (space, guest) =
            (sandbox.space(json!({"extras": [{"code": "tea", "per_person": 1000}]})).await, sandbox.member().await);
        let other_shop = sandbox.shop(json!({})).await;
        let limited = |limits: Value| merge(twenty_off(), json!({"limits": limits}));
        // Two hours on a Tuesday cost 80 yuan, and tea 10.
        let cases = [
            (twenty_off(), Some(7000)),
            (json!({"benefit": {"type": "amount_off", "amount": 20000}}), Some(0)),
            (json!({"benefit": {"type": "amount_off", "amount": 100, "minimum": 9001}}), None),
            (json!({"benefit": {"type": "percent_off", "percent": 15}}), Some(7650)),
            (json!({"benefit": {"type": "percent_off", "percent": 50, "cap": 1000}}), Some(8000)),
            (json!({"benefit": {"type": "free_minutes", "minutes": 45}}), Some(6000)),
            (json!({"benefit": {"type": "free_minutes", "minutes": 600}}), Some(1000)),
            (
                limited(
                    json!({"shop_ids": [space["shop_id"]], "space_kinds": ["tea"], "days": ["workday"], "from": "2026-11-03", "until": "2026-11-03"}),
                ),
                Some(7000),
            ),
            (limited(json!({"shop_ids": [other_shop["id"]]})), None),
            (limited(json!({"space_kinds": ["mahjong"]})), None),
            (limited(json!({"days": ["restday", "mon"]})), None),
            (limited(json!({"from": "2026-11-04"})), None),
            (limited(json!({"until": "2026-11-02"})), None),
        ];
        for (offer, total) in cases {
            let request = with_coupon(&space, "14:00", "16:00", &sandbox.give_coupon(&guest, offer.clone()).await);
            let (_, quote) = guest.send("POST", "/quotes", &request).await;
            let expected = total.map_or(json!({"code": "coupon_not_applicable"}), |total| json!({"total": total}));
            assert!(matches(&quote, &expected), "{offer}: {quote}");
        }
        let options = guest.post("/discount-options", stay(&space, "14:00", "16:00")).await;
        assert_eq!(each(&options, "saving"), json!([9000, 8000, 3000, 2000, 2000, 1350, 1000]));
    });
}

#[test]
fn a_coupon_or_a_cards_minutes_are_used_once_under_concurrency_and_only_by_their_member() {
    scenario(async |sandbox| {
        sandbox.change_settings("bookings", json!({"most_unpaid": 20})).await;
        let (space, guest, mut spaces) =
            (sandbox.space(json!({"deposit": 100})).await, sandbox.member().await, Vec::new());
        let coupon = sandbox.give_coupon(&guest, twenty_off()).await;
        let card = sandbox.buy_card(&guest, &space["shop_id"], json!({"minutes": 150})).await;
        sandbox
            .member()
            .await
            .refused(409, "coupon_unavailable", "/bookings", with_coupon(&space, "14:00", "16:00", &coupon))
            .await;
        for _ in 0..8 {
            spaces.push(sandbox.twin(&space, json!({})).await);
        }
        for (hours, discount, totals) in [
            (["14:00", "16:00"], json!({"coupon_id": coupon["id"]}), vec![6000]),
            (["17:00", "18:00"], json!({"card_id": card["card_id"]}), vec![0, 0, 2000]),
        ] {
            let book = async |space| {
                guest.send("POST", "/bookings", &merge(stay(space, hours[0], hours[1]), discount.clone())).await.1
            };
            let mut booked = Vec::from_iter(
                join_all(spaces.iter().map(book)).await.iter().filter_map(|order| order["total"].as_i64()),
            );
            booked.sort_unstable();
            assert_eq!(booked, totals);
        }
    });
}

#[test]
fn discounts_come_back_on_expiry_or_cancellation_and_late_money_needs_them_again() {
    scenario(async |sandbox| {
        let (space, guest) = (sandbox.space(json!({})).await, sandbox.member().await);
        let coupon = sandbox.give_coupon(&guest, twenty_off()).await;
        let card = sandbox.buy_card(&guest, &space["shop_id"], json!({"minutes": 30})).await;
        let book = async |from, to| {
            guest
                .post("/bookings", merge(with_coupon(&space, from, to, &coupon), json!({"card_id": card["card_id"]})))
                .await
        };
        let first = book("14:00", "16:00").await;
        has(
            &first["lines"],
            json!([{"amount": 8000}, {"kind": "discount", "minutes": 30, "amount": -2000}, {"amount": -2000}]),
        );
        let slow = guest.start_payment(&first).await;
        sandbox.clock("11-03 09:05").await;
        assert_eq!([coupon_state(&guest).await, minutes_left(&guest).await], [json!("unused"), json!(30)]);

        let second = book("17:00", "19:00").await;
        let also_slow = guest.start_payment(&second).await;
        guest.succeed(&slow).await;
        guest.sees(&first, json!({"state": "expired", "refunded": 4000})).await;
        sandbox.clock("11-03 09:10").await;
        guest.succeed(&also_slow).await;
        guest.sees(&second, json!({"state": "paid", "total": 4000})).await;
        assert_eq!([coupon_state(&guest).await, minutes_left(&guest).await], [json!("used"), json!(0)]);
        guest.act(&second, "cancel").await;
        assert_eq!([coupon_state(&guest).await, minutes_left(&guest).await], [json!("unused"), json!(30)]);
    });
}

#[test]
fn a_refund_returns_only_what_was_really_paid() {
    scenario(async |sandbox| {
        let (space, guest) = (sandbox.space(json!({"early_finish": "charge_used"})).await, sandbox.member().await);
        let coupon = sandbox.give_coupon(&guest, json!({"benefit": {"type": "percent_off", "percent": 25}})).await;
        let order = guest.post("/bookings", with_coupon(&space, "09:00", "11:00", &coupon)).await;
        guest.pay(&order).await;
        let refund = format!("/admin{}", order_path(&order, "refund"));
        sandbox.owner.refused(422, "invalid_input", &refund, because(json!({"amount": 6001}))).await;
        sandbox.clock("11-03 10:30").await;
        guest.act(&order, "finish").await;
        guest.sees(&order, json!({"state": "completed", "paid": 6000, "total": 4500, "refunded": 1500})).await;
        assert_eq!(coupon_state(&guest).await, "used");
    });
}

#[test]
fn a_walk_in_uses_only_the_minutes_of_a_card_that_it_needed_and_a_refunded_card_is_dead() {
    scenario(async |sandbox| {
        let (space, guest) = (sandbox.space(json!({"per": "person"})).await, sandbox.member().await);
        let card = sandbox.buy_card(&guest, &space["shop_id"], json!({"minutes": 600, "valid_days": 30})).await;
        let request = json!({"space_id": space["id"], "minutes": 120, "persons": 2, "card_id": card["card_id"]});
        let order = guest.post("/walk-ins", request.clone()).await;
        has(&order, json!({"state": "in_progress", "due": 0}));
        assert_eq!(minutes_left(&guest).await, 360);
        sandbox.clock("11-03 09:50").await;
        has(&guest.act(&order, "finish").await, json!({"state": "completed", "total": 0}));
        assert_eq!(minutes_left(&guest).await, 500);

        sandbox.owner.desk(&card, "refund", json!({})).await;
        guest.sees(&card, json!({"state": "refunded", "refunded": 9000})).await;
        guest.refused(409, "card_unavailable", "/walk-ins", request).await;
    });
}

#[test]
fn a_code_gives_each_member_one_coupon_while_the_stock_lasts_and_the_terms_stay_as_they_were() {
    scenario(async |sandbox| {
        let terms = merge(twenty_off(), json!({"name": "开业", "code": "Open88", "stock": 3, "valid_days": 1}));
        let offer = sandbox.owner.post("/admin/coupon-offers", terms.clone()).await;
        sandbox.owner.refused(422, "invalid_input", "/admin/coupon-offers", terms.clone()).await;
        let (guest, code) = (sandbox.member().await, json!({"code": " open88 "}));
        let coupon = guest.post("/coupons", code.clone()).await;
        guest.refused(409, "already_claimed", "/coupons", code.clone()).await;
        guest.refused(422, "unknown_code", "/coupons", json!({"code": "open89"})).await;
        let claim = async |_| sandbox.member().await.send("POST", "/coupons", &code).await.0;
        assert_eq!(join_all((0..10).map(claim)).await.iter().filter(|&&status| status == 201).count(), 2);

        let meaner = merge(terms, json!({"benefit": {"type": "amount_off", "amount": 1}}));
        sandbox.owner.call("PUT", &format!("/admin/coupon-offers/{}", id(&offer)), meaner).await;
        let request = with_coupon(&sandbox.space(json!({})).await, "11-05 14:00", "11-05 16:00", &coupon);
        has(&guest.post("/quotes", request.clone()).await, json!({"total": 6000}));
        sandbox.clock("11-04 09:00").await;
        guest.refused(409, "coupon_unavailable", "/bookings", request).await;
    });
}

#[test]
fn a_refund_gives_back_a_cards_minutes_and_any_refund_of_the_card_itself_ends_it() {
    scenario(async |sandbox| {
        let (space, guest) = (sandbox.space(json!({})).await, sandbox.member().await);
        let card = sandbox.buy_card(&guest, &space["shop_id"], json!({"minutes": 600})).await;
        let request = merge(stay(&space, "09:00", "10:00"), json!({"card_id": card["card_id"]}));
        let order = guest.post("/bookings", request.clone()).await;
        has(&guest.act(&order, "open").await, json!({"refundable": 0, "can_request_refund": true}));
        let asked = guest.act_with(&order, "request-refund", json!({"reason": "停电"})).await;
        let approve = format!("/admin/refund-requests/{}/approve", id(&asked["refund_request"]));
        let refund_card = format!("/admin{}", order_path(&card, "refund"));
        sandbox.owner.refused(409, "card_in_use", &refund_card, because(json!({}))).await;
        sandbox.owner.post(&approve, because(json!({}))).await;
        assert_eq!(minutes_left(&guest).await, 600);

        sandbox.owner.desk(&card, "refund", json!({"amount": 8000})).await;
        guest.refused(409, "card_unavailable", "/bookings", request).await;
    });
}

#[test]
fn a_manager_gives_coupons_for_their_own_shops_only() {
    scenario(async |sandbox| {
        let (space, elsewhere) = (sandbox.space(json!({})).await, sandbox.shop(json!({})).await);
        let (guest, _) = sandbox.paid_booking(&space, "14:00", "15:00").await;
        let manager = sandbox.staff("li", "manager", json!([space["shop_id"]])).await;
        let path = format!("/admin/members/{}/coupons", id(&guest.get("/me").await));
        let gift = async |shop_ids: Value| {
            let terms = merge(twenty_off(), json!({"name": "券", "limits": {"shop_ids": shop_ids}}));
            because(json!({"offer_id": sandbox.owner.post("/admin/coupon-offers", terms).await["id"]}))
        };
        has(&manager.post(&path, gift(Value::Null).await).await, json!({"limits": {"shop_ids": [space["shop_id"]]}}));
        manager.refused(422, "invalid_input", &path, gift(json!([elsewhere["id"]])).await).await;
    });
}
