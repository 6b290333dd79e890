//! Hour cards: time that is bought ahead and spent over several orders.

use base::{AsJson, Found, Id, Label, MemberId, Moment, Money, Name, OrderId, Result, ShopId, ensure_valid, refusals};
use db::{Connection, id_list, params};
use platform::http::{Answer, Call, Filter, Json, Member, Page, Paging};
use platform::journal::Subject;
use platform::staff::{Own, Staff, can};
use platform::{Routes, Tx, Version};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Limits, ensure_positive, limits};
use crate::orders::{self, Line, Order, OrderView};
use crate::prepayments::{self, Prepaid};

const MOST_MINUTES: u32 = 10_000 * 60;

base::id!(CardOfferId, "hof");
base::id!(CardId, "crd");

impl Subject for CardOfferId {
    const TABLE: &'static str = "card_offers";
}

refusals! {
    enum CardRefusal {
        InUse = (409, "card_in_use", "This card pays for a booking that is not over. Cancel that first, or wait for its end.", "这张卡还抵扣着一笔没结束的预订。请先取消那笔预订，或等它结束。"),
    }
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct CardOffer from "card_offers" {
        id: CardOfferId,
        name: Name,
        minutes: u32,
        price: Money,
        #[schema(value_type = Limits)]
        limits: AsJson<Limits>,
        valid_days: Option<u32>,
        version: Version,
        retired: bool,
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CardOfferInput {
    name: Name,
    minutes: u32,
    price: Money,
    #[serde(default)]
    limits: Limits,
    /// How long a card lasts once it is paid for.
    valid_days: Option<u32>,
}

pub fn validate_minutes(minutes: u32) -> Result<()> {
    ensure_valid(
        (1..=MOST_MINUTES).contains(&minutes),
        "minutes",
        "From a minute to 10,000 hours.",
        "应在 1 分钟到 10000 小时之间。",
    )
}

impl CardOfferInput {
    async fn save(&self, tx: &mut Tx, existing: Option<CardOfferId>) -> Result<CardOfferId> {
        let Self { name, minutes, price, limits, valid_days } = self;
        validate_minutes(*minutes)?;
        ensure_positive(*price, "price")?;
        limits.validate(tx).await?;
        limits::validate_valid_days(*valid_days)?;
        tx.save_edit(
            existing,
            "name, minutes, price, limits, valid_days",
            params![name, minutes, price, AsJson(limits), valid_days],
        )
        .await
    }
}

db::record! {
    #[derive(Serialize, ToSchema)]
    pub(super) struct Card from "cards" {
        pub id: CardId,
        pub name: Name,
        minutes: u32,
        pub minutes_left: i64,
        #[schema(value_type = Limits)]
        pub limits: AsJson<Limits>,
        expires_at: Option<Moment>,
    }
}

/// The terms have been validated.
pub async fn issue(
    tx: &mut Tx,
    member: MemberId,
    name: &Name,
    minutes: u32,
    limits: &Limits,
    expires_at: Option<Moment>,
) -> Result<CardId> {
    let (limits, now) = (AsJson(limits), tx.now);
    let sql = "insert into cards (member_id, name, minutes, minutes_left, limits, expires_at, created_at)
               values ($1, $2, $3, $3, $4, $5, $6)";
    tx.insert(sql, params![member, name, minutes, limits, expires_at, now]).await
}

/// The card expires, so that minutes which a later refund gives back are of no use either.
pub(super) async fn take_back(tx: &mut Tx, card: CardId) -> Result<()> {
    let now = tx.now;
    tx.execute("update cards set expires_at = $2 where id = $1", params![card, now]).await?;
    let sql = "select 1 from card_uses join orders on orders.id = order_id where card_id = $1 and standing in ('unpaid', 'open')";
    if tx.exists(sql, params![card]).await? { Err(CardRefusal::InUse.into()) } else { Ok(()) }
}

super::offer_routes! {
    CardOffer, CardOfferId, CardOfferInput, "offers",
    public "/card-offers" => list_card_offers,
    staff "/admin/card-offers" => list_all_card_offers create_card_offer,
    "/admin/card-offers/{id}" => change_card_offer,
    "/admin/card-offers/{id}/retire" => retire_card_offer,
    "/admin/card-offers/{id}/reinstate" => reinstate_card_offer,
}

pub(super) fn routes() -> Routes {
    offer_routes().routes(routes!(list_cards)).routes(routes!(list_member_cards)).routes(routes!(create_card_order))
}

async fn page(call: &Call, member: MemberId, paging: Paging) -> Result<Json<Page<Card>>> {
    let (mut connection, filter) = (call.app.db.read().await?, Filter::default().and("member_id = $", member));
    paging.newest_first(&mut connection, "id", filter, |card: &Card| card.id.key()).await.map(Json)
}

/// Lists the member's hour cards, spent and expired ones too.
#[utoipa::path(get, path = "/cards", tag = "offers", security(("bearer" = [])), params(Paging), responses((status = 200, body = Page<Card>)))]
async fn list_cards(member: Member, paging: Paging) -> Result<Json<Page<Card>>> {
    page(&member, member.id, paging).await
}

/// Lists a member's hour cards.
#[utoipa::path(get, path = "/admin/members/{id}/cards", tag = "offers", params(Paging), responses((status = 200, body = Page<Card>)))]
async fn list_member_cards(
    staff: Staff<can::View>,
    Own(id): Own<MemberId>,
    paging: Paging,
) -> Result<Json<Page<Card>>> {
    page(&staff, id, paging).await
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
        let (list, ids) = id_list(ids.iter().copied());
        let found: Vec<CardDetails> = connection.all(&format!("where order_id in {list}"), &ids).await?;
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
