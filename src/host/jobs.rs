//! Work that is done on other threads, and reports back.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;

use super::Host;
use crate::viewer::Viewer;

/// Wakes the front, once that has said how.
#[derive(Clone, Default)]
pub struct Waker(Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>);

impl Waker {
    pub fn set(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.0.get_or_init(|| Box::new(wake));
    }

    pub fn wake(&self) {
        self.0.get().inspect(|wake| wake());
    }
}

pub type Report = Box<dyn FnOnce(&mut Host, &mut Viewer) + Send>;

#[derive(Clone)]
pub struct Post(Sender<Report>, Option<Waker>);

impl Post {
    pub fn send(&self, report: impl FnOnce(&mut Host, &mut Viewer) + Send + 'static) {
        // The desk may have closed.
        self.0.send(Box::new(report)).ok();
        self.1.iter().for_each(Waker::wake);
    }
}

pub struct Jobs {
    post: Post,
    reports: Receiver<Report>,
    /// Each gives the words for how it ended.
    writers: Vec<JoinHandle<String>>,
}

impl Jobs {
    /// With no `waker` nobody is waiting, so jobs are done at once.
    pub fn new(waker: Option<Waker>) -> Jobs {
        let (sender, reports) = mpsc::channel();
        Jobs { post: Post(sender, waker), reports, writers: Vec::new() }
    }

    pub fn waker(&self) -> Option<&Waker> {
        self.post.1.as_ref()
    }

    pub fn start(&self, job: impl FnOnce(&Post) + Send + 'static) {
        let post = self.post.clone();
        if self.waker().is_some() {
            drop(std::thread::spawn(move || job(&post)))
        } else {
            job(&post)
        }
    }

    /// Starts a job that the program must not end without. Its result is shown as a notice.
    pub fn start_writing(&mut self, job: impl FnOnce(&Post) -> String + Send + 'static) {
        let post = self.post.clone();
        self.writers.retain(|writer| !writer.is_finished());
        self.writers.push(std::thread::spawn(move || {
            let outcome = job(&post);
            let news = outcome.clone();
            post.send(move |_, viewer| viewer.notify(&news));
            outcome
        }));
    }

    pub fn is_writing(&self) -> bool {
        self.writers.iter().any(|writer| !writer.is_finished())
    }

    pub fn finish_files(&mut self) -> Vec<String> {
        self.writers.drain(..).filter_map(|writer| writer.join().ok()).collect()
    }

    /// Waits for the latest writer, if jobs are to be done at once.
    pub fn hurry(&mut self) {
        let is_at_once = self.waker().is_none();
        self.writers.pop_if(|_| is_at_once).map(JoinHandle::join);
    }

    pub fn reports(&self) -> Vec<Report> {
        self.reports.try_iter().collect()
    }
}
