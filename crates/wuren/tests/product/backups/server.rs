//! The backups that the server takes by itself or for the console.

use base::{Moment, days, minutes};

use super::*;

/// Backups are taken at night only while the clock runs.
fn with_a_running_clock(test: impl AsyncFnOnce(&mut Sandbox)) {
    scenario_with(|options, _| options.clock = None, test);
}

async fn reasons(sandbox: &Sandbox) -> Value {
    each(&sandbox.owner.get("/admin/backups").await, "reason")
}

#[test]
fn every_night_has_a_backup_and_the_oldest_go() {
    with_a_running_clock(async |sandbox| {
        sandbox.shop(json!({"timezone": "Europe/London"})).await;
        sandbox.change_settings("backups", json!({"keep": 2, "hour": 2})).await;
        let next: Moment = sandbox.owner.get("/admin/upkeep").await["next_night_at"].as_str().unwrap().parse().unwrap();
        assert_eq!("Europe/London".parse::<base::Zone>().unwrap().local(next).time().to_string(), "02:00:00");
        assert!(sandbox.metrics().await.contains("\nwuren_backup_last_success_seconds "));

        let shelf = sandbox.options.storage.folder().join("backups");
        sandbox.owner.back_up_now().await;
        std::fs::write(shelf.join("notes.wuren"), "the owner's own").unwrap();
        std::fs::write(shelf.join("wuren-crashed.partial"), "left by a crash").unwrap();
        let mut newest = Vec::new();
        for _ in 0..3 {
            sandbox.clock_to(sandbox.owner.get("/admin/upkeep").await["next_night_at"].as_str().unwrap()).await;
            newest.push(sandbox.owner.get("/admin/backups").await["items"][0]["id"].clone());
        }
        let kept = json!([{"id": newest[2]}, {"id": newest[1]}, {"reason": "manual"}]);
        has(&sandbox.owner.get("/admin/backups").await["items"], kept.clone());
        assert!(names_in(&shelf).len() == 4 && shelf.join("notes.wuren").exists());

        sandbox.change_settings("backups", json!({"nightly": false})).await;
        sandbox.restart("").await;
        sandbox.wait(days(2)).await;
        has(&sandbox.owner.get("/admin/backups").await["items"], kept);
        assert_eq!(sandbox.texts("select kind from jobs").await, ["begin_night"]);
        for (field, value) in [("keep", 0), ("hour", 24)] {
            let values = merge(json!({"nightly": true, "hour": 4, "keep": 7}), json!({field: value}));
            has(&sandbox.owner.send("PUT", "/admin/settings/backups", &values).await.1, json!({"field": field}));
        }
    });
}

#[test]
fn a_clock_that_stands_still_passes_nights_without_backups() {
    scenario(async |sandbox| {
        sandbox.wait(days(3)).await;
        assert_eq!(reasons(sandbox).await, json!([]));
        has(&sandbox.owner.get("/admin/upkeep").await, json!({"checked_at": null, "next_night_at": at("11-07 04:00")}));
    });
}

#[test]
fn a_failed_backup_raises_an_alert_that_the_next_try_resolves() {
    scenario(async |sandbox| {
        let shelf = sandbox.options.storage.folder().join("backups");
        std::fs::write(&shelf, "in the way").unwrap();
        let upkeep = sandbox.owner.back_up_now().await;
        assert!(upkeep["backup_error"].as_str().unwrap().contains("cannot write to"), "{upkeep}");
        has(&sandbox.alerts("backup_failed").await, json!([{"resolved": false, "note": upkeep["backup_error"]}]));

        std::fs::remove_file(shelf).unwrap();
        sandbox.wait(minutes(59)).await;
        assert_eq!(reasons(sandbox).await, json!([]));
        sandbox.wait(minutes(1)).await;
        assert_eq!(reasons(sandbox).await, json!(["manual"]));
        has(&sandbox.alerts("backup_failed").await, json!([{"resolved": true}]));
        has(&sandbox.owner.get("/admin/upkeep").await, json!({"backup_error": null}));
    });
}

#[test]
fn a_link_downloads_one_backup_for_five_minutes() {
    scenario(async |sandbox| {
        let shop = sandbox.shop(json!({})).await;
        sandbox.owner.back_up_now().await;
        let backup = sandbox.owner.get("/admin/backups").await["items"][0].clone();
        let link = sandbox.owner.post(&format!("/admin/backups/{}/link", id(&backup)), json!({})).await;
        let path = link["path"].as_str().unwrap();
        let download = async |path: &str| sandbox.anyone.raw("GET", path, &[], Vec::new()).await.unwrap();
        let ((_folder, target), body) = (fresh_storage().await, download(path).await.body);
        assert_eq!(json!(body.len()), backup["bytes"]);
        let file = target.folder().join("downloaded");
        std::fs::write(&file, body).unwrap();
        succeeds(&target, &restore(&file)).await;
        let server = Process::start(&target, SERVE).await;
        has(&server.anyone.get("/shops").await, json!({"items": [{"id": shop["id"]}]}));

        let actions = sandbox.owner.get("/admin/staff-actions").await;
        has(&actions["items"][0], json!({"route": "/admin/backups/{id}/link", "subject_id": backup["id"]}));
        assert_eq!(download(&path.replace("manual", "nightly")).await.status, 401);
        sandbox.wait(minutes(5)).await;
        assert_eq!(download(path).await.status, 401);
        for absent in [&id(&backup).replace("manual", "nightly"), "..%2Fsecret.key"] {
            sandbox.owner.refused(404, "not_found", &format!("/admin/backups/{absent}/link"), json!({})).await;
        }
    });
}

#[test]
fn a_real_installation_is_warned_every_night_until_its_key_is_saved() {
    scenario_with(
        |options, _| (options.sandbox, options.clock) = (false, None),
        async |sandbox| {
            const NIGHT: &str = "update jobs set due_at = 0 where kind = 'begin_night'";
            sandbox.restart(NIGHT).await;
            eventually(json!([{"resolved": false}]), async || sandbox.alerts("key_unsaved").await).await;
            eventually(json!(["nightly"]), async || reasons(sandbox).await).await;

            let (owner, path) = (sandbox.staff("chen", "owner", Value::Null).await, "/admin/secret-key");
            sandbox.owner.refused(403, "forbidden", path, json!({"password": PASSWORD})).await;
            owner.refused(422, "invalid_input", path, json!({"password": "a wrong password"})).await;
            let key = sandbox.options.storage.folder().join("secret.key");
            let shown = owner.post(path, json!({"password": PASSWORD})).await;
            assert_eq!(shown["text"], std::fs::read_to_string(&key).unwrap());
            has(&owner.get("/admin/upkeep").await, json!({"key_saved": false, "key_path": key}));
            owner.post("/admin/secret-key/saved", json!({})).await;
            sandbox.restart(NIGHT).await;
            eventually(json!(2), async || items(&owner.get("/admin/backups").await).len().into()).await;
            has(&sandbox.alerts("key_unsaved").await, json!([{"resolved": true}]));

            std::fs::remove_file(key).unwrap();
            sandbox.options.replace_key = true;
            sandbox.restart("").await;
            has(&sandbox.owner.get("/admin/upkeep").await, json!({"key_saved": false}));
        },
    );
}
