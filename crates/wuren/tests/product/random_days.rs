//! Seeded days of guests doing anything in any order.

use base::{minutes, seconds};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use crate::support::*;

const STEPS: usize = 150;

/// Returns the outcome of each step, then how each order ended.
async fn play(sandbox: &Sandbox, seed: u64) -> Vec<Value> {
    let (mut random, shop) = (StdRng::seed_from_u64(seed), sandbox.shop(json!({})).await);
    let overtime =
        json!({"overtime_per_minute": 100, "grace_minutes": 5, "deposit": 2000, "early_finish": "charge_used"});
    let spaces = [
        sandbox.space_in(&shop, overtime.clone(), json!({"cleaning_minutes": 10})).await,
        sandbox.space_in(&shop, overtime, json!({})).await,
        sandbox.space_in(&shop, json!({}), json!({})).await,
    ];
    sandbox.unplugged_device(&["power", "light"], &[&spaces[0], &spaces[1]]).await;
    sandbox.unplugged_device(&["door"], &[&spaces[2]]).await;
    let (mut orders, mut unpaid, mut story) = (Vec::<(Caller, Value)>::new(), Vec::new(), Vec::new());

    for _ in 0..STEPS {
        let now = sandbox.server().app.clock.now();
        let recent = orders.iter().rev().nth(random.random_range(0..4)).or(orders.last()).cloned();
        let (status, answer) = match (random.random_range(0..12), recent) {
            (0..3, _) | (_, None) => {
                let start = now.floor_minute() + minutes(random.random_range(-3..30));
                let (space, end) = (&spaces[random.random_range(0..3)], start + minutes(random.random_range(10..40)));
                let guest = sandbox.member().await;
                let answer = guest
                    .send("POST", "/bookings", &json!({"space_id": space["id"], "start": start, "end": end}))
                    .await;
                if answer.0 == 201 {
                    let payment = guest.start_payment(&answer.1).await;
                    if random.random_bool(0.7) {
                        guest.succeed(&payment).await
                    } else {
                        unpaid.push(payment)
                    }
                    orders.push((guest, answer.1.clone()));
                }
                answer
            }
            (3, Some((guest, _))) if !unpaid.is_empty() => {
                guest.succeed(&unpaid.swap_remove(random.random_range(0..unpaid.len()))).await;
                continue;
            }
            (roll @ 4..9, Some((guest, order))) => {
                let action = ["open", "open", "open", "finish", "cancel"][roll - 4];
                guest.send("POST", &format!("/orders/{}/{action}", id(&order)), &json!({})).await
            }
            _ => {
                sandbox.clock_to(&(now + seconds(random.random_range(1..900))).to_string()).await;
                continue;
            }
        };
        assert!(status < 500, "seed {seed}: {answer}");
        story.push(json!([status, answer["code"], answer["total"]]));
    }

    sandbox.clock("11-05 00:00").await;
    sandbox.owner.post("/admin/job-kinds/wake_booking/resume", json!({})).await;
    sandbox.run_jobs().await;
    for (_, order) in &orders {
        let order = sandbox.record(order).await;
        let amount = |field: &str| order[field].as_i64().unwrap();
        assert_eq!(amount("paid") - amount("refunded") + amount("due"), amount("total"), "seed {seed}: {order}");
        story.push(["state", "lines", "due", "finished_at", "locked_out"].map(|field| order[field].clone()).into());
    }
    story
}

#[test]
fn a_day_ends_the_same_whether_the_timers_run_on_time_or_not_at_all() {
    let mut endings = std::collections::BTreeSet::new();
    for seed in [1, 11, 15] {
        let [mut punctual, mut stuck] = [Vec::new(), Vec::new()];
        scenario(async |sandbox| punctual = play(sandbox, seed).await);
        scenario(async |sandbox| {
            sandbox.owner.post("/admin/job-kinds/wake_booking/pause", json!({})).await;
            stuck = play(sandbox, seed).await;
        });
        for (index, (punctual, stuck)) in punctual.iter().zip(&stuck).enumerate() {
            assert_eq!(punctual, stuck, "seed {seed}, outcome {index}");
        }
        endings.extend(punctual.iter().filter_map(|outcome| outcome[0].as_str().map(String::from)));
    }
    assert_eq!(Vec::from_iter(endings), ["cancelled", "completed", "expired", "refunded", "settling"]);
}
