//! Identifies and graphs the pattern without holding up the viewer.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::Host;
use crate::analysis::{self, DEFAULT_TIME_LIMIT, SearchLimits};
use crate::engine::RunControl;
use crate::pattern::Pattern;
use crate::viewer::Viewer;

/// The graph is drawn again after this much work on it.
const GRAPH_SLICE: Duration = Duration::from_millis(50);
/// With no clock, patience is counted in cells, so that a test's verdict is always the same.
const CELLS_WITHOUT_A_CLOCK: u128 = 100_000_000;

impl Host {
    pub(super) fn identify(&mut self, pattern: Pattern) {
        self.cancel_search();
        let (cancel, options) = (self.search.clone(), self.setup.engine);
        let deadline = self.jobs.waker().map(|_| Instant::now() + DEFAULT_TIME_LIMIT);
        let cells = if deadline.is_some() { u128::MAX } else { CELLS_WITHOUT_A_CLOCK };
        self.jobs.start(move |post| {
            let found = analysis::identify(
                &pattern,
                options,
                SearchLimits { deadline, cells, control: RunControl::for_cancel(&cancel) },
            );
            post.send(move |_, viewer| {
                if !cancel.load(Ordering::Relaxed) {
                    viewer.take_identity(found.map_err(|limit| limit.to_string()));
                }
            });
        });
    }

    pub(super) fn cancel_search(&mut self) {
        std::mem::take(&mut self.search).store(true, Ordering::Relaxed);
    }

    pub(super) fn follow_with_graph(&mut self, viewer: &mut Viewer) {
        let request = viewer.graph_request();
        if let Some((pattern, cancel)) = &self.graphing {
            let is_wanted = request.is_some_and(|request| Arc::ptr_eq(pattern, &request.pattern));
            return cancel.store(!is_wanted || cancel.load(Ordering::Relaxed), Ordering::Relaxed);
        }
        let Some(request) = request else { return };
        let Some(mut grapher) = self.grapher.take_if(|grapher| !grapher.aim_at(&request)) else {
            return;
        };
        let (cancel, deadline) = (
            Arc::new(AtomicBool::new(false)),
            self.jobs.waker().map(|_| Instant::now() + GRAPH_SLICE),
        );
        self.graphing = Some((request.pattern.clone(), cancel.clone()));
        self.jobs.start(move |post| {
            grapher.extend(&request, deadline, RunControl::for_cancel(&cancel));
            post.send(move |host, viewer| {
                if viewer
                    .graph_request()
                    .is_some_and(|wanted| Arc::ptr_eq(&wanted.pattern, &request.pattern))
                {
                    viewer.take_series(grapher.series.clone());
                } else {
                    *grapher = analysis::Grapher::new(host.setup.engine);
                }
                (host.grapher, host.graphing) = (Some(grapher), None);
            });
        });
    }
}
