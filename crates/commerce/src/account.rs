//! A member's view of their own account.

use base::{Found, Money, Result};
use db::params;
use platform::Routes;
use platform::http::{Json, Member};
use platform::members::Profile;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_me))
}

#[derive(Serialize, ToSchema)]
struct Me {
    #[serde(flatten)]
    profile: Profile,
    /// 0, because nothing in this version pays into a wallet.
    balance: Money,
}

/// Shows the signed-in member.
#[utoipa::path(get, path = "/me", tag = "sign-in", security(("bearer" = [])), responses((status = 200, body = Me)))]
async fn get_me(member: Member) -> Result<Json<Me>> {
    let profile = member.app.db.read().await?.find("where id = $1", params![member.id]).await?.found()?;
    Ok(Json(Me { profile, balance: Money::ZERO }))
}
