//! Collects the data for the graph: population, births and deaths against the generation.

use std::sync::Arc;
use std::time::Instant;

use crate::engine::{self, BirthsDeaths, Limit, PopulationStats, RunControl};
use crate::pattern::{Edits, Pattern};
use crate::simulation::{MemoryUse, Moment, Request, Simulation};

/// The counts of one generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub population: u128,
    /// The births and the deaths, or `None` if the pattern is too large to count them.
    pub changes: Option<[u64; 2]>,
}

impl Sample {
    /// Makes a sample. The first generation counts as having no births or deaths.
    pub fn new(
        stats: PopulationStats,
        births_deaths: Option<BirthsDeaths>,
        is_first: bool,
    ) -> Sample {
        let changes =
            births_deaths.map(|births_deaths| [births_deaths.births, births_deaths.deaths]);
        Sample {
            population: stats.population,
            changes: if is_first { Some([0, 0]) } else { changes },
        }
    }
}

/// Samples of evenly spaced generations. The spacing doubles whenever there would be too many.
#[derive(Clone, Debug, Default)]
pub struct Series {
    /// The samples start at generation 0, and are 2^`spacing_level` generations apart.
    pub spacing_level: u32,
    pub samples: Vec<Sample>,
    /// The limit that keeps the series from going any further, if one does.
    pub limit: Option<Limit>,
    /// The memory that the simulation behind the series takes.
    pub bytes: u64,
}

impl Series {
    const MAX_SAMPLES: u128 = 4096;

    /// The generation of the sample at `index`.
    pub fn generation(&self, index: usize) -> u128 {
        (index as u128) << self.spacing_level
    }

    /// The spacing for a series up to `generation`, and how many samples that has.
    fn layout(generation: u128) -> (u32, usize) {
        let level = (generation / Self::MAX_SAMPLES).checked_ilog2().map_or(0, |level| level + 1);
        (level, (generation >> level) as usize + 1)
    }
}

/// Builds the series in a simulation of its own, so that the viewer's steps and jumps leave no gaps
/// in it.
pub struct Grapher {
    options: engine::Options,
    simulation: Option<Simulation>,
    /// The pattern and the edits that the series was computed from.
    subject: Option<(Arc<Pattern>, Edits)>,
    pub series: Series,
}

impl Grapher {
    pub fn new(options: engine::Options) -> Grapher {
        Grapher { options, simulation: None, subject: None, series: Series::default() }
    }

    /// Drops the samples that do not belong in the series up to `request`. Returns whether the
    /// series is unchanged and needs no more samples.
    pub fn trim_to(&mut self, request: &Request) -> bool {
        let (level, count) = Series::layout(request.moment.generation);
        let changed = match self.subject.replace((request.pattern.clone(), request.edits.clone())) {
            Some((pattern, edits))
                if Arc::ptr_eq(&pattern, &request.pattern)
                    && level >= self.series.spacing_level =>
            {
                edits.first_difference(&request.edits)
            }
            _ => Some(0),
        };
        let Series { spacing_level, samples, limit, bytes } = std::mem::take(&mut self.series);
        let had = samples.len();
        let every = 1usize.checked_shl(level.saturating_sub(spacing_level)).unwrap_or(usize::MAX);
        let valid = changed.map_or(count, |changed| {
            count.min(changed.div_ceil(1 << level).try_into().unwrap_or(count))
        });
        self.series = Series {
            spacing_level: level,
            samples: samples.into_iter().step_by(every).take(valid).collect(),
            limit: limit.filter(|_| changed.is_none()),
            bytes,
        };

        self.series.samples.len() == had && (had == count || self.series.limit.is_some())
    }

    /// Frees the simulation while the graph is hidden. The samples are kept.
    pub fn release(&mut self) {
        self.simulation = None;
        self.series.bytes = 0;
        self.series.limit = None;
    }

    /// Adds the samples that are missing, until `deadline`.
    pub fn extend(
        &mut self,
        request: &Request,
        deadline: Option<Instant>,
        control: RunControl<'_>,
    ) {
        let (_, count) = Series::layout(request.moment.generation);
        while self.series.samples.len() < count && self.series.limit.is_none() {
            match self.next_sample(request, control) {
                Ok(Some(sample)) => self.series.samples.push(sample),
                Ok(None) => return,
                Err(limit) => {
                    self.release();
                    self.series.limit = Some(limit);
                }
            }
            if deadline.is_some_and(|deadline| Instant::now() > deadline) {
                return;
            }
        }
    }

    /// Computes the first sample that is missing, or returns `None` if that is cancelled.
    fn next_sample(
        &mut self,
        request: &Request,
        control: RunControl<'_>,
    ) -> Result<Option<Sample>, Limit> {
        let simulation = match &mut self.simulation {
            Some(simulation) => simulation,
            // It starts empty, so that the pattern is loaded within the request's share of memory.
            none => none
                .insert(Simulation::new(Arc::new(request.pattern.without_cells()), self.options)?),
        };
        let generation = self.series.generation(self.series.samples.len());
        let moment = Moment { generation, ..request.moment };
        let next = Request { moment, wants_births_deaths: true, ..request.clone() };
        let Some(found) = simulation.answer(&next, control) else { return Ok(None) };
        let MemoryUse { limit, used } = found.memory;
        self.series.bytes = used;
        match found.limit {
            Some(reached) => Err(reached),
            // The viewer's own universe has grown, and has the first claim on memory.
            None if used.saturating_add(request.reserved_memory) > limit => {
                Err(Limit::Memory(limit))
            }
            None => Ok(Some(Sample::new(found.stats, found.births_deaths, generation == 0))),
        }
    }
}
