//! Owns a universe, and answers requests for a generation with snapshots of it.
//!
//! A request says what is wanted rather than what to do, so a newer one simply replaces an older.

mod script_cells;
#[cfg(test)]
mod tests;
mod thread;

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use num_bigint::BigUint;

pub use script_cells::{apply_script, fill};
pub use thread::SimulationThread;

use crate::base::geometry::Rect;
use crate::engine::{
    self, BirthsDeaths, Limit, PopulationStats, Raster, Region, RunControl, Universe,
};
use crate::pattern::{Content, Edits, Pattern};

/// A long jump is split this many generations before its end, so that a checkpoint can be made
/// there.
const JUMP_TAIL: u128 = 256;

/// A generation that was reached before may take this many times the memory limit, if it has to.
const REVISIT_MEMORY_FACTOR: u64 = 4;

/// A point in playback. The simulation reads only the generation. The other fields come back with
/// the snapshot, so that the viewer can tell which visit to that generation it belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    /// The generation, counted from the pattern as loaded.
    pub generation: u128,
    /// The generations that loops have wound back since the last reset.
    pub looped: u128,
    /// How many times playback has been reset.
    pub resets: u64,
    /// Whether the generation counts backwards from the pattern as loaded, under its rule's reverse.
    pub is_before: bool,
    /// A number that changes with every edit.
    pub revision: u64,
}

/// The generation that the viewer wants, and what it wants to know about it.
#[derive(Clone, Debug)]
pub struct Request {
    /// The pattern at generation 0.
    pub pattern: Arc<Pattern>,
    pub edits: Edits,
    pub moment: Moment,
    /// Whether to stop short at the generation in which the last cell dies.
    pub halt_at_death: bool,
    /// Whether to abandon a jump, and stay at the generation that it has reached.
    pub give_up: bool,
    /// The region to draw in the snapshot's raster, if a raster is wanted.
    pub region: Option<Region>,
    pub wants_births_deaths: bool,
    /// The part of the universe whose cells are wanted, if any are. The snapshot may have more.
    pub cells_of: Option<Rect>,
    /// Whether to save checkpoints on the way, which make going back quick.
    pub keeps_checkpoints: bool,
    /// How much of the memory limit is taken by others, and so is not for the universe.
    pub reserved_memory: u64,
    /// Whether this generation has been reached with these edits before. Another way there can take
    /// more memory, and must not fail, or the edits could be neither undone nor saved.
    pub is_revisit: bool,
}

/// The fields of a [`Request`] that are compared to tell whether it repeats an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RequestKey {
    pub moment: Moment,
    pub give_up: bool,
    pub region: Option<Region>,
    pub cells_of: Option<Rect>,
    pub wants_births_deaths: bool,
    pub reserved_memory: u64,
}

impl Request {
    /// A request for the population and bounds of one generation. It has no edits, and does not
    /// stop if the pattern dies.
    pub fn for_generation(pattern: &Arc<Pattern>, generation: u128) -> Request {
        Request {
            pattern: pattern.clone(),
            edits: Edits::default(),
            moment: Moment { generation, ..Moment::default() },
            halt_at_death: false,
            give_up: false,
            region: None,
            wants_births_deaths: false,
            cells_of: None,
            keeps_checkpoints: false,
            reserved_memory: 0,
            is_revisit: false,
        }
    }

    pub fn key(&self) -> RequestKey {
        let Request {
            moment, give_up, region, cells_of, wants_births_deaths, reserved_memory, ..
        } = *self;
        RequestKey { moment, give_up, region, cells_of, wants_births_deaths, reserved_memory }
    }
}

/// What a simulation takes of its memory limit, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct MemoryUse {
    pub limit: u64,
    pub used: u64,
}

impl Default for MemoryUse {
    /// Until a simulation has answered, no limit is known.
    fn default() -> MemoryUse {
        MemoryUse { limit: u64::MAX, used: 0 }
    }
}

/// The answer to a [`Request`]. The optional results are there only if they were asked for.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    /// The moment asked for, unless death or a limit came first.
    pub moment: Moment,
    /// The request that this snapshot answers.
    pub request_key: Option<RequestKey>,
    pub stats: PopulationStats,
    pub births_deaths: Option<BirthsDeaths>,
    pub raster: Option<Arc<Raster>>,
    pub cells: Option<Content>,
    /// Why the generation asked for could not be reached.
    pub limit: Option<Limit>,
    /// The same limit, if it struck while cells were being loaded or edited, so that some are missing.
    pub incomplete: Option<Limit>,
    pub memory: MemoryUse,
    pub stepping_time: Duration,
    pub raster_time: Duration,
}

/// A universe that moves forwards or backwards to whichever generation is requested.
pub struct Simulation {
    pattern: Arc<Pattern>,
    /// All the edits, both those that the universe has passed and those at later generations.
    edits: Edits,
    universe: Universe,
    /// The memory limit. The universe has what is left of it after a request's reservation.
    max_memory: u64,
    /// Whether the universe lacks some cells of its own generation, because loading or editing them
    /// ran into a limit.
    is_incomplete: bool,
    /// The generation of the latest snapshot, unless a later request was cancelled.
    answered: Option<u128>,
}

