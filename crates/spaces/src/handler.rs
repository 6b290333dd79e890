//! How shared code reaches bookings without naming them.

use async_trait::async_trait;
use base::{Found, Label, Moment, Name, OrderId, Result, ShopId, SpaceId};
use commerce::orders::Order;
use commerce::vouchers::Voucher;
use commerce::{Details, Door, Item, OrderHandler};
use db::{Connection, id_list, params};
use devices::DeviceUser;
use devices::codes;
use devices::outputs::{Fittings, Role};
use devices::unlocks::UnlockOutcome;
use platform::{App, Tx};
use utoipa::openapi::{RefOr, Schema};

use crate::details::BookingDetails;
use crate::visit::{Booking, Visit};
use crate::{KIND, Spaces, claims, dead_locks, energy, power};

#[async_trait]
impl OrderHandler for Spaces {
    fn kind(&self) -> Label {
        KIND
    }

    fn glossary(&self) -> commerce::Glossary {
        &[
            ("booking", "Booking", "预订"),
            ("pending_review", "Awaiting approval", "待审核"),
            ("paid", "Upcoming", "待使用"),
            ("in_progress", "In progress", "使用中"),
            ("paused", "Paused", "已暂停"),
            ("overtime", "Overtime", "已超时"),
            ("settling", "Settling", "结算中"),
        ]
    }

    fn schemas(&self) -> Vec<(String, RefOr<Schema>)> {
        commerce::schemas_of::<BookingDetails>()
    }

    async fn details(&self, app: &App, connection: &mut Connection, orders: &[&Order]) -> Result<Vec<Details>> {
        let (list, ids) = id_list(orders.iter().map(|order| order.id));
        let mut bookings: Vec<Booking> = connection.all(&format!("where order_id in {list}"), &ids).await?;
        let mut pairs = Vec::new();
        for &order in orders {
            let index = bookings.iter().position(|booking| booking.order_id == order.id).found()?;
            pairs.push((order, bookings.swap_remove(index)));
        }
        let places: Vec<_> = pairs.iter().map(|(order, booking)| (order.shop_id, booking.space_id)).collect();
        let (fittings, mut details) = (Fittings::of(connection, &places).await?, Vec::new());
        let held = codes::held(connection, orders.iter().map(|order| order.id)).await?;
        for (order, booking) in pairs {
            let plan = self.plan_versions.get(connection, booking.plan_version_id).await?;
            details.push(Details::new(BookingDetails::new(app, order, booking, &plan, &fittings, &held)?));
        }
        Ok(details)
    }

    async fn items(&self, connection: &mut Connection, orders: &[OrderId]) -> Result<Vec<Item>> {
        let select = "select order_id, name, starts_at, ends_at from bookings join spaces on spaces.id = space_id";
        Item::of_all(connection, select, orders).await
    }

    async fn lock(&self, tx: &mut Tx, order: OrderId) -> Result<()> {
        claims::lock_spaces_of(tx, order, None).await
    }

    async fn catch_up(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        if Visit::may_be_behind(tx, order).await? { Visit::load(tx, order).await?.catch_up(tx).await } else { Ok(()) }
    }

    async fn revive(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Visit::load(tx, order).await?.revive(tx).await
    }

    async fn paid(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Visit::load(tx, order).await?.paid(tx).await
    }

    async fn settled(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Visit::load(tx, order).await?.close_if_settled(tx).await
    }

    async fn corrected(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Visit::load(tx, order).await?.reopen_if_unsettled(tx).await
    }

    async fn refund_in_full(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Visit::load(tx, order).await?.refund_in_full(tx).await
    }

    async fn take_voucher(&self, tx: &mut Tx, order: &mut Order, voucher: &Voucher) -> Result<()> {
        Visit::load(tx, order).await?.take_voucher(tx, voucher).await
    }

    async fn cancel(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Visit::load(tx, order).await?.cancel(tx).await
    }

    async fn open(&self, tx: &mut Tx, order: &mut Order, door: Door) -> Result<()> {
        let booker = Some(order.member_id);
        Visit::load(tx, order).await?.open(tx, door, booker).await
    }
}

#[async_trait]
impl DeviceUser for Spaces {
    async fn spaces(&self, connection: &mut Connection, shop: ShopId) -> Result<Vec<(SpaceId, Name)>> {
        connection.rows("select id, name from spaces where shop_id = $1 order by id", params![shop]).await
    }

    async fn in_use_until(&self, connection: &mut Connection, spaces: &[SpaceId]) -> Result<Option<Moment>> {
        power::in_use_until(connection, spaces).await
    }

    async fn unlock_ended(&self, tx: &mut Tx, order: &mut Order, outcome: UnlockOutcome) -> Result<()> {
        Visit::load(tx, order).await?.unlock_ended(tx, outcome).await
    }

    async fn code_used(&self, tx: &mut Tx, order: &mut Order, role: Role, at: Moment) -> Result<()> {
        Visit::load(tx, order).await?.code_used(tx, role, at).await
    }

    async fn presence_changed(&self, tx: &mut Tx, space: SpaceId) -> Result<()> {
        energy::judge_presence(tx, space).await
    }

    async fn locks_changed(&self, tx: &mut Tx, shop: ShopId) -> Result<()> {
        dead_locks::flag_guests(tx, shop).await
    }
}
