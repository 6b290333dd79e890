//! One row for each order.

use std::collections::HashMap;

use base::{Label, Moment, Money, Name, OrderId, Phone, Result, ShopId};
use db::{Connection, params};
use platform::tables::Cell;

use super::glossary::{CHANNELS, ORDERS};
use super::{Batch, Export, Source};
use crate::Commerce;

db::record! {
    pub struct Orders from "orders join members on members.id = member_id" {
        id: OrderId = "orders.id",
        shop_id: ShopId,
        kind: Label,
        channel: Label,
        state: Label,
        phone: Phone,
        name: Option<Name>,
        total: Money,
        deposit: Money,
        paid: Money,
        refunded: Money,
        refunding: Money,
        due: Money,
        created_at: Moment = "orders.created_at",
        paid_at: Option<Moment>,
        ended_at: Option<Moment>,
    }
}

impl Export for Orders {
    const TABLE: &'static str = "orders";
    const HEADINGS: &'static [(&'static str, &'static str)] = &[
        ("Order number", "订单号"),
        ("Shop", "门店"),
        ("Kind", "类型"),
        ("Channel", "渠道"),
        ("State", "状态"),
        ("Phone", "手机号"),
        ("Name", "姓名"),
        ("For", "项目"),
        ("Start", "开始时间"),
        ("End", "结束时间"),
        ("Total", "订单金额"),
        ("Deposit", "押金"),
        ("Paid", "已付"),
        ("Refunded", "已退"),
        ("Refunding", "退款中"),
        ("Due", "待付"),
        ("Ordered at", "下单时间"),
        ("Paid at", "支付时间"),
        ("Ended at", "完结时间"),
    ];

    async fn rows(source: &Source, snapshot: &mut Connection, Batch(first, end): Batch) -> Result<Vec<Vec<Cell>>> {
        let asked_for = source.scope.condition("shop_id", "orders.created_at", source.period);
        let clauses = format!("where orders.id >= $1 and orders.id < $2 and {asked_for} order by orders.id");
        let (orders, mut items): (Vec<Self>, _) = (snapshot.all(&clauses, params![first, end]).await?, HashMap::new());
        for handler in &source.app.module::<Commerce>().handlers {
            let own = Vec::from_iter(orders.iter().filter(|order| order.kind == handler.kind()).map(|order| order.id));
            if !own.is_empty() {
                items.extend(handler.items(snapshot, &own).await?.into_iter().map(|item| (item.order_id, item)));
            }
        }
        let row = |order: Self| {
            let own = source.app.module::<Commerce>().handler(&order.kind).map_or(ORDERS, |handler| handler.glossary());
            let word = |word: &Label| {
                source.word(
                    if own.iter().any(|(known, ..)| *known == word.as_str()) { own } else { ORDERS },
                    word.as_str(),
                )
            };
            let (item, time) = (items.get(&order.id), |moment| source.time(Some(order.shop_id), moment));
            vec![
                Cell::text(order.id.number()),
                source.shop(Some(order.shop_id)),
                word(&order.kind),
                source.word(CHANNELS, order.channel.as_str()),
                word(&order.state),
                Cell::text(order.phone),
                Cell::text_if_some(order.name),
                Cell::text_if_some(item.map(|item| &item.name)),
                time(item.and_then(|item| item.start)),
                time(item.and_then(|item| item.end)),
                Cell::Money(order.total),
                Cell::Money(order.deposit),
                Cell::Money(order.paid),
                Cell::Money(order.refunded),
                Cell::Money(order.refunding),
                Cell::Money(order.due),
                time(Some(order.created_at)),
                time(order.paid_at),
                time(order.ended_at),
            ]
        };
        Ok(orders.into_iter().map(row).collect())
    }
}
