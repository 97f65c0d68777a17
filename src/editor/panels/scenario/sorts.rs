//! The sorts of step: the menu that adds one, what it starts with, and how its parts keep in step.

use gatewright_catalog::pack::Scope;
use gatewright_catalog::{Literal, Member, Storage};
use gatewright_model::scenario::{
    Callee, DamageMethod, Ending, EventKind, EventPattern, HitStep, MAX_TICKS, Method, Step,
    TriggerStage, ZoneMethod, takes_tolerance,
};
use gatewright_model::{MockObject, Sort};

use super::names::{self, Names};
use super::stage::Stage;
use super::{arena, order, runnables};
use crate::editor::icons;
use crate::editor::widgets::picker::{Choice, Menu};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StepSort {
    Set,
    SetFor,
    GoTo,
    Move,
    Turn,
    SetProperty,
    Send,
    Remove,
    CallWatcher,
    CallChecklist,
    Hit,
    CallZone,
    CallDamageable,
    State,
    NotState,
    Stage,
    Running,
    Ending,
    Entry,
    Profile,
    Inside,
    Using,
    Variable,
    VariableOf,
    Property,
    /// A variable or property without a tolerance.
    Exact,
    /// One with a tolerance.
    Near,
    List,
    Always,
    Never,
    Event,
    EventBy,
    Order,
    NoEvent,
    Count,
}

const POSITION: &str = "Transform.position";
const FIRST_TOLERANCE: f32 = 0.1;

