//! Staff accounts, stale edits, settings, and copying a shop.

use std::time::{SystemTime, UNIX_EPOCH};

use futures_util::future::join_all;
use ring::hmac;

use crate::support::*;

/// RFC 6238, written out, for the 30 seconds that begin `steps_ahead` from now.
fn authenticator_code(secret: &str, steps_ahead: u64) -> String {
    let fives = secret
        .bytes()
        .map(|letter| b"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".iter().position(|&known| known == letter).unwrap());
    let bits = String::from_iter(fives.map(|five| format!("{five:05b}")));
    let key = Vec::from_iter((0..bits.len() / 8).map(|byte| u8::from_str_radix(&bits[8 * byte..][..8], 2).unwrap()));
    let step = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() / 30 + steps_ahead;
    let digest = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA1_FOR_LEGACY_USE_ONLY, &key), &step.to_be_bytes());
    let chosen = &digest.as_ref()[usize::from(digest.as_ref()[19] & 15)..][..4];
    format!("{:06}", (u32::from_be_bytes(chosen.try_into().unwrap()) & 0x7fff_ffff) % 1_000_000)
}

#[test]
fn with_an_authenticator_a_password_is_not_enough_and_a_code_works_once() {
    scenario(async |sandbox| {
        let (manager, sign_in) = (sandbox.staff("li", "manager", Value::Null).await, "/auth/staff-tokens");
        let login = json!({"username": "li", "password": PASSWORD});
        manager.refused(422, "invalid_input", "/admin/me/totp", json!({"password": "not my password"})).await;
        let pairing = manager.post("/admin/me/totp", json!({"password": PASSWORD})).await;
        let secret = pairing["secret"].as_str().unwrap();
        sandbox.anyone.post(sign_in, login.clone()).await;
        manager.post("/admin/me/totp/confirm", json!({"code": authenticator_code(secret, 0)})).await;

        sandbox.anyone.refused(401, "code_required", sign_in, login.clone()).await;
        let with_code = |steps_ahead| merge(login.clone(), json!({"code": authenticator_code(secret, steps_ahead)}));
        sandbox.anyone.refused(422, "wrong_code", sign_in, with_code(5)).await;
        let next = with_code(1);
        sandbox.anyone.post(sign_in, next.clone()).await;
        sandbox.anyone.refused(422, "wrong_code", sign_in, next).await;

        // The way back in after losing the phone.
        let account = json!({"name": "Li", "username": "li", "role": "manager", "password": PASSWORD});
        sandbox.owner.call("PUT", &format!("/admin/staff/{}", id(&manager.get("/admin/me").await)), account).await;
        assert_eq!(manager.status("/admin/me").await, 401);
        sandbox.anyone.post(sign_in, login).await;
    });
}

#[test]
fn a_new_role_or_retirement_holds_at_once_and_an_owner_cannot_lock_themselves_out() {
    scenario(async |sandbox| {
        let (shop, owner) = (sandbox.shop(json!({})).await, sandbox.staff("chen", "owner", Value::Null).await);
        let manager = sandbox.staff("li", "manager", json!([shop["id"]])).await;
        let (account, timeline) = (
            format!("/admin/staff/{}", id(&manager.get("/admin/me").await)),
            format!("/admin/shops/{}/timeline", id(&shop)),
        );
        for (role, shops, status) in
            [("finance", json!([shop["id"]]), 200), ("finance", json!([]), 404), ("cleaner", Value::Null, 403)]
        {
            owner.call("PUT", &account, json!({"name": "Li", "username": "li", "role": role, "shop_ids": shops})).await;
            assert_eq!(manager.status(&timeline).await, status);
        }
        owner.post(&format!("{account}/retire"), json!({})).await;
        assert_eq!(manager.status("/admin/me").await, 401);
        sandbox
            .anyone
            .refused(401, "wrong_password", "/auth/staff-tokens", json!({"username": "li", "password": PASSWORD}))
            .await;
        owner
            .refused(
                409,
                "own_account",
                &format!("/admin/staff/{}/retire", id(&owner.get("/admin/me").await)),
                json!({}),
            )
            .await;
        assert!(sandbox.sql("update staff_actions set reason = 'none'").await.is_err());
    });
}

