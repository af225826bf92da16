//! Finds each cell's own period and frequency from its births and deaths, without keeping them.
//!
//! A cell's changes are summed into a polynomial hash: a birth in generation t adds `BASE`^t, and a
//! death subtracts it. If the cell repeats after d generations, its hash over the whole period is
//! its hash over the first d, times 1 + `BASE`^d + `BASE`^2d + …. So it is enough to copy the hashes
//! at a few divisors of the period. The chance that a cell passes that test by accident is at most
//! about the period divided by 2^61.

use super::phase::set_bits;
use crate::base::tile::SIDE;

/// A prime. Hashes modulo 2^64 would collide on the Thue-Morse sequences that XOR rules make.
const MODULUS: u64 = (1 << 61) - 1;
/// An arbitrary number below the modulus.
const BASE: u64 = 0x0B7E_1516_28AE_D2A7;

/// Names the histories of one row of a tile.
#[derive(Clone, Copy)]
pub struct Row(u32);

#[derive(Clone, Copy, Default)]
struct History {
    hash: u64,
    /// The sum of the generations of the cell's deaths, less that of its births.
    lived: i64,
}

/// The test of whether cells repeat after a number of generations that divides the period.
struct Divisor {
    generations: u64,
    /// The prime by which the period was divided, once or more, to give `generations`.
    prime: u64,
    /// The hashes after that many generations. Cells that had not yet changed may be missing.
    hashes: Vec<u64>,
    /// The factor between those hashes and the final ones of the cells that repeat.
    factor: u64,
}

pub struct Histories {
    period: u64,
    /// The generation whose changes are being recorded, counted from 1.
    generation: u64,
    /// `BASE` to the power of the generation.
    weight: u64,
    cells: Vec<History>,
    divisors: Vec<Divisor>,
}

impl Histories {
    pub fn new(period: u64) -> Histories {
        let divisors = prime_powers(period).into_iter().map(|(prime, power)| Divisor {
            generations: period / power,
            prime,
            hashes: Vec::new(),
            factor: 0,
        });
        let divisors = divisors.collect();
        Histories { period, generation: 1, weight: BASE, cells: Vec::new(), divisors }
    }

    /// The memory that the rows so far will have taken by the end of the period.
    pub fn bytes(&self) -> u64 {
        let copies = self.divisors.len() * size_of::<u64>() * self.cells.len();
        (self.cells.capacity() * size_of::<History>() + copies) as u64
    }

    pub fn add_row(&mut self) -> Row {
        let row = Row((self.cells.len() / SIDE) as u32);
        self.cells.extend([History::default(); SIDE]);
        row
    }

    /// Records that the live cells of `row` have changed from `before` to `after`.
    pub fn record(&mut self, row: Row, before: u64, after: u64) {
        let cells = &mut self.cells[row.0 as usize * SIDE..][..SIDE];
        let weights = [MODULUS - self.weight, self.weight];
        let times = [self.generation as i64, -(self.generation as i64)];
        for x in set_bits(before ^ after) {
            let is_born = (after >> x & 1) as usize;
            cells[x].hash = sum(cells[x].hash, weights[is_born]);
            cells[x].lived += times[is_born];
        }
    }

    pub fn end_generation(&mut self) {
        for divisor in self.divisors.iter_mut().filter(|it| it.generations == self.generation) {
            divisor.hashes = self.cells.iter().map(|cell| cell.hash).collect();
            let repeats = self.period / divisor.generations;
            divisor.factor = (0..repeats).fold(0, |total, _| sum(product(total, self.weight), 1));
        }
        self.generation += 1;
        self.weight = product(self.weight, BASE);
    }

    /// The fewest generations after which cell `x` of `row` always repeats.
    pub fn own_period(&self, row: Row, x: usize) -> u64 {
        let index = row.0 as usize * SIDE + x;
        let repeats_after = |divisor: &&Divisor| {
            let early = divisor.hashes.get(index).copied().unwrap_or_default();
            product(early, divisor.factor) == self.cells[index].hash
        };
        let passed = self.divisors.iter().filter(repeats_after);
        passed.fold(self.period, |period, divisor| period / divisor.prime)
    }

    /// The number of phases in which cell `x` of `row` is alive.
    pub fn frequency(&self, row: Row, x: usize, is_alive_at_first: bool) -> u64 {
        let lived = self.cells[row.0 as usize * SIDE + x].lived;
        (u64::from(is_alive_at_first) * self.period).wrapping_add_signed(lived)
    }
}

fn sum(a: u64, b: u64) -> u64 {
    let total = a + b;
    total.min(total.wrapping_sub(MODULUS))
}

fn product(a: u64, b: u64) -> u64 {
    let whole = u128::from(a) * u128::from(b);
    sum(whole as u64 & MODULUS, (whole >> 61) as u64)
}

/// Each power of a prime that divides `number`, as the prime and the power.
fn prime_powers(mut number: u64) -> Vec<(u64, u64)> {
    let mut found = Vec::new();
    let mut prime = 2;
    while number > 1 {
        if prime * prime > number {
            prime = number;
        }
        let mut power = 1;
        while number.is_multiple_of(prime) {
            number /= prime;
            power *= prime;
            found.push((prime, power));
        }
        prime += 1;
    }
    found
}
