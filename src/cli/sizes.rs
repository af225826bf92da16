//! Reads the sizes of views and of memory that people type on the command line.

use glam::UVec2;

use crate::viewer::MAX_SIDE_LEN;

/// Reads a size in pixels, such as `800x600`.
pub fn view_size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=MAX_SIDE_LEN).contains(side));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or(format!("expected WxH, such as 800x600, with sides from 1 to {MAX_SIDE_LEN}"))
}

/// Reads a number of bytes, which may have a unit in powers of 1024, as in `64K`, `512MB`, `1.5GiB`
/// or `1T`.
pub fn memory(text: &str) -> Result<u64, String> {
    let upper = text.to_ascii_uppercase();
    let (amount, unit) = upper.split_at(upper.find(char::is_alphabetic).unwrap_or(upper.len()));
    let power = ["", "K", "M", "G", "T"].iter().position(|prefix| {
        unit.strip_prefix(prefix).is_some_and(|rest| matches!(rest, "" | "B" | "IB"))
    });
    let bytes = amount
        .trim()
        .parse::<f64>()
        .ok()
        .zip(power)
        .map(|(amount, power)| amount * 1024f64.powi(power as i32));
    bytes
        .filter(|&bytes| bytes >= 1.0)
        .map(|bytes| bytes as u64)
        .ok_or("expected a size such as 512M or 4G".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_have_units() {
        assert_eq!(["100", "64k", "1.5GiB"].map(memory), [Ok(100), Ok(65_536), Ok(3 << 29)]);
        assert!(["", "0", "-1G", "4Q"].map(memory).iter().all(Result::is_err));
        assert_eq!(view_size("640x480"), Ok(UVec2::new(640, 480)));
        assert!(["640", "0x5", "9000x5"].map(view_size).iter().all(Result::is_err));
    }
}
