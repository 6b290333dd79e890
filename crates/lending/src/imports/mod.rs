//! What a library brings along from another system: titles, the copies in its cabinets, and the books that are out.

mod copies;
mod loans;
mod titles;

use base::{Name, Phrase, Result};
use platform::Tx;
use platform::imports::{ImportKind, Parse, Parsed, fault, fold};
use platform::installation::Currency;
use platform::tables::Cell;

use crate::isbn::Isbn;
use crate::titles::Title;

const TITLE_HEADINGS: [&str; 6] = ["Title", "书名", "Book", "图书名称", "题名", "正题名"];
const ISBN_HEADINGS: [&str; 5] = ["ISBN", "ISBN", "书号", "ISBN号", "标准书号"];
const TAG_HEADINGS: [&str; 5] = ["Tag", "标签", "RFID", "电子标签", "标签号"];
const SHOP_HEADINGS: [&str; 4] = ["Shop", "门店", "Shop name", "门店名称"];

pub fn kinds() -> Vec<ImportKind> {
    vec![ImportKind::of::<titles::TitleRow>(), ImportKind::of::<copies::CopyRow>(), ImportKind::of::<loans::LoanRow>()]
}

/// The title that a row names: by its ISBN, or else by its exact name.
async fn title_named(tx: &mut Tx, isbn: Option<&Isbn>, name: Option<&Name>) -> Result<Title> {
    let (column, mut found) = match (isbn, name) {
        (Some(_), _) => ("isbn", Vec::from_iter(Title::with_isbn(tx, isbn).await?)),
        (None, Some(name)) => ("title", Title::named(tx, name, true).await?),
        (None, None) => return Err(fault("isbn", "Give the ISBN or the title.", "请填写 ISBN 或书名。")),
    };
    found.retain(Title::is_public);
    if found.len() > 1 {
        found.retain(|title| title.isbn.is_none());
        if found.len() != 1 {
            return Err(fault(
                column,
                "Several titles have this name. Give the ISBN.",
                "有多本书使用这个书名，请填写 ISBN。",
            ));
        }
    }
    let title = found.pop().ok_or_else(|| {
        fault(column, "The catalogue does not have this. Import the titles first.", "书目中没有这本书，请先导入书目。")
    })?;
    // A column that was sorted on its own would otherwise put the wrong books in every cell.
    let (known, given) = (fold(&title.title), fold(name.unwrap_or(&title.title)));
    if !known.contains(&given) && !given.contains(&known) {
        let known = &title.title;
        return Err(fault(
            "title",
            format!("In the catalogue, this ISBN is \"{known}\"."),
            format!("书目中这个 ISBN 对应的是《{known}》。"),
        ));
    }
    Ok(title)
}

/// A tag is often a long number, which spreadsheets shorten.
struct Tag(Name);

impl Parse for Tag {
    fn advice() -> Phrase {
        Phrase::new(
            "Write the tag as the cabinet reads it, in a column that is formatted as text.",
            "请填写书柜读到的标签号，并把这一列设为文本格式。",
        )
    }

    fn parse_filled(text: &str, currency: &Currency) -> Parsed<Self> {
        let is_number = text.replace(',', ".").parse::<f64>().is_ok();
        // A spreadsheet keeps 15 digits of a number, and writes zeros for the rest.
        let is_padded = text.len() > 16 && text.get(15..).is_some_and(|rest| rest.bytes().all(|digit| digit == b'0'));
        if is_number && (text.contains(['.', '+']) || is_padded) {
            let cause = Phrase::new(
                "The spreadsheet has made a number of this, and digits may be lost. ",
                "表格把这个标签当成了数字，可能已丢失位数。",
            );
            return Err(cause.followed_by(&Self::advice()));
        }
        Name::parse_filled(text, currency).map(Self)
    }

    fn into_cell(self) -> Cell {
        self.0.into_cell()
    }
}
