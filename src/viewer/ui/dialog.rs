//! A question with a field to type in, a list to choose from, or both.

use crate::viewer::input::{Chord, Key};
use crate::viewer::ui::text_field::Field;

use crate::theme::Colour;
use crate::viewer::ui::dialogs::{DialogChoice, DialogInput};
use crate::viewer::{Effect, Viewer};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// Shown once above the rows that share it.
    pub heading: String,
    pub label: String,
    pub note: String,
    pub swatches: Vec<Colour>,
}

#[derive(Clone, Debug)]
pub struct Dialog {
    pub input: DialogInput,
    pub title: String,
    pub hint: String,
    pub error: Option<String>,
    /// Its text narrows the choices, if there are any.
    pub field: Option<Field>,
    pub choices: Vec<(Row, DialogChoice)>,
    /// Counted among the choices that show.
    pub marked: usize,
}

/// A dialog as it is shown.
#[derive(Clone, Debug, PartialEq)]
pub struct DialogView {
    pub title: String,
    pub hint: String,
    pub error: Option<String>,
    pub field: Option<Field>,
    pub rows: Vec<Row>,
    pub marked: usize,
    /// The name of the button that takes the text.
    pub verb: Option<&'static str>,
}

impl Dialog {
    pub fn new(input: DialogInput, title: impl Into<String>, hint: impl Into<String>) -> Dialog {
        Dialog {
            input,
            title: title.into(),
            hint: hint.into(),
            error: None,
            field: None,
            choices: Vec::new(),
            marked: 0,
        }
    }

    pub fn suggesting(self, text: String) -> Dialog {
        Dialog { field: Some(Field::suggesting(text)), ..self }
    }

    pub fn offering(
        mut self,
        label: &str,
        note: impl Into<String>,
        choice: DialogChoice,
    ) -> Dialog {
        self.choices
            .push((Row { label: label.to_owned(), note: note.into(), ..Row::default() }, choice));
        self
    }

    pub fn text(&self) -> String {
        self.field.as_ref().map(Field::text).unwrap_or_default()
    }

    fn showing(&self) -> impl Iterator<Item = &(Row, DialogChoice)> {
        let wanted = self.text().to_lowercase();
        self.choices.iter().filter(move |(row, _)| row.label.to_lowercase().contains(&wanted))
    }

    /// Marks the choice that has been typed in full, or else the first.
    fn note_typing(&mut self) {
        let text = self.text();
        let exact = self.showing().position(|(row, _)| row.label.trim_end_matches('/') == text);
        (self.marked, self.error) = (exact.unwrap_or(0), None);
    }

    pub fn dialog_view(&self) -> DialogView {
        DialogView {
            title: self.title.clone(),
            hint: self.hint.clone(),
            error: self.error.clone(),
            field: self.field.clone(),
            rows: self.showing().map(|(row, _)| row.clone()).collect(),
            marked: self.marked,
            verb: self.input.verb(),
        }
    }
}

impl Viewer {
    /// Whether a key is surely text. One that has to wait may find the dialog gone.
    pub fn is_typing(&self) -> bool {
        !self.is_deferring() && self.dialog.as_ref().is_some_and(|dialog| dialog.field.is_some())
    }

    pub fn type_text(&mut self, text: &str) {
        if let Some(dialog) = &mut self.dialog
            && let Some(field) = &mut dialog.field
        {
            field.insert(text);
            dialog.note_typing();
        }
    }

    pub fn press_in_dialog(&mut self, chord: Chord) {
        const PAGE: isize = 10;
        let Some(dialog) = &mut self.dialog else { return };
        let by = match chord.key {
            Key::Esc => return self.dialog = None,
            Key::Return => return self.confirm(),
            Key::Character('v') if chord.ctrl => return self.effects.push(Effect::FetchText),
            Key::Up => -1,
            Key::Down | Key::Tab => 1,
            Key::PageUp => -PAGE,
            Key::PageDown => PAGE,
            _ => {
                let Some(field) = &mut dialog.field else { return };
                field.press(chord);
                return dialog.note_typing();
            }
        };
        dialog.marked =
            dialog.marked.saturating_add_signed(by).min(dialog.showing().count().saturating_sub(1));
    }

    pub fn confirm(&mut self) {
        let Some(dialog) = &self.dialog else { return };
        if dialog.showing().next().is_some() {
            self.choose(dialog.marked);
        } else if let Err(reason) = self.answer(dialog.input.clone(), dialog.text()) {
            self.show_error(&reason);
        }
    }

    pub fn choose(&mut self, index: usize) {
        let chosen = self.dialog.as_ref().and_then(|dialog| dialog.showing().nth(index).cloned());
        chosen.into_iter().for_each(|(_, choice)| self.carry_out(choice));
    }
}
