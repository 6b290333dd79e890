//! A member downloads their data, and deletes their account.

use futures_util::StreamExt;

use crate::support::*;

const PHONE: &str = "13712345678";

async fn cannot_leave(member: &Caller, code: &str) -> Value {
    member.refused(409, code, "/me/delete", json!({})).await
}

#[test]
fn a_member_downloads_their_data_and_leaves_nothing_of_themselves_but_the_ledger() {
    scenario(async |sandbox| {
        let (space, member) = (sandbox.space(json!({})).await, sandbox.newcomer(PHONE).await);
        sandbox.verify(&member, &space, ADULT_NUMBER).await;
        member.call("PUT", "/me/face-consent", json!({"portrait": INLINE_PHOTO})).await;
        let order = member.book(&space, "09:00", "10:00").await;
        member.pay(&order).await;
        member.act(&order, "open").await;
        member.act_with(&order, "call-service", json!({"note": "我是张三丰"})).await;
        member.act(&order, "finish").await;
        sandbox.district_of(&space["shop_id"]).await;
        let photo = member.send_bytes("POST", "/uploads", &[], picture()).await.1["id"].clone();
        let home = pickup_request(json!({"address": "武当山路 1 号"}));
        member.post("/addresses", home.clone()).await;
        let pickup = member.post("/pickups", merge(home, json!({"photos": [photo]}))).await;
        member.act(&pickup, "cancel").await;

        let data = member.get("/me/data").await;
        has(
            &data,
            json!({
                "member": {"phone": format!("+86{PHONE}"), "name": "张三丰"},
                "id_number": ADULT_NUMBER,
                "orders": [{"id": order["id"], "total": 4000}, {"address": "武当山路 1 号"}],
                "payments": [{"amount": 4000}],
                "addresses": [{"address": "武当山路 1 号"}],
                "uploads": [{"id": photo}],
            }),
        );
        assert!(data["portrait"].is_string());

        let ledger = "select debit || credit || cast(amount as text) from ledger order by id";
        let entries = sandbox.texts(ledger).await;
        member.post("/me/delete", json!({})).await;
        sandbox.run_jobs().await;
        assert_eq!(member.status("/me").await, 401);
        assert_eq!(sandbox.anyone.status(&format!("/uploads/{}", photo.as_str().unwrap())).await, 404);
        assert_eq!(sandbox.texts(ledger).await, entries);
        has(&sandbox.record(&order).await, json!({"total": 4000, "member": {"phone": "", "name": null}}));

        let mut seen_by_staff = String::new();
        for path in ["orders", "members", "alerts", "identities", &format!("orders/{}/journal", id(&order))] {
            seen_by_staff += &sandbox.owner.get(&format!("/admin/{path}")).await.to_string();
        }
        for table in ["orders", "ledger", "members", "visitors"] {
            let file = sandbox.owner.download(&format!("/admin/exports/{table}?format=csv"), "en").await;
            seen_by_staff += &String::from_utf8(file).unwrap();
        }
        for trace in [PHONE, "张三丰", "武当山"] {
            assert!(!seen_by_staff.contains(trace), "{trace}");
        }
        for table in ["identities", "face_consents", "addresses", "notices where recipient > 0"] {
            assert!(sandbox.texts(&format!("select 'left' from {table}")).await.is_empty(), "{table}");
        }

        let returned = sandbox.member_with(PHONE).await;
        assert_ne!(returned.get("/me").await["id"], data["member"]["id"]);
        assert!(items(&returned.get("/orders").await).is_empty());
    });
}

#[test]
fn an_account_stays_while_anything_is_outstanding() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let (member, order) = sandbox.inside(&space).await;
        has(&cannot_leave(&member, "order_open").await, json!({"order_id": order["id"]}));
        member.act(&order, "finish").await;
        sandbox.owner.desk(&order, "damage", json!({"amount": 500})).await;
        cannot_leave(&member, "unpaid_debt").await;
        member.pay(&order).await;
        member.act_with(&order, "request-refund", json!({"reason": "Cold"})).await;
        cannot_leave(&member, "money_in_flight").await;

        let saver = sandbox.member().await;
        let topup = sandbox.top_up(&saver, &space["shop_id"], 10000, 0).await;
        cannot_leave(&saver, "balance_left").await;
        let withdrawal = saver.act(&topup, "withdraw").await["withdrawal"].clone();
        cannot_leave(&saver, "money_in_flight").await;
        sandbox.owner.post(&format!("/admin/withdrawals/{}/approve", id(&withdrawal)), because(json!({}))).await;
        sandbox.run_jobs().await;
        let ban = format!("/admin/members/{}/ban", id(&saver.get("/me").await));
        sandbox.owner.post(&ban, because(json!({}))).await;
        cannot_leave(&saver, "banned").await;

        let collector = sandbox.member().await;
        sandbox.district_of(&space["shop_id"]).await.enrol(collector.clone(), json!({})).await;
        cannot_leave(&collector, "still_collector").await;
    });
}

#[test]
fn money_that_comes_after_the_account_has_gone_goes_back() {
    scenario(async |sandbox| {
        let (space, member) = (sandbox.space(json!({})).await, sandbox.member().await);
        let offer = sandbox.owner.post("/admin/topup-offers", json!({"amount": 10000, "bonus": 0})).await;
        let topup = member.post("/topups", json!({"shop_id": space["shop_id"], "offer_id": offer["id"]})).await;
        let booking = member.book(&space, "14:00", "15:00").await;
        let payments = [member.start_payment(&topup).await, member.start_payment(&booking).await];
        sandbox.clock("11-03 12:00").await;
        member.post("/me/delete", json!({})).await;

        for payment in &payments {
            sandbox.anyone.succeed(payment).await;
        }
        sandbox.run_jobs().await;
        has(&sandbox.record(&topup).await, json!({"state": "expired", "refunded": 10000}));
        has(&sandbox.record(&booking).await, json!({"state": "expired", "refunded": 4000}));
    });
}

#[test]
fn a_request_that_the_deletion_has_overtaken_stores_nothing() {
    scenario(async |sandbox| {
        let (space, member) = (sandbox.space(json!({})).await, sandbox.newcomer(PHONE).await);
        sandbox.member().await.book(&space, "14:00", "15:00").await;
        let order = member.book(&space, "16:00", "17:00").await;
        member.pay(&order).await;
        let (ask_refund, dispute) = (order_path(&order, "request-refund"), order_path(&order, "dispute"));
        // Its token still counts, as it did when these requests arrived.
        sandbox.sql(&format!("update members set phone = null where phone = '+86{PHONE}'")).await.unwrap();
        for (method, path, body) in [
            ("POST", "/me/identity", identity(&space, ADULT_NUMBER).to_string().into()),
            ("PUT", "/me/face-consent", json!({"portrait": INLINE_PHOTO}).to_string().into()),
            ("POST", "/addresses", pickup_request(json!({})).to_string().into()),
            ("POST", "/waits", stay(&space, "14:00", "15:00").to_string().into()),
            ("POST", "/uploads", picture()),
            ("POST", &ask_refund, because(json!({})).to_string().into()),
            ("POST", &dispute, because(json!({})).to_string().into()),
        ] {
            assert_eq!(member.send_bytes(method, path, &[], body).await.0, 401, "{path}");
        }
        assert_eq!(sandbox.server().app.objects.list(Some(&"uploads".into())).count().await, 0);
    });
}
