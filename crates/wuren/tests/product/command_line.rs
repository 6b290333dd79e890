//! The binary, from outside.

use std::cell::RefCell;

use futures_util::future::join_all;

use crate::support::*;

const SANDBOX: &str = "serve --sandbox --clock 2026-11-03T09:00:00+08:00 --rate-limit 0";
const ANY_PORTS: &str = "--listen 127.0.0.1:0 --mqtt-listen 127.0.0.1:0";

#[test]
fn every_acknowledged_booking_survives_kill_9_under_load() {
    block_on(async {
        let (_folder, storage) = fresh_storage().await;
        let mut server = Process::start(&storage, SANDBOX).await;
        let token = wuren(&storage, "token").await.1;
        let owner = server.anyone.signed_in(token.trim());
        let shop = owner.post("/admin/shops", json!({"name": "A", "timezone": "UTC"})).await;
        // A free plan has no limit on unpaid bookings to run into.
        let plan = owner.post("/admin/rate-plans", json!({"name": "Free", "hourly": 0})).await;
        let space =
            json!({"shop_id": shop["id"], "name": "A", "kind": "tea", "capacity": 1, "rate_plan_id": plan["id"]});
        let customer = async |index| {
            let member = owner.post("/sandbox/members", json!({"phone": format!("139000000{index:02}")})).await;
            (member["token"].as_str().unwrap().to_owned(), owner.post("/admin/spaces", space.clone()).await)
        };
        let customers = join_all((0..50).map(customer)).await;

        let acknowledged = RefCell::new(Vec::new());
        for day in ["11-04", "11-05", "11-06"] {
            let (anyone, enough) = (server.anyone.clone(), acknowledged.borrow().len() + 200);
            let child = RefCell::new(&mut server.child);
            let book_until_cut_off = async |(token, space): &(String, Value)| {
                for hour in 0..23 {
                    let request = stay(space, &format!("{day} {hour:02}:00"), &format!("{day} {:02}:00", hour + 1));
                    let (guest, key) = (anyone.signed_in(token), format!("{day} {hour}"));
                    let headers = [("idempotency-key", key.as_str())];
                    let Ok(reply) = guest.raw("POST", "/api/v1/bookings", &headers, request.to_string().into()).await
                    else {
                        return Some((token.clone(), key, request));
                    };
                    assert_eq!(reply.status, 201);
                    acknowledged.borrow_mut().push(serde_json::from_slice::<Value>(&reply.body).unwrap());
                    if acknowledged.borrow().len() == enough {
                        child.borrow_mut().start_kill().unwrap();
                    }
                }
                None
            };
            let cut_off: Vec<_> =
                join_all(customers.iter().map(book_until_cut_off)).await.into_iter().flatten().collect();
            assert!(cut_off.len() > 25 && server.child.wait().await.unwrap().code().is_none());

            server = Process::start(&storage, SANDBOX).await;
            // Whether or not a request that was cut off had committed, repeating it ends in one booking.
            for (token, key, request) in cut_off {
                let (status, order) = server.anyone.signed_in(&token).post_with_key(&key, "/bookings", &request).await;
                assert_eq!(status, 201, "{order}");
                acknowledged.borrow_mut().push(order);
            }
        }

        let (owner, mut stored, mut query) = (server.anyone.signed_in(token.trim()), Vec::new(), Some(String::new()));
        while let Some(cursor) = query {
            let page = owner.get(&format!("/admin/orders?limit=200{cursor}")).await;
            stored.extend_from_slice(items(&page));
            query = page["next"].as_str().map(|next| format!("&cursor={next}"));
        }
        let essence = |orders: &[Value]| {
            let essence =
                |order: &Value| json!([order["id"], order["space_id"], order["start"], order["state"]]).to_string();
            std::collections::BTreeSet::from_iter(orders.iter().map(essence))
        };
        assert_eq!(essence(&stored), essence(&acknowledged.take()));
        assert_eq!(wuren(&storage, "check").await.0, 0);
    });
}

#[test]
fn the_first_start_prints_a_link_and_sigterm_ends_it_cleanly() {
    block_on(async {
        let (_folder, storage) = fresh_storage().await;
        for command in ["token", "check"] {
            let (code, printed) = wuren(&storage, command).await;
            assert!(code == 1 && printed.contains("start `wuren serve`"), "{printed}");
        }
        let mut server = Process::start(&storage, "serve --currency USD").await;
        let link_token = server.printed_after("/admin/setup#").await;
        let form = json!({"link_token": link_token, "name": "Chen", "username": "chen", "password": "a long password"});
        server.anyone.post("/auth/owner", form).await;
        has(&server.anyone.get("/site").await, json!({"sandbox": false, "currency": "USD"}));

        let (code, token) = wuren(&storage, "token").await;
        assert_eq!((code, token.lines().count()), (0, 1));
        server.anyone.signed_in(token.trim()).get("/admin/shops").await;
        assert!(wuren(&storage, "owner-link").await.1.starts_with("http://127.0.0.1:8080/admin/setup#"));
        assert!(wuren(&storage, &format!("serve {ANY_PORTS}")).await.1.contains("another server is using"));
        assert_eq!(server.terminate().await, Some(0));

        for (words, reason) in
            [("serve --sandbox", "real for life"), ("serve --currency CNY", "in USD"), ("demo", "not a demo's")]
        {
            let (code, printed) = wuren(&storage, &format!("{words} {ANY_PORTS}")).await;
            assert!(code == 1 && printed.contains(reason), "{words}: {printed}");
        }
    });
}

