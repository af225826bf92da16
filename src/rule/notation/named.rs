//! Parses the built-in rules that have only a name: von Neumann's family, and `none`.

use super::{Context, ParseError, RuleString};
use crate::rule::definition::{RuleDefinition, Tiling};
use crate::rule::family::Family;
use crate::rule::jvn::Machine;
use crate::rule::local::Local;
use crate::rule::step::Step;

pub fn parse(text: RuleString<'_>, _: Context) -> Option<Result<RuleDefinition, ParseError>> {
    let define = |name: &str, states: u16, family: Family, local: Local| {
        RuleDefinition::with_one_step(
            name.to_owned(),
            states,
            family,
            Tiling::Square,
            Step::Local(local),
        )
    };
    let machine =
        |name: &str, kind: Machine| define(name, kind.states(), Family::Jvn, Local::Jvn(kind));
    Some(Ok(match text.lower {
        "jvn29" | "jvn-29" => machine("JvN29", Machine::Jvn29),
        "nobili32" | "jvn-32" => machine("Nobili32", Machine::Nobili32),
        "hutton32" | "modjvn-32" => machine("Hutton32", Machine::Hutton32),
        "none" => define("none", 256, Family::Still, Local::Still),
        _ => return None,
    }))
}
