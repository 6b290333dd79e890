//! Speaking to guests. It is said once or not at all, since a late reminder would be wrong.

use base::Result;
use platform::Tx;

use crate::commands::{Action, CommandId, NewCommand};
use crate::outputs::Output;

pub async fn say(tx: &mut Tx, speaker: Output, text: &str) -> Result<CommandId> {
    let speech = NewCommand::new(speaker.device_id, speaker.channel, speaker.role, Action::Speak);
    NewCommand { text: Some(text), ..speech }.issue_once(tx).await
}
