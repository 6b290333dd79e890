//! Staff look into a loan and say what they found.

use base::{Duration, Found, Moment, OrderId, Reason, Refusal, Result, words};
use commerce::orders::{self, StaffOrder};
use db::params;
use devices::messages::{self, DeviceMessage};
use platform::http::{Answer, Json, Page};
use platform::staff::{Own, Staff, can};
use platform::{Routes, Tx, routes};
use serde::Deserialize;
use utoipa::ToSchema;

use super::losses::PICKUP_CONTESTED;
use super::record::Loss;
use super::{Loan, Record, State};
use crate::cells::{self, Evidence, Opening, OpeningState, Seen};
use crate::copies::{self, BookCopy};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(record_finding)).routes(routes!(list_loan_messages))
}

words! {
    #[schema(as = LoanFinding)]
    pub enum Finding {
        /// The member has the book, though the cabinet never said so.
        Taken = "taken",
        /// The member never had it.
        NotTaken = "not_taken",
        /// It is back: in the cell that was opened for it, or else with the staff.
        Found = "found",
        /// It is not where the member said, so the loan goes on and its fine runs from the due time.
        NotFound = "not_found",
        Lost = "lost",
        Damaged = "damaged",
        /// The member blocked a cell on purpose.
        Blocked = "blocked",
    }
}

impl Record {
    /// Those that staff can record now.
    pub(super) fn findings(&self, phase: State, awaits_report: bool) -> Vec<Finding> {
        use Finding::*;
        let mut findings = match phase {
            State::AwaitingPickup | State::Expired if awaits_report => vec![Taken, NotTaken],
            State::Borrowed | State::Overdue if self.disputed => vec![Found, Lost, Damaged],
            State::Borrowed | State::Overdue => vec![Found, Lost, Damaged, NotTaken],
            State::Returning => vec![Found, NotFound],
            State::ReturnAbnormal if self.lost_at.is_some() => vec![Found, NotFound],
            State::ReturnAbnormal => vec![Found, NotFound, Lost],
            State::Lost => vec![Found],
            State::Returned | State::Settled if self.loss.is_none() => vec![Damaged],
            _ => Vec::new(),
        };
        findings.extend((!self.blocked && (self.opening_id.is_some() || self.tried_return)).then_some(Blocked));
        findings
    }
}

/// Each step locks the order anew, since what is done to its cell comes back to it.
async fn record(tx: &mut Tx, id: OrderId, finding: Finding) -> Result<()> {
    let (mut order, now) = (orders::lock(tx, id).await?, tx.now);
    let loan = Loan::load(tx, &mut order).await?;
    let (opening, copy_id) = (loan.opening(tx).await?, loan.record.copy_id);
    if !loan.record.findings(loan.phase(now)?, opening.as_ref().is_some_and(Opening::is_awaited)).contains(&finding) {
        return Err(Refusal::wrong_state().into());
    }
    tx.journal(id, loan.order.note("finding").reason(finding)).await?;
    PICKUP_CONTESTED.resolve(tx, &id.to_string()).await?;
    match (finding, opening.filter(|_| loan.record.holds_cell)) {
        (Finding::Taken, Some(opening)) => return copies::count(tx, opening.cell_id, None).await,
        (Finding::NotTaken | Finding::Found, Some(opening)) => {
            return copies::count(tx, opening.cell_id, Some(copy_id)).await;
        }
        (Finding::NotFound | Finding::Lost, Some(opening)) => {
            // Something else may be in the cell, so what the cabinet senses still counts.
            let cell = opening.cell_id;
            opening.conclude(tx, OpeningState::Checked, Seen::Nothing, now).await?;
            cells::review(tx, cell, Evidence::Reported).await?;
        }
        _ => {}
    }
    let mut order = orders::lock(tx, id).await?;
    let mut loan = Loan::load(tx, &mut order).await?;
    match (finding, loan.phase(now)?) {
        (Finding::NotTaken, _) => return loan.never_had(tx).await,
        (Finding::NotFound, State::ReturnAbnormal) => return loan.resume(tx).await,
        (Finding::Found, _) => {
            loan.turned_up(tx, now).await?;
            return BookCopy::load(tx, copy_id).await?.apply(tx, copies::Event::Remove).await;
        }
        (Finding::Lost, phase) if phase != State::Lost => loan.lose(tx, Loss::Lost, now).await?,
        (Finding::Damaged, phase) if phase.is_back() => loan.record.loss = Some(Loss::Damaged),
        (Finding::Damaged, _) => loan.lose(tx, Loss::Damaged, now).await?,
        (Finding::Blocked, _) => loan.record.blocked = true,
        _ => {}
    }
    loan.advance(tx).await?;
    loan.order.announce(tx)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct FindingInput {
    /// One of the loan's `findings`.
    finding: Finding,
    reason: Reason,
}

/// Records what staff found out about a loan. Its bill and its member's credit follow.
#[utoipa::path(post, path = "/admin/orders/{id}/findings", tag = "lending", request_body = FindingInput, responses((status = 200, body = StaffOrder)))]
async fn record_finding(
    staff: Staff<can::Operate>,
    Own(id): Own<OrderId>,
    Json(input): Json<FindingInput>,
) -> Result<Answer> {
    staff
        .because(&input.reason)
        .ok(async |tx| {
            record(tx, id, input.finding).await?;
            let order = orders::lock_as_it_stands(tx, id).await?;
            StaffOrder::of(tx, order).await
        })
        .await
}

/// Lists what cabinets sent about a loan's cells, oldest first: from each unlock until the cell's next use.
#[utoipa::path(get, path = "/admin/orders/{id}/messages", tag = "lending", responses((status = 200, body = Page<DeviceMessage>)))]
async fn list_loan_messages(staff: Staff<can::View>, Own(id): Own<OrderId>) -> Result<Json<Page<DeviceMessage>>> {
    let (mut snapshot, mut found) = (staff.app.db.snapshot().await?, Vec::new());
    snapshot.value::<OrderId>("select order_id from loans where order_id = $1", params![id]).await?.found()?;
    let sql = "select device_id, number, first_asked_at, ended_at,
                      (select min(first_asked_at) from openings as later
                       where later.cell_id = openings.cell_id and later.id > openings.id and later.order_id <> $1)
               from openings join cells on cells.id = cell_id where openings.order_id = $1 order by openings.id desc limit 20";
    for (device, channel, from, ended_at, next_use) in
        snapshot.rows::<(_, _, _, Option<Moment>, Option<Moment>)>(sql, params![id]).await?
    {
        let to = next_use
            .zip(ended_at)
            .map_or(Moment::LATEST, |(next_use, ended_at)| ended_at.max(next_use - Duration::from_millis(1)));
        found.extend(messages::about(&mut snapshot, (device, channel), (from, to)).await?);
    }
    found.sort_by_key(|message| message.id);
    found.dedup_by_key(|message| message.id);
    Ok(Json(Page::whole(found)))
}
