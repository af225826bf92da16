//! Decides when `--engine auto` tries HashLife, and when it gives it up.
//!
//! The tile engine's cost is steady, so what remains of a run can be foreseen. HashLife's cannot: it
//! starts slower, and then may become millions of times faster. So HashLife is given credit, a small
//! share of the foreseen cost. It earns what the tiles would have spent on each generation that it
//! does, pays for its own work, and loses its turn when the credit runs out.
//!
//! Work is counted, not timed, so the same input always takes the same course.

use super::Work;

const MILLISECOND: f64 = 1e6;

/// All failed trials together may cost this share of a run.
const STAKE: f64 = 1.0 / 32.0;

/// In the viewer, a step of more generations than the E key gives, that takes this much of a frame,
/// is foreseen to be followed by ten seconds' worth of others.
const LARGE_STEP: f64 = 50.0;
const SLOW_STEP: f64 = 6.0 * MILLISECOND;

#[derive(Debug, Default)]
pub struct EngineSelector {
    /// A shorter run than this is left to the tiles.
    worth_trying: f64,
    /// The tiles' work a generation, when last known.
    tile_rate: f64,
    tile_work: f64,
    tile_generations: f64,
    /// The generations and the rate at two earlier times, the first of them at most half way here.
    earlier: [(f64, f64); 2],
    /// The sizes of the latest steps, the one under way first.
    steps: [f64; 5],
    /// The tiles' work after which the next trial may come.
    next_trial: f64,
    lost: f64,
    /// What HashLife was given at the start of its turn, and what it has now.
    stake: f64,
    credit: f64,
    earned: f64,
    spent: f64,
}

impl EngineSelector {
    /// The tiles keep longer trails than HashLife can, so with `shades` they are given up later.
    pub fn new(shades: bool) -> EngineSelector {
        EngineSelector {
            worth_trying: if shades { 100.0 } else { 10.0 } * MILLISECOND,
            ..EngineSelector::default()
        }
    }

    pub fn note_step(&mut self, generations: f64) {
        self.steps.rotate_right(1);
        self.steps[0] = generations;
    }

    pub fn note_tiles(&mut self, generations: f64, work: Work) {
        self.tile_rate = work as f64 / generations.max(1.0);
        self.tile_work += work as f64;
        self.tile_generations += generations;
        if self.tile_generations >= 2.0 * self.earlier[1].0 {
            self.earlier = [self.earlier[1], (self.tile_generations, self.tile_rate)];
        }
    }

    /// The tiles' work on `remaining` generations, if their rate goes on growing or falling as the
    /// same power of time: 1 for a gun, 2 for a space filler, and below 0 for a soup that settles.
    fn forecast(&self, remaining: f64) -> f64 {
        let (then, rate_then) = self.earlier[0];
        if then == 0.0 || remaining < self.tile_generations {
            return self.tile_rate * remaining;
        }
        let power =
            (self.tile_rate / rate_then).log(self.tile_generations / then).clamp(-0.5, 2.0) + 1.0;
        let growth = (1.0 + remaining / self.tile_generations).powf(power) - 1.0;
        self.tile_rate * self.tile_generations * growth / power
    }

    /// Whether HashLife gets a turn now, when moving the cells to it costs `setup`.
    pub fn starts_trial(&mut self, remaining: f64, setup: Work) -> bool {
        let step = self.steps.into_iter().fold(f64::MAX, f64::min);
        let is_playing_slowly = step > LARGE_STEP && self.tile_rate * step > SLOW_STEP;
        let foreseen =
            self.forecast(remaining + if is_playing_slowly { 600.0 * step } else { 0.0 });
        // The tiles may speed up as a pattern settles, so a vast forecast is not taken at its word.
        let most = (8.0 * self.tile_work).max((foreseen / 256.0).min(50.0 * MILLISECOND));
        let stake = ((self.tile_work + foreseen) * STAKE - self.lost).min(most);
        if foreseen < self.worth_trying
            || self.tile_work < self.next_trial
            || stake < 2.0 * setup as f64
        {
            return false;
        }
        self.start_turn(stake);
        self.credit -= setup as f64;
        true
    }

    /// Gives HashLife the first turn, on a pattern that the tiles have not been tried on.
    pub fn start_with_hashlife(&mut self) {
        self.start_turn(self.worth_trying);
    }

    fn start_turn(&mut self, stake: f64) {
        (self.stake, self.credit, self.earned, self.spent) = (stake, stake, 0.0, 0.0);
    }

    /// The most that HashLife may spend on a stride of `generations`.
    pub fn budget(&self, generations: f64) -> Work {
        (self.credit + self.tile_rate * generations) as Work
    }

    pub fn note_hashlife(&mut self, generations: f64, work: Work) {
        let earning = (self.tile_rate * generations).min(f64::MAX / 4.0);
        self.earned = (self.earned + earning).min(f64::MAX / 4.0);
        self.spent += work as f64;
        // Savings are capped, so that a pattern that turns to chaos is soon noticed.
        let cap = self.credit.max(self.stake) + work as f64;
        self.credit = (self.credit + earning - work as f64).min(cap);
    }

    /// Whether HashLife has got far enough that its generations are worth keeping.
    pub fn has_proved_itself(&self) -> bool {
        self.earned > self.stake
    }

    /// Whether HashLife has so far been the quicker, apart from moving in.
    pub fn is_in_profit(&self) -> bool {
        self.earned > self.spent
    }

    pub fn is_out_of_credit(&self) -> bool {
        self.credit < 0.0
    }

    /// Takes a new estimate of the tiles' work a generation, and returns whether that has grown so
    /// much that HashLife keeps its turn.
    pub fn reconsider(&mut self, tile_rate: f64) -> bool {
        let has_grown = tile_rate > 2.0 * self.tile_rate;
        if has_grown {
            (self.tile_rate, self.credit) = (tile_rate, self.stake);
        }
        has_grown
    }

    pub fn end_turn(&mut self, generations_kept: bool) {
        let loss = self.stake - self.credit + if generations_kept { 0.0 } else { self.earned };
        self.lost += loss;
        self.next_trial = self.tile_work + self.tile_work.max(loss / 4.0);
    }

    /// Whether a step is so small that the tiles should have it, for the sake of their trails.
    pub fn is_short(tile_work: f64) -> bool {
        tile_work < SLOW_STEP / 2.0
    }
}
