//! Real names, minors, approval at the door, night review and the register. Outside services are in `web/tests`.

use crate::support::*;

/// Of somebody who turns 18 on 4 November 2026, the sandbox's second day.
const MINOR_NUMBER: &str = "110105200811040014";

fn desk_path(order: &Value, action: &str) -> String {
    format!("/admin{}", order_path(order, action))
}

fn adults_only() -> Value {
    json!({"usual": {}, "kinds": [{"kind": "mahjong", "safeguards": {"real_name": true, "no_minors": true}}]})
}

/// A tea room without safeguards, and a mahjong room for verified adults.
async fn rooms(sandbox: &Sandbox) -> (Value, Value) {
    let first = sandbox.space(json!({})).await;
    sandbox.safeguards(&first, adults_only()).await;
    (sandbox.twin(&first, json!({"kind": "tea"})).await, sandbox.twin(&first, json!({"kind": "mahjong"})).await)
}

fn tomorrow(space: &Value, from: &str, to: &str) -> Value {
    json!({"space_id": space["id"], "start": at(&format!("11-04 {from}")), "end": at(&format!("11-04 {to}"))})
}

async fn night_shop(sandbox: &Sandbox, plan: Value) -> Value {
    sandbox.space_in(&sandbox.shop(json!({"night_review": true})).await, plan, json!({})).await
}

#[test]
fn safeguards_are_checked_follow_the_shops_own_field_and_are_copied() {
    scenario(async |sandbox| {
        let (tea, mahjong) = rooms(sandbox).await;
        let shop_path = format!("/admin/shops/{}", tea["shop_id"].as_str().unwrap());
        let of = async |space: &Value| sandbox.anyone.get(&format!("/spaces/{}/safeguards", id(space))).await;
        has(&of(&tea).await, json!({"real_name": false, "night_review": false}));
        has(&of(&mahjong).await, json!({"real_name": true, "no_minors": true, "face_check": false}));

        let nameless = json!({"usual": {"no_minors": true}});
        let (status, problem) = sandbox.owner.send("PUT", &format!("{shop_path}/safeguards"), &nameless).await;
        assert_eq!((status, &problem["field"]), (422, &json!("usual.real_name")));

        let shop = json!({"name": "Night", "timezone": "Asia/Shanghai", "night_review": true});
        sandbox.owner.call("PUT", &shop_path, shop).await;
        has(&of(&tea).await, json!({"night_review": true}));
        let kinds = json!([{"kind": "mahjong", "safeguards": {"real_name": true, "night_review": true}}]);
        sandbox.safeguards(&tea, json!({"usual": {}, "kinds": kinds})).await;
        has(&of(&tea).await, json!({"night_review": false}));

        let copy = sandbox.owner.post(&format!("{shop_path}/copy"), json!({"name": "Second"})).await;
        has(&copy, json!({"night_review": true}));
        let copied = sandbox.owner.get(&format!("/admin/shops/{}/safeguards", id(&copy))).await;
        has(&copied, json!({"usual": {"night_review": false}, "kinds": kinds}));
    });
}

#[test]
fn staff_verify_a_name_before_the_first_order_and_each_look_at_the_number_is_logged() {
    scenario(async |sandbox| {
        let ((tea, mahjong), guest) = (rooms(sandbox).await, sandbox.newcomer("13700000001").await);
        guest.book(&tea, "10:00", "11:00").await;
        guest.refused(403, "real_name_required", "/bookings", stay(&mahjong, "10:00", "11:00")).await;
        guest.refused(403, "real_name_required", "/walk-ins", json!({"space_id": mahjong["id"], "minutes": 60})).await;

        let mistyped = guest.refused(422, "invalid_input", "/me/identity", identity(&tea, "360426199101010072")).await;
        has(&mistyped, json!({"field": "number"}));
        let with_photo = |photo: Value| merge(identity(&tea, ADULT_NUMBER), json!({"photo": photo}));
        guest.refused(422, "photo_needed", "/me/identity", with_photo(Value::Null)).await;
        guest.refused(415, "not_an_image", "/me/identity", with_photo(json!("AAAA"))).await;
        let given = guest.post("/me/identity", identity(&tea, ADULT_NUMBER)).await;
        let masked = json!({"state": "pending", "masked_number": "3***************71", "born_on": "1991-01-01"});
        has(&given, json!({"verified": false, "identity": masked}));
        guest.refused(403, "real_name_required", "/bookings", stay(&mahjong, "10:00", "11:00")).await;

        let path = |action: &str| format!("/admin/identities/{}/{action}", id(&given["identity"]));
        let manager = sandbox.staff("li", "manager", json!([tea["shop_id"]])).await;
        manager.post(&path("reject"), json!({"reason": "照片不清楚"})).await;
        has(&guest.get("/me/identity").await, json!({"identity": {"state": "rejected", "answer": "照片不清楚"}}));
        has(&manager.get(&path("document")).await, json!({"number": ADULT_NUMBER, "photo": null}));

        guest.post("/me/identity", identity(&tea, ADULT_NUMBER)).await;
        manager.refused(409, "document_unseen", &path("approve"), json!({})).await;
        assert!(manager.get(&path("document")).await["photo"].is_string());
        manager.post(&path("approve"), json!({})).await;
        has(&sandbox.alerts("identity_submitted").await, json!([{"resolved": true}, {"resolved": true}]));
        has(&guest.get("/me").await, json!({"name": "张三丰"}));
        guest.book(&mahjong, "10:00", "11:00").await;
        guest.refused(409, "already_verified", "/me/identity", identity(&tea, MINOR_NUMBER)).await;

        let log = sandbox.owner.get("/admin/staff-actions").await;
        let looks = items(&log).iter().filter(|action| action["route"] == "/admin/identities/{id}/document");
        assert_eq!(Vec::from_iter(looks.map(|look| &look["staff_name"])), ["li", "li"]);
        assert!(sandbox.texts("select name from identities where sealed_photo is not null").await.is_empty());
    });
}

