//! Takes a universe to an earlier or a later generation by way of its checkpoints.

use super::{Engine, Universe};
use crate::engine::checkpoints::{Checkpoint, Checkpoints, Saved};
use crate::engine::hashlife::HashLife;
use crate::engine::selector::EngineSelector;
use crate::engine::{Choice, Limit, SHADE_MEMORY};
use crate::pattern::Pattern;

impl Universe {
    pub fn keep_checkpoints(&mut self) {
        self.checkpoints.get_or_insert_with(|| Checkpoints::new(self.options.max_memory));
    }

    /// The generations since loading.
    pub fn elapsed(&self) -> u128 {
        self.elapsed
    }

    /// The first generation whose shades will be right.
    pub fn good_from(&self) -> u128 {
        let unsettled = if let Engine::Tiles(tiles) = &self.engine { tiles.unsettled() } else { 0 };
        self.elapsed.saturating_add(unsettled.into())
    }

    /// To be called only when all that happens in this generation has happened.
    pub(super) fn make_checkpoint_if_due(&mut self) {
        let bytes = match &self.engine {
            Engine::Tiles(tiles) => tiles.copy_bytes(),
            Engine::HashLife(_) => self.tree_bytes,
        };
        if !self.checkpoints.as_ref().is_some_and(|checkpoints| checkpoints.is_due(bytes)) {
            return;
        }
        let (saved, bytes, good_from) = match &self.engine {
            Engine::Tiles(tiles) => (Saved::Tiles(tiles.clone()), bytes, self.good_from()),
            Engine::HashLife(hashlife) => {
                let tree = hashlife.tree();
                self.tree_bytes = tree.forest.bytes();
                let good_from = self.elapsed.saturating_add(SHADE_MEMORY.into());
                (
                    Saved::Tree(Box::new(tree), hashlife.compiled_rule.clone()),
                    self.tree_bytes,
                    good_from,
                )
            }
        };
        let checkpoint =
            Checkpoint { generation: self.elapsed, good_from, saved, lived: self.lived, bytes };
        if let Some(checkpoints) = &mut self.checkpoints {
            checkpoints.add(checkpoint);
        }
    }

    /// For when the cells of `generation` are to be other than they were.
    pub fn forget_from(&mut self, generation: u128) {
        self.checkpoints.iter_mut().for_each(|checkpoints| checkpoints.forget_from(generation));
        self.tiles_reached = self.tiles_reached.min(generation);
    }

    /// Goes to the best place from which to advance to `target`, which is where it is only if that
    /// `is_valid`. `pattern` is the one that it was made from. Returns whether it started again.
    pub fn approach(
        &mut self,
        target: u128,
        pattern: &Pattern,
        is_valid: bool,
    ) -> Result<bool, Limit> {
        let can_go_on = is_valid && self.good_from() <= target;
        let mut checkpoints = self.checkpoints.take();
        let best = checkpoints.as_ref().and_then(|checkpoints| checkpoints.before(target));
        // Close ahead, stepping there is quicker than copying.
        let is_far_ahead =
            |best: &Checkpoint| best.generation > self.elapsed.saturating_add(SHADE_MEMORY.into());
        let outcome = match best {
            _ if can_go_on && !best.is_some_and(is_far_ahead) => {
                self.checkpoints = checkpoints;
                return Ok(false);
            }
            Some(best) => {
                self.restore(best);
                Ok(false)
            }
            None => self.restarted(pattern).map(|fresh| {
                let old = std::mem::replace(self, fresh);
                (self.tiles_reached, self.resting) = (old.tiles_reached, old.resting);
                true
            }),
        };
        checkpoints.iter_mut().for_each(Checkpoints::restart_count);
        self.checkpoints = checkpoints;
        outcome
    }

    fn restore(&mut self, checkpoint: &Checkpoint) {
        let is_auto = self.options.choice == Choice::Auto && self.compiled_rule.suits_hashlife();
        self.selector = is_auto.then(|| EngineSelector::new(self.options.shades));
        // HashLife keeps what it has learnt, which is most of the way that it is to go again.
        match (&checkpoint.saved, &mut self.engine) {
            (Saved::Tiles(tiles), _) => self.change_to(Engine::Tiles(tiles.clone())),
            (Saved::Tree(tree, compiled_rule), Engine::HashLife(hashlife)) => {
                hashlife.restore(compiled_rule.generation, tree)
            }
            (Saved::Tree(tree, compiled_rule), Engine::Tiles(_)) => {
                let fresh =
                    || Box::new(HashLife::new(compiled_rule.clone(), self.options, self.level));
                let mut hashlife = self.resting.take().unwrap_or_else(fresh);
                hashlife.restore(compiled_rule.generation, tree);
                self.engine = Engine::HashLife(hashlife);
            }
        }
        if let Saved::Tree(..) = checkpoint.saved {
            self.selector.iter_mut().for_each(EngineSelector::start_with_hashlife);
        }
        (self.elapsed, self.lived) = (checkpoint.generation, checkpoint.lived);
    }
}
