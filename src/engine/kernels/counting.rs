//! Runs an outer-totalistic rule as bitwise logic on rows of 64 cells.
//!
//! Neighbours are counted by bit-sliced adders: each row first sums its own three cells, and that
//! sum serves the rows above and below as well. Counts here include the cell itself.

use crate::rule::{Neighbourhood, Totalistic};

/// Code that is compiled once for each kind of [`Transition`].
pub trait WithTransition {
    type Output;

    fn run<T: Transition>(self, phases: [T; 2]) -> Self::Output;
}

/// Runs `code` with the fastest logic for two rules that share a neighbourhood.
pub fn with_transition<C: WithTransition>(phases: [Totalistic; 2], code: C) -> C::Output {
    match phases[0].neighbourhood {
        _ if phases == [Totalistic::LIFE; 2] => code.run([Life, Life]),
        Neighbourhood::Moore => code.run(phases.map(Table::<MOORE>::new)),
        Neighbourhood::Hex => code.run(phases.map(Table::<HEX>::new)),
        _ => code.run(phases.map(Table::<VON_NEUMANN>::new)),
    }
}

/// A pass down consecutive rows.
///
/// Callers run one for each lane of a vector, in a loop with no other loop inside it, which the
/// compiler turns into vector instructions as wide as the processor has.
pub struct Sweep<'a, T> {
    rule: &'a T,
    above: Row,
    middle: Row,
}

impl<'a, T: Transition> Sweep<'a, T> {
    #[inline(always)]
    pub fn new(rule: &'a T, above: Row, middle: Row) -> Self {
        Sweep { rule, above, middle }
    }

    /// Returns the next generation of the middle row, and moves on to the row `below`.
    #[inline(always)]
    pub fn next(&mut self, below: Row) -> u64 {
        let cells = self.rule.apply(self.above, self.middle, below);
        (self.above, self.middle) = (self.middle, below);
        cells
    }
}

/// A row of cells, and each cell's neighbours on either side.
#[derive(Clone, Copy)]
pub struct Row {
    west: u64,
    own: u64,
    east: u64,
}

/// The two bits of a count from 0 to 3.
#[derive(Clone, Copy)]
struct Sum {
    ones: u64,
    twos: u64,
}

impl Row {
    #[inline(always)]
    pub fn new(west: u64, own: u64, east: u64) -> Row {
        Row { west: own << 1 | west >> 63, own, east: own >> 1 | east << 63 }
    }

    /// A row with no cells beyond either of its ends.
    #[inline(always)]
    pub fn alone(own: u64) -> Row {
        Row::new(0, own, 0)
    }

    #[inline(always)]
    fn sum(self) -> Sum {
        add(self.west, self.own, self.east)
    }
}

impl From<Row> for [u64; 3] {
    #[inline(always)]
    fn from(row: Row) -> [u64; 3] {
        [row.west, row.own, row.east]
    }
}

#[inline(always)]
fn add(a: u64, b: u64, c: u64) -> Sum {
    Sum { ones: a ^ b ^ c, twos: (a & b) | (c & (a | b)) }
}

/// The four bits of the number of live cells among eight.
#[inline(always)]
pub fn neighbour_count([a, b, c, d, e, f, g, h]: [u64; 8]) -> [u64; 4] {
    count_bits(add(a, b, c), add(d, e, 0), add(f, g, h))
}

/// The four bits of the total of three sums.
#[inline(always)]
fn count_bits(a: Sum, b: Sum, c: Sum) -> [u64; 4] {
    let (low, high) = (add(a.ones, b.ones, c.ones), add(a.twos, b.twos, c.twos));
    let carry = low.twos & high.ones;
    [low.ones, low.twos ^ high.ones, high.twos ^ carry, high.twos & carry]
}

/// A rule that gives the next generation of a row from that row and those above and below.
pub trait Transition: Send + Sync + 'static {
    fn apply(&self, above: Row, middle: Row, below: Row) -> u64;
}

/// Conway's Life, B3/S23. With the cell itself counted, that is a count of 3, or of 4 at a live
/// cell.
struct Life;

impl Transition for Life {
    #[inline(always)]
    fn apply(&self, above: Row, middle: Row, below: Row) -> u64 {
        let (a, b, c) = (above.sum(), middle.sum(), below.sum());
        let (low, high) = (add(a.ones, b.ones, c.ones), add(a.twos, b.twos, c.twos));
        let one_pair = (low.twos ^ high.ones) & !high.twos;
        let two_pairs = !(low.twos ^ high.ones) & (low.twos ^ high.twos);
        (low.ones & one_pair) | (!low.ones & two_pairs & middle.own)
    }
}

const MOORE: u8 = 0;
const HEX: u8 = 1;
const VON_NEUMANN: u8 = 2;

/// Any outer-totalistic rule, as a polynomial over XOR in the cell and the bits of its count. Each
/// term then takes one three-input instruction, where a choice between two outcomes would take two.
struct Table<const SHAPE: u8> {
    /// For each product of the count's bits, its coefficient without and with the cell as a factor.
    /// Each coefficient is repeated in all 64 bits.
    terms: [[u64; 2]; 10],
}

impl<const SHAPE: u8> Table<SHAPE> {
    fn new(rule: Totalistic) -> Self {
        // Each count's outcome is replaced by the XOR of the outcomes of the counts whose bits it
        // includes.
        let coefficients = |outcomes: u16| {
            let rounds = [(1, 0xAAAA), (2, 0xCCCC), (4, 0xF0F0), (8, 0xFF00)];
            rounds.into_iter().fold(outcomes, |bits, (step, upper)| bits ^ (bits << step & upper))
        };
        let both = [rule.birth, rule.birth ^ rule.survival << 1].map(coefficients);
        let term = |count: usize| both.map(|bits| u64::from(bits >> count & 1).wrapping_neg());
        Table { terms: std::array::from_fn(term) }
    }

    /// The sum of terms `even` and `even + 1`, leaving out the count's higher bits, by which the
    /// caller multiplies it.
    #[inline(always)]
    fn pair(&self, even: usize, ones: u64, own: u64) -> u64 {
        let ([plain, with_own], [with_ones, with_both]) = (self.terms[even], self.terms[even + 1]);
        plain ^ (own & with_own) ^ (ones & (with_ones ^ (own & with_both)))
    }
}

impl<const SHAPE: u8> Transition for Table<SHAPE> {
    #[inline(always)]
    fn apply(&self, above: Row, middle: Row, below: Row) -> u64 {
        let own = middle.own;
        let (a, c) = match SHAPE {
            MOORE => (above.sum(), below.sum()),
            HEX => (add(above.west, above.own, 0), add(0, below.own, below.east)),
            _ => (add(0, above.own, 0), add(0, below.own, 0)),
        };
        let [ones, twos, fours, eights] = count_bits(a, middle.sum(), c);
        let under_four = self.pair(0, ones, own) ^ (twos & self.pair(2, ones, own));
        let with_fours = self.pair(4, ones, own) ^ (twos & self.pair(6, ones, own));
        let outcome = under_four ^ (fours & with_fours);
        if SHAPE == MOORE { outcome ^ (eights & self.pair(8, ones, own)) } else { outcome }
    }
}
