//! The camera, and how cells are drawn.

pub mod appearance;
pub mod camera_controller;
pub mod custom_theme;
pub mod initial_camera;
pub mod stars;
