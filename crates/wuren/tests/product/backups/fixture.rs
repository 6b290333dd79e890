//! Each release's data, kept as a backup with its key and what an owner saw in it. Every later release opens it whole.
//!
//! `WUREN_REGENERATE=1 cargo test --workspace fixture` rewrites this version's, and never an earlier one's.

use serde::{Deserialize, Serialize};

use super::*;

#[derive(Serialize, Deserialize)]
struct Seen {
    owner_token: String,
    answers: BTreeMap<String, Value>,
}

fn regenerate(folder: &Path) {
    scenario(async |sandbox| {
        let answers = answers(&sandbox.owner, &play_all_lines(sandbox).await).await;
        let (storage, seen) = (&sandbox.options.storage, Seen { owner_token: sandbox.owner.token.clone(), answers });
        std::fs::create_dir_all(folder).unwrap();
        std::fs::copy(back_up(storage).await, folder.join("data.wuren")).unwrap();
        std::fs::copy(storage.folder().join("secret.key"), folder.join("sandbox.key")).unwrap();
        std::fs::write(folder.join("seen.json"), serde_json::to_string(&seen).unwrap() + "\n").unwrap();
    });
}

/// A later release may bring the holidays of later years.
fn without_new_years(mut calendars: Value, seen: &Value) -> Value {
    let (calendar, missing) = (&mut calendars["items"][0], &seen["items"][0]["missing_years"]);
    let last_seen = seen["items"][0]["days"].as_array().unwrap().last().unwrap()["date"].as_str().unwrap();
    calendar["days"].as_array_mut().unwrap().retain(|day| day["date"].as_str().unwrap()[..4] <= last_seen[..4]);
    calendar["missing_years"] = missing.clone();
    calendars
}

#[test]
fn the_fixture_of_every_release_opens_whole() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    if std::env::var_os("WUREN_REGENERATE").is_some() {
        regenerate(&fixtures.join(env!("CARGO_PKG_VERSION")));
    }
    let releases = names_in(&fixtures);
    assert!(releases.iter().any(|release| release == env!("CARGO_PKG_VERSION")), "this version has no fixture");
    block_on(async {
        for release in releases {
            let (folder, (_target, storage)) = (fixtures.join(&release), fresh_storage().await);
            let file = storage.folder().join("data.wuren");
            std::fs::copy(folder.join("data.wuren"), &file).unwrap();
            std::fs::copy(folder.join("sandbox.key"), storage.folder().join("secret.key")).unwrap();
            let (code, printed) = wuren(&storage, &restore(&file)).await;
            assert_eq!(code, 0, "{printed}If {release} is not released yet, regenerate it: see CONTRIBUTING.md");

            let seen: Seen = serde_json::from_slice(&std::fs::read(folder.join("seen.json")).unwrap()).unwrap();
            let server = Process::start(&storage, SERVE).await;
            let owner = server.anyone.signed_in(&seen.owner_token);
            // A later release may add fields.
            for (path, answer) in answers(&owner, seen.answers.keys()).await {
                let expected = &seen.answers[&path];
                let answer = if path == "/admin/calendars" { without_new_years(answer, expected) } else { answer };
                has(&answer, expected.clone());
            }
            // Its jobs still run: the guest who booked never comes, and the loan falls due.
            owner.post("/sandbox/clock", json!({"to": at("11-20 09:00")})).await;
            assert_eq!(owner.get("/admin/jobs").await["items"], json!([]));
            assert_ne!(owner.get("/admin/orders").await, seen.answers["/admin/orders"]);
            succeeds(&storage, "check").await;
        }
    });
}
