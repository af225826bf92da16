//! Earlier states of a universe, from which any generation is soon reached again.
//!
//! They are spaced by work, not by generations, so going back takes about as long in any pattern.
//! When they outgrow their budget, those far from the present are thinned out first.

use super::tiles::Tiles;
use super::{CompiledRule, Work};
use crate::base::geometry::Rect;
use crate::quadtree::Tree;

const MAX_CHECKPOINTS: usize = 64;
const MAX_BYTES: u64 = 256 << 20;
/// The least work between two.
const SPACING: Work = 6_000_000;
/// Large ones are further apart, so that making them stays a small share of the work.
const SPACING_A_BYTE: Work = 3;

pub enum Saved {
    Tiles(Box<Tiles>),
    Tree(Box<Tree>, CompiledRule),
}

pub struct Checkpoint {
    pub generation: u128,
    /// The first generation that has the right shades when it is reached from here.
    pub good_from: u128,
    pub saved: Saved,
    pub lived: Option<Rect>,
    pub bytes: u64,
}

pub struct Checkpoints {
    /// In order of generation.
    kept: Vec<Checkpoint>,
    budget: u64,
    /// The work since the latest one was made or passed.
    work: Work,
}

impl Checkpoints {
    pub fn new(max_memory: u64) -> Checkpoints {
        Checkpoints { kept: Vec::new(), budget: MAX_BYTES.min(max_memory / 4), work: 0 }
    }

    /// Counts the work that led from one generation to a later one.
    pub fn note(&mut self, from: u128, to: u128, work: Work) {
        let has_passed_one =
            self.kept.iter().any(|kept| from < kept.generation && kept.generation <= to);
        self.work = if has_passed_one { 0 } else { self.work.saturating_add(work) };
    }

    /// Whether it is time for another, of about this size.
    pub fn is_due(&self, bytes: u64) -> bool {
        bytes <= self.budget / 2 && self.work >= SPACING.max(SPACING_A_BYTE * bytes)
    }

    pub fn add(&mut self, checkpoint: Checkpoint) {
        let present = checkpoint.generation;
        self.kept.retain(|kept| kept.generation != present);
        self.kept.insert(self.kept.partition_point(|kept| kept.generation < present), checkpoint);
        self.work = 0;
        while self.kept.len() > MAX_CHECKPOINTS || self.bytes() > self.budget {
            let worth = |&index: &usize| {
                let at = |index: Option<usize>| Some(self.kept.get(index?)?.generation as f64);
                let own = self.kept[index].generation as f64;
                let gap = at(Some(index + 1)).unwrap_or(2.0 * own)
                    - at(index.checked_sub(1)).unwrap_or(0.0);
                gap / (own - present as f64).abs()
            };
            let cheapest = (0..self.kept.len()).min_by(|a, b| worth(a).total_cmp(&worth(b)));
            self.kept.remove(cheapest.unwrap_or_default());
        }
    }

    pub fn bytes(&self) -> u64 {
        self.kept.iter().map(|kept| kept.bytes).sum()
    }

    /// The latest from which `generation` can be reached.
    pub fn before(&self, generation: u128) -> Option<&Checkpoint> {
        self.kept.iter().rfind(|kept| kept.good_from <= generation)
    }

    pub fn restart_count(&mut self) {
        self.work = 0;
    }

    pub fn forget_from(&mut self, generation: u128) {
        self.kept.retain(|kept| kept.generation < generation);
    }
}
