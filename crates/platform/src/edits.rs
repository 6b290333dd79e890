//! Saving, retiring and reinstating the things that owners set up.

use axum::http::{HeaderMap, header};
use base::{Found, Label, Phrase, Refusal, Result, Value, refusals, stored_as, words};
use db::params;
use serde::Serialize;
use utoipa::ToSchema;

use crate::Tx;
use crate::journal::{Entry, Subject};

words! {
    /// What an owner can do to a shop, space, rate plan, device, offer or account. None is ever deleted.
    pub enum Edit { Create = "created", Change = "changed", Retire = "retired", Reinstate = "reinstated" }
}

/// Rises with every edit. Send it as `If-Match` with the next, which is then refused if another came between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, ToSchema)]
pub struct Version(u32);

stored_as!(Version, u32);

refusals! {
    enum EditRefusal {
        Stale = (412, "stale_version", "Somebody else has changed this since you opened it. Please load it again.",
            "你打开之后，其他人修改过这里的内容，请重新加载。"),
    }
}

impl Version {
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    pub(crate) fn in_header(headers: &HeaderMap) -> Result<Option<Self>> {
        let Some(tag) = headers.get(header::IF_MATCH).filter(|&tag| tag != "*") else { return Ok(None) };
        let version = tag.to_str().ok().and_then(|tag| tag.trim_matches('"').parse().ok()).map(Self);
        let detail = Phrase::new(
            "If-Match holds the version that was read, such as \"3\".",
            "If-Match 应为读取到的版本号，例如 \"3\"。",
        );
        version.map(Some).ok_or_else(|| Refusal::invalid("If-Match", detail).into())
    }
}

fn state(is_retired: bool) -> Label {
    Label::new(if is_retired { "retired" } else { "active" })
}

impl Entry {
    /// Something other than an edit that happened to a thing which owners set up.
    pub fn beside_edits(event: &'static str, is_retired: bool) -> Self {
        Self::note(Label::new(event), state(is_retired))
    }
}

impl Tx {
    /// Refuses an edit that was made from another version than `current`, whose record the caller has locked.
    pub fn ensure_based_on(&self, current: Version) -> Result<()> {
        if self.cause.based_on.is_none_or(|version| version == current) {
            Ok(())
        } else {
            Err(EditRefusal::Stale.into())
        }
    }

    /// Writes `values` to `columns` of the `existing` record, or of a new one, and journals the edit.
    pub async fn save_edit<S: Subject>(
        &mut self,
        existing: Option<S>,
        columns: &str,
        values: &[Value<'_>],
    ) -> Result<S> {
        let placeholders: Vec<_> = (1..=values.len()).map(|number| format!("${number}")).collect();
        let table = S::TABLE;
        let Some(id) = existing else {
            let sql = format!("insert into {table} ({columns}) values ({})", placeholders.join(", "));
            let id = self.insert(&sql, values).await?;
            return self.record_edit(id, Edit::Create).await.map(|()| id);
        };
        let assignments = columns.split(',').zip(&placeholders).map(|(column, value)| format!("{column} = {value}"));
        let assignments = Vec::from_iter(assignments).join(",");
        let sql = format!("update {table} set {assignments} where id = ${}", values.len() + 1);
        self.execute(&sql, &[values, params![id]].concat()).await?;
        self.record_edit(id, Edit::Change).await.map(|()| id)
    }

    /// Journals an edit to something that owners set up, applying it too if it retires or reinstates.
    pub async fn record_edit<S: Subject>(&mut self, subject: S, edit: Edit) -> Result<()> {
        let table = S::TABLE;
        if edit != Edit::Create {
            let retired = matches!(edit, Edit::Retire | Edit::Reinstate).then_some(edit == Edit::Retire);
            let sql = format!(
                "update {table} set version = version + 1, retired = coalesce($2, retired) where id = $1 returning version - 1"
            );
            let edited = self.value(&sql, params![subject, retired]).await?.found()?;
            self.ensure_based_on(edited)?;
        }
        let retired =
            self.exists(&format!("select 1 from {table} where id = $1 and retired"), params![subject]).await?;
        self.catalog_changed();
        self.journal(subject, Entry { event: edit.into(), ..Entry::created(state(retired)) }).await
    }
}
