//! The real binary on SQLite: killed, watched by strace, and on a full disk. `scripts/test-services crashes` runs these.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::io::Write;
use std::path::Path;

use base::{Moment, minutes};
use futures_util::future::join_all;
use tokio::process::Command;
use wuren::storage::Storage;

use crate::support::*;

const SERVE: &str = "serve --sandbox --clock 2026-11-03T09:00:00+08:00 --rate-limit 0";
const GUESTS: usize = 16;
/// Set only inside the mount namespace that the test of a full disk makes for itself.
const SMALL_DISK: &str = "WUREN_TEST_SMALL_DISK";
/// A little more than a backup wants to leave free.
const SMALL_DISK_MIB: usize = 128;

fn storage_in(folder: &Path) -> Storage {
    Storage { data: Some(folder.into()), ..Storage::default() }
}

/// A member who books a space of their own hour after hour, and pays. A request that gets no answer is repeated.
struct Guest {
    token: String,
    space: Value,
    /// The answers so far: for each hour the order, the payment, and the provider's notice.
    answers: RefCell<Vec<Value>>,
}

impl Guest {
    async fn crowd(owner: &Caller) -> Vec<Self> {
        let shop = owner.post("/admin/shops", json!({"name": "A", "timezone": "UTC"})).await;
        let plan = owner.post("/admin/rate-plans", json!({"name": "Standard", "hourly": 4000})).await;
        let space =
            json!({"shop_id": shop["id"], "name": "A", "kind": "tea", "capacity": 1, "rate_plan_id": plan["id"]});
        let guest = async |index| {
            let member = owner.post("/sandbox/members", json!({"phone": format!("139000000{index:02}")})).await;
            let space = owner.post("/admin/spaces", space.clone()).await;
            Self { token: member["token"].as_str().unwrap().into(), space, answers: RefCell::default() }
        };
        join_all((0..GUESTS).map(guest)).await
    }

    /// Makes the next request. `None` if the connection broke.
    async fn step(&self, server: &Caller) -> Option<sim::Reply> {
        let (done, last) = (self.answers.borrow().len(), self.answers.borrow().last().cloned().unwrap_or_default());
        let start = at("11-04 00:00").parse::<Moment>().unwrap() + minutes(done as i64 / 3 * 60);
        let (path, body) = match done % 3 {
            0 => {
                ("/bookings".into(), json!({"space_id": self.space["id"], "start": start, "end": start + minutes(60)}))
            }
            1 => (order_path(&last, "payments"), json!({"provider": "sandbox"})),
            _ => (format!("/sandbox/payments/{}/succeed", id(&last)), json!({})),
        };
        let (guest, headers) = (server.signed_in(&self.token), [("idempotency-key", &*done.to_string())]);
        let reply = guest.raw("POST", &format!("/api/v1{path}"), &headers, body.to_string().into()).await.ok()?;
        if reply.status.is_success() {
            self.answers.borrow_mut().push(serde_json::from_slice(&reply.body).unwrap_or_default());
        }
        Some(reply)
    }

    /// Goes on to the end of the order that it is at.
    async fn finish(&self, server: &Caller) {
        loop {
            let reply = self.step(server).await.unwrap();
            assert!(reply.status.is_success(), "{:?}", reply.body);
            if self.answers.borrow().len().is_multiple_of(3) {
                return;
            }
        }
    }
}

/// Asserts that every order, attempt and payment that was acknowledged is stored. Returns how many more are.
async fn unacknowledged(storage: &Storage, guests: &[Guest]) -> usize {
    let mut acknowledged = BTreeSet::new();
    for guest in guests {
        for steps in guest.answers.borrow().chunks(3) {
            let order: base::OrderId = id(&steps[0]).parse().unwrap();
            let start: Moment = steps[0]["start"].as_str().unwrap().parse().unwrap();
            acknowledged.extend((0..steps.len() as i64).map(|step| (order, step, start)));
        }
    }
    let sql = "select order_id, 0, starts_at from bookings
               union all select order_id, 1, starts_at from payments join bookings using (order_id)
               union all select id, 2, starts_at from orders join bookings on order_id = id where paid = 4000 and state = 'paid'";
    let stored = storage.open_existing().await.unwrap().read().await.unwrap().rows(sql, &[]).await.unwrap();
    let (count, stored) = (stored.len(), BTreeSet::from_iter(stored));
    assert!(
        acknowledged.is_subset(&stored),
        "lost: {:?}",
        acknowledged.difference(&stored).take(20).collect::<Vec<_>>()
    );
    count - acknowledged.len()
}

