//! Writes the game's calls onto the tape, and cuts that into ticks and pieces.

use std::cell::RefCell;
use std::mem::{replace, take};
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use super::Session;
use crate::binding::lower::Role;
use crate::logic::{Question, Source};
use crate::record::TICK_BYTES;
use crate::record::format::{self, Entry, Input, InstanceName, ListQuestion, RecordedProgram};
use crate::record::format::{Remark, Snapshot, VariableName};
use crate::record::outputs::{Job, Slot};
use crate::record::tape::{Entries, LentTape, PropertyNumbers, Tape, Taped, TapedActor};
use crate::running::logic::Observer;
use crate::saved::OldName;
use crate::saved::values::small;
use crate::values::journal::Edit;
use crate::values::time;
use crate::{Actor, Call, Event, Host, InstanceId, Logic, Object, Program};

/// The ticks since the last snapshot.
#[derive(Debug, Default)]
pub(super) struct Piece {
    nanos: u64,
    ticks: u32,
    bytes: usize,
}

impl Piece {
    /// After a second, or sooner in a game whose clock stands still or whose ticks are huge.
    fn is_full(&self) -> bool {
        self.nanos >= 1_000_000_000 || self.ticks >= 1_000 || self.bytes >= 4 * TICK_BYTES
    }
}

impl Session {
    fn has_listener(&self) -> bool {
        #[cfg(feature = "link")]
        if self.link.as_ref().is_some_and(|it| it.is_connected) {
            return true;
        }
        self.slots.iter().any(|it| matches!(it, Slot::File | Slot::Memory))
    }
}

