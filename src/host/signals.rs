//! Catches the signals that ask the program to end, so that it can save unsaved edits first.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::{SIGINT, TERM_SIGNALS};
use signal_hook::flag;

use super::Waker;

/// Remembers the first signal that asked the program to end.
///
/// Later signals are ignored, because a closing terminal or session often sends several. The
/// exception is a second Ctrl-C, which ends the program at once.
#[derive(Clone, Default)]
pub struct Signals {
    /// The signals that have a handler. There are none until [`Signals::catch`] is called.
    caught: Vec<c_int>,
    first: Arc<OnceLock<c_int>>,
}

impl Signals {
    /// Installs the handlers. `waker` is woken when the first signal arrives.
    pub fn catch(&mut self, waker: Waker) -> io::Result<()> {
        self.caught = TERM_SIGNALS.iter().copied().chain(hangup_signal()).collect();
        // Handlers run in the order of their registration, so the first Ctrl-C only sets the flag.
        let was_interrupted = Arc::new(AtomicBool::new(false));
        flag::register_conditional_default(SIGINT, was_interrupted.clone())?;
        flag::register(SIGINT, was_interrupted)?;

        let wait = listen(&self.caught)?;
        let first = self.first.clone();
        std::thread::spawn(move || {
            first.get_or_init(wait);
            waker.wake();
        });
        Ok(())
    }

    /// Whether a signal has asked the program to end.
    pub fn has_arrived(&self) -> bool {
        self.first.get().is_some()
    }

    /// Blocks until a signal has asked the program to end.
    pub fn wait(&self) {
        self.first.wait();
    }

    /// Whether the first signal was SIGHUP, which says that the terminal has gone.
    pub fn is_hangup(&self) -> bool {
        self.first.get().is_some_and(|signal| !TERM_SIGNALS.contains(signal))
    }

    /// Sets `cancel` when a signal arrives, or now if one has arrived already.
    pub fn cancel_on_arrival(&self, cancel: &Arc<AtomicBool>) -> io::Result<()> {
        for &signal in &self.caught {
            flag::register(signal, cancel.clone())?;
        }
        cancel.fetch_or(self.has_arrived(), Ordering::Relaxed);
        Ok(())
    }

    /// Ends the process as the first signal would have done with no handler, so that the parent
    /// process sees the usual exit status. It returns only if no signal has arrived.
    pub fn end_process(&self) -> io::Result<()> {
        match self.first.get() {
            Some(&signal) => signal_hook::low_level::emulate_default_handler(signal),
            None => Ok(()),
        }
    }
}

/// SIGHUP, unless the program was started with that signal ignored, as `nohup` does. Only Linux
/// can report this to safe code.
#[cfg(unix)]
fn hangup_signal() -> Option<c_int> {
    use signal_hook::consts::SIGHUP;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0);
    (ignored & (1 << (SIGHUP - 1)) == 0).then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hangup_signal() -> Option<c_int> {
    None
}

/// Starts catching `signals`, and returns a function that blocks until one of them has arrived.
#[cfg(unix)]
fn listen(signals: &[c_int]) -> io::Result<impl FnOnce() -> c_int + use<>> {
    let mut arrivals = signal_hook::iterator::Signals::new(signals)?;
    // Dropping `arrivals` does not restore the default actions, so later signals stay harmless.
    Ok(move || arrivals.forever().next().expect("nothing closes the iterator"))
}

/// Windows has no way to block on a signal, so the function that is returned polls for one.
#[cfg(not(unix))]
fn listen(signals: &[c_int]) -> io::Result<impl FnOnce() -> c_int + use<>> {
    let arrived = Arc::new(std::sync::atomic::AtomicUsize::new(0));
    for &signal in signals {
        flag::register_usize(signal, arrived.clone(), signal as usize)?;
    }
    Ok(move || {
        while arrived.load(Ordering::Relaxed) == 0 {
            std::thread::sleep(std::time::Duration::from_millis(250));
        }
        arrived.load(Ordering::Relaxed) as c_int
    })
}