#[test]
fn of_several_edits_based_on_one_version_only_one_is_kept() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let shop = format!("/admin/shops/{}", space["shop_id"].as_str().unwrap());
        let offer = sandbox.owner.post("/admin/topup-offers", json!({"amount": 100})).await;
        let edits = [
            (
                format!("{shop}/house-rules"),
                0,
                json!({"walk_ins": false, "enter_dirty_early": true, "sell_dirty_now": true, "cleaning_pay": 0}),
            ),
            (shop, 1, json!({"name": "New", "timezone": "Asia/Shanghai"})),
            (
                format!("/admin/rate-plans/{}", space["rate_plan_id"].as_str().unwrap()),
                1,
                json!({"name": "New", "hourly": 1}),
            ),
            (
                format!("/admin/spaces/{}", id(&space)),
                1,
                json!({"shop_id": space["shop_id"], "name": "New", "kind": "tea", "capacity": 1, "rate_plan_id": space["rate_plan_id"]}),
            ),
            (format!("/admin/topup-offers/{}", id(&offer)), 1, json!({"amount": 200})),
            (
                "/admin/settings/general".into(),
                0,
                json!({"requests_per_second": 5, "horizon_days": 7, "starting_credit": 100}),
            ),
        ];
        for (path, version, body) in edits {
            let tag = format!("\"{version}\"");
            let edit =
                async |_| sandbox.owner.send_bytes("PUT", &path, &[("if-match", &tag)], body.to_string().into()).await;
            let mut answers = join_all((0..4).map(edit)).await;
            answers.sort_by_key(|(status, _)| *status);
            let stale = json!([412, {"code": "stale_version"}]);
            has(&json!(answers), json!([[200, {"version": version + 1}], stale, stale, stale]));
        }
    });
}

#[test]
fn new_settings_outlast_a_restart_and_apply_only_to_new_bookings() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let (guest, before) = sandbox.paid_booking(&space, "10:00", "11:00").await;
        let (path, rules) = (
            "/admin/settings/bookings",
            json!({"cancellation_percent": 100, "early_entry_minutes": 0, "hold_minutes": 20}),
        );
        let too_much = merge(sandbox.owner.get(path).await["values"].clone(), json!({"cancellation_percent": 101}));
        has(
            &sandbox.owner.send("PUT", path, &too_much).await.1,
            json!({"status": 422, "field": "cancellation_percent"}),
        );
        sandbox.change_settings("bookings", rules.clone()).await;
        sandbox.change_settings("general", json!({"horizon_days": 7})).await;
        sandbox.restart("").await;

        has(&sandbox.owner.get(path).await, json!({"values": rules, "defaults": {"cancellation_percent": 50}}));
        guest.refused(422, "too_far_ahead", "/bookings", stay(&space, "11-11 10:00", "11-11 11:00")).await;
        let after = guest.book(&space, "11:20", "12:20").await;
        has(&after, json!({"expires_at": at("11-03 09:20"), "opens_at": at("11-03 11:20")}));
        guest.pay(&after).await;
        sandbox.clock("11-03 09:30").await;
        guest.sees(&before, json!({"cancellation_fee": 2000, "opens_at": at("11-03 09:45")})).await;
        guest.sees(&after, json!({"cancellation_fee": 4000})).await;
    });
}

#[test]
fn a_copy_of_a_shop_has_its_rules_and_spaces_but_not_its_photos_or_wifi() {
    scenario(async |sandbox| {
        let shop = sandbox.shop(json!({"hours": [{"from": "08:00", "to": "22:00"}]})).await;
        let photos = json!([sandbox.photo().await]);
        let space = sandbox.space_in(&shop, json!({}), json!({"cleaning_minutes": 10, "photos": photos})).await;
        has(&sandbox.anyone.get(&format!("/spaces/{}", id(&space))).await, json!({"photos": photos}));
        sandbox
            .owner
            .post(&format!("/admin/spaces/{}/retire", id(&sandbox.twin(&space, json!({})).await)), json!({}))
            .await;
        sandbox.house_rules(&shop["id"], json!({"walk_ins": false, "wifi_name": "Tea"})).await;

        let copy = sandbox.owner.post(&format!("/admin/shops/{}/copy", id(&shop)), json!({"name": "二店"})).await;
        let log = each(&sandbox.owner.get("/admin/staff-actions").await, "subject_id");
        assert_eq!(log.as_array().unwrap().last(), Some(&shop["id"]));
        has(&copy, json!({"name": "二店", "hours": shop["hours"], "calendar_id": shop["calendar_id"], "phone": null}));
        let spaces = sandbox.anyone.get(&format!("/shops/{}/spaces", id(&copy))).await;
        has(
            &spaces["items"],
            json!([{"name": "竹", "cleaning_minutes": 10, "rate_plan_id": space["rate_plan_id"], "photos": []}]),
        );
        let rules = sandbox.owner.get(&format!("/admin/shops/{}/house-rules", id(&copy))).await;
        has(&rules, json!({"walk_ins": false, "cleaning_pay": 800, "wifi_name": null}));
    });
}
