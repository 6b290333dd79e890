//! Staff review identities, and look at their numbers.

use base::{Id, MemberId, Result};
use db::params;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Identity, IdentityEvent, IdentityId, IdentityState, log_look};
use crate::http::{Answer, Filter, Json, NoBody, Page, Paging, Query};
use crate::staff::{Because, Own, Staff, can};
use crate::uploads::InlinePhoto;
use crate::{Routes, members, routes};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_identities))
        .routes(routes!(reveal_identity))
        .routes(routes!(approve_identity))
        .routes(routes!(reject_identity))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct IdentityFilter {
    #[param(inline)]
    state: Option<IdentityState>,
    member_id: Option<MemberId>,
}

/// Lists the identities that members have given, with their numbers masked.
#[utoipa::path(get, path = "/admin/identities", tag = "identity", params(IdentityFilter, Paging), responses((status = 200, body = Page<Identity>)))]
async fn list_identities(
    staff: Staff<can::Inspect>,
    paging: Paging,
    Query(only): Query<IdentityFilter>,
) -> Result<Json<Page<Identity>>> {
    // The plus keeps the database from searching a shop's orders for each member.
    let (given_here, is_own) = (staff.reach().condition("shop_id"), staff.reach().condition("+orders.shop_id"));
    let filter = Filter::default()
        .and_always(&format!(
            "({given_here} or exists (select 1 from orders where orders.member_id = identities.member_id and {is_own}))"
        ))
        .and_if_some("state = $", only.state)
        .and_if_some("member_id = $", only.member_id);
    let mut connection = staff.app.db.read().await?;
    paging.newest_first(&mut connection, "id", filter, |identity: &Identity| identity.id.key()).await.map(Json)
}

#[derive(Serialize, ToSchema)]
struct RevealedIdentity {
    /// Null if the installation's key has been replaced since.
    number: Option<String>,
    /// Only while it waits for review.
    photo: Option<InlinePhoto>,
}

/// Shows the whole number and the photo. Each look is logged.
#[utoipa::path(get, path = "/admin/identities/{id}/document", tag = "identity", responses((status = 200, body = RevealedIdentity)))]
async fn reveal_identity(staff: Staff<can::Inspect>, Own(id): Own<IdentityId>) -> Result<Json<RevealedIdentity>> {
    let (identity, photo) = staff
        .write(async |tx| {
            log_look(tx, id).await?;
            let photo: Option<Vec<u8>> =
                tx.value("select sealed_photo from identities where id = $1", params![id]).await?;
            Ok((Identity::load(tx, id).await?, photo))
        })
        .await?;
    let photo = photo.map(|sealed| staff.app.vault.unseal(sealed)).transpose()?.map(InlinePhoto::from);
    Ok(Json(RevealedIdentity { number: identity.number(&staff.app.vault)?, photo }))
}

async fn decide(staff: Staff<can::Inspect>, id: IdentityId, event: IdentityEvent) -> Result<Answer> {
    staff
        .ok(async |tx| {
            let member = Identity::load(tx, id).await?.member_id;
            members::lock(tx, member).await?;
            let identity = Identity::load(tx, id).await?;
            // Otherwise a member could swap the number between the look and the approval.
            let sql = "select 1 from journal where subject_table = 'identities' and subject_id = $1 and event = 'number_viewed'
                       and id > (select max(id) from journal where subject_table = 'identities' and subject_id = $1
                                 and event in ('created', 'resubmit'))";
            if event == IdentityEvent::Approve && !tx.exists(sql, params![id]).await? {
                return Err(ReviewRefusal::Unseen.into());
            }
            identity.decide(tx, event).await
        })
        .await
}

base::refusals! {
    enum ReviewRefusal {
        Unseen = (409, "document_unseen",
            "Look at the document first. The guest may have changed it.", "请先查看证件，顾客可能修改过。"),
    }
}

/// Confirms that the name and number match the photo, which staff must have looked at and which is then deleted.
#[utoipa::path(post, path = "/admin/identities/{id}/approve", tag = "identity", responses((status = 200, body = Identity)))]
async fn approve_identity(staff: Staff<can::Inspect>, Own(id): Own<IdentityId>, _: NoBody) -> Result<Answer> {
    decide(staff, id, IdentityEvent::Approve).await
}

/// Rejects an identity, even one that was verified. The member reads the reason, and can give it again.
#[utoipa::path(post, path = "/admin/identities/{id}/reject", tag = "identity", request_body = Because, responses((status = 200, body = Identity)))]
async fn reject_identity(
    staff: Staff<can::Inspect>,
    Own(id): Own<IdentityId>,
    Json(input): Json<Because>,
) -> Result<Answer> {
    decide(staff.because(&input.reason), id, IdentityEvent::Reject).await
}
