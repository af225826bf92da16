//! Seeded random numbers that are the same on every machine and in every release.

/// The SplitMix64 generator.
#[derive(Clone)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(seed)
    }

    /// Seeds a generator from several numbers, so that each combination has its own sequence.
    pub fn of_parts(parts: impl IntoIterator<Item = u64>) -> Random {
        parts.into_iter().fold(Random(0), |mut so_far, part| Random(so_far.bits() ^ part))
    }

    /// The next 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    /// The next random number from 0 up to but not including 1.
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }
}

/// The RC4 generator, with which the web LifeViewer implements RANDSEED.
pub struct Rc4 {
    table: [u8; 256],
    i: u8,
    j: u8,
}

impl Rc4 {
    pub fn new(key: &str) -> Rc4 {
        let mut table = std::array::from_fn(|index| index as u8);
        let mut j = 0u8;
        let key: Vec<u8> = key.chars().map(|character| character as u8).collect();
        for i in 0..256 {
            j = j
                .wrapping_add(table[i])
                .wrapping_add(key.get(i % key.len().max(1)).copied().unwrap_or(0));
            table.swap(i, j.into());
        }
        Rc4 { table, i: 0, j: 0 }
    }

    fn byte(&mut self) -> u8 {
        self.i = self.i.wrapping_add(1);
        self.j = self.j.wrapping_add(self.table[usize::from(self.i)]);
        self.table.swap(self.i.into(), self.j.into());
        self.table[usize::from(
            self.table[usize::from(self.i)].wrapping_add(self.table[usize::from(self.j)]),
        )]
    }

    /// The next random number from 0 up to but not including 1.
    pub fn fraction(&mut self) -> f64 {
        (u64::from_le_bytes(std::array::from_fn(|_| self.byte())) >> 11) as f64
            / (1u64 << 53) as f64
    }
}
