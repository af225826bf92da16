//! The bars above and below the picture, and the strip of drawing tools.

use egui::{Align2, Frame, Order, Rect, Sense, Ui, pos2, vec2};

use super::icons;
use super::status;
use super::ui_colours::{THIN, ink};
use super::widgets::ButtonContent::{Icon, Mirrored, Swatch, Words};
use super::widgets::{SIDE, State, Widgets, area};
use crate::viewer::Action::{Analysis, Appearance, Ask, Camera, Edit, File, Playback};
use crate::viewer::{
    Action, AnalysisAction, AppearanceAction, CameraAction, Controls, DialogKind, EditAction,
    FileAction, NAMED_PENS, Overlay, Panel, PlaybackAction, SelectionAction, SpeedChange, Tool,
    Turn, UiAction, count_text,
};

const MARGIN: egui::Margin = egui::Margin::symmetric(6, 4);
/// A rule with more states than this has no swatch for each.
const MAX_SWATCHES: usize = NAMED_PENS as usize;

/// Returns the room that is left between the bars.
pub fn show(
    ui: &Ui,
    widgets: &mut Widgets<'_>,
    view: Rect,
    overlay: &Overlay,
    controls: &Controls,
) -> Rect {
    let (context, ui_colours) = (ui.ctx(), widgets.ui_colours);
    if controls.is_hidden {
        if context.pointer_latest_pos().is_some_and(|pointer| pointer.y < 2.0 * SIDE) {
            area("handle", Order::Middle, Align2::RIGHT_TOP, view.right_top() + vec2(-5.0, 3.0))
                .show(context, |ui| {
                    ui_colours.frame(THIN).show(ui, |ui| {
                        widgets.button(ui, Icon(icons::DOWN), Action::Ui(UiAction::ToggleBars))
                    });
                });
        }
        return view;
    }
    let bar = Frame::new().fill(ui_colours.backdrop.gamma_multiply(THIN)).inner_margin(MARGIN);
    let width = (view.width() - MARGIN.sum().x).max(SIDE);
    let top = area("top", Order::Middle, Align2::LEFT_TOP, view.left_top()).show(context, |ui| {
        bar.show(ui, |ui| {
            ui.set_width(width);
            ui.horizontal_wrapped(|ui| top_bar(ui, widgets, overlay, controls));
        });
    });
    let bottom = area("bottom", Order::Middle, Align2::LEFT_BOTTOM, view.left_bottom()).show(
        context,
        |ui| {
            bar.inner_margin(egui::Margin { bottom: 0, ..MARGIN }).show(ui, |ui| {
                ui.set_width(width);
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.horizontal(|ui| transport(ui, widgets, overlay, controls));
                let (line, _) = ui.allocate_exact_size(vec2(width, status::HEIGHT), Sense::empty());
                status::line(ui.painter(), ui_colours, line.expand2(vec2(6.0, 0.0)), overlay);
            });
        },
    );
    let mut room =
        Rect { min: top.response.rect.left_bottom(), max: bottom.response.rect.right_top() };
    if controls.tool != Tool::Pan {
        let name = if controls.tool == Tool::Select { "selecting" } else { "drawing" };
        let strip = area(name, Order::Middle, Align2::LEFT_TOP, room.left_top() + vec2(8.0, 8.0))
            .show(context, |ui| {
                ui.set_max_width(width - 14.0);
                ui_colours
                    .frame(THIN)
                    .inner_margin(4)
                    .show(ui, |ui| ui.horizontal_wrapped(|ui| editing(ui, widgets, controls)));
            });
        room.min.y = strip.response.rect.bottom();
    }
    room
}

