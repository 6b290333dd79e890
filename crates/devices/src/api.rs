//! The staff's routes for devices.

use base::{DeviceId, Found, Id, Moment, Name, Result, ShopId, SpaceId};
use db::{Connection, id_list};
use platform::http::{Answer, Filter, Json, NoBody, Page, Paging, Query};
use platform::staff::{Own, Permission, Staff, can};
use platform::{App, Edit, Routes, Tx, Version, routes};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::Gateway;
use crate::commands::Command;
use crate::drivers::DriverKind;
use crate::input::DeviceInput;
use crate::messages::DeviceMessage;
use crate::mqtt::Listening;
use crate::outputs::Role;
use crate::readings::LASTS;
use crate::registry::{self, Device};
use crate::self_tests::SelfTestState;
use crate::wiring::Setup;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_devices, create_device))
        .routes(routes!(get_device, change_device))
        .routes(routes!(retire_device))
        .routes(routes!(reinstate_device))
        .routes(routes!(renew_device_secret))
        .routes(routes!(list_device_commands))
        .routes(routes!(list_device_messages))
        .routes(routes!(get_gateway))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Device)]
pub(crate) struct DeviceView {
    id: DeviceId,
    shop_id: ShopId,
    name: Name,
    driver: DriverKind,
    /// What its MQTT topics are built on.
    topic: String,
    setup: Setup,
    silent_minutes: u32,
    version: Version,
    retired: bool,
    online: bool,
    last_seen_at: Option<Moment>,
    /// In percent: the lowest, if it has several.
    battery: Option<u16>,
    self_test: Option<SelfTestState>,
    tested_at: Option<Moment>,
    outputs: Vec<OutputView>,
    /// Only in the answer that makes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    secret: Option<String>,
}

/// Null means unknown.
#[derive(Serialize, ToSchema)]
#[schema(as = Output)]
struct OutputView {
    channel: u16,
    role: Role,
    space_ids: Vec<SpaceId>,
    name: Option<Name>,
    /// It has failed its self-test, and confirmed nothing since.
    dead: bool,
    wanted_on: Option<bool>,
    /// As the device last confirmed.
    on: Option<bool>,
    open: Option<bool>,
    watts: Option<f64>,
    present: Option<bool>,
    battery: Option<u8>,
}

db::record! {
    struct OutputState from "outputs" {
        device_id: DeviceId,
        channel: u16,
        role: Role,
        wanted_on: bool,
        confirmed_on: Option<bool>,
        is_open: Option<bool>,
        name: Option<Name>,
        dead: bool,
    }
}

async fn views(app: &App, connection: &mut Connection, devices: Vec<Device>) -> Result<Vec<DeviceView>> {
    let (list, ids) = id_list(devices.iter().map(|device| device.id));
    let outputs: Vec<OutputState> =
        connection.all(&format!("where device_id in {list} order by channel"), &ids).await?;
    let sql =
        format!("select device_id, channel, space_id from output_spaces where device_id in {list} order by space_id");
    let served: Vec<(DeviceId, u16, SpaceId)> = connection.rows(&sql, &ids).await?;

    let output_view =
        |&OutputState { device_id, channel, role, wanted_on, confirmed_on, is_open, ref name, dead }: &OutputState| {
            let known = app.module::<Gateway>().links.with(device_id, |link| link.known(channel)).unwrap_or_default();
            let fresh_since = app.clock.now() - LASTS;
            OutputView {
                channel,
                role,
                space_ids: served
                    .iter()
                    .filter(|row| (row.0, row.1) == (device_id, channel))
                    .map(|row| row.2)
                    .collect(),
                name: name.clone(),
                dead,
                wanted_on: role.is_switched().then_some(wanted_on),
                on: confirmed_on,
                open: is_open,
                watts: known.watts.since(fresh_since),
                present: known.present.since(fresh_since),
                battery: known.battery.value,
            }
        };
    let device_view = |device: Device| DeviceView {
        id: device.id,
        shop_id: device.shop_id,
        driver: device.driver,
        silent_minutes: device.silent_minutes,
        version: device.version,
        retired: device.retired,
        online: device.is_online(app),
        last_seen_at: device.last_seen_at(app),
        outputs: outputs.iter().filter(|output| output.device_id == device.id).map(output_view).collect(),
        topic: device.topic(),
        battery: device.battery,
        self_test: device.self_test,
        tested_at: device.tested_at,
        setup: device.setup.0,
        name: device.name,
        secret: None,
    };
    Ok(devices.into_iter().map(device_view).collect())
}

pub(crate) async fn view(app: &App, connection: &mut Connection, id: DeviceId) -> Result<DeviceView> {
    let device = Device::load(connection, id).await?;
    views(app, connection, vec![device]).await?.pop().found()
}

async fn view_with_new_secret(app: &App, tx: &mut Tx, id: DeviceId) -> Result<DeviceView> {
    let secret = Some(registry::renew_secret(tx, id).await?);
    Ok(DeviceView { secret, ..view(app, tx, id).await? })
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct DeviceFilter {
    shop_id: Option<ShopId>,
}

/// Lists devices, retired ones too.
#[utoipa::path(get, path = "/admin/devices", tag = "devices", params(DeviceFilter, Paging),
    responses((status = 200, body = Page<DeviceView>)))]
