//! A document's pattern and the user's edits to it, with undo and redo.

use std::sync::Arc;

use crate::base::geometry::Rect;
use crate::pattern::{Edits, Pattern};

/// The cells of a document as they were, or are.
#[derive(Clone, Debug)]
struct Revision {
    /// No two revisions of a document have the same number.
    number: u64,
    pattern: Arc<Pattern>,
    /// The pattern whose future is this one's past, if its rule can be reversed.
    reversed: Option<Arc<Pattern>>,
    edits: Edits,
}

impl Revision {
    fn of(pattern: Pattern, number: u64) -> Revision {
        let reversed = pattern.reversed().map(Arc::new);
        Revision { number, pattern: Arc::new(pattern), reversed, edits: Edits::default() }
    }
}

/// Where the user was working, which undo and redo go back to along with the cells.
#[derive(Clone, Copy, Debug)]
pub struct Bookmark {
    pub generation: u128,
    pub selection: Option<Rect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

#[derive(Clone, Debug)]
pub struct History {
    present: Revision,
    /// The generation that was on show when the present revision was made or returned to.
    generation: u128,
    /// The revisions that undo and redo lead to, each with the nearest last.
    earlier: Vec<(Revision, Bookmark)>,
    later: Vec<(Revision, Bookmark)>,
    /// The number of the revision that is on disk.
    saved: u64,
}

impl History {
    pub fn new(pattern: Pattern) -> History {
        History {
            present: Revision::of(pattern, 0),
            generation: 0,
            earlier: Vec::new(),
            later: Vec::new(),
            saved: 0,
        }
    }

    /// The first generation, before any edits.
    pub fn pattern(&self) -> &Arc<Pattern> {
        &self.present.pattern
    }

    /// The pattern whose future is this one's past, if its rule can be reversed.
    pub fn reversed(&self) -> Option<&Arc<Pattern>> {
        self.present.reversed.as_ref()
    }

    pub fn edits(&self) -> &Edits {
        &self.present.edits
    }

    /// The generation of the latest edit. Any other generation does not show all that was drawn.
    pub fn last_edited_generation(&self) -> u128 {
        self.edits().last().unwrap_or(0)
    }

    /// The number of the present revision.
    pub fn revision(&self) -> u64 {
        self.present.number
    }

    pub fn is_unsaved(&self) -> bool {
        self.present.number != self.saved
    }

    pub fn mark_saved(&mut self, revision: u64) {
        self.saved = revision;
    }

    pub fn can_go(&self, direction: Direction) -> bool {
        match direction {
            Direction::Undo => !self.earlier.is_empty(),
            Direction::Redo => !self.later.is_empty(),
        }
    }

    /// Starts a new revision. All changes until the next one are undone together.
    pub fn begin_revision(&mut self, bookmark: Bookmark) {
        self.generation = bookmark.generation;
        self.earlier.push((self.present.clone(), bookmark));
        self.later.clear();
    }

    /// Gives the present revision other edits, and with them a new `number`.
    pub fn set_edits(&mut self, edits: Edits, number: u64) {
        self.present.edits = edits;
        self.present.number = number;
    }

    /// Makes the present revision start afresh from `pattern`, with a new `number`.
    pub fn replace_pattern(&mut self, pattern: Pattern, number: u64) {
        self.present = Revision::of(pattern, number);
        self.generation = 0;
    }

    /// Undoes or redoes one revision, and returns where the user was working in it. `selection` is
    /// the present one, which going the other way brings back.
    pub fn go(&mut self, direction: Direction, selection: Option<Rect>) -> Option<Bookmark> {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.earlier, &mut self.later),
            Direction::Redo => (&mut self.later, &mut self.earlier),
        };
        let (revision, bookmark) = from.pop()?;
        let left = std::mem::replace(&mut self.present, revision);
        to.push((left, Bookmark { generation: self.generation, selection }));
        self.generation = bookmark.generation;
        Some(bookmark)
    }
}
