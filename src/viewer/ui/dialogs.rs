//! Each dialog, and what its answers do.

use std::path::{Path, PathBuf};

use crate::base::count;
use crate::base::diagnostic::printable;
use crate::script::Mode;
use crate::theme::{CLASSIC_THEMES, THEMES};
use crate::viewer::action::{Action, AppearanceAction, DialogKind, FileAction, PlaybackAction};
use crate::viewer::exchange::PendingCellOp;
use crate::viewer::ui::dialog::{Dialog, DialogChoice, DialogInput, Row};
use crate::viewer::{CloseIntent, Effect, Keymap, Load, Viewer};

/// Something that the browser lists.
pub struct Entry {
    pub heading: String,
    pub label: String,
    pub note: String,
    pub path: PathBuf,
    pub is_folder: bool,
}

impl Viewer {
    pub fn ask(&mut self, question: DialogKind) {
        self.release_everything();
        let dialog = match question {
            DialogKind::Open => return self.effects.push(Effect::List(None)),
            DialogKind::Save => {
                self.halt();
                self.save_dialog(None)
            }
            DialogKind::Theme => self.theme_menu(),
            DialogKind::Export => export_menu(&self.keymap),
            DialogKind::Generation => {
                Dialog::new("Go to generation", "Such as 1000, 2^20, 1e6, +50 or -50").with_field(
                    DialogInput::Generation,
                    self.generation().max(self.pattern.generation.clone().into()).to_string(),
                )
            }
            DialogKind::Rule => {
                Dialog::new("Change the rule", "Such as B36/S23, 345/2/4, WireWorld or Life:T64,64")
                    .with_field(DialogInput::Rule, self.pattern.rule.to_string())
            }
            DialogKind::ExportAs(extension) => {
                Dialog::new("Export", format!("In {}", self.location.folder))
                    .with_field(DialogInput::Export, format!("{}.{extension}", self.stem()))
            }
        };
        self.ui.open_dialog(dialog);
    }

    /// A file name for the pattern, without an extension.
    pub fn stem(&self) -> String {
        let name = Path::new(&self.file).file_name().unwrap_or_default().to_string_lossy();
        let is_plain = |character: &char| character.is_alphanumeric() || "-_ ".contains(*character);
        let stem: String =
            name.split('.').next().unwrap_or_default().chars().filter(is_plain).take(80).collect();
        if stem.is_empty() { "pattern".to_owned() } else { stem }
    }

    fn save_dialog(&self, then: Option<CloseIntent>) -> Dialog {
        let generation = self.wanted_generation();
        let is_first = generation == self.file_generation;
        let name = match &self.location.file {
            Some(own) if is_first => own.clone(),
            _ if is_first => format!("{}.rle", self.stem()),
            _ => format!("{}-{generation}.rle", self.stem()),
        };
        let title = format!("Save generation {generation}");
        let hint = format!("As .rle, .mc, .cells or .lif, in {}", self.location.folder);
        Dialog::new(title, hint).with_field(DialogInput::Save(then), name)
    }

    fn theme_menu(&self) -> Dialog {
        let count = if self.script.mode == Mode::Golly { CLASSIC_THEMES } else { THEMES.len() };
        let choices = THEMES.iter().enumerate().take(count).map(|(number, theme)| {
            let swatches = vec![theme.born, theme.alive, theme.died, theme.dead, theme.unoccupied];
            let row = Row {
                label: theme.name.to_owned(),
                note: number.to_string(),
                swatches,
                ..Row::default()
            };
            (row, DialogChoice::Act(Action::Appearance(AppearanceAction::Theme(number))))
        });
        let marked = self.view.appearance().scheme.theme.unwrap_or(0);
        Dialog::new("Theme", "").with_rows(choices).with_marked(marked).with_choice(
            "Golly's colours, on or off",
            "Shift C",
            DialogChoice::Act(Action::Appearance(AppearanceAction::ToggleGollyColours)),
        )
    }

    pub fn browse(&mut self, folder: PathBuf, entries: Vec<Entry>) {
        let rows = entries.into_iter().map(|Entry { heading, label, note, path, is_folder }| {
            let [heading, label, note] = [heading, label, note].map(|text| printable(&text));
            let choice = if is_folder {
                DialogChoice::Run(Effect::List(Some(path)))
            } else {
                DialogChoice::Open(path)
            };
            (Row { heading, label, note, swatches: Vec::new() }, choice)
        });
        self.ui.open_dialog(
            Dialog::new("Open", "Type to narrow the list, or give a path or an apgcode")
                .with_field(DialogInput::Open(folder), String::new())
                .with_rows(rows),
        );
    }

