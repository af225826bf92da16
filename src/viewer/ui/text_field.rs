//! A line of text that is being typed.

use crate::viewer::input::{Chord, Key};

const MAX_LEN: usize = 4096;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Field {
    /// The text on either side of the caret.
    pub before: String,
    pub after: String,
    /// Whether typing replaces it all, as it does a suggestion.
    pub is_selected: bool,
}

impl Field {
    pub fn suggesting(text: String) -> Field {
        Field { is_selected: !text.is_empty(), before: text, after: String::new() }
    }

    pub fn text(&self) -> String {
        [self.before.as_str(), &self.after].concat().trim().to_owned()
    }

    pub fn insert(&mut self, text: &str) {
        if self.is_selected {
            *self = Field::default();
        }
        let room = MAX_LEN.saturating_sub(self.before.len() + self.after.len());
        self.before.extend(text.chars().filter(|character| !character.is_control()).take(room));
    }

    pub fn press(&mut self, chord: Chord) {
        let first = |text: &mut String| (!text.is_empty()).then(|| text.remove(0));
        match chord.key {
            Key::Character('a') if chord.ctrl => return self.is_selected = true,
            Key::Backspace | Key::Delete if self.is_selected || chord.ctrl => {
                *self = Field::default()
            }
            Key::Backspace => drop(self.before.pop()),
            Key::Delete => drop(first(&mut self.after)),
            Key::Left => {
                self.before.pop().into_iter().for_each(|moved| self.after.insert(0, moved))
            }
            Key::Right => self.before.extend(first(&mut self.after)),
            Key::Home => self.after.insert_str(0, &std::mem::take(&mut self.before)),
            Key::End => self.before += &std::mem::take(&mut self.after),
            _ => {
                return chord.typed().into_iter().for_each(|typed| self.insert(&typed.to_string()));
            }
        }
        self.is_selected = false;
    }
}
