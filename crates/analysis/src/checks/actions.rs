//! What can be told of actions without running them.

use gatewright_runtime::export::{Action, Expr, Laps, Order, Repeat, State, Step};

/// The ways in which an action may end. With neither it runs for ever.
#[derive(Clone, Copy)]
struct Ends {
    done: bool,
    refused: bool,
}

impl Ends {
    fn at_all(self) -> bool {
        self.done || self.refused
    }
}

fn on(actions: &[Action]) -> impl DoubleEndedIterator<Item = &Action> {
    actions.iter().filter(|it| it.active)
}

fn ends(action: &Action) -> Ends {
    let step = match &action.step {
        Step::Group(order, actions) => ends_of_group(*order, actions),
        Step::Log(Expr::Text(_)) | Step::Wait(Expr::Float(_)) | Step::Pause => {
            Ends { done: true, refused: false }
        }
        _ => Ends { done: true, refused: true },
    };
    let laps = match action.repeat {
        None => step,
        Some(Laps::Forever) => Ends { done: false, ..step },
        Some(Laps::Times(Expr::Int(_))) => Ends { done: true, ..step },
        Some(_) => Ends { done: true, refused: true },
    };
    Ends {
        refused: laps.refused || may_be_held_back(action) || action.time_limit.is_some(),
        ..laps
    }
}

/// Whether it has a gate or a cooldown.
fn may_be_held_back(action: &Action) -> bool {
    action.when.iter().any(|row| row.active)
        || action
            .cooldown
            .as_ref()
            .is_some_and(|it| it.seconds != Expr::Float(0.0) || !it.name.is_empty())
}

fn ends_of_group(order: Order, actions: &[Action]) -> Ends {
    let all: Vec<_> = on(actions).map(ends).collect();
    let (done, refused) = (|it: &Ends| it.done, |it: &Ends| it.refused);
    // Whether one ends in the way that stops the group, after all before it have let it go on.
    let stops = |stops: fn(&Ends) -> bool, goes_on: fn(&Ends) -> bool| {
        all.iter().find(|it| stops(it) || !goes_on(it)).is_some_and(stops)
    };
    match order {
        _ if all.is_empty() => Ends { done: true, refused: false },
        Order::InOrder | Order::Together => Ends {
            done: all.iter().all(|it| it.at_all()) && all.iter().any(done),
            refused: all.iter().all(refused),
        },
        Order::FirstThatWorks => {
            Ends { done: stops(done, refused), refused: all.iter().all(refused) }
        }
        Order::AllMustWork => Ends { done: all.iter().all(done), refused: stops(refused, done) },
        // It is refused if none can start.
        _ => Ends { done: all.iter().any(done), refused: true },
    }
}

/// Whether there may come a time at which each of them has ended.
pub(super) fn may_all_end(actions: &[Action]) -> bool {
    on(actions).all(|it| ends(it).at_all())
}

pub(super) fn may_complete_iteration(state: &State) -> bool {
    state.repeat != Repeat::Times(0) && may_all_end(&state.actions)
}

/// Whether its last iteration may end, which finishes a state without children.
pub(super) fn may_run_out(state: &State) -> bool {
    state.repeat == Repeat::Times(0)
        || (state.repeat != Repeat::Forever && may_all_end(&state.actions))
}

pub(super) fn may_fail(state: &State) -> bool {
    let last = on(&state.actions).next_back();
    state.repeat != Repeat::Forever
        && may_complete_iteration(state)
        && last.is_some_and(|it| ends(it).refused)
}

/// Whether a trigger with these events ends its sequence as it starts.
pub(super) fn end_sequence(events: &[Action]) -> bool {
    on(events).any(|it| matches!(it.step, Step::End(_)) && !may_be_held_back(it))
}

/// Visits each step of the actions that are on, and those inside it.
pub(crate) fn visit_steps<'a>(
    actions: impl IntoIterator<Item = &'a Action>,
    visit: &mut dyn FnMut(&'a Step),
) {
    fn from<'a>(step: &'a Step, visit: &mut dyn FnMut(&'a Step)) {
        visit(step);
        match step {
            Step::Group(_, actions) => on(actions).for_each(|it| from(&it.step, visit)),
            _ => step.steps().into_iter().for_each(|it| from(it, visit)),
        }
    }
    actions.into_iter().filter(|it| it.active).for_each(|it| from(&it.step, visit));
}

/// Whether the actions set nothing.
pub(super) fn is_calm(actions: &[Action]) -> bool {
    let mut is_calm = true;
    visit_steps(actions, &mut |step| {
        is_calm &= matches!(
            step,
            Step::Log(_)
                | Step::Wait(_)
                | Step::Signal { .. }
                | Step::Effect(_)
                | Step::Pause
                | Step::Steps(_)
                | Step::Let { .. }
                | Step::Group(..)
        );
    });
    is_calm
}
