//! The people who book, borrow and buy. One phone number is one member.

use anyhow::anyhow;
use base::{Found, Label, MemberId, Name, Phone, Result};
use db::{Connection, params};
use jiff::civil::Date;
use serde::Serialize;
use utoipa::ToSchema;

use crate::Tx;
use crate::auth::AuthRefusal;
use crate::journal::Entry;
use crate::settings::General;

pub const FULL_CREDIT: u32 = 100;

db::record! {
    #[derive(Clone, Serialize, ToSchema)]
    pub struct Profile from "members" {
        pub id: MemberId,
        pub phone: Phone,
        pub name: Option<Name>,
        pub credit: u32,
        /// A banned member cannot start an order.
        pub banned: bool,
        /// Spared the night review in shops that say so.
        pub trusted: bool,
    }
}

impl Profile {
    pub async fn load(connection: &mut Connection, member: MemberId) -> Result<Self> {
        connection.find("where id = $1", params![member]).await?.found()
    }

    /// A journal entry for something that was done to the member.
    pub fn note(&self, event: Label) -> Entry {
        Entry::note(event, Label::new(if self.banned { "banned" } else { "active" }))
    }
}

pub async fn find_or_create(tx: &mut Tx, phone: &Phone) -> Result<MemberId> {
    let (now, credit) = (tx.now, tx.app.settings::<General>().starting_credit);
    let sql = "insert into members (phone, created_at, credit, starting_credit) values ($1, $2, $3, $3)
               on conflict (phone) do nothing";
    tx.execute(sql, params![phone, now, credit]).await?;
    let id = tx.value("select id from members where phone = $1", params![phone]).await?;
    id.ok_or_else(|| anyhow!("a member vanished").into())
}

/// Records a checked identity, unless the member has one.
pub(crate) async fn verify(tx: &mut Tx, member: MemberId, name: &str, born_on: Date) -> Result<()> {
    let now = tx.now;
    let sql = "update members set name = $1, born_on = $2, verified_at = $3 where id = $4 and verified_at is null";
    tx.execute(sql, params![name, born_on, now, member]).await.map(drop)
}

/// Names a member, unless their identity has been checked.
pub async fn name(tx: &mut Tx, member: MemberId, name: &Name) -> Result<()> {
    tx.execute("update members set name = $1 where id = $2 and verified_at is null", params![name, member])
        .await
        .map(drop)
}

/// The first lock of a use case that counts something against a member's limit.
pub async fn lock(tx: &mut Tx, member: MemberId) -> Result<()> {
    tx.lock("select 1 from members where id = $1", params![member]).await
}

/// The same before storing what must not outlive the account, which may have been deleted while the request waited.
pub async fn lock_undeleted(tx: &mut Tx, member: MemberId) -> Result<()> {
    lock(tx, member).await?;
    let is_there = tx.exists("select 1 from members where id = $1 and phone is not null", params![member]).await?;
    if is_there { Ok(()) } else { Err(AuthRefusal::SignedOut.into()) }
}

/// Bans a member from new orders, or lifts the ban. Orders already made are honoured.
pub async fn ban(tx: &mut Tx, member: MemberId, is_banned: bool) -> Result<()> {
    let sql = "update members set banned = $2 where id = $1 returning id";
    tx.value::<MemberId>(sql, params![member, is_banned]).await?.found()?;
    let (event, state) = if is_banned { ("ban", "banned") } else { ("unban", "active") };
    tx.journal(member, Entry { event: Label::new(event), ..Entry::created(Label::new(state)) }).await
}

pub async fn trust(tx: &mut Tx, member: MemberId, is_trusted: bool) -> Result<()> {
    tx.execute("update members set trusted = $2 where id = $1", params![member, is_trusted]).await?;
    let profile = Profile::load(tx, member).await?;
    tx.journal(member, profile.note(Label::new(if is_trusted { "trust" } else { "distrust" }))).await
}
