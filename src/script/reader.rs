//! Turns tokens into settings. A fault costs one command and gets one message.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::annotation::{Kind as Annotated, Style};
use super::commands::{self, Command, PasteState, Repeats};
use super::template::Codes;
use super::token::{Kind, Token};
use super::{Mode, Poi, Settings, Target, View};
use crate::base::diagnostic::{Diagnostic, Source, closest, did_you_mean, quoted};
use crate::pattern::Pattern;

/// Past this many faults, more would not help anyone.
const MAX_FAULTS: usize = 100;

/// Words that an earlier web LifeViewer had.
const RETIRED: [&str; 5] = ["LABELTARGET", "FITZOOM", "STRICT", "MAP", "MAPODD"];

/// The view that settings go to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Opening,
    Waypoint(usize),
    Poi(usize),
}

pub struct Reader<'a> {
    pub tokens: VecDeque<Token<'a>>,
    pub pattern: &'a Pattern,
    pub mode: Mode,
    pub settings: &'a mut Settings,
    diagnostics: Vec<Diagnostic>,
    /// The command that is being read, and its word.
    current: Option<(&'static Command, Token<'a>)>,
    pub place: Place,
    /// The word that first gave each setting that may not be given again.
    given: FxHashMap<(Place, String), Token<'a>>,
    /// The settings that have been given since the last SUPPRESS; `None` before any.
    pub since_suppress: Option<FxHashSet<String>>,
    /// Where each command was last used successfully.
    pub used: FxHashMap<(Place, &'static str), Token<'a>>,
    /// The side of the web LifeViewer's universe, on which some ranges depend.
    pub universe_side: f64,
    pub styles: [Style; 3],
    pub pasting: PasteState<'a>,
    /// Worked out for the first string.
    pub codes: Option<Codes>,
    spent: FxHashMap<&'static str, u64>,
}

impl<'a> Reader<'a> {
    pub fn read(
        tokens: Vec<Token<'a>>,
        pattern: &'a Pattern,
        mode: Mode,
        settings: &'a mut Settings,
    ) -> Vec<Diagnostic> {
        let mut reader = Reader {
            tokens: tokens.into(),
            pattern,
            mode,
            settings,
            diagnostics: Vec::new(),
            current: None,
            place: Place::Opening,
            given: FxHashMap::default(),
            since_suppress: None,
            used: FxHashMap::default(),
            universe_side: 8192.0,
            styles: [Annotated::Polygon, Annotated::Arrow, Annotated::Label].map(Style::standard),
            pasting: PasteState::default(),
            codes: None,
            spent: FxHashMap::default(),
        };
        while let Some(token) = reader.tokens.pop_front() {
            match Command::find(&token) {
                // What is left of something so faulty is no script, and its hints would take long to find.
                _ if reader.diagnostics.len() > MAX_FAULTS => break,
                Some(command) => reader.command(token, command),
                None => reader.stray(&token),
            }
        }
        reader.finish();
        reader
            .diagnostics
            .sort_by_key(|diagnostic| diagnostic.location.as_ref().map(|at| (at.line, at.column)));
        reader.diagnostics
    }

    fn report(&mut self, token: &Token<'_>, diagnostic: Diagnostic) {
        match self.diagnostics.len() {
            0..MAX_FAULTS => self.diagnostics.push(diagnostic.at(token.location())),
            MAX_FAULTS => {
                let last = Diagnostic::error(
                    Source::Script,
                    format!("after {MAX_FAULTS} faults, the rest of the script is not read"),
                );
                self.diagnostics.push(last.at(token.location()));
            }
            _ => {}
        }
    }

    pub fn error(&mut self, token: &Token<'_>, message: impl AsRef<str>) {
        self.report(token, Diagnostic::error(Source::Script, message));
    }

    pub fn warn(&mut self, token: &Token<'_>, message: impl AsRef<str>) {
        self.report(token, Diagnostic::warning(Source::Script, message));
    }

    /// The command that is being read, and its word.
    pub fn current(&self) -> (&'static Command, Token<'a>) {
        self.current.clone().expect("arguments are read only within a command")
    }

    /// Counts `more` against the limit on `what`, and refuses the command if that is passed.
    pub fn spend(&mut self, what: &'static str, more: u64, limit: u64) -> Option<()> {
        let spent = self.spent.entry(what).or_default();
        match spent.checked_add(more).filter(|&total| total <= limit) {
            Some(total) => *spent = total,
            None => {
                return self.refuse(format!("this passes the limit of {limit} {what} in a script"));
            }
        }
        Some(())
    }

    /// Reports a fault of the whole command, which is then dropped.
    pub fn refuse<T>(&mut self, message: impl AsRef<str>) -> Option<T> {
        self.error(&self.current().1, message);
        None
    }

