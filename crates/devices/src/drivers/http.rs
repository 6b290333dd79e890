//! A device that takes the `wuren` protocol's commands as signed posts, and answers each with its ack.

use anyhow::anyhow;
use async_trait::async_trait;
use base::Result;
use connectors::{Failure, Outcome, appliances};

use super::{Abilities, CalledDriver, Driver, Instruction, Turn, Wuren};
use crate::input::OutputInput;
use crate::registry;
use crate::reports::{Ack, Report};
use crate::wiring::Setup;

pub struct Http;

impl Driver for Http {
    fn abilities(&self) -> Abilities {
        Wuren::ABILITIES
    }

    fn validate(&self, setup: &Setup, _: &[OutputInput]) -> Result<()> {
        setup.ensure_url()
    }
}

#[async_trait]
impl CalledDriver for Http {
    async fn execute(&self, Turn { app, wiring, .. }: Turn<'_>, instruction: &Instruction) -> Outcome<Vec<Report>> {
        let secret = registry::secret(app, wiring.id).await.map_err(|error| anyhow!("{error}"))?;
        let secret = secret.ok_or_else(|| Failure::unreachable("the device needs a new secret"))?;
        let body = serde_json::to_vec(instruction)?;
        let mut headers = appliances::signature_headers(&secret, &body).to_vec();
        headers.push(("content-type", "application/json".into()));
        let answer = appliances::post(wiring.setup.url.as_deref().unwrap_or_default(), &headers, body).await?;
        let ack: Ack = serde_json::from_slice(&answer)?;
        if ack.id != instruction.id.to_string() {
            return Err(anyhow!("the answer is to another command").into());
        }
        Ok(vec![Report::Ack(ack)])
    }
}
