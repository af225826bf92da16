//! What the toolbar shows of the viewer.

use num_bigint::BigUint;

use crate::viewer::action::Tool;
use crate::viewer::output::colouring::Colouring;

use super::text::zoom_text;
use crate::engine::shade;
use crate::theme::Colour;
use crate::viewer::Viewer;

#[derive(Clone, Debug)]
pub struct Controls {
    pub is_hidden: bool,
    pub is_backwards: bool,
    pub is_recording: bool,
    pub zoom: String,
    pub speed: String,
    pub layers: u32,
    pub has_grid: bool,
    pub has_stars: bool,
    pub tool: Tool,
    pub pen: u8,
    /// The colour and the name of each state, while drawing.
    pub pens: Vec<(Colour, String)>,
    /// Whether there are cells to flip and turn, and whether they are still to be placed.
    pub has_selection: bool,
    pub is_pasting: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    /// These three count from the pattern as loaded.
    pub now: u128,
    pub reached: u128,
    pub end: u128,
    /// The file's own generation.
    pub first: BigUint,
}

impl Viewer {
    /// The first round number that holds everything played or scripted, so the scale seldom changes.
    pub fn timeline_end(&self) -> u128 {
        let last = self.reached.max(self.timeline_place());
        let rounds = (2..38).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u128.pow(power)));
        let scripted = self.playback.last_landmark().filter(|&end| end >= last.max(1));
        scripted.or(rounds.into_iter().find(|&round| round >= last)).unwrap_or(last)
    }

    pub fn timeline_place(&self) -> u128 {
        if self.playback.moment.is_before { 0 } else { self.playback.moment.generation }
    }

    fn pens(&self, colouring: &Colouring) -> Vec<(Colour, String)> {
        let pen = |state: u8| {
            let is_dead = state == 0 || (self.pattern.rule.has_marks() && state.is_multiple_of(2));
            let [red, green, blue, _] = colouring.texel(
                state,
                if is_dead { shade::JUST_DIED } else { shade::JUST_BORN },
                1.0,
            );
            let colour = if state == 0 {
                colouring.palette.theme.unoccupied
            } else {
                Colour::new(red, green, blue)
            };
            (colour, self.state_name(state))
        };
        (0..=(self.pattern.rule.states() - 1) as u8).map(pen).collect()
    }

    pub fn controls(&self) -> Option<Controls> {
        let (appearance, editor, end) = (self.view.appearance(), &self.editor, self.timeline_end());
        self.ui.has_toolbar().then(|| Controls {
            is_hidden: self.ui.are_bars_hidden(&self.script.settings, self.playback.playing),
            is_backwards: self.playback.is_backwards,
            is_recording: self.is_recording,
            zoom: zoom_text(self.view.camera().zoom),
            speed: self.playback.speed.text(),
            layers: appearance.layers,
            has_grid: appearance.grid,
            has_stars: appearance.stars,
            tool: editor.tool,
            pen: editor.pen,
            pens: if matches!(editor.tool, Tool::Draw | Tool::Pick) {
                self.pens(&self.colouring())
            } else {
                Vec::new()
            },
            has_selection: editor.selection.is_some() || editor.floating.is_some(),
            is_pasting: editor.floating.is_some(),
            can_undo: editor.can_undo(),
            can_redo: editor.can_redo(),
            now: self.timeline_place(),
            reached: self.reached,
            end,
            first: self.pattern.generation.clone(),
        })
    }
}
