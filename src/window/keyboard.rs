//! Turns a key press on any layout into the chord that it means.
//!
//! The character decides where it is one of ours, so a German `/` works although it needs Shift.
//! Otherwise the key's place decides, so Shift 2 works whatever it types, and so do the letter keys
//! of a Cyrillic or Greek layout.

use winit::keyboard::{Key as Logical, KeyCode, ModifiersState, NamedKey, PhysicalKey};

use crate::viewer::{Chord, Key};

pub fn chord(logical: &Logical, physical: PhysicalKey, modifiers: ModifiersState) -> Option<Chord> {
    let held = modifiers.shift_key();
    let (key, shift) = match logical {
        Logical::Named(named) => (named_key(*named)?, held),
        _ => {
            let typed = logical.to_text().and_then(|text| text.chars().next());
            let (cap, shift) = cap(typed, cap_at(physical), held)?;
            (Key::Character(cap), shift)
        }
    };
    let ctrl = modifiers.control_key() || modifiers.super_key();
    Some(Chord { key, shift, ctrl, alt: modifiers.alt_key() })
}

fn named_key(named: NamedKey) -> Option<Key> {
    Some(match named {
        NamedKey::Enter => Key::Return,
        NamedKey::Space => Key::Space,
        NamedKey::Tab => Key::Tab,
        NamedKey::Escape => Key::Esc,
        NamedKey::ArrowLeft => Key::Left,
        NamedKey::ArrowRight => Key::Right,
        NamedKey::ArrowUp => Key::Up,
        NamedKey::ArrowDown => Key::Down,
        NamedKey::Backspace => Key::Backspace,
        NamedKey::Delete => Key::Delete,
        NamedKey::Home => Key::Home,
        NamedKey::End => Key::End,
        NamedKey::PageUp => Key::PageUp,
        NamedKey::PageDown => Key::PageDown,
        other => Key::Function(format!("{other:?}").strip_prefix('F')?.parse().ok()?),
    })
}

/// The US key cap that is meant, and whether Shift is meant with it.
fn cap(typed: Option<char>, place: Option<char>, shift: bool) -> Option<(char, bool)> {
    let on_a_digit = place.is_some_and(|cap| cap.is_ascii_digit());
    Some(match typed {
        Some(letter) if letter.is_ascii_alphabetic() => (letter.to_ascii_lowercase(), shift),
        // The keypad's minus is the same with Shift.
        Some('-') if place.is_none() => ('-', shift),
        Some(cap @ ('0'..='9' | '-' | '=' | '[' | ']' | ',' | '.' | '/' | '\\')) => (cap, false),
        // French digits need Shift, so there the bare key stands for the shifted digit.
        Some('&' | 'é' | '\'' | '_') if on_a_digit => (place?, true),
        Some('+') => ('=', shift),
        Some('<') => (',', shift),
        Some('>') => ('.', shift),
        Some('_') => ('-', true),
        Some('?') => ('/', true),
        Some('{') => ('[', true),
        Some('}') => (']', true),
        _ => (place?, shift),
    })
}

/// The US key cap in this place on the main block of keys.
fn cap_at(physical: PhysicalKey) -> Option<char> {
    let PhysicalKey::Code(code) = physical else { return None };
    match code {
        KeyCode::Minus => Some('-'),
        KeyCode::Equal => Some('='),
        KeyCode::BracketLeft => Some('['),
        KeyCode::BracketRight => Some(']'),
        KeyCode::Comma => Some(','),
        KeyCode::Period => Some('.'),
        KeyCode::Slash => Some('/'),
        KeyCode::Semicolon => Some(';'),
        KeyCode::Quote => Some('\''),
        _ => {
            let name = format!("{code:?}").to_ascii_lowercase();
            name.strip_prefix("key").or(name.strip_prefix("digit"))?.parse().ok()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_mean_the_same_on_every_layout() {
        for (layout, typed, code, shift, meant) in [
            ("US", "F", KeyCode::KeyF, true, "shift+f"),
            ("US with Caps Lock", "F", KeyCode::KeyF, false, "f"),
            ("US", "@", KeyCode::Digit2, true, "shift+2"),
            ("US", "+", KeyCode::Equal, true, "shift+="),
            ("US", "<", KeyCode::Comma, true, "shift+,"),
            ("US", "{", KeyCode::BracketLeft, true, "shift+["),
            ("keypad", "+", KeyCode::NumpadAdd, false, "="),
            ("keypad", "-", KeyCode::NumpadSubtract, true, "shift+-"),
            ("British", "\"", KeyCode::Digit2, true, "shift+2"),
            ("German", "/", KeyCode::Digit7, true, "/"),
            ("German", "&", KeyCode::Digit6, true, "shift+6"),
            ("German", "+", KeyCode::BracketRight, false, "="),
            ("German", ";", KeyCode::Comma, true, "shift+,"),
            ("French", "a", KeyCode::KeyQ, false, "a"),
            ("French", "2", KeyCode::Digit2, true, "2"),
            ("French", "é", KeyCode::Digit2, false, "shift+2"),
            ("Russian", "ф", KeyCode::KeyA, false, "a"),
        ] {
            let modifiers = if shift { ModifiersState::SHIFT } else { ModifiersState::empty() };
            let found =
                chord(&Logical::Character(typed.into()), PhysicalKey::Code(code), modifiers);
            assert_eq!(found, meant.parse().ok(), "{layout} {typed}");
        }
    }
}
