//! Staff enrol collectors, and see where they are.

use base::{Found, Id, MemberId, Name, Phone, Result, ShopId, ensure_valid};
use db::params;
use platform::http::{Answer, Json, NoBody, Page, Paging, Query};
use platform::settings::ensure_within;
use platform::shops::Shop;
use platform::staff::{Own, Staff, can};
use platform::{Edit, Routes, Tx, members, routes};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Collector, CollectorId, Roster, fresh_positions};
use crate::PickupRefusal;
use crate::positions::Position;

const USUAL_CAPACITY: u32 = 3;
const MOST_CAPACITY: u32 = 50;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_collectors, enrol_collector))
        .routes(routes!(change_collector))
        .routes(routes!(retire_collector))
        .routes(routes!(reinstate_collector))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Collector)]
struct PlacedCollector {
    #[serde(flatten)]
    collector: Collector,
    /// Null while they are off duty.
    position: Option<Position>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct CollectorFilter {
    shop_id: Option<ShopId>,
}

/// Lists collectors, retired ones too, with where they are.
#[utoipa::path(get, path = "/admin/collectors", tag = "collectors", params(CollectorFilter, Paging), responses((status = 200, body = Page<PlacedCollector>)))]
async fn list_collectors(
    staff: Staff<can::View>,
    paging: Paging,
    Query(only): Query<CollectorFilter>,
) -> Result<Json<Page<PlacedCollector>>> {
    let filter = staff.within("shop_id").and_if_some("shop_id = $", only.shop_id);
    let key = |collector: &Collector| collector.id.key();
    let page = paging.oldest_first(&mut staff.app.db.read().await?, "collectors.id", filter, key).await?;
    let ids = Vec::from_iter(page.items.iter().map(|collector| collector.id));
    let mut positions = fresh_positions(&staff.app, &ids).await?.into_iter();
    Ok(Json(page.map(|collector| PlacedCollector {
        position: positions.next().flatten().filter(|_| !collector.retired),
        collector,
    })))
}

async fn edited(tx: &mut Tx, id: CollectorId) -> Result<Collector> {
    Roster::follow(tx, id).await?;
    Collector::load(tx, id).await
}

async fn ensure_in_business(tx: &mut Tx, shop: ShopId) -> Result<()> {
    Shop::load(tx, shop).await?.filter(|shop| !shop.retired).named_by("shop_id").map(drop)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewCollector {
    shop_id: ShopId,
    /// Give this or `phone`.
    member_id: Option<MemberId>,
    /// One that is not known yet becomes a member.
    phone: Option<Phone>,
    /// What households see.
    name: Option<Name>,
    /// 3 by default.
    capacity: Option<u32>,
}

/// Makes a member a collector.
#[utoipa::path(post, path = "/admin/collectors", tag = "collectors", request_body = NewCollector, responses((status = 201, body = Collector)))]
async fn enrol_collector(staff: Staff<can::Operate>, Json(new): Json<NewCollector>) -> Result<Answer> {
    let NewCollector { shop_id, member_id, phone, name, capacity } = new;
    let capacity = capacity.unwrap_or(USUAL_CAPACITY);
    staff.reach().ensure(shop_id)?;
    ensure_within(&[("capacity", capacity, 1..=MOST_CAPACITY)])?;
    ensure_valid(
        member_id.is_some() != phone.is_some(),
        "member_id",
        "Give either a member or a phone number.",
        "请选择一位会员，或填写手机号。",
    )?;
    if let Some(member) = member_id {
        staff.ensure_own(member).await?;
    }
    staff
        .created(async |tx| {
            ensure_in_business(tx, shop_id).await?;
            let member = match &phone {
                Some(phone) => members::find_or_create(tx, phone).await?,
                None => {
                    tx.value("select id from members where id = $1", params![member_id]).await?.named_by("member_id")?
                }
            };
            members::lock(tx, member).await?;
            if tx.exists("select 1 from collectors where member_id = $1", params![member]).await? {
                return Err(PickupRefusal::AlreadyEnrolled.into());
            }
            let id = tx
                .save_edit(None, "member_id, shop_id, name, capacity", params![member, shop_id, name, capacity])
                .await?;
            edited(tx, id).await
        })
        .await
}

async fn lock(tx: &mut Tx, id: CollectorId) -> Result<Collector> {
    tx.lock("select 1 from collectors where id = $1", params![id]).await?;
    Collector::load(tx, id).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CollectorInput {
    shop_id: ShopId,
    name: Option<Name>,
    /// At least their workload.
    capacity: u32,
}

/// Replaces a collector's shop, name and capacity.
#[utoipa::path(put, path = "/admin/collectors/{id}", tag = "collectors", request_body = CollectorInput, responses((status = 200, body = Collector)))]
async fn change_collector(
    staff: Staff<can::Operate>,
    Own(id): Own<CollectorId>,
    Json(input): Json<CollectorInput>,
) -> Result<Answer> {
    let CollectorInput { shop_id, name, capacity } = input;
    staff.reach().ensure(shop_id)?;
    staff
        .ok(async |tx| {
            ensure_in_business(tx, shop_id).await?;
            let workload = lock(tx, id).await?.workload;
            ensure_within(&[("capacity", capacity, workload.max(1)..=MOST_CAPACITY)])?;
            tx.save_edit(Some(id), "shop_id, name, capacity", params![shop_id, name, capacity]).await?;
            edited(tx, id).await
        })
        .await
}

async fn set_retired(tx: &mut Tx, id: CollectorId, edit: Edit) -> Result<Collector> {
    if lock(tx, id).await?.workload > 0 && edit == Edit::Retire {
        return Err(PickupRefusal::StillCollecting.into());
    }
    tx.record_edit(id, edit).await?;
    edited(tx, id).await
}

/// Ends a collector's work. They stay a member.
#[utoipa::path(post, path = "/admin/collectors/{id}/retire", tag = "collectors", responses((status = 200, body = Collector)))]
async fn retire_collector(staff: Staff<can::Operate>, Own(id): Own<CollectorId>, _: NoBody) -> Result<Answer> {
    staff.ok(async |tx| set_retired(tx, id, Edit::Retire).await).await
}

/// Lets a retired collector work again.
#[utoipa::path(post, path = "/admin/collectors/{id}/reinstate", tag = "collectors", responses((status = 200, body = Collector)))]
async fn reinstate_collector(staff: Staff<can::Operate>, Own(id): Own<CollectorId>, _: NoBody) -> Result<Answer> {
    staff.ok(async |tx| set_retired(tx, id, Edit::Reinstate).await).await
}
