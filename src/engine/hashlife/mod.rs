//! Gosper's HashLife: the universe is a quadtree in which equal squares are one node, and each node
//! remembers its own future. A regular pattern then takes time in proportion to the number of
//! different things that happen in it, not to its size or its age.
//!
//! A long run is taken in strides that grow fourfold. That costs little, since they meet the same
//! squares as one leap would, and it gives moments at which to report progress or collect garbage.
//! A stride that runs out of memory is given up, and tried again shorter after a collection.

mod base;
mod picture;
mod stepper;

use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;

use fearless_simd::Level;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

use super::tiles::{self, Tiles};
use super::{
    BirthsDeaths, CompiledRule, Limit, Options, PopulationStats, Raster, Region, Slice, Work,
};
use crate::base::geometry::{Rect, include};
use crate::base::tile::{BitTile, Tile, TilePos, area_of};
use crate::quadtree::{EMPTY, Forest, Populations, Root, Tree};
use base::Base;
use stepper::{Interruption, Limits, Plan, Stepper};

const FIRST_STRIDE_LEVEL: u64 = 4;

/// Replaying tiles for their trails takes a frame or two if a generation of them is this much work.
const MAX_REPLAY_WORK: Work = 88_000;

pub struct HashLife {
    level: Level,
    options: Options,
    pub compiled_rule: CompiledRule,
    forest: Forest,
    root: Root,
    base: Base,
    plan: Plan,
    populations: Populations,
    /// The generations since loading. Strides end on multiples of their length.
    elapsed: BigUint,
    /// A stride is 2 to this power.
    stride_level: u64,
    strides: u64,
    /// Earlier roots from which to replay trails, the latest last, with the generations since each.
    /// The first is the latest that is old enough to give every shade.
    past: VecDeque<(Root, u64)>,
    /// The union of the boxes that have been looked at.
    lived: Option<Rect>,
    pub work: Work,
}

impl HashLife {
    pub fn new(compiled_rule: CompiledRule, options: Options, level: Level) -> HashLife {
        HashLife {
            level,
            options,
            forest: Forest::new(compiled_rule.depth()),
            root: Root::EMPTY,
            base: Base::new(level, &compiled_rule),
            compiled_rule,
            plan: Plan::default(),
            populations: Populations::default(),
            elapsed: BigUint::ZERO,
            stride_level: FIRST_STRIDE_LEVEL,
            strides: 0,
            past: VecDeque::new(),
            lived: None,
            work: 0,
        }
    }

    /// Replaces the cells, keeping what has been learnt about the rule.
    pub fn load(&mut self, generation: u64, cells: impl FnOnce(&mut Forest) -> Root) {
        self.set_generation(generation);
        self.root = cells(&mut self.forest);
        (self.elapsed, self.stride_level, self.lived) = (BigUint::ZERO, FIRST_STRIDE_LEVEL, None);
        self.past = [(self.root, 0)].into();
    }

    pub fn restore(&mut self, generation: u64, tree: &Tree) {
        self.load(generation, |forest| forest.import(&tree.forest, tree.root));
    }

    fn set_generation(&mut self, generation: u64) {
        let before = std::mem::replace(&mut self.compiled_rule.generation, generation);
        let [even, odd] = self.compiled_rule.rule.phases();
        if (before ^ generation) % 2 == 1 && even != odd {
            self.base = Base::new(self.level, &self.compiled_rule);
            self.forest.forget_futures();
        }
    }

    pub fn bytes(&self) -> u64 {
        self.forest.bytes()
    }

    /// The forest may take half the memory, as it is copied when it grows.
    fn most_bytes(&self) -> u64 {
        (self.options.max_memory / 2).min(Forest::MAX_BYTES)
    }

