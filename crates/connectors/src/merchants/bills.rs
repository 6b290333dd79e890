//! A provider's record of a day's money.

use base::{Language, Money, Phrase, words};
use jiff::civil::Date;

use crate::Failure;

const LONGEST_ID: usize = 200;

words! {
    #[schema(as = BillMovement)]
    pub enum Movement { Payment = "payment", Refund = "refund" }
}

pub struct BillLine {
    pub date: Date,
    pub movement: Movement,
    /// Empty, or anything at all, for money that was not moved by us.
    pub reference: String,
    pub transaction_id: String,
    pub amount: Money,
    /// Negative if the provider gives it back.
    pub fee: Money,
}

/// Ours are far shorter, and without a NUL. Others' may be anything, and must not keep a bill from being stored.
pub(super) fn storable(id: &str) -> String {
    id.chars().filter(|&letter| letter != '\0').take(LONGEST_ID).collect()
}

/// Why a file is not a bill.
pub struct Unreadable(pub Phrase);

impl Unreadable {
    pub(super) fn new(english: &'static str, chinese: &'static str) -> Self {
        Self(Phrase::new(english, chinese))
    }

    pub(super) fn cut_short() -> Self {
        Self::new("The bill is incomplete. Please download it again.", "账单不完整，请重新下载。")
    }
}

impl From<Unreadable> for Failure {
    fn from(Unreadable(why): Unreadable) -> Self {
        anyhow::anyhow!("{}", why.in_language(Language::English)).into()
    }
}

/// One row of a bill, read by its headings.
pub(super) struct Row<'a> {
    pub headings: &'a [&'a str],
    pub cells: Vec<&'a str>,
    /// Counts the file's lines from 1.
    pub number: usize,
}

impl Row<'_> {
    pub fn text(&self, heading: &str) -> Result<&str, Unreadable> {
        let Some(column) = self.headings.iter().position(|known| known.trim() == heading) else {
            return Err(Unreadable(Phrase::new(
                format!("The file has no column {heading}. Use this provider's full trade bill, as downloaded."),
                format!("文件里没有“{heading}”这一列。请使用该支付渠道的完整交易账单，下载后不要修改。"),
            )));
        };
        self.cells.get(column).map(|cell| cell.trim()).ok_or_else(|| self.fault(heading))
    }

    pub fn amount(&self, heading: &str, decimals: u32) -> Result<Money, Unreadable> {
        let amount = super::from_decimal(self.text(heading)?, decimals);
        amount.filter(|amount| (-Money::LIMIT..=Money::LIMIT).contains(amount)).ok_or_else(|| self.fault(heading))
    }

    pub fn date(&self, heading: &str) -> Result<Date, Unreadable> {
        self.text(heading)?.get(..10).and_then(|date| date.parse().ok()).ok_or_else(|| self.fault(heading))
    }

    fn fault(&self, heading: &str) -> Unreadable {
        let number = self.number;
        Unreadable(Phrase::new(
            format!(
                "Line {number} has no readable {heading}. Use the bill as downloaded, not saved from a spreadsheet."
            ),
            format!("第 {number} 行的“{heading}”无法识别。请使用下载的原始账单，不要用表格软件另存。"),
        ))
    }
}

/// Reads each row under the headings of a CSV text. `read` leaves a row out with `None`.
pub(super) fn read_csv(
    text: &str,
    is_quoted: bool,
    read: impl Fn(&Row) -> Result<Option<BillLine>, Unreadable>,
) -> Result<Vec<BillLine>, Unreadable> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.has_headers(false).flexible(true).quoting(is_quoted).comment(Some(b'#'));
    let mut records = reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok);
    let headings = records.next().filter(|headings| headings.len() > 1);
    let headings = headings.ok_or_else(|| Unreadable::new("This file is not a bill.", "这个文件不是账单。"))?;
    let headings = Vec::from_iter(&headings);
    let row = |record: csv::StringRecord| {
        let number = record.position().map_or(0, |position| position.line() as usize);
        read(&Row { headings: &headings, cells: record.iter().collect(), number }).transpose()
    };
    records.filter_map(row).collect()
}