    fn command(&mut self, word: Token<'a>, command: &'static Command) {
        self.current = Some((command, word.clone()));
        if self.mode == Mode::Golly && !command.is_gollys {
            self.error(&word, format!("{} is not part of Golly's LifeViewer", word.text));
            // Reading it, for nothing, finds where it ends.
            let (diagnostics, settings, place) =
                (self.diagnostics.len(), std::mem::take(self.settings), self.place);
            self.mode = Mode::Full;
            (command.read)(self);
            self.diagnostics.truncate(diagnostics);
            (*self.settings, self.place, self.mode) = (settings, place, Mode::Golly);
            return self.skip_leftovers(command);
        }
        if (command.read)(self).is_none() {
            return self.skip_leftovers(command);
        }
        let (name, place) = (command.name(), self.place);
        match command.repeats {
            Repeats::Freely => {}
            Repeats::NotInAView => self.once(place, name, true),
            Repeats::NotOutsidePois => self.once(
                if let Place::Poi(_) = place { place } else { Place::Opening },
                name,
                true,
            ),
            Repeats::Never => self.once(Place::Opening, name, false),
        }
        self.used.insert((place, name), word);
    }

    /// Reports it if `name` has been given in `place` before. The new value stands.
    pub fn once(&mut self, place: Place, name: &str, can_be_suppressed: bool) {
        let word = self.current().1;
        let passes = self.since_suppress.as_mut().filter(|_| can_be_suppressed);
        let has_pass = passes.is_some_and(|given| given.insert(name.to_owned()));
        match self.given.get(&(place, name.to_owned())).map(|first| first.line()) {
            Some(_) if has_pass => {}
            Some(line) => {
                self.error(&word, format!("{name} was already set on line {line}; this value wins"))
            }
            None => drop(self.given.insert((place, name.to_owned()), word)),
        }
    }

    /// The same for several settings at once, with one message at the most.
    pub fn once_together(&mut self, names: &[&str]) {
        let diagnostics = self.diagnostics.len();
        names.iter().for_each(|name| self.once(self.place, name, true));
        self.diagnostics.truncate(diagnostics + 1);
    }

    /// Passes over what is left of a faulty command, up to anything that looks like another.
    fn skip_leftovers(&mut self, command: &Command) {
        let is_leftover = |token: &Token<'_>| match token.kind {
            Kind::String(_) => command.usage.contains('"'),
            Kind::Word if self.pasting.has_named(token.text) => true,
            Kind::Word if commands::is_argument_word(token.text) => Command::find(token).is_none(),
            Kind::Word => {
                !token.text.starts_with(['[', '"'])
                    && !token.text.bytes().all(|letter| letter.is_ascii_uppercase())
                    && Command::find(token).is_none()
            }
            _ => token.number().is_some(),
        };
        while self.tokens.pop_front_if(|token| is_leftover(token)).is_some() {}
    }

    /// A token where a command should start.
    pub fn stray(&mut self, token: &Token<'_>) {
        let shown = quoted(token.text);
        match &token.kind {
            Kind::JoinedOpen => {
                if Command::named(&token.text[2..]).is_some() {
                    self.warn(token, "this is not read as a script; put a space after `[[`");
                }
                return;
            }
            Kind::JoinedClose => {
                return self.error(token, format!("{shown} needs a space before `]]`"));
            }
            Kind::String(_) if self.mode == Mode::Golly => {
                return self.error(token, "a message is not part of Golly's LifeViewer");
            }
            Kind::String(text) if text.matches("\\n").count() > 1 => {
                return self.error(token, "a message has at most two lines");
            }
            Kind::String(text) => {
                return self.view().message = self.worded(token, text, false);
            }
            Kind::Number(_) | Kind::OverZero => {
                self.error(token, format!("the number {shown} belongs to no command"))
            }
            Kind::Word if token.text == "[[" => self.error(token, "a block is already open"),
            Kind::Word if token.text.starts_with('"') => {
                self.error(token, "this string has no closing quote");
                while self.tokens.pop_front_if(|token| Command::find(token).is_none()).is_some() {}
            }
            Kind::Word if RETIRED.contains(&token.text) => {
                self.error(token, format!("{shown} is no longer a command"))
            }
            Kind::Word if commands::is_argument_word(token.text) => {
                self.error(token, format!("{shown} belongs to no command"))
            }
            Kind::Word => {
                let known =
                    commands::all().filter(|command| command.is_gollys || self.mode == Mode::Full);
                let meant = closest(token.text, known.flat_map(Command::words));
                self.error(
                    token,
                    format!("{shown} is not a command{}", did_you_mean(token.text, meant)),
                );
                if let Some(command) = meant.and_then(Command::named) {
                    if command.name() == "COLOR" {
                        self.tokens.pop_front_if(|token| Target::named(token.text).is_some());
                    }
                    self.skip_leftovers(command);
                }
            }
        }
        while self.tokens.pop_front_if(|token| token.number().is_some()).is_some() {}
    }

    pub fn view(&mut self) -> &mut View {
        match self.place {
            Place::Opening => &mut self.settings.opening,
            Place::Waypoint(index) => &mut self.settings.waypoints[index].view,
            Place::Poi(index) => &mut self.settings.pois[index].view,
        }
    }

    pub fn poi(&mut self) -> Option<&mut Poi> {
        match self.place {
            Place::Poi(index) => Some(&mut self.settings.pois[index]),
            _ => self.refuse(format!("{} belongs after a POI", self.current().1.text)),
        }
    }

    /// Ends a command by changing the settings.
    pub fn set(&mut self, change: impl FnOnce(&mut Settings)) -> Option<()> {
        change(self.settings);
        Some(())
    }
}
