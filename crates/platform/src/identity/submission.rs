//! A member gives their name and number.

use base::{Error, Found, Name, Phrase, Refusal, ResidentNumber, Result, ShopId, ensure_valid, refusals};
use connectors::tencent_faceid::Registered;
use db::params;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Document, IDENTITY_SUBMITTED, Identity, IdentityEvent, IdentityId, IdentityState, MACHINE, birth_date};
use crate::alerts::Whereabouts;
use crate::http::{Answer, Json, Member};
use crate::journal::Entry;
use crate::limits::Limit;
use crate::services::Service;
use crate::shops::Shop;
use crate::uploads::InlinePhoto;
use crate::{Actor, Routes, Tx, members, routes};

/// Each costs the owner a fee or a review, and guessing at other people's numbers must not pay.
const SUBMISSIONS: Limit = Limit { name: "identities", burst: 5, every: std::time::Duration::from_secs(3600) };

refusals! {
    enum SubmissionRefusal {
        Verified = (409, "already_verified",
            "Your name is verified already. If it is wrong, please call the shop.", "您已完成实名认证。如信息有误，请联系门店。"),
        Mismatch = (422, "identity_mismatch",
            "That name and number do not belong together. Please check both.", "姓名与身份证号不一致，请核对后重试。"),
        PhotoNeeded = (422, "photo_needed",
            "Staff will check this. Please add a photo of yourself holding the document.", "需要店员审核，请上传一张本人手持证件的照片。"),
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_own_identity, submit_identity))
}

#[derive(Serialize, ToSchema)]
struct OwnIdentity {
    verified: bool,
    /// What the member last gave.
    identity: Option<Identity>,
}

impl OwnIdentity {
    async fn of(connection: &mut db::Connection, member: base::MemberId) -> Result<Self> {
        let verified = birth_date(connection, member).await?.is_some();
        Ok(Self { verified, identity: Identity::of(connection, member).await? })
    }
}

