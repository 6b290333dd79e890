//! `wuren backup` and `wuren restore`.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::io::{Read, Write};

use base::{Id, Moment, OrderId, days};
use db::Table;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use futures_util::future::join_all;

use super::*;

/// Every row of every table that a restore leaves as it is.
async fn rows(storage: &Storage) -> BTreeMap<String, BTreeSet<String>> {
    let modules = wuren::product::modules(Vec::new());
    let migrations = Vec::from_iter(modules.iter().flat_map(|module| module.migrations()).copied());
    let (db, mut tables) = (storage.open_existing().await.unwrap(), BTreeMap::new());
    for Table { name, .. } in Table::made_by(&migrations).unwrap() {
        let rows = db.read().await.unwrap().rows::<Vec<base::Value>>(&format!("select * from {name}"), &[]).await;
        tables.insert(name, rows.unwrap().iter().map(|row| format!("{row:?}")).collect());
    }
    tables.retain(|name, _| !["upkeep", "nodes", "changes"].contains(&&**name));
    tables
}

fn on_each_database(test: impl AsyncFn(&mut Sandbox)) {
    scenario(&test);
    if std::env::var_os("WUREN_TEST_DATABASE").is_some() {
        scenario_with(|options, _| options.storage.database = None, &test);
    }
}

#[test]
fn a_restore_has_every_row_and_file_and_carries_on_under_the_same_constraints() {
    on_each_database(async |sandbox| {
        let paths = play_all_lines(sandbox).await;
        // Rows that a migration put there, and that the owner has changed since.
        sandbox.sql("delete from calendar_days where date = '2026-01-01'").await.unwrap();
        let (seen, source) = (answers(&sandbox.owner, &paths).await, &sandbox.options.storage);
        let (file, stored) = (back_up(source).await, rows(source).await);
        let space = sandbox.owner.get("/admin/spaces").await["items"][0].clone();
        let lost = sandbox.member().await.book(&space, "20:00", "21:00").await;

        for (_folder, target) in empty_targets().await {
            assert!(succeeds(&target, &restore(&file)).await.contains("and 3 files"));
            for (table, restored) in rows(&target).await {
                assert_eq!(restored, stored[&table], "{table}");
            }
            let server = Process::start(&target, SERVE).await;
            let owner = server.anyone.signed_in(&sandbox.owner.token);
            assert_eq!(answers(&owner, &paths).await, seen);
            has(&owner.get("/admin/alerts").await["items"][0], json!({"kind": "restored", "resolved": false}));

            let member = owner.post("/sandbox/members", json!({"phone": "13600000000"})).await;
            let guest = owner.signed_in(member["token"].as_str().unwrap());
            let order = guest.book(&space, "20:00", "21:00").await;
            guest.pay(&order).await;
            let key = |order: &Value| id(order).parse::<OrderId>().unwrap().key();
            assert!(key(&order) > key(&lost) + 999_000, "the id of an order that was lost is given out again");

            let db = target.open_existing().await.unwrap();
            for refused in [
                "delete from ledger",
                "update journal set event = 'other'",
                "insert into claims (space_id, starts_at, ends_at) select space_id, starts_at + 1, ends_at from claims",
                "insert into wallets (member_id) values (-1)",
            ] {
                let outcome = db.begin().await.unwrap().script(refused).await;
                assert!(matches!(outcome, Err(base::Error::Constraint(_))), "{refused}: {outcome:?}");
            }
            succeeds(&target, "check").await;
        }
    });
}

