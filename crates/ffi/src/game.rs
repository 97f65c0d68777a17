//! A game's columns and callbacks, as the runtime's host.

use std::cell::Cell;
use std::mem::MaybeUninit;
use std::ptr::null;

use bumpalo::Bump;
use gatewright_runtime::logic::Turn;
use gatewright_runtime::{
    Actor, EffectCall, EffectStop, Export, Host, Logic, Name, Object, Program, Progress, Value,
    ValueRef, VariableId, Vector, limits,
};

use crate::column::{self, Plain};
use crate::session::{Attacher, Instances, Lookups, VariableName, lend_to_populate, new_handle};
use crate::status::{Error, Result};
use crate::value::object_in;
use crate::{
    GW_NO_OBJECT, GwColumn, GwEffectCall, GwHost, GwProgress, GwStatus, GwText, GwType, GwValue,
    need,
};

pub(crate) type GameProgram = Program<BoundProperty, u64>;
pub(crate) type GameLogic = Logic<BoundProperty, u64>;

/// It holds all that a read needs, so that a read looks nothing up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BoundProperty {
    /// Its place among the signatures.
    pub number: u32,
    pub item_type: GwType,
    /// The game's id for its callbacks. There is none if a column alone answers.
    pub id: Option<u64>,
    /// It may be null.
    pub column: *const GwColumn,
}

// A column is used only in a call, on whichever thread makes that.
unsafe impl Send for BoundProperty {}
unsafe impl Sync for BoundProperty {}

pub(crate) struct Game {
    pub host: GwHost,
    /// Tells its runtime from all others.
    pub id: u64,
    pub instances: Instances,
    pub variables: Lookups<VariableName, VariableId>,
    /// Those of the program that runs, for telling of a bad answer.
    pub signatures: Vec<String>,
    /// The texts that the game has answered, which an evaluation may hold several of, and the lists
    /// that it has been lent.
    room: Bump,
    is_room_used: Cell<bool>,
    /// That of the call before, as what that has handed back may be an argument of this one.
    last_room: Bump,
    /// The first of this call.
    bad_answer: Cell<Option<Error>>,
}

// The header says that callbacks run on whichever thread calls.
unsafe impl Send for Game {}

impl Game {
    /// The host's callbacks and columns have to stay fit to use for as long as this lives.
    pub unsafe fn new(host: GwHost) -> Result<Self> {
        for (name, column) in [("existence", host.exists_column), ("activity", host.active_column)]
        {
            if let Some(flaw) = unsafe { column.as_ref().and_then(|it| it.flaw(GwType::BOOL)) } {
                return Err(GwStatus::WRONG_TYPE.because(format!("the column of {name} {flaw}")));
            }
        }
        let (instances, signatures, room, is_room_used, last_room, bad_answer) = Default::default();
        let (id, variables) = (new_handle(), Lookups::new("variable"));
        Ok(Self {
            host,
            id,
            instances,
            variables,
            signatures,
            room,
            is_room_used,
            last_room,
            bad_answer,
        })
    }

    pub fn begin_call(&mut self) {
        std::mem::swap(&mut self.room, &mut self.last_room);
        self.room.reset();
    }

    fn room(&self) -> &Bump {
        self.is_room_used.set(true);
        &self.room
    }

    /// A copy that outlasts whatever the next call does to the original.
    pub fn lend_text(&self, text: &str) -> GwText {
        GwText::new(self.room().alloc_str(text))
    }

    /// Like [`Game::lend_text`], for any value.
    pub fn lend(&self, value: &Value) -> GwValue {
        GwValue::lend(value, self.room())
    }

    /// Like [`Game::lend_text`], for an array.
    pub fn lend_array<T: Copy>(&self, items: &[T]) -> &[T] {
        self.room().alloc_slice_copy(items)
    }

    /// The program, and its [`Game::signatures`].
    pub fn bind(&self, export: &Export) -> Result<(GameProgram, Vec<String>)> {
        unsafe { need::bind(export, &self.host) }
    }

    pub fn take_bad_answer(&self) -> Result {
        self.bad_answer.take().map_or(Ok(()), Err)
    }

