//! When a space needs power: for a guest, for a cleaner, or because staff hold it on. Staff can also hold it off.

use base::{Moment, Reason, Result, SpaceId, ensure_valid, minutes, words};
use db::{Connection, id_list, params};
use devices::power::reconcile_space;
use platform::http::{Answer, Json};
use platform::jobs::{Job, Run};
use platform::staff::{Own, Staff, can};
use platform::{Routes, Tx, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::space::Space;
use crate::{claims, energy};

words! {
    pub enum PowerMode { Auto = "auto", On = "on", Off = "off" }
}

pub async fn in_use_until(connection: &mut Connection, spaces: &[SpaceId]) -> Result<Option<Moment>> {
    let (list, ids) = id_list(spaces.iter().copied());
    let sql = format!(
        "select mode, ends_at,
            (select max(in_use_until) from bookings where bookings.space_id = spaces.id and in_use_until is not null),
            exists (select 1 from cleaning_tasks where cleaning_tasks.space_id = spaces.id
                and state in ('open', 'claimed', 'working') and state = 'working')
         from spaces left join space_power on space_power.space_id = spaces.id where spaces.id in {list}"
    );
    let until = |(mode, by_hand, visit, is_being_cleaned): (_, Option<Moment>, Option<Moment>, bool)| match mode {
        Some(PowerMode::Off) => None,
        Some(PowerMode::On) => Some(Moment::LATEST),
        _ if is_being_cleaned => Some(Moment::LATEST),
        _ => by_hand.max(visit),
    };
    Ok(connection.rows(&sql, &ids).await?.into_iter().filter_map(until).max())
}

/// A guest or a cleaner is in the space, which outranks staff having switched it off.
pub async fn someone_came(tx: &mut Tx, space: SpaceId) -> Result<()> {
    tx.queue("delete from space_power where space_id = $1 and mode = 'off'", params![space]).await?;
    energy::watch_power(tx, space).await?;
    reconcile_space(tx, space).await
}

/// A visit has left the space. Power that staff were holding on goes with it.
pub async fn visit_left(tx: &mut Tx, space: SpaceId) -> Result<()> {
    let now = tx.now;
    tx.queue(
        "update space_power set mode = 'auto', ends_at = $2 where space_id = $1 and mode = 'on'",
        params![space, now],
    )
    .await?;
    reconcile_space(tx, space).await
}

/// A use that no booking records has ended, and the light lingers from now.
pub async fn use_ended(tx: &mut Tx, space: SpaceId) -> Result<()> {
    let now = tx.now;
    let sql = "insert into space_power (space_id, mode, ends_at) values ($1, 'auto', $2)
               on conflict (space_id) do update set ends_at = $2 where space_power.mode = 'auto'";
    tx.queue(sql, params![space, now]).await?;
    reconcile_space(tx, space).await
}

/// Returns a space to `auto`.
async fn let_go(tx: &mut Tx, space: SpaceId) -> Result<()> {
    tx.queue("delete from space_power where space_id = $1 and mode = 'off'", params![space]).await?;
    visit_left(tx, space).await
}

pub struct EndPowerHold;

impl Job for EndPowerHold {
    const KIND: &'static str = "end_power_hold";
    type Subject = SpaceId;

    async fn run(run: &Run, id: SpaceId) -> Result<()> {
        run.complete(async |tx| {
            claims::lock_space(tx, id).await?;
            let (sql, now) =
                ("select 1 from space_power where space_id = $1 and mode <> 'auto' and ends_at <= $2", tx.now);
            if tx.exists(sql, params![id, now]).await? {
                let shop = Space::load(tx, id).await?.shop_id;
                tx.board_changed(shop);
                let_go(tx, id).await?;
            }
            Ok(())
        })
        .await
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(switch_power))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PowerSwitch {
    mode: PowerMode,
    /// How long `on` or `off` holds: 60 by default, and at most 1,440.
    minutes: Option<u32>,
    reason: Reason,
}

#[derive(Serialize, ToSchema)]
struct PowerHold {
    mode: PowerMode,
    until: Option<Moment>,
}

/// Holds a space's power and light on or off for a while, or lets them follow visits again. An entry ends `off`, and the
/// end of a visit ends `on`. An output that also serves a space in use stays on.
#[utoipa::path(post, path = "/admin/spaces/{id}/power", tag = "spaces", request_body = PowerSwitch, responses((status = 200, body = PowerHold)))]
async fn switch_power(
    staff: Staff<can::Operate>,
    Own(id): Own<SpaceId>,
    Json(input): Json<PowerSwitch>,
) -> Result<Answer> {
    let (mode, length) = (input.mode, input.minutes.unwrap_or(60));
    ensure_valid((1..=1440).contains(&length), "minutes", "From 1 to 1,440 minutes.", "应在 1 到 1440 分钟之间。")?;
    staff
        .because(&input.reason)
        .ok(async |tx| {
            claims::lock_space(tx, id).await?;
            let (space, until) = (Space::load(tx, id).await?, tx.now + minutes(length.into()));
            tx.journal(id, space.note("power_switched").reason(mode)).await?;
            tx.board_changed(space.shop_id);
            if mode == PowerMode::Auto {
                return let_go(tx, id).await.map(|()| PowerHold { mode, until: None });
            }
            let sql = "insert into space_power (space_id, mode, ends_at) values ($1, $2, $3)
                       on conflict (space_id) do update set mode = $2, ends_at = $3";
            tx.queue(sql, params![id, mode, until]).await?;
            tx.schedule::<EndPowerHold>(id, until).await?;
            reconcile_space(tx, id).await.map(|()| PowerHold { mode, until: Some(until) })
        })
        .await
}
