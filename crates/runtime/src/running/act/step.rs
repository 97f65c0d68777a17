//! Actions as flat steps that jump to one another.
//!
//! What is under way is then just the step that it has come to, so a tick goes straight back to a
//! wait or an effect, however deep in groups and loops that lies. Only actions that run side by side
//! have a [`Thread`] each.

use std::ops::Range;
use std::sync::Arc;

use super::Slot;
use super::arguments::Arguments;
use super::script::{Length, ListIndex, Term};
use crate::evaluation::instance::{DrawSite, Mark};
use crate::export::{DamageMethod, Ending, Method, ZoneMethod};
use crate::values::scalar::Scalar;
use crate::values::waves::Wave;
use crate::{Name, VariableId, WatcherId};

/// The index of a step or, from beyond the last, an outcome.
pub(crate) type Pc = u32;
pub(crate) const DONE: Pc = Pc::MAX;
pub(crate) const REFUSED: Pc = Pc::MAX - 1;

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub op: Op,
    pub on_done: Pc,
    pub on_refused: Pc,
    /// An index into the script's actions.
    pub action: u32,
}

/// A step leaves its slots at zero when it ends, as the next may use the same.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Op {
    /// Starts an action.
    Begin,
    /// The same for one that has a gate or a cooldown, which it then starts.
    BeginIf(Box<(Admission, Option<(Mark, Length)>)>),
    Jump,
    /// Goes to the next step if the term is true, and counts as done if it is false.
    If(Term),
    /// Notes that a part of a group or loop is done.
    NoteDone(Slot),
    /// Without a slot, nothing depends on whether any action was done.
    EndGroup(Option<Slot>),
    Choose(Box<[Choice]>),
    Together(Box<[Thread]>, Option<Slot>),
    Best(Box<Best>),
    /// The steps after it are those that it watches over.
    Wrap(Box<Wrapper>),
    /// Notes how many laps are left.
    StartLaps(Slot, Term),
    StartEach(Arc<Each>),
    NextTurn(Arc<Each>),
    StartTimer(Slot, Length),
    Wait(Slot),
    /// The steps after it are what it does on each tick.
    During {
        timer: Slot,
        share: Slot,
    },
    /// With the object that it acts on. One that lasts goes on at the next step.
    StartEffect(Arc<EffectUse>, Term),
    Effect(Arc<EffectUse>),
    Log(Term),
    Write(Box<Write>),
    Pick(Box<Pick>),
    End(Ending),
    Pause,
    Broken,
}

/// What can keep an action from starting.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Admission {
    pub gate: Option<ListIndex>,
    pub cooldown: Option<Mark>,
}

/// An action's part in a choice.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub start: Pc,
    pub admission: Admission,
    pub weight: Option<Term>,
    pub draw: DrawSite,
}

/// An action that runs beside others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Thread {
    pub start: Pc,
    /// Has the step that it has come to.
    pub slot: Slot,
    /// Whether its group is done if it is.
    pub counts: bool,
}

/// Steps that another runs on each tick, and may stop.
#[derive(Clone, Debug)]
pub(crate) struct Body {
    /// Has the step that they have come to.
    pub thread: Slot,
    /// All that they may remember.
    pub slots: Range<Slot>,
}

#[derive(Clone, Debug)]
pub(crate) struct Best {
    /// In the order of their steps. The weight is the score.
    pub options: Box<[Choice]>,
    pub margin: Option<Term>,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub(crate) struct Wrapper {
    pub rule: Rule,
    /// The first step of its body.
    pub start: Pc,
    /// Whether its body has no actions.
    pub is_empty: bool,
    pub body: Body,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Rule {
    While(ListIndex),
    /// With its timer.
    TimeLimit(Slot),
    Repeat {
        /// Without it, it goes on for ever.
        laps_left: Option<Slot>,
        /// What one lap takes from the budget.
        cost: usize,
    },
}

#[derive(Debug)]
pub(crate) struct Each {
    /// Tells where the present item lies.
    pub slot: Slot,
    pub any_done: Option<Slot>,
    pub items: Term,
    pub item_type: Scalar,
    /// Its one item is a value, so without that it is refused.
    pub needs_item: bool,
    /// Where a turn starts.
    pub turn: Pc,
    /// What one turn takes from the budget.
    pub cost: usize,
    /// One for each set that its spawns join.
    pub waves: Vec<Wave>,
}

#[derive(Debug)]
pub(crate) struct EffectUse {
    pub slot: Slot,
    /// An index into the program's effects.
    pub effect: usize,
    pub is_lasting: bool,
    pub arguments: Arguments,
    pub joins: Option<VariableId>,
    pub timer: Option<EffectTimer>,
}

/// Times an effect that says how long it takes, so that a debugger can show its progress.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EffectTimer {
    pub slot: Slot,
    /// The index of the argument that has the seconds.
    pub argument: usize,
}

/// An instant step that changes a variable, a property or the signals.
#[derive(Clone, Debug)]
pub(crate) enum Write {
    Variable(VariablePlace, Term),
    /// The place, and then the value.
    Property(Term, Term),
    Insert(VariablePlace, Term),
    Take(VariablePlace, Term),
    Signal {
        name: Term,
        to: Option<Term>,
        payload: Option<Term>,
    },
    Call(CallUse),
    Request(RequestUse),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pick {
    pub into: VariablePlace,
    pub object: Term,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct VariablePlace {
    pub id: VariableId,
    pub holder: Holder,
}

/// Whose value of a variable is changed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Holder {
    /// It is a project variable.
    Nobody,
    Owner,
    Other(Term),
}

/// A step that waits for the arena to be settled.
#[derive(Clone, Debug)]
pub(crate) enum RequestUse {
    Hit(Box<HitUse>),
    Damageable { on: Term, method: DamageMethod, profile: Name },
    Zone { on: Term, method: ZoneMethod, visitor: Option<Term> },
}

#[derive(Clone, Debug)]
pub(crate) struct HitUse {
    pub on: Term,
    pub attacker: Term,
    pub stat: Term,
    pub amount: Term,
    pub element: Term,
    pub critical: Term,
    pub pure: Term,
    pub miss_chance: Term,
    pub reaction: Name,
}

#[derive(Clone, Debug)]
pub(crate) struct CallUse {
    pub watcher: WatcherId,
    pub method: Method,
    pub on: Term,
    pub target: Option<Term>,
    pub payload: Option<Term>,
    pub index: Option<Term>,
    pub result: Option<VariableId>,
}
