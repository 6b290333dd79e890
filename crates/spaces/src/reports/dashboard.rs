//! The dashboard: what commerce knows of money and guests, beside how the spaces were used.

use std::sync::Arc;

use base::{Money, Name, Result, ShopId};
use commerce::reports::{self, ChannelRevenue, DayRevenue, Guests, Receipt, Revenue, WalletLiability};
use futures_util::future::try_join;
use jiff::civil::Date;
use platform::http::{Json, Query};
use platform::reports::{REPORTING, ReportFilter};
use platform::staff::{Staff, can};
use platform::{Routes, routes};
use serde::Serialize;
use utoipa::ToSchema;

use super::occupancy::{self, HourOfWeek, Occupancy};
use super::visits::occupancy_by_shop;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_dashboard))
}

#[derive(Serialize, ToSchema)]
struct Dashboard {
    #[schema(value_type = String, format = Date)]
    from: Date,
    #[schema(value_type = String, format = Date)]
    to: Date,
    /// What the ledger's `revenue` account gained.
    revenue: Money,
    revenue_by_day: Vec<DayRevenue>,
    /// The highest first.
    revenue_by_shop: Vec<ShopFigures>,
    revenue_by_channel: Vec<ChannelRevenue>,
    receipts: Vec<Receipt>,
    #[serde(flatten)]
    usage: Usage,
    occupancy: Vec<HourOfWeek>,
    guests: Guests,
    /// As of now. Null for staff who are limited to some shops, since a wallet belongs to none.
    wallets: Option<WalletLiability>,
}

#[derive(Serialize, ToSchema)]
struct ShopFigures {
    shop_id: ShopId,
    name: Name,
    amount: Money,
    #[serde(flatten)]
    usage: Usage,
}

#[derive(Serialize, ToSchema)]
struct Usage {
    /// The time, until now, in which each space was on sale and its shop open.
    available_minutes: i64,
    used_minutes: i64,
    revenue_per_available_hour: Money,
}

impl Usage {
    fn of<'a>(shops: impl Iterator<Item = &'a Occupancy> + Clone, revenue: Money) -> Self {
        let available_minutes: i64 = shops.clone().map(Occupancy::available_minutes).sum();
        let revenue_per_available_hour = match available_minutes {
            0 => Money::ZERO,
            minutes => Money::rounded(i128::from(revenue.minor()) * 60, minutes.into()),
        };
        Self { available_minutes, used_minutes: shops.map(Occupancy::used_minutes).sum(), revenue_per_available_hour }
    }
}

/// Revenue, occupancy and guests over each shop's local days.
#[utoipa::path(get, path = "/admin/dashboard", tag = "reports", params(ReportFilter),
    responses((status = 200, body = Dashboard)))]
async fn get_dashboard(staff: Staff<can::View>, Query(only): Query<ReportFilter>) -> Result<Json<Dashboard>> {
    let (app, shows_wallets) = (staff.app.clone(), staff.reach().is_everywhere());
    let (scope, period) = only.resolve(&staff).await?;
    let scope = Arc::new(scope);

    // The two halves take about as long as each other. All amounts come from one snapshot.
    let (money_app, money_scope, usage_scope) = (app.clone(), scope.clone(), scope.clone());
    let money = REPORTING.run(async move {
        let (mut snapshot, scope) = (money_app.db.snapshot().await?, money_scope);
        let wallets = if shows_wallets { reports::wallet_liability(&mut snapshot).await? } else { None };
        let receipts = reports::receipts(&mut snapshot, &scope, period).await?;
        Ok((reports::revenue(&mut snapshot, &scope, period).await?, receipts, wallets))
    });
    let usage = REPORTING.run(async move {
        let (mut snapshot, scope) = (app.db.snapshot().await?, usage_scope);
        let shops = occupancy_by_shop(&mut snapshot, &scope, period, app.clock.now()).await?;
        Ok((shops, reports::guests(&mut snapshot, &scope, period).await?))
    });
    let ((revenue, receipts, wallets), (shops, guests)) = try_join(money, usage).await?;

    let Revenue { total, by_day, by_shop, by_channel } = revenue;
    let mut revenue_by_shop = Vec::new();
    for shop in &scope.shops {
        let amount = by_shop.get(&shop.id).copied().unwrap_or_default();
        let usage = Usage::of(shops.get(&shop.id).into_iter(), amount);
        if !shop.retired || amount != Money::ZERO || usage.available_minutes > 0 {
            revenue_by_shop.push(ShopFigures { shop_id: shop.id, name: shop.name.clone(), amount, usage });
        }
    }
    revenue_by_shop.sort_by_key(|shop| -shop.amount);
    Ok(Json(Dashboard {
        from: period.from,
        to: period.to,
        revenue: total,
        revenue_by_day: by_day,
        revenue_by_shop,
        revenue_by_channel: by_channel,
        receipts,
        usage: Usage::of(shops.values(), total),
        occupancy: occupancy::week(shops.values()),
        guests,
        wallets,
    }))
}
