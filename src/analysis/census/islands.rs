//! Divides a cluster into islands, and finds where they depend on each other.
//!
//! A cell is in the same island as every cell that it saw in the generation before. It would
//! therefore have the same state if all other islands were missing. So some islands alone can go
//! wrong in only one way: they leave a cell occupied that is empty in the whole cluster.

use std::collections::BTreeSet;

use glam::I64Vec2;
use rustc_hash::FxHashMap;

use super::neighbours::Neighbours;
use super::partition::{Contact, MAX_CONTACT_ISLANDS};
use crate::analysis::disjoint_sets::DisjointSets;
use crate::analysis::run::{Runner, Stop};
use crate::base::geometry::Cell;
use crate::pattern::{Cells, Content};

/// For each occupied cell of a generation, its state, and the index of a cell of the first
/// generation that is in the same island.
type Phase = FxHashMap<Cell, (u8, usize)>;

/// Cells that are the same `period` generations after `generation`, but moved by `displacement`.
#[derive(Clone, Copy)]
pub struct Cluster<'a> {
    pub cells: &'a [(Cell, u8)],
    pub generation: u64,
    pub period: u64,
    pub displacement: I64Vec2,
}

/// Finds the islands of clusters under one rule.
pub struct IslandFinder<'a> {
    runner: &'a Runner<'a>,
    /// The neighbourhoods in the pattern's even and odd generations.
    neighbours: [Neighbours<'a>; 2],
}

impl<'a> IslandFinder<'a> {
    pub fn new(runner: &'a Runner<'a>) -> IslandFinder<'a> {
        let neighbours =
            [0, 1].map(|parity| Neighbours::new(runner.step_from(parity), runner.rule().grid));
        IslandFinder { runner, neighbours }
    }

    /// The islands, as sets of indices into the cluster's cells. If the cluster does not repeat as
    /// it is said to, it is all one island.
    pub fn islands(&self, cluster: Cluster<'_>) -> Result<DisjointSets, Stop> {
        let mut sets = DisjointSets::new(cluster.cells.len());
        let last = self.follow(cluster, &mut sets, |_, _, _| Ok(()))?;
        let mut repeats = last.len() == cluster.cells.len();
        for (index, &(cell, state)) in cluster.cells.iter().enumerate() {
            let moved = self.neighbours[0].cell_at(cell + cluster.displacement);
            match moved.and_then(|moved| last.get(&moved)) {
                Some(&(later, island)) if later == state => sets.join(index, island),
                _ => repeats = false,
            }
        }
        if !repeats {
            (1..cluster.cells.len()).for_each(|index| sets.join(0, index));
        }
        Ok(sets)
    }

    /// The distinct ways in which `islands` depend on each other. Each is named by its root.
    pub fn contacts(
        &self,
        cluster: Cluster<'_>,
        islands: &mut DisjointSets,
    ) -> Result<Vec<Contact>, Stop> {
        let mut contacts = BTreeSet::new();
        self.follow(cluster, islands, |neighbours, phase, next| {
            for cell in self.between_islands(neighbours, phase)? {
                if !next.contains_key(&cell) {
                    contacts.extend(self.contact_at(cell, neighbours, phase)?);
                }
            }
            Ok(())
        })?;
        Ok(contacts.into_iter().collect())
    }

    /// Runs the cluster for a period, joins the `sets` that one cell sees, and returns the last
    /// phase. `visit` is shown each phase together with the next.
    fn follow(
        &self,
        cluster: Cluster<'_>,
        sets: &mut DisjointSets,
        mut visit: impl FnMut(&Neighbours<'_>, &Phase, &Phase) -> Result<(), Stop>,
    ) -> Result<Phase, Stop> {
        let cells = Cells::of_states(cluster.cells.iter().copied());
        let mut run = self.runner.start(Content::Runs(cells), cluster.generation)?;
        let indexed = cluster.cells.iter().enumerate();
        let mut phase: Phase =
            indexed.map(|(index, &(cell, state))| (cell, (state, sets.root(index)))).collect();
        for _ in 0..cluster.period {
            let neighbours = &self.neighbours[(run.generation % 2) as usize];
            run.step()?;
            let mut next = Phase::with_capacity_and_hasher(phase.len(), Default::default());
            for (cell, state) in run.cells()?.states() {
                self.runner.spend(neighbours.cost())?;
                let mut seen = neighbours.seen_by(cell).filter_map(|seen| phase.get(&seen));
                if let Some(&(_, first)) = seen.next() {
                    seen.for_each(|&(_, other)| sets.join(first, other));
                    next.insert(cell, (state, sets.root(first)));
                }
            }
            visit(neighbours, &phase, &next)?;
            phase = next;
        }
        Ok(phase)
    }

    /// The cells that have more than one island within reach.
    fn between_islands(
        &self,
        neighbours: &Neighbours<'_>,
        phase: &Phase,
    ) -> Result<Vec<Cell>, Stop> {
        let mut only_island: FxHashMap<Cell, Option<usize>> = FxHashMap::default();
        for (&cell, &(_, island)) in phase {
            self.runner.spend(neighbours.cost())?;
            for near in neighbours.within_reach(cell) {
                let only = only_island.entry(near).or_insert(Some(island));
                only.take_if(|only| *only != island);
            }
        }
        Ok(only_island
            .into_iter()
            .filter(|(_, only)| only.is_none())
            .map(|(cell, _)| cell)
            .collect())
    }

    /// The contact at `cell`, which is empty in the next generation, or `None` if it would be empty
    /// whichever islands were missing.
    fn contact_at(
        &self,
        cell: Cell,
        neighbours: &Neighbours<'_>,
        phase: &Phase,
    ) -> Result<Option<Contact>, Stop> {
        self.runner.spend(neighbours.cost())?;
        let seen = neighbours.seen_by(cell).filter_map(|seen| phase.get(&seen));
        let mut islands: Vec<usize> = seen.map(|&(_, island)| island).collect();
        islands.sort_unstable();
        islands.dedup();
        if islands.len() > MAX_CONTACT_ISLANDS {
            return Ok(Some(Contact { islands, unstable: u64::MAX }));
        }
        let mut unstable = 0;
        for subset in 1..(1u64 << islands.len()) - 1 {
            self.runner.spend(neighbours.cost())?;
            let is_present =
                |island| islands.binary_search(island).is_ok_and(|bit| subset >> bit & 1 == 1);
            let state_at = |place| {
                let found = neighbours.cell_at(place).and_then(|seen| phase.get(&seen));
                found.filter(|(_, island)| is_present(island)).map_or(0, |&(state, _)| state)
            };
            unstable |= u64::from(neighbours.step.next(cell, state_at) != 0) << subset;
        }
        Ok((unstable != 0).then_some(Contact { islands, unstable }))
    }
}
