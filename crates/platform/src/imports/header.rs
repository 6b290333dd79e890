//! Finding the table in a file: which sheet or separator, which line holds the headings, and which column is which.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use base::{Error, Language, Phrase, Refusal, Result};
use rust_xlsxwriter::utility::column_number_to_name;

use super::{Column, MOST_ROWS, fold};
use crate::installation::Currency;
use crate::tables::read::{Grid, Line};

/// How many lines are searched for the headings.
const HEAD_LINES: usize = 30;
pub const MOST_LINES: usize = HEAD_LINES + MOST_ROWS;
/// Remarks that do not change what a heading means. Any other, such as "(fen)", makes it a heading that we do not know.
const REMARKS: [&str; 10] = ["*", ":", "_", "(元)", "(yuan)", "(cny)", "(必填)", "(选填)", "(required)", "(optional)"];
const TOTALS: [&str; 5] = ["total", "totals", "合计", "总计", "小计"];

pub struct Table {
    pub rows: Vec<TableRow>,
    pub ignored_columns: Vec<String>,
    pub ignored_sheets: Vec<String>,
}

pub struct TableRow {
    pub number: u32,
    /// One for each column that was asked for.
    pub texts: Vec<String>,
    /// Why it may not be what it seems: its cells under the wrong headings, or a row of totals.
    pub fault: Option<Refusal>,
}

/// A line of a grid, taken for the headings.
struct Candidate<'a> {
    grid: &'a Grid,
    line: usize,
    /// For each column, the places of the cells that name it.
    places: Vec<Vec<usize>>,
    missing: Vec<&'a Column>,
}

impl<'a> Candidate<'a> {
    /// The first line that names the most columns, required ones first.
    fn best_in(grid: &'a Grid, columns: &'a [Column]) -> Option<Self> {
        let candidates = grid.lines.iter().take(HEAD_LINES).enumerate().map(|(line, Line { cells, .. })| {
            let headings = Vec::from_iter(cells.iter().map(|cell| bare(cell)));
            let places_of = |column: &Column| {
                let accepted = Vec::from_iter(column.headings.iter().chain([&column.key]).map(|heading| bare(heading)));
                (0..headings.len()).filter(|&place| accepted.contains(&headings[place])).collect()
            };
            let places: Vec<Vec<usize>> = columns.iter().map(places_of).collect();
            let missing =
                columns.iter().zip(&places).filter(|(column, places)| column.is_required && places.is_empty());
            Self { grid, line, missing: missing.map(|(column, _)| column).collect(), places }
        });
        candidates.min_by_key(Self::rank)
    }

    fn rank(&self) -> (usize, Reverse<usize>) {
        (self.missing.len(), Reverse(self.places.iter().filter(|places| !places.is_empty()).count()))
    }

    fn headings(&self) -> &'a [String] {
        &self.grid.lines[self.line].cells
    }

    fn body(&self) -> &'a [Line] {
        &self.grid.lines[self.line + 1..]
    }

    fn texts(&self, line: &Line) -> Vec<String> {
        let text = |places: &Vec<usize>| places.first().and_then(|&place| line.cells.get(place)).cloned();
        self.places.iter().map(|places| text(places).unwrap_or_default()).collect()
    }

    fn heading(&self, place: usize) -> Option<&String> {
        self.headings().get(place).filter(|heading| !heading.is_empty())
    }

    /// One that has values and no heading goes by its letter.
    fn ignored_columns(&self) -> Vec<String> {
        let filled = self.body().iter().flat_map(|line| line.cells.iter().enumerate());
        let used = filled.chain(self.headings().iter().enumerate()).filter(|(_, cell)| !cell.is_empty());
        let ignored = used.map(|(place, _)| place).filter(|place| !self.places.iter().flatten().any(|at| at == place));
        let name = |place| self.heading(place).cloned().unwrap_or_else(|| column_number_to_name(place as u16));
        BTreeSet::from_iter(ignored).into_iter().map(name).collect()
    }

    fn totals(&self, line: &Line) -> Option<Phrase> {
        let first = bare(line.cells.iter().find(|cell| !cell.is_empty())?);
        (self.body().last()?.row == line.row && TOTALS.contains(&&*first)).then(|| {
            Phrase::new(
                "This looks like a row of totals. Remove it, or if it is not, move it up.",
                "这一行像是合计行，请删除；如果不是，请把它移到上面。",
            )
        })
    }

    /// Why the cells of a CSV line may be under the wrong headings.
    fn misalignment(&self, cells: &[String], width: usize) -> Option<Phrase> {
        let headings = self.headings().len();
        let overflows = cells.len() > width || cells.iter().skip(headings).any(|cell| !cell.is_empty());
        if overflows && self.grid.sheet.is_none() {
            return Some(Phrase::new(
                "This row has more cells than there are headings. Put a value with a comma in quotation marks.",
                "这一行的单元格比表头多。含逗号的内容请用英文双引号括起来。",
            ));
        }
        self.places.iter().flatten().filter(|_| self.grid.is_split_at_commas).find_map(|&place| {
            let [first, second] = cells.get(place..place + 2)? else { return None };
            let is_out_of_place = cells.len() != headings || self.heading(place + 1).is_none();
            is_split_number(first, second, is_out_of_place).then(|| Phrase::new(
                format!("“{first},{second}” could be one number or two. Put one in quotation marks; for two, write {first}.00."),
                format!("“{first},{second}”可能是一个数，也可能是两个。是一个数请用英文双引号括起来；是两个数请把前一个写成 {first}.00。"),
            ))
        })
    }
}

