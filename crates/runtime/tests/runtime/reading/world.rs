//! Rows and actions.

use std::collections::HashMap;

use gatewright_runtime::export::{Action, Check, Expr, Join, Order, Row, Step};

use super::Input;

#[derive(Default)]
pub struct World {
    pub tick: u32,
    pub hears_ping: bool,
    a: bool,
    b: bool,
    /// The tick since which a held row has been true.
    holds: HashMap<*const Row, u32>,
    events: Vec<String>,
}

/// What the rows of one place see.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub ticks: u32,
    pub have_events_ended: bool,
}

impl Place {
    pub fn after(ticks: u32) -> Self {
        Self { ticks, have_events_ended: false }
    }
}

fn ticks(seconds: &Expr) -> u32 {
    let Expr::Float(seconds) = seconds else { unreachable!("spans are constants") };
    (seconds * 10.0).round() as u32
}

pub fn names_ping(rows: &[Row]) -> bool {
    rows.iter().any(|row| matches!(row.check, Check::Test(Expr::Heard(_))))
}

impl World {
    pub fn begin_tick(&mut self, input: Input) {
        self.tick += 1;
        (self.a, self.hears_ping) = (input.a.unwrap_or(self.a), input.sends_ping);
    }

    pub fn note(&mut self, words: impl std::fmt::Display) {
        self.events.push(format!("{} {words}", self.tick));
    }

    pub fn take_events(&mut self) -> String {
        std::mem::take(&mut self.events).join(", ")
    }

    pub fn passes(&self, rows: &[Row], place: Place) -> bool {
        let mut results = rows.iter().map(|row| (row.join, self.row(row, place)));
        let first = results.next().is_none_or(|(_, result)| result);
        results.fold(
            first,
            |so_far, (join, it)| if join == Join::And { so_far && it } else { so_far || it },
        )
    }

    fn row(&self, row: &Row, place: Place) -> bool {
        let held = self.holds.get(&(row as *const Row)).map_or(0, |since| self.tick - since);
        self.is_true_now(row, place) && row.held_for.as_ref().is_none_or(|span| held >= ticks(span))
    }

    fn is_true_now(&self, row: &Row, place: Place) -> bool {
        row.invert
            != match &row.check {
                Check::Test(Expr::Variable(name)) => {
                    if name == "a" {
                        self.a
                    } else {
                        self.b
                    }
                }
                Check::Test(Expr::After(span)) => place.ticks >= ticks(span),
                Check::Test(Expr::Heard(_)) => self.hears_ping,
                Check::Test(Expr::EventsEnded) => place.have_events_ended,
                other => unreachable!("{other:?} is never generated"),
            }
    }

    pub fn sample(&mut self, rows: &[Row]) {
        for row in rows {
            if self.is_true_now(row, Place::default()) {
                self.holds.entry(row).or_insert(self.tick);
            } else {
                self.holds.remove(&(row as *const Row));
            }
        }
    }

    pub fn restart(&mut self, rows: &[Row]) {
        self.holds.retain(|row, _| !rows.as_ptr_range().contains(row));
        self.sample(rows);
    }

    pub fn run_at_once(&mut self, actions: &[Action]) {
        Running::group(Order::InOrder, actions).advance(self, &mut 0);
    }
}

/// An action, as far as it has come.
pub enum Running<'a> {
    New(&'a Action),
    Wait(u32),
    Group(Order, Vec<Running<'a>>),
}

impl<'a> Running<'a> {
    pub fn group(order: Order, actions: &'a [Action]) -> Self {
        Self::Group(order, actions.iter().map(Self::New).collect())
    }

    /// Takes what it spends from `time`, and returns whether it has ended.
    pub fn advance(&mut self, world: &mut World, time: &mut u32) -> bool {
        match self {
            Self::New(action) => Self::start(action, world).is_none_or(|started| {
                *self = started;
                self.advance(world, time)
            }),
            Self::Wait(left) => {
                *left -= std::mem::take(time);
                *left == 0
            }
            Self::Group(Order::InOrder, rest) => {
                while rest.first_mut().is_some_and(|it| it.advance(world, time)) {
                    rest.remove(0);
                }
                rest.is_empty()
            }
            Self::Group(_, rest) => {
                let whole = *time;
                rest.retain_mut(|it| {
                    let own = &mut { whole };
                    let has_ended = it.advance(world, own);
                    *time = (*time).min(*own);
                    !has_ended
                });
                rest.is_empty()
            }
        }
    }

    /// Gives what is left to do, unless the action is refused or instant.
    fn start(action: &'a Action, world: &mut World) -> Option<Self> {
        match &action.step {
            _ if !world.passes(&action.when, Place::default()) => {}
            Step::Log(Expr::Text(text)) => world.note(text),
            Step::Set(..) => world.b = !world.b,
            Step::Wait(span) => return Some(Self::Wait(ticks(span))),
            Step::Group(order, actions) => return Some(Self::group(*order, actions)),
            other => unreachable!("{other:?} is never generated"),
        }
        None
    }
}