async fn open_shop(server: &Process, storage: &Storage) -> (Caller, Vec<Guest>) {
    let owner = server.anyone.signed_in(wuren(storage, "token").await.1.trim());
    let guests = Guest::crowd(&owner).await;
    (owner, guests)
}

async fn settle_and_check(server: &Process, storage: &Storage, guests: &[Guest]) {
    join_all(guests.iter().map(|guest| guest.finish(&server.anyone))).await;
    assert_eq!(unacknowledged(storage, guests).await, 0, "something was done twice");
    assert_eq!(wuren(storage, "check").await, (0, "All five promises hold.\n".into()));
}

#[test]
#[ignore = "starts the server a hundred times"]
fn a_hundred_rounds_of_kill_9_under_load_lose_nothing_acknowledged() {
    block_on(async {
        let folder = tempfile::tempdir().unwrap();
        let storage = storage_in(folder.path());
        let mut server = Process::start(&storage, SERVE).await;
        let ((_, guests), mut committed_unheard) = (open_shop(&server, &storage).await, 0);
        for _ in 0..100 {
            let (answered, killed_at) = (Cell::new(0), rand::random_range(1..150));
            let (child, anyone) = (RefCell::new(&mut server.child), &server.anyone);
            let go_on_until_cut_off = async |guest: &Guest| {
                while let Some(reply) = guest.step(anyone).await {
                    assert!(reply.status.is_success(), "{:?}", reply.body);
                    if answered.replace(answered.get() + 1) == killed_at {
                        // The pause moves the kill to any point of the batches that follow.
                        tokio::time::sleep(std::time::Duration::from_millis(rand::random_range(0..20))).await;
                        child.borrow_mut().start_kill().unwrap();
                    }
                }
            };
            join_all(guests.iter().map(go_on_until_cut_off)).await;
            assert_eq!(server.child.wait().await.unwrap().code(), None);
            server = Process::start(&storage, SERVE).await;
            committed_unheard += unacknowledged(&storage, &guests).await;
        }
        settle_and_check(&server, &storage, &guests).await;
        let answers: usize = guests.iter().map(|guest| guest.answers.borrow().len()).sum();
        println!("{answers} answers kept; {committed_unheard} requests had committed when they were cut off");
    });
}

/// The trace ids whose answers began to leave before a sync of the log had covered their rows.
///
/// A use case writes its trace id into the journal, and its answer has the same id in a header.
fn answered_too_early<'a>(system_calls: impl Iterator<Item = &'a str>, trace_ids: &[String]) -> Vec<String> {
    let (mut written, mut synced) = (BTreeSet::<&String>::new(), BTreeSet::new());
    let (mut syncing, mut too_early, mut answered) = (HashMap::new(), Vec::new(), 0);
    for line in system_calls {
        let (thread, call) = line.split_once(' ').unwrap();
        let (call, is_to_log) = (call.trim_start(), call.split(',').next().unwrap().contains("wuren.db-wal>"));
        let mentioned = trace_ids.iter().filter(|trace_id| call.contains(&**trace_id));
        if call.starts_with("pwrite64(") && is_to_log {
            written.extend(mentioned);
        } else if call.contains("x-trace-id") {
            for trace_id in mentioned {
                answered += 1;
                too_early.extend((!synced.contains(trace_id)).then(|| trace_id.clone()));
            }
        } else if call.contains("sync") && !call.contains('"') {
            // A sync covers what was written before it began, and counts once it has returned.
            if is_to_log {
                syncing.insert(thread, written.clone());
            }
            if call.contains("= 0") {
                synced.extend(syncing.remove(thread).unwrap_or_default());
            }
        }
    }
    assert_eq!(answered, trace_ids.len(), "the trace does not show every answer");
    too_early
}

