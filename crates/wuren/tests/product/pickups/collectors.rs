//! Enrolling, and being on duty.

use super::*;

#[test]
fn staff_enrol_a_member_once_and_retire_a_collector_whose_hands_are_empty() {
    scenario(async |sandbox| {
        let (district, member, owner) = (sandbox.district().await, sandbox.member().await, &sandbox.owner);
        has(
            &member.send("PUT", "/collector/position", &north(0.0)).await.1,
            json!({"status": 403, "code": "not_a_collector"}),
        );
        let by_phone =
            json!({"shop_id": district.shop_id, "phone": member.get("/me").await["phone"], "name": "王师傅"});
        let enrolled = owner.post("/admin/collectors", by_phone.clone()).await;
        has(&enrolled, json!({"capacity": 3, "member_id": member.get("/me").await["id"]}));
        owner.refused(409, "already_enrolled", "/admin/collectors", by_phone).await;
        owner.refused(422, "invalid_input", "/admin/collectors", json!({"shop_id": district.shop_id})).await;
        assert_eq!(sandbox.anyone.get("/site").await["offerings"], json!(["pickup"]));

        member.call("PUT", "/collector/position", north(10.0)).await;
        let (path, orders) = (
            format!("/admin/collectors/{}", id(&enrolled)),
            [district.ask(json!({})).await, district.ask(json!({})).await],
        );
        join_all(orders.iter().map(|(_, order)| member.act(order, "accept"))).await;
        has(
            &owner.send("PUT", &path, &json!({"shop_id": district.shop_id, "capacity": 1})).await.1,
            json!({"field": "capacity"}),
        );
        assert!(sandbox.sql("update collectors set workload = 4").await.is_err());
        owner.refused(409, "still_collecting", &format!("{path}/retire"), json!({})).await;
        join_all(orders.iter().map(|(household, order)| household.act(order, "cancel"))).await;
        for (action, status) in [("retire", 403), ("reinstate", 200)] {
            owner.post(&format!("{path}/{action}"), json!({})).await;
            assert_eq!(member.status("/collector").await, status);
        }
    });
}

#[test]
fn a_position_needs_no_database_and_keeps_a_collector_on_duty_for_a_minute() {
    scenario(async |sandbox| {
        let collector = sandbox.district().await.collector(0.0).await;
        sandbox.restart("").await;
        has(&collector.get("/collector").await, json!({"on_duty": false}));
        let db = &sandbox.server().app.db;
        let connections = (join_all((0..8).map(|_| db.read())).await, db.begin().await.unwrap());
        assert!(futures_util::poll!(Box::pin(db.read())).is_pending());
        collector.report(json!({"lat": 39.916_404_3, "lng": 116.410_244_5, "datum": "gcj02"})).await;
        drop(connections);

        let placed = sandbox.owner.get("/admin/collectors").await["items"][0]["position"]["location"].clone();
        assert!(placed["datum"] == "wgs84" && (placed["lng"].as_f64().unwrap() - 116.404).abs() < 1e-6, "{placed}");
        for (time, on_duty) in [("11-03 09:00:59", true), ("11-03 09:01:00", false)] {
            sandbox.clock(time).await;
            has(&collector.get("/collector").await, json!({"on_duty": on_duty}));
        }
    });
}
