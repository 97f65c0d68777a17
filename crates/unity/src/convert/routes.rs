//! Follows a transition through Exit and Entry nodes to where it can end.
//!
//! Unity passes any number of those within one frame, while a machine fires one transition in a
//! tick. So a transition becomes one for each way through, with the conditions met on that way.

use std::collections::HashMap;
use std::rc::Rc;

use gatewright_catalog::file::FileError;

use super::checks::{Check, Reading, can_win, drop_implied};
use super::variables::Variables;
use crate::budget::Budget;
use crate::controller::{Destination, Layer, NodeIndex, Off, ROOT, Transition};

const LONGEST_WAY: usize = 64;
/// A route is compared with no more of those before it than this.
const MOST_RIVALS: usize = 64;
/// A route with more checks than this is kept as it is, since weighing it would take long.
const MOST_TO_WEIGH: usize = 10;

#[derive(Clone)]
pub(super) struct Route {
    pub checks: Vec<Check>,
    /// A state, a machine whose own entry goes on from there, or [`ROOT`] for the layer's Exit.
    pub to: NodeIndex,
    pub is_on: bool,
}

impl Route {
    fn straight_to(to: NodeIndex) -> Self {
        Self { checks: Vec::new(), to, is_on: true }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Gate {
    Entry(NodeIndex),
    Exit(NodeIndex),
}

pub(super) struct Router<'a> {
    layer: &'a Layer,
    variables: &'a Variables,
    budget: &'a Budget,
    known: HashMap<Gate, Rc<[Route]>>,
    depth: usize,
}

/// The checks of a transition itself, and why it never fires, if it does not.
pub(super) fn first_leg(
    transition: &Transition,
    variables: &Variables,
) -> (Vec<Check>, Option<Off>) {
    let (mut checks, mut off) = (Vec::new(), transition.off);
    for condition in &transition.conditions {
        match variables.read(condition) {
            Reading::Check(check) => checks.push(check),
            Reading::Always(true) => {}
            Reading::Always(false) => off = off.or(Some(Off::Impossible)),
        }
    }
    (checks, off)
}

impl<'a> Router<'a> {
    pub fn new(layer: &'a Layer, variables: &'a Variables, budget: &'a Budget) -> Self {
        Self { layer, variables, budget, known: HashMap::new(), depth: 0 }
    }

    /// The ways of a transition that is drawn in `machine`, by priority.
    pub fn routes(
        &mut self,
        transition: &Transition,
        machine: NodeIndex,
    ) -> Result<Vec<Route>, FileError> {
        let (own, off) = first_leg(transition, self.variables);
        // One that can never fire keeps all its ways, for the analysis to point out.
        let can_fire = can_win(&own, &[]);
        let mut routes = Vec::<Route>::new();
        for onward in self.onward(transition.to, machine)?.iter() {
            self.budget.spend(1 + own.len() + onward.checks.len())?;
            let mut checks = [&own[..], &onward.checks].concat();
            let rivals = routes.iter().take(MOST_RIVALS).filter(|it| it.is_on);
            if checks.len() <= MOST_TO_WEIGH {
                if can_fire && !can_win(&checks, &Vec::from_iter(rivals.map(|it| &it.checks[..]))) {
                    continue;
                }
                if !onward.checks.is_empty() {
                    drop_implied(&mut checks);
                }
            }
            routes.push(Route { checks, ..*onward });
        }
        routes.iter_mut().for_each(|route| route.is_on &= off.is_none());
        Ok(routes)
    }

    /// Whether every way from the machine's Entry stays inside it, as ours have to.
    pub fn keeps_inside(&mut self, machine: NodeIndex) -> Result<bool, FileError> {
        let routes = self.through(Gate::Entry(machine))?;
        Ok(routes.iter().all(|it| !it.is_on || self.layer.is_inside(it.to, machine)))
    }

    fn onward(&mut self, to: Destination, machine: NodeIndex) -> Result<Rc<[Route]>, FileError> {
        match to {
            Destination::Lost => Ok(Rc::new([])),
            Destination::Exit if machine == ROOT => Ok(Rc::new([Route::straight_to(ROOT)])),
            Destination::Exit => self.through(Gate::Exit(machine)),
            Destination::Node(node) if node == ROOT || self.keeps_inside(node)? => {
                Ok(Rc::new([Route::straight_to(node)]))
            }
            Destination::Node(node) => self.through(Gate::Entry(node)),
        }
    }

    fn through(&mut self, gate: Gate) -> Result<Rc<[Route]>, FileError> {
        if let Some(known) = self.known.get(&gate) {
            return Ok(known.clone());
        } else if self.depth >= LONGEST_WAY {
            return Err(FileError::whole("a way is over the limit of 64 Entry and Exit nodes"));
        }
        // A way that comes round to this gate again finds nothing new there.
        self.known.insert(gate, Rc::new([]));
        self.depth += 1;
        let routes: Rc<[Route]> = self.ways_through(gate)?.into();
        self.depth -= 1;
        self.known.insert(gate, routes.clone());
        Ok(routes)
    }

    fn ways_through(&mut self, gate: Gate) -> Result<Vec<Route>, FileError> {
        let nodes = &self.layer.nodes;
        let (transitions, drawn_in, otherwise) = match gate {
            Gate::Entry(node) => match nodes[node].machine() {
                Some(machine) => (&machine.entry, node, machine.default),
                None => return Ok(Vec::new()),
            },
            Gate::Exit(node) => {
                (&nodes[node].transitions, nodes[node].parent, Some(nodes[node].parent))
            }
        };
        let mut routes = Vec::new();
        for transition in transitions {
            routes.extend(self.routes(transition, drawn_in)?);
        }
        if let Some(otherwise) = otherwise {
            routes.extend(self.onward(Destination::Node(otherwise), drawn_in)?.iter().cloned());
        }
        Ok(routes)
    }
}
