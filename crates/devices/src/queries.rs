//! Asking a device what a channel senses. The answer reaches the lines as a [`Signal`](crate::signals::Signal).

use base::{DeviceId, Result};
use platform::Tx;

use crate::CommandId;
use crate::commands::{Action, NewCommand};
use crate::outputs::Role;

/// It is sent once. Later queries get higher ids.
pub async fn ask(tx: &mut Tx, device: DeviceId, channel: u16) -> Result<CommandId> {
    NewCommand::new(device, channel, Role::Door, Action::Query).issue_once(tx).await
}
