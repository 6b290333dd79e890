//! The addresses that a member keeps for next time. An order has its own copy.

use axum::http::StatusCode;
use base::{AsJson, Found, Location, Name, Result};
use db::params;
use platform::http::{Answer, Json, Member, Page, Path};
use platform::{Routes, members, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{PickupRefusal, positions};

const MOST_ADDRESSES: usize = 20;

base::id!(AddressId, "adr");

db::record! {
    #[derive(Serialize, ToSchema)]
    struct SavedAddress from "addresses" {
        id: AddressId,
        address: Name,
        #[schema(value_type = Location)]
        location: AsJson<Location>,
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_addresses, save_address)).routes(routes!(remove_address))
}

/// Lists the member's addresses.
#[utoipa::path(get, path = "/addresses", tag = "pickups", security(("bearer" = [])), responses((status = 200, body = Page<SavedAddress>)))]
async fn list_addresses(member: Member) -> Result<Json<Page<SavedAddress>>> {
    let mut connection = member.app.db.read().await?;
    Ok(Json(Page::whole(connection.all("where member_id = $1 order by id desc", params![member.id]).await?)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct AddressInput {
    address: Name,
    location: Location,
}

/// Saves an address, in place of one that reads the same.
#[utoipa::path(post, path = "/addresses", tag = "pickups", security(("bearer" = [])), request_body = AddressInput, responses((status = 201, body = SavedAddress)))]
async fn save_address(member: Member, Json(AddressInput { address, location }): Json<AddressInput>) -> Result<Answer> {
    positions::validate(location, "location.")?;
    member
        .created(async |tx| {
            members::lock_undeleted(tx, member.id).await?;
            tx.execute("delete from addresses where member_id = $1 and address = $2", params![member.id, address])
                .await?;
            let others: Vec<AddressId> =
                tx.column("select id from addresses where member_id = $1", params![member.id]).await?;
            if others.len() >= MOST_ADDRESSES {
                return Err(PickupRefusal::TooManyAddresses.into());
            }
            let (sql, location) =
                ("insert into addresses (member_id, address, location) values ($1, $2, $3)", AsJson(location));
            let id = tx.insert(sql, params![member.id, address, location]).await?;
            Ok(SavedAddress { id, address: address.clone(), location })
        })
        .await
}

/// Forgets an address.
#[utoipa::path(delete, path = "/addresses/{id}", tag = "pickups", security(("bearer" = [])), responses((status = 204)))]
async fn remove_address(member: Member, Path(id): Path<AddressId>) -> Result<StatusCode> {
    let sql = "delete from addresses where id = $1 and member_id = $2";
    let removed = member.write(async |tx| tx.execute(sql, params![id, member.id]).await).await?;
    (removed > 0).then_some(StatusCode::NO_CONTENT).found()
}
