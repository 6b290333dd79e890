//! What an ISBN stands for, so that nobody need type a title that is known.

use base::{Name, Result};
use connectors::open_library;
use platform::http::{Call, Json, Query};
use platform::{Routes, routes};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Title, TitleId};
use crate::LendingRefusal;
use crate::isbn::Isbn;
use crate::rules::Rules;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(look_up_isbn))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct Wanted {
    isbn: Isbn,
}

#[derive(Serialize, ToSchema)]
struct IsbnLookup {
    isbn: Isbn,
    /// Set if the catalogue has it.
    title_id: Option<TitleId>,
    /// Null if the book is unknown.
    title: Option<Name>,
    author: Option<Name>,
}

/// Looks an ISBN up in the catalogue and then, if the owner has turned that on, at Open Library.
#[utoipa::path(get, path = "/isbn-lookup", tag = "lending", security(("bearer" = [])), params(Wanted), responses((status = 200, body = IsbnLookup)))]
async fn look_up_isbn(call: Call, wanted: Result<Query<Wanted>>) -> Result<Json<IsbnLookup>> {
    let ((), Query(Wanted { isbn })) = (call.ensure_signed_in()?, wanted?);
    let known = Title::with_isbn(&mut call.app.db.read().await?, Some(&isbn)).await?;
    if let Some(Title { id, title, author, .. }) = known.filter(|title| !title.proposed) {
        return Ok(Json(IsbnLookup { isbn, title_id: Some(id), title: Some(title), author }));
    }
    let book = match call.app.settings::<Rules>().isbn_lookup {
        true => open_library::look_up(&call.app.config.service_urls, isbn.digits()).await.map_err(|error| {
            tracing::warn!("cannot look an ISBN up: {error:#}");
            LendingRefusal::LookupFailed
        })?,
        false => None,
    };
    let authors = Vec::from_iter(book.iter().flat_map(|book| &book.authors).map(|author| &*author.name)).join(", ");
    let title = book.and_then(|book| book.title.parse().ok());
    Ok(Json(IsbnLookup { isbn, title_id: None, title, author: authors.parse().ok() }))
}
