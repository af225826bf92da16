//! Describes the viewer for the frontends.

pub mod annotations;
pub mod colouring;
pub mod controls;
pub mod export_plan;
pub mod help;
pub mod overlay;
pub mod scene;
pub mod script_text;
pub mod state_json;
pub mod text;
