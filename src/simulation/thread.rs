//! Runs a simulation on its own thread, so that a slow step never holds up the window.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};

use super::{Request, RequestKey, Simulation, Snapshot};
use crate::engine::{Region, RunControl};

pub struct SimulationThread {
    requests: Sender<(Request, Arc<AtomicBool>)>,
    latest: Option<RequestKey>,
    /// The cancellation flag that every request since the last cancellation shares.
    cancel: Arc<AtomicBool>,
}

impl SimulationThread {
    /// Starts the thread, which calls `deliver` with each snapshot.
    pub fn start(
        mut simulation: Simulation,
        mut deliver: impl FnMut(Snapshot) + Send + 'static,
    ) -> SimulationThread {
        let (requests, queue) = mpsc::channel::<(Request, Arc<AtomicBool>)>();
        std::thread::spawn(move || {
            while let Ok(oldest) = queue.recv() {
                let (request, cancel) = queue.try_iter().last().unwrap_or(oldest);
                if let Some(snapshot) = simulation.answer(&request, RunControl::for_cancel(&cancel))
                {
                    deliver(snapshot);
                }
            }
        });
        SimulationThread { requests, latest: None, cancel: Arc::default() }
    }

    /// Makes [`Self::ask`] send the next request even if it is the same as the last.
    pub fn force_next_request(&mut self) {
        if let Some(latest) = &mut self.latest {
            latest.region = None;
        }
    }

    /// The latest request that was sent.
    pub fn latest(&self) -> Option<RequestKey> {
        self.latest
    }

    /// Sends `request`, unless the latest one differs only in its region, and that covers `needed`.
    /// A reset, or giving up a jump, also cancels the work in progress.
    pub fn ask(&mut self, request: Request, needed: Option<Region>) {
        if let Some(latest @ RequestKey { moment, give_up, region, .. }) = self.latest {
            let starts_giving_up = request.give_up && !give_up;
            let is_covered = region.zip(needed).is_some_and(|(had, needed)| had.covers(needed));
            if moment.resets != request.moment.resets || starts_giving_up {
                std::mem::take(&mut self.cancel).store(true, Ordering::Relaxed);
            } else if is_covered && latest == (RequestKey { region, ..request.key() }) {
                return;
            }
        }
        self.latest = Some(request.key());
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
    use std::time::Duration;

    use super::*;
    use crate::base::geometry::Cell;
    use crate::engine::{EngineChoice, Options};
    use crate::simulation::Moment;

    /// Asks for a generation that is out of reach and then for `next`, and returns the answer.
    fn interrupt(text: &str, choice: EngineChoice, next: Moment, give_up: bool) -> Snapshot {
        let pattern = Arc::new(crate::testing::pattern(text));
        let simulation = Simulation::new(pattern.clone(), Options { choice, ..Options::default() });
        let (sender, snapshots) = mpsc::channel();
        let mut thread =
            SimulationThread::start(simulation.unwrap(), move |done| sender.send(done).unwrap());
        for (moment, give_up) in [(FAR, false), (next, give_up)] {
            thread.ask(
                Request {
                    moment,
                    halt_at_death: true,
                    give_up,
                    ..Request::for_generation(&pattern, 0)
                },
                None,
            );
            std::thread::sleep(Duration::from_millis(50));
        }
        snapshots.recv().unwrap()
    }

    const FAR: Moment =
        Moment { generation: 1 << 50, looped: 0, resets: 0, is_before: false, revision: 0 };

    #[test]
    fn a_reset_interrupts_either_engine() {
        for choice in [EngineChoice::Tiles, EngineChoice::Hashlife] {
            let chaos = "x = 4, y = 3, rule = B2/S\n2o$2bo$bobo!";
            let snapshot =
                interrupt(chaos, choice, Moment { resets: 1, ..Moment::default() }, false);
            assert_eq!((snapshot.moment.generation, snapshot.stats.population), (0, 5));
        }
    }

    #[test]
    fn giving_up_keeps_the_generations_done() {
        let snapshot = interrupt("bo$2bo$3o!", EngineChoice::Tiles, FAR, true);
        let travelled =
            snapshot.stats.live.unwrap().min - Cell::splat(snapshot.moment.generation as i64 / 4);
        assert!(snapshot.moment.generation < FAR.generation && travelled.abs().max_element() <= 1);
    }
}
