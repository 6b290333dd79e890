//! Orders as the API shows them.

use std::collections::HashMap;

use base::{Found, FreeText, Label, Moment, Money, Name, OrderId, Result, ShopId, Zone};
use db::Connection;
use platform::members::Profile;
use platform::shops::Shop;
use platform::{App, Tx};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Channel, Line, Order};
use crate::refund_requests::RefundRequest;
use crate::vouchers::OrderVoucher;
use crate::{Commerce, Details};

db::record! {
    /// What every order and error screen shows of the shop.
    #[derive(Clone, Serialize, ToSchema)]
    pub struct ShopContact from "shops" {
        pub id: ShopId,
        name: Name,
        phone: Option<Name>,
        address: Option<FreeText>,
        timezone: Zone,
    }
}

impl From<&Shop> for ShopContact {
    fn from(Shop { id, name, phone, address, timezone, .. }: &Shop) -> Self {
        Self { id: *id, name: name.clone(), phone: phone.clone(), address: address.clone(), timezone: timezone.clone() }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Order)]
pub struct OrderView {
    id: OrderId,
    /// Short enough to read out.
    number: String,
    kind: Label,
    channel: Channel,
    state: Label,
    shop_id: ShopId,
    shop: ShopContact,
    lines: Vec<Line>,
    /// What it costs so far, deposit excluded.
    total: Money,
    /// Held on top of the total until settlement.
    deposit: Money,
    /// All money received for it.
    paid: Money,
    /// All money confirmed as returned.
    refunded: Money,
    /// Money on its way back.
    refunding: Money,
    /// What the member must pay now.
    due: Money,
    /// The part of `paid` that is frozen in the member's own account, and not yet captured or released.
    frozen: Money,
    /// The part of `refunded` that was never taken from that account.
    released: Money,
    /// The most that the shop can refund.
    refundable: Money,
    /// Whether the member has anything to ask a refund of: money, a coupon or minutes of a card.
    can_request_refund: bool,
    /// The latest.
    refund_request: Option<RefundRequest>,
    /// The latest.
    voucher: Option<OrderVoucher>,
    created_at: Moment,
    /// When what is due must be paid by, or its hold is lost.
    expires_at: Option<Moment>,
    paid_at: Option<Moment>,
    ended_at: Option<Moment>,
    #[serde(flatten)]
    details: Details,
}

impl OrderView {
    pub fn new(order: &Order, shop: ShopContact, details: Details) -> Self {
        Self {
            id: order.id,
            number: order.id.number(),
            kind: order.kind.clone(),
            channel: order.channel,
            state: order.state.clone(),
            shop_id: order.shop_id,
            shop,
            lines: order.lines().to_vec(),
            total: order.total,
            deposit: order.deposit,
            paid: order.paid,
            refunded: order.refunded,
            refunding: order.refunding,
            due: order.due,
            frozen: order.frozen,
            released: order.released,
            refundable: order.refundable(),
            can_request_refund: order.has_anything_to_refund(),
            refund_request: None,
            voucher: None,
            created_at: order.created_at,
            expires_at: order.expires_at,
            paid_at: order.paid_at,
            ended_at: order.ended_at,
            details,
        }
    }

    pub async fn of(app: &App, connection: &mut Connection, order: Order) -> Result<Self> {
        Self::of_all(app, connection, &[order]).await?.pop().found()
    }

    pub(crate) async fn of_all(app: &App, connection: &mut Connection, orders: &[Order]) -> Result<Vec<Self>> {
        let shops: Vec<ShopContact> = connection.all_in("id", orders.iter().map(|order| order.shop_id)).await?;
        let (mut details, mut requests) = (HashMap::new(), RefundRequest::latest(connection, orders).await?);
        let mut vouchers = OrderVoucher::latest(connection, orders).await?;
        for handler in &app.module::<Commerce>().handlers {
            let own: Vec<_> = orders.iter().filter(|order| order.kind == handler.kind()).collect();
            if !own.is_empty() {
                let found = handler.details(app, connection, &own).await?;
                details.extend(own.iter().map(|order| order.id).zip(found));
            }
        }
        let view = |order: &Order| {
            let shop = shops.iter().find(|shop| shop.id == order.shop_id).found()?;
            let view = Self::new(order, shop.clone(), details.remove(&order.id).found()?);
            Ok(Self { refund_request: requests.remove(&order.id), voucher: vouchers.remove(&order.id), ..view })
        };
        orders.iter().map(view).collect()
    }
}

#[derive(Serialize, ToSchema)]
pub struct StaffOrder {
    #[serde(flatten)]
    order: OrderView,
    member: Profile,
}

impl StaffOrder {
    pub async fn of(tx: &mut Tx, order: Order) -> Result<Self> {
        Self::of_all(&tx.app.clone(), tx, &[order]).await?.pop().found()
    }

    pub(super) async fn of_all(app: &App, connection: &mut Connection, orders: &[Order]) -> Result<Vec<Self>> {
        let members: Vec<Profile> = connection.all_in("id", orders.iter().map(|order| order.member_id)).await?;
        let views = OrderView::of_all(app, connection, orders).await?;
        let with_member = |(view, order): (OrderView, &Order)| {
            let member = members.iter().find(|member| member.id == order.member_id).found()?;
            Ok(Self { order: view, member: member.clone() })
        };
        views.into_iter().zip(orders).map(with_member).collect()
    }
}
