//! Serves the web apps, which are embedded as gzip files.

use std::io::Read;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use platform::brand::Brand;
use platform::{App, maps};
use rust_embed::Embed;

/// The origins of map tiles follow it.
const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; connect-src 'self' ws: wss:; \
                      frame-ancestors 'self'; base-uri 'none'; img-src 'self' data: blob:";

#[derive(Embed)]
#[folder = "../../web/dist"]
struct Bundle;

pub async fn serve(State(app): State<App>, uri: Uri, headers: HeaderMap) -> Response {
    let path = uri.path().trim_start_matches('/');
    if let Some(content) = app.settings::<Brand>().verification_file(path) {
        return ([(header::X_CONTENT_TYPE_OPTIONS, "nosniff")], content.to_owned()).into_response();
    }
    // Each app routes in the browser, so every address under it is its page.
    let name = match path.split('/').next() {
        Some("assets") => path,
        Some("admin") => "admin.html",
        Some("demo") => "demo.html",
        Some("work") => "work.html",
        _ if path.ends_with(".txt") => return StatusCode::NOT_FOUND.into_response(),
        Some("api") => return StatusCode::NOT_FOUND.into_response(),
        _ => "index.html",
    };
    let Some(file) = Bundle::get(&format!("{name}.gz")) else { return StatusCode::NOT_FOUND.into_response() };

    // The build puts a hash of the content in the names of scripts and styles.
    let (content_type, caching) = match name.rsplit('.').next() {
        Some("js") => ("text/javascript; charset=utf-8", "public, max-age=31536000, immutable"),
        Some("css") => ("text/css; charset=utf-8", "public, max-age=31536000, immutable"),
        Some("html") => ("text/html; charset=utf-8", "no-cache"),
        Some("svg") => ("image/svg+xml", "public, max-age=86400"),
        _ => ("application/octet-stream", "no-cache"),
    };
    let policy = [vec![POLICY.into()], maps::tile_origins(&app)].concat().join(" ");
    let common = [
        (header::CONTENT_TYPE, content_type),
        (header::CACHE_CONTROL, caching),
        (header::VARY, "accept-encoding"),
        (header::CONTENT_SECURITY_POLICY, &policy),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
    ];
    if platform::http::accepts_gzip(&headers) {
        return (common, [(header::CONTENT_ENCODING, "gzip")], file.data).into_response();
    }
    let mut plain = Vec::new();
    match flate2::read::GzDecoder::new(&*file.data).read_to_end(&mut plain) {
        Ok(_) => (common, plain).into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}
