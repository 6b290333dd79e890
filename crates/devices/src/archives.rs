//! Old messages move from the database to gzipped files of JSON lines.

use std::io::Write;

use anyhow::Context;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use base::{DeviceId, Error, Found, Id, Moment, Refusal, Result, days};
use db::params;
use flate2::write::GzEncoder;
use object_store::ObjectStoreExt;
use platform::http::{FileBody, Filter, Json, Page, Paging};
use platform::jobs::{Job, Run};
use platform::staff::{Located, Own, Staff, can};
use platform::{App, Routes, Tx, routes};
use serde::Serialize;
use utoipa::ToSchema;

use crate::messages::{DeviceMessage, MessageId};
use crate::settings::DeviceSettings;

const MOST_IN_A_FILE: u32 = 5000;

base::id!(ArchiveId, "arc");

impl Located for ArchiveId {
    const SHOPS: &'static str =
        "select shop_id from devices where id = (select device_id from message_archives where id = $1)";
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct MessageArchive from "message_archives" {
        id: ArchiveId,
        device_id: DeviceId,
        #[serde(skip)]
        first_message_id: MessageId,
        first_at: Moment,
        last_at: Moment,
        messages: u32,
    }
}

fn location(device: DeviceId, first: MessageId) -> object_store::path::Path {
    format!("archives/{device}/{first}.jsonl.gz").into()
}

fn cutoff(app: &App, now: Moment) -> Moment {
    now - days(app.settings::<DeviceSettings>().message_days.into())
}

pub(crate) async fn plan(tx: &mut Tx, device: DeviceId) -> Result<()> {
    let (sql, now) = ("select received_at from device_messages where device_id = $1 order by id limit 1", tx.now);
    let oldest: Option<Moment> = tx.value(sql, params![device]).await?;
    if oldest.is_some_and(|at| at < cutoff(&tx.app, now)) {
        tx.schedule::<ArchiveMessages>(device, now).await
    } else {
        Ok(())
    }
}

pub(crate) struct ArchiveMessages;

impl Job for ArchiveMessages {
    const KIND: &'static str = "archive_messages";
    const CONCURRENCY: usize = 1;
    type Subject = DeviceId;

    /// The file is on disk before the rows go, and a repeat writes the same file again.
    async fn run(run: &Run, device: DeviceId) -> Result<()> {
        let (app, clauses) = (&run.app, "where device_id = $1 order by id limit $2");
        let mut old: Vec<DeviceMessage> = app.db.read().await?.all(clauses, params![device, MOST_IN_A_FILE]).await?;
        let cutoff = cutoff(app, app.clock.now());
        old.truncate(old.iter().take_while(|message| message.received_at < cutoff).count());
        let Some((first, last)) = old.first().zip(old.last()) else { return run.complete(async |_| Ok(())).await };

        let mut file = GzEncoder::new(Vec::new(), flate2::Compression::default());
        for message in &old {
            writeln!(file, "{}", serde_json::to_string(message)?).context("cannot pack messages")?;
        }
        let file = file.finish().context("cannot pack messages")?;
        app.objects.put(&location(device, first.id), file.into()).await.context("cannot store an archive")?;
        run.complete(async |tx| {
            let sql = "insert into message_archives (device_id, first_message_id, first_at, last_at, messages) values ($1, $2, $3, $4, $5)";
            tx.execute(sql, params![device, first.id, first.received_at, last.received_at, old.len() as u32]).await?;
            tx.execute("delete from device_messages where device_id = $1 and id <= $2", params![device, last.id]).await?;
            plan(tx, device).await
        })
        .await
    }
}

pub(crate) fn routes() -> Routes {
    Routes::new().routes(routes!(list_message_archives)).routes(routes!(download_message_archive))
}

/// Lists the files that hold a device's old messages.
#[utoipa::path(get, path = "/admin/devices/{id}/archives", tag = "devices", params(Paging), responses((status = 200, body = Page<MessageArchive>)))]
async fn list_message_archives(
    staff: Staff<can::Operate>,
    Own(id): Own<DeviceId>,
    paging: Paging,
) -> Result<Json<Page<MessageArchive>>> {
    let (mut connection, filter) = (staff.app.db.read().await?, Filter::default().and("device_id = $", id));
    paging.newest_first(&mut connection, "id", filter, |archive: &MessageArchive| archive.id.key()).await.map(Json)
}

/// Downloads old messages, one JSON object to a line.
#[utoipa::path(get, path = "/admin/message-archives/{id}", tag = "devices", responses((status = 200, body = inline(FileBody), content_type = "application/gzip")))]
async fn download_message_archive(staff: Staff<can::Operate>, Own(id): Own<ArchiveId>) -> Result<Response> {
    let archive: MessageArchive = staff.app.db.read().await?.find("where id = $1", params![id]).await?.found()?;
    let file =
        async { staff.app.objects.get(&location(archive.device_id, archive.first_message_id)).await?.bytes().await };
    let name = format!("attachment; filename=\"{id}.jsonl.gz\"");
    let headers = [(header::CONTENT_TYPE, "application/gzip"), (header::CONTENT_DISPOSITION, &name)];
    match file.await {
        Ok(file) => Ok((headers, file).into_response()),
        Err(object_store::Error::NotFound { .. }) => Err(Refusal::not_found().into()),
        Err(error) => Err(Error::Unavailable(format!("cannot read an archive: {error}"))),
    }
}
