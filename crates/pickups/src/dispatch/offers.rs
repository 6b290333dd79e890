//! What a pickup has been offered to whom.

use base::{AsJson, MemberId, Moment, Name, OrderId, Result, words};
use db::{Connection, params};
use platform::http::{Json, Page};
use platform::push::Notice;
use platform::staff::{Own, Staff, can};
use platform::uploads::UploadId;
use platform::{Routes, Tx, routes};
use serde::Serialize;
use utoipa::ToSchema;

use crate::CollectorId;
use crate::collectors::OnRoster;

words! {
    #[schema(as = PickupOfferState)]
    pub enum OfferState {
        Open = "open",
        Accepted = "accepted",
        Declined = "declined",
        /// The pickup was taken or cancelled. If it is handed back, it can be offered to this collector again.
        Withdrawn = "withdrawn",
        /// Accepted, and then handed back or assigned to another.
        GivenUp = "given_up",
    }
}

pub struct Candidate {
    pub collector: CollectorId,
    pub member: MemberId,
    pub distance_m: u32,
    pub by_road: bool,
}

#[derive(Serialize)]
struct OfferNotice {
    order_id: OrderId,
    state: OfferState,
}

impl Notice for OfferNotice {
    const TYPE: &'static str = "offer";
}

/// Those of one order, whose lock guards them.
#[derive(Clone, Copy)]
pub struct Offers(pub OrderId);

impl Offers {
    pub async fn make(self, tx: &mut Tx, candidates: &[Candidate], expires_at: Moment) -> Result<()> {
        for &Candidate { collector, member, distance_m, by_road } in candidates {
            let sql = "insert into pickup_offers (order_id, collector_id, distance_m, by_road, expires_at, state)
                       values ($1, $2, $3, $4, $5, 'open')
                       on conflict (order_id, collector_id) do update set distance_m = $3, by_road = $4, expires_at = $5, state = 'open'";
            tx.queue(sql, params![self.0, collector, distance_m, by_road, expires_at]).await?;
            tx.push(member, OfferNotice { order_id: self.0, state: OfferState::Open });
        }
        Ok(())
    }

    pub async fn withdraw(self, tx: &mut Tx) -> Result<()> {
        let now = tx.now;
        for member in self.open_to(tx, now).await? {
            tx.push(member, OfferNotice { order_id: self.0, state: OfferState::Withdrawn });
        }
        let sql =
            "update pickup_offers set state = 'withdrawn' where order_id = $1 and state = 'open' and expires_at > $2";
        tx.queue(sql, params![self.0, now]).await
    }

    pub async fn open_to(self, connection: &mut Connection, now: Moment) -> Result<Vec<MemberId>> {
        let sql = "select member_id from pickup_offers join collectors on collectors.id = collector_id
                   where order_id = $1 and state = 'open' and expires_at > $2";
        connection.column(sql, params![self.0, now]).await
    }

    /// The state of the collector's offer, and when it lapses.
    pub async fn to(self, tx: &mut Tx, collector: CollectorId) -> Result<Option<(OfferState, Moment)>> {
        let sql = "select state, expires_at from pickup_offers where order_id = $1 and collector_id = $2";
        tx.row(sql, params![self.0, collector]).await
    }

    /// Records how it went with a collector, who may have been assigned without an offer, and tells them.
    pub async fn end(self, tx: &mut Tx, collector: CollectorId, state: OfferState) -> Result<()> {
        let sql = "insert into pickup_offers (order_id, collector_id, by_road, expires_at, state) values ($1, $2, false, $3, $4)
                   on conflict (order_id, collector_id) do update set state = $4";
        let now = tx.now;
        tx.queue(sql, params![self.0, collector, now, state]).await?;
        for member in tx.column("select member_id from collectors where id = $1", params![collector]).await? {
            tx.push(member, OfferNotice { order_id: self.0, state });
        }
        Ok(())
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_pickup_offers)).routes(routes!(list_order_offers))
}

db::record! {
    /// It has nothing that says where the household is.
    #[derive(Serialize, ToSchema)]
    struct PickupOffer from "pickup_offers join pickups using (order_id)" {
        order_id: OrderId,
        distance_m: u32,
        /// Otherwise the distance is a straight line.
        by_road: bool,
        expires_at: Moment,
        bulky: bool,
        #[schema(value_type = Vec<UploadId>)]
        photos: AsJson<Vec<UploadId>>,
        window_start: Option<Moment>,
        window_end: Option<Moment>,
    }
}

/// Lists the offers that the collector can accept, the nearest first.
#[utoipa::path(get, path = "/collector/offers", tag = "collectors", security(("bearer" = [])), responses((status = 200, body = Page<PickupOffer>)))]
async fn list_pickup_offers(caller: OnRoster) -> Result<Json<Page<PickupOffer>>> {
    let clauses = "where pickup_offers.collector_id = $1 and state = 'open' and expires_at > $2 order by distance_m, order_id limit 200";
    let offers = caller.app.db.read().await?.all(clauses, params![caller.collector(), caller.app.clock.now()]).await?;
    Ok(Json(Page::whole(offers)))
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct PickupOfferRecord from "pickup_offers join collectors on collectors.id = collector_id" {
        collector_id: CollectorId,
        collector_name: Option<Name> = "name",
        /// Null if staff assigned it without an offer.
        distance_m: Option<u32>,
        by_road: bool,
        /// One that is still `open` then has lapsed.
        expires_at: Moment,
        state: OfferState,
    }
}

/// Lists the collectors whom a pickup has been offered to, round by round and each round by rank.
#[utoipa::path(get, path = "/admin/orders/{id}/offers", tag = "pickups", responses((status = 200, body = Page<PickupOfferRecord>)))]
async fn list_order_offers(staff: Staff<can::View>, Own(id): Own<OrderId>) -> Result<Json<Page<PickupOfferRecord>>> {
    let clauses = "where order_id = $1 order by expires_at, by_road desc, distance_m, collector_id";
    Ok(Json(Page::whole(staff.app.db.read().await?.all(clauses, params![id]).await?)))
}
