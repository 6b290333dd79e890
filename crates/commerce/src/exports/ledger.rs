//! One row for each movement of money.

use base::{Label, Moment, Money, OrderId, Phone, Result, ShopId};
use db::{Connection, params};
use platform::tables::Cell;

use super::glossary::{ACCOUNTS, CHANNELS, PROVIDERS};
use super::{Batch, Export, Source};

db::record! {
    pub struct Ledger from "ledger left join orders on orders.id = ledger.order_id
        left join payments on payments.id = payment_id
        left join members on members.id = coalesce(ledger.member_id, orders.member_id)" {
        id: i64 = "ledger.id",
        at: Moment,
        shop_id: Option<ShopId> = "ledger.shop_id",
        debit: Label,
        credit: Label = "ledger.credit",
        amount: Money = "ledger.amount",
        order_id: Option<OrderId> = "ledger.order_id",
        channel: Option<Label> = "orders.channel",
        provider: Option<Label> = "coalesce(ledger.provider, payments.provider)",
        phone: Option<Phone>,
    }
}

impl Export for Ledger {
    const TABLE: &'static str = "ledger";
    const HEADINGS: &'static [(&'static str, &'static str)] = &[
        ("Entry", "流水号"),
        ("Time", "时间"),
        ("Shop", "门店"),
        ("Debit", "借方科目"),
        ("Credit", "贷方科目"),
        ("Amount", "金额"),
        ("Order number", "订单号"),
        ("Channel", "渠道"),
        ("Paid by", "支付方式"),
        ("Phone", "手机号"),
    ];

    async fn rows(source: &Source, snapshot: &mut Connection, Batch(first, end): Batch) -> Result<Vec<Vec<Cell>>> {
        let asked_for = source.scope.condition("ledger.shop_id", "at", source.period);
        let clauses = format!("where ledger.id >= $1 and ledger.id < $2 and {asked_for} order by ledger.id");
        let word =
            |glossary, word: Option<Label>| word.map_or(Cell::Empty, |word| source.word(glossary, word.as_str()));
        let row = |entry: Self| {
            vec![
                Cell::Whole(entry.id),
                source.time(entry.shop_id, Some(entry.at)),
                source.shop(entry.shop_id),
                source.word(ACCOUNTS, entry.debit.as_str()),
                source.word(ACCOUNTS, entry.credit.as_str()),
                Cell::Money(entry.amount),
                Cell::text_if_some(entry.order_id.map(OrderId::number)),
                word(CHANNELS, entry.channel),
                word(PROVIDERS, entry.provider),
                Cell::text_if_some(entry.phone),
            ]
        };
        Ok(snapshot.all(&clauses, params![first, end]).await?.into_iter().map(row).collect())
    }
}
