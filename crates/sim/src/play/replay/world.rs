//! The game, as a recording has it.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use gatewright_runtime::export::Effect;
use gatewright_runtime::logic::{Source, Turn};
use gatewright_runtime::record::format::{self, About, Datum, Entry, Input, Question, Remark};
use gatewright_runtime::saved::OldName;
use gatewright_runtime::{
    Actor, EffectCall, EffectStop, Event, Host, Name, Object, Progress, Property, RestoreError,
    Value, ValueRef, Vector,
};

use super::cursor::Cursor;
use super::{Purpose, Replayed};
use crate::EventKind;
use crate::effects::{self, MockEffect, MockLogic, MockProgram};
use crate::host::{MockHost, typed_getters};
use crate::play::Play;
use crate::play::trace::Happening;
use crate::play::tracer::Loan;
use crate::recorded::{self, Recorded};

/// Callbacks within callbacks go no deeper in any game, but a damaged recording may say so.
const MOST_NESTED_INPUTS: u8 = 16;

/// Something that the logic did, which another logic has to do too if the world is to go the same way.
#[derive(Clone, Debug)]
pub(super) struct Act {
    /// Tells which of two acts of one tick came first.
    pub turn: u32,
    pub object: Option<Object>,
    pub what: Doing,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Doing {
    /// With its name, and the visitor or attacker.
    Event(EventKind, String, Option<Object>),
    /// With its open keys.
    Write(Object, Arc<Property>, Vec<Value>, Value),
    Effect {
        effect: Arc<Effect>,
        target: Object,
        arguments: Vec<Value>,
        seconds: f32,
    },
    StopEffect(Arc<Effect>),
    List(String, bool),
    /// It needed an answer that the recording lacks, so nothing after this counts.
    Unrecorded(Question, Option<Arc<Property>>),
}

impl Act {
    pub fn is_same(&self, other: &Self) -> bool {
        // Not a number is not equal to itself.
        let reads_alike = || format!("{:?}", self.what) == format!("{:?}", other.what);
        self.object == other.object
            && !matches!(self.what, Doing::Unrecorded(..))
            && (self.what == other.what || reads_alike())
    }
}

pub(super) struct RecordedWorld<'a> {
    cursor: &'a Cursor,
    recorded: Recorded,
    loan: Loan<'a>,
    /// Only where it is compared.
    acts: Option<&'a RefCell<Vec<Act>>>,
    /// The object whose turn it is.
    turn_of: Cell<Option<Object>>,
    depth: u8,
}

impl Play {
    pub(super) fn with_recorded_world<T>(
        &mut self,
        cursor: &Cursor,
        replayed: &mut Replayed,
        act: impl FnOnce(&mut MockLogic, &mut RecordedWorld) -> T,
    ) -> T {
        let is_compared =
            self.replay.as_ref().is_some_and(|it| matches!(it.purpose, Purpose::Compare(_)));
        let recorded = self.now.host.recorded.clone().unwrap_or_default();
        let acts = RefCell::new(std::mem::take(&mut replayed.acts));
        let result = self.lend(&mut replayed.events, |logic, loan| {
            let (acts, turn_of) = (is_compared.then_some(&acts), None.into());
            act(logic, &mut RecordedWorld { cursor, recorded, loan, acts, turn_of, depth: 0 })
        });
        replayed.acts = acts.take();
        result
    }
}

/// Takes a removed object out of the scene at once, as the mock scene did.
pub(super) fn follow_remark(remark: &Remark, host: &mut MockHost) -> Happening {
    match remark {
        Remark::Removed(name) => {
            host.find(name).map(|object| host.remove(object));
            Happening::new(EventKind::Remove, name)
        }
        Remark::Error(cause) => Happening::new(EventKind::Error, cause),
    }
}

impl<'a> RecordedWorld<'a> {
    pub fn play(&mut self, input: &Input, logic: &mut MockLogic) -> Result<(), RestoreError> {
        let result = logic.replay(self, input, &mut self.observer())?;
        if let Input::Evaluate(question) = input {
            let object = question.owner.or(question.target);
            if let Some(result) = result {
                self.note(object, || Doing::List(question.list.clone(), result));
            }
            self.loan.tell_outside_turn();
        }
        Ok(())
    }

