//! ISBNs, as they are printed, typed and scanned.

use std::fmt::{self, Display};
use std::str::FromStr;

use base::{Phrase, serde_as_text, stored_as};
use isbn::IsbnError;
use platform::imports::{Parse, Parsed, fold};
use platform::installation::Currency;
use platform::tables::Cell;
use utoipa::ToSchema;

/// 13 digits. On input also an ISBN-10, with hyphens or spaces, and with a suffix such as `/B·87`.
#[derive(Clone, Debug, PartialEq, Eq, ToSchema)]
pub struct Isbn(String);

stored_as!(Isbn, String);
serde_as_text!(Isbn);

impl Isbn {
    pub fn digits(&self) -> &str {
        &self.0
    }
}

impl Display for Isbn {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

const WRONG_CHECK_DIGIT: &str = "the last digit does not fit the others, so one of them is mistyped";

impl FromStr for Isbn {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = fold(text);
        let number = text.trim_start_matches("isbn").trim_start_matches(':').split('/').next().unwrap_or_default();
        let number = number.replace(['-', '‐', '‑', '–', '—'], "");
        let has_shape =
            number.len() == 10 || number.len() == 13 && (number.starts_with("978") || number.starts_with("979"));
        let is_numeric = number.trim_end_matches('x').bytes().all(|digit| digit.is_ascii_digit());
        match number.parse::<isbn::Isbn>() {
            Ok(isbn::Isbn::_10(short)) => Ok(Self(isbn::Isbn13::from(short).to_string())),
            Ok(isbn::Isbn::_13(long)) if has_shape => Ok(Self(long.to_string())),
            Err(IsbnError::InvalidDigit) if has_shape && is_numeric => Err(WRONG_CHECK_DIGIT),
            _ => Err("expected an ISBN of 10 digits, or of 13 that begin with 978 or 979"),
        }
    }
}

impl Parse for Isbn {
    fn advice() -> Phrase {
        Phrase::new(
            "Write the 10 or 13 digits of an ISBN, in a column that is formatted as text.",
            "请填写 10 位或 13 位的 ISBN，并把这一列设为文本格式。",
        )
    }

    fn parse_filled(text: &str, _: &Currency) -> Parsed<Self> {
        let number = text.strip_suffix(".00").or(text.strip_suffix(".0")).unwrap_or(text);
        let has_exponent = number.contains(['e', 'E']) && number.replace(',', ".").parse::<f64>().is_ok();
        // Saved once more, 9.78711E+12 becomes 9787110000000, and one in ten of those has a fitting check digit.
        if has_exponent || number.len() == 13 && number.ends_with("000000") {
            return Err(Phrase::new(
                "The spreadsheet has shortened this ISBN, and digits are lost. Format the column as text and type it again.",
                "表格把这个 ISBN 缩写了，已丢失位数。请把这一列设为文本格式后重新填写。",
            ));
        }
        number.parse().map_err(|reason| match reason {
            WRONG_CHECK_DIGIT => Phrase::new(
                "The last digit of this ISBN does not fit the others. Check it against the book.",
                "这个 ISBN 的校验位不对，请对照图书核对。",
            ),
            _ => Self::advice(),
        })
    }

    fn into_cell(self) -> Cell {
        Cell::text(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<String> {
        text.parse::<Isbn>().ok().map(|isbn| isbn.0)
    }

    #[test]
    fn every_way_of_writing_one_isbn_reads_the_same() {
        for text in [
            "702000220X",
            "7-02-000220-x",
            "7 02 000220 X",
            "ISBN 7-02-000220-X/I·221",
            "978-7-02-000220-7",
            "９７８７０２０００２２０７",
        ] {
            assert_eq!(read(text).as_deref(), Some("9787020002207"), "{text}");
        }
        assert_eq!(read("979-10-90636-07-1").as_deref(), Some("9791090636071"));
    }

    #[test]
    fn other_numbers_are_refused() {
        // The last is a product's bar code with a fitting check digit.
        for text in ["", "9787020002208", "7020002201", "97870200022", "70200022X0", "6901234567892"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
