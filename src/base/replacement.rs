//! Decides what the replacement character, U+FFFD, means in a file that was not valid UTF-8.
//!
//! The decoder does not say which byte it replaced. In a comment the byte was most likely a letter,
//! so the replacement character stays. No format has letters beyond ASCII in its data, so there it
//! was most likely a Latin-1 no-break space, as web pages and mail leave behind.

use std::char::REPLACEMENT_CHARACTER;

/// The tags of lines that start with `#` as comments do, but that hold data in some format.
const DATA_TAGS: [&str; 11] =
    ["BOARD", "CXRLE", "G", "GOLLY", "L", "LIFE", "MCELL", "P", "R", "RULE", "WRAP"];

/// Turns each replacement character into a space, except in comments and quoted strings.
pub fn blank_outside_comments(text: String) -> String {
    // In a picture with no other symbol for a live cell, the replaced bytes are the live cells.
    let is_dead_cell = |symbol: char| symbol.is_whitespace() || ".,$".contains(symbol);
    if text.chars().all(|symbol| symbol == REPLACEMENT_CHARACTER || is_dead_cell(symbol)) {
        return text;
    }
    let mut blanked = String::new();
    let mut is_script_open = false;
    for line in text.split_inclusive('\n') {
        let script_start = line.rfind("[[");
        let script_end = line.rfind("]]");
        let is_script = is_script_open || script_start.is_some();
        is_script_open = is_script && script_start >= script_end;
        let comment_start = comment_start(line).filter(|_| !is_script);
        let mut is_quoted = false;
        for (at, character) in line.char_indices() {
            is_quoted ^= character == '"';
            let is_prose = is_quoted || comment_start.is_some_and(|start| at > start);
            let is_blanked = character == REPLACEMENT_CHARACTER && !is_prose;
            blanked.push(if is_blanked { ' ' } else { character });
        }
    }
    blanked
}

/// Finds the `#` or `!` that starts a comment in `line`. A comment must have a letter, since a
/// picture may use those symbols as cells.
fn comment_start(line: &str) -> Option<usize> {
    let start = line.find(['#', '!'])?;
    let is_letter = |character: char| character.is_ascii_alphabetic();
    let tag = line[start..].strip_prefix('#').and_then(|rest| rest.split(|c| !is_letter(c)).next());
    let is_data =
        tag.is_some_and(|tag| DATA_TAGS.iter().any(|data| data.eq_ignore_ascii_case(tag)));
    (!is_data && line[start..].contains(is_letter)).then_some(start)
}
