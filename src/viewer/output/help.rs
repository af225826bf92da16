//! The pages of the help, made from the table of actions, the keymap and the script commands.

use std::ops::Range;

use crate::script::GROUPS;
use crate::viewer::action::{Action, ActionSection, PlaybackAction, SECTIONS, UiAction};
use crate::viewer::input::Keymap;
use crate::viewer::output::overlay::Section;

/// How many sections of actions the first page has. The others make up the second page.
const FIRST_PAGE_SECTIONS: usize = 4;
/// The groups of script commands on each page after the second.
const COMMAND_PAGES: [Range<usize>; 3] = [0..3, 3..5, 5..7];
/// How many pages follow the first.
pub const FURTHER_PAGES: usize = COMMAND_PAGES.len() + 1;

/// The keys for viewing, the mouse, and the commands of Golly's LifeViewer.
pub fn first_page(keymap: &Keymap) -> Vec<Section> {
    let mut sections = key_sections(&SECTIONS[..FIRST_PAGE_SECTIONS], keymap);
    let mouse = vec![("Drag, wheel".to_owned(), "pan, zoom at the pointer")];
    sections.push(Section { title: "Mouse".to_owned(), rows: mouse });
    let commands = GROUPS.iter().flat_map(|(_, commands)| commands.iter());
    let basic = commands.filter(|command| command.is_in_golly);
    sections.push(Section {
        title: "Basic script commands, in [[ ]]".to_owned(),
        rows: basic.map(|command| (command.synopsis(), command.summary)).collect(),
    });
    sections.push(link_to_next_page(keymap));
    sections
}

/// One of the pages that follow the first, counted from 0.
pub fn further_page(page: usize, keymap: &Keymap) -> Vec<Section> {
    let mut sections = match page.checked_sub(1) {
        None => key_sections(&SECTIONS[FIRST_PAGE_SECTIONS..], keymap),
        Some(index) => command_sections(COMMAND_PAGES[index].clone()),
    };
    if page + 1 < FURTHER_PAGES {
        sections.push(link_to_next_page(keymap));
    }
    sections
}

/// The LED board's only page. Its keys do less than the viewer's, so it has its own wording.
pub fn led_board_page(keymap: &Keymap) -> Vec<Section> {
    let rows = [
        (Action::Playback(PlaybackAction::NextGeneration), "next generation"),
        (Action::NewBoard, "new random board"),
        (Action::Ui(UiAction::ToggleHelp), "help"),
        (Action::Close, "close the help, or quit"),
    ];
    let rows = rows.map(|(action, summary)| (keymap.hint_for(action), summary));
    vec![Section { title: "LED board".to_owned(), rows: rows.into() }]
}

/// A line for each group of actions that has any keys.
fn key_sections(sections: &[ActionSection], keymap: &Keymap) -> Vec<Section> {
    let section = |section: &ActionSection| {
        let rows = section.groups.iter().filter_map(|group| {
            let actions: Vec<Action> = group.actions.iter().map(|row| row.action).collect();
            Some((keymap.help_label(&actions)?, group.summary))
        });
        Section { title: section.title.to_owned(), rows: rows.collect() }
    };
    sections.iter().map(section).collect()
}

fn command_sections(groups: Range<usize>) -> Vec<Section> {
    let sections = GROUPS[groups].iter().map(|&(title, commands)| Section {
        title: title.to_owned(),
        rows: commands.iter().map(|command| (command.synopsis(), command.summary)).collect(),
    });
    sections.collect()
}

/// A section with no rows, by which a frontend knows that another page follows.
fn link_to_next_page(keymap: &Keymap) -> Section {
    let key = keymap.hint_for(Action::Ui(UiAction::NextHelpPage));
    Section { title: format!("Click or press {key} for more"), rows: Vec::new() }
}
