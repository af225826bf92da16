//! Compares a field of the viewer's state with what a test script expects.

use serde_json::Value;

use super::command::number;
use crate::diagnostic::{did_you_mean, quoted};

/// Enough to hide rounding, and nothing else.
const DEFAULT_TOLERANCE: f64 = 1e-6;

/// `field` may reach inside another, as in `bounds.width`.
pub fn field(
    state: &Value,
    field: &str,
    expected: &str,
    tolerance: Option<f64>,
) -> Result<(), String> {
    let mut actual = state;
    for name in field.split('.') {
        if actual.is_null() {
            break;
        }
        actual = actual.get(name).ok_or_else(|| {
            let known =
                actual.as_object().into_iter().flat_map(|fields| fields.keys().map(String::as_str));
            format!("{} is not a field{}", quoted(field), did_you_mean(name, known))
        })?;
    }
    let text = actual.as_str().map_or_else(|| actual.to_string(), str::to_owned);
    // Counts are strings, and are compared digit by digit unless a tolerance is given.
    let numeric = actual.is_number() || tolerance.is_some();
    let matches = match number(&text).zip(number(expected)).filter(|_| numeric) {
        Some((actual, expected)) => {
            let gap = (actual - expected).abs();
            let gap = if field == "angle" { gap.min((360.0 - gap).abs()) } else { gap };
            gap <= tolerance.unwrap_or(DEFAULT_TOLERANCE)
        }
        None => {
            text == expected
                || serde_json::from_str::<Value>(expected).is_ok_and(|value| value == *actual)
        }
    };
    let within = tolerance.map(|tolerance| format!(" within {tolerance}")).unwrap_or_default();
    if matches {
        Ok(())
    } else {
        Err(format!("expected {field} {expected}{within}, but it is {text}"))
    }
}

pub fn pixel(actual: [u8; 3], expected: [u8; 3], tolerance: u8) -> Result<(), String> {
    let hex = |colour: [u8; 3]| format!("{:X}", palette::Srgb::from(colour));
    match actual
        .iter()
        .zip(expected)
        .all(|(actual, expected)| actual.abs_diff(expected) <= tolerance)
    {
        true => Ok(()),
        false => Err(format!("expected pixel {}, but it is {}", hex(expected), hex(actual))),
    }
}
