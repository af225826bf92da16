//! Lays the overlay out with egui, and draws it over the picture.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use egui::{Event, Id, LayerId, Order, Pos2, Rect, Ui, pos2, vec2};
use glam::DVec2;

use super::ui_colours::{self, THIN, UiColours};
use super::widgets::Widgets;
use super::{cards, dialog, graph, panel, status, toolbar};
use crate::render::Gpu;
use crate::viewer::{Action, Overlay, Panel, Screen};

pub struct Hud {
    context: egui::Context,
    renderer: egui_wgpu::Renderer,
    started: Instant,
    events: VecDeque<Event>,
    actions: Vec<Action>,
    /// How long until it wants another frame, as it does for a tooltip.
    pub next_wakeup: Option<Duration>,
}

/// An overlay that is on the graphics adapter and ready to draw.
pub struct Prepared {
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
            next_wakeup: None,
        }
    }

    pub fn covers(&self, pointer: DVec2) -> bool {
        self.context
            .layer_id_at(position(pointer))
            .is_some_and(|layer| layer.order != Order::Background)
    }

    /// `None` when it leaves the window.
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

    /// What the user has clicked.
    pub fn take_actions(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.actions)
    }

    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        overlay: &Overlay,
        screen: Screen,
    ) -> Prepared {
        let (size, pixels_per_point) = (screen.logical().as_vec2(), screen.scale as f32);
        let view = Rect::from_min_size(Pos2::ZERO, vec2(size.x, size.y));
        // egui finds what was clicked from where the pointer ends up, so a frame stops at a button.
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
            ui_colours: UiColours::of(&overlay.colours),
            keymap: &overlay.keymap,
            actions: &mut self.actions,
        };
        self.context.global_style_mut(|style| widgets.ui_colours.style(style));
        let mut output = self.context.run_ui(input, |ui| lay_out(ui, &mut widgets, view, overlay));
        let wanted = output.viewport_output.values().map(|viewport| viewport.repaint_delay).min();
        self.next_wakeup = if self.events.is_empty() {
            wanted.filter(|&delay| delay < Duration::from_secs(60))
        } else {
            Some(Duration::ZERO)
        };

        for (id, deltas) in output.textures_delta.set.drain() {
            for delta in deltas {
                self.renderer.update_texture(&gpu.device, &gpu.queue, id, &delta);
            }
        }
        output.textures_delta.free.drain().for_each(|id| self.renderer.free_texture(&id));
        let primitives = self.context.tessellate(output.shapes, pixels_per_point);
        let screen =
            egui_wgpu::ScreenDescriptor { size_in_pixels: screen.size.into(), pixels_per_point };
        self.renderer.update_buffers(&gpu.device, &gpu.queue, encoder, &primitives, &screen);
        Prepared { primitives, screen }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'static>, prepared: &Prepared) {
        self.renderer.render(pass, &prepared.primitives, &prepared.screen);
    }
}

fn lay_out(ui: &Ui, widgets: &mut Widgets<'_>, view: Rect, overlay: &Overlay) {
    let (painter, ui_colours) = (ui.painter(), widgets.ui_colours);
    overlay
        .outlines
        .iter()
        .for_each(|outline| status::outline(painter, ui_colours, overlay, outline));
    overlay.buttons.iter().for_each(|button| status::button(painter, ui_colours, button));
    let mut room = match &overlay.controls {
        Some(controls) => toolbar::show(ui, widgets, view, overlay, controls),
        None if overlay.status.is_empty() => view,
        None => {
            let (room, bar) = view.split_top_bottom_at_y(view.bottom() - status::HEIGHT);
            painter.rect_filled(bar, 0.0, ui_colours.backdrop.gamma_multiply(THIN));
            status::line(painter, ui_colours, bar, overlay);
            room
        }
    };
    if !overlay.timing.is_empty() {
        status::timing(painter, ui_colours, room.right_top() + vec2(-10.0, 10.0), &overlay.timing);
    }
    if let Some(plot) = &overlay.graph {
        room.max.y =
            graph::paint(painter, ui_colours, &overlay.colours, room.shrink(10.0), plot).top();
    }
    match &overlay.panel {
        Some(Panel::Help(sections)) => panel::help(ui, widgets, view.shrink(6.0), sections),
        Some(Panel::Diagnostics(rows, verdict)) => {
            cards::diagnostics(ui, widgets, room, rows, verdict)
        }
        Some(Panel::Card(card)) => cards::findings(ui, widgets, room, card),
        Some(Panel::Text(title, lines)) => cards::text(ui, widgets, room, title, lines),
        None => {}
    }
    overlay.dialog.iter().for_each(|dialog_view| dialog::show(ui, widgets, view, dialog_view));
    if let Some((text, opacity)) = &overlay.notice {
        status::notice(
            &ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::unique("notice"))),
            ui_colours,
            room,
            text,
            *opacity,
        );
    }
}
