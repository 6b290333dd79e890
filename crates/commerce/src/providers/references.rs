//! The numbers that providers know payments, refunds and transfers by: at most 32 letters and digits.

use std::str::FromStr;

use base::Id;

const PREFIX_LENGTH: usize = 3;
const ID_LENGTH: usize = 13;
const SALT_LENGTH: usize = 12;

/// It keeps a reference apart from those of other installations on one merchant account.
pub fn salt() -> String {
    platform::secrets::random()[..SALT_LENGTH].into()
}

/// A provider never takes up again what it has declined, so each `round` after that has a reference of its own.
pub fn of(id: impl Id, salt: &str, round: u32) -> String {
    let id = id.to_string().replace('_', "");
    if round == 0 { format!("{id}{salt}") } else { format!("{id}{salt}{round}") }
}

/// The record that it seems to name. Only that record's own reference proves it.
pub fn id_in<I: FromStr>(reference: &str) -> Option<I> {
    format!("{}_{}", reference.get(..PREFIX_LENGTH)?, reference.get(PREFIX_LENGTH..ID_LENGTH)?).parse().ok()
}