    pub fn reload(
        &mut self,
        program: MockProgram,
        new_names: &[(String, String)],
        logic: &mut MockLogic,
    ) {
        let new_names: foldhash::HashMap<_, _> = new_names.iter().map(|(a, b)| (a, b)).collect();
        let observe = self.observer();
        let new_name =
            |old: OldName<'_>| new_names.get(&format!("{old:?}")).map(|it| (*it).clone());
        logic.reload_renamed(self, program, new_name, observe);
    }

    fn observer(&self) -> impl FnMut(Source<'_>, Event<'_>) + use<'a> {
        let (cursor, acts, recorded) = (self.cursor, self.acts, self.recorded.clone());
        let (observe, happenings) = (self.loan.observe, self.loan.happenings);
        move |source, event| {
            cursor.add_to_digest(format::digest(source, event));
            // A thousand agents' Debug rows would bury all else.
            let is_shown =
                || acts.is_none() && source.object.is_none_or(|it| recorded.is_watched(it));
            if matches!(event, Event::Debug(_) | Event::ListIsOff(_)) && !is_shown() {
                return;
            }
            observe(source, event);
            if let Some(acts) = acts {
                let told = happenings.take().into_iter().map(|(object, happening)| {
                    let (kind, name, other) = happening.essence();
                    Act { turn: cursor.turn(), object, what: Doing::Event(kind, name, other) }
                });
                acts.borrow_mut().extend(told);
            }
        }
    }

    fn note(&self, object: Option<Object>, what: impl FnOnce() -> Doing) {
        if let Some(acts) = self.acts {
            acts.borrow_mut().push(Act { turn: self.cursor.turn(), object, what: what() });
        }
    }

    fn property(&self, id: usize) -> Arc<Property> {
        self.recorded.properties[id].property.clone()
    }

    fn tell(&self, owner: Object, happening: Happening) {
        if self.acts.is_none() {
            self.loan.happenings.borrow_mut().push((Some(owner), happening));
        }
    }

    /// Stories ask more than the game was asked, and get the tick's last answer if there is one.
    fn answer(
        &self,
        object: Object,
        about: About,
        property: Option<usize>,
    ) -> Option<ValueRef<'_>> {
        let question = Question { object, about };
        match (self.cursor.ask(&question), self.acts) {
            (Some(answer), _) => answer.as_ref().map(Datum::value),
            (None, Some(_)) => {
                self.note(self.turn_of.get(), || {
                    Doing::Unrecorded(question, property.map(|it| self.property(it)))
                });
                None
            }
            (None, None) if question.about == About::Exists => {
                Some(ValueRef::Bool(self.loan.host.exists(object)))
            }
            (None, None) => self.recorded.answer(object, question.about),
        }
    }

    /// What the game answered to a write or an effect.
    fn outcome<T>(&self, read: impl FnOnce(&Entry) -> Option<T>) -> Option<T> {
        let outcome = self.cursor.take_change(read);
        if outcome.is_none() {
            self.cursor.stray();
        }
        outcome
    }

    /// The lines that the mock scene would have in its trace.
    fn tell_of_effect(&mut self, call: EffectCall<'_, MockEffect>, name: &str, progress: Progress) {
        let host = &mut *self.loan.host;
        let happening = match progress {
            Progress::Spawned(object) => {
                Some((EventKind::Spawn, host.last_name(object).to_owned()))
            }
            Progress::Done if name == "remove" && !self.recorded.game.is_mock() => {
                Some((EventKind::Remove, host.last_name(call.target).to_owned()))
            }
            _ if call.is_first && !effects::is_built_in(name) => {
                Some((EventKind::Effect, effects::announcement(name, call.arguments)))
            }
            _ => None,
        };
        if let Some((kind, name)) = happening {
            self.tell(call.owner, Happening::new(kind, name));
        }
        while let Some(remark) = self.cursor.take_effect_remark() {
            let happening = follow_remark(remark, self.loan.host);
            self.tell(call.owner, happening);
        }
    }

    /// Does what the game did from within a callback.
    fn call_back(&mut self, logic: &mut MockLogic) {
        if !self.cursor.enter_callback() || self.depth == MOST_NESTED_INPUTS {
            return;
        }
        self.depth += 1;
        let cursor = self.cursor;
        while let Some(input) =
            cursor.take_change(|it| if let Entry::Input(input) = it { Some(input) } else { None })
        {
            if self.play(input, logic).is_err() {
                cursor.stray();
            }
        }
        self.outcome(|entry| (*entry == Entry::Return).then_some(()));
        self.depth -= 1;
    }
}

