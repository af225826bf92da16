//! Shows the panels of text at the top left of the picture: diagnostics and comments.

use egui::{Align2, Label, Order, Rect, RichText, ScrollArea, Ui, Vec2, vec2};

use super::widgets::{Widgets, area, rich_text};

pub fn top_left_area(name: &str, available: Rect) -> egui::Area {
    area(name, Order::Middle, Align2::LEFT_TOP, available.left_top() + vec2(8.0, 8.0))
}

fn scrolling(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink([false, true]).show(ui, contents);
}

/// The largest size for a panel that should be `width` wide, and must fit in `available`.
pub fn size(available: Rect, width: f32) -> Vec2 {
    (available.size() - Vec2::splat(16.0)).min(vec2(width, f32::MAX))
}

pub fn diagnostics(
    ui: &Ui,
    widgets: &mut Widgets<'_>,
    available: Rect,
    rows: &[(String, String)],
    verdict: &str,
) {
    let ui_colours = widgets.ui_colours;
    // The panel keeps to the top half, so that the pattern can still be watched.
    widgets.card(
        ui,
        top_left_area("faults", available),
        size(available.with_max_y(available.center().y), 560.0),
        |ui, widgets| {
            let count = if rows.len() == 1 {
                "1 fault".to_owned()
            } else {
                format!("{} faults", rows.len())
            };
            widgets.title(ui, &format!("{count}. {verdict}"), ui_colours.bright);
            scrolling(ui, |ui| {
                for (place, message) in rows {
                    ui.add_space(4.0);
                    ui.label(RichText::new(place).monospace().size(12.0).color(ui_colours.error));
                    ui.add(Label::new(rich_text(message, 13.0, ui_colours.bright)).wrap());
                }
            });
        },
    );
}

pub fn text(ui: &Ui, widgets: &mut Widgets<'_>, available: Rect, title: &str, lines: &[String]) {
    let ui_colours = widgets.ui_colours;
    widgets.card(
        ui,
        top_left_area("comments", available),
        size(available, 620.0),
        |ui, widgets| {
            widgets.title(ui, title, ui_colours.heading);
            scrolling(ui, |ui| {
                ui.add(
                    Label::new(
                        RichText::new(lines.join("\n"))
                            .monospace()
                            .size(12.0)
                            .line_height(Some(17.0)),
                    )
                    .wrap(),
                );
            });
        },
    );
}
