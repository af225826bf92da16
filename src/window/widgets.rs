//! The buttons and cards from which the toolbar and the dialogs are built.

use egui::{
    Align2, Area, Color32, FontId, Id, Order, Pos2, Rect, RichText, Sense, Stroke, Ui, Vec2, vec2,
};

use super::icons::{self, Icon};
use super::ui_colours::UiColours;
use crate::viewer::{Action, Keymap};

pub const SIDE: f32 = 28.0;

#[derive(Clone, Copy)]
pub enum ButtonContent<'a> {
    Icon(Icon),
    Mirrored(Icon),
    /// An icon on a narrow button.
    Slim(Icon),
    Words(&'a str),
    /// Words on a raised button.
    Framed(&'a str),
    /// The colour of a state, and its name.
    Swatch(Color32, &'a str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Plain,
    On,
    Unavailable,
}

impl State {
    pub fn on_if(is_on: bool) -> State {
        if is_on { State::On } else { State::Plain }
    }

    pub fn available_if(is_available: bool) -> State {
        if is_available { State::Plain } else { State::Unavailable }
    }
}

/// Makes widgets, and collects what they ask for.
pub struct Widgets<'a> {
    pub ui_colours: UiColours,
    pub keymap: &'a Keymap,
    pub actions: &'a mut Vec<Action>,
}

/// The font's backtick is an accent, so what stands between two gets quotation marks.
pub fn typeset(text: &str) -> String {
    let marks = ["", "‘"].into_iter().chain(["’", "‘"].into_iter().cycle());
    marks.zip(text.split('`')).flat_map(|(mark, part)| [mark, part]).collect()
}

pub fn words(text: impl AsRef<str>, size: f32, colour: Color32) -> RichText {
    RichText::new(typeset(text.as_ref())).size(size).color(colour)
}

/// A part of the overlay that takes the pointer, with its `pivot` at `place`.
pub fn area(name: &str, order: Order, pivot: Align2, place: Pos2) -> Area {
    Area::new(Id::unique(name))
        .order(order)
        .pivot(pivot)
        .fixed_pos(place)
        .fade_in(false)
        .constrain(false)
}

impl Widgets<'_> {
    pub fn button(&mut self, ui: &mut Ui, face: ButtonContent<'_>, action: Action) {
        self.switch(ui, face, action, State::Plain);
    }

    pub fn switch(&mut self, ui: &mut Ui, face: ButtonContent<'_>, action: Action, state: State) {
        let (ui_colours, font) = (self.ui_colours, FontId::proportional(13.0));
        let text_width = |text: &str| {
            ui.painter().layout_no_wrap(text.to_owned(), font.clone(), ui_colours.dim).size().x
        };
        let width = match face {
            ButtonContent::Words(text) => text_width(text) + 14.0,
            ButtonContent::Framed(text) => text_width(text) + 26.0,
            ButtonContent::Slim(_) | ButtonContent::Swatch(..) => 22.0,
            ButtonContent::Icon(_) | ButtonContent::Mirrored(_) => SIDE,
        };
        let (rect, response) = ui.allocate_exact_size(vec2(width.round(), SIDE), Sense::CLICK);
        let is_hovered = response.hovered() && state != State::Unavailable;
        let colour = match state {
            State::On => ui_colours.accent,
            State::Unavailable => ui_colours.dim.gamma_multiply(0.35),
            State::Plain if is_hovered || matches!(face, ButtonContent::Framed(_)) => {
                ui_colours.bright
            }
            State::Plain => ui_colours.dim,
        };
        let lit = [state == State::On, is_hovered, matches!(face, ButtonContent::Framed(_))]
            .into_iter()
            .filter(|&is| is)
            .count();
        let painter = ui.painter();
        painter.rect_filled(rect, 6.0, colour.gamma_multiply(0.09 * lit as f32));
        match face {
            ButtonContent::Icon(icon) | ButtonContent::Slim(icon) => {
                icons::paint(painter, icon, rect.center(), colour, false)
            }
            ButtonContent::Mirrored(icon) => {
                icons::paint(painter, icon, rect.center(), colour, true)
            }
            ButtonContent::Words(text) | ButtonContent::Framed(text) => {
                painter.text(rect.center(), Align2::CENTER_CENTER, text, font, colour);
            }
            ButtonContent::Swatch(fill, _) => {
                let edge = if state == State::On {
                    Stroke::new(2.0, ui_colours.bright)
                } else {
                    Stroke::new(1.0, ui_colours.dim.gamma_multiply(0.5))
                };
                painter.rect(
                    Rect::from_center_size(rect.center(), Vec2::splat(14.0)),
                    3.0,
                    fill,
                    edge,
                    egui::StrokeKind::Outside,
                );
            }
        }
        if response.clicked() && state != State::Unavailable {
            self.actions.push(action);
        }
        response.on_hover_ui(|ui| {
            let tip = match face {
                ButtonContent::Swatch(_, state_name) => state_name,
                _ => action.row().map_or("", |row| &row.description),
            };
            self.tooltip(ui, tip, self.keymap.key_for(action));
        });
    }

    /// Fills a tooltip with what a button does, and its key.
    pub fn tooltip(&self, ui: &mut Ui, tip: &str, key: Option<String>) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 10.0;
            ui.add(egui::Label::new(words(tip, 13.0, self.ui_colours.bright)).extend());
            if let Some(key) = key {
                ui.add(egui::Label::new(words(key, 13.0, self.ui_colours.accent)).extend());
            }
        });
    }

    /// A figure between buttons that lower and raise it. `width` is the least that it takes.
    pub fn stepper(&mut self, ui: &mut Ui, value: &str, width: f32, [less, more]: [Action; 2]) {
        self.button(ui, ButtonContent::Slim(icons::MINUS), less);
        let galley = ui.painter().layout_no_wrap(
            value.to_owned(),
            FontId::proportional(12.0),
            self.ui_colours.bright,
        );
        let (rect, _) =
            ui.allocate_exact_size(vec2(galley.size().x.max(width).ceil(), SIDE), Sense::empty());
        ui.painter().galley(rect.center() - galley.size() / 2.0, galley, self.ui_colours.bright);
        self.button(ui, ButtonContent::Slim(icons::PLUS), more);
    }

    pub fn divider(&self, ui: &mut Ui) {
        let (rect, _) = ui.allocate_exact_size(vec2(9.0, SIDE), Sense::empty());
        ui.painter().vline(
            rect.center().x,
            rect.y_range().shrink(6.0),
            Stroke::new(1.0, self.ui_colours.outline),
        );
    }

    /// A card's first line, with a button that closes it.
    pub fn title(&mut self, ui: &mut Ui, title: &str, colour: Color32) {
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), SIDE),
            egui::Layout::right_to_left(egui::Align::Center),
            |ui| {
                self.button(ui, ButtonContent::Slim(icons::CROSS), Action::Close);
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.add(egui::Label::new(words(title, 15.0, colour)).truncate());
                });
            },
        );
    }

    pub fn card(
        &mut self,
        ui: &Ui,
        area: Area,
        most: Vec2,
        contents: impl FnOnce(&mut Ui, &mut Self),
    ) {
        let frame = self.ui_colours.frame(super::ui_colours::THICK).inner_margin(egui::Margin {
            left: 14,
            right: 14,
            top: 8,
            bottom: 12,
        });
        area.show(ui.ctx(), |ui| {
            frame.show(ui, |ui| {
                ui.set_width((most.x - 30.0).max(40.0));
                ui.set_max_height((most.y - 22.0).max(60.0));
                contents(ui, self);
            });
        });
    }
}
