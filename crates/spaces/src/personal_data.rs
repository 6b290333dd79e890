//! A guest's records beside their bookings, when they ask for their data or leave.

use base::{MemberId, Moment, Name, Result};
use db::params;
use platform::Tx;
use platform::personal_data::Dossier;
use serde::Serialize;

use crate::safeguards::visitors::{Clearance, ENTRY_REQUESTED, Visitor};

db::record! {
    #[derive(Serialize)]
    struct DoorCheck from "visitors join bookings using (order_id) join spaces on spaces.id = space_id" {
        space_name: Name = "spaces.name",
        start: Moment = "starts_at",
        clearance: Clearance,
        came_at: Option<Moment>,
    }
}

db::record! {
    #[derive(Serialize)]
    struct Wait from "waits join spaces on spaces.id = space_id" {
        space_name: Name = "spaces.name",
        start: Moment = "starts_at",
        end: Moment = "ends_at",
    }
}

pub async fn disclose(dossier: &mut Dossier<'_>) -> Result<()> {
    dossier.list::<DoorCheck>("door_checks", "where member_id = $1 order by visitors.id").await?;
    dossier.list::<Wait>("waits", "where member_id = $1 order by waits.id").await
}

pub async fn forget(tx: &mut Tx, member: MemberId) -> Result<()> {
    let sql = "update visitors set asked_at = null where member_id = $1 and asked_at is not null returning order_id";
    for order in tx.column(sql, params![member]).await? {
        let cause = Visitor::of(tx, order, member).await?.cause();
        ENTRY_REQUESTED.resolve(tx, &cause).await?;
    }
    tx.execute("delete from waits where member_id = $1", params![member]).await.map(drop)
}
