//! An oscillator's period map and frequency map, with their colours.

use std::collections::BTreeMap;

use palette::{FromColor, Hsv, Mix, Srgb};

use crate::base::geometry::{Cell, Rect};
use crate::theme::{Colour, rgb};

/// The colour of the cells that never change, in both maps.
const STATOR: Colour = rgb(0x9098A0);
/// The colour of the cells that have the oscillator's whole period.
const WHOLE_PERIOD: Colour = rgb(0xF8F0D8);
/// The frequency map's colours, from the cells that are alive least often to the most often.
const RAMP: [Colour; 5] =
    [rgb(0x3848D0), rgb(0x20B0E0), rgb(0x48D060), rgb(0xF8E038), rgb(0xF04830)];

#[derive(Clone, Debug, PartialEq)]
pub struct Maps {
    /// Each cell's own period.
    pub period: CellMap,
    /// The number of phases in which each cell is alive.
    pub frequency: CellMap,
}

/// A value for each cell that is alive in some phase of an oscillator.
#[derive(Clone, Debug, PartialEq)]
pub struct CellMap {
    /// The box round all phases. It may be vast and nearly empty.
    pub area: Rect,
    /// Each cell with its value, in no particular order.
    pub cells: Vec<(Cell, u64)>,
    /// Every value that occurs, in rising order. A frequency map can have thousands.
    pub legend: Vec<LegendEntry>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LegendEntry {
    pub value: u64,
    pub colour: Colour,
    /// How many cells have the value.
    pub count: u64,
}

impl CellMap {
    /// The colour of the cells that are never alive. The other colours are chosen to show on it.
    pub const BACKGROUND: Colour = rgb(0x101218);

    /// The map of the cells' own periods, in an oscillator of `period`.
    pub fn of_periods(area: Rect, cells: Vec<(Cell, u64)>, period: u64) -> CellMap {
        CellMap::new(area, cells, |value, rank, _| match value {
            1 => STATOR,
            _ if value == period => WHOLE_PERIOD,
            _ => distinct_colour(rank),
        })
    }

    /// The map of how many phases each cell is alive in, in an oscillator of `period`.
    pub fn of_frequencies(area: Rect, cells: Vec<(Cell, u64)>, period: u64) -> CellMap {
        CellMap::new(area, cells, |value, rank, values| {
            // Colours follow the rank, since most cells of a long period are alive very seldom.
            let last_rank = values.saturating_sub(1).max(1);
            if value == period { STATOR } else { ramp_colour(rank as f32 / last_rank as f32) }
        })
    }

    /// `colour` is given a value, its rank among the values, and the number of values.
    fn new(
        area: Rect,
        cells: Vec<(Cell, u64)>,
        colour: impl Fn(u64, usize, usize) -> Colour,
    ) -> CellMap {
        let mut counts = BTreeMap::new();
        for &(_, value) in &cells {
            *counts.entry(value).or_default() += 1;
        }
        let legend = counts.iter().enumerate().map(|(rank, (&value, &count))| LegendEntry {
            value,
            colour: colour(value, rank, counts.len()),
            count,
        });
        CellMap { area, cells, legend: legend.collect() }
    }

    /// Each cell with its colour.
    pub fn coloured_cells(&self) -> impl Iterator<Item = (Cell, Colour)> {
        self.cells.iter().map(|&(cell, value)| {
            let rank = self.legend.partition_point(|entry| entry.value < value);
            (cell, self.legend[rank].colour)
        })
    }

    /// At most `limit` entries of the legend, evenly spaced, with the first and the last.
    pub fn legend_sample(&self, limit: usize) -> Vec<LegendEntry> {
        let count = self.legend.len().min(limit);
        let rank = |index: usize| index * (self.legend.len() - 1) / (count - 1).max(1);
        (0..count).map(|index| self.legend[rank(index)]).collect()
    }
}

/// A hue for each rank. Steps of the golden angle keep any few of them far apart.
fn distinct_colour(rank: usize) -> Colour {
    let hue = 70.0 + 137.5 * rank as f32;
    Srgb::from_color(Hsv::new_srgb(hue, 0.72, 0.95)).into_format()
}

/// The colour at `position` along the ramp, from 0 to 1.
fn ramp_colour(position: f32) -> Colour {
    let scaled = position * (RAMP.len() - 1) as f32;
    let index = (scaled as usize).min(RAMP.len() - 2);
    let from: Srgb = RAMP[index].into_format();
    from.mix(RAMP[index + 1].into_format(), scaled - index as f32).into_format()
}
