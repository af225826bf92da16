//! Finds a cycle's apgcode without writing out the codes of phases that are too long to be chosen.

use super::phase::{Phase, set_bits};
use crate::analysis::apgcode::{self, ApgcodeEncoder};
use crate::base::tile::{SIDE, area_of};
use crate::pattern::STRIP_HEIGHT;
use crate::rule::Rule;

/// The most blank columns that one `y` and its digit stand for.
const LONGEST_GAP: usize = 39;

pub struct ShortestCode {
    /// It is `None` under a rule that has no apgcodes.
    encoder: Option<ApgcodeEncoder>,
    /// The length of the shortest code so far.
    shortest: usize,
    /// The phase's rows and its columns. They are kept only so that their memory is used again.
    lines: [Lines; 2],
}

impl ShortestCode {
    pub fn new(rule: &Rule) -> ShortestCode {
        let encoder = ApgcodeEncoder::new(rule);
        ShortestCode { encoder, shortest: usize::MAX, lines: Default::default() }
    }

    pub fn consider(&mut self, phase: &Phase) {
        let size = phase.bounds.size();
        let Some(encoder) = &mut self.encoder else { return };
        // One character holds at most one cell from each row of a strip.
        let least_length = phase.population.div_ceil(STRIP_HEIGHT as u64) as usize;
        if !apgcode::has_code(size) || least_length > self.shortest {
            return;
        }
        let [rows, columns] = &mut self.lines;
        rows.clear(size.y as usize, size.x as usize);
        columns.clear(size.x as usize, size.y as usize);
        for (pos, tile) in &phase.tiles {
            let corner = area_of(*pos).min - phase.bounds.min;
            for row in 0..SIDE {
                for column in set_bits(tile.occupied.row(row)) {
                    let x = (corner.x + column as i64) as usize;
                    let y = (corner.y + row as i64) as usize;
                    rows.set(y, x);
                    columns.set(x, y);
                }
            }
        }
        let length = rows.shortest_code().min(columns.shortest_code());
        if length <= self.shortest {
            self.shortest = length;
            encoder.add_phase(&phase.to_cells());
        }
    }

    /// The apgcode, with `kind` and `number` as for [`ApgcodeEncoder::finish`].
    pub fn finish(self, kind: char, number: u64) -> Option<String> {
        self.encoder.map(|encoder| encoder.finish(kind, number.into()))
    }
}

/// The rows of a phase, or its columns, with a bit for each cell.
#[derive(Default)]
struct Lines {
    /// The number of cells in a line.
    length: usize,
    words_per_line: usize,
    words: Vec<u64>,
}

impl Lines {
    fn clear(&mut self, count: usize, length: usize) {
        self.length = length;
        self.words_per_line = length.div_ceil(64);
        self.words.clear();
        self.words.resize(count * self.words_per_line, 0);
    }

    fn set(&mut self, line: usize, position: usize) {
        self.words[line * self.words_per_line + position / 64] |= 1 << (position % 64);
    }

    /// The length of the shortest of the four codes whose strips run along these lines.
    fn shortest_code(&self) -> usize {
        let strip_words = STRIP_HEIGHT as usize * self.words_per_line;
        let from_first = self.code_length(self.words.chunks(strip_words));
        from_first.min(self.code_length(self.words.rchunks(strip_words)))
    }

    /// The length of the code of `strips`, read from whichever end makes it shorter.
    fn code_length<'a>(&self, strips: impl ExactSizeIterator<Item = &'a [u64]>) -> usize {
        // A `z` separates the strips.
        let mut shared = strips.len() - 1;
        let mut leading_gaps = 0;
        let mut trailing_gaps = 0;
        for strip in strips {
            let mut previous = None;
            for word in 0..self.words_per_line {
                let lines = strip[word..].iter().step_by(self.words_per_line);
                for bit in set_bits(lines.fold(0, |occupied, line| occupied | line)) {
                    let position = 64 * word + bit;
                    match previous.replace(position) {
                        Some(previous) => shared += gap_length(position - previous - 1),
                        None => leading_gaps += gap_length(position),
                    }
                    shared += 1;
                }
            }
            trailing_gaps += previous.map_or(0, |last| gap_length(self.length - 1 - last));
        }
        shared + leading_gaps.min(trailing_gaps)
    }
}

/// The number of characters that stand for `gap` blank columns.
fn gap_length(gap: usize) -> usize {
    let rest = gap % LONGEST_GAP;
    2 * (gap / LONGEST_GAP) + usize::from(rest > 0) + usize::from(rest > 3)
}
