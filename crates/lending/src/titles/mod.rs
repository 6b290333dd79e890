//! The catalogue: what can be borrowed, apart from any copy of it.

mod api;
mod browse;
mod index;
mod lookup;

use base::{Found, Money, Name, Result};
use db::{Connection, params};
pub use index::Index;
use platform::journal::Subject;
use platform::uploads::UploadId;
use platform::{Edit, Routes, Tx, Version};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::LendingRefusal;
use crate::isbn::Isbn;

base::id!(TitleId, "ttl");

impl Subject for TitleId {
    const TABLE: &'static str = "titles";
}

pub fn routes() -> Routes {
    api::routes().merge(browse::routes()).merge(lookup::routes())
}

db::record! {
    #[derive(Clone, Serialize, ToSchema)]
    #[schema(as = BookTitle)]
    pub struct Title from "titles" {
        pub id: TitleId,
        pub title: Name,
        pub author: Option<Name>,
        pub isbn: Option<Isbn>,
        /// The most that a fine can reach, and what a lost or damaged copy costs.
        pub price: Option<Money>,
        pub cover: Option<UploadId>,
        /// Typed by a member who shared a copy. Guests find it once staff have approved that copy or saved the title.
        pub proposed: bool,
        pub version: Version,
        pub retired: bool,
    }
}

impl Title {
    pub async fn load(connection: &mut Connection, id: TitleId) -> Result<Option<Self>> {
        connection.find("where id = $1", params![id]).await
    }

    pub async fn with_isbn(connection: &mut Connection, isbn: Option<&Isbn>) -> Result<Option<Self>> {
        connection.find("where isbn = $1", params![isbn]).await
    }

    /// Those without an ISBN, or with any if `any_isbn`.
    pub async fn named(connection: &mut Connection, title: &Name, any_isbn: bool) -> Result<Vec<Self>> {
        let all: Vec<Self> = connection.all("where title = $1 and not proposed order by id", params![title]).await?;
        Ok(all.into_iter().filter(|title| any_isbn || title.isbn.is_none()).collect())
    }

    pub fn is_public(&self) -> bool {
        !self.retired && !self.proposed
    }

    /// Lets guests find a title that a member proposed.
    pub async fn accept(tx: &mut Tx, id: TitleId) -> Result<()> {
        if tx.exists("select 1 from titles where id = $1 and proposed", params![id]).await? {
            let edition = next_edition(tx).await?;
            tx.save_edit(Some(id), "proposed, edition", params![false, edition]).await?;
        }
        Ok(())
    }
}

/// Also locks the catalogue, so that editions commit in their order and two titles cannot race for an ISBN.
async fn next_edition(tx: &mut Tx) -> Result<i64> {
    tx.value("update catalogue set edition = edition + 1 returning edition", params![]).await?.found()
}

async fn set_retired(tx: &mut Tx, id: TitleId, edit: Edit) -> Result<Title> {
    let edition = next_edition(tx).await?;
    tx.execute("update titles set edition = $2 where id = $1", params![id, edition]).await?;
    tx.record_edit(id, edit).await?;
    Title::load(tx, id).await?.found()
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TitleInput {
    pub title: Name,
    pub isbn: Option<Isbn>,
    pub author: Option<Name>,
    /// 0 counts as none.
    pub price: Option<Money>,
    pub cover: Option<UploadId>,
}

impl TitleInput {
    /// A new title takes the place of one that a member has proposed under its ISBN.
    pub async fn save(&self, tx: &mut Tx, existing: Option<TitleId>) -> Result<TitleId> {
        let edition = next_edition(tx).await?;
        let existing = match Title::with_isbn(tx, self.isbn.as_ref()).await? {
            Some(same) if existing.map_or(same.proposed, |id| id == same.id) => Some(same.id),
            Some(_) => return Err(LendingRefusal::DuplicateIsbn.into()),
            None => existing,
        };
        self.write(tx, existing, edition, false).await
    }

    /// The title with this ISBN, or a new one that waits for staff.
    pub async fn propose(&self, tx: &mut Tx) -> Result<TitleId> {
        let edition = next_edition(tx).await?;
        match Title::with_isbn(tx, self.isbn.as_ref()).await? {
            Some(known) => Ok(known.id),
            None => self.write(tx, None, edition, true).await,
        }
    }

    async fn write(&self, tx: &mut Tx, existing: Option<TitleId>, edition: i64, proposed: bool) -> Result<TitleId> {
        let (Self { title, isbn, author, cover, .. }, price) = (self, self.price.filter(|price| price.is_positive()));
        if let Some(cover) = cover {
            cover.ensure_exists(tx, "cover").await?;
        }
        let values = params![title, isbn, author, price, cover, proposed, edition];
        tx.save_edit(existing, "title, isbn, author, price, cover, proposed, edition", values).await
    }
}
