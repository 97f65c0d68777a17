//! Analyses the open project after each edit, on a thread so that no frame waits for it.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use gatewright_analysis::Analyser;
use gatewright_catalog::Catalog;
use gatewright_compiler::Compiled;
use gatewright_model::{Project, Revision};

use super::session::Session;
use super::session::warnings::Warnings;

#[derive(Default)]
pub(super) struct Analyst {
    /// The session and the revision that were last handed in.
    asked: Option<(Revision, Revision)>,
    worker: Option<Worker>,
    /// It does the work within the frame while there is no worker.
    analyser: Analyser,
}

struct Worker {
    jobs: Sender<Job>,
    answers: Receiver<(Revision, Warnings)>,
}

struct Job {
    session: Revision,
    project: Arc<Project>,
    catalog: Arc<Catalog>,
    compiled: Arc<Compiled>,
}

impl Job {
    fn run(&self, analyser: &mut Analyser) -> Warnings {
        Warnings::new(analyser.analyse(&self.project, &self.catalog, &self.compiled))
    }
}

impl Analyst {
    pub fn start_thread(&mut self, ctx: egui::Context) {
        let ((jobs, inbox), (outbox, answers)) = (channel::<Job>(), channel());
        let work = move || {
            let mut analyser = Analyser::default();
            while let Ok(job) = inbox.recv() {
                // Of the edits made meanwhile, only the last matters.
                let job = inbox.try_iter().last().unwrap_or(job);
                if outbox.send((job.session, job.run(&mut analyser))).is_ok() {
                    ctx.request_repaint();
                }
            }
        };
        let thread = std::thread::Builder::new().name("analysis".to_owned()).spawn(work);
        self.worker = thread.ok().map(|_| Worker { jobs, answers });
    }

    /// Hands in the project if it has changed, and takes over what has been found.
    pub fn tend(&mut self, session: &mut Session, ctx: &egui::Context) {
        let now = (session.identity, session.document().revision());
        let mut found = None;
        if self.asked.replace(now) != Some(now) {
            let (project, catalog, compiled) =
                (session.project(), session.catalog(), session.compiled());
            let job = Job { session: session.identity, project, catalog, compiled };
            match &self.worker {
                Some(worker) => drop(worker.jobs.send(job)),
                None => found = Some(job.run(&mut self.analyser)),
            }
        }
        let answers = self.worker.iter().flat_map(|worker| worker.answers.try_iter());
        let latest = answers.filter(|(of, _)| *of == session.identity).last();
        if let Some(warnings) = found.or(latest.map(|(_, warnings)| warnings)) {
            session.warnings = Arc::new(warnings);
            ctx.request_repaint();
        }
    }
}
