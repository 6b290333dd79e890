//! Staff set up cameras.

use base::{AsJson, Found, Id, Name, Result, ShopId, SpaceId, ensure_valid};
use db::params;
use platform::http::{Answer, Json, NoBody, Page, Paging, Query};
use platform::services::{Service, ServiceAccount, ServiceAccountId};
use platform::shops::Shop;
use platform::staff::{Own, Staff, can};
use platform::{Edit, Routes, Tx, routes};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::watch::{self, WatchCamera};
use super::{Camera, CameraId};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_cameras, create_camera))
        .routes(routes!(change_camera))
        .routes(routes!(retire_camera))
        .routes(routes!(reinstate_camera))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CameraInput {
    shop_id: ShopId,
    name: Name,
    /// A MediaMTX or Frigate account that serves the shop.
    account_id: ServiceAccountId,
    /// MediaMTX's path, or Frigate's name for the camera.
    stream: Name,
    /// Empty for the shop's entrance.
    #[serde(default)]
    space_ids: Vec<SpaceId>,
    /// Only Frigate can take the picture.
    #[serde(default)]
    checks_faces: bool,
}

fn records_for(account: &ServiceAccount, shop: ShopId) -> bool {
    matches!(account.setup.service(), Service::Mediamtx | Service::Frigate) && account.serves(Some(shop))
}

impl CameraInput {
    async fn validate(&self, tx: &mut Tx) -> Result<()> {
        Shop::load(tx, self.shop_id).await?.named_by("shop_id")?;
        let account = tx.app.service_account(self.account_id).filter(|account| records_for(account, self.shop_id));
        let is_frigate = account.named_by("account_id")?.setup.service() == Service::Frigate;
        // It becomes part of an address.
        let is_plain = |part: &str| {
            !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
        };
        ensure_valid(
            if is_frigate { is_plain(&self.stream) } else { self.stream.split(['/', '.']).all(is_plain) },
            "stream",
            "Use the name from the recorder's settings: letters, digits, _ and -.",
            "请填写录像服务配置里的名称，只能包含字母、数字、_ 和 -。",
        )?;
        ensure_valid(
            is_frigate || !self.checks_faces,
            "checks_faces",
            "MediaMTX takes no still pictures. Use Frigate, or let guests use their phones.",
            "MediaMTX 不能抓拍。请改用 Frigate，或让顾客用手机拍照。",
        )?;
        let own: Vec<SpaceId> = tx.column("select id from spaces where shop_id = $1", params![self.shop_id]).await?;
        let listed = own.iter().filter(|space| self.space_ids.contains(space)).count();
        (listed == self.space_ids.len()).then_some(()).named_by("space_ids")
    }

    async fn save(&self, tx: &mut Tx, existing: Option<CameraId>) -> Result<Camera> {
        let (Self { shop_id, name, account_id, stream, space_ids, checks_faces }, now) = (self, tx.now);
        let (mut recorded_since, mut watched_until) = (None, now);
        if let Some(id) = existing {
            let saved = Camera::load(tx, id).await?;
            let (english, chinese) = ("A camera cannot move to another shop.", "摄像头不能转到其他门店。");
            ensure_valid(saved.shop_id == *shop_id, "shop_id", english, chinese)?;
            if (saved.account_id, &saved.stream) == (*account_id, stream) {
                (recorded_since, watched_until) = (saved.recorded_since, saved.watched_until);
            }
        }
        self.validate(tx).await?;
        let columns = "shop_id, name, account_id, stream, space_ids, checks_faces, recorded_since, watched_until";
        let space_ids = AsJson(space_ids);
        let values = params![shop_id, name, account_id, stream, space_ids, checks_faces, recorded_since, watched_until];
        let id = tx.save_edit(existing, columns, values).await?;
        tx.schedule_by::<WatchCamera>(id, now + watch::EVERY).await?;
        Camera::load(tx, id).await
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct CameraFilter {
    shop_id: ShopId,
}

#[derive(Serialize, ToSchema)]
struct RecorderChoice {
    id: ServiceAccountId,
    name: Name,
    takes_stills: bool,
}

#[derive(Serialize, ToSchema)]
struct ShopCameras {
    #[serde(flatten)]
    page: Page<Camera>,
    /// The accounts that a camera of this shop can use.
    recorders: Vec<RecorderChoice>,
}

/// Lists a shop's cameras, retired ones too.
#[utoipa::path(get, path = "/admin/cameras", tag = "video", params(CameraFilter, Paging), responses((status = 200, body = ShopCameras)))]
async fn list_cameras(
    staff: Staff<can::Inspect>,
    paging: Paging,
    Query(CameraFilter { shop_id }): Query<CameraFilter>,
) -> Result<Json<ShopCameras>> {
    staff.reach().ensure(shop_id)?;
    let (mut connection, filter) = (staff.app.db.read().await?, staff.within("shop_id").and("shop_id = $", shop_id));
    let page = paging.newest_first(&mut connection, "id", filter, |camera: &Camera| camera.id.key()).await?;
    let accounts = staff.app.service_accounts();
    let recorders = accounts.iter().filter(|account| records_for(account, shop_id)).map(|account| RecorderChoice {
        id: account.id,
        name: account.name.clone(),
        takes_stills: account.setup.service() == Service::Frigate,
    });
    Ok(Json(ShopCameras { page, recorders: recorders.collect() }))
}

/// Adds a camera. Only owners do, since a recorder can hold other shops' streams.
#[utoipa::path(post, path = "/admin/cameras", tag = "video", request_body = CameraInput, responses((status = 201, body = Camera)))]
async fn create_camera(staff: Staff<can::Administer>, Json(input): Json<CameraInput>) -> Result<Answer> {
    staff.created(async |tx| input.save(tx, None).await).await
}

/// Replaces a camera's details.
#[utoipa::path(put, path = "/admin/cameras/{id}", tag = "video", request_body = CameraInput, responses((status = 200, body = Camera)))]
async fn change_camera(
    staff: Staff<can::Administer>,
    Own(id): Own<CameraId>,
    Json(input): Json<CameraInput>,
) -> Result<Answer> {
    staff.ok(async |tx| input.save(tx, Some(id)).await).await
}

/// Stops using and watching a camera.
#[utoipa::path(post, path = "/admin/cameras/{id}/retire", tag = "video", responses((status = 200, body = Camera)))]
async fn retire_camera(staff: Staff<can::Administer>, Own(id): Own<CameraId>, _: NoBody) -> Result<Answer> {
    staff
        .ok(async |tx| {
            tx.record_edit(id, Edit::Retire).await?;
            watch::RETENTION_SHORT.resolve(tx, &id.to_string()).await?;
            Camera::load(tx, id).await
        })
        .await
}

/// Uses a retired camera again. Visits that ended meanwhile are not checked for gaps.
#[utoipa::path(post, path = "/admin/cameras/{id}/reinstate", tag = "video", responses((status = 200, body = Camera)))]
async fn reinstate_camera(staff: Staff<can::Administer>, Own(id): Own<CameraId>, _: NoBody) -> Result<Answer> {
    staff
        .ok(async |tx| {
            let now = tx.now;
            tx.execute("update cameras set watched_until = $2 where id = $1 and retired", params![id, now]).await?;
            tx.record_edit(id, Edit::Reinstate).await?;
            tx.schedule_by::<WatchCamera>(id, now + watch::EVERY).await?;
            Camera::load(tx, id).await
        })
        .await
}
