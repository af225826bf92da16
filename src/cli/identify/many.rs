//! Identifies many patterns at once, and prints a line for each in the order given.
//!
//! One thread reads the files, and each of the others searches one pattern at a time. They are not
//! rayon's threads, since the engine waits on rayon's pool, and a waiting thread would take up
//! another pattern while its own time ran out. They write nothing, so after Ctrl-C or a closed pipe
//! the program ends without waiting for them.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SendError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::Search;
use super::lines::Format;
use crate::analysis::Identity;
use crate::base::diagnostic::Diagnostic;
use crate::cli::progress::{self, Bar};
use crate::cli::{Outcome, report, sanitized_stdout, warn};
use crate::engine::RunControl;
use crate::pattern::{Loaded, Overrides, file};
use crate::player::{Setup, limit_error};
use crate::rule::Tiling;

/// How often the printing thread looks for Ctrl-C while it waits.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// A pattern that has been read, with its place in the order.
struct Job {
    index: usize,
    file: String,
    opened: Result<Loaded, Diagnostic>,
}

/// What is to be printed for one pattern.
struct Answer {
    index: usize,
    line: String,
    warnings: Vec<Diagnostic>,
    error: Option<Diagnostic>,
}

/// Identifies the patterns in `paths`, of which there are `count`.
pub fn identify(
    paths: Vec<PathBuf>,
    count: usize,
    format: Format,
    mut setup: Setup,
    search: Search,
) -> Outcome {
    let workers = rayon::current_num_threads().min(count);
    setup.engine.max_memory /= workers as u64;
    // The channel holds nothing, so only one pattern waits in memory for a free thread.
    let (job_sender, jobs) = mpsc::sync_channel(0);
    let (answer_sender, answers) = mpsc::channel();
    let overrides = setup.overrides.clone();
    let mut threads = vec![thread::spawn(move || read(&paths, &overrides, &job_sender))];
    let worker = Arc::new(Worker { jobs: Mutex::new(jobs), answer_sender, format, setup, search });
    for worker in std::iter::repeat_n(worker, workers) {
        threads.push(thread::spawn(move || worker.run()));
    }

    let passed = progress::with_list_bar(&count.into(), "pattern", |control, bar| {
        print(&answers, count, format, control, bar)
    })??;
    for thread in threads {
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    }
    Ok(passed)
}

fn read(paths: &[PathBuf], overrides: &Overrides, jobs: &SyncSender<Job>) {
    let mut next_index = 0;
    let mut send = |file: &str, opened| -> Result<(), SendError<()>> {
        let job = Job { index: next_index, file: file.to_owned(), opened };
        next_index += 1;
        jobs.send(job).map_err(|_| SendError(()))
    };
    // Sending fails only when no thread is left to search, and then there is no more to do.
    paths.iter().try_for_each(|path| file::open_each(path, overrides, &mut send)).ok();
}

/// What the searching threads share.
struct Worker {
    jobs: Mutex<Receiver<Job>>,
    answer_sender: Sender<Answer>,
    format: Format,
    setup: Setup,
    search: Search,
}

impl Worker {
    fn run(&self) {
        while let Some(Job { index, file, opened }) = self.next_job() {
            let mut warnings = Vec::new();
            let found = opened.and_then(|loaded| self.identify(loaded, &mut warnings));
            let line = match &found {
                Ok((identity, tiling)) => self.format.line(&file, identity, *tiling),
                Err(error) => self.format.failure(&file, error),
            };
            let answer = Answer { index, line, warnings, error: found.err() };
            if self.answer_sender.send(answer).is_err() {
                return;
            }
        }
    }

    fn next_job(&self) -> Option<Job> {
        self.jobs.lock().ok()?.recv().ok()
    }

    fn identify(
        &self,
        loaded: Loaded,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<(Identity, Tiling), Diagnostic> {
        let (Loaded { mut pattern, file, warnings: of_file }, script) =
            self.setup.apply_script(loaded)?;
        warnings.extend(of_file.into_iter().chain(script.diagnostics));
        let options = self.setup.engine;
        let advanced = self.search.advance(&mut pattern, options, RunControl::uncancellable());
        let found = advanced.and_then(|()| self.search.identify(&pattern, options));
        Ok((found.map_err(|limit| limit_error(limit, &file))?, pattern.rule.tiling()))
    }
}

/// Prints the answers in order as they arrive, and returns whether none was an error.
fn print(
    answers: &Receiver<Answer>,
    count: usize,
    format: Format,
    control: RunControl<'_>,
    bar: &Bar,
) -> Outcome {
    let mut out = sanitized_stdout::unbuffered();
    out.write_all(format.header().as_bytes())?;
    let mut waiting = BTreeMap::new();
    let mut printed = 0;
    let mut passed = true;
    while !control.cancel.load(Ordering::Relaxed) {
        match answers.recv_timeout(POLL_INTERVAL) {
            Ok(answer) => waiting.extend([(answer.index, answer)]),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        while let Some(answer) = waiting.remove(&printed) {
            bar.hidden_during(|| {
                warn(&answer.warnings);
                answer.error.iter().for_each(report);
                out.write_all(answer.line.as_bytes())
            })?;
            passed &= answer.error.is_none();
            printed += 1;
        }
        (control.progress)(&count.saturating_sub(printed).into());
    }
    Ok(passed)
}
