//! The conventions that every route shares.

use std::io::ErrorKind;
use std::sync::{Arc, OnceLock};

use futures_util::future::join_all;
use tokio::net::TcpStream;

use crate::support::*;

#[test]
fn a_repeat_gets_the_first_answer_even_at_the_same_moment_or_much_later() {
    scenario(async |sandbox| {
        let (space, guest) = (sandbox.space(json!({})).await, sandbox.member().await);
        let request = stay(&space, "10:00", "11:00");
        let answers = join_all((0..20).map(|_| guest.post_with_key("one", "/bookings", &request))).await;
        assert!(answers[0].0 == 201 && answers.iter().all(|answer| *answer == answers[0]), "{answers:?}");
        assert_eq!(items(&guest.get("/orders").await).len(), 1);

        let (payments, pay) = (format!("/orders/{}/payments", id(&answers[0].1)), json!({"provider": "sandbox"}));
        let attempts = join_all((0..20).map(|_| guest.post_with_key("two", &payments, &pay))).await;
        assert!(attempts[0].0 == 201 && attempts.iter().all(|attempt| *attempt == attempts[0]), "{attempts:?}");
        has(&sandbox.record(&answers[0].1).await, json!({"payments": [{"id": attempts[0].1["id"]}]}));

        for (path, body) in [("/bookings", &stay(&space, "12:00", "13:00")), (&payments, &pay), ("/quotes", &request)] {
            has(
                &guest.post_with_key("one", path, body).await.1,
                json!({"status": 422, "code": "idempotency_mismatch"}),
            );
        }
        has(&sandbox.member().await.post_with_key("one", "/bookings", &request).await.1, json!({"code": "slot_taken"}));

        sandbox.clock("11-04 09:00").await;
        assert_eq!(guest.post_with_key("one", "/bookings", &request).await, answers[0]);
        sandbox.clock("11-04 09:01").await;
        has(&guest.post_with_key("one", "/bookings", &request).await.1, json!({"code": "in_the_past"}));
        assert_eq!(guest.post_with_key("one", "/bookings", &stay(&space, "11-04 10:00", "11-04 11:00")).await.0, 201);
    });
}

#[test]
fn a_repeat_that_nothing_else_would_stop_is_undone() {
    scenario(async |sandbox| {
        let shop = json!({"name": "Twice", "timezone": "UTC"});
        let answers = join_all((0..10).map(|_| sandbox.owner.post_with_key("key", "/admin/shops", &shop))).await;
        assert!(answers.iter().all(|answer| *answer == answers[0]));
        assert_eq!(each(&sandbox.anyone.get("/shops").await, "id"), json!([answers[0].1["id"]]));
    });
}

#[test]
fn bad_input_names_its_field() {
    scenario(async |sandbox| {
        let shop = |fields| ("/admin/shops", merge(json!({"name": "A", "timezone": "UTC"}), fields));
        let plan = |fields| ("/admin/rate-plans", merge(json!({"name": "A", "hourly": 1}), fields));
        for (field, (path, body)) in [
            ("timezone", ("/admin/shops", json!({"name": "A"}))),
            ("colour", shop(json!({"colour": "red"}))),
            ("name", shop(json!({"name": " "}))),
            ("name", shop(json!({"name": "茶".repeat(201)}))),
            ("address", shop(json!({"address": "a\0b"}))),
            ("timezone", shop(json!({"timezone": "Mars/Olympus"}))),
            ("location.lat", shop(json!({"location": {"lat": 91, "lng": 0}}))),
            ("hours[0].to", shop(json!({"hours": [{"from": "09:00", "to": "25:00"}]}))),
            ("hours[0].days", shop(json!({"hours": [{"days": [], "from": "09:00", "to": "18:00"}]}))),
            ("hourly", plan(json!({"hourly": -1}))),
            ("hourly", plan(json!({"hourly": 39.9}))),
            ("deposit", plan(json!({"deposit": 10_000_000_001_i64}))),
            ("unit_minutes", plan(json!({"unit_minutes": 0}))),
            ("bands[0].hourly", plan(json!({"bands": [{"from": "18:00", "to": "02:00"}]}))),
            ("extras[1].code", plan(json!({"extras": [{"code": "tea"}, {"code": "tea"}]}))),
        ] {
            has(&sandbox.owner.refused(422, "invalid_input", path, body).await, json!({"field": field}));
        }
        for (field, path) in
            [("limit", "/shops?limit=201"), ("cursor", "/shops?cursor=x"), ("resolve", "/admin/alerts?resolve=1")]
        {
            has(&sandbox.owner.send("GET", path, &Value::Null).await.1, json!({"status": 422, "field": field}));
        }
        let huge = json!({"name": "x".repeat(2 << 20)}).to_string();
        for (status, body) in [(400, "{"), (400, "[]"), (400, "{} {}"), (413, &huge)] {
            assert_eq!(
                sandbox.anyone.send_bytes("POST", "/sandbox/payments/pay_0000000000/succeed", &[], body.into()).await.0,
                status
            );
        }
    });
}

