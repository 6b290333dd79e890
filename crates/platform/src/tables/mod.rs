//! Tables in CSV and xlsx files: the one place that reads them, and the one that writes them.

mod guard;
pub(crate) mod parse;
pub(crate) mod read;
mod write;

use base::{Language, Money, words};
use jiff::civil::{Date, DateTime};
pub use write::{Download, Heading, Writer};

use crate::installation::Currency;

words! {
    #[derive(Default)]
    #[schema(as = TableFormat)]
    pub enum Format { #[default] Xlsx = "xlsx", Csv = "csv" }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Empty,
    Text(String),
    Whole(i64),
    Money(Money),
    Date(Date),
    /// As the clocks of a shop show it.
    Time(DateTime),
    Flag(bool),
}

impl Cell {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn text_if_some(text: Option<impl ToString>) -> Self {
        text.map_or(Self::Empty, Self::text)
    }

    /// As people write it, and as an import reads it back.
    pub fn written(&self, language: Language, currency: &Currency) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Text(text) => text.clone(),
            Self::Whole(number) => number.to_string(),
            Self::Money(amount) => currency.written(*amount),
            Self::Date(date) => date.to_string(),
            Self::Time(time) => time.strftime("%Y-%m-%d %H:%M:%S").to_string(),
            Self::Flag(flag) => match language {
                Language::Chinese => ["否", "是"][usize::from(*flag)].into(),
                Language::English => ["no", "yes"][usize::from(*flag)].into(),
            },
        }
    }
}