#[test]
fn a_backup_taken_under_load_restores_with_the_same_orders_balances_and_files() {
    on_each_database(async |sandbox| {
        let (shop, source) = (sandbox.shop(json!({})).await, &sandbox.options.storage);
        let offer = sandbox.owner.post("/admin/topup-offers", json!({"amount": 1000, "bonus": 100})).await;
        let (paid, is_over) = (RefCell::new(Vec::new()), Cell::new(false));
        let top_up_until_over = async |_| {
            let guest = sandbox.member().await;
            while !is_over.get() {
                let order = guest.post("/topups", json!({"shop_id": shop["id"], "offer_id": offer["id"]})).await;
                guest.pay(&order).await;
                let photo = format!("/uploads/{}", sandbox.photo().await.as_str().unwrap());
                paid.borrow_mut().push([format!("/admin/orders/{}", id(&order)), photo]);
            }
        };
        let back_up_meanwhile = async {
            // More than are read or loaded in one batch.
            eventually(json!(true), async || json!(paid.borrow().len() >= 100)).await;
            let before = paid.borrow().concat();
            let file = back_up(source).await;
            is_over.set(true);
            assert!(paid.borrow().concat().len() > before.len(), "nothing was written during the backup");
            (file, before)
        };
        let (_, (file, before)) = tokio::join!(join_all((0..8).map(top_up_until_over)), back_up_meanwhile);
        let (seen, mut restored) = (answers(&sandbox.owner, &before).await, Vec::new());

        for (_folder, target) in empty_targets().await {
            succeeds(&target, &restore(&file)).await;
            restored.push(rows(&target).await);
            succeeds(&target, "check").await;
            let db = target.open_existing().await.unwrap();
            let wrong = "select member_id from wallets where cash + bonus <>
                         1100 * (select count(*) from orders where member_id = wallets.member_id and paid > 0)";
            assert!(!db.read().await.unwrap().exists(wrong, &[]).await.unwrap());
            let photos: Vec<String> =
                db.read().await.unwrap().column("select '/uploads/' || id from uploads", &[]).await.unwrap();

            let server = Process::start(&target, SERVE).await;
            let owner = server.anyone.signed_in(&sandbox.owner.token);
            assert_eq!(answers(&owner, &before).await, seen);
            assert_eq!(answers(&owner, &photos).await, answers(&sandbox.owner, &photos).await);
        }
        assert_eq!(restored[0]["wallets"].len(), 8);
        restored.iter_mut().for_each(|tables| drop(tables.remove("jobs")));
        assert!(restored.iter().all(|tables| *tables == restored[0]));
    });
}

fn unpacked(file: &Path) -> String {
    let mut text = String::new();
    GzDecoder::new(std::fs::File::open(file).unwrap()).read_to_string(&mut text).unwrap();
    text
}

fn packed(text: &str) -> Vec<u8> {
    let mut file = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    file.write_all(text.as_bytes()).unwrap();
    file.finish().unwrap()
}

#[test]
fn a_bad_backup_is_refused_with_the_reason_and_leaves_the_target_empty() {
    scenario(async |sandbox| {
        sandbox.paid_booking(&sandbox.space(json!({})).await, "14:00", "15:00").await;
        sandbox.photo().await;
        let (source, (_folder, target)) = (&sandbox.options.storage, fresh_storage().await);
        let (file, bad) = (back_up(source).await, source.folder().join("bad.wuren"));
        let (bytes, text) = (std::fs::read(&file).unwrap(), unpacked(&file));
        let mut flipped = bytes.clone();
        flipped[bytes.len() - 20] ^= 1;
        let changed = |from: &str, to: &str| {
            assert!(text.contains(from), "{from}");
            packed(&text.replacen(from, to, 1))
        };
        let line_with = |part: &str| text.split_inclusive('\n').find(|line| line.contains(part)).unwrap();
        let shop = line_with("清风茶舍");
        for (content, reason) in [
            (Vec::new(), "is not a Wuren backup"),
            (picture(), "is not a Wuren backup"),
            (packed("{}\n"), "is not a Wuren backup"),
            (bytes[..bytes.len() / 2].to_vec(), "cut off"),
            (bytes[..bytes.len() - 1].to_vec(), "cut off"),
            (flipped, "the backup is"),
            (changed("\"wuren_backup\":1", "\"wuren_backup\":2"), "newer version"),
            (changed("platform/0002", "platform/9999"), "newer version"),
            // These pass the checksum, so they fail only once rows and files have been written.
            (changed(line_with("{\"end\""), ""), "cut off"),
            (changed(line_with("元旦"), ""), "some of it is missing"),
            (changed(shop, &shop.replacen("[1,", "[2,", 1)), "nothing was restored"),
            (changed("\"uploads/small/", "\"uploads/../../"), "no backup holds such a file"),
            (changed("\"name\":\"jobs\"", "\"name\":\"migrations\""), "no such table"),
        ] {
            std::fs::write(&bad, content).unwrap();
            fails(&target, &restore(&bad), reason).await;
            fails(&target, "check", "start `wuren serve`").await;
            assert_eq!(names_in(&target.folder().join("uploads/large")), [""; 0], "{reason}");
            assert!(!target.folder().join("secret.key").exists(), "{reason}");
        }
        fails(&target, &restore(&source.folder().join("absent")), "cannot read").await;

        succeeds(&target, &restore(&file)).await;
        let restored = rows(&target).await;
        fails(&target, &restore(&file), "the database is not empty").await;
        assert!(rows(&target).await == restored);
        fails(source, &restore(&file), "another server is using").await;
    });
}

