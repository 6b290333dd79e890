//! A loan as the API shows it.

use std::collections::HashMap;

use base::{Found, Moment, Money, Name, OrderId, Result};
use commerce::orders::Order;
use db::{Connection, id_list, params};
use devices::unlocks::{Progress, UnlockState};
use platform::App;
use platform::uploads::UploadId;
use serde::Serialize;
use utoipa::ToSchema;

use super::disputes::Dispute;
use super::findings::Finding;
use super::pickup::IS_WANTED;
use super::record::Loss;
use super::{Loan, PickupCode, Record, State, penalties};
use crate::cabinets::{CabinetId, Sensing};
use crate::cells::Opening;
use crate::copies::CopyId;
use crate::isbn::Isbn;
use crate::rules::{Rules, Terms};
use crate::titles::TitleId;

db::record! {
    #[derive(Serialize, ToSchema)]
    struct LoanLabels from "loans join titles on titles.id = title_id left join cells on cells.id = cell_id
                            left join cabinets on cabinets.id = loans.cabinet_id" {
        #[serde(skip)]
        order_id: OrderId = "loans.order_id",
        title_id: TitleId,
        title: Name,
        author: Option<Name>,
        isbn: Option<Isbn>,
        cover: Option<UploadId>,
        /// Of the pickup, and then of the latest return. An imported loan has none until it is returned.
        cabinet_id: Option<CabinetId> = "loans.cabinet_id",
        cabinet_name: Option<Name> = "cabinets.name",
        /// How many cells that cabinet has.
        cabinet_cells: Option<u16> = "cell_count",
        sensing: Option<Sensing>,
        cell: Option<u16> = "number",
    }
}

/// What was read about a loan beside its own row.
#[derive(Default)]
struct Surroundings {
    unlock: Option<UnlockState>,
    awaits_report: bool,
    is_wanted: bool,
    dispute: Option<Dispute>,
}

#[derive(Serialize, ToSchema)]
pub struct LoanDetails {
    #[serde(flatten)]
    labels: LoanLabels,
    copy_id: CopyId,
    /// The copy is a member's.
    shared: bool,
    /// The state beneath `disputed`, and otherwise the same as `state`.
    loan_state: State,
    terms: Terms,
    /// What losing or damaging the book costs.
    compensation: Money,
    /// While it awaits pickup.
    pickup_code: Option<PickupCode>,
    held_until: Option<Moment>,
    /// Of the latest time that a cell was opened for it.
    unlock: Option<UnlockState>,
    /// The cabinet has yet to say what came of that.
    awaits_report: bool,
    picked_up_at: Option<Moment>,
    due_at: Option<Moment>,
    returned_at: Option<Moment>,
    loss: Option<Loss>,
    /// It ended, or its door failed, through no fault of the member's.
    blameless: bool,
    /// A full cabinet has earned it extra time, which happens once.
    turned_away: bool,
    /// A cell has been opened for its return. If it is still out, that return did not count.
    tried_return: bool,
    return_photo: Option<UploadId>,
    /// The latest.
    dispute: Option<Dispute>,
    can_renew: bool,
    can_return: bool,
    can_contest: bool,
    can_dispute: bool,
    /// What staff can record now.
    findings: Vec<Finding>,
}

impl LoanDetails {
    fn new(app: &App, order: &Order, record: Record, labels: LoanLabels, around: Surroundings) -> Result<Self> {
        let (rules, now, state) =
            (app.settings_as_of::<Rules>(record.rules_version), app.clock.now(), order.state.to_word()?);
        let (Surroundings { unlock, awaits_report, is_wanted, dispute }, shared) = (around, record.owner_id.is_some());
        let loan_state = if state == State::Disputed { record.resting_state(order.due, now) } else { state };
        Ok(Self {
            labels,
            copy_id: record.copy_id,
            shared,
            loan_state,
            terms: rules.terms(shared),
            compensation: penalties::compensation(rules.terms(shared), record.price),
            held_until: record.held_until,
            unlock,
            awaits_report,
            picked_up_at: record.picked_up_at,
            due_at: record.due_at,
            returned_at: record.returned_at,
            loss: record.loss,
            blameless: record.blameless,
            turned_away: record.turned_away,
            tried_return: record.tried_return,
            can_renew: loan_state == State::Borrowed && record.renewals < rules.renewals && !is_wanted,
            can_return: Loan::can_return(loan_state, record.loss),
            can_contest: record.can_contest(state, now),
            can_dispute: record.has_grounds_for_dispute(state, order.total)
                && !dispute.as_ref().is_some_and(|earlier| earlier.has_decided(order.total)),
            findings: record.findings(loan_state, awaits_report),
            dispute,
            pickup_code: record.pickup_code,
            return_photo: record.photo,
        })
    }

    pub async fn of_new(app: &App, connection: &mut Connection, order: &Order, record: Record) -> Result<Self> {
        let labels = connection.find("where loans.order_id = $1", params![order.id]).await?.found()?;
        Self::new(app, order, record, labels, Surroundings::default())
    }

    pub async fn of_all(app: &App, connection: &mut Connection, orders: &[&Order]) -> Result<Vec<Self>> {
        let (list, ids) = id_list(orders.iter().map(|order| order.id));
        let clauses = format!("where loans.order_id in {list}");
        let (records, labels): (Vec<Record>, Vec<LoanLabels>) =
            (connection.all(&clauses, &ids).await?, connection.all(&clauses, &ids).await?);
        let wanted: Vec<OrderId> =
            connection.column(&format!("select order_id from loans {clauses} and {IS_WANTED}"), &ids).await?;
        let openings: Vec<Opening> =
            connection.all(&format!("where id in (select opening_id from loans {clauses})"), &ids).await?;
        let unlocks = Progress::of_all(connection, openings.iter().map(|opening| opening.unlock_id)).await?;
        let mut disputes = Dispute::latest(connection, orders.iter().map(|order| order.id)).await?;
        let mut records: HashMap<_, _> = records.into_iter().map(|record| (record.order_id, record)).collect();
        let mut labels: HashMap<_, _> = labels.into_iter().map(|labels| (labels.order_id, labels)).collect();
        let details = |order: &&Order| {
            let opening = openings.iter().find(|opening| opening.order_id == Some(order.id));
            let around = Surroundings {
                unlock: opening
                    .and_then(|opening| unlocks.iter().find(|unlock| unlock.id == opening.unlock_id))
                    .map(|unlock| unlock.state()),
                awaits_report: opening.is_some_and(Opening::is_awaited),
                is_wanted: wanted.contains(&order.id),
                dispute: disputes.remove(&order.id),
            };
            Self::new(app, order, records.remove(&order.id).found()?, labels.remove(&order.id).found()?, around)
        };
        orders.iter().map(details).collect()
    }
}
