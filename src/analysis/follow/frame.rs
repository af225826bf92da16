//! Chooses the box to show of a gun, a puffer or an oscillator, and says when its contents repeat.

use glam::{DVec2, I64Vec2};

use super::Start;
use crate::analysis::{Cycle, EdgeMotion, RegularGrowth, Source, gcd};
use crate::base::geometry::{Point, Rect};
use crate::camera::{Camera, Viewport};

/// How many periods' worth of output a frame shows, unless that is very short or very long.
const PERIODS_SHOWN: f64 = 3.0;
/// A source is measured in one phase, and may reach this many cells further in others.
const MARGIN: i64 = 2;
/// A gun that takes more periods than this to start may begin as something much larger.
const MAX_STARTING_PERIODS: u64 = 4;
/// A fit leaves a fifth of the view spare, so its zoom may rise by this factor to a whole number.
const ZOOM_ALLOWANCE: f64 = 1.1;

/// A box of cells that moves at a steady velocity, which may be zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The box in `generation`.
    area: Rect,
    generation: u128,
    period: u64,
    /// How far the box moves in a period.
    displacement: I64Vec2,
    /// The generation from which the pattern behaves regularly.
    starts_at: u128,
    /// The speed of the slowest thing that leaves the box, as seen from the box, if anything does.
    slowest_output: Option<f64>,
}

impl Frame {
    /// The frame round every phase of a still life or an oscillator.
    pub(super) fn round(cycle: &Cycle, start: Start) -> Option<Frame> {
        let cells = start.cells?;
        let estimate = cells.padded((cycle.size - cells.size() + 1) / 2);
        Some(Frame {
            area: cycle.maps.as_ref().map_or(estimate, |maps| maps.period.area),
            generation: start.generation,
            period: cycle.period,
            displacement: I64Vec2::ZERO,
            starts_at: start.generation,
            slowest_output: None,
        })
    }

    /// The frame round a gun or a puffer's engine and some of its output. Returns `None` if the
    /// pattern has no one front to follow.
    pub(super) fn round_source(growth: &RegularGrowth, start: Start) -> Option<Frame> {
        let (source, period) = match growth.source {
            Some(source) => (source, growth.period),
            None => source_from_edges(growth, start.cells?)?,
        };
        let body = match growth.is_gun {
            true => whole_gun(source.area, growth, start),
            false => source.area,
        };
        let body = body.grown(MARGIN);
        let velocity = source.displacement.as_dvec2() / period as f64;
        let outputs = output_velocities(growth, velocity);
        let side = body.size().max_element() as f64;
        // What a puffer leaves is its point of interest, so more of that is shown than of a stream.
        let [shortest, longest] = match growth.is_gun {
            true => [16.0 + side / 4.0, 32.0 + side / 2.0],
            false => [40.0 + side / 2.0, 100.0 + side],
        };
        let area = outputs.iter().fold(body, |area, output| {
            let speed = output.abs().max_element();
            let length = (PERIODS_SHOWN * speed * period as f64).clamp(shortest, longest);
            let shift = (output / speed * length).round().as_i64vec2();
            area.union(Rect::at(body.min + shift, body.size()))
        });
        // The first output and any debris from the start have to leave the view as well.
        let speeds = outputs.iter().chain([&velocity]).map(|velocity| velocity.length());
        Some(Frame {
            area,
            generation: start.after(source.generation),
            period,
            displacement: source.displacement,
            starts_at: start.after(growth.starts_at),
            slowest_output: speeds.filter(|&speed| speed > 0.0).reduce(f64::min),
        })
    }

    pub fn period(&self) -> u64 {
        self.period
    }

    pub fn displacement(&self) -> I64Vec2 {
        self.displacement
    }

    /// The velocity, in cells per generation.
    pub fn velocity(&self) -> DVec2 {
        self.displacement.as_dvec2() / self.period as f64
    }

    pub fn starts_at(&self) -> u128 {
        self.starts_at
    }

