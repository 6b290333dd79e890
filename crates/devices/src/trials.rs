//! Staff try a device: one output, all of them by a self-test, or a message that could not be applied.

use axum::http::StatusCode;
use base::{DeviceId, Found, Label, Language, Result, refusals};
use db::params;
use platform::http::{Answer, NoBody, Path};
use platform::journal::Entry;
use platform::shops::Shop;
use platform::staff::{Own, Staff, can};
use platform::{Routes, Tx, routes};

use crate::api::{self, DeviceView};
use crate::commands::{Action, Command, CommandId, NewCommand};
use crate::messages::{self, DeviceMessage, MessageId};
use crate::outputs::{self, Output, Role};
use crate::registry::Device;
use crate::{power, self_tests, speech, unlocks};

refusals! {
    enum TrialRefusal {
        InUse = (409, "in_use", "Somebody is using this space. Test it when they have gone.", "这个空间正在使用中，请等客人离开后再测试。"),
    }
}

pub(crate) fn routes() -> Routes {
    Routes::new().routes(routes!(test_output)).routes(routes!(run_self_test)).routes(routes!(replay_device_message))
}

async fn try_output(tx: &mut Tx, id: DeviceId, channel: u16) -> Result<CommandId> {
    Device::lock(tx, id).await?;
    let clauses = "where outputs.device_id = $1 and outputs.channel = $2 and not retired";
    let output: Output = tx.find(clauses, params![id, channel]).await?.found()?;
    let disturbs = matches!(output.role, Role::Door | Role::Power | Role::Light);
    if disturbs && outputs::in_use_until(tx, id, channel).await? > Some(tx.now) {
        return Err(TrialRefusal::InUse.into());
    }
    tx.journal(id, Entry::note(Label::new("output_tested"), Label::new("active")).reason(output.role)).await?;
    match output.role {
        Role::Door | Role::StreetDoor => unlocks::request(tx, None, &[output]).await?.found(),
        Role::Power | Role::Light => power::try_out(tx, id, channel).await,
        Role::Sensor => {
            NewCommand { is_test: true, ..NewCommand::new(id, channel, Role::Sensor, Action::Query) }
                .issue_once(tx)
                .await
        }
        Role::Speaker => {
            let shop = Device::load(tx, id).await?.shop_id;
            let text = match Shop::load(tx, shop).await?.found()?.language {
                Language::Chinese => "这是一条测试播报。",
                Language::English => "This is a test.",
            };
            speech::say(tx, output, text).await
        }
    }
}

/// Opens a door, speaks, asks a sensor, or switches a relay on for 3 seconds.
#[utoipa::path(post, path = "/admin/devices/{id}/outputs/{channel}/test", tag = "devices", responses((status = 202, body = Command)))]
async fn test_output(
    staff: Staff<can::Operate>,
    Path((id, channel)): Path<(DeviceId, u16)>,
    body: Result<NoBody>,
) -> Result<Answer> {
    staff.ensure_own(id).await?;
    body?;
    staff
        .answer(StatusCode::ACCEPTED, async |tx| {
            let command = try_output(tx, id, channel).await?;
            Command::load(tx, command).await
        })
        .await
}

/// Asks each of a device's locks, relays and meters for its state now.
#[utoipa::path(post, path = "/admin/devices/{id}/self-test", tag = "devices", responses((status = 202, body = DeviceView)))]
async fn run_self_test(staff: Staff<can::Operate>, Own(id): Own<DeviceId>, _: NoBody) -> Result<Answer> {
    staff
        .answer(StatusCode::ACCEPTED, async |tx| {
            self_tests::begin(tx, id).await?;
            api::view(&staff.app, tx, id).await
        })
        .await
}

/// Reads and applies a message that has an `error`. One that was applied stays as it is.
#[utoipa::path(post, path = "/admin/device-messages/{id}/replay", tag = "devices", responses((status = 200, body = DeviceMessage)))]
async fn replay_device_message(staff: Staff<can::Operate>, Own(id): Own<MessageId>, _: NoBody) -> Result<Answer> {
    staff
        .ok(async |tx| {
            messages::replay(tx, id).await?;
            tx.find::<DeviceMessage>("where id = $1", params![id]).await?.found()
        })
        .await
}
