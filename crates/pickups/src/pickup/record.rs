//! What a pickup has beside its order.

use base::{AsJson, FreeText, Location, Moment, Money, Name, OrderId, Reason, Result, words};
use db::params;
use platform::Tx;
use platform::uploads::UploadId;

use crate::CollectorId;
use crate::materials::PriceListId;

words! {
    #[schema(as = PickupCancelledBy)]
    pub enum CancelledBy { Household = "household", Staff = "staff", NoCollector = "no_collector" }
}

words! {
    pub enum PayoutState { InReview = "in_review", Paid = "paid", Refused = "refused" }
}

db::record! {
    #[derive(Clone)]
    pub struct Record from "pickups" {
        pub order_id: OrderId,
        pub address: Name,
        pub location: AsJson<Location>,
        pub approximate: bool,
        pub note: Option<FreeText>,
        pub photos: AsJson<Vec<UploadId>>,
        pub bulky: bool,
        pub price_list_id: Option<PriceListId>,
        pub window_start: Option<Moment>,
        pub window_end: Option<Moment>,
        pub dispatch_from: Option<Moment>,
        pub next_round_at: Option<Moment>,
        pub give_up_at: Option<Moment>,
        pub collector_id: Option<CollectorId>,
        pub first_accepted_at: Option<Moment>,
        pub late_at: Option<Moment>,
        pub weighed_at: Option<Moment>,
        pub weighed_payout: Option<Money>,
        pub confirm_by: Option<Moment>,
        pub payout: Option<Money>,
        pub payout_state: Option<PayoutState>,
        pub dispute: Option<Reason>,
        pub answer: Option<Reason>,
        pub cancelled_by: Option<CancelledBy>,
        pub stars: Option<u32>,
        pub comment: Option<FreeText>,
    }
}

impl Record {
    pub fn new(order_id: OrderId, address: Name, location: Location) -> Self {
        Self {
            order_id,
            address,
            location: AsJson(location),
            approximate: false,
            note: None,
            photos: AsJson(Vec::new()),
            bulky: false,
            price_list_id: None,
            window_start: None,
            window_end: None,
            dispatch_from: None,
            next_round_at: None,
            give_up_at: None,
            collector_id: None,
            first_accepted_at: None,
            late_at: None,
            weighed_at: None,
            weighed_payout: None,
            confirm_by: None,
            payout: None,
            payout_state: None,
            dispute: None,
            answer: None,
            cancelled_by: None,
            stars: None,
            comment: None,
        }
    }

    pub async fn insert(&self, tx: &mut Tx) -> Result<()> {
        tx.queue(
            "insert into pickups (order_id, address, location, note, photos, bulky, price_list_id, window_start, window_end,
                                  dispatch_from, next_round_at, give_up_at, approximate)
             values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)",
            params![
                self.order_id, self.address, self.location, self.note, self.photos, self.bulky, self.price_list_id,
                self.window_start, self.window_end, self.dispatch_from, self.next_round_at, self.give_up_at, self.approximate
            ],
        ).await
    }

    pub async fn save(&self, tx: &mut Tx) -> Result<()> {
        tx.queue(
            "update pickups set dispatch_from = $2, next_round_at = $3, give_up_at = $4, collector_id = $5, first_accepted_at = $6,
                 late_at = $7, weighed_at = $8, weighed_payout = $9, confirm_by = $10, payout = $11, payout_state = $12,
                 dispute = $13, answer = $14, cancelled_by = $15, stars = $16, comment = $17
             where order_id = $1",
            params![
                self.order_id, self.dispatch_from, self.next_round_at, self.give_up_at, self.collector_id,
                self.first_accepted_at, self.late_at, self.weighed_at, self.weighed_payout, self.confirm_by, self.payout,
                self.payout_state, self.dispute, self.answer, self.cancelled_by, self.stars, self.comment
            ],
        ).await
    }
}
