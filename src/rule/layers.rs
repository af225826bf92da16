//! Rules that add further states to a two-state rule: Generations, History, Super and Investigator.

use super::truth_table::at::C;
use super::truth_table::{Neighbourhood, TruthTable, mask_of};

/// The kind of states that are added to a two-state rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Generations, with its highest state.
    Generations(u8),
    History,
    Super,
    Investigator,
}

impl Layer {
    /// The highest state for which [`marked`] or [`decayed`] is enough. Where a neighbourhood has a
    /// higher state, the full rule is needed.
    pub fn highest_plain_state(self) -> u8 {
        match self {
            Layer::Generations(highest) => highest,
            Layer::History | Layer::Super => 5,
            Layer::Investigator => 1,
        }
    }

    /// Whether the odd states are the live ones, rather than state 1 alone.
    pub fn is_marked(self) -> bool {
        matches!(self, Layer::History | Layer::Super)
    }
}

/// The next state under Generations, where `lives` is the result of the two-state rule.
#[inline(always)]
pub fn decayed(state: u8, lives: bool, highest: u8) -> u8 {
    let older = if state == 0 || state == highest { 0 } else { state.wrapping_add(1) };
    if lives && state <= 1 { 1 } else { older }
}

/// The next state under History for states 0 to 5, where `lives` is the result of the two-state
/// rule.
#[inline(always)]
pub fn marked(state: u8, lives: bool) -> u8 {
    let born = if state == 4 { 3 } else { 1 };
    let changed = if lives { born } else { state.wrapping_add(1).min(4) };
    if lives == (state & 1 == 1) { state } else { changed }
}

/// The boundary state of History and Super, which never changes and kills the live cells next to
/// it.
const WALL: u8 = 6;

/// A two-state rule with a layer of further states.
#[derive(Clone, Debug, PartialEq)]
pub struct Layered {
    pub base: TruthTable,
    pub neighbourhood: Neighbourhood,
    pub layer: Layer,
}

/// A set of states below 32.
#[derive(Clone, Copy)]
struct States(u32);

const ODD: u32 = 0xAAAA_AAAA;

fn bits_of(states: &[u8]) -> u32 {
    states.iter().fold(0, |bits, state| bits | 1 << state)
}

impl States {
    fn has_any(self, states: &[u8]) -> bool {
        self.0 & bits_of(states) != 0
    }
}

impl Layered {
    pub(super) fn next(&self, cells: [u8; 9]) -> u8 {
        let own = cells[C];
        let lives = |is_alive: &dyn Fn(u8) -> bool| {
            self.base.is_alive_next(mask_of((0..9).filter(|&cell| is_alive(cells[cell]))))
        };
        let near =
            || States(self.neighbourhood.ring().iter().fold(0, |set, &n| set | 1 << cells[n]));
        let is_odd = |state: u8| state & 1 == 1;
        match self.layer {
            Layer::Generations(highest) => decayed(own, lives(&|state| state == 1), highest),
            Layer::History if own == WALL => WALL,
            Layer::History => {
                marked(own, lives(&is_odd) && !(is_odd(own) && near().has_any(&[WALL])))
            }
            Layer::Super => next_super(own, lives(&is_odd), near()),
            Layer::Investigator => next_investigator(own, near(), lives),
        }
    }
}

fn next_super(own: u8, lives: bool, near: States) -> u8 {
    let is_walled = near.has_any(&[WALL]);
    let live_near = near.0 & ODD;
    match own {
        7 | 8 | 13.. if is_walled => 0,
        WALL => WALL,
        _ if own & 1 == 1 => match own {
            _ if lives && !is_walled => own,
            5 => 4,
            13.. => 0,
            _ => own + 1,
        },
        4 | 8 if lives => own - 1,
        _ if lives => super_birth(live_near),
        14 => 0,
        16 if live_near != 0 || near.has_any(&[14]) => 14,
        24 if live_near != 0 || near.has_any(&[14, 18]) => 18,
        18 if near.has_any(&[22]) => 22,
        20 if near.has_any(&[18]) => 18,
        22 if near.has_any(&[20]) => 20,
        _ => own,
    }
}

/// The state of a cell that is born under Super. `parents` is a mask of its live neighbours'
/// states.
fn super_birth(parents: u32) -> u8 {
    let Some(highest) = parents.checked_ilog2() else { return 1 };
    let others = parents ^ 1 << highest;
    match highest {
        9.. if others == 0 => highest as u8,
        13.. if others == 1 << 3 => highest as u8,
        9 | 11 if others == 1 << 7 => highest as u8,
        _ if parents & bits_of(&[1, 3, 5, 9, 11]) == 0 => 13,
        _ => 1,
    }
}

fn next_investigator(own: u8, near: States, lives: impl Fn(&dyn Fn(u8) -> bool) -> bool) -> u8 {
    let counting = |also: [u8; 2]| {
        let alive = States(bits_of(&[1, 2, 4, 6, 8, 10, 12, 15, 16]) | bits_of(&also));
        u8::from(lives(&|state| alive.has_any(&[state])))
    };
    match own {
        0 if near.has_any(&[8, 9, 12, 13, 14]) => 1,
        0 if near.has_any(&[15, 16]) && !near.has_any(&[1]) => 0,
        0 => counting([17, 19]),
        1 if near.has_any(&[2, 3, 6, 7, 14, 16]) => 0,
        1 => counting([18, 20]),
        6 | 10 | 12 | 19 => own + 1,
        7 | 11 | 13 | 20 => own - 1,
        _ => own,
    }
}
