//! The viewer's side of identifying, following and graphing a pattern.

use std::sync::Arc;

use crate::analysis::{Cycle, Identity, Series, track_words};
use crate::script::{Graph, Settings};
use crate::simulation::Request;
use crate::viewer::action::{Action, AnalysisAction};
use crate::viewer::exchange::PendingCellOp;
use crate::viewer::output::overlay::{Card, Plot};
use crate::viewer::output::text::count_text;
use crate::viewer::{Effect, PanelKind, Viewer, on_or_off};

#[derive(Clone, Debug)]
pub struct Analysis {
    pub identity: Option<Identity>,
    pub is_searching: bool,
    /// Whether to follow whatever spaceship the search finds.
    will_follow: bool,
    /// The generation that was identified.
    pub searched_from: u128,
    /// A spaceship to follow once the generation in which it has formed is shown.
    awaited: Option<Cycle>,
    pub followed: Option<Cycle>,
    pub graph: Graph,
    pub series: Arc<Series>,
}

impl Analysis {
    pub fn new(settings: &Settings) -> Analysis {
        let graph = Graph {
            is_shown: settings.graph.is_shown && !settings.graph.is_forbidden,
            ..settings.graph
        };
        Analysis {
            identity: None,
            is_searching: false,
            will_follow: false,
            searched_from: 0,
            awaited: None,
            followed: None,
            graph,
            series: Arc::default(),
        }
    }
}

impl Viewer {
    /// Returns the notice to show.
    pub(super) fn analysis(&mut self, action: AnalysisAction) -> Option<String> {
        let Analysis { identity, is_searching, followed, graph, .. } = &mut self.analysis;
        let ship = identity.as_ref().and_then(Identity::spaceship).or(followed.as_ref()).cloned();
        match action {
            AnalysisAction::Identify if *is_searching => {
                self.cancel_search();
                return Some("Identify cancelled".to_owned());
            }
            AnalysisAction::Identify => self.search(false),
            AnalysisAction::ShowIdentity if identity.is_none() => {
                return Some("F6 identifies the pattern".to_owned());
            }
            AnalysisAction::ShowIdentity => self.ui.toggle_panel(PanelKind::Identity),
            AnalysisAction::ToggleFollowing if followed.is_some() => {
                self.stop_following();
                return Some(on_or_off("Following", false));
            }
            AnalysisAction::ToggleFollowing => match ship {
                Some(ship) => self.follow(ship),
                None => self.search(true),
            },
            AnalysisAction::CopyTracking => match ship {
                Some(ship) => {
                    self.effects.push(Effect::CopyText(tracking_line(&ship), "the script"))
                }
                None => return Some("No spaceship has been identified; press F6".to_owned()),
            },
            _ if graph.is_forbidden => return Some("The script has NOGRAPH".to_owned()),
            AnalysisAction::ToggleGraph => graph.is_shown = !graph.is_shown,
            AnalysisAction::TogglePoints => {
                graph.has_points = !graph.has_points;
                return Some(on_or_off("Graph points", graph.has_points));
            }
            AnalysisAction::AddOpacity(more) => {
                graph.opacity = (((graph.opacity + more) * 100.0).round() / 100.0).clamp(0.0, 1.0);
                return Some(format!("Graph opacity {}", graph.opacity));
            }
        }
        None
    }

    fn search(&mut self, will_follow: bool) {
        if !std::mem::replace(&mut self.analysis.is_searching, true) {
            self.pending_ops.push_back(PendingCellOp::Identify);
        }
        self.analysis.will_follow = will_follow;
        self.ui.open_panel(PanelKind::Identity);
    }

    pub(super) fn cancel_search(&mut self) {
        if std::mem::take(&mut self.analysis.is_searching) {
            self.pending_ops.retain(|need| !matches!(need, PendingCellOp::Identify));
            self.effects.push(Effect::CancelSearch);
            self.ui.close_panel(PanelKind::Identity);
        }
    }

    /// For when the cells have been changed.
    pub(super) fn forget_identity(&mut self) {
        self.cancel_search();
        (self.analysis.identity, self.analysis.awaited) = (None, None);
        self.ui.close_panel(PanelKind::Identity);
        if self.analysis.followed.is_some() {
            self.stop_following();
        }
    }

    pub fn take_identity(&mut self, found: Result<Identity, String>) {
        if !self.analysis.is_searching {
            return;
        }
        match found {
            Ok(identity) => {
                let ship = identity.spaceship().filter(|_| self.analysis.will_follow).cloned();
                (self.analysis.identity, self.analysis.is_searching) = (Some(identity), false);
                ship.into_iter().for_each(|ship| self.follow(ship));
            }
            Err(reason) => {
                self.cancel_search();
                self.notify(&format!("Cannot identify it: {reason}"));
            }
        }
    }

    pub(super) fn follow_on_arrival(&mut self) {
        self.analysis.awaited.take().into_iter().for_each(|ship| self.follow(ship));
    }

    fn follow(&mut self, ship: Cycle) {
        let formed = self.analysis.searched_from.saturating_add(ship.settles.into());
        if ship.settles > 0 && self.shown.moment.generation < formed {
            self.analysis.awaited = Some(ship);
            return self.jump_to(formed);
        }
        let Some(cells) = self.shown.stats.live else { return };
        let switches = &mut self.playback.switches;
        (switches.stop, switches.looping, switches.waypoints) = (false, false, false);
        self.view.track(Some((cells, ship.velocity())));
        self.analysis.followed = Some(ship);
        self.ui.open_panel(PanelKind::Identity);
        self.play();
    }

    fn stop_following(&mut self) {
        self.analysis.followed = None;
        self.view.track(None);
    }

    pub(super) fn identity_card(&self) -> Card {
        let Some(identity) =
            self.analysis.identity.as_ref().filter(|_| !self.analysis.is_searching)
        else {
            let buttons = vec![("Cancel", Action::Analysis(AnalysisAction::Identify))];
            return Card { title: "Identifying…".to_owned(), rows: Vec::new(), buttons };
        };
        let (mut rows, mut buttons) = (identity.rows(self.pattern.rule.tiling()), Vec::new());
        if let Some(ship) = identity.spaceship() {
            rows.push(("script", track_words(ship, true)));
            let verb = if self.analysis.followed.is_some() { "Stop following" } else { "Follow" };
            buttons.push((verb, Action::Analysis(AnalysisAction::ToggleFollowing)));
            buttons.push(("Copy the script", Action::Analysis(AnalysisAction::CopyTracking)));
        }
        Card { title: identity.headline(), rows, buttons }
    }

    /// Where the series should reach, while the graph is open.
    pub fn graph_request(&self) -> Option<Request> {
        let request = || Request {
            edits: self.editor.edits().clone(),
            ..Request::plain(&self.pattern, self.reached)
        };
        self.analysis.graph.is_shown.then(request)
    }

    pub fn take_series(&mut self, series: Series) {
        self.analysis.series = Arc::new(series);
    }

    pub(super) fn plot(&self) -> Option<Plot> {
        let (graph, end) = (self.analysis.graph, self.timeline_end());
        graph.is_shown.then(|| Plot {
            series: self.analysis.series.clone(),
            now: self.timeline_place(),
            end,
            labels: [0, end]
                .map(|since| count_text(&(&self.pattern.generation + since).to_string())),
            has_points: graph.has_points,
            opacity: graph.opacity as f32,
        })
    }
}

fn tracking_line(ship: &Cycle) -> String {
    format!("#C [[ {} ]]\n", track_words(ship, true))
}
