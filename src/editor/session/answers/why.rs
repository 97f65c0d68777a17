//! Asking why the selected list, arrow, card or story came out as it did.

use std::collections::HashMap;
use std::sync::Arc;

use gatewright_model::ListRef;
use gatewright_sim::{Attempt, Effort, Inquiry, MockPayload, Play, Settled, Why};

use crate::editor::background::Latest;
use crate::editor::session::live::{Live, TestInputs, Trials};
use crate::editor::session::run::{Moment, RunView};

/// More answers than are ever on show at once.
const MOST_ANSWERS: usize = 16;

/// The latest answer for each place in the window.
#[derive(Default)]
pub struct WhyAnswers(HashMap<egui::Id, Latest<Question, Option<Arc<Why>>>>);

pub struct Answer {
    pub why: Arc<Why>,
    /// If not, it stands in until the one for the present moment has been found.
    pub is_current: bool,
    pub has_searched: bool,
}

/// Makes an inquiry, which at rest means loading the whole project.
type MakeInquiry = Box<dyn FnOnce() -> Option<Inquiry> + Send>;

/// What is asked about.
#[derive(Clone)]
pub enum Topic {
    List(ListRef),
    /// A visit or hit, with the run to try it in.
    Attempt {
        attempt: Attempt,
        got_through: bool,
        play: Arc<Play>,
        /// Whether it was made on an earlier tick than that of the run.
        is_past: bool,
    },
}

/// Everything that an answer depends on.
#[derive(Clone, PartialEq)]
struct Question {
    list: Option<ListRef>,
    attempt: Option<Attempt>,
    /// The address of its run, which stands for the settings of a dry run, and how it went.
    story: Option<(usize, bool)>,
    inputs: Option<TestInputs>,
    settled: Option<Settled>,
    moment: Moment,
    target: Option<String>,
    payload: Option<MockPayload>,
    searches: bool,
}

impl WhyAnswers {
    /// The answer for one place in the window, worked out in the background after each change.
    /// Suggestions are left out unless it `searches`.
    pub fn ask(
        &mut self,
        ui: &egui::Ui,
        run: RunView,
        live: &Live,
        trials: &Trials,
        topic: &Topic,
        searches: bool,
    ) -> Option<Answer> {
        let (list, attempt, story) = match topic {
            Topic::List(list) => (Some(list), None, None),
            Topic::Attempt { attempt, got_through, play, .. } => {
                (None, Some(attempt.clone()), Some((Arc::as_ptr(play).addr(), *got_through)))
            }
        };
        let asked = Question {
            payload: list.and_then(ListRef::name).and_then(|name| live.setup(name).payload),
            inputs: list.and_then(|list| trials.inputs_for(run, &list.asset())),
            settled: list.and_then(|list| run.settled(list)),
            list: list.cloned(),
            attempt,
            story,
            moment: run.moment(),
            target: live.evaluation().and_then(|it| it.target.clone()),
            searches,
        };
        if self.0.len() >= MOST_ANSWERS {
            self.0.retain(|id, _| *id == ui.scope_id());
        }
        let known = self.0.entry(ui.scope_id()).or_default().ask(ui.ctx(), &asked, || {
            let make = inquiry(run, live, topic, &asked);
            let effort = if searches { Effort::QUICK } else { Effort::NONE };
            move || make?()?.why(effort).map(Arc::new)
        });
        // An older answer may stand in, but not one that the result above it would contradict.
        let (known, why) = known.filter(|(it, _)| {
            (&it.list, &it.attempt, &it.settled) == (&asked.list, &asked.attempt, &asked.settled)
        })?;
        Some(Answer {
            why: why.clone()?,
            is_current: *known == asked,
            has_searched: known.searches,
        })
    }
}

fn inquiry(run: RunView, live: &Live, topic: &Topic, asked: &Question) -> Option<MakeInquiry> {
    let inquiry = match topic.clone() {
        Topic::Attempt { attempt, got_through, play, .. } => {
            Inquiry::Attempt { play, attempt, got_through }
        }
        Topic::List(list) if list.name().is_none() => {
            return inner_inquiry(run, &list, asked.inputs.clone());
        }
        Topic::List(list) => Inquiry::List {
            preview: Box::new(live.evaluation()?.preview.clone()),
            project: run.doc.project(),
            list: run.list_as_played(&list).name()?.to_owned(),
            target: asked.target.clone(),
            payload: asked.payload.clone(),
            seed: run.playback.seed,
        },
    };
    Some(Box::new(|| Some(inquiry)))
}

fn inner_inquiry(run: RunView, list: &ListRef, inputs: Option<TestInputs>) -> Option<MakeInquiry> {
    let (asset, site) = run.place_in_run(list)?;
    let object = run.watched_as_played(&list.asset());
    let (project, catalog, compiled) = (run.doc.project(), run.doc.catalog(), run.doc.compiled());
    let (running, setup) = (run.playback.as_played().cloned(), run.free_setup());
    Some(Box::new(move || {
        // The whole scene, since everything in it acts while a copy plays on.
        let at_rest = || {
            let (export, scene) = (compiled.play_export(), setup.scene.as_deref());
            match object {
                Some(_) => Play::new(&export, &project, &catalog, setup),
                None => Play::at_rest_in(&export, &project, &catalog, scene, &asset, None),
            }
        };
        let mut play = running.or_else(|| at_rest().ok().map(Arc::new))?;
        if let Some(inputs) = inputs {
            play = inputs.applied_to(play);
        }
        Some(Inquiry::Site { play, object: object.unwrap_or_default(), asset, site })
    }))
}
