//! Runs a simulation on its own thread, so that a slow step never holds up the window.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};

use super::{Moment, Request, Simulation, Snapshot};
use crate::engine::Region;

pub struct SimulationThread {
    requests: Sender<(Request, Arc<AtomicBool>)>,
    latest: Option<(Moment, Option<Region>)>,
    /// Shared by every request since the last cancellation.
    cancel: Arc<AtomicBool>,
}

impl SimulationThread {
    /// `deliver` is called on the new thread with each snapshot.
    pub fn start(
        mut simulation: Simulation,
        mut deliver: impl FnMut(Snapshot) + Send + 'static,
    ) -> SimulationThread {
        let (requests, queue) = mpsc::channel::<(Request, Arc<AtomicBool>)>();
        std::thread::spawn(move || {
            while let Ok(oldest) = queue.recv() {
                let (request, cancel) = queue.try_iter().last().unwrap_or(oldest);
                simulation.answer(&request, &cancel).map(&mut deliver);
            }
        });
        SimulationThread { requests, latest: None, cancel: Arc::default() }
    }

    /// What was last asked for.
    pub fn latest(&self) -> Option<(Moment, Option<Region>)> {
        self.latest
    }

    /// Asks for `request`, unless what was last asked for is of the same moment and covers `needed`.
    pub fn ask(&mut self, request: Request, needed: Option<Region>) {
        if let Some((moment, region)) = self.latest {
            if moment == request.moment
                && region.zip(needed).is_some_and(|(had, needed)| had.covers(needed))
            {
                return;
            }
            if moment.resets != request.moment.resets {
                std::mem::take(&mut self.cancel).store(true, Ordering::Relaxed);
            }
        }
        self.latest = Some((request.moment, request.region));
        // The thread ends only when this sender is dropped.
        self.requests.send((request, self.cancel.clone())).ok();
    }
}

impl Drop for SimulationThread {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reset_interrupts_a_step_that_would_never_end() {
        let glider = Arc::new(crate::testing::pattern("bo$2bo$3o!"));
        let simulation = Simulation::new(glider.clone(), Default::default()).unwrap();
        let (sender, snapshots) = mpsc::channel();
        let mut thread =
            SimulationThread::start(simulation, move |done| sender.send(done).unwrap());
        for (generation, resets) in [(u64::MAX, 0), (4, 1)] {
            let moment = Moment { generation, looped: 0, resets };
            let request =
                Request { pattern: glider.clone(), moment, halt_at_death: true, region: None };
            thread.ask(request, None);
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        let snapshot = snapshots.recv().unwrap();
        assert_eq!(snapshot.moment.generation, 4);
        assert_eq!(snapshot.census.live.unwrap().min, crate::geometry::Cell::ONE);
    }
}
