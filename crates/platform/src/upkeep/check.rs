//! `wuren check`, run by the server.

use base::{AsJson, Moment, Result};
use db::params;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::UpkeepId;
use crate::alerts::{AlertKind, Whereabouts};
use crate::jobs::{Job, Run};
use crate::{checks, heavy};

const CHECK_FAILED: AlertKind =
    AlertKind::new("check_failed", "The check of the records found a fault", "数据核查发现了问题");

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = Violation)]
pub(super) struct Finding {
    /// From 1 to 5.
    promise: u8,
    /// How many records break it.
    records: usize,
    /// What `wuren check` prints.
    detail: String,
}

pub(super) struct CheckPromises;

impl Job for CheckPromises {
    const KIND: &'static str = "check_promises";
    const CONCURRENCY: usize = 1;
    const IS_LONG: bool = true;
    type Subject = UpkeepId;

    async fn run(run: &Run, _: UpkeepId) -> Result<()> {
        let (app, began) = (run.app.clone(), Moment::real());
        let violations = heavy::apart(async move { checks::run(&app.db, app.modules()).await }).await?;
        let findings = Vec::from_iter(violations.iter().map(|violation| Finding {
            promise: violation.promise as u8,
            records: violation.records.len(),
            detail: violation.to_string(),
        }));
        let note = Vec::from_iter(findings.iter().map(|finding| &*finding.detail)).join("\n");
        run.complete(async |tx| {
            let sql = "update upkeep set checked_at = $1, violations = $2";
            tx.execute(sql, params![began, AsJson(&findings)]).await?;
            if findings.is_empty() {
                return CHECK_FAILED.resolve(tx, "").await;
            }
            CHECK_FAILED.raise(tx, "", Whereabouts { note: Some(note.clone()), ..<_>::default() }).await
        })
        .await
    }
}