#[test]
fn a_backup_replaces_only_a_backup_and_says_what_it_lacks() {
    scenario(async |sandbox| {
        let (storage, (_folder, empty)) = (&sandbox.options.storage, fresh_storage().await);
        let (file, key) = (back_up(storage).await, storage.folder().join("secret.key"));
        let command = format!("backup {}", file.display());
        assert!(succeeds(storage, &command).await.contains(&format!("also needs {}", key.display())));
        assert!(!unpacked(&file).contains(std::fs::read_to_string(&key).unwrap().trim()));
        fails(storage, &format!("backup {}", key.display()), "is not a backup").await;
        fails(storage, &format!("{command}/inside"), "cannot write").await;
        fails(&empty, &command, "start `wuren serve`").await;

        sandbox.photo().await;
        std::fs::remove_dir_all(storage.folder().join("uploads")).unwrap();
        fails(storage, &command, "the backup has no uploads").await;
    });
}

#[test]
fn a_restore_asks_for_the_key_and_goes_without_it_only_on_request() {
    scenario(async |sandbox| {
        let (source, safe) = (&sandbox.options.storage, tempfile::tempdir().unwrap());
        let (command, copy) = (restore(&back_up(source).await), safe.path().join("copy"));
        std::fs::rename(source.folder().join("secret.key"), &copy).unwrap();
        let (with_key, (_folder, target)) = (format!("{command} --key {}", copy.display()), fresh_storage().await);
        fails(&target, &command, "Name your copy with --key FILE").await;
        fails(&target, &format!("{with_key}.old"), "there is no key at").await;
        let other = target.folder().join("secret.key");
        std::fs::write(&other, "another key").unwrap();
        fails(&target, &format!("{command} --key {}", other.display()), "is not this backup's key").await;
        fails(&target, &with_key, "is the key of other data").await;
        std::fs::remove_file(other).unwrap();
        succeeds(&target, &with_key).await;
        assert_eq!(Process::start(&target, SERVE).await.terminate().await, Some(0));

        let (_folder, target) = fresh_storage().await;
        assert!(succeeds(&target, &format!("{command} --without-key")).await.contains("--replace-key"));
        let server = Process::start(&target, &format!("{SERVE} --replace-key")).await;
        server.anyone.signed_in(&sandbox.owner.token).get("/admin/orders").await;
    });
}

#[test]
fn the_time_since_the_backup_is_an_outage() {
    scenario_with(
        |options, _| options.clock = None,
        async |sandbox| {
            let (alive_at, (_folder, target)) = (Moment::real() - days(1), fresh_storage().await);
            let file = back_up(&sandbox.options.storage).await;
            let text = unpacked(&file);
            let installation = text.lines().find(|line| line.contains("\"CNY\"")).unwrap();
            let mut row: Value = serde_json::from_str(installation).unwrap();
            row["row"][4] = alive_at.millis().into();
            std::fs::write(&file, packed(&text.replace(installation, &row.to_string()))).unwrap();

            succeeds(&target, &restore(&file)).await;
            let restored_at = Moment::real();
            Process::start(&target, "serve --sandbox").await.terminate().await;
            let mut connection = target.open_existing().await.unwrap().read().await.unwrap();
            let outages: Vec<(Moment, Moment)> =
                connection.rows("select starts_at, ends_at from outages", &[]).await.unwrap();
            assert!(matches!(outages[..], [(start, end)] if start == alive_at && end >= restored_at), "{outages:?}");
        },
    );
}
