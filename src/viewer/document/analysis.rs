//! What is known of a document's pattern: what Identify found, the spaceship that the camera
//! follows, and the population graph. The host does the work, on other threads.

use std::sync::Arc;

use crate::analysis::{Cycle, Identity, Series, track_words};
use crate::script::{Graph, Settings};
use crate::viewer::action::{Action, AnalysisAction};
use crate::viewer::effect::Effect;
use crate::viewer::outbox::Outbox;
use crate::viewer::ui::notice::{on_or_off, toggle};
use crate::viewer::ui::{PanelKind, UiMessage};

/// What the rest of the document has to do after a change in its analysis.
pub enum FollowUp {
    /// Fetch the cells on show, and have the host identify them.
    StartSearch,
    /// Stop waiting for those cells.
    CancelSearch,
    Follow(Cycle),
    StopFollowing,
}

/// A search that is under way.
#[derive(Clone, Copy, Debug)]
struct Search {
    /// Whether to follow whatever spaceship it finds.
    will_follow: bool,
}

#[derive(Clone, Debug)]
pub struct Analysis {
    identity: Option<Identity>,
    search: Option<Search>,
    /// The generation that was last handed to a search.
    searched_generation: u128,
    /// A spaceship to follow as soon as the generation in which it has formed is shown.
    awaited: Option<Cycle>,
    followed: Option<Cycle>,
    graph: Graph,
    series: Arc<Series>,
}

impl Analysis {
    pub fn new(settings: &Settings) -> Analysis {
        let is_shown = settings.graph.is_shown && !settings.graph.is_forbidden;
        Analysis {
            identity: None,
            search: None,
            searched_generation: 0,
            awaited: None,
            followed: None,
            graph: Graph { is_shown, ..settings.graph },
            series: Arc::default(),
        }
    }

    /// What the last search found, unless the cells have been changed since.
    pub fn identity(&self) -> Option<&Identity> {
        self.identity.as_ref()
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// The spaceship that the camera follows.
    pub fn followed(&self) -> Option<&Cycle> {
        self.followed.as_ref()
    }

    pub fn graph(&self) -> Graph {
        self.graph
    }

    pub fn series(&self) -> &Arc<Series> {
        &self.series
    }

    pub fn act(&mut self, action: AnalysisAction, out: &mut Outbox) -> Option<FollowUp> {
        let found = self.identity.as_ref().and_then(Identity::spaceship);
        let ship = found.or(self.followed.as_ref()).cloned();
        let identify_key = out.key_for(Action::Analysis(AnalysisAction::Identify));
        match action {
            AnalysisAction::Identify if self.is_searching() => {
                out.acknowledge("Identify cancelled");
                return self.cancel_search(out);
            }
            AnalysisAction::Identify => return self.start_search(false, out),
            AnalysisAction::ShowIdentity if self.identity.is_none() => {
                out.acknowledge(format!("{identify_key} identifies the pattern"));
            }
            AnalysisAction::ShowIdentity => out.send(UiMessage::TogglePanel(PanelKind::Identity)),
            AnalysisAction::ToggleFollowing if self.followed.is_some() => {
                out.acknowledge(on_or_off("Following", false));
                return self.stop_following();
            }
            AnalysisAction::ToggleFollowing => {
                return ship.map(FollowUp::Follow).or_else(|| self.start_search(true, out));
            }
            AnalysisAction::CopyTracking => match ship {
                Some(ship) => {
                    let line = format!("#C [[ {} ]]\n", track_words(&ship, true));
                    out.request(Effect::CopyText(line, "the script"));
                }
                None => out
                    .acknowledge(format!("No spaceship has been identified; press {identify_key}")),
            },
            _ if self.graph.is_forbidden => out.acknowledge("The script has NOGRAPH"),
            AnalysisAction::ToggleGraph => self.graph.is_shown = !self.graph.is_shown,
            AnalysisAction::TogglePoints => {
                out.acknowledge(toggle(&mut self.graph.has_points, "Graph points"));
            }
            AnalysisAction::AddOpacity(more) => {
                // Rounding keeps repeated presses from drifting off the hundredths.
                let opacity = ((self.graph.opacity + more) * 100.0).round() / 100.0;
                self.graph.opacity = opacity.clamp(0.0, 1.0);
                out.acknowledge(format!("Graph opacity {}", self.graph.opacity));
            }
        }
        None
    }

    fn start_search(&mut self, will_follow: bool, out: &mut Outbox) -> Option<FollowUp> {
        out.open_panel(PanelKind::Identity);
        self.search.replace(Search { will_follow }).is_none().then_some(FollowUp::StartSearch)
    }

    /// Notes which generation's cells the search has been given.
    pub fn note_searched(&mut self, generation: u128) {
        self.searched_generation = generation;
    }

    pub fn cancel_search(&mut self, out: &mut Outbox) -> Option<FollowUp> {
        self.search.take()?;
        out.request(Effect::CancelSearch);
        out.close_panel(PanelKind::Identity);
        Some(FollowUp::CancelSearch)
    }

    /// Takes the result of the search, or the reason why it failed.
    pub fn finish_search(
        &mut self,
        found: Result<Identity, String>,
        out: &mut Outbox,
    ) -> Option<FollowUp> {
        let search = self.search?;
        match found {
            Ok(identity) => {
                self.search = None;
                let ship = self.identity.insert(identity).spaceship();
                ship.filter(|_| search.will_follow).cloned().map(FollowUp::Follow)
            }
            Err(reason) => {
                out.notify(format!("Cannot identify it: {reason}"));
                self.cancel_search(out)
            }
        }
    }

    /// Forgets all that was found, because the cells have been changed.
    pub fn forget(&mut self, out: &mut Outbox) -> [Option<FollowUp>; 2] {
        self.identity = None;
        self.awaited = None;
        out.close_panel(PanelKind::Identity);
        [self.cancel_search(out), self.stop_following()]
    }

    /// If `ship` has not yet formed in generation `shown`, keeps it for later and returns the
    /// generation in which it has.
    pub fn await_forming(&mut self, ship: &Cycle, shown: u128) -> Option<u128> {
        let formed = self.searched_generation.saturating_add(ship.settles.into());
        let is_forming = ship.settles > 0 && shown < formed;
        self.awaited = is_forming.then(|| ship.clone());
        is_forming.then_some(formed)
    }

    /// Takes up again a spaceship that was still forming.
    pub fn resume_following(&mut self) -> Option<FollowUp> {
        self.awaited.take().map(FollowUp::Follow)
    }

    pub fn start_following(&mut self, ship: Cycle, out: &mut Outbox) {
        self.followed = Some(ship);
        out.open_panel(PanelKind::Identity);
    }

    fn stop_following(&mut self) -> Option<FollowUp> {
        self.followed.take().map(|_| FollowUp::StopFollowing)
    }

    pub fn set_series(&mut self, series: Series) {
        self.series = Arc::new(series);
    }
}
