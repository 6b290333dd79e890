//! A gate in Redis, which servers can share. Each call is one run of `gate.lua`, and so is atomic.

use std::sync::LazyLock;

use anyhow::Result;
use base::Label;
use connectors::Redis;
use redis::{FromRedisValue, Script, ToRedisArgs};

use super::{Admission, AdmissionId, Place, Progress, Step, Terms, Ticket, Verdict};

static SCRIPT: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("gate.lua")));

/// In the order in which the script names them.
const KEYS: [&str; 8] = ["state", "taken", "admitted", "ordered", "admissions", "line", "queue", "failures"];

pub struct RedisGate {
    pub(super) redis: Redis,
    keys: [String; KEYS.len()],
    /// This server's name in the queue's consumer group.
    writer: String,
}

impl RedisGate {
    pub fn new(redis: Redis, name: &str) -> Self {
        Self { redis, keys: KEYS.map(|key| format!("{{{name}}}:{key}")), writer: AdmissionId::random().to_string() }
    }

    async fn run<T: FromRedisValue>(&self, action: &str, arguments: impl ToRedisArgs) -> Result<T> {
        let mut invocation = SCRIPT.key(&self.keys[..]);
        Ok(invocation.arg(action).arg(arguments).invoke_async(&mut self.redis.connection()).await?)
    }

    async fn admissions(&self, action: &str, arguments: impl ToRedisArgs) -> Result<Vec<Admission>> {
        let texts: Vec<String> = self.run(action, arguments).await?;
        texts.iter().map(|text| Ok(serde_json::from_str(text)?)).collect()
    }

    pub async fn admit(&self, admission: &Admission, terms: Terms) -> Result<Verdict> {
        let who = (admission.id.to_string(), admission.call.member.to_string(), admission.quantity);
        let terms = (terms.least_revision, terms.per_member, terms.most_queued);
        let verdict: String =
            self.run("admit", (who, terms, admission.ticket.is_some(), serde_json::to_string(admission)?)).await?;
        Ok(match &*verdict {
            "admitted" => Verdict::Admitted,
            "limit_reached" => Verdict::LimitReached,
            "sold_out" => Verdict::SoldOut,
            "unsure" => Verdict::Unsure,
            "ordered" => Verdict::Ordered,
            "queue_full" => Verdict::QueueFull,
            "behind" => Verdict::Behind,
            _ => Verdict::Queued(Ticket(verdict)),
        })
    }

    pub async fn progress(&self) -> Result<Progress> {
        let (revision, remaining) = self.run("progress", None::<&str>).await?;
        Ok(Progress { revision, remaining })
    }

    pub async fn apply(&self, steps: &[Step]) -> Result<()> {
        let steps =
            steps.iter().map(|step| (step.revision, step.remaining, step.member_id, step.taken(), step.admission));
        self.run("apply", serde_json::to_string(&Vec::from_iter(steps))?).await
    }

    pub async fn reset(&self) -> Result<()> {
        self.run("reset", None::<&str>).await
    }

    pub async fn withdraw(&self, failures: &[(AdmissionId, Label)]) -> Result<()> {
        self.run("withdraw", serde_json::to_string(failures)?).await
    }

    pub async fn oldest(&self, count: usize) -> Result<Vec<Admission>> {
        self.admissions("oldest", count).await
    }

    pub async fn take(&self, count: usize) -> Result<Vec<Admission>> {
        self.admissions("take", (count, &self.writer)).await
    }

    pub async fn place(&self, id: AdmissionId) -> Result<Place> {
        Ok(match self.run::<(Option<u64>, Option<String>)>("place", id.to_string()).await? {
            (Some(ahead), _) => Place::InLine(ahead + 1),
            (None, code) => code.map_or(Place::Unknown, |code| Place::Failed(code.into())),
        })
    }

    pub async fn depth(&self) -> Result<u64> {
        self.run("depth", None::<&str>).await
    }
}
