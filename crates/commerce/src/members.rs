//! Members with their wallets, as they see themselves and as staff see them.

use base::{Found, Id, MemberId, Moment, Money, Name, Phone, Result};
use db::{Connection, FromRow, Record, Row, params};
use platform::http::{Answer, Filter, Json, Member, NoBody, Page, Paging, Query};
use platform::members::{self, Profile};
use platform::staff::{Because, Own, Staff, can};
use platform::{Routes, routes};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

#[derive(Serialize, ToSchema)]
pub struct MemberRecord {
    #[serde(flatten)]
    pub profile: Profile,
    /// Cash and bonus together.
    balance: Money,
    cash: Money,
    bonus: Money,
    created_at: Moment,
}

impl Record for MemberRecord {
    const SELECT: &'static str =
        "select id, phone, name, credit, banned, trusted, coalesce(cash, 0), coalesce(bonus, 0), created_at
        from members left join wallets on member_id = id";
}

impl FromRow for MemberRecord {
    fn from_row(row: &mut Row) -> Result<Self> {
        let (profile, cash, bonus) = (Profile::from_row(row)?, row.column::<Money>()?, row.column()?);
        Ok(Self { profile, balance: cash + bonus, cash, bonus, created_at: row.column()? })
    }
}

impl MemberRecord {
    pub async fn load(connection: &mut Connection, id: MemberId) -> Result<Self> {
        connection.find("where id = $1", params![id]).await?.found()
    }
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_me))
        .routes(routes!(list_members))
        .routes(routes!(get_member))
        .routes(routes!(ban_member))
        .routes(routes!(unban_member))
        .routes(routes!(trust_member))
        .routes(routes!(distrust_member))
}

/// Shows the signed-in member.
#[utoipa::path(get, path = "/me", tag = "sign-in", security(("bearer" = [])), responses((status = 200, body = MemberRecord)))]
async fn get_me(member: Member) -> Result<Json<MemberRecord>> {
    MemberRecord::load(&mut member.app.db.read().await?, member.id).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct MemberFilter {
    /// A phone number, or part of one or of a name.
    q: Option<Name>,
}

/// Lists the members who have ordered in the caller's shops; all members if those are all shops.
#[utoipa::path(get, path = "/admin/members", tag = "members", params(MemberFilter, Paging), responses((status = 200, body = Page<MemberRecord>)))]
async fn list_members(
    staff: Staff<can::View>,
    paging: Paging,
    Query(only): Query<MemberFilter>,
) -> Result<Json<Page<MemberRecord>>> {
    let mut filter = Filter::default().and_always("phone is not null");
    if !staff.reach().is_everywhere() {
        // The plus keeps the database from searching a shop's orders for each member.
        let is_own = staff.reach().condition("+shop_id");
        filter = filter
            .and_always(&format!("exists (select 1 from orders where orders.member_id = members.id and {is_own})"));
    }
    let filter = match only.q.as_deref().map(|text| (text.parse::<Phone>(), text.trim())) {
        Some((Ok(phone), _)) => filter.and("phone = $", phone),
        Some((_, part)) => {
            let pattern = format!("%{}%", part.replace('!', "!!").replace('%', "!%").replace('_', "!_"));
            filter.and("(phone like $ escape '!' or lower(name) like lower($) escape '!')", pattern)
        }
        None => filter,
    };
    let mut connection = staff.app.db.read().await?;
    paging.newest_first(&mut connection, "id", filter, |member: &MemberRecord| member.profile.id.key()).await.map(Json)
}

/// Shows a member.
#[utoipa::path(get, path = "/admin/members/{id}", tag = "members", responses((status = 200, body = MemberRecord)))]
async fn get_member(staff: Staff<can::View>, Own(id): Own<MemberId>) -> Result<Json<MemberRecord>> {
    MemberRecord::load(&mut staff.app.db.read().await?, id).await.map(Json)
}

async fn set_banned(staff: Staff<can::Operate>, id: MemberId, is_banned: bool) -> Result<Answer> {
    staff
        .ok(async |tx| {
            members::ban(tx, id, is_banned).await?;
            MemberRecord::load(tx, id).await
        })
        .await
}

/// Bans a member from new orders in every shop. Their wallet and the orders that they have stay.
#[utoipa::path(post, path = "/admin/members/{id}/ban", tag = "members", request_body = Because, responses((status = 200, body = MemberRecord)))]
async fn ban_member(staff: Staff<can::Operate>, Own(id): Own<MemberId>, Json(input): Json<Because>) -> Result<Answer> {
    set_banned(staff.because(&input.reason), id, true).await
}

/// Lifts a ban.
#[utoipa::path(post, path = "/admin/members/{id}/unban", tag = "members", request_body = Because, responses((status = 200, body = MemberRecord)))]
async fn unban_member(
    staff: Staff<can::Operate>,
    Own(id): Own<MemberId>,
    Json(input): Json<Because>,
) -> Result<Answer> {
    set_banned(staff.because(&input.reason), id, false).await
}

async fn set_trusted(staff: Staff<can::Operate>, id: MemberId, is_trusted: bool) -> Result<Answer> {
    staff
        .ok(async |tx| {
            members::trust(tx, id, is_trusted).await?;
            MemberRecord::load(tx, id).await
        })
        .await
}

/// Spares a member the night review, in the shops that exempt trusted members.
#[utoipa::path(post, path = "/admin/members/{id}/trust", tag = "members", responses((status = 200, body = MemberRecord)))]
async fn trust_member(staff: Staff<can::Operate>, Own(id): Own<MemberId>, _: NoBody) -> Result<Answer> {
    set_trusted(staff, id, true).await
}

/// Takes that trust back.
#[utoipa::path(post, path = "/admin/members/{id}/distrust", tag = "members", responses((status = 200, body = MemberRecord)))]
async fn distrust_member(staff: Staff<can::Operate>, Own(id): Own<MemberId>, _: NoBody) -> Result<Answer> {
    set_trusted(staff, id, false).await
}
