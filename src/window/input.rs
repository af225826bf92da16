//! Hands the window's events to the toolbar or to the viewer. The toolbar never gets a key.

use glam::DVec2;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::ModifiersState;
use winit::window::CursorIcon;

use super::canvas::Canvas;
use super::hud::Hud;
use super::keyboard;
use crate::viewer::{Action, CameraAction, CloseIntent, Load, Overlay, Tool, Viewer};

/// How far a touchpad scrolls for one notch of a wheel, in logical pixels.
const PIXELS_A_NOTCH: f64 = 40.0;

/// What has the pointer while a button is down.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holder {
    Toolbar,
    Picture,
}

#[derive(Default)]
pub struct Input {
    modifiers: ModifiersState,
    /// In logical pixels.
    pointer: DVec2,
    holder: Option<Holder>,
    cursor: CursorIcon,
}

impl Input {
    fn is_on_toolbar(&self, hud: &Hud) -> bool {
        self.holder.map_or_else(|| hud.covers(self.pointer), |holder| holder == Holder::Toolbar)
    }

    /// Returns whether the event changes the picture.
    pub fn take(&mut self, event: WindowEvent, viewer: &mut Viewer, hud: &mut Hud) -> bool {
        let scale = viewer.screen().scale;
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                return self.key(&event, viewer);
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = DVec2::new(position.x, position.y) / scale;
                hud.move_pointer(Some(self.pointer));
                if self.is_on_toolbar(hud) {
                    viewer.lose_pointer()
                } else {
                    viewer.move_pointer(self.pointer)
                }
            }
            WindowEvent::CursorLeft { .. } if self.holder.is_none() => {
                hud.move_pointer(None);
                viewer.lose_pointer();
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let holder =
                    if self.is_on_toolbar(hud) { Holder::Toolbar } else { Holder::Picture };
                self.holder = state.is_pressed().then_some(holder);
                match holder {
                    Holder::Toolbar => hud.press(self.pointer, state.is_pressed()),
                    Holder::Picture if state.is_pressed() => {
                        viewer.pointer_down(self.pointer, button == MouseButton::Left)
                    }
                    Holder::Picture => viewer.pointer_up(),
                }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                    MouseScrollDelta::PixelDelta(moved) => moved.y / scale / PIXELS_A_NOTCH,
                };
                match self.is_on_toolbar(hud) {
                    true => hud.scroll(notches * PIXELS_A_NOTCH),
                    false => viewer.act(Action::Camera(CameraAction::Wheel {
                        pointer: self.pointer,
                        notches,
                    })),
                }
            }
            WindowEvent::DroppedFile(path) => {
                viewer.request_close(CloseIntent::Load(Load::Path(path)))
            }
            WindowEvent::Focused(false) => viewer.release_everything(),
            WindowEvent::ScaleFactorChanged { .. } => {}
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                return false;
            }
            _ => return false,
        }
        true
    }

    fn key(&self, event: &KeyEvent, viewer: &mut Viewer) -> bool {
        // Windows reports AltGr as Ctrl and Alt together.
        let is_command =
            self.modifiers.control_key() != self.modifiers.alt_key() || self.modifiers.super_key();
        let typed =
            event.text.as_deref().filter(|text| !is_command && !text.contains(char::is_control));
        match (keyboard::chord(&event.logical_key, event.physical_key, self.modifiers), typed) {
            (_, Some(text)) if event.state.is_pressed() && viewer.is_typing() => {
                viewer.type_text(text)
            }
            (Some(chord), _) if event.state.is_pressed() => viewer.key_down(chord),
            (Some(chord), _) => viewer.key_up(chord.key),
            (None, _) => return false,
        }
        true
    }

    pub fn show_cursor(&mut self, canvas: &Canvas, overlay: &Overlay) {
        let cursor = match overlay.controls.as_ref().map_or(Tool::Pan, |controls| controls.tool) {
            _ if self.is_on_toolbar(&canvas.hud) => CursorIcon::Default,
            Tool::Pan if self.holder.is_some() => CursorIcon::Grabbing,
            Tool::Pan => CursorIcon::Default,
            Tool::Draw | Tool::Pick | Tool::Select => CursorIcon::Crosshair,
        };
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            canvas.window.set_cursor(cursor);
        }
    }
}
