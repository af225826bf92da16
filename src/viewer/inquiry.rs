//! The viewer's side of identifying, following and graphing a pattern.

use std::sync::Arc;

use super::action::{Action, StudyAction};
use super::exchange::Need;
use super::overlay::{Card, Plot, count_text};
use super::{Errand, OpenPanel, Viewer, on_or_off};
use crate::script::{Graph, Settings};
use crate::simulation::Request;
use crate::study::{Cycle, Identity, Series, track_words};

#[derive(Clone, Debug)]
pub struct Inquiry {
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

impl Inquiry {
    pub fn new(settings: &Settings) -> Inquiry {
        let graph = Graph {
            is_shown: settings.graph.is_shown && !settings.graph.is_forbidden,
            ..settings.graph
        };
        Inquiry {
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
    pub(super) fn study(&mut self, action: StudyAction) -> Option<String> {
        let Inquiry { identity, is_searching, followed, graph, .. } = &mut self.inquiry;
        let ship = identity.as_ref().and_then(Identity::spaceship).or(followed.as_ref()).cloned();
        match action {
            StudyAction::Identify if *is_searching => {
                self.cancel_search();
                return Some("Identify cancelled".to_owned());
            }
            StudyAction::Identify => self.search(false),
            StudyAction::ShowIdentity if identity.is_none() => {
                return Some("F6 identifies the pattern".to_owned());
            }
            StudyAction::ShowIdentity => self.toggle_panel(OpenPanel::Identity),
            StudyAction::ToggleFollowing if followed.is_some() => {
                self.stop_following();
                return Some(on_or_off("Following", false));
            }
            StudyAction::ToggleFollowing => match ship {
                Some(ship) => self.follow(ship),
                None => self.search(true),
            },
            StudyAction::CopyTracking => match ship {
                Some(ship) => {
                    self.errands.push(Errand::CopyText(tracking_line(&ship), "the script"))
                }
                None => return Some("No spaceship has been identified; press F6".to_owned()),
            },
            _ if graph.is_forbidden => return Some("The script has NOGRAPH".to_owned()),
            StudyAction::ToggleGraph => graph.is_shown = !graph.is_shown,
            StudyAction::TogglePoints => {
                graph.has_points = !graph.has_points;
                return Some(on_or_off("Graph points", graph.has_points));
            }
            StudyAction::AddOpacity(more) => {
                graph.opacity = (((graph.opacity + more) * 100.0).round() / 100.0).clamp(0.0, 1.0);
                return Some(format!("Graph opacity {}", graph.opacity));
            }
        }
        None
    }

    fn search(&mut self, will_follow: bool) {
        if !std::mem::replace(&mut self.inquiry.is_searching, true) {
            self.needs.push_back(Need::Identify);
        }
        (self.inquiry.will_follow, self.panel) = (will_follow, Some(OpenPanel::Identity));
    }

    pub(super) fn cancel_search(&mut self) {
        if std::mem::take(&mut self.inquiry.is_searching) {
            self.needs.retain(|need| !matches!(need, Need::Identify));
            self.errands.push(Errand::CancelSearch);
            self.panel.take_if(|panel| *panel == OpenPanel::Identity);
        }
    }

    /// For when the cells have been changed.
    pub(super) fn forget_identity(&mut self) {
        self.cancel_search();
        (self.inquiry.identity, self.inquiry.awaited) = (None, None);
        self.panel.take_if(|panel| *panel == OpenPanel::Identity);
        if self.inquiry.followed.is_some() {
            self.stop_following();
        }
    }

    pub fn take_identity(&mut self, found: Result<Identity, String>) {
        if !self.inquiry.is_searching {
            return;
        }
        match found {
            Ok(identity) => {
                let ship = identity.spaceship().filter(|_| self.inquiry.will_follow).cloned();
                (self.inquiry.identity, self.inquiry.is_searching) = (Some(identity), false);
                ship.into_iter().for_each(|ship| self.follow(ship));
            }
            Err(reason) => {
                self.cancel_search();
                self.tell(&format!("Cannot identify it: {reason}"));
            }
        }
    }

    pub(super) fn follow_on_arrival(&mut self) {
        self.inquiry.awaited.take().into_iter().for_each(|ship| self.follow(ship));
    }

    fn follow(&mut self, ship: Cycle) {
        let formed = self.inquiry.searched_from.saturating_add(ship.settles.into());
        if ship.settles > 0 && self.shown.moment.generation < formed {
            self.inquiry.awaited = Some(ship);
            return self.jump_to(formed);
        }
        let Some(cells) = self.shown.stats.live else { return };
        let switches = &mut self.playback.switches;
        (switches.stop, switches.looping, switches.waypoints) = (false, false, false);
        self.director.track(Some((cells, ship.velocity())));
        (self.inquiry.followed, self.panel) = (Some(ship), Some(OpenPanel::Identity));
        self.play();
    }

    fn stop_following(&mut self) {
        self.inquiry.followed = None;
        self.director.track(None);
    }

    pub(super) fn identity_card(&self) -> Card {
        let Some(identity) = self.inquiry.identity.as_ref().filter(|_| !self.inquiry.is_searching)
        else {
            let buttons = vec![("Cancel", Action::Study(StudyAction::Identify))];
            return Card { title: "Identifying…".to_owned(), rows: Vec::new(), buttons };
        };
        let (mut rows, mut buttons) = (identity.rows(self.pattern.rule.tiling()), Vec::new());
        if let Some(ship) = identity.spaceship() {
            rows.push(("script", track_words(ship, true)));
            let verb = if self.inquiry.followed.is_some() { "Stop following" } else { "Follow" };
            buttons.push((verb, Action::Study(StudyAction::ToggleFollowing)));
            buttons.push(("Copy the script", Action::Study(StudyAction::CopyTracking)));
        }
        Card { title: identity.headline(), rows, buttons }
    }

    /// Where the series should reach, while the graph is open.
    pub fn graph_request(&self) -> Option<Request> {
        let request = || Request {
            edits: self.editor.edits().clone(),
            ..Request::plain(&self.pattern, self.reached)
        };
        self.inquiry.graph.is_shown.then(request)
    }

    pub fn take_series(&mut self, series: Series) {
        self.inquiry.series = Arc::new(series);
    }

    pub(super) fn plot(&self) -> Option<Plot> {
        let (graph, end) = (self.inquiry.graph, self.timeline_end());
        graph.is_shown.then(|| Plot {
            series: self.inquiry.series.clone(),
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
