//! The population of every generation, and the regularities in it. These are only guesses, which
//! tell the search when to look at the cells, and with what period.

/// A regularity must have held for this many generations more than its periods take.
const MIN_EXTRA_GENERATIONS: usize = 24;

/// A population that gains the same number of cells in every period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trend {
    pub starts_at: u64,
    pub period: u64,
    /// The cells gained in a period. It is zero once a pattern has settled.
    pub growth: i64,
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
        let changes: Vec<i64> =
            self.counts.windows(2).rev().map(|pair| pair[1].wrapping_sub(pair[0])).collect();
        let matches = prefix_matches(&changes);
        let periods =
            (1..changes.len()).filter(|&period| matches[period] >= period + MIN_EXTRA_GENERATIONS);
        // Of the periods that reach equally far back, the shortest is wanted.
        let period = periods.min_by_key(|&period| std::cmp::Reverse(period + matches[period]))?;
        Some(Trend {
            starts_at: self.first + (changes.len() - period - matches[period]) as u64,
            period: period as u64,
            growth: changes[..period].iter().fold(0, |sum, &change| sum.wrapping_add(change)),
        })
    }

    /// The least period with which the gain in a period has itself risen evenly, as a breeder's does,
    /// for the later half of the log.
    pub fn quadratic_period(&self) -> Option<u64> {
        let last = self.counts.len().checked_sub(1)?;
        let rise = |at: usize, period: usize| {
            let [now, before, earlier] = [0, 1, 2].map(|back| self.counts[at - back * period]);
            now.wrapping_sub(before).wrapping_sub(before.wrapping_sub(earlier))
        };
        let fits = |&period: &usize| {
            let from = (last / 2 + 2 * period).min(last - period - MIN_EXTRA_GENERATIONS);
            rise(last, period) > 0
                && (from..last).rev().all(|at| rise(at, period) == rise(last, period))
        };
        (1..last.saturating_sub(MIN_EXTRA_GENERATIONS) / 3).find(fits).map(|period| period as u64)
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
        assert_eq!(log.trend(), Some(Trend { starts_at: 50, period: 30, growth: 5 }));
        assert_eq!(log.quadratic_period(), None);
    }

    #[test]
    fn a_breeder_has_no_trend() {
        let log = log_of(|at| (at / 12).pow(2) + at % 12 * (at / 12));
        assert_eq!((log.trend(), log.quadratic_period()), (None, Some(12)));
    }
}
