//! Reads the arguments of a command. `None` means that a fault has been reported.

use glam::DVec2;

use super::commands::{self, Command};
use super::parameter::{Parameter, whole};
use super::reader::{Place, Reader};
use super::template::Codes;
use super::token::{Kind, Token};
use super::{Given, Mode, TextTemplate, View};
use crate::base::diagnostic::{did_you_mean, quoted};
use crate::theme::{self, Colour};

impl<'a> Reader<'a> {
    /// Whether `word` comes next, in which case it is passed.
    pub fn takes(&mut self, word: &str) -> bool {
        self.tokens.pop_front_if(|token| token.kind == Kind::Word && token.text == word).is_some()
    }

    /// How many numbers come next, up to two.
    pub fn numbers_ahead(&self) -> usize {
        self.tokens.iter().take(2).take_while(|token| token.number().is_some()).count()
    }

    pub fn is_at_number(&self) -> bool {
        self.numbers_ahead() > 0
    }

    /// Whether the command stands without an `OFF`.
    pub fn is_on(&mut self) -> Option<bool> {
        match self.takes("OFF") {
            true if self.mode == Mode::Golly => self.refuse("Golly's LifeViewer has no OFF"),
            is_off => Some(!is_off),
        }
    }

    fn needs(&self, name: &str, wanted: &str) -> String {
        let (command, word) = self.current();
        match command.usage.contains(' ') {
            true => format!("in {} {}, {name} must be {wanted}", word.text, command.usage),
            false => format!("{} needs {wanted}", word.text),
        }
    }

    /// Reads the argument called `name` with `meaning`. It cannot be a command's word.
    pub fn argument<T>(
        &mut self,
        name: &str,
        wanted: &str,
        known: &[&str],
        meaning: impl Fn(&Token<'a>) -> Option<T>,
    ) -> Option<T> {
        let Some(token) = self
            .tokens
            .pop_front_if(|token| meaning(token).is_some() || Command::find(token).is_none())
        else {
            return self.refuse(self.needs(name, wanted));
        };
        let value = meaning(&token).filter(|_| token.kind != Kind::JoinedClose);
        match (&value, &token.kind) {
            (_, Kind::JoinedClose) => self.stray(&token),
            (Some(_), Kind::OverZero) => self.warn(&token, "a fraction over 0 counts as 0"),
            (Some(_), _) => {}
            (None, _) => {
                let hint = did_you_mean(token.text, known.iter().copied());
                self.error(
                    &token,
                    format!("{}, not {}{hint}", self.needs(name, wanted), quoted(token.text)),
                );
            }
        }
        value
    }

    pub fn number(&mut self, wanted: Parameter) -> Option<f64> {
        let mode = self.mode;
        self.argument(wanted.name, &wanted.description(mode), &[], |token| {
            wanted.accept(token.number()?, mode)
        })
    }

    pub fn pair(&mut self, x: Parameter, y: Parameter) -> Option<DVec2> {
        Some(DVec2::new(self.number(x)?, self.number(y)?))
    }

    /// One of some names, in any case.
    pub fn choice<T: Copy>(&mut self, name: &str, choices: &[(&str, T)]) -> Option<T> {
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        self.argument(name, &format!("one of {}", names.join(", ")), &names, |token| {
            choices
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(token.text))
                .map(|(_, value)| *value)
        })
    }

    /// A word of the author's own.
    pub fn name(&mut self) -> Option<&'a str> {
        self.argument("name", "a word that is not reserved and has no `[`", &[], |token| {
            // The web LifeViewer knows these only where they belong.
            let is_unreserved =
                ["LEFT", "CENTER", "RIGHT", "FIXED", "CUSTOM", "TIME"].contains(&token.text);
            let is_free =
                is_unreserved || !(commands::is_reserved(token) || token.text.contains('['));
            is_free.then_some(token.text)
        })
    }

    pub fn template(&mut self, is_label: bool) -> Option<TextTemplate> {
        let text =
            self.argument("the text", "a string in double quotes", &[], |token| {
                match &token.kind {
                    Kind::String(text) => Some(text.clone()),
                    _ => None,
                }
            })?;
        match is_label || !text.contains("\\n") {
            true => self.worded(&self.current().1, &text, is_label),
            false => self.refuse("a title has only one line"),
        }
    }

    /// A fault is reported at `blamed`.
    pub fn worded(
        &mut self,
        blamed: &Token<'_>,
        text: &str,
        is_label: bool,
    ) -> Option<TextTemplate> {
        if text.chars().count() > TextTemplate::MAX_LEN {
            self.error(
                blamed,
                format!(
                    "the text is longer than the limit of {} characters",
                    TextTemplate::MAX_LEN
                ),
            );
            return None;
        }
        Some(TextTemplate::new(
            text,
            self.codes.get_or_insert_with(|| Codes::of(self.pattern)),
            is_label,
        ))
    }

    pub fn colour(&mut self) -> Option<Colour> {
        if self.is_at_number() {
            let mut channel =
                |name: &'static str| Some(self.number(whole(name, 0.0, 255.0))? as u8);
            return Some(Colour::new(channel("red")?, channel("green")?, channel("blue")?));
        }
        let names: Vec<&str> = palette::named::entries().map(|(name, _)| name).collect();
        self.argument("the colour", "three numbers, #RRGGBB or a colour's name", &names, |token| {
            match token.text.strip_prefix('#') {
                Some(digits) => theme::from_hex(digits),
                None => palette::named::from_str(&token.text.to_ascii_lowercase()),
            }
        })
    }

    /// A setting of the present view, which may be `INITIAL` instead of what `read` finds.
    pub fn setting<T>(
        &mut self,
        field: fn(&mut View) -> &mut Given<T>,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<()> {
        let value = match self.mode == Mode::Full && self.takes("INITIAL") {
            true if self.place == Place::Opening => {
                return self.refuse("INITIAL belongs after a waypoint or a POI");
            }
            true => Given::Initial,
            false => Given::Is(read(self)?),
        };
        *field(self.view()) = value;
        Some(())
    }
}
