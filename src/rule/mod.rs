//! A rule string becomes a transition and a topology.

mod alias;
mod grid;
mod totalistic;

use std::fmt;
use std::str::FromStr;

pub use grid::Grid;
pub use totalistic::{Neighbourhood, Totalistic};

use crate::diagnostic::{Diagnostic, Source, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub transition: Totalistic,
    /// `None` is the edgeless plane.
    pub grid: Option<Grid>,
}

impl Rule {
    pub const LIFE: Rule = Rule { transition: Totalistic::LIFE, grid: None };

    pub fn states(&self) -> u16 {
        2
    }
}

impl FromStr for Rule {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Rule, Diagnostic> {
        let fault = |reason: String| {
            let rule = quoted(text.trim());
            Diagnostic::error(Source::Rule, format!("cannot use the rule {rule}: {reason}"))
        };
        let (name, suffix) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        let name = name.trim();
        let transition = Totalistic::parse(alias::expand(name).unwrap_or(name))
            .map_err(|reason| fault(reason + &alias::suggestion(name)))?;
        let grid = suffix.map(Grid::parse).transpose().map_err(fault)?.flatten();
        Ok(Rule { transition, grid })
    }
}

impl fmt::Display for Rule {
    /// The canonical spelling.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.transition)?;
        self.grid.map_or(Ok(()), |grid| write!(out, ":{grid}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_become_canonical() {
        for (written, canonical) in [
            ("b3s23", "B3/S23"),
            ("S32/B3", "B3/S23"),
            ("B3/23", "B3/S23"),
            ("23/3", "B3/S23"),
            ("B3_S23", "B3/S23"),
            (" B3 / S23 ", "B3/S23"),
            ("S23/3", "B3/S23"),
            ("23/B3", "B3/S23"),
            ("conway's life", "B3/S23"),
            ("B2", "B2/S"),
            ("/2", "B2/S"),
            ("b2/s34h", "B2/S34H"),
            ("13/2V", "B2/S13V"),
            ("Life:t30", "B3/S23:T30,30"),
            ("B3/S23:T0,0", "B3/S23"),
            ("B3/S23:P0,7", "B3/S23:P0,7"),
            ("B3/S23:T10-3,8", "B3/S23:T10-3,8"),
            ("B3/S23:K10,8", "B3/S23:K10,8*"),
            ("B3/S23:K10*+5,8", "B3/S23:K10*+1,8"),
            ("B3/S23:K9*+1,8", "B3/S23:K9*,8"),
            ("B3/S23:S12", "B3/S23:S12"),
        ] {
            assert_eq!(written.parse::<Rule>().unwrap().to_string(), canonical, "{written}");
        }
    }

    #[test]
    fn bad_rules_are_refused_by_name() {
        for bad in [
            "",
            "B3/S2%3",
            "B9/S23",
            "B7/S23H",
            "B5/S2V",
            "B3/B2",
            "345/2/4",
            "B3/S23/",
            "23",
            "B3/S23:",
            "B3/S23:Q5",
            "B3/S23:T5+1,5+1",
            "B3/S23:T0,5+1",
            "B3/S23:P5+1,5",
            "B3/S23:T5*,5",
            "B3/S23:K4*,4*",
            "B3/S23:K4*,4+1",
            "B3/S23:C0,4",
            "B3/S23:S4,5",
            "B3/S23:T99999999999999999999",
        ] {
            let message = bad.parse::<Rule>().expect_err(bad).message;
            assert!(message.contains(&format!("`{bad}`")), "{message}");
        }
    }
}
