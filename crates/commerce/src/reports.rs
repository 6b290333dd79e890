//! Figures that follow from the ledger and from orders, over each shop's local days.

use std::collections::BTreeMap;

use base::{MemberId, Money, Result, ShopId, ToValue, Value, Zone};
use db::{Connection, params};
use jiff::civil::Date;
use platform::Tx;
use platform::reports::{Period, Scope};
use platform::staff::Reach;
use serde::Serialize;
use utoipa::ToSchema;

pub struct Revenue {
    pub total: Money,
    pub by_day: Vec<DayRevenue>,
    pub by_shop: BTreeMap<ShopId, Money>,
    pub by_channel: Vec<ChannelRevenue>,
}

#[derive(Serialize, ToSchema)]
pub struct DayRevenue {
    #[schema(value_type = String, format = Date)]
    date: Date,
    amount: Money,
}

#[derive(Serialize, ToSchema)]
pub struct ChannelRevenue {
    channel: String,
    amount: Money,
}

/// Money that came in by one way of paying, less what went back by it. A wallet's came in with its top-up.
#[derive(Serialize, ToSchema)]
pub struct Receipt {
    provider: String,
    amount: Money,
}

/// Members who paid for an order.
#[derive(Serialize, ToSchema)]
pub struct Guests {
    /// Those whose first order in any shop is one of these.
    new: i64,
    returning: i64,
}

db::record! {
    #[derive(Serialize, ToSchema)]
    pub struct WalletLiability from "wallets" {
        cash: Money = "cast(coalesce(sum(cash), 0) as bigint)",
        bonus: Money = "cast(coalesce(sum(bonus), 0) as bigint)",
    }
}

pub async fn revenue(snapshot: &mut Connection, scope: &Scope, period: Period) -> Result<Revenue> {
    let mut by_day = Vec::from_iter(period.days().map(|date| DayRevenue { date, amount: Money::ZERO }));
    let (mut by_shop, mut by_channel) = (BTreeMap::<ShopId, Money>::new(), BTreeMap::<String, Money>::new());
    let sums = Sums::new(snapshot, scope, "channel", "debit <> 'revenue'").await?;
    for day in &mut by_day {
        for (channel, shop, amount) in sums.during(snapshot, Period::day(day.date)).await? {
            day.amount += amount;
            *by_shop.entry(shop).or_default() += amount;
            *by_channel.entry(channel).or_default() += amount;
        }
    }
    let by_channel = highest_first(by_channel).map(|(channel, amount)| ChannelRevenue { channel, amount }).collect();
    Ok(Revenue { total: by_shop.values().copied().sum(), by_day, by_shop, by_channel })
}

pub async fn receipts(snapshot: &mut Connection, scope: &Scope, period: Period) -> Result<Vec<Receipt>> {
    let mut by_provider = BTreeMap::<String, Money>::new();
    let sums = Sums::new(snapshot, scope, "provider", "debit in ('provider', 'offline')").await?;
    for (provider, _, amount) in sums.during(snapshot, period).await? {
        *by_provider.entry(provider).or_default() += amount;
    }
    Ok(highest_first(by_provider).map(|(provider, amount)| Receipt { provider, amount }).collect())
}

/// Sums of the ledger by one of its indexed columns and by shop.
///
/// The statements list every value of both, so that the database reads just the period from each stretch of the index,
/// and sorts nothing.
struct Sums<'a> {
    values: Vec<Value<'static>>,
    statements: Vec<(&'a Zone, String)>,
}

impl<'a> Sums<'a> {
    /// A row counts up if `is_gain`, and otherwise down.
    async fn new(snapshot: &mut Connection, scope: &'a Scope, column: &str, is_gain: &str) -> Result<Self> {
        let (next, mut values) = (format!("select min({column}) from ledger where {column} > $1"), Vec::new());
        while let Some(value) =
            snapshot.value::<String>(&next, &[values.last().cloned().unwrap_or("".to_value())]).await?
        {
            values.push(Value::Text(value.into()));
        }
        let listed = Vec::from_iter((0..values.len()).map(|index| format!("${}", index + 3))).join(", ");
        let statement = |shops: Reach| {
            format!(
                "select {column}, shop_id, cast(sum(case when {is_gain} then amount else -amount end) as bigint) from ledger
                 where {column} is not null and {column} in ({listed}) and {} and at >= $1 and at < $2 group by 1, 2",
                shops.condition("shop_id")
            )
        };
        let zones = scope.by_zone().into_iter().filter(|_| !values.is_empty());
        Ok(Self { statements: zones.map(|(zone, shops)| (zone, statement(shops))).collect(), values })
    }

    async fn during(&self, snapshot: &mut Connection, period: Period) -> Result<Vec<(String, ShopId, Money)>> {
        let mut sums = Vec::new();
        for (zone, sql) in &self.statements {
            let (start, end) = period.bounds(zone);
            sums.extend(snapshot.rows(sql, &[params![start, end], &self.values[..]].concat()).await?);
        }
        Ok(sums)
    }
}

/// Every order that becomes paid passes here.
pub(crate) async fn count_guest(tx: &mut Tx, member: MemberId, shop: ShopId) -> Result<()> {
    let (sql, now) =
        ("insert into first_orders (member_id, shop_id, paid_at) values ($1, $2, $3) on conflict do nothing", tx.now);
    tx.queue(sql, params![member, shop, now]).await
}

pub async fn guests(snapshot: &mut Connection, scope: &Scope, period: Period) -> Result<Guests> {
    // The plus keeps the database from reading a shop's whole history.
    let paid = scope.condition("+shop_id", "paid_at", period);
    let sql = format!(
        "select (select count(distinct member_id) from orders where {paid}), (select count(*) from first_orders where {paid})"
    );
    let (all, new): (i64, i64) = snapshot.row(&sql, params![]).await?.unwrap_or_default();
    Ok(Guests { new, returning: all - new })
}

pub async fn wallet_liability(snapshot: &mut Connection) -> Result<Option<WalletLiability>> {
    snapshot.find("", params![]).await
}

fn highest_first(amounts: impl IntoIterator<Item = (String, Money)>) -> impl Iterator<Item = (String, Money)> {
    let mut amounts = Vec::from_iter(amounts);
    amounts.sort_by_key(|&(_, amount)| -amount);
    amounts.into_iter()
}
