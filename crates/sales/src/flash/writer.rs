//! The one task of a desk. It writes the orders of admissions in batches, and looks after the gate.

use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use base::{Error, Label, MemberId, Result};
use commerce::orders;
use db::id_list;
use foldhash::HashMap;
use platform::http::Answer;
use platform::{Actor, App, Cause, Tx, auth};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, timeout_at};

use super::api::{RETRY, TicketView};
use super::desk::{Desk, Waiting};
use super::{Listing, Strategy, strategies};
use crate::gate::Admission;
use crate::stocks::Counter;
use crate::{BUSY, KIND, Sales};

/// Everything else that writes waits for a batch.
const BATCH: usize = 128;
const UPKEEP_EVERY: Duration = Duration::from_secs(1);
/// As long as a ticket lasts, since the gate has the code of its failure.
const IDLE_LIFE: Duration = Duration::from_secs(30 * 60);
const SWEPT_AT_ONCE: usize = 500;

pub async fn serve(app: App, desk: Arc<Desk>, mut waiting: UnboundedReceiver<Waiting>) {
    let sale = &desk.listing.sale;
    let has_gate = matches!(sale.strategy, Strategy::Gate | Strategy::Queue);
    let depth = metrics::gauge!("wuren_sale_queue_depth", "sale" => sale.id.to_string());
    let report = |error: &Error| tracing::error!(sale = %sale.id, "{error}");
    if has_gate {
        auth::remember_members(&app).await.inspect_err(report).ok();
    }
    let (mut upkeep_at, mut used_at) = (Instant::now(), Instant::now());
    while !app.stopping.is_cancelled() {
        if Instant::now() >= upkeep_at {
            if has_gate {
                keep_up(&app, &desk).await.inspect_err(report).ok();
                depth.set(desk.gate.depth().await as f64);
            }
            if desk.save_requests(&app).await.inspect_err(report).ok() != Some(0) {
                used_at = Instant::now();
            } else if used_at.elapsed() > IDLE_LIFE && app.module::<Sales>().desks.close(&desk) {
                return;
            }
            upkeep_at = Instant::now() + UPKEEP_EVERY;
        }
        if !(has_gate && write_next(&app, &desk, &mut waiting).await) {
            app.stopping.run_until_cancelled(timeout_at(upkeep_at, desk.work.notified())).await;
        }
    }
    desk.save_requests(&app).await.inspect_err(report).ok();
}

/// Follows what other servers have written, and gives back the admissions of one that died.
async fn keep_up(app: &App, desk: &Desk) -> Result<()> {
    desk.gate.return_to_redis();
    desk.catch_up(app).await?;
    loop {
        let overdue = desk.gate.oldest(SWEPT_AT_ONCE).await.into_iter().filter(|admission| admission.is_overdue(app));
        let failures = Vec::from_iter(overdue.map(|admission| (admission.id, RETRY)));
        if !failures.is_empty() {
            desk.gate.withdraw(&failures).await;
            desk.batches.send_modify(|count| *count += 1);
        }
        if failures.len() < SWEPT_AT_ONCE {
            return Ok(());
        }
    }
}

/// Returns whether there was anything to write.
async fn write_next(app: &App, desk: &Desk, waiting: &mut UnboundedReceiver<Waiting>) -> bool {
    let writing = desk.writing.lock().await;
    let (batch, requests): (Vec<_>, Vec<_>) = match desk.listing.sale.strategy {
        Strategy::Queue => (desk.gate.take(BATCH).await, Vec::new()),
        _ => std::iter::from_fn(|| waiting.try_recv().ok()).take(BATCH).unzip(),
    };
    if batch.is_empty() {
        return false;
    }
    let outcomes = app.write(&Cause::new(Actor::System), async |tx| write_batch(tx, &desk.listing, &batch).await).await;
    let outcomes = outcomes.unwrap_or_else(|error| {
        tracing::error!(sale = %desk.listing.sale.id, "{error}");
        batch.iter().map(|_| Err(BUSY.into())).collect()
    });
    let failed = batch
        .iter()
        .zip(&outcomes)
        .filter_map(|(admission, outcome)| Some((admission.id, code_of(outcome.as_ref().err()?))));
    let failures = Vec::from_iter(failed);
    if !failures.is_empty() {
        desk.gate.withdraw(&failures).await;
    }
    drop(writing);
    for (request, outcome) in requests.into_iter().zip(outcomes) {
        request.send(outcome).ok();
    }
    if desk.catch_up(app).await.is_err() {
        desk.distrust_gate();
    }
    desk.batches.send_modify(|count| *count += 1);
    true
}

