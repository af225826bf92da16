//! Runs copies of a pattern, or of any part of it, within one limit on time and work.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use num_bigint::BigUint;

use crate::base::geometry::{Cell, Rect};
use crate::engine::{Limit, Options, RunControl, Universe};
use crate::pattern::{Cells, Content, Pattern};
use crate::rule::{Rule, Step};

/// The cost of a generation apart from its cells, counted in cells.
const GENERATION_COST: u128 = 200;

/// A unit of the engine's work, which is about a nanosecond, is counted as this many cells.
const CELLS_PER_WORK: f64 = 0.5;
/// A leap of fewer generations than this is taken a step at a time.
const MIN_LEAP: u64 = 16;
/// During a leap, the deadline is looked at this often.
const DEADLINE_POLL: Duration = Duration::from_millis(5);

/// When a search gives up.
#[derive(Clone, Copy)]
pub struct SearchLimits<'a> {
    pub deadline: Option<Instant>,
    /// The most cells to look at, in all generations together.
    pub cells: u128,
    pub control: RunControl<'a>,
}

/// Why a run ends early.
#[derive(Clone, Copy, Debug)]
pub enum Stop {
    /// The search has had all of its time or work, or has been cancelled.
    LimitReached,
    Limit(Limit),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Stop {
        match limit {
            Limit::TooManyToList => Stop::LimitReached,
            other => Stop::Limit(other),
        }
    }
}

/// Starts runs under one pattern's rule, and counts the work of them all.
pub struct Runner<'a> {
    /// The pattern without its cells.
    template: Pattern,
    /// An empty universe, whose compiled rule every run shares.
    empty: Universe,
    limits: SearchLimits<'a>,
    started: Instant,
    /// The cells that have been looked at so far.
    spent: std::cell::Cell<u128>,
}

impl<'a> Runner<'a> {
    /// Each run may take half of the memory in `options`, so two can be alive at once.
    pub fn new(
        pattern: &Pattern,
        options: Options,
        limits: SearchLimits<'a>,
    ) -> Result<Runner<'a>, Limit> {
        let template = Pattern { comments: Vec::new(), ..pattern.without_cells() };
        let options = Options { shades: false, max_memory: options.max_memory / 2, ..options };
        let empty = Universe::new(&template, options)?;
        Ok(Runner { template, empty, limits, started: Instant::now(), spent: 0.into() })
    }

    pub fn rule(&self) -> &Rule {
        &self.template.rule
    }

    /// The step that leads from `generation` of the pattern to the next.
    pub fn step_from(&self, generation: u64) -> &Step {
        self.rule().phases()[usize::from(self.template.generation.bit(0) != (generation % 2 == 1))]
    }

    /// Starts a run of `cells`, taken to be in `generation` of the pattern. Some rules differ
    /// between odd and even generations, so that matters.
    pub fn start(&self, cells: Content, generation: u64) -> Result<Run<'_>, Stop> {
        let first = &self.template.generation + generation;
        let pattern = Pattern { cells, generation: first, ..self.template.without_cells() };
        Ok(Run { universe: self.empty.restarted(&pattern)?, generation, runner: self })
    }

    /// Counts work on this many cells, and fails if the search has reached its limits.
    pub fn spend(&self, cells: u128) -> Result<(), Stop> {
        self.spent.set(self.spent.get().saturating_add(cells));
        let is_over = self.spent.get() > self.limits.cells
            || self.limits.control.cancel.load(Ordering::Relaxed)
            || self.limits.deadline.is_some_and(|deadline| Instant::now() > deadline);
        if is_over { Err(Stop::LimitReached) } else { Ok(()) }
    }

    /// The memory limit of the whole search.
    pub fn max_memory(&self) -> u64 {
        2 * self.empty.options.max_memory
    }

    /// How much of its time or its work the search has used, from 0 to 1.
    pub fn share_used(&self) -> f64 {
        let of_time = self.limits.deadline.map_or(0.0, |deadline| {
            self.started.elapsed().div_duration_f64(deadline - self.started)
        });
        of_time.max(self.spent.get() as f64 / self.limits.cells as f64)
    }

    /// Starts counting the work from zero, for measuring what a search has found. A deadline stays.
    pub fn renew(&self) {
        self.spent.set(0);
    }
}

/// Some cells that are stepped a generation at a time.
pub struct Run<'a> {
    pub universe: Universe,
    /// The generation that the cells are in, counted from the pattern that is being identified.
    pub generation: u64,
    runner: &'a Runner<'a>,
}

impl Run<'_> {
    pub fn step(&mut self) -> Result<(), Stop> {
        let population = self.universe.stats().population;
        let mut remaining = BigUint::from(1u8);
        self.universe.advance_fully(&mut remaining, self.runner.limits.control)?;
        // A cancelled step leaves the cells as they were.
        self.generation += u64::from(remaining == BigUint::ZERO);
        self.runner.spend(population.saturating_add(GENERATION_COST))
    }

    /// Goes on by `generations` as fast as the engines can, or to the one in which the last cell dies.
    pub fn leap(&mut self, generations: u64) -> Result<(), Stop> {
        let end = self.generation + generations;
        if generations < MIN_LEAP {
            while self.generation < end && !self.universe.is_over() {
                self.step()?;
            }
            return Ok(());
        }
        let SearchLimits { deadline, control, .. } = self.runner.limits;
        let cancel = &AtomicBool::new(false);
        std::thread::scope(|scope| {
            // One stride of HashLife can take any time, so another thread has to stop it.
            let (_keep_waiting, finished) = mpsc::channel::<()>();
            let external = control.cancel;
            scope.spawn(move || {
                while finished.recv_timeout(DEADLINE_POLL) == Err(RecvTimeoutError::Timeout) {
                    let is_late = deadline.is_some_and(|deadline| Instant::now() > deadline);
                    cancel.store(is_late || external.load(Ordering::Relaxed), Ordering::Relaxed);
                }
            });
            // With no deadline, only work ends a leap, and that is counted between growing parts.
            let mut part = if deadline.is_some() { generations } else { 4 * MIN_LEAP };
            while self.generation < end && !self.universe.is_over() {
                let asked = part.min(end - self.generation);
                let mut remaining = BigUint::from(asked);
                let work_before = self.universe.work;
                let outcome = self.universe.advance(&mut remaining, RunControl::for_cancel(cancel));
                self.generation += asked - u64::try_from(remaining).unwrap_or(asked);
                outcome?;
                self.runner
                    .spend(((self.universe.work - work_before) as f64 * CELLS_PER_WORK) as u128)?;
                part = part.saturating_mul(2);
            }
            Ok(())
        })
    }

    /// Every cell with its state, in reading order, however many there are.
    pub fn list(&self) -> Vec<(Cell, u8)> {
        self.universe.cells().within(Rect::EVERYWHERE).states().collect()
    }

    pub fn cells(&self) -> Result<Cells, Stop> {
        Ok(self.universe.cells_within(Rect::EVERYWHERE)?)
    }

    /// The population and the bounding box, which are quick to compare. With no cells the box is empty.
    pub fn outline(&mut self) -> (u128, Rect) {
        let stats = self.universe.stats();
        (stats.population, stats.live.unwrap_or(Rect::at(Cell::ZERO, Cell::ZERO)))
    }
}
