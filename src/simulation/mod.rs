//! Owns a universe, and answers requests with snapshots.
//!
//! A request says what is wanted rather than what to do, so a newer one simply replaces an older.

mod thread;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub use thread::SimulationThread;

use crate::engine::{self, Census, Limit, Raster, Region, Universe};
use crate::pattern::Pattern;

/// A point in playback. Only the generation matters to the simulation; the rest comes back with the
/// snapshot, to tell which pass through that generation it belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    /// Counted from the pattern as loaded.
    pub generation: u64,
    /// The generations that loops have wound back since the last reset.
    pub looped: u64,
    pub resets: u64,
}

#[derive(Clone, Debug)]
pub struct Request {
    /// Generation 0. It changes only with a reset.
    pub pattern: Arc<Pattern>,
    pub moment: Moment,
    /// Whether to stop short at the generation in which the last cell dies.
    pub halt_at_death: bool,
    pub region: Option<Region>,
}

#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    /// The moment asked for, unless death or a limit came first.
    pub moment: Moment,
    /// The moment and region that were asked for.
    pub asked: Option<(Moment, Option<Region>)>,
    pub census: Census,
    pub raster: Option<Arc<Raster>>,
    /// Why the generation asked for could not be reached.
    pub limit: Option<Limit>,
    pub stepping_time: Duration,
    pub raster_time: Duration,
}

pub struct Simulation {
    pattern: Arc<Pattern>,
    options: engine::Options,
    universe: Box<dyn Universe>,
    /// `None` after a cancelled step, which leaves the shades unfinished.
    generation: Option<u64>,
}

impl Simulation {
    pub fn new(pattern: Arc<Pattern>, options: engine::Options) -> Result<Simulation, Limit> {
        let options = engine::Options { shades: true, ..options };
        let universe = engine::create(&pattern, options)?;
        Ok(Simulation { pattern, options, universe, generation: Some(0) })
    }

    /// Returns `None` only if `cancel` is set.
    pub fn answer(&mut self, request: &Request, cancel: &AtomicBool) -> Option<Snapshot> {
        let started = Instant::now();
        let limit = self.go_to(request, cancel).err();
        let stepping_time = started.elapsed();
        let moment = Moment { generation: self.generation?, ..request.moment };
        let census = self.universe.census();
        let raster = request.region.map(|region| Arc::new(self.universe.raster(region)));
        let raster_time = started.elapsed() - stepping_time;
        Some(Snapshot {
            moment,
            asked: Some((request.moment, request.region)),
            census,
            raster,
            limit,
            stepping_time,
            raster_time,
        })
    }

    fn go_to(&mut self, request: &Request, cancel: &AtomicBool) -> Result<(), Limit> {
        let target = request.moment.generation;
        let mut generation = match self.generation {
            Some(generation)
                if generation <= target && Arc::ptr_eq(&self.pattern, &request.pattern) =>
            {
                generation
            }
            _ => {
                self.universe = engine::create(&request.pattern, self.options)?;
                self.pattern = request.pattern.clone();
                0
            }
        };
        let mut outcome = Ok(());
        while generation < target && outcome.is_ok() {
            if request.halt_at_death && self.universe.is_empty() {
                break;
            }
            match self.universe.advance(target - generation, cancel) {
                Ok(done) => generation += done,
                Err(exhausted) => {
                    generation += exhausted.after;
                    outcome = Err(exhausted.limit);
                }
            }
            if cancel.load(Ordering::Relaxed) {
                self.generation = None;
                return Ok(());
            }
        }
        self.generation = Some(generation);
        outcome
    }
}
