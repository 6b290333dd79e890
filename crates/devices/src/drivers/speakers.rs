//! Any speaker that takes text, by MQTT or HTTP, in a message that its owner describes.

use async_trait::async_trait;
use base::{Result, ensure_valid};
use connectors::{Outcome, appliances};
use serde::de::IgnoredAny;

use super::{Abilities, CalledDriver, Driver, Instruction, MqttDriver, Outgoing, Read, Topics, Turn};
use crate::input::OutputInput;
use crate::outputs::Role;
use crate::reports::{Ack, Report};
use crate::wiring::{Format, Setup, Wiring};

const PLACEHOLDER: &str = "{text}";
const ABILITIES: Abilities = Abilities { roles: &[Role::Speaker], is_mute: true, ..Abilities::RELAYS };

fn message(setup: &Setup, text: &str) -> String {
    let escaped = match setup.format {
        Format::Json => {
            let quoted = serde_json::Value::from(text).to_string();
            quoted[1..quoted.len() - 1].into()
        }
        Format::Form => String::from_iter(form_urlencoded::byte_serialize(text.as_bytes())),
        Format::Text => text.into(),
    };
    setup.template.as_deref().unwrap_or_default().replace(PLACEHOLDER, &escaped)
}

fn validate_template(setup: &Setup) -> Result<()> {
    ensure_valid(
        setup.template.as_deref().is_some_and(|template| template.contains(PLACEHOLDER)),
        "setup.template",
        "Enter the speaker's message, with {text} where the words go.",
        "请填写音箱要求的消息内容，并在播报文字的位置写上 {text}。",
    )?;
    ensure_valid(
        setup.format != Format::Json || serde_json::from_str::<IgnoredAny>(&message(setup, "words")).is_ok(),
        "setup.template",
        "This is not valid JSON. Put {text} between quotation marks.",
        "这不是有效的 JSON。请把 {text} 放在英文双引号里。",
    )
}

pub struct MqttSpeaker;

impl Driver for MqttSpeaker {
    fn abilities(&self) -> Abilities {
        Abilities { poll_seconds: Some(30), ..ABILITIES }
    }

    fn validate(&self, setup: &Setup, _: &[OutputInput]) -> Result<()> {
        validate_template(setup)
    }

    fn read(&self, _: &Wiring, _: &str, _: &[u8]) -> Read {
        None
    }
}

impl MqttDriver for MqttSpeaker {
    fn topics(&self, Wiring { topic, .. }: &Wiring) -> Topics {
        let (status, command) = (vec![format!("{topic}/status")], format!("{topic}/speak"));
        Topics { listens_under: format!("{topic}/"), publishes: status.clone(), wills: status, command }
    }

    fn command(&self, wiring: &Wiring, instruction: &Instruction) -> Vec<Outgoing> {
        let say = |text: &String| Outgoing::new(self.topics(wiring).command, message(&wiring.setup, text));
        instruction.text.iter().map(say).collect()
    }
}

pub struct HttpSpeaker;

impl Driver for HttpSpeaker {
    fn abilities(&self) -> Abilities {
        ABILITIES
    }

    fn validate(&self, setup: &Setup, _: &[OutputInput]) -> Result<()> {
        setup.ensure_url().and(validate_template(setup))
    }
}

#[async_trait]
impl CalledDriver for HttpSpeaker {
    async fn execute(&self, turn: Turn<'_>, instruction: &Instruction) -> Outcome<Vec<Report>> {
        let setup = &turn.wiring.setup;
        let content_type = match setup.format {
            Format::Json => "application/json",
            Format::Form => "application/x-www-form-urlencoded",
            Format::Text => "text/plain; charset=utf-8",
        };
        let body = message(setup, instruction.text.as_deref().unwrap_or_default());
        appliances::post(
            setup.url.as_deref().unwrap_or_default(),
            &[("content-type", content_type.into())],
            body.into(),
        )
        .await?;
        Ok(vec![Report::Ack(Ack::done(instruction.id))])
    }
}
