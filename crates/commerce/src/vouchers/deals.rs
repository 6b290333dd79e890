//! What a shop sells on a group-buy platform, and the package that it stands for.

use base::{AsJson, Money, Name, Result, words};
use db::params;
use platform::journal::Subject;
use platform::services::Service;
use platform::{Routes, Tx, Version};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::offers::{Limits, ensure_positive};

base::id!(DealId, "dea");

impl Subject for DealId {
    const TABLE: &'static str = "voucher_deals";
}

words! {
    #[schema(as = VoucherPlatform)]
    pub enum Platform { Meituan = "meituan", Douyin = "douyin", Other = "other" }
}

/// Those that can be asked about a code, in the order that they are.
pub const CONNECTED: [(Platform, Service); 2] =
    [(Platform::Meituan, Service::Meituan), (Platform::Douyin, Service::Douyin)];

db::record! {
    #[derive(Serialize, ToSchema)]
    #[schema(as = VoucherDeal)]
    pub struct Deal from "voucher_deals" {
        pub id: DealId,
        pub name: Name,
        pub platform: Platform,
        platform_id: Option<String>,
        pub package: Name,
        pub price: Money,
        #[schema(value_type = Limits)]
        pub limits: AsJson<Limits>,
        version: Version,
        retired: bool,
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct VoucherDealInput {
    name: Name,
    platform: Platform,
    /// The deal's id or its group's at Meituan, or the SKU's at Douyin. Listed codes and staff do without.
    platform_id: Option<Name>,
    /// The code of a package in a rate plan.
    package: Name,
    /// What the platform pays the shop for each voucher.
    price: Money,
    #[serde(default)]
    limits: Limits,
}

impl VoucherDealInput {
    async fn save(&self, tx: &mut Tx, existing: Option<DealId>) -> Result<DealId> {
        let Self { name, platform, platform_id, package, price, limits } = self;
        ensure_positive(*price, "price")?;
        limits.validate(tx).await?;
        let (platform_id, limits) = (platform_id.as_deref().map(str::trim), AsJson(limits));
        let values = params![name, platform, platform_id, package, price, limits];
        tx.save_edit(existing, "name, platform, platform_id, package, price, limits", values).await
    }
}

crate::offers::offer_routes! {
    Deal, DealId, VoucherDealInput, "vouchers",
    staff "/admin/voucher-deals" => list_voucher_deals create_voucher_deal,
    "/admin/voucher-deals/{id}" => change_voucher_deal,
    "/admin/voucher-deals/{id}/retire" => retire_voucher_deal,
    "/admin/voucher-deals/{id}/reinstate" => reinstate_voucher_deal,
}

pub fn routes() -> Routes {
    offer_routes()
}
