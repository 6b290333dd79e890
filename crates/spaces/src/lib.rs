//! The spaces line: rooms, tables and seats sold by time.

mod blocks;
mod booking;
mod checks;
mod claims;
mod cleaning;
mod dead_locks;
mod details;
mod energy;
mod handler;
mod house_rules;
mod imports;
mod live_bookings;
mod locks;
mod machine;
mod offer;
mod personal_data;
mod plans;
mod policy;
mod power;
pub mod pricing;
mod quote;
mod reports;
mod safeguards;
mod schedule;
mod search;
mod shop_copy;
mod space;
mod staff_booking;
mod timeline;
mod video;
mod visit;
mod waits;
mod walk_in;

use async_trait::async_trait;
use base::{Diagram, Label, MemberId, Result, SpaceId, refusals};
use db::Migration;
use platform::checks::Check;
use platform::http::Urgency;
use platform::imports::ImportKind;
use platform::jobs::JobKind;
use platform::personal_data::Dossier;
use platform::upkeep::Pruning;
use platform::{Catalog, Module, Routes, Tx};

const KIND: Label = Label::new("booking");

refusals! {
    enum BookingRefusal {
        SlotTaken = (409, "slot_taken", "That time has just been taken. Please choose another.", "这个时段刚被订走，请换个时间。"),
        InThePast = (422, "in_the_past", "That start time has passed.", "开始时间已经过了。"),
        TooFarAhead = (422, "too_far_ahead", "That is too far ahead to book yet.", "这个日期还没有开放预订。"),
        ShopClosed = (422, "shop_closed", "The shop is closed for part of that time.", "所选时间不在门店营业时间内。"),
        OverCapacity = (422, "over_capacity", "That is more people than the space holds.", "人数超过了可容纳的上限。"),
        PackageUnavailable = (422, "package_unavailable",
            "That package is not offered for this start time.", "这个开始时间不能使用该套餐。"),
        TooManyUnpaid = (403, "too_many_unpaid",
            "You have several unpaid bookings. Please pay or cancel one first.", "您有多笔预订尚未支付，请先支付或取消。"),
        TooEarly { opens_at: base::Moment } = (409, "too_early", "It is too early to open the door.", "还没到可以开门的时间。"),
        InReview = (409, "not_paid", "The shop has yet to approve this booking.", "这笔预订还在等待门店审核。"),
        NotPaid = (409, "not_paid", "Please pay for the booking first.", "请先支付这笔预订。"),
        Ended = (409, "ended", "This booking is over, so the door no longer opens.", "预订已结束，无法再开门。"),
        NoStreetDoor = (409, "no_street_door", "This shop has no street door to open.", "这家门店没有需要开启的大门。"),
        UnlockInFlight = (409, "wrong_state",
            "The door is being opened. Please wait a few seconds.", "正在开门，请稍等几秒。"),
        TooLateToCancel = (409, "wrong_state",
            "This booking can no longer be cancelled here. Please call the shop.", "这笔预订已无法自助取消，请联系门店。"),
        NoKeypadCode = (409, "no_keypad_code", "This door has no keypad code for your booking. Please call the shop.", "这扇门没有可用的开门密码，请联系门店。"),
        OutOfOrder = (409, "out_of_order", "This space cannot be booked until its lock is repaired. Please choose another.", "这里的门锁出了故障，暂时无法预订，请选择其他空间。"),
        NoLock = (409, "no_lock", "This space has no lock to open.", "这个空间没有门锁。"),
        BeingCleaned = (409, "being_cleaned", "This space has to be cleaned first. Please choose a later time or another space.", "这里需要先打扫，请选择稍晚的时间或其他空间。"),
        NoWalkIns = (409, "no_walk_ins", "This shop takes bookings only.", "这家门店需要先预订，不支持到店即用。"),
        InUse = (409, "slot_taken", "This space is in use, or is booked very soon.", "这里正在使用中，或马上有人预订。"),
        NoPauseLeft = (409, "no_pause_left", "You have used all of this visit's pause.", "本次的暂停时间已经用完。"),
        NotVisiting = (409, "wrong_state", "That is only possible during the visit.", "只能在使用期间进行此操作。"),
        CannotMove = (409, "wrong_state", "You can move only early in the visit, after reporting a problem. Please call the shop.", "只有在刚开始使用时反馈了问题才能自助更换，请联系门店。"),
        NotAnAlternative = (409, "slot_taken", "That space is not free to move to. Please choose another.", "这个空间现在不能换，请选择其他空间。"),
        PlanInUse = (409, "plan_in_use",
            "Spaces still use this rate plan. Give them another first.", "还有空间在使用这个计费方案，请先为它们更换方案。"),
    }
}

