//! Reading and writing for many records at once.

use std::collections::HashMap;

use anyhow::Context;
use base::{Result, Value};

use super::{Given, Session, Values};
use crate::postgres::for_many;
use crate::postgres::values::arrays;
use crate::{Row, params};

/// The writes of a transaction that makes many records alike.
pub struct Bulk {
    /// How many ids to draw at once.
    records: usize,
    /// Each statement with the values that it waits with. They keep the order of their first use, so that a row
    /// which others refer to still comes first after a read has sent half a record.
    writes: Vec<(String, Vec<Values>)>,
    /// Drawn and not yet used, by table. The next is last.
    ids: HashMap<String, Vec<i64>>,
}

impl Bulk {
    fn new(records: usize) -> Self {
        Self { records, writes: Vec::new(), ids: HashMap::new() }
    }

    pub fn add(&mut self, sql: &str, values: Values) {
        match self.writes.iter_mut().find(|(known, _)| known == sql) {
            Some((_, cases)) => cases.push(values),
            None => self.writes.push((sql.into(), vec![values])),
        }
    }

    fn take(&mut self) -> Vec<(String, Vec<Values>)> {
        let waiting = self.writes.iter_mut().filter(|(_, cases)| !cases.is_empty());
        waiting.map(|(sql, cases)| (sql.clone(), std::mem::take(cases))).collect()
    }
}

impl Session {
    pub fn begin_bulk(&mut self, records: usize) {
        self.bulk.get_or_insert_with(|| Bulk::new(records).into());
    }

    pub async fn end_bulk(&mut self) -> Result<()> {
        self.queue_bulk().await.map(|()| self.bulk = None)
    }

    pub fn is_in_bulk(&self) -> bool {
        self.bulk.is_some()
    }

    pub(super) async fn queue_bulk(&mut self) -> Result<()> {
        for (sql, cases) in self.bulk.as_deref_mut().map(Bulk::take).unwrap_or_default() {
            let statement = self.prepare(&sql).await?;
            match for_many::write(&sql, statement.params()).filter(|_| cases.len() > 1) {
                Some(for_all) => self.push(&for_all, Given::Cases(cases)).await?,
                None => self.queue.extend(cases.into_iter().map(|values| (statement.clone(), Given::One(values)))),
            }
        }
        Ok(())
    }

    /// Queues the `insert` under an id that was drawn beforehand.
    pub async fn insert_in_bulk(&mut self, sql: &str, values: &[Value<'_>]) -> Result<i64> {
        let (table, sql) = for_many::with_id(sql, values.len() + 1).context("not an insert of values")?;
        let id = loop {
            let bulk = self.bulk.as_mut().context("not in bulk")?;
            if let Some(id) = bulk.ids.get_mut(table).and_then(Vec::pop) {
                break id;
            }
            let draw = format!(
                "select nextval((select pg_get_serial_sequence('{table}', 'id')::regclass)) from generate_series(1, $1) order by 1 desc"
            );
            let count = bulk.records.max(1) as i64;
            let ids = self.rows(&draw, params![count]).await?.iter_mut().map(Row::column).collect::<Result<_>>()?;
            self.bulk.as_mut().context("not in bulk")?.ids.insert(table.into(), ids);
        };
        self.queue(&sql, &[values, params![id]].concat()).await.map(|()| id)
    }

    /// The rows that `select` finds in each case.
    pub async fn rows_for_each(&mut self, select: &str, cases: &[Vec<Value<'_>>]) -> Result<Vec<Vec<Row>>> {
        let for_all = for_many::select(select, self.prepare(select).await?.params());
        let mut found = Vec::from_iter(cases.iter().map(|_| Vec::new()));
        for mut row in self.query(&for_all, arrays(cases)).await? {
            found[row.column::<i64>()? as usize - 1].push(row);
        }
        Ok(found)
    }
}