#[derive(Clone, Copy)]
enum Steps {
    /// An order that fails after it has been vetted fails them all.
    OneForAll,
    OneForEach,
}

/// An admission that fails costs the others nothing. Steps are dear and that is rare, so the first try has only one.
async fn write_batch(tx: &mut Tx, listing: &Listing, batch: &[Admission]) -> Result<Vec<Result<Answer>>> {
    let (list, members) = id_list(batch.iter().map(|admission| admission.call.member));
    tx.lock(&format!("select 1 from members where id in {list} order by id"), &members).await?;
    let counter = Counter::lock(tx, listing.sale.stock_id).await?;
    match tx.step(async |tx| write_orders(tx, listing, counter, batch, Steps::OneForAll).await).await? {
        Ok(outcomes) => Ok(outcomes),
        Err(_) => write_orders(tx, listing, counter, batch, Steps::OneForEach).await,
    }
}

async fn write_orders(
    tx: &mut Tx,
    listing: &Listing,
    mut counter: Counter,
    batch: &[Admission],
    steps: Steps,
) -> Result<Vec<Result<Answer>>> {
    let (mut outcomes, mut cleared) = (Vec::new(), HashMap::default());
    // What is free is sold at once, which changes more than its own rows.
    if matches!(steps, Steps::OneForAll) && tx.app.db.has_many_writers() && listing.sale.price.is_positive() {
        cleared = clear_all(tx, &counter, batch).await?;
        tx.begin_bulk(batch.len());
    }
    for admission in batch {
        tx.cause = admission.call.cause();
        let (mut moved, taken) = (counter, cleared.remove(&admission.call.member));
        let mut write = async |tx: &mut Tx| match vet(tx, &counter, admission, taken).await {
            Err(refusal) if refusal.is_refusal() => Ok(Err(refusal)),
            Err(error) => Err(error),
            Ok(()) => write_order(tx, listing, &mut moved, admission).await.map(Ok),
        };
        let outcome = match steps {
            Steps::OneForAll => write(tx).await?,
            Steps::OneForEach => tx.step(write).await?.flatten(),
        };
        match (&outcome, &admission.ticket) {
            (Ok(_), _) => counter = moved,
            (Err(error), Some(ticket)) => {
                if !error.is_refusal() {
                    tracing::error!(trace = %tx.cause.trace_id, "{error}");
                }
                tx.notify(
                    admission.call.member,
                    &TicketView::queued(ticket.clone(), listing.sale.id).failed(code_of(error)),
                )?;
            }
            (Err(_), None) => {}
        }
        outcomes.push(outcome);
    }
    tx.end_bulk().await?;
    counter.save(tx).await.map(|()| outcomes)
}

/// The members who may order, with how much of their allowance they had used before the batch.
async fn clear_all(tx: &mut Tx, counter: &Counter, batch: &[Admission]) -> Result<HashMap<MemberId, i64>> {
    let members = Vec::from_iter(batch.iter().map(|admission| admission.call.member));
    let cleared = Vec::from_iter(orders::vet_members(tx, &members, &KIND).await?.into_keys());
    let taken = counter.taken_by(tx, &cleared).await?;
    Ok(cleared.into_iter().zip(taken).collect())
}

/// `taken` is known for the first admission of a member whom [`clear_all`] has cleared.
async fn vet(tx: &mut Tx, counter: &Counter, admission: &Admission, taken: Option<i64>) -> Result<()> {
    if admission.is_overdue(&tx.app) {
        return Err(BUSY.into());
    }
    match taken {
        Some(taken) => counter.ensure_covers(taken, admission.quantity),
        None => strategies::vet(tx, counter, admission.call.member, admission.quantity).await,
    }
}

async fn write_order(tx: &mut Tx, listing: &Listing, counter: &mut Counter, admission: &Admission) -> Result<Answer> {
    let Admission { id, quantity, call, ticket, .. } = admission;
    let (order_id, order) = listing.place(tx, counter, call.member, *quantity, Some(*id)).await?;
    let Some(ticket) = ticket else { return call.answer(tx, StatusCode::CREATED, &order).await };
    let queued = TicketView::queued(ticket.clone(), listing.sale.id);
    let answer = call.answer(tx, StatusCode::ACCEPTED, &queued).await?;
    tx.notify(call.member, &queued.succeeded(order_id)).map(|()| answer)
}

/// What a ticket reads after this error.
fn code_of(error: &Error) -> Label {
    match error {
        Error::Refused(refusal) if refusal.status < 500 => Label::new(refusal.code),
        _ => RETRY,
    }
}
