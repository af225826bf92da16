//! A few words that show over the picture for a moment, and then fade.

use std::time::Duration;

const BRIEF_SECONDS: f64 = 1.5;
const LASTING_SECONDS: f64 = 4.0;
const FADE_SECONDS: f64 = 0.3;

#[derive(Clone, Debug)]
pub struct Notice {
    text: String,
    seconds_left: f64,
    is_prompt: bool,
}

impl Notice {
    /// A notice for the effect of a key, which the user is expecting and so reads quickly.
    pub fn brief(text: String) -> Notice {
        Notice { text, seconds_left: BRIEF_SECONDS, is_prompt: false }
    }

    /// A notice for something that happened by itself.
    pub fn lasting(text: String) -> Notice {
        Notice { text, seconds_left: LASTING_SECONDS, is_prompt: false }
    }

    /// A notice that says what to do next, and goes as soon as that is done.
    pub fn prompt(text: String) -> Notice {
        Notice { is_prompt: true, ..Notice::lasting(text) }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_prompt(&self) -> bool {
        self.is_prompt
    }

    /// The notice as it is `seconds` later, or `None` if it has gone by then.
    pub fn after(self, seconds: f64) -> Option<Notice> {
        let seconds_left = self.seconds_left - seconds;
        (seconds_left > 0.0).then_some(Notice { seconds_left, ..self })
    }

    pub fn opacity(&self) -> f32 {
        (self.seconds_left / FADE_SECONDS).min(1.0) as f32
    }

    /// How long the notice stays as it is before it starts to fade.
    pub fn until_fade(&self) -> Duration {
        Duration::from_secs_f64((self.seconds_left - FADE_SECONDS).max(0.0))
    }
}

/// The text of the notice for a switch, as in `Grid on`.
pub fn on_or_off(name: &str, is_on: bool) -> String {
    format!("{name} {}", if is_on { "on" } else { "off" })
}

/// Flips a switch, and returns the text of its notice.
pub fn toggle(switch: &mut bool, name: &str) -> String {
    *switch = !*switch;
    on_or_off(name, *switch)
}