#[test]
fn a_passport_needs_a_birth_date() {
    scenario(async |sandbox| {
        let (space, guest) = (sandbox.space(json!({})).await, sandbox.newcomer("13700000001").await);
        let passport = merge(identity(&space, "e1234567"), json!({"document": "other"}));
        has(&guest.refused(422, "invalid_input", "/me/identity", passport.clone()).await, json!({"field": "born_on"}));
        let given = guest.post("/me/identity", merge(passport, json!({"born_on": "1985-06-01"}))).await;
        has(&given["identity"], json!({"state": "pending", "masked_number": "E*****67"}));
    });
}

#[test]
fn a_minor_gets_in_by_no_route_until_their_eighteenth_birthday() {
    scenario(async |sandbox| {
        let ((tea, mahjong), minor) = (rooms(sandbox).await, sandbox.newcomer("13700000001").await);
        let for_them =
            |from, to| because(merge(stay(&mahjong, from, to), json!({"phone": "13700000001", "payment": "free"})));
        let by_phone = sandbox.owner.post("/admin/bookings", for_them("09:00", "10:00")).await;
        minor.refused(403, "real_name_required", &order_path(&by_phone, "open"), json!({})).await;

        sandbox.verify(&minor, &tea, MINOR_NUMBER).await;
        minor.refused(403, "minor", &order_path(&by_phone, "open"), json!({})).await;
        minor.refused(403, "minor", "/door-checks/staff", json!({"order_id": by_phone["id"]})).await;
        sandbox.owner.refused(403, "minor", &desk_path(&by_phone, "admit"), because(json!({}))).await;
        sandbox.owner.refused(403, "minor", "/admin/bookings", for_them("12:00", "13:00")).await;
        minor.refused(403, "minor", "/bookings", stay(&mahjong, "14:00", "15:00")).await;

        let order = minor.book(&tea, "14:00", "15:00").await;
        minor.pay(&order).await;
        minor.refused(403, "minor", &order_path(&order, "change"), stay(&mahjong, "14:00", "15:00")).await;
        sandbox
            .owner
            .refused(403, "minor", &desk_path(&order, "move"), because(json!({"space_id": mahjong["id"]})))
            .await;

        let birthday = minor.post("/bookings", tomorrow(&mahjong, "00:00", "01:00")).await;
        minor.pay(&birthday).await;
        sandbox.clock("11-03 23:50").await;
        minor.refused(403, "minor", &order_path(&birthday, "open"), json!({})).await;
        sandbox.clock("11-04 00:00").await;
        has(&minor.act(&birthday, "open").await, json!({"state": "in_progress"}));
    });
}

