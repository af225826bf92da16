//! Splits cells into parts that each repeat when they are run alone, and works out whether two
//! parts can ever meet. A part may be several objects; the census separates those later.

use glam::{DVec2, I64Vec2};
use rustc_hash::FxHashMap;

use super::clusters::{CellList, area_of, clusters, content_of, joined, moved};
use super::repetition::RepeatDetector;
use crate::analysis::Object;
use crate::analysis::census::Separator;
use crate::analysis::run::{Runner, Stop};
use crate::base::geometry::{Cell, Rect};

/// Pieces of one spaceship, such as the engines of a Cordership, may be this many times further
/// apart than cells that touch.
const MAX_GAP_FACTOR: i64 = 32;

/// How a part repeats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub period: u64,
    pub displacement: I64Vec2,
    /// The corners of a box that moves evenly with the part and holds every phase of it. They count
    /// from the corner of the part's own box.
    pub envelope: [DVec2; 2],
}

impl Motion {
    /// The velocity, in cells a generation.
    pub fn velocity(&self) -> DVec2 {
        self.displacement.as_dvec2() / self.period as f64
    }
}

#[derive(Clone, Debug)]
pub struct Part {
    pub cells: CellList,
    /// The top left corner of the box round the cells.
    pub corner: Cell,
    pub motion: Motion,
}

impl Part {
    pub fn is_moving(&self) -> bool {
        self.motion.displacement != I64Vec2::ZERO
    }

    /// From when until when, in generations from now, the two parts' envelopes are within `gap` of
    /// each other. If they never are, the parts never affect each other.
    pub fn encounter(&self, other: &Part, gap: I64Vec2) -> Option<[f64; 2]> {
        let offset = (other.corner - self.corner).as_dvec2();
        // A box's far corner lies one past its last cell. The small extra allows for rounding.
        let margin = (gap - 1).as_dvec2() + 1e-6 + offset.abs() * 1e-12;
        let nearest = offset + other.motion.envelope[0] - self.motion.envelope[1] - margin;
        let furthest = offset + other.motion.envelope[1] - self.motion.envelope[0] + margin;
        let closing = self.motion.velocity() - other.motion.velocity();
        let mut span = [0.0, f64::INFINITY];
        for axis in 0..2 {
            if closing[axis] != 0.0 {
                let ends = [nearest[axis] / closing[axis], furthest[axis] / closing[axis]];
                span = [ends[0].min(ends[1]).max(span[0]), ends[0].max(ends[1]).min(span[1])];
            } else if nearest[axis] > 0.0 || furthest[axis] < 0.0 {
                return None;
            }
        }
        (span[0] <= span[1]).then_some(span)
    }
}

/// What decides how cells behave alone: their shape, and under some rules whether their place and
/// their generation are odd.
type Shape = (CellList, Cell, bool);

/// Runs cells alone, and remembers the outcome for each shape.
pub struct PartFinder<'a> {
    runner: &'a Runner<'a>,
    /// Each shape's motion, or else the number of generations in which it did not repeat.
    known: FxHashMap<Shape, Result<Motion, u64>>,
}