    /// Where the box is in `generation`, to the nearest cell.
    pub fn area_at(&self, generation: u128) -> Rect {
        let moved = self.velocity() * (generation as f64 - self.generation as f64);
        Rect::at((Point::from(self.area.min) + (moved + 0.5)).cell(), self.area.size())
    }

    /// The camera of generation 0. Its place and zoom are whole numbers, which look sharper and
    /// which a script can state exactly.
    pub fn camera(&self, viewport: &Viewport, angle: f64) -> Camera {
        let fit = viewport.fit(self.area_at(0), angle);
        let most = (fit.zoom * ZOOM_ALLOWANCE).min(viewport.max_fit_zoom);
        let zoom = if most >= 1.0 { most.floor() } else { most.recip().ceil().recip() };
        let centre =
            if self.slowest_output.is_some() { fit.centre.cell().into() } else { fit.centre };
        Camera { centre, zoom: viewport.limit_zoom(zoom), ..fit }
    }

    /// The generation from which the pattern is known to repeat near its source.
    pub fn regular_from(&self) -> u128 {
        self.starts_at.max(self.generation)
    }

    /// The generations that the slowest output takes to go this many `cells` from the source.
    pub fn generations_to_cross(&self, cells: f64) -> f64 {
        self.slowest_output.map_or(0.0, |speed| cells / speed)
    }
}

/// Widens `active`, the box round what is reacting in one phase, to the gun's still parts too.
fn whole_gun(active: Rect, growth: &RegularGrowth, start: Start) -> Rect {
    let was_a_gun = growth.starts_at <= growth.period.saturating_mul(MAX_STARTING_PERIODS);
    let Some(cells) = start.cells.filter(|_| was_a_gun) else { return active };
    // The edges are moved back to where they were on loading, which leaves out the streams.
    let EdgeMotion { min, max, generations } = growth.edges;
    let [min_moved, max_moved] = [min, max].map(|edge| {
        (edge.as_dvec2() * start.generation as f64 / generations as f64).round().as_i64vec2()
    });
    Rect {
        min: active.min.min(cells.min.saturating_sub(min_moved)),
        max: active.max.max(cells.max.saturating_sub(max_moved)),
    }
}

/// The velocities of what the source makes, as seen from the source, which moves at `velocity`.
fn output_velocities(growth: &RegularGrowth, velocity: DVec2) -> Vec<DVec2> {
    let objects = growth.output.iter().map(|output| &output.object);
    let mut velocities: Vec<DVec2> =
        objects.map(|object| object.displacement.as_dvec2() / object.period as f64).collect();
    if velocities.is_empty() {
        let EdgeMotion { min, max, generations } = growth.edges;
        velocities.extend([min, max].map(|edge| edge.as_dvec2() / generations as f64));
    }
    let relative = velocities.into_iter().map(|output| output - velocity);
    relative.filter(|output| !output.abs_diff_eq(DVec2::ZERO, 1e-9)).collect()
}

/// Takes the first `cells` as the source, and has a puffer's move with its fastest edge. Returns it
/// with the generations in which it moves by its displacement.
fn source_from_edges(growth: &RegularGrowth, cells: Rect) -> Option<(Source, u64)> {
    let source = |displacement| Source { displacement, area: cells, generation: 0 };
    if growth.is_gun {
        return Some((source(I64Vec2::ZERO), growth.period));
    }
    let EdgeMotion { min, max, generations } = growth.edges;
    let fastest = I64Vec2::splat(min.abs().max(max.abs()).max_element());
    let forwards = I64Vec2::select(max.cmpeq(fastest), fastest, I64Vec2::ZERO);
    let backwards = I64Vec2::select(min.cmpeq(-fastest), -fastest, I64Vec2::ZERO);
    // A pattern that grows equally fast in opposite directions has no one front.
    let front = Some(forwards + backwards).filter(|&front| front != I64Vec2::ZERO)?;
    let divisor = gcd(generations, fastest.x.unsigned_abs());
    let step_time = generations / divisor;
    let period = (growth.period / gcd(growth.period, step_time)).checked_mul(step_time)?;
    Some((source(front / divisor as i64 * (period / step_time) as i64), period))
}
