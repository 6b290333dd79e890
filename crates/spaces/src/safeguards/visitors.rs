//! The people who come to a guarded door, how each was cleared, and staff's answer to those who ask for one.

use base::{Found, Id, MemberId, Moment, Name, OrderId, Phone, Reason, Refusal, Result, ShopId, words};
use commerce::orders::{self, Order};
use db::{Connection, params};
use platform::alerts::AlertKind;
use platform::http::{Answer, Json, Page, Paging};
use platform::identity::faces;
use platform::staff::{Located, Own, Staff, can};
use platform::uploads::InlinePhoto;
use platform::{Routes, Tx, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// After this many faces that do not match, only staff can let somebody in.
const MOST_MISMATCHES: u32 = 3;

pub const ENTRY_REQUESTED: AlertKind =
    AlertKind::new("entry_requested", "A guest at the door waits for approval", "有顾客在门口等待确认");
pub const FACE_MISMATCH: AlertKind =
    AlertKind::new("face_mismatch", "A face at the door does not match", "门口的人脸核验未通过");
pub const SUSPECTED_MINOR: AlertKind =
    AlertKind::new("suspected_minor", "Somebody at the door looks under 18", "门口有疑似未成年人");

base::id!(VisitorId, "vis");

impl Located for VisitorId {
    const SHOPS: &'static str =
        "select shop_id from visitors join orders on orders.id = order_id where visitors.id = $1";
}

words! {
    pub enum Clearance {
        /// Nothing has been decided.
        None = "none",
        Mismatch = "mismatch",
        SuspectedMinor = "suspected_minor",
        Declined = "declined",
        Face = "face",
        Staff = "staff",
    }
}

db::record! {
    /// One person at one booking. The order's lock guards it.
    pub struct Visitor from "visitors" {
        order_id: OrderId,
        member_id: MemberId,
        pub clearance: Clearance,
        pub mismatches: u32,
        /// Set while they wait for staff.
        pub asked_at: Option<Moment>,
        /// When they first passed.
        pub came_at: Option<Moment>,
    }
}

impl Visitor {
    pub async fn of(connection: &mut Connection, order_id: OrderId, member_id: MemberId) -> Result<Self> {
        let known = connection.find("where order_id = $1 and member_id = $2", params![order_id, member_id]).await?;
        let clearance = Clearance::None;
        Ok(known.unwrap_or(Self { order_id, member_id, clearance, mismatches: 0, asked_at: None, came_at: None }))
    }

    pub fn is_cleared(&self) -> bool {
        matches!(self.clearance, Clearance::Face | Clearance::Staff)
    }

    pub fn may_show_face(&self) -> bool {
        matches!(self.clearance, Clearance::None | Clearance::Mismatch) && self.mismatches < MOST_MISMATCHES
    }

    /// Of the alerts about them.
    pub fn cause(&self) -> String {
        format!("{} {}", self.order_id, self.member_id)
    }

    pub async fn save(&self, tx: &mut Tx) -> Result<()> {
        let Self { order_id, member_id, clearance, mismatches, asked_at, came_at } = self;
        let sql = "insert into visitors (order_id, member_id, clearance, mismatches, asked_at, came_at)
                   values ($1, $2, $3, $4, $5, $6)
                   on conflict (order_id, member_id) do update set clearance = $3, mismatches = $4, asked_at = $5, came_at = $6";
        tx.execute(sql, params![order_id, member_id, clearance, mismatches, asked_at, came_at]).await.map(drop)
    }

    /// Ends their wait and its alerts.
    pub async fn decide(&mut self, tx: &mut Tx, order: &Order, clearance: Clearance) -> Result<()> {
        (self.clearance, self.asked_at) = (clearance, None);
        self.save(tx).await?;
        for alert in [ENTRY_REQUESTED, FACE_MISMATCH, SUSPECTED_MINOR] {
            alert.resolve(tx, &self.cause()).await?;
        }
        let event = match clearance {
            Clearance::Face => "face_matched",
            Clearance::Staff => "entry_approved",
            _ => "entry_declined",
        };
        tx.journal(order.id, order.note(event)).await?;
        order.announce(tx)
    }
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_entry_requests))
        .routes(routes!(get_entry_portrait))
        .routes(routes!(approve_entry))
        .routes(routes!(reject_entry))
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct EntryRequest from "visitors join orders on orders.id = visitors.order_id join bookings on bookings.order_id = orders.id
        join spaces on spaces.id = space_id join members on members.id = visitors.member_id" {
        id: VisitorId = "visitors.id",
        order_id: OrderId = "orders.id",
        shop_id: ShopId = "orders.shop_id",
        space_name: Name = "spaces.name",
        #[serde(skip)]
        member_id: MemberId = "members.id",
        phone: Phone,
        name: Option<Name> = "members.name",
        verified: bool = "verified_at is not null",
        /// False for a friend with a door link.
        is_booker: bool = "members.id = orders.member_id",
        clearance: Clearance,
        /// Approving also confirms it, so that the member's face is enough from then on.
        has_new_portrait: bool = "exists (select 1 from face_consents where face_consents.member_id = members.id
            and sealed_portrait is not null and not portrait_confirmed and given_at <= asked_at)",
        /// Null once it is answered.
        asked_at: Option<Moment>,
    }
}

