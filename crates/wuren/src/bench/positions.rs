//! The position index alone: what a search costs among so many collectors, and among ten times as many in the same town.

use std::time::Instant;

use anyhow::{Result, ensure};
use base::{Datum, Id, Location, Moment};
use connectors::Redis;
use pickups::CollectorId;
use pickups::positions::{self, MemoryIndex, Position, PositionIndex, RedisIndex, Search};
use sim::load::{Figures, somewhere_in_town};

const WANTED: usize = 5;

fn somewhere() -> Location {
    let (lat, lng) = somewhere_in_town();
    Location { lat, lng, datum: Datum::Wgs84 }
}

/// The mean time of a search.
pub async fn measure(collectors: usize, searches: usize, redis: Option<&str>) -> Result<Figures> {
    let index: Box<dyn PositionIndex> = match redis {
        Some(url) => Box::new(RedisIndex::new(Redis::new(url)?, &format!("wuren:bench{}", rand::random::<u32>()))),
        None => Box::new(MemoryIndex::default()),
    };
    let (mut figures, now) = (Figures::default(), Moment::real());
    for (before, count) in [(0, collectors), (collectors, 10 * collectors)] {
        for key in before..count {
            index.report(CollectorId::from_key(key as i64), Position::new(somewhere(), now)).await?;
        }
        let started = Instant::now();
        for _ in 0..searches {
            let search = Search::new(somewhere(), 3000.0, Moment::EARLIEST);
            let everyone = async |all: Vec<_>| Ok(all.into_iter().map(|collector| (collector, ())).collect());
            let found = positions::nearest(&*index, search, WANTED, everyone).await?;
            ensure!(!found.is_empty(), "a search found nobody");
        }
        let mean = started.elapsed().as_secs_f64() * 1e6 / searches as f64;
        figures = figures.with(format!("search_among_{count}_us"), mean);
    }
    Ok(figures)
}