#[test]
fn a_sandbox_never_becomes_real_and_a_lost_key_is_replaced_only_on_request() {
    block_on(async {
        let (_folder, storage) = fresh_storage().await;
        Process::start(&storage, SANDBOX).await.terminate().await;
        let (code, printed) = wuren(&storage, &format!("serve {ANY_PORTS}")).await;
        assert!(code == 1 && printed.contains("a sandbox for life"), "{printed}");

        std::fs::remove_file(storage.folder().join("secret.key")).unwrap();
        let (code, printed) = wuren(&storage, &format!("{SANDBOX} {ANY_PORTS}")).await;
        assert!(code == 1 && printed.contains("--replace-key"), "{printed}");
        for flags in [" --replace-key", ""] {
            assert_eq!(Process::start(&storage, &format!("{SANDBOX}{flags}")).await.terminate().await, Some(0));
        }
    });
}

#[test]
fn the_demo_has_history_and_its_hardware_does_the_main_job_after_a_restart() {
    block_on(async {
        let (_folder, storage) = fresh_storage().await;
        let log = tempfile::NamedTempFile::new().unwrap();
        assert_eq!(Process::start_logging(&storage, "demo", log.path()).await.terminate().await, Some(0));
        let logged = std::fs::read_to_string(log.path()).unwrap();
        assert!(logged.contains("Opening three shops") && !logged.contains("alert raised"), "{logged}");
        let server = Process::start(&storage, "demo").await;
        let (anyone, demo) = (&server.anyone, server.anyone.get("/demo").await);
        let owner =
            anyone.signed_in(anyone.post("/auth/staff-tokens", demo["owner"].clone()).await["token"].as_str().unwrap());
        assert_eq!(items(&anyone.get("/shops").await).len(), 3);
        assert!(items(&owner.get("/admin/orders?state=completed").await).len() > 30);
        assert_eq!(
            each(&owner.get("/admin/alerts").await, "kind"),
            json!([
                "withdrawal_requested",
                "refund_requested",
                "room_broken",
                "low_stock",
                "low_stock",
                "copy_to_review",
                "loan_disputed"
            ])
        );
        for list in
            ["blocks", "cleaning-tasks?state=accepted", "cleaning-tasks?state=submitted", "coupon-offers", "staff"]
        {
            assert!(!items(&owner.get(&format!("/admin/{list}")).await).is_empty(), "{list}");
        }
        let replay = owner.post("/admin/rate-plans/replay", json!({"plan": {"name": "Draft", "hourly": 100}})).await;
        assert!(replay["bookings"].as_i64() > Some(0), "{replay}");

        let room =
            demo["devices"].as_array().unwrap().iter().position(|device| device["name"] == "杠上花控制器").unwrap();
        let member = anyone.post("/sandbox/members", json!({"phone": demo["guest_phone"]})).await;
        let (guest, start) = (anyone.signed_in(member["token"].as_str().unwrap()), base::Moment::real().floor_minute());
        let space = &demo["devices"][room]["outputs"][0]["space_ids"][0];
        let order =
            guest.post("/bookings", json!({"space_id": space, "start": start, "end": start + base::minutes(60)})).await;
        guest.pay(&order).await;
        guest.act(&order, "open").await;
        let power = async || anyone.get("/demo").await["devices"][room]["outputs"][1]["on"].clone();
        eventually(json!(true), power).await;
        anyone.post("/demo/clock", json!({"minutes": 70})).await;
        guest.sees(&order, json!({"state": "overtime"})).await;
        guest.act(&order, "finish").await;
        eventually(json!(false), power).await;

        // The guest's book goes back to a cabinet whose clock says 1970, and whose report is held up.
        let (loan, cabinet) = (guest.get("/loans?open=true").await["items"][0].clone(), id(&demo["cabinets"][1]));
        let faults = |holds_reports| json!({"plugged_in": true, "holds_reports": holds_reports, "clock": "never_set"});
        anyone.call("PUT", &format!("/demo/cabinets/{cabinet}"), faults(true)).await;
        let cell = guest.act_with(&loan, "return", json!({"cabinet_id": cabinet})).await["cell"].clone();
        guest.sees(&loan, json!({"unlock": "opened"})).await;
        for action in [json!({"action": "put", "cell": cell, "book": 0}), json!({"action": "close", "cell": cell})] {
            anyone.post(&format!("/demo/cabinets/{cabinet}/actions"), action).await;
        }
        anyone.post("/demo/clock", json!({"minutes": 5})).await;
        guest.sees(&loan, json!({"state": "return_abnormal"})).await;
        anyone.call("PUT", &format!("/demo/cabinets/{cabinet}"), faults(false)).await;
        guest.sees(&loan, json!({"state": "settled"})).await;
        assert_eq!(wuren(&storage, "check").await.0, 0);
    });
}
