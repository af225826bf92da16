//! Estimates how fast a pattern grows from its population at widely spaced generations.

use crate::analysis::Growth;

/// Growth must have been steady over this many doublings of the generation.
const DOUBLINGS: usize = 4;
/// A methuselah can grow steadily for a while, but not to this many times its population.
const MIN_GROWTH_FACTOR: f64 = 12.0;
/// Beyond this generation, any growth that has never paused counts, however slow it is.
const LONG_RUN: u64 = 1 << 24;
/// The orders of the single doublings may differ from their mean by this much.
const MAX_SPREAD: f64 = 0.45;

/// `samples` are generations with their populations, in order.
pub fn estimate(samples: &[(u64, u128)]) -> Option<Growth> {
    let &(checked_to, _) = samples.last()?;
    let mut spaced: Vec<(f64, f64)> = Vec::new();
    for &(generation, population) in samples.iter().rev().filter(|(generation, _)| *generation > 0)
    {
        if spaced.last().is_none_or(|&(later, _)| 1.9 * generation as f64 <= later) {
            spaced.push((generation as f64, population as f64));
        }
    }
    let spaced = spaced.get(..=DOUBLINGS)?;
    let order_between = |later: (f64, f64), earlier: (f64, f64)| {
        (later.1 / earlier.1).ln() / (later.0 / earlier.0).ln()
    };
    let overall = order_between(spaced[0], spaced[DOUBLINGS]);
    let is_steady = spaced.windows(2).all(|pair| {
        let order = order_between(pair[0], pair[1]);
        order > 0.0 && (order - overall).abs() <= MAX_SPREAD
    });
    let is_enough =
        spaced[0].1 >= MIN_GROWTH_FACTOR * spaced[DOUBLINGS].1 || checked_to >= LONG_RUN;
    // The population that the pattern started with matters least in the latest doublings.
    let order = (order_between(spaced[0], spaced[2]) * 10.0).round() / 10.0;
    (is_steady && is_enough).then_some(Growth { order, period: None, checked_to })
}
