//! Caches a rule's next state for each neighbourhood that has occurred. Threads share the cache.

use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

use crate::rule::Local;
use crate::rule::at::C;

/// Cells are looked up this many at a time.
pub const RUN: usize = 16;

/// A neighbourhood that fits this many bits is its own index.
const DIRECT_BITS: u32 = 20;

/// Larger neighbourhoods are hashed to this many bits. An entry holds the other 47 bits of the
/// hash, the cell's state, an in-use bit, and the next state. The hash is invertible, so an entry
/// never matches a different neighbourhood.
const HASHED_BITS: u32 = 17;

enum Store {
    /// Each entry is 1 more than the next state, or 0 if that is unknown. `factors` shift each
    /// cell's state to its place in the index.
    Direct { factors: [u32; 9], entries: Box<[AtomicU8; 1 << DIRECT_BITS]> },
    /// `seen` masks the bytes of a key that the rule looks at.
    Hashed { seen: u64, entries: Box<[AtomicU64; 1 << HASHED_BITS]> },
}

pub struct TransitionCache {
    local: Local,
    store: Store,
}

fn zeroed<T: Default, const N: usize>() -> Box<[T; N]> {
    let entries: Box<[T]> = std::iter::repeat_with(T::default).take(N).collect();
    entries.try_into().ok().expect("it has that length")
}

impl TransitionCache {
    pub fn new(local: &Local, states: u16) -> TransitionCache {
        let seen = local.neighbours() | 1 << C;
        let bits = (states - 1).ilog2() + 1;
        let is_seen = |cell: usize| u32::from(seen >> cell & 1);
        let store = if seen.count_ones() * bits <= DIRECT_BITS {
            let shift = |cell: usize| (seen & ((1 << cell) - 1)).count_ones() * bits;
            Store::Direct {
                factors: std::array::from_fn(|cell| is_seen(cell) << shift(cell)),
                entries: zeroed(),
            }
        } else {
            let bytes = [0, 1, 2, 6, 7, 8, 3, 5].map(|cell| is_seen(cell) as u8 * u8::MAX);
            Store::Hashed { seen: u64::from_le_bytes(bytes), entries: zeroed() }
        };
        TransitionCache { local: local.clone(), store }
    }

    /// Fills `next`, which is at most [`RUN`] cells long. Each of `rows` starts one cell to the
    /// west of it.
    #[inline(always)]
    pub fn fill(&self, rows: [&[u8; RUN + 4]; 3], next: &mut [u8]) {
        match &self.store {
            Store::Direct { factors, entries } => {
                let mut indices = [0; RUN];
                for (x, index) in indices.iter_mut().enumerate() {
                    let term = |cell: usize| {
                        u32::from(rows[cell / 3][x + cell % 3]).wrapping_mul(factors[cell])
                    };
                    let sum = term(0)
                        | term(1)
                        | term(2)
                        | term(3)
                        | term(4)
                        | term(5)
                        | term(6)
                        | term(7)
                        | term(8);
                    *index = sum % (1 << DIRECT_BITS);
                }
                for (x, (state, index)) in next.iter_mut().zip(indices).enumerate() {
                    let entry = &entries[index as usize];
                    *state = entry.load(Relaxed).checked_sub(1).unwrap_or_else(|| {
                        let next_state = self.compute(rows, x);
                        entry.store(next_state + 1, Relaxed);
                        next_state
                    });
                }
            }
            Store::Hashed { seen, entries } => {
                for (x, state) in (0..RUN).zip(next) {
                    let three = |row: usize| {
                        u64::from(
                            u32::from_le_bytes(rows[row][x..x + 4].as_chunks().0[0]) & 0xFF_FFFF,
                        )
                    };
                    let above = three(0);
                    let middle = three(1);
                    let below = three(2);
                    let key =
                        (above | below << 24 | (middle & 0xFF) << 48 | middle >> 16 << 56) & seen;
                    let hash = key.wrapping_mul(0x9E37_79B9_7F4A_7C15);
                    let own = middle >> 8 & 0xFF;
                    let entry = &entries[(hash >> (64 - HASHED_BITS) ^ own) as usize];
                    let known = entry.load(Relaxed);
                    let tag = hash << HASHED_BITS | own << 9 | 1 << 8;
                    *state = known as u8;
                    if known & !0xFF != tag {
                        *state = self.compute(rows, x);
                        entry.store(tag | u64::from(*state), Relaxed);
                    }
                }
            }
        }
    }

    #[cold]
    fn compute(&self, rows: [&[u8; RUN + 4]; 3], x: usize) -> u8 {
        self.local.next(std::array::from_fn(|cell| rows[cell / 3][x + cell % 3]))
    }
}

/// The three rows that [`TransitionCache::fill`] needs, the first starting at `corner`.
#[inline(always)]
pub fn rows_at(states: &[u8], corner: usize, width: usize) -> [&[u8; RUN + 4]; 3] {
    let row = |row: usize| &states[corner + row * width..][..RUN + 4].as_chunks().0[0];
    [row(0), row(1), row(2)]
}
