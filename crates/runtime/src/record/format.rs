//! What the frames of version 1 hold, each as postcard encodes it.
//!
//! Users keep recordings, so no field or variant here may be moved or removed. No type holds itself,
//! so a damaged frame cannot overflow the stack.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::arena::Contact;
use crate::evaluation::instance::mix;
use crate::export::{DamageMethod, Method, ZoneMethod};
use crate::logic::Source;
use crate::saved::form;
use crate::{Event, Hit, Name, Object, Progress, Saved, SavedLogic, Signal, Sort};
use crate::{Value, ValueRef, Vector};

/// An export as a game has bound it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RecordedProgram {
    /// As RON.
    pub export: String,
    /// The [key](crate::Property::key) of each property, and the number that questions know it by.
    /// Those that the game has bound to one id share a number.
    pub properties: Vec<(String, u32)>,
    /// The handle that each named object was bound to.
    pub objects: Vec<(String, Object)>,
    /// If the game is the editor's mock scene, the texts of the names that it knows.
    pub mock_names: Option<Vec<String>>,
}

/// Where the logic stood before a tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// The nanoseconds that had been played.
    pub time: u64,
    pub logic: SavedLogic,
    pub labels: Vec<(Object, String)>,
}

/// A tick is a run of these, in the order in which they happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Entry {
    /// Short for the answer true to [`About::Exists`].
    Exists(Object),
    /// Short for an answer to [`About::IsActive`].
    IsActive(Object, Option<bool>),
    Answer(Question, Option<Datum>),
    /// The game called its logic.
    Input(Box<Input>),
    /// What a write returned. The world may have changed with this and the next two.
    Write(bool),
    Effect(EffectAnswer),
    StopEffect,
    /// In the tick's callback of this number, the game changed a Dynamic Target.
    Aim(u32, Option<Object>),
    /// The inputs up to [`Entry::Return`] came from within the tick's callback of this number.
    Callback(u32),
    Return,
    /// What the game calls an object. It may be empty.
    Label(Object, String),
    /// The tick has all that the object's lists could ask.
    Watched(Object),
    Remark(Remark),
    /// One about the effect just before it.
    EffectRemark(Remark),
    /// The sum of the [digests](digest) of the tick's events.
    End(u64),
}

/// One call of a getter of the [`Host`](crate::Host).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Question {
    pub object: Object,
    pub about: About,
}

pub type Keys = SmallVec<[Datum; 2]>;

/// Each is named after its getter. The first number is that of a property.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum About {
    Exists,
    IsActive,
    Parent,
    Child(u32),
    HasComponent(u32),
    Bool(u32),
    Int(u32),
    Float(u32),
    Text(u32),
    Vector(u32),
    Name(u32),
    Object(u32),
    Lookup(u32, Keys),
    Length(u32, Keys),
    Item(u32, Keys, u32),
}

impl About {
    pub fn property(&self) -> Option<u32> {
        use About::*;
        match self {
            Exists | IsActive | Parent | Child(_) => None,
            HasComponent(it) | Bool(it) | Int(it) | Float(it) | Text(it) | Vector(it) => Some(*it),
            Name(it) | Object(it) | Lookup(it, _) | Length(it, _) | Item(it, ..) => Some(*it),
        }
    }

    pub fn keys(&self) -> &[Datum] {
        match self {
            Self::Lookup(_, keys) | Self::Length(_, keys) | Self::Item(_, keys, _) => keys,
            _ => &[],
        }
    }
}

/// A key or an answer. Floats are kept as their bytes, so that they hash.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Datum {
    Bool(bool),
    Int(i32),
    Float([u8; 4]),
    Text(Box<str>),
    Vector([[u8; 4]; 3]),
    Object(Object),
    Name(Name),
}

impl From<ValueRef<'_>> for Datum {
    #[inline]
    fn from(value: ValueRef<'_>) -> Self {
        match value {
            ValueRef::Bool(value) => Self::Bool(value),
            ValueRef::Int(value) => Self::Int(value),
            ValueRef::Float(value) => Self::Float(value.to_le_bytes()),
            ValueRef::Text(text) => Self::Text(text.into()),
            ValueRef::Vector(it) => Self::Vector([it.x, it.y, it.z].map(f32::to_le_bytes)),
            ValueRef::Object(object) => Self::Object(object),
            ValueRef::Name(name) => Self::Name(name),
        }
    }
}

impl Datum {
    #[inline]
    pub fn all(values: &[ValueRef<'_>]) -> Keys {
        values.iter().copied().map(Self::from).collect()
    }

    #[inline]
    pub fn value(&self) -> ValueRef<'_> {
        match self {
            Self::Bool(value) => ValueRef::Bool(*value),
            Self::Int(value) => ValueRef::Int(*value),
            Self::Float(bytes) => ValueRef::Float(f32::from_le_bytes(*bytes)),
            Self::Text(text) => ValueRef::Text(text),
            Self::Vector(bytes) => {
                let [x, y, z] = bytes.map(f32::from_le_bytes);
                ValueRef::Vector(Vector { x, y, z })
            }
            Self::Object(object) => ValueRef::Object(*object),
            Self::Name(name) => ValueRef::Name(*name),
        }
    }

    #[inline]
    pub fn object(&self) -> Option<Object> {
        if let Self::Object(object) = self { Some(*object) } else { None }
    }
}

/// A [`Progress`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EffectAnswer {
    Done,
    Refused,
    Running,
    Spawned(Object),
}

