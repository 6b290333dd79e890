//! What an import read, and what became of it.

use base::{Language, Phrase, Refusal, Result, words};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Column, Import, ImportKind, ReadRow};
use crate::installation::Currency;

/// How much of a value a message quotes.
const LONGEST_QUOTE: usize = 60;

words! {
    #[schema(as = ImportStatus)]
    pub enum Status { New = "new", Unchanged = "unchanged", Invalid = "invalid" }
}

#[derive(Serialize, ToSchema)]
#[schema(as = ImportReport)]
pub struct Report {
    /// False after a dry run.
    pub applied: bool,
    pub columns: Vec<ImportColumn>,
    /// Headings in the file that were not understood, and the letters of columns that have none. They are not imported.
    pub ignored_columns: Vec<String>,
    /// The workbook's other sheets that have anything in them.
    pub ignored_sheets: Vec<String>,
    /// The first 200.
    pub rows: Vec<ImportRow>,
    pub counts: ImportCounts,
    /// The first 200.
    pub errors: Vec<Fault>,
    #[serde(skip)]
    pub(super) language: Language,
}

#[derive(Serialize, ToSchema)]
pub struct ImportColumn {
    pub key: &'static str,
    pub title: String,
    pub required: bool,
    /// How to fill it in.
    pub advice: String,
}

impl ImportColumn {
    pub(super) fn all_of(kind: ImportKind, language: Language) -> Vec<Self> {
        let describe = |column: &Column| Self {
            key: column.key,
            title: column.title().in_language(language).into(),
            required: column.is_required,
            advice: (column.advice)().in_language(language).into(),
        };
        kind.columns.iter().map(describe).collect()
    }
}

#[derive(Serialize, ToSchema)]
pub struct ImportRow {
    /// As a spreadsheet numbers it.
    pub row: u32,
    pub status: Status,
    /// As they were understood, one for each of `columns`.
    pub values: Vec<String>,
}

#[derive(Default, Serialize, ToSchema)]
pub struct ImportCounts {
    pub new: u32,
    pub unchanged: u32,
    pub invalid: u32,
}

#[derive(Serialize, ToSchema)]
#[schema(as = ImportError)]
pub struct Fault {
    pub row: u32,
    /// The `key` of one of `columns`; null if the row as a whole is at fault.
    pub column: Option<&'static str>,
    /// The value, and what to do about it.
    pub message: String,
}

impl Report {
    pub(super) fn new(import: &Import, language: Language) -> Self {
        Self {
            applied: false,
            columns: ImportColumn::all_of(import.kind, language),
            ignored_columns: import.ignored_columns.clone(),
            ignored_sheets: import.ignored_sheets.clone(),
            rows: Vec::new(),
            counts: ImportCounts::default(),
            errors: Vec::new(),
            language,
        }
    }

    /// An error, with the place in the file that it is about.
    pub fn located(&self, Fault { row, column, message }: &Fault) -> String {
        let title = self.columns.iter().find(|known| Some(known.key) == *column).map(|column| &column.title);
        match (self.language, title) {
            (Language::English, Some(title)) => format!("Row {row}, column {title}: {message}"),
            (Language::English, None) => format!("Row {row}: {message}"),
            (Language::Chinese, Some(title)) => format!("第 {row} 行“{title}”列：{message}"),
            (Language::Chinese, None) => format!("第 {row} 行：{message}"),
        }
    }

    /// Refuses a run that met errors, and names the first.
    pub(super) fn ensure_applied(&self) -> Result<()> {
        let Some(first) = self.errors.first().map(|error| self.located(error)) else { return Ok(()) };
        let rows = self.counts.invalid;
        let detail = Phrase::new(
            format!("Nothing was imported. Rows with errors: {rows}. {first}"),
            format!("有 {rows} 行存在问题，未导入任何内容。{first}"),
        );
        Err(Refusal::new(422, "invalid_rows", detail).into())
    }

    pub(super) fn add(&mut self, row: &ReadRow, status: Status, faults: &[Refusal], currency: &Currency) {
        *match status {
            Status::New => &mut self.counts.new,
            Status::Unchanged => &mut self.counts.unchanged,
            Status::Invalid => &mut self.counts.invalid,
        } += 1;
        let values = row.values.iter().map(|value| value.written(self.language, currency)).collect();
        self.rows.push(ImportRow { row: row.number, status, values });
        for Refusal { field, detail, .. } in faults {
            let place = self.columns.iter().position(|column| Some(column.key) == field.as_deref());
            let (text, detail) = (place.map_or("", |place| &row.texts[place]), detail.in_language(self.language));
            let mut quote = String::from_iter(text.chars().take(LONGEST_QUOTE));
            quote.extend((quote.len() < text.len()).then_some('…'));
            let message = match self.language {
                _ if quote.is_empty() => detail.into(),
                Language::English => format!("“{quote}”: {detail}"),
                Language::Chinese => format!("“{quote}”：{detail}"),
            };
            self.errors.push(Fault { row: row.number, column: place.map(|place| self.columns[place].key), message });
        }
    }
}
