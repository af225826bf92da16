//! The head-up display: lays out the viewer's overlay with egui, and draws it over the picture.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use egui::{Event, Id, LayerId, Order, Pos2, Rect, Ui, pos2, vec2};
use glam::DVec2;

use super::identity_panel::IdentityPanel;
use super::ui_colours::{self, BAR_OPACITY, UiColours};
use super::widgets::Widgets;
use super::{dialog, graph, help, side_panels, status, toolbar};
use crate::render::Gpu;
use crate::viewer::{Action, Overlay, Panel, Screen};

pub struct Hud {
    context: egui::Context,
    renderer: egui_wgpu::Renderer,
    started: Instant,
    /// The pointer events that egui has not been given yet.
    events: VecDeque<Event>,
    actions: Vec<Action>,
    identity_panel: IdentityPanel,
    /// How soon egui wants another frame, as it does to show a tooltip.
    pub next_wakeup: Option<Duration>,
}

/// An overlay that is on the graphics adapter and ready to draw.
pub struct PreparedOverlay {
    primitives: Vec<egui::ClippedPrimitive>,
    screen: egui_wgpu::ScreenDescriptor,
}

fn position(pointer: DVec2) -> Pos2 {
    pos2(pointer.x as f32, pointer.y as f32)
}

impl Hud {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Hud {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let context = egui::Context::default();
        context.set_fonts(ui_colours::fonts());
        context.set_theme(egui::Theme::Dark);
        Hud {
            context,
            renderer: egui_wgpu::Renderer::new(&gpu.device, format, options),
            started: Instant::now(),
            events: VecDeque::new(),
            actions: Vec::new(),
            identity_panel: IdentityPanel::default(),
            next_wakeup: None,
        }
    }

    /// Whether a bar, a panel or a dialog is under `pointer`.
    pub fn covers(&self, pointer: DVec2) -> bool {
        self.context
            .layer_id_at(position(pointer))
            .is_some_and(|layer| layer.order != Order::Background)
    }

    /// Tells egui where the pointer is, or with `None` that it has left the window.
    pub fn move_pointer(&mut self, pointer: Option<DVec2>) {
        self.events.pop_back_if(|last| matches!(last, Event::PointerMoved(_)));
        self.events.push_back(
            pointer.map_or(Event::PointerGone, |pointer| Event::PointerMoved(position(pointer))),
        );
    }

    pub fn press(&mut self, pointer: DVec2, pressed: bool) {
        let button = egui::PointerButton::Primary;
        self.events.push_back(Event::PointerButton {
            pos: position(pointer),
            button,
            pressed,
            modifiers: Default::default(),
        });
    }

    pub fn scroll(&mut self, pixels: f64) {
        self.events.push_back(Event::MouseWheel {
            unit: egui::MouseWheelUnit::Point,
            delta: vec2(0.0, pixels as f32),
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers: Default::default(),
        });
    }

    /// The actions that the user has clicked since the last call.
    pub fn take_actions(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.actions)
    }

    /// Runs egui for one frame, and uploads what it has painted.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        overlay: &Overlay,
        screen: Screen,
    ) -> PreparedOverlay {
        let size = screen.logical().as_vec2();
        let pixels_per_point = screen.scale as f32;
        let view = Rect::from_min_size(Pos2::ZERO, vec2(size.x, size.y));
        // egui finds what was clicked from where the pointer ends up, so each frame takes events
        // only up to the first press or release.
        let first_button =
            self.events.iter().position(|event| matches!(event, Event::PointerButton { .. }));
        let mut input = egui::RawInput {
            screen_rect: Some(view),
            time: Some(self.started.elapsed().as_secs_f64()),
            events: self
                .events
                .drain(..first_button.map_or(self.events.len(), |at| at + 1))
                .collect(),
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(pixels_per_point);
        let mut widgets = Widgets {
            ui_colours: UiColours::new(&overlay.colours),
            keymap: &overlay.keymap,
            actions: &mut self.actions,
        };
        self.context.global_style_mut(|style| widgets.ui_colours.style(style));
        let mut output = self
            .context
            .run_ui(input, |ui| lay_out(ui, &mut widgets, &mut self.identity_panel, view, overlay));
        let repaint_delay =
            output.viewport_output.values().map(|viewport| viewport.repaint_delay).min();
        self.next_wakeup = if self.events.is_empty() {
            repaint_delay.filter(|&delay| delay < Duration::from_secs(60))
        } else {
            Some(Duration::ZERO)
        };

        for (id, deltas) in output.textures_delta.set.drain() {
            for delta in deltas {
                self.renderer.update_texture(&gpu.device, &gpu.queue, id, &delta);
            }
        }
        for id in output.textures_delta.free.drain() {
            self.renderer.free_texture(&id);
        }
        let primitives = self.context.tessellate(output.shapes, pixels_per_point);
        let screen =
            egui_wgpu::ScreenDescriptor { size_in_pixels: screen.size.into(), pixels_per_point };
        self.renderer.update_buffers(&gpu.device, &gpu.queue, encoder, &primitives, &screen);
        PreparedOverlay { primitives, screen }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'static>, prepared: &PreparedOverlay) {
        self.renderer.render(pass, &prepared.primitives, &prepared.screen);
    }
}

/// Places every part of the overlay, from back to front.
fn lay_out(
    ui: &Ui,
    widgets: &mut Widgets<'_>,
    identity_panel: &mut IdentityPanel,
    view: Rect,
    overlay: &Overlay,
) {
    let painter = ui.painter();
    let ui_colours = widgets.ui_colours;
    for outline in &overlay.outlines {
        status::outline(painter, ui_colours, overlay, outline);
    }
    for button in &overlay.buttons {
        status::led_button(painter, ui_colours, button);
    }
    let mut available = match &overlay.controls {
        Some(controls) => toolbar::show(ui, widgets, view, overlay, controls),
        None if overlay.status.is_empty() => view,
        None => {
            let (available, bar) = view.split_top_bottom_at_y(view.bottom() - status::HEIGHT);
            painter.rect_filled(bar, 0.0, ui_colours.backdrop.gamma_multiply(BAR_OPACITY));
            status::line(painter, ui_colours, bar, overlay);
            available
        }
    };
    if !overlay.timing.is_empty() {
        status::timing(
            painter,
            ui_colours,
            available.right_top() + vec2(-10.0, 10.0),
            &overlay.timing,
        );
    }
    if let Some(plot) = &overlay.graph {
        available.max.y =
            graph::paint(painter, ui_colours, &overlay.colours, available.shrink(10.0), plot).top();
    }
    match &overlay.panel {
        Some(Panel::Help(sections)) => help::show(ui, widgets, view.shrink(6.0), sections),
        Some(Panel::Diagnostics(rows, verdict)) => {
            side_panels::diagnostics(ui, widgets, available, rows, verdict)
        }
        Some(Panel::Card(card)) => identity_panel.show(ui, widgets, available, card),
        Some(Panel::Text(title, lines)) => side_panels::text(ui, widgets, available, title, lines),
        None => {}
    }
    if let Some(dialog) = &overlay.dialog {
        dialog::show(ui, widgets, view, dialog);
    }
    if let Some((text, opacity)) = &overlay.notice {
        status::notice(
            &ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::unique("notice"))),
            ui_colours,
            available,
            text,
            *opacity,
        );
    }
}
