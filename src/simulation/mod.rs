//! Owns a universe, and answers requests with snapshots.
//!
//! A request says what is wanted rather than what to do, so a newer one simply replaces an older.

mod staging;
mod thread;

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use num_bigint::BigUint;

pub use staging::{fill, stage};
pub use thread::SimulationThread;

use crate::engine::{self, Census, Limit, Raster, Region, Turnover, Universe, Watch};
use crate::pattern::Pattern;

/// A point in playback. Only the generation matters to the simulation; the rest comes back with the
/// snapshot, to tell which pass through that generation it belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    /// Counted from the pattern as loaded.
    pub generation: u128,
    /// The generations that loops have wound back since the last reset.
    pub looped: u128,
    pub resets: u64,
}

#[derive(Clone, Debug)]
pub struct Request {
    /// Generation 0. It changes only with a reset.
    pub pattern: Arc<Pattern>,
    pub moment: Moment,
    /// Whether to stop short at the generation in which the last cell dies.
    pub halt_at_death: bool,
    /// Whether to stay at whatever generation on the way has been reached.
    pub give_up: bool,
    pub region: Option<Region>,
    pub wants_turnover: bool,
}

/// What tells one request from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Asked {
    pub moment: Moment,
    pub give_up: bool,
    pub region: Option<Region>,
}

impl Request {
    pub fn asked(&self) -> Asked {
        Asked { moment: self.moment, give_up: self.give_up, region: self.region }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    /// The moment asked for, unless death or a limit came first.
    pub moment: Moment,
    pub asked: Option<Asked>,
    pub census: Census,
    pub turnover: Option<Turnover>,
    pub raster: Option<Arc<Raster>>,
    /// Why the generation asked for could not be reached.
    pub limit: Option<Limit>,
    pub stepping_time: Duration,
    pub raster_time: Duration,
}

pub struct Simulation {
    pattern: Arc<Pattern>,
    universe: Universe,
    generation: u128,
    /// Whether a long step was cut short, which leaves the shades unfinished.
    interrupted: bool,
}

impl Simulation {
    pub fn new(pattern: Arc<Pattern>, options: engine::Options) -> Result<Simulation, Limit> {
        let options = engine::Options { shades: true, ..options };
        let universe = Universe::new(&pattern, options)?;
        Ok(Simulation { pattern, universe, generation: 0, interrupted: false })
    }

    /// Returns `None` only if it is cancelled.
    pub fn answer(&mut self, request: &Request, watch: Watch<'_>) -> Option<Snapshot> {
        let started = Instant::now();
        let limit = self.go_to(request, watch).err();
        self.interrupted = watch.cancel.load(Ordering::Relaxed);
        if self.interrupted {
            return None;
        }
        let stepping_time = started.elapsed();
        let moment = Moment { generation: self.generation, ..request.moment };
        let census = self.universe.census();
        let raster = request.region.map(|region| Arc::new(self.universe.raster(region)));
        let raster_time = started.elapsed() - stepping_time;
        Some(Snapshot {
            moment,
            asked: Some(request.asked()),
            census,
            turnover: request.wants_turnover.then(|| self.universe.turnover()).flatten(),
            raster,
            limit,
            stepping_time,
            raster_time,
        })
    }

    fn go_to(&mut self, request: &Request, watch: Watch<'_>) -> Result<(), Limit> {
        let mut target = request.moment.generation;
        if target < self.generation || !Arc::ptr_eq(&self.pattern, &request.pattern) {
            self.universe = self.universe.restarted(&request.pattern)?;
            (self.pattern, self.generation, self.interrupted) = (request.pattern.clone(), 0, false);
        }
        if request.give_up {
            let to_finish_shades = if self.interrupted { engine::SHADE_MEMORY } else { 0 };
            target = target.min(self.generation.saturating_add(to_finish_shades.into()));
        }
        let mut remaining = BigUint::from(target - self.generation);
        let outcome = match request.halt_at_death {
            true if self.universe.is_over() => Ok(()),
            true => self.universe.advance(&mut remaining, watch),
            false => self.universe.advance_fully(&mut remaining, watch),
        };
        self.generation = target - u128::try_from(remaining).unwrap_or_default();
        outcome
    }
}
