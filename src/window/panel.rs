//! Shows a page of the help, in the largest type that fits.

use std::sync::Arc;

use egui::{
    Align2, Color32, FontId, Galley, Order, Painter, Rect, Sense, Ui, UiBuilder, Vec2, vec2,
};

use super::icons;
use super::ui_colours::{THICK, UiColours};
use super::widgets::{ButtonContent, SIDE, Widgets, area};
use crate::viewer::{Action, Section, UiAction};

const PADDING: f32 = 16.0;

/// Texts at offsets from a corner.
#[derive(Default)]
struct HelpLayout {
    texts: Vec<(Vec2, Arc<Galley>)>,
    size: Vec2,
}

impl HelpLayout {
    /// Returns the far corner of the text.
    fn put(&mut self, at: Vec2, galley: Arc<Galley>) -> Vec2 {
        let end = at + galley.size();
        self.size = self.size.max(end);
        self.texts.push((at, galley));
        end
    }
}

pub fn help(ui: &Ui, widgets: &mut Widgets<'_>, room: Rect, sections: &[Section]) {
    let (ui_colours, room) = (widgets.ui_colours, room.shrink(PADDING));
    let layout = largest_help(ui.painter(), ui_colours, room.size(), sections);
    let place = Align2::CENTER_CENTER.align_size_within_rect(layout.size, room);
    let card = place.expand(PADDING);
    area("help", Order::Foreground, Align2::LEFT_TOP, card.min).show(ui.ctx(), |ui| {
        let has_more = sections.last().is_some_and(|last| last.rows.is_empty());
        let turn = if has_more { Action::Ui(UiAction::NextHelpPage) } else { Action::Close };
        widgets.actions.extend(ui.allocate_rect(card, Sense::CLICK).clicked().then_some(turn));
        ui_colours.card(ui.painter(), card, THICK);
        for (at, galley) in layout.texts {
            ui.painter().galley(place.min + at, galley, ui_colours.bright);
        }
        let corner = Rect::from_min_size(card.right_top() + vec2(-SIDE, 2.0), Vec2::splat(SIDE));
        widgets.button(
            &mut ui.new_child(UiBuilder::new().max_rect(corner)),
            ButtonContent::Slim(icons::CROSS),
            Action::Close,
        );
    });
}

fn largest_help(
    painter: &Painter,
    ui_colours: UiColours,
    room: Vec2,
    sections: &[Section],
) -> HelpLayout {
    let mut layout = HelpLayout::default();
    for half_points in (12..=30).rev() {
        layout = columns(painter, ui_colours, room.y, half_points as f32 / 2.0, sections);
        if layout.size.x <= room.x && layout.size.y <= room.y {
            break;
        }
    }
    layout
}

/// Sections go down a column until the next would pass `height`.
fn columns(
    painter: &Painter,
    ui_colours: UiColours,
    height: f32,
    points: f32,
    sections: &[Section],
) -> HelpLayout {
    let text = |text: &str, font: FontId, colour: Color32| {
        painter.layout_no_wrap(text.to_owned(), font, colour)
    };
    let label = |label: &str| text(label, FontId::monospace(points * 0.9), ui_colours.bright);
    let row = (points * 1.32).round();
    let mut layout = HelpLayout::default();
    let mut at = Vec2::ZERO;
    for section in sections {
        if at.y > 0.0 && at.y + row * (section.rows.len() as f32 + 1.2) > height {
            at = vec2(layout.size.x + points * 1.4, 0.0);
        }
        layout
            .put(at, text(&section.title, FontId::proportional(points * 1.1), ui_colours.heading));
        at.y += row * 1.2;
        let widths = section.rows.iter().map(|(keys, _)| label(keys).size().x);
        let indent = widths.fold(0.0, f32::max) + points * 0.7;
        for (keys, summary) in &section.rows {
            layout.put(at + vec2(0.0, points * 0.06), label(keys));
            layout.put(
                at + vec2(indent, 0.0),
                text(summary, FontId::proportional(points), ui_colours.dim),
            );
            at.y += row;
        }
        at.y += row * 0.6;
    }
    layout
}
