//! Reports the cause of a mistake, and hides behind it the warnings that follow from it.
//!
//! The checks prove every warning, and name what each may follow from. One whose causes have no
//! warning themselves is reported, so nothing is ever hidden without something in its place.

use std::collections::HashMap;

use gatewright_compiler::{Code, Problem};
use gatewright_model::{Allowances, Asset, ListRef, ListSlot, PartId};

use crate::sketches;

/// What a warning may follow from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cause {
    /// Another warning, by its code and its [keeper](gatewright_model::Place::keeper).
    Warning(Code, ListRef),
    Shared(Shared),
}

/// A cause without a place of its own. One of its warnings stands for all.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shared {
    UnsentSignal(String),
    /// By the number of its circle.
    SignalLoop(usize),
    /// A named list that is empty or off.
    BlankList(String),
    /// A named list with a chance or a random number.
    RollingList(String),
}

impl Cause {
    /// The warning about a transition, or about its conditions.
    pub fn transition(code: Code, machine: &Asset, id: PartId) -> Self {
        Self::Warning(code, ListRef::inner(machine, id, ListSlot::When))
    }
}

#[derive(Clone)]
pub(crate) struct Warning {
    pub problem: Problem,
    /// The first that has a warning counts.
    pub causes: Vec<Cause>,
}

impl Warning {
    pub fn new(problem: Problem, causes: impl IntoIterator<Item = Cause>) -> Self {
        Self { problem, causes: causes.into_iter().collect() }
    }
}

impl From<Problem> for Warning {
    fn from(problem: Problem) -> Self {
        Self::new(problem, [])
    }
}

/// A warning that no other hides.
pub(crate) struct Reported {
    pub problem: Problem,
    pub is_silenced: bool,
}

/// The causes among the warnings, and those that are silenced. To silence a cause is to say that it
/// is meant with all that follows from it, so that stays hidden.
pub(crate) fn reduce(warnings: Vec<Warning>, allowances: &mut Allowances) -> Vec<Reported> {
    let is_silenced = |it: &Warning| allowances.allow(&it.problem.place, it.problem.code.name());
    let silenced: Vec<_> = warnings.iter().map(is_silenced).collect();
    let mut causes = direct_causes(&warnings);
    add_shared_causes(&warnings, &silenced, &mut causes);
    let excused = excused(&warnings, &silenced, &causes);
    let (mut reported, mut hidden) = (Vec::new(), HashMap::<_, Vec<_>>::new());
    for (index, Warning { problem, .. }) in warnings.into_iter().enumerate() {
        let chain = std::iter::successors(Some(index), |it| causes[*it].filter(|_| !silenced[*it]));
        match chain.skip(1).last() {
            _ if excused[index] => {}
            Some(cause) => hidden.entry(cause).or_default().push(problem),
            None => reported.push((index, problem)),
        }
    }
    let finish = |(index, mut problem): (usize, Problem)| {
        problem.hidden = hidden.remove(&index).unwrap_or_default();
        problem.consequences = Vec::from_iter(consequences(&problem));
        Reported { problem, is_silenced: silenced[index] }
    };
    sketches::shorten(reported.into_iter().map(finish).collect())
}

/// For each warning, the other one that it follows from. No chain of these comes round.
fn direct_causes(warnings: &[Warning]) -> Vec<Option<usize>> {
    if warnings.iter().all(|it| it.causes.is_empty()) {
        return vec![None; warnings.len()];
    }
    let as_cause = |(index, Warning { problem, .. }): (usize, &Warning)| {
        Some((Cause::Warning(problem.code, problem.place.keeper()?), index))
    };
    let known: HashMap<_, _> = warnings.iter().enumerate().filter_map(as_cause).collect();
    let cause_of = |(index, warning): (usize, &Warning)| {
        warning.causes.iter().filter_map(|it| known.get(it).copied()).find(|it| *it != index)
    };
    warnings.iter().enumerate().map(cause_of).collect()
}

/// The first warning of a shared cause stands for all, unless another has been silenced.
fn add_shared_causes(warnings: &[Warning], silenced: &[bool], causes: &mut [Option<usize>]) {
    let mut firsts = HashMap::new();
    let mut sharing = Vec::from_iter((0..warnings.len()).filter(|it| causes[*it].is_none()));
    sharing.sort_by_key(|it| !silenced[*it]);
    for index in sharing {
        let shared = warnings[index].causes.iter().find(|it| matches!(it, Cause::Shared(_)));
        causes[index] =
            shared.map(|it| *firsts.entry(it).or_insert(index)).filter(|it| *it != index);
    }
}

/// A transition that comes first is no mistake if all that it does is said to be meant.
fn excused(warnings: &[Warning], silenced: &[bool], causes: &[Option<usize>]) -> Vec<bool> {
    let mut all_silenced = vec![None; warnings.len()];
    for (cause, is_silenced) in causes.iter().zip(silenced) {
        if let Some(cause) = *cause {
            *all_silenced[cause].get_or_insert(true) &= *is_silenced;
        }
    }
    let is_excused = |(index, Warning { problem, .. }): (usize, &Warning)| {
        matches!(problem.code, Code::UnconditionalTransition | Code::ShadowingTransition)
            && all_silenced[index] == Some(true)
            && !silenced[index]
    };
    warnings.iter().enumerate().map(is_excused).collect()
}

/// What the warnings that a cause hides come to.
fn consequences(cause: &Problem) -> Option<String> {
    let effects = [
        (Code::ShadowedTransition, "transition", "never fires", "never fire"),
        (Code::UnreachableState, "state", "is never entered", "are never entered"),
        (Code::TriggerNeverCompletes, "trigger", "never completes", "never complete"),
    ];
    let effect = |(code, noun, of_one, of_many): (Code, &str, &str, &str)| {
        let mut alike = cause.hidden.iter().filter(|it| it.code == code);
        let first = alike.next()?.place.inner.as_ref()?;
        let more = if cause.code == code { " more" } else { "" };
        Some(match 1 + alike.count() {
            1 if first.transition.is_some() => format!("1 {noun} {of_one}"),
            1 => format!("\"{}\" {of_one}", first.state),
            count => format!("{count}{more} {noun}s {of_many}"),
        })
    };
    let effects: Vec<_> = effects.into_iter().filter_map(effect).collect();
    Some(match cause.hidden.len() {
        0 => return None,
        _ if !effects.is_empty() => format!("as a result {}", effects.join(" and ")),
        1 => "1 more warning has this cause".to_owned(),
        count => format!("{count} more warnings have this cause"),
    })
}
