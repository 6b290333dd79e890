//! What the text of a cell means. Whatever has two readings, or has lost digits in a spreadsheet, is refused.

use base::{Money, Name, Phone, Phrase};
use jiff::civil::{Date, DateTime, Time};

use super::Cell;
use super::read::{MERGED, UNCALCULATED};
use crate::installation::Currency;

const SPREADSHEET_ERRORS: [&str; 9] =
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", UNCALCULATED];

/// A value, or why a cell does not hold one and what to do about it.
pub type Parsed<T> = Result<T, Phrase>;

/// A type that a cell can hold.
pub trait Parse: Sized {
    const IS_REQUIRED: bool = true;

    /// How to write one.
    fn advice() -> Phrase;

    fn parse_filled(text: &str, currency: &Currency) -> Parsed<Self>;

    fn into_cell(self) -> Cell;

    fn parse(text: &str, currency: &Currency) -> Parsed<Self> {
        if text.is_empty() {
            return Err(Phrase::new("This cell cannot be empty. ", "此项不能为空。").followed_by(&Self::advice()));
        }
        if SPREADSHEET_ERRORS.contains(&text) || text.starts_with("###") {
            return Err(Phrase::new(
                "The spreadsheet has no value here. Mend the formula, or type the value in.",
                "表格没有算出这一格的值。请修正公式，或直接填入数值。",
            ));
        }
        if text == MERGED {
            return Err(Phrase::new(
                "This cell is merged with the one above. Unmerge them, and fill in each row.",
                "这一格与上方的单元格合并了。请取消合并，并逐行填写。",
            ));
        }
        Self::parse_filled(text, currency)
    }
}

impl<T: Parse> Parse for Option<T> {
    const IS_REQUIRED: bool = false;

    fn advice() -> Phrase {
        Phrase::new("Optional. ", "选填。").followed_by(&T::advice())
    }

    fn parse_filled(text: &str, currency: &Currency) -> Parsed<Self> {
        T::parse(text, currency).map(Some)
    }

    fn into_cell(self) -> Cell {
        self.map_or(Cell::Empty, T::into_cell)
    }

    fn parse(text: &str, currency: &Currency) -> Parsed<Self> {
        if text.is_empty() { Ok(None) } else { Self::parse_filled(text, currency) }
    }
}

impl Parse for Name {
    fn advice() -> Phrase {
        Phrase::new("Write one line of at most 200 characters.", "请填写一行文字，最多 200 个字。")
    }

    fn parse_filled(text: &str, _: &Currency) -> Parsed<Self> {
        if DateTime::strptime("%Y-%m-%d %H:%M:%S", text).is_ok() {
            return Err(Phrase::new(
                "The spreadsheet has turned this into a date. Format the column as text and type it again.",
                "表格把这项内容变成了日期。请把这一列设为文本格式后重新填写。",
            ));
        }
        text.parse().map_err(|_| Self::advice())
    }

    fn into_cell(self) -> Cell {
        Cell::text(self)
    }
}

/// Several names in one cell.
impl Parse for Vec<Name> {
    fn advice() -> Phrase {
        Phrase::new("Write one or more names, with commas between them.", "请填写一个或多个名称，用顿号（、）隔开。")
    }

    fn parse_filled(text: &str, currency: &Currency) -> Parsed<Self> {
        text.split(['、', ',', '，', ';', '；', '|']).map(|name| Name::parse(name.trim(), currency)).collect()
    }

    fn into_cell(self) -> Cell {
        Cell::text(Vec::from_iter(self.iter().map(|name| &**name)).join(", "))
    }
}

impl Parse for Phone {
    fn advice() -> Phrase {
        Phrase::new(
            "Write a mobile number such as 13800138000, or with + and its country code outside mainland China.",
            "请填写手机号，如 13800138000；非大陆号码请以 + 和国家或地区代码开头。",
        )
    }

    fn parse_filled(text: &str, _: &Currency) -> Parsed<Self> {
        let mut text = narrow(text).replace([' ', '(', ')'], "");
        if text.contains('.') || text.contains(['e', 'E']) {
            text = scaled::<Self>(&text, 0)?.to_string();
        }
        // A spreadsheet drops the plus. No mainland number starts with 86, so nothing is guessed.
        let mainland = ["0086", "86"].iter().find_map(|code| text.strip_prefix(code));
        mainland.unwrap_or(&text).parse().map_err(|_| Self::advice())
    }