    /// How many of `remaining` generations the next stride will take.
    pub fn stride(&self, remaining: &BigUint) -> BigUint {
        let longest = BigUint::one() << self.stride_level;
        // With shades, a long step halts just before its end, to leave a root to replay from.
        let goal = match self.options.shades && *remaining > (2 * tiles::MEMORY).into() {
            true => remaining - tiles::MEMORY,
            false => remaining.clone(),
        };
        if goal <= longest { goal } else { &longest - &self.elapsed % &longest }
    }

    /// Takes one stride, or none if that needs more than `budget`, more memory or a shorter stride.
    pub fn stride_on(
        &mut self,
        remaining: &BigUint,
        budget: Work,
        cancel: &AtomicBool,
    ) -> Result<Slice, Limit> {
        let generations = self.stride(remaining);
        let (bytes_before, work_before) = (self.bytes(), self.work);
        let outcome =
            self.future(&generations, &Limits { cancel, work: budget, bytes: self.most_bytes() });
        let mut slice = Slice { generations: BigUint::ZERO, work: self.work - work_before };
        let shorter = |by: u64| (generations.bits() - 1).saturating_sub(by);
        match outcome {
            Err(Interruption::Cancelled | Interruption::OverBudget) => {}
            Err(Interruption::MemoryFull) => {
                self.collect();
                if generations.is_one() && self.bytes() >= bytes_before {
                    self.forest.forget_futures();
                    self.collect();
                    if self.bytes() >= bytes_before {
                        return Err(Limit::Memory(self.options.max_memory));
                    }
                }
                self.stride_level = shorter(2);
            }
            Ok(root) if root.level > Root::MAX_LEVEL => return Err(Limit::Coordinates),
            // The very generation of the last death is found by halving.
            Ok(root) if root.id == EMPTY && self.root.id != EMPTY && !generations.is_one() => {
                self.stride_level = shorter(1);
            }
            Ok(root) => {
                self.arrive(root, &generations);
                // Short of room, a longer stride is still tried now and then: it may need no more.
                self.strides += 1;
                let had_room = self.bytes() - bytes_before <= self.most_bytes() / 8;
                if (had_room || self.strides.is_multiple_of(8))
                    && generations.bits() >= self.stride_level
                {
                    self.stride_level += 2;
                }
                if self.bytes() > self.most_bytes() / 4 * 3 {
                    self.collect();
                }
                slice.generations = generations;
            }
        }
        Ok(slice)
    }

    fn future(&mut self, generations: &BigUint, limits: &Limits<'_>) -> Result<Root, Interruption> {
        // Within the middle quarter of the root, no cell can leave its middle half in time.
        let mut root = self.root;
        while root.level < self.root.level + 2 || u64::from(root.level) < generations.bits() + 3 {
            root = self.forest.expanded(root);
        }
        self.plan.set(generations, root.level);
        let mut stepper = Stepper::new(&mut self.forest, &mut self.base, &self.plan, limits);
        let middle = stepper.partial(root.id, root.level);
        self.work += stepper.work;
        Ok(self.forest.shrunk(Root { id: middle?, level: root.level - 1 }))
    }

    fn arrive(&mut self, root: Root, generations: &BigUint) {
        self.root = root;
        self.elapsed += generations;
        self.set_generation(
            self.compiled_rule
                .generation
                .wrapping_add(generations.iter_u64_digits().next().unwrap_or(0)),
        );
        let passed = generations.to_u64().unwrap_or(u64::MAX);
        self.past.iter_mut().for_each(|(_, since)| *since = since.saturating_add(passed));
        self.past.push_back((root, 0));
        let kept_from = if self.options.shades { tiles::MEMORY } else { 0 };
        while self.past.get(1).is_some_and(|&(_, since)| since >= kept_from) {
            self.past.pop_front();
        }
    }

    /// Frees what no root needs. Futures go too if they would leave too little room to work in.
    fn collect(&mut self) {
        for _ in 0..2 {
            let past = self.past.iter_mut().map(|(root, _)| &mut root.id);
            self.forest.collect(&mut past.chain([&mut self.root.id]).collect::<Vec<_>>());
            if self.bytes() <= self.most_bytes() / 2 {
                break;
            }
            self.forest.forget_futures();
        }
        self.populations = Populations::default();
    }

