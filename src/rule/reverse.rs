//! Reverses Margolus and partitioned rules whose tables are permutations.

use std::sync::Arc;

use super::definition::RuleDefinition;
use super::notation::block_step;
use super::{Family, Local, Rule, Step};
use crate::base::geometry::Cell;

fn inverse(table: [u8; 16]) -> Option<[u8; 16]> {
    let source =
        |block: u8| table.iter().position(|&entry| entry == block).map(|index| index as u8);
    (0..16).map(source).collect::<Option<Vec<u8>>>()?.try_into().ok()
}

/// Recovers the block table of a Margolus step from a generation of this parity.
fn block_table(step: &Step, parity: usize) -> [u8; 16] {
    let cell = |bit: i64| Cell::new(bit % 2, bit / 2) + parity as i64;
    std::array::from_fn(|block| {
        let state_of = |at: Cell| (0..4).any(|bit| cell(bit) == at && block >> bit & 1 == 1).into();
        (0..4).map(|bit| step.next(cell(bit), state_of) << bit).sum()
    })
}

impl Rule {
    /// The rule that leads from each generation to the one before, if there is one. It must start
    /// from a generation number of the other parity.
    pub fn reversed(&self) -> Option<Rule> {
        // Cells that cross the edge of a plane are lost, so they cannot be brought back.
        if self.grid.is_some_and(|grid| grid.is_plane()) {
            return None;
        }
        let undo = |parity: usize| match self.phases()[parity] {
            Step::Local(Local::Particles(table)) => {
                Some(Step::Local(Local::ParticlesBackwards(inverse(*table)?)))
            }
            step if self.family() == Family::Margolus => {
                Some(block_step(inverse(block_table(step, parity))?, parity))
            }
            _ => None,
        };
        let phases = [undo(0)?, undo(1)?];
        let definition =
            RuleDefinition { halves: [phases.clone(), phases], ..(*self.definition).clone() };
        Some(Rule { definition: Arc::new(definition), ..self.clone() })
    }
}

#[cfg(test)]
mod tests {
    use crate::base::geometry::{Cell, Rect};
    use crate::engine::{RunControl, Universe};
    use crate::pattern::Pattern;
    use crate::rule::Rule;
    use crate::testing::{soup_in, states_of};

    fn advanced(pattern: &Pattern, generations: u32) -> Pattern {
        let mut universe = Universe::new(pattern, Default::default()).unwrap();
        universe.advance_fully(&mut generations.into(), RunControl::uncancellable()).unwrap();
        Pattern {
            cells: universe.cells(),
            generation: &pattern.generation + generations,
            ..pattern.clone()
        }
    }

    #[test]
    fn the_reverse_undoes_any_number_of_generations() {
        for text in [
            "M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15",
            "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0:T40,40",
            "M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15|M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15",
            "2PCA4,0,2,4,12,8,5,9,7,1,6,10,11,3,13,14,15",
        ] {
            let rule: Rule = text.parse().unwrap();
            let start = Pattern::new(
                soup_in(&rule, Rect::at(Cell::ZERO, Cell::splat(12)), 3),
                rule.clone(),
            );
            for generations in [1, 2, 37] {
                let later = advanced(&start, generations);
                assert_ne!(states_of(&later.cells), states_of(&start.cells));
                let back = advanced(&later.reversed().unwrap(), generations);
                assert_eq!(states_of(&back.cells), states_of(&start.cells), "{text}");
            }
        }
    }

    #[test]
    fn a_rule_that_forgets_has_no_reverse() {
        for text in [
            "B3/S23",
            "M0,1,1,3,4,5,6,7,8,9,10,11,12,13,14,15",
            "M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15:P20,20",
        ] {
            assert_eq!(text.parse::<Rule>().unwrap().reversed(), None, "{text}");
        }
    }
}