#[test]
fn a_door_link_opens_only_for_friends_who_pass_and_the_register_names_them() {
    scenario(async |sandbox| {
        let (tea, mahjong) = rooms(sandbox).await;
        let (host, order) = sandbox.inside(&mahjong).await;
        let link = host.act(&order, "door-link").await;
        let (friend, minor) = (sandbox.newcomer("13700000001").await, sandbox.newcomer("13700000002").await);
        sandbox.anyone.refused(403, "sign_in_required", "/door-links/open", link.clone()).await;
        sandbox.owner.refused(403, "sign_in_required", "/door-links/open", link.clone()).await;
        friend.refused(403, "real_name_required", "/door-links/open", link.clone()).await;
        sandbox.verify(&friend, &tea, ADULT_NUMBER).await;
        sandbox.verify(&minor, &tea, MINOR_NUMBER).await;
        minor.refused(403, "minor", "/door-links/open", link.clone()).await;
        sandbox.clock("11-03 14:20").await;
        friend.post("/door-links/open", link).await;

        sandbox.clock("11-03 15:00").await;
        let other = sandbox.twin(&mahjong, json!({"name": "二号"})).await;
        sandbox.owner.desk(&order, "move", json!({"space_id": other["id"]})).await;
        sandbox.clock("11-03 15:30").await;
        host.act(&order, "finish").await;

        let register = async |query: &str| {
            let file = sandbox.owner.download(&format!("/admin/exports/visitors?format=csv&{query}"), "en").await;
            let rows = String::from_utf8(file).unwrap();
            let shown =
                |row: &str| row.split(',').skip(1).take(6).collect::<Vec<_>>().join(" ").replace("2026-11-03 ", "");
            Vec::from_iter(rows.lines().skip(1).map(shown))
        };
        let first = mahjong["name"].as_str().unwrap();
        assert_eq!(
            register("from=2026-11-03&to=2026-11-03").await,
            [
                format!("{first} 14:00:00 15:00:00 测试用户 yes "),
                format!("{first} 14:20:00 15:00:00 张三丰 yes 3***************71"),
                "二号 15:00:00 15:30:00 测试用户 yes ".into(),
                "二号 15:00:00 15:30:00 张三丰 yes 3***************71".into(),
            ]
        );
        assert!(register("from=2026-11-04").await.is_empty());
        let looks = "select event from journal where event = 'number_viewed'";
        let before = sandbox.texts(looks).await.len();
        assert!(register("id_numbers=true").await[1].contains(ADULT_NUMBER));
        assert_eq!(sandbox.texts(looks).await.len(), before + 1);
    });
}

#[test]
fn without_a_face_check_the_door_stays_shut_until_staff_approve() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let lock = sandbox.device(&["door"], &[&space]).await;
        sandbox.safeguards(&space, json!({"usual": {"real_name": true, "face_check": true}})).await;
        let (guest, order) = sandbox.paid_booking(&space, "14:00", "15:00").await;
        let doorway = json!({"order_id": order["id"]});
        guest.refused(409, "too_early", "/door-checks/staff", doorway.clone()).await;
        sandbox.clock("11-03 14:00").await;
        guest.refused(403, "face_check_required", &order_path(&order, "open"), json!({})).await;
        guest.refused(409, "face_check_unavailable", "/door-checks/face", doorway.clone()).await;

        let answer = async |verdict: &str| {
            has(&guest.post("/door-checks/staff", doorway.clone()).await, json!({"asked": true, "barrier": "face"}));
            let waiting = sandbox.owner.get("/admin/entry-requests").await;
            has(&waiting["items"], json!([{"order_id": order["id"], "is_booker": true, "verified": true}]));
            sandbox
                .owner
                .post(&format!("/admin/entry-requests/{}/{verdict}", id(&waiting["items"][0])), json!({}))
                .await;
            guest.post("/door-checks/view", doorway.clone()).await
        };
        has(&answer("reject").await, json!({"barrier": "face", "clearance": "declined", "asked": false}));
        guest.refused(403, "face_check_required", &order_path(&order, "open"), json!({})).await;
        assert!(lock.received("open").is_empty());
        has(&answer("approve").await, json!({"barrier": null, "clearance": "staff"}));
        has(&sandbox.alerts("entry_requested").await, json!([{"resolved": true}, {"resolved": true}]));
        guest.act(&order, "open").await;
        lock.receives(1, "open").await;

        let (next, admitted) = sandbox.paid_booking(&space, "16:00", "17:00").await;
        sandbox.clock("11-03 16:00").await;
        sandbox.owner.desk(&admitted, "admit", json!({})).await;
        next.act(&admitted, "open").await;
        lock.receives(2, "open").await;
    });
}

