//! The pickups line: a household's scrap is collected by the nearest collector who will take it, and paid for.
//!
//! An order is locked first. A window's count and a collector's workload come after it, each as one conditional update.

mod addresses;
mod checks;
mod collectors;
mod dispatch;
mod figures;
mod handler;
mod materials;
mod personal_data;
mod pickup;
pub mod positions;
mod rules;
mod service;

use std::sync::OnceLock;

use async_trait::async_trait;
use base::{Diagram, Label, MemberId, Result, refusals};
pub use collectors::CollectorId;
use db::Migration;
use platform::checks::Check;
use platform::jobs::JobKind;
use platform::personal_data::Dossier;
use platform::{App, Catalog, Module, Routes, Tx};

const KIND: Label = Label::new("pickup");

refusals! {
    enum PickupRefusal {
        NoService = (409, "no_service", "No shop collects scrap yet.", "暂时还没有门店提供上门回收。"),
        WindowFull = (409, "window_full", "That time is fully booked. Please choose another.", "这个时段已经约满，请换一个时段。"),
        WindowClosed = (409, "window_closed", "That time can no longer be booked. Please choose another.", "这个时段已经不能预约，请换一个时段。"),
        TooManyOpen = (403, "too_many_pickups", "You have many pickups that are not over. Please finish or cancel one first.", "您未完成的回收订单太多，请先完成或取消一单。"),
        Taken = (409, "taken", "Another collector has taken this pickup.", "这一单已被其他回收员接走。"),
        OfferLapsed = (409, "offer_lapsed", "This offer is over.", "这一单的接单时间已过。"),
        AtCapacity = (409, "at_capacity", "The collector has as many pickups as they can take. One must be weighed first.", "手上的单已经接满，请先完成一单。"),
        NotACollector = (403, "not_a_collector", "This account is not a collector's. Ask the shop to enrol it.", "这个账号还不是回收员，请联系门店开通。"),
        AlreadyEnrolled = (409, "already_enrolled", "This member is a collector already, or was one and can be reinstated.", "这位会员已经是回收员；如已停用，请直接恢复。"),
        StillCollecting = (409, "still_collecting", "This collector has pickups in hand. Assign them to others first.", "这位回收员手上还有单，请先改派给其他人。"),
        TooManyAddresses = (409, "too_many_addresses", "You have 20 addresses. Please remove one first.", "最多保存 20 个地址，请先删除一个。"),
    }
}

#[derive(Default)]
pub struct Pickups {
    directory: Catalog<(), service::Directory>,
    routing: Catalog<(), Option<dispatch::Router>>,
    roster: collectors::Roster,
    positions: OnceLock<positions::Positions>,
}

impl Pickups {
    fn positions(app: &App) -> &positions::Positions {
        app.module::<Self>().positions.get_or_init(|| positions::Positions::new(app.redis()))
    }
}

#[async_trait]
impl Module for Pickups {
    fn migrations(&self) -> &'static [Migration] {
        &[Migration { name: "pickups/0001", sql: include_str!("../migrations/0001_pickups.sql") }]
    }

    fn routes(&self) -> Routes {
        [
            addresses::routes(),
            collectors::routes(),
            dispatch::routes(),
            figures::routes(),
            materials::routes(),
            pickup::routes(),
            rules::routes(),
            service::routes(),
        ]
        .into_iter()
        .fold(Routes::new(), Routes::merge)
    }

    fn jobs(&self) -> Vec<JobKind> {
        vec![JobKind::of::<dispatch::DispatchPickup>(), JobKind::of::<pickup::WatchPickup>()]
    }

    fn checks(&self) -> Vec<Check> {
        checks::all()
    }

    fn offering(&self) -> Option<(Label, &'static str)> {
        Some((
            KIND,
            "select 1 from collectors join shops on shops.id = shop_id where not collectors.retired and not shops.retired",
        ))
    }

    async fn start(&self, app: &App) -> Result<()> {
        self.roster.load(&mut app.db.snapshot().await?).await
    }

    async fn refresh(&self, app: &App, change: &platform::cluster::Change) -> Result<()> {
        self.roster.refresh(app, change).await
    }

    fn machines(&self) -> Vec<&'static dyn Diagram> {
        vec![&pickup::MACHINE]
    }

    async fn disclose(&self, dossier: &mut Dossier<'_>) -> Result<()> {
        personal_data::disclose(dossier).await
    }

    async fn forget(&self, tx: &mut Tx, member: MemberId) -> Result<()> {
        personal_data::forget(tx, member).await
    }
}
