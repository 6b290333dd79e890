use axum::extract::RawQuery;
use axum::http::StatusCode;
use axum::routing::get;

use super::*;

async fn search(caller: &Caller, query: &str) -> Value {
    let escaped: String = query.bytes().map(|byte| format!("%{byte:02X}")).collect();
    each(&caller.get(&format!("/titles?q={escaped}")).await, "title")
}

#[test]
fn an_isbn_is_one_title_however_it_is_written() {
    scenario(async |sandbox| {
        has(&sandbox.title(json!({"isbn": "7-02-000220-x"})).await, json!({"isbn": "9787020002207"}));
        let book = |isbn: &str| json!({"title": "石头记", "isbn": isbn});
        for isbn in ["978 7 02 000220 7", "702000220X/B·87", "ISBN 978-7-02-000220-7"] {
            sandbox.owner.refused(409, "duplicate_isbn", "/admin/titles", book(isbn)).await;
            assert_eq!(search(&sandbox.anyone, isbn).await, json!(["红楼梦"]));
        }
        for isbn in ["9787020002208", "9.78711E+12", ""] {
            has(
                &sandbox.owner.refused(422, "invalid_input", "/admin/titles", book(isbn)).await,
                json!({"field": "isbn"}),
            );
        }
        has(&sandbox.title(json!({"isbn": "979-10-90636-07-1"})).await, json!({"isbn": "9791090636071"}));
        for _ in 0..2 {
            has(&sandbox.title(json!({})).await, json!({"isbn": null}));
        }
    });
}

#[test]
fn search_finds_any_part_of_a_title_or_author_and_follows_edits() {
    scenario(async |sandbox| {
        let mut titles = Vec::new();
        for (title, author) in [
            ("三体", "刘慈欣"),
            ("三体Ⅱ：黑暗森林", "刘慈欣"),
            ("《三体》中的物理学", "李淼"),
            ("解读三体", "某人"),
            ("C++ Primer", "Lippman"),
            ("100% 纯粹", "加·泽文"),
        ] {
            titles.push(sandbox.title(json!({"title": title, "author": author})).await);
        }
        let anyone = &sandbox.anyone;
        assert_eq!(search(anyone, "三体").await, json!(["三体", "《三体》中的物理学", "三体Ⅱ：黑暗森林", "解读三体"]));
        for (query, found) in [
            ("森林", json!(["三体Ⅱ：黑暗森林"])),
            ("淼", json!(["《三体》中的物理学"])),
            ("慈欣　黑暗", json!(["三体Ⅱ：黑暗森林"])),
            ("ｃ＋＋ PRIM", json!(["C++ Primer"])),
            ("加泽文", json!(["100% 纯粹"])),
            ("体刘", json!([])),
            ("%", json!([])),
        ] {
            assert_eq!(search(anyone, query).await, found, "{query}");
        }
        let page = anyone.get("/titles?limit=4").await;
        assert_eq!(
            items(&anyone.get(&format!("/titles?limit=4&cursor={}", page["next"].as_str().unwrap())).await).len(),
            2
        );

        let (path, cover) = (|index: usize| format!("/admin/titles/{}", id(&titles[index])), sandbox.photo().await);
        has(
            &sandbox.owner.call("PUT", &path(3), json!({"title": "森林报", "cover": cover})).await,
            json!({"cover": cover}),
        );
        sandbox.owner.post(&(path(1) + "/retire"), Value::Null).await;
        assert_eq!(search(anyone, "森林").await, json!(["森林报"]));
        assert_eq!(items(&sandbox.owner.get("/admin/titles").await).len(), 6);
        assert_eq!(anyone.status(&format!("/titles/{}", id(&titles[1]))).await, 404);
    });
}

