//! Who a member really is: their name and document, checked by Tencent or by staff, and their face.

pub mod faces;
mod review;
mod submission;

use base::{Found, Machine, MemberId, Moment, Name, Result, ShopId, words};
use db::{Connection, params};
use jiff::civil::Date;
use serde::Serialize;
use utoipa::ToSchema;

use crate::alerts::AlertKind;
use crate::journal::{Entry, Subject};
use crate::personal_data::Dossier;
use crate::secrets::Vault;
use crate::staff::Located;
use crate::{Routes, Tx};

const IDENTITY_SUBMITTED: AlertKind =
    AlertKind::new("identity_submitted", "A guest's identity waits for review", "有顾客的实名信息等待审核");

base::id!(IdentityId, "idn");

impl Subject for IdentityId {
    const TABLE: &'static str = "identities";
}

/// It belongs to the shop that it was given for, and to those in which its member has ordered.
impl Located for IdentityId {
    const SHOPS: &'static str = "select shop_id from identities where id = $1 union
        select orders.shop_id from identities join orders using (member_id) where identities.id = $1";
}

words! {
    pub enum IdentityState { Pending = "pending", Verified = "verified", Rejected = "rejected" }
}

words! {
    pub enum IdentityEvent { Approve = "approve", Reject = "reject", Resubmit = "resubmit" }
}

pub(crate) static MACHINE: Machine<IdentityState, IdentityEvent> = {
    use {IdentityEvent::*, IdentityState::*};
    Machine {
        name: "Identity",
        transitions: &[
            (Pending, Approve, Verified),
            (Pending, Reject, Rejected),
            (Verified, Reject, Rejected),
            (Pending, Resubmit, Pending),
            (Rejected, Resubmit, Pending),
        ],
    }
};

words! {
    #[derive(Default)]
    #[schema(as = IdentityDocument)]
    pub enum Document {
        /// A mainland resident's identity card.
        #[default] ResidentCard = "resident_card",
        /// A passport or a permit, which only staff can check.
        Other = "other",
    }
}

pub(crate) fn routes() -> Routes {
    submission::routes().merge(review::routes()).merge(faces::routes())
}

db::record! {
    #[derive(Serialize, ToSchema)]
    pub struct Identity from "identities" {
        id: IdentityId,
        member_id: MemberId,
        /// The shop that it was given for.
        shop_id: ShopId,
        name: Name,
        document: Document,
        masked_number: String,
        #[schema(value_type = String, format = Date)]
        born_on: Date,
        state: IdentityState,
        /// Why staff rejected it.
        answer: Option<String>,
        submitted_at: Moment,
        #[serde(skip)]
        sealed_number: Option<Vec<u8>>,
    }
}

impl Identity {
    async fn of(connection: &mut Connection, member: MemberId) -> Result<Option<Self>> {
        connection.find("where member_id = $1", params![member]).await
    }

    async fn load(connection: &mut Connection, id: IdentityId) -> Result<Self> {
        connection.find("where id = $1", params![id]).await?.found()
    }

    /// `None` once the installation's key has been replaced.
    fn number(&self, vault: &Vault) -> Result<Option<String>> {
        self.sealed_number.clone().map(|sealed| unseal_number(vault, sealed)).transpose()
    }

    /// The member's name and birth date follow the verdict, and the photo has served its purpose.
    async fn decide(&self, tx: &mut Tx, event: IdentityEvent) -> Result<Self> {
        let is_verified = tx.transition(&MACHINE, self.id, self.state, event).await? == IdentityState::Verified;
        let answer = tx.cause.reason.clone().filter(|_| !is_verified);
        tx.execute("update identities set sealed_photo = null, answer = $2 where id = $1", params![self.id, answer])
            .await?;
        let (born_on, verified_at) = is_verified.then_some((self.born_on, tx.now)).unzip();
        let sql = "update members set name = $2, born_on = $3, verified_at = $4 where id = $1";
        tx.execute(sql, params![self.member_id, is_verified.then_some(&self.name), born_on, verified_at]).await?;
        IDENTITY_SUBMITTED.resolve(tx, &self.id.to_string()).await?;
        Self::load(tx, self.id).await
    }
}

pub fn unseal_number(vault: &Vault, sealed: Vec<u8>) -> Result<String> {
    Ok(String::from_utf8_lossy(&vault.unseal(sealed)?).into())
}

/// Journals that staff have seen a member's whole number.
pub async fn log_look(tx: &mut Tx, id: IdentityId) -> Result<()> {
    let state = Identity::load(tx, id).await?.state;
    tx.journal(id, Entry::note(base::Label::new("number_viewed"), state)).await
}

/// `None` unless the member's identity has been verified.
pub async fn birth_date(connection: &mut Connection, member: MemberId) -> Result<Option<Date>> {
    connection.value("select born_on from members where id = $1 and verified_at is not null", params![member]).await
}

pub(crate) async fn disclose(dossier: &mut Dossier<'_>) -> Result<()> {
    if let Some(identity) = Identity::of(dossier.connection, dossier.member).await? {
        dossier.add("id_number", &identity.number(&dossier.app.vault)?)?;
        dossier.add("identity", &identity)?;
    }
    faces::disclose(dossier).await
}

pub(crate) async fn forget(tx: &mut Tx, member: MemberId) -> Result<()> {
    let sql = "delete from identities where member_id = $1 returning id";
    if let Some(id) = tx.value::<IdentityId>(sql, params![member]).await? {
        IDENTITY_SUBMITTED.resolve(tx, &id.to_string()).await?;
    }
    tx.execute("delete from face_consents where member_id = $1", params![member]).await.map(drop)
}
