//! Reads the terminal's keys and mouse events on a thread of their own.
//!
//! When the terminal has gone, crossterm retries its failing read for ever. On the main thread,
//! that would keep the viewer from saving its edits and ending.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Instant;

use crossterm::event::{self, Event};

use super::MAX_WAIT;

pub struct Events {
    queue: Receiver<io::Result<Event>>,
    /// Tells the thread to stop reading, so that what is typed later is left for the shell.
    stop: Arc<AtomicBool>,
}

impl Events {
    pub fn start() -> Events {
        let (sender, queue) = mpsc::channel();
        let stop = Arc::new(AtomicBool::new(false));
        let should_stop = stop.clone();
        std::thread::spawn(move || {
            while !should_stop.load(Ordering::Relaxed) {
                let event = match event::poll(MAX_WAIT) {
                    Ok(false) => continue,
                    ready => ready.and_then(|_| event::read()),
                };
                // Sending fails only once `Events` has been dropped, and that also ends the loop.
                sender.send(event).ok();
            }
        });
        Events { queue, stop }
    }

    /// The next event, or `None` if there is none by `deadline`.
    pub fn next_before(&self, deadline: Instant) -> io::Result<Option<Event>> {
        match self.queue.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(event) => event.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(io::Error::other("keys cannot be read")),
        }
    }
}

impl Drop for Events {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
