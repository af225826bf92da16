//! Finds the line of a rule table that applies to a cell.
//!
//! Variables and symmetries are never expanded, since one line can stand for billions. The engine
//! remembers the answers, so each neighbourhood that occurs is matched about once.

use std::sync::Arc;

use crate::rule::truth::at::C;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StateSet([u64; 4]);

impl StateSet {
    pub fn of(states: &[u8]) -> StateSet {
        let mut set = StateSet::default();
        states.iter().for_each(|state| set.0[usize::from(state / 64)] |= 1 << (state % 64));
        set
    }

    fn has(&self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }
}

#[derive(Debug, PartialEq)]
pub struct Column {
    pub states: StateSet,
    /// Which of its line's bound variables it is.
    pub binding: Option<usize>,
}

impl Column {
    /// `values` are those of the bound variables that have been chosen.
    fn accepts(&self, state: u8, values: &Values) -> bool {
        self.binding
            .and_then(|binding| values[binding])
            .map_or(self.states.has(state), |value| value == state)
    }
}

/// Ten columns have room for five variables that are each used twice.
type Values = [Option<u8>; 5];

#[derive(Debug, PartialEq)]
pub enum Outcome {
    State(u8),
    Bound(usize),
}

#[derive(Debug, PartialEq)]
pub struct Transition {
    /// The cell, and then its neighbours.
    pub columns: Vec<Column>,
    /// The states of each variable that is used more than once, in the order of their names.
    pub bound: Vec<Arc<[u8]>>,
    pub outcome: Outcome,
}

#[derive(Debug, PartialEq)]
pub enum Symmetry {
    /// In each arrangement, the neighbour that each column looks at.
    Listed(Vec<Vec<usize>>),
    Permute,
}

#[derive(Debug, PartialEq)]
pub struct Table {
    pub states: u16,
    /// The neighbours, in the order of the columns.
    pub ring: &'static [usize],
    symmetry: Symmetry,
    transitions: Vec<Transition>,
    /// For each state, a bit for each line that takes it as the cell, and as some neighbour.
    as_cell: Vec<Vec<u64>>,
    as_neighbour: Vec<Vec<u64>>,
}

impl Table {
    pub(super) fn new(
        states: u16,
        ring: &'static [usize],
        symmetry: Symmetry,
        transitions: Vec<Transition>,
    ) -> Table {
        let index = |columns: std::ops::Range<usize>| {
            let lines = |state: u16| {
                let takes = |line: &Transition| {
                    line.columns[columns.clone()]
                        .iter()
                        .any(|column| column.states.has(state as u8))
                };
                let word = |lines: &[Transition]| {
                    lines.iter().zip(0..).map(|(line, bit)| u64::from(takes(line)) << bit).sum()
                };
                transitions.chunks(64).map(word).collect()
            };
            (0..states).map(lines).collect()
        };
        let (as_cell, as_neighbour) = (index(0..1), index(1..1 + ring.len()));
        Table { states, ring, symmetry, transitions, as_cell, as_neighbour }
    }

    pub fn next(&self, cells: [u8; 9]) -> u8 {
        let own = cells[C];
        let around: Vec<u8> = self.ring.iter().map(|&cell| cells[cell]).collect();
        for (word, &lines) in self.as_cell[usize::from(own)].iter().enumerate() {
            let mut lines = around
                .iter()
                .fold(lines, |lines, &state| lines & self.as_neighbour[usize::from(state)][word]);
            while lines != 0 {
                let line = &self.transitions[64 * word + lines.trailing_zeros() as usize];
                match (
                    self.bind(line, own, &around, Values::default(), line.bound.len()),
                    &line.outcome,
                ) {
                    (None, _) => lines &= lines - 1,
                    (Some(_), Outcome::State(state)) => return *state,
                    (Some(values), Outcome::Bound(binding)) => {
                        return values[*binding].unwrap_or(own);
                    }
                }
            }
        }
        own
    }

    /// Chooses values for the first `open` bound variables under which `line` matches. The last
    /// is chosen first, since in Golly's order of bindings it changes most slowly.
    fn bind(
        &self,
        line: &Transition,
        own: u8,
        around: &[u8],
        mut values: Values,
        open: usize,
    ) -> Option<Values> {
        if !line.columns[0].accepts(own, &values) || !self.fits(&line.columns[1..], around, &values)
        {
            return None;
        }
        let Some(variable) = open.checked_sub(1) else { return Some(values) };
        let mut present =
            line.bound[variable].iter().filter(|&&state| state == own || around.contains(&state));
        present.find_map(|&state| {
            values[variable] = Some(state);
            self.bind(line, own, around, values, variable)
        })
    }

    fn fits(&self, columns: &[Column], around: &[u8], values: &Values) -> bool {
        match &self.symmetry {
            Symmetry::Listed(arrangements) => arrangements.iter().any(|order| {
                columns
                    .iter()
                    .zip(order)
                    .all(|(column, &neighbour)| column.accepts(around[neighbour], values))
            }),
            Symmetry::Permute => {
                let accepts = |column: usize, neighbour: usize| {
                    columns[column].accepts(around[neighbour], values)
                };
                let mut holders = [None; 8];
                (0..columns.len())
                    .all(|column| seat(column, &accepts, &mut holders[..around.len()], &mut 0))
            }
        }
    }
}

/// Finds `column` a neighbour of its own, moving the columns that hold others if need be.
fn seat(
    column: usize,
    accepts: &impl Fn(usize, usize) -> bool,
    holders: &mut [Option<usize>],
    tried: &mut u8,
) -> bool {
    for neighbour in 0..holders.len() {
        if *tried >> neighbour & 1 == 0 && accepts(column, neighbour) {
            *tried |= 1 << neighbour;
            if holders[neighbour].is_none_or(|holder| seat(holder, accepts, holders, tried)) {
                holders[neighbour] = Some(column);
                return true;
            }
        }
    }
    false
}