/// Shows whether the member's name is verified.
#[utoipa::path(get, path = "/me/identity", tag = "identity", security(("bearer" = [])), responses((status = 200, body = OwnIdentity)))]
async fn get_own_identity(member: Member) -> Result<Json<OwnIdentity>> {
    OwnIdentity::of(&mut member.app.db.snapshot().await?, member.id).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct IdentityInput {
    /// Whose service or staff check it. The result holds in every shop.
    shop_id: ShopId,
    name: Name,
    #[serde(default)]
    document: Document,
    number: String,
    /// Only for a document that is not a resident's card, whose number holds the date.
    #[schema(value_type = Option<String>, format = Date)]
    born_on: Option<Date>,
    /// Of the member holding the document. It is asked for with `photo_needed`, and kept until staff have decided.
    photo: Option<InlinePhoto>,
}

struct Submission {
    shop_id: ShopId,
    name: String,
    document: Document,
    number: String,
    born_on: Date,
}

impl IdentityInput {
    fn check(&self, today: Date) -> Result<Submission> {
        let invalid = |field, english, chinese| Error::from(Refusal::invalid(field, Phrase::new(english, chinese)));
        let (number, born_on, date_field) = if self.document == Document::ResidentCard {
            let number: ResidentNumber = self.number.parse().map_err(|()| {
                invalid(
                    "number",
                    "That is not a valid ID number. Please check its 18 characters.",
                    "身份证号不正确，请核对这 18 位号码。",
                )
            })?;
            let (english, chinese) = ("This is not the date in the ID number.", "出生日期与身份证号不一致。");
            let born_on = number.born_on;
            ensure_valid(self.born_on.is_none_or(|given| given == born_on), "born_on", english, chinese)?;
            (number.reveal(), born_on, "number")
        } else {
            let number = String::from_iter(self.number.split_whitespace()).to_ascii_uppercase();
            let is_plain = (6..=20).contains(&number.len()) && number.bytes().all(|byte| byte.is_ascii_alphanumeric());
            ensure_valid(is_plain, "number", "Enter 6 to 20 letters and digits.", "请输入 6 到 20 位字母或数字。")?;
            let born_on =
                self.born_on.ok_or_else(|| invalid("born_on", "Enter your date of birth.", "请填写出生日期。"))?;
            (number, born_on, "born_on")
        };
        let is_plausible = born_on.year() >= 1900 && born_on <= today;
        ensure_valid(is_plausible, date_field, "That date of birth cannot be right.", "出生日期不正确。")?;
        Ok(Submission {
            shop_id: self.shop_id,
            name: self.name.trim().into(),
            document: self.document,
            number,
            born_on,
        })
    }
}

/// Enough for its owner to recognise, and too little to work out the rest from a birth date.
fn masked(number: &str) -> String {
    format!("{}{}{}", &number[..1], "*".repeat(number.len() - 3), &number[number.len() - 2..])
}

impl Submission {
    async fn store(&self, tx: &mut Tx, member: base::MemberId, photo: Option<&[u8]>) -> Result<Identity> {
        let (Self { shop_id, name, document, number, born_on }, now) = (self, tx.now);
        members::lock_undeleted(tx, member).await?;
        if birth_date(tx, member).await?.is_some() {
            return Err(SubmissionRefusal::Verified.into());
        }
        let earlier = Identity::of(tx, member).await?;
        let (sealed, photo) = (tx.app.vault.seal(number.as_bytes()), photo.map(|jpeg| tx.app.vault.seal(jpeg)));
        let sql = "insert into identities (member_id, shop_id, name, document, masked_number, sealed_number, born_on,
                                           sealed_photo, submitted_at, state)
                   values ($1, $2, $3, $4, $5, $6, $7, $8, $9, 'pending')
                   on conflict (member_id) do update set shop_id = $2, name = $3, document = $4, masked_number = $5,
                       sealed_number = $6, born_on = $7, sealed_photo = $8, submitted_at = $9, answer = null
                   returning id";
        let (masked, photo) = (masked(number), photo.as_deref());
        let values = params![member, shop_id, name, document, masked, sealed[..], born_on, photo, now];
        let id: IdentityId = tx.value(sql, values).await?.found()?;
        match earlier {
            Some(Identity { state, .. }) => {
                IDENTITY_SUBMITTED.resolve(tx, &id.to_string()).await?;
                tx.transition(&MACHINE, id, state, IdentityEvent::Resubmit).await.map(drop)?
            }
            None => tx.journal(id, Entry::created(IdentityState::Pending)).await?,
        }
        Identity::load(tx, id).await
    }

    /// Whether Tencent vouches for it. If it cannot say, staff decide.
    async fn is_registered(&self, member: &Member) -> Result<bool> {
        let account = member.app.account_at(Service::TencentFaceid, Some(self.shop_id));
        let Some(account) = account.filter(|_| self.document == Document::ResidentCard) else { return Ok(false) };
        member.app.limit(SUBMISSIONS, &member.id.to_string()).await?;
        let outcome = async { account.faceid(&member.app)?.look_up(&self.name, &self.number).await }.await;
        match account.answered(&member.app, &member.cause, outcome).await {
            Ok(Registered::Apart) => Err(SubmissionRefusal::Mismatch.into()),
            Ok(found) => Ok(found == Registered::Together),
            Err(unavailable) if unavailable.is_refusal() => Ok(false),
            Err(error) => Err(error),
        }
    }
}

/// Verifies the member's name through Tencent FaceID, or else hands it to staff.
#[utoipa::path(post, path = "/me/identity", tag = "identity", security(("bearer" = [])), request_body = IdentityInput, responses((status = 200, body = OwnIdentity)))]
async fn submit_identity(member: Member, Json(input): Json<IdentityInput>) -> Result<Answer> {
    let app = &member.app;
    let shop = Shop::load(&mut app.db.read().await?, input.shop_id).await?.named_by("shop_id")?;
    let submission = input.check(shop.timezone.local(app.clock.now()).date())?;
    if birth_date(&mut app.db.read().await?, member.id).await?.is_some() {
        return Err(SubmissionRefusal::Verified.into());
    }
    let photo = match (submission.is_registered(&member).await?, input.photo) {
        (true, _) => None,
        (false, Some(photo)) => {
            app.limit(Limit { name: "identity_reviews", ..SUBMISSIONS }, &member.id.to_string()).await?;
            Some(photo.jpeg().await?)
        }
        (false, None) => return Err(SubmissionRefusal::PhotoNeeded.into()),
    };
    member
        .ok(async |tx| {
            let identity = submission.store(tx, member.id, photo.as_deref()).await?;
            if photo.is_some() {
                let at = Whereabouts { shop_id: Some(shop.id), ..Whereabouts::default() };
                IDENTITY_SUBMITTED.raise(tx, &identity.id.to_string(), at).await?;
            } else {
                tx.acting_as(Actor::Provider, async |tx| identity.decide(tx, IdentityEvent::Approve).await).await?;
            }
            OwnIdentity::of(tx, member.id).await
        })
        .await
}
