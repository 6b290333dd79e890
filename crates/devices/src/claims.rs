//! Channels that a line addresses by number, such as a cabinet's cells.

use base::{DeviceId, Name, Result, ensure_valid};
use db::{Connection, params};
use platform::{App, Tx};

use crate::drivers::DriverKind;
use crate::outputs::Role;
use crate::wiring::Wiring;
use crate::{Device, Gateway};

/// The channels from 1 to `channels` of a device, which together are one place.
pub struct Claim {
    pub name: Name,
    pub channels: u16,
}

impl Claim {
    pub(crate) async fn on(app: &App, connection: &mut Connection, device: DeviceId) -> Result<Option<Self>> {
        for user in &app.module::<Gateway>().users {
            if let Some(claim) = user.claim(connection, device).await? {
                return Ok(Some(claim));
            }
        }
        Ok(None)
    }

    /// Refuses, naming `field`, if an output would let a guest of a space open one of the claimed channels.
    pub async fn ensure_exclusive(tx: &mut Tx, device: DeviceId, field: &str) -> Result<()> {
        let Some(Self { channels, .. }) = Self::on(&tx.app.clone(), tx, device).await? else { return Ok(()) };
        let driver = Device::load(tx, device).await?.driver;
        let abilities = driver.abilities();
        ensure_valid(
            channels <= abilities.most_channels.min(abilities.last_door)
                && abilities.roles.contains(&Role::Door)
                && driver != DriverKind::Zigbee2mqtt,
            field,
            "This kind of device cannot open that many doors.",
            "这种设备控制不了这么多扇门。",
        )?;
        Wiring::publish(tx, device).await?;
        let sql = "select 1 from outputs left join output_spaces using (device_id, channel)
                   where device_id = $1 and channel <= $2 and (role <> 'door' or space_id is not null)";
        ensure_valid(
            !tx.exists(sql, params![device, channels]).await?,
            field,
            "One of the device's channels would have two uses. Give the outputs higher channel numbers.",
            "设备的同一个通道不能有两种用途，请把输出改到编号更大的通道。",
        )
    }
}
