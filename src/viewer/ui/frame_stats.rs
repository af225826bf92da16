//! Averages the frame rate and the cost of each stage over half a second, so that they can be read.

use std::time::Duration;

use crate::viewer::output::overlay::count_text;

const WINDOW_SECONDS: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub seconds: f64,
    pub frames: u32,
    pub generations: f64,
    pub stepping: Duration,
    pub raster: Duration,
    pub drawing: Duration,
}

#[derive(Clone, Debug, Default)]
pub struct Timing {
    pub running: Totals,
    last: Totals,
}

impl Timing {
    /// Counts time in which something was moving.
    pub fn tick(&mut self, seconds: f64) {
        if self.running.seconds >= WINDOW_SECONDS {
            self.last = std::mem::take(&mut self.running);
        }
        self.running.seconds += seconds;
    }

    pub fn rows(&self, extended: bool) -> Vec<(&'static str, String)> {
        let Totals { seconds, frames, generations, stepping, raster, drawing } = self.last;
        let measured = |text: String| if frames == 0 { "-".to_owned() } else { text };
        let rate = |count: f64| measured(count_text(&format!("{:.0}", count / seconds)));
        let cost = |total: Duration| {
            measured(format!("{:.1} ms", total.as_secs_f64() * 1e3 / f64::from(frames)))
        };
        let mut rows = vec![("frames/s", rate(frames.into()))];
        if extended {
            rows.extend([
                ("generations/s", rate(generations)),
                ("step", cost(stepping)),
                ("raster", cost(raster)),
                ("draw", cost(drawing)),
            ]);
        }
        rows
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_averages_over_the_last_whole_window() {
        let mut timing = Timing::default();
        assert_eq!(timing.rows(false), [("frames/s", "-".to_owned())]);
        for _ in 0..20 {
            timing.tick(1.0 / 32.0);
            timing.running.frames += 1;
            timing.running.generations += 5.0;
            timing.running.stepping += Duration::from_millis(3);
        }
        let values: Vec<String> = timing.rows(true).into_iter().map(|(_, value)| value).collect();
        assert_eq!(values, ["32", "160", "3.0 ms", "0.0 ms", "0.0 ms"]);
    }
}
