//! Parses Larger than Life and HROT rules, in all five of their notations.

use std::ops::RangeInclusive;

use super::neighbourhoods::Shape;
use super::{Context, ParseError, RuleString, invalid, of_sum};
use crate::base::diagnostic::quoted;
use crate::rule::definition::{RuleDefinition, Tiling};
use crate::rule::family::Family;
use crate::rule::weighted_count::{Chances, Counts, WeightedCount};

const MAX_RANGE: i32 = 500;

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

/// Whether `text`, which is in lower case, starts as a Larger than Life or HROT rule does.
fn is_ranged(text: &str) -> bool {
    let after_states =
        text.strip_prefix('g').map_or(text, |rest| rest.trim_start_matches(is_digit));
    let has_range = after_states.strip_prefix('r').is_some_and(|rest| rest.starts_with(is_digit));
    has_range || (text.contains(',') && text.chars().all(|c| is_digit(c) || c == ','))
}

/// The part of a rule string that is still to be parsed.
struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    /// Consumes `prefix` if it comes next, and returns whether it did.
    fn takes(&mut self, prefix: &str) -> bool {
        let Some(rest) = self.0.strip_prefix(prefix) else { return false };
        self.0 = rest;
        true
    }

    fn unexpected<T>(&self, wanted: &str) -> Result<T, ParseError> {
        match self.0 {
            "" => invalid(format!("it ends where {wanted} should be")),
            rest => invalid(format!("expected {wanted} at {}", quoted(&rest.to_uppercase()))),
        }
    }

    fn expect(&mut self, prefix: &str) -> Result<(), ParseError> {
        if self.takes(prefix) { Ok(()) } else { self.unexpected(&quoted(&prefix.to_uppercase())) }
    }

    /// Consumes and returns the text before the first character that `ends` it.
    fn until(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.0.split_at(self.0.find(ends).unwrap_or(self.0.len()));
        self.0 = rest;
        taken
    }

    fn number(&mut self) -> Result<i32, ParseError> {
        let before = Cursor(self.0);
        self.until(|character| !is_digit(character))
            .parse()
            .or_else(|_| before.unexpected("a number"))
    }

    /// Parses two numbers separated by `between`.
    fn span(&mut self, between: &str) -> Result<RangeInclusive<i32>, ParseError> {
        let low = self.number()?;
        self.expect(between)?;
        ascending(low, self.number()?)
    }

    /// Parses a list of counts such as `0,7-12`, which may be empty.
    fn list(&mut self) -> Result<Counts, ParseError> {
        let mut ranges = Vec::new();
        while self.0.starts_with(is_digit) {
            let low = self.number()?;
            let high = if self.takes("-") || self.takes("..") { self.number()? } else { low };
            ranges.push(ascending(low, high)?);
            if self.0.strip_prefix(',').is_some_and(|rest| rest.starts_with(is_digit)) {
                self.takes(",");
            }
        }
        Ok(ranges.into_iter().collect())
    }

    /// Parses a set of counts as a hexadecimal mask, whose lowest bit stands for a count of 1.
    fn mask(&mut self, digits: usize) -> Result<Vec<RangeInclusive<i32>>, ParseError> {
        let parts = self
            .0
            .split_at_checked(digits)
            .filter(|(mask, _)| mask.chars().all(|c| c.is_ascii_hexdigit()));
        let Some((mask, rest)) = parts else {
            return self.unexpected(&format!("{digits} hex digits"));
        };
        self.0 = rest;
        let values = mask.chars().rev().filter_map(|digit| digit.to_digit(16));
        let bits = values.flat_map(|value| (0..4).map(move |bit| value >> bit & 1 == 1));
        Ok((1..).zip(bits).filter(|&(_, is_set)| is_set).map(|(count, _)| count..=count).collect())
    }
}

fn ascending(low: i32, high: i32) -> Result<RangeInclusive<i32>, ParseError> {
    if low <= high {
        Ok(low..=high)
    } else {
        invalid(format!("the range from {low} to {high} runs backwards"))
    }
}

/// The fields of a rule string, whichever notation it used.
#[derive(Default)]
struct Fields<'a> {
    range: i32,
    /// The number of states as written, in which 0 and 1 mean 2.
    states: i32,
    /// Whether the cell counts itself. HROT's notations do not say, and leave this `None`.
    middle: Option<bool>,
    birth: Counts,
    survival: Counts,
    /// The neighbourhood, which is the text after `,N`.
    shape: Option<&'a str>,
    /// The probabilities, which are the text after `,P`.
    chances: Option<&'a str>,
}

