//! Sets of numbers that can be joined, also known as union-find.

pub struct DisjointSets {
    parents: Vec<usize>,
}

impl DisjointSets {
    /// Puts each number below `count` in a set of its own.
    pub fn new(count: usize) -> DisjointSets {
        DisjointSets { parents: (0..count).collect() }
    }

    /// The least number in the set of `member`.
    pub fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let a = self.root(a);
        let b = self.root(b);
        self.parents[a.max(b)] = a.min(b);
    }

    /// Sorts `items` into one list for each set, by the number that comes with each item. The lists
    /// are in the order of their first items.
    pub fn group<T>(&mut self, items: impl IntoIterator<Item = (usize, T)>) -> Vec<Vec<T>> {
        let mut places = vec![None; self.parents.len()];
        let mut groups: Vec<Vec<T>> = Vec::new();
        for (member, item) in items {
            let place = *places[self.root(member)].get_or_insert(groups.len());
            if place == groups.len() {
                groups.push(Vec::new());
            }
            groups[place].push(item);
        }
        groups
    }
}