#[test]
#[ignore = "needs strace"]
fn no_answer_leaves_before_its_commit_is_synced() {
    block_on(async {
        let folder = tempfile::tempdir().unwrap();
        let (storage, trace) = (storage_in(folder.path()), folder.path().join("trace"));
        // Each sync is held up, so that an answer which did not wait for it would be sure to overtake it.
        let strace = format!(
            "strace -D -f -qq -y -s 4200 -o {} -e signal=none -e trace=pwrite64,write,writev,sendto,sendmsg,fsync,fdatasync \
             -e inject=fsync,fdatasync:delay_enter=30000",
            trace.display()
        );
        let server = Process::start_under(&strace, &storage, SERVE).await;
        let (_, guests) = open_shop(&server, &storage).await;
        let book_and_pay_twice = async |guest: &Guest| {
            let mut trace_ids = Vec::new();
            for _ in 0..6 {
                let reply = guest.step(&server.anyone).await.unwrap();
                assert!(reply.status.is_success());
                trace_ids.push(reply.headers["x-trace-id"].to_str().unwrap().to_owned());
            }
            trace_ids
        };
        let trace_ids = join_all(guests.iter().map(book_and_pay_twice)).await.concat();
        assert_eq!(server.terminate().await, Some(0));

        let trace = std::fs::read_to_string(trace).unwrap();
        assert_eq!(answered_too_early(trace.lines(), &trace_ids), [""; 0]);
        // The control: had the server not synced, every answer would have been found out.
        let without_syncs = trace.lines().filter(|line| !line.contains("sync("));
        assert_eq!(answered_too_early(without_syncs, &trace_ids).len(), GUESTS * 6);
    });
}

#[test]
#[ignore = "needs unshare, and leave to mount a tmpfs in a namespace of its own"]
fn a_full_disk_gets_503_and_the_server_recovers_by_itself() {
    block_on(async {
        if let Some(disk) = std::env::var_os(SMALL_DISK) {
            return fill_and_free(Path::new(&disk)).await;
        }
        let (disk, mut command) = (tempfile::tempdir().unwrap(), Command::new("unshare"));
        let script = format!("mount -t tmpfs -o size={SMALL_DISK_MIB}m small \"${SMALL_DISK}\" && exec \"$@\"");
        command.args(["--map-root-user", "--mount", "sh", "-c", &script, "sh"]).arg(std::env::current_exe().unwrap());
        command.args(["--ignored", "--exact", "crashes::a_full_disk_gets_503_and_the_server_recovers_by_itself"]);
        let output = command.env(SMALL_DISK, disk.path()).output().await.unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success() && printed.contains("1 passed"), "{printed}");
    });
}

async fn fill_and_free(disk: &Path) {
    let (storage, filler) = (storage_in(&disk.join("data")), disk.join("filler"));
    let server = Process::start(&storage, SERVE).await;
    let (owner, guests) = open_shop(&server, &storage).await;
    settle_and_check(&server, &storage, &guests).await;
    let upload = async || owner.send_bytes("POST", "/admin/uploads", &[], picture()).await;
    let (mut filler_file, block) = (std::fs::File::create(&filler).unwrap(), vec![1; 1 << 20]);

    // With little room, a backup gives way to the business.
    (0..SMALL_DISK_MIB / 2).for_each(|_| filler_file.write_all(&block).unwrap());
    let upkeep = owner.back_up_now().await;
    assert!(upkeep["backup_error"].as_str().unwrap().contains("the disk has less than"), "{upkeep}");
    settle_and_check(&server, &storage, &guests).await;

    // The disk fills up under load.
    let go_on_until_refused = async |guest: &Guest| loop {
        let reply = guest.step(&server.anyone).await.unwrap();
        if !reply.status.is_success() {
            return (reply.status.as_u16(), reply.headers.contains_key("retry-after"));
        }
    };
    let fill = tokio::task::spawn_blocking(move || {
        let failure = (0..SMALL_DISK_MIB).find_map(|_| filler_file.write_all(&block).err());
        assert_eq!(failure.map(|error| error.kind()), Some(std::io::ErrorKind::StorageFull));
    });
    assert_eq!(join_all(guests.iter().map(go_on_until_refused)).await, [(503, true); GUESTS]);
    fill.await.unwrap();
    // A refusal does not wait for room, and browsing goes on.
    assert_eq!(join_all(guests.iter().map(go_on_until_refused)).await, [(503, true); GUESTS]);
    has(&upload().await.1, json!({"status": 503}));
    assert_eq!(items(&server.anyone.get("/shops").await).len(), 1);
    let (code, printed) = wuren(&storage, &format!("backup {}", disk.join("copy").display())).await;
    assert!(code == 1 && printed.contains("No space left"), "{printed}");
    assert_eq!(disk.read_dir().unwrap().count(), 2, "the failed backup left a file");
    unacknowledged(&storage, &guests).await;

    std::fs::remove_file(filler).unwrap();
    settle_and_check(&server, &storage, &guests).await;
    assert_eq!(upload().await.0, 201);
    owner.post("/sandbox/clock", json!({"to": at("11-03 10:00")})).await;
    has(&owner.get("/admin/backups").await, json!({"items": [{"reason": "manual"}]}));
    has(&owner.get("/admin/alerts").await, json!({"items": [{"kind": "backup_failed", "resolved": true}]}));
}
