//! Hour cards: time that is bought ahead and spent over several orders.

mod buying;

use base::{AsJson, Id, MemberId, Moment, Money, Name, Result, ensure_valid, refusals};
pub use buying::CardOrders;
use db::params;
use platform::http::{Call, Filter, Json, Member, Page, Paging};
use platform::journal::Subject;
use platform::staff::{Own, Staff, can};
use platform::{Routes, Tx, Version, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Limits, ensure_positive, limits};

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
    offer_routes().routes(routes!(list_cards)).routes(routes!(list_member_cards)).merge(buying::routes())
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
