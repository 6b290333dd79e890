//! How staff follow an unlock that they have asked for.

use base::{Found, Result};
use db::params;
use platform::http::Json;
use platform::staff::{Located, Own, Staff, can};
use platform::{Routes, routes};
use serde::Serialize;
use utoipa::ToSchema;

use super::UnlockState;
use crate::commands::{Command, CommandId, CommandState};

/// A request by staff to open a door.
#[derive(Serialize, ToSchema)]
pub struct StaffUnlock {
    pub id: CommandId,
    pub state: UnlockState,
}

impl Located for CommandId {
    const SHOPS: &'static str = "select shop_id from devices where id = (select device_id from commands where id = $1)";
}

pub(crate) fn routes() -> Routes {
    Routes::new().routes(routes!(get_unlock))
}

/// Shows whether a door has opened.
#[utoipa::path(get, path = "/admin/unlocks/{id}", tag = "devices", responses((status = 200, body = StaffUnlock)))]
async fn get_unlock(staff: Staff<can::SignIn>, Own(id): Own<CommandId>) -> Result<Json<StaffUnlock>> {
    let clauses = "where (id = $1 or first_id = $1) and action = 'open'";
    let commands: Vec<Command> = staff.app.db.read().await?.all(clauses, params![id]).await?;
    commands.first().found()?;
    let state = if commands.iter().any(|command| command.state == CommandState::Confirmed) {
        UnlockState::Opened
    } else if commands.iter().any(Command::is_in_flight) {
        UnlockState::Opening
    } else {
        UnlockState::Failed
    };
    Ok(Json(StaffUnlock { id, state }))
}
