//! Seeded mutants of valid input, given to each parser and then to the whole server. `WUREN_TEST_SEEDS` plays more.

use std::panic::catch_unwind;

use connectors::merchants::{alipay, wechat_pay};
use fuzz::bills::{MERCHANT_ID, WECHAT_PAY_BILL};
use fuzz::devices::{CONVERSATIONS, messages, session};
use fuzz::{ODD_WORDS, TARGETS, mutants};
use rumqttc::{AsyncClient, Event, Packet, QoS};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use zip::CompressionMethod;

use crate::support::*;

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("WUREN_TEST_SEEDS").map_or(1, |count| count.parse().unwrap())
}

#[test]
fn each_parser_takes_its_samples_and_survives_their_mutants() {
    for target in TARGETS {
        let samples = (target.samples)();
        for sample in &samples {
            assert!((target.read)(sample), "{}: {}", target.name, sample.escape_ascii());
        }
        for mutant in seeds().flat_map(|seed| mutants(&samples, seed).take(300)) {
            assert!(catch_unwind(|| (target.read)(&mutant)).is_ok(), "{}: {}", target.name, mutant.escape_ascii());
        }
    }
}

#[test]
fn a_bill_that_could_not_be_stored_as_it_is_gets_mended_or_refused() {
    let read = |old, new: &str| wechat_pay::read_bill(WECHAT_PAY_BILL.replace(old, new).as_bytes(), MERCHANT_ID);
    assert_eq!(read("4200002", "42\x000002").ok().unwrap()[1].transaction_id, "420002");
    assert_eq!(read("back", &"茶".repeat(3000)).ok().unwrap()[2].reference, "茶".repeat(200));
    assert!(read("80.00", "100000000.00").is_ok());
    for amount in ["100000000.01", "-999999999999"] {
        assert!(read("80.00", amount).is_err(), "{amount}");
    }

    let details = (fuzz::bills::ALIPAY.samples)().pop().unwrap();
    let beside = |padding| fuzz::archive(CompressionMethod::DEFLATE, &[("a", &details), ("b", &vec![0; padding])]);
    assert!(alipay::read_bill(&beside(1)).is_ok() && alipay::read_bill(&beside(64 << 20)).is_err());
}

/// The scenario fails if a message could be read and not applied.
#[test]
fn whatever_a_device_says_is_applied_or_logged_as_unreadable() {
    for (seed, conversation) in seeds().flat_map(|seed| CONVERSATIONS.map(|conversation| (seed, conversation))) {
        let (driver, lines) = conversation.split_once('\n').unwrap();
        if driver == "ttlock" {
            continue;
        }
        scenario(async |sandbox| {
            let space = sandbox.space(json!({})).await;
            let output = |(channel, role): (u8, _)| {
                let name = (driver == "zigbee2mqtt").then(|| channel.to_string());
                json!({"channel": channel, "role": role, "space_ids": [space["id"]], "name": name})
            };
            let outputs = Vec::from_iter((1..).zip(["door", "power", "sensor"]).map(output));
            let device = json!({"shop_id": space["shop_id"], "name": "A", "driver": driver, "outputs": outputs});
            let device = Device::new(&sandbox.owner.post("/admin/devices", device).await);
            let (client, mut events) =
                AsyncClient::new(mqtt_options(sandbox, &device.id, &device.id, &device.secret), 8);

            let (topics, payloads): (Vec<_>, Vec<_>) = messages(lines.as_bytes(), &device.id).unzip();
            for (index, (topic, payload)) in topics.iter().cycle().zip(mutants(&payloads, seed)).take(200).enumerate() {
                // An event's id is applied once.
                let payload = String::from_utf8_lossy(&payload).replace(r#""id":"e"#, &format!(r#""id":"{index}e"#));
                client
                    .publish(topic, QoS::AtLeastOnce, false, &payload.as_bytes()[..payload.len().min(8000)])
                    .await
                    .unwrap();
                while !matches!(events.poll().await.expect(&payload), Event::Incoming(Packet::PubAck(_))) {}
            }
            sandbox.wait(base::minutes(10)).await;
            assert!(!items(&sandbox.owner.get(&device.path("/messages")).await).is_empty());
            sandbox.owner.get(&format!("/admin/spaces/{}/readings", id(&space))).await;
            device.view(sandbox).await;
        });
    }
}

#[test]
fn the_broker_outlives_broken_packets() {
    scenario(async |sandbox| {
        let mut device = sandbox.unplugged_device(&["door"], &[&sandbox.space(json!({})).await]).await;
        let [sign_in, afterwards] = session(&device.id, &device.secret).map(|bytes| vec![bytes]);
        for seed in seeds() {
            let signed_in = mutants(&afterwards, seed).map(|mutant| [&sign_in[0][..], &mutant].concat());
            for bytes in mutants(&sign_in, seed).take(50).chain(signed_in.take(50)) {
                let mut stream = TcpStream::connect(sandbox.server().mqtt).await.unwrap();
                // The broker may hang up first.
                stream.write_all(&bytes).await.and(stream.shutdown().await).ok();
                timeout(PATIENCE, stream.read_to_end(&mut Vec::new())).await.expect("the broker still waits").ok();
            }
        }
        // A session that panicked would have left the device seated.
        eventually(json!({"online": false}), async || device.view(sandbox).await).await;
        device.connect(sandbox).await;
    });
}

#[test]
fn no_cell_of_an_import_gives_a_server_error() {
    scenario(async |sandbox| {
        let _cabinet = sandbox.cabinet_in(&sandbox.space(json!({})).await["shop_id"], "tag", 4).await;
        let deal = json!({"name": "四小时畅聊", "platform": "other", "package": "four", "price": 9900});
        sandbox.owner.post("/admin/voucher-deals", deal).await;
        let sample = |kind| std::fs::read_to_string(format!("tests/product/samples/{kind}.csv")).unwrap();
        sandbox.owner.import("titles", sample("titles")).await;
        for kind in items(&sandbox.owner.get("/admin/imports").await).iter().map(|kind| kind["kind"].as_str().unwrap())
        {
            let sample = sample(kind);
            let (headings, rows) = sample.split_once('\n').unwrap();
            let cells = Vec::from_iter(rows.lines().next().unwrap().split(','));
            let odd = ODD_WORDS.into_iter().filter(|word| !word.contains(['"', '\n']));
            let changed = (0..cells.len()).flat_map(|place| odd.clone().map(move |word| (place, word)));
            let changed =
                changed.map(|(place, word)| [&cells[..place], &[word], &cells[place + 1..]].concat().join(","));
            let rows = [rows.into()];
            let mutated = seeds().flat_map(|seed| mutants(&rows, seed).take(20));
            for rows in changed.map(Vec::from).chain(mutated) {
                let file = [headings.as_bytes(), b"\n", &rows].concat();
                let (status, answer) = sandbox.owner.try_import(&format!("{kind}?dry_run=true"), file).await;
                assert!(status < 500, "{kind}: {}: {answer}", String::from_utf8_lossy(&rows));
            }
        }
    });
}
