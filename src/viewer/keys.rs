//! The table of keys, which also makes the help.

use glam::{DVec2, I64Vec2};

use super::action::Action::{Analysis, Appearance, Ask, Camera, Edit, File, Playback, VisitPoi};
use super::action::Amount::{AllTheWay, One};
use super::action::{
    Action, AnalysisAction, DialogKind, EditAction, FileAction, SelectionAction, Tool, Turn,
};
use super::action::{AppearanceAction::*, CameraAction::*, PlaybackAction::*};
use super::chord::Chord;

/// Related keys, which share a line of the help.
pub struct Binding {
    /// The keys as the help shows them.
    pub label: &'static str,
    pub summary: &'static str,
    pub chords: &'static [(&'static str, Action)],
}

/// A heading of the help, and its keys.
pub type Section = (&'static str, &'static [Binding]);

const fn bind(
    label: &'static str,
    summary: &'static str,
    chords: &'static [(&'static str, Action)],
) -> Binding {
    Binding { label, summary, chords }
}

/// An arrow key moves the camera 32 pixels.
const fn pan(x: f64, y: f64) -> Action {
    Camera(Pan(DVec2::new(32.0 * x, 32.0 * y)))
}

const fn selection(action: SelectionAction) -> Action {
    Edit(EditAction::Selection(action))
}

const fn nudge(x: i64, y: i64) -> Action {
    selection(SelectionAction::Nudge(I64Vec2::new(x, y)))
}

const fn pen(state: u8) -> Action {
    Edit(EditAction::Pen(state))
}

/// A hundredth of the way from zoom 1/16 to zoom 32.
const ZOOM_NOTCH: f64 = 0.09;