    fn into_cell(self) -> Cell {
        Cell::text(self)
    }
}

impl Parse for Money {
    fn advice() -> Phrase {
        Phrase::new(
            "Write an amount of 0 or more, such as 1280.50, with a point before at most two decimals.",
            "请填写不小于 0 的金额，单位为元，最多两位小数，如 1280.50。",
        )
    }

    fn parse_filled(text: &str, currency: &Currency) -> Parsed<Self> {
        let text = narrow(text);
        let bare = currency.signs().find_map(|sign| text.strip_prefix(sign).or(text.strip_suffix(sign)));
        let amount = Self::from_minor(scaled::<Self>(bare.unwrap_or(&text).trim(), currency.decimals())?);
        let most = currency.written(Self::LIMIT);
        (amount <= Self::LIMIT)
            .then_some(amount)
            .ok_or_else(|| Phrase::new(format!("An amount is at most {most}."), format!("金额最多为 {most}。")))
    }

    fn into_cell(self) -> Cell {
        Cell::Money(self)
    }
}

impl Parse for u32 {
    fn advice() -> Phrase {
        Phrase::new("Write a whole number without its unit, such as 30.", "请填写整数，不带单位，如 30。")
    }

    fn parse_filled(text: &str, _: &Currency) -> Parsed<Self> {
        scaled::<Self>(&narrow(text), 0)?.try_into().map_err(|_| Self::advice())
    }

    fn into_cell(self) -> Cell {
        Cell::Whole(self.into())
    }
}

/// A length of time that is written in hours.
#[derive(Clone, Copy)]
pub struct Hours {
    pub minutes: u32,
}

impl Parse for Hours {
    fn advice() -> Phrase {
        Phrase::new(
            "Write hours that make whole minutes, such as 10 or 7.5.",
            "请填写能折成整分钟的小时数，如 10 或 7.5。",
        )
    }

    fn parse_filled(text: &str, _: &Currency) -> Parsed<Self> {
        let sixtieths = scaled::<Self>(&narrow(text), 2)?.checked_mul(60).filter(|product| product % 100 == 0);
        let minutes = sixtieths.and_then(|product| (product / 100).try_into().ok());
        minutes.map(|minutes| Self { minutes }).ok_or_else(Self::advice)
    }

    fn into_cell(self) -> Cell {
        Cell::text(f64::from(self.minutes) / 60.0)
    }
}

/// How much of a price is taken off.
#[derive(Clone, Copy)]
pub struct PercentOff(pub u32);

impl Parse for PercentOff {
    fn advice() -> Phrase {
        Phrase::new(
            "Write the percent that is taken off, with its sign, such as 20%, in a column that is formatted as text.",
            "请填写减免的比例（如 20%）或折扣（如 8折），须带上 % 或“折”，并把这一列设为文本格式。",
        )
    }

    /// A bare 8 could be 8% off or 8折, which is 20% off.
    fn parse_filled(text: &str, _: &Currency) -> Parsed<Self> {
        let text = fold(text);
        let percent = match (text.strip_suffix('%'), text.strip_suffix('折')) {
            (Some(off), _) => scaled::<Self>(off, 0)?,
            (_, Some(tenths_paid)) => 100 - scaled::<Self>(tenths_paid, 1)?,
            _ => return Err(Self::advice()),
        };
        percent.try_into().ok().filter(|percent| (1..=100).contains(percent)).map(Self).ok_or_else(Self::advice)
    }

    fn into_cell(self) -> Cell {
        Cell::Text(format!("{}%", self.0))
    }
}

impl Parse for bool {
    fn advice() -> Phrase {
        Phrase::new("Write yes or no.", "请填写“是”或“否”。")
    }

    fn parse_filled(text: &str, _: &Currency) -> Parsed<Self> {
        match &*fold(text) {
            "yes" | "y" | "true" | "1" | "1.0" | "是" => Ok(true),
            "no" | "n" | "false" | "0" | "0.0" | "否" => Ok(false),
            _ => Err(Self::advice()),
        }
    }

    fn into_cell(self) -> Cell {
        Cell::Flag(self)
    }
}

