//! The figures that `run --json` and a test script's `print` give. Their names are public.

use serde::Serialize;
use serde_json::{Value, json};

use crate::base::diagnostic::printable;
use crate::base::geometry::Rect;
use crate::engine::PopulationStats;
use crate::rule::{Rule, Tiling};
use crate::script::Shader;
use crate::viewer::{PanelKind, Tool, Viewer};

/// Counts are strings because they outgrow the numbers that JSON readers keep exactly.
#[derive(Clone, Debug, Serialize)]
pub struct Figures {
    pub generation: String,
    pub population: String,
    pub rule: String,
    pub bounds: Option<Bounds>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Bounds {
    pub x: i64,
    pub y: i64,
    pub width: i64,
    pub height: i64,
}

impl From<Rect> for Bounds {
    fn from(area: Rect) -> Bounds {
        Bounds { x: area.min.x, y: area.min.y, width: area.size().x, height: area.size().y }
    }
}

impl Figures {
    pub fn new(generation: &impl ToString, stats: &PopulationStats, rule: &Rule) -> Figures {
        Figures {
            generation: generation.to_string(),
            population: stats.population.to_string(),
            rule: rule.to_string(),
            bounds: stats.live.map(Bounds::from),
        }
    }
}

impl std::fmt::Display for Figures {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (Figures { generation, population, bounds, .. }, rule) = (self, printable(&self.rule));
        write!(out, "generation {generation}, population {population}, rule {rule}")?;
        bounds.map_or(Ok(()), |Bounds { x, y, width, height }| {
            write!(out, ", {width}×{height} cells from ({x}, {y})")
        })
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct State {
    #[serde(flatten)]
    pub figures: Figures,
    x: f64,
    y: f64,
    zoom: f64,
    angle: f64,
    tilt: f64,
    gps: u32,
    step: Value,
    layers: u32,
    depth: f64,
    gridmajor: u32,
    theme: Value,
    shader: Shader,
    display: Tiling,
    playing: bool,
    autofit: bool,
    historyfit: bool,
    hardreset: bool,
    grid: bool,
    stars: bool,
    snow: bool,
    icons: bool,
    timing: bool,
    extendedtiming: bool,
    notice: Option<String>,
    message: Option<String>,
    poi: Option<usize>,
    title: String,
    panel: Option<&'static str>,
    faults: usize,
    closed: bool,
    backwards: bool,
    toolbar: bool,
    recording: bool,
    following: bool,
    unsaved: bool,
    tool: Tool,
    pen: u8,
    selection: Option<Bounds>,
    pasting: Option<Bounds>,
    pointer: Option<Value>,
    dialog: Option<Value>,
    identity: Option<Value>,
    graph: Option<Value>,
    page: Option<usize>,
}

impl Viewer {
    pub fn state(&self) -> State {
        let (camera, appearance) = (self.view.camera(), self.view.appearance());
        let centre = camera.centre.approximate();
        State {
            figures: Figures::new(&self.generation(), &self.shown.stats, &self.pattern.rule),
            x: centre.x,
            y: centre.y,
            zoom: camera.zoom,
            angle: camera.angle,
            tilt: camera.tilt,
            gps: self.playback.speed.gps,
            step: u64::try_from(self.playback.speed.step)
                .map_or((self.playback.speed.step as f64).into(), Into::into),
            layers: appearance.layers,
            depth: appearance.depth,
            gridmajor: appearance.major_interval(),
            theme: match appearance.scheme.golly_colours {
                true => "golly".into(),
                false => appearance.scheme.theme.map_or("custom".into(), Into::into),
            },
            shader: appearance.shader(),
            display: appearance.display,
            playing: self.playback.playing,
            autofit: self.view.camera_controller().has_autofit(),
            historyfit: self.view.camera_controller().has_history_fit(),
            hardreset: self.hard_reset,
            grid: appearance.grid,
            stars: appearance.stars,
            snow: appearance.snow,
            icons: appearance.icons,
            timing: appearance.timing,
            extendedtiming: appearance.extended_timing,
            notice: self.ui.notice().map(|notice| notice.text().to_owned()),
            message: self.caption(),
            poi: self.poi.map(|index| index + 1),
            title: self.title(),
            panel: self.ui.panel().map(|panel| match panel {
                PanelKind::Help => "help",
                PanelKind::HelpPage(_) => "commands",
                PanelKind::Diagnostics => "faults", PanelKind::Comments => "comments", PanelKind::Identity => "identity",
            }),
            faults: self.diagnostics.len(),
            closed: self.closed,
backwards: self.playback.is_backwards,
toolbar: self.ui.has_toolbar() && !self.ui.are_bars_hidden(&self.script.settings, self.playback.playing),
recording: self.is_recording,
following: self.analysis.followed.is_some(),
unsaved: self.editor.is_unsaved(),
tool: self.editor.tool,
pen: self.editor.pen,
selection: self.editor.selection.map(Bounds::from),
pasting: self.editor.floating.as_ref().map(|floating| floating.area.into()),
pointer: self.pointed().map(|(cell, state)| json!({"x": cell.x, "y": cell.y, "state": state})),
dialog: self.ui.dialog().map(|dialog| {
    let dialog_view = dialog.view();
    let marked = dialog_view.rows.get(dialog_view.marked).map(|row| &row.label);
    json!({"title": dialog_view.title, "text": dialog.text(), "marked": marked, "refused": dialog_view.error.is_some()})
}),
identity: self.analysis.identity.as_ref().map(|identity| identity.json(self.pattern.rule.tiling())),
graph: self.graph_state(),
page: self.location.page.map(|(number, _)| number),
}
    }

    fn graph_state(&self) -> Option<Value> {
        let plot = self.plot()?;
        let last = plot.series.samples.last();
        let [births, deaths] = [0, 1].map(|which| last.and_then(|last| Some(last.changes?[which])));
        Some(json!({
            "samples": plot.series.samples.len(),
            "population": last.map(|last| last.population.to_string()),
            "births": births,
            "deaths": deaths,
            "points": plot.has_points,
            "opacity": self.analysis.graph.opacity,
        }))
    }
}
