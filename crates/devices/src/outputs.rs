//! Which outputs serve a space.

use base::{DeviceId, Moment, Result, ShopId, SpaceId, words};
use db::{Connection, id_list};
use platform::{App, Tx};

use crate::Gateway;
use crate::claims::Claim;
use crate::registry::Device;

words! {
    #[schema(as = OutputRole)]
    pub enum Role { Door = "door", StreetDoor = "street_door", Power = "power", Light = "light", Speaker = "speaker", Sensor = "sensor" }
}

words! {
    pub(crate) enum Keypad {
        None = "none",
        /// The lock has to be told each code.
        Told = "told",
        /// It also takes codes that are computed without it.
        Computed = "computed",
    }
}

impl Role {
    pub(crate) fn is_lock(self) -> bool {
        matches!(self, Self::Door | Self::StreetDoor)
    }

    /// Whether the output has a wanted state to be driven to.
    pub(crate) fn is_switched(self) -> bool {
        matches!(self, Self::Power | Self::Light)
    }
}

db::record! {
    #[derive(Clone, Copy)]
    pub struct Output from "outputs join devices on devices.id = outputs.device_id
        left join output_spaces on (output_spaces.device_id, output_spaces.channel) = (outputs.device_id, outputs.channel)" {
        pub(crate) device_id: DeviceId = "outputs.device_id",
        pub(crate) channel: u16 = "outputs.channel",
        pub(crate) role: Role,
        pub confirmed_on: Option<bool>,
        pub(crate) keypad: Keypad,
        dead: bool,
        shop_id: ShopId,
        space_id: Option<SpaceId>,
        retired: bool,
    }
}

/// A list's condition on `id` and `shop_id` of a space: the device `$` has an output that serves it.
pub const SERVED_BY_DEVICE: &str = "(id in (select space_id from output_spaces where device_id = $) or shop_id in (
    select shop_id from devices join outputs on device_id = devices.id where devices.id = $ and role = 'street_door'))";

/// Whether a channel is a door in the shop that leads to no space and belongs to no line, so that goods can be behind it.
pub async fn is_spare_door(tx: &mut Tx, shop: ShopId, device: DeviceId, channel: u16) -> Result<bool> {
    let clauses =
        "where outputs.device_id = $1 and outputs.channel = $2 and shop_id = $3 and role = 'door' and not retired";
    let output: Option<Output> = tx.find(clauses, db::params![device, channel, shop]).await?;
    let is_claimed = Claim::on(&tx.app.clone(), tx, device).await?.is_some_and(|claim| channel <= claim.channels);
    Ok(output.is_some_and(|output| output.space_id.is_none()) && !is_claimed)
}

/// The last moment at which any space that a channel serves is, or was, in use.
pub(crate) async fn in_use_until(tx: &mut Tx, device: DeviceId, channel: u16) -> Result<Option<Moment>> {
    let sql = "select space_id from output_spaces where device_id = $1 and channel = $2";
    let (app, spaces) = (tx.app.clone(), tx.column(sql, db::params![device, channel]).await?);
    let mut until = None;
    for user in &app.module::<Gateway>().users {
        until = until.max(user.in_use_until(tx, &spaces).await?);
    }
    Ok(until)
}

/// The shops that have a dead output.
pub async fn shops_with_dead(connection: &mut Connection) -> Result<Vec<ShopId>> {
    connection
        .column("select distinct shop_id from outputs join devices on devices.id = device_id where dead", db::params![])
        .await
}

/// The outputs of some spaces, read at once.
pub struct Fittings(Vec<Output>);

impl Fittings {
    pub async fn of(connection: &mut Connection, spaces: &[(ShopId, SpaceId)]) -> Result<Self> {
        let mut outputs: Vec<Output> = connection.all_in("space_id", spaces.iter().map(|&(_, space)| space)).await?;
        let (list, ids) = id_list(spaces.iter().map(|&(shop, _)| shop));
        let shop_wide =
            format!("where not retired and shop_id in {list} and role = 'street_door' and space_id is null");
        outputs.extend(connection.all::<Output>(&shop_wide, &ids).await?);
        Ok(Self(outputs))
    }

    /// A retired device serves nothing, except that a door whose only lock is retired is still a locked door.
    pub fn serving(&self, shop: ShopId, space: SpaceId, role: Role) -> Vec<Output> {
        let serves = |output: &&Output| output.shop_id == shop && output.space_id.is_none_or(|own| own == space);
        let (retired, working): (Vec<Output>, Vec<Output>) =
            self.0.iter().filter(serves).filter(|output| output.role == role).partition(|output| output.retired);
        if working.is_empty() && role == Role::Door { retired } else { working }
    }

    /// The locks on the way into a space.
    pub fn locks(&self, shop: ShopId, space: SpaceId) -> Vec<Output> {
        [Role::Door, Role::StreetDoor].into_iter().flat_map(|role| self.serving(shop, space, role)).collect()
    }

    /// Whether a door has locks, and all of them are dead.
    pub fn is_dead(&self, shop: ShopId, space: SpaceId, role: Role) -> bool {
        let locks = self.serving(shop, space, role);
        !locks.is_empty() && locks.iter().all(|lock| lock.dead && !lock.retired)
    }

    /// Whether a guest who booked now could not get in, not even by a keypad code.
    pub fn is_out_of_order(&self, shop: ShopId, space: SpaceId) -> bool {
        let computes = |role| self.serving(shop, space, role).iter().any(|lock| lock.keypad == Keypad::Computed);
        let is_barred = |role| self.is_dead(shop, space, role) && !computes(role);
        self.0.iter().any(|output| output.dead) && (is_barred(Role::Door) || is_barred(Role::StreetDoor))
    }

    pub fn has(&self, shop: ShopId, space: SpaceId, role: Role) -> bool {
        !self.serving(shop, space, role).is_empty()
    }
}

/// The devices of a shop that can be reached now.
pub struct Online(Vec<DeviceId>);

impl Online {
    pub async fn in_shop(app: &App, connection: &mut Connection, shop: ShopId) -> Result<Self> {
        let devices: Vec<Device> = connection.all("where shop_id = $1", db::params![shop]).await?;
        Ok(Self(devices.iter().filter(|device| device.is_online(app)).map(|device| device.id).collect()))
    }

    pub fn reaches(&self, output: &Output) -> bool {
        self.0.contains(&output.device_id)
    }
}
