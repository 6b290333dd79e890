//! Input past the stated limits. A limit that belongs to one feature's rules is tested with that feature.

use std::io::Cursor;
use std::net::SocketAddr;
use std::time::Duration;

use futures_util::future::join_all;
use futures_util::{SinkExt, StreamExt};
use fuzz::imports::workbook;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};
use zip::CompressionMethod;

use crate::support::*;

const MIB: usize = 1 << 20;

fn text(letters: usize) -> Value {
    "茶".repeat(letters).into()
}

fn number(number: usize) -> Value {
    number.into()
}

fn list(length: usize, item: impl Fn(usize) -> Value) -> Value {
    (0..length).map(item).collect()
}

#[test]
fn a_field_is_taken_at_its_limit_and_refused_just_past_it() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let goods = sandbox.owner.post("/admin/goods", json!({"name": "A", "price": 1})).await;
        let (shop_id, power) = (&space["shop_id"], format!("POST /admin/spaces/{}/power", id(&space)));
        let shop = ("POST /admin/shops", json!({"name": "A", "timezone": "UTC"}));
        let plan = ("POST /admin/rate-plans", json!({"name": "A", "hourly": 1}));
        let room = json!({"shop_id": shop_id, "name": "A", "kind": "tea", "capacity": 1, "rate_plan_id": space["rate_plan_id"]});
        let room = ("POST /admin/spaces", room);
        let power = (&*power, because(json!({"mode": "on"})));
        let stock = ("POST /admin/stocks", json!({"shop_id": shop_id, "goods_id": goods["id"]}));
        let relay = ("POST /admin/devices", json!({"shop_id": shop_id, "name": "A", "driver": "tasmota"}));
        let brand = ("PUT /admin/settings/brand", json!({}));

        let window = |_| json!({"from": "09:00", "to": "18:00"});
        let output = |role: &'static str| move |channel| json!([{"channel": channel, "role": role}]);
        let file = |index| json!({"name": format!("{index}.txt"), "content": "a"});
        type Case<'a> = (&'a (&'a str, Value), &'a str, usize, &'a dyn Fn(usize) -> Value);
        let cases: [Case; 22] = [
            (&shop, "name", 200, &text),
            (&shop, "phone", 200, &text),
            (&shop, "address", 2000, &text),
            (&shop, "hours", 50, &|length| list(length, window)),
            (&plan, "hourly", 10_000_000_000, &number),
            (&plan, "unit_minutes", 1440, &number),
            (&plan, "minimum_minutes", 1440, &number),
            (&plan, "grace_minutes", 1440, &number),
            (&plan, "holiday_percent", 1000, &number),
            (&plan, "bands", 50, &|length| list(length, |index| merge(window(index), json!({"hourly": 1})))),
            (&plan, "tiers", 50, &|length| list(length, |index| json!({"after_minutes": index, "percent": 90}))),
            (&plan, "extras", 50, &|length| list(length, |index| json!({"code": index.to_string()}))),
            (&room, "cleaning_minutes", 240, &number),
            (&room, "capacity", 1000, &number),
            (&power, "minutes", 1440, &number),
            (&power, "reason", 2000, &text),
            (&stock, "quantity", 1_000_000, &number),
            (&relay, "topic", 64, &|length| "a".repeat(length).into()),
            (&relay, "outputs", 32, &output("sensor")),
            (&relay, "outputs", 8, &output("street_door")),
            (&brand, "privacy", 20_000, &text),
            (&brand, "verification_files", 20, &|length| list(length, file)),
        ];
        for ((route, body), field, limit, value) in cases {
            let (method, path) = route.split_once(' ').unwrap();
            let (status, refusal) =
                sandbox.owner.send(method, path, &merge(body.clone(), json!({field: value(limit + 1)}))).await;
            assert!(
                status == 422 && refusal["field"].as_str().unwrap().starts_with(field),
                "{route} {field}: {refusal}"
            );
            sandbox.owner.call(method, path, merge(body.clone(), json!({field: value(limit)}))).await;
        }
    });
}

