//! Parses the rules that are written as numbers: Wolfram, Margolus and partitioned rules.

use super::{Context, ParseError, RuleString, invalid, of_truth};
use crate::rule::definition::{RuleDefinition, Tiling};
use crate::rule::family::Family;
use crate::rule::local::Local;
use crate::rule::step::Step;
use crate::rule::truth_table::at::{C, N, NE, NW};
use crate::rule::truth_table::{CellMask, Neighbourhood, TruthTable};

pub fn parse(text: RuleString<'_>, context: Context) -> Option<Result<RuleDefinition, ParseError>> {
    let after = |prefix: &str| {
        text.lower
            .strip_prefix(prefix)
            .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let wolfram = after("w").or(after("wolfram")).map(|number| wolfram(number, context));
    let margolus = || after("m").or(after("ms,d")).map(|entries| margolus(entries, context));
    wolfram.or_else(margolus).or_else(|| after("2pca4,").map(particles))
}

fn wolfram(text: &str, context: Context) -> Result<RuleDefinition, ParseError> {
    let Ok(number) = text.parse::<u8>() else {
        return invalid("a Wolfram rule is from W0 to W255");
    };
    let definition = |states: u16, step: Step| {
        Ok(RuleDefinition::with_one_step(
            format!("W{number}"),
            states,
            Family::Wolfram,
            Tiling::Square,
            step,
        ))
    };
    let results = match (number % 2, number) {
        (0, _) => number,
        (_, 128..) => !number.reverse_bits(),
        _ if context.alternates => {
            return invalid("an alternating rule cannot have an odd number below 128");
        }
        _ => return definition(3, Step::Local(Local::BlinkingRows(number))),
    };
    let truth = TruthTable::of(|live| {
        let above = [NW, N, NE].into_iter().fold(0, |bits, cell| 2 * bits + (live >> cell & 1));
        results >> above & 1 == 1 || (live >> C & 1 == 1 && !context.alternates)
    });
    match context.layer {
        Some(_) => of_truth(format!("W{number}"), truth, Neighbourhood::Moore, None, context),
        None => definition(2, Step::of_truth(truth)),
    }
}

/// Parses a table of 16 numbers, and returns it with its canonical spelling.
fn parse_table(text: &str) -> Result<([u8; 16], String), ParseError> {
    let entries =
        text.split([',', ';']).map(|entry| entry.parse().ok().filter(|&entry: &u8| entry < 16));
    let table = entries.collect::<Option<Vec<u8>>>().and_then(|all| <[u8; 16]>::try_from(all).ok());
    match table {
        Some(table) => Ok((table, table.map(|entry| entry.to_string()).join(","))),
        None => invalid("it needs 16 numbers, each from 0 to 15"),
    }
}

fn margolus(text: &str, context: Context) -> Result<RuleDefinition, ParseError> {
    let (table, spelling) = parse_table(text)?;
    let tables: [[u8; 16]; 2] = match (table[0], table[15]) {
        (0, _) => [table; 2],
        (15, 0) if context.alternates => {
            return invalid("in an alternating rule the first number must be 0");
        }
        (15, 0) => [table.map(|block| 15 - block), std::array::from_fn(|block| table[15 - block])],
        _ => return invalid("the first number must be 0, or else 15 with the last being 0"),
    };
    let steps = [0, 1].map(|parity| block_step(tables[parity], parity));
    Ok(RuleDefinition::new(format!("M{spelling}"), 2, Family::Margolus, Tiling::Square, steps))
}

/// The Margolus step that replaces each block as `table` says, from a generation of this parity.
pub fn block_step(table: [u8; 16], parity: usize) -> Step {
    Step::Binary(std::array::from_fn(|class| {
        // In odd generations the blocks are offset by (1, 1).
        let within = class ^ (3 * parity);
        let corner = C - within % 2 - 3 * (within / 2);
        let block = |live: CellMask| (live >> corner & 3) | (live >> (corner + 3) & 3) << 2;
        TruthTable::of(|live| table[usize::from(block(live))] >> within & 1 == 1)
    }))
}

fn particles(text: &str) -> Result<RuleDefinition, ParseError> {
    let (table, spelling) = parse_table(text)?;
    if table[0] != 0 {
        return invalid("the first number must be 0");
    }
    let step = Step::Local(Local::Particles(table));
    Ok(RuleDefinition::with_one_step(
        format!("2PCA4,{spelling}"),
        16,
        Family::Particles,
        Tiling::Square,
        step,
    ))
}
