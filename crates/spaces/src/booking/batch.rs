//! A crowd's bookings, checked and written together.
//!
//! It refuses nobody. A booking that meets a rule, a lock, a claim or another of the batch is made alone instead.

use std::collections::HashSet;
use std::sync::Arc;

use axum::http::StatusCode;
use base::Result;
use commerce::orders::{self, Channel, Line};
use db::params;
use platform::Tx;
use platform::batches::Batched;
use platform::http::{Answer, Deferred, Member};

use super::{FreeTime, Terms, claim_end, new_view};
use crate::KIND;
use crate::claims::{self, Claim};
use crate::offer::Offer;
use crate::policy::{Rules, lasting};
use crate::quote::BookingRequest;

/// A priced request that names no discount and has something to pay, so that making it changes no other record.
pub struct Wish {
    call: Deferred,
    offer: Arc<Offer>,
    request: BookingRequest,
    lines: Vec<Line>,
}

impl Wish {
    pub fn new(member: &Member, offer: &Arc<Offer>, request: &BookingRequest, lines: &[Line]) -> Self {
        Self { call: member.deferred(), offer: offer.clone(), request: request.clone(), lines: lines.to_vec() }
    }

    /// It reads only for a shop with safeguards or strict house rules.
    async fn is_admitted(&self, tx: &mut Tx) -> Result<bool> {
        let (member, start, now) = (self.call.member, self.request.start, tx.now);
        self.offer.ensure_admits(tx, member, start).await?;
        self.offer.ensure_clean_by(tx, start, now).await?;
        Ok(!self.offer.needs_review(tx, member, now).await?)
    }

    async fn grant(&self, tx: &mut Tx, free: FreeTime<'_>, rules: &Rules) -> Result<Answer> {
        tx.cause = self.call.cause();
        let terms = Terms {
            member_id: self.call.member,
            channel: Channel::App,
            lines: self.lines.clone(),
            deposit: self.offer.space.plan.0.deposit,
            time_to_pay: lasting(rules.hold_minutes),
        };
        let (order, booking) = free.place(tx, terms).await?;
        let view = new_view(&tx.app, &self.offer, &order, booking)?;
        self.call.answer(tx, StatusCode::CREATED, &view).await
    }
}

impl Batched for Wish {
    async fn write_all(tx: &mut Tx, wishes: &[Self]) -> Result<Vec<Option<Answer>>> {
        let (rules, free_times) = (tx.app.settings::<Rules>(), free_times(tx, wishes).await?);
        tx.begin_bulk(free_times.iter().flatten().count());
        let mut answers = Vec::with_capacity(wishes.len());
        for (wish, free) in wishes.iter().zip(free_times) {
            answers.push(match free {
                Some(free) => Some(wish.grant(tx, free, &rules).await?),
                None => None,
            });
        }
        tx.end_bulk().await.map(|()| answers)
    }
}

/// For each wish that can be granted, its time. No two are for the same member or the same space.
async fn free_times<'a>(tx: &mut Tx, wishes: &'a [Wish]) -> Result<Vec<Option<FreeTime<'a>>>> {
    let (members, spaces): (Vec<_>, Vec<_>) = wishes.iter().map(|wish| (wish.call.member, wish.offer.space.id)).unzip();
    let mut unpaid = orders::vet_members(tx, &members, &KIND).await?;
    let mut locked = HashSet::<_>::from_iter(tx.lock_if_free("spaces", &spaces).await?);
    let ends = Vec::from_iter(wishes.iter().map(|wish| claim_end(&wish.offer, wish.request.stay())));
    let cases = Vec::from_iter(spaces.iter().zip(&ends).map(|(space, end)| params![*space, *end].to_vec()));
    let last_claims = tx.all_for_each::<Claim>(claims::LAST_BEFORE, &cases).await?;

    let (most_unpaid, mut free_times) = (tx.app.settings::<Rules>().most_unpaid as usize, Vec::new());
    for (wish, last_claim) in wishes.iter().zip(last_claims) {
        let (offer, stay) = (&*wish.offer, wish.request.stay());
        let previous_claim_end = last_claim.first().map(|claim| claim.ends_at);
        let is_free = previous_claim_end <= Some(stay.start) && !claims::occupant_can_reach(stay.start, tx.now);
        let is_granted = is_free
            && locked.remove(&offer.space.id)
            && unpaid.remove(&wish.call.member).is_some_and(|unpaid| unpaid < most_unpaid)
            && match wish.is_admitted(tx).await {
                Err(refusal) if refusal.is_refusal() => false,
                outcome => outcome?,
            };
        free_times.push(is_granted.then_some(FreeTime { offer, stay, previous_claim_end }));
    }
    Ok(free_times)
}
