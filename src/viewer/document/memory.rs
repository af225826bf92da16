//! Shares `--max-memory` among all that a document keeps.
//!
//! The universe on show may take whatever the history has not. Its checkpoints and the steps of undo
//! give way as it grows. The history may take most of the rest. The graph and Identify each run a
//! copy of the universe, in what is left after that.

use crate::simulation::MemoryUse;

#[derive(Clone, Copy, Debug)]
pub struct MemoryBudget {
    /// The limit, and what the universe on show takes of it with its checkpoints.
    universe: MemoryUse,
    /// What the edits and their undo steps take.
    history: u64,
}

impl MemoryBudget {
    pub fn new(universe: MemoryUse, history: u64) -> MemoryBudget {
        MemoryBudget { universe, history }
    }

    /// The most that the edits and their undo steps may take together. It is never less than an
    /// eighth of the limit, so that a universe that is full can still be edited.
    pub fn for_history(self) -> u64 {
        let MemoryUse { limit, used } = self.universe;
        limit.saturating_sub(used).clamp(limit / 8, limit / 4 * 3)
    }

    /// The most of that which is spent on cells that only undo could bring back.
    pub fn for_undo(self) -> u64 {
        self.universe.limit / 4
    }

    /// Steps of undo that take less than this are kept even when the universe runs out of memory. A
    /// pattern that grows without end would otherwise cost the user all of them, for nothing.
    pub fn min_worth_freeing(self) -> u64 {
        self.universe.limit / 32
    }

    /// What the universe on show and the history take together.
    pub fn used(self) -> u64 {
        self.universe.used.saturating_add(self.history)
    }

    /// What is left for the graph and Identify.
    pub fn free(self) -> u64 {
        self.universe.limit.saturating_sub(self.used())
    }
}
