//! Questions about a pattern that are answered by running a copy of it.

mod apgcode;
mod identity;
mod series;
#[cfg(test)]
mod tests;
mod tracking;

pub use identity::{Cycle, Identity, Patience, USUAL_PATIENCE, common_divisor, identify};
pub use series::{Grapher, Sample, Series};
pub use tracking::{track_words, tracking_fault};
