//! Divides islands into parts that are each stable alone, and that cannot be divided again.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::disjoint_sets::DisjointSets;
use crate::analysis::run::{Runner, Stop};

/// The most islands whose subsets fit in [`Contact::unstable`]. More are always kept together.
pub const MAX_CONTACT_ISLANDS: usize = 6;
/// Some pseudo still lifes divide into three or four parts but not into two. Four are enough, since
/// parts that do not meet can count as one, and four colours are enough for any map.
const MAX_PARTS: usize = 4;
/// How many placements of an island are tried, for each island, before they are all kept together.
const TRIES_PER_ISLAND: usize = 2000;

/// A cell that sees several islands, and that stays empty only if the right ones are there.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Contact {
    pub islands: Vec<usize>,
    /// Bit n is set if the cell would be occupied with only the islands whose bits are set in n.
    pub unstable: u64,
}

impl Contact {
    /// Whether the cell stays empty when each part is alone. Islands in no part are absent.
    fn allows(&self, mut part_of: impl FnMut(usize) -> Option<usize>) -> bool {
        let parts: Vec<_> = self.islands.iter().map(|&island| part_of(island)).collect();
        if parts.len() > MAX_CONTACT_ISLANDS {
            return parts.iter().all(|part| *part == parts[0]);
        }
        parts.iter().flatten().all(|&part| {
            let members = parts.iter().enumerate().filter(|(_, other)| **other == Some(part));
            let subset: u64 = members.map(|(bit, _)| 1 << bit).sum();
            self.unstable >> subset & 1 == 0
        })
    }
}

/// Joins those of `sets` that need each other. `sets` starts as the islands, whose roots the
/// `contacts` name.
pub fn join_dependent(
    runner: &Runner<'_>,
    sets: &mut DisjointSets,
    contacts: &[Contact],
) -> Result<(), Stop> {
    let mut contacts_of: FxHashMap<usize, Vec<&Contact>> = FxHashMap::default();
    for contact in contacts {
        for &island in &contact.islands {
            contacts_of.entry(island).or_default().push(contact);
        }
    }
    let divider = Divider { runner, contacts_of };
    let mut pending = stable_groups(runner, contacts)?;
    while let Some(group) = pending.pop() {
        match divider.divide(&group)? {
            Some(parts) => pending.extend(parts),
            None => group.iter().for_each(|&island| sets.join(group[0], island)),
        }
    }
    Ok(())
}

/// Groups that are stable alone but may be larger than they need be. This is quick, and leaves the
/// search only small groups.
fn stable_groups(runner: &Runner<'_>, contacts: &[Contact]) -> Result<Vec<Vec<usize>>, Stop> {
    let mut islands: Vec<usize> =
        contacts.iter().flat_map(|contact| &contact.islands).copied().collect();
    islands.sort_unstable();
    islands.dedup();
    let mut groups = DisjointSets::new(islands.last().map_or(0, |last| last + 1));
    let mut is_stable = false;
    while !is_stable {
        is_stable = true;
        for contact in contacts {
            runner.spend(1)?;
            if !contact.allows(|island| Some(groups.root(island))) {
                contact.islands.iter().for_each(|&island| groups.join(contact.islands[0], island));
                is_stable = false;
            }
        }
    }
    Ok(groups.group(islands.into_iter().map(|island| (island, island))))
}

/// Searches for ways to divide a stable group of islands.
struct Divider<'a> {
    runner: &'a Runner<'a>,
    contacts_of: FxHashMap<usize, Vec<&'a Contact>>,
}

impl Divider<'_> {
    /// Divides `group` into as few stable parts as it can, but at least two.
    fn divide(&self, group: &[usize]) -> Result<Option<Vec<Vec<usize>>>, Stop> {
        let order = self.nearest_first(group);
        for count in 2..=MAX_PARTS.min(group.len()) {
            if let Some(parts) = self.search(&order, count)? {
                return Ok(Some(DisjointSets::new(count).group(parts.into_iter().zip(order))));
            }
        }
        Ok(None)
    }

    /// The islands of `group` in breadth-first order, in which a wrong choice soon shows.
    fn nearest_first(&self, group: &[usize]) -> Vec<usize> {
        let mut left: FxHashSet<usize> = group.iter().copied().collect();
        let mut order = Vec::new();
        for first in group {
            let mut visited = order.len();
            order.extend(left.take(first));
            while let Some(island) = order.get(visited) {
                let near = self.contacts_of[island].iter().flat_map(|contact| &contact.islands);
                order.extend(near.filter_map(|other| left.take(other)));
                visited += 1;
            }
        }
        order
    }

    /// Finds by backtracking a part for each island of `order`, with from 2 to `count` parts in all.
    fn search(&self, order: &[usize], count: usize) -> Result<Option<Vec<usize>>, Stop> {
        let places: FxHashMap<usize, usize> = order.iter().copied().zip(0..).collect();
        let mut parts = vec![0];
        for _ in 0..TRIES_PER_ISLAND * order.len() {
            self.runner.spend(1)?;
            let newest = parts.len() - 1;
            let is_decided = |contact: &&&Contact| {
                contact
                    .islands
                    .iter()
                    .filter_map(|island| places.get(island))
                    .all(|&place| place <= newest)
            };
            let mut decided = self.contacts_of[&order[newest]].iter().filter(is_decided);
            let is_stable =
                decided.all(|contact| contact.allows(|island| Some(parts[*places.get(&island)?])));
            if is_stable && parts.len() < order.len() {
                parts.push(0);
            } else if is_stable && parts.contains(&1) {
                return Ok(Some(parts));
            } else if !advance(&mut parts, count) {
                break;
            }
        }
        Ok(None)
    }
}

/// Moves on to the next choice of `parts` that does not start with the present one, and says whether
/// there is any. Parts are numbered in order of first use, so that no division is tried twice.
fn advance(parts: &mut Vec<usize>, count: usize) -> bool {
    while let Some(last) = parts.pop() {
        if last + 1 < count && parts.contains(&last) {
            parts.push(last + 1);
            return true;
        }
    }
    false
}
