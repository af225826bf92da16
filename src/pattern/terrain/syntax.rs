//! Parses a terrain file with `terrain.pest`, and gives typed access to its values.

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::Pair;

use super::ranges::{Span, coordinate};
use crate::base::diagnostic::{Diagnostic, Location, Source, did_you_mean, quoted};
use crate::base::text::Line;
use crate::pattern::Comment;

#[derive(pest_derive::Parser)]
#[grammar = "pattern/terrain/terrain.pest"]
struct Grammar;

/// Parses `text` into the name and the value of its one statement, and its comments.
pub fn parse(text: &str) -> Result<(Value<'_>, Value<'_>, Vec<Comment>), Diagnostic> {
    let pairs = Grammar::parse(Rule::file, text).map_err(|error| syntax_error(text, &error))?;
    let comments =
        pairs.clone().flatten().filter(|pair| pair.as_rule() == Rule::COMMENT).map(|pair| {
            let number = pair.line_col().0;
            let start = pair.as_span().start();
            Comment::of(Line {
                number,
                whole: line_containing(text, start),
                content: pair.as_str().trim_end(),
            })
        });
    let statement = pairs.into_iter().find(|pair| pair.as_rule() == Rule::statement);
    let (name, value) = Value(statement.expect("the grammar requires it")).name_and_value();
    Ok((name, value, comments.collect()))
}

/// The line of `text` that contains the byte at `offset`.
fn line_containing(text: &str, offset: usize) -> &str {
    let start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
    text[start..].split('\n').next().unwrap_or_default()
}

fn locate(text: &str, start: usize, end: usize) -> Location {
    let line = line_containing(text, start);
    let number = text[..start].matches('\n').count() + 1;
    let line_end = line.as_ptr().addr() - text.as_ptr().addr() + line.len();
    Location::of_slice(number, line, &text[start..end.min(line_end)])
}

fn syntax_error(text: &str, error: &pest::error::Error<Rule>) -> Diagnostic {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    let mut wanted: Vec<&str> = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => {
            positives.iter().filter_map(describe).collect()
        }
        ErrorVariant::CustomError { .. } => Vec::new(),
    };
    wanted.sort_unstable();
    wanted.dedup();
    let found =
        text[at..].split_whitespace().next().map_or("the end of the file".to_owned(), quoted);
    // An error at the very end of the file is shown just after the last thing written.
    let at = at.min(text.trim_end().len());
    let message = format!("expected {}, but found {found}", wanted.join(" or "));
    Diagnostic::error(Source::Pattern, message).at(locate(
        text,
        at,
        text.ceil_char_boundary(at + 1),
    ))
}

/// How a grammar rule is named in an "expected ..." message.
fn describe(rule: &Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::statement => "`Life = { ... };`",
        Rule::member | Rule::field | Rule::name => "a member's name",
        Rule::members | Rule::fields | Rule::open_brace => "`{`",
        Rule::list | Rule::tuple | Rule::pair | Rule::open_parenthesis => "`(`",
        Rule::range | Rule::integer => "a whole number",
        Rule::string => "a quoted string",
        Rule::closing_quote => "a closing `\"`",
        Rule::equals => "`=`",
        Rule::semicolon => "`;`",
        Rule::comma => "`,`",
        Rule::dots => "`..`",
        Rule::close_brace => "`}`",
        Rule::close_parenthesis => "`)`",
        Rule::EOI => "the end of the file",
        _ => return None,
    })
}

/// A node of the parse tree.
#[derive(Clone)]
pub struct Value<'a>(Pair<'a, Rule>);

