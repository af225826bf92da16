//! Compares the viewer's state, a pixel or a picture with what a test script expects.

use serde_json::Value;

use super::command::number;
use crate::base::diagnostic::{did_you_mean, quoted};
use crate::render::Image;

/// The tolerance for numbers when a script gives none. It only allows for rounding errors.
const DEFAULT_TOLERANCE: f64 = 1e-6;

/// Compares a field of `state` with `expected`. The name may be a path, as in `bounds.width`.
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
            text == expected.replace("\\n", "\n")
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
    match is_near(actual, expected, tolerance) {
        true => Ok(()),
        false => Err(format!("expected pixel {}, but it is {}", hex(expected), hex(actual))),
    }
}

fn is_near(a: [u8; 3], b: [u8; 3], tolerance: u8) -> bool {
    a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= tolerance)
}

/// Compares two pictures. Up to `allowed` pixels may differ by more than `tolerance`.
pub fn picture(
    actual: &Image,
    expected: &Image,
    tolerance: u8,
    allowed: usize,
) -> Result<(), String> {
    if actual.size != expected.size {
        let [actual, expected] =
            [actual, expected].map(|image| format!("{}×{}", image.size.x, image.size.y));
        return Err(format!("expected a picture of {expected}, but it is {actual}"));
    }
    let pairs = actual.pixels.iter().zip(&expected.pixels).zip(0u32..);
    let wrong: Vec<u32> =
        pairs.filter(|((a, b), _)| !is_near(**a, **b, tolerance)).map(|(_, at)| at).collect();
    if wrong.len() <= allowed {
        return Ok(());
    }
    let x = wrong[0] % actual.size.x;
    let y = wrong[0] / actual.size.x;
    Err(format!("{} pixels differ by more than {tolerance}, the first at ({x}, {y})", wrong.len()))
}
