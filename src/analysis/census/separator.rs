//! Takes cells through the steps that separate them, and remembers the result for each cluster.

use glam::I64Vec2;
use rustc_hash::FxHashMap;

use super::clusters::clusters;
use super::islands::{Cluster, IslandFinder};
use super::measure::Measurer;
use super::shape::Shape;
use super::{Object, States, partition};
use crate::analysis::run::{Runner, Stop};
use crate::base::geometry::Cell;
use crate::pattern::{Cells, Content};

/// How long stationary cells are watched at first. The periods of nearly all ash are within it.
const FIRST_WATCH: u64 = 30;

/// The shape of a cluster, and its generation modulo the period of the rule's steps.
type Key = (Shape, u64);

/// What a cluster consists of.
struct Separated {
    /// The generations after which the whole cluster repeats.
    period: u64,
    /// The objects, whose cells are counted from the origin of the cluster's shape.
    objects: Vec<Object>,
}

/// Separates cells into objects, and remembers the shapes that it has met.
pub struct Separator<'a> {
    runner: &'a Runner<'a>,
    finder: IslandFinder<'a>,
    measurer: Measurer<'a>,
    known: FxHashMap<Key, Separated>,
}

impl<'a> Separator<'a> {
    pub fn new(runner: &'a Runner<'a>) -> Separator<'a> {
        Separator {
            runner,
            finder: IslandFinder::new(runner),
            measurer: Measurer::new(runner),
            known: FxHashMap::default(),
        }
    }

    /// Separates `cells`, which are those of `generation`. Alone, they are known to be the same
    /// `period` generations later, but moved by `displacement`.
    pub fn separate(
        &mut self,
        cells: &[(Cell, u8)],
        generation: u64,
        period: u64,
        displacement: I64Vec2,
    ) -> Result<Vec<Object>, Stop> {
        let rule = self.runner.rule();
        let factor = if period.is_multiple_of(self.measurer.rule_period) { 1 } else { 2 };
        let whole = Cluster {
            cells,
            generation,
            period: period.saturating_mul(factor),
            displacement: displacement * factor as i64,
        };
        let objects = if cells.is_empty() {
            Some(Vec::new())
        } else if rule.is_random() || rule.fills_space() {
            None
        } else if displacement == I64Vec2::ZERO {
            self.separate_stationary(whole)?
        } else {
            self.separate_cluster(whole)?
        };
        Ok(objects.unwrap_or_else(|| {
            let (shape, _) = Shape::of(rule, cells);
            vec![Object { cells: cells.to_vec(), period, displacement, shape, ..Object::default() }]
        }))
    }

    /// The common period of many oscillators can be far too long to run. So the cells are watched
    /// only until each cluster has repeated, after which it can reach no new place.
    fn separate_stationary(&mut self, whole: Cluster<'_>) -> Result<Option<Vec<Object>>, Stop> {
        let mut period = whole.period.min(FIRST_WATCH);
        'watch: loop {
            let mut objects = Vec::new();
            for cells in clusters(self.runner, whole.cells, whole.generation, period)? {
                match self.separate_cluster(Cluster { cells: &cells, period, ..whole })? {
                    Some(found) => objects.extend(found),
                    None if period == whole.period => return Ok(None),
                    None => {
                        period = whole.period.min(period.saturating_mul(4));
                        continue 'watch;
                    }
                }
            }
            return Ok(Some(objects));
        }
    }

    /// The objects of `cluster`, or `None` if it does not repeat. If it stays in place, it may
    /// repeat after any number of generations up to its `period`.
    fn separate_cluster(&mut self, cluster: Cluster<'_>) -> Result<Option<Vec<Object>>, Stop> {
        self.runner.spend(cluster.cells.len() as u128)?;
        let (shape, origin) = match self.runner.rule().grid {
            // On a bounded grid, what a shape does depends on where it is.
            Some(_) => (Shape::from_origin(cluster.cells, Cell::ZERO), Cell::ZERO),
            None => Shape::of(self.runner.rule(), cluster.cells),
        };
        let key = (shape, cluster.generation % self.measurer.rule_period);
        if let Some(known) = self.known.get(&key).filter(|known| known.period <= cluster.period) {
            return Ok(Some(moved(&known.objects, origin)));
        }
        let Some(period) = self.period_of(cluster)? else { return Ok(None) };
        let parts = self.parts_of(Cluster { period, ..cluster })?;
        let measured =
            parts.iter().map(|part| self.measurer.measure(part, cluster.generation, period));
        let objects: Option<Vec<Object>> = measured.collect::<Result<_, Stop>>()?;
        if let Some(objects) = &objects {
            self.known.insert(key, Separated { period, objects: moved(objects, -origin) });
        }
        Ok(objects)
    }

    /// The least period of a stationary cluster, or the given period of a moving one.
    fn period_of(&self, cluster: Cluster<'_>) -> Result<Option<u64>, Stop> {
        if cluster.displacement != I64Vec2::ZERO {
            return Ok(Some(cluster.period));
        }
        let first = Cells::of_states(cluster.cells.iter().copied());
        let mut run = self.runner.start(Content::Runs(first.clone()), cluster.generation)?;
        let outline = run.outline();
        for period in 1..=cluster.period {
            run.step()?;
            if period.is_multiple_of(self.measurer.rule_period)
                && run.outline() == outline
                && run.cells()? == first
            {
                return Ok(Some(period));
            }
        }
        Ok(None)
    }

    /// The cells of each object of `cluster`.
    fn parts_of(&self, cluster: Cluster<'_>) -> Result<Vec<States>, Stop> {
        let mut sets = self.finder.islands(cluster)?;
        if (0..cluster.cells.len()).any(|index| sets.root(index) != 0) {
            let contacts = self.finder.contacts(cluster, &mut sets)?;
            partition::join_dependent(self.runner, &mut sets, &contacts)?;
        }
        Ok(sets.group(cluster.cells.iter().copied().enumerate()))
    }
}

fn moved(objects: &[Object], shift: I64Vec2) -> Vec<Object> {
    let mut objects = objects.to_vec();
    for (cell, _) in objects.iter_mut().flat_map(|object| &mut object.cells) {
        *cell += shift;
    }
    objects
}
