//! The words shown over the picture. Each front lays them out in its own way.

use std::sync::Arc;

use glam::DVec2;

use crate::analysis::Series;
use crate::script::Colours;
use crate::viewer::action::Action;
use crate::viewer::input::Keymap;
use crate::viewer::output::controls::Controls;
use crate::viewer::pointer::Outline;
use crate::viewer::ui::dialog::DialogView;

#[derive(Clone, Debug)]
pub struct Overlay {
    pub playing: bool,
    /// Tooltips and buttons name their keys from this.
    pub keymap: Arc<Keymap>,
    /// Those that the script sets.
    pub colours: Colours,
    /// Names and values for the status line, the most important first; empty while it is hidden.
    pub status: Vec<(&'static str, String)>,
    /// Its text and opacity.
    pub notice: Option<(String, f32)>,
    /// Names and values of the timing and the statistics that are on.
    pub timing: Vec<(&'static str, String)>,
    pub panel: Option<Panel>,
    pub buttons: Vec<Button>,
    /// It has the keyboard while it is open.
    pub dialog: Option<DialogView>,
    pub controls: Option<Controls>,
    pub graph: Option<Plot>,
    pub outlines: Vec<Outline>,
    /// The place and the state of the cell under the pointer.
    pub pointed: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Plot {
    pub series: Arc<Series>,
    /// The generation on show and the last of the axis, counted as the series counts.
    pub now: u128,
    pub end: u128,
    /// What the two ends of the axis are called.
    pub labels: [String; 2],
    pub has_points: bool,
    pub opacity: f32,
}

/// Some findings, and what can be done about them.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub title: String,
    pub rows: Vec<(&'static str, String)>,
    pub buttons: Vec<(&'static str, Action)>,
}

/// A round button, in logical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Button {
    pub label: &'static str,
    pub centre: DVec2,
    pub radius: f64,
    pub pressed: bool,
}

impl Button {
    pub fn contains(&self, point: DVec2) -> bool {
        point.distance(self.centre) <= self.radius
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Panel {
    Help(Vec<Section>),
    /// Each fault's place and message, and what has become of the pattern.
    Diagnostics(Vec<(String, String)>, &'static str),
    Card(Card),
    /// A title, and lines of text.
    Text(String, Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub title: String,
    /// What to press or write, and what that does.
    pub rows: Vec<(String, &'static str)>,
}
