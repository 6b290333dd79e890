//! What each device is due every night: its self-test, and the clearing away of what is old.

use anyhow::anyhow;
use base::{DeviceId, Found, Id, Result, seconds};
use jiff::civil::Time;
use platform::Tx;
use platform::jobs::{Job, Run};
use platform::shops::Shop;

use crate::registry::Device;
use crate::settings::DeviceSettings;
use crate::{archives, readings, self_tests};

const LATEST_HOURS: i8 = 2;

pub(crate) async fn plan(tx: &mut Tx, device: &Device) -> Result<()> {
    let (zone, now) = (Shop::load(tx, device.shop_id).await?.found()?.timezone, tx.now);
    let hour = Time::constant(tx.app.settings::<DeviceSettings>().self_test_hour as i8, 0, 0, 0);
    // Devices take turns through the hour.
    let delay = seconds(device.id.key() * 7 % 3600);
    let days = std::iter::successors(Some(zone.local(now).date()), |day| day.tomorrow().ok());
    let next = days.map(|day| zone.moment(day.to_datetime(hour)) + delay).find(|&at| at > now);
    tx.schedule::<TendDevice>(device.id, next.ok_or_else(|| anyhow!("there is no next night"))?).await
}

pub(crate) struct TendDevice;

impl Job for TendDevice {
    const KIND: &'static str = "tend_device";
    type Subject = DeviceId;

    async fn run(run: &Run, id: DeviceId) -> Result<()> {
        run.complete(async |tx| {
            let device = Device::load(tx, id).await?;
            let hour = Shop::load(tx, device.shop_id).await?.found()?.timezone.local(tx.now).hour();
            // A job that is hours late would test by day, while the devices are in use.
            if (hour - tx.app.settings::<DeviceSettings>().self_test_hour as i8).rem_euclid(24) < LATEST_HOURS {
                self_tests::begin(tx, id).await?;
            }
            readings::prune(tx, id).await?;
            archives::plan(tx, id).await?;
            plan(tx, &device).await
        })
        .await
    }
}
