//! What a guest or a friend does at a door that will not open for them: show their face, or ask staff.

use base::{MemberId, Moment, OrderId, Phrase, Refusal, Result, ShopId, refusals};
use commerce::Door;
use commerce::orders::{self, Order};
use db::Connection;
use platform::http::{Answer, Json, Member};
use platform::identity::faces::{FaceObstacle, Likeness, Reference};
use platform::limits::Limit;
use platform::uploads::InlinePhoto;
use platform::{App, Routes, Tx, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::gate::Barrier;
use super::{Visit, door_link, ensure_stage};
use crate::safeguards::SafeguardRefusal;
use crate::safeguards::visitors::{Clearance, ENTRY_REQUESTED, FACE_MISMATCH, SUSPECTED_MINOR, Visitor};
use crate::video::Camera;

/// Each can cost the owner a fee, or wake a manager.
const TRIES: Limit = Limit { name: "door_checks", burst: 10, every: std::time::Duration::from_secs(60) };

refusals! {
    enum FaceRefusal {
        NoConsent = (409, "consent_required",
            "Please agree to the face check first, or ask staff to let you in.", "请先同意人脸核验，或请店员确认后进门。"),
        Unavailable = (409, "face_check_unavailable",
            "A face check is not possible now. Please ask staff to let you in.", "现在无法进行人脸核验，请联系店员确认后进门。"),
        NoCamera = (422, "photo_needed", "This door has no camera. Please take a photo.", "这扇门没有摄像头，请用手机拍照。"),
        Unclear = (422, "face_unclear",
            "No face could be made out. Please face the camera in good light.", "没有看清人脸，请在光线充足处正对镜头再试一次。"),
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(view_door_check)).routes(routes!(check_face)).routes(routes!(ask_for_entry))
}

/// Names a booking by one of the two.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Doorway {
    /// The member's own.
    order_id: Option<OrderId>,
    /// Of a door link.
    token: Option<String>,
}

impl Doorway {
    async fn order(&self, member: &Member, connection: &mut Connection) -> Result<Order> {
        match (self.order_id, &self.token) {
            (Some(id), None) => orders::load_own(connection, member.id, id).await,
            (None, Some(token)) => door_link::order_of(&member.app, connection, token).await,
            _ => {
                let detail = Phrase::new("Give either order_id or token.", "order_id 和 token 必须且只能填写一个。");
                Err(Refusal::invalid("order_id", detail).into())
            }
        }
    }

    async fn lock(&self, member: &Member, tx: &mut Tx) -> Result<Order> {
        let id = self.order(member, tx).await?.id;
        match &self.token {
            Some(token) => door_link::lock_linked(tx, id, token).await,
            None => orders::lock(tx, id).await,
        }
    }
}

#[derive(Serialize, ToSchema)]
struct DoorCheck {
    shop_id: ShopId,
    /// Null if the door opens for this member.
    barrier: Option<Barrier>,
    clearance: Clearance,
    /// Whether they wait for staff.
    asked: bool,
    /// False after too many mismatches, a suspected minor, or staff's refusal.
    may_show_face: bool,
    face_obstacle: Option<FaceObstacle>,
    /// Whether the door has a camera that can take the picture.
    has_camera: bool,
}

impl Visit<'_> {
    async fn door_check(&self, app: &App, connection: &mut Connection, member: MemberId) -> Result<DoorCheck> {
        let (shop_id, visitor) = (self.order.shop_id, Visitor::of(connection, self.order.id, member).await?);
        Ok(DoorCheck {
            shop_id,
            barrier: self.barrier(connection, member, &visitor, app.clock.now()).await?,
            clearance: visitor.clearance,
            asked: visitor.asked_at.is_some(),
            may_show_face: visitor.may_show_face(),
            face_obstacle: Reference::of(app, connection, member, shop_id).await?.err(),
            has_camera: Camera::at_door(connection, shop_id, self.booking.space_id).await?.is_some(),
        })
    }

    /// Refuses unless the door would open now but for something that a face or staff can clear.
    async fn held_up(&self, connection: &mut Connection, member: MemberId, now: Moment) -> Result<(Visitor, Barrier)> {
        self.ensure_access(Door::Room, now)?;
        let visitor = Visitor::of(connection, self.order.id, member).await?;
        match self.barrier(connection, member, &visitor, now).await? {
            Some(Barrier::Minor) => Err(SafeguardRefusal::Minor.into()),
            Some(barrier) => Ok((visitor, barrier)),
            None => Err(Refusal::wrong_state().into()),
        }
    }

    async fn awaited_face(&self, connection: &mut Connection, member: MemberId, now: Moment) -> Result<Visitor> {
        match self.held_up(connection, member, now).await? {
            (_, Barrier::RealName) => Err(SafeguardRefusal::RealNameRequired.into()),
            (visitor, _) if visitor.may_show_face() => Ok(visitor),
            _ => Err(FaceRefusal::Unavailable.into()),
        }
    }

    async fn judge_face(&self, tx: &mut Tx, mut visitor: Visitor, likeness: Likeness) -> Result<()> {
        let (alert, clearance) = match likeness {
            Likeness::Unclear => return Err(FaceRefusal::Unclear.into()),
            Likeness::Same { seems_minor: true } if self.safeguards().no_minors => {
                (SUSPECTED_MINOR, Clearance::SuspectedMinor)
            }
            Likeness::Same { .. } => return visitor.decide(tx, self.order, Clearance::Face).await,
            Likeness::Different => {
                visitor.mismatches += 1;
                (FACE_MISMATCH, Clearance::Mismatch)
            }
        };
        visitor.clearance = clearance;
        visitor.save(tx).await?;
        tx.journal(self.order.id, self.order.note(alert.code)).await?;
        alert.raise(tx, &visitor.cause(), self.whereabouts()).await
    }
}

