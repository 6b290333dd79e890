//! Pickups as the API shows them.

use base::{Found, FreeText, Location, Moment, Money, Name, Phone, Reason, Result};
use commerce::orders::Order;
use db::{Connection, id_list};
use platform::uploads::UploadId;
use serde::Serialize;
use utoipa::ToSchema;

use super::record::{CancelledBy, PayoutState, Record};
use super::weighing::WeighedItem;
use super::{Event, MACHINE, State};
use crate::CollectorId;
use crate::collectors::Collector;

#[derive(Serialize, ToSchema)]
pub struct PickupDetails {
    /// For a collector, it is null once the pickup is no longer theirs, as are `location` and `note`.
    address: Option<Name>,
    location: Option<Location>,
    /// If so, the collector goes by the address.
    approximate: bool,
    note: Option<FreeText>,
    photos: Vec<UploadId>,
    bulky: bool,
    window_start: Option<Moment>,
    window_end: Option<Moment>,
    /// When it is cancelled unless a collector has taken it.
    give_up_at: Option<Moment>,
    collector: Option<PickupCollector>,
    /// The weighing slip.
    items: Vec<WeighedItem>,
    /// What the household gets. It stands outside `total`.
    payout: Option<Money>,
    /// Set once the pickup is finished.
    payout_state: Option<PayoutState>,
    weighed_at: Option<Moment>,
    /// When the weighing counts as confirmed.
    confirm_by: Option<Moment>,
    /// What the household objected.
    dispute: Option<Reason>,
    /// What staff said when they decided on it.
    answer: Option<Reason>,
    cancelled_by: Option<CancelledBy>,
    /// The household's rating, from 1 to 5.
    stars: Option<u32>,
    comment: Option<FreeText>,
    can_cancel: bool,
}

#[derive(Serialize, ToSchema)]
struct PickupCollector {
    id: CollectorId,
    name: Option<Name>,
    /// Only while the pickup is theirs.
    phone: Option<Phone>,
    ratings: u32,
    /// Of all their ratings together.
    stars: u32,
}

impl State {
    /// Whether the collector and the household can reach each other: from accepting until the weighing is answered.
    pub(super) fn is_with_collector(self) -> bool {
        matches!(self, Self::Accepted | Self::Weighed)
    }
}

impl PickupDetails {
    pub(super) fn new(state: State, record: Record, collector: Option<&Collector>, items: Vec<WeighedItem>) -> Self {
        let collector = collector.map(|&Collector { id, ref name, ref phone, ratings, stars, .. }| PickupCollector {
            id,
            name: name.clone(),
            phone: state.is_with_collector().then(|| phone.clone()),
            ratings,
            stars,
        });
        Self {
            address: Some(record.address),
            location: Some(record.location.0),
            approximate: record.approximate,
            note: record.note,
            photos: record.photos.0,
            bulky: record.bulky,
            window_start: record.window_start,
            window_end: record.window_end,
            give_up_at: record.give_up_at,
            collector,
            items,
            payout: record.payout,
            payout_state: record.payout_state,
            weighed_at: record.weighed_at,
            confirm_by: record.confirm_by,
            dispute: record.dispute,
            answer: record.answer,
            cancelled_by: record.cancelled_by,
            stars: record.stars,
            comment: record.comment,
            can_cancel: MACHINE.allows(state, Event::Cancel),
        }
    }

    pub async fn of_all(connection: &mut Connection, orders: &[&Order]) -> Result<Vec<Self>> {
        let (list, ids) = id_list(orders.iter().map(|order| order.id));
        let records: Vec<Record> = connection.all(&format!("where order_id in {list}"), &ids).await?;
        let mut items: Vec<WeighedItem> =
            connection.all(&format!("where order_id in {list} order by order_id, position"), &ids).await?;
        let collectors: Vec<Collector> =
            connection.all_in("collectors.id", records.iter().filter_map(|record| record.collector_id)).await?;
        let details = |order: &&Order| {
            let record = records.iter().find(|record| record.order_id == order.id).found()?;
            let collector = collectors.iter().find(|collector| Some(collector.id) == record.collector_id);
            let slip = items.extract_if(.., |item| item.order_id == order.id).collect();
            Ok(Self::new(order.state.to_word()?, record.clone(), collector, slip))
        };
        orders.iter().map(details).collect()
    }

    pub(super) fn without_whereabouts(self) -> Self {
        Self { address: None, location: None, note: None, photos: Vec::new(), ..self }
    }
}
