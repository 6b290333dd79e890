//! Titles. One without an ISBN is known by its name and author.

use base::{Money, Name, Result};
use platform::imports::{Importable, Status, fault};
use platform::{Tx, import_row};

use super::{ISBN_HEADINGS, TITLE_HEADINGS};
use crate::isbn::Isbn;
use crate::titles::{Title, TitleInput};

import_row! {
    pub struct TitleRow {
        title: Name = TITLE_HEADINGS,
        author: Option<Name> = ["Author", "作者", "Authors", "著者", "责任者"],
        isbn: Option<Isbn> = ISBN_HEADINGS,
        price: Option<Money> = ["Price", "定价", "价格", "单价"],
    }
}

impl Importable for TitleRow {
    const KIND: &'static str = "titles";
    const TITLE: [&'static str; 2] = ["Book titles", "书目"];
    const IDENTITY: &'static [&'static str] = &["author", "isbn", "title"];

    async fn apply(self, tx: &mut Tx) -> Result<Status> {
        let Self { title, author, isbn, price } = self;
        let (column, known) = match &isbn {
            Some(_) => ("isbn", Title::with_isbn(tx, isbn.as_ref()).await?.filter(|known| !known.proposed)),
            None => ("title", Title::named(tx, &title, false).await?.into_iter().find(|known| known.author == author)),
        };
        match known {
            None => TitleInput { title, isbn, author, price, cover: None }.save(tx, None).await.map(|_| Status::New),
            Some(known)
                if (&known.title, &known.author, known.price)
                    == (&title, &author, price.filter(|price| price.is_positive())) =>
            {
                Ok(Status::Unchanged)
            }
            Some(Title { title, .. }) => Err(fault(
                column,
                format!(
                    "\"{title}\" is in the catalogue, or higher up in this file, with other details. Edit it in the console, and remove this row."
                ),
                format!("书目或本文件前面的行中已有《{title}》，且内容不同。请在后台修改，并删除这一行。"),
            )),
        }
    }
}
