//! Turns a truth table into multiplexers.
//!
//! The cases are split by one input after another, as in a decision diagram, until some signal that
//! has been made already is right for all that are left. The bits of the neighbour count are offered
//! as inputs too: they settle most cases of a rule near Life, which then takes about 15 gates. A
//! random table takes about 130.

use crate::rule::TruthTable;
use crate::rule::at::{C, E, N, NE, NW, S, SE, SW, W};

/// Signals 0 to 8 are the cells in reading order. The signals named here come next, and then the
/// gates.
pub const ODD_X: usize = 9;
pub const ODD_Y: usize = 10;
pub const COUNT_BITS: [usize; 4] = [11, 12, 13, 14];
pub const ZERO: usize = 15;
pub const ONE: usize = 16;
pub const FIRST_GATE: usize = 17;

/// What working out the count costs, in gates.
const COUNT_COST: usize = 5;

/// A set of cases, each of which gives values to the signals up to [`ODD_Y`].
type Cases = [u64; 32];

fn cases(holds: impl Fn(usize) -> bool) -> Cases {
    std::array::from_fn(|word| (0..64).map(|bit| u64::from(holds(64 * word + bit)) << bit).sum())
}

/// The signal that selects, and the signals that are chosen where it is 0 and where it is 1.
pub type Multiplexer = (usize, [usize; 2]);

/// The multiplexers that compute a rule, as a graph of numbered signals.
#[derive(Clone)]
pub struct Network {
    /// The gates. Gate n gives signal [`FIRST_GATE`] + n, and is `None` if nothing uses it.
    pub gates: Vec<Option<Multiplexer>>,
    pub result: usize,
    /// The cases in which each signal is 1.
    signals: Vec<Cases>,
}

impl Network {
    /// Finds a small network for `truths`, which are the truth tables for each cell of an aligned
    /// 2×2 block.
    pub fn new(truths: &[TruthTable; 4]) -> Network {
        let wanted = cases(|case| truths[case >> 9].is_alive_next(case as u16 & TruthTable::FULL));
        let count = |case: usize| (case & 511 & !(1 << C)).count_ones();
        let inputs = (0..=ODD_Y).map(|input| cases(|case| case >> input & 1 == 1));
        let counts = (0..4).map(|bit| cases(|case| count(case) >> bit & 1 == 1));
        let signals = inputs.chain(counts).chain([[0; 32], [!0; 32]]).collect();
        let empty = Network { gates: Vec::new(), result: ZERO, signals };

        let [ones, twos, fours, eights] = COUNT_BITS;
        let starts: [&[usize]; 3] =
            [&[C], &[fours, twos, ones, C, eights], &[C, fours, twos, ones, eights]];
        let ends = [
            [NW, SE, NE, SW, N, S, W, E],
            [N, S, W, E, NW, SE, NE, SW],
            [N, NE, E, SE, S, SW, W, NW],
        ];
        let orders = starts
            .into_iter()
            .flat_map(|start| ends.map(|end| [&[ODD_X, ODD_Y], start, &end].concat()));
        let networks = orders.map(|order| {
            let mut network = empty.clone();
            network.result = network.solve(&wanted, [!0; 32], &order);
            network.prune();
            network
        });
        let cost = |network: &Network| {
            network.gates.iter().flatten().count() + COUNT_COST * usize::from(network.needs_count())
        };
        networks.min_by_key(cost).unwrap_or(empty.clone())
    }

    /// Returns a signal that equals `wanted` in the `relevant` cases, adding gates if there is
    /// none.
    fn solve(&mut self, wanted: &Cases, relevant: Cases, order: &[usize]) -> usize {
        let is_right = |signal: &Cases| {
            (0..32).all(|word| (signal[word] ^ wanted[word]) & relevant[word] == 0)
        };
        if let Some(known) = [ZERO, ONE]
            .into_iter()
            .chain(0..self.signals.len())
            .find(|&signal| is_right(&self.signals[signal]))
        {
            return known;
        }
        // A single case is always 0 or 1, so the order cannot run out.
        let select = self.signals[order[0]];
        let parts = [!0, 0]
            .map(|flip: u64| std::array::from_fn(|word| relevant[word] & (select[word] ^ flip)));
        let choices = parts.map(|part| self.solve(wanted, part, &order[1..]));
        if let Some(either) = choices.into_iter().find(|&choice| is_right(&self.signals[choice])) {
            return either;
        }
        let [low, high] = choices.map(|choice| self.signals[choice]);
        self.signals.push(std::array::from_fn(|word| {
            (select[word] & high[word]) | (!select[word] & low[word])
        }));
        self.gates.push(Some((order[0], choices)));
        self.signals.len() - 1
    }

    fn prune(&mut self) {
        for gate in (0..self.gates.len()).rev() {
            if !self.needs(FIRST_GATE + gate, gate + 1) {
                self.gates[gate] = None;
            }
        }
    }

    /// Whether `signal` is the result, or is read by a gate from number `first` on.
    pub fn needs(&self, signal: usize, first: usize) -> bool {
        let reads =
            |(select, choices): &Multiplexer| *select == signal || choices.contains(&signal);
        signal == self.result || self.gates[first..].iter().flatten().any(reads)
    }

    /// Whether the network reads the neighbour count.
    pub fn needs_count(&self) -> bool {
        COUNT_BITS.into_iter().any(|bit| self.needs(bit, 0))
    }
}
