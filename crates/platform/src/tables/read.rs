//! From a file's bytes to grids of text. What the cells mean is decided later, in the same way for both formats.

use std::io::{self, Cursor, Read};
use std::panic::catch_unwind;

use base::{Error, Phrase, Refusal, Result, refusals};
use calamine::{DataRef, Dimensions, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};
use encoding_rs::{Encoding, UTF_8};
use jiff::Unit;
use jiff::civil::DateTime;
use unicode_normalization::UnicodeNormalization;

use super::guard;

pub const MOST_BYTES: usize = 20 << 20;
/// What a file may grow to when it is unpacked, and again when it is held as cells.
const MOST_UNPACKED_BYTES: usize = 128 << 20;
/// As in a worksheet, whose reader takes no more.
const MOST_COLUMNS: usize = 16_384;
/// Sheets can share one part of the archive, which is then unpacked for each.
const MOST_SHEETS: usize = 100;
const SEPARATORS: [u8; 3] = *b",;\t";
/// Stands for a formula that was saved without its result, which would otherwise pass for an empty cell.
pub const UNCALCULATED: &str = "#FORMULA!";
/// Stands for a cell that is merged with the one above it, for the same reason.
pub const MERGED: &str = "#MERGED!";

refusals! {
    enum FileRefusal {
        TooLarge = (413, "too_large",
            "This file is too large. Keep only the columns that are needed, or split it into files of at most 20 MiB.",
            "文件太大。请只保留需要的列，或拆分成不超过 20 MiB 的文件。"),
        NotUtf8 = (422, "not_utf8",
            "This file is not UTF-8. If Chinese Excel saved it, choose the encoding GB18030. Or save it as xlsx.",
            "文件不是 UTF-8 编码。如果是用中文版 Excel 保存的，请选择 GB18030 编码；也可以另存为 xlsx。"),
        OldWorkbook = (422, "unreadable_file",
            "This is an old xls workbook, or one with a password. Save it as xlsx, without a password.",
            "这是旧版 xls 文件或设有密码的文件。请另存为不带密码的 xlsx。"),
        DamagedWorkbook = (422, "unreadable_file",
            "This file is damaged, or is not an xlsx workbook. Open it and save it again as xlsx or CSV.",
            "文件已损坏，或不是 xlsx 工作簿。请打开后重新另存为 xlsx 或 CSV。"),
    }
}

/// A worksheet, or a CSV file as one separator splits it.
#[derive(Default)]
pub struct Grid {
    /// A worksheet's name.
    pub sheet: Option<String>,
    pub is_split_at_commas: bool,
    /// Those that are not blank. Reading stops one past the most that were asked for.
    pub lines: Vec<Line>,
    /// The row in which a quotation mark opens and never closes, swallowing all that follows.
    pub unclosed_quote: Option<u32>,
}

pub struct Line {
    /// As a spreadsheet numbers it.
    pub row: u32,
    pub cells: Vec<String>,
}

impl Line {
    /// `None` if there is no room for it.
    fn set(&mut self, column: usize, text: String, room: &mut Room) -> Option<()> {
        let added = (column + 1).saturating_sub(self.cells.len());
        room.take(added, 0)?;
        self.cells.extend(vec![String::new(); added]);
        self.cells[column] = text;
        Some(())
    }
}

/// Every way to see the file as a grid. `encoding` applies to CSV.
pub fn grids(file: &[u8], encoding: &'static Encoding, most_lines: usize) -> Result<Vec<Grid>> {
    match file {
        _ if file.len() > MOST_BYTES => Err(FileRefusal::TooLarge.into()),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Err(FileRefusal::OldWorkbook.into()),
        [b'P', b'K', 3, 4, ..] => {
            // The reader trusts some of a workbook's own indexes.
            let grids = catch_unwind(|| worksheets(file, most_lines).ok()).ok().flatten();
            Ok(grids.ok_or(FileRefusal::DamagedWorkbook)?.ok_or(FileRefusal::TooLarge)?)
        }
        _ => {
            let text = decode(file, encoding)?;
            SEPARATORS.iter().map(|&separator| split(&text, separator, most_lines)).collect()
        }
    }
}

fn decode(file: &[u8], encoding: &'static Encoding) -> Result<String> {
    match encoding.decode_with_bom_removal(file) {
        (text, false) => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
        _ if encoding == UTF_8 => Err(FileRefusal::NotUtf8.into()),
        _ => {
            let name = encoding.name().to_uppercase();
            let detail = Phrase::new(
                format!("This file is not {name}. Choose the encoding that it was saved in, or save it as xlsx."),
                format!("文件不是 {name} 编码。请选择保存时所用的编码，或另存为 xlsx。"),
            );
            Err(Refusal::new(422, "wrong_encoding", detail).into())
        }
    }
}

