//! A viewer in real time, with its simulation on another thread, for the window and the terminal.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use crate::engine::{Limit, Region};
use crate::player::Player;
use crate::simulation::{Asked, SimulationThread, Snapshot};
use crate::viewer::Viewer;

/// The share of the view that a raster reaches past each edge, so that the camera can move on while
/// the next one is made.
const MARGIN: f64 = 0.125;

type Waker = Box<dyn Fn() + Send + Sync>;

pub struct Live {
    pub viewer: Viewer,
    simulation: SimulationThread,
    snapshots: Receiver<Snapshot>,
    waker: Arc<OnceLock<Waker>>,
    last_tick: Option<Instant>,
    answered: Option<Asked>,
}

impl Live {
    pub fn new(Player { viewer, simulation }: Player) -> Live {
        let (sender, snapshots) = mpsc::channel();
        let waker = Arc::new(OnceLock::<Waker>::new());
        let shared = waker.clone();
        let simulation = SimulationThread::start(simulation, move |snapshot| {
            if sender.send(snapshot).is_ok() {
                shared.get().inspect(|wake| wake());
            }
        });
        Live { viewer, simulation, snapshots, waker, last_tick: None, answered: None }
    }

    /// Has `wake` called, on the simulation's thread, whenever there is a snapshot to receive.
    pub fn on_snapshot(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.waker.get_or_init(|| Box::new(wake));
    }

    /// Hands the viewer any snapshots that have arrived.
    pub fn receive(&mut self) {
        while let Ok(snapshot) = self.snapshots.try_recv() {
            self.accept(snapshot);
        }
    }

    /// Waits until the viewer has the generation that it wants, and a raster of `region`.
    pub fn wait_for(&mut self, region: Option<Region>) -> Result<(), Limit> {
        self.simulation.ask(self.viewer.request(region), None);
        while self.is_waiting()
            && let Ok(snapshot) = self.snapshots.recv()
        {
            let limit = snapshot.limit;
            self.accept(snapshot);
            limit.map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    fn accept(&mut self, snapshot: Snapshot) {
        self.answered = snapshot.asked;
        self.viewer.accept(snapshot);
    }

    /// Whether a snapshot is still to come.
    pub fn is_waiting(&self) -> bool {
        self.answered != self.simulation.latest()
    }

    /// Brings the viewer up to the present. This must come before any input, or the time spent
    /// at rest would be counted against whatever that input sets moving.
    pub fn tick(&mut self) {
        let now = Instant::now();
        let before = self.last_tick.replace(now).unwrap_or(now);
        self.viewer.tick((now - before).as_secs_f64());
    }

    /// Asks the simulation for what the viewer now needs.
    pub fn ask(&mut self) {
        let mut request = self.viewer.request(Some(self.viewer.region(MARGIN)));
        // Generation 0 is drawn first, so that there is something to see during an opening jump.
        if self.answered.is_none() {
            request.moment = self.viewer.moment();
        }
        self.simulation.ask(request, Some(self.viewer.region(0.0)));
    }
}
