//! Reading all rows out of either database, and loading them into an empty one of either kind.

use anyhow::{Context, anyhow};
use base::{Result, Value};

use crate::connection::Handle;
use crate::{Connection, Db, Migration, params, sqlite};

/// How many rows go to or come from PostgreSQL at once.
const BATCH: usize = 200;

#[derive(Clone)]
pub struct Table {
    pub name: String,
    pub columns: Vec<String>,
    has_lasting_key: bool,
}

impl Table {
    /// The tables that `migrations` make, each after those that it refers to.
    ///
    /// They are read off a database in memory, so that whatever else shares a PostgreSQL schema is left out.
    pub fn made_by(migrations: &[Migration]) -> Result<Vec<Self>> {
        const TABLES: &str = "select name, sql like '%autoincrement%' from sqlite_schema
                              where type = 'table' and name not like 'sqlite%' order by rowid";
        let read = || {
            let model = rusqlite::Connection::open_in_memory()?;
            migrations.iter().try_for_each(|migration| model.execute_batch(&migration.script(false)))?;
            let mut columns = model.prepare("select name from pragma_table_info(?1)")?;
            let mut tables = model.prepare(TABLES)?;
            let tables = tables.query_map([], |row| {
                let name: String = row.get(0)?;
                let columns = columns.query_map([&name], |column| column.get(0))?.collect::<Result<_, _>>()?;
                Ok(Self { name, columns, has_lasting_key: row.get(1)? })
            });
            tables?.collect::<rusqlite::Result<_>>()
        };
        Ok(read().context("cannot tell which tables the migrations make")?)
    }

    fn column_list(&self) -> String {
        format!("\"{}\"", self.columns.join("\", \""))
    }

    fn insert(&self, rows: usize) -> String {
        let width = self.columns.len();
        let row = |row| Vec::from_iter((1..=width).map(|column| format!("${}", row * width + column))).join(", ");
        let rows = Vec::from_iter((0..rows).map(row)).join("), (");
        format!("insert into {} ({}) values ({rows})", self.name, self.column_list())
    }
}

impl Connection {
    /// Hands each row to `take` as it is read. The connection must be a [`Db::snapshot`].
    pub async fn dump(&mut self, table: &Table, mut take: impl FnMut(Vec<Value<'static>>) -> Result<()>) -> Result<()> {
        let select = format!("select {} from {}", table.column_list(), table.name);
        if let Handle::SqliteReader(reader) = &mut self.0 {
            return reader.run(|reader| {
                let mut statement = reader.prepare(&select)?;
                for row in statement.raw_query().mapped(sqlite::columns) {
                    if let Err(error) = take(row?) {
                        return Ok(Err(error));
                    }
                }
                Ok(Ok(()))
            })?;
        }
        self.script(&format!("declare dump no scroll cursor for {select}")).await?;
        // Statements are cached by their text, together with the shape of their rows.
        let fetch = format!("fetch {BATCH} from dump /* {select} */");
        loop {
            let rows = self.rows(&fetch, params![]).await?;
            let is_last = rows.len() < BATCH;
            rows.into_iter().try_for_each(&mut take)?;
            if is_last {
                return self.script("close dump").await;
            }
        }
    }

    /// The highest key that the table has ever given out, if the database keeps count.
    pub async fn last_key(&mut self, table: &Table) -> Result<Option<i64>> {
        if let Some(sequence) = self.sequence(table).await? {
            self.value(&format!("select last_value from {sequence} where is_called"), params![]).await
        } else if table.has_lasting_key {
            self.value("select seq from sqlite_sequence where name = $1", params![table.name]).await
        } else {
            Ok(None)
        }
    }

    /// The sequence that PostgreSQL takes the table's keys from.
    async fn sequence(&mut self, table: &Table) -> Result<Option<String>> {
        const SQL: &str = "select pg_get_serial_sequence($1, attname) from pg_attribute
                           where attrelid = to_regclass($1) and attidentity <> ''";
        if self.is_postgres() { self.value(SQL, params![table.name]).await } else { Ok(None) }
    }

    /// Statements that take the table's triggers and foreign keys away, each with the one that brings it back.
    async fn guards(&mut self, table: &Table) -> Result<Vec<(String, String)>> {
        let sql = if self.is_postgres() {
            "select format('alter table %s drop constraint %I', conrelid::regclass, conname),
                    format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))
             from pg_constraint where conrelid = to_regclass($1) and contype = 'f'
             union all select 'alter table ' || $1 || ' disable trigger user', 'alter table ' || $1 || ' enable trigger user'"
        } else {
            "select 'drop trigger ' || name, sql from sqlite_schema where type = 'trigger' and tbl_name = $1"
        };
        self.rows(sql, params![table.name]).await
    }
}

