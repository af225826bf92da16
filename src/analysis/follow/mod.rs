//! Works out from what a pattern has been found to be where a camera should point to follow it.

mod ash_fit;
mod frame;
mod script;

use glam::{DVec2, I64Vec2};

pub use ash_fit::AshFit;
pub use frame::Frame;
pub use script::follow_script;

use super::{Cycle, Identity};
use crate::base::geometry::Rect;
use crate::pattern::Pattern;

/// The pattern that a search began with. An `Identity` counts its generations from there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Start {
    /// Its generation, counted from the pattern as loaded.
    generation: u128,
    /// The box round its cells.
    cells: Option<Rect>,
    is_on_bounded_grid: bool,
}

impl Start {
    /// `pattern` is what the loaded pattern has become after `generation` generations.
    pub fn new(pattern: &Pattern, generation: u128) -> Start {
        let is_on_bounded_grid = pattern.rule.grid.is_some();
        Start { generation, cells: pattern.cells.bounds(), is_on_bounded_grid }
    }

    /// The generation that comes this many after the start.
    fn after(self, generations: u64) -> u128 {
        self.generation.saturating_add(generations.into())
    }
}

/// How a camera follows a pattern. Its generations count from the pattern as loaded.
#[derive(Clone, Debug, PartialEq)]
pub enum Aim {
    /// The camera moves with a spaceship, which exists from the generation `formed`.
    Ship { cycle: Box<Cycle>, formed: u128 },
    /// The camera keeps to a box that holds a gun, a puffer's engine or an oscillator.
    Frame(Frame),
    /// The camera fits a pattern that settles, without the ships that leave it.
    Ash(AshFit),
    /// The camera fits all live cells. Nothing new happens after `settles_at`, if that is known.
    AllCells { settles_at: Option<u128> },
}

impl Aim {
    /// How to follow the pattern, or `None` if it neither moves nor changes in size.
    pub fn of(identity: &Identity, start: Start) -> Option<Aim> {
        let all_cells = |generations: Option<u64>| Aim::AllCells {
            settles_at: generations.map(|count| start.after(count)),
        };
        Some(match identity {
            Identity::Repeats(cycle) if cycle.displacement != I64Vec2::ZERO => {
                Aim::Ship { cycle: Box::new(cycle.clone()), formed: start.after(cycle.settles) }
            }
            Identity::Empty(0) | Identity::Repeats(Cycle { settles: 0, .. }) => return None,
            Identity::Empty(_) | Identity::Repeats(_) => all_cells(Some(identity.generations())),
            Identity::Settles(ash) => {
                AshFit::new(ash, start).map_or(all_cells(Some(ash.lifespan)), Aim::Ash)
            }
            Identity::GrowsRegularly(growth) => {
                Frame::round_source(growth, start).map_or(all_cells(None), Aim::Frame)
            }
            Identity::Grows(_) | Identity::Unknown(_) => all_cells(None),
        })
    }

    /// How to keep any pattern in view for good, which is what `--follow` asks for.
    pub fn to_keep_in_view(identity: &Identity, start: Start) -> Aim {
        let aim = match Aim::of(identity, start) {
            // A camera that moved with a ship on a torus would soon leave the grid.
            Some(Aim::Ship { .. }) if start.is_on_bounded_grid => None,
            Some(aim) => Some(aim),
            None => identity.cycle().and_then(|cycle| Frame::round(cycle, start)).map(Aim::Frame),
        };
        aim.unwrap_or(Aim::AllCells { settles_at: None })
    }

    /// The generations after which the view repeats, if it does.
    pub fn period(&self) -> Option<u64> {
        match self {
            Aim::Ship { cycle, .. } => Some(cycle.period),
            Aim::Frame(frame) => Some(frame.period()),
            Aim::Ash(_) | Aim::AllCells { .. } => None,
        }
    }

    /// The camera's steady velocity, in cells per generation.
    pub fn velocity(&self) -> DVec2 {
        match self {
            Aim::Ship { cycle, .. } => cycle.velocity(),
            Aim::Frame(frame) => frame.velocity(),
            Aim::Ash(_) | Aim::AllCells { .. } => DVec2::ZERO,
        }
    }

    /// The generation after which there is nothing new to see, for a pattern that settles or dies.
    pub fn last_generation(&self) -> Option<u128> {
        match self {
            Aim::Ash(fit) => Some(fit.last_generation()),
            Aim::AllCells { settles_at } => *settles_at,
            Aim::Ship { .. } | Aim::Frame(_) => None,
        }
    }
}
