//! What an operator brings along from another system: spaces, and bookings that guests have paid for.

mod bookings;
mod spaces;

use base::{Name, Result, ShopId, SpaceId};
use db::{Connection, params};
use platform::imports::ImportKind;

pub fn kinds() -> Vec<ImportKind> {
    vec![ImportKind::of::<spaces::SpaceRow>(), ImportKind::of::<bookings::BookingRow>()]
}

async fn spaces_in(connection: &mut Connection, shop: ShopId) -> Result<Vec<(SpaceId, Name)>> {
    connection.rows("select id, name from spaces where shop_id = $1 and not retired order by id", params![shop]).await
}
