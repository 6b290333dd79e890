//! The sales line: goods on a shop's shelf, and flash sales.
//!
//! A member's lock guards their allowances, and a stock's guards its counts. The member's comes first.

mod checks;
mod flash;
mod gate;
mod goods;
mod handler;
mod import;
mod purchases;
mod rules;
mod simulation;
mod stocks;

use base::{Diagram, Label, refusals};
use db::Migration;
use platform::checks::Check;
use platform::http::Urgency;
use platform::imports::ImportKind;
use platform::jobs::JobKind;
use platform::{Catalog, Module, Routes};

const KIND: Label = Label::new("purchase");

refusals! {
    enum SalesRefusal {
        SoldOut = (409, "sold_out", "There are not enough left.", "已售罄，或剩余数量不足。"),
        LimitReached = (409, "limit_reached", "That is more than one member may buy.", "超过了每人限购的数量。"),
        NotStarted = (409, "not_started", "The sale has not started yet.", "抢购还没有开始。"),
        Ended = (409, "ended", "The sale is over.", "抢购已经结束。"),
        Busy { retry_after_seconds: u64 } = (503, "busy", "A lot of people are buying right now. Please try again in a moment.", "抢购的人太多了，请稍后再试。"),
        TooManyUnpaid = (403, "too_many_unpaid", "You have several unpaid purchases. Please pay or cancel one first.", "您有多笔购买尚未支付，请先支付或取消。"),
        NotPaid = (409, "not_paid", "This purchase has not been paid for.", "这笔订单还没有支付。"),
        AlreadyStocked = (409, "already_stocked", "This shop has these goods already. Restock them instead.", "这家门店已经上架了这件商品，请直接补货。"),
    }
}

const BUSY: SalesRefusal = SalesRefusal::Busy { retry_after_seconds: 1 };

#[derive(Default)]
pub struct Sales {
    listings: Catalog<flash::SaleId, flash::Listing>,
    desks: flash::Desks,
    turns: flash::Turns,
}

impl Module for Sales {
    fn migrations(&self) -> &'static [Migration] {
        &[Migration { name: "sales/0001", sql: include_str!("../migrations/0001_sales.sql") }]
    }

    fn routes(&self) -> Routes {
        [flash::routes(), goods::routes(), purchases::routes(), rules::routes(), stocks::routes()]
            .into_iter()
            .fold(Routes::new(), Routes::merge)
    }

    fn urgencies(&self) -> &'static [(&'static str, Urgency)] {
        &[("/sales", Urgency::Browsing), ("/tickets/", Urgency::Browsing)]
    }

    fn jobs(&self) -> Vec<JobKind> {
        vec![JobKind::of::<purchases::ExpirePurchase>(), JobKind::of::<flash::CloseSale>()]
    }

    fn checks(&self) -> Vec<Check> {
        checks::all()
    }

    fn imports(&self) -> Vec<ImportKind> {
        vec![ImportKind::of::<import::GoodsRow>()]
    }

    fn offering(&self) -> Option<(Label, &'static str)> {
        Some((
            KIND,
            "select 1 from stocks join shops on shops.id = shop_id where not stocks.retired and not shops.retired",
        ))
    }

    fn machines(&self) -> Vec<&'static dyn Diagram> {
        vec![&purchases::MACHINE]
    }
}