/// The one transaction that fills an empty database. Dropping it leaves the database empty.
pub struct Load {
    write: Connection,
    tables: Vec<Table>,
    reinstatements: Vec<String>,
    /// The tables that have been begun, each with the highest key that it had given out.
    begun: Vec<(Table, Option<i64>)>,
    /// The values of rows that have not been inserted yet.
    waiting: Vec<Value<'static>>,
}

impl Db {
    /// Builds the schema that `migrations` make. `None` if the database is not empty.
    pub async fn begin_load(&self, migrations: &[Migration]) -> Result<Option<Load>> {
        let mut write = self.begin_schema_change().await?;
        if write.exists("select 1 from migrations", params![]).await? {
            return Ok(None);
        }
        write.lift_time_limits().await?;
        write.apply(migrations).await?;
        if !write.is_postgres() {
            write.script("pragma defer_foreign_keys = on").await?;
        }
        let (tables, mut reinstatements) = (Table::made_by(migrations)?, Vec::new());
        for table in &tables {
            for (removal, reinstatement) in write.guards(table).await? {
                write.script(&removal).await?;
                reinstatements.push(reinstatement);
            }
        }
        Ok(Some(Load { write, tables, reinstatements, begun: Vec::new(), waiting: Vec::new() }))
    }
}

impl Load {
    /// The rows that follow replace those that the migrations put into this table.
    pub async fn begin_table(&mut self, name: &str, columns: &[String], last_key: Option<i64>) -> Result<()> {
        self.insert_waiting().await?;
        let table = self.tables.iter().find(|table| table.name == name && table.columns == columns);
        let table = table.ok_or_else(|| anyhow!("the migrations make no such table as {name:?}"))?;
        self.write.script(&format!("delete from {}", table.name)).await?;
        self.begun.push((table.clone(), last_key));
        Ok(())
    }

    pub async fn add_row(&mut self, row: Vec<Value<'static>>) -> Result<()> {
        let table = self.begun.last().map(|(table, _)| table).filter(|table| table.columns.len() == row.len());
        let table = table.ok_or_else(|| anyhow!("a row does not fit its table"))?;
        if !self.write.is_postgres() {
            return self.write.execute(&table.insert(1), &row).await.map(drop);
        }
        self.waiting.extend(row.into_iter().map(|value| match value {
            // SQLite stores this character, and PostgreSQL cannot.
            Value::Text(text) if text.contains('\0') => Value::Text(text.replace('\0', "\u{fffd}").into()),
            value => value,
        }));
        if self.waiting.len() == BATCH * table.columns.len() { self.insert_waiting().await } else { Ok(()) }
    }

    async fn insert_waiting(&mut self) -> Result<()> {
        if let Some((table, _)) = self.begun.last().filter(|_| !self.waiting.is_empty()) {
            self.write.execute(&table.insert(self.waiting.len() / table.columns.len()), &self.waiting).await?;
            self.waiting.clear();
        }
        Ok(())
    }

    /// Brings back and verifies the foreign keys, has lasting keys skip `gap` numbers, and applies the rest of
    /// `migrations`. The caller commits.
    pub async fn finish(mut self, gap: i64, migrations: &[Migration]) -> Result<Connection> {
        self.insert_waiting().await?;
        let Self { mut write, reinstatements, begun, .. } = self;
        for reinstatement in reinstatements {
            write.script(&reinstatement).await?;
        }
        if !write.is_postgres()
            && let Some::<String>(table) =
                write.value("select \"table\" from pragma_foreign_key_check limit 1", params![]).await?
        {
            return Err(anyhow!("a row of {table} refers to a row that is missing").into());
        }
        for (table, last_key) in begun {
            let sequence = write.sequence(&table).await?;
            if sequence.is_none() && !table.has_lasting_key {
                continue;
            }
            let highest = write.value(&format!("select max(id) from {}", table.name), params![]).await?;
            let last_key = last_key.max(highest).unwrap_or(0) + if table.has_lasting_key { gap } else { 0 };
            if let Some(sequence) = sequence {
                write.script(&format!("select setval('{sequence}', {}, false)", last_key + 1)).await?;
            } else {
                write.execute("delete from sqlite_sequence where name = $1", params![table.name]).await?;
                write.execute("insert into sqlite_sequence values ($1, $2)", params![table.name, last_key]).await?;
            }
        }
        write.apply(migrations).await?;
        Ok(write)
    }
}
