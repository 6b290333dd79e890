//! Telling members and staff what happened: kept in an inbox, and pushed to those who are connected.

mod fanout;
pub(crate) mod seats;
mod socket;

use anyhow::anyhow;
use base::{AsJson, Id, MemberId, Moment, Result, ShopId, ToValue, Value, Word};
use db::params;
pub(crate) use fanout::{Audience, Fanout, Signal, hear};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::auth::Holder;
use crate::http::{Call, Filter, Json, Page, Paging};
use crate::staff::{Permission, StaffAccount};
use crate::{App, Routes, Tx, routes};

/// The `data` of one type of notice.
pub trait Notice: Serialize {
    const TYPE: &'static str;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Recipient {
    Member(MemberId),
    Staff,
}

impl From<Holder> for Recipient {
    fn from(holder: Holder) -> Self {
        match holder {
            Holder::Member(id) => Self::Member(id),
            Holder::Staff(_) => Self::Staff,
        }
    }
}

impl Recipient {
    fn key(self) -> i64 {
        if let Self::Member(id) = self { id.key() } else { 0 }
    }
}

impl ToValue for Recipient {
    fn to_value(&self) -> Value<'_> {
        Value::Integer(self.key())
    }
}

pub(crate) struct Unwritten {
    recipient: Recipient,
    kind: &'static str,
    data: String,
    permission: Option<Permission>,
    shop: Option<ShopId>,
}

impl Unwritten {
    fn new<N: Notice>(recipient: Recipient, notice: &N) -> Result<Self> {
        Ok(Self { recipient, kind: N::TYPE, data: serde_json::to_string(notice)?, permission: None, shop: None })
    }
}

/// SQL that holds for the notices in their inbox that `holder` may read, as their role and shops stand now.
async fn readable_by(app: &App, holder: Holder) -> Result<String> {
    let Holder::Staff(id) = holder else { return Ok("true".into()) };
    let account = StaffAccount::current(app, id).await?;
    let permissions: Vec<_> = account.permissions().iter().map(|permission| permission.word()).collect();
    Ok(format!("permission in ('{}') and {}", permissions.join("', '"), account.shop_ids.condition("shop_id")))
}

impl Tx {
    pub fn notify<N: Notice>(&mut self, member: MemberId, notice: &N) -> Result<()> {
        self.notices.push(Unwritten::new(Recipient::Member(member), notice)?);
        Ok(())
    }

    /// [`App::push`], after the commit.
    pub fn push<N: Notice + Send + 'static>(&mut self, member: MemberId, notice: N) {
        self.after_commit(move |app| app.push(member, &notice));
    }

    /// Tells the staff who have the permission in the shop or, without a shop, in all shops.
    pub fn notify_staff<N: Notice>(&mut self, permission: Permission, shop: Option<ShopId>, notice: &N) -> Result<()> {
        self.notices.push(Unwritten {
            permission: Some(permission),
            shop,
            ..Unwritten::new(Recipient::Staff, notice)?
        });
        Ok(())
    }

    /// Counting a notice locks its inbox. Doing that last, and in one order, keeps inboxes out of deadlocks.
    pub(crate) async fn write_notices(&mut self) -> Result<()> {
        let (mut notices, now) = (std::mem::take(&mut self.notices), self.now);
        notices.sort_by_key(|notice| notice.recipient.key());
        for batch in notices.chunk_by(|one, next| one.recipient == next.recipient) {
            let (recipient, count) = (batch[0].recipient, batch.len() as i64);
            let sql = "insert into inboxes (recipient, last_position) values ($1, $2)
                       on conflict (recipient) do update set last_position = inboxes.last_position + $2
                       returning last_position";
            let last: i64 = self.value(sql, params![recipient, count]).await?.ok_or_else(|| anyhow!("no inbox"))?;
            for (position, Unwritten { kind, data, permission, shop, .. }) in (last - count + 1..).zip(batch) {
                let sql = "insert into notices (recipient, position, at, type, data, permission, shop_id)
                    values ($1, $2, $3, $4, $5, $6, $7)";
                self.queue(sql, params![recipient, position, now, kind, data, permission, shop]).await?;
            }
            self.after_commit(move |app| app.signal(Audience::Only(recipient), Signal::InboxGrew));
        }
        Ok(())
    }

    pub fn board_changed(&mut self, shop: ShopId) {
        self.after_commit(move |app| app.board_changed(shop));
    }
}

impl App {
    /// For news that is soon stale, and that the member can ask for. It reaches open sockets only, and is not kept.
    pub fn push<N: Notice>(&self, member: MemberId, notice: &N) {
        let data = serde_json::value::to_raw_value(notice).expect("a notice is plain data");
        self.signal(Audience::Only(Recipient::Member(member)), Signal::Live(base::Label::new(N::TYPE), data.into()));
    }

    /// Tells staff who are watching to look at a shop again. It is not kept.
    pub fn board_changed(&self, shop: ShopId) {
        self.signal(Audience::Only(Recipient::Staff), Signal::BoardChanged(shop));
    }
}

db::record! {
    struct KeptNotice from "notices" {
        position: i64,
        at: Moment,
        kind: String = "type",
        data: AsJson<Box<RawValue>>,
    }
}

/// An inbox item, and a frame on the WebSocket.
#[derive(Serialize, ToSchema)]
#[schema(as = Notice)]
struct Envelope {
    #[serde(rename = "type")]
    kind: String,
    /// Present on `hello` and on notices that are kept. Pass the last one when reconnecting.
    #[serde(skip_serializing_if = "Option::is_none")]
    cursor: Option<String>,
    at: Moment,
    #[schema(value_type = std::collections::HashMap<String, Value>)]
    data: Box<RawValue>,
}

impl From<KeptNotice> for Envelope {
    fn from(notice: KeptNotice) -> Self {
        Self { kind: notice.kind, cursor: Some(notice.position.to_string()), at: notice.at, data: notice.data.0 }
    }
}

pub(crate) fn routes() -> Routes {
    Routes::new().routes(routes!(list_notices)).merge(socket::routes())
}

/// Lists the caller's notices.
#[utoipa::path(get, path = "/inbox", tag = "push", security(("bearer" = [])), params(Paging),
    responses((status = 200, body = Page<Envelope>)))]
async fn list_notices(call: Call, paging: Paging) -> Result<Json<Page<Envelope>>> {
    let holder = call.signed_in()?.holder;
    let filter = Filter::default()
        .and("recipient = $", Recipient::from(holder))
        .and_always(&readable_by(&call.app, holder).await?);
    let mut connection = call.app.db.read().await?;
    let page = paging.newest_first(&mut connection, "position", filter, |notice: &KeptNotice| notice.position).await?;
    Ok(Json(page.map(Envelope::from)))
}
