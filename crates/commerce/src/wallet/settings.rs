//! Which shops honour a balance, and how much leaves a wallet without approval.

use base::{Money, Result, ShopId};
use db::Connection;
use platform::App;
use platform::settings::{Section, Settings};
use platform::staff::Reach;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct WalletSettings {
    shop_ids: Reach,
    /// A transfer that takes a member past this within 24 hours waits for approval.
    pub daily_transfer_limit: Money,
}

impl Default for WalletSettings {
    fn default() -> Self {
        Self { shop_ids: Reach::default(), daily_transfer_limit: Money::from_minor(20_000) }
    }
}

impl Settings for WalletSettings {
    const SECTION: &'static str = "wallet";

    async fn validate(&self, connection: &mut Connection) -> Result<()> {
        self.shop_ids.validate(connection, "shop_ids").await
    }
}

pub fn is_honoured(app: &App, shop: ShopId) -> bool {
    app.settings::<WalletSettings>().shop_ids.covers(shop)
}

platform::settings_routes!(WalletSettings, "/admin/settings/wallet", get_wallet_settings, change_wallet_settings);
