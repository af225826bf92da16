//! Works out when each of a script's waypoints is reached. While there are waypoints to come, this
//! schedule and not the step decides which generation is shown.

use super::speed::Speed;
use crate::script::{Arrival, Settings};

/// Keeps sixtieths of a second from falling just short of a generation or a waypoint.
const ROUNDING: f64 = 1e-7;

/// The way from one waypoint to the next, in generations and in seconds.
#[derive(Clone, Copy, Debug)]
struct Leg {
    from: u128,
    to: u128,
    seconds: f64,
    speed: Speed,
}

/// How many waypoints have been reached, and the share of the way to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    pub reached: usize,
    pub share: f64,
}

impl Position {
    /// How many legs have been started, which includes the one that is under way.
    pub fn begun(self) -> usize {
        self.reached + usize::from(self.share > 0.0)
    }
}

#[derive(Clone, Debug)]
pub struct Schedule {
    legs: Vec<Leg>,
    initial_speed: Speed,
    position: Position,
    /// The seconds that were left over on reaching a waypoint.
    spare_seconds: f64,
}

impl Schedule {
    pub fn new(settings: &Settings) -> Option<Schedule> {
        let initial_speed = Speed::of_view(&settings.opening, settings);
        let mut reached = 0;
        let mut speed = initial_speed;
        let legs = settings.waypoints.iter().map(|waypoint| {
            speed = speed.after_view(&waypoint.view, initial_speed, true);
            let (to, seconds) = match waypoint.arrival {
                Arrival::AtGeneration(to) => {
                    (to, (to - reached) as f64 / speed.generations_per_second())
                }
                Arrival::AfterSeconds(seconds) => (reached, seconds),
            };
            Leg { from: std::mem::replace(&mut reached, to), to, seconds, speed }
        });
        let legs: Vec<Leg> = legs.collect();
        (!legs.is_empty()).then_some(Schedule {
            legs,
            initial_speed,
            position: Position::default(),
            spare_seconds: 0.0,
        })
    }

    pub fn position(&self) -> Position {
        self.position
    }

    pub fn is_over(&self) -> bool {
        self.position.reached == self.legs.len()
    }

    /// How long all the waypoints take.
    pub fn seconds(&self) -> f64 {
        self.legs.iter().map(|leg| leg.seconds).sum()
    }

    pub fn last_generation(&self) -> u128 {
        self.legs.last().map_or(0, |leg| leg.to)
    }

    /// How long after the start `generation` is first shown.
    pub fn seconds_to(&self, generation: u128) -> f64 {
        let within = self.legs.iter().filter(|leg| leg.from < generation).map(|leg| match leg.to {
            to if to <= generation => leg.seconds,
            to => leg.seconds * (generation - leg.from) as f64 / (to - leg.from) as f64,
        });
        let Speed { gps, step } = self.legs.last().map_or(self.initial_speed, |leg| leg.speed);
        within.sum::<f64>()
            + generation.saturating_sub(self.last_generation()).div_ceil(step) as f64
                / f64::from(gps)
    }

    /// The speed of the leg that is under way, or has just ended.
    pub fn speed(&self) -> Speed {
        self.position.begun().checked_sub(1).map_or(self.initial_speed, |leg| self.legs[leg].speed)
    }

    /// Lets time pass at `speed`, and returns the generation to show, which is at most `limit`. It
    /// halts at each waypoint, so that none is missed.
    pub fn advance(&mut self, seconds: f64, speed: Speed, limit: u128) -> u128 {
        let Position { reached, share } = self.position;
        let leg = self.legs[reached];
        let length = (leg.to - leg.from) as f64;
        // The speed keys work until the next waypoint.
        let pace = if share > 0.0 && length > 0.0 {
            speed.generations_per_second() / leg.speed.generations_per_second()
        } else {
            1.0
        };
        let share =
            share + (seconds + std::mem::take(&mut self.spare_seconds)) * pace / leg.seconds;
        let generation = leg.from.saturating_add((share * length + ROUNDING) as u128).min(leg.to);
        if generation >= limit {
            self.seek(limit);
        } else if share >= 1.0 - ROUNDING / length.max(1.0) {
            self.spare_seconds = ((share - 1.0) * leg.seconds / pace).clamp(0.0, seconds);
            self.position = Position { reached: reached + 1, share: 0.0 };
            return leg.to;
        } else {
            self.position.share = share;
        }
        generation.min(limit)
    }

    /// Goes to the moment at which `generation` is first shown.
    pub fn seek(&mut self, generation: u128) {
        let leg = self.legs.iter().position(|leg| leg.to >= generation);
        self.spare_seconds = 0.0;
        self.position = match leg.map(|index| (index, self.legs[index])) {
            _ if generation == 0 => Position::default(),
            Some((reached, Leg { from, to, .. })) if generation < to => {
                Position { reached, share: (generation - from) as f64 / (to - from) as f64 }
            }
            Some((index, _)) => Position { reached: index + 1, share: 0.0 },
            None => Position { reached: self.legs.len(), share: 0.0 },
        };
    }
}