    /// Reads a property that has no open keys, and is no text or list.
    #[inline(always)]
    fn read<T: Plain>(&self, on: Object, property: BoundProperty) -> Option<T> {
        let mut answer;
        let place = match property.place(on, T::TYPE) {
            Some(place) => place,
            None => {
                answer = GwValue::default();
                self.ask(on, property, &[], 0, &mut answer)?;
                if answer.r#type != T::TYPE {
                    self.convert(&mut answer, property.item_type, property.number)?;
                }
                answer.content()
            }
        };
        unsafe { T::load(place) }
    }

    /// Asks the `read` callback, if there is one for this property.
    #[inline(always)]
    fn ask(
        &self,
        on: Object,
        property: BoundProperty,
        keys: &[ValueRef],
        index: usize,
        answer: &mut GwValue,
    ) -> Option<()> {
        let (read, user, id) = (self.host.read?, self.host.user, property.id?);
        with_keys(keys, |keys, count| unsafe { read(user, on.0, id, keys, count, index, answer) });
        Some(())
    }

    /// Makes an answer of another type into the property's, unless it is missing or wrong.
    #[cold]
    fn convert(&self, answer: &mut GwValue, wanted: GwType, property: u32) -> Option<()> {
        match (answer.r#type, wanted) {
            (GwType::MISSING, _) => None,
            (GwType::INT, GwType::FLOAT) => {
                *answer = ValueRef::Float(unsafe { answer.r#as.integer } as f32).into();
                Some(())
            }
            (given, wanted) => {
                let cause = format!("it is {}, and should be {}", given.noun(), wanted.noun());
                self.note_bad_answer(property, &cause);
                None
            }
        }
    }

    fn copy_text(&self, answer: GwText, property: u32) -> Option<&str> {
        let text = unsafe { answer.read() };
        let text = text.map_err(|error| self.note_bad_answer(property, &error.message)).ok()?;
        Some(self.room().alloc_str(text))
    }

    #[cold]
    fn note_bad_answer(&self, property: u32, cause: &str) {
        let signature = self.signatures.get(property as usize).map_or("", |it| it);
        let first = self.bad_answer.take().unwrap_or_else(|| {
            GwStatus::BAD_ANSWER.because(format!("the game's answer for {signature}: {cause}"))
        });
        self.bad_answer.set(Some(first));
    }
}

impl BoundProperty {
    /// Where the object's value is, if the property has a column that holds it.
    #[inline]
    fn place(&self, on: Object, value_type: GwType) -> Option<*const u8> {
        unsafe { self.column.as_ref()?.place(on, value_type).map(<*mut u8>::cast_const) }
    }
}

/// Lends up to `MOST` values as an array.
#[inline(always)]
fn with_array<const MOST: usize, T>(
    values: impl ExactSizeIterator<Item = GwValue>,
    borrow: impl FnOnce(*const GwValue, usize) -> T,
) -> T {
    let count = values.len().min(MOST);
    let mut array = [const { MaybeUninit::<GwValue>::uninit() }; MOST];
    for (slot, value) in array.iter_mut().zip(values) {
        slot.write(value);
    }
    borrow(if count == 0 { null() } else { array.as_ptr().cast() }, count)
}

#[inline(always)]
fn with_keys<T>(keys: &[ValueRef], borrow: impl FnOnce(*const GwValue, usize) -> T) -> T {
    with_array::<{ limits::KEYS }, T>(keys.iter().map(|key| GwValue::from(*key)), borrow)
}

macro_rules! getters {
    ($($getter:ident -> $type:ty),*) => {$(
        #[inline(always)]
        fn $getter(&self, object: Object, property: BoundProperty) -> Option<$type> {
            self.read(object, property)
        }
    )*};
}

impl Host for Game {
    type Property = BoundProperty;

    getters!(
        bool -> bool, int -> i32, float -> f32, vector -> Vector, name -> Name, object -> Object
    );

    fn text(&self, on: Object, property: BoundProperty) -> Option<&str> {
        match self.lookup(on, property, &[])? {
            ValueRef::Text(text) => Some(text),
            _ => None,
        }
    }

    #[inline]
    fn lookup(
        &self,
        on: Object,
        property: BoundProperty,
        keys: &[ValueRef],
    ) -> Option<ValueRef<'_>> {
        self.item(on, property, keys, 0)
    }

    fn length(&self, on: Object, property: BoundProperty, keys: &[ValueRef]) -> Option<usize> {
        let (length, id) = (self.host.length?, property.id?);
        let ask = |keys, count| unsafe { length(self.host.user, on.0, id, keys, count) };
        with_keys(keys, ask).try_into().ok()
    }

    fn item(
        &self,
        on: Object,
        property: BoundProperty,
        keys: &[ValueRef],
        index: usize,
    ) -> Option<ValueRef<'_>> {
        if let Some(place) = property.place(on, property.item_type) {
            return unsafe { column::load(property.item_type, place) };
        }
        let mut answer = GwValue::default();
        self.ask(on, property, keys, index, &mut answer)?;
        if answer.r#type != property.item_type {
            self.convert(&mut answer, property.item_type, property.number)?;
        }
        match answer.r#type {
            GwType::TEXT => {
                self.copy_text(unsafe { answer.r#as.text }, property.number).map(ValueRef::Text)
            }
            plain => unsafe { column::load(plain, answer.content()) },
        }
    }

    #[inline]
    fn exists(&self, object: Object) -> bool {
        let GwHost { exists, exists_column, user, .. } = self.host;
        let column = unsafe { exists_column.as_ref() };
        object.0 != GW_NO_OBJECT
            && match (column.and_then(|it| unsafe { it.flag(object) }), exists) {
                (Some(flag), _) => flag,
                (None, Some(exists)) => unsafe { exists(user, object.0) },
                (None, None) => column.is_none() || object == Object::WORLD,
            }
    }

    #[inline]
    fn is_active(&self, object: Object) -> Option<bool> {
        let GwHost { is_active, active_column, user, .. } = self.host;
        let flag = unsafe { active_column.as_ref().and_then(|it| it.flag(object)) };
        flag.or_else(|| Some(unsafe { is_active?(user, object.0) }))
    }

    #[inline]
    fn wants_debug(&self) -> bool {
        self.host.event.is_some() || self.host.events.is_some()
    }

    fn label(&self, object: Object) -> Option<String> {
        let mut label = GwText::default();
        unsafe {
            self.host.label?(self.host.user, object.0, &mut label);
            label.read().ok().map(str::to_owned)
        }
    }

    fn parent(&self, object: Object) -> Option<Object> {
        object_in(unsafe { self.host.parent?(self.host.user, object.0) })
    }

    fn child(&self, object: Object, index: usize) -> Option<Object> {
        object_in(unsafe { self.host.child?(self.host.user, object.0, index) })
    }

    fn has_component(&self, object: Object, property: BoundProperty) -> bool {
        let GwHost { has_component, user, .. } = self.host;
        property.place(object, property.item_type).is_some()
            || has_component
                .zip(property.id)
                .is_some_and(|(has, id)| unsafe { has(user, object.0, id) })
    }
}

