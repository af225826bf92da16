//! Pasting: cells from the clipboard follow the pointer until a click puts them down.

use glam::DVec2;

use crate::base::geometry::Rect;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::viewer::action::{Action, PlaybackAction};
use crate::viewer::document::Document;
use crate::viewer::document::selection::{self, Floating};
use crate::viewer::outbox::Outbox;
use crate::viewer::ui::UiMessage;
use crate::viewer::ui::notice::Notice;

/// The cells of `pasted`, in the states of `rule`, or the reason why they cannot be pasted.
pub fn lift(pasted: &Pattern, rule: &Rule) -> Result<Floating, String> {
    let area = pasted.cells.bounds().ok_or("The clipboard has no live cells")?;
    if pasted.cells.population() > selection::MAX_CELLS.into()
        || area.size().max_element() > 1 << 40
    {
        return Err(selection::too_large());
    }
    let all = pasted.cells.within(Rect::EVERYWHERE);
    let adopted = all.states().map(|(cell, state)| (cell, rule.convert_state(state, &pasted.rule)));
    Ok(Floating { cells: adopted.filter(|&(_, state)| state > 0).collect(), area })
}

/// Tells the user how to finish pasting.
pub fn prompt(out: &mut Outbox) {
    let place = out.key_for(Action::Playback(PlaybackAction::TogglePlay));
    let cancel = out.key_for(Action::Close);
    let text = format!("Click or press {place} to paste; {cancel} cancels");
    out.send(UiMessage::ShowNotice(Notice::prompt(text)));
}

/// Centres the cells on `pointer`, as nearly as the rule's grid allows.
pub fn follow(floating: &mut Floating, pointer: DVec2, document: &Document) {
    let Some(cell) = document.projection().cell_at(pointer) else { return };
    let editable = document.editable_area();
    let middle = floating.area.min + floating.area.size() / 2;
    floating.shift(document.rule().nearest_shift(cell.clamp(editable.min, editable.max) - middle));
}

/// Adds the cells to the document, and returns whether that could be done.
pub fn place(floating: &Floating, document: &mut Document, out: &mut Outbox) -> bool {
    if let Err(reason) = document.editor().prepare_to_edit() {
        out.notify(reason);
        return false;
    }
    out.send(UiMessage::EndPrompt);
    document.editor().put_down(Vec::new(), floating.clone(), out)
}
