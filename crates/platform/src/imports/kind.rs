//! How a crate declares something that can be imported.

use anyhow::anyhow;
use base::{Phrase, Result};
use futures_util::future::BoxFuture;

use super::Status;
use crate::Tx;
use crate::installation::Currency;
use crate::tables::Cell;
use crate::tables::parse::{Parse, Parsed};

pub struct Column {
    /// The name of the row's field, which is also accepted as a heading.
    pub key: &'static str,
    /// The English heading, the Chinese one, and then others that are accepted.
    pub(super) headings: &'static [&'static str],
    pub(super) is_required: bool,
    pub(super) advice: fn() -> Phrase,
    pub(super) parse: fn(&str, &Currency) -> Parsed<Cell>,
}

impl Column {
    pub const fn of<T: Parse>(key: &'static str, headings: &'static [&'static str]) -> Self {
        let parse = |text: &str, currency: &Currency| T::parse(text, currency).map(T::into_cell);
        Self { key, headings, is_required: T::IS_REQUIRED, advice: T::advice, parse }
    }

    pub fn title(&self) -> Phrase {
        Phrase::new(self.headings[0], self.headings[1])
    }
}

/// A row's cells, in the order of its columns. Each is known to be readable.
pub struct Cells<'a>(std::slice::Iter<'a, String>, &'a Currency);

impl Cells<'_> {
    pub fn take<T: Parse>(&mut self) -> Result<T> {
        let value = self.0.next().and_then(|text| T::parse(text, self.1).ok());
        value.ok_or_else(|| anyhow!("a cell that was read once cannot be read again").into())
    }
}

/// A struct that [`import_row!`](crate::import_row) has declared.
pub trait Row: Sized {
    const COLUMNS: &'static [Column];

    fn from_cells(cells: Cells) -> Result<Self>;
}

/// Declares a [`Row`]. After each field come its English heading, its Chinese one, and others that are accepted.
#[macro_export]
macro_rules! import_row {
    ($(#[$meta:meta])* $vis:vis struct $name:ident {
        $($(#[$field_meta:meta])* $field:ident: $type:ty = $headings:expr),+ $(,)?
    }) => {
        $(#[$meta])*
        $vis struct $name {
            $($(#[$field_meta])* $field: $type),+
        }

        impl $crate::imports::Row for $name {
            const COLUMNS: &'static [$crate::imports::Column] =
                &[$($crate::imports::Column::of::<$type>(stringify!($field), &$headings)),+];

            fn from_cells(mut cells: $crate::imports::Cells) -> ::base::Result<Self> {
                Ok(Self { $($field: cells.take()?),+ })
            }
        }
    };
}

pub trait Importable: Row + Send {
    const KIND: &'static str;
    /// In English and in Chinese.
    const TITLE: [&'static str; 2];
    /// The fields that say which thing a row is about.
    const IDENTITY: &'static [&'static str];
    /// Whether rows with one identity are so many things, like a member's equal coupons, rather than a mistake.
    const COMES_IN_COPIES: bool = false;

    /// Is not called for a row that was imported before with the same values.
    /// A refusal's `field` names the column at fault.
    fn apply(self, tx: &mut Tx) -> impl Future<Output = Result<Status>> + Send;
}

#[derive(Clone, Copy)]
pub struct ImportKind {
    pub name: &'static str,
    pub(super) title: [&'static str; 2],
    pub(super) columns: &'static [Column],
    pub(super) identity: &'static [&'static str],
    pub(super) comes_in_copies: bool,
    pub(super) apply: for<'a> fn(&'a mut Tx, &'a [String]) -> BoxFuture<'a, Result<Status>>,
}

impl ImportKind {
    pub fn of<T: Importable>() -> Self {
        Self {
            name: T::KIND,
            title: T::TITLE,
            columns: T::COLUMNS,
            identity: T::IDENTITY,
            comes_in_copies: T::COMES_IN_COPIES,
            apply: |tx, texts| {
                Box::pin(async move { T::from_cells(Cells(texts.iter(), &tx.app.currency))?.apply(tx).await })
            },
        }
    }
}