#[test]
fn long_lists_and_periods_are_refused() {
    scenario(async |sandbox| {
        let (space, owner) = (sandbox.space(json!({})).await, &sandbox.owner);
        let phones = |length| list(length, |index| format!("138001380{index:02}").into());
        let sms = |phones, minutes| json!({"service": "staff_sms", "phones": phones, "topics": ["alert"], "after_minutes": minutes});
        let fields = list(11, |index| json!({"key": format!("thing{index}"), "value": "shop"}));
        let templates = json!([{"topic": "refund", "id": "a", "fields": fields}]);
        for (field, setup) in [
            ("setup.phones", sms(phones(11), 0)),
            ("setup.after_minutes", sms(phones(1), 1441)),
            (
                "setup.templates",
                json!({"service": "wechat_official", "app_id": "a", "secret": "b", "templates": templates}),
            ),
        ] {
            let account = json!({"name": "A", "setup": setup});
            has(
                &owner.refused(422, "invalid_input", "/admin/service-accounts", account).await,
                json!({"field": field}),
            );
        }

        let _lock = sandbox.device(&["door"], &[&space]).await;
        let task = owner.post("/admin/cleaning-tasks", because(json!({"space_id": space["id"]}))).await;
        let task = format!("/admin/cleaning-tasks/{}", id(&task));
        owner.post(&format!("{task}/claim"), json!({})).await;
        let photos = join_all((0..10).map(|_| owner.send_bytes("POST", "/admin/uploads", &[], picture()))).await;
        let photos = |length| json!({"photos": list(length, |index| photos[index].1["id"].clone())});
        has(
            &owner.refused(422, "invalid_input", &format!("{task}/finish"), photos(10)).await,
            json!({"field": "photos"}),
        );
        owner.post(&format!("{task}/open"), json!({})).await;
        owner.post(&format!("{task}/finish"), photos(9)).await;

        let readings = format!("/admin/spaces/{}/readings?from=2026-10-01T00:00:00Z&to=2026-11-01T00:0", id(&space));
        for (path, longest, too_long) in [
            (&*readings, "0:00Z", "1:00Z"),
            ("/admin/dashboard?from=2025-11-01&to=", "2026-11-01", "2026-11-02"),
            ("/shops?limit=", "200", "201"),
        ] {
            assert_eq!(owner.status(&format!("{path}{longest}")).await, 200, "{path}");
            assert_eq!(owner.status(&format!("{path}{too_long}")).await, 422, "{path}");
        }
        let shop = json!({"name": "A", "timezone": "UTC"});
        for (length, status) in [(255, 201), (256, 422)] {
            assert_eq!(owner.post_with_key(&"k".repeat(length), "/admin/shops", &shop).await.0, status);
        }
    });
}

