//! Photos that staff and members send. They never change, and whoever knows an id may see its photo.

mod inline;
mod picture;

use std::fmt::{self, Display};
use std::str::FromStr;

use anyhow::Context;
use axum::body::Bytes;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use base::{Error, Found, MemberId, Refusal, Result, StaffId, Word, serde_as_text, stored_as, words};
use db::{Connection, params};
pub use inline::InlinePhoto;
use object_store::ObjectStoreExt;
pub(crate) use picture::blank;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::heavy::Lane;
use crate::http::{Answer, Call, FileBody, Member, Path, Query};
use crate::jobs::{Job, Run};
use crate::limits::Limit;
use crate::staff::{Staff, can};
use crate::{Routes, members, routes};

const ID_BYTES: usize = 16;
const MOST_IN_A_LIST: usize = 9;

const MEMBER_UPLOADS: Limit = Limit { name: "uploads", burst: 10, every: std::time::Duration::from_secs(3600) };

static DECODING: Lane = Lane::new(2);

/// Random, because the id is all that guards a photo.
#[derive(Clone, Debug, PartialEq, Eq, Hash, ToSchema)]
pub struct UploadId(String);

stored_as!(UploadId, String);
serde_as_text!(UploadId);

impl UploadId {
    pub async fn ensure_exists(&self, connection: &mut Connection, field: &str) -> Result<()> {
        connection.exists("select 1 from uploads where id = $1", params![self]).await?.then_some(()).named_by(field)
    }

    fn random() -> Self {
        Self(format!("upl_{}", hex::encode(rand::random::<[u8; ID_BYTES]>())))
    }

    fn location(&self, size: PhotoSize) -> object_store::path::Path {
        format!("uploads/{}/{self}.jpg", size.word()).into()
    }
}

impl Display for UploadId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl FromStr for UploadId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bytes = text.strip_prefix("upl_").and_then(|digits| hex::decode(digits).ok());
        bytes.filter(|bytes| bytes.len() == ID_BYTES).map(|_| Self(text.into())).ok_or("expected the id of an upload")
    }
}

words! {
    #[derive(Default)]
    enum PhotoSize { #[default] Large = "large", Small = "small" }
}

/// Refuses with `invalid_input`, naming the place in the list `field`, unless every id is that of an upload.
pub async fn ensure_exist(connection: &mut Connection, ids: &[UploadId], field: &str) -> Result<()> {
    base::ensure_valid(ids.len() <= MOST_IN_A_LIST, field, "At most 9 photos.", "最多 9 张照片。")?;
    for (index, id) in ids.iter().enumerate() {
        id.ensure_exists(connection, &format!("{field}[{index}]")).await?;
    }
    Ok(())
}

/// Deletes the photos of a member who has deleted their account.
pub(crate) struct EraseUploads;

impl Job for EraseUploads {
    const KIND: &'static str = "erase_uploads";
    type Subject = MemberId;

    async fn run(run: &Run, member: MemberId) -> Result<()> {
        let sql = "select id from uploads where member_id = $1";
        let ids: Vec<UploadId> = run.app.db.read().await?.column(sql, params![member]).await?;
        for id in ids {
            for &size in PhotoSize::ALL {
                match run.app.objects.delete(&id.location(size)).await {
                    Err(object_store::Error::NotFound { .. }) => {}
                    outcome => outcome.context("cannot delete a photo")?,
                }
            }
        }
        let sql = "delete from uploads where member_id = $1";
        run.complete(async |tx| tx.execute(sql, params![member]).await.map(drop)).await
    }
}

pub(crate) fn routes() -> Routes {
    Routes::new().routes(routes!(create_upload)).routes(routes!(create_member_upload)).routes(routes!(get_upload))
}

#[derive(Serialize, ToSchema)]
pub struct Upload {
    id: UploadId,
    /// In pixels, as stored.
    width: u32,
    height: u32,
}

/// Stores a JPEG, PNG or WebP photo of up to 20 MiB: upright, scaled down, and without its metadata.
#[utoipa::path(post, path = "/admin/uploads", tag = "uploads",
    request_body(content = inline(FileBody), content_type = "application/octet-stream"),
    responses((status = 201, body = Upload)))]
async fn create_upload(staff: Staff<can::Clean>, FileBody(file): FileBody) -> Result<Answer> {
    store(&staff, Some(staff.id), None, file).await
}

/// Stores a member's photo in the same way. A member can send ten, and then one an hour.
#[utoipa::path(post, path = "/uploads", tag = "uploads", security(("bearer" = [])), request_body(content = inline(FileBody), content_type = "application/octet-stream"),
    responses((status = 201, body = Upload)))]
async fn create_member_upload(member: Member, FileBody(file): FileBody) -> Result<Answer> {
    store_for(&member, MEMBER_UPLOADS, file).await
}

/// Answers with an [`Upload`].
pub async fn store_for(member: &Member, limit: Limit, file: Bytes) -> Result<Answer> {
    member.app.limit(limit, &member.id.to_string()).await?;
    store(member, None, Some(member.id), file).await
}

async fn store(call: &Call, staff: Option<StaffId>, member: Option<MemberId>, file: Bytes) -> Result<Answer> {
    if let Some(answer) = call.earlier_answer().await? {
        return Ok(answer);
    }
    let picture::Scaled { width, height, large, small } = DECODING.run(async move { picture::scale(&file) }).await?;
    let upload = Upload { id: UploadId::random(), width, height };
    // The row comes last, so that it never names a photo that a crash has lost.
    for (size, jpeg) in [(PhotoSize::Large, large), (PhotoSize::Small, small)] {
        let stored = call.app.objects.put(&upload.id.location(size), jpeg.into()).await;
        stored.map_err(|error| Error::Unavailable(format!("cannot store a photo: {error}")))?;
    }
    let recorded = call.created(async |tx| {
        if let Some(member) = member {
            members::lock_undeleted(tx, member).await?;
        }
        let (sql, now) = ("insert into uploads (id, staff_id, member_id, created_at) values ($1, $2, $3, $4)", tx.now);
        tx.execute(sql, params![upload.id, staff, member, now]).await?;
        Ok(&upload)
    });
    let outcome = recorded.await;
    // After any other failure the row may be there.
    if outcome.as_ref().is_err_and(Error::is_refusal) {
        for size in [PhotoSize::Large, PhotoSize::Small] {
            let deleted = call.app.objects.delete(&upload.id.location(size)).await;
            deleted.map_err(|error| Error::Unavailable(format!("cannot delete a photo: {error}")))?;
        }
    }
    outcome
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct PhotoQuery {
    /// `small` is a thumbnail.
    #[serde(default)]
    #[param(inline)]
    size: PhotoSize,
}

/// Shows a photo.
#[utoipa::path(get, path = "/uploads/{id}", tag = "uploads", params(PhotoQuery),
    responses((status = 200, body = inline(FileBody), content_type = "image/jpeg")))]
async fn get_upload(call: Call, Path(id): Path<UploadId>, Query(query): Query<PhotoQuery>) -> Result<Response> {
    let jpeg = match async { call.app.objects.get(&id.location(query.size)).await?.bytes().await }.await {
        Err(object_store::Error::NotFound { .. }) => return Err(Refusal::not_found().into()),
        outcome => outcome.map_err(|error| Error::Unavailable(format!("cannot read a photo: {error}")))?,
    };
    let headers = [
        (header::CONTENT_TYPE, "image/jpeg"),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    Ok((headers, jpeg).into_response())
}
