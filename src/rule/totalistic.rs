//! Two-state outer-totalistic rules, such as B3/S23.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbourhood {
    Moore,
    /// Moore's without north-east and south-west.
    Hex,
    VonNeumann,
}

impl Neighbourhood {
    pub fn size(self) -> u32 {
        match self {
            Neighbourhood::Moore => 8,
            Neighbourhood::Hex => 6,
            Neighbourhood::VonNeumann => 4,
        }
    }
}

/// Bit n of `birth` or `survival` is the fate of a dead or live cell with n live neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Totalistic {
    pub birth: u16,
    pub survival: u16,
    pub neighbourhood: Neighbourhood,
}

const SUPPORTED: &str = "the rules supported are two-state and outer-totalistic, \
                         such as B3/S23, B2/S34H and B2/S013V";

impl Totalistic {
    pub const LIFE: Totalistic =
        Totalistic { birth: 0b1000, survival: 0b1100, neighbourhood: Neighbourhood::Moore };

    pub(super) fn parse(text: &str) -> Result<Totalistic, String> {
        let mut text: String = text.split_whitespace().collect();
        let neighbourhood = match text.chars().last() {
            Some('H' | 'h') => Neighbourhood::Hex,
            Some('V' | 'v') => Neighbourhood::VonNeumann,
            _ => Neighbourhood::Moore,
        };
        if neighbourhood != Neighbourhood::Moore {
            text.pop();
        }

        let mut rest = text.as_str();
        let first = CountList::take(&mut rest);
        let separated = rest.starts_with(['/', '_']);
        rest = &rest[usize::from(separated)..];
        let second = CountList::take(&mut rest);
        if !text.contains(|character: char| character.is_ascii_digit() || character == '/')
            && !rest.is_empty()
        {
            return Err(format!("no rule of this name is known; {SUPPORTED}"));
        }
        if let Some(stray) = rest.chars().next() {
            return Err(format!("`{stray}` is unexpected; {SUPPORTED}"));
        }
        let (birth, survival) = match (first.letter, second.letter) {
            (Some(a), Some(b)) if a == b => return Err(format!("it has two {a} lists")),
            (None, None) if !separated => return Err(SUPPORTED.to_owned()),
            (Some('B'), _) | (None, Some('S')) => (first.counts, second.counts),
            _ => (second.counts, first.counts),
        };
        let size = neighbourhood.size();
        match (birth | survival).checked_ilog2() {
            Some(count) if count > size => {
                Err(format!("it counts {count} neighbours, but a cell has only {size}"))
            }
            _ => Ok(Totalistic { birth, survival, neighbourhood }),
        }
    }

    /// The steps to apply at even and at odd generations.
    ///
    /// Under B0 empty space comes alive. The cells stored are then those that differ from the
    /// background, and neither of the steps returned has B0.
    pub fn phases(self) -> [Totalistic; 2] {
        let crowd_survives = self.survival >> self.neighbourhood.size() & 1 == 1;
        match (self.birth & 1 == 1, crowd_survives) {
            (false, _) => [self; 2],
            (true, true) => [self.with_inverted_input().with_inverted_output(); 2],
            (true, false) => [self.with_inverted_output(), self.with_inverted_input()],
        }
    }

    fn with_inverted_output(self) -> Totalistic {
        let all = (2 << self.neighbourhood.size()) - 1;
        Totalistic { birth: !self.birth & all, survival: !self.survival & all, ..self }
    }

    fn with_inverted_input(self) -> Totalistic {
        let mirror = |counts: u16| counts.reverse_bits() >> (15 - self.neighbourhood.size());
        Totalistic { birth: mirror(self.survival), survival: mirror(self.birth), ..self }
    }
}

/// One half of a rule string: an optional B or S, then digits.
struct CountList {
    letter: Option<char>,
    counts: u16,
}

impl CountList {
    fn take(text: &mut &str) -> CountList {
        let first = text.chars().next().map(|letter| letter.to_ascii_uppercase());
        let letter = first.filter(|letter| matches!(letter, 'B' | 'S'));
        let digits = &text[usize::from(letter.is_some())..];
        *text = digits.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let digits = digits[..digits.len() - text.len()].bytes();
        CountList { letter, counts: digits.fold(0, |counts, digit| counts | 1 << (digit - b'0')) }
    }
}

impl fmt::Display for Totalistic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |counts: u16| -> String {
            (0..=8).filter(|n| counts >> n & 1 == 1).map(|n| char::from(b'0' + n)).collect()
        };
        let suffix = match self.neighbourhood {
            Neighbourhood::Moore => "",
            Neighbourhood::Hex => "H",
            Neighbourhood::VonNeumann => "V",
        };
        write!(out, "B{}/S{}{suffix}", digits(self.birth), digits(self.survival))
    }
}
