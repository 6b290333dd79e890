//! No backup holds the key, so the owner is asked for a copy of it until they say that they have one.

use anyhow::Context;
use axum::http::StatusCode;
use base::Result;
use db::{Connection, params};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::alerts::{AlertKind, Whereabouts};
use crate::http::{Json, NoBody};
use crate::secrets::KEY_FILE;
use crate::upkeep::Keeper;
use crate::{Routes, Tx, auth, routes};

const KEY_UNSAVED: AlertKind =
    AlertKind::new("key_unsaved", "The secret key has no safe copy yet", "密钥文件还没有另外保存");

/// A key that has replaced a lost one needs a copy of its own.
pub(crate) async fn is_key_saved(connection: &mut Connection) -> Result<bool> {
    connection.exists("select 1 from upkeep, installation where saved_key = key_fingerprint", params![]).await
}

pub(crate) async fn warn_unless_key_saved(tx: &mut Tx) -> Result<()> {
    if is_key_saved(tx).await? { Ok(()) } else { KEY_UNSAVED.raise(tx, "", Whereabouts::default()).await }
}

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(reveal_secret_key)).routes(routes!(confirm_secret_key_saved))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct KeyRequest {
    /// The caller's own.
    password: String,
}

#[derive(Serialize, ToSchema)]
struct SecretKey {
    /// What `secret.key` holds.
    text: String,
}

/// Shows the key that a restore needs. An API token cannot ask for it.
#[utoipa::path(post, path = "/admin/secret-key", tag = "backups", request_body = KeyRequest,
    responses((status = 200, body = SecretKey)))]
async fn reveal_secret_key(staff: Keeper, Json(input): Json<KeyRequest>) -> Result<Json<SecretKey>> {
    auth::confirm_password(&staff, &input.password, "password").await?;
    let text = tokio::fs::read_to_string(staff.app.config.data.join(KEY_FILE)).await.context("cannot read the key")?;
    // The write is there for the log of staff actions.
    staff.write(async |_| Ok(())).await.map(|()| Json(SecretKey { text }))
}

/// Says that there is a copy of the key in a safe place, which ends the warnings.
#[utoipa::path(post, path = "/admin/secret-key/saved", tag = "backups", responses((status = 204)))]
async fn confirm_secret_key_saved(staff: Keeper, _: NoBody) -> Result<StatusCode> {
    staff
        .write(async |tx| {
            tx.execute("update upkeep set saved_key = (select key_fingerprint from installation)", params![]).await?;
            KEY_UNSAVED.resolve(tx, "").await.map(|()| StatusCode::NO_CONTENT)
        })
        .await
}
