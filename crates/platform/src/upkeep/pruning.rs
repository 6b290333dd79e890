//! Deleting rows that have had their day. The ledger, the journal and whatever belongs to an order's story stay.

use base::{Duration, Result, ToValue, Value, days};

use super::UpkeepId;
use crate::jobs::{Job, Run};

/// How many rows one statement looks at, so that no write waits long behind it.
const BATCH: usize = 500;

pub struct Pruning {
    pub table: &'static str,
    /// The columns of its primary key.
    pub key: &'static [&'static str],
    /// Holds for the rows that go. `$1` is the time `kept` ago.
    pub condition: &'static str,
    pub kept: Duration,
}

pub(crate) fn prunings() -> Vec<Pruning> {
    let expired = |table, key| Pruning { table, key, condition: "expires_at < $1", kept: Duration::ZERO };
    vec![
        expired("idempotency", &["id"]),
        expired("sign_in_codes", &["phone"]),
        expired("owner_links", &["hash"]),
        Pruning { condition: "revoked or expires_at < $1", ..expired("tokens", &["id"]) },
        Pruning {
            table: "deliveries",
            key: &["id"],
            condition: "created_at < $1 and state <> 'pending'",
            kept: days(30),
        },
        Pruning { table: "notices", key: &["recipient", "position"], condition: "at < $1", kept: days(90) },
        // An order's alerts are the proof that staff were told.
        Pruning { table: "alerts", key: &["id"], condition: "resolved_at < $1 and order_id is null", kept: days(365) },
    ]
}

impl Pruning {
    /// Walks the table by its key, so it needs no index that every insert would pay for.
    async fn apply(&self, run: &Run) -> Result<()> {
        let Self { table, condition, .. } = self;
        let (key, width, cutoff) = (self.key.join(", "), self.key.len(), run.app.clock.now() - self.kept);
        let cutoff = [cutoff.to_value()];
        let bound = |from: usize| Vec::from_iter((from..from + width).map(|number| format!("${number}"))).join(", ");
        let delete = format!(
            "delete from {table} where ({condition}) and ({key}) >= ({}) and ({key}) <= ({})",
            bound(2),
            bound(2 + width)
        );
        let mut passed: Vec<Value> = Vec::new();
        loop {
            let rest = if passed.is_empty() { "true".into() } else { format!("({key}) > ({})", bound(2)) };
            let select = format!("select {key}, {condition} from {table} where {rest} order by {key} limit {BATCH}");
            let rows: Vec<Vec<Value>> = run.app.db.read().await?.rows(&select, &[&cutoff, &*passed].concat()).await?;
            let mut going = rows.iter().filter(|row| row[width] == Value::Integer(1)).map(|row| &row[..width]);
            if let Some(first) = going.next() {
                let values = [&cutoff, first, going.next_back().unwrap_or(first)].concat();
                run.app.write(&run.cause, async |tx| tx.execute(&delete, &values).await).await?;
            }
            let Some(last) = rows.get(BATCH - 1) else { return Ok(()) };
            passed = last[..width].to_vec();
            // SQLite's reads never wait, so this loop would keep its thread from others.
            tokio::task::yield_now().await;
        }
    }
}

pub(super) struct Prune;

impl Job for Prune {
    const KIND: &'static str = "prune";
    const CONCURRENCY: usize = 1;
    const IS_LONG: bool = true;
    type Subject = UpkeepId;

    async fn run(run: &Run, _: UpkeepId) -> Result<()> {
        for pruning in Vec::from_iter(run.app.modules().iter().flat_map(|module| module.prunings())) {
            pruning.apply(run).await?;
        }
        Ok(())
    }
}
