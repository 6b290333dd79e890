//! A member's credit: from 0 to 100, and changed only by adding an entry.

mod api;

pub use api::routes;
use base::{Found, Label, MemberId, Moment, OrderId, Result, days, words};
use db::params;
use platform::Tx;
use platform::jobs::{Job, Run};
use platform::members::{self, FULL_CREDIT, Profile};
use platform::push::Notice;
use serde::Serialize;

use crate::LendingRefusal;
use crate::rules::Rules;

const WEEK: base::Duration = days(7);

words! {
    pub enum CreditReason {
        NoShow = "no_show",
        Overdue = "overdue",
        /// A book was lost or damaged.
        Loss = "loss",
        Blocking = "blocking",
        OnTime = "on_time",
        GoodWeek = "good_week",
        Adjustment = "adjustment",
    }
}

#[derive(Serialize)]
struct CreditNotice {
    credit: i64,
    change: i64,
    reason: CreditReason,
}

impl Notice for CreditNotice {
    const TYPE: &'static str = "credit";
}

async fn current(tx: &mut Tx, member: MemberId) -> Result<i64> {
    tx.value("select credit from members where id = $1", params![member]).await?.found()
}

pub async fn ensure_enough(tx: &mut Tx, member: MemberId, rules: &Rules) -> Result<()> {
    ensure_suffices(current(tx, member).await?, rules)
}

pub fn ensure_suffices(credit: i64, rules: &Rules) -> Result<()> {
    if credit < rules.least_credit.into() { Err(LendingRefusal::LowCredit.into()) } else { Ok(()) }
}

struct Change {
    reason: CreditReason,
    order: Option<OrderId>,
    /// What the rule asks for, and what is to be applied as far as the limits allow. They differ only in a reversal.
    asked: i64,
    points: i64,
    is_reversal: bool,
}

impl Change {
    fn new(reason: CreditReason, points: i64) -> Self {
        Self { reason, order: None, asked: points, points, is_reversal: false }
    }

    /// The only function that changes credit. The caller holds the member's lock.
    async fn apply(self, tx: &mut Tx, member: MemberId) -> Result<()> {
        let (Self { reason, order, asked, points, is_reversal }, before) = (self, current(tx, member).await?);
        let credit = (before + points).clamp(0, FULL_CREDIT.into());
        let (change, now, note) = (credit - before, tx.now, tx.cause.reason.clone());
        tx.execute(
            "insert into credit_entries (member_id, at, reason, asked, change, credit, reversal, order_id, note)
             values ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
            params![member, now, reason, asked, change, credit, is_reversal, order, note],
        )
        .await?;
        if change == 0 {
            return Ok(());
        }
        tx.execute("update members set credit = $2 where id = $1", params![member, credit]).await?;
        let profile = Profile::load(tx, member).await?;
        tx.journal(member, profile.note(Label::new("credit_changed")).reason(reason)).await?;
        let sql = "insert into credit_weeks (member_id, began_at) values ($1, $2) on conflict do nothing";
        if credit < FULL_CREDIT.into() && tx.execute(sql, params![member, now]).await? > 0 {
            tx.schedule::<RestoreCredit>(member, now + WEEK).await?;
        }
        tx.notify(member, &CreditNotice { credit, change, reason })
    }
}

/// Adds the entries that make a loan's points, for each reason, what they should be.
/// A reversal gives back only what was really taken, which near 0 or 100 is less than the rule asked for.
pub async fn bring_to(tx: &mut Tx, member: MemberId, order: OrderId, targets: &[(CreditReason, i64)]) -> Result<()> {
    let sql = "select reason, cast(sum(asked) as bigint), cast(sum(change) as bigint) from credit_entries where order_id = $1 group by reason";
    let so_far: Vec<(CreditReason, i64, i64)> = tx.rows(sql, params![order]).await?;
    for &(reason, target) in targets {
        let (_, asked, applied) = so_far.iter().copied().find(|row| row.0 == reason).unwrap_or((reason, 0, 0));
        let is_reversal = target.abs() < asked.abs();
        let kept = if applied.abs() < target.abs() { applied } else { target };
        let points = if is_reversal { kept - applied } else { target - asked };
        if target != asked {
            Change { reason, order: Some(order), asked: target - asked, points, is_reversal }.apply(tx, member).await?;
        }
    }
    Ok(())
}

/// Rewards each week with nothing owed or overdue, until credit is full.
pub struct RestoreCredit;

impl Job for RestoreCredit {
    const KIND: &'static str = "restore_credit";
    type Subject = MemberId;

    async fn run(run: &Run, member: MemberId) -> Result<()> {
        const LAST_CLEARED: &str = "select max(at) from (
            select began_at as at from credit_weeks where member_id = $1
            union all select coalesce(stopped_at, lost_at) from loans
                      where member_id = $1 and coalesce(stopped_at, lost_at) > due_at and not forgiven
            union all select payments.created_at from orders join payments on order_id = orders.id
                      where member_id = $1 and payments.state = 'succeeded' and payments.created_at > ended_at) as moments";
        const BEHIND_SINCE: &str = "select min(at) from (
            select due_at as at from loans where member_id = $1 and is_open = true and stopped_at is null and due_at < $2
            union all select ended_at from orders where member_id = $1 and due > 0 and standing = 'ended') as moments";
        run.complete(async |tx| {
            members::lock(tx, member).await?;
            let (now, reward) = (tx.now, tx.app.settings::<Rules>().reward_points);
            let mut began_at: Moment = tx.value(LAST_CLEARED, params![member]).await?.found()?;
            let behind_since: Option<Moment> = tx.value(BEHIND_SINCE, params![member, now]).await?;
            while began_at + WEEK <= behind_since.unwrap_or(now) && current(tx, member).await? < FULL_CREDIT.into() {
                Change::new(CreditReason::GoodWeek, reward.into()).apply(tx, member).await?;
                began_at = began_at + WEEK;
            }
            if current(tx, member).await? == i64::from(FULL_CREDIT) {
                return tx.execute("delete from credit_weeks where member_id = $1", params![member]).await.map(drop);
            }
            let began_at = if behind_since.is_some() { now } else { began_at };
            tx.execute("update credit_weeks set began_at = $2 where member_id = $1", params![member, began_at]).await?;
            tx.schedule::<Self>(member, began_at + WEEK).await
        })
        .await
    }
}