/// A sort with its icon, label and help.
type Offer = (StepSort, &'static str, &'static str, &'static str);

const INPUTS: [Offer; 13] = [
    (StepSort::Move, icons::LOCAL, "Move an object", "Puts it at a position, at once."),
    (StepSort::Turn, icons::TARGET, "Turn an object", "Gives it a yaw, at once."),
    (StepSort::Set, icons::VARIABLE, "Set a variable", "Changes a variable, as the game would."),
    (
        StepSort::SetFor,
        icons::VARIABLE,
        "Set an object's variable",
        "Changes the value that one object has.",
    ),
    (StepSort::SetProperty, icons::PROPERTY, "Set a property", "Changes a stat or another value."),
    (StepSort::Send, icons::SIGNAL, "Send a signal", "It is seen on this same tick."),
    (
        StepSort::GoTo,
        icons::ENTER,
        "Send to a state",
        "Puts a machine there at once, as the game can.",
    ),
    (StepSort::Remove, icons::DELETE, "Remove an object", "Its children go with it."),
    (
        StepSort::CallWatcher,
        icons::WATCHER,
        "Call a watcher",
        "Has it evaluate, as the game would.",
    ),
    (StepSort::CallChecklist, icons::CHECKLIST, "Call a checklist", "Has it evaluate or move on."),
    (StepSort::Hit, icons::HIT, "Deal a hit", "Strikes an object that has a damageable."),
    (
        StepSort::CallDamageable,
        icons::DAMAGEABLE,
        "Call a damageable",
        "Sets its profile, or switches it.",
    ),
    (StepSort::CallZone, icons::ZONE, "Call a zone", "Activates, resets or switches it."),
];

const EXPECTATIONS: [Offer; 21] = [
    (StepSort::State, icons::STATE, "Expect a state", "An object is in it, or in one inside it."),
    (StepSort::NotState, icons::INVERT, "Expect not in a state", "An object is anywhere else."),
    (StepSort::Variable, icons::VARIABLE, "Expect a variable", "A variable has a value."),
    (
        StepSort::VariableOf,
        icons::VARIABLE,
        "Expect an object's variable",
        "One object has a value of it.",
    ),
    (StepSort::Property, icons::PROPERTY, "Expect a property", "A stat or position has a value."),
    (StepSort::Near, icons::CONSTANT, "Expect with a tolerance", "A number is about right."),
    (StepSort::List, icons::LIST, "Expect a list's result", "A condition list is true, or false."),
    (StepSort::Always, icons::LIST, "Expect always", "A condition list stays true for a time."),
    (StepSort::Never, icons::LIST, "Expect never", "A condition list stays false for a time."),
    (StepSort::Running, icons::SEQUENCE, "Expect a sequence", "It is running, or it is not."),
    (
        StepSort::Ending,
        icons::FINISH,
        "Expect an outcome",
        "A sequence has succeeded, or has failed.",
    ),
    (StepSort::Stage, icons::TRIGGER, "Expect a trigger's stage", "It waits, runs or is complete."),
    (StepSort::Entry, icons::CHECKLIST, "Expect a current entry", "A checklist is there, or done."),
    (StepSort::Profile, icons::DAMAGEABLE, "Expect a profile", "It is a damageable's active one."),
    (
        StepSort::Inside,
        icons::ZONE,
        "Expect inside a zone",
        "A visitor has entered it, or has not.",
    ),
    (StepSort::Using, icons::ZONE, "Expect using a zone", "A visitor takes a place, or does not."),
    (StepSort::Event, icons::COMMAND, "Expect an event", "Something happens on this very tick."),
    (
        StepSort::EventBy,
        icons::HOLD,
        "Expect an event by a deadline",
        "It comes within a span of ticks.",
    ),
    (StepSort::Order, icons::SEQUENCE, "Expect an order", "Events have come one after another."),
    (StepSort::NoEvent, icons::INVERT, "Expect no event", "Something has not happened so far."),
    (
        StepSort::Count,
        icons::CONSTANT,
        "Expect a count of events",
        "How often it has happened so far.",
    ),
];

/// Lists the expectations or the inputs. A search finds both.
pub fn menu(expectations: bool) -> Menu<StepSort> {
    let choices = |offers: &'static [Offer], detail: &'static str, search_only| {
        offers.iter().map(move |&(sort, icon, label, help)| Choice {
            icon,
            search_only,
            help: help.to_owned(),
            detail: if search_only { detail.to_owned() } else { String::new() },
            ..Choice::new(sort, label)
        })
    };
    let inputs = choices(&INPUTS, "Input", expectations);
    inputs.chain(choices(&EXPECTATIONS, "Expectation", !expectations)).collect()
}

impl StepSort {
    pub fn new_step(self, stage: &Stage) -> Step {
        let first = |names: Names| names.offered(stage).into_iter().next().unwrap_or_default();
        let running = |sort| first_object(stage, |mock| !mock.running(sort).is_empty());
        let runner = likeliest_object(stage, |mock| mock.machines.is_empty());
        let call = |on, callee| {
            let (entry, target, payload) = Default::default();
            Step::Call { on, callee, method: Method::Evaluate, entry, target, payload }
        };
        // Inputs mostly stand in for the player, whom no machine drives.
        let idler = likeliest_object(stage, |mock| !mock.machines.is_empty());
        let (empty, zero) = (String::new, Literal::Int(0));
        let (zone, damageable) = (running(Sort::Zone), running(Sort::Damageable));
        let mut step = match self {
            Self::Hit => {
                // A test mostly deals the same blow under other circumstances.
                let mut steps = stage.scenario.steps.iter().map(|(_, step)| step);
                let last = steps.rfind(|step| matches!(step, Step::Hit(_))).cloned();
                last.unwrap_or(Step::Hit(HitStep { part: damageable, ..HitStep::default() }))
            }
            Self::CallZone => {
                Step::CallZone { on: zone, method: ZoneMethod::ActivateAll, visitor: empty() }
            }
            Self::CallDamageable => Step::CallDamageable {
                on: damageable,
                method: DamageMethod::SetProfile,
                profile: empty(),
            },
            Self::Profile => Step::ExpectProfile(damageable, empty()),
            Self::Inside => Step::ExpectInside(zone, arena::first_creature(stage), true),
            Self::Using => Step::ExpectUsing(zone, arena::first_creature(stage), true),
            Self::Set => Step::Set(first(Names::Variables), zero),
            Self::SetFor => Step::SetFor(runner, first(Names::ObjectVariables), zero),
            Self::VariableOf => Step::ExpectVariableOf(runner, first(Names::ObjectVariables), zero),
            Self::GoTo => Step::GoTo(runner, empty(), empty()),
            Self::Ending => Step::ExpectEnding(running(Sort::Sequence), empty(), Ending::Succeeded),
            Self::Move => Step::Move(idler, Default::default()),
            Self::Turn => Step::Turn(idler, 0.0),
            Self::SetProperty => Step::SetProperty(runner, empty(), Vec::new(), zero),
            Self::Send => sending(first(Names::Signals), stage),
            Self::Remove => Step::Remove(idler),
            Self::CallWatcher => call(running(Sort::Watcher), Callee::Watcher(empty())),
            Self::CallChecklist => call(running(Sort::Checklist), Callee::Checklist(empty())),
            Self::Stage => {
                Step::ExpectStage(running(Sort::Sequence), empty(), empty(), TriggerStage::Complete)
            }
            Self::Running => Step::ExpectRunning(running(Sort::Sequence), empty(), true),
            Self::Entry => Step::ExpectEntry(running(Sort::Checklist), empty(), empty()),
            Self::Variable => Step::ExpectVariable(first(Names::Variables), zero),
            Self::Property => Step::ExpectProperty(runner, empty(), Vec::new(), zero),
            Self::Exact | Self::Near => {
                let is_number = |name: &String| takes_tolerance(&stage.variable(name));
                match Names::Variables.offered(stage).into_iter().find(is_number) {
                    Some(name) => Step::ExpectVariable(name, zero),
                    None => Step::ExpectProperty(runner, POSITION.to_owned(), Vec::new(), zero),
                }
            }
            Self::List | Self::Always | Self::Never => {
                Step::ExpectList(first(Names::Lists), runner, true)
            }
            Self::State | Self::NotState => Step::ExpectState(runner, empty(), empty()),
            Self::Event | Self::EventBy | Self::NoEvent | Self::Count => {
                let (object, kind) = likeliest_event(stage).unwrap_or((runner, EventKind::Enter));
                Step::ExpectEvent(object, kind, empty())
            }
            Self::Order => {
                let (object, kind) = likeliest_event(stage).unwrap_or((runner, EventKind::Enter));
                let (like, mut events) = (EventPattern::new(&object, kind, ""), Vec::new());
                (0..2).for_each(|_| order::add_event(&mut events, like.clone(), stage));
                Step::ExpectOrder(events)
            }
        };
        fill_in(&mut step, stage);
        self.recast(step)
    }

    /// The step as one of this sort, if the two are about the same thing.
    pub fn recast(self, step: Step) -> Step {
        use Step::*;
        let last = step.deadline().unwrap_or(0);
        match step {
            ExpectState(object, machine, path) | ExpectNotState(object, machine, path) => {
                let sort = if self == Self::NotState { ExpectNotState } else { ExpectState };
                sort(object, machine, path)
            }
            ExpectEvent(object, kind, name)
            | ExpectNoEvent(object, kind, name)
            | ExpectEventBy(_, object, kind, name)
            | ExpectCount(object, kind, name, _) => match self {
                Self::EventBy => ExpectEventBy(last, object, kind, name),
                Self::NoEvent => ExpectNoEvent(object, kind, name),
                Self::Count => ExpectCount(object, kind, name, 1),
                _ => ExpectEvent(object, kind, name),
            },
            ExpectList(list, target, _) | ExpectAlways(_, list, target) if self == Self::Never => {
                ExpectNever(last, list, target)
            }
            ExpectList(list, target, _) | ExpectNever(_, list, target) if self == Self::Always => {
                ExpectAlways(last, list, target)
            }
            ExpectAlways(_, list, target) => ExpectList(list, target, true),
            ExpectNever(_, list, target) => ExpectList(list, target, false),
            other => other.with_tolerance((self == Self::Near).then_some(FIRST_TOLERANCE)),
        }
    }
}

/// Gives a step that spans several ticks its first deadline. An event gets a second, and a list the
/// rest of the scenario.
pub fn give_span(step: &mut Step, tick: u32, stage: &Stage) {
    let soon = tick.saturating_add(stage.scenario.ticks_per_second);
    let end = stage.scenario.ticks;
    let last = if step.event().is_none() && end > tick { end } else { soon };
    if let Some(deadline) = step.deadline_mut() {
        *deadline = last.min(MAX_TICKS);
    }
}

pub fn first_object(stage: &Stage, suits: impl Fn(&MockObject) -> bool) -> String {
    let suitable = stage.objects().find(|name| stage.mock(name).is_some_and(&suits));
    suitable.or_else(|| stage.objects().next()).cloned().unwrap_or_default()
}

/// Of the objects that suit, a character comes before a bare marker, and that before a place.
fn likeliest_object(stage: &Stage, is_unsuited: impl Fn(&MockObject) -> bool) -> String {
    let misfit = |mock: &MockObject| {
        let is_place = ["Area", "Wall"].into_iter().any(|it| mock.components.contains_key(it));
        let is_bare = mock.components.is_empty() && mock.assets().next().is_none();
        (is_unsuited(mock), is_place, is_bare)
    };
    stage.objects().min_by_key(|name| stage.mock(name).map(misfit)).cloned().unwrap_or_default()
}

/// An object that runs something, and the event that this mostly causes.
fn likeliest_event(stage: &Stage) -> Option<(String, EventKind)> {
    let usual: [_; Sort::ALL.len()] = [
        (Sort::Machine, EventKind::Enter),
        (Sort::Sequence, EventKind::Complete),
        (Sort::Checklist, EventKind::Then),
        (Sort::Damageable, EventKind::Damaged),
        (Sort::Zone, EventKind::Activated),
        (Sort::Watcher, EventKind::Then),
    ];
    usual.into_iter().find_map(|(sort, kind)| {
        Some((Names::Having(sort).offered(stage).into_iter().next()?, kind))
    })
}

/// Gives a step the values that what it names has at present.
fn fill_in(step: &mut Step, stage: &Stage) {
    let is_input = !step.is_expectation();
    match step {
        Step::Set(name, value) | Step::ExpectVariable(name, value) => *value = stage.variable(name),
        Step::SetFor(object, name, value) | Step::ExpectVariableOf(object, name, value) => {
            *value = stage.variable_of(object, name)
        }
        Step::Move(object, to) => *to = stage.mock(object).map_or(*to, |it| it.position),
        Step::Turn(object, yaw) => *yaw = stage.mock(object).map_or(*yaw, |it| it.rotation.y),
        Step::SetProperty(object, path, keys, value)
        | Step::ExpectProperty(object, path, keys, value) => {
            let likely = || likely_member(object, is_input, stage);
            if let Some(member) = stage.catalog.member(path).or_else(likely) {
                (*path, *keys) = (member.path(), stage.first_keys(object, member));
                *value = stage.property(object, member, keys);
            }
        }
        Step::ExpectState(object, machine, path)
        | Step::ExpectNotState(object, machine, path)
        | Step::GoTo(object, machine, path) => {
            let machines = stage.scenario.machines_of(object, &stage.project);
            if let Some(first) = machines.first().filter(|_| !machines.contains(&&*machine)) {
                machine.clone_from(first);
            }
            if stage.project.origin(machine, path).is_none() || path.is_empty() {
                *path = stage.state(object, machine);
            }
        }
        Step::ExpectList(list, target, result) => *result = stage.list_result(list, target),
        _ if arena::owner(step).is_some() => arena::fill_in(step, stage),
        _ => runnables::fill_in(step, stage),
    }
}

/// A property of one of the object's own components, or else one that every object has.
fn likely_member<'a>(object: &str, to_set: bool, stage: &'a Stage) -> Option<&'a Member> {
    let members = names::members(object, to_set, stage);
    let holds_value = |it: &Member| matches!(it.storage, Storage::Property | Storage::Column(_));
    members.min_by_key(|it| (it.scope != Scope::Attached, !holds_value(it), !it.is_writable()))
}

