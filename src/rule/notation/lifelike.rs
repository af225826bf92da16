//! Parses rules with birth and survival lists, such as B3/S23, B2-a/S12, 345/2/4 and B2/S34H.

use super::hensel::Conditions;
use super::{Context, ParseError, RuleString, invalid, of_truth, state_count, triangular};
use crate::rule::definition::RuleDefinition;
use crate::rule::truth_table::at::C;
use crate::rule::truth_table::{Neighbourhood, TruthTable};

/// The parts of a rule string, in lower case.
pub struct Parts<'a> {
    pub birth: &'a str,
    pub survival: &'a str,
    pub states: Option<u16>,
    /// The letters that name the neighbourhood, such as `h`.
    pub suffix: &'a str,
}

impl<'a> Parts<'a> {
    fn of(text: &'a str) -> Result<Parts<'a>, ParseError> {
        let (text, suffix) = without_suffix(text);
        let (lists, states) = without_states(text);
        let (lists, suffix) =
            if suffix.is_empty() { without_suffix(lists) } else { (lists, suffix) };
        let (first, second) = match lists.split_once(['/', '_']) {
            Some(halves) => halves,
            None if !lists.starts_with(['b', 's']) => return Err(None),
            None => lists.split_at(lists[1..].find(['b', 's']).map_or(lists.len(), |at| at + 1)),
        };
        let [(first_letter, first), (second_letter, second)] = [first, second].map(|half| {
            let list = half.strip_prefix(['b', 's']).unwrap_or(half);
            (&half[..half.len() - list.len()], list)
        });
        if [first, second]
            .iter()
            .all(|list| list.starts_with(char::is_alphabetic) || list.is_empty())
            && !(first.is_empty() && second.is_empty())
            && !suffix.starts_with('l')
        {
            return Err(None);
        }
        let (birth, survival) = match (first_letter, second_letter) {
            ("b", "b") | ("s", "s") => {
                return invalid(format!("it has two {} lists", first_letter.to_uppercase()));
            }
            ("b", _) | ("", "s") => (first, second),
            _ => (second, first),
        };
        Ok(Parts { birth, survival, states: states.map(state_count).transpose()?, suffix })
    }

    /// The canonical rule string, given the canonical spellings of the two lists.
    pub fn name(&self, birth: &str, survival: &str) -> String {
        let suffix = self.suffix.to_uppercase();
        match self.states {
            None => format!("B{birth}/S{survival}{suffix}"),
            Some(states) => format!("{survival}/{birth}/{states}{suffix}"),
        }
    }
}

fn without_suffix(text: &str) -> (&str, &str) {
    let suffixes = ["le", "lv", "li", "lo", "lb", "lr", "l", "ht", "h", "v"];
    let found = suffixes.into_iter().find(|suffix| text.ends_with(suffix));
    text.split_at(text.len() - found.map_or(0, str::len))
}

/// Splits off a number of states that is written as `/4`, `/C4` or `/G4`, or as `g4` at either end.
fn without_states(text: &str) -> (&str, Option<&str>) {
    let is_digit = |character: char| character.is_ascii_digit();
    if let Some(rest) = text.strip_prefix('g').filter(|rest| rest.starts_with(is_digit)) {
        let lists = rest.trim_start_matches(is_digit);
        return (
            lists.strip_prefix(['/', '_']).unwrap_or(lists),
            Some(&rest[..rest.len() - lists.len()]),
        );
    }
    if let Some((lists, count)) =
        text.rsplit_once('g').filter(|(_, count)| count.starts_with(is_digit))
    {
        return (lists.strip_suffix(['/', '_']).unwrap_or(lists), Some(count));
    }
    match text.rsplit_once(['/', '_']) {
        Some((lists, count))
            if lists.contains(['/', '_']) || (lists.contains('b') && lists.contains('s')) =>
        {
            (lists, Some(count.strip_prefix('c').unwrap_or(count)))
        }
        _ => (text, None),
    }
}

pub fn parse(text: RuleString<'_>, context: Context) -> Option<Result<RuleDefinition, ParseError>> {
    Some(parse_lists(text.lower, context))
}

fn parse_lists(text: &str, context: Context) -> Result<RuleDefinition, ParseError> {
    let is_name = !text.contains(|character: char| character.is_ascii_digit() || character == '/');
    let parts = Parts::of(text).map_err(|error| error.filter(|_| !is_name))?;
    let neighbourhood = match parts.suffix {
        "" => Neighbourhood::Moore,
        "h" => Neighbourhood::Hex,
        "ht" => Neighbourhood::Tripod,
        "v" => Neighbourhood::VonNeumann,
        _ => {
            return triangular::parse(&parts, context).map_err(|error| error.filter(|_| !is_name));
        }
    };
    let birth = Conditions::parse(parts.birth, neighbourhood)?;
    let survival = Conditions::parse(parts.survival, neighbourhood)?;
    let truth =
        TruthTable::of(|live| if live >> C & 1 == 1 { &survival } else { &birth }.allow(live));
    let name = parts.name(&birth.to_string(), &survival.to_string());
    of_truth(name, truth, neighbourhood, parts.states, context)
}
