//! Two-state rules of range 1, as truth tables.

/// The indices of a cell and its eight neighbours, in reading order.
pub mod at {
    pub const NW: usize = 0;
    pub const N: usize = 1;
    pub const NE: usize = 2;
    pub const W: usize = 3;
    pub const C: usize = 4;
    pub const E: usize = 5;
    pub const SW: usize = 6;
    pub const S: usize = 7;
    pub const SE: usize = 8;
}
use at::*;

/// A set of the cells of a 3×3 block, in which bit n is the cell whose index in [`at`] is n.
pub type CellMask = u16;

pub fn mask_of(cells: impl IntoIterator<Item = usize>) -> CellMask {
    cells.into_iter().fold(0, |set, cell| set | 1 << cell)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbourhood {
    Moore,
    /// The Moore neighbourhood without north-east and south-west.
    Hex,
    VonNeumann,
    /// Every other neighbour of a hexagon.
    Tripod,
}

impl Neighbourhood {
    /// The neighbours, clockwise from north.
    pub fn ring(self) -> &'static [usize] {
        match self {
            Neighbourhood::Moore => &[N, NE, E, SE, S, SW, W, NW],
            Neighbourhood::Hex => &[N, E, SE, S, W, NW],
            Neighbourhood::VonNeumann => &[N, E, S, W],
            Neighbourhood::Tripod => &[N, SE, W],
        }
    }

    pub fn cells(self) -> CellMask {
        mask_of(self.ring().iter().copied())
    }
}

/// An outer totalistic rule. Bit n of `birth` or `survival` says whether a dead or live cell with n
/// live neighbours is alive next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Totalistic {
    pub birth: u16,
    pub survival: u16,
    pub neighbourhood: Neighbourhood,
}

impl Totalistic {
    pub const LIFE: Totalistic =
        Totalistic { birth: 0b1000, survival: 0b1100, neighbourhood: Neighbourhood::Moore };

    /// Expresses both truth tables as totalistic rules on one neighbourhood, if that is possible.
    pub fn pair(truths: [TruthTable; 2]) -> Option<[Totalistic; 2]> {
        let shapes = [Neighbourhood::Moore, Neighbourhood::Hex, Neighbourhood::VonNeumann];
        let mut guesses =
            shapes.into_iter().map(|shape| truths.map(|truth| truth.nearest_totalistic(shape)));
        guesses.find(|guess| guess.map(Totalistic::truth) == truths)
    }

    pub fn truth(self) -> TruthTable {
        let neighbours = self.neighbourhood.cells();
        TruthTable::of(|live| {
            let counts = if live >> C & 1 == 1 { self.survival } else { self.birth };
            counts >> (live & neighbours).count_ones() & 1 == 1
        })
    }
}

/// A truth table that says whether a cell is alive next, for each set of live cells in its 3×3
/// block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TruthTable([u64; 8]);

impl TruthTable {
    /// The set of all nine cells.
    pub const FULL: CellMask = 511;

    pub fn of(fate: impl Fn(CellMask) -> bool) -> TruthTable {
        let word =
            |word: usize| (0..64).map(|bit| u64::from(fate(64 * word as u16 + bit)) << bit).sum();
        TruthTable(std::array::from_fn(word))
    }

    /// Whether the middle cell is alive next when the cells of `live` are alive.
    pub fn is_alive_next(&self, live: CellMask) -> bool {
        self.0[usize::from(live / 64)] >> (live % 64) & 1 == 1
    }

    /// The totalistic rule that agrees with this table on one arrangement of each count.
    fn nearest_totalistic(&self, neighbourhood: Neighbourhood) -> Totalistic {
        let ring = neighbourhood.ring();
        let counts = |own: CellMask| -> u16 {
            let fate =
                |count: usize| self.is_alive_next(own | mask_of(ring[..count].iter().copied()));
            (0..=ring.len()).map(|count| u16::from(fate(count)) << count).sum()
        };
        Totalistic { birth: counts(0), survival: counts(1 << C), neighbourhood }
    }
}

impl super::step::Invertible for TruthTable {
    fn is_alive_in_uniform(&self, alive: bool) -> bool {
        self.is_alive_next(if alive { TruthTable::FULL } else { 0 })
    }

    fn with_inverted_input(&self) -> TruthTable {
        TruthTable::of(|live| self.is_alive_next(TruthTable::FULL ^ live))
    }

    fn with_inverted_output(&self) -> TruthTable {
        TruthTable(self.0.map(|word| !word))
    }
}
