//! What an owner does with backups.

use anyhow::Context;
use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use base::{Duration, Moment, Refusal, Result, minutes, refusals};
use futures_util::{StreamExt, stream};
use object_store::ObjectStoreExt;
use serde::Serialize;
use utoipa::ToSchema;

use super::BackupSettings;
use super::shelf::{self, Backup, BackupId, BackupReason};
use crate::http::{Answer, Call, FileBody, Json, NoBody, PREFIX, Page, Path};
use crate::settings::Section;
use crate::staff::{Staff, can};
use crate::upkeep::{self, Keeper, Upkeep};
use crate::{Actor, App, Cause, Routes, routes};

const LINK_LASTS: Duration = minutes(5);
/// A bucket limits how long one request may take, and a download is as slow as its client.
const RANGE_BYTES: u64 = 4 << 20;

refusals! {
    enum LinkRefusal {
        Expired = (401, "link_expired", "This link has expired. Please download the backup again.", "下载链接已失效，请重新下载。"),
    }
}

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_backups, start_backup))
        .routes(routes!(create_backup_link))
        .routes(routes!(download_backup))
        .routes(routes!(get_backup_settings, change_backup_settings))
}

/// Lists the backups that the server keeps.
#[utoipa::path(get, path = "/admin/backups", tag = "backups", responses((status = 200, body = Page<Backup>)))]
async fn list_backups(staff: Keeper) -> Result<Json<Page<Backup>>> {
    shelf::list(&*staff.app.objects).await.map(Page::whole).map(Json)
}

/// Starts a backup, unless one is under way.
#[utoipa::path(post, path = "/admin/backups", tag = "backups", responses((status = 202, body = Upkeep)))]
async fn start_backup(staff: Keeper, _: NoBody) -> Result<Answer> {
    staff
        .answer(StatusCode::ACCEPTED, async |tx| {
            super::request(tx, BackupReason::Manual).await?;
            Upkeep::load(&tx.app.clone(), tx).await
        })
        .await
}

#[derive(Serialize, ToSchema)]
struct BackupLink {
    /// From the server's root. It needs no token, and works for five minutes.
    path: String,
}

/// Makes a link from which a browser can save a backup straight to disk.
#[utoipa::path(post, path = "/admin/backups/{id}/link", tag = "backups", responses((status = 200, body = BackupLink)))]
async fn create_backup_link(staff: Keeper, Path(id): Path<BackupId>, _: NoBody) -> Result<Answer> {
    size(&staff.app, id).await?;
    let claim = format!("{id}_{}", (staff.app.clock.now() + LINK_LASTS).millis());
    let signature = hex::encode(staff.app.vault.sign(&signed_text(&claim)));
    staff.ok(async |_| Ok(BackupLink { path: format!("{PREFIX}/backup-files/{claim}_{signature}") })).await
}

fn signed_text(claim: &str) -> Vec<u8> {
    format!("backup {claim}").into_bytes()
}

fn redeem(app: &App, ticket: &str) -> Option<BackupId> {
    let (claim, signature) = ticket.rsplit_once('_')?;
    let (id, expiry) = claim.split_once('_')?;
    let is_genuine = app.vault.verifies(&signed_text(claim), &hex::decode(signature).ok()?);
    (is_genuine && app.clock.now() < Moment::from_millis(expiry.parse().ok()?)).then(|| id.parse().ok())?
}

async fn size(app: &App, id: BackupId) -> Result<u64> {
    match app.objects.head(&id.location()).await {
        Err(object_store::Error::NotFound { .. }) => Err(Refusal::not_found().into()),
        outcome => Ok(outcome.context("cannot read a backup")?.size),
    }
}

/// Downloads the backup that a link names.
#[utoipa::path(get, path = "/backup-files/{ticket}", tag = "backups",
    responses((status = 200, body = inline(FileBody), content_type = "application/octet-stream")))]
async fn download_backup(Call { app, .. }: Call, Path(ticket): Path<String>) -> Result<Response> {
    let id = redeem(&app, &ticket).ok_or(LinkRefusal::Expired)?;
    let size = size(&app, id).await?;
    let ranges = stream::iter((0..size).step_by(RANGE_BYTES as usize)).then(move |start| {
        let app = app.clone();
        async move { app.objects.get_range(&id.location(), start..size.min(start + RANGE_BYTES)).await }
    });
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream".into()),
        (header::CONTENT_LENGTH, size.to_string()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{}\"", id.file_name())),
    ];
    Ok((headers, Body::from_stream(ranges)).into_response())
}

/// Shows these settings with their defaults.
#[utoipa::path(get, path = "/admin/settings/backups", tag = "settings",
    responses((status = 200, body = Section<BackupSettings>)))]
async fn get_backup_settings(staff: Staff<can::Administer>) -> Json<Section<BackupSettings>> {
    Json(Section::current(&staff.app))
}

/// Replaces these settings. A new hour holds from the coming night.
#[utoipa::path(put, path = "/admin/settings/backups", tag = "settings", request_body = BackupSettings,
    responses((status = 200, body = Section<BackupSettings>)))]
async fn change_backup_settings(staff: Staff<can::Administer>, Json(values): Json<BackupSettings>) -> Result<Answer> {
    let answer = Section::replace(&staff, &values).await?;
    staff.app.write(&Cause::new(Actor::System), async |tx| upkeep::move_next_night(tx).await).await.map(|()| answer)
}
