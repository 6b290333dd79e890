//! What owners copy from a vendor's console. Blanks that come along are dropped.

use std::fmt::{self, Display};
use std::ops::Deref;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use utoipa::ToSchema;

use crate::{Failure, Outcome};

const LONGEST_CODE: usize = 200;
const LONGEST_SECRET: usize = 8000;

/// An id that a service has given out. It is safe in a header.
#[derive(Clone, Debug, PartialEq, Eq, ToSchema)]
#[schema(as = ServiceCode)]
pub struct Code(String);

base::serde_as_text!(Code);
base::stored_as!(Code, String);

impl FromStr for Code {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let code = text.trim();
        let is_plain = code.bytes().all(|letter| letter.is_ascii_alphanumeric() || b"_-.".contains(&letter));
        let fits = (1..=LONGEST_CODE).contains(&code.len());
        (is_plain && fits).then(|| Self(code.into())).ok_or("expected 1 to 200 letters, digits, dots, _ or -")
    }
}

impl Deref for Code {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// Never shown. Leave it out to keep the one that is saved, or send it empty to clear that.
#[derive(Clone, Default, ToSchema)]
#[schema(value_type = String)]
pub struct Secret(pub Option<String>);

impl Secret {
    /// For `skip_serializing_if`.
    pub fn hide(&self) -> bool {
        true
    }

    pub fn get(&self) -> Option<&str> {
        self.0.as_deref().filter(|secret| !secret.is_empty())
    }

    pub fn needed(&self, field: &'static str) -> Outcome<&str> {
        self.get().ok_or_else(|| Failure::fix(field, "This is needed. Please enter it.", "这一项必须填写。"))
    }
}

impl Serialize for Secret {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_none()
    }
}

impl<'de> Deserialize<'de> for Secret {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Option::<String>::deserialize(deserializer)? {
            Some(text) if text.len() > LONGEST_SECRET => Err(D::Error::custom("a secret is at most 8000 bytes")),
            text => Ok(Self(text.map(|text| text.trim().into()))),
        }
    }
}
