//! Staff: their accounts, what they may do, and the log of what they did.

mod access;
mod accounts;
mod actions;

use std::sync::Arc;

pub use access::{Accountant, Because, Located, Own, Permission, Reach, Rule, Staff, StaffRole, can};
pub(crate) use actions::Action;
use base::{AsJson, Found, Result, StaffId};
use db::{Connection, params};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{App, Routes, Version};

db::record! {
    #[derive(Clone, Serialize, ToSchema)]
    pub(crate) struct StaffAccount from "staff" {
        pub id: StaffId,
        pub name: String,
        /// Null for an account that holds API tokens.
        pub username: Option<String>,
        pub role: StaffRole,
        #[serde(skip)]
        scopes: Option<AsJson<Vec<Permission>>>,
        pub shop_ids: Reach,
        /// Whether signing in also takes a code from an authenticator app.
        pub totp: bool = "totp_step is not null",
        pub version: Version,
        pub retired: bool,
    }
}

impl StaffAccount {
    /// An API token's scopes, or else those of the role.
    pub fn permissions(&self) -> &[Permission] {
        self.scopes.as_ref().map_or(self.role.permissions(), |scopes| &scopes.0)
    }

    pub async fn load(connection: &mut Connection, id: StaffId) -> Result<Self> {
        connection.find("where id = $1", params![id]).await?.found()
    }

    /// From the cache, so that a changed role holds from the next request on. For use outside a transaction.
    pub async fn current(app: &App, id: StaffId) -> Result<Arc<Self>> {
        let account = app.staff.get(app, id, async |connection| Self::load(connection, id).await).await?;
        if account.retired { Err(crate::auth::AuthRefusal::SignedOut.into()) } else { Ok(account) }
    }
}

pub(crate) fn routes() -> Routes {
    accounts::routes().merge(actions::routes())
}