#[test]
fn a_title_names_the_nearest_cabinets_that_hold_it() {
    scenario(async |sandbox| {
        let (title, absent, mut cabinets) =
            (sandbox.title(json!({})).await, sandbox.title(json!({})).await, Vec::new());
        for (lng, copies) in [(120.2, 2), (120.01, 0), (120.1, 1)] {
            let shop = sandbox.shop(json!({"location": {"lat": 30.0, "lng": lng}})).await;
            cabinets.push(sandbox.cabinet_in(&shop["id"], "door", 2).await);
            for cell in 1..=copies {
                cabinets.last().unwrap().stock(&title, cell).await;
            }
        }
        let (anyone, path) = (&sandbox.anyone, format!("/titles/{}?lat=30&lng=120", id(&title)));
        let holdings =
            json!([{"cabinet": {"id": cabinets[2].id, "distance_m": 9630}, "available": 1}, {"available": 2}]);
        has(&anyone.get(&path).await, json!({"copies": 3, "available": 3, "holdings": holdings}));
        assert_eq!(
            each(&anyone.get("/cabinets?lat=30&lng=120").await, "id"),
            json!([1, 2, 0].map(|index| &cabinets[index].id))
        );
        has(&anyone.get(&format!("/titles?cabinet_id={}", cabinets[2].id)).await["items"], json!([{"available": 1}]));
        assert_eq!(each(&anyone.get("/titles?available=true").await, "id"), json!([title["id"]]));
        has(&anyone.get(&format!("/titles/{}", id(&absent))).await, json!({"holdings": []}));
        assert_eq!(
            (anyone.status("/cabinets?lat=30").await, anyone.status("/cabinets?lat=NaN&lng=1").await),
            (422, 422)
        );
    });
}

/// A mock of Open Library's books API, which knows one book and fails for another.
async fn open_library(RawQuery(query): RawQuery) -> (StatusCode, String) {
    let isbn =
        query.as_deref().and_then(|query| query.strip_prefix("bibkeys=ISBN:")?.strip_suffix("&format=json&jscmd=data"));
    let book = json!({"title": "The Three-Body Problem", "authors": [{"name": "Cixin Liu"}, {"name": "Ken Liu"}], "number_of_pages": 400});
    match isbn {
        None => (StatusCode::BAD_REQUEST, String::new()),
        Some("9780765382030") => (StatusCode::OK, json!({"ISBN:9780765382030": book}).to_string()),
        Some("9791090636071") => (StatusCode::BAD_GATEWAY, String::new()),
        Some(_) => (StatusCode::OK, "{}".into()),
    }
}

#[test]
fn an_isbn_is_looked_up_in_the_catalogue_and_outside_only_if_the_owner_allows() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("open-library=http://{}", listener.local_addr().unwrap());
    scenario_with(
        |options, _| options.service_url = vec![url.parse().unwrap()],
        async |sandbox| {
            listener.set_nonblocking(true).unwrap();
            let mock = axum::Router::new().route("/api/books", get(open_library));
            tokio::spawn(axum::serve(tokio::net::TcpListener::from_std(listener).unwrap(), mock).into_future());
            let (member, title) = (sandbox.member().await, sandbox.title(json!({"isbn": "702000220X"})).await);
            let look_up =
                async |isbn: &str| member.send("GET", &format!("/isbn-lookup?isbn={isbn}"), &Value::Null).await.1;
            has(&look_up("7-02-000220-x").await, json!({"title_id": title["id"], "title": "红楼梦"}));
            has(&look_up("0765382032").await, json!({"isbn": "9780765382030", "title": null}));

            sandbox.change_settings("lending", json!({"isbn_lookup": true})).await;
            has(
                &look_up("0765382032").await,
                json!({"title_id": null, "title": "The Three-Body Problem", "author": "Cixin Liu, Ken Liu"}),
            );
            has(&look_up("9787536692930").await, json!({"isbn": "9787536692930", "title": null}));
            has(&look_up("9791090636071").await, json!({"status": 503, "code": "lookup_failed"}));
        },
    );
}
