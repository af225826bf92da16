//! Commands for the window's size, title and bars, and those that have an effect only on web pages.

use super::{Command, Repeats, command, no_op};
use crate::script::parameter::{UNLIMITED, whole, zoom};
use crate::script::reader::{Reader, Scope};

const NO_EFFECT: &str = "has no effect";

pub static COMMANDS: &[Command] = &[
    command("WIDTH", "n", "the window's width", |r| side(r, 0)),
    command("HEIGHT", "n", "its height", |r| side(r, 1)),
    command("POPUPWIDTH", "n", "its width, failing WIDTH", |r| side(r, 2)),
    command("POPUPHEIGHT", "n", "its height, failing HEIGHT", |r| side(r, 3)),
    command("MAXIMIZE", "", "fill the screen, failing those", |r| {
        r.set(|s| s.window.maximised = true)
    }),
    command("TITLE", "\"text\"", "the window's title", |r| {
        r.template(false).and_then(|title| r.set(|s| s.window.title = Some(title)))
    })
    .repeating(Repeats::Once),
    command("NOGUI", "", "hide the status line", |r| r.set(|s| s.window.hides_bars = true)),
    command("AUTOHIDEGUI", "", "hide it while playing", |r| {
        r.set(|s| s.window.hides_bars_in_play = true)
    }),
    command("THUMBNAIL THUMBLAUNCH", "[OFF]", NO_EFFECT, |r| r.is_on().map(drop)),
    command("THUMBSIZE", "n", NO_EFFECT, |r| r.number(whole("n", 2.0, 4.0)).map(drop)),
    command("THUMBZOOM", "z", NO_EFFECT, |r| r.number(zoom("z", 64.0)).map(drop)),
    command("DELETERANGE", "n", NO_EFFECT, |r| r.number(whole("n", 1.0, 16.0)).map(drop)),
    no_op(
        "THUMBSTART NOSOURCE NOCOPY EXCLUSIVEPLAY IGNOREEXCLUSIVE FASTLOOKUP NOTHROTTLE NOPERFWARNING",
        NO_EFFECT,
    ),
];

fn side(reader: &mut Reader<'_>, index: usize) -> Option<()> {
    reader.settings.window.sides[index] = Some(reader.number(whole("n", 0.0, UNLIMITED))? as u32);
    reader.check_once(Scope::Opening, reader.current().1.text, true);
    Some(())
}
