//! What a user has drawn. Each edit belongs to a generation, so going back before it and forward
//! again meets it again.

use std::sync::Arc;

use crate::base::geometry::{Cell, Rect};

#[derive(Debug, Default)]
pub struct Edit {
    /// Counted from the pattern as loaded.
    pub generation: u128,
    /// These are emptied first.
    pub erased: Vec<Rect>,
    pub cells: Vec<(Cell, u8)>,
}

/// In the order in which they apply. Copies share their edits.
#[derive(Clone, Debug, Default)]
pub struct Edits(Arc<[Arc<Edit>]>);

impl Edits {
    /// With one more, and without those of later generations, whose cells will not be the same.
    pub fn with(&self, edit: Edit) -> Edits {
        let kept = self.0.partition_point(|earlier| earlier.generation <= edit.generation);
        Edits(self.0[..kept].iter().cloned().chain([Arc::new(edit)]).collect())
    }

    /// Those of generation 0.
    pub fn at_start(&self) -> Edits {
        Edits(self.at(0).into())
    }

    pub fn all(&self) -> &[Arc<Edit>] {
        &self.0
    }

    /// How many of the first are the same in both.
    pub fn shared_with(&self, other: &Edits) -> usize {
        self.0.iter().zip(other.all()).take_while(|(a, b)| Arc::ptr_eq(a, b)).count()
    }

    /// The first generation in which the two differ.
    pub fn first_difference(&self, other: &Edits) -> Option<u128> {
        let shared = self.shared_with(other);
        [self, other].into_iter().filter_map(|edits| Some(edits.0.get(shared)?.generation)).min()
    }

    /// The first generation after `generation` that has any.
    pub fn next(&self, generation: u128) -> Option<u128> {
        Some(self.0.get(self.0.partition_point(|edit| edit.generation <= generation))?.generation)
    }

    pub fn at(&self, generation: u128) -> &[Arc<Edit>] {
        let rest = &self.0[self.0.partition_point(|edit| edit.generation < generation)..];
        &rest[..rest.partition_point(|edit| edit.generation == generation)]
    }
}
