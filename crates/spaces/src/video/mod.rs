//! Cameras, the footage of each visit, and the record of who was where.

mod cameras;
mod footage;
mod register;
pub mod stays;
mod watch;

use std::sync::Arc;

use base::{AsJson, Found, Moment, Name, Result, ShopId, SpaceId};
use connectors::Outcome;
use connectors::recorders::Stretch;
use db::{Connection, params};
use platform::http::Call;
use platform::journal::Subject;
use platform::services::{ServiceAccount, ServiceAccountId};
use platform::staff::Located;
use platform::uploads::InlinePhoto;
use platform::{App, Routes, Version};
use serde::Serialize;
use utoipa::ToSchema;
pub use watch::WatchCamera;

base::id!(CameraId, "cam");

impl Subject for CameraId {
    const TABLE: &'static str = "cameras";
}

impl Located for CameraId {
    const SHOPS: &'static str = "select shop_id from cameras where id = $1";
}

pub fn routes() -> Routes {
    cameras::routes().merge(footage::routes()).merge(register::routes())
}

db::record! {
    #[derive(Serialize, ToSchema)]
    pub struct Camera from "cameras" {
        id: CameraId,
        shop_id: ShopId,
        name: Name,
        /// Its recorder.
        account_id: ServiceAccountId,
        /// What the recorder calls it.
        stream: Name,
        /// Empty for the shop's entrance, which every visit passes.
        #[schema(value_type = Vec<SpaceId>)]
        space_ids: AsJson<Vec<SpaceId>>,
        /// Whether it takes the picture for a face check.
        checks_faces: bool,
        /// When it is first known to have recorded.
        recorded_since: Option<Moment>,
        #[serde(skip)]
        watched_until: Moment,
        version: Version,
        retired: bool,
    }
}

impl Camera {
    async fn load(connection: &mut Connection, id: CameraId) -> Result<Self> {
        connection.find("where id = $1", params![id]).await?.found()
    }

    fn sees(&self, space: SpaceId) -> bool {
        self.space_ids.0.is_empty() || self.space_ids.0.contains(&space)
    }

    /// The one for face checks: the space's own, or else the entrance's.
    pub async fn at_door(connection: &mut Connection, shop: ShopId, space: SpaceId) -> Result<Option<Self>> {
        let clauses = "where shop_id = $1 and checks_faces and not retired order by id";
        let all: Vec<Self> = connection.all(clauses, params![shop]).await?;
        Ok(all.into_iter().filter(|camera| camera.sees(space)).min_by_key(|camera| camera.space_ids.0.is_empty()))
    }

    fn account(&self, app: &App) -> Result<Arc<ServiceAccount>> {
        app.service_account(self.account_id).found()
    }

    pub async fn still(&self, call: &Call) -> Result<InlinePhoto> {
        let account = self.account(&call.app)?;
        let jpeg = async { account.recorder(&call.app)?.still(&self.stream).await }.await;
        account.answered(&call.app, &call.cause, jpeg).await.map(InlinePhoto::from)
    }

    async fn recorded(&self, app: &App, during: Stretch) -> Outcome<Vec<Stretch>> {
        let account = self.account(app).map_err(anyhow::Error::from)?;
        account.recorder(app)?.recorded(&self.stream, during).await
    }
}
