//! The routes behind the demo's hardware page. They exist only under `wuren demo`.

use std::sync::Arc;

use base::{Error, Found, Moment, Result, ensure_valid, minutes};
use devices::outputs::Role;
use platform::http::{Call, Json, Path};
use platform::{App, Routes, routes};
use serde::{Deserialize, Serialize};
use sim::hardware::VirtualDevice;
use sim::hardware::controller::Controller;
use utoipa::ToSchema;

use super::cabinets::{self, BookView, CabinetView};
use super::collectors::{self, DistrictView};
use super::office::StaffLogin;
use super::rush::Rush;
use super::shops::{FittedDevice, FittedOutput};
use super::{Demo, GUEST_PHONE, Login, Stage};

const LONGEST_MOVE_MINUTES: u32 = 24 * 60;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_demo)).routes(routes!(plug_virtual_device)).routes(routes!(move_demo_clock))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Demo)]
pub struct DemoView {
    now: Moment,
    owner: Login,
    staff: Vec<StaffLogin>,
    guest_phone: &'static str,
    devices: Vec<DeviceView>,
    cabinets: Vec<CabinetView>,
    /// The books that are in no cell.
    books_in_hand: Vec<BookView>,
    /// The latest.
    rush: Option<Rush>,
    district: DistrictView,
}

#[derive(Serialize, ToSchema)]
#[schema(as = VirtualDevice)]
struct DeviceView {
    id: String,
    shop_name: String,
    name: String,
    plugged_in: bool,
    connected: bool,
    outputs: Vec<OutputView>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = VirtualOutput)]
struct OutputView {
    channel: u16,
    role: Role,
    space_ids: Vec<String>,
    /// Their names.
    spaces: Vec<String>,
    /// A relay that is on, or a door that is open.
    on: bool,
    /// A speaker's last words.
    said: Option<String>,
}

pub fn stage(app: &App) -> Result<&Stage> {
    app.module::<Demo>().0.get().ok_or_else(|| Error::Unavailable("the demo is still being set up".into()))
}

pub fn view(app: &App) -> Result<Json<DemoView>> {
    let stage @ Stage { record, hardware, .. } = stage(app)?;
    let device = |(fitted, device): (&FittedDevice, &Arc<VirtualDevice<Controller>>)| {
        let output = |(channel, FittedOutput { role, space_ids, spaces }): (u16, &FittedOutput)| {
            let (state, space_ids, spaces) = (device.channel(channel), space_ids.clone(), spaces.clone());
            OutputView { channel, role: *role, space_ids, spaces, on: state.is_on, said: state.last_said }
        };
        DeviceView {
            id: fitted.id.clone(),
            shop_name: fitted.shop_name.clone(),
            name: fitted.name.clone(),
            plugged_in: device.is_plugged_in(),
            connected: device.is_plugged_in() && device.is_connected(),
            outputs: (1..).zip(&fitted.outputs).map(output).collect(),
        }
    };
    let devices = record.devices.iter().zip(hardware).map(device).collect();
    Ok(Json(DemoView {
        now: app.clock.now(),
        owner: record.owner.clone(),
        staff: record.staff.clone(),
        guest_phone: GUEST_PHONE,
        devices,
        cabinets: cabinets::views(stage),
        books_in_hand: stage.books_in_hand.lock().iter().map(BookView::from).collect(),
        rush: stage.rush.lock().clone(),
        district: collectors::view(&stage.collectors),
    }))
}

/// Shows the demo's logins and what its virtual hardware is doing.
#[utoipa::path(get, path = "/demo", tag = "demo", responses((status = 200, body = DemoView)))]
async fn get_demo(call: Call) -> Result<Json<DemoView>> {
    view(&call.app)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Plug {
    plugged_in: bool,
}

/// Pulls a virtual device's plug, or puts it back.
#[utoipa::path(put, path = "/demo/devices/{id}", tag = "demo", request_body = Plug, responses((status = 200, body = DemoView)))]
async fn plug_virtual_device(call: Call, Path(id): Path<String>, Json(plug): Json<Plug>) -> Result<Json<DemoView>> {
    let Stage { record, hardware, .. } = stage(&call.app)?;
    hardware[record.devices.iter().position(|device| device.id == id).found()?].set_plugged_in(plug.plugged_in);
    view(&call.app)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct DemoClockMove {
    minutes: u32,
}

/// Moves the clock on, with the virtual devices sending heartbeats meanwhile.
#[utoipa::path(post, path = "/demo/clock", tag = "demo", request_body = DemoClockMove, responses((status = 200, body = DemoView)))]
async fn move_demo_clock(Call { app, .. }: Call, Json(by): Json<DemoClockMove>) -> Result<Json<DemoView>> {
    let is_in_range = (1..=LONGEST_MOVE_MINUTES).contains(&by.minutes);
    ensure_valid(is_in_range, "minutes", "From 1 to 1,440 minutes.", "应在 1 到 1440 分钟之间。")?;
    stage(&app)?.move_clock(&app, app.clock.now() + minutes(by.minutes.into())).await?;
    view(&app)
}
