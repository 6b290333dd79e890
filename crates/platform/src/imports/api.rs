//! The import routes, served once for every kind.

use axum::response::{IntoResponse, Response};
use base::{Found, Phrase, Refusal, Result};
use encoding_rs::Encoding;
use indicatif::ProgressBar;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::report::ImportColumn;
use super::{Import, ImportKind, Report, kinds};
use crate::heavy::Lane;
use crate::http::{FileBody, Json, Page, Path, Query};
use crate::staff::{Staff, can};
use crate::tables::{Download, Format, Heading, Writer};
use crate::{App, Routes, Tx, routes};

const ROWS_SHOWN: usize = 200;

static IMPORTING: Lane = Lane::new(1);

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_import_kinds)).routes(routes!(run_import)).routes(routes!(get_import_template))
}

fn kind_named(app: &App, name: &str) -> Result<ImportKind> {
    kinds(app).find(|kind| kind.name == name).found()
}

#[derive(Serialize, ToSchema)]
#[schema(as = ImportKind)]
struct KindView {
    kind: &'static str,
    title: String,
    columns: Vec<ImportColumn>,
}

/// Lists what can be imported, with the columns of each kind.
#[utoipa::path(get, path = "/admin/imports", tag = "files", responses((status = 200, body = Page<KindView>)))]
async fn list_import_kinds(staff: Staff<can::Administer>) -> Json<Page<KindView>> {
    let view = |kind: ImportKind| KindView {
        kind: kind.name,
        title: Phrase::new(kind.title[0], kind.title[1]).in_language(staff.language).into(),
        columns: ImportColumn::all_of(kind, staff.language),
    };
    Json(Page::whole(kinds(&staff.app).map(view).collect()))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct ImportOptions {
    /// Reports what would happen, and changes nothing.
    #[serde(default)]
    #[param(required = false)]
    dry_run: bool,
    /// Of a CSV file, such as `gb18030`. UTF-8 by default.
    encoding: Option<String>,
}

/// Imports a CSV or xlsx file: all rows, or none and 422 `invalid_rows` if one is at fault. A dry run lists the errors.
#[utoipa::path(post, path = "/admin/imports/{kind}", tag = "files", params(ImportOptions),
    request_body(content = inline(FileBody), content_type = "application/octet-stream"),
    responses((status = 200, body = Report)))]
async fn run_import(
    staff: Staff<can::Administer>,
    Path(kind): Path<String>,
    Query(ImportOptions { dry_run, encoding }): Query<ImportOptions>,
    FileBody(file): FileBody,
) -> Result<Response> {
    let kind = kind_named(&staff.app, &kind)?;
    let encoding = Encoding::for_label_no_replacement(encoding.as_deref().unwrap_or("utf-8").as_bytes());
    let unknown = Phrase::new("Name an encoding such as utf-8 or gb18030.", "请填写编码名称，如 utf-8 或 gb18030。");
    let encoding = encoding.ok_or_else(|| Refusal::invalid("encoding", unknown))?;
    let work = async move {
        let import = Import::read(&staff.app.currency, kind, &file, encoding)?;
        let run = async |tx: &mut Tx| {
            let mut report = import.run(tx, dry_run, staff.language, &ProgressBar::hidden()).await?;
            if !dry_run {
                report.ensure_applied()?;
            }
            report.rows.truncate(ROWS_SHOWN);
            report.errors.truncate(ROWS_SHOWN);
            Ok(report)
        };
        // A preview is neither a staff action nor the answer to keep for an Idempotency-Key.
        Ok(match dry_run {
            true => Json(staff.app.write(&staff.cause, run).await?).into_response(),
            false => staff.ok(run).await?.into_response(),
        })
    };
    IMPORTING.run(work).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct TemplateOptions {
    #[serde(default)]
    #[param(inline, required = false)]
    format: Format,
}

/// An empty table to fill in, headed in the language of `Accept-Language`.
#[utoipa::path(
    get,
    path = "/admin/imports/{kind}/template",
    tag = "files",
    params(TemplateOptions),
    responses(Download)
)]
async fn get_import_template(
    staff: Staff<can::Administer>,
    Path(kind): Path<String>,
    Query(TemplateOptions { format }): Query<TemplateOptions>,
) -> Result<Download> {
    let kind = kind_named(&staff.app, &kind)?;
    let headings = kind.columns.iter().map(|column| Heading { title: column.title(), advice: Some((column.advice)()) });
    let (headings, name) = (headings.collect(), format!("{}-template", kind.name));
    IMPORTING
        .run(async move { Writer::new(format, headings, staff.language, &staff.app.currency)?.finish(&name) })
        .await
}
