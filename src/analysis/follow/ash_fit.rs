//! Chooses the cells to fit for a pattern that settles, so that escaping ships are left out.

use super::Start;
use crate::analysis::Ash;
use crate::base::geometry::Rect;

/// The fewest cells by which the reaction may reach past both its start and its ash, and be seen.
const MIN_MARGIN: i64 = 16;
/// The fewest generations in which the view narrows to the ash.
const MIN_NARROWING: u64 = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AshFit {
    /// The box round the objects that stay.
    ash: Rect,
    /// The box that the view keeps within until the pattern has settled.
    limit: Rect,
    settles_at: u128,
    /// The generations after that in which the view narrows from `limit` to `ash`.
    narrowing: u64,
}

impl AshFit {
    /// Returns `None` if only ships are left.
    pub(super) fn new(found: &Ash, start: Start) -> Option<AshFit> {
        let ash = found.stationary?;
        let both = ash.union(start.cells?);
        Some(AshFit {
            ash,
            limit: both.grown(MIN_MARGIN.max(both.size().max_element() / 8)),
            settles_at: start.after(found.lifespan),
            narrowing: MIN_NARROWING.max(found.lifespan / 16),
        })
    }

    /// The box that is fitted in the end.
    pub fn ash(&self) -> Rect {
        self.ash
    }

    /// The generation from which just the ash is fitted.
    pub fn last_generation(&self) -> u128 {
        self.settles_at.saturating_add(self.narrowing.into())
    }

    /// The box to fit in `generation`, in which `live` is the box round all live cells.
    pub fn cells_to_fit(&self, live: Rect, generation: f64) -> Rect {
        let wide = live.intersection(self.limit).unwrap_or(self.limit);
        let share = ((generation - self.settles_at as f64) / self.narrowing as f64).clamp(0.0, 1.0);
        let [min, max] = [(wide.min, self.ash.min), (wide.max, self.ash.max)]
            .map(|(from, to)| from + ((to - from).as_dvec2() * share).round().as_i64vec2());
        Rect { min, max }
    }
}
