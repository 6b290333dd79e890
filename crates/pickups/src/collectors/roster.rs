//! Who is a collector, and which households are waiting for each, so that a position report needs no database.

use std::collections::HashMap;
use std::sync::Arc;

use base::{AsJson, Found, Location, MemberId, OrderId, Result};
use db::{Connection, params};
use parking_lot::RwLock;
use platform::cluster::{Change, Topic};
use platform::{App, Tx};

use super::CollectorId;
use crate::Pickups;

const ROSTER: Topic = Topic("roster");

#[derive(Default)]
pub struct Roster(RwLock<HashMap<MemberId, Arc<Standing>>>);

pub struct Standing {
    pub collector: CollectorId,
    revision: i64,
    retired: bool,
    pub stops: Vec<Stop>,
}

db::record! {
    /// A pickup that a collector has accepted and not weighed.
    pub struct Stop from "pickups join orders on orders.id = order_id" {
        collector_id: CollectorId,
        pub order_id: OrderId,
        pub member_id: MemberId,
        pub location: AsJson<Location>,
    }
}

impl Standing {
    async fn load(connection: &mut Connection, collector: CollectorId) -> Result<(MemberId, Self)> {
        let sql = "select member_id, revision, retired from collectors where id = $1";
        let (member, revision, retired) = connection.row(sql, params![collector]).await?.found()?;
        let stops = connection.all("where collector_id = $1 and late_at is not null", params![collector]).await?;
        Ok((member, Self { collector, revision, retired, stops }))
    }
}

impl Roster {
    pub fn get(&self, member: MemberId) -> Option<Arc<Standing>> {
        self.0.read().get(&member).filter(|standing| !standing.retired).cloned()
    }

    pub async fn load(&self, snapshot: &mut Connection) -> Result<()> {
        let mut stops = HashMap::<CollectorId, Vec<Stop>>::new();
        for stop in snapshot.all::<Stop>("where late_at is not null", params![]).await? {
            stops.entry(stop.collector_id).or_default().push(stop);
        }
        for (collector, member, revision, retired) in
            snapshot.rows("select id, member_id, revision, retired from collectors", params![]).await?
        {
            self.keep(
                member,
                Standing { collector, revision, retired, stops: stops.remove(&collector).unwrap_or_default() },
            );
        }
        Ok(())
    }

    pub async fn refresh(&self, app: &App, change: &Change) -> Result<()> {
        if let Some(collector) = change.subject(ROSTER) {
            let (member, standing) = Standing::load(&mut app.db.snapshot().await?, collector).await?;
            self.keep(member, standing);
        } else if change.is_everything() {
            self.load(&mut app.db.snapshot().await?).await?;
        }
        Ok(())
    }

    /// Has the roster show the collector as `tx` leaves them.
    pub(super) async fn follow(tx: &mut Tx, collector: CollectorId) -> Result<()> {
        tx.execute("update collectors set revision = revision + 1 where id = $1", params![collector]).await?;
        let (member, standing) = Standing::load(tx, collector).await?;
        tx.changed_one(ROSTER, collector);
        tx.after_commit(move |app| app.module::<Pickups>().roster.keep(member, standing));
        Ok(())
    }

    /// What follows two commits can come in either order.
    fn keep(&self, member: MemberId, standing: Standing) {
        let mut roster = self.0.write();
        if roster.get(&member).is_none_or(|known| known.revision < standing.revision) {
            roster.insert(member, standing.into());
        }
    }
}