impl<'a> Value<'a> {
    pub fn text(&self) -> &'a str {
        self.0.as_str()
    }

    pub fn location(&self) -> Location {
        locate(self.0.get_input(), self.0.as_span().start(), self.0.as_span().end())
    }

    pub fn error(&self, message: impl AsRef<str>) -> Diagnostic {
        Diagnostic::error(Source::Pattern, message).at(self.location())
    }

    /// The node's children, without punctuation and comments.
    fn parts(&self) -> impl Iterator<Item = Value<'a>> + use<'a> {
        use Rule::*;
        let is_mark = |rule: Rule| {
            matches!(rule, COMMENT | equals | semicolon | comma | dots)
                || matches!(rule, open_brace | close_brace | open_parenthesis | close_parenthesis)
        };
        self.0.clone().into_inner().filter(move |part| !is_mark(part.as_rule())).map(Value)
    }

    fn name_and_value(&self) -> (Value<'a>, Value<'a>) {
        let mut parts = self.parts();
        parts.next().zip(parts.next()).expect("the grammar gives a statement both")
    }

    fn expect(&self, kinds: &[Rule], wanted: &str) -> Result<(), Diagnostic> {
        if kinds.contains(&self.0.as_rule()) {
            Ok(())
        } else {
            Err(self.error(format!("expected {wanted}")))
        }
    }

    /// Looks up each of `names` in this struct. An unknown or repeated member is an error.
    pub fn members<const N: usize>(
        &self,
        names: [&str; N],
    ) -> Result<[Option<Value<'a>>; N], Diagnostic> {
        self.expect(
            &[Rule::members, Rule::fields],
            &format!("a struct {{ ... }} of {}", names.join(", ")),
        )?;
        let mut values = [const { None }; N];
        for (name, value) in self.parts().map(|member| member.name_and_value()) {
            let Some(index) = names.iter().position(|known| *known == name.text()) else {
                let found = quoted(name.text());
                let hint = did_you_mean(name.text(), names);
                return Err(
                    name.error(format!("expected {}, but found {found}{hint}", names.join(" or ")))
                );
            };
            if values[index].replace(value).is_some() {
                return Err(name.error(format!("expected {} only once", name.text())));
            }
        }
        Ok(values)
    }

    pub fn string(&self) -> Result<&'a str, Diagnostic> {
        self.expect(&[Rule::string], "a quoted string")?;
        Ok(self.text().trim_matches('"'))
    }

    pub fn span(&self) -> Result<Span, Diagnostic> {
        self.expect(&[Rule::range], "a range low..high")?;
        let [low, high] = self.integers("a range low..high")?;
        Span::new(low, high).map_err(|message| self.error(message))
    }

    pub fn ascii_code(&self) -> Result<u8, Diagnostic> {
        let code = self.text().parse().ok().filter(u8::is_ascii);
        code.ok_or_else(|| self.error("expected an ASCII code from 0 to 127"))
    }

    pub fn colour(&self) -> Result<[u8; 3], Diagnostic> {
        const WANTED: &str = "a triple (r, g, b), each from 0 to 255";
        let tuples: Vec<Value<'_>> = self.tuples(WANTED)?.collect();
        match &tuples[..] {
            [only] if let [Ok(r), Ok(g), Ok(b)] = only.integers(WANTED)?.map(u8::try_from) => {
                Ok([r, g, b])
            }
            _ => Err(self.error(format!("expected {WANTED}"))),
        }
    }

    pub fn tuples(
        &self,
        wanted: &str,
    ) -> Result<impl Iterator<Item = Value<'a>> + use<'a>, Diagnostic> {
        self.expect(&[Rule::list, Rule::nothing], wanted).map(|()| self.parts())
    }

    /// Reads the `N` numbers of a tuple or a range. `wanted` describes them for an error message.
    pub fn integers<const N: usize>(&self, wanted: &str) -> Result<[i64; N], Diagnostic> {
        let numbers: Result<Vec<i64>, String> = match self.0.as_rule() {
            Rule::pair => self
                .text()
                .split(',')
                .map(|part| coordinate(part.trim_matches(['(', ' ', ')'])))
                .collect(),
            _ => self.parts().map(|part| coordinate(part.text())).collect(),
        };
        let numbers = numbers.map_err(|message| self.error(message))?;
        numbers.try_into().map_err(|_| self.error(format!("expected {wanted}")))
    }
}
