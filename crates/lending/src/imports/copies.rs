//! Copies that are in the cells of cabinets.

use base::{Name, Result};
use db::params;
use platform::imports::{Importable, Status, blame, named, shop_named};
use platform::{Tx, import_row};

use super::{ISBN_HEADINGS, SHOP_HEADINGS, TAG_HEADINGS, TITLE_HEADINGS, Tag, title_named};
use crate::cabinets::CabinetId;
use crate::cells::Cell;
use crate::copies::{BookCopy, NewCopy};
use crate::isbn::Isbn;

import_row! {
    pub struct CopyRow {
        shop: Name = SHOP_HEADINGS,
        cabinet: Name = ["Cabinet", "书柜", "Cabinet name", "书柜名称"],
        cell: u32 = ["Cell", "格口", "Cell number", "格口号", "格号"],
        isbn: Option<Isbn> = ISBN_HEADINGS,
        title: Option<Name> = TITLE_HEADINGS,
        tag: Option<Tag> = TAG_HEADINGS,
    }
}

impl Importable for CopyRow {
    const KIND: &'static str = "copies";
    const TITLE: [&'static str; 2] = ["Books in cabinets", "在柜图书"];
    const IDENTITY: &'static [&'static str] = &["shop", "cabinet", "cell"];

    async fn apply(self, tx: &mut Tx) -> Result<Status> {
        let shop = shop_named(tx, &self.shop, "shop").await?.id;
        let sql = "select id, name from cabinets where shop_id = $1 and not retired order by id";
        let cabinets: Vec<(CabinetId, Name)> = tx.rows(sql, params![shop]).await?;
        let cabinet = *named(&cabinets, &self.cabinet, "cabinet")?;
        let cell = Cell::numbered(tx, cabinet, self.cell.try_into().unwrap_or_default(), "cell").await?;
        let (title_id, tag) =
            (title_named(tx, self.isbn.as_ref(), self.title.as_ref()).await?.id, self.tag.map(|tag| tag.0));
        BookCopy::ensure_tag_is_free(tx, tag.as_ref(), None).await.map_err(blame("tag"))?;
        NewCopy { title_id, tag: tag.as_ref(), owner_id: None }
            .stock(tx, cell)
            .await
            .map(|_| Status::New)
            .map_err(blame("cell"))
    }
}