#[test]
fn a_body_is_read_up_to_its_limit_however_deep_it_is() {
    scenario(async |sandbox| {
        let (owner, member) = (&sandbox.owner, sandbox.member().await);
        let padded = |start: &[u8], length: usize| [start, &vec![b' '; length - start.len()]].concat();
        for (caller, path, start, limit) in [
            (owner, "/admin/shops", br#"{"name": "A", "timezone": "UTC"}"#.to_vec(), MIB),
            (owner, "/admin/uploads", picture(), 20 * MIB),
            (&member, "/uploads", picture(), 20 * MIB),
        ] {
            assert_eq!(caller.send_bytes("POST", path, &[], padded(&start, limit)).await.0, 201, "{path}");
            assert_eq!(caller.send_bytes("POST", path, &[], padded(&start, limit + 1)).await.0, 413, "{path}");
        }
        for (caller, path, limit) in [
            (owner, "/admin/imports/members", 20 * MIB),
            (owner, "/admin/bill-files", 20 * MIB),
            (&sandbox.anyone, "/uploads", MIB),
        ] {
            assert_eq!(caller.send_bytes("POST", path, &[], vec![0; limit + 1]).await.0, 413, "{path}");
        }

        let deep = "[".repeat(400_000) + &"]".repeat(400_000);
        for (path, field) in [
            ("/admin/shops", "hours"),
            ("/admin/service-accounts", "setup"),
            ("/admin/calendars/cal_vsq5zmmz0n/import", "papers"),
        ] {
            let body = format!(r#"{{"{field}": {{"deep": {deep}}}}}"#);
            let (status, refusal) = owner.send_bytes("POST", path, &[], body.into()).await;
            assert!([400, 422].contains(&status), "{path}: {refusal}");
        }
    });
}

#[test]
fn a_small_file_that_would_grow_huge_is_refused() {
    scenario(async |sandbox| {
        let headings = r#"<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c></row>"#;
        let packed = |rows: &str, sheets, third: &str| {
            workbook(
                CompressionMethod::DEFLATE,
                format!("<sheetData>{headings}{rows}</sheetData>").as_bytes(),
                sheets,
                third,
            )
        };
        for (what, file) in [
            ("unpacked", packed(&" ".repeat(128 * MIB), 1, "")),
            (
                "one text in many cells",
                packed(&format!("<row>{}</row>", r#"<c t="s"><v>2</v></c>"#.repeat(200)), 1, &"a".repeat(MIB)),
            ),
            (
                "one blank in many cells",
                packed(&format!("<row>{}</row>", r#"<c t="s"><v>2</v></c>"#.repeat(200)), 1, &" ".repeat(MIB)),
            ),
            ("one sheet many times", packed("", 101, "")),
            ("many columns", format!("phone,balance{}\n13800138000,1", ",a".repeat(16_383)).into()),
        ] {
            let (status, refusal) = sandbox.owner.try_import("members", file).await;
            assert_eq!(status, 413, "{what}: {refusal}");
        }

        // A picture that is scaled down to less than a pixel's height is still a picture.
        let mut thread = Cursor::new(Vec::new());
        image::GrayImage::new(60_000, 1).write_to(&mut thread, image::ImageFormat::Png).unwrap();
        has(
            &sandbox.owner.send_bytes("POST", "/admin/uploads", &[], thread.into_inner()).await.1,
            json!({"height": 1}),
        );
    });
}

/// Sends bytes, and returns all that comes back before the server hangs up.
async fn last_words(server: SocketAddr, request: &str) -> String {
    let (mut stream, mut answer) = (TcpStream::connect(server).await.unwrap(), Vec::new());
    // The server may hang up before it has read everything, which resets the connection.
    stream.write_all(request.as_bytes()).await.ok();
    timeout(PATIENCE, stream.read_to_end(&mut answer)).await.expect("the server still waits").ok();
    String::from_utf8(answer).unwrap()
}

#[test]
fn a_head_that_is_too_large_is_refused() {
    scenario(async |sandbox| {
        let head =
            |query: &str, headers: &str| format!("GET /healthz?{query} HTTP/1.1\r\nconnection: close\r\n{headers}\r\n");
        let (long, too_long) = ("a".repeat(60 << 10), "a".repeat(65 << 10));
        for (request, status) in [
            (head(&long, ""), "200"),
            (head(&too_long, ""), "431"),
            (head("", &format!("cookie: {long}\r\n")), "200"),
            (head("", &format!("cookie: {too_long}\r\n")), "431"),
            (head("", &"a: b\r\n".repeat(99)), "200"),
            (head("", &"a: b\r\n".repeat(100)), "431"),
        ] {
            let answer = last_words(sandbox.server().http, &request).await;
            assert_eq!(answer.split(' ').nth(1), Some(status), "{} bytes: {answer}", request.len());
        }
    });
}

#[test]
fn a_client_that_never_finishes_its_head_is_cut_off() {
    block_on(async {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (address, patience) = (listener.local_addr().unwrap(), Duration::from_millis(10));
        tokio::spawn(wuren::connections::serve(listener, axum::Router::new(), patience, std::future::pending()));
        for unfinished in ["", "GET / HTTP/1.1\r\nhost: a"] {
            assert_eq!(last_words(address, unfinished).await, "");
        }
    });
}

#[test]
fn a_socket_that_announces_a_large_frame_is_closed_before_it_is_sent() {
    scenario(async |sandbox| {
        let (Socket(mut socket), _) = Socket::open(sandbox, &sandbox.member().await, "").await;
        socket.send(Message::text("a".repeat(1024))).await.unwrap();
        socket.send(Message::Ping("alive".into())).await.unwrap();
        assert_eq!(socket.next().await.unwrap().unwrap(), Message::Pong("alive".into()));
        let header_of_1025_bytes = [0x81, 0xfe, 0x04, 0x01, 0, 0, 0, 0];
        socket.get_mut().write_all(&header_of_1025_bytes).await.unwrap();
        assert_eq!(Socket(socket).next().await, None);
    });
}

#[test]
fn a_member_has_at_most_32_sockets() {
    scenario(async |sandbox| {
        let member = sandbox.member().await;
        let mut sockets = join_all((0..32).map(|_| Socket::open(sandbox, &member, ""))).await;
        let one_more = async || {
            let mut request = format!("ws://{}/api/v1/ws", sandbox.server().http).into_client_request().unwrap();
            request.headers_mut().insert("authorization", format!("Bearer {}", member.token).parse().unwrap());
            match tokio_tungstenite::connect_async(request).await {
                Ok((_, answer)) => json!(answer.status().as_u16()),
                Err(Error::Http(answer)) => json!(answer.status().as_u16()),
                Err(error) => panic!("{error}"),
            }
        };
        assert_eq!(one_more().await, 429);
        Socket::open(sandbox, &sandbox.member().await, "").await;
        sockets.pop();
        eventually(json!(101), one_more).await;
    });
}

#[test]
fn a_device_that_announces_a_large_packet_is_cut_off_before_it_is_sent() {
    scenario(async |sandbox| {
        let device = sandbox.unplugged_device(&["door"], &[&sandbox.space(json!({})).await]).await;
        let [sign_in, _] = fuzz::devices::session(&device.id, &device.secret);
        let (sign_in_of_4097_bytes, message_of_65537_bytes) = ([0x10, 0x81, 0x20], [0x30, 0x81, 0x80, 0x04]);
        for bytes in [sign_in_of_4097_bytes.into(), [&sign_in[..], &message_of_65537_bytes].concat()] {
            let mut stream = TcpStream::connect(sandbox.server().mqtt).await.unwrap();
            stream.write_all(&bytes).await.unwrap();
            timeout(PATIENCE, stream.read_to_end(&mut Vec::new())).await.expect("the broker still waits").ok();
        }
    });
}