fn top_bar(ui: &mut Ui, widgets: &mut Widgets<'_>, overlay: &Overlay, controls: &Controls) {
    // A narrow bar does without what the wheel or a script can set.
    let (has_zoom, has_depth) = (ui.available_width() >= 560.0, ui.available_width() >= 690.0);
    widgets.button(ui, Icon(icons::OPEN), Ask(DialogKind::Open));
    widgets.button(ui, Icon(icons::SAVE), Ask(DialogKind::Save));
    if controls.is_recording {
        let mut red = Widgets {
            ui_colours: super::ui_colours::UiColours {
                accent: widgets.ui_colours.error,
                ..widgets.ui_colours
            },
            keymap: widgets.keymap,
            actions: widgets.actions,
        };
        red.switch(ui, Icon(icons::RECORD), File(FileAction::ToggleRecording), State::On);
    } else {
        widgets.button(ui, Icon(icons::EXPORT), Ask(DialogKind::Export));
    }
    widgets.divider(ui);
    for (icon, tool) in
        [(icons::PAN, Tool::Pan), (icons::DRAW, Tool::Draw), (icons::SELECT, Tool::Select)]
    {
        widgets.switch(
            ui,
            Icon(icon),
            Edit(EditAction::Use(tool)),
            State::on_if(controls.tool == tool),
        );
    }
    widgets.divider(ui);
    widgets.button(ui, Icon(icons::FIT), Camera(CameraAction::Fit));
    let zooms = [-1.0, 1.0].map(|power| Camera(CameraAction::ZoomBy(power)));
    if has_zoom {
        widgets.stepper(ui, &format!("{}×", controls.zoom), 40.0, zooms);
    }
    widgets.divider(ui);
    if has_depth {
        let (badge, hover) = ui.allocate_exact_size(vec2(22.0, SIDE), Sense::hover());
        icons::paint(ui.painter(), icons::LAYERS, badge.center(), widgets.ui_colours.dim, false);
        hover.on_hover_ui(|ui| widgets.tooltip(ui, "Layers", None));
        let layers = [-1, 1].map(|more| Appearance(AppearanceAction::AddLayers(more)));
        widgets.stepper(ui, &controls.layers.to_string(), 14.0, layers);
        widgets.divider(ui);
    }
    widgets.button(ui, Icon(icons::THEME), Ask(DialogKind::Theme));
    widgets.switch(
        ui,
        Icon(icons::GRID),
        Appearance(AppearanceAction::ToggleGrid),
        State::on_if(controls.has_grid),
    );
    if has_depth {
        widgets.switch(
            ui,
            Icon(icons::STARS),
            Appearance(AppearanceAction::ToggleStars),
            State::on_if(controls.has_stars),
        );
    }
    widgets.divider(ui);
    widgets.switch(
        ui,
        Icon(icons::GRAPH),
        Analysis(AnalysisAction::ToggleGraph),
        State::on_if(overlay.graph.is_some()),
    );
    let [has_card, has_text] = [
        matches!(overlay.panel, Some(Panel::Card(_))),
        matches!(overlay.panel, Some(Panel::Text(..))),
    ];
    widgets.switch(
        ui,
        Icon(icons::IDENTIFY),
        Analysis(AnalysisAction::Identify),
        State::on_if(has_card),
    );
    widgets.switch(
        ui,
        Icon(icons::INFO),
        Action::Ui(UiAction::ToggleComments),
        State::on_if(has_text),
    );
    ui.add_space((ui.available_size_before_wrap().x - 2.0 * SIDE - 2.5).max(0.0));
    widgets.button(ui, Icon(icons::HELP), Action::Ui(UiAction::ToggleHelp));
    widgets.button(ui, Icon(icons::UP), Action::Ui(UiAction::ToggleBars));
}

fn transport(ui: &mut Ui, widgets: &mut Widgets<'_>, overlay: &Overlay, controls: &Controls) {
    use PlaybackAction::*;
    widgets.button(ui, Mirrored(icons::TURN), Playback(Reset));
    widgets.button(ui, Mirrored(icons::STEP), Playback(PreviousGeneration));
    let face = match (overlay.playing, controls.is_backwards) {
        (true, _) => Icon(icons::PAUSE),
        (false, true) => Mirrored(icons::PLAY),
        (false, false) => Icon(icons::PLAY),
    };
    widgets.switch(ui, face, Playback(TogglePlay), State::On);
    widgets.button(ui, Icon(icons::STEP), Playback(NextGeneration));
    widgets.switch(
        ui,
        Icon(icons::REVERSE),
        Playback(ToggleDirection),
        State::on_if(controls.is_backwards),
    );
    widgets.divider(ui);
    widgets.stepper(
        ui,
        &controls.speed,
        34.0,
        [SpeedChange::HalveSpeed, SpeedChange::DoubleSpeed]
            .map(|change| Playback(ChangeSpeed(change))),
    );
    widgets.divider(ui);
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        widgets.button(
            ui,
            Words(&count_text(&(&controls.first + controls.end).to_string())),
            Ask(DialogKind::Generation),
        );
        timeline(ui, widgets, controls);
    });
}

