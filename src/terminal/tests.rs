//! The text of Identify's panel.

use std::path::Path;

use super::overlay_text;
use crate::analysis::{Growth, Identity};
use crate::host::{Headless, Host};
use crate::pattern::Pattern;
use crate::player::Setup;
use crate::viewer::{Action, AnalysisAction, Reply, Viewer};

fn open(rle: &str) -> Headless {
    let setup = Setup::default();
    let loaded = Pattern::read(rle.as_bytes(), "a.rle", &setup.overrides).unwrap();
    Headless { player: setup.start(loaded).unwrap(), host: Host::headless(setup, Path::new("")) }
}

/// The open panel, with single spaces between its words.
fn panel_text(viewer: &Viewer) -> String {
    let lines = overlay_text::panel(&viewer.overlay().panel.unwrap(), viewer.keymap(), 100);
    lines.join(" | ").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_shows_after(headless: &mut Headless, action: AnalysisAction, expected: &str) {
    headless.viewer().act(Action::Analysis(action));
    headless.settle().unwrap();
    let text = panel_text(headless.viewer());
    assert!(text.contains(expected), "no {expected:?} in {text}");
}

#[test]
fn the_legend_changes_with_the_map() {
    let mut blinker = open("x = 3, y = 1\n3o!");
    assert_shows_after(&mut blinker, AnalysisAction::Identify, "1×1, 2×4 | F8 Frequency map");
    assert_shows_after(&mut blinker, AnalysisAction::SwitchMap, "1×4, 2×1 | F8 Period map");
}

#[test]
fn a_census_is_listed_with_names_and_codes() {
    let mut pi = open("x = 3, y = 3\n3o$obo$obo!");
    let census = "Census | 6 block xs4_33 | 5 blinker xp2_7 | 2 pond xs8_6996";
    assert_shows_after(&mut pi, AnalysisAction::Identify, census);
}

#[test]
fn an_answer_that_is_only_likely_says_so() {
    let mut headless = open("x = 3, y = 1\n3o!");
    let viewer = headless.viewer();
    viewer.act(Action::Analysis(AnalysisAction::Identify));
    let growth = Growth { order: 2.0, period: None, checked_to: 900 };
    viewer.reply(Reply::Identified(Ok(Identity::Grows(growth))));
    assert!(
        panel_text(viewer).contains("only likely: the pattern may change after generation 900")
    );
}
