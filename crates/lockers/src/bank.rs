//! A bank of lockers. Locker 1 is channel 1 of its device.

use base::{DeviceId, Found, Money, Name, Result, ShopId, ensure_valid, refusals};
use db::{Connection, params};
use devices::{Claim, Device};
use platform::Tx;
use platform::journal::Subject;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

base::id!(BankId, "bnk");

impl Subject for BankId {
    const TABLE: &'static str = "locker_banks";
}

refusals! {
    enum BankRefusal {
        Full = (409, "no_free_locker", "All of these lockers are in use.", "寄存柜已满。"),
    }
}

db::record! {
    #[derive(Serialize, ToSchema)]
    pub struct Bank from "locker_banks" {
        pub id: BankId,
        pub shop_id: ShopId,
        #[serde(skip)]
        pub device_id: DeviceId,
        pub name: Name,
        pub lockers: u16,
        pub price: Money,
    }
}

impl Bank {
    pub async fn load(connection: &mut Connection, id: BankId) -> Result<Self> {
        connection.find("where id = $1", params![id]).await?.found()
    }

    pub async fn run_by(connection: &mut Connection, device: DeviceId) -> Result<Option<Self>> {
        connection.find("where device_id = $1", params![device]).await
    }

    /// `None` unless its shop is in business. The lock guards which of its lockers are held.
    pub async fn lock_in_service(tx: &mut Tx, id: BankId) -> Result<Option<Self>> {
        tx.lock("select 1 from locker_banks where id = $1", params![id]).await?;
        tx.find("where id = $1 and shop_id in (select id from shops where not retired)", params![id]).await
    }

    pub async fn free_locker(&self, tx: &mut Tx) -> Result<u16> {
        let held: Vec<u16> =
            tx.column("select locker from rentals where bank_id = $1 and held", params![self.id]).await?;
        (1..=self.lockers).find(|locker| !held.contains(locker)).ok_or_else(|| BankRefusal::Full.into())
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BankInput {
    pub shop_id: ShopId,
    device_id: DeviceId,
    name: Name,
    /// How many: 1 to 512.
    lockers: u16,
    /// Of one rental, however long it lasts.
    price: Money,
}

impl BankInput {
    pub async fn create(&self, tx: &mut Tx) -> Result<Bank> {
        let Self { shop_id, device_id, name, lockers, price } = self;
        let is_in_range = (1..=Device::MOST_CHANNELS).contains(lockers);
        ensure_valid(is_in_range, "lockers", "A bank has 1 to 512 lockers.", "柜门数量应在 1 到 512 之间。")?;
        ensure_valid(price.is_positive(), "price", "Enter more than nothing.", "金额必须大于 0。")?;
        Device::lock(tx, *device_id).await?;
        let sql =
            "select 1 from devices where id = $1 and shop_id = $2 and id not in (select device_id from locker_banks)";
        let is_free = tx.exists(sql, params![device_id, shop_id]).await?;
        ensure_valid(is_free, "device_id", "Choose a free device of the same shop.", "请选择同一家门店的空闲设备。")?;

        let values = params![shop_id, device_id, name, lockers, price];
        let id = tx.save_edit(None, "shop_id, device_id, name, lockers, price", values).await?;
        Claim::ensure_exclusive(tx, *device_id, "device_id").await?;
        Bank::load(tx, id).await
    }
}
