//! A running pattern, held by whichever of the two engines suits it at the moment.

mod editing;
mod memory;
mod rewinding;

use std::sync::Arc;
use std::sync::atomic::Ordering;

use fearless_simd::Level;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::checkpoints::Checkpoints;
use super::hashlife::HashLife;
use super::kernels::{Kernels, LookupKernel};
use super::selector::EngineSelector;
use super::tiles::{self, Tiles};
use super::{
    BirthsDeaths, CompiledRule, EngineChoice, Limit, Options, PopulationStats, Raster, Region,
    RunControl, Slice, Work,
};
use crate::base::geometry::{Rect, include};
use crate::base::tile::{SIDE, Tile, TilePos};
use crate::pattern::{Cells, Content, Events, Pattern};
use crate::quadtree::CellSize;
use crate::rule::Rule;

/// The most tiles that a small pattern has. A quadtree with more starts in HashLife, stays there
/// between short steps, and does not list its cells.
fn max_small_tiles(compiled_rule: &CompiledRule) -> usize {
    if compiled_rule.cell_size() == CellSize::Bit { 8192 } else { 2048 }
}

/// The work of moving one bit plane of a tile to HashLife.
const MOVE_WORK: Work = 1000;
/// The fixed work of starting HashLife.
const START_WORK: Work = 100_000;

enum Engine {
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>),
}

/// The cells of a pattern at one generation, which can be advanced, edited, counted and drawn.
pub struct Universe {
    engine: Engine,
    /// HashLife while the tiles are running. It is kept for the results that it has cached.
    idle_hashlife: Option<Box<HashLife>>,
    /// Decides when to switch engines. It is `None` if the engine is never to change.
    selector: Option<EngineSelector>,
    compiled_rule: CompiledRule,
    events: Arc<Events>,
    /// The generations since loading.
    elapsed: u128,
    pub options: Options,
    /// The SIMD instructions that this processor has.
    level: Level,
    /// The share of the tiles that were awake when that was last known.
    awake_share: f64,
    /// What an earlier engine knew of the box round the cells that have lived.
    lived: Option<Rect>,
    checkpoints: Option<Checkpoints>,
    /// The size of HashLife's latest checkpoint.
    tree_bytes: u64,
    /// The generation that the tiles have reached without HashLife. A replay up to there does not
    /// try HashLife either, so that the trails are the same each time.
    tiles_reached: u128,
    /// The total work of the generations that this universe has computed.
    pub work: Work,
}

impl Universe {
    pub fn new(pattern: &Pattern, options: Options) -> Result<Universe, Limit> {
        Universe::with_level(pattern, CompiledRule::of(pattern, None), options, Level::new())
    }

    /// A new universe with the same options, which is quicker to make if the rule is the same too.
    pub fn restarted(&self, pattern: &Pattern) -> Result<Universe, Limit> {
        Universe::with_level(
            pattern,
            CompiledRule::of(pattern, Some(&self.compiled_rule)),
            self.options,
            self.level,
        )
    }

    /// Like [`Self::new`], with the compiled rule and the SIMD level given.
    pub(super) fn with_level(
        pattern: &Pattern,
        compiled_rule: CompiledRule,
        options: Options,
        level: Level,
    ) -> Result<Universe, Limit> {
        // A few bytes of RLE can ask for gigabytes, which either engine would first lay out in tiles.
        let tile_bytes = (2 * SIDE * SIDE * compiled_rule.cell_size().bits() / 8) as u64;
        if matches!(&pattern.cells, Content::Runs(cells) if cells.has_more_tiles_than(options.max_memory.max(1 << 26) / tile_bytes))
        {
            return Err(Limit::Memory(options.max_memory));
        }
        let choice =
            if compiled_rule.suits_hashlife() { options.choice } else { EngineChoice::Tiles };
        let mut selector =
            (choice == EngineChoice::Auto).then(|| EngineSelector::new(options.shades));
        let in_tiles = || Tiles::new(compiled_rule.clone(), pattern.cells.tiles(), options, level);
        let tiles = match (choice, &pattern.cells) {
            (EngineChoice::Tiles, _) => Some(in_tiles()?),
            (EngineChoice::Hashlife, _) => None,
            // Tiles look up a table's answer for each cell, so HashLife is seldom the slower.
            (EngineChoice::Auto, _)
                if !options.shades
                    && matches!(
                        *compiled_rule.kernels,
                        Kernels::Local([LookupKernel { fast_path: None, .. }, _])
                    ) =>
            {
                None
            }
            (EngineChoice::Auto, Content::Tree(tree))
                if tree
                    .forest
                    .count_tiles(tree.root, Rect::EVERYWHERE, max_small_tiles(&compiled_rule))
                    .is_none() =>
            {
                None
            }
            (EngineChoice::Auto, _) => in_tiles().ok(),
        };
        let engine = tiles.map_or_else(
            || {
                if let Some(selector) = &mut selector {
                    selector.start_with_hashlife();
                }
                let mut hashlife = Box::new(HashLife::new(compiled_rule.clone(), options, level));
                hashlife.load(compiled_rule.generation, |forest| pattern.cells.add_to(forest));
                Engine::HashLife(hashlife)
            },
            |tiles| Engine::Tiles(Box::new(tiles)),
        );
        Ok(Universe {
            engine,
            idle_hashlife: None,
            selector,
            compiled_rule,
            events: pattern.events.clone(),
            elapsed: 0,
            options,
            level,
            awake_share: 0.5,
            lived: None,
            checkpoints: None,
            tree_bytes: 0,
            tiles_reached: 0,
            work: 0,
        })
    }

