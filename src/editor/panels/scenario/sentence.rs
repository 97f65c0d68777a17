//! Each step as a row of words and controls.

use gatewright_catalog::pack::Scope;
use gatewright_catalog::{Field, Literal, Type};
use gatewright_model::Sort;
use gatewright_model::scenario::{
    DamageMethod, Ending, EventKind, EventPattern, Method, Step, TriggerStage, ZoneMethod,
    takes_tolerance,
};
use gatewright_runtime::Vector;

use super::chip::Alternative;
use super::names::Names;
use super::sorts::StepSort;
use super::stage::Stage;
use super::{arena, runnables};

/// A word, or a control with the value that it changes.
pub enum Part<'a> {
    Word(&'static str),
    Name {
        label: &'static str,
        name: &'a mut String,
        among: Names<'a>,
        /// What it means to name nothing, if that is allowed.
        while_empty: Option<&'static str>,
    },
    Value(String, &'a mut Literal, Box<Field>),
    Position(&'a mut Vector),
    Yaw(&'a mut f32),
    Count(&'a mut u32),
    Deadline(&'a mut u32),
    Tolerance(&'a mut f32),
    /// A button that makes an order longer.
    AddEvent(&'a mut Vec<EventPattern>),
    Result(&'a mut bool),
    Stage(&'a mut TriggerStage),
    Ending(&'a mut Ending),
    /// A claim or its opposite.
    Whether(&'a mut bool, &'static [Alternative<bool>]),
    /// One that is not negative.
    Number {
        label: &'static str,
        number: &'a mut f32,
        max: f32,
        step: f64,
    },
    /// Whether a hit is critical, and whether it is pure.
    Blow(&'a mut bool, &'a mut bool),
    ZoneMethod(&'a mut ZoneMethod),
    DamageMethod(&'a mut DamageMethod),
    /// One of a watcher or of a checklist.
    Method(&'a mut Method, Sort),
    Kind(&'a mut EventKind),
    PayloadType(&'a mut Option<Literal>),
    /// Switches between sorts that are about the same thing.
    Claim(StepSort, &'static [Alternative<StepSort>]),
}

const STATE_CLAIMS: &[Alternative<StepSort>] =
    &[(StepSort::State, "is in", ""), (StepSort::NotState, "is not in", "")];

const EVENT_CLAIMS: &[Alternative<StepSort>] = &[
    (StepSort::Event, "on this tick", "It happens on this very tick."),
    (StepSort::EventBy, "by tick", "It happens on any tick from this one to a deadline."),
    (StepSort::NoEvent, "never so far", "It has not happened, up to and including this tick."),
    (StepSort::Count, "times so far", "It has happened exactly so often, up to this tick."),
];

const LIST_CLAIMS: &[Alternative<StepSort>] = &[
    (StepSort::List, "is", "On this very tick."),
    (StepSort::Always, "is always true", "On every tick from this one to a last."),
    (StepSort::Never, "is never true", "On no tick from this one to a last."),
];

const VALUE_CLAIMS: &[Alternative<StepSort>] = &[
    (StepSort::Exact, "is", "It has exactly this value."),
    (StepSort::Near, "is about", "It may be off by a tolerance."),
];

pub fn verb(step: &Step) -> &'static str {
    match step {
        Step::Move(..) => "Move",
        Step::Turn(..) => "Turn",
        Step::Signal(_) | Step::Send { .. } | Step::GoTo(..) => "Send",
        Step::Remove(_) => "Remove",
        Step::Call { .. } | Step::CallZone { .. } | Step::CallDamageable { .. } => "Call",
        Step::Hit(_) => "Hit",
        _ if step.is_expectation() => "Expect",
        _ => "Set",
    }
}

/// A copy of a step for its controls to change.
pub struct Draft {
    step: Step,
    /// A payload, for its value's control. The one in the step is for its type's.
    payload: Option<Literal>,
    /// The step is kept without it, so that it reads like its exact twin.
    tolerance: Option<f32>,
}

impl Draft {
    pub fn of(step: &Step) -> Self {
        let (to, from) = Default::default();
        let (payload, tolerance) = match step {
            Step::Send { payload, .. } | Step::Call { payload, .. } => (payload.clone(), None),
            _ => (None, step.tolerance()),
        };
        let step = match step.clone() {
            Step::Signal(name) => Step::Send { name, to, from, payload: None },
            other => other.with_tolerance(None),
        };
        Self { step, payload, tolerance }
    }

    pub fn into_step(mut self) -> Step {
        if let (
            Step::Send { payload: Some(payload), .. } | Step::Call { payload: Some(payload), .. },
            Some(value),
        ) = (&mut self.step, self.payload)
            && payload.plain_type() == value.plain_type()
        {
            *payload = value;
        }
        self.step.with_tolerance(self.tolerance)
    }

    /// What follows the verb. `shown` is the step that this is a copy of.
    pub fn parts<'a>(&'a mut self, shown: &'a Step, stage: &Stage) -> Vec<Part<'a>> {
        use Part::{Claim, Word};
        let link = match shown.expected_value() {
            Some(_) if self.tolerance.is_some() => Claim(StepSort::Near, VALUE_CLAIMS),
            Some(value) if takes_tolerance(value) => Claim(StepSort::Exact, VALUE_CLAIMS),
            _ => Word(if shown.is_expectation() { "is" } else { "to" }),
        };
        let runner = owners(shown).0;
        let mut parts = match &mut self.step {
            Step::Set(name, value) | Step::ExpectVariable(name, value) => {
                let value = value_part("Value", value, stage.variable_field(name));
                vec![required("Variable", name, Names::Variables), link, value]
            }
            Step::SetFor(holder, name, value) | Step::ExpectVariableOf(holder, name, value) => {
                let value = value_part("Value", value, stage.variable_field(name));
                vec![
                    required("Variable", name, Names::ObjectVariables),
                    Word("of"),
                    object(holder),
                    link,
                    value,
                ]
            }
            Step::GoTo(name, machine, path) => state(name, link, machine, path, shown),
            Step::Move(name, position) => vec![object(name), link, Part::Position(position)],
            Step::Turn(name, yaw) => vec![object(name), link, Part::Yaw(yaw)],
            Step::Remove(name) => vec![object(name)],
            Step::SetProperty(name, path, keys, value)
            | Step::ExpectProperty(name, path, keys, value) => {
                let field = stage.catalog.member(path).map(|it| it.field.clone());
                let mut parts = property(name, path, keys, shown, stage);
                parts.extend([link, value_part("Value", value, field)]);
                parts
            }
            Step::Send { name, to, from, payload } => {
                let declared = stage.project.signal(name).payload;
                let mut parts = signal(name, to, from);
                if !declared.is_any() && declared.accepts_constant(payload.as_ref()) {
                    // There is no type to pick, so the control changes the step's own payload.
                    self.payload = None;
                    if let Some(value) = payload {
                        let field = declared.value_type().map(Field::of_type);
                        parts.extend([Word("with"), value_part("Payload", value, field)]);
                    }
                    return parts;
                }
                parts.extend([Word("with"), Part::PayloadType(payload)]);
                parts.extend(self.payload.as_mut().map(|it| value_part("Payload", it, None)));
                parts
            }
            Step::ExpectState(name, machine, path) => {
                state(name, Claim(StepSort::State, STATE_CLAIMS), machine, path, shown)
            }
            Step::ExpectNotState(name, machine, path) => {
                state(name, Claim(StepSort::NotState, STATE_CLAIMS), machine, path, shown)
            }
            Step::ExpectList(name, target, result) => {
                joined(list(name, target, StepSort::List), [Part::Result(result)])
            }
            Step::ExpectAlways(last, name, target) => joined(
                list(name, target, StepSort::Always),
                [Word("until tick"), Part::Deadline(last)],
            ),
            Step::ExpectNever(last, name, target) => joined(
                list(name, target, StepSort::Never),
                [Word("until tick"), Part::Deadline(last)],
            ),
            Step::ExpectEvent(object, kind, name) => {
                joined(event(object, kind, name, runner), [Claim(StepSort::Event, EVENT_CLAIMS)])
            }
            Step::ExpectEventBy(last, object, kind, name) => {
                let claim = [Claim(StepSort::EventBy, EVENT_CLAIMS), Part::Deadline(last)];
                joined(event(object, kind, name, runner), claim)
            }
            Step::ExpectNoEvent(object, kind, name) => {
                joined(event(object, kind, name, runner), [Claim(StepSort::NoEvent, EVENT_CLAIMS)])
            }
            Step::ExpectCount(object, kind, name, count) => {
                let claim = [Part::Count(count), Claim(StepSort::Count, EVENT_CLAIMS)];
                joined(event(object, kind, name, runner), claim)
            }
            Step::ExpectOrder(events) => {
                vec![Word("these in order so far"), Part::AddEvent(events)]
            }
            other if arena::owner(shown).is_some() => arena::parts(other, shown),
            other => {
                let mut parts = runnables::parts(other, shown);
                parts.extend(self.payload.as_mut().map(|it| value_part("Payload", it, None)));
                parts
            }
        };
        parts.extend(self.tolerance.iter_mut().flat_map(|it| [Word("±"), Part::Tolerance(it)]));
        parts
    }
}

pub fn required<'a>(label: &'static str, name: &'a mut String, among: Names<'a>) -> Part<'a> {
    Part::Name { label, name, among, while_empty: None }
}

pub fn optional<'a>(
    label: &'static str,
    name: &'a mut String,
    among: Names<'a>,
    while_empty: &'static str,
) -> Part<'a> {
    Part::Name { label, name, among, while_empty: Some(while_empty) }
}

pub fn object(name: &mut String) -> Part<'_> {
    required("Object", name, Names::Objects)
}

/// Without a field, as for an unknown variable, the value tells its own type.
fn value_part<'a>(label: &str, value: &'a mut Literal, field: Option<Field>) -> Part<'a> {
    let own = || Field::of_type(value.plain_type().unwrap_or(Type::list_of(Type::Text)));
    let field = Box::new(field.unwrap_or_else(own));
    Part::Value(label.to_owned(), value, field)
}

/// The object that a step is about, and the machine if it has one.
fn owners(step: &Step) -> (&str, &str) {
    match step {
        Step::SetProperty(object, ..)
        | Step::ExpectProperty(object, ..)
        | Step::ExpectPropertyNear(object, ..) => (object, ""),
        Step::ExpectState(object, machine, _)
        | Step::ExpectNotState(object, machine, _)
        | Step::GoTo(object, machine, _) => (object, machine),
        _ => (step.event().map_or("", |(object, ..)| object), ""),
    }
}

fn property<'a>(
    name: &'a mut String,
    path: &'a mut String,
    keys: &'a mut [Literal],
    shown: &'a Step,
    stage: &Stage,
) -> Vec<Part<'a>> {
    let member = stage.catalog.member(path);
    let owner = match member {
        Some(member) if member.scope == Scope::World && shown.is_expectation() => {
            optional("Object", name, Names::Objects, "the game")
        }
        _ => object(name),
    };
    let among = Names::Properties { object: owners(shown).0, to_set: !shown.is_expectation() };
    let keys = keys.iter_mut().enumerate().map(|(index, key)| {
        let field = member.and_then(|it| it.keys.get(index)).cloned().map(Field::of_type);
        value_part(&format!("Key {}", index + 1), key, field)
    });
    [owner, required("Property", path, among)].into_iter().chain(keys).collect()
}

fn signal<'a>(name: &'a mut String, to: &'a mut String, from: &'a mut String) -> Vec<Part<'a>> {
    vec![
        required("Signal", name, Names::Signals),
        Part::Word("to"),
        optional("Receiver", to, Names::Objects, "everyone"),
        Part::Word("from"),
        optional("Sender", from, Names::Objects, "nobody"),
    ]
}

fn state<'a>(
    name: &'a mut String,
    link: Part<'a>,
    machine: &'a mut String,
    path: &'a mut String,
    shown: &'a Step,
) -> Vec<Part<'a>> {
    let (runner, its_machine) = owners(shown);
    vec![
        object(name),
        link,
        required("State", path, Names::StatesOf(its_machine)),
        Part::Word("of"),
        required("Machine", machine, Names::RunBy(Sort::Machine, runner)),
    ]
}

fn list<'a>(name: &'a mut String, target: &'a mut String, sort: StepSort) -> Vec<Part<'a>> {
    vec![
        required("List", name, Names::Lists),
        Part::Word("for"),
        optional("Target", target, Names::Objects, "no target"),
        Part::Claim(sort, LIST_CLAIMS),
    ]
}

/// `runner` is the object as it is shown.
pub fn event<'a>(
    object: &'a mut String,
    kind: &'a mut EventKind,
    name: &'a mut String,
    runner: &'a str,
) -> Vec<Part<'a>> {
    let among = Names::Events { object: runner, kind: *kind };
    vec![
        Part::Kind(kind),
        optional("Event name", name, among, "any"),
        Part::Word("from"),
        optional("Object", object, Names::Objects, "anyone"),
    ]
}

fn joined<'a>(mut parts: Vec<Part<'a>>, more: impl IntoIterator<Item = Part<'a>>) -> Vec<Part<'a>> {
    parts.extend(more);
    parts
}
