//! Reads a year's holidays in the format of the holiday-cn project.

use std::collections::HashMap;
use std::ops::Range;

use base::{DayKind, Name, Phrase, Refusal, Result, ensure_valid};
use jiff::civil::{Date, date};
use serde::Deserialize;

use super::CalendarDay;
use crate::http::parse_json;

pub const YEARS: Range<i16> = 2000..3000;

#[derive(Deserialize)]
struct YearFile {
    year: i16,
    days: Vec<FileDay>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FileDay {
    name: Name,
    date: Date,
    is_off_day: bool,
}

pub fn read(file: &[u8]) -> Result<(i64, Vec<CalendarDay>)> {
    ensure_valid(
        str::from_utf8(file).is_ok(),
        "file",
        "The file is not UTF-8 text. Save it again as UTF-8.",
        "文件不是 UTF-8 编码，请另存为 UTF-8 后再导入。",
    )?;
    let YearFile { year, days } = parse_json(file)?;
    ensure_valid(YEARS.contains(&year), "year", "The year must be from 2000 to 2999.", "年份应在 2000 到 2999 之间。")?;
    ensure_valid(
        !days.is_empty(),
        "days",
        "The file lists no days, so that year's holidays had not been announced when it was made.",
        "文件里没有任何日期，说明它生成时该年的放假安排还没有公布。",
    )?;

    let mut seen = HashMap::new();
    for (index, FileDay { date: day, is_off_day, .. }) in days.iter().enumerate() {
        let refuse = |english, chinese| Refusal::invalid(format!("days[{index}].date"), Phrase::new(english, chinese));
        // New Year's Day can take days from the December before.
        if !(date(year - 1, 12, 1)..=date(year, 12, 31)).contains(day) {
            return Err(refuse(format!("{day} is not in {year}."), format!("{day} 不在 {year} 年。")).into());
        }
        if seen.insert(day, is_off_day).is_some_and(|earlier| earlier != is_off_day) {
            let english = format!("{day} is listed both as a day off and as a working day.");
            return Err(refuse(english, format!("{day} 既被列为休息日，又被列为工作日。")).into());
        }
    }

    let listed = |day: FileDay| CalendarDay {
        date: day.date,
        kind: if day.is_off_day { DayKind::Holiday } else { DayKind::Workday },
        name: day.name,
        notice_year: year.into(),
    };
    Ok((year.into(), days.into_iter().map(listed).collect()))
}
