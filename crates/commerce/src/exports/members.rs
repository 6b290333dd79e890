//! One row for each member.

use base::{Moment, Money, Name, Phone, Result};
use db::{Connection, params};
use platform::tables::Cell;

use super::{Batch, Export, Source};

db::record! {
    pub struct Members from "members left join wallets on wallets.member_id = members.id" {
        phone: Phone,
        name: Option<Name>,
        cash: Money = "coalesce(cash, 0)",
        bonus: Money = "coalesce(bonus, 0)",
        banned: bool,
        created_at: Moment = "members.created_at",
    }
}

impl Export for Members {
    const TABLE: &'static str = "members";
    const HEADINGS: &'static [(&'static str, &'static str)] = &[
        ("Phone", "手机号"),
        ("Name", "姓名"),
        ("Cash", "本金余额"),
        ("Bonus", "赠送余额"),
        ("Banned", "黑名单"),
        ("Joined at", "注册时间"),
    ];

    async fn rows(source: &Source, snapshot: &mut Connection, Batch(first, end): Batch) -> Result<Vec<Vec<Cell>>> {
        let reach = &source.scope.reach;
        // The plus keeps the database from searching a shop's orders for each member.
        let has_ordered =
            format!("exists (select 1 from orders where member_id = members.id and {})", reach.condition("+shop_id"));
        let asked_for = if reach.is_everywhere() { "true" } else { &has_ordered };
        let clauses = format!(
            "where members.id >= $1 and members.id < $2 and phone is not null and {asked_for} order by members.id"
        );
        let row = |member: Self| {
            vec![
                Cell::text(member.phone),
                Cell::text_if_some(member.name),
                Cell::Money(member.cash),
                Cell::Money(member.bonus),
                Cell::Flag(member.banned),
                source.time(None, Some(member.created_at)),
            ]
        };
        Ok(snapshot.all(&clauses, params![first, end]).await?.into_iter().map(row).collect())
    }
}
