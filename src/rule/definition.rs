//! A rule apart from its grid.

use std::sync::Arc;

use super::family::Family;
use super::step::Step;
use super::style::Style;
use crate::base::diagnostic::Diagnostic;

/// The shape of the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tiling {
    Square,
    Hex,
    Triangular,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RuleDefinition {
    /// The canonical spelling, and the same with an alternating rule's halves exchanged.
    pub names: [String; 2],
    pub states: u16,
    pub family: Family,
    pub tiling: Tiling,
    /// For each half of an alternating rule, its steps from even and from odd generations. In any
    /// other rule the halves are the same.
    pub halves: [[Step; 2]; 2],
    pub style: Style,
    /// The text of its rule file, if that came with the pattern and is nowhere else.
    pub embedded: Option<Arc<str>>,
    /// The warnings about the encoding of the rule files that it was read from.
    pub file_warnings: Vec<Diagnostic>,
}

impl RuleDefinition {
    pub fn new(
        name: String,
        states: u16,
        family: Family,
        tiling: Tiling,
        phases: [Step; 2],
    ) -> RuleDefinition {
        RuleDefinition {
            names: [name.clone(), name],
            states,
            family,
            tiling,
            halves: [phases.clone(), phases],
            style: Style::standard(family, states),
            embedded: None,
            file_warnings: Vec::new(),
        }
    }

    /// A law whose step is the same from every generation.
    pub fn steady(
        name: String,
        states: u16,
        family: Family,
        tiling: Tiling,
        step: Step,
    ) -> RuleDefinition {
        RuleDefinition::new(name, states, family, tiling, [step.clone(), step])
    }
}
