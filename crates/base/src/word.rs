//! Enums whose variants are words of the public contract: the same word in JSON, in SQL and in the journal.

use std::borrow::Cow;
use std::fmt::{self, Debug, Display};

use anyhow::anyhow;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Result, stored_as};

pub trait Word: Copy + Eq + Debug + Send + Sync + 'static {
    const ALL: &'static [Self];

    fn word(self) -> &'static str;

    fn from_word(word: &str) -> Result<Self> {
        let found = Self::ALL.iter().copied().find(|variant| variant.word() == word);
        found.ok_or_else(|| anyhow!("`{word}` is not a {}", std::any::type_name::<Self>()).into())
    }
}

/// Declares an enum that implements [`Word`].
#[macro_export]
macro_rules! words {
    ($(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:tt),+ $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ::serde::Serialize, ::serde::Deserialize, ::utoipa::ToSchema)]
        $(#[$meta])*
        $vis enum $name {
            $($(#[$variant_meta])* #[serde(rename = $word)] $variant),+
        }

        impl $crate::Word for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),+
                }
            }
        }

        impl $crate::ToValue for $name {
            fn to_value(&self) -> $crate::Value<'_> {
                $crate::Value::Text($crate::Word::word(*self).into())
            }
        }

        impl $crate::FromValue for $name {
            fn from_value(value: $crate::Value<'static>) -> $crate::Result<Self> {
                <Self as $crate::Word>::from_word(&<String as $crate::FromValue>::from_value(value)?)
            }
        }
    };
}

/// A [`Word`] as shared code carries it, when only the crate that declared it knows the enum.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(value_type = String)]
pub struct Label(Cow<'static, str>);

stored_as!(Label, String);

impl Label {
    pub const fn new(word: &'static str) -> Self {
        Self(Cow::Borrowed(word))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn to_word<W: Word>(&self) -> Result<W> {
        W::from_word(&self.0)
    }
}

impl<W: Word> From<W> for Label {
    fn from(word: W) -> Self {
        Self::new(word.word())
    }
}

impl From<String> for Label {
    fn from(word: String) -> Self {
        Self(word.into())
    }
}

impl Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
