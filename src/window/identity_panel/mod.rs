//! Shows what Identify found: the figures, an oscillator's maps, and the list of objects.

mod cell_picture;
mod map;
mod object_list;

use egui::{Color32, Frame, Label, Margin, Rect, ScrollArea, Ui, vec2};

use super::side_panels::{size, top_left_area};
use super::ui_colours::UiColours;
use super::widgets::{BUTTON_SIZE, ButtonContent, ButtonState, Widgets, rich_text};
use crate::viewer::Card;
use map::MapPainter;
use object_list::ObjectListPainter;

const WIDTH: f32 = 320.0;
const NAME_COLUMN_WIDTH: f32 = 108.0;
const SECTION_GAP: f32 = 8.0;
const CAVEAT_COLOUR: Color32 = Color32::from_rgb(255, 200, 90);

/// Keeps the panel's pictures from one frame to the next.
#[derive(Default)]
pub struct IdentityPanel {
    map: MapPainter,
    objects: ObjectListPainter,
}

impl IdentityPanel {
    pub fn show(&mut self, ui: &Ui, widgets: &mut Widgets<'_>, available: Rect, card: &Card) {
        let area = top_left_area("findings", available);
        widgets.card(ui, area, size(available, WIDTH), |ui, widgets| {
            let bottom = ui.max_rect().bottom();
            widgets.title(ui, &card.findings.headline, widgets.ui_colours.heading);
            if let Some(text) = &card.findings.caveat {
                caveat(ui, text);
            }
            // The buttons stay in sight however long the part above them is.
            let footer =
                if card.buttons.is_empty() { 0.0 } else { BUTTON_SIZE + SECTION_GAP + 4.0 };
            ScrollArea::vertical()
                .id_salt(&card.findings.headline)
                .auto_shrink([false, true])
                .min_scrolled_height(0.0)
                .max_height(bottom - ui.cursor().top() - footer)
                .show(ui, |ui| self.body(ui, widgets, card));
            buttons(ui, widgets, card);
        });
    }

    fn body(&mut self, ui: &mut Ui, widgets: &mut Widgets<'_>, card: &Card) {
        let ui_colours = widgets.ui_colours;
        if let Some(map) = &card.map {
            self.map.show(ui, widgets, map, card.tiling);
            ui.add_space(SECTION_GAP);
        }
        for (name, value) in &card.findings.rows {
            // A long word, such as an apgcode, would fill the panel. Its tooltip has all of it.
            let label = Label::new(rich_text(value, 13.0, ui_colours.bright));
            let has_spaces = value.contains(' ');
            row(ui, ui_colours, name, if has_spaces { label.wrap() } else { label.truncate() });
        }
        if let Some(script) = &card.script {
            row(
                ui,
                ui_colours,
                "script",
                Label::new(rich_text(script, 13.0, ui_colours.bright)).wrap(),
            );
        }
        if let Some(list) = &card.findings.objects {
            ui.add_space(SECTION_GAP);
            self.objects.show(ui, ui_colours, list, card.tiling);
        }
    }
}

fn row(ui: &mut Ui, ui_colours: UiColours, name: &str, value: Label) {
    ui.horizontal_top(|ui| {
        let start = ui.cursor().left();
        ui.label(rich_text(name, 13.0, ui_colours.dim));
        ui.add_space((start + NAME_COLUMN_WIDTH - ui.cursor().left()).max(6.0));
        ui.vertical(|ui| ui.add(value));
    });
}

fn caveat(ui: &mut Ui, text: &str) {
    let frame = Frame::new().fill(CAVEAT_COLOUR.gamma_multiply(0.12)).corner_radius(6);
    frame.inner_margin(Margin::symmetric(8, 5)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(Label::new(rich_text(text, 12.0, CAVEAT_COLOUR)).wrap());
    });
    ui.add_space(4.0);
}

fn buttons(ui: &mut Ui, widgets: &mut Widgets<'_>, card: &Card) {
    if card.buttons.is_empty() {
        return;
    }
    ui.add_space(SECTION_GAP);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 0.0);
        for (index, &(label, action)) in card.buttons.iter().enumerate() {
            let state = ButtonState::on_if(index == 0);
            widgets.button_with_state(ui, ButtonContent::Framed(label), action, state);
        }
    });
}