    pub fn is_empty(&self) -> bool {
        self.root.id == EMPTY
    }

    pub fn stats(&mut self) -> PopulationStats {
        let live = self.forest.bounds(self.root);
        live.inspect(|&live| include(&mut self.lived, live));
        PopulationStats {
            population: self.populations.of_root(&self.forest, self.root),
            live,
            lived: self.lived,
        }
    }

    pub fn births_deaths(&self) -> Option<BirthsDeaths> {
        self.count_tiles(self.most_replayed())?;
        let is_known = self.replay_start().1 > 0;
        Some(self.to_tiles(Rect::EVERYWHERE).ok()?.births_deaths())
            .filter(|_| is_known || self.elapsed == BigUint::ZERO)
    }

    pub fn tile(&self, place: TilePos) -> Tile {
        self.forest
            .tiles(self.root, area_of(place))
            .next()
            .map_or(BitTile::EMPTY.into(), |(_, tile)| tile)
    }

    /// The past is forgotten, since replaying it would not give the new cells.
    pub fn set_tile(&mut self, place: TilePos, tile: &Tile) {
        self.root = self.forest.with_tile(self.root, place, tile);
        self.past = [(self.root, 0)].into();
    }

    fn most_replayed(&self) -> usize {
        (MAX_REPLAY_WORK / self.compiled_rule.kernels.tile_work()) as usize
    }

    /// The tiles that touch `area` and have cells, in reading order, unless there are over `most`.
    pub fn tiles(&self, area: Rect, most: usize) -> Option<impl Iterator<Item = (TilePos, Tile)>> {
        self.forest.count_tiles(self.root, area, most)?;
        Some(self.forest.bands(self.root, area).flatten())
    }

    pub fn tree(&self) -> Tree {
        self.forest.extract(self.root)
    }

    /// How many tiles have live cells, if no more than `most`.
    pub fn count_tiles(&self, most: usize) -> Option<usize> {
        self.forest.count_tiles(self.root, Rect::EVERYWHERE, most)
    }

    /// The root to replay trails from, and the generations since.
    fn replay_start(&self) -> (Root, u64) {
        let recent = self.past.iter().find(|(_, since)| *since <= 4 * tiles::MEMORY);
        recent.copied().unwrap_or((self.root, 0))
    }

    /// The present generation in the tile engine, right within `area`, with its recent trails.
    pub fn to_tiles(&self, area: Rect) -> Result<Tiles, Limit> {
        let (root, since) = self.replay_start();
        let compiled_rule = CompiledRule {
            generation: self.compiled_rule.generation.wrapping_sub(since),
            ..self.compiled_rule.clone()
        };
        let cells = self.forest.tiles(root, area.grown(since as i64));
        let mut tiles = Tiles::new(compiled_rule, cells, self.options, self.level)?;
        tiles.replay(since)?;
        Ok(tiles)
    }

    pub fn raster(&mut self, region: Region) -> Raster {
        let (root, since) = self.replay_start();
        let area = region.cells().intersection(Rect::EVERYWHERE);
        let most = self.most_replayed();
        let is_cheap =
            |area: &Rect| self.forest.count_tiles(root, area.grown(since as i64), most).is_some();
        if let Some(Ok(mut tiles)) = area.filter(is_cheap).map(|area| self.to_tiles(area)) {
            return tiles.raster(region);
        }
        let Some(region) = region.cut_to(self.forest.bounds(self.root)) else {
            return Raster::blank(region);
        };
        let raster = picture::raster(&mut self.forest, self.root, &mut self.populations, region);
        Raster { lacks_trails: self.elapsed != BigUint::ZERO, ..raster }
    }
}
