//! Tokens for programs. Each is an account of its own, so the journal names the program.

use base::{AsJson, Name, Result, ensure_valid};
use db::params;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::tokens::{TokenId, issue_at};
use super::{Holder, TokenKind};
use crate::http::{Answer, Json};
use crate::staff::{Permission, Reach, Staff, StaffRole, can};
use crate::{Routes, routes};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(create_api_token))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ApiTokenInput {
    name: Name,
    scopes: Vec<Permission>,
    #[serde(default)]
    shop_ids: Reach,
}

#[derive(Serialize, ToSchema)]
struct ApiToken {
    id: TokenId,
    /// Shown only here.
    token: String,
}

/// Makes a token that can do only what its scopes allow, in its shops. It does not expire.
#[utoipa::path(post, path = "/admin/tokens", tag = "sign-in", request_body = ApiTokenInput, responses((status = 201, body = ApiToken)))]
async fn create_api_token(staff: Staff<can::Administer>, Json(input): Json<ApiTokenInput>) -> Result<Answer> {
    let ApiTokenInput { name, scopes, shop_ids } = &input;
    ensure_valid(!scopes.is_empty(), "scopes", "Choose at least one.", "请至少选择一项。")?;
    ensure_valid(
        shop_ids.is_everywhere() || !scopes.contains(&Permission::Administer),
        "shop_ids",
        "Settings belong to all shops, so a token that manages them cannot be limited to some.",
        "系统设置对所有门店生效，有管理权限的令牌不能只限于部分门店。",
    )?;
    staff
        .created(async |tx| {
            shop_ids.validate(tx, "shop_ids").await?;
            let (sql, now) =
                ("insert into staff (name, role, scopes, shop_ids, created_at) values ($1, $2, $3, $4, $5)", tx.now);
            let (scopes, shops) = (AsJson(scopes), shop_ids.0.as_ref().map(AsJson));
            let account = tx.insert(sql, params![name, StaffRole::Owner, scopes, shops, now]).await?;
            let (credential, session) = issue_at(tx, Holder::Staff(account), TokenKind::Api, now).await?;
            Ok(ApiToken { id: session.token_id, token: credential.token })
        })
        .await
}
