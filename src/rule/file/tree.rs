//! Reads and evaluates `@TREE`: a decision tree with a level for each cell.

use super::{Section, error_at};
use crate::base::diagnostic::{Diagnostic, quoted};
use crate::base::text::Line;
use crate::rule::truth_table::at::{C, E, N, NE, NW, S, SE, SW, W};

#[derive(Debug, PartialEq)]
pub struct Tree {
    pub states: u16,
    /// The cells in the order in which the tree tests them.
    pub order: &'static [usize],
    /// A row for each node, with an entry for each state. An entry is where the next node's row
    /// starts or, at the last level, the resulting state.
    entries: Vec<u32>,
}

impl Tree {
    pub(super) fn read(section: Section<'_>) -> Result<Tree, Diagnostic> {
        let mut lines = section.code().peekable();
        let mut settings = [("num_states", None), ("num_neighbors", None), ("num_nodes", None)];
        while let Some(line) = lines.next_if(|line| line.content.contains('=')) {
            let (key, value) = line.content.split_once('=').unwrap_or_default();
            let Some((_, setting)) = settings.iter_mut().find(|(known, _)| *known == key.trim())
            else {
                return Err(error_at(
                    &line,
                    key,
                    "expected num_states, num_neighbors or num_nodes",
                ));
            };
            *setting = Some((number(&line, value.trim())?, line));
        }
        let [states, neighbours, nodes] = settings.map(|(key, setting)| {
            setting.ok_or_else(|| {
                error_at(section.heading, section.kind(), format!("the tree lacks {key}"))
            })
        });
        let (states, states_line) = states?;
        let (neighbours, line) = neighbours?;
        let (nodes, nodes_line) = nodes?;
        if !(2..=256).contains(&states) {
            return Err(error_at(
                &states_line,
                states_line.content,
                "num_states must be from 2 to 256",
            ));
        }
        let order: &[usize] = match neighbours {
            4 => &[N, W, E, S, C],
            8 => &[NW, NE, SW, SE, N, W, E, S, C],
            _ => return Err(error_at(&line, line.content, "num_neighbors must be 4 or 8")),
        };
        let mut tree = Tree { states: states as u16, order, entries: Vec::new() };
        let mut levels = Vec::new();
        for line in lines {
            let level = tree.read_node(&line, &levels)?;
            levels.push(level);
        }
        let message = match levels.last() {
            _ if levels.len() != nodes as usize => {
                format!("the tree has {} nodes, not {nodes}", levels.len())
            }
            Some(&level) if level as usize == order.len() => return Ok(tree),
            _ => format!("the last node must be of level {}", order.len()),
        };
        Err(error_at(&nodes_line, nodes_line.content, message))
    }

    /// Reads one node and returns its level. `levels` are those of the nodes before it.
    fn read_node(&mut self, line: &Line<'_>, levels: &[u32]) -> Result<u32, Diagnostic> {
        let words =
            line.content.split_whitespace().take(usize::from(self.states) + 2).collect::<Vec<_>>();
        let states = u32::from(self.states);
        if words.len() != 1 + usize::from(self.states) {
            return Err(error_at(
                line,
                line.content,
                format!("expected a level and {states} numbers"),
            ));
        }
        let level = number(line, words[0])?;
        for word in &words[1..] {
            self.entries.push(match (level, number(line, word)?) {
                (1, state) if state < states => state,
                (1, state) => {
                    return Err(error_at(line, word, format!("there is no state {state}")));
                }
                (_, node) if levels.get(node as usize).is_some_and(|below| below + 1 == level) => {
                    node * states
                }
                _ => {
                    return Err(error_at(
                        line,
                        word,
                        "this is not an earlier node of the level below",
                    ));
                }
            });
        }
        Ok(level)
    }

    pub fn next(&self, cells: [u8; 9]) -> u8 {
        let root = self.entries.len() - usize::from(self.states);
        self.order
            .iter()
            .fold(root, |row, &cell| self.entries[row + usize::from(cells[cell])] as usize)
            as u8
    }
}

fn number(line: &Line<'_>, word: &str) -> Result<u32, Diagnostic> {
    word.parse()
        .map_err(|_| error_at(line, word, format!("expected a number, not {}", quoted(word))))
}
