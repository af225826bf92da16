//! The search's main run. It logs the population, notices death and repetition, and keeps a few
//! earlier generations so that the start of whatever is found can be looked for afterwards.

use super::clusters::CellList;
use super::populations::{PopulationLog, Trend};
use super::repetition::{Repeat, RepeatDetector};
use crate::analysis::Progress;
use crate::analysis::run::{Run, Runner, Stop};
use crate::pattern::Content;

/// Brent's method first remembers another generation after this many.
const FIRST_WAIT: u64 = 64;
const MAX_LOGGED_GENERATIONS: u64 = 1 << 22;
/// Looking at a pattern's cells takes about this many bytes for each.
const BYTES_PER_EXAMINED_CELL: u128 = 256;
/// Looking at more cells than this takes longer than any search has.
const MAX_EXAMINED_CELLS: u128 = 1 << 21;

/// Why the main run has ended.
pub enum Ending {
    /// No cell is left in this generation.
    Died(u64),
    Repeats(Repeat),
    Stopped(Stop),
}

impl From<Stop> for Ending {
    fn from(stop: Stop) -> Ending {
        Ending::Stopped(stop)
    }
}

/// An earlier generation, from which a run can start again.
struct Milestone {
    generation: u64,
    cells: Content,
}

pub struct Observer<'a> {
    runner: &'a Runner<'a>,
    run: Run<'a>,
    log: PopulationLog,
    /// It is `None` for a pattern with too many cells to list.
    detector: Option<RepeatDetector>,
    /// The first generation, and some later ones in order.
    milestones: Vec<Milestone>,
}

