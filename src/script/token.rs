//! Runs the grammar over a pattern's comments, and traces each token back to its place.

use pest::Parser;
use pest::iterators::Pair;

use crate::diagnostic::Location;
use crate::pattern::Comment;

#[derive(pest_derive::Parser)]
#[grammar = "script/script.pest"]
struct Grammar;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Word,
    Number(f64),
    /// A fraction over 0, which counts as 0.
    OverZero,
    /// Its words, with single spaces between them.
    String(String),
    /// `[[` with no space after it.
    JoinedOpen,
    /// `]]` with no space before it.
    JoinedClose,
}

#[derive(Clone)]
pub struct Token<'a> {
    pub kind: Kind,
    /// As written; for a string that spans lines, its first line.
    pub text: &'a str,
    comment: &'a Comment,
}

impl Token<'_> {
    pub fn location(&self) -> Location {
        self.comment.locate(self.text)
    }

    pub fn line(&self) -> usize {
        self.comment.line()
    }

    pub fn number(&self) -> Option<f64> {
        match self.kind {
            Kind::Number(value) => Some(value),
            Kind::OverZero => Some(0.0),
            _ => None,
        }
    }
}

/// The tokens inside the `[[ ]]` blocks of `comments`.
pub fn in_blocks(comments: &[Comment]) -> Vec<Token<'_>> {
    tokens(Rule::comments, comments, Comment::body)
}

/// Every token of `lines`.
pub fn bare(lines: &[Comment]) -> Vec<Token<'_>> {
    tokens(Rule::commands, lines, Comment::text)
}

fn tokens(rule: Rule, comments: &[Comment], read: fn(&Comment) -> &str) -> Vec<Token<'_>> {
    let mut joined = String::new();
    let mut starts = Vec::new();
    for comment in comments {
        starts.push(joined.len());
        joined.extend([read(comment), "\n"]);
    }
    let pairs = Grammar::parse(rule, &joined).expect("the grammar accepts any text");
    let tokens = pairs.filter_map(|pair| {
        let (start, end) = (pair.as_span().start(), pair.as_span().end());
        let kind = kind(pair)?;
        let index = starts.partition_point(|&line_start| line_start <= start) - 1;
        let (comment, offset) = (&comments[index], starts[index]);
        let line = read(comment);
        Some(Token { kind, text: &line[start - offset..line.len().min(end - offset)], comment })
    });
    tokens.collect()
}

fn kind(pair: Pair<'_, Rule>) -> Option<Kind> {
    let value = |number: Pair<'_, Rule>| number.as_str().parse::<f64>().ok();
    Some(match pair.as_rule() {
        Rule::word => Kind::Word,
        Rule::string => {
            let words =
                pair.as_str().split(|gap: char| gap.is_whitespace() || gap == '{' || gap == '}');
            let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
            Kind::String(joined[1..].strip_suffix('"').unwrap_or_default().to_owned())
        }
        Rule::joined_open => Kind::JoinedOpen,
        Rule::joined_close => Kind::JoinedClose,
        Rule::number => Kind::Number(value(pair)?),
        Rule::fraction => {
            let mut parts = pair.into_inner().filter_map(value);
            match (parts.next()?, parts.next()?) {
                (_, 0.0) => Kind::OverZero,
                (over, under) => Kind::Number(over / under),
            }
        }
        _ => return None,
    })
}