#[test]
fn no_value_in_any_field_gives_a_server_error() {
    scenario(async |sandbox| {
        let (space, guest) =
            (sandbox.space(json!({"per": "person", "hourly": 10_000_000_000_i64})).await, sandbox.member().await);
        let odd = [
            json!(null),
            json!(0),
            json!(-1),
            json!(u32::MAX),
            json!(i64::MAX),
            json!(1e300),
            json!(""),
            json!("\0"),
            json!([]),
            json!([null]),
            json!({}),
            json!("9999-12-31T23:59:59Z"),
            json!("1900-01-01T00:00:00Z"),
            json!("shop_zzzzzzzzzz"),
            json!("spc_zzzzzzzzzz"),
            json!("plan_zzzzzzzzzz"),
            json!("cal_zzzzzzzzzz"),
        ];
        let bodies = [
            (
                &guest,
                "/bookings",
                merge(stay(&space, "10:00", "10:01"), json!({"persons": 1, "package": null, "extras": []})),
            ),
            (
                &sandbox.owner,
                "/admin/shops",
                json!({"name": "A", "timezone": "UTC", "hours": null, "calendar_id": null}),
            ),
            (
                &sandbox.owner,
                "/admin/spaces",
                json!({"shop_id": space["shop_id"], "name": "A", "kind": "tea", "capacity": 1,
                "rate_plan_id": space["rate_plan_id"], "cleaning_minutes": 0}),
            ),
            (
                &sandbox.owner,
                "/admin/devices",
                json!({"shop_id": space["shop_id"], "name": "A", "driver": "wuren",
                "outputs": [], "silent_minutes": 5}),
            ),
            (
                &sandbox.owner,
                "/admin/rate-plans/preview",
                json!({"plan": space["plan"], "shop_id": null, "persons": 65535,
                "start": at("11-03 10:00"), "end": at("11-04 10:00")}),
            ),
        ];
        for (caller, path, body) in &bodies {
            for (field, value) in
                body.as_object().unwrap().keys().flat_map(|field| odd.iter().map(move |value| (field, value)))
            {
                let (status, answer) = caller.send("POST", path, &merge(body.clone(), json!({field: value}))).await;
                assert!(status < 500, "{path} {field}={value}: {answer}");
            }
        }
        for query in ["date=9999-12-31", "date=-009999-01-01", "date=%00", "date=1900-01-01", "date=8999-12-31"] {
            assert!(guest.status(&format!("/spaces/{}/schedule?{query}", id(&space))).await < 500, "{query}");
        }
    });
}

#[test]
fn problems_speak_the_callers_language_and_carry_the_trace() {
    scenario(async |sandbox| {
        for (accepted, detail) in [
            ("zh-CN,zh;q=0.9,en;q=0.8", "请先登录。"),
            ("zh;q=0.5, en-GB", "Please sign in."),
            ("fr", "Please sign in."),
        ] {
            let reply =
                sandbox.anyone.raw("GET", "/api/v1/me", &[("accept-language", accepted)], Vec::new()).await.unwrap();
            assert_eq!(reply.headers["content-type"], "application/problem+json");
            let expected =
                json!({"status": 401, "detail": detail, "trace_id": reply.headers["x-trace-id"].to_str().unwrap()});
            has(&serde_json::from_slice(&reply.body).unwrap(), expected);
        }
        sandbox.anyone.refused(404, "not_found", "/nowhere", json!({})).await;
        sandbox.anyone.refused(405, "wrong_method", "/shops", json!({})).await;
    });
}

#[test]
fn lists_page_newest_first_and_keep_text_as_typed() {
    scenario(async |sandbox| {
        let names = ["<b>茶</b>", "'; drop table shops; --", " =1+1 "];
        for name in names {
            sandbox.shop(json!({"name": name})).await;
        }
        let first = sandbox.anyone.get("/shops?limit=2").await;
        assert_eq!(each(&first, "name"), json!([names[2], names[1]]));
        let second = sandbox.anyone.get(&format!("/shops?limit=2&cursor={}", first["next"].as_str().unwrap())).await;
        has(&second, json!({"items": [{"name": names[0]}], "next": null}));
    });
}

