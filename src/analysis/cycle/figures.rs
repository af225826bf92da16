//! The figures of a LifeWiki infobox, and the ratios that follow from them.

use glam::I64Vec2;

use crate::analysis::Cycle;

/// The measurements of a cycle that LifeWiki and the web LifeViewer give. Under a rule with dying
/// states, they count only the cells in state 1 as alive.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figures {
    /// It is `None` for a still life, and on any grid but a plane of squares.
    pub modulus: Option<Mod>,
    /// The number of live cells in a phase.
    pub alive: Spread,
    /// The number of births and deaths in a generation. It is `None` for a still life.
    pub heat: Option<Spread>,
    /// The size of one box round all phases, or for a spaceship the greatest of any one phase.
    pub extent: I64Vec2,
    /// Only an oscillator has them, and only if they could be counted within the memory limit.
    pub active: Option<RotorAndStator>,
}

/// When a pattern first recurs, if it may be turned or mirrored.
#[derive(Clone, Debug, PartialEq)]
pub struct Mod {
    pub generations: u64,
    /// The name of every way in which it has turned by then, or `None` if that takes the period.
    pub transform: Option<String>,
}

/// How many of an oscillator's cells change, and how many are occupied and never change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RotorAndStator {
    pub rotor: u64,
    pub stator: u64,
}

/// The least, the greatest and the mean of some counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spread {
    pub min: u64,
    pub max: u64,
    total: u128,
    samples: u64,
}

impl Spread {
    pub(super) fn add(&mut self, count: u64) {
        self.min = if self.samples == 0 { count } else { self.min.min(count) };
        self.max = self.max.max(count);
        self.total += u128::from(count);
        self.samples += 1;
    }

    pub fn mean(&self) -> f64 {
        self.total as f64 / self.samples as f64
    }
}

impl Cycle {
    /// `amount` for each cell of the rotor and the stator.
    fn per_active_cell(&self, amount: f64) -> Option<f64> {
        self.figures.active.map(|active| amount / (active.rotor + active.stator) as f64)
    }

    pub fn temperature(&self) -> Option<f64> {
        self.per_active_cell(self.figures.heat?.mean())
    }

    pub fn rotor_temperature(&self) -> Option<f64> {
        Some(self.figures.heat?.mean() / self.figures.active?.rotor as f64)
    }

    /// The share of an oscillator's cells that change.
    pub fn volatility(&self) -> Option<f64> {
        self.per_active_cell(self.figures.active?.rotor as f64)
    }

    /// The share of an oscillator's cells whose own period is the whole period.
    pub fn strict_volatility(&self) -> Option<f64> {
        let legend = &self.maps.as_ref()?.period.legend;
        let whole = legend.iter().find(|entry| entry.value == self.period);
        self.per_active_cell(whole.map_or(0, |entry| entry.count) as f64)
    }

    /// The share of a still life's box that is alive.
    pub fn density(&self) -> Option<f64> {
        let area = self.figures.extent.as_dvec2().element_product();
        self.figures.heat.is_none().then(|| self.figures.alive.mean() / area)
    }
}
