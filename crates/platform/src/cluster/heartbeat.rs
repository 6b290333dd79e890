//! Showing the other nodes that this one is alive, burying those that are not, and choosing the leader.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::anyhow;
use base::{Error, Moment, Result};
use db::{Connection, Db, Lifeline, Seat, params};
use serde::{Deserialize, Serialize};
use tokio::time::{sleep, sleep_until, timeout};

use super::{Bulletin, Membership, Missed, NodeId, Term};
use crate::{App, Config, jobs};

const BEAT: Duration = Duration::from_secs(1);
/// A node that has not been seen for this long is dead. It leaves time for an unlock's last try.
const LEASE: Duration = Duration::from_secs(6);
/// How long a node goes on without an answer from the database.
const ASSURANCE: Duration = Duration::from_secs(5);
const SEAT_EXPIRY: Duration = Duration::from_secs(10);
const BETWEEN_TRIES: Duration = Duration::from_millis(250);
/// The database takes a moment to notice that a server has gone.
const TRIES_FOR_A_SEAT: u32 = 8;
const MOST_SKEW: base::Duration = base::seconds(5);

/// The list of nodes has changed.
#[derive(Serialize, Deserialize)]
struct RollCall;

impl Bulletin for RollCall {
    const TOPIC: &'static str = "roll_call";
}

/// Refuses if a server is running that this one cannot share the database with.
pub async fn take_seat(db: &Db, config: &Config) -> Result<Option<Lifeline>> {
    let Some(mut line) = db.lifeline().await? else { return Ok(None) };
    for _ in 0..TRIES_FOR_A_SEAT {
        if line.take(if config.is_shared { Seat::Shared } else { Seat::Alone }).await? {
            return Ok(Some(line));
        }
        sleep(BETWEEN_TRIES).await;
    }
    let cause = match config.is_shared {
        true => "that one is not set up for a cluster",
        false => "this one is not set up for a cluster",
    };
    Err(anyhow!(
        "another server is using this database, and {cause}: every node needs --redis for its limits and sales, \
         --mqtt-url for its devices and --bucket for its files"
    )
    .into())
}

fn is_alive() -> String {
    format!("seen_at > {} - {}", Lifeline::NOW, LEASE.as_millis())
}

pub(crate) async fn any_node_runs(connection: &mut Connection) -> Result<bool> {
    connection.exists(&format!("select 1 from nodes where {}", is_alive()), params![]).await
}

fn bucket(app: &App) -> Option<&str> {
    app.config.bucket.as_ref().map(|bucket| bucket.name.as_str())
}

pub(crate) async fn join(app: &App, mut line: Lifeline) -> Result<()> {
    if app.config.is_shared {
        let now = line.connection.value::<Moment>(&format!("select {}", Lifeline::NOW), params![]).await?;
        if let Some(skew) = now.map(|now| (Moment::real() - now).abs()).filter(|&skew| skew > MOST_SKEW) {
            return Err(
                anyhow!("this machine's clock is {} s off the database's: set both by NTP", skew.as_secs()).into()
            );
        }
        let sql = format!("select bucket from nodes where bucket <> $1 and {} limit 1", is_alive());
        if let Some(theirs) = line.connection.value::<String>(&sql, params![bucket(app)]).await? {
            return Err(anyhow!("the other nodes keep their files in {theirs}: give this one the same --bucket").into());
        }
    }
    let heart = Heart::begin(app, line).await?;
    *app.cluster.heart.lock() = Some(tokio::spawn(keep_beating(app.clone(), heart)));
    Ok(())
}

async fn keep_beating(app: App, mut heart: Heart) {
    while let Err(error) = heart.beat_until_leaving().await {
        tracing::error!("out of touch with the database, and trying again: {error}");
        app.db.cut_off();
        heart.step_down(|own| {
            own.assured_until = Instant::now();
            own.term.ended.cancel();
        });
        // Its seat has to be free before it can be taken again.
        drop(heart);
        let Some(revived) = app.cluster.leaving.run_until_cancelled(rejoin(&app)).await else { return };
        tracing::info!("in touch with the database again");
        heart = revived;
    }
}

async fn rejoin(app: &App) -> Heart {
    let attempt = async || {
        let mut line = take_seat(&app.db, &app.config).await?.expect("a heart beats only on PostgreSQL");
        let process = line.process.clone();
        line.evict(&process).await?;
        // A commit that got no answer, or a standby that took over, can leave anything in memory wrong.
        app.cluster.progress.distrust();
        Heart::begin(app, line).await
    };
    loop {
        match in_time(attempt()).await {
            Ok(heart) => return heart,
            Err(Error::Unavailable(_)) => sleep(BETWEEN_TRIES).await,
            Err(error) => {
                tracing::error!("{error}");
                sleep(BEAT).await;
            }
        }
    }
}

async fn in_time<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    timeout(ASSURANCE, work).await.unwrap_or_else(|_| Err(Error::Unavailable("it does not answer".into())))
}

/// One term's dealings with the database.
struct Heart {
    app: App,
    line: Lifeline,
    node: NodeId,
    /// As of the last beat.
    nodes: Vec<NodeId>,
}

