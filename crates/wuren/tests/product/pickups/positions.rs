//! Both indexes, against a scan of every collector.

use std::collections::{BTreeMap, HashSet};

use ::pickups::CollectorId;
use ::pickups::positions::{self, MemoryIndex, Position, PositionIndex, RedisIndex, Search};
use base::{Datum, EARTH_RADIUS_METERS, Id, Location, Moment, Word};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::*;

const SEEDS: u64 = 60;
const RADIUS: f64 = 3000.0;
const STALE_UNTIL: Moment = Moment::from_millis(1_000_000);
/// Two cities; a corner of geohash cells of every length in China, and two of the whole earth; and the far north.
const PLACES: [(f64, f64); 6] =
    [(39.915, 116.404), (30.25, 120.15), (33.75, 112.5), (0.0, 0.0), (0.0, 179.9999), (78.2, 15.6)];

fn travel(from: Location, meters: f64, bearing: f64) -> Location {
    let (lat, angle) = (from.lat.to_radians(), meters / EARTH_RADIUS_METERS);
    let to = (lat.sin() * angle.cos() + lat.cos() * angle.sin() * bearing.cos()).asin();
    let turn = (bearing.sin() * angle.sin() * lat.cos()).atan2(angle.cos() - lat.sin() * to.sin());
    Location { lat: to.to_degrees(), lng: (from.lng + turn.to_degrees() + 540.0) % 360.0 - 180.0, ..from }
}

async fn agrees_with_a_scan(index: &dyn PositionIndex, seed: u64) {
    let random = &mut StdRng::seed_from_u64(seed);
    let (lat, lng) = PLACES[seed as usize % PLACES.len()];
    let (door, crowd) = (Location { lat, lng, datum: Datum::Wgs84 }, *[0, 6, 40, 300].choose(random).unwrap());
    let (mut latest, mut full) = (BTreeMap::new(), HashSet::new());
    let mut report = async |key: i64, meters: f64, is_stale: bool, is_full: bool, random: &mut StdRng| {
        let bearing = if random.random_ratio(1, 4) { 0.0 } else { random.random_range(0.0..std::f64::consts::TAU) };
        let location = travel(door, meters, bearing).in_datum(*Datum::ALL.choose(random).unwrap());
        let (collector, at) =
            (CollectorId::from_key(key), Moment::from_millis(STALE_UNTIL.millis() + i64::from(!is_stale)));
        index.report(collector, Position::new(location, at)).await.unwrap();
        latest.insert(collector, (location, at));
        full.extend(is_full.then_some(collector));
    };
    // Keys repeat, so some collectors move. The nearest are the likeliest to be of no use.
    for _ in 0..crowd {
        let meters =
            *[0.0, 250.0, random.random_range(0.0..4500.0), random.random_range(0.0..600.0)].choose(random).unwrap();
        let useless = if meters < 600.0 { 0.7 } else { 0.2 };
        report(
            random.random_range(10..10 + crowd),
            meters,
            random.random_bool(useless),
            random.random_bool(useless),
            random,
        )
        .await;
    }
    report(1, 2990.0, false, false, random).await;
    report(2, 3010.0, false, false, random).await;
    report(3, 1.0, false, false, random).await;
    index.forget(CollectorId::from_key(3)).await.unwrap();
    latest.remove(&CollectorId::from_key(3));

    for wanted in [1, 5, 20, 1000] {
        let center = door.in_datum(*Datum::ALL.choose(random).unwrap());
        let usable = latest.iter().filter(|(collector, (_, at))| *at > STALE_UNTIL && !full.contains(collector));
        let mut scan =
            Vec::from_iter(usable.map(|(&collector, &(location, _))| (center.meters_to(location), collector)));
        scan.retain(|&(meters, _)| meters <= RADIUS);
        scan.sort_by(|one, other| one.partial_cmp(other).unwrap());
        assert_eq!([1, 2].map(|key| scan.iter().any(|(_, collector)| collector.key() == key)), [true, false]);
        scan.truncate(wanted);

        let eligible = async |some: Vec<CollectorId>| {
            Ok(some
                .into_iter()
                .filter(|collector| !full.contains(collector))
                .map(|collector| (collector, ()))
                .collect())
        };
        let found =
            positions::nearest(index, Search::new(center, RADIUS, STALE_UNTIL), wanted, eligible).await.unwrap();
        assert_eq!(
            Vec::from_iter(found.iter().map(|(nearby, ())| (nearby.meters, nearby.collector))),
            scan,
            "seed {seed}, {wanted} wanted"
        );
    }
}

#[test]
fn the_index_in_memory_agrees_with_a_scan() {
    block_on(async {
        for seed in 0..SEEDS {
            agrees_with_a_scan(&MemoryIndex::default(), seed).await;
        }
    });
}

#[test]
#[ignore = "needs redis-server"]
fn the_index_in_redis_agrees_with_a_scan() {
    block_on(async {
        let redis = Redis::start().await;
        let client = connectors::Redis::new(&redis.url()).unwrap();
        for seed in 0..SEEDS {
            agrees_with_a_scan(&RedisIndex::new(client.clone(), &seed.to_string()), seed).await;
        }
    });
}
