//! A later release meets this one's data, and this one meets a later release's.

use std::sync::Arc;

use db::{Db, Migration};
use futures_util::future::join_all;
use indicatif::ProgressBar;
use platform::backups::{KeyChoice, Restore};
use platform::{App, Config, Module, Routes, objects};

use super::*;

/// What the next release adds. It rewrites rows, so it must run after they are loaded.
struct NextRelease;

impl Module for NextRelease {
    fn migrations(&self) -> &'static [Migration] {
        &[Migration {
            name: "next/0001",
            sql: "alter table shops add column motto text; update shops set motto = name",
        }]
    }

    fn routes(&self) -> Routes {
        Routes::new()
    }
}

fn next_release() -> Vec<Arc<dyn Module>> {
    [wuren::product::modules(Vec::new()), vec![Arc::new(NextRelease)]].concat()
}

/// On PostgreSQL, as a node of a cluster.
async fn open(storage: &Storage, modules: Vec<Arc<dyn Module>>) -> base::Result<App> {
    let is_shared = storage.database.is_some();
    let config = Config { data: storage.folder().into(), sandbox: true, is_shared, ..Config::default() };
    App::open(Db::open(&storage.location()).await?, config, modules).await
}

async fn open_in_next_release(storage: &Storage) -> base::Result<App> {
    open(storage, next_release()).await
}

async fn mottos(db: &Db) -> Vec<String> {
    db.read().await.unwrap().column("select motto from shops", &[]).await.unwrap()
}

async fn data_with_a_shop() -> (TempDir, Storage) {
    let (folder, storage) = fresh_storage().await;
    let server = Process::start(&storage, SERVE).await;
    let owner = server.anyone.signed_in(succeeds(&storage, "token").await.trim());
    owner.post("/admin/shops", json!({"name": "Riverside", "timezone": "UTC"})).await;
    server.terminate().await;
    (folder, storage)
}

#[test]
fn an_upgrade_backs_up_first_and_the_old_release_takes_only_that_backup() {
    block_on(async {
        let (_folder, storage) = data_with_a_shop().await;
        let shelf = storage.folder().join("backups");
        assert!(!shelf.exists(), "a first start has nothing to back up");
        std::fs::write(&shelf, "in the way").unwrap();
        let refusal = open_in_next_release(&storage).await.err().unwrap().to_string();
        assert!(refusal.contains("has not been upgraded, because the backup"), "{refusal}");
        succeeds(&storage, "check").await;
        std::fs::remove_file(&shelf).unwrap();

        // Only on PostgreSQL can several nodes start together.
        let nodes = if storage.database.is_some() { 3 } else { 1 };
        for app in join_all((0..nodes).map(|_| open_in_next_release(&storage))).await {
            let app = app.unwrap();
            assert_eq!(mottos(&app.db).await, ["Riverside"]);
            app.stop().await;
        }
        let app = open_in_next_release(&storage).await.unwrap();
        let [name] = &names_in(&shelf)[..] else { panic!("{:?}", names_in(&shelf)) };
        assert!(name.ends_with("-upgrade.wuren"));

        let (newer, (_folder, target)) = (storage.folder().join("newer.wuren"), fresh_storage().await);
        let source = platform::backups::Source {
            db: &app.db,
            objects: &*app.objects,
            data: storage.folder(),
            modules: app.modules(),
        };
        source.back_up_to(&newer, &ProgressBar::hidden()).await.unwrap();
        app.stop().await;
        let serve = format!("{SERVE} --listen 127.0.0.1:0 --mqtt-listen 127.0.0.1:0");
        for words in [&*serve, "check", "token", &format!("backup {}", newer.display())] {
            fails(&storage, words, "from a newer version of Wuren").await;
        }
        fails(&target, &restore(&newer), "from a newer version of Wuren").await;

        succeeds(&target, &restore(&shelf.join(name))).await;
        has(
            &Process::start(&target, SERVE).await.anyone.get("/shops").await,
            json!({"items": [{"name": "Riverside"}]}),
        );
    });
}

#[test]
#[ignore = "needs PostgreSQL: run scripts/test-services"]
fn a_cluster_is_not_upgraded_while_an_older_node_runs() {
    block_on(async {
        let (_folder, storage) = data_with_a_shop().await;
        let older = open(&storage, wuren::product::modules(Vec::new())).await.unwrap();
        let refusal = open_in_next_release(&storage).await.err().unwrap().to_string();
        assert!(refusal.contains("stop them all first"), "{refusal}");
        succeeds(&storage, "check").await;
        older.stop().await;
        assert_eq!(mottos(&open_in_next_release(&storage).await.unwrap().db).await, ["Riverside"]);
    });
}

#[test]
fn a_later_release_loads_a_backup_into_its_own_schema_and_then_migrates_it() {
    block_on(async {
        let (_folder, storage) = data_with_a_shop().await;
        let (file, modules) = (back_up(&storage).await, next_release());
        for (_folder, target) in empty_targets().await {
            let (db, objects) = (Db::open(&target.location()).await.unwrap(), objects::open(target.folder(), None));
            let restore =
                Restore::prepare(&file, KeyChoice::Nearby, target.folder(), &modules, &ProgressBar::hidden()).unwrap();
            restore.run(&db, &*objects.unwrap()).await.unwrap();
            assert_eq!(mottos(&db).await, ["Riverside"]);
        }
    });
}