type TapedHost<'a, P> = Taped<&'a (dyn Host<Property = P> + 'a), P, RefCell<Entries>>;

impl<P: Copy + Ord, E: Copy> Logic<P, E> {
    /// Returns whether the tick may begin.
    #[inline(never)]
    pub(crate) fn prepare_tick(&mut self, host: &dyn Host<Property = P>, length: Duration) -> bool {
        // A game that ticks each instance itself may never finish a tick.
        self.end_recorded_tick(host);
        #[cfg(feature = "link")]
        self.obey_editor();
        let Some(session) = self.recorder.session.as_ref().filter(|it| !it.skips_tick) else {
            return !self.recorder.skips_tick();
        };
        if !session.has_listener() {
            self.drop_tape();
        } else if !self.recorder.is_taping() {
            self.start_tape(host);
        }
        if let Some(session) = &mut self.recorder.session {
            (session.ticks, session.is_in_tick) = (session.ticks.wrapping_add(1), true);
            session.time = session.time.saturating_add(time::nanos(length));
            session.piece.nanos = session.piece.nanos.saturating_add(time::nanos(length));
        }
        true
    }

    fn start_tape(&mut self, host: &dyn Host<Property = P>) {
        let numbers = PropertyNumbers::new(&self.program.bound.ids);
        self.recorder.tape = Some(Box::new(Tape::new(numbers)));
        self.send_job(Job::Gap);
        self.send_program();
        self.start_piece(host);
    }

    pub(super) fn drop_tape(&mut self) {
        self.recorder.tape = None;
        self.variables.journal.close();
    }

    fn send_job(&self, job: Job) {
        if let Some(session) = &self.recorder.session {
            session.outputs.send(job);
        }
    }

    /// After a reload, or as a tape starts.
    pub(crate) fn send_program(&mut self) {
        let (Some(tape), Some(session)) = (&mut self.recorder.tape, &self.recorder.session) else {
            return;
        };
        let (program, numbers) = (&*self.program, PropertyNumbers::new(&self.program.bound.ids));
        let properties = program.bound.symbols.properties.iter().zip(&program.bound.ids);
        let handle = |name| program.first_values.object(program.named_object(name)?);
        let recorded = RecordedProgram {
            export: String::new(),
            properties: properties.map(|(it, id)| (it.key(), numbers.of(*id))).collect(),
            objects: (program.object_names())
                .filter_map(|name| Some((name.to_owned(), handle(name)?)))
                .collect(),
            mock_names: session.mock_names.clone(),
        };
        tape.numbers = Arc::new(numbers);
        tape.surveys.clear();
        tape.entries.mentioned.extend(recorded.objects.iter().map(|(_, object)| *object));
        let parts = Box::new((program.source.clone(), recorded));
        session.outputs.send(Job::Program(session.ticks, parts));
    }

    fn start_piece(&mut self, host: &dyn Host<Property = P>) {
        let logic = self.save();
        let (Some(tape), Some(session)) = (&mut self.recorder.tape, &mut self.recorder.session)
        else {
            return;
        };
        let members = self.roster.members().map(|(_, it)| it.object);
        tape.entries.mentioned = members.chain(self.variables.objects()).collect();
        tape.labelled.clear();
        tape.is_first_of_piece = true;
        let snapshot = Snapshot { time: session.time, logic, labels: tape.new_labels(host) };
        session.outputs.send(Job::Snapshot(session.ticks, Box::new(snapshot)));
        (session.piece, session.wants_snapshot) = (Piece::default(), false);
    }

    pub(crate) fn end_recorded_tick(&mut self, host: &dyn Host<Property = P>) {
        let has_begun = self.recorder.session.as_mut().is_some_and(|it| take(&mut it.is_in_tick));
        if !has_begun || !self.recorder.is_taping() {
            return;
        }
        self.note_lent();
        self.survey_watched(host);
        let (Some(tape), Some(session)) = (&mut self.recorder.tape, &mut self.recorder.session)
        else {
            return;
        };
        tape.label(host);
        tape.entries.push(&Entry::End(take(&mut tape.digest)));
        (tape.callbacks, tape.debug, tape.is_first_of_piece) = (0, None, false);
        let size = tape.entries.bytes.len();
        let bytes = replace(&mut tape.entries.bytes, Vec::with_capacity(size + size / 8));
        session.outputs.send(Job::Tick(session.ticks.wrapping_sub(1), bytes));
        session.piece.ticks += 1;
        session.piece.bytes += size;
        if session.wants_snapshot || session.piece.is_full() {
            self.start_piece(host);
        }
    }

    /// Writes an input, after what the game has done to the logic since the last.
    #[inline(never)]
    pub(crate) fn note_input(&mut self, input: Input) {
        self.note_lent();
        let Some(tape) = &mut self.recorder.tape else { return };
        tape.for_input().push_input(input);
        // A game may go on calling without ever finishing a tick.
        if tape.entries.bytes.len() > TICK_BYTES {
            self.drop_tape();
        }
    }

    /// Adds a line to the trace of the mock scene's recording.
    #[doc(hidden)]
    pub fn remark(&mut self, remark: Remark) {
        self.note_lent();
        if let Some(tape) = &mut self.recorder.tape {
            tape.entries.push(&Entry::Remark(remark));
        }
    }

    pub(crate) fn instance_name(&self, id: InstanceId) -> Option<InstanceName> {
        let found = self.instance(id)?;
        Some(InstanceName { object: found.object, sort: found.sort, asset: found.name.to_owned() })
    }

    pub(crate) fn call_input(&self, id: InstanceId, call: &Call) -> Option<Input> {
        let Call { method, target, ref payload, index } = *call;
        let (callee, payload) = (self.instance_name(id)?, payload.as_ref().map(Into::into));
        Some(Input::Call { callee, method, target, payload, index: small(index) })
    }

    pub(crate) fn present_order(&self) -> Input {
        Input::Reorder(self.instances().filter_map(|it| self.instance_name(it.id)).collect())
    }

    /// A reload is tried on a copy, to learn which names it asks for.
    pub(crate) fn reload_input(
        &self,
        program: &Arc<Program<P, E>>,
        new_name: &dyn Fn(OldName<'_>) -> Option<String>,
    ) -> Input {
        let renames = RefCell::new(std::collections::BTreeMap::new());
        let noted = |old: OldName<'_>| {
            new_name(old)
                .inspect(|new| _ = renames.borrow_mut().insert(format!("{old:?}"), new.clone()))
        };
        self.clone().carry_over(program.clone(), &noted);
        Input::Reload(renames.take().into_iter().collect())
    }

    /// Calls a method with the tape between the logic and the game.
    #[inline(never)]
    pub(crate) fn call_taped<'a, T>(
        &mut self,
        (game, input): (&'a mut (dyn Actor<Property = P, Effect = E> + 'a), Input),
        observe: &mut Observer<'_>,
        call: impl FnOnce(&mut Self, &mut TapedActor<'a, P, E>, &mut Observer<'_>) -> T,
    ) -> T {
        self.note_debug(game.wants_debug());
        self.note_input(input);
        let (numbers, mut tape) = (self.property_numbers(), self.recorder.tape.take());
        // Stories are told from the reports, whose traces ask more than the hit itself.
        let explains = !self.arena.explains && tape.as_ref().is_some_and(|it| it.watches_arena);
        self.arena.explains |= explains;
        if let Some(tape) = &mut tape {
            tape.label(game);
        }
        #[cfg(feature = "link")]
        let breakpoints = self.breakpoints();
        let (mut taped, mut digest) = (Taped { game, numbers, notes: LentTape::new(tape) }, 0_u64);
        let result = call(self, &mut taped, &mut |source: Source<'_>, event: Event<'_>| {
            digest = digest.wrapping_add(format::digest(source, event));
            #[cfg(feature = "link")]
            if let Some(breakpoints) = &breakpoints {
                breakpoints.check(source, event);
            }
            observe(source, event);
        });
        if explains {
            self.arena.explains = false;
            self.arena.take_reports();
        }
        self.recorder.tape = taped.notes.tape.take();
        if let Some(tape) = &mut self.recorder.tape {
            tape.digest = tape.digest.wrapping_add(digest);
            tape.label(taped.game);
        }
        result
    }

    /// The same for a method that only reads the game.
    #[inline(never)]
    pub(crate) fn read_taped<'a, T>(
        &mut self,
        (game, input): (&'a (dyn Host<Property = P> + 'a), Input),
        call: impl FnOnce(&mut Self, &TapedHost<'a, P>) -> T,
    ) -> T {
        self.note_input(input);
        let taped = Taped { game, numbers: self.property_numbers(), notes: RefCell::default() };
        let tape = self.recorder.tape.take();
        let result = call(self, &taped);
        self.recorder.tape = tape;
        if let Some(tape) = &mut self.recorder.tape {
            tape.entries.append(&mut taped.notes.take());
            tape.label(game);
        }
        result
    }

    /// The same for the evaluation of a list.
    #[inline(never)]
    pub(crate) fn evaluate_taped<'a, T>(
        &self,
        game: &'a (dyn Host<Property = P> + 'a),
        (question, is_logged): (Question<'_>, bool),
        evaluate: impl FnOnce(&TapedHost<'a, P>) -> T,
    ) -> T {
        let taped = Taped { game, numbers: self.property_numbers(), notes: RefCell::default() };
        let Some((list, row)) = self.program.place_of(question.list) else {
            return evaluate(&taped);
        };
        let Question { target, owner, payload, .. } = question;
        let (list, payload) = (list.to_owned(), payload.map(Into::into));
        let asked = ListQuestion { list, row, target, owner, payload, is_logged };
        taped.notes.borrow_mut().push_input(Input::Evaluate(asked));
        let result = evaluate(&taped);
        if owner.or(target).is_some_and(|it| self.is_watched(it)) {
            self.survey_list(&taped, question);
        }
        if let Some(tape) = &self.recorder.tape {
            let mut waiting = tape.evaluations.lock().unwrap_or_else(PoisonError::into_inner);
            if waiting.bytes.len() <= TICK_BYTES {
                waiting.append(&mut taped.notes.take());
            }
        }
        result
    }

    pub(super) fn property_numbers(&self) -> Arc<PropertyNumbers<P>> {
        let known = self.recorder.tape.as_ref().map(|it| it.numbers.clone());
        known.unwrap_or_else(|| Arc::new(PropertyNumbers::new(&[])))
    }

    /// Debug rows ask the game more, so a replay needs the same setting.
    fn note_debug(&mut self, game_wants_it: bool) {
        let is_on = self.debug && game_wants_it;
        if self.recorder.tape.as_mut().is_some_and(|it| it.debug.replace(is_on) != Some(is_on)) {
            self.note_input(Input::Debug(is_on));
        }
    }

    #[inline(never)]
    pub(crate) fn lend_variables(&mut self) {
        self.note_lent();
        if let Some(tape) = &mut self.recorder.tape {
            tape.has_lent_variables = true;
            self.variables.journal.open();
        }
    }

    #[inline(never)]
    pub(crate) fn lend_signals(&mut self) {
        self.note_lent();
        if let Some(tape) = &mut self.recorder.tape {
            let signals = &self.signals;
            tape.lent_signals = Some((signals.tick, signals.present.len(), signals.pending.len()));
        }
    }

    /// Writes what the game has done through a borrow that has since ended.
    #[inline(always)]
    pub(crate) fn note_lent(&mut self) {
        let Some(tape) = &mut self.recorder.tape else { return };
        let evaluations = tape.evaluations.get_mut().unwrap_or_else(PoisonError::into_inner);
        if tape.has_lent_variables || tape.lent_signals.is_some() || !evaluations.bytes.is_empty() {
            self.note_what_was_lent();
        }
    }

    #[inline(never)]
    fn note_what_was_lent(&mut self) {
        let Some(mut tape) = self.recorder.tape.take() else { return };
        let mut inputs = Vec::new();
        if take(&mut tape.has_lent_variables) {
            match self.variables.journal.close() {
                Some(edits) => inputs.extend(edits.iter().filter_map(|it| self.edit_input(*it))),
                None => inputs.push(Input::Variables(self.program.save(&self.variables))),
            }
        }
        if let Some(before) = tape.lent_signals.take() {
            inputs.extend(self.signal_inputs(before));
        }
        inputs.into_iter().for_each(|input| tape.for_input().push_input(input));
        let mut evaluations =
            take(tape.evaluations.get_mut().unwrap_or_else(PoisonError::into_inner));
        if !evaluations.bytes.is_empty() {
            tape.for_input().append(&mut evaluations);
        }
        if tape.entries.bytes.len() <= TICK_BYTES {
            self.recorder.tape = Some(tape);
        }
    }

    fn edit_input(&self, edit: Edit) -> Option<Input> {
        let (index, holder) = match edit {
            Edit::Forgot(object) => return Some(Input::ForgetValues(object)),
            Edit::Set(index, holder) => (index, holder),
        };
        let symbols = &self.program.bound.symbols;
        let id = symbols.id_at(index);
        let holder: Option<Object> = holder.filter(|_| symbols.role(id).is_per_object());
        let value = match holder {
            Some(holder) => self.variables.own.get(holder, index)?,
            None => self.variables.get(id)?,
        };
        let name = match symbols.role(id) {
            Role::NamedObject => VariableName::NamedObject(symbols.key(id).to_owned()),
            _ => VariableName::Variable(symbols.key(id).to_owned()),
        };
        Some(Input::Set(name, holder, value.into()))
    }

    fn signal_inputs(&self, (tick, present, pending): (u64, usize, usize)) -> Vec<Input> {
        let signals = &self.signals;
        match (signals.present.get(present..), signals.pending.get(pending..)) {
            (Some(present), Some(pending)) if signals.tick == tick => {
                let now = present.iter().map(|it| Input::SendNow(it.into()));
                now.chain(pending.iter().map(|it| Input::Send(it.into()))).collect()
            }
            _ => vec![Input::Signals(self.program.save(signals))],
        }
    }
}
