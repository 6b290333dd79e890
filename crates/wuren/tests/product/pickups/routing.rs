//! Ranking by road, against mocks of OSRM and Amap. In their town a river runs 300 m north of the door, and its bridge adds
//! 4 km. No road leads to the island, which is further than 1 km to the south.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use axum::extract::Path;
use axum::http::Uri;
use axum::routing::get;
use axum::{Json, Router};
use base::{Datum, Location};

use super::*;

const KEY: &str = "0123456789abcdef0123456789abcdef";

/// `None` if the place is not written as the service wants it.
fn place(text: &str, datum: Datum) -> Option<Location> {
    let (lng, lat) = text
        .split_once(',')
        .filter(|(lng, lat)| [lng, lat].iter().all(|part| part.rsplit('.').next().unwrap().len() <= 6))?;
    Some(
        Location { lat: lat.parse().ok().filter(|lat: &f64| lat.abs() <= 90.0)?, lng: lng.parse().ok()?, datum }
            .in_datum(Datum::Wgs84),
    )
}

fn by_road(from: Location, to: Location) -> Option<u32> {
    assert!(to.meters_to(serde_json::from_value(north(0.0)).unwrap()) < 1.0, "the door came in the wrong datum");
    let northward = (from.lat - to.lat) * METERS_PER_DEGREE;
    (northward > -1000.0).then(|| from.meters_to(to).round() as u32 + if northward > 300.0 { 4000 } else { 0 })
}

fn query(uri: &Uri) -> HashMap<String, String> {
    form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes()).into_owned().collect()
}

async fn osrm(Path(places): Path<String>, uri: Uri) -> Json<Value> {
    let table = || {
        let (places, query) =
            (places.split(';').map(|text| place(text, Datum::Wgs84)).collect::<Option<Vec<_>>>()?, query(&uri));
        let chosen = |name: &str| {
            query
                .get(name)?
                .split(';')
                .map(|index| places.get(index.parse::<usize>().ok()?).copied())
                .collect::<Option<Vec<_>>>()
        };
        let (sources, destinations) = (chosen("sources")?, chosen("destinations")?);
        let row = |&from: &Location| Vec::from_iter(destinations.iter().map(|&to| by_road(from, to).map(f64::from)));
        (query.get("annotations")?.contains("distance") && places.len() <= 100)
            .then(|| Vec::from_iter(sources.iter().map(row)))
    };
    Json(table().map_or(json!({"code": "InvalidQuery"}), |distances| json!({"code": "Ok", "distances": distances})))
}

async fn amap(uri: Uri) -> Json<Value> {
    let query = query(&uri);
    let results = || {
        let to = place(query.get("destination").filter(|_| query["type"] == "1")?, Datum::Gcj02)?;
        let result = |(text, number): (&str, u32)| {
            let outcome = match by_road(place(text, Datum::Gcj02)?, to) {
                Some(meters) => json!({"distance": meters.to_string(), "duration": "60"}),
                None => json!({"distance": "0", "duration": "0", "info": "未知错误", "code": "1"}),
            };
            Some(merge(json!({"origin_id": number.to_string(), "dest_id": "1"}), outcome))
        };
        query.get("origins")?.split('|').zip(1..).map(result).collect::<Option<Vec<_>>>()
    };
    Json(match results() {
        _ if query["key"] != KEY => json!({"status": "0", "info": "INVALID_USER_KEY", "infocode": "10001"}),
        Some(results) => json!({"status": "1", "info": "OK", "infocode": "10000", "results": results}),
        None => json!({"status": "0", "info": "INVALID_PARAMS", "infocode": "20000"}),
    })
}

/// Passes the mocks' address, under whose `/hanging` nothing is ever answered, and how many requests hang there.
fn with_mocks(test: impl AsyncFnOnce(&Sandbox, &str, &AtomicUsize)) {
    let (listener, hanging) = (std::net::TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(AtomicUsize::new(0)));
    let (url, counter) = (format!("http://{}", listener.local_addr().unwrap()), hanging.clone());
    let hang = async move || {
        counter.fetch_add(1, SeqCst);
        std::future::pending::<()>().await;
    };
    let mocks = Router::new()
        .route("/table/v1/driving/{places}", get(osrm))
        .route("/v3/distance", get(amap))
        .route("/hanging/{*rest}", get(hang));
    scenario_with(
        |options, _| options.service_url = vec![format!("amap={url}").parse().unwrap()],
        async |sandbox| {
            listener.set_nonblocking(true).unwrap();
            tokio::spawn(axum::serve(tokio::net::TcpListener::from_std(listener).unwrap(), mocks).into_future());
            test(sandbox, &url, &hanging).await;
        },
    );
}

async fn ranking(district: &District<'_>) -> (Value, Value) {
    let (_, order) = district.ask(json!({})).await;
    let offers = district.sandbox.owner.get(&format!("/admin{}", order_path(&order, "offers"))).await;
    (each(&offers, "collector_id"), each(&offers, "distance_m"))
}

#[test]
fn a_collector_across_the_river_ranks_behind_one_who_is_nearer_by_road() {
    with_mocks(async |sandbox, url, _| {
        let district = sandbox.district().await;
        let collectors = join_all([-900.0, 500.0, -1200.0].map(|meters| district.collector(meters))).await;
        for routing in [json!({"service": "osrm", "url": url}), json!({"service": "amap", "key": KEY})] {
            sandbox.owner.call("PUT", "/admin/routing", routing).await;
            sandbox.change_settings("pickups", json!({"offers_per_round": 5})).await;
            assert_eq!(ranking(&district).await, (ids(&collectors), json!([900, 4500, 1200])));
            sandbox.change_settings("pickups", json!({"offers_per_round": 1})).await;
            assert_eq!(ranking(&district).await, (ids(&collectors[..1]), json!([900])));
            has(&sandbox.owner.get("/admin/routing").await, json!({"failure": null}));
        }
        let stored: Vec<Vec<u8>> =
            sandbox.server().app.db.read().await.unwrap().column("select sealed_key from routing", &[]).await.unwrap();
        assert!(
            !String::from_utf8_lossy(&stored[0]).contains(KEY)
                && !sandbox.owner.get("/admin/routing").await.to_string().contains(KEY)
        );
    });
}

#[test]
fn dispatch_goes_on_by_straight_lines_when_the_service_hangs_or_refuses() {
    with_mocks(async |sandbox, url, hanging| {
        let district = sandbox.district().await;
        let collectors = join_all([500.0, -900.0].map(|meters| district.collector(meters))).await;
        for (routing, failure) in [
            (json!({"service": "osrm", "url": format!("{url}/hanging")}), "timed out"),
            (json!({"service": "osrm", "url": format!("{url}/nothing")}), "404"),
            (json!({"service": "amap", "key": "wrong"}), "INVALID_USER_KEY"),
        ] {
            sandbox.owner.call("PUT", "/admin/routing", routing).await;
            for _ in 0..2 {
                assert_eq!(ranking(&district).await, (ids(&collectors), json!([500, 900])));
            }
            let said = sandbox.owner.get("/admin/routing").await["failure"].to_string();
            assert!(said.contains(failure) && !said.contains("120.15"), "{said}");
        }
        assert_eq!(hanging.load(SeqCst), 1);
        for (routing, field) in
            [(json!({"service": "osrm", "url": "localhost"}), "url"), (json!({"service": "amap"}), "key")]
        {
            has(&sandbox.owner.send("PUT", "/admin/routing", &routing).await.1, json!({"field": field}));
        }
    });
}
