//! Paints the status line, notices and timing over the picture.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

use super::panel;
use crate::render::Gpu;
use crate::script::{Colours, Target};
use crate::viewer::{Button, Overlay, Screen};

/// The colours of the overlay, which a script may change.
#[derive(Clone, Copy)]
pub struct Inks {
    pub backdrop: Color32,
    pub bright: Color32,
    pub dim: Color32,
    pub accent: Color32,
    pub outline: Color32,
    pub notice: Color32,
    pub fault: Color32,
    pub heading: Color32,
}

impl Inks {
    fn of(colours: &Colours) -> Inks {
        let given = |target: Target| {
            colours
                .get(target)
                .map(|colour| Color32::from_rgb(colour.red, colour.green, colour.blue))
        };
        let bright = given(Target::Foreground).unwrap_or(Color32::from_rgb(240, 243, 250));
        let accent = given(Target::Highlight).unwrap_or(Color32::from_rgb(105, 220, 255));
        Inks {
            backdrop: given(Target::Backdrop).unwrap_or(Color32::from_rgb(17, 20, 28)),
            bright,
            dim: given(Target::Foreground)
                .map_or(Color32::from_rgb(165, 174, 194), |ink| ink.gamma_multiply(0.7)),
            accent,
            outline: given(Target::Border).unwrap_or(Color32::from_white_alpha(28)),
            notice: given(Target::Text).unwrap_or(bright),
            fault: given(Target::Error).unwrap_or(Color32::from_rgb(255, 140, 125)),
            heading: given(Target::Help).unwrap_or(accent),
        }
    }
}

/// How much of the picture the status line and notices hide.
const OPACITY: f32 = 0.87;

const STATUS_HEIGHT: f32 = 26.0;

pub struct Hud {
    context: egui::Context,
    renderer: egui_wgpu::Renderer,
}

/// An overlay that is on the graphics adapter and ready to draw.
pub struct Prepared {
    primitives: Vec<egui::ClippedPrimitive>,
    screen: egui_wgpu::ScreenDescriptor,
}

impl Hud {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Hud {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        Hud {
            context: egui::Context::default(),
            renderer: egui_wgpu::Renderer::new(&gpu.device, format, options),
        }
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
        let mut input = egui::RawInput { screen_rect: Some(view), ..Default::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(pixels_per_point);
        let mut output = self.context.run_ui(input, |ui| paint(ui.painter(), view, overlay));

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

fn paint(painter: &Painter, view: Rect, overlay: &Overlay) {
    let inks = Inks::of(&overlay.colours);
    let (above, bar) = view.split_top_bottom_at_y(view.bottom() - STATUS_HEIGHT);
    overlay.buttons.iter().for_each(|shown| button(painter, inks, shown));
    if !overlay.status.is_empty() {
        status_line(painter, inks, bar, overlay);
    }
    if !overlay.timing.is_empty() {
        timing(painter, inks, above.right_top() + vec2(-10.0, 10.0), &overlay.timing);
    }
    if let Some(open) = &overlay.panel {
        panel::paint(painter, inks, above.shrink(10.0), open);
    }
    if let Some((text, opacity)) = &overlay.notice {
        let mut faded = painter.clone();
        faded.set_opacity(*opacity);
        let galley = faded.layout(
            text.clone(),
            FontId::proportional(16.0),
            inks.notice,
            above.width() - 60.0,
        );
        let place = Align2::CENTER_BOTTOM
            .anchor_size(above.center_bottom() - vec2(0.0, 20.0), galley.size());
        card(&faded, inks, place.expand2(vec2(14.0, 7.0)), OPACITY);
        faded.galley(place.min, galley, inks.bright);
    }
}

pub fn card(painter: &Painter, inks: Inks, rect: Rect, opacity: f32) {
    let outline = Stroke::new(1.0, inks.outline);
    painter.rect(
        rect,
        8.0,
        inks.backdrop.gamma_multiply(opacity),
        outline,
        egui::StrokeKind::Inside,
    );
}

fn button(painter: &Painter, inks: Inks, button: &Button) {
    let (centre, radius) =
        (pos2(button.centre.x as f32, button.centre.y as f32), button.radius as f32);
    let cap = centre - vec2(0.0, if button.pressed { 0.0 } else { 0.06 * radius });
    painter.circle(
        centre,
        radius,
        Color32::from_gray(10),
        Stroke::new(0.06 * radius, Color32::from_gray(120)),
    );
    painter.circle_filled(
        cap,
        0.8 * radius,
        Color32::from_gray(if button.pressed { 44 } else { 62 }),
    );
    let ink = if button.pressed { inks.accent } else { inks.bright };
    painter.text(
        cap,
        Align2::CENTER_CENTER,
        button.label,
        FontId::proportional(radius.clamp(6.0, 200.0)),
        ink,
    );
}

fn status_line(painter: &Painter, inks: Inks, bar: Rect, overlay: &Overlay) {
    painter.rect_filled(bar, 0.0, inks.backdrop.gamma_multiply(OPACITY));
    let icon = bar.left_center() + vec2(16.0, 0.0);
    if overlay.playing {
        let corners = [vec2(-4.0, -5.0), vec2(5.0, 0.0), vec2(-4.0, 5.0)];
        painter.add(Shape::convex_polygon(
            corners.map(|corner| icon + corner).into(),
            inks.accent,
            Stroke::NONE,
        ));
    } else {
        for side in [-2.5, 2.5] {
            painter.rect_filled(
                Rect::from_center_size(icon + vec2(side, 0.0), vec2(3.0, 10.0)),
                0.0,
                inks.dim,
            );
        }
    }
    let mut left = icon.x + 18.0;
    let items = overlay.status.iter().map(|(name, value)| (*name, value.as_str()));
    for (name, value) in items.chain([("help", "H")]) {
        let mut job = LayoutJob::default();
        let style = |font: FontId, colour: Color32| TextFormat {
            valign: egui::Align::Center,
            ..TextFormat::simple(font, colour)
        };
        job.append(name, 0.0, style(FontId::proportional(13.0), inks.dim));
        job.append(value, 6.0, style(FontId::monospace(12.5), inks.bright));
        let galley = painter.layout_job(job);
        let Vec2 { x: width, y: height } = galley.size();
        if left + width > bar.right() - 6.0 {
            break;
        }
        let x = if name == "help" { left.max(bar.right() - width - 12.0) } else { left };
        painter.galley(pos2(x, bar.center().y - height / 2.0), galley, inks.bright);
        // Widths go in steps, so that a figure gaining a digit seldom shifts the others.
        left += ((width + 12.0) / 16.0).ceil() * 16.0;
    }
}

fn timing(painter: &Painter, inks: Inks, top_right: Pos2, rows: &[(&str, String)]) {
    const ROW: f32 = 18.0;
    let size = vec2(if rows.len() > 1 { 170.0 } else { 112.0 }, ROW * rows.len() as f32 + 12.0);
    let area = Align2::RIGHT_TOP.anchor_size(top_right, size);
    card(painter, inks, area, OPACITY);
    for (index, (name, value)) in rows.iter().enumerate() {
        let y = area.top() + 6.0 + ROW * (index as f32 + 0.5);
        painter.text(
            pos2(area.left() + 10.0, y),
            Align2::LEFT_CENTER,
            name,
            FontId::proportional(13.0),
            inks.dim,
        );
        painter.text(
            pos2(area.right() - 10.0, y),
            Align2::RIGHT_CENTER,
            value,
            FontId::monospace(12.5),
            inks.bright,
        );
    }
}
