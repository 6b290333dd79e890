//! Cleaning tasks as staff see them. A cleaner sees those that are on offer, and their own.

use base::{AsJson, Found, FreeText, Id, Moment, Money, Name, Reason, Result, ShopId, SpaceId, StaffId, Zone};
use db::{Connection, id_list, params};
use devices::outputs::{Fittings, Role};
use platform::http::{Json, Page, Paging, Query};
use platform::staff::{Own, Permission, Staff, can};
use platform::uploads::UploadId;
use platform::{Routes, Tx, routes};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{State, TaskId};

db::record! {
    #[derive(Serialize, ToSchema)]
    struct TaskRecord from "cleaning_tasks join spaces on spaces.id = space_id join shops on shops.id = shop_id
        left join staff on staff.id = cleaner_id" {
        id: TaskId = "cleaning_tasks.id",
        state: State,
        shop_id: ShopId,
        shop_name: Name = "shops.name",
        timezone: Zone,
        space_id: SpaceId,
        space_name: Name = "spaces.name",
        cleaner_id: Option<StaffId>,
        cleaner_name: Option<String> = "staff.name",
        /// Earned once the task is accepted.
        pay: Money,
        #[schema(value_type = Vec<UploadId>)]
        photos: AsJson<Vec<UploadId>> = "cleaning_tasks.photos",
        /// From the cleaner.
        note: Option<FreeText>,
        /// From a manager: why it was asked for, rejected or cancelled.
        answer: Option<Reason>,
        created_at: Moment = "cleaning_tasks.created_at",
        finished_at: Option<Moment>,
    }
}

#[derive(Serialize, ToSchema)]
pub struct CleaningTask {
    #[serde(flatten)]
    record: TaskRecord,
    /// A guest has the space now, so its door does not open for the cleaner.
    pub occupied: bool,
    /// When the next guest is due.
    next_start: Option<Moment>,
    has_lock: bool,
    has_street_door: bool,
}

impl CleaningTask {
    pub async fn load(tx: &mut Tx, id: TaskId) -> Result<Self> {
        let (records, now) = (tx.all("where cleaning_tasks.id = $1", params![id]).await?, tx.now);
        Self::of_all(tx, records, now).await?.pop().found()
    }

    async fn of_all(connection: &mut Connection, records: Vec<TaskRecord>, now: Moment) -> Result<Vec<Self>> {
        let places = Vec::from_iter(records.iter().map(|task| (task.shop_id, task.space_id)));
        let fittings = Fittings::of(connection, &places).await?;
        let (list, mut values) = id_list(places.iter().map(|&(_, space)| space));
        values.push(base::Value::Integer(now.millis()));
        let sql = format!(
            "select id,
                coalesce((select entered_at is not null and finished_at is null from claims
                    left join bookings on bookings.order_id = claims.order_id
                    where claims.space_id = spaces.id and claims.starts_at <= ${now} order by claims.starts_at desc limit 1), false),
                (select starts_at from claims where space_id = spaces.id and starts_at > ${now} and order_id is not null
                    order by starts_at limit 1)
             from spaces where id in {list}",
            now = values.len()
        );
        let outlook: Vec<(SpaceId, bool, Option<Moment>)> = connection.rows(&sql, &values).await?;
        let task = |record: TaskRecord| {
            let &(space, occupied, next_start) =
                outlook.iter().find(|(space, ..)| *space == record.space_id).found()?;
            let [has_lock, has_street_door] =
                [Role::Door, Role::StreetDoor].map(|role| fittings.has(record.shop_id, space, role));
            Ok(Self { record, occupied, next_start, has_lock, has_street_door })
        };
        records.into_iter().map(task).collect()
    }
}

/// SQL that holds for the tasks in their shops that staff may see.
fn visible_to(staff: &Staff<can::Clean>) -> String {
    if staff.can(Permission::Operate) {
        "true".into()
    } else {
        format!("(state = 'open' or cleaner_id = {})", staff.id.key())
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_cleaning_tasks)).routes(routes!(get_cleaning_task))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct TaskFilter {
    shop_id: Option<ShopId>,
    #[param(inline)]
    state: Option<State>,
    /// Only those that are open, claimed or being worked on.
    #[serde(default)]
    unfinished: bool,
}

/// Lists cleaning tasks.
#[utoipa::path(get, path = "/admin/cleaning-tasks", tag = "cleaning", params(TaskFilter, Paging), responses((status = 200, body = Page<CleaningTask>)))]
async fn list_cleaning_tasks(
    staff: Staff<can::Clean>,
    paging: Paging,
    Query(only): Query<TaskFilter>,
) -> Result<Json<Page<CleaningTask>>> {
    // The states are spelled out, because SQLite uses a partial index only then.
    let state = only.state.map_or("true".into(), |state| format!("state = '{}'", base::Word::word(state)));
    let filter = staff
        .within("shop_id")
        .and_always(&visible_to(&staff))
        .and_if_some("shop_id = $", only.shop_id)
        .and_always(&state)
        .and_always(if only.unfinished { "state in ('open', 'claimed', 'working')" } else { "true" });
    let mut snapshot = staff.app.db.snapshot().await?;
    let Page { items, next } =
        paging.newest_first(&mut snapshot, "cleaning_tasks.id", filter, |task: &TaskRecord| task.id.key()).await?;
    Ok(Json(Page { items: CleaningTask::of_all(&mut snapshot, items, staff.app.clock.now()).await?, next }))
}

/// Shows a cleaning task.
#[utoipa::path(get, path = "/admin/cleaning-tasks/{id}", tag = "cleaning", responses((status = 200, body = CleaningTask)))]
async fn get_cleaning_task(staff: Staff<can::Clean>, Own(id): Own<TaskId>) -> Result<Json<CleaningTask>> {
    let mut snapshot = staff.app.db.snapshot().await?;
    let records =
        snapshot.all(&format!("where cleaning_tasks.id = $1 and {}", visible_to(&staff)), params![id]).await?;
    CleaningTask::of_all(&mut snapshot, records, staff.app.clock.now()).await?.pop().found().map(Json)
}
