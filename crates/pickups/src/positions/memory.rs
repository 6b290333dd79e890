//! Positions in an R-tree of points in space. The straight line through the earth orders places as the ground does, so
//! there are no cells, borders or poles to get wrong.

use std::collections::HashMap;

use anyhow::Result;
use async_trait::async_trait;
use base::{EARTH_RADIUS_METERS, Location};
use parking_lot::Mutex;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::{Position, PositionIndex, Search};
use crate::CollectorId;

/// More than rounding can put between the two ways of measuring.
const SLACK_METERS: f64 = 0.001;

type Entry = GeomWithData<[f64; 3], (CollectorId, Position)>;

#[derive(Default)]
pub struct MemoryIndex(Mutex<State>);

#[derive(Default)]
struct State {
    tree: RTree<Entry>,
    latest: HashMap<CollectorId, Position>,
}

fn point(Location { lat, lng, .. }: Location) -> [f64; 3] {
    let ((up, out), (east, ahead)) = (lat.to_radians().sin_cos(), lng.to_radians().sin_cos());
    [out * ahead, out * east, up].map(|part| part * EARTH_RADIUS_METERS)
}

fn entry(collector: CollectorId, position: Position) -> Entry {
    Entry::new(point(position.location), (collector, position))
}

impl State {
    fn forget(&mut self, collector: CollectorId) {
        if let Some(position) = self.latest.remove(&collector) {
            self.tree.remove(&entry(collector, position));
        }
    }
}

#[async_trait]
impl PositionIndex for MemoryIndex {
    async fn report(&self, collector: CollectorId, position: Position) -> Result<()> {
        let state = &mut *self.0.lock();
        state.forget(collector);
        state.latest.insert(collector, position);
        state.tree.insert(entry(collector, position));
        Ok(())
    }

    async fn forget(&self, collector: CollectorId) -> Result<()> {
        self.0.lock().forget(collector);
        Ok(())
    }

    async fn latest(&self, collectors: &[CollectorId]) -> Result<Vec<Option<Position>>> {
        let state = self.0.lock();
        Ok(collectors.iter().map(|collector| state.latest.get(collector).copied()).collect())
    }

    async fn around(&self, search: Search, count: usize) -> Result<Vec<(CollectorId, Position)>> {
        let state = &mut *self.0.lock();
        let (mut fresh, mut stale, mut reach) = (Vec::with_capacity(count), Vec::new(), search.radius_meters);
        for (&Entry { data: (collector, position), .. }, squared) in
            state.tree.nearest_neighbor_iter_with_distance_2(point(search.center))
        {
            let meters = squared.sqrt();
            if meters > reach + SLACK_METERS {
                break;
            } else if position.at <= search.stale_until {
                stale.push(collector);
                continue;
            }
            fresh.push((collector, position));
            if fresh.len() == count {
                reach = meters;
            }
        }
        stale.into_iter().for_each(|collector| state.forget(collector));
        Ok(fresh)
    }
}
