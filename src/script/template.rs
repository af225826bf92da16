//! The text of a label, a message or a title, with its `#` codes.

use rustc_hash::FxHashMap;

use crate::base::diagnostic::printable;
use crate::pattern::Pattern;
use crate::rule::{Rule, Tiling};

/// A number that changes as the pattern plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Generation,
    /// The generation, counting on from the number that the file gives.
    FileGeneration,
    Population,
    Births,
    Deaths,
}

#[derive(Clone, Debug, PartialEq)]
enum Piece {
    Text(String),
    Figure(Figure),
    Seed,
}

/// Text in which some parts are filled in each time it is shown.
#[derive(Clone, Debug, PartialEq)]
pub struct TextTemplate(Vec<Piece>);

/// What each code stands for in one pattern.
pub struct Codes(FxHashMap<char, Piece>);

impl Codes {
    pub(super) fn of(pattern: &Pattern) -> Codes {
        Codes(
            ('A'..='Z')
                .chain(['#'])
                .filter_map(|code| Some((code, piece(code, pattern)?)))
                .collect(),
        )
    }
}

/// Shortens a code's value, since a name or a rule can be megabytes long and a code can be used
/// many times.
fn clipped(value: &str) -> String {
    printable(&value[..value.floor_char_boundary(200)])
}

impl TextTemplate {
    pub(super) const MAX_LEN: usize = 4096;

    /// Parses `text`. Codes for figures that change are expanded only if `has_figures`, which is
    /// for labels.
    pub(super) fn new(text: &str, codes: &Codes, has_figures: bool) -> TextTemplate {
        let lines: Vec<String> = text.split("\\n").map(printable).collect();
        let text = lines.join("\n");
        let mut pieces = Vec::new();
        let mut rest = text.as_str();
        while let Some((before, after)) = rest.split_once('#') {
            let code = after.chars().next().and_then(|code| codes.0.get(&code).cloned());
            let code = code.filter(|piece| has_figures || !matches!(piece, Piece::Figure(_)));
            rest = &after[usize::from(code.is_some())..];
            pieces.extend([
                Piece::Text(before.to_owned()),
                code.unwrap_or(Piece::Text("#".to_owned())),
            ]);
        }
        pieces.push(Piece::Text(rest.to_owned()));
        TextTemplate(pieces)
    }

    pub fn shows(&self, figure: Figure) -> bool {
        self.0.contains(&Piece::Figure(figure))
    }

    /// The text with its codes filled in.
    pub fn expand(&self, seed: &str, figure: impl Fn(Figure) -> String) -> String {
        let pieces = self.0.iter().map(|piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Figure(which) => figure(*which),
            Piece::Seed => clipped(seed),
        });
        pieces.flat_map(|piece| piece.chars().collect::<Vec<_>>()).take(Self::MAX_LEN).collect()
    }
}

/// What `#` followed by `code` stands for.
fn piece(code: char, pattern: &Pattern) -> Option<Piece> {
    let figure = |figure: Figure| Some(Piece::Figure(figure));
    let author = || pattern.comments.iter().find_map(|comment| comment.text().strip_prefix("#O "));
    let text = match code {
        'G' | 'H' => return figure(Figure::Generation),
        'I' | 'J' => return figure(Figure::FileGeneration),
        'P' => return figure(Figure::Population),
        'F' => return figure(Figure::Births),
        'E' => return figure(Figure::Deaths),
        'S' => return Some(Piece::Seed),
        'N' => pattern.name().unwrap_or_default(),
        'O' => author().unwrap_or_default().trim(),
        'R' => &pattern.rule.to_string(),
        'A' => &pattern.rule.alias().map_or_else(|| pattern.rule.to_string(), str::to_owned),
        'D' => neighbourhood(&pattern.rule),
        'T' => env!("CARGO_PKG_NAME"),
        'B' => env!("CARGO_PKG_VERSION"),
        'Z' => "native",
        '#' => "#",
        _ => return None,
    };
    Some(Piece::Text(clipped(text)))
}

fn neighbourhood(rule: &Rule) -> &'static str {
    let name = rule.to_string();
    let name = name.split(':').next().unwrap_or_default();
    match (name.split_once(",N").and_then(|(_, shape)| shape.chars().next()), rule.tiling()) {
        (Some('N'), _) => "von Neumann",
        (Some('C'), _) => "Circular",
        (Some('2'), _) => "L2",
        (Some('B'), _) => "Checkerboard",
        (Some('D'), _) => "Aligned checkerboard",
        (Some('+'), _) => "Cross",
        (Some('X'), _) => "Saltire",
        (Some('*'), _) => "Star",
        (Some('#'), _) => "Hash",
        (Some('A'), _) => "Asterisk",
        (Some('3'), _) => "Tripod",
        (Some('F'), _) => "Far corners and edges",
        (Some('G'), _) => "Gaussian",
        (Some('W'), _) => "Weighted",
        (Some('@'), _) => "Custom",
        (_, Tiling::Hex) => "Hexagonal",
        (_, Tiling::Triangular) => "Triangular",
        _ if name.ends_with('V') && name.contains('/') => "von Neumann",
        _ => "Moore",
    }
}
