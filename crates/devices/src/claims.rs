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
        Ok(Self::all_on(app, connection, device).await?.pop())
    }

    async fn all_on(app: &App, connection: &mut Connection, device: DeviceId) -> Result<Vec<Self>> {
        let mut claims = Vec::new();
        for user in &app.module::<Gateway>().users {
            claims.extend(user.claim(connection, device).await?);
        }
        Ok(claims)
    }

    /// Refuses, naming `field`, if another line or an output would let somebody else open one of the claimed channels.
    pub async fn ensure_exclusive(tx: &mut Tx, device: DeviceId, field: &str) -> Result<()> {
        let claims = Self::all_on(&tx.app.clone(), tx, device).await?;
        let Some(&Self { channels, .. }) = claims.first() else { return Ok(()) };
        ensure_valid(claims.len() == 1, field, "This device already has another use.", "这台设备已经另有用途。")?;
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