impl Simulation {
    pub fn new(pattern: Arc<Pattern>, options: engine::Options) -> Result<Simulation, Limit> {
        let universe = Universe::new(&pattern, engine::Options { shades: true, ..options })?;
        Ok(Simulation {
            pattern,
            edits: Edits::default(),
            universe,
            max_memory: options.max_memory,
            is_incomplete: false,
            answered: None,
        })
    }

    pub fn options(&self) -> engine::Options {
        engine::Options { max_memory: self.max_memory, ..self.universe.options }
    }

    /// Goes to the requested generation and takes a snapshot. Returns `None` only if the run is
    /// cancelled.
    pub fn answer(&mut self, request: &Request, control: RunControl<'_>) -> Option<Snapshot> {
        let started = Instant::now();
        self.universe.set_max_memory(self.max_memory.saturating_sub(request.reserved_memory));
        let mut outcome = self.go_to(request, control);
        if request.is_revisit && matches!(outcome, Err(Limit::Memory(_))) {
            self.universe.set_max_memory(self.max_memory.saturating_mul(REVISIT_MEMORY_FACTOR));
            outcome = self.go_to(request, control);
            self.universe.set_max_memory(self.max_memory);
        }
        let limit = outcome.err().map(|limit| limit.of_whole(self.max_memory));
        self.universe.fit_checkpoints();
        let is_cancelled = control.cancel.load(Ordering::Relaxed);
        self.answered = (!is_cancelled).then_some(self.universe.elapsed());
        let moment = Moment { generation: self.answered?, ..request.moment };
        let stepping_time = started.elapsed();
        let stats = self.universe.stats();
        let raster = request.region.map(|region| Arc::new(self.universe.raster(region)));
        let raster_time = started.elapsed() - stepping_time;
        Some(Snapshot {
            moment,
            request_key: Some(request.key()),
            stats,
            births_deaths: request
                .wants_births_deaths
                .then(|| self.universe.births_deaths())
                .flatten(),
            raster,
            cells: request
                .cells_of
                .filter(|_| !self.is_incomplete)
                .map(|area| self.universe.cells_around(area)),
            limit,
            incomplete: limit.filter(|_| self.is_incomplete),
            memory: MemoryUse { limit: self.max_memory, used: self.universe.bytes() },
            stepping_time,
            raster_time,
        })
    }

    fn go_to(&mut self, request: &Request, control: RunControl<'_>) -> Result<(), Limit> {
        let is_valid = self.adopt_changes(request)?;
        let mut target = request.moment.generation;
        if request.give_up {
            target = target.min(self.universe.shades_valid_from());
        }
        if request.keeps_checkpoints {
            self.universe.keep_checkpoints();
        }
        // A step that ended early leaves the shades unfinished. If its generation has already been
        // answered, it is not replayed, or that would happen on every frame.
        if !is_valid || self.answered != Some(target) {
            self.is_incomplete |= !is_valid;
            if self.universe.prepare_to_reach(target, &self.pattern, is_valid)? {
                self.apply_edits()?;
            }
            self.is_incomplete = false;
        }
        while self.universe.elapsed() < target && !control.cancel.load(Ordering::Relaxed) {
            let from = self.universe.elapsed();
            let next_edit = self.edits.next(from);
            // HashLife leaps to the end of a jump, and would leave no checkpoint to step back from.
            let is_jump = request.keeps_checkpoints
                && !request.halt_at_death
                && target - from > 8 * JUMP_TAIL;
            let halt = if is_jump { target - JUMP_TAIL } else { target };
            let end = next_edit.map_or(halt, |next| next.min(halt));
            let progress = |left: &BigUint| (control.progress)(&(left + (target - end)));
            let remaining = &mut BigUint::from(end - from);
            let control = RunControl { progress: &progress, ..control };
            match request.halt_at_death && next_edit.is_none() {
                true if self.universe.is_over() => break,
                true => self.universe.advance(remaining, control)?,
                false => self.universe.advance_fully(remaining, control)?,
            }
            if next_edit == Some(self.universe.elapsed()) {
                self.apply_edits()?;
            }
        }
        Ok(())
    }

    /// Makes the edits of the present generation.
    fn apply_edits(&mut self) -> Result<(), Limit> {
        let outcome = self.universe.apply_edits(self.edits.at(self.universe.elapsed()));
        self.is_incomplete |= outcome.is_err();
        outcome
    }

    /// Adopts the request's pattern and edits, and returns whether the universe's present cells are
    /// still right for them.
    fn adopt_changes(&mut self, request: &Request) -> Result<bool, Limit> {
        if !Arc::ptr_eq(&self.pattern, &request.pattern) {
            self.pattern = request.pattern.clone();
            self.edits = Edits::default();
            // The old cells are dropped first. That frees their memory, and keeps them from being
            // shown as the new pattern's if that is too large to load.
            self.is_incomplete = true;
            self.answered = None;
            self.universe = self.universe.restarted(&self.pattern.without_cells())?;
        }
        let before = std::mem::replace(&mut self.edits, request.edits.clone());
        let Some(changed) = self.edits.first_difference(&before) else {
            return Ok(!self.is_incomplete);
        };
        self.universe.forget_from(changed);
        let present = self.universe.elapsed();
        if changed == present
            && !self.is_incomplete
            && let Some(additions) = self.edits.additions_to(&before, present)
        {
            let outcome = self.universe.apply_edits(additions);
            self.is_incomplete = outcome.is_err();
            return outcome.map(|()| true);
        }
        Ok(changed > present && !self.is_incomplete)
    }
}
