//! Moving in from another system: a table is read, tried against the database, and kept whole or not at all.

mod api;
mod header;
mod kind;
mod lookup;
mod memory;
mod report;

pub(crate) use api::routes;
use base::{Error, Language, Phrase, Refusal, Result};
pub use encoding_rs::Encoding;
use header::Table;
use indicatif::ProgressBar;
pub use kind::{Cells, Column, ImportKind, Importable, Row};
pub use lookup::{named, shop_named, space_kind};
use memory::Memory;
pub use report::{Fault, Report, Status};

use crate::installation::Currency;
pub use crate::tables::parse::{Hours, Parse, Parsed, PercentOff, fold};
pub use crate::tables::read::MOST_BYTES;
use crate::tables::{Cell, read};
use crate::{App, Tx};

/// An import is one transaction, and on SQLite every other write waits for it.
pub const MOST_ROWS: usize = 20_000;

pub const PHONE_HEADINGS: [&str; 9] =
    ["Phone", "手机号", "Phone number", "Mobile", "手机", "手机号码", "电话", "联系电话", "会员手机号"];

/// Every kind that the product's modules can import.
pub fn kinds(app: &App) -> impl Iterator<Item = ImportKind> {
    app.modules().iter().flat_map(|module| module.imports())
}

/// A file whose cells have been read, and which has not met the database yet.
pub struct Import {
    kind: ImportKind,
    ignored_columns: Vec<String>,
    ignored_sheets: Vec<String>,
    rows: Vec<ReadRow>,
}

struct ReadRow {
    number: u32,
    /// One for each of the kind's columns, like `values`.
    texts: Vec<String>,
    values: Vec<Cell>,
    faults: Vec<Refusal>,
}

impl Import {
    /// Takes processor time in proportion to the file, so a server calls it in a [`Lane`](crate::heavy::Lane).
    pub fn read(currency: &Currency, kind: ImportKind, file: &[u8], encoding: &'static Encoding) -> Result<Self> {
        let grids = read::grids(file, encoding, header::MOST_LINES)?;
        let Table { rows, ignored_columns, ignored_sheets } = header::find_table(grids, kind.columns, currency)?;
        let read_row = |header::TableRow { number, texts, fault }| {
            let mut faults = Vec::from_iter(fault);
            let is_aligned = faults.is_empty();
            let values = kind.columns.iter().zip(&texts).map(|(column, text)| {
                (column.parse)(text, currency).unwrap_or_else(|advice| {
                    faults.extend(is_aligned.then(|| Refusal::invalid(column.key, advice)));
                    Cell::text(text)
                })
            });
            ReadRow { number, values: values.collect(), texts, faults }
        };
        Ok(Self { kind, ignored_columns, ignored_sheets, rows: rows.into_iter().map(read_row).collect() })
    }

    /// Applies every row, and undoes them all if one is at fault or this is a dry run.
    /// So a preview meets exactly the refusals that the real run would.
    pub async fn run(
        &self,
        tx: &mut Tx,
        is_dry_run: bool,
        language: Language,
        progress: &ProgressBar,
    ) -> Result<Report> {
        progress.set_length(self.rows.len() as u64);
        progress.set_position(0);
        let mut report = Report::new(self, language);
        let outcome = tx
            .step(async |tx| {
                let mut memory = Memory::new(self);
                for row in &self.rows {
                    let outcome = match row.faults.is_empty() {
                        true => self.apply(tx, &mut memory, row).await,
                        false => Ok(Status::Invalid),
                    };
                    match outcome {
                        Ok(status) => report.add(row, status, &row.faults, &tx.app.currency),
                        Err(Error::Refused(fault)) => report.add(row, Status::Invalid, &[*fault], &tx.app.currency),
                        Err(error) => return Err(error),
                    }
                    progress.inc(1);
                }
                // Refusing is how a step is undone.
                if is_dry_run || !report.errors.is_empty() { Err(Refusal::wrong_state().into()) } else { Ok(()) }
            })
            .await?;
        match outcome {
            Err(error) if !error.is_refusal() => Err(error),
            _ => Ok(Report { applied: outcome.is_ok(), ..report }),
        }
    }

    async fn apply(&self, tx: &mut Tx, memory: &mut Memory, row: &ReadRow) -> Result<Status> {
        if !memory.remember(tx, self.kind, row).await? {
            return Ok(Status::Unchanged);
        }
        (self.kind.apply)(tx, &row.texts).await
    }
}

/// A refusal of one cell of a row. `column` is the name of its field.
pub fn fault(column: &str, english: impl Into<String>, chinese: impl Into<String>) -> Error {
    Refusal::invalid(column, Phrase::new(english.into(), chinese.into())).into()
}

/// Turns a use case's refusal into one of the cell in `column`.
pub fn blame(column: &str) -> impl Fn(Error) -> Error {
    move |error| match error {
        Error::Refused(refusal) => Refusal::invalid(column, refusal.detail).into(),
        other => other,
    }
}
