//! A gate in this process. `gate.lua` is the same gate in Redis.

use std::collections::BTreeMap;

use base::{Label, MemberId};
use foldhash::{HashMap, HashSet};
use parking_lot::Mutex;

use super::{Admission, AdmissionId, Place, Progress, Step, Terms, Verdict};

/// A member who is refused again and again must not fill the memory. A failure that is forgotten reads as `retry`.
const MOST_FAILURES: usize = 100_000;

#[derive(Default)]
pub struct MemoryGate(Mutex<State>);

#[derive(Default)]
struct State {
    progress: Progress,
    allowances: HashMap<MemberId, Allowance>,
    ordered: HashSet<AdmissionId>,
    /// The sum of the quantities in `line`.
    admitted: i64,
    line: BTreeMap<u64, Admission>,
    turns: HashMap<AdmissionId, u64>,
    last_turn: u64,
    last_taken: u64,
    failures: HashMap<AdmissionId, Label>,
}

#[derive(Clone, Copy, Default)]
struct Allowance {
    taken: i64,
    admitted: i64,
}

impl State {
    fn end(&mut self, id: AdmissionId) -> Option<Admission> {
        let admission = self.line.remove(&self.turns.remove(&id)?)?;
        self.admitted -= i64::from(admission.quantity);
        self.allowances.entry(admission.call.member).or_default().admitted -= i64::from(admission.quantity);
        Some(admission)
    }
}

impl MemoryGate {
    pub fn admit(&self, admission: &Admission, terms: Terms) -> Verdict {
        let (state, member) = (&mut *self.0.lock(), admission.call.member);
        let (quantity, limit) = (i64::from(admission.quantity), i64::from(terms.per_member));
        let Allowance { taken, admitted } = state.allowances.get(&member).copied().unwrap_or_default();
        if state.progress.revision < terms.least_revision {
            Verdict::Behind
        } else if state.ordered.contains(&admission.id) {
            Verdict::Ordered
        } else if let Some(turn) = state.turns.get(&admission.id) {
            state.line[turn].ticket.clone().map_or(Verdict::Unsure, Verdict::Queued)
        } else if taken + quantity > limit {
            Verdict::LimitReached
        } else if taken + admitted + quantity > limit {
            Verdict::Unsure
        } else if state.progress.remaining < quantity {
            Verdict::SoldOut
        } else if state.line.len() >= terms.most_queued as usize {
            Verdict::QueueFull
        } else if state.progress.remaining - state.admitted < quantity {
            Verdict::Unsure
        } else {
            state.admitted += quantity;
            state.allowances.entry(member).or_default().admitted += quantity;
            state.last_turn += 1;
            state.turns.insert(admission.id, state.last_turn);
            state.line.insert(state.last_turn, admission.clone());
            state.failures.remove(&admission.id);
            Verdict::Admitted
        }
    }

    pub fn progress(&self) -> Progress {
        self.0.lock().progress
    }

    pub fn apply(&self, steps: &[Step]) {
        let state = &mut *self.0.lock();
        for step in steps {
            if step.revision != state.progress.revision + 1 {
                continue;
            }
            state.progress = Progress { revision: step.revision, remaining: step.remaining };
            if let Some(member) = step.member_id {
                state.allowances.entry(member).or_default().taken += step.taken();
            }
            if let Some(id) = step.admission {
                state.ordered.insert(id);
                state.end(id);
            }
        }
    }

    pub fn reset(&self) {
        *self.0.lock() = State::default();
    }

    pub fn withdraw(&self, failures: &[(AdmissionId, Label)]) {
        let state = &mut *self.0.lock();
        for (id, code) in failures {
            let has_ticket = state.end(*id).is_some_and(|admission| admission.ticket.is_some());
            if has_ticket && state.failures.len() < MOST_FAILURES {
                state.failures.insert(*id, code.clone());
            }
        }
    }

    pub fn oldest(&self, count: usize) -> Vec<Admission> {
        self.0.lock().line.values().take(count).cloned().collect()
    }

    pub fn take(&self, count: usize) -> Vec<Admission> {
        let State { line, last_taken, .. } = &mut *self.0.lock();
        let queued = line.range(*last_taken + 1..).filter(|(_, admission)| admission.ticket.is_some());
        let take = |(turn, admission): (&u64, &Admission)| {
            *last_taken = *turn;
            admission.clone()
        };
        queued.take(count).map(take).collect()
    }

    pub fn place(&self, id: AdmissionId) -> Place {
        let state = self.0.lock();
        match state.turns.get(&id).zip(state.line.keys().next()) {
            // The line is served from its head, so it has no holes to count.
            Some((turn, first)) => Place::InLine(turn - first + 1),
            None => state.failures.get(&id).cloned().map_or(Place::Unknown, Place::Failed),
        }
    }

    pub fn depth(&self) -> u64 {
        self.0.lock().line.len() as u64
    }
}
