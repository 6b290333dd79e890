//! Who may do what, and where. Each staff route names its [`Rule`], and each record or list is held to a [`Reach`].

use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::Arc;

use anyhow::anyhow;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use base::{
    AsJson, DeviceId, Error, Found, FromValue, Id, MemberId, OrderId, Reason, Result, ShopId, SpaceId, StaffId, Value,
    words,
};
use db::params;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::StaffAccount;
use crate::App;
use crate::auth::{AuthRefusal, Holder};
use crate::http::{Call, Filter, Path};

words! {
    pub enum StaffRole { Owner = "owner", Manager = "manager", Finance = "finance", Cleaner = "cleaner" }
}

words! {
    pub enum Permission {
        /// Whatever is shared by all shops: staff, settings, prices, offers and imports.
        Administer = "administer",
        /// Running a shop: its spaces, devices, bookings, doors and power.
        Operate = "operate",
        /// Reading orders, members and figures.
        View = "view",
        Refund = "refund",
        /// Wallets and the books.
        Account = "account",
        Clean = "clean",
        /// ID numbers, footage and the register of visitors. Every look is logged.
        Inspect = "inspect",
    }
}

impl StaffRole {
    pub fn permissions(self) -> &'static [Permission] {
        use Permission::*;
        match self {
            Self::Owner => &[Administer, Operate, View, Refund, Account, Clean, Inspect],
            Self::Manager => &[Operate, View, Refund, Clean, Inspect],
            Self::Finance => &[View, Refund, Account],
            Self::Cleaner => &[Clean],
        }
    }
}

/// What a route asks of its caller.
pub trait Rule {
    const NEEDS: Option<Permission>;
    const IN_ALL_SHOPS: bool = false;
}

/// The rules, to be read as `Staff<can::Refund>`.
pub mod can {
    use super::{Permission, Rule};

    macro_rules! rules {
        ($($name:ident),+) => {$(
            pub struct $name;

            impl Rule for $name {
                const NEEDS: Option<Permission> = Some(Permission::$name);
            }
        )+};
    }
    rules!(Administer, Operate, View, Refund, Account, Clean, Inspect);

    /// For what takes effect in every shop, and so is not for staff who are limited to some.
    pub struct Everywhere<R>(R);

    impl<R: Rule> Rule for Everywhere<R> {
        const NEEDS: Option<Permission> = R::NEEDS;
        const IN_ALL_SHOPS: bool = true;
    }

    /// Any role.
    pub struct SignIn;

    impl Rule for SignIn {
        const NEEDS: Option<Permission> = None;
    }
}

/// Some shops, or all of them if null.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Reach(pub Option<Vec<ShopId>>);

impl FromValue for Reach {
    fn from_value(value: Value<'static>) -> Result<Self> {
        Ok(Self(Option::<AsJson<_>>::from_value(value)?.map(|shops| shops.0)))
    }
}

impl Reach {
    pub fn is_everywhere(&self) -> bool {
        self.0.is_none()
    }

    pub fn covers(&self, shop: ShopId) -> bool {
        self.0.as_ref().is_none_or(|shops| shops.contains(&shop))
    }

    /// The shops that are in both.
    pub fn shared_with(&self, other: &Self) -> Self {
        match &self.0 {
            Some(shops) => Self(Some(shops.iter().copied().filter(|&shop| other.covers(shop)).collect())),
            None => other.clone(),
        }
    }

    /// A shop out of reach is not found, like everything in it.
    pub fn ensure(&self, shop: ShopId) -> Result<()> {
        self.covers(shop).then_some(()).found()
    }

    /// SQL that holds where `column` is one of the shops.
    pub fn condition(&self, column: &str) -> String {
        let Some(shops) = &self.0 else { return "true".into() };
        let keys: Vec<_> = shops.iter().map(|shop| shop.key().to_string()).collect();
        if keys.is_empty() { "false".into() } else { format!("{column} in ({})", keys.join(", ")) }
    }

    /// Refuses a list that names a shop twice or one that does not exist.
    pub async fn validate(&self, connection: &mut db::Connection, field: &str) -> Result<()> {
        let Some(shops) = &self.0 else { return Ok(()) };
        let known: Vec<ShopId> = connection.column("select id from shops", params![]).await?;
        let listed = known.iter().filter(|shop| shops.contains(shop)).count();
        (listed == shops.len()).then_some(()).named_by(field)
    }
}

