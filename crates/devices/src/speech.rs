//! Speaking to guests. It is said once or not at all, since a late reminder would be wrong.

use base::Result;
use platform::Tx;
use platform::jobs::{Job, Run};

use crate::commands::{Action, Command, CommandId, LIFETIME, NewCommand};
use crate::outputs::Output;

pub async fn say(tx: &mut Tx, speaker: Output, text: &str) -> Result<()> {
    let speech = NewCommand::new(speaker.device_id, speaker.channel, speaker.role, Action::Speak);
    let id = NewCommand { text: Some(text), ..speech }.issue(tx).await?;
    let deadline = tx.now + LIFETIME;
    tx.schedule::<ForgetSpeech>(id, deadline).await
}

pub(crate) struct ForgetSpeech;

impl Job for ForgetSpeech {
    const KIND: &'static str = "forget_speech";
    type Subject = CommandId;

    async fn run(run: &Run, id: CommandId) -> Result<()> {
        run.complete(async |tx| {
            let (mut speech, _) = Command::lock(tx, id).await?;
            if speech.is_in_flight() { speech.give_up(tx).await } else { Ok(()) }
        })
        .await
    }
}
