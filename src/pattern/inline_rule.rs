//! Finds rule files that are written inside a pattern's own text.

use super::reading::Reading;
use super::{Cells, Pattern, rle};
use crate::base::diagnostic::Diagnostic;
use crate::base::text::Line;
use crate::rule::{Origin, RuleText};

/// The rule's name, if `line` is a `@RULE` heading.
fn name_in<'a>(line: &Line<'a>) -> Option<&'a str> {
    Some(line.content.strip_prefix("@RULE")?.trim_start()).filter(|name| !name.is_empty())
}

/// Whether an RLE pattern follows a rule file's last section, rather than standing in its notes.
pub fn is_followed_by_rle(lines: &[Line<'_>]) -> bool {
    let last_section = lines.iter().rposition(|line| line.content.starts_with('@'));
    last_section.is_some_and(|index| index > 0 && rle::has_header(&lines[index..]))
}

/// Moves the rule files at the end of `lines` into the library, and returns the remaining lines. If
/// no rule is called `wanted`, every line is returned, so that the rules are kept as comments.
pub fn take<'a>(
    lines: &[Line<'a>],
    wanted: Option<&str>,
    reading: &mut Reading<'_>,
) -> Vec<Line<'a>> {
    let Some(start) = lines.iter().position(|line| name_in(line).is_some()) else {
        return lines.to_vec();
    };
    let wanted =
        reading.overrides.rule.as_deref().or(wanted).and_then(|rule| rule.split(':').next());
    let is_wanted = |name: &str| {
        wanted.is_some_and(|wanted| wanted.trim().replace('/', "_") == name.replace('/', "_"))
    };
    if !lines[start..].iter().filter_map(name_in).any(is_wanted) {
        if reading.overrides.rule.is_none() {
            reading.warn(
                &lines[start],
                lines[start].content,
                "this rule is not used, as the header names another",
            );
        }
        return lines.to_vec();
    }
    // A script or a pattern's own `#CXRLE` may come after its rule.
    let belongs_to_pattern = |line: &Line<'_>| {
        line.content.starts_with("#CXRLE")
            || (line.content.contains("[[") && line.content.starts_with(['#', '[']))
    };
    let (kept, rule_lines): (Vec<Line<'a>>, Vec<Line<'a>>) =
        lines[start..].iter().partition(|line| belongs_to_pattern(line));
    let files = rule_lines.chunk_by(|_, next| name_in(next).is_none()).rev().map(|file| {
        let mut text = String::new();
        let mut number = file[0].number;
        for line in file {
            text.extend((number..line.number).map(|_| '\n'));
            text += line.content;
            number = line.number;
        }
        let name = name_in(&file[0]).unwrap_or_default();
        RuleText::new(name, text, Origin::Inline(file[0].number))
    });
    reading.library.embedded.splice(0..0, files.collect::<Vec<_>>());
    [&lines[..start], &kept].concat()
}

/// Opens a rule file as an empty universe under its rule.
pub fn read_alone(lines: &[Line<'_>], reading: &mut Reading<'_>) -> Result<Pattern, Diagnostic> {
    let heading = lines[0].from(&lines[0].content["@RULE".len()..]);
    take(lines, Some(heading.content), reading);
    let rule = reading.rule(Some(heading))?;
    reading.warn(&lines[0], lines[0].content, "this is a rule file, so it has no cells");
    reading.finish(Pattern::new(Cells::default(), rule), &lines[0])
}
