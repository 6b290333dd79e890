//! What devices send: makers' payloads, boards' frames and MQTT packets.

use base::Word;
use bytes::BytesMut;
use devices::drivers::{DriverKind, bench};
use rumqttc::{Connect, LastWill, Packet, PubRel, Publish, QoS, Subscribe, Unsubscribe, mqttbytes};

use crate::Target;

/// A driver, and then a topic and a payload on each line. `@` stands for the device's topic. Channel 1 is a door,
/// 2 is power and 3 a sensor.
pub const CONVERSATIONS: [&str; 5] = [
    r#"wuren
wuren/@/status online
wuren/@/ack {"id":"cmd_vsq5zmmz0n","ok":false,"error":"jammed","open":true,"occupied":true,"tag":"A1","on":true}
wuren/@/event {"id":"e1","seq":1,"at":"2026-11-03T01:00:00Z","type":"heartbeat","battery":80}
wuren/@/event {"id":"e2","seq":2,"at":"2026-11-03T01:00:00Z","type":"door_opened","channel":1,"command_id":"cmd_vsq5zmmz0n","code_id":"x"}
wuren/@/event {"id":"e3","seq":3,"at":"2026-11-03T01:00:00Z","type":"door_closed","channel":1,"occupied":true,"tag":"A1"}
wuren/@/event {"id":"e4","seq":4,"at":"2026-11-03T01:00:00Z","type":"power","channel":2,"watts":1200.5}
wuren/@/event {"id":"e5","seq":5,"at":"2026-11-03T01:00:00Z","type":"presence","channel":3,"present":true}
wuren/@/event {"id":"e6","seq":6,"at":"2026-11-03T01:00:00Z","type":"code_entered","code":"123456"}
wuren/@/event {"id":"e7","seq":7,"at":"2026-11-03T01:00:00Z","type":"service_called","channel":3}"#,
    r#"tasmota
tele/@/LWT Online
stat/@/RESULT {"POWER1":"ON","Command":"Unknown"}
tele/@/STATE {"POWER":"OFF","POWER2":"ON"}
tele/@/SENSOR {"ENERGY":{"Power":[0,1200,15]}}
stat/@/STATUS10 {"StatusSNS":{"ENERGY":{"Power":12.5}}}"#,
    r#"shelly
@/online true
@/reply/rpc {"id":1,"result":{"output":true,"switch:1":{"output":true,"apower":1200.5}}}
@/reply/rpc {"id":2,"error":{"code":-105,"message":"No such switch"}}
@/events/rpc {"params":{"ts":1793667600.25,"switch:0":{"output":false},"em1:2":{"act_power":15}}}"#,
    r#"zigbee2mqtt
@/bridge/state {"state":"online"}
@/1/availability {"state":"offline"}
@/1 {"lock_state":"unlocked","contact":false,"battery":80,"last_seen":1793667600000}
@/1 {"lock_state":"locked","contact":true,"last_seen":"2026-11-03T01:00:01Z"}
@/2 {"state":"ON","power":1200.5}
@/3 {"presence":true,"occupancy":false}"#,
    r#"ttlock
notice {"recordType":31,"success":1,"lockDate":1793667600000,"electricQuantity":80}
notice {"recordType":4,"success":1,"lockDate":1793667601000,"keyboardPwd":"123456"}"#,
];

/// Each line's topic and payload.
pub fn messages(lines: &[u8], own_topic: &str) -> impl Iterator<Item = (String, Vec<u8>)> {
    lines.split(|&byte| byte == b'\n').filter_map(move |line| {
        let (topic, payload) = line.split_at(line.iter().position(|&byte| byte == b' ')?);
        Some((String::from_utf8_lossy(topic).replace('@', own_topic), payload[1..].into()))
    })
}

pub const PAYLOADS: Target = Target {
    name: "device_payloads",
    read: |input| {
        let first_line = input.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let driver = DriverKind::from_word(&String::from_utf8_lossy(first_line));
        driver.is_ok_and(|driver| bench::digest(driver, messages(input, bench::TOPIC)))
    },
    samples: || CONVERSATIONS.map(Vec::from).into(),
};

/// The first byte chooses the board, the second the question, and each answer follows its length.
pub const FRAMES: Target = Target {
    name: "board_frames",
    read: |input| {
        let [board, question, rest @ ..] = input else { return false };
        let mut rest = rest;
        let answers = std::iter::from_fn(|| {
            let length = *rest.split_off_first()?;
            rest.split_off(..rest.len().min(length.into()))
        });
        bench::ask(*board, *question, answers)
    },
    samples: || {
        let samples: [&[u8]; 6] = [
            // Modbus TCP: a relay and its input, then a write and the read that checks it.
            b"\0\0\x08\0\0\0\x04\x01\x01\x01\x01\x08\0\0\0\x04\x01\x02\x01\0",
            b"\0\x02\x0a\0\0\0\x06\x01\x05\0\0\xff\0\x08\0\0\0\x04\x01\x01\x01\x01",
            // The same in RTU.
            b"\x01\0\x06\x01\x01\x01\x01\x90\x48\x06\x01\x02\x01\0\xa1\x88",
            b"\x01\x02\x08\x01\x05\0\0\xff\0\x8c\x3a\x06\x01\x01\x01\x01\x90\x48",
            // A lock board: an event before a status, and an unlock.
            b"\x02\0\x0a\x82\x01\x02\0\x81\x80\x01\x01\x11\x91",
            b"\x02\x01\x05\x8a\x01\x01\0\x8a",
        ];
        samples.map(Vec::from).into()
    },
};

/// What a device says from signing in to its last ping.
pub fn session(device: &str, secret: &str) -> [Vec<u8>; 2] {
    let topic = |leaf| format!("wuren/{device}/{leaf}");
    let mut connect = Connect::new(device);
    connect.set_login(device, secret).last_will =
        Some(LastWill::new(topic("status"), "offline", QoS::AtLeastOnce, false));
    let ack = Publish { pkid: 2, ..Publish::new(topic("ack"), QoS::ExactlyOnce, r#"{"id":"x","ok":true}"#) };
    let afterwards = vec![
        Packet::Subscribe(Subscribe { pkid: 1, ..Subscribe::new(topic("#"), QoS::AtLeastOnce) }),
        Packet::Publish(ack),
        Packet::PubRel(PubRel::new(2)),
        Packet::Unsubscribe(Unsubscribe { pkid: 3, ..Unsubscribe::new(topic("#")) }),
        Packet::PingReq,
    ];
    [vec![Packet::Connect(connect)], afterwards].map(|packets| {
        let mut bytes = BytesMut::new();
        packets.iter().for_each(|packet| drop(packet.write(&mut bytes, usize::MAX)));
        bytes.into()
    })
}

/// The codec is a library's, but anybody can reach it without signing in. These are the calls that a session makes.
pub const PACKETS: Target = Target {
    name: "mqtt_packets",
    read: |input| {
        let mut unread = BytesMut::from(input);
        while !unread.is_empty() {
            let Ok(packet) = Packet::read(&mut unread, 64 << 10) else { return false };
            assert!(packet.size() >= 2);
            if let Packet::Subscribe(request) = packet {
                for wanted in request.filters.iter().filter(|wanted| mqttbytes::valid_filter(&wanted.path)) {
                    let is_heard = mqttbytes::matches("wuren/other/command", &wanted.path);
                    assert!(!is_heard || !wanted.path.starts_with("wuren/own/"), "it hears another device's commands");
                }
            }
        }
        true
    },
    samples: || vec![session("own", "secret").concat()],
};
