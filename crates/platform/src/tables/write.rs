//! Writing a table row by row to a temporary file, so that memory does not grow with its length.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Seek, Write};

use anyhow::Context;
use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use base::{Language, Phrase, Result, Word};
use jiff::civil::{DateTime, date};
use rust_xlsxwriter::{self as xlsx, DataValidation, Workbook, Worksheet};
use tokio_util::io::ReaderStream;
use utoipa::openapi::{self, Content, RefOr};
use utoipa::{IntoResponses, PartialSchema};

use super::{Cell, Format, guard};
use crate::http::FileBody;
use crate::installation::Currency;

/// The index of a worksheet's last row. Longer tables go on in another worksheet.
const LAST_ROW: u32 = 1_048_575;
const COLUMN_WIDTH: u16 = 20;

pub struct Heading {
    pub title: Phrase,
    /// For a column that people fill in: what a workbook shows beside its cells, which then keep what is typed as text.
    pub advice: Option<Phrase>,
}

impl Heading {
    pub fn new(english: &'static str, chinese: &'static str) -> Self {
        Self { title: Phrase::new(english, chinese), advice: None }
    }
}

/// Blocks on the disk, so use it in a [`Lane`](crate::heavy::Lane).
pub struct Writer {
    target: Target,
    layout: Layout,
}

enum Target {
    Csv(Box<csv::Writer<File>>),
    Xlsx { workbook: Box<Workbook>, rows: u32 },
}

struct Layout {
    headings: Vec<Heading>,
    language: Language,
    currency: Currency,
    money: xlsx::Format,
    date: xlsx::Format,
    time: xlsx::Format,
}

impl Writer {
    pub fn new(format: Format, headings: Vec<Heading>, language: Language, currency: &Currency) -> Result<Self> {
        let shown_as = |pattern: &str| xlsx::Format::new().set_num_format(pattern);
        let money = shown_as(&currency.written(base::Money::ZERO));
        let (date, time) = (shown_as("yyyy-mm-dd"), shown_as("yyyy-mm-dd hh:mm:ss"));
        let layout = Layout { headings, language, currency: currency.clone(), money, date, time };
        Ok(Self { target: layout.start(format).context("cannot start a table")?, layout })
    }

    pub fn row(&mut self, cells: &[Cell]) -> Result<()> {
        Ok(self.layout.append(&mut self.target, cells).context("cannot write a row of a table")?)
    }

    /// `name` is the file's, in ASCII and without its extension.
    pub fn finish(self, name: &str) -> Result<Download> {
        let finish = || {
            let (mut file, format) = match self.target {
                Target::Csv(csv) => (csv.into_inner().map_err(|error| error.into_error())?, Format::Csv),
                Target::Xlsx { mut workbook, .. } => {
                    let file = tempfile::tempfile()?;
                    workbook.save_to_writer(&file)?;
                    (file, Format::Xlsx)
                }
            };
            file.rewind()?;
            anyhow::Ok(Download { name: name.into(), format, length: file.metadata()?.len(), file })
        };
        Ok(finish().context("cannot finish a table")?)
    }
}

impl Layout {
    fn start(&self, format: Format) -> anyhow::Result<Target> {
        if format == Format::Xlsx {
            let mut workbook = Box::new(Workbook::new());
            self.head(workbook.add_worksheet_with_constant_memory()?)?;
            return Ok(Target::Xlsx { workbook, rows: 0 });
        }
        // Without a byte-order mark, Excel does not take the file for UTF-8.
        let mut file = tempfile::tempfile()?;
        file.write_all("\u{feff}".as_bytes())?;
        let mut csv = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(file);
        csv.write_record(self.headings.iter().map(|heading| heading.title.in_language(self.language)))?;
        Ok(Target::Csv(Box::new(csv)))
    }

    fn head(&self, sheet: &mut Worksheet) -> anyhow::Result<()> {
        sheet.set_freeze_panes(1, 0)?;
        for (column, Heading { title, advice }) in (0..).zip(&self.headings) {
            sheet.set_column_width(column, COLUMN_WIDTH)?;
            if let Some(advice) = advice {
                let prompt = DataValidation::new().set_input_message(advice.in_language(self.language))?;
                sheet.add_data_validation(1, column, LAST_ROW, column, &prompt.allow_any_value())?;
                sheet.set_column_format(column, &xlsx::Format::new().set_num_format("@"))?;
            }
            let bold = xlsx::Format::new().set_bold();
            sheet.write_string_with_format(0, column, title.in_language(self.language), &bold)?;
        }
        Ok(())
    }

    fn append(&self, target: &mut Target, cells: &[Cell]) -> anyhow::Result<()> {
        match target {
            Target::Csv(csv) => csv.write_record(cells.iter().map(|cell| match cell {
                Cell::Text(text) => guard::add(text).into_owned(),
                _ => cell.written(self.language, &self.currency),
            }))?,
            Target::Xlsx { workbook, rows } => {
                let (sheet, row) = ((*rows / LAST_ROW) as usize, *rows % LAST_ROW + 1);
                if sheet > 0 && row == 1 {
                    self.head(workbook.add_worksheet_with_constant_memory()?)?;
                }
                let sheet = workbook.worksheet_from_index(sheet)?;
                (0..).zip(cells).try_for_each(|(column, cell)| self.fill(sheet, row, column, cell))?;
                *rows += 1;
            }
        }
        Ok(())
    }

    fn fill(&self, sheet: &mut Worksheet, row: u32, column: u16, cell: &Cell) -> anyhow::Result<()> {
        let days = |time: DateTime| time.duration_since(date(1899, 12, 30).into()).as_secs() as f64 / 86_400.0;
        match cell {
            Cell::Empty => sheet,
            Cell::Text(_) | Cell::Flag(_) => {
                sheet.write_string(row, column, cell.written(self.language, &self.currency))?
            }
            Cell::Whole(number) => sheet.write_number(row, column, *number as f64)?,
            Cell::Money(amount) => {
                let major = amount.minor() as f64 / 10_f64.powi(self.currency.decimals() as i32);
                sheet.write_number_with_format(row, column, major, &self.money)?
            }
            Cell::Date(date) => sheet.write_number_with_format(row, column, days((*date).into()), &self.date)?,
            Cell::Time(time) => sheet.write_number_with_format(row, column, days(*time), &self.time)?,
        };
        Ok(())
    }
}

/// A finished table, as an answer.
pub struct Download {
    name: String,
    format: Format,
    length: u64,
    file: File,
}

fn content_type(format: Format) -> &'static str {
    match format {
        Format::Csv => "text/csv; charset=utf-8",
        Format::Xlsx => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    }
}

impl IntoResponses for Download {
    fn responses() -> BTreeMap<String, RefOr<openapi::Response>> {
        let mut table = openapi::Response::new("A table in the `format` that was asked for.");
        let content = |&format| (content_type(format).into(), Content::new(Some(FileBody::schema())));
        table.content.extend(Format::ALL.iter().map(content));
        [("200".into(), table.into())].into()
    }
}

impl IntoResponse for Download {
    fn into_response(self) -> Response {
        let headers = [
            (header::CONTENT_TYPE, content_type(self.format).into()),
            (header::CONTENT_LENGTH, self.length.to_string()),
            (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{}.{}\"", self.name, self.format.word())),
        ];
        (headers, Body::from_stream(ReaderStream::new(tokio::fs::File::from_std(self.file)))).into_response()
    }
}
