//! Reports an `Identity`, in words and as JSON.

mod json;
mod motion;
#[cfg(test)]
mod tests;
mod words;

pub use motion::Motion;

use super::{Certainty, Growth, Identity};

impl Identity {
    /// How far the answer has been shown to be true, or `None` if there is no answer.
    pub fn certainty(&self) -> Option<&'static str> {
        match self {
            Identity::Empty(_) | Identity::Repeats(_) | Identity::Settles(_) => Some("proved"),
            Identity::GrowsRegularly(growth) => Some(match growth.certainty {
                Certainty::Confirmed => "confirmed",
                Certainty::Likely => "likely",
            }),
            Identity::Grows(_) => Some("likely"),
            Identity::Unknown(_) => None,
        }
    }
}

impl Growth {
    /// The word for the order of growth, if it is near enough to one that has a word.
    pub fn order_name(&self) -> Option<&'static str> {
        const TOLERANCE: f64 = 0.1;
        let names = [(0.5, "square-root"), (1.0, "linear"), (2.0, "quadratic")];
        let near = names.into_iter().find(|(order, _)| (self.order - order).abs() <= TOLERANCE);
        near.map(|(_, name)| name)
    }
}
