//! The order with which a member buys an hour card.

use base::{AsJson, Found, Label, Name, OrderId, Result, ShopId, ensure_valid};
use db::{Connection, params};
use platform::http::{Answer, Json, Member};
use platform::{Routes, Tx, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{CardId, CardOffer, CardOfferId, issue, take_back};
use crate::offers::limits;
use crate::orders::{self, Line, Order, OrderView};
use crate::prepayments::{self, Prepaid};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(create_card_order))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CardRequest {
    /// The shop that takes the money.
    shop_id: ShopId,
    offer_id: CardOfferId,
}

/// Orders an hour card. The member has it once it is paid.
#[utoipa::path(post, path = "/card-orders", tag = "offers", security(("bearer" = [])), request_body = CardRequest, responses((status = 201, body = OrderView)))]
async fn create_card_order(
    member: Member,
    Json(CardRequest { shop_id, offer_id }): Json<CardRequest>,
) -> Result<Answer> {
    member
        .created(async |tx| {
            orders::vet_member(tx, member.id, &CardOrders::KIND).await?;
            let offer = tx.find("where id = $1 and not retired", params![offer_id]).await?.named_by("offer_id")?;
            let CardOffer { name, minutes, price, limits, valid_days, .. } = offer;
            let is_sold_here = limits.0.shop_ids.covers(shop_id);
            ensure_valid(is_sold_here, "shop_id", "This shop does not sell that card.", "这家门店不出售该时长卡。")?;
            let line =
                Line { name: Some(name.clone()), minutes: Some(minutes.into()), ..Line::new(CardOrders::KIND, price) };
            let order = prepayments::create::<CardOrders>(tx, member.id, shop_id, line).await?;
            let sql =
                "insert into card_orders (order_id, name, minutes, limits, valid_days) values ($1, $2, $3, $4, $5)";
            tx.execute(sql, params![order.id, name, minutes, limits, valid_days]).await?;
            OrderView::of(&member.app, tx, order).await
        })
        .await
}

db::record! {
    #[derive(Serialize, ToSchema)]
    pub struct CardDetails from "card_orders" {
        #[serde(skip)]
        order_id: OrderId,
        card_name: Name = "name",
        minutes: u32,
        /// Null until it is paid.
        card_id: Option<CardId>,
        minutes_left: Option<i64> = "(select minutes_left from cards where id = card_id)",
    }
}

pub struct CardOrders;

impl Prepaid for CardOrders {
    const KIND: Label = Label::new("card");
    type Details = CardDetails;

    async fn details(connection: &mut Connection, ids: &[OrderId]) -> Result<Vec<(OrderId, CardDetails)>> {
        let found: Vec<CardDetails> = connection.all_in("order_id", ids.iter().copied()).await?;
        Ok(found.into_iter().map(|details| (details.order_id, details)).collect())
    }

    async fn deliver(tx: &mut Tx, order: &Order) -> Result<()> {
        let sql = "select name, minutes, limits, valid_days from card_orders where order_id = $1";
        let (name, minutes, AsJson(limits), valid_days) = tx.row(sql, params![order.id]).await?.found()?;
        let expires_at = limits::expiry(tx.now, valid_days);
        let card = issue(tx, order.member_id, &name, minutes, &limits, expires_at).await?;
        tx.execute("update card_orders set card_id = $2 where order_id = $1", params![order.id, card]).await.map(drop)
    }

    async fn take_back(tx: &mut Tx, order: &Order) -> Result<()> {
        let card = tx.value("select card_id from card_orders where order_id = $1", params![order.id]).await?;
        if let Some(card) = card { take_back(tx, card).await } else { Ok(()) }
    }
}
