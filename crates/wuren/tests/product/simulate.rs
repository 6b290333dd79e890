//! `wuren simulate`, for a few short seeds.

use crate::support::*;

const FAULTS: &str = "notice_lost notice_late notice_repeated provider_timeout provider_unanswered provider_declined \
    provider_outage command_lost command_late command_repeated message_lost message_late message_repeated lock_jammed \
    device_outage commit_lost commit_unanswered crash answer_lost";
const HAPPENINGS: &str = "visits power_seen_in_visits books_borrowed books_returned goods_handed_over flash_sale_wins \
    pickups_weighed topups payments late_payments double_payments refunds transfers checks";

/// What a run that passes prints.
async fn simulate(seed: u32, days: u32) -> String {
    let (_folder, storage) = fresh_storage().await;
    let (code, printed) = wuren(&storage, &format!("simulate --seed {seed} --days {days}")).await;
    assert_eq!(code, 0, "{printed}");
    printed
}

#[test]
fn the_records_match_the_world_after_every_kind_of_fault_in_every_line() {
    block_on(async {
        let mut printed = String::new();
        for seed in 1..=3 {
            printed += &simulate(seed, 3).await;
        }
        // Only what has happened is listed.
        for kind in FAULTS.split_whitespace().chain(HAPPENINGS.split_whitespace()) {
            assert!(printed.contains(&format!(" {kind} ")), "no {kind} in {printed}");
        }
    });
}

#[test]
fn a_seed_replays_exactly_and_another_differs() {
    block_on(async {
        let digest = |printed: &str| printed.split_once("digest ").unwrap().1.lines().next().unwrap().to_owned();
        let (first, again, other) = (simulate(4, 1).await, simulate(4, 1).await, simulate(5, 1).await);
        assert_eq!(first, again);
        assert_ne!(digest(&first), digest(&other));
    });
}

#[test]
fn a_simulation_leaves_used_data_alone() {
    block_on(async {
        let (_folder, storage) = fresh_storage().await;
        let server = Process::start(&storage, "serve --sandbox").await;
        assert_eq!(wuren(&storage, "simulate --seed 1").await.0, 1);
        server.terminate().await;
        let (code, printed) = wuren(&storage, "simulate --seed 1").await;
        assert!(code == 1 && printed.contains("needs new data"), "{printed}");
        let db = storage.open_existing().await.unwrap();
        assert!(!db.read().await.unwrap().exists("select 1 from shops", &[]).await.unwrap());
    });
}
