//! Cells that a script adds, as written.

use std::sync::Arc;

use glam::{DVec2, I64Vec2};

use crate::pattern::{Cells, PasteMode, Times, Transform};

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// With the extent of their text.
    Cells(Arc<Cells>, I64Vec2),
    /// A box of this size.
    Random(I64Vec2),
}

/// A turn or flip about the origin, and then a move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    pub transform: Transform,
    pub offset: I64Vec2,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Snippet {
    pub source: Source,
    pub placement: Placement,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Paste {
    pub snippet: Snippet,
    /// The generations that the snippet first runs on its own.
    pub evolution: u64,
    pub placement: Placement,
    pub mode: PasteMode,
    /// When it is pasted, and how far from its place; several come from XT and YT.
    pub copies: Vec<(Times, I64Vec2)>,
    /// How far each repeat of EVERY is from the one before.
    pub delta: DVec2,
}
