//! The patterns in `patterns/`, built into the program.

use super::{Loaded, Overrides, Pattern};
use crate::base::diagnostic::Diagnostic;

pub struct Builtin {
    pub name: &'static str,
    text: &'static str,
}

macro_rules! builtins {
    ($($name:literal),* $(,)?) => {
        &[$(Builtin { name: $name, text: include_str!(concat!("../../patterns/", $name, ".rle")) }),*]
    };
}

/// Every built-in pattern. The first is the one that opens when none is named.
pub const ALL: &[Builtin] = builtins![
    "puffer-train",
    "tour",
    "glider",
    "gosper-gun",
    "r-pentomino",
    "pulsar",
    "pentadecathlon",
    "copperhead",
    "acorn",
    "diehard",
    "switch-engine",
    "replicator",
    "snowflake",
    "diamond",
    "torus",
    "star-wars",
    "bugs",
    "triangles",
    "wire-clock",
    "langtons-ant",
];

pub fn find(name: &str) -> Option<&'static Builtin> {
    ALL.iter().find(|builtin| builtin.name == name)
}

impl Builtin {
    pub fn open(&self, overrides: &Overrides) -> Result<Loaded, Diagnostic> {
        Pattern::read(self.text.as_bytes(), self.name, overrides)
    }

    /// The pattern's first `#C` comment.
    pub fn summary(&self) -> &'static str {
        self.text.lines().find_map(|line| line.strip_prefix("#C ")).unwrap_or_default()
    }
}