impl Heart {
    async fn begin(app: &App, mut line: Lifeline) -> Result<Self> {
        line.expire_after(SEAT_EXPIRY).await?;
        if app.config.is_shared {
            line.listen().await?;
        }
        let (asked, now) = (Instant::now(), Lifeline::NOW);
        line.connection.execute("delete from nodes where process = $1", params![line.process]).await?;
        let sql = format!(
            "insert into nodes (name, process, version, bucket, ready, joined_at, seen_at)
             values ($1, $2, $3, $4, false, {now}, {now})"
        );
        let (name, version) = (&app.config.node_name, env!("CARGO_PKG_VERSION"));
        let node = line.connection.insert(&sql, params![name, line.process, version, bucket(app)]).await?;
        let mut heart = Self { app: app.clone(), line, node, nodes: Vec::new() };
        let term = Term { node: Some(node), ..Term::default() };
        heart.step_down(|own| {
            std::mem::replace(&mut own.term, term).ended.cancel();
            own.assured_until = asked + ASSURANCE;
        });
        app.db.resume();
        heart.beat().await?;
        app.announce(&Missed);
        Ok(heart)
    }

    fn update(&self, change: impl FnOnce(&mut Membership)) {
        if let Some(own) = &self.app.cluster.membership {
            change(&mut own.write());
        }
    }

    fn step_down(&self, also: impl FnOnce(&mut Membership)) {
        self.update(|own| {
            own.leads = false;
            also(own);
        });
    }

    async fn beat_until_leaving(&mut self) -> Result<()> {
        let app = self.app.clone();
        let (cluster, mut next_beat) = (&app.cluster, tokio::time::Instant::now());
        loop {
            tokio::select! {
                biased;
                () = cluster.leaving.cancelled() => return in_time(self.leave()).await,
                () = cluster.beat_now.notified() => next_beat = tokio::time::Instant::now(),
                () = sleep_until(next_beat) => {
                    in_time(self.beat()).await?;
                    app.catch_up_soon();
                    next_beat = tokio::time::Instant::now() + BEAT;
                }
                outcome = self.exchange_bulletins() => match outcome? {
                    Some(outgoing) => in_time(self.line.broadcast(&outgoing)).await?,
                    None => continue,
                },
            }
        }
    }

    /// Passes on what was heard, or returns what is to be sent. It is safe to cancel.
    async fn exchange_bulletins(&mut self) -> Result<Option<String>> {
        tokio::select! {
            outgoing = self.app.cluster.outbox.take() => Ok(Some(outgoing)),
            text = self.line.hear() => {
                let text = text.ok_or_else(|| Error::Unavailable("the connection was lost".into()))?;
                for heard in super::Heard::all_in(&text) {
                    if heard.is::<RollCall>() {
                        self.app.cluster.beat_now.notify_one();
                    }
                    self.app.hear(heard);
                }
                Ok(None)
            }
        }
    }

    async fn beat(&mut self) -> Result<()> {
        let (asked, is_ready) = (Instant::now(), self.app.is_ready());
        let sql = format!("update nodes set seen_at = {}, ready = $2 where id = $1", Lifeline::NOW);
        // After a lapse its jobs have been dropped, and only a new term releases them.
        if self.line.connection.execute(&sql, params![self.node, is_ready]).await? == 0
            || !self.app.cluster.is_assured()
        {
            return Err(Error::Unavailable("this node was silent for too long".into()));
        }
        self.update(|own| own.assured_until = asked + ASSURANCE);

        // A server that is alone in its seat knows that any other is dead.
        let sql = format!("delete from nodes where id <> $1 and not ($2 and {}) returning process", is_alive());
        let dead: Vec<String> =
            self.line.connection.column(&sql, params![self.node, self.app.config.is_shared]).await?;
        for process in dead {
            self.line.evict(&process).await?;
            self.app.announce(&RollCall);
        }

        let sql = "select id, ready, leader from nodes order by id";
        let nodes: Vec<(NodeId, bool, bool)> = self.line.connection.rows(sql, params![]).await?;
        self.choose_leader(&nodes, is_ready).await?;
        let before = std::mem::replace(&mut self.nodes, nodes.iter().map(|&(id, ..)| id).collect());
        metrics::gauge!("wuren_cluster_nodes").set(nodes.len() as f64);
        if before.is_empty() || before.iter().any(|node| !self.nodes.contains(node)) {
            jobs::release_abandoned(&self.app);
            self.app.recover_missed();
        }
        Ok(())
    }

    /// A node that is ready is preferred to one that is not, and otherwise the leader stays.
    async fn choose_leader(&mut self, nodes: &[(NodeId, bool, bool)], is_ready: bool) -> Result<()> {
        let is_outranked = !is_ready && nodes.iter().any(|&(_, ready, _)| ready);
        let mut leader = nodes.iter().find(|(.., leader)| *leader).map(|&(id, ready, _)| (id, ready));
        let sql = "update nodes set leader = $2 where id = $1";
        match leader {
            Some((id, _)) if id == self.node && is_outranked => {
                self.step_down(|_| ());
                self.line.connection.execute(sql, params![self.node, false]).await?;
                self.app.announce(&RollCall);
            }
            None if !is_outranked => match self.line.connection.execute(sql, params![self.node, true]).await {
                // Another node was quicker.
                Err(Error::Constraint(_)) => self.app.cluster.beat_now.notify_one(),
                outcome => {
                    let has_won = outcome? == 1;
                    self.update(|own| own.leads = has_won);
                    leader = Some((self.node, is_ready));
                    self.app.announce(&RollCall);
                    if self.app.config.is_shared {
                        tracing::info!("this node leads");
                    }
                }
            },
            _ => {}
        }
        self.app.cluster.leader_is_ready.store(leader.is_some_and(|(_, ready)| ready), Ordering::Relaxed);
        Ok(())
    }

    async fn leave(&mut self) -> Result<()> {
        self.step_down(|_| ());
        self.line.connection.execute("delete from nodes where id = $1", params![self.node]).await?;
        if !self.app.config.is_shared {
            return Ok(());
        }
        self.app.announce(&RollCall);
        self.line.broadcast(&self.app.cluster.outbox.take().await).await
    }
}