#[test]
fn a_long_answer_is_gzipped_for_those_who_accept_that() {
    scenario(async |sandbox| {
        let get = async |path, accepted| {
            sandbox.anyone.raw("GET", path, &[("accept-encoding", accepted)], Vec::new()).await.unwrap()
        };
        let (plain, packed) =
            (get("/api/v1/openapi.json", "gzip;q=0").await, get("/api/v1/openapi.json", "br, gzip").await);
        assert_eq!(packed.headers["content-encoding"], "gzip");
        assert!(packed.body.len() < plain.body.len() / 3);
        assert_eq!(
            std::io::read_to_string(flate2::read::GzDecoder::new(&*packed.body)).unwrap().as_bytes(),
            plain.body
        );
        assert!(!get("/api/v1/site", "gzip").await.headers.contains_key("content-encoding"));
    });
}

/// Sends a burst that one allowance cannot cover, and counts what got through.
async fn admitted(caller: &Caller, forwarded_for: impl Fn(usize) -> String) -> usize {
    let send = async |index| {
        caller.raw("GET", "/api/v1/site", &[("x-forwarded-for", &forwarded_for(index))], Vec::new()).await.unwrap()
    };
    let replies = join_all((0..40).map(send)).await;
    assert!(
        replies
            .iter()
            .all(|reply| reply.status == 200 || (reply.status == 429 && reply.headers.contains_key("retry-after")))
    );
    replies.iter().filter(|reply| reply.status == 200).count()
}

#[test]
fn each_member_and_each_address_has_its_own_rate_limit() {
    scenario_with(
        |options, _| options.rate_limit = Some(1),
        async |sandbox| {
            let members = [sandbox.member().await, sandbox.member().await];
            let forged = |index| format!("192.0.2.{index}");
            assert!(admitted(&sandbox.anyone, forged).await < 40);
            for member in &members {
                assert!((5..40).contains(&admitted(member, forged).await));
            }
            assert_eq!(admitted(&sandbox.owner, forged).await, 40);
        },
    );
}

#[test]
fn only_the_hop_that_a_trusted_proxy_added_counts() {
    let proxy = vec!["127.0.0.0/8".parse().unwrap()];
    scenario_with(
        |options, _| (options.rate_limit, options.trusted_proxy) = (Some(1), proxy),
        async |sandbox| {
            assert_eq!(admitted(&sandbox.anyone, |index| format!("192.0.2.{index}")).await, 40);
            assert!(admitted(&sandbox.anyone, |index| format!("192.0.2.{index}, 198.51.100.1")).await < 40);
        },
    );
}

#[test]
fn metrics_need_a_staff_token_and_the_apps_are_served() {
    scenario(async |sandbox| {
        let get = async |caller: &Caller, path| caller.raw("GET", path, &[], Vec::new()).await.unwrap();
        assert_eq!(get(&sandbox.anyone, "/metrics").await.status, 401);
        assert_eq!(get(&sandbox.member().await, "/metrics").await.status, 403);
        let metrics = String::from_utf8(get(&sandbox.owner, "/metrics").await.body.into()).unwrap();
        assert!(
            metrics.contains(r#"wuren_http_request_seconds_count{route="/api/v1/sandbox/members",status="201"}"#),
            "{metrics}"
        );
        assert!(metrics.contains(r#"wuren_jobs_due{kind="send_refund"}"#));

        for path in ["/healthz", "/readyz"] {
            assert_eq!(get(&sandbox.anyone, path).await.status, 200);
        }
        for (path, app) in [("/", "index"), ("/orders/anything", "index"), ("/admin/setup", "admin"), ("/demo", "demo")]
        {
            let page = String::from_utf8(get(&sandbox.anyone, path).await.body.into()).unwrap();
            assert!(page.contains(&format!("/assets/{app}-")), "{path}: {page}");
        }
        assert_eq!(get(&sandbox.anyone, "/assets/missing.js").await.status, 404);
    });
}

/// Connects to the server's own port while that is starting, and keeps how it went.
#[derive(Default)]
struct EarlyCaller(OnceLock<Result<(), ErrorKind>>);

#[async_trait::async_trait]
impl platform::Module for EarlyCaller {
    fn routes(&self) -> platform::Routes {
        platform::Routes::new()
    }

    async fn start(&self, app: &platform::App) -> base::Result<()> {
        let port = app.config.node_name.rsplit(':').next().unwrap().parse::<u16>().unwrap();
        let outcome = TcpStream::connect(("127.0.0.1", port)).await;
        self.0.set(outcome.map(drop).map_err(|error| error.kind())).unwrap();
        Ok(())
    }
}

#[test]
fn a_server_that_is_starting_refuses_connections_so_that_a_proxy_goes_elsewhere() {
    let caller = Arc::new(EarlyCaller::default());
    scenario_adding(
        |_, additions| additions.demo = Some(caller.clone()),
        async |sandbox| {
            assert_eq!(caller.0.get(), Some(&Err(ErrorKind::ConnectionRefused)));
            assert_eq!(sandbox.anyone.status("/shops").await, 200);
        },
    );
}