async fn list_devices(
    staff: Staff<can::Operate>,
    paging: Paging,
    Query(only): Query<DeviceFilter>,
) -> Result<Json<Page<DeviceView>>> {
    let (mut snapshot, filter) =
        (staff.app.db.snapshot().await?, staff.within("shop_id").and_if_some("shop_id = $", only.shop_id));
    let Page { items, next } =
        paging.newest_first(&mut snapshot, "id", filter, |device: &Device| device.id.key()).await?;
    Ok(Json(Page { items: views(&staff.app, &mut snapshot, items).await?, next }))
}

/// Shows a device with the live state of its outputs.
#[utoipa::path(get, path = "/admin/devices/{id}", tag = "devices", responses((status = 200, body = DeviceView)))]
async fn get_device(staff: Staff<can::Operate>, Own(id): Own<DeviceId>) -> Result<Json<DeviceView>> {
    view(&staff.app, &mut staff.app.db.snapshot().await?, id).await.map(Json)
}

/// Adds a device. Its secret is shown only here.
#[utoipa::path(post, path = "/admin/devices", tag = "devices", request_body = DeviceInput,
    responses((status = 201, body = DeviceView)))]
async fn create_device(staff: Staff<can::Operate>, Json(input): Json<DeviceInput>) -> Result<Answer> {
    staff.reach().ensure(input.shop_id)?;
    staff
        .created(async |tx| {
            let id = input.save(tx, None, staff.can(Permission::Administer)).await?;
            view_with_new_secret(&staff.app, tx, id).await
        })
        .await
}

/// Replaces a device's details and outputs.
#[utoipa::path(put, path = "/admin/devices/{id}", tag = "devices", request_body = DeviceInput,
    responses((status = 200, body = DeviceView)))]
async fn change_device(
    staff: Staff<can::Operate>,
    Own(id): Own<DeviceId>,
    Json(input): Json<DeviceInput>,
) -> Result<Answer> {
    staff
        .ok(async |tx| {
            input.save(tx, Some(id), staff.can(Permission::Administer)).await?;
            view(&staff.app, tx, id).await
        })
        .await
}

/// Takes a device out of service. Its relays stay as they are.
#[utoipa::path(post, path = "/admin/devices/{id}/retire", tag = "devices", responses((status = 200, body = DeviceView)))]
async fn retire_device(staff: Staff<can::Operate>, Own(id): Own<DeviceId>, _: NoBody) -> Result<Answer> {
    set_retired(&staff, id, Edit::Retire).await
}

/// Puts a retired device back in service.
#[utoipa::path(post, path = "/admin/devices/{id}/reinstate", tag = "devices", responses((status = 200, body = DeviceView)))]
async fn reinstate_device(staff: Staff<can::Operate>, Own(id): Own<DeviceId>, _: NoBody) -> Result<Answer> {
    set_retired(&staff, id, Edit::Reinstate).await
}

async fn set_retired(staff: &Staff<can::Operate>, id: DeviceId, edit: Edit) -> Result<Answer> {
    staff
        .ok(async |tx| {
            registry::set_retired(tx, id, edit).await?;
            view(&staff.app, tx, id).await
        })
        .await
}

/// Replaces a device's secret, and drops the connection that used the old one.
#[utoipa::path(post, path = "/admin/devices/{id}/secret", tag = "devices", responses((status = 200, body = DeviceView)))]
async fn renew_device_secret(staff: Staff<can::Operate>, Own(id): Own<DeviceId>, _: NoBody) -> Result<Answer> {
    staff
        .ok(async |tx| {
            tx.record_edit(id, Edit::Change).await?;
            view_with_new_secret(&staff.app, tx, id).await
        })
        .await
}

/// Lists the commands for a device.
#[utoipa::path(get, path = "/admin/devices/{id}/commands", tag = "devices", params(Paging),
    responses((status = 200, body = Page<Command>)))]
async fn list_device_commands(
    staff: Staff<can::Operate>,
    Own(id): Own<DeviceId>,
    paging: Paging,
) -> Result<Json<Page<Command>>> {
    let (mut connection, filter) = (staff.app.db.read().await?, Filter::default().and("device_id = $", id));
    paging.newest_first(&mut connection, "id", filter, |command: &Command| command.id.key()).await.map(Json)
}

/// Lists what a device sent, but for heartbeats and readings.
#[utoipa::path(get, path = "/admin/devices/{id}/messages", tag = "devices", params(Paging),
    responses((status = 200, body = Page<DeviceMessage>)))]
async fn list_device_messages(
    staff: Staff<can::Operate>,
    Own(id): Own<DeviceId>,
    paging: Paging,
) -> Result<Json<Page<DeviceMessage>>> {
    let (mut connection, filter) = (staff.app.db.read().await?, Filter::default().and("device_id = $", id));
    paging.newest_first(&mut connection, "id", filter, |message: &DeviceMessage| message.id.key()).await.map(Json)
}

/// Shows where devices connect.
#[utoipa::path(get, path = "/admin/gateway", tag = "devices", responses((status = 200, body = Listening)))]
async fn get_gateway(staff: Staff<can::Operate>) -> Result<Json<Listening>> {
    Ok(Json(staff.app.module::<Gateway>().transport.get().found()?.listening()))
}
