//! The values that a command accepts.

use std::ops::RangeInclusive;

use super::Mode;

/// One argument of a command.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// Its letter in the command's usage.
    pub name: &'static str,
    pub kind: Kind,
    /// What Golly's LifeViewer allows.
    pub golly: RangeInclusive<f64>,
    /// That together with what the web LifeViewer allows.
    pub full: RangeInclusive<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Whole,
    Real,
    /// Pixels a cell, or if negative, cells a pixel.
    Zoom,
    /// A theme's number or name.
    Theme,
}

impl Parameter {
    fn range(&self, mode: Mode) -> &RangeInclusive<f64> {
        match mode {
            Mode::Full => &self.full,
            Mode::Golly => &self.golly,
        }
    }

    /// What `written` means, if it is allowed.
    pub fn accept(&self, written: f64, mode: Mode) -> Option<f64> {
        let value = match self.kind {
            Kind::Whole | Kind::Theme if mode == Mode::Golly && written.fract() != 0.0 => {
                return None;
            }
            Kind::Whole | Kind::Theme => written.trunc(),
            Kind::Zoom if written <= -1.0 => -1.0 / written,
            Kind::Zoom | Kind::Real => written,
        };
        (value.is_finite() && self.range(mode).contains(&value)).then_some(value)
    }

    /// The allowed values, as in "from 1 to 60".
    pub fn limits(&self, mode: Mode) -> String {
        // The angle's limit is just short of 360, and is shown as 359.9.
        let tenths = |limit: f64| (limit * 10.0).floor() / 10.0;
        let (low, high) = self.range(mode).clone().into_inner();
        match (self.kind, mode) {
            (Kind::Zoom, Mode::Full) => format!("above 0 and up to {high}, or -1 or less"),
            (Kind::Zoom, Mode::Golly) => {
                format!("from 1/{0} to {high}, or from -{0} to -1", 1.0 / low)
            }
            _ if high.is_infinite() => format!("from {low} up"),
            _ => format!("from {low} to {}", tenths(high)),
        }
    }

    /// What is wanted, as in "a whole number from 1 to 60".
    pub fn description(&self, mode: Mode) -> String {
        let noun = match (self.kind, mode) {
            (Kind::Theme, Mode::Full) => "a theme's name or a whole number",
            (Kind::Whole | Kind::Theme, _) => "a whole number",
            (Kind::Real | Kind::Zoom, _) => "a number",
        };
        format!("{noun} {}", self.limits(mode))
    }
}
