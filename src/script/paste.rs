//! The pastes that a script asks for, before their snippets are evolved and placed.

use std::sync::Arc;

use glam::{DVec2, I64Vec2};

use crate::pattern::{Cells, PasteMode, PasteTimes, Transform};

/// Where a snippet's cells come from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// Cells from RLE, with the width and height that the RLE covers.
    Cells(Arc<Cells>, I64Vec2),
    /// A random soup of this size.
    Random(I64Vec2),
}

/// A rotation or reflection about the origin, followed by an offset.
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
    /// How many generations the snippet runs on its own before it is pasted.
    pub evolution: u64,
    pub placement: Placement,
    pub mode: PasteMode,
    /// When each copy is pasted, and its further offset. XT and YT add copies.
    pub copies: Vec<(PasteTimes, I64Vec2)>,
    /// How far each repeat of EVERY is from the one before.
    pub delta: DVec2,
}