    /// Advances until no generations are `remaining`, the last cell dies, or the run is cancelled.
    /// Pastes and glider removals happen as they fall due.
    pub fn advance(
        &mut self,
        remaining: &mut BigUint,
        control: RunControl<'_>,
    ) -> Result<(), Limit> {
        let events = self.events.clone();
        let was_over = self.is_over();
        while !remaining.is_zero()
            && !control.cancel.load(Ordering::Relaxed)
            && (was_over || !self.is_over())
        {
            let next = events.next(self.elapsed).filter(|_| !was_over);
            let mut part = next.map_or(remaining.clone(), |next| {
                remaining.clone().min((next - self.elapsed).into())
            });
            let later = &*remaining - &part;
            let progress = |left: &BigUint| (control.progress)(&(&later + left));
            let outcome = self.evolve(&mut part, RunControl { progress: &progress, ..control });
            *remaining = later + part;
            outcome?;
            if next == Some(self.elapsed) {
                self.apply(&events, self.elapsed)?;
            }
        }
        Ok(())
    }

    /// Advances under the rule alone, with no pastes. It stops early if the last cell dies.
    fn evolve(&mut self, remaining: &mut BigUint, control: RunControl<'_>) -> Result<(), Limit> {
        let started_alive = !self.is_still_empty();
        if !remaining.is_zero() {
            if let Some(selector) = &mut self.selector {
                selector.note_step(approximate(remaining));
            }
            self.return_to_tiles_if_short(remaining);
        }
        while !remaining.is_zero() && !control.cancel.load(Ordering::Relaxed) {
            self.run_slice(remaining, control)?;
            (control.progress)(remaining);
            if started_alive && self.is_still_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Like [`Self::advance`], except that it goes on after the last cell dies.
    pub fn advance_fully(
        &mut self,
        remaining: &mut BigUint,
        control: RunControl<'_>,
    ) -> Result<(), Limit> {
        // The first call stops at the death, and the second counts through the empty generations.
        self.advance(remaining, control)?;
        self.advance(remaining, control)
    }

    /// Runs the present engine for a short while, after which the caller can report progress.
    fn run_slice(&mut self, remaining: &mut BigUint, control: RunControl<'_>) -> Result<(), Limit> {
        self.make_checkpoint_if_due();
        let before = remaining.clone();
        let from = self.elapsed;
        let work_before = self.work;
        let outcome = match self.engine {
            Engine::Tiles(_) => self.run_tiles(remaining, control),
            Engine::HashLife(_) => self.run_hashlife(remaining, control),
        };
        self.elapsed = from.saturating_add((before - &*remaining).try_into().unwrap_or(u128::MAX));
        if matches!(self.engine, Engine::Tiles(_)) && from <= self.tiles_reached {
            self.tiles_reached = self.tiles_reached.max(self.elapsed);
        }
        let work = self.work - work_before;
        if let Some(checkpoints) = &mut self.checkpoints {
            checkpoints.count_work(from, self.elapsed, work);
        }
        outcome
    }

    /// Runs the tiles for one slice, or tries HashLife if a trial is due or the tiles run out of
    /// memory.
    fn run_tiles(&mut self, remaining: &mut BigUint, control: RunControl<'_>) -> Result<(), Limit> {
        let Engine::Tiles(tiles) = &mut self.engine else { return Ok(()) };
        let setup =
            START_WORK + MOVE_WORK * (tiles.len() * self.compiled_rule.cell_size().bits()) as Work;
        let is_due =
            |selector: &mut EngineSelector| selector.starts_trial(approximate(remaining), setup);
        let is_replaying = *remaining <= self.tiles_reached.saturating_sub(self.elapsed).into();
        if !is_replaying && !tiles.is_over() && self.selector.as_mut().is_some_and(is_due) {
            return self.try_hashlife(remaining, control);
        }
        let (Slice { generations, work }, limit) = tiles.run_slice(remaining, control.cancel);
        *remaining -= &generations;
        self.work += work;
        let Some(selector) = &mut self.selector else { return limit.map_or(Ok(()), Err) };
        selector.note_tiles(approximate(&generations), work);
        self.awake_share = work as f64
            / approximate(&generations).max(1.0)
            / tiles::generation_work(&self.compiled_rule, tiles.len());
        if let Some(Limit::Memory(_)) = limit {
            self.selector = None;
            return self.try_hashlife(remaining, control);
        }
        limit.map_or(Ok(()), Err)
    }

    /// Runs HashLife on a copy of the cells. The tiles are dropped only if it does well enough.
    fn try_hashlife(
        &mut self,
        remaining: &mut BigUint,
        control: RunControl<'_>,
    ) -> Result<(), Limit> {
        let Engine::Tiles(tiles) = &mut self.engine else { return Ok(()) };
        let fresh =
            || Box::new(HashLife::new(tiles.compiled_rule.clone(), self.options, self.level));
        let mut hashlife = self.idle_hashlife.take().unwrap_or_else(fresh);
        hashlife.load(tiles.compiled_rule.generation, |forest| {
            forest.add_tiles(tiles.tiles(Rect::EVERYWHERE))
        });
        let mut left = remaining.clone();
        while let Some(selector) = &mut self.selector
            && !(selector.has_proved_itself() || left.is_zero() || hashlife.is_empty())
        {
            let failed = take_stride(&mut hashlife, Some(selector), &mut left, control).is_err();
            // Finishing a step is no reason to give up the tiles' trails, unless HashLife was
            // quicker.
            let no_gain = self.options.shades && left.is_zero() && !selector.has_been_quicker();
            if failed
                || no_gain
                || selector.is_out_of_credit()
                || control.cancel.load(Ordering::Relaxed)
            {
                selector.end_turn(false);
                self.keep_idle(hashlife);
                return Ok(());
            }
        }
        *remaining = left;
        self.switch_to(Engine::HashLife(hashlife));
        Ok(())
    }

    /// Runs HashLife for one stride, and goes back to the tiles if it has become the slower engine.
    fn run_hashlife(
        &mut self,
        remaining: &mut BigUint,
        control: RunControl<'_>,
    ) -> Result<(), Limit> {
        let Engine::HashLife(hashlife) = &mut self.engine else { return Ok(()) };
        let work_before = hashlife.work;
        take_stride(hashlife, self.selector.as_mut(), remaining, control)?;
        self.work += hashlife.work - work_before;
        let Some(selector) = self.selector.as_mut().filter(|selector| selector.is_out_of_credit())
        else {
            return Ok(());
        };
        let count = hashlife.count_tiles(tiles::max_tiles(&self.compiled_rule, self.options) / 2);
        if selector.reconsider(count.map_or(f64::INFINITY, |count| {
            tiles::generation_work(&self.compiled_rule, count) * self.awake_share
        })) {
            return Ok(());
        }
        selector.end_turn(true);
        self.return_to_tiles();
        Ok(())
    }

    /// Goes back to the tiles for a step that they can do quickly, since they keep longer trails.
    fn return_to_tiles_if_short(&mut self, generations: &BigUint) {
        if let (Engine::HashLife(hashlife), Some(_)) = (&self.engine, &self.selector)
            && self.options.shades
            && let Some(count) = hashlife.count_tiles(max_small_tiles(&self.compiled_rule))
            && EngineSelector::is_short(
                tiles::generation_work(&self.compiled_rule, count) * approximate(generations),
            )
        {
            self.return_to_tiles();
        }
    }

    /// Moves the cells from HashLife to the tiles. If they do not fit, HashLife keeps them for
    /// good.
    fn return_to_tiles(&mut self) {
        let Engine::HashLife(hashlife) = &self.engine else { return };
        match hashlife.to_tiles(Rect::EVERYWHERE) {
            Ok(tiles) => self.switch_to(Engine::Tiles(Box::new(tiles))),
            Err(_) => self.selector = None,
        }
    }

    fn switch_to(&mut self, engine: Engine) {
        if self.options.shades {
            self.lived = self.stats().lived;
        }
        if let Engine::HashLife(hashlife) = std::mem::replace(&mut self.engine, engine) {
            self.keep_idle(hashlife);
        }
    }

    /// Keeps HashLife's cached results for its next turn, unless they take too much memory.
    fn keep_idle(&mut self, hashlife: Box<HashLife>) {
        self.idle_hashlife =
            Some(hashlife).filter(|hashlife| hashlife.bytes() < self.options.max_memory / 8);
    }

    /// The memory that HashLife uses, or `None` while the tiles are running.
    #[cfg(test)]
    pub(super) fn hashlife_bytes(&self) -> Option<u64> {
        if let Engine::HashLife(hashlife) = &self.engine { Some(hashlife.bytes()) } else { None }
    }

    /// Whether no cell is left, and neither the rule nor a later paste can make one.
    pub fn is_over(&mut self) -> bool {
        self.is_still_empty() && self.events.next_paste(self.elapsed).is_none()
    }

    /// Whether no cell is left, and the rule can make none.
    fn is_still_empty(&mut self) -> bool {
        match &mut self.engine {
            Engine::Tiles(tiles) => tiles.is_over(),
            Engine::HashLife(hashlife) => hashlife.is_empty(),
        }
    }

    pub fn stats(&mut self) -> PopulationStats {
        let mut stats = match &mut self.engine {
            Engine::Tiles(tiles) => tiles.stats(),
            Engine::HashLife(hashlife) => hashlife.stats(),
        };
        if let Some(earlier) = self.lived {
            include(&mut stats.lived, earlier);
        }
        stats
    }

    pub fn cells(&self) -> Content {
        match &self.engine {
            Engine::Tiles(tiles) => Content::Runs(Cells::of_tiles(tiles.tiles(Rect::EVERYWHERE))),
            Engine::HashLife(hashlife) => Content::Tree(Arc::new(hashlife.tree())),
        }
    }

    /// At least the cells in `area`, without going over the whole of a large pattern for a few.
    pub fn cells_around(&self, area: Rect) -> Content {
        let part = Some(area).filter(|&area| area != Rect::EVERYWHERE);
        part.and_then(|area| self.cells_within(area).ok())
            .map_or_else(|| self.cells(), Content::Runs)
    }

    /// The cells in `area`, listed one by one.
    pub fn cells_within(&self, area: Rect) -> Result<Cells, Limit> {
        let cells = match &self.engine {
            Engine::Tiles(tiles) => Cells::of_tiles(tiles.tiles(area)),
            Engine::HashLife(hashlife) => {
                let tiles = hashlife.tiles(area, max_small_tiles(&self.compiled_rule));
                Cells::of_tiles(tiles.ok_or(Limit::TooManyToList)?)
            }
        };
        Ok(cells.within(area))
    }

    /// The tiles that have cells, in reading order. They are quicker to get than the cells.
    pub fn listed_tiles(&self) -> Result<Vec<(TilePos, Tile)>, Limit> {
        match &self.engine {
            Engine::Tiles(tiles) => Ok(tiles.tiles(Rect::EVERYWHERE).collect()),
            Engine::HashLife(hashlife) => {
                let tiles = hashlife.tiles(Rect::EVERYWHERE, max_small_tiles(&self.compiled_rule));
                Ok(tiles.ok_or(Limit::TooManyToList)?.collect())
            }
        }
    }

    pub fn rule(&self) -> &Rule {
        &self.compiled_rule.rule
    }

    /// Counts the latest generation's births and deaths. It is `None` if HashLife has too many
    /// cells to go over, or does not know the generation before.
    pub fn births_deaths(&mut self) -> Option<BirthsDeaths> {
        match &mut self.engine {
            Engine::Tiles(tiles) => Some(tiles.births_deaths()),
            Engine::HashLife(hashlife) => hashlife.births_deaths(),
        }
    }

    fn tile(&self, pos: TilePos) -> Tile {
        match &self.engine {
            Engine::Tiles(tiles) => tiles.tile(pos),
            Engine::HashLife(hashlife) => hashlife.tile(pos),
        }
    }

    fn set_tile(&mut self, pos: TilePos, tile: &Tile) -> Result<(), Limit> {
        match &mut self.engine {
            Engine::Tiles(tiles) => return tiles.set_tile(pos, tile),
            Engine::HashLife(hashlife) => hashlife.set_tile(pos, tile),
        }
        Ok(())
    }

    pub fn raster(&mut self, region: Region) -> Raster {
        match &mut self.engine {
            Engine::Tiles(tiles) => tiles.raster(region),
            Engine::HashLife(hashlife) => hashlife.raster(region),
        }
    }
}

/// Takes one HashLife stride within the selector's budget, and subtracts it from `remaining`.
fn take_stride(
    hashlife: &mut HashLife,
    selector: Option<&mut EngineSelector>,
    remaining: &mut BigUint,
    control: RunControl<'_>,
) -> Result<(), Limit> {
    let budget =
        |selector: &&mut EngineSelector| selector.budget(approximate(&hashlife.stride(remaining)));
    let slice = hashlife.take_stride(
        remaining,
        selector.as_ref().map_or(Work::MAX, budget),
        control.cancel,
    )?;
    if let Some(selector) = selector {
        selector.note_hashlife(approximate(&slice.generations), slice.work);
    }
    *remaining -= slice.generations;
    Ok(())
}

/// A generation count as a float, capped so that the selector's arithmetic cannot overflow.
fn approximate(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or_default().min(1e60)
}
