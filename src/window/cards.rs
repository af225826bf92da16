//! The panels that stand beside the picture: faults, comments and findings.

use egui::{Align2, Label, Order, Rect, RichText, ScrollArea, Ui, Vec2, vec2};

use super::widgets::{Face, Kit, State, area, words};
use crate::viewer::Card;

fn corner(name: &str, room: Rect) -> egui::Area {
    area(name, Order::Middle, Align2::LEFT_TOP, room.left_top() + vec2(8.0, 8.0))
}

fn scrolling(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink([false, true]).show(ui, contents);
}

/// The size of a card that would like to be this wide.
fn size(room: Rect, width: f32) -> Vec2 {
    (room.size() - Vec2::splat(16.0)).min(vec2(width, f32::MAX))
}

pub fn faults(ui: &Ui, kit: &mut Kit<'_>, room: Rect, rows: &[(String, String)], verdict: &str) {
    let inks = kit.inks;
    // It keeps to the top half, so that the pattern can still be watched.
    kit.card(
        ui,
        corner("faults", room),
        size(room.with_max_y(room.center().y), 560.0),
        |ui, kit| {
            let count = if rows.len() == 1 {
                "1 fault".to_owned()
            } else {
                format!("{} faults", rows.len())
            };
            kit.title(ui, &format!("{count}. {verdict}"), inks.bright);
            scrolling(ui, |ui| {
                for (place, message) in rows {
                    ui.add_space(4.0);
                    ui.label(RichText::new(place).monospace().size(12.0).color(inks.fault));
                    ui.add(Label::new(words(message, 13.0, inks.bright)).wrap());
                }
            });
        },
    );
}

pub fn text(ui: &Ui, kit: &mut Kit<'_>, room: Rect, title: &str, lines: &[String]) {
    let inks = kit.inks;
    kit.card(ui, corner("comments", room), size(room, 620.0), |ui, kit| {
        kit.title(ui, title, inks.heading);
        scrolling(ui, |ui| {
            ui.add(
                Label::new(
                    RichText::new(lines.join("\n")).monospace().size(12.0).line_height(Some(17.0)),
                )
                .wrap(),
            );
        });
    });
}

pub fn findings(ui: &Ui, kit: &mut Kit<'_>, room: Rect, card: &Card) {
    let inks = kit.inks;
    kit.card(
        ui,
        corner("findings", room),
        size(room, if card.rows.is_empty() { 340.0 } else { 300.0 }),
        |ui, kit| {
            kit.title(ui, &card.title, inks.heading);
            for (name, value) in &card.rows {
                ui.horizontal(|ui| {
                    let start = ui.cursor().left();
                    ui.label(words(*name, 13.0, inks.dim));
                    ui.add_space(start + 96.0 - ui.cursor().left());
                    ui.add(Label::new(words(value, 13.0, inks.bright)).truncate());
                });
            }
            if !card.buttons.is_empty() {
                ui.add_space(8.0);
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 6.0;
                    for (index, &(label, action)) in card.buttons.iter().enumerate() {
                        kit.switch(
                            ui,
                            Face::Framed(label),
                            label,
                            action,
                            State::on_if(index == 0),
                        );
                    }
                });
            }
        },
    );
}
