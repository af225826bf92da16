//! The figures that `run --json` and a test script's `print` give. Their names are public.

use num_bigint::BigUint;
use serde::Serialize;

use super::{OpenPanel, Viewer};
use crate::engine::Census;
use crate::rule::{Rule, Tiling};
use crate::script::Shader;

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

impl Figures {
    pub fn new(generation: &BigUint, census: &Census, rule: &Rule) -> Figures {
        Figures {
            generation: generation.to_string(),
            population: census.population.to_string(),
            rule: rule.to_string(),
            bounds: census.live.map(|live| Bounds {
                x: live.min.x,
                y: live.min.y,
                width: live.size().x,
                height: live.size().y,
            }),
        }
    }
}

impl std::fmt::Display for Figures {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Figures { generation, population, rule, bounds } = self;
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
    step: serde_json::Value,
    layers: u32,
    depth: f64,
    gridmajor: u32,
    theme: serde_json::Value,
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
}

impl Viewer {
    pub fn state(&self) -> State {
        let (camera, look) = (self.director.camera(), &self.look);
        let centre = camera.centre.approximate();
        State {
            figures: Figures::new(&self.generation(), &self.shown.census, &self.pattern.rule),
            x: centre.x,
            y: centre.y,
            zoom: camera.zoom,
            angle: camera.angle,
            tilt: camera.tilt,
            gps: self.playback.gps,
            step: u64::try_from(self.playback.step)
                .map_or((self.playback.step as f64).into(), Into::into),
            layers: look.layers,
            depth: look.depth,
            gridmajor: look.major_interval(),
            theme: match look.scheme.golly_colours {
                true => "golly".into(),
                false => look.scheme.theme.map_or("custom".into(), Into::into),
            },
            shader: look.shader(),
            display: look.display,
            playing: self.playback.playing,
            autofit: self.director.autofit,
            historyfit: self.director.history_fit,
            hardreset: self.hard_reset,
            grid: look.grid,
            stars: look.stars,
            snow: look.snow,
            icons: look.icons,
            timing: look.timing,
            extendedtiming: look.extended_timing,
            notice: self.notice.as_ref().map(|notice| notice.text.clone()),
            message: self.caption(),
            poi: self.poi.map(|index| index + 1),
            title: self.title(),
            panel: self.panel.map(|panel| match panel {
                OpenPanel::Help => "help",
                OpenPanel::Commands(_) => "commands",
                OpenPanel::Faults => "faults",
            }),
            faults: self.faults.len(),
            closed: self.closed,
        }
    }
}
