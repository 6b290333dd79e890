//! The scenarios of `wuren bench` do what they report, and keep the promises. How fast is not for tests to say.

use crate::support::*;

/// Runs each of `scenarios` with the figure that it must print, and compares the counts of `sql` afterwards.
fn bench(scenarios: &[(&str, &str)], counts: &[(&str, i64)]) {
    block_on(async {
        let (_folder, storage) = fresh_storage().await;
        for (scenario, figure) in scenarios {
            let (code, printed) = wuren(&storage, &format!("bench {scenario} --connections 10")).await;
            let value = printed.lines().find_map(|line| line.strip_prefix(figure)?.trim().parse::<f64>().ok());
            assert!(code == 0 && value > Some(0.0), "{scenario}: {code} {printed}");
        }
        let mut connection = storage.open_existing().await.unwrap().read().await.unwrap();
        for (sql, expected) in counts {
            let count = connection.value(&format!("select count(*) from {sql}"), &[]).await.unwrap();
            assert_eq!(count, Some(*expected), "{sql}");
        }
    });
}

#[test]
fn the_bench_fills_a_history_and_opens_its_pages() {
    bench(
        &[("pages --orders 3500 --requests 3", "dashboard_p99_ms")],
        &[
            ("bookings", 3500),
            ("(select distinct shop_id from orders) as shops", 50),
            ("(select distinct space_id from bookings) as spaces", 1000),
        ],
    );
}

#[test]
fn the_bench_visits_and_books() {
    bench(
        &[("visit --orders 1 --requests 25", "visit_per_second"), ("booking --requests 300", "booking_per_second")],
        &[
            ("orders where id > 1 and state = 'completed' and refunded > 0", 25),
            ("(select distinct device_id, channel from commands where action = 'power_on') as relays", 25),
            // A third as many follow at half the rate.
            ("orders where state = 'pending_payment'", 400),
        ],
    );
}

#[test]
fn the_bench_lends_and_takes_back() {
    bench(
        &[("lending --orders 1 --requests 130 --titles 60", "reserve_per_second")],
        &[("orders where state = 'settled'", 130)],
    );
}

#[test]
fn the_bench_sells_out_under_each_strategy() {
    let sales = sim::load::STRATEGIES.map(|strategy| format!("sale --orders 1 --requests 24 --strategy {strategy}"));
    bench(&sales.each_ref().map(|sale| (&**sale, "losers_per_second")), &[("stocks where held = 24", 4)]);
}

#[test]
fn the_bench_dispatches() {
    bench(
        &[("pickups --orders 1 --requests 20 --collectors 500", "pickups_per_second")],
        &[("orders where state = 'dispatched'", 25)],
    );
}
