//! Books from cabinets.

mod borrowing;
mod catalogue;
mod disputes;
mod fines;
mod imports;
mod queues;
mod races;
mod returning;
mod sharing;
mod simulation;
mod stock;

use base::{days, minutes, seconds};

use crate::support::*;

const NEVER_SET: &str = "1970-01-01T00:00:05Z";

async fn notices(member: &Caller, kind: &str) -> Value {
    let inbox = member.get("/inbox?limit=200").await;
    items(&inbox).iter().rev().filter(|notice| notice["type"] == kind).map(|notice| notice["data"].clone()).collect()
}

async fn credit_changes(member: &Caller) -> Value {
    let entries = member.get("/credit/entries").await;
    items(&entries).iter().rev().map(|entry| json!([entry["reason"], entry["change"]])).collect()
}

async fn set_credit(sandbox: &Sandbox, member: &Caller, credit: i64) {
    let (path, change) =
        (format!("/admin/members/{}/credit-adjustments", id(&member.get("/me").await)), credit - member.credit().await);
    sandbox.owner.post(&path, because(json!({"change": change}))).await;
}

fn terms(changes: Value) -> Value {
    merge(json!({"deposit": 0, "loan_days": 7, "daily_fine": 50, "compensation": 5000}), changes)
}

fn copy_path(copy: &Value, action: &str) -> String {
    format!("/admin/copies/{}{action}", copy["copy_id"].as_str().unwrap_or_else(|| id(copy)))
}
