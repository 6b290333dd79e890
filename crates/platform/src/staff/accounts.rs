//! Owners make, change and retire staff accounts.

use base::{AsJson, Found, Id, Name, Result, StaffId, ensure_valid, refusals};
use db::params;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Permission, Reach, Staff, StaffAccount, StaffRole, can};
use crate::auth::{hash_new_password, normal_username, replace_password, sign_out_everywhere};
use crate::http::{Answer, Filter, Json, NoBody, Page, Paging, Path};
use crate::journal::Subject;
use crate::{Edit, Routes, Tx, installation, routes};

impl Subject for StaffId {
    const TABLE: &'static str = "staff";
}

refusals! {
    enum AccountRefusal {
        OwnAccount = (409, "own_account", "Ask another owner to change your role or to retire your account.",
            "不能修改自己的角色或停用自己的账号，请由其他店主操作。"),
    }
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_staff_self))
        .routes(routes!(list_staff, create_staff))
        .routes(routes!(get_staff, change_staff))
        .routes(routes!(retire_staff))
        .routes(routes!(reinstate_staff))
}

#[derive(Serialize, ToSchema)]
struct StaffSelf {
    #[serde(flatten)]
    account: StaffAccount,
    permissions: Vec<Permission>,
}

/// Shows who is signed in, and what they may do.
#[utoipa::path(get, path = "/admin/me", tag = "sign-in", responses((status = 200, body = StaffSelf)))]
async fn get_staff_self(staff: Staff<can::SignIn>) -> Json<StaffSelf> {
    Json(StaffSelf { account: staff.account().clone(), permissions: staff.account().permissions().into() })
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct StaffInput {
    name: Name,
    username: Name,
    role: StaffRole,
    /// An owner has all shops.
    #[serde(default)]
    shop_ids: Reach,
    /// Required for a new account. In an edit it also removes the authenticator and ends all sign-ins.
    password: Option<String>,
}

impl StaffInput {
    async fn password_hash(&self) -> Result<Option<String>> {
        match &self.password {
            Some(password) => hash_new_password(password, "password").await.map(Some),
            None => Ok(None),
        }
    }

    async fn save(&self, tx: &mut Tx, existing: Option<StaffId>, password_hash: Option<&str>) -> Result<StaffAccount> {
        let (Self { name, role, shop_ids, .. }, username, now) = (self, normal_username(&self.username), tx.now);
        let fits_role = *role != StaffRole::Owner || shop_ids.is_everywhere();
        ensure_valid(fits_role, "shop_ids", "An owner has all shops.", "店主可以管理所有门店，无需指定。")?;
        shop_ids.validate(tx, "shop_ids").await?;
        // Owners take turns, so that two cannot take one name.
        installation::lock(tx).await?;
        let holder: Option<StaffId> = tx.value("select id from staff where username = $1", params![username]).await?;
        let is_free = holder.is_none() || holder == existing;
        ensure_valid(is_free, "username", "Somebody already has this user name.", "这个用户名已经有人使用。")?;
        let created_at = match existing {
            Some(id) => person_since(tx, id).await?,
            None => now,
        };
        let shops = shop_ids.0.as_ref().map(AsJson);
        let values = params![name, username, role, shops, created_at];
        let id = tx.save_edit(existing, "name, username, role, shop_ids, created_at", values).await?;
        if let Some(hash) = password_hash {
            replace_password(tx, id, hash).await?;
        }
        StaffAccount::load(tx, id).await
    }
}

/// When the account was made. The one that holds API tokens is nobody's, and is not found.
async fn person_since(tx: &mut Tx, id: StaffId) -> Result<base::Moment> {
    tx.value("select created_at from staff where id = $1 and username is not null", params![id]).await?.found()
}

/// Lists staff accounts, retired ones too.
#[utoipa::path(get, path = "/admin/staff", tag = "staff", params(Paging),
    responses((status = 200, body = Page<StaffAccount>)))]
async fn list_staff(staff: Staff<can::Administer>, paging: Paging) -> Result<Json<Page<StaffAccount>>> {
    let (mut connection, people) = (staff.app.db.read().await?, Filter::default().and_always("username is not null"));
    paging.newest_first(&mut connection, "id", people, |account: &StaffAccount| account.id.key()).await.map(Json)
}

/// Shows a staff account.
#[utoipa::path(get, path = "/admin/staff/{id}", tag = "staff", responses((status = 200, body = StaffAccount)))]
async fn get_staff(staff: Staff<can::Administer>, Path(id): Path<StaffId>) -> Result<Json<StaffAccount>> {
    StaffAccount::load(&mut staff.app.db.read().await?, id).await.map(Json)
}

/// Creates a staff account.
#[utoipa::path(post, path = "/admin/staff", tag = "staff", request_body = StaffInput,
    responses((status = 201, body = StaffAccount)))]
async fn create_staff(staff: Staff<can::Administer>, Json(input): Json<StaffInput>) -> Result<Answer> {
    let hash = input.password_hash().await?;
    ensure_valid(hash.is_some(), "password", "A new account needs a password.", "新账号需要设置密码。")?;
    staff.created(async |tx| input.save(tx, None, hash.as_deref()).await).await
}

/// Replaces an account's details. A new role or list of shops holds at once.
#[utoipa::path(put, path = "/admin/staff/{id}", tag = "staff", request_body = StaffInput,
    responses((status = 200, body = StaffAccount)))]
async fn change_staff(
    staff: Staff<can::Administer>,
    Path(id): Path<StaffId>,
    Json(input): Json<StaffInput>,
) -> Result<Answer> {
    if id == staff.id {
        if input.role != StaffRole::Owner {
            return Err(AccountRefusal::OwnAccount.into());
        }
        // Otherwise whoever found an owner's browser open could replace the password without knowing it.
        let (english, chinese) =
            ("Change your own password on your account page.", "请在「我的账号」中修改自己的密码。");
        ensure_valid(input.password.is_none(), "password", english, chinese)?;
    }
    let hash = input.password_hash().await?;
    staff.ok(async |tx| input.save(tx, Some(id), hash.as_deref()).await).await
}

/// Retires an account and ends its sign-ins.
#[utoipa::path(post, path = "/admin/staff/{id}/retire", tag = "staff", responses((status = 200, body = StaffAccount)))]
async fn retire_staff(staff: Staff<can::Administer>, Path(id): Path<StaffId>, _: NoBody) -> Result<Answer> {
    if id == staff.id {
        return Err(AccountRefusal::OwnAccount.into());
    }
    staff.ok(async |tx| set_retired(tx, id, Edit::Retire).await).await
}

/// Lets a retired account sign in again.
#[utoipa::path(post, path = "/admin/staff/{id}/reinstate", tag = "staff",
    responses((status = 200, body = StaffAccount)))]
async fn reinstate_staff(staff: Staff<can::Administer>, Path(id): Path<StaffId>, _: NoBody) -> Result<Answer> {
    staff.ok(async |tx| set_retired(tx, id, Edit::Reinstate).await).await
}

async fn set_retired(tx: &mut Tx, id: StaffId, edit: Edit) -> Result<StaffAccount> {
    person_since(tx, id).await?;
    tx.record_edit(id, edit).await?;
    if edit == Edit::Retire {
        sign_out_everywhere(tx, id).await?;
    }
    StaffAccount::load(tx, id).await
}