impl<'a> Observer<'a> {
    pub fn new(runner: &'a Runner<'a>, cells: Content) -> Result<Observer<'a>, Stop> {
        let max_logged = MAX_LOGGED_GENERATIONS.min(runner.max_memory() / 256).max(1024);
        let mut observer = Observer {
            runner,
            run: runner.start(cells.clone(), 0)?,
            log: PopulationLog::new(max_logged as usize),
            detector: None,
            milestones: vec![Milestone { generation: 0, cells }],
        };
        observer.start_watching();
        Ok(observer)
    }

    /// Starts the log and the search for repetition afresh, from the present generation.
    fn start_watching(&mut self) {
        self.log.restart(self.run.generation);
        self.log.push(self.run.outline().0);
        self.detector = RepeatDetector::new(&mut self.run, FIRST_WAIT).ok();
    }

    pub fn generation(&self) -> u64 {
        self.run.generation
    }

    pub fn population(&mut self) -> u128 {
        self.run.outline().0
    }

    pub fn size(&mut self) -> glam::I64Vec2 {
        self.run.outline().1.size()
    }

    pub fn progress(&mut self) -> Progress {
        Progress { generations: self.generation(), outline: Some((self.population(), self.size())) }
    }

    pub fn log(&self) -> &PopulationLog {
        &self.log
    }

    /// The present cells, unless there are too many to examine.
    pub fn cells(&mut self) -> Result<Option<CellList>, Stop> {
        let population = self.population();
        let max_cells = u128::from(self.runner.max_memory()) / BYTES_PER_EXAMINED_CELL;
        if population > max_cells.min(MAX_EXAMINED_CELLS) {
            return Ok(None);
        }
        self.runner.spend(population)?;
        Ok(Some(self.run.list()))
    }

    /// The longer side of the bounding box at the first milestone from `generation` on.
    pub fn diameter_at(&mut self, generation: u64) -> i64 {
        let milestone = self.milestones.iter().find(|kept| kept.generation >= generation);
        let size = milestone.and_then(|kept| kept.cells.bounds()).map(|area| area.size());
        size.unwrap_or_else(|| self.size()).max_element()
    }

    /// Steps to `generation`, looking at every generation on the way.
    pub fn watch_until(&mut self, generation: u64) -> Result<(), Ending> {
        loop {
            if self.run.universe.is_over() {
                return Err(Ending::Died(self.run.generation));
            }
            if self.run.generation >= generation {
                return Ok(());
            }
            self.run.step()?;
            self.log.push(self.run.outline().0);
            match self.detector.as_mut().map(|detector| detector.check(&mut self.run)) {
                Some(Ok(Some(repeat))) => return Err(Ending::Repeats(repeat)),
                Some(Err(_)) => self.detector = None,
                _ => {}
            }
        }
    }

    /// Keeps the present generation. If that takes too much memory, the earliest ones are dropped.
    pub fn add_milestone(&mut self) {
        self.milestones
            .push(Milestone { generation: self.run.generation, cells: self.run.universe.cells() });
        let bytes =
            |kept: &[Milestone]| kept[1..].iter().map(|kept| kept.cells.bytes()).sum::<u64>();
        while bytes(&self.milestones) > self.runner.max_memory() / 8 {
            self.milestones.remove(1);
        }
    }

    /// Goes on by `generations` without looking at them, which HashLife may do at once.
    pub fn leap(&mut self, generations: u64) -> Result<(), Ending> {
        self.add_milestone();
        self.run.leap(generations)?;
        self.start_watching();
        self.watch_until(self.run.generation)
    }

    /// Leaps to `generation` or a little further, a whole number of `stride`s at a time, as long as
    /// the population keeps to `trend`. Returns whether it did. If not, it stops just before the change.
    pub fn follow_trend(
        &mut self,
        trend: Trend,
        stride: u64,
        generation: u64,
    ) -> Result<bool, Ending> {
        self.add_milestone();
        let from = self.run.generation;
        let population = self.population() as i128;
        let mut strides = (from / stride).max(1);
        let mut has_held = true;
        while self.run.generation < generation && strides > 0 {
            strides = strides.min((generation - self.run.generation).div_ceil(stride));
            let before =
                Milestone { generation: self.run.generation, cells: self.run.universe.cells() };
            self.run.leap(strides * stride)?;
            let periods = i128::from((self.run.generation - from) / trend.period);
            if self.population() as i128 != population + periods * i128::from(trend.growth) {
                self.run = self.runner.start(before.cells, before.generation)?;
                has_held = false;
            }
            strides = if has_held { strides.saturating_mul(4) } else { strides / 2 };
        }
        self.start_watching();
        Ok(has_held)
    }

    /// A new run at `generation`, which the main run has passed.
    pub fn replay_to(&self, generation: u64) -> Result<Run<'a>, Stop> {
        let index = self.milestones.partition_point(|kept| kept.generation <= generation) - 1;
        let milestone = &self.milestones[index];
        let mut run = self.runner.start(milestone.cells.clone(), milestone.generation)?;
        run.leap(generation - milestone.generation)?;
        Ok(run)
    }

    /// A run at the first generation that has a property which, once true, stays true, and which is
    /// true of the main run's present generation. That is not before `earliest`, which is tried first.
    pub fn first_where(
        &self,
        earliest: u64,
        mut is_true: impl FnMut(&mut Run<'a>) -> Result<bool, Stop>,
    ) -> Result<Run<'a>, Stop> {
        let mut run = self.replay_to(earliest)?;
        if is_true(&mut run)? {
            return Ok(run);
        }
        let mut known_true = self.run.generation;
        // The milestones narrow it down first, since they need no replaying.
        let mut between =
            &self.milestones[self.milestones.partition_point(|kept| kept.generation <= earliest)..];
        while let (before, [middle, after @ ..]) = between.split_at(between.len() / 2) {
            let mut there = self.runner.start(middle.cells.clone(), middle.generation)?;
            if is_true(&mut there)? {
                known_true = middle.generation;
                between = before;
            } else {
                run = there;
                between = after;
            }
        }
        // The stride doubles until it goes too far, and is then halved.
        let mut stride = 1;
        loop {
            let from = run.generation;
            let cells = run.universe.cells();
            run.leap(stride.min((known_true - from).div_ceil(2)))?;
            if run.generation == known_true || is_true(&mut run)? {
                if run.generation == from + 1 {
                    return Ok(run);
                }
                known_true = run.generation;
                run = self.runner.start(cells, from)?;
            }
            stride = stride.saturating_mul(2);
        }
    }

    /// A generation before which the population is known not to have repeated with `period`.
    pub fn earliest_periodic(&self, period: u64) -> u64 {
        Some(self.log.periodic_since(period)).filter(|&since| since > self.log.first()).unwrap_or(0)
    }
}
