//! Decides which generation should be on show, and when.

mod actions;
pub mod schedule;

use crate::script::Settings;
use crate::simulation::Moment;
pub mod speed;

use schedule::Schedule;
use speed::Speed;

/// Keeps sixtieths of a second, even in whole nanoseconds, from falling just short of a step.
const ROUNDING: f64 = 1e-6;

#[derive(Clone, Debug)]
pub struct Playback {
    pub playing: bool,
    pub is_backwards: bool,
    /// Whether there are generations before the first.
    pub is_reversible: bool,
    pub speed: Speed,
    pub stop: Option<u128>,
    pub loop_length: Option<u128>,
    schedule: Option<Schedule>,
    /// Whether the user has left each of those three on.
    pub switches: Switches,
    /// What should be on show. The simulation may not have got there yet.
    pub moment: Moment,
    /// The share of the wait for the next step that has passed.
    phase: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Switches {
    pub stop: bool,
    pub looping: bool,
    pub waypoints: bool,
}

/// Each has its length in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Programme {
    Loop(f64),
    Ending(f64),
}

/// What playback ran into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Landmarks {
    pub stopped: bool,
    pub looped: bool,
}

impl Playback {
    pub fn new(settings: &Settings) -> Playback {
        let speed = Speed::of_view(&settings.opening, settings);
        Playback {
            playing: false,
            is_backwards: false,
            is_reversible: false,
            speed,
            stop: settings.opening.stop.value().flatten(),
            schedule: Schedule::new(settings),
            switches: Switches { stop: true, looping: true, waypoints: true },
            loop_length: settings.loop_length(),
            moment: Moment::default(),
            phase: 0.0,
        }
    }

    /// `None` if there are no waypoints, or they are switched off.
    pub fn schedule(&self) -> Option<&Schedule> {
        self.schedule.as_ref().filter(|_| self.switches.waypoints)
    }

    fn stop(&self) -> Option<u128> {
        self.stop.filter(|_| self.switches.stop)
    }

    fn loop_length(&self) -> Option<u128> {
        self.loop_length.filter(|_| self.switches.looping)
    }

    /// Whether a loop lies ahead.
    pub fn loops(&self) -> bool {
        self.is_scripted()
            && self.loop_length().is_some_and(|length| self.moment.generation <= length)
    }

    /// Whether time runs as a script expects it to.
    fn is_scripted(&self) -> bool {
        !self.is_backwards && !self.moment.is_before
    }

    /// How many of `generations` can be taken without passing STOP or LOOP.
    fn stride(&self, generations: u128) -> u128 {
        let ahead = |mark: u128| mark.checked_sub(self.moment.generation).filter(|&gap| gap > 0);
        [self.stop(), self.loop_length()]
            .into_iter()
            .flatten()
            .filter_map(ahead)
            .fold(generations, u128::min)
    }

    /// The time to move the camera by while `shown` is on screen, in generations.
    pub fn time(&self, shown: Moment) -> f64 {
        let signed = |at: Moment, time: f64| if at.is_before { -time } else { time };
        if shown.resets != self.moment.resets || (shown != self.moment && !self.playing) {
            return signed(shown, shown.generation as f64);
        }
        let whole = (self.moment.looped - shown.looped).saturating_add(self.moment.generation);
        let ahead = match self.is_scripted() {
            true => self.stride(self.speed.step) as f64,
            false => self.speed.step as f64 * if self.is_backwards { -1.0 } else { 1.0 },
        };
        signed(self.moment, whole as f64) + self.phase * ahead
    }

    /// Lets time pass. Until the simulation has `caught_up`, no further step is taken.
    pub fn tick(&mut self, seconds: f64, caught_up: bool) -> Landmarks {
        let mut met = Landmarks::default();
        if !self.playing {
            return met;
        }
        if self.is_scripted() && self.schedule().is_some_and(|schedule| !schedule.is_over()) {
            return if caught_up { self.keep_to_schedule(seconds) } else { met };
        }
        self.phase += seconds * f64::from(self.speed.gps);
        if !caught_up {
            self.phase = self.phase.min(1.0 - 10.0 * ROUNDING);
        }
        while self.playing && self.phase >= 1.0 - ROUNDING {
            self.phase = (self.phase - 1.0).max(0.0);
            let now = self.travel(self.speed.step, self.is_backwards);
            met = Landmarks { stopped: now.stopped, looped: met.looped || now.looped };
        }
        met
    }

