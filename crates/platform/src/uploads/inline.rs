//! Photos of faces and documents. They travel inside JSON and never become uploads, which anybody with the id can see.

use std::fmt::{self, Display};
use std::str::FromStr;

use base::{Result, serde_as_text};
use base64::prelude::{BASE64_STANDARD, Engine};
use utoipa::ToSchema;

use super::{DECODING, picture};

/// A JPEG, PNG or WebP picture in Base64.
#[derive(ToSchema)]
#[schema(value_type = String)]
pub struct InlinePhoto(Vec<u8>);

serde_as_text!(InlinePhoto);

impl InlinePhoto {
    /// Upright, scaled down, and without its metadata.
    pub async fn jpeg(self) -> Result<Vec<u8>> {
        DECODING.run(async move { picture::scale(&self.0).map(|scaled| scaled.large) }).await
    }
}

impl From<Vec<u8>> for InlinePhoto {
    fn from(file: Vec<u8>) -> Self {
        Self(file)
    }
}

impl Display for InlinePhoto {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&BASE64_STANDARD.encode(&self.0))
    }
}

impl FromStr for InlinePhoto {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        BASE64_STANDARD.decode(text).map(Self).map_err(|_| "expected a picture in Base64")
    }
}
