//! Writes numbers as the status line, the panels and the notices show them.

/// Groups the digits of a whole number in threes, as in 1,234,567.
pub fn grouped(number: &str) -> String {
    let (sign, digits) = number.split_at(usize::from(number.starts_with('-')));
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    sign.to_owned() + &groups.collect::<Vec<_>>().join(",")
}

/// Groups the digits of a count, or from 10^15 up shortens it, as in 1.234e15.
pub fn count_text(number: &str) -> String {
    let (sign, digits) = number.split_at(usize::from(number.starts_with('-')));
    if digits.len() > 15 {
        format!("{sign}{}.{}e{}", &digits[..1], &digits[1..4], digits.len() - 1)
    } else {
        grouped(number)
    }
}

/// Writes a zoom as in `9.5` or `1/4`.
pub fn zoom_text(zoom: f64) -> String {
    let short =
        |value: f64| if value < 100.0 { (value * 100.0).round() / 100.0 } else { value.round() };
    if short(1.0 / zoom) > 1.0 {
        format!("1/{}", short(1.0 / zoom))
    } else {
        short(zoom).to_string()
    }
}
