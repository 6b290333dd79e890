//! Consent to face checks, and what a member's face is compared with.

use std::sync::Arc;

use base::{Label, MemberId, Moment, Result, ShopId, words};
pub use connectors::faces::Likeness;
use db::{Connection, params};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Document, Identity, IdentityState};
use crate::http::{Answer, Call, Json, Member};
use crate::limits::Limit;
use crate::members::{self, Profile};
use crate::personal_data::Dossier;
use crate::services::{Service, ServiceAccount};
use crate::uploads::InlinePhoto;
use crate::{App, Routes, Tx, routes};

const CONSENTS: Limit = Limit { name: "face_consents", burst: 10, every: std::time::Duration::from_secs(600) };

db::record! {
    struct Consent from "face_consents" {
        given_at: Moment,
        allows_tencent: bool,
        sealed_portrait: Option<Vec<u8>>,
        portrait_confirmed: bool,
    }
}

impl Consent {
    async fn of(connection: &mut Connection, member: MemberId) -> Result<Option<Self>> {
        connection.find("where member_id = $1", params![member]).await
    }
}

words! {
    /// What keeps a member from a face check.
    pub enum FaceObstacle {
        /// The shop has no service that can check this member.
        NoService = "no_service",
        /// They have yet to agree to checks by Tencent.
        Consent = "consent",
        /// They have yet to agree and give a portrait.
        Portrait = "portrait",
        /// Anybody can send a portrait, so it counts only once staff have let its member in.
        Confirmation = "confirmation",
    }
}

/// A service, and what it compares a member's face with.
pub struct Reference {
    account: Arc<ServiceAccount>,
    basis: Basis,
}

enum Basis {
    Portrait(Vec<u8>),
    Register { name: String, number: String },
}

impl Reference {
    /// CompreFace comes first, since with it no face leaves the owner's machines.
    pub async fn of(
        app: &App,
        connection: &mut Connection,
        member: MemberId,
        shop: ShopId,
    ) -> Result<Result<Self, FaceObstacle>> {
        let consent = Consent::of(connection, member).await?;
        if let Some(account) = app.account_at(Service::Compreface, Some(shop)) {
            return Ok(match consent {
                Some(Consent { sealed_portrait: Some(sealed), portrait_confirmed: true, .. }) => {
                    Ok(Self { account, basis: Basis::Portrait(app.vault.unseal(sealed)?) })
                }
                Some(Consent { sealed_portrait: Some(_), .. }) => Err(FaceObstacle::Confirmation),
                _ => Err(FaceObstacle::Portrait),
            });
        }
        let identity = Identity::of(connection, member).await?;
        let resident =
            identity.filter(|given| given.state == IdentityState::Verified && given.document == Document::ResidentCard);
        let Some((account, resident)) = app.account_at(Service::TencentFaceid, Some(shop)).zip(resident) else {
            return Ok(Err(FaceObstacle::NoService));
        };
        Ok(match (resident.number(&app.vault)?, consent.filter(|consent| consent.allows_tencent)) {
            (None, _) => Err(FaceObstacle::NoService),
            (_, None) => Err(FaceObstacle::Consent),
            (Some(number), _) => {
                Ok(Self { account, basis: Basis::Register { name: resident.name.to_string(), number } })
            }
        })
    }

    /// Calls the service, so it is not for use in a transaction. Nothing of the picture is kept.
    pub async fn compare(&self, call: &Call, jpeg: &[u8]) -> Result<Likeness> {
        let outcome = async {
            match &self.basis {
                Basis::Portrait(portrait) => self.account.compreface(&call.app)?.compare(portrait, jpeg).await,
                Basis::Register { name, number } => self.account.faceid(&call.app)?.compare(name, number, jpeg).await,
            }
        };
        self.account.answered(&call.app, &call.cause, outcome.await).await
    }
}

/// The portrait that staff have yet to confirm.
pub async fn new_portrait(app: &App, connection: &mut Connection, member: MemberId) -> Result<Option<InlinePhoto>> {
    let consent = Consent::of(connection, member).await?.filter(|consent| !consent.portrait_confirmed);
    let sealed = consent.and_then(|consent| consent.sealed_portrait);
    sealed.map(|sealed| app.vault.unseal(sealed).map(InlinePhoto::from)).transpose()
}

