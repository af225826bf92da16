//! When each waypoint is reached. While they last, the clock decides the generation.

use crate::script::{Arrival, Given, Settings, View};

/// Keeps sixtieths of a second from falling just short of a generation or a waypoint.
const ROUNDING: f64 = 1e-7;

/// Steps a second, and generations a step.
pub type Speed = (u32, u128);

pub const NORMAL_SPEED: Speed = (60, 1);

/// The speed after `view`. With waypoints, GPS and STEP exclude each other, as they do on the web.
pub fn speed_after(view: &View, before: Speed, opening: Speed, has_waypoints: bool) -> Speed {
    let (gps, step) =
        (view.gps.resolve(before.0, opening.0), view.step.resolve(before.1, opening.1));
    match (view.gps, view.step) {
        _ if !has_waypoints => (gps, step),
        (Given::No, Given::No) => before,
        (_, Given::No) => (gps, 1),
        (Given::No, _) => (NORMAL_SPEED.0, step),
        _ => (if step > 1 { NORMAL_SPEED.0 } else { gps }, step),
    }
}

/// The speed of a view that nothing comes before.
pub fn speed_of(view: &View, settings: &Settings) -> Speed {
    speed_after(view, NORMAL_SPEED, NORMAL_SPEED, !settings.waypoints.is_empty())
}

/// The way to one waypoint.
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
    /// How many waypoints have been set out for.
    pub fn begun(self) -> usize {
        self.reached + usize::from(self.share > 0.0)
    }
}

#[derive(Clone, Debug)]
pub struct Timetable {
    legs: Vec<Leg>,
    opening_speed: Speed,
    pub position: Position,
    /// The seconds that were left over on reaching a waypoint.
    owed: f64,
}

impl Timetable {
    pub fn new(settings: &Settings) -> Option<Timetable> {
        let opening_speed = speed_of(&settings.opening, settings);
        let (mut reached, mut speed) = (0, opening_speed);
        let legs = settings.waypoints.iter().map(|waypoint| {
            speed = speed_after(&waypoint.view, speed, opening_speed, true);
            let (to, seconds) = match waypoint.arrival {
                Arrival::AtGeneration(to) => (to, (to - reached) as f64 / rate(speed)),
                Arrival::AfterSeconds(seconds) => (reached, seconds),
            };
            Leg { from: std::mem::replace(&mut reached, to), to, seconds, speed }
        });
        let legs: Vec<Leg> = legs.collect();
        (!legs.is_empty()).then_some(Timetable {
            legs,
            opening_speed,
            position: Position::default(),
            owed: 0.0,
        })
    }

    pub fn is_over(&self) -> bool {
        self.position.reached == self.legs.len()
    }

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
        let (gps, step) = self.legs.last().map_or(self.opening_speed, |leg| leg.speed);
        within.sum::<f64>()
            + generation.saturating_sub(self.last_generation()).div_ceil(step) as f64
                / f64::from(gps)
    }

    /// That of the leg under way, or just ended.
    pub fn speed(&self) -> Speed {
        self.position.begun().checked_sub(1).map_or(self.opening_speed, |leg| self.legs[leg].speed)
    }

    /// Lets time pass at `speed`, and returns the generation to show, which is at most `limit`. It
    /// halts at each waypoint, so that none is missed.
    pub fn advance(&mut self, seconds: f64, speed: Speed, limit: u128) -> u128 {
        let Position { reached, share } = self.position;
        let leg = self.legs[reached];
        let length = (leg.to - leg.from) as f64;
        // The speed keys work until the next waypoint.
        let pace = if share > 0.0 && length > 0.0 { rate(speed) / rate(leg.speed) } else { 1.0 };
        let share = share + (seconds + std::mem::take(&mut self.owed)) * pace / leg.seconds;
        let generation = leg.from.saturating_add((share * length + ROUNDING) as u128).min(leg.to);
        if generation >= limit {
            self.seek(limit);
        } else if share >= 1.0 - ROUNDING / length.max(1.0) {
            self.owed = ((share - 1.0) * leg.seconds / pace).clamp(0.0, seconds);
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
        self.owed = 0.0;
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

fn rate((gps, step): Speed) -> f64 {
    f64::from(gps) * step as f64
}
