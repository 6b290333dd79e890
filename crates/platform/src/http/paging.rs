//! Lists, paged by key so that a page costs the same however deep it is.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use base::{Error, Result, ToValue, Value, ensure_valid};
use db::{Connection, Record};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::input::parse_query;
use crate::App;

const DEFAULT_LIMIT: u16 = 50;
const LARGEST_LIMIT: u16 = 200;

#[derive(Serialize, ToSchema)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// The `cursor` for the next page; null on the last.
    #[schema(required)]
    pub next: Option<String>,
}

impl<T> Page<T> {
    /// A list that is always short enough for one page.
    pub fn whole(items: Vec<T>) -> Self {
        Self { items, next: None }
    }

    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Page<U> {
        Page { items: self.items.into_iter().map(convert).collect(), next: self.next }
    }
}

#[derive(Clone, Copy, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// The `next` of the page before.
    #[param(value_type = Option<String>)]
    pub(crate) cursor: Option<i64>,
    /// 50 by default, and at most 200.
    limit: Option<u16>,
}

impl FromRequestParts<App> for Paging {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        let paging: Self = parse_query(parts, |name| matches!(name, "cursor" | "limit"))?;
        let is_in_range = paging.limit.is_none_or(|limit| (1..=LARGEST_LIMIT).contains(&limit));
        ensure_valid(is_in_range, "limit", "limit is from 1 to 200.", "limit 应在 1 到 200 之间。")?;
        Ok(paging)
    }
}

impl Paging {
    /// `column` is an ascending integer key, and `key` reads it from a record.
    pub async fn newest_first<T: Record>(
        self,
        connection: &mut Connection,
        column: &str,
        filter: Filter,
        key: fn(&T) -> i64,
    ) -> Result<Page<T>> {
        let filter = filter.and_if_some(&format!("{column} < $"), self.cursor);
        self.fetch(connection, &format!("{column} desc"), filter, key).await
    }

    pub async fn oldest_first<T: Record>(
        self,
        connection: &mut Connection,
        column: &str,
        filter: Filter,
        key: fn(&T) -> i64,
    ) -> Result<Page<T>> {
        self.fetch(connection, column, filter.and_if_some(&format!("{column} > $"), self.cursor), key).await
    }

    /// For a list that is sorted in memory. Its cursor counts the items that have been seen.
    pub fn slice<T>(self, all: Vec<T>) -> Page<T> {
        let (seen, limit) =
            (self.cursor.unwrap_or(0).max(0) as usize, usize::from(self.limit.unwrap_or(DEFAULT_LIMIT)));
        let next = (all.len() > seen + limit).then(|| (seen + limit).to_string());
        Page { items: all.into_iter().skip(seen).take(limit).collect(), next }
    }

    async fn fetch<T: Record>(
        self,
        connection: &mut Connection,
        order: &str,
        mut filter: Filter,
        key: fn(&T) -> i64,
    ) -> Result<Page<T>> {
        let limit = self.limit.unwrap_or(DEFAULT_LIMIT);
        filter.values.push(Value::Integer(i64::from(limit) + 1));
        let clauses = format!("where true{} order by {order} limit ${}", filter.conditions, filter.values.len());
        let mut items: Vec<T> = connection.all(&clauses, &filter.values).await?;
        let has_more = items.len() > limit.into();
        items.truncate(limit.into());
        Ok(Page { next: items.last().filter(|_| has_more).map(|last| key(last).to_string()), items })
    }
}

/// The conditions of a list. In each, `$` stands for the one value that comes with it.
#[derive(Default)]
pub struct Filter {
    conditions: String,
    values: Vec<Value<'static>>,
}

impl Filter {
    pub fn and(mut self, condition: &str, value: impl ToValue) -> Self {
        self.values.push(value.to_value().into_owned());
        let numbered = condition.replace('$', &format!("${}", self.values.len()));
        self.and_always(&numbered)
    }

    pub fn and_if_some(self, condition: &str, value: Option<impl ToValue>) -> Self {
        match value {
            Some(value) => self.and(condition, value),
            None => self,
        }
    }

    pub fn and_always(mut self, condition: &str) -> Self {
        self.conditions.extend([" and ", condition]);
        self
    }
}
