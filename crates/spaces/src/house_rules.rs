//! What each shop chooses for itself: walk-ins, what a dirty space may be used for, cleaners' pay, and its Wi-Fi.

use base::{Found, Money, Name, Result, ShopId, ensure_valid};
use db::{Connection, params};
use platform::http::{Answer, Json};
use platform::shops::Shop;
use platform::staff::{Own, Staff, can};
use platform::{Routes, Tx, Version, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

db::record! {
    #[derive(Serialize, ToSchema)]
    pub struct HouseRules from "house_rules" {
        pub walk_ins: bool,
        pub enter_dirty_early: bool,
        pub sell_dirty_now: bool,
        pub cleaning_pay: Money,
        pub wifi_name: Option<Name>,
        pub wifi_password: Option<Name>,
        version: Version,
    }
}

impl HouseRules {
    pub async fn load(connection: &mut Connection, shop: ShopId) -> Result<Self> {
        Ok(connection.find("where shop_id = $1", params![shop]).await?.unwrap_or(Self {
            walk_ins: true,
            enter_dirty_early: true,
            sell_dirty_now: true,
            cleaning_pay: Money::ZERO,
            wifi_name: None,
            wifi_password: None,
            version: Version::default(),
        }))
    }

    /// All but the Wi-Fi, which belongs to the building.
    pub async fn copy(self, tx: &mut Tx, shop: ShopId) -> Result<()> {
        Self { wifi_name: None, wifi_password: None, version: Version::default(), ..self }.save(tx, shop).await
    }

    async fn save(&self, tx: &mut Tx, shop: ShopId) -> Result<()> {
        let Self { walk_ins, enter_dirty_early, sell_dirty_now, cleaning_pay, wifi_name, wifi_password, version } =
            self;
        tx.catalog_changed();
        tx.execute("delete from house_rules where shop_id = $1", params![shop]).await?;
        tx.execute(
            "insert into house_rules (shop_id, walk_ins, enter_dirty_early, sell_dirty_now, cleaning_pay, wifi_name,
                                      wifi_password, version) values ($1, $2, $3, $4, $5, $6, $7, $8)",
            params![shop, walk_ins, enter_dirty_early, sell_dirty_now, cleaning_pay, wifi_name, wifi_password, version],
        )
        .await
        .map(drop)
    }
}

#[derive(Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct HouseRulesInput {
    walk_ins: bool,
    /// Whether the door of a dirty space opens before the booked start.
    enter_dirty_early: bool,
    /// Whether a dirty space can be booked from within the next half hour.
    sell_dirty_now: bool,
    /// For each task that is accepted.
    cleaning_pay: Money,
    wifi_name: Option<Name>,
    wifi_password: Option<Name>,
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_house_rules, change_house_rules))
}

/// Shows a shop's house rules.
#[utoipa::path(get, path = "/admin/shops/{id}/house-rules", tag = "shops", responses((status = 200, body = HouseRules)))]
async fn get_house_rules(staff: Staff<can::Operate>, Own(shop): Own<ShopId>) -> Result<Json<HouseRules>> {
    let mut connection = staff.app.db.read().await?;
    Shop::load(&mut connection, shop).await?.found()?;
    HouseRules::load(&mut connection, shop).await.map(Json)
}

/// Replaces a shop's house rules.
#[utoipa::path(put, path = "/admin/shops/{id}/house-rules", tag = "shops", request_body = HouseRulesInput, responses((status = 200, body = HouseRules)))]
async fn change_house_rules(
    staff: Staff<can::Operate>,
    Own(shop): Own<ShopId>,
    Json(input): Json<HouseRulesInput>,
) -> Result<Answer> {
    let is_named = input.wifi_name.is_some() || input.wifi_password.is_none();
    ensure_valid(
        is_named,
        "wifi_name",
        "A password needs the name of its network.",
        "填写密码时，请同时填写网络名称。",
    )?;
    staff
        .ok(async |tx| {
            tx.lock("select 1 from shops where id = $1", params![shop]).await?;
            Shop::load(tx, shop).await?.found()?;
            let current = HouseRules::load(tx, shop).await?.version;
            tx.ensure_based_on(current)?;
            let HouseRulesInput { walk_ins, enter_dirty_early, sell_dirty_now, cleaning_pay, wifi_name, wifi_password } = input.clone();
            let version = current.next();
            let rules = HouseRules { walk_ins, enter_dirty_early, sell_dirty_now, cleaning_pay, wifi_name, wifi_password, version };
            rules.save(tx, shop).await.map(|()| rules)
        })
        .await
}
