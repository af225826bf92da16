//! Puts the viewer's state into words, as an [`Overlay`].

use crate::base::diagnostic::{Diagnostic, printable};
use crate::script::Figure;
use crate::viewer::output::help;
use crate::viewer::output::overlay::{Overlay, Panel};
use crate::viewer::output::text::{count_text, zoom_text};
use crate::viewer::present::file_name;
use crate::viewer::{PanelKind, Viewer};

/// Comments can run to megabytes, which nobody reads in a panel.
const MAX_COMMENT_LINES: usize = 1000;
const MAX_COMMENT_LEN: usize = 400;

type Rows = Vec<(&'static str, String)>;

impl Viewer {
    pub fn overlay(&self) -> Overlay {
        let working = self.is_waiting_long().then(|| {
            let target = count_text(&self.wanted_generation().to_string());
            (format!("Working towards generation {target}; Space stops"), 1.0)
        });
        let pointed = self.pointed().map(|(cell, state)| {
            let state = state.map(|state| format!(": {}", self.state_name(state)));
            format!("{}, {}{}", cell.x, cell.y, state.unwrap_or_default())
        });
        Overlay {
            playing: self.playback.playing,
            keymap: self.keymap.clone(),
            status: if self.ui.are_bars_hidden(&self.script.settings, self.playback.playing) {
                Vec::new()
            } else {
                self.status()
            },
            notice: self
                .ui
                .notice()
                .map(|notice| (notice.text().to_owned(), notice.opacity()))
                .or(working),
            timing: self.statistics(),
            colours: self.script.settings.colours.clone(),
            buttons: self.buttons().into_iter().map(|(button, _)| button).collect(),
            panel: self.ui.panel().map(|panel| self.panel(panel)),
            dialog: self.ui.dialog().map(|dialog| dialog.view()),
            controls: self.controls(),
            graph: self.plot(),
            outlines: self.outlines(),
            pointed,
        }
    }

    fn status(&self) -> Rows {
        let camera = self.view.camera();
        let mut status = vec![
            ("generation", count_text(&self.generation().to_string())),
            ("population", count_text(&self.shown.stats.population.to_string())),
        ];
        if self.led_board.is_some() {
            return status;
        }
        if self.shown.raster.as_ref().is_some_and(|raster| raster.lacks_trails) {
            status.push(("trails", "off".to_owned()));
        }
        if self.view.appearance().info_bar {
            let place = self.view.camera_controller().coordinates(camera.centre);
            let figures = [("x", place.x), ("y", place.y), ("angle", camera.angle)];
            status.extend(figures.map(|(name, value)| (name, format!("{value:.1}"))));
        }
        status.extend(
            self.location.page.map(|(number, count)| ("file", format!("{number} of {count}"))),
        );
        status.extend([
            ("rule", printable(&self.pattern.rule.to_string())),
            ("zoom", zoom_text(camera.zoom)),
            ("speed", self.playback.speed.text()),
        ]);
        status
    }

    fn statistics(&self) -> Rows {
        let mut rows = if self.view.appearance().timing {
            self.ui.frame_stats().rows(self.view.appearance().extended_timing)
        } else {
            Vec::new()
        };
        if self.view.appearance().generation_stats {
            let figures = [
                ("population", Figure::Population),
                ("births", Figure::Births),
                ("deaths", Figure::Deaths),
            ];
            rows.extend(figures.map(|(name, figure)| (name, count_text(&self.figure(figure)))));
        }
        rows
    }

    fn panel(&self, panel: PanelKind) -> Panel {
        match panel {
            PanelKind::Help if self.led_board.is_some() => {
                Panel::Help(help::led_board_page(&self.keymap))
            }
            PanelKind::Help => Panel::Help(help::first_page(&self.keymap)),
            PanelKind::HelpPage(page) => Panel::Help(help::further_page(page, &self.keymap)),
            PanelKind::Diagnostics => {
                let verdict = if self.is_stale {
                    "The last good pattern is still shown."
                } else {
                    "The rest applies."
                };
                Panel::Diagnostics(self.diagnostics.iter().map(diagnostic_row).collect(), verdict)
            }
            PanelKind::Identity => Panel::Card(self.identity_card()),
            PanelKind::Comments => {
                let comments =
                    self.pattern.comments.iter().filter(|comment| comment.name().is_none());
                let clipped =
                    |text: &str| printable(&text[..text.floor_char_boundary(MAX_COMMENT_LEN)]);
                let mut lines: Vec<String> = comments
                    .take(MAX_COMMENT_LINES)
                    .map(|comment| clipped(comment.prose()))
                    .collect();
                lines.extend(lines.is_empty().then(|| "The pattern has no comments.".to_owned()));
                Panel::Text(self.title(), lines)
            }
        }
    }
}

fn diagnostic_row(diagnostic: &Diagnostic) -> (String, String) {
    let place = diagnostic.location.as_ref().map(|at| format!(":{}:{}", at.line, at.column));
    (
        format!("{}{}", file_name(&diagnostic.file), place.unwrap_or_default()),
        diagnostic.message.clone(),
    )
}
