//! Backups, restores and upgrades.

mod fixture;
mod restoring;
mod server;
mod upgrades;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use wuren::storage::Storage;

use crate::support::*;

const SERVE: &str = "serve --sandbox --clock 2026-11-03T09:00:00+08:00 --rate-limit 0";

fn sqlite_storage() -> (TempDir, Storage) {
    let folder = tempfile::tempdir().unwrap();
    let storage = Storage { data: Some(folder.path().into()), ..Storage::default() };
    (folder, storage)
}

/// SQLite, and PostgreSQL too if the tests have one.
async fn empty_targets() -> Vec<(TempDir, Storage)> {
    let other = Some(fresh_storage().await).filter(|(_, storage)| storage.database.is_some());
    [sqlite_storage()].into_iter().chain(other).collect()
}

async fn succeeds(storage: &Storage, words: &str) -> String {
    let (code, printed) = wuren(storage, words).await;
    assert_eq!(code, 0, "{words}: {printed}");
    printed
}

async fn fails(storage: &Storage, words: &str, reason: &str) {
    let (code, printed) = wuren(storage, words).await;
    assert!(code == 1 && printed.contains(reason), "{words}: {printed}");
}

async fn back_up(storage: &Storage) -> PathBuf {
    let file = storage.folder().join("copy.wuren");
    succeeds(storage, &format!("backup {}", file.display())).await;
    file
}

fn restore(file: &Path) -> String {
    format!("restore {}", file.display())
}

/// The names in a folder, and none if it is not there.
fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten();
    let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

/// One member's orders of all four lines, with a wallet, a sealed secret, a photo and an archive. Returns the
/// paths at which an owner sees them.
async fn play_all_lines(sandbox: &Sandbox) -> Vec<String> {
    let (owner, space, member) = (&sandbox.owner, sandbox.space(json!({})).await, sandbox.member().await);
    let shop_id = &space["shop_id"];
    let mut device = sandbox.device(&["door"], &[&space]).await;
    device.report("door_closed", json!({"channel": 1})).await;
    device.unplug();
    let aged = "update device_messages set received_at = 0; update jobs set due_at = 0 where kind = 'tend_device'";
    sandbox.sql(aged).await.unwrap();

    sandbox.top_up(&member, shop_id, 20000, 2000).await;
    member.pay_from_wallet(&member.book(&space, "14:00", "16:00").await).await;
    let cancelled = member.book(&space, "18:00", "19:00").await;
    member.pay(&cancelled).await;
    member.act(&cancelled, "cancel").await;
    let (cabinet, title) = (sandbox.cabinet_in(shop_id, "presence", 2).await, sandbox.title(json!({})).await);
    cabinet.stock(&title, 1).await;
    cabinet.borrow(&member, &title).await;
    let stock = sandbox.stock_in(shop_id, 5, json!({})).await;
    member.pay(&member.post("/purchases", basket(&[(&stock, 2)])).await).await;
    let district = sandbox.district_of(shop_id).await;
    let (household, pickup) = district.weighed(&district.collector(0.0).await, 2500).await;
    household.act(&pickup, "confirm").await;
    let identity = sandbox.newcomer("13700000000").await.post("/me/identity", identity(&space, ADULT_NUMBER)).await;
    let photo = sandbox.photo().await;
    sandbox.run_jobs().await;

    let (orders, archives) = (owner.get("/admin/orders").await, owner.get(&device.path("/archives")).await);
    assert_eq!(each(&orders, "kind"), json!(["pickup", "purchase", "loan", "booking", "booking", "topup"]));
    let mut paths = vec![
        "/admin/orders".into(),
        "/admin/members".into(),
        "/admin/calendars".into(),
        "/admin/stocks".into(),
        format!("/admin/stocks/{}/movements", id(&stock)),
        format!("/admin/identities/{}/document", id(&identity["identity"])),
        format!("/admin/message-archives/{}", id(&archives["items"][0])),
        format!("/uploads/{}", photo.as_str().unwrap()),
        format!("/uploads/{}?size=small", photo.as_str().unwrap()),
    ];
    for order in items(&orders) {
        paths.extend(["", "/journal"].map(|rest| format!("/admin/orders/{}{rest}", id(order))));
    }
    paths
}

/// What each path answers. A file is given as its digest.
async fn answers(owner: &Caller, paths: impl IntoIterator<Item = &String>) -> BTreeMap<String, Value> {
    let mut answers = BTreeMap::new();
    for path in paths {
        let reply = owner.raw("GET", &format!("/api/v1{path}"), &[], Vec::new()).await.unwrap();
        assert_eq!(reply.status, 200, "{path}");
        let digest = || hex::encode(platform::secrets::hash(&[&reply.body])).into();
        answers.insert(path.clone(), serde_json::from_slice(&reply.body).unwrap_or_else(|_| digest()));
    }
    answers
}
