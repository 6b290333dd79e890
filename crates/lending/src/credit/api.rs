//! Members and staff read a credit's history, and staff adjust it.

use base::{MemberId, Moment, Name, OrderId, Reason, Result, ensure_valid};
use platform::http::{Answer, Call, Filter, Json, Member, Page, Paging};
use platform::members::{self, FULL_CREDIT, Profile};
use platform::staff::{Own, Reach, Staff, can};
use platform::{Routes, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Change, CreditReason};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_credit_entries))
        .routes(routes!(list_member_credit_entries))
        .routes(routes!(adjust_credit))
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct CreditEntry from "credit_entries left join loans using (order_id) left join titles on titles.id = title_id" {
        #[serde(skip)]
        id: i64 = "credit_entries.id",
        at: Moment,
        reason: CreditReason,
        change: i64,
        /// After this entry.
        credit: i64,
        /// It undoes an earlier entry with the same reason.
        reversal: bool,
        order_id: Option<OrderId>,
        title: Option<Name>,
        /// Why, in the words of whoever did it.
        note: Option<Reason>,
    }
}

async fn history(call: &Call, member: MemberId, reach: &Reach, paging: Paging) -> Result<Json<Page<CreditEntry>>> {
    let in_reach = reach.condition("(select shop_id from orders where orders.id = order_id)");
    let filter = Filter::default()
        .and("credit_entries.member_id = $ and change <> 0", member)
        .and_always(&format!("(order_id is null or {in_reach})"));
    let mut connection = call.app.db.read().await?;
    paging.newest_first(&mut connection, "credit_entries.id", filter, |entry: &CreditEntry| entry.id).await.map(Json)
}

/// Lists the changes to the member's credit.
#[utoipa::path(get, path = "/credit/entries", tag = "lending", security(("bearer" = [])), params(Paging), responses((status = 200, body = Page<CreditEntry>)))]
async fn list_credit_entries(member: Member, paging: Paging) -> Result<Json<Page<CreditEntry>>> {
    history(&member, member.id, &Reach::default(), paging).await
}

/// Lists the changes to a member's credit, but for loans in other shops than the caller's.
#[utoipa::path(get, path = "/admin/members/{id}/credit-entries", tag = "lending", params(Paging), responses((status = 200, body = Page<CreditEntry>)))]
async fn list_member_credit_entries(
    staff: Staff<can::View>,
    Own(id): Own<MemberId>,
    paging: Paging,
) -> Result<Json<Page<CreditEntry>>> {
    history(&staff, id, staff.reach(), paging).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CreditAdjustment {
    /// From -100 to 100.
    change: i64,
    /// The member reads it.
    reason: Reason,
}

/// Raises or lowers a member's credit by hand.
#[utoipa::path(post, path = "/admin/members/{id}/credit-adjustments", tag = "lending", request_body = CreditAdjustment, responses((status = 201, body = Profile)))]
async fn adjust_credit(
    staff: Staff<can::Operate>,
    Own(id): Own<MemberId>,
    Json(input): Json<CreditAdjustment>,
) -> Result<Answer> {
    let is_in_range = (1..=FULL_CREDIT.into()).contains(&input.change.unsigned_abs());
    ensure_valid(is_in_range, "change", "Change it by 1 to 100 points, up or down.", "每次可增加或扣减 1 到 100 分。")?;
    staff
        .because(&input.reason)
        .created(async |tx| {
            members::lock(tx, id).await?;
            Change::new(CreditReason::Adjustment, input.change).apply(tx, id).await?;
            Profile::load(tx, id).await
        })
        .await
}
