//! Runs any two-state rule of range 1 as a list of multiplexers, each of which works on a whole
//! tile at once.

use super::counting::neighbour_count;
use super::synthesis::{COUNT_BITS, FIRST_GATE, Network, ODD_X, ODD_Y, ONE, ZERO};
use crate::base::tile::BitTile;
use crate::rule::TruthTable;

/// Registers are counted in vectors, and a plane is eight of those. They start with the tile's
/// cells as seen from the west, from the middle and from the east, each with a vector before and
/// after it. Moving a row up or down is then only a matter of where a plane starts.
const COLUMN: usize = 10;

/// The register at which the plane of an input signal starts.
const fn register_of(signal: usize) -> usize {
    if signal < 9 { signal % 3 * COLUMN + signal / 3 } else { 3 * COLUMN + 8 * (signal - 9) }
}

const FIRST_FREE: usize = register_of(FIRST_GATE);

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Vector([u64; 8]);

/// Scratch space for the planes that a circuit works on.
#[derive(Default)]
pub struct Registers(Vec<Vector>);

impl Registers {
    #[cold]
    fn resize(&mut self, vectors: usize) {
        self.0.resize(vectors, Vector([0; 8]));
        for index in 0..8 {
            self.0[register_of(ONE) + index] = Vector([!0; 8]);
            self.0[register_of(ODD_X) + index] = Vector([0xAAAA_AAAA_AAAA_AAAA; 8]);
            self.0[register_of(ODD_Y) + index] = Vector([if index % 2 == 1 { !0 } else { 0 }; 8]);
        }
    }
}

/// A multiplexer. One of its two inputs, and its result, is the plane that is held in the
/// processor's registers.
#[derive(Clone, Copy)]
struct Gate {
    /// Where to load the held plane from, unless it is the result of the gate before.
    load: Option<u16>,
    select: u16,
    /// The register of the other input.
    other: u16,
    /// Whether the other input is the one that is chosen where `select` is 1.
    is_other_high: bool,
    /// Where to keep the result, if it is needed after the next gate.
    store: Option<u16>,
}

/// A [`Network`] whose signals have been assigned to registers, so that it can be run.
#[derive(Clone)]
pub struct Circuit {
    gates: Vec<Gate>,
    /// Whether any gate reads the neighbour count.
    needs_count: bool,
    /// The register that holds the result.
    result: usize,
    /// How many registers the circuit uses.
    vectors: usize,
}

impl Circuit {
    /// Compiles `truths`, which are the truth tables for each cell of an aligned 2×2 block.
    pub fn new(truths: &[TruthTable; 4]) -> Circuit {
        let network = Network::new(truths);
        let mut registers: Vec<usize> = (0..FIRST_GATE).map(register_of).collect();
        let mut gates = Vec::new();
        let mut free = Vec::new();
        let mut vectors = FIRST_FREE;
        let mut held = ZERO;
        for (index, gate) in network.gates.iter().enumerate() {
            let Some((select, [low, high])) = *gate else {
                registers.push(0);
                continue;
            };
            let (own, other) = if high == held { (high, low) } else { (low, high) };
            let load = (own != held).then_some(registers[own] as u16);
            // Reusing registers keeps them in the first-level cache.
            let is_unneeded = |signal: &usize| {
                registers[*signal] >= FIRST_FREE && !network.needs(*signal, index + 1)
            };
            free.extend(
                [low, high].into_iter().filter(is_unneeded).map(|signal| registers[signal]),
            );
            held = FIRST_GATE + index;
            let after_next =
                (index + 1..network.gates.len()).find(|&next| network.gates[next].is_some());
            let store = network
                .needs(held, after_next.unwrap_or(index) + 1)
                .then(|| free.pop().unwrap_or(vectors));
            vectors = vectors.max(store.unwrap_or(0) + 8);
            gates.push(Gate {
                load,
                select: registers[select] as u16,
                other: registers[other] as u16,
                is_other_high: other == high,
                store: store.map(|register| register as u16),
            });
            registers.push(store.unwrap_or(0));
        }
        Circuit {
            gates,
            needs_count: network.needs_count(),
            result: registers[network.result],
            vectors,
        }
    }

    pub fn gates(&self) -> usize {
        self.gates.len()
    }

    /// The next generation of a tile. `rows(index, lane)` gives row `8 * lane + index - 1` as its
    /// cells' western neighbours, the cells themselves, and their eastern neighbours.
    #[inline(always)]
    pub fn run(
        &self,
        registers: &mut Registers,
        rows: impl Fn(usize, usize) -> [u64; 3],
    ) -> BitTile {
        if registers.0.len() < self.vectors {
            registers.resize(self.vectors);
        }
        let vectors = &mut registers.0[..];
        for index in 0..COLUMN {
            let mut columns = [[0; 8]; 3];
            #[expect(clippy::needless_range_loop, reason = "this form is vectorised")]
            for lane in 0..8 {
                [columns[0][lane], columns[1][lane], columns[2][lane]] = rows(index, lane);
            }
            [vectors[index], vectors[COLUMN + index], vectors[2 * COLUMN + index]] =
                [Vector(columns[0]), Vector(columns[1]), Vector(columns[2])];
        }
        let words: &mut [u64] = bytemuck::cast_slice_mut(vectors);
        if self.needs_count {
            let (cells, rest) = words.split_at_mut(8 * register_of(COUNT_BITS[0]));
            let cells = &cells[..8 * 3 * COLUMN];
            let bits = &mut rest[..4 * 64];
            for word in 0..64 {
                let cell = |cell: usize| cells[8 * register_of(cell) + word];
                [bits[word], bits[64 + word], bits[128 + word], bits[192 + word]] =
                    neighbour_count([
                        cell(0),
                        cell(1),
                        cell(2),
                        cell(3),
                        cell(5),
                        cell(6),
                        cell(7),
                        cell(8),
                    ]);
            }
        }
        let mut held = [0; 64];
        for gate in &self.gates {
            let at = |register: u16| 8 * usize::from(register)..8 * usize::from(register) + 64;
            if let Some(register) = gate.load {
                held.copy_from_slice(&words[at(register)]);
            }
            let select = &words[at(gate.select)];
            let other = &words[at(gate.other)];
            let flip = u64::from(gate.is_other_high).wrapping_sub(1);
            for word in 0..64 {
                held[word] ^= (select[word] ^ flip) & (held[word] ^ other[word]);
            }
            if let Some(register) = gate.store {
                words[at(register)].copy_from_slice(&held);
            }
        }
        let mut next = BitTile::EMPTY;
        next.words_mut().copy_from_slice(&words[8 * self.result..][..64]);
        next
    }
}
