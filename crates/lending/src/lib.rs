//! The lending line: books from smart cabinets.
//!
//! A member's lock guards their loans and credit, and a cabinet's guards its cells. The member's comes first.

mod cabinets;
mod cells;
mod checks;
mod copies;
mod credit;
mod figures;
mod handler;
mod imports;
mod isbn;
mod loans;
mod personal_data;
mod queue;
mod rules;
mod sweep;
mod titles;

use async_trait::async_trait;
use base::{Diagram, Label, MemberId, Result, refusals};
use db::Migration;
use platform::checks::Check;
use platform::http::Urgency;
use platform::imports::ImportKind;
use platform::jobs::JobKind;
use platform::personal_data::Dossier;
use platform::{Catalog, Module, Routes, Tx};

const KIND: Label = Label::new("loan");

refusals! {
    enum LendingRefusal {
        DuplicateIsbn = (409, "duplicate_isbn", "A title with this ISBN is in the catalogue already.", "书目中已有这个 ISBN。"),
        DuplicateTag = (409, "duplicate_tag", "Another copy has this tag.", "这个标签已经用在另一本书上了。"),
        DeviceTaken = (409, "device_taken", "This device runs another cabinet.", "这台设备已用于另一个书柜。"),
        CellTaken = (409, "cell_taken", "That cell is not free.", "这个格口不是空闲的。"),
        CellInUse = (409, "cell_in_use", "A member has opened this cell, and the cabinet has not said what happened. Count the cell first.", "有会员打开过这个格口，书柜还没有报告结果，请先盘点这个格口。"),
        NoCopy = (409, "no_copy", "This cabinet has no copy of that book right now.", "这个书柜暂时没有这本书。"),
        LoanLimit = (403, "loan_limit", "You have as many books as you may borrow. Please return or cancel one first.", "您的在借数量已达上限，请先还书或取消预约。"),
        LowCredit = (403, "low_credit", "Your credit is too low for now. It recovers each week in which nothing is owed or overdue.", "您的信用分暂时不足。没有欠款和逾期时，信用分每周都会恢复。"),
        CabinetFull = (409, "cabinet_full", "This cabinet is full. Please use another.", "这个书柜已经放满了，请换一个书柜。"),
        NotRenewable = (409, "not_renewable", "This loan cannot be renewed: it is overdue, has been renewed, or somebody is waiting for the book.", "这本书不能续借：已逾期、续借次数已用完，或有人在排队等候。"),
        CellOpened = (409, "wrong_state", "The cell has been opened. Close its door, and wait for the cabinet to confirm.", "格口已经打开过，请关好柜门，等待书柜确认。"),
        StillOut = (409, "wrong_state", "The book is still out. Record its return or its loss first.", "这本书还没有归还，请先登记归还或遗失。"),
        AlreadyDecided = (409, "already_decided", "The shop has answered your dispute of this bill. Please call the shop.", "门店已经处理过这笔费用的申诉，如有疑问请联系门店。"),
        CopyAvailable = (409, "copy_available", "A copy is in a cabinet now, so there is no need to queue.", "这本书现在就有，可以直接借，不用排队。"),
        TooManyPlaces = (403, "too_many_places", "You are queueing for as many books as you may. Please leave a queue first.", "排队的书已达上限，请先退出一个排队。"),
        NoSharing = (409, "no_sharing", "Members' own books are not being taken at present.", "目前不接收会员共享的图书。"),
        TooManyShared = (403, "too_many_shared", "Several of your books are in review or waiting for you. Please share more later.", "您有几本书还在审核或等您取回，请稍后再共享。"),
        LookupFailed = (503, "lookup_failed", "The book could not be looked up. Please type its title.", "暂时查不到这本书的资料，请手动填写书名。"),
    }
}

#[derive(Default)]
pub struct Lending {
    sites: Catalog<cabinets::CabinetId, cabinets::Site>,
    index: titles::Index,
}

#[async_trait]
impl Module for Lending {
    fn migrations(&self) -> &'static [Migration] {
        &[Migration { name: "lending/0001", sql: include_str!("../migrations/0001_lending.sql") }]
    }

    fn routes(&self) -> Routes {
        [
            cabinets::routes(),
            cells::routes(),
            copies::routes(),
            credit::routes(),
            figures::routes(),
            loans::routes(),
            queue::routes(),
            rules::routes(),
            sweep::routes(),
            titles::routes(),
        ]
        .into_iter()
        .fold(Routes::new(), Routes::merge)
    }

    fn urgencies(&self) -> &'static [(&'static str, Urgency)] {
        &[
            ("/titles", Urgency::Browsing),
            ("/cabinets", Urgency::Browsing),
            ("/keypad/", Urgency::Vital),
            ("/orders/{id}/return", Urgency::Vital),
            ("/admin/cells/{id}/open", Urgency::Vital),
        ]
    }

    fn jobs(&self) -> Vec<JobKind> {
        vec![
            JobKind::of::<loans::WakeLoan>(),
            JobKind::of::<cells::WatchOpening>(),
            JobKind::of::<cells::ReviewCell>(),
            JobKind::of::<queue::ServeQueue>(),
            JobKind::of::<credit::RestoreCredit>(),
            JobKind::of::<sweep::SweepCabinet>(),
        ]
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
            "select 1 from cabinets join shops on shops.id = shop_id where not cabinets.retired and not shops.retired",
        ))
    }

    fn machines(&self) -> Vec<&'static dyn Diagram> {
        vec![&loans::MACHINE, &cells::MACHINE, &copies::MACHINE]
    }

    async fn disclose(&self, dossier: &mut Dossier<'_>) -> Result<()> {
        personal_data::disclose(dossier).await
    }

    async fn forget(&self, tx: &mut Tx, member: MemberId) -> Result<()> {
        personal_data::forget(tx, member).await
    }
}
