//! Von Neumann's 29-state automaton, and Nobili's and Hutton's 32-state versions of it.
//!
//! An arrow is what von Neumann calls a transmission state. Directions are numbered anticlockwise
//! from east, as the states of the arrows are.

use super::truth_table::at::{C, E, N, S, W};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Machine {
    Jvn29,
    Nobili32,
    Hutton32,
}

/// The state of the unexcited ordinary arrow that points east.
const ORDINARY: u8 = 9;
/// The state of the unexcited special arrow that points east.
const SPECIAL: u8 = 17;
/// The amount by which an excited arrow's state is higher than an unexcited one's.
const EXCITED: u8 = 4;
/// The state of an unexcited confluent cell.
const IDLE: u8 = 25;

#[derive(Clone, Copy)]
pub struct Arrow {
    pub direction: u8,
    pub excited: bool,
    pub special: bool,
}

impl Arrow {
    pub fn of(state: u8) -> Option<Arrow> {
        let index = state.checked_sub(ORDINARY).filter(|&index| index < 16)?;
        Some(Arrow { direction: index % 4, excited: index & EXCITED != 0, special: index >= 8 })
    }

    fn state(self) -> u8 {
        (if self.special { SPECIAL } else { ORDINARY })
            + self.direction
            + EXCITED * u8::from(self.excited)
    }
}

/// A summary of a cell's four neighbours. Each mask has a bit for each direction.
#[derive(Default)]
struct Neighbours {
    states: [u8; 4],
    /// The arrows that point at the cell.
    inputs: u8,
    ordinary_inputs: u8,
    /// The arrows that do not point at the cell.
    outlets: u8,
    /// The excited ordinary arrows that point at the cell.
    ordinary_pulses: u8,
    special_pulses: u8,
    /// The confluent cells that are passing an excitation to the cell.
    feeds: u8,
}

const EAST_WEST: u8 = 0b0101;
const NORTH_SOUTH: u8 = 0b1010;

impl Neighbours {
    fn of(cells: [u8; 9]) -> Neighbours {
        let mut neighbours =
            Neighbours { states: [E, N, W, S].map(|cell| cells[cell]), ..Neighbours::default() };
        for (direction, state) in (0..).zip(neighbours.states) {
            let only = |holds: bool| u8::from(holds) << direction;
            neighbours.feeds |= only(matches!(state, 27 | 28 | 31) || state == 29 + direction % 2);
            let Some(arrow) = Arrow::of(state) else { continue };
            let is_input = arrow.direction == (direction + 2) % 4;
            neighbours.inputs |= only(is_input);
            neighbours.outlets |= only(!is_input);
            neighbours.ordinary_inputs |= only(is_input && !arrow.special);
            neighbours.ordinary_pulses |= only(is_input && arrow.excited && !arrow.special);
            neighbours.special_pulses |= only(is_input && arrow.excited && arrow.special);
        }
        neighbours
    }

    fn all_inputs_fire(&self) -> bool {
        self.ordinary_inputs != 0 && self.ordinary_inputs == self.ordinary_pulses
    }

    /// Whether `arrow` is excited by a confluent cell or by one of `pulses`, from any side but the
    /// one that it points at.
    fn excites(&self, arrow: Arrow, pulses: u8) -> bool {
        (pulses | self.feeds) & !(1 << arrow.direction) != 0
    }

    /// The next state of a confluent cell at which two lines of arrows cross.
    fn crossing(&self) -> u8 {
        let axes =
            [EAST_WEST, NORTH_SOUTH].map(|axis| usize::from(self.ordinary_pulses & axis != 0));
        [[IDLE, 30], [29, 31]][axes[0]][axes[1]]
    }

    /// The next state of an ordinary confluent cell, which delays its input by a generation.
    fn shifted(&self, confluent: u8) -> u8 {
        IDLE + 2 * u8::from(matches!(confluent, 26 | 28)) + u8::from(self.all_inputs_fire())
    }
}

impl Machine {
    pub fn states(self) -> u16 {
        if self == Machine::Jvn29 { 29 } else { 32 }
    }