impl<'a> Fields<'a> {
    fn read(text: &mut Cursor<'a>) -> Result<Fields<'a>, ParseError> {
        let states = if text.takes("g") { Some(text.number()?) } else { None };
        let is_evans = !text.takes("r");
        let range = text.number()?;
        if !(1..=MAX_RANGE).contains(&range) {
            return invalid(format!("the range must be from 1 to {MAX_RANGE}"));
        }
        let mut fields = Fields { range, states: states.unwrap_or(0), ..Fields::default() };
        if is_evans || (text.0.starts_with('b') && text.0.contains('t')) {
            let (before, between) = if is_evans { ([",", ","], ",") } else { (["b", "s"], "t") };
            for (mark, counts) in before.into_iter().zip([&mut fields.birth, &mut fields.survival])
            {
                text.expect(mark)?;
                *counts = [text.span(between)?].into_iter().collect();
            }
            fields.middle = Some(true);
        } else if text.takes("b") {
            let digits = (range * (range + 1)) as usize;
            fields.birth = text.mask(digits)?.into_iter().collect();
            text.expect("s")?;
            let survival = text.mask(digits)?;
            fields.survival =
                survival.into_iter().chain(text.takes("z").then_some(0..=0)).collect();
        } else {
            fields.read_lettered(text)?;
        }
        if states.is_none() && text.takes("g") {
            fields.states = text.number()?;
        }
        if text.0.is_empty() { Ok(fields) } else { text.unexpected("the end") }
    }

    /// Parses the rest of the usual notation, as in `,C2,M1,S2..3,B3,NM`.
    fn read_lettered(&mut self, text: &mut Cursor<'a>) -> Result<(), ParseError> {
        text.expect(",c")?;
        self.states = text.number()?;
        if text.takes(",m") {
            self.middle = match text.number()? {
                middle @ 0..=1 => Some(middle == 1),
                _ => return invalid("M must be 0 or 1"),
            };
        }
        text.expect(",s")?;
        self.survival = text.list()?;
        text.expect(",b")?;
        self.birth = text.list()?;
        if let Some((rest, chances)) = text.0.split_once(",p") {
            text.0 = rest;
            self.chances = Some(chances);
        }
        self.shape = text.takes(",n").then(|| text.until(|_| false));
        Ok(())
    }

    fn name(&self) -> String {
        let (middle, between, shape) = match self.middle {
            Some(middle) => (format!(",M{}", u8::from(middle)), "..", self.shape.or(Some("m"))),
            None => (String::new(), "-", self.shape.filter(|&shape| shape != "m")),
        };
        let list = |counts: &Counts| {
            let spelling = counts.ranges().iter().map(|range| match range.clone().into_inner() {
                (low, high) if low == high && self.middle.is_none() => low.to_string(),
                (low, high) => format!("{low}{between}{high}"),
            });
            spelling.collect::<Vec<_>>().join(",")
        };
        let survival = list(&self.survival);
        let birth = list(&self.birth);
        let shape = shape.map(|shape| format!(",N{}", Shape::spelling(shape))).unwrap_or_default();
        let chances = self.chances.map(|chances| format!(",P{chances}")).unwrap_or_default();
        format!("R{},C{}{middle},S{survival},B{birth}{shape}{chances}", self.range, self.states)
    }
}

fn chances(text: &str) -> Result<Chances, ParseError> {
    let percentages = text.split(',').map(|part| match part {
        _ if part == "#" || text.is_empty() => Some(None),
        _ => part.parse().ok().filter(|&percentage| percentage <= 100).map(Some),
    });
    match percentages.collect::<Option<Vec<_>>>().as_deref() {
        Some(&[both]) => Ok(Chances([both, both, Some(0)])),
        Some(&[survival, birth]) => Ok(Chances([survival, birth, Some(0)])),
        Some(&[survival, birth, immunity]) => Ok(Chances([survival, birth, immunity])),
        _ => invalid("P takes up to three percentages, each from 0 to 100 or `#`"),
    }
}

pub fn parse(text: RuleString<'_>, context: Context) -> Option<Result<RuleDefinition, ParseError>> {
    is_ranged(text.lower).then(|| parse_fields(text.lower, context))
}

fn parse_fields(text: &str, context: Context) -> Result<RuleDefinition, ParseError> {
    let fields = Fields::read(&mut Cursor(text))?;
    if fields.states > 256 {
        return invalid("the number of states must be at most 256");
    }
    let states = fields.states.max(2) as u16;
    let Shape { stencil, values, tiling, cell_count } = Shape::parse(
        fields.shape.unwrap_or("m"),
        fields.range.into(),
        fields.middle == Some(true),
        states,
    )?;
    let highest =
        [&fields.birth, &fields.survival].into_iter().filter_map(|counts| counts.ranges().last());
    if let Some((count, cell_count)) = highest
        .map(|range| *range.end())
        .max()
        .zip(cell_count)
        .filter(|(count, cell_count)| count > cell_count)
    {
        return invalid(format!(
            "it counts {count} cells, but its neighbourhood has only {cell_count}"
        ));
    }
    let mut stencils = vec![stencil];
    if tiling == Tiling::Triangular {
        stencils.push(stencils[0].upside_down());
    }
    let name = fields.name();
    let chances = fields.chances.map(chances).transpose()?;
    let sum = WeightedCount {
        stencils,
        values,
        birth: fields.birth,
        survival: fields.survival,
        states,
        chances,
    };
    of_sum(name, sum, Family::Ranged, tiling, context)
}
