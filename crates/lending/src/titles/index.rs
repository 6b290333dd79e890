//! Search. Chinese has no spaces to split words at, so every title is scanned, in memory, for each word of a query.

use base::{Name, Result};
use db::{Connection, params};
use platform::imports::fold;
use tokio::sync::RwLock;

use super::TitleId;
use crate::isbn::Isbn;

const MOST_WORDS: usize = 8;
/// A shorter number is more likely part of a title than of an ISBN.
const SHORTEST_ISBN_PART: usize = 6;

/// Each search first reads the titles that have changed, whichever process changed them.
#[derive(Default)]
pub struct Index(RwLock<Entries>);

#[derive(Default)]
struct Entries {
    edition: i64,
    /// In the order of their ids.
    all: Vec<Entry>,
}

struct Entry {
    id: TitleId,
    /// The title, a line break and the author, as [`searchable`] makes them.
    text: Box<str>,
    isbn: Option<Isbn>,
    is_public: bool,
}

/// The best comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Whole,
    Start,
    InTitle,
    Elsewhere,
}

/// Without the marks that people leave out or type differently. Those of `C++` and `C#` stay.
fn searchable(text: &str) -> String {
    fold(text).chars().filter(|&letter| letter.is_alphanumeric() || "+#".contains(letter)).collect()
}

struct Search {
    isbn: Option<Isbn>,
    words: Vec<String>,
    whole: String,
    could_be_in_isbn: bool,
}

impl Search {
    fn new(query: &str) -> Self {
        let (whole, words) = (searchable(query), query.split_whitespace().map(searchable));
        let mut words = Vec::from_iter(words.filter(|word| !word.is_empty()).take(MOST_WORDS));
        // Nothing but marks was typed, and no entry has any.
        words.extend(words.is_empty().then(|| query.into()));
        let could_be_in_isbn = whole.len() >= SHORTEST_ISBN_PART && whole.bytes().all(|digit| digit.is_ascii_digit());
        Self { isbn: query.parse().ok(), words, whole, could_be_in_isbn }
    }

    fn fit(&self, entry: &Entry) -> Option<Fit> {
        if self.isbn.is_some() && self.isbn == entry.isbn {
            return Some(Fit::Whole);
        }
        if !self.words.iter().all(|word| entry.text.contains(word)) {
            let has_digits = |isbn: &Isbn| self.could_be_in_isbn && isbn.digits().contains(&self.whole);
            return entry.isbn.as_ref().is_some_and(has_digits).then_some(Fit::Elsewhere);
        }
        Some(match entry.text.split('\n').next().unwrap_or_default() {
            title if title == self.whole => Fit::Whole,
            title if title.starts_with(&self.whole) => Fit::Start,
            title if title.contains(&self.words[0]) => Fit::InTitle,
            _ => Fit::Elsewhere,
        })
    }
}

impl Index {
    /// The best fits first, and the newest among equals.
    pub async fn search(
        &self,
        connection: &mut Connection,
        query: Option<&str>,
        public_only: bool,
    ) -> Result<Vec<TitleId>> {
        self.refresh(connection).await?;
        let entries = self.0.read().await;
        let candidates = entries.all.iter().rev().filter(|entry| entry.is_public || !public_only);
        let Some(search) = query.map(Search::new) else { return Ok(candidates.map(|entry| entry.id).collect()) };
        let mut found = Vec::from_iter(candidates.filter_map(|entry| Some((search.fit(entry)?, entry.id))));
        found.sort_by_key(|&(fit, _)| fit);
        Ok(found.into_iter().map(|(_, id)| id).collect())
    }

    async fn refresh(&self, connection: &mut Connection) -> Result<()> {
        let edition: i64 = connection.value("select edition from catalogue", params![]).await?.unwrap_or_default();
        if edition <= self.0.read().await.edition {
            return Ok(());
        }
        let mut entries = self.0.write().await;
        let sql = "select id, title, author, isbn, not retired and not proposed from titles where edition > $1";
        let mut changed: Vec<(TitleId, Name, Option<Name>, _, _)> =
            connection.rows(sql, params![entries.edition]).await?;
        changed.sort_by_key(|&(id, ..)| id);
        for (id, title, author, isbn, is_public) in changed {
            let text = format!("{}\n{}", searchable(&title), searchable(author.as_deref().unwrap_or_default()));
            let entry = Entry { id, text: text.into(), isbn, is_public };
            match entries.all.binary_search_by_key(&id, |entry| entry.id) {
                Ok(place) => entries.all[place] = entry,
                Err(place) => entries.all.insert(place, entry),
            }
        }
        entries.edition = entries.edition.max(edition);
        Ok(())
    }
}
