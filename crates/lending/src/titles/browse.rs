//! The catalogue as guests see it: what there is, and where.

use std::collections::{HashMap, HashSet};

use base::{Found, Name, Result};
use db::{Connection, id_list, params};
use platform::http::{Call, Json, Page, Paging, Path, Position, Query};
use platform::{Routes, routes};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Title, TitleId};
use crate::Lending;
use crate::cabinets::{CabinetCard, CabinetId};
use crate::copies::{AVAILABLE, IN_CIRCULATION};
use crate::rules::{Rules, Terms};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_titles)).routes(routes!(get_title))
}

#[derive(Serialize, ToSchema)]
pub struct TitleCard {
    #[serde(flatten)]
    title: Title,
    /// Copies that are lent from cabinets, whether in or out.
    copies: u32,
    /// Those that can be reserved now; in the cabinet, if one was named.
    available: u32,
    /// Members in its queue.
    waiting: u32,
}

impl TitleCard {
    /// In the order of `titles`.
    pub async fn of_all(
        connection: &mut Connection,
        titles: &[TitleId],
        cabinet: Option<CabinetId>,
    ) -> Result<Vec<Self>> {
        let (list, mut values) = id_list(titles.iter().copied());
        let records: Vec<Title> = connection.all(&format!("where id in {list}"), &values).await?;
        values.push(base::ToValue::to_value(&cabinet).into_owned());
        let sql = format!(
            "select id, (select count(*) from copies where title_id = titles.id and {IN_CIRCULATION}),
                    (select count(*) from {AVAILABLE} and title_id = titles.id and cabinet_id = coalesce(${}, cabinet_id)),
                    (select count(*) from queue_places where title_id = titles.id)
             from titles where id in {list}",
            values.len()
        );
        let counts: Vec<(TitleId, u32, u32, u32)> = connection.rows(&sql, &values).await?;
        let card = |id: &TitleId| {
            let &(_, copies, available, waiting) = counts.iter().find(|counted| counted.0 == *id)?;
            Some(Self { title: records.iter().find(|title| title.id == *id)?.clone(), copies, available, waiting })
        };
        Ok(titles.iter().filter_map(card).collect())
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct TitleFilter {
    /// Words from a title or an author's name, or an ISBN.
    q: Option<Name>,
    /// Only titles that can be reserved in this cabinet.
    cabinet_id: Option<CabinetId>,
    /// If true, only titles that can be reserved somewhere.
    available: Option<bool>,
}

impl TitleFilter {
    pub async fn page(self, call: &Call, paging: Paging, public_only: bool) -> Result<Json<Page<TitleCard>>> {
        let mut snapshot = call.app.db.snapshot().await?;
        let mut found =
            call.app.module::<Lending>().index.search(&mut snapshot, self.q.as_deref(), public_only).await?;
        let shelved: Option<Vec<TitleId>> = match (self.cabinet_id, self.available) {
            (Some(id), _) => Some(
                snapshot.column(&format!("select title_id from {AVAILABLE} and cabinet_id = $1"), params![id]).await?,
            ),
            (None, Some(true)) => Some(snapshot.column(&format!("select title_id from {AVAILABLE}"), params![]).await?),
            _ => None,
        };
        if let Some(shelved) = shelved.map(HashSet::<TitleId>::from_iter) {
            found.retain(|id| shelved.contains(id));
        }
        let Page { items, next } = paging.slice(found);
        Ok(Json(Page { items: TitleCard::of_all(&mut snapshot, &items, self.cabinet_id).await?, next }))
    }
}

/// Searches the catalogue, the best fits first.
#[utoipa::path(get, path = "/titles", tag = "lending", params(TitleFilter, Paging), responses((status = 200, body = Page<TitleCard>)))]
async fn list_titles(call: Call, paging: Paging, Query(only): Query<TitleFilter>) -> Result<Json<Page<TitleCard>>> {
    only.page(&call, paging, true).await
}

#[derive(Serialize, ToSchema)]
struct TitlePage {
    #[serde(flatten)]
    card: TitleCard,
    /// Where it can be reserved, the nearest first.
    holdings: Vec<Holding>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = TitleHolding)]
struct Holding {
    cabinet: CabinetCard,
    available: u32,
    /// Of the copy that would be lent: one of the operator's before a member's.
    terms: Terms,
}

/// Shows a title and the cabinets that hold it.
#[utoipa::path(get, path = "/titles/{id}", tag = "lending", params(Position), responses((status = 200, body = TitlePage)))]
async fn get_title(call: Call, Path(id): Path<TitleId>, Query(position): Query<Position>) -> Result<Json<TitlePage>> {
    let (from, rules, mut snapshot) =
        (position.location()?, call.app.settings::<Rules>(), call.app.db.snapshot().await?);
    let card =
        TitleCard::of_all(&mut snapshot, &[id], None).await?.pop().filter(|card| card.title.is_public()).found()?;
    let sql =
        format!("select cabinet_id, count(*), count(owner_id) from {AVAILABLE} and title_id = $1 group by cabinet_id");
    let counts: Vec<(CabinetId, u32, u32)> = snapshot.rows(&sql, params![id]).await?;
    let (list, ids) = id_list(counts.iter().map(|&(cabinet, ..)| cabinet));
    let counts: HashMap<_, _> = counts.into_iter().map(|(cabinet, all, shared)| (cabinet, (all, shared))).collect();
    let cabinets =
        CabinetCard::nearest_first(&call.app, &mut snapshot, &format!("cabinets.id in {list}"), &ids, from).await?;
    let holding = |cabinet: CabinetCard| {
        let (available, shared) = counts[&cabinet.id()];
        Holding { cabinet, available, terms: rules.terms(shared == available) }
    };
    Ok(Json(TitlePage { card, holdings: cabinets.into_iter().map(holding).collect() }))
}
