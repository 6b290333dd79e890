//! The WebSocket and the inbox.

use crate::support::*;

#[test]
fn a_member_hears_only_of_their_own_orders_and_misses_nothing_across_a_reconnection() {
    scenario(async |sandbox| {
        let (space, guest) = (sandbox.space(json!({})).await, sandbox.member().await);
        let (mut socket, _) = Socket::open(sandbox, &guest, "").await;
        sandbox.paid_booking(&space, "12:00", "13:00").await;
        let order = guest.book(&space, "09:10", "10:00").await;
        guest.pay(&order).await;
        let paid = socket.next().await.unwrap();
        has(&paid, json!({"type": "order", "data": {"order_id": order["id"], "state": "paid"}}));
        drop(socket);

        guest.act(&order, "open").await;
        guest.act(&order, "finish").await;
        let (mut socket, _) =
            Socket::open(sandbox, &guest, &format!("?cursor={}", paid["cursor"].as_str().unwrap())).await;
        let inbox = guest.get("/inbox").await;
        let states = Vec::from_iter(items(&inbox).iter().rev().map(|notice| notice["data"]["state"].clone()));
        assert_eq!(states, ["paid", "opened", "in_progress", "settling", "completed"]);
        for kept in items(&inbox).iter().rev().skip(1) {
            assert_eq!(socket.next().await.as_ref(), Some(kept));
        }
        assert_eq!(Socket::open(sandbox, &guest, "").await.1["cursor"], inbox["items"][0]["cursor"]);
    });
}

#[test]
fn staff_hear_of_the_board_and_of_alerts() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let (mut socket, _) = Socket::open(sandbox, &sandbox.owner, "").await;
        sandbox.member().await.book(&space, "12:00", "13:00").await;
        has(&socket.next().await.unwrap(), json!({"type": "board", "data": {"shop_id": space["shop_id"]}}));

        sandbox.device(&["door"], &[&space]).await.report("service_called", json!({"channel": 1})).await;
        let raised = socket.next_of("alert").await;
        has(&raised, json!({"data": {"kind": "service_called", "resolved": false}}));
        sandbox
            .owner
            .post(&format!("/admin/alerts/{}/resolve", raised["data"]["alert_id"].as_str().unwrap()), json!({}))
            .await;
        has(&socket.next_of("alert").await, json!({"data": {"resolved": true}}));
        has(&sandbox.owner.get("/admin/alerts?resolved=false").await, json!({"items": []}));
    });
}

#[test]
fn signing_out_closes_the_socket() {
    scenario(async |sandbox| {
        let guest = sandbox.member().await;
        let (mut socket, _) = Socket::open(sandbox, &guest, "").await;
        guest.post("/auth/sign-out", json!({})).await;
        assert_eq!(socket.next().await, None);
        assert_eq!(guest.status("/ws").await, 401);
    });
}

#[test]
fn staff_hear_only_what_their_role_may_know_of_their_own_shops() {
    scenario(async |sandbox| {
        let (here, elsewhere) = (sandbox.space(json!({})).await, sandbox.space(json!({})).await);
        let mut listeners = Vec::new();
        for (role, heard) in
            [("manager", vec!["alert", "cleaning"]), ("finance", vec!["alert"]), ("cleaner", vec!["cleaning"])]
        {
            let staff = sandbox.staff(role, role, json!([here["shop_id"]])).await;
            listeners.push((Socket::open(sandbox, &staff, "").await.0, staff, heard));
        }
        for space in [&elsewhere, &here] {
            let (guest, order) = sandbox.paid_booking(space, "09:00", "10:00").await;
            guest.act_with(&order, "report", json!({"problem": "dirty"})).await;
        }
        for (socket, staff, heard) in &mut listeners {
            let mut kinds = Vec::new();
            while kinds.len() < heard.len() {
                let notice = socket.next().await.unwrap();
                assert_ne!(notice["data"]["shop_id"], elsewhere["shop_id"], "{notice}");
                kinds.extend(notice["cursor"].is_string().then(|| notice["type"].clone()));
            }
            assert_eq!(kinds, *heard);
            heard.reverse();
            assert_eq!(each(&staff.get("/inbox").await, "type"), json!(heard));
        }
    });
}
