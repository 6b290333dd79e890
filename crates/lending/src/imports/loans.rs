//! Books that members have out. They are lent already, so limits and credit do not apply, and no deposit is held.

use base::{Moment, Money, Name, Phone, Phrase, Result, Zone, days, ensure_valid};
use commerce::orders::{self, Channel, NewOrder};
use jiff::civil::{Date, DateTime, Time};
use platform::imports::{Importable, PHONE_HEADINGS, Parse, Parsed, Status, blame, shop_named};
use platform::installation::Currency;
use platform::tables::Cell;
use platform::{Tx, import_row, members};

use super::{ISBN_HEADINGS, SHOP_HEADINGS, TAG_HEADINGS, TITLE_HEADINGS, Tag, title_named};
use crate::KIND;
use crate::copies::{self, NewCopy};
use crate::isbn::Isbn;
use crate::loans::{Book, Loan, Record, State};
use crate::rules::Rules;

/// A local date, with or without a time of day.
#[derive(Clone, Copy)]
enum When {
    Day(Date),
    Time(DateTime),
}

impl When {
    fn moment(self, zone: &Zone, time_of_day: Time) -> Moment {
        zone.moment(match self {
            Self::Day(date) => date.to_datetime(time_of_day),
            Self::Time(time) => time,
        })
    }
}

impl Parse for When {
    fn advice() -> Phrase {
        Date::advice()
    }

    fn parse_filled(text: &str, currency: &Currency) -> Parsed<Self> {
        Date::parse_filled(text, currency)
            .map(Self::Day)
            .or_else(|advice| DateTime::parse_filled(text, currency).map(Self::Time).map_err(|_| advice))
    }

    fn into_cell(self) -> Cell {
        match self {
            Self::Day(date) => Cell::Date(date),
            Self::Time(time) => Cell::Time(time),
        }
    }
}

import_row! {
    pub struct LoanRow {
        shop: Name = SHOP_HEADINGS,
        phone: Phone = PHONE_HEADINGS,
        name: Option<Name> = ["Name", "姓名", "Reader", "读者", "读者姓名"],
        isbn: Option<Isbn> = ISBN_HEADINGS,
        title: Option<Name> = TITLE_HEADINGS,
        tag: Option<Tag> = TAG_HEADINGS,
        borrowed: Option<When> = ["Borrowed on", "借出日期", "Borrowed", "借书日期", "借阅日期", "借出时间"],
        due: When = ["Due on", "应还日期", "Due", "Due date", "到期日期", "应还时间"],
    }
}

impl Importable for LoanRow {
    const KIND: &'static str = "loans";
    const TITLE: [&'static str; 2] = ["Books on loan", "在借图书"];
    const IDENTITY: &'static [&'static str] = &["isbn", "title", "phone"];
    const COMES_IN_COPIES: bool = true;

    async fn apply(self, tx: &mut Tx) -> Result<Status> {
        let (shop, now) = (shop_named(tx, &self.shop, "shop").await?, tx.now);
        let title = title_named(tx, self.isbn.as_ref(), self.title.as_ref()).await?;
        let due_at = self.due.moment(&shop.timezone, Time::constant(23, 59, 59, 0));
        ensure_valid(
            due_at <= now + days(366),
            "due",
            "This is more than a year ahead.",
            "应还日期在一年以后，请核对。",
        )?;
        let usual_start = (due_at - days(tx.app.settings::<Rules>().own.loan_days.into())).min(now);
        let picked_up_at =
            self.borrowed.map_or(usual_start, |borrowed| borrowed.moment(&shop.timezone, Time::midnight()));
        let is_in_order = picked_up_at <= now.min(due_at);
        ensure_valid(
            is_in_order,
            "borrowed",
            "This is after today, or after the due date.",
            "借出日期不能晚于今天或应还日期。",
        )?;

        let member_id = members::find_or_create(tx, &self.phone).await?;
        members::lock(tx, member_id).await?;
        if let Some(name) = &self.name {
            members::name(tx, member_id, name).await?;
        }
        let copy = NewCopy { title_id: title.id, tag: self.tag.as_ref().map(|tag| &tag.0), owner_id: None };
        let copy_id = copy.create(tx, shop.id, copies::State::OnLoan).await.map_err(blame("tag"))?.id;
        let (state, channel, lines) = (State::Borrowed.into(), Channel::Import, Vec::new());
        let order = NewOrder {
            kind: KIND,
            channel,
            member_id,
            shop_id: shop.id,
            state,
            lines,
            deposit: Money::ZERO,
            expires_at: now,
        };
        let mut order = orders::create(tx, order).await?;
        let book = Book { title_id: title.id, copy_id, owner_id: None, price: title.price };
        Record::new(order.id, book, tx.app.settings_version::<Rules>()).insert(tx, member_id).await?;
        let mut loan = Loan::load(tx, &mut order).await?;
        (loan.record.picked_up_at, loan.record.due_at) = (Some(picked_up_at), Some(due_at));
        loan.advance(tx).await.map(|()| Status::New)
    }
}
