//! How the gateway reaches a line without naming it.

use async_trait::async_trait;
use base::{DeviceId, Moment, Name, Result, ShopId, SpaceId};
use commerce::OrderHandler;
use commerce::orders::Order;
use db::Connection;
use platform::Tx;

use crate::Claim;
use crate::outputs::Role;
use crate::signals::Signal;
use crate::unlocks::UnlockOutcome;

/// What the gateway asks of, and tells, a line whose orders use devices.
#[async_trait]
pub trait DeviceUser: OrderHandler {
    /// The spaces of this line that an output in the shop may serve.
    async fn spaces(&self, _connection: &mut Connection, _shop: ShopId) -> Result<Vec<(SpaceId, Name)>> {
        Ok(Vec::new())
    }

    /// The last moment at which any of these spaces is, or was, in use. [`Moment::LATEST`] while no end is known.
    async fn in_use_until(&self, _connection: &mut Connection, _spaces: &[SpaceId]) -> Result<Option<Moment>> {
        Ok(None)
    }

    /// The channels of a device that this line addresses by number, without outputs.
    async fn claim(&self, _connection: &mut Connection, _device: DeviceId) -> Result<Option<Claim>> {
        Ok(None)
    }

    /// An event comes once, but not in the order in which things happened. An answer can come twice.
    async fn signalled(&self, _tx: &mut Tx, _device: DeviceId, _signal: &Signal) -> Result<()> {
        Ok(())
    }

    /// An unlock for one of this line's orders was confirmed or has failed. A confirmation can follow a failure.
    async fn unlock_ended(&self, _tx: &mut Tx, _order: &mut Order, _outcome: UnlockOutcome) -> Result<()> {
        Ok(())
    }

    /// A door was opened with the keypad code of one of this line's orders. It can be told twice, and long after.
    async fn code_used(&self, _tx: &mut Tx, _order: &mut Order, _role: Role, _at: Moment) -> Result<()> {
        Ok(())
    }

    /// One of a space's presence sensors says something new.
    async fn presence_changed(&self, _tx: &mut Tx, _space: SpaceId) -> Result<()> {
        Ok(())
    }

    /// Some of a shop's locks may have died or recovered. It comes again every so often while any is dead.
    async fn locks_changed(&self, _tx: &mut Tx, _shop: ShopId) -> Result<()> {
        Ok(())
    }
}