#[rustfmt::skip]
pub static SECTIONS: &[Section] = &[
    ("Playback", &[
        bind("Return", "play or pause", &[("return", Playback(TogglePlay))]),
        bind("Space", "pause, or next generation", &[("space", Playback(NextGeneration))]),
        bind("Tab  \\", "pause, or next step", &[("tab", Playback(NextStep)), ("\\", Playback(NextStep))]),
        bind("B  Shift \\", "previous generation, step", &[
            ("b", Playback(PreviousGeneration)), ("backspace", Playback(PreviousGeneration)),
            ("shift+\\", Playback(PreviousStep)),
        ]),
        bind("Shift N", "go to a generation", &[("shift+n", Ask(DialogKind::Generation))]),
        bind("U", "backwards or forwards", &[("u", Playback(ToggleDirection))]),
        bind("R", "reset; again for the camera", &[("r", Playback(Reset))]),
        bind("Shift R", "hard reset mode", &[("shift+r", Playback(ToggleHardReset))]),
        bind("-  =", "slower, faster", &[("-", Playback(Slower(One))), ("=", Playback(Faster(One)))]),
        bind("Shift -  =", "slowest, fastest", &[
            ("shift+-", Playback(Slower(AllTheWay))), ("shift+=", Playback(Faster(AllTheWay))),
        ]),
        bind("D  E", "smaller, larger step", &[
            ("d", Playback(SmallerStep(One))), ("e", Playback(LargerStep(One))),
        ]),
        bind("Shift D  E", "smallest, largest step", &[
            ("shift+d", Playback(SmallerStep(AllTheWay))), ("shift+e", Playback(LargerStep(AllTheWay))),
        ]),
        bind("N  M", "halve, double the step", &[("n", Playback(HalveStep)), ("m", Playback(DoubleStep))]),
        bind("Ctrl -  =", "halve, double the speed", &[("ctrl+-", Playback(HalveSpeed)), ("ctrl+=", Playback(DoubleSpeed))]),
        bind("0", "normal speed", &[("0", Playback(NormalSpeed))]),
        bind("H  ?", "these keys, more pages", &[("h", Action::ToggleHelp), ("shift+/", Action::ListCommands)]),
        bind("Esc", "close a panel, or quit", &[("esc", Action::Close), ("ctrl+q", Action::Quit)]),
    ]),
    ("Camera", &[
        bind("F", "fit the pattern", &[("f", Camera(Fit))]),
        bind("Shift F", "keep it fitted", &[("shift+f", Camera(ToggleAutofit))]),
        bind("Shift H", "fit its history too", &[("shift+h", Camera(ToggleHistoryFit))]),
        bind("[  ]", "zoom out, in", &[("[", Camera(ZoomBy(-ZOOM_NOTCH))), ("]", Camera(ZoomBy(ZOOM_NOTCH)))]),
        bind("Shift [  ]", "halve, double the zoom", &[
            ("shift+[", Camera(ZoomBy(-1.0))), ("shift+]", Camera(ZoomBy(1.0))),
        ]),
        bind("1 2 4 8 6 3", "zoom 1, 2, 4, 8, 16, 32", &[
            ("1", Camera(ZoomTo(1.0))), ("2", Camera(ZoomTo(2.0))), ("4", Camera(ZoomTo(4.0))),
            ("8", Camera(ZoomTo(8.0))), ("6", Camera(ZoomTo(16.0))), ("3", Camera(ZoomTo(32.0))),
        ]),
        bind("Shift 2 4 8 6", "zoom 1/2, 1/4, 1/8, 1/16", &[
            ("shift+2", Camera(ZoomTo(0.5))), ("shift+4", Camera(ZoomTo(0.25))),
            ("shift+8", Camera(ZoomTo(0.125))), ("shift+6", Camera(ZoomTo(0.0625))),
        ]),
        bind("Shift 1", "nearest whole zoom", &[("shift+1", Camera(WholeZoom))]),
        bind("Arrows", "pan", &[
            ("left", pan(-1.0, 0.0)), ("right", pan(1.0, 0.0)), ("up", pan(0.0, -1.0)), ("down", pan(0.0, 1.0)),
        ]),
        bind("Shift arrows", "pan diagonally", &[
            ("shift+left", pan(-1.0, -1.0)), ("shift+right", pan(1.0, 1.0)),
            ("shift+up", pan(1.0, -1.0)), ("shift+down", pan(-1.0, 1.0)),
        ]),
        bind(",  .", "turn left, right", &[(",", Camera(TurnBy(-1.0))), (".", Camera(TurnBy(1.0)))]),
        bind("Shift ,  .", "turn by 90 degrees", &[
            ("shift+,", Camera(TurnBy(-90.0))), ("shift+.", Camera(TurnBy(90.0))),
        ]),
        bind("5", "reset the angle", &[("5", Camera(ResetAngle))]),
        bind("; '  Shift '", "tilt; level", &[
            (";", Camera(TiltBy(-0.1))), ("'", Camera(TiltBy(0.1))), ("shift+'", Camera(ResetTilt)),
        ]),
        bind("Drag, wheel", "pan, zoom at the pointer", &[]),
    ]),
    ("View", &[
        bind("C", "next theme", &[("c", Appearance(NextTheme))]),
        bind("Shift C", "Golly's colours", &[("shift+c", Appearance(ToggleGollyColours))]),
        bind("A  Q", "fewer, more layers", &[("a", Appearance(AddLayers(-1))), ("q", Appearance(AddLayers(1)))]),
        bind("L  P", "less, more depth", &[("l", Appearance(AddDepth(-0.01))), ("p", Appearance(AddDepth(0.01)))]),
        bind("S", "stars", &[("s", Appearance(ToggleStars))]),
        bind("X", "grid lines", &[("x", Appearance(ToggleGrid))]),
        bind("Shift X", "major grid lines", &[("shift+x", Appearance(ToggleMajorLines))]),
        bind("/", "hexagons or squares", &[("/", Appearance(ToggleHex))]),
        bind("Alt I", "icons", &[("alt+i", Appearance(ToggleIcons))]),
        bind("T", "timing", &[("t", Appearance(ToggleTiming))]),
        bind("Shift T", "extended timing", &[("shift+t", Appearance(ToggleExtendedTiming))]),
        bind("G", "births and deaths", &[("g", Appearance(ToggleStatistics))]),
        bind("Alt W", "next shader", &[("alt+w", Appearance(NextShader))]),
        bind("Alt B", "cell borders", &[("alt+b", Appearance(ToggleCellBorders))]),
        bind("Shift U", "toolbars", &[("shift+u", Appearance(ToggleBars))]),
    ]),
    ("Script", &[
        bind("J  Shift J", "next, previous point", &[
            ("j", Action::StepThroughPois(1)), ("shift+j", Action::StepThroughPois(-1)),
        ]),
        bind("Alt 1 to 0", "point of interest 1 to 10", &[
            ("alt+1", VisitPoi(0)), ("alt+2", VisitPoi(1)), ("alt+3", VisitPoi(2)), ("alt+4", VisitPoi(3)),
            ("alt+5", VisitPoi(4)), ("alt+6", VisitPoi(5)), ("alt+7", VisitPoi(6)), ("alt+8", VisitPoi(7)),
            ("alt+9", VisitPoi(8)), ("alt+0", VisitPoi(9)),
        ]),
        bind("W", "waypoints and LOOP", &[("w", Playback(ToggleWaypoints))]),
        bind("Shift P  Alt P", "LOOP, STOP", &[("shift+p", Playback(ToggleLoop)), ("alt+p", Playback(ToggleStop))]),
        bind("Alt L", "labels", &[("alt+l", Appearance(ToggleAnnotations))]),
        bind("Alt Z", "random cells and rule", &[("alt+z", Action::Shuffle)]),
    ]),
    ("Explore", &[
        bind("I", "the pattern's comments", &[("i", Action::ToggleComments)]),
        bind("Shift I", "the camera's place", &[("shift+i", Appearance(ToggleInfoBar))]),
        bind("F6  Shift F6", "identify, the last result", &[
            ("f6", Analysis(AnalysisAction::Identify)), ("shift+f6", Analysis(AnalysisAction::ShowIdentity)),
        ]),
        bind("F7", "follow a spaceship", &[("f7", Analysis(AnalysisAction::ToggleFollowing))]),
        bind("Shift F7", "copy its TRACKLOOP", &[("shift+f7", Analysis(AnalysisAction::CopyTracking))]),
        bind("Y  Shift Y", "graph; lines or points", &[
            ("y", Analysis(AnalysisAction::ToggleGraph)), ("shift+y", Analysis(AnalysisAction::TogglePoints)),
        ]),
        bind("7  9", "the graph's opacity", &[
            ("7", Analysis(AnalysisAction::AddOpacity(-0.1))), ("9", Analysis(AnalysisAction::AddOpacity(0.1))),
        ]),
        bind("Alt C", "choose a theme", &[("alt+c", Ask(DialogKind::Theme))]),
    ]),
    ("Files", &[
        bind("Ctrl O  S", "open, save", &[("ctrl+o", Ask(DialogKind::Open)), ("ctrl+s", Ask(DialogKind::Save))]),
        bind("Ctrl C  V", "copy, open the clipboard", &[
            ("ctrl+c", File(FileAction::Copy)), ("ctrl+v", File(FileAction::Paste)),
            ("ctrl+shift+o", File(FileAction::OpenClipboard)),
        ]),
        bind("K  Shift K", "copy the view, a waypoint", &[
            ("k", File(FileAction::CopyView)), ("shift+k", File(FileAction::CopyWaypoint)),
        ]),
        bind("O  Shift O", "screenshot, record", &[
            ("o", File(FileAction::Screenshot)), ("shift+o", File(FileAction::ToggleRecording)),
        ]),
        bind("Ctrl E", "export", &[("ctrl+e", Ask(DialogKind::Export))]),
        bind("Page Up  Down", "previous, next file", &[
            ("pageup", File(FileAction::TurnPage(-1))), ("pagedown", File(FileAction::TurnPage(1))),
        ]),
        bind("Ctrl R", "reload", &[("ctrl+r", File(FileAction::Reload))]),
    ]),
    ("Drawing", &[
        bind("F2 F3 F4 F5", "draw, pick, select, pan", &[
            ("f2", Edit(EditAction::Use(Tool::Draw))), ("f3", Edit(EditAction::Use(Tool::Pick))),
            ("f4", Edit(EditAction::Use(Tool::Select))), ("f5", Edit(EditAction::Use(Tool::Pan))),
        ]),
        bind("Ctrl 0 to 9", "the state to draw", &[
            ("ctrl+0", pen(0)), ("ctrl+1", pen(1)), ("ctrl+2", pen(2)), ("ctrl+3", pen(3)), ("ctrl+4", pen(4)),
            ("ctrl+5", pen(5)), ("ctrl+6", pen(6)), ("ctrl+7", pen(7)), ("ctrl+8", pen(8)), ("ctrl+9", pen(9)),
        ]),
        bind("Ctrl Z  Y", "undo, redo", &[
            ("ctrl+z", Edit(EditAction::Undo)), ("ctrl+y", Edit(EditAction::Redo)), ("ctrl+shift+z", Edit(EditAction::Redo)),
        ]),
        bind("Ctrl A  X", "select all, cut", &[("ctrl+a", Edit(EditAction::SelectAll)), ("ctrl+x", selection(SelectionAction::Cut))]),
        bind("Del  Shift Del", "erase inside, outside", &[
            ("delete", selection(SelectionAction::Delete)), ("shift+delete", selection(SelectionAction::DeleteOutside)),
        ]),
        bind("Ctrl I  Shift 5", "invert, fill at random", &[
            ("ctrl+i", selection(SelectionAction::Invert)), ("shift+5", selection(SelectionAction::Fill)),
        ]),
        bind("Alt X  Y", "flip", &[
            ("alt+x", selection(SelectionAction::Turn(Turn::FlipX))), ("alt+y", selection(SelectionAction::Turn(Turn::FlipY))),
        ]),
        bind("Ctrl ,  .", "rotate left, right", &[
            ("ctrl+,", selection(SelectionAction::Turn(Turn::Left))), ("ctrl+.", selection(SelectionAction::Turn(Turn::Right))),
        ]),
        bind("Alt arrows", "nudge", &[
            ("alt+left", nudge(-1, 0)), ("alt+right", nudge(1, 0)), ("alt+up", nudge(0, -1)), ("alt+down", nudge(0, 1)),
        ]),
        bind("Alt N  R", "new pattern, change rule", &[("alt+n", File(FileAction::New)), ("alt+r", Ask(DialogKind::Rule))]),
    ]),
];