    fn keep_to_schedule(&mut self, seconds: f64) -> Landmarks {
        let (shown, limit) =
            (self.moment.generation, self.moment.generation.saturating_add(self.stride(u128::MAX)));
        let Some(schedule) = &mut self.schedule else { return Landmarks::default() };
        let begun = schedule.position().begun();
        let wanted = schedule.advance(seconds, self.speed, limit);
        if schedule.position().begun() != begun {
            self.speed = schedule.speed();
        }
        let landmarks = self.move_on(wanted.saturating_sub(shown));
        if landmarks.looped {
            self.join_schedule();
        }
        landmarks
    }

    /// Brings the waypoints to the generation that is wanted.
    pub fn join_schedule(&mut self) {
        let Some(schedule) = self.schedule.as_mut().filter(|_| self.switches.waypoints) else {
            return;
        };
        let (begun, was_over) = (schedule.position().begun(), schedule.is_over());
        schedule.seek(if self.moment.is_before { 0 } else { self.moment.generation });
        if schedule.position().begun() != begun || (was_over && !schedule.is_over()) {
            self.speed = schedule.speed();
        }
    }

    /// Takes one step of at most `generations`.
    pub fn travel(&mut self, generations: u128, backwards: bool) -> Landmarks {
        let (mut landmarks, moment) = (Landmarks::default(), &mut self.moment);
        match (moment.is_before, backwards) {
            (false, false) => landmarks = self.move_on(generations),
            (true, true) => moment.generation = moment.generation.saturating_add(generations),
            (false, true) if !self.is_reversible && generations >= moment.generation => {
                (moment.generation, self.is_backwards) = (0, false);
                self.halt();
            }
            _ => {
                moment.is_before ^= generations > moment.generation;
                moment.generation = moment.generation.abs_diff(generations);
                moment.is_before &= moment.generation > 0;
            }
        }
        self.join_schedule();
        landmarks
    }

    /// How long playback takes from one generation to a later one.
    fn seconds_between(&self, from: u128, to: u128) -> f64 {
        match self.schedule() {
            Some(schedule) => schedule.seconds_to(to) - schedule.seconds_to(from),
            None => (to - from).div_ceil(self.speed.step) as f64 / f64::from(self.speed.gps),
        }
    }

    /// What the script has playback do from here, if it ever ends or repeats.
    pub fn programme(&self) -> Option<Programme> {
        let (now, length) = (self.moment.generation, self.loop_length().filter(|_| self.loops()));
        let stop =
            self.stop().filter(|&stop| stop > now && length.is_none_or(|length| stop <= length));
        let tour = self.schedule().filter(|schedule| !schedule.is_over());
        match (stop, length, tour) {
            _ if !self.is_scripted() => None,
            (Some(stop), ..) => Some(Programme::Ending(self.seconds_between(now, stop))),
            (_, Some(length), _) => Some(Programme::Loop(self.seconds_between(0, length))),
            (.., tour) => tour.map(|tour| Programme::Ending(tour.seconds() - tour.seconds_to(now))),
        }
    }

    /// The last generation that the script names.
    pub fn last_landmark(&self) -> Option<u128> {
        [self.stop(), self.loop_length(), self.schedule().map(Schedule::last_generation)]
            .into_iter()
            .flatten()
            .max()
    }

    fn move_on(&mut self, generations: u128) -> Landmarks {
        let mut stride = self.stride(generations);
        // This is where a STOP on the loop's own generation left off.
        if self.loop_length() == Some(self.moment.generation) {
            stride = 0;
        }
        self.moment.generation = self.moment.generation.saturating_add(stride);
        let stopped = stride > 0 && self.stop() == Some(self.moment.generation);
        let looped = !stopped && self.loop_length() == Some(self.moment.generation);
        if stopped {
            self.halt();
        }
        if looped {
            self.moment.looped += std::mem::take(&mut self.moment.generation);
        }
        Landmarks { stopped, looped }
    }

    /// Pauses with the camera exactly on the generation shown.
    pub fn halt(&mut self) {
        (self.playing, self.phase) = (false, 0.0);
    }

    /// Pauses at `generation`, whatever lies between.
    pub fn jump_to(&mut self, generation: u128) {
        self.halt();
        self.moment = Moment {
            generation,
            looped: 0,
            resets: self.moment.resets + 1,
            is_before: false,
            ..self.moment
        };
        self.join_schedule();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_snapshot_neither_piles_up_steps_nor_turns_time_back_at_a_loop() {
        let mut playback = Playback {
            playing: true,
            speed: Speed { gps: 1, step: 1 },
            loop_length: Some(2),
            ..Playback::new(&Settings::default())
        };
        playback.tick(1.0, true);
        let shown = playback.moment;
        assert!(playback.tick(1.25, true).looped);
        assert_eq!((playback.moment.generation, playback.time(shown)), (0, 2.25));
        playback.tick(100.0, false);
        assert_eq!(playback.moment.generation, 0);
        assert!((playback.time(shown) - 3.0).abs() < 1e-3);
    }
}