fn timeline(ui: &mut Ui, widgets: &mut Widgets<'_>, controls: &Controls) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width().max(24.0), SIDE), Sense::DRAG);
    let (rail, ui_colours, end) = (
        Rect::from_center_size(rect.center(), vec2(rect.width() - 16.0, 4.0)),
        widgets.ui_colours,
        controls.end as f64,
    );
    let x_of =
        |generation: u128| rail.left() + rail.width() * (generation as f64 / end).min(1.0) as f32;
    let at = |x: f32| {
        ((f64::from(((x - rail.left()) / rail.width()).clamp(0.0, 1.0)) * end).round() as u128)
            .min(controls.end)
    };
    let painter = ui.painter();
    painter.rect_filled(rail, 2.0, ui_colours.dim.gamma_multiply(0.18));
    painter.rect_filled(
        rail.with_max_x(x_of(controls.reached)),
        2.0,
        ui_colours.dim.gamma_multiply(0.35),
    );
    painter.rect_filled(rail.with_max_x(x_of(controls.now)), 2.0, ui_colours.accent);
    painter.circle_filled(
        pos2(x_of(controls.now), rail.center().y),
        if response.hovered() { 7.0 } else { 5.5 },
        ui_colours.bright,
    );
    if let Some(wanted) = response
        .interact_pointer_pos()
        .map(|pointer| at(pointer.x))
        .filter(|&wanted| wanted != controls.now)
    {
        widgets.actions.push(Playback(PlaybackAction::GoTo(wanted)));
    }
    if let Some(pointer) = response.hover_pos() {
        let generation = count_text(&(&controls.first + at(pointer.x)).to_string());
        response.on_hover_text_at_pointer(super::widgets::words(
            generation,
            13.0,
            ui_colours.bright,
        ));
    }
}

fn editing(ui: &mut Ui, widgets: &mut Widgets<'_>, controls: &Controls) {
    widgets.switch(
        ui,
        Icon(icons::UNDO),
        Edit(EditAction::Undo),
        State::available_if(controls.can_undo),
    );
    widgets.switch(
        ui,
        Mirrored(icons::UNDO),
        Edit(EditAction::Redo),
        State::available_if(controls.can_redo),
    );
    widgets.divider(ui);
    if controls.tool == Tool::Select {
        return selecting(ui, widgets, controls);
    }
    let pen = |state: usize| Edit(EditAction::Pen(state as u8));
    let (present, count) = (usize::from(controls.pen), controls.pens.len());
    for (state, (colour, name)) in controls
        .pens
        .iter()
        .enumerate()
        .filter(|&(state, _)| count <= MAX_SWATCHES || state == present)
    {
        widgets.switch(ui, Swatch(ink(*colour), name), pen(state), State::on_if(state == present));
    }
    if count > MAX_SWATCHES {
        widgets.stepper(
            ui,
            &present.to_string(),
            22.0,
            [-1, 1].map(|by| Edit(EditAction::StepPen(by))),
        );
    }
    widgets.switch(
        ui,
        Icon(icons::PICK),
        Edit(EditAction::Use(Tool::Pick)),
        State::on_if(controls.tool == Tool::Pick),
    );
    widgets.divider(ui);
    widgets.button(ui, Words("Rule"), Ask(DialogKind::Rule));
    widgets.button(ui, Words("New"), File(FileAction::New));
}

fn selecting(ui: &mut Ui, widgets: &mut Widgets<'_>, controls: &Controls) {
    let of = |action: SelectionAction| Edit(EditAction::Selection(action));
    let (movable, placed) = (
        State::available_if(controls.has_selection),
        State::available_if(controls.has_selection && !controls.is_pasting),
    );
    widgets.button(ui, Words("All"), Edit(EditAction::SelectAll));
    widgets.switch(ui, Words("Cut"), of(SelectionAction::Cut), placed);
    widgets.switch(ui, Words("Copy"), File(FileAction::Copy), placed);
    widgets.switch(ui, Words("Paste"), File(FileAction::Paste), State::on_if(controls.is_pasting));
    widgets.switch(ui, Words("Erase"), of(SelectionAction::Delete), placed);
    widgets.divider(ui);
    for (face, turn) in [
        (Icon(icons::FLIP_X), Turn::FlipX),
        (Icon(icons::FLIP_Y), Turn::FlipY),
        (Mirrored(icons::TURN), Turn::Left),
        (Icon(icons::TURN), Turn::Right),
    ] {
        widgets.switch(ui, face, of(SelectionAction::Turn(turn)), movable);
    }
    widgets.switch(ui, Icon(icons::DICE), of(SelectionAction::Fill), placed);
}
