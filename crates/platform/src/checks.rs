//! The five promises, verified against a database.

use std::fmt::{self, Display};
use std::sync::Arc;

use base::{Id, Result};
use db::{Db, params};
use indicatif::ProgressBar;

use crate::Module;
use crate::jobs::Job;
use crate::journal::Subject;

const RECORDS_SHOWN: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Promise {
    NothingSoldTwice = 1,
    MoneyAccountedFor,
    AcknowledgedSurvives,
    PaidGuestsGetIn,
    ChangesTraced,
}

impl Display for Promise {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::NothingSoldTwice => "nothing is sold twice",
            Self::MoneyAccountedFor => "every fen is accounted for",
            Self::AcknowledgedSurvives => "what was acknowledged survives",
            Self::PaidGuestsGetIn => "a guest who paid gets in, or is told and staff are alerted",
            Self::ChangesTraced => "every change can be traced",
        };
        write!(formatter, "promise {} ({text})", *self as u8)
    }
}

pub struct Check {
    promise: Promise,
    fault: &'static str,
    sql: String,
    name_record: fn(i64) -> String,
}

impl Check {
    /// `sql` selects the ids of the records that have the `fault`.
    pub fn new<I: Id>(promise: Promise, fault: &'static str, sql: impl Into<String>) -> Self {
        Self { promise, fault, sql: sql.into(), name_record: |key| I::from_key(key).to_string() }
    }

    /// Every record that `waiting` selects has a job of kind `J` to move it on.
    pub fn has_job<J: Job>(fault: &'static str, waiting: &str) -> Self {
        let sql = format!("{waiting} except select subject_id from jobs where kind = '{}'", J::KIND);
        Self::new::<J::Subject>(Promise::AcknowledgedSurvives, fault, sql)
    }

    /// Every record's journal starts with its creation, has no gap, and ends in the state that the record is in.
    pub fn journalled<S: Subject>() -> Self {
        let table = S::TABLE;
        let sql = format!(
            "select id from {table} where state <> coalesce((
                 select to_state from journal where subject_table = '{table}' and subject_id = {table}.id
                 order by journal.id desc limit 1), '')
             union
             select subject_id from (
                 select subject_id, from_state, lag(to_state) over (partition by subject_id order by id) as previous
                 from journal where subject_table = '{table}') as steps
             where coalesce(from_state, '') <> coalesce(previous, '')"
        );
        Self::new::<S>(Promise::ChangesTraced, "the journal does not lead to the state", sql)
    }
}

#[derive(Debug)]
pub struct Violation {
    pub promise: Promise,
    pub fault: &'static str,
    pub records: Vec<String>,
}

impl Display for Violation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = &self.records[..self.records.len().min(RECORDS_SHOWN)];
        write!(formatter, "{} is broken: {}: {}", self.promise, self.fault, shown.join(", "))?;
        match self.records.len() - shown.len() {
            0 => Ok(()),
            more => write!(formatter, " and {more} more"),
        }
    }
}

/// Runs every module's checks on one snapshot, so that it is safe beside a running server.
pub async fn run(db: &Db, modules: &[Arc<dyn Module>]) -> Result<Vec<Violation>> {
    run_showing(db, modules, &ProgressBar::hidden()).await
}

/// The same, with a step of `progress` for each check.
pub async fn run_showing(db: &Db, modules: &[Arc<dyn Module>], progress: &ProgressBar) -> Result<Vec<Violation>> {
    let checks = Vec::from_iter(modules.iter().flat_map(|module| module.checks()));
    progress.set_length(checks.len() as u64);
    let mut snapshot = db.snapshot().await?;
    snapshot.lift_time_limits().await?;
    let records = snapshot.faults().await?;
    let mut violations =
        vec![Violation { promise: Promise::AcknowledgedSurvives, fault: "the database reports a fault", records }];
    for Check { promise, fault, sql, name_record } in checks {
        let records = snapshot.column(&sql, params![]).await?.into_iter().map(name_record).collect();
        violations.push(Violation { promise, fault, records });
        progress.inc(1);
    }
    violations.retain(|violation| !violation.records.is_empty());
    violations.sort_by_key(|violation| violation.promise);
    Ok(violations)
}
