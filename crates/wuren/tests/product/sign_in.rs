//! Codes, passwords, the owner's link, and tokens.

use platform::auth;
use platform::simulation::{CommitFate, decide_commits};
use platform::{Actor, Cause};

use crate::support::*;

const PASSWORD: &str = "correct horse battery";

async fn code_for(sandbox: &Sandbox, phone: &str) -> Value {
    json!({"phone": phone, "code": sandbox.anyone.post("/auth/codes", json!({"phone": phone})).await["code"]})
}

async fn sign_in(sandbox: &Sandbox, path: &str, body: Value) -> Caller {
    sandbox.anyone.signed_in(sandbox.anyone.post(path, body).await["token"].as_str().unwrap())
}

async fn owner_form(sandbox: &Sandbox) -> Value {
    let link = auth::create_owner_link(&sandbox.server().app.db).await.unwrap();
    json!({"link_token": link, "name": "陈店长", "username": "Chen", "password": PASSWORD})
}

#[test]
fn a_code_signs_a_member_in_once_for_ninety_days() {
    scenario(async |sandbox| {
        let form = code_for(sandbox, "138 0013 8000").await;
        let member = sign_in(sandbox, "/auth/member-tokens", form.clone()).await;
        let me = member.get("/me").await;
        has(&me, json!({"phone": "+8613800138000", "credit": 100, "balance": 0}));
        sandbox.anyone.refused(422, "wrong_code", "/auth/member-tokens", form).await;

        let lasting = sandbox.anyone.post("/sandbox/members", json!({"phone": "+8613800138000"})).await;
        assert_eq!(lasting["id"], me["id"]);
        sandbox.clock_to("2027-02-01T09:00:00+08:00").await;
        assert_eq!(member.status("/me").await, 401);
        assert_eq!(member.signed_in(lasting["token"].as_str().unwrap()).status("/me").await, 200);
    });
}

#[test]
fn a_code_allows_five_tries_and_five_minutes_and_is_not_resent_at_once() {
    scenario(async |sandbox| {
        let mut forms = Vec::new();
        for (phone, wrong_tries) in [("13800138001", 4), ("13800138002", 5), ("13800138003", 0)] {
            forms.push(code_for(sandbox, phone).await);
            for _ in 0..wrong_tries {
                sandbox
                    .anyone
                    .refused(422, "wrong_code", "/auth/member-tokens", json!({"phone": phone, "code": "x"}))
                    .await;
            }
        }
        sandbox.anyone.post("/auth/member-tokens", forms[0].clone()).await;
        sandbox.anyone.refused(422, "wrong_code", "/auth/member-tokens", forms[1].clone()).await;
        sandbox.anyone.refused(429, "rate_limited", "/auth/codes", json!({"phone": "+86 13800138002"})).await;
        sandbox.clock("11-03 09:05").await;
        sandbox.anyone.refused(422, "wrong_code", "/auth/member-tokens", forms[2].clone()).await;
    });
}

#[test]
fn the_link_creates_the_owner_once_and_a_new_link_replaces_a_forgotten_password() {
    scenario(async |sandbox| {
        has(&sandbox.anyone.get("/site").await, json!({"needs_setup": true}));
        let form = owner_form(sandbox).await;
        let weak = sandbox.anyone.refused(
            422,
            "invalid_input",
            "/auth/owner",
            merge(form.clone(), json!({"password": "short"})),
        );
        has(&weak.await, json!({"field": "password"}));
        let owner = sign_in(sandbox, "/auth/owner", form.clone()).await;
        has(&owner.get("/admin/me").await, json!({"name": "陈店长", "username": "chen", "role": "owner"}));
        has(&sandbox.anyone.get("/site").await, json!({"needs_setup": false}));
        sandbox.anyone.refused(403, "link_used", "/auth/owner", form).await;

        sign_in(sandbox, "/auth/owner", merge(owner_form(sandbox).await, json!({"password": "a new password"}))).await;
        assert_eq!(owner.status("/admin/me").await, 401);
        sandbox.anyone.post("/auth/staff-tokens", json!({"username": "CHEN ", "password": "a new password"})).await;
    });
}

#[test]
fn guessing_a_password_is_throttled() {
    scenario(async |sandbox| {
        sign_in(sandbox, "/auth/owner", owner_form(sandbox).await).await;
        let form = |username, password| json!({"username": username, "password": password});
        sandbox.anyone.refused(401, "wrong_password", "/auth/staff-tokens", form("nobody", PASSWORD)).await;
        for _ in 0..10 {
            sandbox.anyone.refused(401, "wrong_password", "/auth/staff-tokens", form("chen", "a guess")).await;
        }
        sandbox.anyone.refused(429, "rate_limited", "/auth/staff-tokens", form("chen", PASSWORD)).await;
    });
}

