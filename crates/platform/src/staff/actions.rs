//! The log of staff actions. A row commits with the change that it names, so no route can forget it.

use axum::extract::MatchedPath;
use axum::http::request::Parts;
use base::{Moment, Reason, Result, StaffId};
use db::params;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Staff, can};
use crate::http::{Filter, Json, PREFIX, Page, Paging, Query};
use crate::{Routes, Tx, routes};

pub struct Action {
    staff_id: StaffId,
    method: String,
    route: String,
    subject: Option<String>,
}

impl Action {
    pub fn of(staff_id: StaffId, parts: &Parts) -> Self {
        let route = parts.extensions.get::<MatchedPath>().map_or("", MatchedPath::as_str);
        let mut segments = route.split('/').zip(parts.uri.path().split('/'));
        let subject = segments.find(|(name, _)| name.starts_with('{')).map(|(_, value)| value.into());
        Self { staff_id, method: parts.method.to_string(), route: route.trim_start_matches(PREFIX).into(), subject }
    }

    pub fn sign_in(staff_id: StaffId) -> Self {
        Self { staff_id, method: "POST".into(), route: "/auth/staff-tokens".into(), subject: None }
    }

    pub async fn log(&self, tx: &mut Tx) -> Result<()> {
        let (Self { staff_id, method, route, subject }, now, cause) = (self, tx.now, tx.cause.clone());
        let subject = subject.clone().or(tx.created.take());
        let sql = "insert into staff_actions (staff_id, at, method, route, subject, reason, trace_id)
            values ($1, $2, $3, $4, $5, $6, $7)";
        tx.execute(sql, params![staff_id, now, method, route, subject, cause.reason, cause.trace_id]).await.map(drop)
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_staff_actions))
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct StaffAction from "staff_actions join staff on staff.id = staff_id" {
        #[serde(skip)]
        id: i64 = "staff_actions.id",
        at: Moment,
        staff_id: StaffId,
        staff_name: String = "staff.name",
        method: String,
        /// As this document writes it, such as `/admin/orders/{id}/refund`.
        route: String,
        /// The route's first parameter, or else the id of what was created.
        subject_id: Option<String> = "subject",
        reason: Option<Reason>,
        trace_id: String,
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct ActionFilter {
    staff_id: Option<StaffId>,
}

/// Lists every sign-in, change and export by staff.
#[utoipa::path(get, path = "/admin/staff-actions", tag = "staff", params(ActionFilter, Paging),
    responses((status = 200, body = Page<StaffAction>)))]
async fn list_staff_actions(
    staff: Staff<can::Administer>,
    paging: Paging,
    Query(only): Query<ActionFilter>,
) -> Result<Json<Page<StaffAction>>> {
    let (mut connection, filter) =
        (staff.app.db.read().await?, Filter::default().and_if_some("staff_id = $", only.staff_id));
    paging.newest_first(&mut connection, "staff_actions.id", filter, |action: &StaffAction| action.id).await.map(Json)
}
