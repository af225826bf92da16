//! Parses a list of neighbour counts in Hensel notation, whose letters pick out arrangements, as in
//! `2-a34iq`.

use std::fmt;

use super::{ParseError, invalid};
use crate::rule::truth_table::{CellMask, Neighbourhood};

/// A set of live neighbours, in which bit n is the n-th neighbour clockwise from north.
type Ring = u8;

/// An example arrangement for each letter of 1 to 4 Moore neighbours, in alphabetical order.
#[rustfmt::skip]
const MOORE: [&[(char, Ring)]; 4] = [
    &[('c', 0b10), ('e', 0b1)],
    &[('a', 0b11), ('c', 0b1010), ('e', 0b101), ('i', 0b1_0001), ('k', 0b1001), ('n', 0b10_0010)],
    &[
        ('a', 0b111), ('c', 0b10_1010), ('e', 0b1_0101), ('i', 0b1000_0011), ('j', 0b100_0011),
        ('k', 0b10_0101), ('n', 0b1011), ('q', 0b10_0011), ('r', 0b1_0011), ('y', 0b10_1001),
    ],
    &[
        ('a', 0b1111), ('c', 0b1010_1010), ('e', 0b101_0101), ('i', 0b1_1011), ('j', 0b101_0011),
        ('k', 0b100_1011), ('n', 0b1000_1011), ('q', 0b10_0111), ('r', 0b1_0111), ('t', 0b11_1001),
        ('w', 0b110_0011), ('y', 0b10_1011), ('z', 0b11_0011),
    ],
];

/// An example arrangement for each letter of 2 and 3 hexagonal neighbours.
const HEX: [&[(char, Ring)]; 2] =
    [&[('m', 0b101), ('o', 0b11), ('p', 0b1001)], &[('m', 0b1011), ('o', 0b111), ('p', 0b1_0101)]];

/// The letters for `count` live neighbours, each with an example arrangement. Past half of the
/// neighbours, a letter describes the dead ones.
fn letters(
    neighbourhood: Neighbourhood,
    count: usize,
) -> impl Iterator<Item = (char, Ring)> + Clone {
    let size = neighbourhood.ring().len();
    let listed = match (neighbourhood, count.min(size - count)) {
        (Neighbourhood::Moore, fewer @ 1..) => MOORE[fewer - 1],
        (Neighbourhood::Hex, fewer @ 2..) => HEX[fewer - 2],
        _ => &[],
    };
    let flip = if 2 * count > size { Ring::MAX >> (8 - size) } else { 0 };
    listed.iter().map(move |&(letter, ring)| (letter, ring ^ flip))
}

/// Every rotation and reflection of `ring` that takes the grid to itself.
fn images(neighbourhood: Neighbourhood, ring: Ring) -> impl Iterator<Item = Ring> {
    let size = neighbourhood.ring().len();
    let turns = (0..size).step_by(if neighbourhood == Neighbourhood::Moore { 2 } else { 1 });
    turns.flat_map(move |turn| {
        [1, size - 1]
            .map(|way| (0..size).map(|n| (ring >> n & 1) << ((turn + way * n) % size)).sum())
    })
}

/// The arrangements of live neighbours that a birth or survival list allows.
pub struct Conditions {
    neighbourhood: Neighbourhood,
    allowed: [bool; 256],
}

impl Conditions {
    pub fn parse(mut list: &str, neighbourhood: Neighbourhood) -> Result<Conditions, ParseError> {
        let size = neighbourhood.ring().len();
        // `given` says for each count whether its letters are left out rather than kept, and which
        // they are.
        let mut given: [Option<(bool, String)>; 9] = Default::default();
        while let Some(digit) = list.chars().next() {
            let Some(count) = digit.to_digit(10).map(|count| count as usize) else {
                return invalid(format!("`{digit}` is unexpected"));
            };
            if count > size {
                return invalid(format!(
                    "it counts {count} neighbours, but a cell has only {size}"
                ));
            }
            let group =
                list[1..].split(|next: char| next.is_ascii_digit()).next().unwrap_or_default();
            list = &list[1 + group.len()..];
            let negated = group.starts_with('-') && group.len() > 1;
            let named = group.strip_prefix('-').unwrap_or(group);
            let known = || letters(neighbourhood, count).map(|(letter, _)| letter);
            match named.chars().find(|&letter| known().all(|known| known != letter)) {
                Some(letter) if letter.is_ascii_alphabetic() => {
                    return invalid(format!("{count} has no arrangement `{letter}`"));
                }
                Some(stray) => return invalid(format!("`{stray}` is unexpected")),

                None => {}
            }
            let (was_negated, so_far) = given[count].get_or_insert((negated, String::new()));
            if *was_negated != negated {
                return invalid(format!("{count} is used both with and without `-`"));
            }
            so_far.push_str(named);
        }
        let mut allowed = [false; 256];
        for (count, given) in given.into_iter().enumerate() {
            let Some((negated, named)) = given else { continue };
            let rings = (0..1usize << size).filter(|ring| ring.count_ones() as usize == count);
            for ring in rings {
                allowed[ring] = true;
            }
            let left_out = letters(neighbourhood, count)
                .filter(|&(letter, _)| !named.is_empty() && named.contains(letter) == negated);
            for ring in left_out.flat_map(|(_, ring)| images(neighbourhood, ring)) {
                allowed[usize::from(ring)] = false;
            }
        }
        Ok(Conditions { neighbourhood, allowed })
    }

    pub fn allow(&self, live: CellMask) -> bool {
        let bits =
            self.neighbourhood.ring().iter().zip(0..).map(|(cell, n)| (live >> cell & 1) << n);
        self.allowed[usize::from(bits.sum::<u16>())]
    }
}

impl fmt::Display for Conditions {
    /// Writes each count in the shorter of its two spellings, with or without `-`.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for count in 0..=self.neighbourhood.ring().len() {
            let [kept, left_out] = [true, false].map(|wanted| -> String {
                let letters = letters(self.neighbourhood, count);
                letters
                    .filter(|&(_, ring)| self.allowed[usize::from(ring)] == wanted)
                    .map(|(letter, _)| letter)
                    .collect()
            });
            match (kept.len(), left_out.len()) {
                (_, 0) if self.allowed[(1 << count) - 1] => write!(out, "{count}")?,
                (0, _) => {}
                (with, without) if with <= without + 1 => write!(out, "{count}{kept}")?,
                _ => write!(out, "{count}-{left_out}")?,
            }
        }
        Ok(())
    }
}