/// A step that sends a signal to everyone, with the payload that it is declared with.
fn sending(name: String, stage: &Stage) -> Step {
    let (to, from) = Default::default();
    match stage.project.signal(&name).payload.value_type() {
        Some(declared) => Step::Send { name, to, from, payload: Some(Literal::blank(&declared)) },
        None => Step::Signal(name),
    }
}

/// Makes the rest of a step fit a part that has just been changed.
pub fn follow(before: &Step, step: Step, stage: &Stage) -> Step {
    let (tolerance, before) = (step.tolerance(), before.clone().with_tolerance(None));
    let step = follow_exact(&before, step.with_tolerance(None), stage);
    let is_number = step.expected_value().is_some_and(takes_tolerance);
    step.with_tolerance(tolerance.filter(|_| is_number))
}

fn follow_exact(before: &Step, mut step: Step, stage: &Stage) -> Step {
    let has_new_subject = subject(before) != subject(&step);
    let has_new_kind = before.event().map(|it| it.1) != step.event().map(|it| it.1);
    match &mut step {
        Step::ExpectEvent(.., name)
        | Step::ExpectNoEvent(.., name)
        | Step::ExpectEventBy(.., name)
        | Step::ExpectCount(_, _, name, _)
            if has_new_kind =>
        {
            name.clear();
        }
        Step::Send { name, to, from, payload } => {
            stage.project.signal(name).payload.fit(payload);
            if to.is_empty() && from.is_empty() && payload.is_none() {
                step = Step::Signal(std::mem::take(name));
            }
        }
        // Another object may lack the property.
        Step::SetProperty(object, path, ..) | Step::ExpectProperty(object, path, ..)
            if !has_new_subject
                && owner_of_property(before) != Some(&*object)
                && names::members(object, false, stage).all(|it| it.path() != *path) =>
        {
            path.clear();
            fill_in(&mut step, stage);
        }
        // A value that was typed stays for as long as it can.
        Step::Set(name, value)
        | Step::ExpectVariable(name, value)
        | Step::SetFor(_, name, value)
        | Step::ExpectVariableOf(_, name, value)
            if stage.play.is_none()
                && stage.variable_field(name).is_some_and(|it| value.fits(&it.value_type)) => {}
        _ if has_new_subject => fill_in(&mut step, stage),
        _ => {}
    }
    runnables::fit_arguments(&mut step, stage);
    arena::fit_arguments(&mut step, stage);
    step
}

fn owner_of_property(step: &Step) -> Option<&String> {
    match step {
        Step::SetProperty(object, ..) | Step::ExpectProperty(object, ..) => Some(object),
        _ => None,
    }
}

/// The names on which the other parts of a step depend.
fn subject(step: &Step) -> [&str; 2] {
    match step {
        Step::Set(name, _)
        | Step::ExpectVariable(name, _)
        | Step::SetProperty(_, name, ..)
        | Step::ExpectProperty(_, name, ..) => [name, ""],
        Step::ExpectState(object, name, _)
        | Step::ExpectNotState(object, name, _)
        | Step::GoTo(object, name, _)
        | Step::SetFor(object, name, _)
        | Step::ExpectVariableOf(object, name, _) => [object, name],
        _ => {
            runnables::owners(step).or(arena::owner(step).zip(Some(""))).unwrap_or_default().into()
        }
    }
}
