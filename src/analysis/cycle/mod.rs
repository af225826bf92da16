//! Measures a still life, an oscillator or a spaceship over one period.
//!
//! It takes one pass, and keeps only three phases at a time: the first and the latest two.

mod activity;
mod code_length;
mod figures;
mod histories;
mod phase;
mod symmetry;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use glam::I64Vec2;

pub use figures::{Figures, Mod, RotorAndStator, Spread};

use super::Cycle;
use super::run::{Run, Stop};
use crate::theme::has_dying_states;
use activity::Activity;
use code_length::ShortestCode;
use phase::Phase;
use symmetry::ModSearch;

/// Measures the cycle that begins in the generation of `run`, whose period and shift are known.
pub fn measure(mut run: Run<'_>, period: u64, shift: I64Vec2) -> Result<Cycle, Stop> {
    let rule = run.universe.rule().clone();
    let settles = run.generation;
    let is_oscillator = shift == I64Vec2::ZERO && period > 1;
    let max_memory = run.universe.options.max_memory;
    let first = Phase::of(&mut run)?;
    let mut activity = is_oscillator.then(|| Activity::new(&first, &rule, period, max_memory));
    let mut mod_search = ModSearch::new(&first, &rule, period);
    let mut code = ShortestCode::new(&rule);
    let mut population = Spread::default();
    let mut alive = Spread::default();
    let mut changes = Spread::default();
    let mut alive_changes = Spread::default();
    let mut size = I64Vec2::ZERO;
    let mut all_phases = first.bounds;

    let mut phase = first.clone();
    for generation in 1..=period {
        population.add(phase.population);
        alive.add(if has_dying_states(&rule) { phase.in_state_one() } else { phase.population });
        size = size.max(phase.bounds.size());
        all_phases = all_phases.union(phase.bounds);
        code.consider(&phase);

        run.step()?;
        let before = std::mem::replace(&mut phase, Phase::of(&mut run)?);
        let mut changed = 0;
        let mut alive_changed = 0;
        before.for_each_change(&phase, |change| {
            let count = u64::from(change.cells.population());
            changed += count;
            alive_changed += if has_dying_states(&rule) { change.of_state_one() } else { count };
            if let Some(activity) = &mut activity {
                activity.record(change);
            }
        });
        changes.add(changed);
        alive_changes.add(alive_changed);
        mod_search.consider(&phase, generation);
        if let Some(activity) = &mut activity {
            activity.end_generation();
        }
    }

    // Under a rule that alternates, the search gives even a still life an even period.
    let is_still = changes.max == 0;
    let period = if is_still { 1 } else { period };
    let activity = activity.filter(|_| !is_still);
    let apgcode = match period {
        _ if shift != I64Vec2::ZERO => code.finish('q', period),
        1 => code.finish('s', first.population),
        _ => code.finish('p', period),
    };
    let figures = Figures {
        modulus: mod_search.finish().filter(|_| !is_still),
        alive,
        heat: (!is_still).then_some(alive_changes),
        extent: if shift == I64Vec2::ZERO { all_phases.size() } else { size },
        active: activity.as_ref().and_then(Activity::rotor_and_stator),
    };
    Ok(Cycle {
        settles,
        period,
        displacement: shift,
        population: [population.min, population.max],
        size,
        heat: changes.mean(),
        apgcode,
        figures: Box::new(figures),
        maps: activity.and_then(|activity| activity.maps(all_phases)).map(Arc::new),
        final_population: first.population,
        census: None,
    })
}