    pub(super) fn next(self, cells: [u8; 9]) -> u8 {
        let own = cells[C];
        let neighbours = Neighbours::of(cells);
        let pulses = neighbours.ordinary_pulses | neighbours.special_pulses;
        match (self, Arrow::of(own)) {
            (_, None) if own >= IDLE => self.next_confluent(own, &neighbours),
            (Machine::Hutton32, None) => hutton_construction(own, &neighbours),
            (Machine::Hutton32, Some(arrow)) if arrow.special => hutton_special(arrow, &neighbours),
            (Machine::Hutton32, Some(arrow)) => hutton_ordinary(arrow, &neighbours),
            (_, None) if pulses == 0 => [0, 2, 4, 6, 8, 12, 18, 20, 9][usize::from(own)],
            (_, None) => [1, 3, 5, 7, 11, 17, 19, 25, 10][usize::from(own)],
            (_, Some(Arrow { special: false, .. })) if neighbours.special_pulses != 0 => 0,
            (_, Some(Arrow { special: true, .. })) if neighbours.ordinary_pulses != 0 => 0,
            (_, Some(arrow)) => {
                Arrow { excited: neighbours.excites(arrow, pulses), ..arrow }.state()
            }
        }
    }

    fn next_confluent(self, own: u8, neighbours: &Neighbours) -> u8 {
        let runs_along =
            |axis: u8| neighbours.ordinary_inputs & axis != 0 && neighbours.outlets & axis != 0;
        let has_two_of_each =
            neighbours.inputs.count_ones() == 2 && neighbours.outlets.count_ones() == 2;
        match self {
            _ if neighbours.special_pulses != 0 => 0,
            Machine::Nobili32 if runs_along(EAST_WEST) && runs_along(NORTH_SOUTH) => {
                neighbours.crossing()
            }
            Machine::Nobili32 if !neighbours.all_inputs_fire() && neighbours.outlets == 0 => {
                if own > 28 { IDLE } else { own }
            }
            Machine::Hutton32 if own > 28 || (own == IDLE && has_two_of_each) => {
                neighbours.crossing()
            }
            _ => neighbours.shifted(own),
        }
    }
}

fn hutton_ordinary(arrow: Arrow, neighbours: &Neighbours) -> u8 {
    let ahead = neighbours.states[usize::from(arrow.direction)];
    match (neighbours.excites(arrow, neighbours.ordinary_pulses), arrow.excited, ahead) {
        _ if neighbours.special_pulses != 0 => 0,
        (true, _, 8 | 17..=20) | (true, true, 4) | (true, false, 5) | (false, true, 7) => 0,
        (true, true, 7) => 1,
        (false, true, 0..=3) => Arrow { special: true, ..arrow }.state(),
        (excited, ..) => Arrow { excited, ..arrow }.state(),
    }
}

fn hutton_special(arrow: Arrow, neighbours: &Neighbours) -> u8 {
    let is_pulsed = neighbours.ordinary_pulses != 0;
    let is_building = arrow.excited && neighbours.ordinary_inputs != 0;
    match neighbours.states[usize::from(arrow.direction)] {
        1..=4 if is_building => Arrow { special: !is_pulsed, ..arrow }.state(),
        5..=8 if is_building && !is_pulsed => ORDINARY + arrow.direction,
        0 if arrow.excited => Arrow { excited: neighbours.special_pulses != 0, ..arrow }.state(),
        _ if is_pulsed => 0,
        _ => {
            Arrow { excited: neighbours.excites(arrow, neighbours.special_pulses), ..arrow }.state()
        }
    }
}

/// The next state of a blank or sensitized cell in Hutton's rule.
fn hutton_construction(own: u8, neighbours: &Neighbours) -> u8 {
    let pulses = neighbours.ordinary_pulses | neighbours.special_pulses;
    let Some(source) = [2, 3, 0, 1].into_iter().find(|direction| pulses >> direction & 1 == 1)
    else {
        return [0, 2, 4, 6, 8, 7, 17, 15, 8][usize::from(own)];
    };
    let [reversed, right, forward, left] = [0, 1, 2, 3].map(|turn| (source + turn) % 4);
    let writer = neighbours.states[usize::from(source)];
    let outcomes = if neighbours.ordinary_pulses != 0 {
        [1, 3, 5, 7, ORDINARY + reversed, writer + 4, SPECIAL + reversed, IDLE, ORDINARY + left]
    } else {
        let ahead = ORDINARY + forward;
        [ahead, 2, 4, 6, 8, ORDINARY + right, SPECIAL + left, SPECIAL + right, ahead]
    };
    outcomes[usize::from(own)]
}
