//! Saving, retiring and reinstating the things that owners set up.

use base::{Label, Refusal, Result, Value, words};
use db::params;

use crate::Tx;
use crate::journal::{Entry, Subject};

words! {
    /// What an owner can do to a shop, space, rate plan or device. None is ever deleted.
    pub enum Edit { Create = "created", Change = "changed", Retire = "retired", Reinstate = "reinstated" }
}

impl Tx {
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
        if matches!(edit, Edit::Retire | Edit::Reinstate) {
            let sql = format!("update {} set retired = $1 where id = $2", S::TABLE);
            self.execute(&sql, params![edit == Edit::Retire, subject]).await?;
        }
        let sql = format!("select retired from {} where id = $1", S::TABLE);
        let retired: bool = self.value(&sql, params![subject]).await?.ok_or_else(Refusal::not_found)?;
        let state = Label::new(if retired { "retired" } else { "active" });
        self.catalog_changed();
        self.journal(subject, Entry { event: edit.into(), ..Entry::created(state) }).await
    }
}
