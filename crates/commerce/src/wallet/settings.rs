//! Which shops honour a balance.

use base::{Result, ShopId};
use db::Connection;
use platform::App;
use platform::settings::{Section, Settings};
use platform::staff::Reach;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct WalletSettings {
    shop_ids: Reach,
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
