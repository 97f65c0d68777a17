//! Asking why the selected list, arrow, card or story came out as it did, and applying an answer.

use std::collections::HashMap;
use std::sync::Arc;

use gatewright_model::{ListRef, Revision};
use gatewright_sim::{Attempt, Effort, Inquiry, MockPayload, Play, Suggestion, Why};

use super::Session;

/// More answers than are ever on show at once.
const MOST_ANSWERS: usize = 16;

#[derive(Default)]
pub struct Answers(HashMap<egui::Id, Answer>);

struct Answer {
    asked: Asked,
    why: Option<Arc<Why>>,
}

/// What is asked about.
#[derive(Clone)]
pub enum Topic {
    List(ListRef),
    /// A visit or hit, with the run to try it in.
    Attempt(Attempt, Arc<Play>),
}

/// Everything that an answer depends on.
#[derive(PartialEq)]
struct Asked {
    list: Option<ListRef>,
    /// With the address of its run, which stands for the settings of a foresight.
    attempt: Option<(Attempt, usize)>,
    revision: Revision,
    run_changes: u64,
    scene: Option<String>,
    watched: Option<String>,
    target: Option<String>,
    payload: Option<MockPayload>,
    seed: u64,
    searches: bool,
}

impl Session {
    /// The answer for one place in the window, worked out anew only after a change. Suggestions
    /// are left out unless it `searches`.
    pub fn why(&mut self, place: egui::Id, topic: &Topic, searches: bool) -> Option<Arc<Why>> {
        let asked = self.asked(topic, searches);
        if let Some(known) = self.answers.0.get(&place).filter(|it| it.asked == asked) {
            return known.why.clone();
        }
        let effort = if searches { Effort::QUICK } else { Effort::NONE };
        let why = self.inquiry(topic, &asked).and_then(|it| it.why(effort)).map(Arc::new);
        if self.answers.0.len() >= MOST_ANSWERS {
            self.answers.0.clear();
        }
        self.answers.0.insert(place, Answer { asked, why: why.clone() });
        why
    }

    fn asked(&mut self, topic: &Topic, searches: bool) -> Asked {
        let (list, attempt) = match topic {
            Topic::List(list) => (Some(list.clone()), None),
            Topic::Attempt(it, play) => (None, Some((it.clone(), Arc::as_ptr(play).addr()))),
        };
        let name = list.as_ref().and_then(ListRef::name);
        Asked {
            payload: name.and_then(|name| self.live.setup(name).payload.clone()),
            list,
            attempt,
            revision: self.document.revision(),
            run_changes: self.playback.changes,
            scene: self.view.scene.clone(),
            watched: self.watching.chosen.clone(),
            target: self.live.evaluation().and_then(|it| it.target.clone()),
            seed: self.live.seed,
            searches,
        }
    }

    fn inquiry(&self, topic: &Topic, asked: &Asked) -> Option<Inquiry> {
        let list = match topic {
            Topic::List(list) => list,
            Topic::Attempt(attempt, play) => {
                return Some(Inquiry::Attempt { play: play.clone(), attempt: attempt.clone() });
            }
        };
        let Some(name) = list.name() else { return self.inquiry_inside(list) };
        Some(Inquiry::List {
            preview: self.live.evaluation()?.preview.clone(),
            project: self.project(),
            list: name.to_owned(),
            target: asked.target.clone(),
            payload: asked.payload.clone(),
            seed: asked.seed,
        })
    }

    fn inquiry_inside(&self, list: &ListRef) -> Option<Inquiry> {
        let (site, asset) = (self.project().list_with_place(list)?.0.inner?.site()?, list.asset());
        let object = self.watched(&asset);
        let play = match self.playback.play() {
            Some(play) => play.clone(),
            None => {
                // The whole scene, since everything in it acts while a copy plays on.
                let (export, scene) = (self.compiled.play_export(), self.view.scene.as_deref());
                let (project, catalog) = (self.project(), self.catalog());
                let play = match object {
                    Some(_) => Play::new(&export, &project, &catalog, self.free_setup()),
                    None => Play::at_rest_in(&export, &project, &catalog, scene, &asset, None),
                };
                Arc::new(play.ok()?)
            }
        };
        let play = self.supposing(play, &asset);
        Some(Inquiry::Site { play, object: object.unwrap_or_default(), asset, site })
    }

    /// Changes the run if there is one, and else the mocks. A signal starts a run.
    pub fn apply(&mut self, topic: &Topic, suggestion: &Suggestion) {
        if suggestion.signals().next().is_some() && self.playback.play().is_none() {
            self.step();
        }
        suggestion.variables().for_each(|(name, value)| self.set_variable(name, value));
        let scene = self.shown_scene();
        if let Some(changed) = scene.and_then(|it| suggestion.changed_scene(&it, &self.catalog())) {
            self.edit_mocks("Apply suggestion", |scene| {
                *scene = changed;
                Ok(())
            });
        }
        let Topic::List(list) = topic else { return };
        if let Some((name, payload)) = list.name().zip(suggestion.payload()) {
            self.live.setup(name).payload = Some(payload);
        }
        for (name, payload) in suggestion.signals() {
            let to = self.watched(&list.asset());
            self.playback.change(|play| play.send(name, to.as_deref(), None, payload));
        }
    }
}