#[test]
fn a_night_booking_holds_its_slot_and_can_be_paid_only_once_approved() {
    scenario(async |sandbox| {
        let (space, guest) = (night_shop(sandbox, json!({"deposit": 5000})).await, sandbox.member().await);
        sandbox.clock("11-03 22:59").await;
        has(&guest.post("/bookings", tomorrow(&space, "12:00", "13:00")).await, json!({"state": "pending_payment"}));
        sandbox.clock("11-03 23:00").await;
        let order = guest.post("/bookings", tomorrow(&space, "00:00", "01:00")).await;
        has(&order, json!({"state": "pending_review", "total": 4000, "due": 0, "expires_at": at("11-03 23:15")}));
        sandbox.member().await.refused(409, "slot_taken", "/bookings", tomorrow(&space, "00:30", "01:30")).await;
        for provider in ["sandbox", "wallet"] {
            guest.refused(409, "wrong_state", &order_path(&order, "payments"), json!({"provider": provider})).await;
        }
        guest.cannot(&order, "open", "not_paid").await;
        sandbox.check("while it waits").await;

        sandbox.clock("11-03 23:14").await;
        let approved = sandbox.owner.post(&desk_path(&order, "approve"), json!({})).await;
        has(&approved, json!({"state": "pending_payment", "due": 9000, "expires_at": at("11-03 23:19")}));
        sandbox.owner.refused(409, "wrong_state", &desk_path(&order, "reject"), json!({})).await;
        has(&sandbox.alerts("night_review").await, json!([{"order_id": order["id"], "resolved": true}]));
        sandbox.clock("11-03 23:18").await;
        guest.pay(&order).await;
        guest.sees(&order, json!({"state": "paid", "review": "approved"})).await;

        sandbox.clock("11-04 06:00").await;
        has(&guest.post("/bookings", tomorrow(&space, "07:00", "08:00")).await, json!({"state": "pending_payment"}));
    });
}

#[test]
fn a_night_booking_that_is_declined_withdrawn_or_unanswered_frees_its_slot_and_its_coupon() {
    scenario(async |sandbox| {
        let (space, guest) = (night_shop(sandbox, json!({})).await, sandbox.member().await);
        let coupon = sandbox.give_coupon(&guest, json!({"benefit": {"type": "free_minutes", "minutes": 60}})).await;
        sandbox.clock("11-03 23:00").await;
        let free = merge(tomorrow(&space, "01:00", "02:00"), json!({"coupon_id": coupon["id"]}));

        let declined = guest.post("/bookings", free.clone()).await;
        has(&declined, json!({"state": "pending_review", "total": 0}));
        sandbox.owner.post(&desk_path(&declined, "reject"), json!({})).await;
        guest.sees(&declined, json!({"state": "cancelled", "review": "rejected"})).await;
        has(&guest.act(&guest.post("/bookings", free.clone()).await, "cancel").await, json!({"state": "cancelled"}));

        let unanswered = guest.post("/bookings", free.clone()).await;
        sandbox.clock("11-03 23:15").await;
        guest.sees(&unanswered, json!({"state": "expired", "review": "pending"})).await;
        sandbox.owner.refused(409, "wrong_state", &desk_path(&unanswered, "approve"), json!({})).await;
        assert_eq!(
            each(&json!({"items": sandbox.alerts("night_review").await}), "resolved"),
            json!([true, true, true])
        );

        let approved = guest.post("/bookings", free).await;
        has(&sandbox.owner.post(&desk_path(&approved, "approve"), json!({})).await, json!({"state": "paid", "due": 0}));
    });
}

#[test]
fn night_review_binds_walk_ins_and_changes_but_spares_trusted_members_where_the_shop_says_so() {
    scenario(async |sandbox| {
        let space = night_shop(sandbox, json!({})).await;
        let (guest, trusted) = (sandbox.member().await, sandbox.member().await);
        sandbox.owner.post(&format!("/admin/members/{}/trust", id(&trusted.get("/me").await)), json!({})).await;
        let by_day = guest.post("/bookings", tomorrow(&space, "15:00", "16:00")).await;
        guest.pay(&by_day).await;

        sandbox.clock("11-03 23:30").await;
        guest.refused(409, "night_review", &order_path(&by_day, "change"), tomorrow(&space, "02:00", "03:00")).await;
        guest.act_with(&by_day, "change", tomorrow(&space, "14:00", "15:00")).await;
        let walk_in = guest.post("/walk-ins", json!({"space_id": space["id"], "minutes": 60})).await;
        has(&walk_in, json!({"state": "pending_review"}));
        guest.post("/bookings", tomorrow(&space, "08:00", "09:00")).await;
        guest.post("/bookings", tomorrow(&space, "09:00", "10:00")).await;
        guest.refused(403, "too_many_unpaid", "/bookings", tomorrow(&space, "10:00", "11:00")).await;

        has(&trusted.post("/bookings", tomorrow(&space, "02:00", "03:00")).await, json!({"state": "pending_review"}));
        sandbox.safeguards(&space, json!({"usual": {"night_review": true}, "exempt_trusted": true})).await;
        has(&trusted.post("/bookings", tomorrow(&space, "03:00", "04:00")).await, json!({"state": "pending_payment"}));
    });
}