fn bare(heading: &str) -> String {
    REMARKS.iter().fold(fold(heading), |heading, remark| heading.replace(remark, ""))
}

fn unreadable(english: impl Into<String>, chinese: impl Into<String>) -> Error {
    Refusal::new(422, "unreadable_file", Phrase::new(english.into(), chinese.into())).into()
}

pub fn find_table(grids: Vec<Grid>, columns: &[Column], currency: &Currency) -> Result<Table> {
    let mut candidates = Vec::from_iter(grids.iter().filter_map(|grid| Candidate::best_in(grid, columns)));
    candidates.sort_by_key(|candidate| (candidate.missing.len(), candidate.body().is_empty(), candidate.rank()));
    let Some(best) = candidates.first() else { return Err(unreadable("This file is empty.", "文件是空的。")) };
    ensure_clear(best, &candidates, columns)?;
    // Any caption would pass for a name, so data takes a second value wherever the table has a second column.
    let least_values = best.places.iter().filter(|places| !places.is_empty()).count().min(2);
    let is_data = |line: &&Line| {
        let (mut values, mut lacks_one) = (0, false);
        for (column, text) in columns.iter().zip(best.texts(line)) {
            let is_value = !text.is_empty() && (column.parse)(&text, currency).is_ok();
            (values, lacks_one) = (values + usize::from(is_value), lacks_one || column.is_required && !is_value);
        }
        !lacks_one && values >= least_values
    };
    if let Some(Line { row, .. }) = best.grid.lines[..best.line].iter().find(is_data) {
        return Err(unreadable(
            format!("Row {row} holds data, but stands above the headings. Move the headings to the top."),
            format!("第 {row} 行是数据，却在表头上方。请把表头移到最上面。"),
        ));
    }

    // Some programs end each row with a separator. A row that is longer than its neighbours is another matter.
    let width = best.body().iter().map(|line| line.cells.len()).min().unwrap_or_default().max(best.headings().len());
    let row = |line: &Line| {
        let fault = best
            .misalignment(&line.cells, width)
            .or_else(|| best.totals(line))
            .map(|detail| Refusal::new(422, "invalid_input", detail));
        TableRow { number: line.row, texts: best.texts(line), fault }
    };
    let other_sheets = candidates[1..].iter().filter_map(|other| other.grid.sheet.clone());
    Ok(Table {
        rows: best.body().iter().map(row).collect(),
        ignored_columns: best.ignored_columns(),
        ignored_sheets: other_sheets.collect(),
    })
}

/// Whether two neighbouring cells read like 1,280.50. So do a balance and a bonus, so it takes one more sign.
fn is_split_number(first: &str, second: &str, is_out_of_place: bool) -> bool {
    let thousands = first.trim_start_matches(['¥', '￥']).trim_start();
    let rest = second.split(['.', '元']).next().unwrap_or_default();
    let are_digits = thousands.bytes().chain(rest.bytes()).all(|byte| byte.is_ascii_digit());
    let is_alike = are_digits && (1..=3).contains(&thousands.len()) && !thousands.starts_with('0') && rest.len() == 3;
    is_alike && (is_out_of_place || thousands != first || rest.starts_with('0') || second.ends_with('元'))
}

fn ensure_clear(best: &Candidate, all: &[Candidate], columns: &[Column]) -> Result<()> {
    if !best.missing.is_empty() {
        let titles = |language| {
            Vec::from_iter(best.missing.iter().map(|column| column.title().in_language(language).to_owned()))
        };
        let (english, chinese) = (titles(Language::English).join(", "), titles(Language::Chinese).join("、"));
        return Err(unreadable(
            format!("These columns are missing: {english}. Head them as the template does."),
            format!("缺少这些列：{chinese}。请按模板填写表头。"),
        ));
    }
    let filled = all.iter().filter(|candidate| candidate.missing.is_empty() && !candidate.body().is_empty());
    if let [first, second, ..] = Vec::from_iter(filled.filter_map(|candidate| candidate.grid.sheet.as_ref()))[..] {
        return Err(unreadable(
            format!("The sheets “{first}” and “{second}” both hold such a table. Keep one in each file."),
            format!("工作表“{first}”和“{second}”都有可导入的内容。请在每个文件中只保留一个。"),
        ));
    }
    for (column, places) in columns.iter().zip(&best.places) {
        if let [first, second, ..] = places[..] {
            let (first, second, title) = (&best.headings()[first], &best.headings()[second], column.title());
            let (english, chinese) = (title.in_language(Language::English), title.in_language(Language::Chinese));
            return Err(unreadable(
                format!("The columns “{first}” and “{second}” could both be {english}. Rename or remove one."),
                format!("“{first}”和“{second}”两列都可能是{chinese}。请改名或删除其中一列。"),
            ));
        }
    }
    if let Some(row) = best.grid.unclosed_quote {
        return Err(unreadable(
            format!("A quotation mark in row {row} is never closed. Close it or remove it."),
            format!("第 {row} 行的双引号没有闭合。请补全或删除它。"),
        ));
    }
    match best.body().len() {
        0 => Err(unreadable("There are no rows under the headings.", "表头下面没有数据。")),
        1..=MOST_ROWS => Ok(()),
        _ => Err(Refusal::new(
            413,
            "too_large",
            Phrase::new(
                format!("This file has more than {MOST_ROWS} rows. Split it, and import the parts one by one."),
                format!("文件超过了 {MOST_ROWS} 行。请拆分后分批导入。"),
            ),
        )
        .into()),
    }
}
