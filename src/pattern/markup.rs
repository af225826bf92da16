//! Strips the markup that forums, mail and Markdown put round a pattern: quoting, fences and tags.

use crate::base::text::Line;

const FENCE: &str = "```";
/// The most tags that are looked for in a line, since each costs a search of the rest of the line.
const MAX_TAGS_A_LINE: usize = 8;
const OPENERS: [&str; 5] = [FENCE, "[code]", "[code=", "<pre>", "<code>"];
const CLOSERS: [&str; 4] = [FENCE, "[/code]", "</code>", "</pre>"];

/// The lines of a text that are not blank, without their margins, fences and tags.
pub struct StrippedLines<'a> {
    pub lines: Vec<Line<'a>>,
    /// For each line, the number of the code block that it is in, counted from 1. The list may be
    /// empty if the text has no blocks.
    pub blocks: Vec<Option<usize>>,
}

/// Splits `text` into lines, and strips their markup.
pub fn strip<'a>(text: &'a str) -> StrippedLines<'a> {
    let is_quoted = is_quoted(text);
    let is_margin = |c: char| {
        c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}') || (is_quoted && c == '>')
    };
    let lines = text.lines().zip(1..).map(|(whole, number)| Line {
        number,
        whole,
        content: whole.trim_start_matches(is_margin).trim_end(),
    });
    let lines = lines.filter(|line| !line.content.is_empty());
    if !['`', '[', '<'].into_iter().any(|mark| text.contains(mark)) {
        return StrippedLines { lines: lines.collect(), blocks: Vec::new() };
    }
    let mut found = StrippedLines { lines: Vec::new(), blocks: Vec::new() };
    let mut block = None;
    let mut count = 0;
    for line in lines {
        let mut rest = line.content;
        let mut keep = |part: &'a str, block: Option<usize>| {
            let part = if is_comment(part) && part.matches('`').count().is_multiple_of(2) {
                part
            } else {
                part.trim_matches('`')
            };
            if !part.trim().is_empty() {
                found.lines.push(line.from(part));
                found.blocks.push(block);
            }
        };
        for _ in 0..MAX_TAGS_A_LINE {
            let Some((before, after)) = split_at_tag(rest, block.is_some()) else { break };
            keep(before, block);
            count += usize::from(block.is_none());
            block = block.xor(Some(count));
            rest = after;
        }
        keep(rest, block);
    }
    found
}

fn is_comment(text: &str) -> bool {
    text.starts_with(['#', '!'])
}

/// Whether the pattern is quoted with `>`, as in mail: either every line is, or an RLE header is.
fn is_quoted(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let quotes_header = |line: &str| {
        line.starts_with('>') && {
            let line = line.replace(' ', "");
            line.contains("x=") && line.contains(",y=")
        }
    };
    text.contains('>')
        && (lines.clone().all(|line| line.starts_with('>')) || lines.any(quotes_header))
}

/// Splits `text` round the first tag that opens a block or, if a block `is_open`, that closes it.
fn split_at_tag(text: &str, is_open: bool) -> Option<(&str, &str)> {
    if (is_comment(text) && !is_open) || !text.contains(['`', '[', '<']) {
        return None;
    }
    let lower = text.to_ascii_lowercase();
    let tags = if is_open { &CLOSERS[..] } else { &OPENERS };
    let (at, tag) = tags.iter().filter_map(|&tag| Some((lower.find(tag)?, tag))).min()?;
    let after = text[at + tag.len()..].trim_start_matches('`');
    let is_language =
        after.chars().all(char::is_alphanumeric) && after.contains(|c| !"boO".contains(c));
    let after = match tag {
        "[code=" => after.split_once(']')?.1,
        "<pre>" => after.strip_prefix("<code>").unwrap_or(after),
        "</code>" => after.strip_prefix("</pre>").unwrap_or(after),
        FENCE if is_language && !is_open => &after[after.len()..],
        _ => after,
    };
    Some((&text[..at], after))
}
