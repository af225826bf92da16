//! Runs copies of a pattern, or of any part of it, within one limit on time and work.

use std::sync::atomic::Ordering;
use std::time::Instant;

use num_bigint::BigUint;

use crate::base::geometry::{Cell, Rect};
use crate::engine::{Limit, Options, RunControl, Universe};
use crate::pattern::{Cells, Content, Pattern};
use crate::rule::Rule;

/// The cost of a generation apart from its cells, counted in cells.
const GENERATION_COST: u128 = 200;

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
        Ok(Runner { template, empty, limits, spent: 0.into() })
    }

    pub fn rule(&self) -> &Rule {
        &self.template.rule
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
        self.universe.advance_fully(&mut BigUint::from(1u8), self.runner.limits.control)?;
        self.runner.spend(population.saturating_add(GENERATION_COST))?;
        self.generation += 1;
        Ok(())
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