impl EntryRequest {
    async fn load(connection: &mut Connection, id: VisitorId) -> Result<Self> {
        connection.find("where visitors.id = $1", params![id]).await?.found()
    }
}

/// Lists the guests who wait at a door for staff.
#[utoipa::path(get, path = "/admin/entry-requests", tag = "safeguards", params(Paging), responses((status = 200, body = Page<EntryRequest>)))]
async fn list_entry_requests(staff: Staff<can::Operate>, paging: Paging) -> Result<Json<Page<EntryRequest>>> {
    let filter = staff.within("orders.shop_id").and_always("asked_at is not null");
    let mut connection = staff.app.db.read().await?;
    paging
        .newest_first(&mut connection, "visitors.id", filter, |request: &EntryRequest| request.id.key())
        .await
        .map(Json)
}

#[derive(Serialize, ToSchema)]
struct EntryPortrait {
    portrait: Option<InlinePhoto>,
}

/// Shows the portrait that approving would confirm. Each look is logged.
#[utoipa::path(get, path = "/admin/entry-requests/{id}/portrait", tag = "safeguards", responses((status = 200, body = EntryPortrait)))]
async fn get_entry_portrait(staff: Staff<can::Inspect>, Own(id): Own<VisitorId>) -> Result<Json<EntryPortrait>> {
    let look = async |tx: &mut Tx| match EntryRequest::load(tx, id).await? {
        request if request.has_new_portrait => faces::new_portrait(&staff.app, tx, request.member_id).await,
        _ => Ok(None),
    };
    Ok(Json(EntryPortrait { portrait: staff.write(look).await? }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct EntryAnswer {
    reason: Option<Reason>,
}

async fn answer(staff: Staff<can::Operate>, id: VisitorId, input: EntryAnswer, clearance: Clearance) -> Result<Answer> {
    staff
        .because_if_given(input.reason.as_ref())
        .ok(async |tx| {
            let EntryRequest { order_id, member_id, .. } = EntryRequest::load(tx, id).await?;
            let order = orders::lock(tx, order_id).await?;
            let mut visitor = Visitor::of(tx, order_id, member_id).await?;
            let asked_at = visitor.asked_at.ok_or_else(Refusal::wrong_state)?;
            if clearance == Clearance::Staff {
                faces::confirm_portrait(tx, member_id, asked_at).await?;
            }
            visitor.decide(tx, &order, clearance).await?;
            EntryRequest::load(tx, id).await
        })
        .await
}

/// Lets the guest open this booking's doors without a face check or a verified name. A verified minor stays out.
#[utoipa::path(post, path = "/admin/entry-requests/{id}/approve", tag = "safeguards", request_body = EntryAnswer, responses((status = 200, body = EntryRequest)))]
async fn approve_entry(
    staff: Staff<can::Operate>,
    Own(id): Own<VisitorId>,
    Json(input): Json<EntryAnswer>,
) -> Result<Answer> {
    answer(staff, id, input, Clearance::Staff).await
}

/// Keeps the guest out. The booking stands until somebody cancels or refunds it.
#[utoipa::path(post, path = "/admin/entry-requests/{id}/reject", tag = "safeguards", request_body = EntryAnswer, responses((status = 200, body = EntryRequest)))]
async fn reject_entry(
    staff: Staff<can::Operate>,
    Own(id): Own<VisitorId>,
    Json(input): Json<EntryAnswer>,
) -> Result<Answer> {
    answer(staff, id, input, Clearance::Declined).await
}
