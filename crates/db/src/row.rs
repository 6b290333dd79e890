//! Reading rows into tuples and structs.

use anyhow::anyhow;
use base::{FromValue, Id, Result, Value};

pub struct Row(pub(crate) std::vec::IntoIter<Value<'static>>);

impl Row {
    /// Takes the next column.
    pub fn column<T: FromValue>(&mut self) -> Result<T> {
        T::from_value(self.0.next().ok_or_else(|| anyhow!("a row has too few columns"))?)
    }
}

pub trait FromRow: Sized {
    fn from_row(row: &mut Row) -> Result<Self>;
}

impl FromRow for Vec<Value<'static>> {
    fn from_row(row: &mut Row) -> Result<Self> {
        Ok(row.0.by_ref().collect())
    }
}

macro_rules! tuples {
    () => {};
    ($first:ident $(, $rest:ident)*) => {
        impl<$first: FromValue $(, $rest: FromValue)*> FromRow for ($first, $($rest),*) {
            fn from_row(row: &mut Row) -> Result<Self> {
                Ok((row.column::<$first>()?, $(row.column::<$rest>()?),*))
            }
        }

        tuples!($($rest),*);
    };
}

tuples!(A, B, C, D, E, F, G, H);

/// A struct that knows the `select` that reads it.
pub trait Record: FromRow {
    const SELECT: &'static str;
}

/// Declares a [`Record`]. A field reads the column of its name, or the SQL expression after `=`.
#[macro_export]
macro_rules! record {
    (@column $field:ident) => { stringify!($field) };
    (@column $field:ident $expression:literal) => { $expression };
    (@columns [$($first:tt)+] $([$($rest:tt)+])*) => {
        concat!($crate::record!(@column $($first)+) $(, ", ", $crate::record!(@column $($rest)+))*)
    };
    ($(#[$($meta:tt)*])* $vis:vis struct $name:ident from $source:literal {
        $($(#[$($field_meta:tt)*])* $field_vis:vis $field:ident: $type:ty $(= $expression:literal)?),+ $(,)?
    }) => {
        $(#[$($meta)*])*
        $vis struct $name {
            $($(#[$($field_meta)*])* $field_vis $field: $type),+
        }

        impl $crate::FromRow for $name {
            fn from_row(row: &mut $crate::Row) -> ::base::Result<Self> {
                Ok(Self { $($field: row.column()?),+ })
            }
        }

        impl $crate::Record for $name {
            const SELECT: &'static str =
                concat!("select ", $crate::record!(@columns $([$field $($expression)?])+), " from ", $source);
        }
    };
}

/// `($1, $2, …)` and its values, for `in`. The length is padded with nulls so that few statements get cached.
pub fn id_list<I: Id>(ids: impl IntoIterator<Item = I>) -> (String, Vec<Value<'static>>) {
    let mut values: Vec<_> = ids.into_iter().map(|id| Value::Integer(id.key())).collect();
    values.resize(values.len().next_power_of_two(), Value::Null);
    let placeholders: Vec<_> = (1..=values.len()).map(|number| format!("${number}")).collect();
    (format!("({})", placeholders.join(", ")), values)
}
