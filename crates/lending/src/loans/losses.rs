//! What a member says has gone wrong with a book: one that they borrowed, or one that they came to pick up.

use axum::http::StatusCode;
use base::{Duration, FreeText, Moment, OrderId, Refusal, Result, Word, words};
use commerce::orders::{self, OrderView};
use platform::alerts::{AlertKind, Whereabouts};
use platform::http::{Answer, Json, Member, Path};
use platform::messages::StaffTopic;
use platform::{Routes, Tx, routes};
use serde::Deserialize;
use utoipa::ToSchema;

use super::record::Loss;
use super::{Event, Loan, Record, State};
use crate::cells::{self, OpeningState};
use crate::copies::{self, BookCopy};

/// How long after a pickup a member can say that the book was not as it should be.
const CONTEST_WINDOW: Duration = Duration::from_hours(2);

pub(super) const PICKUP_CONTESTED: AlertKind =
    AlertKind::new("pickup_contested", "A member reports a problem with a book", "会员反映取到的书有问题")
        .under(StaffTopic::Dispute);

pub fn routes() -> Routes {
    Routes::new().routes(routes!(declare_loss)).routes(routes!(contest_pickup))
}

words! {
    #[schema(as = PickupProblem)]
    enum Problem { Empty = "empty", WrongBook = "wrong_book", Damaged = "damaged" }
}

impl Record {
    pub(super) fn can_contest(&self, state: State, now: Moment) -> bool {
        match state {
            State::AwaitingPickup => self.opening_id.is_some(),
            State::Borrowed => {
                !self.tried_return && self.cell_id.is_some() && self.picked_up_at >= Some(now - CONTEST_WINDOW)
            }
            _ => false,
        }
    }
}

impl Loan<'_> {
    /// The caller goes on to [`Loan::advance`].
    pub(super) async fn lose(&mut self, tx: &mut Tx, loss: Loss, at: Moment) -> Result<()> {
        self.apply(tx, Event::Lose).await?;
        (self.record.loss, self.record.lost_at, self.record.stopped_at) = (Some(loss), Some(at), None);
        BookCopy::load(tx, self.record.copy_id).await?.apply(tx, copies::Event::Lose).await
    }

    /// The member never had the book. Whoever last returned it on their word alone has to answer for it.
    pub(super) async fn never_had(&mut self, tx: &mut Tx) -> Result<()> {
        self.apply(tx, Event::Cancel).await?;
        if let Some(mut opening) = self.opening(tx).await? {
            opening.end(tx, OpeningState::Checked).await?;
        }
        let mut at = self.order.whereabouts();
        if self.record.cell_id.is_some() {
            let mut cell = self.cell(tx).await?;
            if std::mem::take(&mut self.record.holds_cell) {
                cell.apply(tx, cells::Event::Empty, None, None).await?;
            }
            at = Whereabouts { order_id: at.order_id, ..cell.whereabouts(tx).await? };
        }
        let record = &mut self.record;
        (record.blameless, record.pickup_code, record.held_until, record.picked_up_at, record.due_at) =
            (true, None, None, None, None);
        self.advance(tx).await?;
        let mut copy = BookCopy::load(tx, self.record.copy_id).await?;
        let Some(previous) = copy.unverified_order_id else { return copy.go_missing(tx, at).await };
        let mut order = orders::lock(tx, previous).await?;
        Loan::load(tx, &mut order).await?.contest_return(tx).await
    }

    async fn contest(&mut self, tx: &mut Tx, Contest { problem, note }: &Contest) -> Result<()> {
        if !self.record.can_contest(self.state()?, tx.now) {
            return Err(Refusal::wrong_state().into());
        }
        let cell = self.cell(tx).await?;
        let said = note.as_ref().map_or_else(|| problem.word().into(), |note| format!("{}: {note}", problem.word()));
        let at = Whereabouts { order_id: Some(self.order.id), note: Some(said), ..cell.whereabouts(tx).await? };
        PICKUP_CONTESTED.relay(tx, &self.order.id.to_string(), at).await?;
        tx.journal(self.order.id, self.order.note("contested").reason(*problem)).await?;
        // Against a sensor or the staff, one member's word is not enough to end a loan. Against another's, it is.
        if *problem == Problem::Damaged || BookCopy::load(tx, self.record.copy_id).await?.unverified_order_id.is_none()
        {
            return Ok(());
        }
        self.never_had(tx).await?;
        let mut cell = self.cell(tx).await?;
        if *problem == Problem::WrongBook && cell.state == cells::State::Free {
            cell.apply(tx, cells::Event::Maintain, None, None).await?;
        }
        Ok(())
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = LossDeclaration)]
struct Declaration {
    loss: Loss,
}

/// Declares a borrowed book lost or damaged. Compensation falls due, on top of any fine.
#[utoipa::path(post, path = "/orders/{id}/declare", tag = "lending", security(("bearer" = [])), request_body = Declaration, responses((status = 200, body = OrderView)))]
async fn declare_loss(member: Member, Path(id): Path<OrderId>, Json(input): Json<Declaration>) -> Result<Answer> {
    orders::act(&member, id, StatusCode::OK, async |tx, order| {
        let (mut loan, now) = (Loan::load(tx, order).await?, tx.now);
        if !loan.phase(now)?.is_out() {
            return Err(Refusal::wrong_state().into());
        }
        loan.lose(tx, input.loss, now).await?;
        loan.advance(tx).await
    })
    .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PickupContest)]
struct Contest {
    problem: Problem,
    note: Option<FreeText>,
}

/// Tells the shop that a cell did not hold the reserved book in good order. If only the last borrower's word said that it
/// was there, this loan is cancelled and their return becomes abnormal. Otherwise staff decide.
#[utoipa::path(post, path = "/orders/{id}/contest", tag = "lending", security(("bearer" = [])), request_body = Contest, responses((status = 200, body = OrderView)))]
async fn contest_pickup(member: Member, Path(id): Path<OrderId>, Json(input): Json<Contest>) -> Result<Answer> {
    orders::act(&member, id, StatusCode::OK, async |tx, order| Loan::load(tx, order).await?.contest(tx, &input).await)
        .await
}
