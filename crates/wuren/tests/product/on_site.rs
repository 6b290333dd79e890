//! What a guest on site can do: share the door, report a problem and move, call for service, see the Wi-Fi.

use crate::support::*;

#[test]
fn a_door_link_opens_for_a_friend_until_it_is_withdrawn_or_the_visit_ends() {
    scenario(async |sandbox| {
        let (space, friend) = (sandbox.space(json!({})).await, &sandbox.anyone);
        let lock = sandbox.device(&["door"], &[&space]).await;
        let (guest, order) = sandbox.paid_booking(&space, "14:00", "16:00").await;
        let first = guest.act(&order, "door-link").await;
        assert_eq!(guest.act(&order, "door-link").await, first);
        friend.refused(409, "too_early", "/door-links/open", first.clone()).await;
        let shown = friend.post("/door-links/view", first.clone()).await;
        has(&shown, json!({"space_name": "竹", "opens_at": at("11-03 13:45"), "total": null, "id": null}));

        sandbox.clock("11-03 14:00").await;
        guest.call("DELETE", &order_path(&order, "door-link"), Value::Null).await;
        let second = guest.act(&order, "door-link").await;
        let (_, other) = sandbox.paid_booking(&space, "17:00", "18:00").await;
        let borrowed = second["token"].as_str().unwrap().replace(id(&order), id(&other));
        for dead in [first, json!({"token": borrowed}), json!({"token": "nonsense"})] {
            friend.refused(404, "not_found", "/door-links/open", dead).await;
        }
        friend.post("/door-links/open", second.clone()).await;
        lock.receives(1, "open").await;
        guest.sees(&order, json!({"entered_at": at("11-03 14:00"), "shared": true})).await;

        guest.act(&order, "finish").await;
        for door in ["room", "street"] {
            friend
                .refused(
                    409,
                    if door == "room" { "ended" } else { "no_street_door" },
                    "/door-links/open",
                    merge(second.clone(), json!({"door": door})),
                )
                .await;
        }
        sandbox.device(&["street_door"], &[&space]).await;
        friend.refused(409, "ended", "/door-links/open", merge(second, json!({"door": "street"}))).await;
    });
}

#[test]
fn a_guest_who_reports_a_problem_early_moves_to_an_equal_free_space() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let (equal, busy) = (sandbox.twin(&space, json!({"name": "兰"})).await, sandbox.twin(&space, json!({})).await);
        let grand = sandbox.space_in(&json!({"id": space["shop_id"]}), json!({"hourly": 9000}), json!({})).await;
        sandbox.twin(&space, json!({"kind": "mahjong"})).await;
        sandbox.paid_booking(&busy, "15:30", "17:00").await;
        let relays = [sandbox.device(&["power"], &[&space]).await, sandbox.device(&["power"], &[&equal]).await];
        let (guest, order) = sandbox.inside(&space).await;
        let path = order_path(&order, "move");
        guest.refused(409, "wrong_state", &path, json!({"space_id": equal["id"]})).await;

        sandbox.clock("11-03 14:09").await;
        guest.act_with(&order, "report", json!({"problem": "dirty", "note": "桌上有杯子"})).await;
        has(
            &sandbox.alerts("room_dirty").await,
            json!([{"place": "竹", "order_id": order["id"], "note": "桌上有杯子"}]),
        );
        assert_eq!(each(&guest.get(&order_path(&order, "alternatives")).await, "id"), json!([equal["id"]]));
        guest.refused(409, "slot_taken", &path, json!({"space_id": grand["id"]})).await;
        has(
            &guest.post(&path, json!({"space_id": equal["id"]})).await,
            json!({"space_name": "兰", "total": 8000, "end": at("11-03 16:00")}),
        );
        relays[0].relay_is(sandbox, 1, false).await;
        relays[1].relay_is(sandbox, 1, true).await;
        assert_eq!(each(&sandbox.owner.get("/admin/cleaning-tasks").await, "space_id"), json!([space["id"]]));

        sandbox.clock("11-03 14:10").await;
        guest.act_with(&order, "report", json!({"problem": "broken"})).await;
        assert_eq!(guest.status(&order_path(&order, "alternatives")).await, 409);
    });
}

#[test]
fn service_and_the_wifi_are_for_the_time_of_the_visit() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        sandbox.house_rules(&space["shop_id"], json!({"wifi_name": "Qingfeng", "wifi_password": "tea-time-88"})).await;
        let (guest, order) = sandbox.paid_booking(&space, "14:00", "16:00").await;
        let wifi = order_path(&order, "wifi");
        assert_eq!(guest.status(&wifi).await, 409);
        guest.cannot(&order, "call-service", "wrong_state").await;

        sandbox.clock("11-03 14:00").await;
        assert_eq!(guest.get(&wifi).await, json!({"name": "Qingfeng", "password": "tea-time-88"}));
        guest.act_with(&order, "call-service", json!({"note": "加热水"})).await;
        guest.act(&order, "call-service").await;
        guest.act_with(&order, "call-service", json!({"note": "烟灰缸"})).await;
        has(&sandbox.alerts("service_called").await, json!([{"count": 3, "note": "加热水\n烟灰缸", "place": "竹"}]));
        guest.act(&order, "finish").await;
        assert_eq!(guest.status(&wifi).await, 409);
        for public in [format!("/shops/{}", space["shop_id"].as_str().unwrap()), format!("/spaces/{}", id(&space))] {
            assert!(!sandbox.anyone.get(&public).await.to_string().contains("tea-time-88"));
        }
    });
}
