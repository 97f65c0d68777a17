//! Asks the game all that a watched object's lists could, so that a recording can explain them.

use std::cell::RefCell;

use crate::evaluation::context::Standalone;
use crate::evaluation::walk::Walker;
use crate::logic::Question;
use crate::record::format::Entry;
use crate::record::tape::{Survey, Taped};
use crate::running::logic::attachment::State;
use crate::{Context, Host, Instance, Logic, Object};

impl<P: Copy + Ord, E: Copy> Logic<P, E> {
    fn watches_all(&self) -> bool {
        self.recorder.session.as_ref().is_some_and(|it| it.mock_names.is_some())
    }

    pub(super) fn is_watched(&self, object: Object) -> bool {
        self.watches_all() || self.chosen().any(|it| it == object)
    }

    /// Those that the game or the editor watches.
    fn chosen(&self) -> impl Iterator<Item = Object> {
        let own = self.recorder.watched.iter().copied();
        #[cfg(feature = "link")]
        let own =
            own.chain(self.watched_by_editor().filter(|it| !self.recorder.watched.contains(it)));
        own
    }

    pub(super) fn survey_watched(&mut self, game: &dyn Host<Property = P>) {
        self.recorder.watched.retain(|it| game.exists(*it));
        let watched: Vec<_> = match self.watches_all() {
            true => self.roster.members().map(|(_, it)| it.object).collect(),
            false => self.chosen().collect(),
        };
        let watches_arena =
            watched.iter().flat_map(|it| self.instances_of(*it)).any(|it| it.sort.is_in_arena());
        let survey = |object| {
            let notes = RefCell::new(Survey::default());
            let host = Taped { game, numbers: self.property_numbers(), notes };
            self.survey(&host, object);
            (object, host.notes.take())
        };
        let surveys = Vec::from_iter(watched.into_iter().filter(|it| game.exists(*it)).map(survey));
        let Some(tape) = &mut self.recorder.tape else { return };
        tape.watches_arena = watches_arena;
        tape.surveys.clear();
        for (object, mut survey) in surveys {
            tape.entries.push(&Entry::Watched(object));
            tape.entries.append(&mut survey.entries);
            tape.surveys.insert(object, survey.questions.into());
        }
    }

    fn survey<H: Host<Property = P>>(&self, host: &H, object: Object) {
        let (program, view) = (&*self.program, &self.view(host));
        let attachments = self.roster.member_of(object).into_iter().flat_map(|it| &it.attachments);
        for state in attachments.filter_map(|it| it.state.as_ref()) {
            match state {
                State::Machine(it) => program.survey_machine(it, view),
                State::Sequence(it) => program.survey_sequence(it, view),
                State::Watcher(it) => program.survey_watcher(it, view),
                // Their lists need a visitor or a hit, and are traced as those come.
                State::Zone(_) | State::Damageable(_) => {}
            }
        }
    }

    pub(super) fn survey_list<H: Host<Property = P>>(&self, host: &H, question: Question<'_>) {
        let Some((_, rows)) = self.program.rows_of(question.list) else { return };
        let payload = question.payload.and_then(|value| self.program.payload(value));
        let context = Context::new(host, &self.variables).target(question.target);
        let context = &context.owner(question.owner).payload(payload);
        let subject = Standalone { context, instance: &Instance::default() };
        Walker::new(&self.program.bound, host, &self.variables, &subject).thorough().list(rows);
    }
}
