//! Shows a progress bar during a long run, and lets Ctrl-C stop it.

use std::cell::OnceCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use num_bigint::BigUint;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::Failure;
use crate::engine::RunControl;

/// What shells report for a program ended by Ctrl-C.
pub const INTERRUPTED_STATUS: u8 = 130;

/// A run that is over sooner than this shows no bar.
const QUIET: Duration = Duration::from_millis(300);
const NOTCHES: u64 = 1000;

#[derive(Debug, thiserror::Error)]
#[error("interrupted after {0} {1}s; nothing was written")]
pub struct Interrupted(BigUint, &'static str);

/// The flag that Ctrl-C sets. While it is set, Ctrl-C ends the program at once as usual.
fn ctrl_c() -> std::io::Result<Arc<AtomicBool>> {
    static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    if FLAG.get().is_none() {
        let flag = FLAG.get_or_init(Arc::default);
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_default(signal, flag.clone())?;
            signal_hook::flag::register(signal, flag.clone())?;
        }
    }
    Ok(FLAG.get_or_init(Arc::default).clone())
}

/// Calls `work`, which is to advance by `total` generations.
pub fn with_bar<T>(total: &BigUint, work: impl FnOnce(RunControl<'_>) -> T) -> Result<T, Failure> {
    with_counting_bar(total, "generation", work)
}

/// The same for a count of any `unit`.
pub fn with_counting_bar<T>(
    total: &BigUint,
    unit: &'static str,
    work: impl FnOnce(RunControl<'_>) -> T,
) -> Result<T, Failure> {
    let cancel = ctrl_c()?;
    cancel.store(false, Ordering::Relaxed);
    let (started, bar, done) =
        (Instant::now(), OnceCell::new(), std::cell::Cell::new(BigUint::ZERO));
    let progress = |remaining: &BigUint| {
        let so_far = total - remaining;
        if started.elapsed() > QUIET {
            let bar = bar.get_or_init(new_bar);
            bar.set_message(format!("{unit} {so_far}"));
            bar.set_position((&so_far * NOTCHES / total).try_into().unwrap_or(NOTCHES));
        }
        done.set(so_far);
    };
    let outcome = work(RunControl { cancel: &cancel, progress: &progress });
    bar.get().inspect(|bar| bar.finish_and_clear());
    if cancel.swap(true, Ordering::Relaxed) {
        Err(Interrupted(done.take(), unit).into())
    } else {
        Ok(outcome)
    }
}

/// It draws only if standard error is a terminal.
fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed:>4}  {wide_msg}");
    let bar = ProgressBar::new(NOTCHES)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}