/// A request from signed-in staff whose role meets the rule `R`.
pub struct Staff<R> {
    pub id: StaffId,
    account: Arc<StaffAccount>,
    call: Call,
    rule: PhantomData<fn() -> R>,
}

/// Wallets and merchant accounts belong to no one shop.
pub type Accountant = Staff<can::Everywhere<can::Account>>;

impl<R> Staff<R> {
    pub fn reach(&self) -> &Reach {
        &self.account.shop_ids
    }

    pub fn can(&self, permission: Permission) -> bool {
        self.account.permissions().contains(&permission)
    }

    /// The start of a list's conditions: `column` is one of the caller's shops.
    pub fn within(&self, column: &str) -> Filter {
        Filter::default().and_always(&self.reach().condition(column))
    }

    /// Has the journal and the log of staff actions keep `reason` with everything that this request does.
    pub fn because(mut self, reason: &Reason) -> Self {
        self.call.cause.reason = Some(reason.clone());
        self
    }

    pub fn because_if_given(self, reason: Option<&Reason>) -> Self {
        reason.into_iter().fold(self, Self::because)
    }

    /// Refuses a record that is in none of the caller's shops. Call it while holding no connection.
    pub async fn ensure_own<I: Located>(&self, id: I) -> Result<()> {
        ensure_within(&self.app, self.reach(), id).await
    }

    pub(crate) fn account(&self) -> &StaffAccount {
        &self.account
    }
}

impl<R> Deref for Staff<R> {
    type Target = Call;

    fn deref(&self) -> &Call {
        &self.call
    }
}

impl<R: Rule> FromRequestParts<App> for Staff<R> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let mut call = Call::from_request_parts(parts, app).await?;
        let Holder::Staff(id) = call.signed_in()?.holder else { return Err(AuthRefusal::Forbidden.into()) };
        let account = StaffAccount::current(app, id).await?;
        let reaches_enough = !R::IN_ALL_SHOPS || account.shop_ids.is_everywhere();
        if !reaches_enough || R::NEEDS.is_some_and(|permission| !account.permissions().contains(&permission)) {
            return Err(AuthRefusal::Forbidden.into());
        }
        call.action = Some(super::Action::of(id, parts).into());
        parts.extensions.insert(account.clone());
        Ok(Self { id, account, call, rule: PhantomData })
    }
}

/// An id whose record belongs to a shop.
pub trait Located: Id {
    /// Selects the shops of the record `$1`.
    const SHOPS: &'static str;
}

impl Located for ShopId {
    const SHOPS: &'static str = "select id from shops where id = $1";
}

impl Located for SpaceId {
    const SHOPS: &'static str = "select shop_id from spaces where id = $1";
}

impl Located for DeviceId {
    const SHOPS: &'static str = "select shop_id from devices where id = $1";
}

impl Located for OrderId {
    const SHOPS: &'static str = "select shop_id from orders where id = $1";
}

/// A member belongs to every shop in which they have ordered.
impl Located for MemberId {
    const SHOPS: &'static str = "select distinct shop_id from orders where member_id = $1";
}

async fn ensure_within<I: Located>(app: &App, reach: &Reach, id: I) -> Result<()> {
    if reach.is_everywhere() {
        return Ok(());
    }
    let shops = app.db.read().await?.column(I::SHOPS, params![id]).await?;
    shops.into_iter().any(|shop| reach.covers(shop)).then_some(()).found()
}

/// The id in the path, if its record is in one of the caller's shops. It comes after [`Staff`] in a handler.
pub struct Own<I>(pub I);

impl<I: Located + DeserializeOwned> FromRequestParts<App> for Own<I> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let account = parts.extensions.remove::<Arc<StaffAccount>>().ok_or_else(|| anyhow!("no staff"))?;
        let Path(id) = Path::from_request_parts(parts, app).await?;
        ensure_within(app, &account.shop_ids, id).await.map(|()| Self(id))
    }
}

/// The body of an action that takes nothing but its reason.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Because {
    pub reason: Reason,
}
