//! Opening another shop like one that exists.

use base::{Found, FreeText, Name, Result, ShopId};
use db::params;
use platform::http::{Answer, Json, Path};
use platform::shops::Shop;
use platform::staff::{Staff, can};
use platform::{Routes, routes};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::house_rules::HouseRules;
use crate::safeguards;
use crate::space::{Space, SpaceInput};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(copy_shop))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ShopCopy {
    name: Name,
    address: Option<FreeText>,
    phone: Option<Name>,
}

/// Creates a shop with this one's hours, calendar, house rules, safeguards and spaces, but not its devices,
/// cameras, photos or Wi-Fi.
#[utoipa::path(post, path = "/admin/shops/{id}/copy", tag = "shops", request_body = ShopCopy, responses((status = 201, body = Shop)))]
async fn copy_shop(
    staff: Staff<can::Administer>,
    Path(id): Path<ShopId>,
    Json(copy): Json<ShopCopy>,
) -> Result<Answer> {
    staff
        .created(async |tx| {
            let original = Shop::load(tx, id).await?.found()?;
            let shop = original.copy(tx, copy.name.clone(), copy.address.clone(), copy.phone.clone()).await?;
            HouseRules::load(tx, id).await?.copy(tx, shop.id).await?;
            safeguards::copy(tx, id, shop.id).await?;
            for space in tx.all("where shop_id = $1 and not spaces.retired order by spaces.id", params![id]).await? {
                let Space { name, kind, capacity, rate_plan_id, area, cleaning_minutes, high_watts, .. } = space;
                let (shop_id, cleaning_minutes, photos) = (shop.id, Some(cleaning_minutes), Vec::new());
                SpaceInput { shop_id, name, kind, capacity, rate_plan_id, area, cleaning_minutes, high_watts, photos }
                    .save(tx, None)
                    .await?;
            }
            Ok(shop)
        })
        .await
}
