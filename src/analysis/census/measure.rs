//! Runs one object alone, to find its period, its displacement and what kind of object it is.

use glam::I64Vec2;

use super::shape::{Orientation, Shape};
use super::torus::Torus;
use super::{Object, States, names};
use crate::analysis::apgcode::ApgcodeEncoder;
use crate::analysis::run::{Runner, Stop};
use crate::base::geometry::Cell;
use crate::pattern::{Cells, Content};

/// What measuring needs to know of the rule, which is found once for all objects.
pub struct Measurer<'a> {
    runner: &'a Runner<'a>,
    /// An encoder that has seen no phase, if objects have apgcodes.
    encoder: Option<ApgcodeEncoder>,
    orientations: Vec<Orientation>,
    is_life: bool,
    /// After how many generations the rule's steps repeat, which is 1 or 2.
    pub rule_period: u64,
}

impl<'a> Measurer<'a> {
    pub fn new(runner: &'a Runner<'a>) -> Measurer<'a> {
        let rule = runner.rule();
        let [even, odd] = rule.phases();
        Measurer {
            runner,
            encoder: rule.grid.is_none().then(|| ApgcodeEncoder::new(rule)).flatten(),
            orientations: Orientation::all_of(rule),
            is_life: rule.is_life(),
            rule_period: if even == odd { 1 } else { 2 },
        }
    }

    /// The object that `cells` are in `generation`, or `None` if they do not repeat within `limit`
    /// generations.
    pub fn measure(
        &self,
        cells: &[(Cell, u8)],
        generation: u64,
        limit: u64,
    ) -> Result<Option<Object>, Stop> {
        let rule = self.runner.rule();
        let first = Cells::of_states(cells.iter().copied());
        let mut run = self.runner.start(Content::Runs(first.clone()), generation)?;
        let mut phase = first.clone();
        let mut states = self.in_one_piece(&phase);
        let (first_shape, first_origin) = Shape::of(rule, &states);
        let mut encoder = self.encoder.clone();
        let mut least = None;
        let mut is_still = true;
        for elapsed in 1..=limit {
            if let Some(encoder) = &mut encoder {
                encoder.add_phase(&phase);
            }
            // Where odd generations have another step, equal cells in them are another object.
            if run.generation.is_multiple_of(self.rule_period) {
                self.keep_least_shape(&mut least, &states)?;
            }
            run.step()?;
            phase = run.cells()?;
            states = self.in_one_piece(&phase);
            is_still &= phase == first;
            if states.len() != cells.len() || !elapsed.is_multiple_of(self.rule_period) {
                continue;
            }
            let (shape, origin) = Shape::of(rule, &states);
            if shape == first_shape
                && let Some(displacement) = self.as_displacement(origin - first_origin)
            {
                let period = if is_still { 1 } else { elapsed };
                let apgcode = encoder.map(|encoder| match period {
                    _ if displacement != I64Vec2::ZERO => encoder.finish('q', period.into()),
                    1 => encoder.finish('s', cells.len() as u128),
                    _ => encoder.finish('p', period.into()),
                });
                let name = apgcode.as_deref().filter(|_| self.is_life).and_then(names::of);
                let shape = least.unwrap_or(shape);
                return Ok(Some(Object {
                    cells: cells.to_vec(),
                    period,
                    displacement,
                    apgcode,
                    shape,
                    name,
                }));
            }
        }
        Ok(None)
    }

    fn in_one_piece(&self, phase: &Cells) -> States {
        let mut states: States = phase.states().collect();
        if let Some(torus) = Torus::of(self.runner.rule()) {
            torus.unwrap(&mut states);
        }
        states
    }

    /// The displacement of cells that have moved by `shift`, or `None` if they cannot go on so
    /// because the grid is not the same everywhere.
    fn as_displacement(&self, shift: I64Vec2) -> Option<I64Vec2> {
        let rule = self.runner.rule();
        match Torus::of(rule) {
            Some(torus) => Some(torus.shortest(shift)),
            None => (rule.grid.is_none() || shift == I64Vec2::ZERO).then_some(shift),
        }
    }

    /// Replaces `least` with any orientation of `states` that comes before it.
    fn keep_least_shape(
        &self,
        least: &mut Option<Shape>,
        states: &[(Cell, u8)],
    ) -> Result<(), Stop> {
        if least.as_ref().is_some_and(|least| least.population() < states.len()) {
            return Ok(());
        }
        for orientation in &self.orientations {
            self.runner.spend(states.len() as u128)?;
            let turned: States =
                states.iter().map(|&(cell, state)| (orientation.apply(cell), state)).collect();
            let (shape, _) = Shape::of(self.runner.rule(), &turned);
            *least = least.take().into_iter().chain([shape]).min();
        }
        Ok(())
    }
}
