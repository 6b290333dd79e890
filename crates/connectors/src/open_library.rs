//! Open Library's look-up of a book by its ISBN.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;

use crate::ServiceUrl;

pub(crate) const NAME: &str = "open-library";
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Deserialize)]
pub struct Book {
    pub title: String,
    #[serde(default)]
    pub authors: Vec<Author>,
}

#[derive(Deserialize)]
pub struct Author {
    pub name: String,
}

/// The service answers a fault of its own as it does a miss.
pub async fn look_up(overrides: &[ServiceUrl], isbn: &str) -> Result<Option<Book>> {
    let (base, key) = (crate::link::base_url(overrides, NAME, "https://openlibrary.org"), format!("ISBN:{isbn}"));
    let answer = crate::http::get(&format!("{base}/api/books?bibkeys={key}&format=json&jscmd=data"), PATIENCE).await?;
    Ok(serde_json::from_slice::<HashMap<String, Book>>(&answer)?.remove(&key))
}
