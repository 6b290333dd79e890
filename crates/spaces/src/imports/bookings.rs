//! Bookings that guests paid for elsewhere. They are sold already, so price, opening hours and horizon do not apply.

use base::{Moment, Money, Name, Phone, Result, Zone, ensure_valid, minutes};
use commerce::orders::{Channel, Line};
use jiff::civil::DateTime;
use platform::imports::{Importable, PHONE_HEADINGS, Status, blame, fault, named, shop_named};
use platform::{Tx, import_row, members};

use crate::booking::{FreeTime, Terms};
use crate::offer::Offer;
use crate::pricing::{LineKind, Stay};

import_row! {
    pub struct BookingRow {
        shop: Name = ["Shop", "门店", "Shop name", "门店名称"],
        space: Name = ["Space", "空间", "Room", "空间名称", "房间", "房间名称", "包间", "包间名称"],
        phone: Phone = PHONE_HEADINGS,
        name: Option<Name> = ["Name", "姓名", "Guest", "顾客", "顾客姓名"],
        start: DateTime = ["Start", "开始时间", "Start time", "开始"],
        end: DateTime = ["End", "结束时间", "End time", "结束"],
        paid: Money = ["Paid", "已付金额", "Amount paid", "已付", "实付", "实付金额"],
        persons: Option<u32> = ["Persons", "人数", "People"],
    }
}

impl Importable for BookingRow {
    const KIND: &'static str = "bookings";
    const TITLE: [&'static str; 2] = ["Paid bookings", "已付款的预订"];
    const IDENTITY: &'static [&'static str] = &["shop", "phone"];
    const COMES_IN_COPIES: bool = true;

    async fn apply(self, tx: &mut Tx) -> Result<Status> {
        let shop = shop_named(tx, &self.shop, "shop").await?;
        let space = *named(&super::spaces_in(tx, shop.id).await?, &self.space, "space")?;
        let offer = Offer::load(tx, space).await?;
        let (start, end) = (moment(&shop.timezone, self.start, "start")?, moment(&shop.timezone, self.end, "end")?);
        let stay = Stay::plain(start, end, self.persons.unwrap_or(1));
        stay.validate()?;
        ensure_valid(
            start >= tx.now,
            "start",
            "This has begun already. Remove the row.",
            "这笔预订已经开始或结束，请删除这一行。",
        )?;
        offer.ensure_room_for(stay.persons).map_err(blame("persons"))?;

        let member_id = members::find_or_create(tx, &self.phone).await?;
        if let Some(name) = &self.name {
            members::name(tx, member_id, name).await?;
        }
        let free = FreeTime::take(tx, &offer, stay).await.map_err(|error| match error.is_refusal() {
            true => fault(
                "start",
                "This overlaps another booking, its cleaning time or a block.",
                "与其他预订、保洁时间或锁定时段重叠。",
            ),
            false => error,
        })?;
        let lines =
            vec![Line { minutes: Some(end.started_minutes_since(start)), ..Line::new(LineKind::Time, self.paid) }];
        let terms =
            Terms { member_id, channel: Channel::Import, lines, deposit: Money::ZERO, time_to_pay: end - tx.now };
        let (mut order, _) = free.place(tx, terms).await?;
        order.pay_offline(tx).await.map(|()| Status::New)
    }
}

fn moment(zone: &Zone, local: DateTime, column: &str) -> Result<Moment> {
    let moment = zone.moment(local);
    let shows_it_after = |later| zone.local(moment + minutes(later)) == local;
    ensure_valid(
        shows_it_after(0) && !shows_it_after(30) && !shows_it_after(60),
        column,
        "The shop's clocks skip or repeat this time. Make this booking in the console.",
        "因夏令时调整，这个时间不存在或会出现两次。请在后台代订。",
    )
    .map(|()| moment)
}
