//! CSV cannot say that a cell is text, so an apostrophe goes before text that a spreadsheet would run or change.

use std::borrow::Cow;

fn is_at_risk(text: &str) -> bool {
    let text = text.trim_start();
    let is_numeric = |letter: char| letter.is_numeric() || " .,:/-+%()eE$¥￥".contains(letter);
    text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠', '\''])
        || (text.contains(char::is_numeric) && text.chars().all(is_numeric))
}

pub fn add(text: &str) -> Cow<'_, str> {
    if is_at_risk(text) { format!("'{text}").into() } else { text.into() }
}

/// Also undoes `="007"`, with which other programs do the same.
pub fn remove(text: &str) -> &str {
    let after_apostrophe = text.strip_prefix('\'').filter(|rest| is_at_risk(rest));
    let in_formula = || text.strip_prefix("=\"")?.strip_suffix('"').filter(|inner| !inner.contains('"'));
    after_apostrophe.or_else(in_formula).unwrap_or(text)
}
