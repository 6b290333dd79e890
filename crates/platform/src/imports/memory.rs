//! Rows are remembered by their values, not by their file, so a copy that is re-saved, sorted or extended doubles nothing.

use std::collections::{HashMap, HashSet};

use base::{Money, Result};
use db::params;

use super::{Import, ImportKind, ReadRow, fault, fold};
use crate::tables::Cell;
use crate::{Tx, secrets};

type Digest = [u8; 32];

pub struct Memory {
    /// Of every row in the file.
    contents: HashSet<Digest>,
    /// Of the rows so far.
    first_rows: HashMap<Digest, u32>,
    copies: HashMap<Digest, i64>,
}

impl Memory {
    pub fn new(import: &Import) -> Self {
        let contents = import.rows.iter().map(|row| digest(import.kind, row, |_| true)).collect();
        Self { contents, first_rows: HashMap::new(), copies: HashMap::new() }
    }

    /// False if the row was imported before. An import that runs at the same time waits here for this one's outcome.
    pub async fn remember(&mut self, tx: &mut Tx, kind: ImportKind, row: &ReadRow) -> Result<bool> {
        let (identity, content) = (digest(kind, row, |key| kind.identity.contains(&key)), digest(kind, row, |_| true));
        let blamed = kind.identity.last().copied().unwrap_or_default();
        let first = *self.first_rows.entry(identity).or_insert(row.number);
        if first != row.number && !kind.comes_in_copies {
            let english = format!("Row {first} has this too. Keep one of the two rows.");
            return Err(fault(blamed, english, format!("与第 {first} 行重复。请只保留其中一行。")));
        }

        let (copy, now) = (*self.copies.entry(content).and_modify(|copies| *copies += 1).or_insert(1), tx.now);
        let sql =
            "insert into imported_rows (identity, content, copy, at) values ($1, $2, $3, $4) on conflict do nothing";
        if tx.execute(sql, params![identity[..], content[..], copy, now]).await? == 0 {
            return Ok(false);
        }
        if kind.comes_in_copies {
            let sql = "select content from imported_rows where identity = $1 and copy = 1";
            let known: Vec<Vec<u8>> = tx.column(sql, params![identity[..]]).await?;
            if known.iter().any(|content| !self.contents.contains(&content[..])) {
                return Err(fault(
                    blamed,
                    "This was imported before with other values, and an import edits nothing. If it is one more, add it to the file that has the earlier rows.",
                    "之前导入过同一项，但内容不同，导入不会修改已有记录。如果这是新增的，请把它加到之前那份文件里再导入。",
                ));
            }
        }
        Ok(true)
    }
}

/// Stored, so it must never change. Empty cells are left out, so that a kind can gain columns.
fn digest(kind: ImportKind, row: &ReadRow, is_wanted: impl Fn(&str) -> bool) -> Digest {
    let mut parts = Vec::new();
    for (column, value) in kind.columns.iter().zip(&row.values).filter(|(column, _)| is_wanted(column.key)) {
        let value = match value {
            Cell::Empty | Cell::Flag(false) | Cell::Whole(0) | Cell::Money(Money::ZERO) => continue,
            Cell::Text(text) => fold(text),
            Cell::Whole(number) => number.to_string(),
            Cell::Money(amount) => amount.minor().to_string(),
            Cell::Date(date) => date.to_string(),
            Cell::Time(time) => time.to_string(),
            Cell::Flag(true) => String::new(),
        };
        parts.push(format!("{}={value}", column.key));
    }
    parts.sort();
    secrets::hash(&Vec::from_iter([kind.name].into_iter().chain(parts.iter().map(|part| &**part)).map(str::as_bytes)))
}
