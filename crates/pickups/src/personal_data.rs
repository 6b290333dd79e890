//! Where a household lives and what it wrote, when it asks for its data or leaves.

use base::{AsJson, Location, MemberId, Result, refusals};
use commerce::OF_OWN_ORDERS;
use db::params;
use platform::Tx;
use platform::personal_data::Dossier;
use serde::Serialize;

refusals! {
    enum DeletionRefusal {
        Collector = (409, "still_collector",
            "You are a collector. Please ask the shop to take you off its list first.", "您还是回收员，请先联系门店停用。"),
        Payout = (409, "money_in_flight",
            "The payout for one of your pickups is still being reviewed.", "您有一笔回收款还在审核中。"),
    }
}

db::record! {
    #[derive(Serialize)]
    struct Address from "addresses" {
        address: String,
        location: AsJson<Location>,
    }
}

pub async fn disclose(dossier: &mut Dossier<'_>) -> Result<()> {
    dossier.list::<Address>("addresses", "where member_id = $1 order by id").await
}

pub async fn forget(tx: &mut Tx, member: MemberId) -> Result<()> {
    let sql = "select 1 from collectors where member_id = $1 and (not retired or workload > 0)";
    if tx.exists(sql, params![member]).await? {
        return Err(DeletionRefusal::Collector.into());
    }
    if tx
        .exists(&format!("select 1 from pickups {OF_OWN_ORDERS} and payout_state = 'in_review'"), params![member])
        .await?
    {
        return Err(DeletionRefusal::Payout.into());
    }
    for sql in [
        "delete from addresses where member_id = $1",
        "update collectors set name = null where member_id = $1",
        "update weighed_items set photo = null where photo in (select id from uploads where member_id = $1)",
        &format!(
            r#"update pickups set address = '-', location = '{{"lat":0,"lng":0}}', note = null, photos = '[]',
                   dispute = null, comment = null {OF_OWN_ORDERS}"#
        ),
    ] {
        tx.execute(sql, params![member]).await?;
    }
    Ok(())
}
