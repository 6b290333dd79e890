//! Jobs that fail, hang, or are left behind by a crash.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use async_trait::async_trait;
use axum::http::HeaderMap;
use base::Result;
use commerce::payments::Payment;
use commerce::providers::{Checkout, Invitation, Notice, Outcome, Provider, Receipt, SendOutcome, Started};
use commerce::refunds::Refund;
use platform::App;
use tokio::sync::RwLock;

use crate::support::*;

/// Every payment is made at once and found by query. Refunds fail or hang as the test wishes.
#[derive(Default)]
struct Moody {
    is_down: AtomicBool,
    hang: RwLock<()>,
    refund_calls: AtomicUsize,
}

#[async_trait]
impl Provider for Moody {
    fn name(&self) -> &'static str {
        "moody"
    }

    async fn start(&self, _: &App, _: &Payment, _: &Invitation) -> Outcome<Started> {
        Ok(Checkout::Sandbox.into())
    }

    async fn query(&self, _: &App, payment: &Payment) -> Result<Option<Receipt>> {
        Ok(Some(Receipt {
            reference: payment.reference(),
            transaction_id: payment.reference(),
            amount: payment.amount,
            is_frozen: false,
        }))
    }

    async fn close(&self, _: &App, _: &Payment) -> Result<()> {
        Ok(())
    }

    async fn refund(&self, _: &App, _: &Payment, _: &Refund) -> Result<SendOutcome> {
        self.refund_calls.fetch_add(1, SeqCst);
        drop(self.hang.read().await);
        if self.is_down.load(SeqCst) {
            Err(anyhow::anyhow!("timed out").into())
        } else {
            Ok(SendOutcome::Confirmed(String::new()))
        }
    }

    async fn read_notice(&self, _: &App, _: &HeaderMap, _: &[u8]) -> Result<Option<Notice>> {
        Ok(None)
    }
}

fn with_a_paid_booking(test: impl AsyncFnOnce(&Sandbox, &Moody, &Caller, &Value)) {
    let provider = Arc::new(Moody::default());
    scenario_with(
        |_, providers| providers.push(provider.clone()),
        async |sandbox| {
            let guest = sandbox.member().await;
            let order = guest.book(&sandbox.space(json!({})).await, "14:00", "16:00").await;
            guest.post(&format!("/orders/{}/payments", id(&order)), json!({"provider": "moody"})).await;
            sandbox.clock("11-03 09:01").await;
            test(sandbox, &provider, &guest, &order).await;
        },
    );
}

#[test]
fn a_failing_job_backs_off_dies_with_an_alert_and_is_retried_by_staff() {
    with_a_paid_booking(async |sandbox, provider, guest, order| {
        provider.is_down.store(true, SeqCst);
        guest.act(order, "cancel").await;
        for (time, calls) in [("09:01:00", 1), ("09:01:04", 1), ("09:01:05", 2), ("09:01:14", 2), ("09:01:15", 3)] {
            sandbox.clock(&format!("11-03 {time}")).await;
            assert_eq!(provider.refund_calls.load(SeqCst), calls, "{time}");
        }
        for hour in 10..20 {
            sandbox.clock(&format!("11-03 {hour}:00")).await;
        }
        assert_eq!(provider.refund_calls.load(SeqCst), 10);
        let alerts = sandbox.alerts("job_dead").await;
        has(&alerts, json!([{"note": "send_refund: timed out", "resolved": false}]));
        assert!(
            items(&sandbox.owner.get("/admin/job-kinds").await)
                .iter()
                .any(|kind| matches(kind, &json!({"kind": "send_refund", "dead": 1})))
        );

        provider.is_down.store(false, SeqCst);
        sandbox.owner.post(&format!("/admin/jobs/{}/retry", alerts[0]["job_id"].as_str().unwrap()), json!({})).await;
        guest.sees(order, json!({"state": "refunded", "refunded": 8000})).await;
        has(&sandbox.alerts("job_dead").await, json!([{"resolved": true}]));
    });
}

#[test]
fn a_provider_that_hangs_holds_up_no_other_kind_of_job() {
    with_a_paid_booking(async |sandbox, provider, guest, order| {
        let hanging = provider.hang.write().await;
        guest.act(order, "cancel").await;
        eventually(json!(1), async || provider.refund_calls.load(SeqCst).into()).await;

        let unpaid = guest.book(&sandbox.space(json!({})).await, "14:00", "16:00").await;
        let abandoned = guest.start_payment(&unpaid).await;
        guest.act(&unpaid, "cancel").await;
        eventually(json!({"payments": [{"id": abandoned["id"], "state": "closed"}]}), async || {
            sandbox.record(&unpaid).await
        })
        .await;

        drop(hanging);
        guest.sees(order, json!({"state": "refunded"})).await;
    });
}

#[test]
fn a_run_whose_lease_was_taken_commits_nothing() {
    with_a_paid_booking(async |sandbox, provider, guest, order| {
        let hanging = provider.hang.write().await;
        guest.act(order, "cancel").await;
        eventually(json!(1), async || provider.refund_calls.load(SeqCst).into()).await;
        sandbox.sql("update jobs set lease = 7 where kind = 'send_refund'").await.unwrap();
        drop(hanging);
        sandbox.run_jobs().await;
        guest.sees(order, json!({"state": "refunding", "refunded": 0})).await;

        sandbox.sql("update jobs set leased_until = 0").await.unwrap();
        sandbox.run_jobs().await;
        guest.sees(order, json!({"state": "refunded", "refunded": 8000})).await;
    });
}

#[test]
fn a_restart_frees_leases_and_never_turns_the_clock_back() {
    scenario(async |sandbox| {
        sandbox.clock("11-03 10:00").await;
        let guest = sandbox.member().await;
        let order = guest.book(&sandbox.space(json!({})).await, "14:00", "16:00").await;
        sandbox.restart("update jobs set lease = 7, leased_until = 99999999999999").await;
        has(&guest.get("/site").await, json!({"now": at("11-03 10:00"), "clock_runs": false}));
        guest.refused(422, "invalid_input", "/sandbox/clock", json!({"to": at("11-03 09:59")})).await;
        sandbox.clock("11-03 10:05").await;
        guest.sees(&order, json!({"state": "expired"})).await;
    });
}
