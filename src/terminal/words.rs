//! The overlay as lines of text.

use crate::viewer::{DialogView, Keymap, Overlay, Panel, Plot, count_text};

pub fn panel(panel: &Panel, keymap: &Keymap, width: usize) -> Vec<String> {
    let row = |name: &str, text: &str| format!("  {name:<18}{text}");
    let under = |title: &str, lines: Vec<String>| [vec![title.to_owned()], lines].concat();
    match panel {
        Panel::Help(sections) => sections
            .iter()
            .flat_map(|section| {
                under(
                    &section.title,
                    section.rows.iter().map(|(keys, summary)| row(keys, summary)).collect(),
                )
            })
            .collect(),
        Panel::Diagnostics(rows, _) => rows
            .iter()
            .flat_map(|(place, message)| wrapped(&format!("{place}: {message}"), width))
            .collect(),
        Panel::Text(title, lines) => {
            under(title, lines.iter().flat_map(|line| wrapped(line, width)).collect())
        }
        Panel::Card(card) => {
            let keys = card
                .buttons
                .iter()
                .map(|&(label, action)| row(&keymap.key_for(action).unwrap_or_default(), label));
            under(
                &card.title,
                card.rows.iter().map(|(name, value)| row(name, value)).chain(keys).collect(),
            )
        }
    }
}

/// At most `room` lines, with the marked choice among them.
pub fn dialog(dialog_view: &DialogView, room: usize) -> Vec<String> {
    let mut lines = vec![
        dialog_view.title.clone(),
        dialog_view.error.as_ref().unwrap_or(&dialog_view.hint).clone(),
    ];
    lines.extend(
        dialog_view.field.iter().map(|field| format!("> {}_{}", field.before, field.after)),
    );
    let room = room.saturating_sub(lines.len()).max(1);
    let rows = dialog_view
        .rows
        .iter()
        .enumerate()
        .skip((dialog_view.marked + 1).saturating_sub(room))
        .take(room);
    lines.extend(rows.map(|(index, row)| {
        format!(
            "{} {:<24} {}",
            if index == dialog_view.marked { '*' } else { ' ' },
            row.label,
            row.note
        )
    }));
    lines
}

/// The population as bars.
pub fn graph(plot: &Plot, columns: usize) -> Vec<String> {
    const HEIGHT: u128 = 6;
    let samples = &plot.series.samples;
    let most = samples.iter().map(|sample| sample.population).max().unwrap_or_default().max(1);
    let bar = |column: usize| {
        let sample = samples.get(column * samples.len() / columns);
        sample.map_or(0, |sample| {
            (sample.population as f64 / most as f64 * HEIGHT as f64).ceil() as u128
        })
    };
    let rows = (0..HEIGHT).rev().map(|level| {
        (0..columns).map(|column| if bar(column) > level { '#' } else { ' ' }).collect()
    });
    [format!(" population, up to {} ", count_text(&most.to_string()))]
        .into_iter()
        .chain(rows)
        .collect()
}

pub fn status_line(overlay: &Overlay) -> String {
    let items = overlay.status.iter().map(|(name, value)| match *name {
        "generation" | "population" => format!("  {} {value}", &name[..3]),
        "zoom" | "trails" => format!("  {name} {value}"),
        _ => format!("  {value}"),
    });
    let state = if overlay.playing { "playing" } else { "paused " };
    format!(" {state}{}  H: help", items.collect::<String>())
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + 1 + word.chars().count() <= width => {
                line.extend([" ", word])
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
