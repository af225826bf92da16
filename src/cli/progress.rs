//! Shows a progress bar during a long run, and lets Ctrl-C stop it.

use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use num_bigint::BigUint;
use signal_hook::consts::SIGINT;

use super::Failure;
use crate::engine::Watch;

/// What shells report for a program ended by Ctrl-C.
pub const INTERRUPTED_STATUS: u8 = 130;

/// A run that is over sooner than this shows no bar.
const QUIET: Duration = Duration::from_millis(300);
const NOTCHES: u64 = 1000;

#[derive(Debug, thiserror::Error)]
#[error("interrupted after {0} generations; nothing was written")]
pub struct Interrupted(BigUint);

/// Calls `work`, which is to advance by `total` generations.
pub fn watch<T>(total: &BigUint, work: impl FnOnce(Watch<'_>) -> T) -> Result<T, Failure> {
    // Once the flag is set, Ctrl-C ends the program at once as usual.
    let cancel = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register_conditional_default(SIGINT, cancel.clone())?;
    signal_hook::flag::register(SIGINT, cancel.clone())?;

    let (started, bar, done) =
        (Instant::now(), OnceCell::new(), std::cell::Cell::new(BigUint::ZERO));
    let progress = |remaining: &BigUint| {
        let so_far = total - remaining;
        if started.elapsed() > QUIET {
            let bar = bar.get_or_init(new_bar);
            bar.set_message(so_far.to_string());
            bar.set_position((&so_far * NOTCHES / total).try_into().unwrap_or(NOTCHES));
        }
        done.set(so_far);
    };
    let outcome = work(Watch { cancel: &cancel, progress: &progress });
    bar.get().inspect(|bar| bar.finish_and_clear());
    if cancel.swap(true, Ordering::Relaxed) {
        Err(Interrupted(done.take()).into())
    } else {
        Ok(outcome)
    }
}

/// It draws only if standard error is a terminal.
fn new_bar() -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed:>4}  generation {wide_msg}");
    let bar = ProgressBar::new(NOTCHES)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}
