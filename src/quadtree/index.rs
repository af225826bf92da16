//! The hash table with which a forest finds a node or leaf that it already has.

use crate::base::huge_vec::HugeVec;

/// An open-addressed table of positions in an array.
///
/// Each slot holds the top half of a hash and a position, or 0 if it is free. With the hash at
/// hand, a search seldom looks at the wrong item, and growing the table looks at none.
#[derive(Clone)]
pub struct Index {
    slots: HugeVec<u64>,
    /// How far to shift a hash right to get the first slot to try.
    shift: u32,
    count: usize,
}

const HASH_HALF: u64 = u64::MAX << 32;

impl Index {
    pub fn with_capacity(count: usize) -> Index {
        let slots = (2 * count).next_power_of_two().max(1024);
        Index { slots: HugeVec::zeroed(slots), shift: 64 - slots.ilog2(), count: 0 }
    }

    /// Returns the position, never 0, of the item with this hash that `matches`. If there is none,
    /// it records and returns `next`, where the caller must then put the item.
    #[inline(always)]
    pub fn find_or_add(&mut self, hash: u64, next: u32, matches: impl Fn(u32) -> bool) -> u32 {
        let slots = &mut *self.slots;
        let mut at = (hash >> self.shift) as usize;
        while slots[at] != 0 {
            if (slots[at] ^ hash) & HASH_HALF == 0 && matches(slots[at] as u32) {
                return slots[at] as u32;
            }
            at = (at + 1) & (slots.len() - 1);
        }
        slots[at] = hash & HASH_HALF | u64::from(next);
        self.count += 1;
        if 2 * self.count > slots.len() {
            self.grow();
        }
        next
    }

    /// The position that a search for `hash` would try first, or 0. The caller must check the item.
    #[inline(always)]
    pub fn first_guess(&self, hash: u64) -> u32 {
        let slot = self.slots[(hash >> self.shift) as usize];
        std::hint::select_unpredictable((slot ^ hash) & HASH_HALF == 0, slot as u32, 0)
    }

    #[cold]
    fn grow(&mut self) {
        let mut larger = Index::with_capacity(self.slots.len());
        for &slot in self.slots.iter().filter(|&&slot| slot != 0) {
            larger.find_or_add(slot, slot as u32, |_| false);
        }
        *self = larger;
    }

    pub fn bytes(&self) -> usize {
        self.slots.bytes()
    }
}

/// Hashes words by multiplying them in pairs and folding the halves of the products together.
#[inline(always)]
pub fn hash<const WORDS: usize>(words: [u64; WORDS]) -> u64 {
    const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
    let mut sum = 0u64;
    for pair in 0..WORDS / 2 {
        let key =
            |word: usize| words[word] ^ GOLDEN.wrapping_mul(2 * word as u64 + 1).rotate_left(23);
        let product = u128::from(key(2 * pair)) * u128::from(key(2 * pair + 1));
        sum = sum.wrapping_add(product as u64 ^ (product >> 64) as u64);
    }
    sum.wrapping_mul(GOLDEN)
}