#[test]
fn changing_a_password_ends_the_other_sign_ins() {
    scenario(async |sandbox| {
        let desk = sign_in(sandbox, "/auth/owner", owner_form(sandbox).await).await;
        let phone = sign_in(sandbox, "/auth/staff-tokens", json!({"username": "chen", "password": PASSWORD})).await;
        let change = |current| json!({"current_password": current, "new_password": "a new password"});
        has(&desk.send("PUT", "/admin/me/password", &change("a guess")).await.1, json!({"field": "current_password"}));
        assert_eq!(phone.status("/admin/me").await, 200);
        desk.call("PUT", "/admin/me/password", change(PASSWORD)).await;
        assert_eq!((desk.status("/admin/me").await, phone.status("/admin/me").await), (200, 401));
    });
}

#[test]
fn tokens_can_be_revoked_for_good() {
    scenario(async |sandbox| {
        let (owner, member) =
            (sign_in(sandbox, "/auth/owner", owner_form(sandbox).await).await, sandbox.member().await);
        let tokens = owner.get("/admin/tokens").await;
        has(&tokens, json!({"items": [{"kind": "sign_in", "current": true}, {"kind": "api", "current": false}]}));
        owner.call("DELETE", &format!("/admin/tokens/{}", id(&tokens["items"][1])), Value::Null).await;
        owner.call("DELETE", &format!("/admin/members/{}/tokens", id(&member.get("/me").await)), Value::Null).await;
        for _ in 0..2 {
            assert_eq!((sandbox.owner.status("/admin/me").await, member.status("/me").await), (401, 401));
            sandbox.restart("").await;
        }
    });
}

#[test]
fn a_revocation_holds_though_the_answer_to_its_commit_was_lost() {
    scenario(async |sandbox| {
        let member = sandbox.member().await;
        let path = format!("/api/v1/admin/members/{}/tokens", id(&member.get("/me").await));
        let fate = |cause: &Cause| match cause.actor {
            Actor::Staff(_) => CommitFate::Unanswered,
            _ => CommitFate::Committed,
        };
        decide_commits(&sandbox.server().app, Box::new(fate));
        assert_eq!(sandbox.owner.raw("DELETE", &path, &[], Vec::new()).await.unwrap().status, 503);
        assert_eq!(member.status("/me").await, 401);
    });
}

#[test]
fn no_secret_is_stored_as_it_was_shown() {
    scenario_with(
        |options, _| options.storage.database = None,
        async |sandbox| {
            let (form, member, shop) =
                (owner_form(sandbox).await, sandbox.member().await, sandbox.shop(json!({})).await);
            let owner = sign_in(sandbox, "/auth/owner", form.clone()).await;
            let device = json!({"shop_id": shop["id"], "name": "A visible name", "driver": "wuren"});
            let (_, device) = owner.post_with_key("kept", "/admin/devices", &device).await;

            let files = std::fs::read_dir(sandbox.options.storage.folder()).unwrap();
            let stored: Vec<u8> = files.flat_map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
            let stored = String::from_utf8_lossy(&stored);
            assert!(stored.contains("A visible name") && stored.contains("$argon2id$"));
            for secret in [
                PASSWORD,
                &member.token,
                &owner.token,
                device["secret"].as_str().unwrap(),
                form["link_token"].as_str().unwrap(),
            ] {
                assert!(!stored.contains(secret), "{secret}");
            }
        },
    );
}

#[test]
fn a_real_server_has_no_sandbox_routes_no_play_money_and_no_codes_on_screen() {
    scenario_with(
        |options, _| (options.sandbox, options.clock) = (false, None),
        async |sandbox| {
            for path in [
                "/sandbox/members",
                "/sandbox/clock",
                "/sandbox/payments/pay_0000000000/succeed",
                "/payment-notices/sandbox",
            ] {
                sandbox.anyone.refused(404, "not_found", path, json!({})).await;
            }
            sandbox.anyone.refused(409, "sign_in_unavailable", "/auth/codes", json!({"phone": "13800138000"})).await;
            has(&sandbox.anyone.get("/payment-providers").await, json!({"items": [{"name": "wallet"}]}));
            assert_eq!(sandbox.anyone.status("/demo").await, 404);
        },
    );
}
