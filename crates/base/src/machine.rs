//! State machines as tables.

use std::fmt::Write;

use crate::{Refusal, Result, Word};

pub struct Machine<S: 'static, E: 'static> {
    pub name: &'static str,
    /// Each row reads: in this state, this event leads to that state.
    pub transitions: &'static [(S, E, S)],
}

impl<S: Word, E: Word> Machine<S, E> {
    /// Refuses with `wrong_state` when the table has no such row.
    pub fn next(&self, state: S, event: E) -> Result<S> {
        let row = self.transitions.iter().find(|&&(from, on, _)| from == state && on == event);
        row.map(|&(_, _, to)| to).ok_or_else(|| Refusal::wrong_state().into())
    }

    pub fn allows(&self, state: S, event: E) -> bool {
        self.next(state, event).is_ok()
    }
}

/// A machine as the docs show it.
pub trait Diagram: Sync {
    fn name(&self) -> &'static str;
    fn mermaid(&self) -> String;
}

impl<S: Word, E: Word> Diagram for Machine<S, E> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn mermaid(&self) -> String {
        self.transitions.iter().fold(String::from("stateDiagram-v2\n"), |mut text, (from, event, to)| {
            let _ = writeln!(text, "    {} --> {}: {}", from.word(), to.word(), event.word());
            text
        })
    }
}
