//! The table of script commands. Reading, error messages and the help all come from it.
//!
//! To add a command, add one `command(...)` entry to the `COMMANDS` of the module for its topic.
//! The entry gives its spellings, its usage, its summary and the function that reads it, and no
//! other code has to list the word. The function usually stores a value in a field of
//! [`Settings`](super::Settings) for the viewer to use. A test fails until the command also has a
//! row in `docs/script.md`.
//!
//! A new keyword that only follows a command, as `OFF` does, goes in [`is_argument_word`].

mod annotations;
mod camera;
mod display;
mod pastes;
mod playback;
mod waypoints;
mod window;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub(super) use pastes::PasteState;

use super::reader::Reader;
use super::token::{Kind, Token};

/// Each heading of the reference, and its commands.
pub static GROUPS: &[(&str, &[Command])] = &[
    ("Playback", playback::COMMANDS),
    ("Camera", camera::COMMANDS),
    ("Waypoints and points of interest", waypoints::COMMANDS),
    ("Display", display::COMMANDS),
    ("Labels, arrows and polygons", annotations::COMMANDS),
    ("Pastes and random fills", pastes::COMMANDS),
    ("Window", window::COMMANDS),
];

/// How often a command may be given before it is an error.
#[derive(Clone, Copy)]
pub(super) enum Repeats {
    Unlimited,
    /// Once in the opening view, in each waypoint, and in each point of interest.
    OncePerView,
    /// Once in each point of interest, and once in all the rest of the script.
    OncePerPoi,
    /// Once in the whole script, even after SUPPRESS.
    Once,
}

/// One entry in the table of commands.
pub struct Command {
    /// The command's name and then any other spellings, separated by spaces.
    spellings: &'static str,
    /// The command's arguments, as the help shows them.
    pub(super) usage: &'static str,
    pub summary: &'static str,
    /// Whether Golly's LifeViewer has this command.
    pub is_in_golly: bool,
    pub(super) repeats: Repeats,
    /// Reads the arguments and applies them, or reports an error and returns `None`.
    pub(super) read: fn(&mut Reader<'_>) -> Option<()>,
}

const fn command(
    spellings: &'static str,
    usage: &'static str,
    summary: &'static str,
    read: fn(&mut Reader<'_>) -> Option<()>,
) -> Command {
    Command { spellings, usage, summary, is_in_golly: false, repeats: Repeats::Unlimited, read }
}

/// A command with no arguments, and nothing to do when it is read.
const fn no_op(spellings: &'static str, summary: &'static str) -> Command {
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

    /// The name and the usage, as in `TRACK x y`.
    pub fn synopsis(&self) -> String {
        format!("{} {}", self.name(), self.usage).trim_end().to_owned()
    }

    const fn also_in_golly(self) -> Command {
        Command { is_in_golly: true, ..self }
    }

    const fn repeating(self, repeats: Repeats) -> Command {
        Command { repeats, ..self }
    }

    const fn once_per_view(self) -> Command {
        self.repeating(Repeats::OncePerView)
    }
}

/// Whether `word` is a keyword that some command takes as an argument.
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
