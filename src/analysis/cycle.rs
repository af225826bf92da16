//! Measures a still life, an oscillator or a spaceship over one period.

use glam::I64Vec2;

use super::Cycle;
use super::apgcode::ApgcodeEncoder;
use super::run::{Run, Stop};
use crate::pattern::Cells;

/// Measures the cycle that begins in the generation of `run`, whose period and shift are known.
pub fn measure(mut run: Run<'_>, period: u64, shift: I64Vec2) -> Result<Cycle, Stop> {
    let mut encoder = ApgcodeEncoder::new(run.universe.rule());
    let settles = run.generation;
    let mut population = [u64::MAX, 0];
    let mut size = I64Vec2::ZERO;
    let mut changes = 0;
    let mut cells = run.cells()?;
    let final_population = cells.population();
    for _ in 0..period {
        population = [population[0].min(cells.population()), population[1].max(cells.population())];
        size = size.max(run.outline().1.size());
        if let Some(encoder) = &mut encoder {
            encoder.add_phase(&cells);
        }
        run.step()?;
        let before = std::mem::replace(&mut cells, run.cells()?);
        changes += differences(&before, &cells);
    }
    let period = if changes == 0 { 1 } else { period };
    let apgcode = encoder.map(|encoder| match period {
        _ if shift != I64Vec2::ZERO => encoder.finish('q', period.into()),
        1 => encoder.finish('s', population[0].into()),
        _ => encoder.finish('p', period.into()),
    });
    Ok(Cycle {
        settles,
        period,
        displacement: shift,
        population,
        size,
        heat: changes as f64 / period as f64,
        apgcode,
        maps: None,
        final_population,
        census: None,
    })
}

/// How many cells have different states in `before` and `after`.
fn differences(before: &Cells, after: &Cells) -> u64 {
    let mut later = after.states().peekable();
    let mut count = 0;
    for (cell, state) in before.states() {
        while later.next_if(|(other, _)| (other.y, other.x) < (cell.y, cell.x)).is_some() {
            count += 1;
        }
        count += u64::from(later.next_if(|(other, _)| *other == cell) != Some((cell, state)));
    }
    count + later.count() as u64
}
