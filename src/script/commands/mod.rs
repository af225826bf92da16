//! The table of script commands. Reading, fault messages and the help all come from it.

mod annotations;
mod camera;
mod display;
mod page;
mod pastes;
mod playback;
mod tour;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub(super) use pastes::PasteState;

use super::reader::Reader;
use super::token::{Kind, Token};

/// Each heading of the reference, and its commands.
pub static GROUPS: &[(&str, &[Command])] = &[
    ("Playback", playback::COMMANDS),
    ("Camera", camera::COMMANDS),
    ("Waypoints and points of interest", tour::COMMANDS),
    ("Display", display::COMMANDS),
    ("Labels, arrows and polygons", annotations::COMMANDS),
    ("Pastes and random fills", pastes::COMMANDS),
    ("Window", page::COMMANDS),
];

/// Whether giving a command again is a fault.
#[derive(Clone, Copy)]
pub(super) enum Repeats {
    Freely,
    /// Within one waypoint or point of interest.
    NotInAView,
    /// Within one point of interest, or all the waypoints together.
    NotOutsidePois,
    Never,
}

pub struct Command {
    /// Its name, then any other spellings.
    spellings: &'static str,
    /// Its arguments.
    pub(super) usage: &'static str,
    pub summary: &'static str,
    /// Whether Golly's LifeViewer has it.
    pub is_gollys: bool,
    pub(super) repeats: Repeats,
    /// Reads its arguments and applies them, or reports a fault and returns `None`.
    pub(super) read: fn(&mut Reader<'_>) -> Option<()>,
}

const fn command(
    spellings: &'static str,
    usage: &'static str,
    summary: &'static str,
    read: fn(&mut Reader<'_>) -> Option<()>,
) -> Command {
    Command { spellings, usage, summary, is_gollys: false, repeats: Repeats::Freely, read }
}

/// A command that is read, and has nothing to do.
const fn inert(spellings: &'static str, summary: &'static str) -> Command {
    command(spellings, "", summary, |_| Some(()))
}

pub(super) fn all() -> impl Iterator<Item = &'static Command> {
    GROUPS.iter().flat_map(|(_, commands)| commands.iter())
}

impl Command {
    pub(super) fn named(word: &str) -> Option<&'static Command> {
        static INDEX: LazyLock<FxHashMap<&str, &Command>> = LazyLock::new(|| {
            all().flat_map(|command| command.words().map(move |word| (word, command))).collect()
        });
        INDEX.get(word).copied()
    }

    pub(super) fn find(token: &Token<'_>) -> Option<&'static Command> {
        Command::named(token.text).filter(|_| token.kind == Kind::Word)
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.spellings.split(' ')
    }

    pub(super) fn name(&self) -> &'static str {
        self.words().next().unwrap_or_default()
    }

    /// As in `TRACK x y`.
    pub fn synopsis(&self) -> String {
        format!("{} {}", self.name(), self.usage).trim_end().to_owned()
    }

    const fn gollys(self) -> Command {
        Command { is_gollys: true, ..self }
    }

    const fn repeating(self, repeats: Repeats) -> Command {
        Command { repeats, ..self }
    }

    const fn once_a_view(self) -> Command {
        self.repeating(Repeats::NotInAView)
    }
}

/// Whether `word` is one that some command takes after it.
pub(super) fn is_argument_word(word: &str) -> bool {
    const WORDS: &str =
        "OFF ALL INITIAL EVERY FIXED CUSTOM AGE TEXT ERROR HELP XT YT RANDCELLS LEFT CENTER RIGHT";
    WORDS.split(' ').chain(pastes::argument_words()).any(|known| known == word)
}

/// Whether a token cannot be the name of a snippet or a recipe, nor part of some cells.
pub(super) fn is_reserved(token: &Token<'_>) -> bool {
    token.kind != Kind::Word
        || Command::find(token).is_some()
        || is_argument_word(token.text)
        || ["B", "S"].contains(&token.text)
}