impl Actor for Game {
    type Effect = u64;

    fn write(
        &mut self,
        on: Object,
        property: BoundProperty,
        keys: &[ValueRef],
        to: &Value,
    ) -> bool {
        if unsafe { property.column.as_ref().and_then(|it| it.store(on, to)) }.is_some() {
            return true;
        }
        let Some((write, id)) = self.host.write.zip(property.id) else { return false };
        let value = self.lend(to);
        with_keys(keys, |keys, count| unsafe {
            write(self.host.user, on.0, id, keys, count, &value)
        })
    }

    #[inline]
    fn effect(&mut self, call: EffectCall<'_, u64>) -> Progress {
        let GwHost { effect: Some(carry_out), user, .. } = self.host else {
            return Progress::Refused;
        };
        let EffectCall { effect, owner: Object(owner), ticket, seconds, is_first, .. } = call;
        let (target, mut spawned) = (call.target.0, GW_NO_OBJECT);
        let ask = |arguments, argument_count| {
            let call = GwEffectCall {
                effect,
                owner,
                target,
                ticket,
                arguments,
                argument_count,
                seconds,
                is_first,
            };
            unsafe { carry_out(user, &call, &mut spawned) }
        };
        let arguments = call.arguments.iter().map(GwValue::single);
        match with_array::<{ limits::ARGUMENTS }, _>(arguments, ask) {
            GwProgress::DONE => object_in(spawned).map_or(Progress::Done, Progress::Spawned),
            GwProgress::RUNNING => Progress::Running,
            _ => Progress::Refused,
        }
    }

    fn stop_effect(&mut self, stop: EffectStop<u64>) {
        let EffectStop { effect, owner: Object(owner), target: Object(target), ticket, .. } = stop;
        let call = GwEffectCall { effect, owner, target, ticket, ..GwEffectCall::default() };
        if let Some(stop) = self.host.stop_effect {
            unsafe { stop(self.host.user, &call) }
        }
    }

    fn populate(&mut self, spawned: Object, logic: &mut GameLogic) {
        if let GwHost { populate: Some(populate), user, .. } = self.host {
            lend_to_populate(Attacher { logic, game: self }, || unsafe {
                populate(user, spawned.0)
            });
        }
    }

    /// The texts of a turn's answers are no longer needed, and a tick may have many turns.
    #[inline]
    fn after_turn(&mut self, _: Turn, _: &mut GameLogic) {
        if self.is_room_used.take() {
            self.room.reset();
        }
    }
}
