//! Writes an object's apgcode, which is the name that Catagolue gives it.

use super::isotropy::is_invariant;
use crate::base::geometry::{Cell, bounds_of};
use crate::pattern::{Cells, STRIP_HEIGHT, Transform};
use crate::rule::{Family, Rule, Tiling};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// Catagolue names an object only by its kind if it exceeds both this side and this area.
const MAX_SIDE: i64 = 40;
const MAX_AREA: i64 = 10_000;

/// Whether a phase whose box has this size is small enough to be encoded.
pub fn has_code(size: Cell) -> bool {
    size.max_element() <= MAX_SIDE || size.x.saturating_mul(size.y) <= MAX_AREA
}

/// Finds the canonical code among the phases that it is given: the shortest, and then the first in
/// ASCII order.
#[derive(Clone)]
pub struct ApgcodeEncoder(Option<String>);

impl ApgcodeEncoder {
    /// An encoder, or `None` unless `rule` has two states and treats all eight orientations of a
    /// square alike.
    pub fn new(rule: &Rule) -> Option<ApgcodeEncoder> {
        let [step, other] = rule.phases();
        let is_plain = matches!(rule.family(), Family::Plain | Family::Ranged)
            && rule.states() == 2
            && rule.tiling() == Tiling::Square
            && step == other;
        let is_isotropic =
            || Transform::NAMES.iter().all(|(_, turn)| is_invariant(step, |cell| turn.apply(cell)));
        (is_plain && is_isotropic()).then_some(ApgcodeEncoder(None))
    }

    pub fn add_phase(&mut self, phase: &Cells) {
        if !phase.bounds().is_some_and(|bounds| has_code(bounds.size())) {
            return;
        }
        for (_, transform) in Transform::NAMES {
            let code =
                encode(&phase.positions().map(|cell| transform.apply(cell)).collect::<Vec<_>>());
            if self.0.as_ref().is_none_or(|best| (code.len(), &code) < (best.len(), best)) {
                self.0 = Some(code);
            }
        }
    }

    /// The whole apgcode. `kind` is `s` for a still life, with its population as `number`, or `p`
    /// for an oscillator or `q` for a spaceship, with its period.
    pub fn finish(self, kind: char, number: u128) -> String {
        self.0.map_or(format!("ov_{kind}{number}"), |code| format!("x{kind}{number}_{code}"))
    }
}

/// Encodes `cells` in the extended Wechsler format.
fn encode(cells: &[Cell]) -> String {
    let Some(bounds) = bounds_of(cells.iter().copied()) else { return String::new() };
    let size = bounds.size();
    let mut strips =
        vec![vec![0usize; size.x as usize]; ((size.y - 1) / STRIP_HEIGHT + 1) as usize];
    for cell in cells.iter().map(|cell| cell - bounds.min) {
        strips[(cell.y / STRIP_HEIGHT) as usize][cell.x as usize] |= 1 << (cell.y % STRIP_HEIGHT);
    }
    strips.iter().map(|columns| encode_strip(columns)).collect::<Vec<_>>().join("z")
}

fn encode_strip(columns: &[usize]) -> String {
    let mut code = String::new();
    let mut gap = 0usize;
    for &column in columns {
        if column == 0 {
            gap += 1;
            continue;
        }
        while gap > 0 {
            let part = gap.min(DIGITS.len() + 3);
            match part {
                1..=3 => code.push(['0', 'w', 'x'][part - 1]),
                _ => code.extend(['y', DIGITS[part - 4].into()]),
            }
            gap -= part;
        }
        code.push(DIGITS[column].into());
    }
    code
}
