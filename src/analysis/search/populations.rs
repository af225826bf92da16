//! The population of every generation, and the regularities in it. These are only guesses, which
//! tell the search when to look at the cells, and with what period.

/// A regularity must have held for this many generations more than its periods take.
const MIN_EXTRA_GENERATIONS: usize = 24;

/// A population that gains the same number of cells in every period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trend {
    pub starts_at: u64,
    pub period: u64,
    /// The cells gained in a period, in the present phase. It is zero once a pattern has settled.
    pub growth: i64,
    /// The least gain of any phase. A stream of ships that swell and shrink in step gains more cells
    /// in some phases than in others.
    pub least_growth: i64,
}

/// The populations of consecutive generations, up to the present one.
pub struct PopulationLog {
    /// The generation of the first entry.
    first: u64,
    counts: Vec<i64>,
    max_len: usize,
}

impl PopulationLog {
    pub fn new(max_len: usize) -> PopulationLog {
        PopulationLog { first: 0, counts: Vec::new(), max_len }
    }

    pub fn first(&self) -> u64 {
        self.first
    }

    /// Forgets everything. The next entry is for `generation`.
    pub fn restart(&mut self, generation: u64) {
        self.first = generation;
        self.counts.clear();
    }

    pub fn push(&mut self, population: u128) {
        if self.counts.len() >= self.max_len {
            self.counts.drain(..self.max_len / 2);
            self.first += (self.max_len / 2) as u64;
        }
        // Only differences are used, and those survive the wrapping of a vast population.
        self.counts.push(population as i64);
    }

    /// The first generation from which the population has repeated with `period`.
    pub fn periodic_since(&self, period: u64) -> u64 {
        let later = self.counts.get(period as usize..).unwrap_or_default();
        let last_change = self.counts.iter().zip(later).rposition(|(now, later)| now != later);
        self.first + last_change.map_or(0, |index| index as u64 + 1)
    }

    /// The trend that has lasted longest up to the present, if any has been seen for two periods.
    pub fn trend(&self) -> Option<Trend> {
        self.even_trend().or_else(|| self.uneven_trend())
    }

    /// The trend in which every phase gains the same number of cells.
    fn even_trend(&self) -> Option<Trend> {
        let changes: Vec<i64> =
            self.counts.windows(2).rev().map(|pair| pair[1].wrapping_sub(pair[0])).collect();
        let matches = prefix_matches(&changes);
        let periods =
            (1..changes.len()).filter(|&period| matches[period] >= period + MIN_EXTRA_GENERATIONS);
        // Of the periods that reach equally far back, the shortest is wanted.
        let period = periods.min_by_key(|&period| std::cmp::Reverse(period + matches[period]))?;
        let growth = changes[..period].iter().fold(0i64, |sum, &change| sum.wrapping_add(change));
        Some(Trend {
            starts_at: self.first + (changes.len() - period - matches[period]) as u64,
            period: period as u64,
            growth,
            least_growth: growth,
        })
    }

    /// The trend in which each phase has a gain of its own.
    fn uneven_trend(&self) -> Option<Trend> {
        let last = self.counts.len().checked_sub(1)?;
        let period = self.period_of_rise(|rise| rise == 0)?;
        let least_growth = (last - period..last).map(|at| self.gain(at, period)).min()?;
        let last_change = (2 * period..last).rfind(|&at| self.rise(at, period) != 0);
        (least_growth > 0).then(|| Trend {
            starts_at: self.first + last_change.map_or(0, |at| at + 1 - 2 * period) as u64,
            period: period as u64,
            growth: self.gain(last, period),
            least_growth,
        })
    }

    /// The cells gained in the period that ends at the entry `at`.
    fn gain(&self, at: usize, period: usize) -> i64 {
        self.counts[at].wrapping_sub(self.counts[at - period])
    }

    /// How much more that gain is than the one of the period before.
    fn rise(&self, at: usize, period: usize) -> i64 {
        self.gain(at, period).wrapping_sub(self.gain(at - period, period))
    }

    /// The least period whose rise has been one wanted value for the later half of the log.
    fn period_of_rise(&self, is_wanted: impl Fn(i64) -> bool) -> Option<usize> {
        let last = self.counts.len().checked_sub(1)?;
        (1..last.saturating_sub(MIN_EXTRA_GENERATIONS) / 3).find(|&period| {
            let from = (last / 2 + 2 * period).min(last - period - MIN_EXTRA_GENERATIONS);
            let rise = self.rise(last, period);
            is_wanted(rise) && (from..last).rev().all(|at| self.rise(at, period) == rise)
        })
    }

    /// The least period with which the gain in a period has itself risen evenly, as a breeder's does.
    pub fn quadratic_period(&self) -> Option<u64> {
        self.period_of_rise(|rise| rise > 0).map(|period| period as u64)
    }
}

/// For each index, how many items from there on are the same as those from the start. This is the
/// Z algorithm, which takes linear time.
fn prefix_matches(items: &[i64]) -> Vec<usize> {
    let mut matches = vec![0; items.len()];
    // The match that reaches furthest so far.
    let mut known = 0..0;
    for index in 1..items.len() {
        let mut length = if known.contains(&index) {
            matches[index - known.start].min(known.end - index)
        } else {
            0
        };
        while items.get(index + length) == Some(&items[length]) {
            length += 1;
        }
        matches[index] = length;
        if index + length > known.end {
            known = index..index + length;
        }
    }
    matches
}

#[cfg(test)]
mod tests {
    use super::*;

    fn log_of(population: impl Fn(u64) -> u64) -> PopulationLog {
        let mut log = PopulationLog::new(10_000);
        for generation in 0..400 {
            log.push(population(generation).into());
        }
        log
    }

    #[test]
    fn a_trend_is_found_from_where_it_starts() {
        let log = log_of(|at| if at < 50 { at * at } else { 5 * (at / 30) + at % 30 % 7 });
        assert_eq!(
            log.trend(),
            Some(Trend { starts_at: 50, period: 30, growth: 5, least_growth: 5 })
        );
        assert_eq!(log.quadratic_period(), None);
    }

    #[test]
    fn phases_may_gain_different_amounts() {
        let log = log_of(|at| 40 + at / 20 * if at % 2 == 0 { 9 } else { 12 });
        assert_eq!(
            log.trend(),
            Some(Trend { starts_at: 0, period: 20, growth: 12, least_growth: 9 })
        );
    }

    #[test]
    fn a_breeder_has_no_trend() {
        let log = log_of(|at| (at / 12).pow(2) + at % 12 * (at / 12));
        assert_eq!((log.trend(), log.quadratic_period()), (None, Some(12)));
    }
}
