//! What a guest on site can ask for: service, the Wi-Fi, and that something wrong be put right.

use base::{Found, FreeText, Name, OrderId, Result, words};
use commerce::orders::OrderView;
use platform::alerts::{AlertKind, Whereabouts};
use platform::http::{Answer, Json, Member, Path};
use platform::{Routes, Tx, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Visit, act, look};
use crate::house_rules::HouseRules;
use crate::{BookingRefusal, cleaning};

words! {
    pub enum RoomProblem { Dirty = "dirty", Broken = "broken", Occupied = "occupied" }
}

impl RoomProblem {
    fn alert(self) -> AlertKind {
        match self {
            Self::Dirty => AlertKind::new("room_dirty", "A guest finds the room dirty", "顾客反映房间没有打扫"),
            Self::Broken => AlertKind::new("room_broken", "A guest finds something broken", "顾客反映设施损坏"),
            Self::Occupied => AlertKind::new("room_occupied", "A guest finds the room occupied", "顾客反映房间里有人"),
        }
    }
}

impl Visit<'_> {
    fn ensure_at_hand(&self, now: base::Moment) -> Result<()> {
        if self.booking.is_at_hand(self.state()?, now, &self.rules) {
            Ok(())
        } else {
            Err(BookingRefusal::NotVisiting.into())
        }
    }

    async fn alert_staff(&self, tx: &mut Tx, alert: AlertKind, note: Option<&FreeText>) -> Result<()> {
        self.ensure_at_hand(tx.now)?;
        let note = note.map(FreeText::to_string).filter(|note| !note.trim().is_empty());
        tx.cause.reason = note.as_deref().and_then(|note| note.parse().ok());
        tx.journal(self.order.id, self.order.note(alert.code)).await?;
        tx.cause.reason = None;
        alert.relay(tx, &self.booking.space_id.to_string(), Whereabouts { note, ..self.whereabouts() }).await
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(report_problem)).routes(routes!(call_service)).routes(routes!(get_wifi))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ProblemReport {
    problem: RoomProblem,
    note: Option<FreeText>,
}

/// Tells staff that the space is dirty, broken or occupied. Early in the visit it also allows a move.
#[utoipa::path(post, path = "/orders/{id}/report", tag = "bookings", security(("bearer" = [])), request_body = ProblemReport, responses((status = 200, body = OrderView)))]
async fn report_problem(member: Member, Path(id): Path<OrderId>, Json(report): Json<ProblemReport>) -> Result<Answer> {
    act(&member, id, None, async |tx, visit| {
        visit.alert_staff(tx, report.problem.alert(), report.note.as_ref()).await?;
        if report.problem == RoomProblem::Dirty {
            cleaning::make_task(tx, visit.booking.space_id, None).await?;
        }
        visit.booking.reported = Some(report.problem);
        visit.booking.save(tx).await
    })
    .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ServiceCall {
    note: Option<FreeText>,
}

/// Calls for service. Calls that staff have not yet dealt with merge into one alert.
#[utoipa::path(post, path = "/orders/{id}/call-service", tag = "bookings", security(("bearer" = [])), request_body = ServiceCall, responses((status = 200, body = OrderView)))]
async fn call_service(member: Member, Path(id): Path<OrderId>, Json(call): Json<ServiceCall>) -> Result<Answer> {
    act(&member, id, None, async |tx, visit| visit.alert_staff(tx, devices::SERVICE_CALLED, call.note.as_ref()).await)
        .await
}

#[derive(Serialize, ToSchema)]
struct Wifi {
    name: Name,
    password: Option<Name>,
}

/// Shows the shop's Wi-Fi, from when the door can open until the visit is over.
#[utoipa::path(get, path = "/orders/{id}/wifi", tag = "bookings", security(("bearer" = [])), responses((status = 200, body = Wifi)))]
async fn get_wifi(member: Member, Path(id): Path<OrderId>) -> Result<Json<Wifi>> {
    let now = member.app.clock.now();
    look(&member, id, async |connection, visit| {
        visit.ensure_at_hand(now)?;
        let rules = HouseRules::load(connection, visit.order.shop_id).await?;
        Ok(Json(Wifi { name: rules.wifi_name.found()?, password: rules.wifi_password }))
    })
    .await
}
