//! Pending attempts are queried until they are paid or closed.

use base::{Duration, Money, Result, minutes, seconds};
use db::params;
use platform::Tx;
use platform::jobs::{Job, Run};

use super::{ATTEMPT_LASTS, Payment, PaymentId, PaymentState, Verdict, take_receipt};
use crate::orders::Order;

pub const FIRST_QUERY: Duration = seconds(15);
const LONGEST_BETWEEN_QUERIES: Duration = minutes(5);

/// Has the order's open attempts closed at their providers, after this commit.
pub(crate) async fn close_attempts(tx: &mut Tx, order: &Order) -> Result<()> {
    let now = tx.now;
    for id in tx.column("select id from payments where order_id = $1 and state = 'pending'", params![order.id]).await? {
        tx.schedule::<WatchPayment>(id, now).await?;
    }
    Ok(())
}

/// Asks the provider about a pending attempt, in case its notice was lost, and closes one that is no longer wanted.
pub(crate) struct WatchPayment;

impl Job for WatchPayment {
    const KIND: &'static str = "watch_payment";
    type Subject = PaymentId;

    async fn run(run: &Run, id: PaymentId) -> Result<()> {
        let app = &run.app;
        let payment = Payment::load(&mut app.db.read().await?, id).await?;
        if payment.state != PaymentState::Pending {
            return Ok(());
        }
        let sql = "select due from orders where id = $1";
        let due: Option<Money> = app.db.read().await?.value(sql, params![payment.order_id]).await?;
        let (provider, age) = (payment.provider(app)?, app.clock.now() - payment.created_at);

        let is_unwanted = due != Some(payment.amount) || age >= ATTEMPT_LASTS;
        let closed = if is_unwanted { provider.close(app, &payment).await } else { Ok(()) };
        // Asked after closing, so that no money can slip in between the two, and even if closing failed.
        if let Some(receipt) = provider.query(app, &payment).await?
            && matches!(take_receipt(app, &run.cause, &*provider, &receipt).await?, Verdict::Applied | Verdict::Known)
        {
            return Ok(());
        }
        closed?;
        run.complete(async |tx| {
            if !is_unwanted {
                let next = tx.now + age.clamp(FIRST_QUERY, LONGEST_BETWEEN_QUERIES);
                return tx.schedule::<Self>(id, next).await;
            }
            super::close(tx, id).await
        })
        .await
    }
}