impl Host for RecordedWorld<'_> {
    type Property = usize;

    typed_getters!();

    fn lookup(&self, object: Object, property: usize, keys: &[ValueRef]) -> Option<ValueRef<'_>> {
        self.answer(object, self.recorded.about_value(property, keys), Some(property))
    }

    fn length(&self, object: Object, property: usize, keys: &[ValueRef]) -> Option<usize> {
        let about = About::Length(self.recorded.number(property), Datum::all(keys));
        recorded::length(self.answer(object, about, Some(property)))
    }

    fn item(
        &self,
        object: Object,
        property: usize,
        keys: &[ValueRef],
        index: usize,
    ) -> Option<ValueRef<'_>> {
        let about = About::Item(self.recorded.number(property), Datum::all(keys), index as u32);
        self.answer(object, about, Some(property))
    }

    fn exists(&self, object: Object) -> bool {
        self.answer(object, About::Exists, None) == Some(ValueRef::Bool(true))
    }

    fn is_active(&self, object: Object) -> Option<bool> {
        self.answer(object, About::IsActive, None).map(|it| it == ValueRef::Bool(true))
    }

    fn parent(&self, object: Object) -> Option<Object> {
        recorded::object(self.answer(object, About::Parent, None))
    }

    fn child(&self, object: Object, index: usize) -> Option<Object> {
        recorded::object(self.answer(object, About::Child(index as u32), None))
    }

    fn has_component(&self, object: Object, property: usize) -> bool {
        let about = About::HasComponent(self.recorded.number(property));
        self.answer(object, about, Some(property)) == Some(ValueRef::Bool(true))
    }
}

impl Actor for RecordedWorld<'_> {
    type Effect = MockEffect;

    fn write(&mut self, on: Object, property: usize, keys: &[ValueRef], value: &Value) -> bool {
        let keys = || keys.iter().copied().map(Value::from).collect();
        self.note(self.turn_of.get(), || {
            Doing::Write(on, self.property(property), keys(), value.clone())
        });
        self.outcome(|it| if let Entry::Write(is_done) = it { Some(*is_done) } else { None })
            == Some(true)
    }

    fn effect(&mut self, call: EffectCall<'_, MockEffect>) -> Progress {
        let EffectCall { effect: MockEffect::Recorded(effect), owner, target, seconds, .. } = call
        else {
            return Progress::Refused;
        };
        let effect = self.recorded.effects[effect].clone();
        self.note(Some(owner), || Doing::Effect {
            effect: effect.clone(),
            target,
            arguments: call.arguments.to_vec(),
            seconds,
        });
        let answer =
            self.outcome(|it| if let Entry::Effect(answer) = it { Some(*answer) } else { None });
        let progress = answer.map_or(Progress::Refused, Progress::from);
        self.tell_of_effect(call, &effect.name, progress);
        progress
    }

    fn stop_effect(&mut self, stop: EffectStop<MockEffect>) {
        if let MockEffect::Recorded(effect) = stop.effect {
            self.note(Some(stop.owner), || {
                Doing::StopEffect(self.recorded.effects[effect].clone())
            });
        }
        self.outcome(|entry| (*entry == Entry::StopEffect).then_some(()));
    }

    fn populate(&mut self, _: Object, logic: &mut MockLogic) {
        self.call_back(logic);
    }

    fn aim(&self, owner: Object, target: &mut Option<Object>) {
        self.turn_of.set(Some(owner));
        *target = self.cursor.take_aim().unwrap_or(*target);
    }

    fn after_turn(&mut self, turn: Turn, logic: &mut MockLogic) {
        self.turn_of.set(None);
        let Loan { host, surroundings, tracer, happenings, .. } = &mut self.loan;
        tracer.note_turn(turn, happenings.take(), (host, &mut surroundings.contacts), logic);
        self.call_back(logic);
    }
}