#[derive(Default)]
pub struct Spaces {
    offers: Catalog<SpaceId, offer::Offer>,
    plan_versions: plans::Versions,
    batches: platform::batches::Batches<booking::Wish>,
}

#[async_trait]
impl Module for Spaces {
    fn migrations(&self) -> &'static [Migration] {
        &[Migration { name: "spaces/0001", sql: include_str!("../migrations/0001_spaces.sql") }]
    }

    fn routes(&self) -> Routes {
        [
            blocks::routes(),
            booking::routes(),
            cleaning::routes(),
            energy::routes(),
            house_rules::routes(),
            locks::routes(),
            policy::routes(),
            power::routes(),
            quote::routes(),
            search::routes(),
            shop_copy::routes(),
            staff_booking::routes(),
            waits::routes(),
            walk_in::routes(),
            plans::routes(),
            reports::routes(),
            safeguards::routes(),
            schedule::routes(),
            space::routes(),
            timeline::routes(),
            live_bookings::routes(),
            video::routes(),
            visit::routes(),
        ]
        .into_iter()
        .fold(Routes::new(), Routes::merge)
    }

    fn urgencies(&self) -> &'static [(&'static str, Urgency)] {
        &[
            ("/spaces/", Urgency::Browsing),
            ("/free-spaces", Urgency::Browsing),
            ("/quotes", Urgency::Browsing),
            ("/door-links/", Urgency::Vital),
            ("/door-checks/", Urgency::Vital),
            ("/orders/{id}/keypad-code", Urgency::Vital),
            ("/orders/{id}/call-service", Urgency::Vital),
            ("/admin/spaces/{id}/open", Urgency::Vital),
        ]
    }

    fn jobs(&self) -> Vec<JobKind> {
        vec![
            JobKind::of::<visit::WakeBooking>(),
            JobKind::of::<blocks::RenewBlock>(),
            JobKind::of::<cleaning::LapseTask>(),
            JobKind::of::<energy::WatchPower>(),
            JobKind::of::<energy::WatchPresence>(),
            JobKind::of::<power::EndPowerHold>(),
            JobKind::of::<video::WatchCamera>(),
            JobKind::of::<waits::TellWaiting>(),
        ]
    }

    fn prunings(&self) -> Vec<Pruning> {
        vec![Pruning { table: "waits", key: &["id"], condition: "ends_at < $1", kept: base::days(1) }]
    }

    fn checks(&self) -> Vec<Check> {
        checks::all()
    }

    fn imports(&self) -> Vec<ImportKind> {
        imports::kinds()
    }

    fn offering(&self) -> Option<(Label, &'static str)> {
        Some((
            KIND,
            "select 1 from spaces join shops on shops.id = shop_id where not spaces.retired and not shops.retired",
        ))
    }

    fn machines(&self) -> Vec<&'static dyn Diagram> {
        vec![&machine::MACHINE, &cleaning::MACHINE]
    }

    async fn disclose(&self, dossier: &mut Dossier<'_>) -> Result<()> {
        personal_data::disclose(dossier).await
    }

    async fn forget(&self, tx: &mut Tx, member: MemberId) -> Result<()> {
        personal_data::forget(tx, member).await
    }
}
