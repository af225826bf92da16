//! Shows a page of the help, in the largest font size that fits the window.

use std::sync::Arc;

use egui::{
    Align2, Color32, FontId, Galley, Order, Painter, Rect, Sense, Ui, UiBuilder, Vec2, vec2,
};

use super::icons;
use super::ui_colours::{PANEL_OPACITY, UiColours};
use super::widgets::{BUTTON_SIZE, ButtonContent, Widgets, area};
use crate::viewer::{Action, Section, UiAction};

const PADDING: f32 = 16.0;

/// The pieces of text on a page, each with its offset from the top-left corner.
#[derive(Default)]
struct HelpLayout {
    texts: Vec<(Vec2, Arc<Galley>)>,
    size: Vec2,
}

impl HelpLayout {
    /// Adds a piece of text, and returns its bottom-right corner.
    fn put(&mut self, at: Vec2, galley: Arc<Galley>) -> Vec2 {
        let end = at + galley.size();
        self.size = self.size.max(end);
        self.texts.push((at, galley));
        end
    }
}

pub fn show(ui: &Ui, widgets: &mut Widgets<'_>, available: Rect, sections: &[Section]) {
    let ui_colours = widgets.ui_colours;
    let available = available.shrink(PADDING);
    let layout = largest_layout_that_fits(ui.painter(), ui_colours, available.size(), sections);
    let text_rect = Align2::CENTER_CENTER.align_size_within_rect(layout.size, available);
    let card = text_rect.expand(PADDING);
    area("help", Order::Foreground, Align2::LEFT_TOP, card.min).show(ui.ctx(), |ui| {
        let has_more = sections.last().is_some_and(|last| last.rows.is_empty());
        let on_click = if has_more { Action::Ui(UiAction::NextHelpPage) } else { Action::Close };
        if ui.allocate_rect(card, Sense::CLICK).clicked() {
            widgets.actions.push(on_click);
        }
        ui_colours.card(ui.painter(), card, PANEL_OPACITY);
        for (at, galley) in layout.texts {
            ui.painter().galley(text_rect.min + at, galley, ui_colours.bright);
        }
        let corner = Rect::from_min_size(
            card.right_top() + vec2(-BUTTON_SIZE, 2.0),
            Vec2::splat(BUTTON_SIZE),
        );
        widgets.button(
            &mut ui.new_child(UiBuilder::new().max_rect(corner)),
            ButtonContent::Slim(icons::CROSS),
            Action::Close,
        );
    });
}

fn largest_layout_that_fits(
    painter: &Painter,
    ui_colours: UiColours,
    available: Vec2,
    sections: &[Section],
) -> HelpLayout {
    let mut layout = HelpLayout::default();
    for half_points in (12..=30).rev() {
        layout =
            lay_out_columns(painter, ui_colours, available.y, half_points as f32 / 2.0, sections);
        if layout.size.x <= available.x && layout.size.y <= available.y {
            break;
        }
    }
    layout
}

/// Stacks sections in a column, and starts another whenever the next section would pass `height`.
fn lay_out_columns(
    painter: &Painter,
    ui_colours: UiColours,
    height: f32,
    font_size: f32,
    sections: &[Section],
) -> HelpLayout {
    let text = |text: &str, font: FontId, colour: Color32| {
        painter.layout_no_wrap(text.to_owned(), font, colour)
    };
    let label = |label: &str| text(label, FontId::monospace(font_size * 0.9), ui_colours.bright);
    let row_height = (font_size * 1.32).round();
    let mut layout = HelpLayout::default();
    let mut at = Vec2::ZERO;
    for section in sections {
        if at.y > 0.0 && at.y + row_height * (section.rows.len() as f32 + 1.2) > height {
            at = vec2(layout.size.x + font_size * 1.4, 0.0);
        }
        layout.put(
            at,
            text(&section.title, FontId::proportional(font_size * 1.1), ui_colours.heading),
        );
        at.y += row_height * 1.2;
        let widths = section.rows.iter().map(|(keys, _)| label(keys).size().x);
        let indent = widths.fold(0.0, f32::max) + font_size * 0.7;
        for (keys, summary) in &section.rows {
            layout.put(at + vec2(0.0, font_size * 0.06), label(keys));
            layout.put(
                at + vec2(indent, 0.0),
                text(summary, FontId::proportional(font_size), ui_colours.dim),
            );
            at.y += row_height;
        }
        at.y += row_height * 0.6;
    }
    layout
}
