//! Parses MAP rules, which give a whole truth table in base64.

use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::{Engine, alphabet};

use super::{Context, ParseError, RuleString, invalid, of_truth, state_count};
use crate::rule::definition::RuleDefinition;
use crate::rule::truth_table::at::{C, E, N, NE, NW, S, SE, SW, W};
use crate::rule::truth_table::{Neighbourhood, TruthTable};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::RequireNone),
);

pub fn parse(text: RuleString<'_>, context: Context) -> Option<Result<RuleDefinition, ParseError>> {
    text.lower.starts_with("map").then(|| parse_table(&text.as_written[3..], context))
}

/// Parses a MAP rule, where `text` is what follows `MAP`.
fn parse_table(text: &str, context: Context) -> Result<RuleDefinition, ParseError> {
    // The data may hold a `/`, so only its length says where it ends.
    let sizes =
        [(86, Neighbourhood::Moore), (22, Neighbourhood::Hex), (6, Neighbourhood::VonNeumann)];
    let split = sizes.into_iter().find_map(|(length, neighbourhood)| {
        let (data, rest) = text.split_at_checked(length)?;
        let rest = rest.strip_prefix("==").unwrap_or(rest);
        (rest.is_empty() || (rest.starts_with('/') && rest.len() <= 5)).then_some((
            data,
            rest,
            neighbourhood,
        ))
    });
    let Some((data, rest, neighbourhood)) = split else {
        return invalid("MAP is followed by 86, 22 or 6 characters of base64");
    };
    let Ok(bytes) = BASE64.decode(data) else { return invalid("what follows MAP is not base64") };
    let count = rest
        .strip_prefix('/')
        .map(|count| count.strip_prefix(['c', 'C', 'g', 'G']).unwrap_or(count));
    let states = count.map(state_count).transpose()?;
    let order: &[usize] = match neighbourhood {
        Neighbourhood::Moore => &[NW, N, NE, W, C, E, SW, S, SE],
        // Golly reads a hexagonal table in one order for two states, and in another for more.
        Neighbourhood::Hex if states.is_some() || context.layer.is_some() => {
            &[NW, N, W, C, E, S, SE]
        }
        Neighbourhood::Hex => &[S, SE, W, C, E, NW, N],
        _ => &[N, W, C, E, S],
    };
    let truth = TruthTable::of(|live| {
        let index = order.iter().fold(0, |index, cell| 2 * index + usize::from(live >> cell & 1));
        bytes[index / 8] << (index % 8) & 0x80 != 0
    });
    let count = states.map(|count| format!("/{count}")).unwrap_or_default();
    of_truth(format!("MAP{}{count}", BASE64.encode(&bytes)), truth, neighbourhood, states, context)
}