fn split(text: &str, separator: u8, most_lines: usize) -> Result<Grid> {
    // A line of our own comes last. It stays a record of its own unless a quotation mark is still open.
    let input = text.as_bytes().chain(&b"\nend"[..]);
    let reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(input);
    let mut grid = Grid { is_split_at_commas: separator == b',', ..Grid::default() };
    let (mut row, mut room) = (0, Room::default());
    for record in reader.into_records() {
        let record = record.map_err(|error| Error::from(anyhow::Error::from(error)))?;
        let rest = &text.as_bytes()[text.len().min(record.position().map_or(0, |start| start.byte() as usize))..];
        let blank_lines = rest.iter().take_while(|&&byte| byte == b'\n').count();
        if blank_lines == rest.len() || grid.lines.len() > most_lines {
            grid.unclosed_quote = None;
            break;
        }
        row += 1 + blank_lines as u32;
        let fits = room.take(record.len(), record.as_slice().len()).filter(|()| record.len() <= MOST_COLUMNS);
        fits.ok_or(FileRefusal::TooLarge)?;
        let cells = Vec::from_iter(record.iter().map(tidy));
        if cells.iter().any(|cell| !cell.is_empty()) {
            grid.lines.push(Line { row, cells });
        }
        grid.unclosed_quote = Some(row);
    }
    Ok(grid)
}

/// The sheets that people can see, or `None` if the workbook is too large.
fn worksheets(file: &[u8], most_lines: usize) -> anyhow::Result<Option<Vec<Grid>>> {
    if unpacked_bytes(file)? > MOST_UNPACKED_BYTES {
        return Ok(None);
    }
    let (mut workbook, mut grids, mut room) = (Xlsx::new(Cursor::new(file))?, Vec::new(), Room::default());
    if workbook.sheets_metadata().len() > MOST_SHEETS {
        return Ok(None);
    }
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ != SheetType::WorkSheet || sheet.visible != SheetVisible::Visible {
            continue;
        }
        let (mut reader, mut lines) = (workbook.worksheet_cells_reader(&sheet.name)?, Vec::<Line>::new());
        while lines.len() <= most_lines
            && let Some(cell) = reader.next_cell_with_formula_metadata()?
        {
            let text = match cell.value {
                DataRef::Empty if cell.formula.is_some() => UNCALCULATED.into(),
                value => as_text(value),
            };
            // Before it is tidied, since many cells can share one long text that tidies to nothing.
            let Some(()) = room.take(0, text.len()) else { return Ok(None) };
            let (text, row, column) = (tidy(&text), cell.pos.0.saturating_add(1), cell.pos.1 as usize);
            if text.is_empty() {
                continue;
            }
            let mut line = lines.pop_if(|line| line.row == row).unwrap_or(Line { row, cells: Vec::new() });
            let Some(()) = line.set(column, text, &mut room) else { return Ok(None) };
            lines.push(line);
        }
        drop(reader);
        for Dimensions { start: (top, column), end: (bottom, _) } in workbook.merge_cells_by_sheet_name(&sheet.name)? {
            let below = lines.partition_point(|line| line.row - 1 <= top);
            for line in lines[below..].iter_mut().take_while(|line| line.row - 1 <= bottom) {
                let fits = room.take(0, MERGED.len()).and(line.set(column as usize, MERGED.into(), &mut room));
                let Some(()) = fits else { return Ok(None) };
            }
        }
        grids.push(Grid { sheet: Some(sheet.name), lines, ..Grid::default() });
    }
    Ok(Some(grids))
}

/// Counts by unpacking, because an archive can understate its sizes. It stops just past the limit.
fn unpacked_bytes(file: &[u8]) -> anyhow::Result<usize> {
    let (mut archive, mut bytes) = (zip::ZipArchive::new(Cursor::new(file))?, 0);
    for index in 0..archive.len() {
        let allowed = (MOST_UNPACKED_BYTES + 1 - bytes) as u64;
        bytes += io::copy(&mut archive.by_index(index)?.take(allowed), &mut io::sink())? as usize;
    }
    Ok(bytes)
}

fn as_text(value: DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text,
        DataRef::SharedString(text) => text.into(),
        DataRef::Int(number) => number.to_string(),
        // Spreadsheets show 15 digits, which hides the noise in a sum such as 0.1 + 0.2.
        DataRef::Float(number) => format!("{number:.14e}").parse().unwrap_or(number).to_string(),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::DateTime(time) => {
            civil(&time).map_or_else(|| "#VALUE!".into(), |time| time.strftime("%Y-%m-%d %H:%M:%S").to_string())
        }
        DataRef::Error(error) => error.to_string(),
    }
}

fn civil(time: &ExcelDateTime) -> Option<DateTime> {
    let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
    let [month, day, hour, minute, second] = [month, day, hour, minute, second].map(u8::cast_signed);
    let nanos = i32::from(milli) * 1_000_000;
    DateTime::new(year.try_into().ok()?, month, day, hour, minute, second, nanos).ok()?.round(Unit::Second).ok()
}

/// Drops what nobody can see: padding, the direction marks that come along with a copied number, and guards.
fn tidy(cell: &str) -> String {
    let is_invisible = |letter: char| {
        letter.is_whitespace()
            || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{200e}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
    };
    let text = guard::remove(cell.trim_matches(is_invisible));
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

/// The memory that cells have taken so far.
#[derive(Default)]
struct Room(usize);

impl Room {
    fn take(&mut self, cells: usize, bytes: usize) -> Option<()> {
        self.0 += cells * size_of::<String>() + bytes;
        (self.0 <= MOST_UNPACKED_BYTES).then_some(())
    }
}
