//! How fast playback runs, and what the speed keys and a script's GPS and STEP do to that.

use crate::script::{Given, Settings, View};
use crate::viewer::action::{Amount, SpeedChange};

const MAX_GPS: u32 = 60;

/// The keys that add to the step stop here, though a script or doubling can set a larger one.
const MAX_STEP: u128 = 50;

/// Doubling stops here, which leaves room for many such steps in a count of generations.
const MAX_DOUBLED_STEP: u128 = 1 << 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed {
    /// The steps in a second, which scripts call GPS.
    pub gps: u32,
    /// The generations in a step.
    pub step: u128,
}

impl Speed {
    pub const NORMAL: Speed = Speed { gps: MAX_GPS, step: 1 };

    /// The speed of a script's `view` when nothing comes before it.
    pub fn of_view(view: &View, settings: &Settings) -> Speed {
        Speed::NORMAL.after_view(view, Speed::NORMAL, !settings.waypoints.is_empty())
    }

    /// This speed, changed by whatever `view` sets. In a script that has waypoints, GPS and STEP
    /// exclude each other, as they do in the web LifeViewer.
    pub fn after_view(self, view: &View, initial: Speed, has_waypoints: bool) -> Speed {
        let gps = view.gps.resolve(self.gps, initial.gps);
        let step = view.step.resolve(self.step, initial.step);
        match (view.gps, view.step) {
            _ if !has_waypoints => Speed { gps, step },
            (Given::No, Given::No) => self,
            (_, Given::No) => Speed { gps, step: 1 },
            (Given::No, _) => Speed { gps: MAX_GPS, step },
            _ => Speed { gps: if step > 1 { MAX_GPS } else { gps }, step },
        }
    }

    pub fn generations_per_second(self) -> f64 {
        f64::from(self.gps) * self.step as f64
    }

    /// Whether several generations pass in every frame.
    pub fn is_many_per_frame(self) -> bool {
        self.step > 1 && self.gps == MAX_GPS
    }

    /// Speeding up raises GPS and then the step, and slowing down lowers them in the other order.
    pub fn change(&mut self, change: SpeedChange) {
        use {Amount::*, SpeedChange::*};
        match change {
            Slower(amount) if self.step > 1 => self.change(SmallerStep(amount)),
            Slower(One) => self.gps = (self.gps - 1).max(1),
            Slower(AllTheWay) => self.gps = 1,
            Faster(amount) if self.gps >= MAX_GPS => self.change(LargerStep(amount)),
            Faster(One) => self.gps += 1,
            Faster(AllTheWay) => self.gps = MAX_GPS,
            SmallerStep(One) => self.step = (self.step - 1).max(1),
            SmallerStep(AllTheWay) => self.step = 1,
            LargerStep(One) => self.step += u128::from(self.step < MAX_STEP),
            LargerStep(AllTheWay) => self.step = self.step.max(MAX_STEP),
            HalveStep => self.step = (self.step / 2).max(1),
            DoubleStep => self.step = self.step.saturating_mul(2).min(MAX_DOUBLED_STEP),
            HalveSpeed if self.step > 1 => self.change(HalveStep),
            HalveSpeed => self.gps = (self.gps / 2).max(1),
            DoubleSpeed if self.gps >= MAX_GPS => self.change(DoubleStep),
            // Doubling and halving pass through the same speeds: 1, 3, 7, 15, 30 and 60.
            DoubleSpeed => self.gps = (2 * self.gps + u32::from(self.gps < 15)).min(MAX_GPS),
            NormalSpeed => *self = Speed::NORMAL,
        }
    }

    /// The speed as the status line shows it.
    pub fn text(self) -> String {
        match self.step {
            1 => format!("{}/s", self.gps),
            _ => format!("{}/s × {}", self.gps, self.step_text()),
        }
    }

    /// The step, written with a power of two where that is shorter.
    pub fn step_text(self) -> String {
        let doublings = self.step.trailing_zeros();
        match self.step >> doublings {
            _ if self.step < 1000 || doublings < 4 => self.step.to_string(),
            1 => format!("2^{doublings}"),
            odd => format!("{odd}×2^{doublings}"),
        }
    }
}
