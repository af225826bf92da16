//! The system's clipboard, or a string that stands in for it.

use super::Failure;

pub enum Clipboard {
    Private(String),
    /// Opened when first needed, and then kept, since under X11 it is what holds the text.
    System(Option<arboard::Clipboard>),
}

fn opened(system: &mut Option<arboard::Clipboard>) -> Result<&mut arboard::Clipboard, Failure> {
    let clipboard = system.take().map_or_else(arboard::Clipboard::new, Ok);
    Ok(system.insert(clipboard.map_err(|_| "There is no clipboard to reach from here")?))
}

impl Clipboard {
    pub fn text(&mut self) -> Result<String, Failure> {
        let text = match self {
            Clipboard::Private(text) => text.clone(),
            Clipboard::System(system) => opened(system)?.get_text().unwrap_or_default(),
        };
        if text.trim().is_empty() { Err("The clipboard holds no text".into()) } else { Ok(text) }
    }

    pub fn set(&mut self, text: String) -> Result<(), Failure> {
        match self {
            Clipboard::Private(held) => *held = text,
            Clipboard::System(system) => opened(system)?.set_text(text)?,
        }
        Ok(())
    }
}
