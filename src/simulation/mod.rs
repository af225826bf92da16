//! Owns a universe, and answers requests with snapshots.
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

use crate::engine::{
    self, BirthsDeaths, Limit, PopulationStats, Raster, Region, RunControl, Universe,
};
use crate::pattern::{Content, Edits, Pattern};

/// A long jump halts this many generations before its end.
const RUN_IN: u128 = 256;

/// A point in playback. Only the generation matters to the simulation; the rest comes back with the
/// snapshot, to tell which pass through that generation it belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    /// Counted from the pattern as loaded.
    pub generation: u128,
    /// The generations that loops have wound back since the last reset.
    pub looped: u128,
    pub resets: u64,
    /// Whether the generation counts backwards from the pattern as loaded, under its rule's reverse.
    pub is_before: bool,
    /// It changes with every edit.
    pub revision: u64,
}

#[derive(Clone, Debug)]
pub struct Request {
    /// Generation 0.
    pub pattern: Arc<Pattern>,
    pub edits: Edits,
    pub moment: Moment,
    /// Whether to stop short at the generation in which the last cell dies.
    pub halt_at_death: bool,
    /// Whether to stay at whatever generation on the way has been reached.
    pub give_up: bool,
    pub region: Option<Region>,
    pub wants_births_deaths: bool,
    pub wants_cells: bool,
    pub keeps_checkpoints: bool,
}

/// What tells one request from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Asked {
    pub moment: Moment,
    pub give_up: bool,
    pub region: Option<Region>,
    pub wants_cells: bool,
    pub wants_births_deaths: bool,
}

impl Request {
    /// For one generation, whatever happens on the way, and nothing but its census.
    pub fn plain(pattern: &Arc<Pattern>, generation: u128) -> Request {
        Request {
            pattern: pattern.clone(),
            edits: Edits::default(),
            moment: Moment { generation, ..Moment::default() },
            halt_at_death: false,
            give_up: false,
            region: None,
            wants_births_deaths: false,
            wants_cells: false,
            keeps_checkpoints: false,
        }
    }

    pub fn asked(&self) -> Asked {
        let Request { moment, give_up, region, wants_cells, wants_births_deaths, .. } = *self;
        Asked { moment, give_up, region, wants_cells, wants_births_deaths }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    /// The moment asked for, unless death or a limit came first.
    pub moment: Moment,
    pub asked: Option<Asked>,
    pub stats: PopulationStats,
    pub births_deaths: Option<BirthsDeaths>,
    pub raster: Option<Arc<Raster>>,
    pub cells: Option<Content>,
    /// Why the generation asked for could not be reached.
    pub limit: Option<Limit>,
    pub stepping_time: Duration,
    pub raster_time: Duration,
}

pub struct Simulation {
    pattern: Arc<Pattern>,
    /// Those that the universe has met on its way, or will meet.
    edits: Edits,
    universe: Universe,
    /// Whether the universe lacks some cells of its own generation, for want of memory.
    is_incomplete: bool,
    /// The generation that was last answered with.
    answered: Option<u128>,
}

impl Simulation {
    pub fn new(pattern: Arc<Pattern>, options: engine::Options) -> Result<Simulation, Limit> {
        let universe = Universe::new(&pattern, engine::Options { shades: true, ..options })?;
        Ok(Simulation {
            pattern,
            edits: Edits::default(),
            universe,
            is_incomplete: false,
            answered: None,
        })
    }

    pub fn options(&self) -> engine::Options {
        self.universe.options
    }

    /// Returns `None` only if it is cancelled.
    pub fn answer(&mut self, request: &Request, control: RunControl<'_>) -> Option<Snapshot> {
        let started = Instant::now();
        let limit = self.go_to(request, control).err();
        let is_cancelled = control.cancel.load(Ordering::Relaxed);
        self.answered = (!is_cancelled).then_some(self.universe.elapsed());
        let moment = Moment { generation: self.answered?, ..request.moment };
        let stepping_time = started.elapsed();
        let stats = self.universe.stats();
        let raster = request.region.map(|region| Arc::new(self.universe.raster(region)));
        let raster_time = started.elapsed() - stepping_time;
        Some(Snapshot {
            moment,
            asked: Some(request.asked()),
            stats,
            births_deaths: request
                .wants_births_deaths
                .then(|| self.universe.births_deaths())
                .flatten(),
            raster,
            cells: (request.wants_cells && !self.is_incomplete).then(|| self.universe.cells()),
            limit,
            stepping_time,
            raster_time,
        })
    }

    fn go_to(&mut self, request: &Request, control: RunControl<'_>) -> Result<(), Limit> {
        let is_whole = self.take_changes(request)?;
        let mut target = request.moment.generation;
        if request.give_up {
            target = target.min(self.universe.good_from());
        }
        if request.keeps_checkpoints {
            self.universe.keep_checkpoints();
        }
        // A step that ended early leaves the shades unfinished, but must not be taken again each frame.
        if !is_whole || self.answered != Some(target) {
            self.is_incomplete |= !is_whole;
            if self.universe.approach(target, &self.pattern, is_whole)? {
                self.apply_edits(0)?;
            }
            self.is_incomplete = false;
        }
        while self.universe.elapsed() < target && !control.cancel.load(Ordering::Relaxed) {
            let from = self.universe.elapsed();
            let next_edit = self.edits.next(from);
            // HashLife leaps to the end of a jump, and would leave no checkpoint to step back from.
            let is_jump =
                request.keeps_checkpoints && !request.halt_at_death && target - from > 8 * RUN_IN;
            let halt = if is_jump { target - RUN_IN } else { target };
            let end = next_edit.map_or(halt, |next| next.min(halt));
            let progress = |left: &BigUint| (control.progress)(&(left + (target - end)));
            let (remaining, control) =
                (&mut BigUint::from(end - from), RunControl { progress: &progress, ..control });
            match request.halt_at_death && next_edit.is_none() {
                true if self.universe.is_over() => break,
                true => self.universe.advance(remaining, control)?,
                false => self.universe.advance_fully(remaining, control)?,
            }
            if next_edit == Some(self.universe.elapsed()) {
                self.apply_edits(0)?;
            }
        }
        Ok(())
    }

    /// Applies the edits of the present generation, but for the first few.
    fn apply_edits(&mut self, skipped: usize) -> Result<(), Limit> {
        let due = &self.edits.at(self.universe.elapsed())[skipped..];
        let outcome = due.iter().try_for_each(|edit| self.universe.apply_edit(edit));
        self.is_incomplete |= outcome.is_err();
        outcome
    }

    /// Takes the request's pattern and edits, and returns whether the universe agrees with them.
    fn take_changes(&mut self, request: &Request) -> Result<bool, Limit> {
        if !Arc::ptr_eq(&self.pattern, &request.pattern) {
            (self.pattern, self.edits) = (request.pattern.clone(), Edits::default());
            // The old cells make way, and must not be shown as the new pattern's if that is too large.
            (self.is_incomplete, self.answered) = (true, None);
            self.universe = self.universe.restarted(&self.pattern.without_cells())?;
        }
        let before = std::mem::replace(&mut self.edits, request.edits.clone());
        let Some(changed) = self.edits.first_difference(&before) else {
            return Ok(!self.is_incomplete);
        };
        self.universe.forget_from(changed);
        let present = self.universe.elapsed();
        let only_adds = self.edits.shared_with(&before) == before.all().len();
        if changed == present && only_adds && !self.is_incomplete {
            return self.apply_edits(before.at(present).len()).map(|()| true);
        }
        Ok(changed > present && !self.is_incomplete)
    }
}
