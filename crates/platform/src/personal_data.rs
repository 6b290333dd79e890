//! A member downloads what is held about them, or has it erased. Each module does its own part of both.

use axum::http::StatusCode;
use base::{Label, MemberId, Moment, Result, refusals};
use db::{Connection, Record, params};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::http::{Json, Member};
use crate::journal::Entry;
use crate::limits::Limit;
use crate::members::{self, Profile};
use crate::uploads::{EraseUploads, UploadId};
use crate::{App, Routes, Tx, auth, identity, routes};

const DOWNLOADS: Limit = Limit { name: "dossiers", burst: 5, every: std::time::Duration::from_secs(600) };

refusals! {
    enum DeletionRefusal {
        Banned = (409, "banned",
            "This account is blocked, so only the shop can release it. Please call the shop.", "该账号已被限制使用，暂时无法注销，请联系门店。"),
    }
}

/// What is held about one member, read from one snapshot.
pub struct Dossier<'a> {
    pub app: &'a App,
    pub connection: &'a mut Connection,
    pub member: MemberId,
    sections: Map<String, Value>,
}

impl Dossier<'_> {
    pub fn add(&mut self, section: &str, content: &impl Serialize) -> Result<()> {
        self.sections.insert(section.into(), serde_json::to_value(content)?);
        Ok(())
    }

    /// Adds the records that `clauses` select, in which `$1` is the member.
    pub async fn list<R: Record + Serialize>(&mut self, section: &str, clauses: &str) -> Result<()> {
        let records: Vec<R> = self.connection.all(clauses, params![self.member]).await?;
        self.add(section, &records)
    }
}

db::record! {
    #[derive(Serialize)]
    struct WechatLink from "wechat_users" {
        app_id: String,
        open_id: String,
        union_id: Option<String>,
    }
}

db::record! {
    #[derive(Serialize)]
    struct Photo from "uploads" {
        id: UploadId,
        created_at: Moment,
    }
}

db::record! {
    #[derive(Serialize)]
    struct SignIn from "tokens" {
        created_at: Moment,
        expires_at: Option<Moment>,
        revoked: bool,
    }
}

db::record! {
    #[derive(Serialize)]
    struct Message from "deliveries" {
        topic: Label,
        state: Label,
        created_at: Moment,
    }
}

pub(crate) async fn disclose(dossier: &mut Dossier<'_>) -> Result<()> {
    dossier.list::<WechatLink>("wechat", "where member_id = $1").await?;
    dossier.list::<Photo>("uploads", "where member_id = $1 order by created_at").await?;
    dossier.list::<SignIn>("sign_ins", "where member_id = $1 order by id").await?;
    dossier.list::<Message>("messages", "where member_id = $1 order by id").await?;
    identity::disclose(dossier).await
}

/// The member's row stays, empty, because the ledger and the journal refer to it.
pub(crate) async fn forget(tx: &mut Tx, member: MemberId) -> Result<()> {
    let (profile, now) = (Profile::load(tx, member).await?, tx.now);
    // Otherwise deleting the account would lift the ban.
    if profile.banned {
        return Err(DeletionRefusal::Banned.into());
    }
    identity::forget(tx, member).await?;
    auth::sign_out_member(tx, member).await?;
    for sql in [
        "delete from sign_in_codes where phone = (select phone from members where id = $1)",
        "delete from wechat_users where member_id = $1",
        "update journal set note = null where actor_id = $1 and actor_kind = 'member' and note is not null",
        "delete from notices where recipient = $1",
        "delete from deliveries where member_id = $1",
        "update members set phone = null, name = null, born_on = null, verified_at = null, trusted = false where id = $1",
    ] {
        tx.execute(sql, params![member]).await?;
    }
    tx.schedule::<EraseUploads>(member, now).await?;
    tx.journal(member, Entry { to: Label::new("deleted"), ..profile.note(Label::new("deleted")) }).await
}

pub(crate) fn routes() -> Routes {
    Routes::new().routes(routes!(download_own_data)).routes(routes!(delete_own_account))
}

/// Gives everything that is held about the member, in named sections.
#[utoipa::path(get, path = "/me/data", tag = "identity", security(("bearer" = [])), responses((status = 200, body = Object)))]
async fn download_own_data(member: Member) -> Result<Json<Map<String, Value>>> {
    let app = &member.app;
    app.limit(DOWNLOADS, &member.id.to_string()).await?;
    let mut snapshot = app.db.snapshot().await?;
    let mut dossier = Dossier { app, connection: &mut snapshot, member: member.id, sections: Map::new() };
    for module in app.modules() {
        module.disclose(&mut dossier).await?;
    }
    Ok(Json(dossier.sections))
}

/// Deletes the account for good. Orders and the ledger stay, without the person. It is refused with 409 while an
/// order is open or money is owed either way.
#[utoipa::path(post, path = "/me/delete", tag = "identity", security(("bearer" = [])), responses((status = 204)))]
async fn delete_own_account(member: Member, _: crate::http::NoBody) -> Result<StatusCode> {
    member
        .write(async |tx| {
            members::lock(tx, member.id).await?;
            // The lines go first, since their records refer to the platform's.
            for module in member.app.modules().iter().rev() {
                module.forget(tx, member.id).await?;
            }
            Ok(())
        })
        .await?;
    Ok(StatusCode::NO_CONTENT)
}
