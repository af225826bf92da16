//! Averages the frame rate and the cost of each part of a frame over half a second, so that they can be read.

use std::time::Duration;

use crate::viewer::output::text::count_text;

const WINDOW_SECONDS: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
struct Totals {
    seconds: f64,
    frames: u32,
    generations: f64,
    stepping: Duration,
    raster: Duration,
    drawing: Duration,
}

#[derive(Clone, Debug, Default)]
pub struct FrameStats {
    /// The totals of the half second that is under way.
    running: Totals,
    /// The totals of the last complete half second, which are the ones shown.
    last: Totals,
}

impl FrameStats {
    /// Counts time in which something was moving.
    pub fn tick(&mut self, seconds: f64) {
        if self.running.seconds >= WINDOW_SECONDS {
            self.last = std::mem::take(&mut self.running);
        }
        self.running.seconds += seconds;
    }

    pub fn count_frame(&mut self, drawing_time: Duration) {
        self.running.frames += 1;
        self.running.drawing += drawing_time;
    }

    /// Counts the work that went into one snapshot from the simulation.
    pub fn count_snapshot(&mut self, stepping_time: Duration, raster_time: Duration) {
        self.running.stepping += stepping_time;
        self.running.raster += raster_time;
    }

    pub fn count_generations(&mut self, generations: u128) {
        self.running.generations += generations as f64;
    }

    /// The name and the value of each figure to show.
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
        let mut timing = FrameStats::default();
        assert_eq!(timing.rows(false), [("frames/s", "-".to_owned())]);
        for _ in 0..20 {
            timing.tick(1.0 / 32.0);
            timing.count_frame(Duration::ZERO);
            timing.count_generations(5);
            timing.count_snapshot(Duration::from_millis(3), Duration::ZERO);
        }
        let values: Vec<String> = timing.rows(true).into_iter().map(|(_, value)| value).collect();
        assert_eq!(values, ["32", "160", "3.0 ms", "0.0 ms", "0.0 ms"]);
    }
}
