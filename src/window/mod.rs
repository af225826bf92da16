//! The viewer in a window.

mod canvas;
mod hud;
mod keyboard;
mod panel;

use std::time::{Duration, Instant};

use glam::{DVec2, UVec2};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{ElementState, MouseButton, MouseScrollDelta, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::ModifiersState;
use winit::window::{CursorIcon, Window, WindowId};

use crate::live::Live;
use crate::render::GraphicsError;
use crate::viewer::{Action, CameraAction};
use canvas::Canvas;

/// How far a touchpad scrolls for one notch of a wheel, in logical pixels.
const PIXELS_A_NOTCH: f64 = 40.0;

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// No window was shown, so the viewer can still be used elsewhere.
    #[error("{0}")]
    Unavailable(String),
    #[error(transparent)]
    Lost(GraphicsError),
}

/// Shows `live` until the user closes it.
pub fn run(live: &mut Live, title: &str) -> Result<(), WindowError> {
    check_display().map_err(|reason| WindowError::Unavailable(reason.to_owned()))?;
    let event_loop =
        EventLoop::new().map_err(|_| WindowError::Unavailable(DISPLAY_FAILED.to_owned()))?;
    let proxy = event_loop.create_proxy();
    live.on_snapshot(move || proxy.send_event(()).unwrap_or_default());
    let mut app = App {
        live,
        title,
        canvas: None,
        failure: None,
        modifiers: ModifiersState::empty(),
        pointer: DVec2::ZERO,
        last_frame: Instant::now(),
        stale: true,
        hidden: false,
    };
    let ended = event_loop.run_app(&mut app);
    let lost = ended.err().map(|error| WindowError::Lost(GraphicsError::failed(error)));
    app.failure.or(lost).map_or(Ok(()), Err)
}

const DISPLAY_FAILED: &str = "the display could not be opened (on Debian or Ubuntu, a window needs \
                              libx11-xcb1, libxcursor1 and libxi6, or libwayland-client0)";

/// Finds the faults that winit would meet with a panic or an obscure message.
#[cfg(target_os = "linux")]
fn check_display() -> Result<(), &'static str> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    if !wayland && !is_set("DISPLAY") {
        return Err("there is no display, as neither DISPLAY nor WAYLAND_DISPLAY is set \
                    (the package xvfb provides a virtual one)");
    }
    let has_keyboard = xkbcommon_dl::xkbcommon_option().is_some()
        && (wayland || xkbcommon_dl::x11::xkbcommon_x11_option().is_some());
    if !has_keyboard {
        return Err(
            "the keyboard library is missing (on Debian or Ubuntu, install libxkbcommon-x11-0)",
        );
    }
    Ok(())
}

#[cfg(not(target_os = "linux"))]
fn check_display() -> Result<(), &'static str> {
    Ok(())
}

struct App<'a> {
    live: &'a mut Live,
    title: &'a str,
    canvas: Option<Canvas>,
    failure: Option<WindowError>,
    modifiers: ModifiersState,
    /// In logical pixels.
    pointer: DVec2,
    last_frame: Instant,
    /// Whether something has happened that the last frame does not show.
    stale: bool,
    hidden: bool,
}

impl App<'_> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<Canvas, String> {
        let mut size = self.live.viewer.screen().logical();
        if let Some(monitor) =
            event_loop.primary_monitor().filter(|monitor| monitor.size().width > 0)
        {
            let room = monitor.size().to_logical::<f64>(monitor.scale_factor());
            size = size.min(DVec2::new(room.width, room.height));
        }
        let frame = &self.live.viewer.script().settings.frame;
        // It stays out of sight until it is known that something can be drawn in it.
        let attributes = Window::default_attributes()
            .with_title(self.title)
            .with_inner_size(LogicalSize::new(size.x, size.y))
            .with_maximized(frame.maximised && frame.sides[..2] == [None; 2])
            .with_visible(false);
        let window = event_loop.create_window(attributes).map_err(|error| error.to_string())?;
        let canvas = Canvas::new(window, event_loop.owned_display_handle())
            .map_err(|error| error.to_string())?;
        canvas.window.set_visible(true);
        Ok(canvas)
    }

    fn redraw(&mut self) -> Result<(), GraphicsError> {
        let Some(canvas) = &mut self.canvas else { return Ok(()) };
        self.last_frame = Instant::now();
        self.live.viewer.resize(canvas.screen());
        self.live.receive();
        self.live.tick();
        self.live.ask();
        let viewer = &mut self.live.viewer;
        let cost = canvas.draw(&viewer.scene(), &viewer.overlay())?;
        self.stale = cost.is_none();
        cost.inspect(|&cost| viewer.note_frame(cost));
        Ok(())
    }

    /// Returns whether the event changes the picture.
    fn take_input(&mut self, event: WindowEvent) -> bool {
        if self.live.viewer.rest() != Some(Duration::ZERO) {
            self.live.tick();
        }
        let viewer = &mut self.live.viewer;
        let scale = viewer.screen().scale;
        let wheel =
            |notches: f64| Action::Camera(CameraAction::Wheel { pointer: self.pointer, notches });
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                let chord = keyboard::chord(&event.logical_key, event.physical_key, self.modifiers);
                match (chord, event.state) {
                    (Some(chord), ElementState::Pressed) => viewer.key_down(chord),
                    (Some(chord), ElementState::Released) => viewer.key_up(chord.key),
                    (None, _) => return false,
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = DVec2::new(position.x, position.y) / scale;
                return viewer.move_pointer(self.pointer);
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                viewer.grip(state.is_pressed().then_some(self.pointer));
                let cursor =
                    if state.is_pressed() { CursorIcon::Grabbing } else { CursorIcon::Default };
                self.canvas.iter().for_each(|canvas| canvas.window.set_cursor(cursor));
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, lines), .. } => {
                viewer.act(wheel(lines.into()));
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(moved), .. } => {
                viewer.act(wheel(moved.y / scale / PIXELS_A_NOTCH));
            }
            WindowEvent::Focused(false) => viewer.release_everything(),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {}
            _ => return false,
        }
        true
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.canvas.is_none() {
            match self.open(event_loop) {
                Ok(canvas) => self.canvas = Some(canvas),
                Err(reason) => self.failure = Some(WindowError::Unavailable(reason)),
            }
        }
    }

    fn new_events(&mut self, _: &ActiveEventLoop, cause: StartCause) {
        self.stale |= matches!(cause, StartCause::ResumeTimeReached { .. });
    }

    /// A snapshot has arrived.
    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.stale = true;
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                self.failure = self.redraw().err().map(WindowError::Lost)
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Occluded(hidden) => (self.hidden, self.stale) = (hidden, true),
            input => self.stale |= self.take_input(input),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let open = self.failure.is_none() && !self.live.viewer.is_closed();
        let Some(canvas) = self.canvas.as_ref().filter(|_| open) else { return event_loop.exit() };
        let rest = if self.stale { Some(Duration::ZERO) } else { self.live.viewer.rest() };
        let visible = !self.hidden && canvas.screen().size.cmpgt(UVec2::ZERO).all();
        let due =
            rest.filter(|_| visible).map(|rest| self.last_frame + rest.max(canvas.shortest_frame));
        event_loop.set_control_flow(match due {
            Some(due) if due > Instant::now() => ControlFlow::WaitUntil(due),
            Some(_) => {
                canvas.window.request_redraw();
                ControlFlow::Wait
            }
            None => ControlFlow::Wait,
        });
    }

    /// The surface has to go while the display is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.canvas = None;
    }
}