/// Confirms the portrait that the member had at `seen_at`, and none that they have sent since.
pub async fn confirm_portrait(tx: &mut Tx, member: MemberId, seen_at: Moment) -> Result<()> {
    let sql = "update face_consents set portrait_confirmed = true
               where member_id = $1 and sealed_portrait is not null and given_at <= $2";
    tx.execute(sql, params![member, seen_at]).await.map(drop)
}

pub(super) async fn disclose(dossier: &mut Dossier<'_>) -> Result<()> {
    let Some(consent) = Consent::of(dossier.connection, dossier.member).await? else { return Ok(()) };
    let portrait = consent.sealed_portrait.map(|sealed| dossier.app.vault.unseal(sealed)).transpose()?;
    dossier.add("face_consent_given_at", &consent.given_at)?;
    dossier.add("portrait", &portrait.map(InlinePhoto::from))
}

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(get_face_consent, give_face_consent, withdraw_face_consent))
}

#[derive(Serialize, ToSchema)]
struct FaceConsent {
    /// Null without consent.
    given_at: Option<Moment>,
    has_portrait: bool,
}

impl FaceConsent {
    async fn of(connection: &mut Connection, member: MemberId) -> Result<Self> {
        let consent = Consent::of(connection, member).await?;
        let has_portrait = consent.as_ref().is_some_and(|consent| consent.sealed_portrait.is_some());
        Ok(Self { given_at: consent.map(|consent| consent.given_at), has_portrait })
    }
}

async fn journal(tx: &mut Tx, member: MemberId, event: &'static str) -> Result<()> {
    let profile = Profile::load(tx, member).await?;
    tx.journal(member, profile.note(Label::new(event))).await
}

/// Shows whether the member has agreed to face checks.
#[utoipa::path(get, path = "/me/face-consent", tag = "identity", security(("bearer" = [])), responses((status = 200, body = FaceConsent)))]
async fn get_face_consent(member: Member) -> Result<Json<FaceConsent>> {
    FaceConsent::of(&mut member.app.db.read().await?, member.id).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ConsentInput {
    /// For shops that use CompreFace. It is kept, encrypted, until consent is withdrawn. Without it, the member
    /// agrees to checks by Tencent. Neither consent covers the other.
    portrait: Option<InlinePhoto>,
}

/// Agrees to face checks at doors, and to nothing else.
#[utoipa::path(put, path = "/me/face-consent", tag = "identity", security(("bearer" = [])), request_body = ConsentInput, responses((status = 200, body = FaceConsent)))]
async fn give_face_consent(member: Member, Json(input): Json<ConsentInput>) -> Result<Answer> {
    member.app.limit(CONSENTS, &member.id.to_string()).await?;
    let sealed = match input.portrait {
        Some(portrait) => Some(member.app.vault.seal(&portrait.jpeg().await?)),
        None => None,
    };
    member
        .ok(async |tx| {
            members::lock_undeleted(tx, member.id).await?;
            let sql = "insert into face_consents (member_id, given_at, sealed_portrait, allows_tencent) values ($1, $2, $3, $4)
                       on conflict (member_id) do update set given_at = $2,
                           sealed_portrait = coalesce($3, face_consents.sealed_portrait),
                           portrait_confirmed = face_consents.portrait_confirmed and $4,
                           allows_tencent = face_consents.allows_tencent or $4";
            let now = tx.now;
            tx.execute(sql, params![member.id, now, sealed.as_deref(), sealed.is_none()]).await?;
            journal(tx, member.id, "face_consent_given").await?;
            FaceConsent::of(tx, member.id).await
        })
        .await
}

/// Withdraws that consent, and deletes the portrait.
#[utoipa::path(delete, path = "/me/face-consent", tag = "identity", security(("bearer" = [])), responses((status = 200, body = FaceConsent)))]
async fn withdraw_face_consent(member: Member) -> Result<Answer> {
    member
        .ok(async |tx| {
            if tx.execute("delete from face_consents where member_id = $1", params![member.id]).await? > 0 {
                journal(tx, member.id, "face_consent_withdrawn").await?;
            }
            FaceConsent::of(tx, member.id).await
        })
        .await
}
