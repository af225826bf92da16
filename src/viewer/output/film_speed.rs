//! Chooses how fast a film of a followed pattern plays, where the script does not say.

use super::export_plan;
use crate::viewer::document::Document;
use crate::viewer::playback::speed::Speed;

/// The speeds at which every generation lasts a whole number of frames, at 30 frames a second.
const EVEN_SPEEDS: [u32; 5] = [5, 6, 10, 15, 30];
/// A film takes about this many steps at most, which is 15 seconds at full speed.
const MAX_STEPS: u128 = 900;

/// The speed for a film, or `None` if the one in effect should stay.
pub fn choose(document: &Document) -> Option<Speed> {
    let opening = &document.settings().opening;
    if opening.gps.is_given() || opening.step.is_given() {
        return None;
    }
    match document.analysis().followed()?.period() {
        Some(period) => Some(for_loop(period.into())),
        None => export_plan::generations_to_settle(document).map(for_run),
    }
}

/// The speed at which these `generations` take neither under half a second nor very long.
fn for_run(generations: u128) -> Speed {
    if generations > MAX_STEPS / 2 {
        return Speed { step: generations.div_ceil(MAX_STEPS), ..Speed::NORMAL };
    }
    let gps = EVEN_SPEEDS.into_iter().find(|&gps| u128::from(gps) >= 2 * generations);
    Speed { gps: gps.unwrap_or(30), step: 1 }
}

/// The same for one `period`. The step divides it, or the loop would take several periods.
fn for_loop(period: u128) -> Speed {
    let speed = for_run(period);
    let step = (1..=speed.step).rev().find(|&step| period.is_multiple_of(step));
    Speed { step: step.unwrap_or(1), ..speed }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_loop_is_slowed_and_a_long_one_takes_steps_that_divide_it() {
        assert_eq!(for_loop(4), Speed { gps: 10, step: 1 });
        assert_eq!(for_loop(30), Speed { gps: 30, step: 1 });
        assert_eq!(for_loop(10_000), Speed { gps: 60, step: 10 });
        assert_eq!(for_loop(10_007), Speed { gps: 60, step: 1 });
    }
}
