//! Collectors: members whom staff have enrolled.

mod admin;
mod duty;
mod roster;

use base::{Found, MemberId, Name, Phone, Result, ShopId};
use db::{Connection, params};
pub use duty::{OnRoster, fresh_positions};
use platform::journal::Subject;
use platform::staff::Located;
use platform::{Routes, Tx, Version};
pub use roster::Roster;
use serde::Serialize;
use utoipa::ToSchema;

use crate::PickupRefusal;

base::id!(CollectorId, "col");

impl Subject for CollectorId {
    const TABLE: &'static str = "collectors";
}

impl Located for CollectorId {
    const SHOPS: &'static str = "select shop_id from collectors where id = $1";
}

pub fn routes() -> Routes {
    admin::routes().merge(duty::routes())
}

db::record! {
    #[derive(Clone, Serialize, ToSchema)]
    #[schema(as = CollectorRecord)]
    pub struct Collector from "collectors join members on members.id = member_id" {
        pub id: CollectorId = "collectors.id",
        pub member_id: MemberId,
        pub shop_id: ShopId,
        /// What households see.
        pub name: Option<Name> = "collectors.name",
        pub phone: Phone,
        /// How many pickups they can have at once.
        capacity: u32,
        /// The pickups that they have accepted and not weighed.
        workload: u32,
        /// How many ratings they have had.
        pub ratings: u32,
        /// Of all their ratings together.
        pub stars: u32,
        /// A banned member is offered nothing.
        pub banned: bool,
        version: Version = "collectors.version",
        pub retired: bool,
    }
}

impl Collector {
    pub async fn load(connection: &mut Connection, id: CollectorId) -> Result<Self> {
        connection.find("where collectors.id = $1", params![id]).await?.found()
    }
}

impl CollectorId {
    /// Call it once the pickup has been saved as theirs.
    pub async fn take_on(self, tx: &mut Tx) -> Result<()> {
        let sql = "update collectors set workload = workload + 1 where id = $1 and workload < capacity and not retired";
        if tx.execute(sql, params![self]).await? == 0 {
            return Err(PickupRefusal::AtCapacity.into());
        }
        Roster::follow(tx, self).await
    }

    /// Call it once the pickup has been saved as no longer in their hands.
    pub async fn let_go(self, tx: &mut Tx) -> Result<()> {
        tx.execute("update collectors set workload = workload - 1 where id = $1", params![self]).await?;
        Roster::follow(tx, self).await
    }
}