#[rustfmt::skip]
pub static BOARD_SECTIONS: &[Section] = &[
    ("LED board", &[
        bind("A", "next generation", &[("a", Playback(NextGeneration))]),
        bind("B", "new random board", &[("b", Action::Deal)]),
        bind("H", "help", &[("h", Action::ToggleHelp)]),
        bind("Esc", "close the help, or quit", &[("esc", Action::Close)]),
    ]),
];

fn chords(sections: &[Section]) -> impl Iterator<Item = (&'static str, Action)> {
    let bindings = sections.iter().flat_map(|(_, bindings)| bindings.iter());
    bindings.flat_map(|binding| binding.chords.iter().copied())
}

pub fn action_for(sections: &[Section], chord: Chord) -> Option<Action> {
    chords(sections).find(|(name, _)| name.parse() == Ok(chord)).map(|(_, action)| action)
}

/// The first key for `action`, as in `Shift N`.
pub fn key_for(action: Action) -> Option<String> {
    let (name, _) = chords(SECTIONS).find(|(_, bound)| *bound == action)?;
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    Some(name.split('+').map(capitalised).collect::<Vec<_>>().join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_chord_is_readable_and_has_one_meaning() {
        for (name, action) in chords(SECTIONS) {
            assert_eq!(action_for(SECTIONS, name.parse().unwrap()), Some(action), "{name}");
        }
    }
}