    pub fn ask_about_edits(&mut self, intent: CloseIntent) {
        self.release_everything();
        let hint = if intent == CloseIntent::Load(Load::Again) {
            "The file is about to be read again."
        } else {
            ""
        };
        let dialog = Dialog::new("Your edits are not saved", hint)
            .with_choice("Save them", "", DialogChoice::SaveFirst(intent.clone()))
            .with_choice("Discard them", "", DialogChoice::Discard(intent))
            .with_choice("Keep editing", "Esc", DialogChoice::Cancel);
        self.ui.open_dialog(dialog);
    }

    /// `effect` is the one that replaces it.
    pub fn ask_to_replace(&mut self, name: &str, effect: Effect) {
        let dialog = Dialog::new("There is a file of this name", printable(name));
        self.ui.open_dialog(
            dialog.with_choice("Replace it", "", DialogChoice::Run(effect)).with_choice(
                "Keep it",
                "Esc",
                DialogChoice::Cancel,
            ),
        );
    }

    pub fn carry_out(&mut self, choice: DialogChoice) {
        if !matches!(choice, DialogChoice::Submit(..) | DialogChoice::PasteText) {
            self.ui.close_dialog();
        }
        match choice {
            DialogChoice::Submit(input, text) => {
                if let Err(reason) = self.answer(input, text) {
                    self.ui.show_error(&reason)
                }
            }
            DialogChoice::PasteText => self.effects.push(Effect::FetchText),
            DialogChoice::Act(action) => self.act(action),
            DialogChoice::Run(effect) => self.effects.push(effect),
            DialogChoice::Open(path) => self.request_close(CloseIntent::Load(Load::Path(path))),
            DialogChoice::Discard(intent) => self.leave(intent),
            DialogChoice::SaveFirst(intent) => {
                self.halt();
                self.show_last_edit();
                self.ui.open_dialog(self.save_dialog(Some(intent)));
            }
            DialogChoice::Cancel => {}
        }
    }

    /// A dialog that starts an errand stays open until that has succeeded.
    pub fn answer(&mut self, input: DialogInput, text: String) -> Result<(), String> {
        match input {
            DialogInput::Generation => {
                let generation = self.generation_named(&text)?;
                self.carry_out(DialogChoice::Act(Action::Playback(PlaybackAction::GoTo(
                    generation,
                ))));
            }
            DialogInput::Rule => self.pending_ops.push_back(PendingCellOp::Rule(text)),
            DialogInput::Save(then) => self.pending_ops.push_back(PendingCellOp::Save(text, then)),
            DialogInput::Export => {
                self.effects.push(Effect::Export { name: text, may_replace: false })
            }
            DialogInput::Open(folder) => self.effects.push(Effect::Find(folder, text)),
        }
        Ok(())
    }

    /// Counted from the pattern as loaded.
    fn generation_named(&self, text: &str) -> Result<u128, String> {
        let count = num_bigint::BigInt::from(count::generations(
            text.trim_start_matches(['+', '-']).trim(),
        )?);
        let wanted = match text.as_bytes()[0] {
            b'+' => self.generation() + count,
            b'-' => self.generation() - count,
            _ => count,
        };
        let first = &self.pattern.generation;
        let since =
            wanted.to_biguint().filter(|wanted| wanted >= first).map(|wanted| wanted - first);
        let since = since.ok_or(format!("the pattern starts at generation {first}"))?;
        since
            .try_into()
            .map_err(|_| "the viewer goes on for fewer than 2^128 generations".to_owned())
    }
}

fn export_menu(keymap: &Keymap) -> Dialog {
    let named = |extension: &'static str| Action::Ask(DialogKind::ExportAs(extension));
    let choices = [
        ("This picture, as PNG", named("png")),
        ("An animation, as GIF", named("gif")),
        ("An animation, as APNG", named("apng")),
        ("A video, as MP4", named("mp4")),
        ("A video, as WebM", named("webm")),
        ("Start or stop recording the window", Action::File(FileAction::ToggleRecording)),
        ("Copy this generation as RLE", Action::File(FileAction::Copy)),
        ("Copy the view as a script", Action::File(FileAction::CopyView)),
    ];
    let menu =
        Dialog::new("Export", "An animation is the script's loop or tour, or else five seconds");
    choices.into_iter().fold(menu, |menu, (label, action)| {
        menu.with_choice(
            label,
            keymap.key_for(action).unwrap_or_default(),
            DialogChoice::Act(action),
        )
    })
}
