//! Finds the transition of a rule table that applies to a cell.
//!
//! Variables and symmetries are never expanded, since one line can stand for billions of
//! transitions. The engine caches the results, so each neighbourhood that occurs is matched about
//! once.

use std::sync::Arc;

use crate::rule::truth_table::at::C;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StateSet([u64; 4]);

impl StateSet {
    pub fn of(states: &[u8]) -> StateSet {
        let mut set = StateSet::default();
        for state in states {
            set.0[usize::from(state / 64)] |= 1 << (state % 64);
        }
        set
    }

    fn has(&self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }
}

/// One input of a transition.
#[derive(Debug, PartialEq)]
pub struct Column {
    pub states: StateSet,
    /// The index of the column's variable in [`Transition::bound`], if that variable is bound.
    pub binding: Option<usize>,
}

impl Column {
    /// Whether `state` fits this column, given the `values` chosen so far for the bound variables.
    fn accepts(&self, state: u8, values: &Values) -> bool {
        self.binding
            .and_then(|binding| values[binding])
            .map_or(self.states.has(state), |value| value == state)
    }
}

/// The values chosen for a transition's bound variables. There are at most five, since each is used
/// twice in ten columns.
type Values = [Option<u8>; 5];

/// The result of a transition: a fixed state, or the value of a bound variable.
#[derive(Debug, PartialEq)]
pub enum Outcome {
    State(u8),
    Bound(usize),
}

#[derive(Debug, PartialEq)]
pub struct Transition {
    /// The inputs: the cell, and then its neighbours.
    pub columns: Vec<Column>,
    /// The states of each bound variable, in the order of their names. A variable is bound if the
    /// line uses it more than once, and must then have one value throughout.
    pub bound: Vec<Arc<[u8]>>,
    pub outcome: Outcome,
}

#[derive(Debug, PartialEq)]
pub enum Symmetry {
    /// The allowed arrangements, each as the neighbour that each column is compared with.
    Listed(Vec<Vec<usize>>),
    Permute,
}

/// A parsed `@TABLE`. The first transition that matches applies, and with none a cell keeps its
/// state.
#[derive(Debug, PartialEq)]
pub struct Table {
    pub states: u16,
    /// The neighbours, in the order of the columns.
    pub ring: &'static [usize],
    symmetry: Symmetry,
    transitions: Vec<Transition>,
    /// For each state, a bit for each transition that accepts it as the cell.
    as_cell: Vec<Vec<u64>>,
    /// For each state, a bit for each transition that accepts it as some neighbour.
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
        let as_cell = index(0..1);
        let as_neighbour = index(1..1 + ring.len());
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

    /// Whether the neighbours `around` match `columns` in some arrangement that the symmetry
    /// allows.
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
                (0..columns.len()).all(|column| {
                    assign_neighbour(column, &accepts, &mut holders[..around.len()], &mut 0)
                })
            }
        }
    }
}

/// Assigns `column` a neighbour that it accepts, reassigning other columns if need be. This is the
/// augmenting-path step of bipartite matching, and `holders` has each neighbour's column.
fn assign_neighbour(
    column: usize,
    accepts: &impl Fn(usize, usize) -> bool,
    holders: &mut [Option<usize>],
    tried: &mut u8,
) -> bool {
    for neighbour in 0..holders.len() {
        if *tried >> neighbour & 1 == 0 && accepts(column, neighbour) {
            *tried |= 1 << neighbour;
            if holders[neighbour]
                .is_none_or(|holder| assign_neighbour(holder, accepts, holders, tried))
            {
                holders[neighbour] = Some(column);
                return true;
            }
        }
    }
    false
}
