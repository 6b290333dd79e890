//! Finding a free space, and waiting for one that is taken.

use crate::support::*;

#[test]
fn free_spaces_come_nearest_first_whichever_datum_their_shops_use() {
    scenario(async |sandbox| {
        // Read as WGS-84, the second shop would seem 500 m from the guest, who is in fact at its door.
        let down_the_road = sandbox.shop(json!({"location": {"lat": 39.9100, "lng": 116.3912}})).await;
        let at_the_door =
            sandbox.shop(json!({"location": {"lat": 39.908_73, "lng": 116.397_47, "datum": "gcj02"}})).await;
        let closed = sandbox.shop(json!({"hours": [{"from": "08:00", "to": "15:00"}]})).await;
        let mut spaces = Vec::new();
        for shop in [&down_the_road, &at_the_door, &closed] {
            spaces.push(sandbox.space_in(shop, json!({}), json!({})).await);
        }
        sandbox.twin(&spaces[1], json!({"capacity": 2})).await;
        sandbox.paid_booking(&sandbox.twin(&spaces[1], json!({"cleaning_minutes": 15})).await, "16:10", "17:00").await;

        let search = format!("/free-spaces?start={}&end={}&persons=4", at("11-03 14:00"), at("11-03 16:00"));
        let found = sandbox.anyone.get(&format!("{search}&lat=39.90733&lng=116.39123")).await;
        has(
            &found["items"],
            json!([{"space": {"id": spaces[1]["id"]}, "total": 8000}, {"space": {"id": spaces[0]["id"]}}]),
        );
        let distances = [0, 1].map(|index| found["items"][index]["distance_meters"].as_i64().unwrap());
        assert!(distances[0] < 10 && (290..305).contains(&distances[1]), "{distances:?}");

        let first = sandbox.anyone.get(&format!("{search}&limit=1")).await;
        let second = sandbox.anyone.get(&format!("{search}&limit=1&cursor={}", first["next"].as_str().unwrap())).await;
        has(&second, json!({"items": [{"space": {"id": spaces[1]["id"]}, "distance_meters": null}], "next": null}));
        has(&sandbox.anyone.get(&format!("{search}&kind=mahjong")).await, json!({"items": []}));
        assert_eq!(sandbox.anyone.status(&format!("{search}&lat=91&lng=0")).await, 422);
        for (given, missing) in [("lat", "lng"), ("lng", "lat")] {
            let (_, refusal) = sandbox.anyone.send("GET", &format!("{search}&{given}=30"), &Value::Null).await;
            has(&refusal, json!({"status": 422, "field": missing}));
        }
    });
}

#[test]
fn those_who_wait_are_told_each_time_that_their_whole_slot_comes_free() {
    scenario(async |sandbox| {
        let (space, waiting) = (sandbox.space(json!({})).await, sandbox.member().await);
        let wanted = stay(&space, "14:00", "16:00");
        let times_told = async || {
            sandbox.run_jobs().await;
            items(&waiting.get("/inbox").await).iter().filter(|notice| notice["type"] == "slot_free").count()
        };
        waiting.refused(409, "slot_free", "/waits", wanted.clone()).await;
        let parties = [
            sandbox.paid_booking(&space, "14:00", "15:00").await,
            sandbox.paid_booking(&space, "15:00", "16:00").await,
        ];
        assert_eq!(waiting.post("/waits", wanted.clone()).await, waiting.post("/waits", wanted.clone()).await);

        for (told, (guest, order)) in parties.iter().enumerate() {
            guest.act(order, "cancel").await;
            assert_eq!(times_told().await, told);
        }
        has(&waiting.get("/waits").await["items"], json!([{"available": true}]));
        parties[0].0.book(&space, "14:00", "15:00").await;
        has(&waiting.get("/waits").await["items"], json!([{"available": false}]));
        sandbox.clock("11-03 09:05").await;
        assert_eq!(times_told().await, 2);

        let block = sandbox.owner.post("/admin/blocks", because(stay(&space, "15:00", "15:30"))).await;
        sandbox.owner.post(&format!("/admin/blocks/{}/lift", id(&block)), because(json!({}))).await;
        assert_eq!(times_told().await, 3);

        waiting.post("/bookings", wanted).await;
        has(&waiting.get("/waits").await, json!({"items": []}));
    });
}

#[test]
fn anyone_is_told_the_public_address_once_it_is_set() {
    scenario(async |sandbox| {
        assert_eq!(sandbox.anyone.get("/site").await.get("public_url"), Some(&Value::Null));
        sandbox.owner.call("PUT", "/admin/settings/brand", json!({"public_url": "https://tea.example/"})).await;
        has(&sandbox.anyone.get("/site").await, json!({"public_url": "https://tea.example"}));
    });
}
