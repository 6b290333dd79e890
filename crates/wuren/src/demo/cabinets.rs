//! The routes that let a visitor handle the virtual cabinets, and break them.

use base::{Found, Name, Refusal, Result, words};
use jiff::SignedDuration;
use platform::http::{Call, Json, Path};
use platform::{Routes, routes};
use serde::{Deserialize, Serialize};
use sim::hardware::Faults;
use sim::hardware::cabinet::{Book, Sensing};
use utoipa::ToSchema;

use super::api::{DemoView, stage, view};
use super::{Stage, library};

const SLOW_BY: SignedDuration = SignedDuration::from_hours(1);

pub fn routes() -> Routes {
    Routes::new().routes(routes!(set_cabinet_faults)).routes(routes!(handle_virtual_cabinet))
}

words! {
    /// Right, an hour slow, or at 1970.
    enum CabinetClock { Right = "right", Slow = "slow", NeverSet = "never_set" }
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CabinetFaults {
    plugged_in: bool,
    /// Door events wait in the cabinet, and it answers no query.
    holds_reports: bool,
    clock: CabinetClock,
}

#[derive(Serialize, ToSchema)]
#[schema(as = VirtualCabinet)]
pub struct CabinetView {
    id: String,
    name: String,
    shop_name: String,
    /// `tag`, `presence` or `door`.
    #[schema(value_type = String)]
    sensing: Sensing,
    keypad_key: String,
    connected: bool,
    faults: CabinetFaults,
    /// Door events that the server does not have yet.
    unsent_reports: usize,
    /// Cell 1 first.
    cells: Vec<VirtualCell>,
}

#[derive(Serialize, ToSchema)]
struct VirtualCell {
    open: bool,
    book: Option<BookView>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = VirtualBook)]
pub struct BookView {
    title: String,
    tag: Option<String>,
}

impl From<&Book> for BookView {
    fn from(Book { title, tag }: &Book) -> Self {
        Self { title: title.clone(), tag: tag.clone() }
    }
}

pub fn views(stage: &Stage) -> Vec<CabinetView> {
    let cabinets = stage.record.cabinets.iter().zip(&stage.cabinets).map(|(fitted, cabinet)| {
        let (Faults { clock_lag, holds_reports }, plugged_in) = (cabinet.faults(), cabinet.is_plugged_in());
        let clock = match clock_lag {
            SignedDuration::ZERO => CabinetClock::Right,
            SLOW_BY => CabinetClock::Slow,
            _ => CabinetClock::NeverSet,
        };
        let cells = cabinet
            .cells()
            .into_iter()
            .map(|cell| VirtualCell { open: cell.is_open, book: cell.book.as_ref().map(Into::into) });
        CabinetView {
            id: fitted.id.clone(),
            name: fitted.name.clone(),
            shop_name: fitted.shop_name.clone(),
            sensing: fitted.sensing,
            keypad_key: fitted.keypad_key.clone(),
            connected: plugged_in && cabinet.is_connected(),
            faults: CabinetFaults { plugged_in, holds_reports, clock },
            unsent_reports: cabinet.unacknowledged(),
            cells: cells.collect(),
        }
    });
    cabinets.collect()
}

fn index_of(stage: &Stage, id: &str) -> Result<usize> {
    stage.record.cabinets.iter().position(|cabinet| cabinet.id == id).found()
}

/// Unplugs a virtual cabinet, delays its reports or sets its clock wrong, or puts that right.
#[utoipa::path(put, path = "/demo/cabinets/{id}", tag = "demo", request_body = CabinetFaults, responses((status = 200, body = DemoView)))]
async fn set_cabinet_faults(
    Call { app, .. }: Call,
    Path(id): Path<String>,
    Json(faults): Json<CabinetFaults>,
) -> Result<Json<DemoView>> {
    let stage = stage(&app)?;
    let cabinet = &stage.cabinets[index_of(stage, &id)?];
    let clock_lag = match faults.clock {
        CabinetClock::Right => SignedDuration::ZERO,
        CabinetClock::Slow => SLOW_BY,
        CabinetClock::NeverSet => SignedDuration::from_millis(app.clock.now().millis()),
    };
    cabinet.set_faults(Faults { clock_lag, holds_reports: faults.holds_reports });
    cabinet.set_plugged_in(faults.plugged_in);
    cabinet.check_in().await;
    view(&app)
}

#[derive(Deserialize, ToSchema)]
#[serde(tag = "action", rename_all = "snake_case", deny_unknown_fields)]
enum CabinetHandling {
    OpenWithKey {
        cell: u16,
    },
    Take {
        cell: u16,
    },
    /// `book` is a place in `books_in_hand`. Without it, a new book goes in: the one recorded for the cell, if any is.
    Put {
        cell: u16,
        book: Option<usize>,
    },
    Close {
        cell: u16,
    },
    TypeCode {
        code: Name,
    },
}

/// Does what a person at a virtual cabinet can do.
#[utoipa::path(post, path = "/demo/cabinets/{id}/actions", tag = "demo", request_body = CabinetHandling, responses((status = 200, body = DemoView)))]
async fn handle_virtual_cabinet(
    Call { app, .. }: Call,
    Path(id): Path<String>,
    Json(handling): Json<CabinetHandling>,
) -> Result<Json<DemoView>> {
    let stage = stage(&app)?;
    let cabinet = &stage.cabinets[index_of(stage, &id)?];
    let outcome = match handling {
        CabinetHandling::OpenWithKey { cell } => cabinet.open_with_key(cell),
        CabinetHandling::Take { cell } => cabinet.take(cell).map(|book| stage.books_in_hand.lock().insert(0, book)),
        CabinetHandling::Put { cell, book: Some(place) } => {
            let mut books = stage.books_in_hand.lock();
            cabinet.put(cell, books.get(place).found()?.clone()).map(|()| drop(books.remove(place)))
        }
        CabinetHandling::Put { cell, book: None } => {
            let recorded = library::recorded_books(&stage.owner, &id)
                .await?
                .into_iter()
                .nth(usize::from(cell).wrapping_sub(1))
                .flatten();
            let (title, tag) = recorded.map_or(("?".into(), None), |book| (book.title, book.tag));
            cabinet.put(cell, Book { title, tag: tag.or_else(|| Some(format!("E280-{:04X}", rand::random::<u16>()))) })
        }
        CabinetHandling::Close { cell } => cabinet.close(cell).map(drop),
        CabinetHandling::TypeCode { code } => {
            cabinet.type_code(code.to_string());
            Ok(())
        }
    };
    outcome.map_err(|_| Refusal::wrong_state())?;
    cabinet.check_in().await;
    view(&app)
}
