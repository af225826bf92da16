//! The table of keys, which also makes the help.

use glam::DVec2;

use super::action::Action::{Camera, Look, Playback, VisitPoi};
use super::action::Amount::{AllTheWay, One};
use super::action::{Action, CameraAction::*, LookAction::*, PlaybackAction::*};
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

/// A hundredth of the way from zoom 1/16 to zoom 32.
const ZOOM_NOTCH: f64 = 0.09;

#[rustfmt::skip]
pub static SECTIONS: &[Section] = &[
    ("Playback", &[
        bind("Return", "play or pause", &[("return", Playback(TogglePlay))]),
        bind("Space", "pause, or next generation", &[("space", Playback(NextGeneration))]),
        bind("Tab  \\", "pause, or next step", &[("tab", Playback(NextStep)), ("\\", Playback(NextStep))]),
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
        bind("0", "normal speed", &[("0", Playback(NormalSpeed))]),
        bind("H  ?", "help, script commands", &[("h", Action::ToggleHelp), ("shift+/", Action::ListCommands)]),
        bind("Esc", "close a panel, or quit", &[("esc", Action::Close)]),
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
        bind("C", "next theme", &[("c", Look(NextTheme))]),
        bind("Shift C", "Golly's colours", &[("shift+c", Look(ToggleGollyColours))]),
        bind("A  Q", "fewer, more layers", &[("a", Look(AddLayers(-1))), ("q", Look(AddLayers(1)))]),
        bind("L  P", "less, more depth", &[("l", Look(AddDepth(-0.01))), ("p", Look(AddDepth(0.01)))]),
        bind("S", "stars", &[("s", Look(ToggleStars))]),
        bind("X", "grid lines", &[("x", Look(ToggleGrid))]),
        bind("Shift X", "major grid lines", &[("shift+x", Look(ToggleMajorLines))]),
        bind("/", "hexagons or squares", &[("/", Look(ToggleHex))]),
        bind("Alt I", "icons", &[("alt+i", Look(ToggleIcons))]),
        bind("T", "timing", &[("t", Look(ToggleTiming))]),
        bind("Shift T", "extended timing", &[("shift+t", Look(ToggleExtendedTiming))]),
        bind("G", "births and deaths", &[("g", Look(ToggleStatistics))]),
        bind("Alt W", "next shader", &[("alt+w", Look(NextShader))]),
        bind("Alt B", "cell borders", &[("alt+b", Look(ToggleCellBorders))]),
        bind("Shift U", "status line", &[("shift+u", Look(ToggleBars))]),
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
        bind("Alt L", "labels", &[("alt+l", Look(ToggleAnnotations))]),
        bind("Alt Z", "random cells and rule", &[("alt+z", Action::Shuffle)]),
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
