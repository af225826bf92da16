//! Paints the help, and the list of a file's faults.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Galley, Painter, Rect, Vec2, vec2};

use super::hud::{Inks, card};
use crate::viewer::{Panel, Section};

const OPACITY: f32 = 0.965;
const PADDING: f32 = 16.0;

/// Texts at offsets from a corner.
#[derive(Default)]
struct Sheet {
    texts: Vec<(Vec2, Arc<Galley>)>,
    size: Vec2,
}

impl Sheet {
    /// Returns the far corner of the text.
    fn put(&mut self, at: Vec2, galley: Arc<Galley>) -> Vec2 {
        let end = at + galley.size();
        self.size = self.size.max(end);
        self.texts.push((at, galley));
        end
    }
}

pub fn paint(painter: &Painter, inks: Inks, room: Rect, panel: &Panel) {
    let room = room.shrink(PADDING);
    let (sheet, align) = match panel {
        Panel::Help(sections) => {
            (largest_help(painter, inks, room.size(), sections), Align2::CENTER_CENTER)
        }
        Panel::Faults(rows) => (faults(painter, inks, room.size(), rows), Align2::CENTER_TOP),
    };
    let place = align.align_size_within_rect(sheet.size, room);
    card(painter, inks, place.expand(PADDING), OPACITY);
    for (at, galley) in sheet.texts {
        painter.galley(place.min + at, galley, inks.bright);
    }
}

/// The help in the largest type that fits.
fn largest_help(painter: &Painter, inks: Inks, room: Vec2, sections: &[Section]) -> Sheet {
    let mut sheet = Sheet::default();
    for half_points in (12..=30).rev() {
        sheet = help(painter, inks, room.y, half_points as f32 / 2.0, sections);
        if sheet.size.x <= room.x && sheet.size.y <= room.y {
            break;
        }
    }
    sheet
}

/// Sections go down a column until the next would pass `height`.
fn help(painter: &Painter, inks: Inks, height: f32, points: f32, sections: &[Section]) -> Sheet {
    let text = |text: &str, font: FontId, colour: Color32| {
        painter.layout_no_wrap(text.to_owned(), font, colour)
    };
    let label = |label: &str| text(label, FontId::monospace(points * 0.9), inks.bright);
    let row = (points * 1.32).round();
    let mut sheet = Sheet::default();
    let mut at = Vec2::ZERO;
    for section in sections {
        if at.y > 0.0 && at.y + row * (section.rows.len() as f32 + 1.2) > height {
            at = vec2(sheet.size.x + points * 1.4, 0.0);
        }
        sheet.put(at, text(section.title, FontId::proportional(points * 1.1), inks.heading));
        at.y += row * 1.2;
        let widths = section.rows.iter().map(|(keys, _)| label(keys).size().x);
        let indent = widths.fold(0.0, f32::max) + points * 0.7;
        for (keys, summary) in &section.rows {
            sheet.put(at + vec2(0.0, points * 0.06), label(keys));
            sheet
                .put(at + vec2(indent, 0.0), text(summary, FontId::proportional(points), inks.dim));
            at.y += row;
        }
        at.y += row * 0.6;
    }
    sheet
}

fn faults(painter: &Painter, inks: Inks, room: Vec2, rows: &[(String, String)]) -> Sheet {
    let width = room.x.min(680.0);
    let text = |text: &str, font: FontId, colour: Color32| {
        painter.layout(text.to_owned(), font, colour, width)
    };
    let mut sheet = Sheet::default();
    let mut y = 0.0;
    let mut shown = 0;
    // The list keeps to the top half, so that the pattern can still be watched.
    for (place, message) in rows {
        if shown > 0 && y > room.y / 2.0 - 60.0 {
            break;
        }
        y = sheet.put(vec2(0.0, y), text(place, FontId::monospace(12.0), inks.fault)).y + 1.0;
        y = sheet.put(vec2(0.0, y), text(message, FontId::proportional(14.0), inks.bright)).y + 9.0;
        shown += 1;
    }
    let footer = match rows.len() - shown {
        0 => "The rest applies. Esc closes this.".to_owned(),
        more => format!("And {more} more, which `lifeviewer check` lists. Esc closes this."),
    };
    sheet.put(vec2(0.0, y), text(&footer, FontId::proportional(13.0), inks.dim));
    sheet
}