/// Shows what keeps the member from a booking's doors. The body keeps a link's token out of logs.
#[utoipa::path(post, path = "/door-checks/view", tag = "safeguards", security(("bearer" = [])), request_body = Doorway, responses((status = 200, body = DoorCheck)))]
async fn view_door_check(member: Member, Json(doorway): Json<Doorway>) -> Result<Json<DoorCheck>> {
    let mut snapshot = member.app.db.snapshot().await?;
    let mut order = doorway.order(&member, &mut snapshot).await?;
    let visit = Visit::read(&member.app, &mut snapshot, &mut order).await?;
    visit.door_check(&member.app, &mut snapshot, member.id).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct FaceCheckRequest {
    order_id: Option<OrderId>,
    token: Option<String>,
    /// From the phone. Without it, the door's camera takes the picture.
    photo: Option<InlinePhoto>,
}

/// Compares the member's face, and keeps only the outcome. A mismatch or a suspected minor alerts staff.
#[utoipa::path(post, path = "/door-checks/face", tag = "safeguards", security(("bearer" = [])), request_body = FaceCheckRequest, responses((status = 200, body = DoorCheck)))]
async fn check_face(member: Member, Json(request): Json<FaceCheckRequest>) -> Result<Answer> {
    if let Some(answer) = member.earlier_answer().await? {
        return Ok(answer);
    }
    let (app, doorway) = (&member.app, Doorway { order_id: request.order_id, token: request.token });
    let (reference, camera) = {
        let mut snapshot = app.db.snapshot().await?;
        let mut order = doorway.order(&member, &mut snapshot).await?;
        let visit = Visit::read(app, &mut snapshot, &mut order).await?;
        visit.awaited_face(&mut snapshot, member.id, app.clock.now()).await?;
        let (shop, space) = (visit.order.shop_id, visit.booking.space_id);
        (Reference::of(app, &mut snapshot, member.id, shop).await?, Camera::at_door(&mut snapshot, shop, space).await?)
    };
    let reference = reference.map_err(|obstacle| match obstacle {
        FaceObstacle::Consent | FaceObstacle::Portrait => FaceRefusal::NoConsent,
        FaceObstacle::NoService | FaceObstacle::Confirmation => FaceRefusal::Unavailable,
    })?;
    app.limit(TRIES, &member.id.to_string()).await?;
    let photo = match request.photo {
        Some(photo) => photo,
        None => camera.ok_or(FaceRefusal::NoCamera)?.still(&member).await?,
    };
    let likeness = reference.compare(&member, &photo.jpeg().await?).await?;
    member
        .ok(async |tx| {
            let (mut order, now) = (doorway.lock(&member, tx).await?, tx.now);
            let visit = Visit::load(tx, &mut order).await?;
            let visitor = visit.awaited_face(tx, member.id, now).await?;
            visit.judge_face(tx, visitor, likeness).await?;
            visit.door_check(app, tx, member.id).await
        })
        .await
}

/// Asks staff to let the member in without a face check or a verified name.
#[utoipa::path(post, path = "/door-checks/staff", tag = "safeguards", security(("bearer" = [])), request_body = Doorway, responses((status = 200, body = DoorCheck)))]
async fn ask_for_entry(member: Member, Json(doorway): Json<Doorway>) -> Result<Answer> {
    member.app.limit(TRIES, &member.id.to_string()).await?;
    member
        .ok(async |tx| {
            let (mut order, now) = (doorway.lock(&member, tx).await?, tx.now);
            let visit = Visit::load(tx, &mut order).await?;
            let (mut visitor, _) = visit.held_up(tx, member.id, now).await?;
            ensure_stage(visitor.asked_at.is_none())?;
            visitor.asked_at = Some(now);
            visitor.save(tx).await?;
            tx.journal(visit.order.id, visit.order.note("entry_requested")).await?;
            ENTRY_REQUESTED.raise(tx, &visitor.cause(), visit.whereabouts()).await?;
            visit.door_check(&member.app, tx, member.id).await
        })
        .await
}