impl Parse for Date {
    fn advice() -> Phrase {
        Phrase::new(
            "Write a date with the year first, such as 2026-12-31.",
            "请按年月日的顺序填写日期，如 2026-12-31。",
        )
    }

    fn parse_filled(text: &str, _: &Currency) -> Parsed<Self> {
        let is_whole_day = |time: &Time| *time == Time::midnight() || (time.hour(), time.minute()) == (23, 59);
        let read = date_and_time(text).filter(|(_, time)| time.as_ref().is_none_or(is_whole_day));
        read.map(|(date, _)| date).ok_or_else(Self::advice)
    }

    fn into_cell(self) -> Cell {
        Cell::Date(self)
    }
}

impl Parse for DateTime {
    fn advice() -> Phrase {
        Phrase::new(
            "Write the shop's local date and time with the year first, such as 2026-12-31 14:30.",
            "请按年月日的顺序填写门店当地的日期和时间，如 2026-12-31 14:30。",
        )
    }

    fn parse_filled(text: &str, _: &Currency) -> Parsed<Self> {
        date_and_time(text).and_then(|(date, time)| Some(date.to_datetime(time?))).ok_or_else(Self::advice)
    }

    fn into_cell(self) -> Cell {
        Cell::Time(self)
    }
}

/// Only with the year first, since 01/02/2026 is two dates.
fn date_and_time(text: &str) -> Option<(Date, Option<Time>)> {
    let text = narrow(text).replace(['/', '.', '年', '月'], "-").replace(['日', 'T'], " ");
    let (date, time) = text.split_once(' ').map_or((&*text, ""), |(date, time)| (date, time.trim()));
    let date = Date::strptime("%Y-%m-%d", date).ok().filter(|date| (2000..9000).contains(&date.year()))?;
    if time.is_empty() {
        return Some((date, None));
    }
    Some((date, Some(Time::strptime("%H:%M:%S", time).or_else(|_| Time::strptime("%H:%M", time)).ok()?)))
}

/// A number that is not negative, times ten to the power of `places`, if that is exactly a whole number.
fn scaled<T: Parse>(text: &str, places: u32) -> Parsed<i64> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let groups = Vec::from_iter(whole.split([',', ' ']));
    let could_lead_thousands = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
    let is_grouped_well = groups.len() == 1 || could_lead_thousands && groups[1..].iter().all(|group| group.len() == 3);
    let digits = groups.concat() + fraction;
    let (true, true, Ok(number), Ok(exponent)) = (
        is_grouped_well,
        digits.bytes().all(|digit| digit.is_ascii_digit()),
        digits.parse::<i128>(),
        exponent.parse::<i8>(),
    ) else {
        return Err(T::advice());
    };

    let decimals = fraction.len() as i64 - i64::from(exponent);
    if decimals < 0 && number != 0 {
        return Err(Phrase::new(
            "The spreadsheet has shortened this number, and digits may be lost. Format the column as text and type it again.",
            "表格把这个数字缩写了，可能已丢失位数。请把这一列设为文本格式后重新填写。",
        ));
    }
    if text == mantissa && groups.len() == 1 && could_lead_thousands && fraction.len() == 3 && places != 3 {
        let doubt = Phrase::new("The point could mark decimals or thousands. ", "无法确定这是小数点还是千位分隔符。");
        return Err(doubt.followed_by(&T::advice()));
    }
    let exact = || {
        let divisor = 10_i128.checked_pow(decimals.max(0).try_into().ok()?)?;
        let product = number.checked_mul(10_i128.pow(places)).filter(|product| product % divisor == 0)?;
        (product / divisor).try_into().ok()
    };
    exact().ok_or_else(T::advice)
}

/// Full-width letters, digits and signs as their ASCII twins, and every kind of space as a plain one.
fn narrow(text: &str) -> String {
    let narrowed = text.chars().map(|letter| match letter {
        '！'..='～' => char::from((u32::from(letter) - 0xfee0) as u8),
        _ if letter.is_whitespace() => ' ',
        _ => letter,
    });
    narrowed.collect()
}

/// The form in which names are compared: case, width and spaces make no difference.
pub fn fold(name: &str) -> String {
    narrow(name).replace(' ', "").to_lowercase()
}
