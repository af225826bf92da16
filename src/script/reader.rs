//! Turns tokens into settings. A fault costs one command and gets one message.

use std::iter::Peekable;
use std::vec;

use super::commands::{COMMANDS, Command};
use super::parameter::{self, Parameter};
use super::token::{Kind, Token};
use super::{Mode, Settings, web_words};
use crate::diagnostic::{Diagnostic, Source, did_you_mean, quoted};
use crate::theme::THEMES;

/// Past this many faults, more would not help anyone.
const MOST_FAULTS: usize = 100;

pub struct Reader<'a> {
    tokens: Peekable<vec::IntoIter<Token<'a>>>,
    mode: Mode,
    settings: &'a mut Settings,
    faults: Vec<Diagnostic>,
    /// The commands that may not be given again, and the line of each.
    given: Vec<(&'static str, usize)>,
    past_opening_view: bool,
}

impl<'a> Reader<'a> {
    pub fn read(tokens: Vec<Token<'a>>, mode: Mode, settings: &'a mut Settings) -> Vec<Diagnostic> {
        let tokens = tokens.into_iter().peekable();
        let (faults, given) = (Vec::new(), Vec::new());
        let mut reader = Reader { tokens, mode, settings, faults, given, past_opening_view: false };
        while let Some(token) = reader.tokens.next() {
            match Command::find(token.text) {
                Some(command) => reader.command(token, command),
                None => reader.stray(token),
            }
        }
        reader.faults
    }

    fn report(&mut self, token: Token<'_>, fault: Diagnostic) {
        match self.faults.len() {
            0..MOST_FAULTS => self.faults.push(fault.at(token.location())),
            MOST_FAULTS => {
                let last = Diagnostic::error(Source::Script, "further faults are not listed");
                self.faults.push(last.at(token.location()));
            }
            _ => {}
        }
    }

    fn error(&mut self, token: Token<'_>, message: impl AsRef<str>) {
        self.report(token, Diagnostic::error(Source::Script, message));
    }

    fn warn(&mut self, token: Token<'_>, message: impl AsRef<str>) {
        self.report(token, Diagnostic::warning(Source::Script, message));
    }

    fn command(&mut self, word: Token<'a>, command: &'static Command) {
        let of_a_later_view = self.past_opening_view
            && !matches!(command.words[0], "STOP" | "LOOP" | "AUTOSTART" | "HARDRESET");
        if let Some(off) = command.off
            && let Some(token) = self.tokens.next_if(|token| token.text == "OFF")
        {
            match self.mode {
                Mode::Golly => self.error(token, "Golly's LifeViewer has no OFF"),
                Mode::Full if of_a_later_view => {}
                Mode::Full => off(self.settings),
            }
            return;
        }
        if of_a_later_view {
            return self.skip_arguments();
        }
        let mut values = Vec::new();
        for parameter in command.parameters {
            match self.argument(word, command, parameter) {
                Some(value) => values.push(value),
                None => return self.skip_numbers(),
            }
        }
        if let Some(fault) = (command.check)(&values) {
            return self.error(word, format!("in {}, {fault}", command.usage()));
        }
        if let Some(name) = command.once {
            match self.given.iter().find(|(given, _)| *given == name) {
                Some((_, line)) => {
                    let message = format!("{name} was already set on line {line}; this value wins");
                    self.error(word, message);
                }
                None => self.given.push((name, word.location().line)),
            }
        }
        (command.apply)(self.settings, &values);
    }

    fn argument(&mut self, word: Token<'_>, command: &Command, wanted: &Parameter) -> Option<f64> {
        let needs = match command.parameters.len() {
            1 => format!("{} needs {}", word.text, wanted.description(self.mode)),
            _ => format!(
                "in {}, {} must be {}",
                command.usage(),
                wanted.name,
                wanted.description(self.mode)
            ),
        };
        let Some(token) = self.tokens.next_if(|token| !starts_a_command(token)) else {
            self.error(word, needs);
            return None;
        };
        if token.kind == Kind::JoinedClose {
            self.stray(token);
            return None;
        }
        let by_name = wanted.kind == parameter::Kind::Theme && self.mode == Mode::Full;
        let named = THEMES.iter().position(|theme| theme.name.eq_ignore_ascii_case(token.text));
        let written = token.number().or(named.filter(|_| by_name).map(|index| index as f64));
        let value = written.and_then(|written| wanted.accept(written, self.mode));
        if value.is_none() {
            let names = THEMES.iter().map(|theme| theme.name).filter(|_| by_name);
            let hint = did_you_mean(token.text, names);
            self.error(token, format!("{needs}, not {}{hint}", quoted(token.text)));
        } else if token.kind == Kind::OverZero {
            self.warn(token, "a fraction over 0 counts as 0");
        }
        value
    }

    /// A token where a command should start.
    fn stray(&mut self, token: Token<'_>) {
        let shown = quoted(token.text);
        match token.kind {
            Kind::JoinedOpen => {
                if Command::find(&token.text[2..]).is_some() {
                    self.warn(token, "this is not read as a script; put a space after `[[`");
                }
            }
            Kind::JoinedClose => self.error(token, format!("{shown} needs a space before `]]`")),
            Kind::Number(_) | Kind::OverZero => {
                self.error(token, format!("the number {shown} belongs to no command"));
                self.skip_numbers();
            }
            Kind::String if self.past_opening_view => {}
            Kind::String => self.unsupported(token, "a message"),
            Kind::Word if token.text == "[[" => self.error(token, "a block is already open"),
            Kind::Word if token.text.starts_with('"') => {
                self.error(token, "this string has no closing quote");
                self.skip_arguments();
            }
            Kind::Word if is_web_word(token.text) => self.web_command(token),
            Kind::Word => {
                let known = COMMANDS.iter().flat_map(|command| command.words.iter().copied());
                let of_the_web = web_words::all().filter(|_| self.mode == Mode::Full);
                let hint = did_you_mean(token.text, known.chain(of_the_web));
                self.error(token, format!("{shown} is not a command{hint}"));
                self.skip_numbers();
            }
        }
    }

    fn web_command(&mut self, word: Token<'_>) {
        let at_start = self.tokens.peek().and_then(Token::number) == Some(0.0) && word.text == "T";
        if web_words::STARTS_A_VIEW.contains(&word.text) && !at_start && self.mode == Mode::Full {
            self.past_opening_view = true;
            self.unsupported(word, &format!("{} with the settings after it", word.text));
        } else {
            self.unsupported(word, word.text);
        }
        if web_words::TAKES_A_WORD.contains(&word.text) {
            self.tokens.next();
        }
        self.skip_arguments();
    }

    fn unsupported(&mut self, token: Token<'_>, what: &str) {
        match self.mode {
            Mode::Full => self.warn(token, format!("{what} is not supported and has no effect")),
            Mode::Golly => self.error(token, format!("{what} is not part of Golly's LifeViewer")),
        }
    }

    fn skip_numbers(&mut self) {
        while self.tokens.next_if(|token| token.number().is_some()).is_some() {}
    }

    fn skip_arguments(&mut self) {
        while self.tokens.next_if(|token| !starts_a_command(token)).is_some() {}
    }
}

fn is_web_word(text: &str) -> bool {
    web_words::all().any(|word| word == text)
}

fn starts_a_command(token: &Token<'_>) -> bool {
    token.kind == Kind::Word && (Command::find(token.text).is_some() || is_web_word(token.text))
}
