//! A request that has passed a gate, and the ticket that stands for it in a queue.

use std::fmt::{self, Display};
use std::str::FromStr;

use anyhow::Context;
use base::{Duration, FromValue, Id, MemberId, Moment, Result, ToValue, Value, minutes, seconds, serde_as_text};
use platform::App;
use platform::http::{Deferred, Member};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::flash::SaleId;

const ADMISSION_LASTS: Duration = seconds(10);
/// Long enough for a full queue on a slow database. Nobody waits for an order that is later than this.
const QUEUED_ADMISSION_LASTS: Duration = minutes(5);
const TICKET_LASTS: Duration = minutes(30);
const SIGNATURE_BYTES: usize = 12;

/// The same for all copies of a request that has an `Idempotency-Key`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AdmissionId([u8; 16]);

serde_as_text!(AdmissionId);

impl AdmissionId {
    pub fn of(member: &Member) -> Self {
        member.request_digest().and_then(|digest| digest.try_into().ok()).map_or_else(Self::random, Self)
    }

    pub fn random() -> Self {
        Self(rand::random())
    }
}

impl Display for AdmissionId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:032x}", u128::from_be_bytes(self.0))
    }
}

impl FromStr for AdmissionId {
    type Err = hex::FromHexError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        hex::FromHex::from_hex(text).map(Self)
    }
}

impl ToValue for AdmissionId {
    fn to_value(&self) -> Value<'_> {
        Value::Text(self.to_string().into())
    }
}

impl FromValue for AdmissionId {
    fn from_value(value: Value<'static>) -> Result<Self> {
        Ok(String::from_value(value)?.parse().context("a stored admission")?)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Admission {
    pub id: AdmissionId,
    pub quantity: u32,
    pub call: Deferred,
    /// Set if it goes through the queue.
    pub ticket: Option<Ticket>,
    at: Moment,
    really_at: Moment,
}

impl Admission {
    pub fn new(member: &Member, id: AdmissionId, quantity: u32, queued_for: Option<SaleId>) -> Self {
        let (at, really_at) = (member.app.clock.now(), Moment::real());
        let ticket = queued_for.map(|sale| Ticket::issue(&member.app, member.id, Stub { sale, admission: id, at }));
        Self { id, quantity, call: member.deferred(), ticket, at, really_at }
    }

    /// By either clock, since a sandbox's can stand still or jump.
    pub fn is_overdue(&self, app: &App) -> bool {
        let lasts = if self.ticket.is_some() { QUEUED_ADMISSION_LASTS } else { ADMISSION_LASTS };
        app.clock.now() >= self.at + lasts || Moment::real() >= self.really_at + lasts
    }
}

/// A place in a queue. It is signed for its owner, so that it can be read after the queue itself has been lost.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Ticket(pub(super) String);

/// What a ticket says.
#[derive(Clone, Copy)]
pub struct Stub {
    pub sale: SaleId,
    pub admission: AdmissionId,
    at: Moment,
}

impl Stub {
    pub fn is_fresh(&self, app: &App) -> bool {
        app.clock.now() < self.at + ADMISSION_LASTS
    }
}

impl Ticket {
    fn issue(app: &App, owner: MemberId, Stub { sale, admission, at }: Stub) -> Self {
        let said = format!("tkt_{:x}-{admission}-{:x}", sale.key(), at.millis());
        let signature = app.vault.sign(format!("{said} {owner}").as_bytes());
        Self(format!("{said}-{}", hex::encode(&signature[..SIGNATURE_BYTES])))
    }

    /// `None` if it is somebody else's, too old, or no ticket at all.
    pub fn read(&self, app: &App, reader: MemberId) -> Option<Stub> {
        let mut parts = self.0.strip_prefix("tkt_")?.split('-');
        let (sale, admission, at) = (parts.next()?, parts.next()?.parse().ok()?, parts.next()?);
        let (sale, at) = (i64::from_str_radix(sale, 16).ok()?, i64::from_str_radix(at, 16).ok()?);
        let stub = Stub { sale: SaleId::from_key(sale), admission, at: Moment::from_millis(at) };
        (Self::issue(app, reader, stub) == *self && app.clock.now() < stub.at + TICKET_LASTS).then_some(stub)
    }
}
