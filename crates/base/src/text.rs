//! Text that people type, and text that they read.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::ops::Deref;
use std::str::FromStr;

use utoipa::ToSchema;

use crate::{FromValue, ToValue, Value, stored_as, words};

/// Serialises a type through `Display` and `FromStr`.
#[macro_export]
macro_rules! serde_as_text {
    ($name:ty) => {
        impl ::serde::Serialize for $name {
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> ::std::result::Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> ::serde::Deserialize<'de> for $name {
            fn deserialize<D: ::serde::Deserializer<'de>>(deserializer: D) -> ::std::result::Result<Self, D::Error> {
                <String as ::serde::Deserialize>::deserialize(deserializer)?.parse().map_err(::serde::de::Error::custom)
            }
        }
    };
}

macro_rules! checked_text {
    ($(#[$meta:meta])* $name:ident) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash, ToSchema)]
        pub struct $name(String);

        serde_as_text!($name);

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(&self.0)
            }
        }
    };
}

checked_text! {
    /// One line of 1 to 200 characters, kept as typed.
    Name
}

stored_as!(Name, String);

impl FromStr for Name {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.trim().is_empty() || text.chars().nth(200).is_some() {
            return Err("expected 1 to 200 characters");
        }
        if text.contains(char::is_control) {
            return Err("expected one line without control characters");
        }
        Ok(Self(text.into()))
    }
}

checked_text! {
    /// At most 2,000 characters, kept as typed.
    FreeText
}

stored_as!(FreeText, String);

impl FromStr for FreeText {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.chars().nth(2000).is_some() {
            return Err("expected at most 2000 characters");
        }
        // PostgreSQL cannot store it.
        if text.contains('\0') {
            return Err("expected text without a NUL character");
        }
        Ok(Self(text.into()))
    }
}

checked_text! {
    /// Why somebody did something, in their own words: 1 to 2,000 characters.
    Reason
}

stored_as!(Reason, String);

impl FromStr for Reason {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.trim().is_empty() {
            return Err("expected a few words");
        }
        text.parse().map(|FreeText(text)| Self(text))
    }
}

checked_text! {
    /// A member's phone number in E.164 form. On input, a mainland mobile number needs no `+86`. It is empty once
    /// the member has deleted their account.
    Phone
}

impl ToValue for Phone {
    fn to_value(&self) -> Value<'_> {
        self.0.to_value()
    }
}

impl FromValue for Phone {
    fn from_value(value: Value<'static>) -> crate::Result<Self> {
        Ok(Self(Option::from_value(value)?.unwrap_or_default()))
    }
}

impl FromStr for Phone {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let compact = text.replace(|letter: char| letter.is_whitespace() || "-()".contains(letter), "");
        let digits = compact.strip_prefix('+').map_or_else(|| format!("86{compact}"), String::from);
        let plausible = match digits.strip_prefix("86") {
            Some(mainland) => mainland.len() == 11 && mainland.starts_with('1'),
            None => (8..=15).contains(&digits.len()) && !digits.starts_with('0'),
        };
        if plausible && digits.bytes().all(|digit| digit.is_ascii_digit()) {
            Ok(Self(format!("+{digits}")))
        } else {
            Err("expected a mobile number, with its country code if outside mainland China")
        }
    }
}

words! {
    pub enum Language { Chinese = "zh", English = "en" }
}

/// Something that people read, in both languages.
#[derive(Clone, Debug)]
pub struct Phrase {
    english: Cow<'static, str>,
    chinese: Cow<'static, str>,
}

impl Phrase {
    pub fn new(english: impl Into<Cow<'static, str>>, chinese: impl Into<Cow<'static, str>>) -> Self {
        Self { english: english.into(), chinese: chinese.into() }
    }

    pub fn followed_by(self, next: &Self) -> Self {
        Self::new(self.english.into_owned() + &next.english, self.chinese.into_owned() + &next.chinese)
    }

    pub fn in_language(&self, language: Language) -> &str {
        match language {
            Language::Chinese => &self.chinese,
            Language::English => &self.english,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_phone_has_one_form() {
        for typed in ["13800138000", "+86 138 0013 8000", "138-0013-8000"] {
            assert_eq!(&*typed.parse::<Phone>().unwrap(), "+8613800138000");
        }
        assert_eq!(&*"+1 (312) 555-0100".parse::<Phone>().unwrap(), "+13125550100");
        for typed in ["", "1380013800", "+86138001380001", "1380013800x", "+0123456789"] {
            assert!(typed.parse::<Phone>().is_err(), "{typed}");
        }
    }
}
