//! A reader's records beside their loans, when they ask for their data or leave.

use base::{Label, MemberId, Moment, Result, refusals};
use db::params;
use platform::Tx;
use platform::personal_data::Dossier;
use serde::Serialize;

refusals! {
    enum DeletionRefusal {
        SharedCopy = (409, "copy_shared",
            "A book of yours is still being shared. Please take it back first.", "您还有共享中的图书，请先取回。"),
        Dispute = (409, "dispute_open",
            "The shop has yet to answer your objection to a loan.", "您对借阅提出的申诉还在处理中。"),
    }
}

db::record! {
    #[derive(Serialize)]
    struct CreditEntry from "credit_entries" {
        at: Moment,
        reason: Label,
        change: i64,
        note: Option<String>,
    }
}

db::record! {
    #[derive(Serialize)]
    struct SharedCopy from "copies join titles on titles.id = title_id" {
        title: String,
        state: Label,
        created_at: Moment,
    }
}

db::record! {
    #[derive(Serialize)]
    struct QueuePlace from "queue_places join titles on titles.id = title_id" {
        title: String,
        created_at: Moment,
    }
}

pub async fn disclose(dossier: &mut Dossier<'_>) -> Result<()> {
    dossier.list::<CreditEntry>("credit_entries", "where member_id = $1 order by id").await?;
    dossier.list::<SharedCopy>("shared_copies", "where owner_id = $1 order by copies.id").await?;
    dossier.list::<QueuePlace>("queue_places", "where member_id = $1 order by queue_places.id").await
}

pub async fn forget(tx: &mut Tx, member: MemberId) -> Result<()> {
    let sql = "select 1 from copies where owner_id = $1 and state in ('arriving', 'shelved', 'on_loan')";
    if tx.exists(sql, params![member]).await? {
        return Err(DeletionRefusal::SharedCopy.into());
    }
    let of_own_loans = "where order_id in (select order_id from loans where member_id = $1)";
    if tx.exists(&format!("select 1 from loan_disputes {of_own_loans} and state = 'pending'"), params![member]).await? {
        return Err(DeletionRefusal::Dispute.into());
    }
    for sql in [
        // This alert ends with the phone number of whoever opened the cell, even if there was no order.
        "update alerts set note = null where kind = 'cell_unreported'
         and note like '%' || (select phone from members where id = $1)",
        "delete from queue_places where member_id = $1",
        "update loans set photo = null where photo in (select id from uploads where member_id = $1)",
        "update titles set cover = null where cover in (select id from uploads where member_id = $1)",
        &format!("update loan_disputes set reason = '-' {of_own_loans}"),
    ] {
        tx.execute(sql, params![member]).await?;
    }
    Ok(())
}
