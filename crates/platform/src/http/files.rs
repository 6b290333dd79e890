//! Bodies that are files.

use axum::body::{Bytes, to_bytes};
use axum::extract::{FromRequest, Request};
use base::{Error, Result};
use utoipa::ToSchema;

use crate::App;

/// A file's bytes.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
pub struct FileBody(pub Bytes);

impl FromRequest<App> for FileBody {
    type Rejection = Error;

    async fn from_request(request: Request, _: &App) -> Result<Self> {
        // The front middleware has read the body and held it to the route's limit.
        Ok(Self(to_bytes(request.into_body(), usize::MAX).await.map_err(anyhow::Error::from)?))
    }
}