impl<'a> PartFinder<'a> {
    pub fn new(runner: &'a Runner<'a>) -> PartFinder<'a> {
        PartFinder { runner, known: FxHashMap::default() }
    }

    /// Cells that are further apart than this have no neighbour in common.
    pub fn gap(&self) -> I64Vec2 {
        2 * self.runner.rule().reach()
    }

    /// `cells` as a part, if they repeat alone within `max_period` generations from `generation`.
    pub fn part(
        &mut self,
        cells: &[(Cell, u8)],
        generation: u64,
        max_period: u64,
    ) -> Result<Option<Part>, Stop> {
        let rule = self.runner.rule();
        let corner = area_of(cells).min;
        let parity = if rule.needs_even_origin() { corner & 1 } else { Cell::ZERO };
        let [even, odd] = rule.phases();
        let shape = (moved(cells, -corner), parity, generation % 2 == 1 && even != odd);
        let motion = match self.known.get(&shape) {
            Some(&Ok(motion)) => Ok(motion),
            Some(&Err(tried)) if tried >= max_period => Err(tried),
            _ => {
                let motion = self.run_alone(cells, generation, max_period)?;
                self.known.insert(shape, motion);
                motion
            }
        };
        Ok(motion.ok().map(|motion| Part { cells: cells.to_vec(), corner, motion }))
    }

    fn run_alone(
        &self,
        cells: &[(Cell, u8)],
        generation: u64,
        max_period: u64,
    ) -> Result<Result<Motion, u64>, Stop> {
        let mut run = self.runner.start(content_of(cells), generation)?;
        let mut detector = RepeatDetector::new(&mut run, 8)?;
        let first = area_of(cells);
        // What spreads this far is exploding or has sent out a ship, and will not come back.
        let max_size = 3 * first.size().max_element() + 32 * self.gap().max_element();
        let mut areas = vec![first];
        for _ in 0..max_period {
            run.step()?;
            let (population, area) = run.outline();
            match detector.check(&mut run)? {
                Some(repeat) if repeat.since == generation => {
                    let mut motion = Motion {
                        period: repeat.period,
                        displacement: repeat.displacement,
                        envelope: [DVec2::ZERO; 2],
                    };
                    motion.envelope = envelope(&areas, motion.velocity());
                    return Ok(Ok(motion));
                }
                None if population > 0 && area.size().max_element() <= max_size => areas.push(area),
                _ => return Ok(Err(u64::MAX)),
            }
        }
        Ok(Err(max_period))
    }

    /// Splits `cells` into parts with periods up to `max_period`, or returns `None` if some are left
    /// over. A cluster that does not repeat alone is tried again with ever more distant neighbours.
    pub fn split(
        &mut self,
        cells: &[(Cell, u8)],
        generation: u64,
        max_period: u64,
    ) -> Result<Option<Vec<Part>>, Stop> {
        self.split_at(cells, generation, max_period, MAX_GAP_FACTOR)
    }

    /// Splits `cells` at every gap of `factor` times the least. Each piece is split further if that
    /// works, and is otherwise tried whole.
    fn split_at(
        &mut self,
        cells: &[(Cell, u8)],
        generation: u64,
        max_period: u64,
        factor: i64,
    ) -> Result<Option<Vec<Part>>, Stop> {
        self.runner.spend(cells.len() as u128)?;
        let mut parts = Vec::new();
        for piece in clusters(cells, self.gap() * factor) {
            if factor > 1
                && let Some(smaller) = self.split_at(&piece, generation, max_period, factor / 2)?
            {
                parts.extend(smaller);
            } else if let Some(part) = self.part(&piece, generation, max_period)? {
                parts.push(part);
            } else {
                return Ok(None);
            }
        }
        Ok(Some(parts))
    }

    /// Joins the parts that travel side by side, close enough to affect each other. Returns `None`
    /// if any of those do not repeat together.
    pub fn join_neighbours(
        &mut self,
        mut parts: Vec<Part>,
        generation: u64,
        max_period: u64,
    ) -> Result<Option<Vec<Part>>, Stop> {
        let mut apart: Vec<Part> = Vec::new();
        while let Some(part) = parts.pop() {
            self.runner.spend(apart.len() as u128)?;
            let is_beside = |other: &mut Part| {
                other.motion.velocity() == part.motion.velocity()
                    && other.encounter(&part, self.gap()).is_some()
            };
            let beside: Vec<Part> = apart.extract_if(.., is_beside).collect();
            if beside.is_empty() {
                apart.push(part);
                continue;
            }
            let cells = joined(beside.iter().chain([&part]).map(|part| &part.cells));
            let Some(together) = self.part(&cells, generation, max_period)? else {
                return Ok(None);
            };
            parts.push(together);
        }
        Ok(Some(apart))
    }
}

/// The corners of a box that holds each of `areas`, one a generation, while it moves at `velocity`.
pub fn envelope(areas: &[Rect], velocity: DVec2) -> [DVec2; 2] {
    let mut corners = [DVec2::INFINITY, DVec2::NEG_INFINITY];
    for (elapsed, area) in areas.iter().enumerate() {
        let [min, max] = [area.min, area.max]
            .map(|corner| (corner - areas[0].min).as_dvec2() - velocity * elapsed as f64);
        corners = [corners[0].min(min), corners[1].max(max)];
    }
    corners
}

/// The objects that make up `parts`, which are those of `generation`.
pub fn objects_of(
    parts: &[Part],
    generation: u64,
    separator: &mut Separator<'_>,
) -> Result<Vec<Object>, Stop> {
    let mut objects = Vec::new();
    for Part { cells, motion, .. } in parts {
        objects.extend(separator.separate(
            cells,
            generation,
            motion.period,
            motion.displacement,
        )?);
    }
    Ok(objects)
}