impl From<Progress> for EffectAnswer {
    #[inline]
    fn from(progress: Progress) -> Self {
        match progress {
            Progress::Done => Self::Done,
            Progress::Refused => Self::Refused,
            Progress::Running => Self::Running,
            Progress::Spawned(object) => Self::Spawned(object),
        }
    }
}

impl From<EffectAnswer> for Progress {
    fn from(answer: EffectAnswer) -> Self {
        match answer {
            EffectAnswer::Done => Self::Done,
            EffectAnswer::Refused => Self::Refused,
            EffectAnswer::Running => Self::Running,
            EffectAnswer::Spawned(object) => Self::Spawned(object),
        }
    }
}

/// A line of the mock scene's trace that does not follow from the logic.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Remark {
    /// The object of this name has left the scene.
    Removed(String),
    Error(String),
}

/// An asset on an object. An [`InstanceId`](crate::InstanceId) means nothing in another process.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InstanceName {
    pub object: Object,
    pub sort: Sort,
    pub asset: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum VariableName {
    /// A project variable, object variable or parameter, as saves call it.
    Variable(String),
    NamedObject(String),
}

/// A call of a method of [`Logic`](crate::Logic), or a change to what that has lent out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// With its length in nanoseconds.
    BeginTick(u64),
    FinishTick,
    TickInstance(InstanceName, u64),
    Refresh,
    Attach(InstanceName),
    Detach(InstanceName),
    Forget(InstanceName),
    Stop(InstanceName),
    Start(InstanceName),
    GoTo(InstanceName, String),
    RemoveObject(Object),
    Call {
        callee: InstanceName,
        method: Method,
        target: Option<Object>,
        payload: Option<RecordedValue>,
        index: u32,
    },
    Hit(RecordedHit),
    EnterZone(RecordedContact),
    ExitZone(RecordedContact),
    CallZone(Object, ZoneMethod, Option<Object>),
    CallDamageable(Object, DamageMethod, String),
    SetTarget(InstanceName, Option<Object>),
    SetDrawId(Object, Name, u64),
    SetInstanceDrawId(InstanceName, u64),
    /// All instances, in their new order.
    Reorder(Vec<InstanceName>),
    Send(RecordedSignal),
    SendNow(RecordedSignal),
    /// With the object whose value it is.
    Set(VariableName, Option<Object>, RecordedValue),
    ForgetValues(Object),
    /// The game has replaced them as a whole.
    Variables(Saved),
    Signals(Saved),
    Restore(SavedLogic),
    /// To the next program. It has the new names, each after the debug text of its
    /// [`OldName`](crate::saved::OldName).
    Reload(Vec<(String, String)>),
    /// Whether Debug rows report from here on.
    Debug(bool),
    Evaluate(ListQuestion),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListQuestion {
    pub list: String,
    /// An index for each level of groups, if only one row is asked for.
    pub row: Vec<usize>,
    pub target: Option<Object>,
    pub owner: Option<Object>,
    pub payload: Option<RecordedValue>,
    pub is_logged: bool,
}

impl Input {
    /// The objects that it names.
    pub(crate) fn objects(&self) -> SmallVec<[Object; 4]> {
        use Input::*;
        let all = |objects: &[Option<Object>]| objects.iter().copied().flatten().collect();
        match self {
            Attach(it) => all(&[Some(it.object)]),
            SetTarget(_, target) | Call { target, .. } => all(&[*target]),
            Hit(RecordedHit(hit)) => all(&[Some(Object(hit.part)), hit.attacker.map(Object)]),
            EnterZone(contact) | ExitZone(contact) => all(&contact.0.map(Some)),
            CallZone(on, _, visitor) => all(&[Some(*on), *visitor]),
            CallDamageable(on, ..) => all(&[Some(*on)]),
            Send(RecordedSignal(it)) | SendNow(RecordedSignal(it)) => all(&[it.sender.map(Object)]),
            Set(_, holder, value) => Value::from(value).objects().chain(*holder).collect(),
            Evaluate(question) => all(&[question.target, question.owner]),
            _ => SmallVec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecordedContact([Object; 3]);

impl From<Contact> for RecordedContact {
    fn from(Contact { zone, visitor, collider }: Contact) -> Self {
        Self([zone, visitor, collider])
    }
}

impl From<RecordedContact> for Contact {
    fn from(RecordedContact([zone, visitor, collider]): RecordedContact) -> Self {
        Self::new(zone, visitor, collider)
    }
}

/// Wraps the form that saves have for a type, which is frozen too.
macro_rules! as_in_saves {
    ($($recorded:ident: $live:ident),*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub struct $recorded(form::$live);

        impl From<&$live> for $recorded {
            fn from(live: &$live) -> Self {
                Self(form::$live::of(live))
            }
        }

        impl From<&$recorded> for $live {
            fn from(recorded: &$recorded) -> Self {
                recorded.0.live()
            }
        }
    )*};
}

as_in_saves!(RecordedValue: Value, RecordedSignal: Signal, RecordedHit: Hit);

/// Stands for a change of state or stage, so that a replay can tell that it is exact.
#[inline]
pub fn digest(source: Source<'_>, event: Event<'_>) -> u64 {
    let (kind, name) = match event {
        Event::Enter(name) => (1, name),
        Event::Exit(name) => (2, name),
        Event::Satisfied(name) => (3, name),
        Event::Complete(name) => (4, name),
        _ => return 0,
    };
    mix(mix(kind, Name::new(name).bits()), source.object.map_or(0, |it| it.0))
}
