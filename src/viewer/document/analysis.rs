//! What is known of a document's pattern: what Identify found, the spaceship that the camera
//! follows, and the population graph. The host does the work, on other threads.

use std::sync::Arc;

use super::memory::MemoryBudget;
use super::navigator::Navigator;
use super::sync::PendingCellOp;
use crate::analysis::{Cycle, Identity, Series, track_command};
use crate::pattern::Pattern;
use crate::script::{Graph, Settings};
use crate::viewer::action::{Action, AnalysisAction};
use crate::viewer::effect::Effect;
use crate::viewer::outbox::Outbox;
use crate::viewer::ui::notice::{on_or_off, toggle};
use crate::viewer::ui::{PanelKind, UiMessage};

/// A search that is under way.
#[derive(Clone, Copy, Debug)]
struct Search {
    /// Whether to follow whatever spaceship it finds.
    will_follow: bool,
    /// The memory that it has been given.
    bytes: u64,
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

    pub fn act(&mut self, action: AnalysisAction, navigator: &mut Navigator<'_>, out: &mut Outbox) {
        let found = self.identity.as_ref().and_then(Identity::spaceship);
        let ship = found.or(self.followed.as_ref()).cloned();
        let identify_key = out.key_for(Action::Analysis(AnalysisAction::Identify));
        match action {
            AnalysisAction::Identify if self.is_searching() => {
                out.acknowledge("Identify cancelled");
                self.cancel_search(navigator, out);
            }
            AnalysisAction::Identify => self.start_search(false, navigator, out),
            AnalysisAction::ShowIdentity if self.identity.is_none() => {
                out.acknowledge(format!("{identify_key} identifies the pattern"));
            }
            AnalysisAction::ShowIdentity => out.send(UiMessage::TogglePanel(PanelKind::Identity)),
            AnalysisAction::ToggleFollowing if self.followed.is_some() => {
                out.acknowledge(on_or_off("Following", false));
                self.stop_following(navigator);
            }
            AnalysisAction::ToggleFollowing => match ship {
                Some(ship) => self.follow(ship, navigator, out),
                None => self.start_search(true, navigator, out),
            },
            AnalysisAction::CopyTracking => match ship {
                Some(ship) => {
                    let line = format!("#C [[ {} ]]\n", track_command(&ship, true));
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
    }

    fn start_search(&mut self, will_follow: bool, navigator: &mut Navigator<'_>, out: &mut Outbox) {
        out.open_panel(PanelKind::Identity);
        if self.search.replace(Search { will_follow, bytes: 0 }).is_none() {
            navigator.queue_op(PendingCellOp::Identify);
        }
    }

    /// Has the host identify `pattern`, which is the document's at `generation`.
    pub fn request_search(
        &mut self,
        pattern: Box<Pattern>,
        generation: u128,
        budget: MemoryBudget,
        out: &mut Outbox,
    ) {
        self.searched_generation = generation;
        let free = budget.free().saturating_sub(pattern.cells.bytes());
        // An open graph keeps what it has, and half of the rest to grow in.
        let max_memory =
            if self.graph.is_shown { free.saturating_sub(self.series.bytes) / 2 } else { free };
        if let Some(search) = &mut self.search {
            search.bytes = max_memory;
        }
        out.request(Effect::Identify { pattern, max_memory });
    }

    /// The memory that a search which is under way has been given.
    pub fn search_bytes(&self) -> u64 {
        self.search.map_or(0, |search| search.bytes)
    }

    pub fn cancel_search(&mut self, navigator: &mut Navigator<'_>, out: &mut Outbox) {
        if self.search.take().is_some() {
            navigator.drop_ops(|op| matches!(op, PendingCellOp::Identify));
            out.request(Effect::CancelSearch);
            out.close_panel(PanelKind::Identity);
        }
    }

    /// Takes the result of the search, or the reason why it failed.
    pub fn finish_search(
        &mut self,
        found: Result<Identity, String>,
        navigator: &mut Navigator<'_>,
        out: &mut Outbox,
    ) {
        let Some(search) = self.search else { return };
        match found {
            Ok(identity) => {
                self.search = None;
                let ship = self.identity.insert(identity).spaceship();
                if let Some(ship) = ship.filter(|_| search.will_follow).cloned() {
                    self.follow(ship, navigator, out);
                }
            }
            Err(reason) => {
                out.notify(format!("Cannot identify it: {reason}"));
                self.cancel_search(navigator, out);
            }
        }
    }

    /// Forgets all that was found, because the cells have been changed.
    pub fn forget(&mut self, navigator: &mut Navigator<'_>, out: &mut Outbox) {
        self.identity = None;
        self.awaited = None;
        self.cancel_search(navigator, out);
        self.stop_following(navigator);
        out.close_panel(PanelKind::Identity);
    }

    /// Has the camera follow `ship`. If that is still forming, playback first jumps to where it has.
    fn follow(&mut self, ship: Cycle, navigator: &mut Navigator<'_>, out: &mut Outbox) {
        let shown = navigator.timeline().shown();
        let formed = self.searched_generation.saturating_add(ship.settles.into());
        if ship.settles > 0 && shown.moment.generation < formed {
            self.awaited = Some(ship);
            navigator.jump_to(formed);
        } else if let Some(cells) = shown.stats.live {
            navigator.start_tracking(cells, ship.velocity());
            self.followed = Some(ship);
            out.open_panel(PanelKind::Identity);
        }
    }

    /// Takes up again a spaceship that was still forming, now that the jump is over.
    pub fn resume_following(&mut self, navigator: &mut Navigator<'_>, out: &mut Outbox) {
        if let Some(ship) = self.awaited.take() {
            self.follow(ship, navigator, out);
        }
    }

    fn stop_following(&mut self, navigator: &mut Navigator<'_>) {
        if self.followed.take().is_some() {
            navigator.stop_tracking();
        }
    }

    pub fn set_series(&mut self, series: Series, out: &mut Outbox) {
        if let Some(limit) = series.limit.filter(|_| self.series.limit.is_none()) {
            out.notify(format!("The graph can go no further: with its own copy, {limit}"));
        }
        self.series = Arc::new(series);
    }
}
