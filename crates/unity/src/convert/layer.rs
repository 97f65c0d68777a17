//! One layer as a machine.

use std::sync::Arc;

use gatewright_catalog::file::FileError;
use gatewright_model::List;
use gatewright_model::machine::{self, EXIT, State, child_path, split_path};

use super::checks::Check;
use super::clips::Clock;
use super::names::{Names, fit_for_state};
use super::routes::{Route, Router};
use super::variables::Variables;
use super::{level, losses, places};
use crate::budget::Budget;
use crate::controller::{Layer, Machine, NodeIndex, ROOT, Remark, Transition};
use crate::{Note, Topic};

struct Builder<'a> {
    layer: &'a Layer,
    variables: &'a Variables,
    clock: Option<Clock>,
    router: Router<'a>,
    /// By node.
    paths: Vec<String>,
    /// By node.
    remarks: Vec<Vec<Remark>>,
}

pub(super) fn machine(
    layer: &Layer,
    name: &str,
    variables: &mut Variables,
    budget: &Budget,
    notes: &mut Vec<Note>,
) -> Result<machine::Machine, FileError> {
    let clock = Clock::of(layer, name, variables);
    let (router, remarks) =
        (Router::new(layer, variables, budget), losses::of_transitions(layer, variables));
    let mut builder = Builder { layer, variables, clock, router, paths: paths(layer), remarks };
    let mut machine = machine::Machine::default();
    machine.top = builder.state(ROOT)?;
    // The top level has no box to carry its note.
    let text = std::mem::take(&mut machine.top.note);
    if !text.is_empty() {
        let boxes = machine.top.states.values().filter_map(|it| it.position);
        let at =
            places::beside(&Vec::from_iter(boxes.chain(machine.top.markers.values().copied())));
        machine.top.notes.push(machine::Note::new(text, at));
    }
    for (state, remarks) in builder.paths.iter().zip(builder.remarks) {
        let note =
            |(topic, text)| Note { topic, machine: name.to_owned(), state: state.clone(), text };
        notes.extend(remarks.into_iter().map(note));
    }
    Ok(machine)
}

fn paths(layer: &Layer) -> Vec<String> {
    let mut paths = vec![String::new(); layer.nodes.len()];
    for (parent, node) in layer.nodes.iter().enumerate() {
        let children = node.machine().map_or(&[][..], |it| &it.children);
        let wanted: Vec<_> = children.iter().map(|it| layer.nodes[*it].name.as_str()).collect();
        for (child, name) in children.iter().zip(Names::default().give_all(&wanted, fit_for_state))
        {
            paths[*child] = child_path(&paths[parent], &name);
        }
    }
    paths
}

impl Builder<'_> {
    fn name(&self, node: NodeIndex) -> String {
        split_path(&self.paths[node]).1.to_owned()
    }

    fn state(&mut self, index: NodeIndex) -> Result<State, FileError> {
        let (node, mut state) = (&self.layer.nodes[index], State::default());
        self.remarks[index].extend(node.remarks.iter().cloned());
        if index != ROOT && self.name(index) != node.name {
            self.remarks[index]
                .push((Topic::Renamed, format!("In Unity it is \"{}\".", node.name)));
        }
        if let Some(machine) = node.machine() {
            self.fill(&mut state, index, machine)?;
        } else {
            let remarks = &mut self.remarks[index];
            state.actions.rows.extend(
                self.clock.as_ref().and_then(|it| it.action(node, self.variables, remarks)),
            );
            for transition in &node.transitions {
                state.transitions.extend(self.transitions(transition, index, node.parent)?);
            }
        }
        self.remarks[index].sort_by_key(|(topic, _)| *topic);
        state.note =
            Vec::from_iter(self.remarks[index].iter().map(|(_, text)| text.as_str())).join("\n");
        Ok(state)
    }

    fn fill(
        &mut self,
        parent: &mut State,
        index: NodeIndex,
        machine: &Machine,
    ) -> Result<(), FileError> {
        for &child in &machine.children {
            parent.states.insert(self.name(child), Arc::new(self.state(child)?));
        }
        self.lead_in(parent, index, machine)?;
        self.note_routing(index, machine)?;
        if index == ROOT {
            parent.transitions = self.any_state()?;
        }
        level::place(parent, &self.paths[index], machine, self.layer);
        Ok(())
    }

    /// Gives a parent its initial state, and those of its entry transitions that stay inside.
    fn lead_in(
        &mut self,
        parent: &mut State,
        index: NodeIndex,
        machine: &Machine,
    ) -> Result<(), FileError> {
        let layer = self.layer;
        for transition in &machine.entry {
            let routes = self.router.routes(transition, index)?;
            let inside = routes.iter().filter(|it| layer.is_inside(it.to, index));
            parent.entry.extend(inside.map(|route| self.along(route)));
        }
        let default = machine.default.filter(|it| layer.is_inside(*it, index));
        let holder =
            default.and_then(|it| layer.lineage(it).find(|it| layer.nodes[*it].parent == index));
        parent.initial = holder
            .or(machine.children.first().copied())
            .map(|it| self.name(it))
            .unwrap_or_default();
        // An initial state is a child. One that lies deeper is led to, unless play ends up there anyway.
        if let Some(default) = default {
            let mut between = layer.lineage(default).skip(1).take_while(|it| *it != index);
            let leads_there = |it: &Machine| it.entry.is_empty() && it.default == Some(default);
            if !between.all(|it| layer.nodes[it].machine().is_some_and(leads_there)) {
                parent.entry.push(machine::Transition::to(&self.paths[default]));
            }
        }
        Ok(())
    }

    fn note_routing(&mut self, index: NodeIndex, machine: &Machine) -> Result<(), FileError> {
        let is_inner = index != ROOT;
        let leads_out = is_inner && !self.router.keeps_inside(index)?;
        let remarks = [
            (
                leads_out,
                "Its Entry can lead outside it, so the transitions to it go straight to where they end.",
            ),
            (
                is_inner && !self.layer.nodes[index].transitions.is_empty(),
                "The transitions that follow its Exit are joined to those of its states that lead there.",
            ),
            (
                is_inner && !machine.any.is_empty(),
                "Its transitions from Any State are among the layer's.",
            ),
            (
                is_inner && machine.children.is_empty(),
                "This sub-machine is empty, so it is a plain state.",
            ),
        ];
        let remarks = remarks.into_iter().filter(|(applies, _)| *applies);
        self.remarks[index].extend(remarks.map(|(_, text)| (Topic::Routing, text.to_owned())));
        Ok(())
    }

    fn any_state(&mut self) -> Result<Vec<machine::Transition>, FileError> {
        let (mut all, layer) = (Vec::new(), self.layer);
        for (index, machine) in
            layer.nodes.iter().enumerate().filter_map(|(index, it)| Some((index, it.machine()?)))
        {
            for transition in &machine.any {
                let mut made = self.transitions(transition, index, index)?;
                made.iter_mut().for_each(|it| it.reenter = transition.to_self);
                all.extend(made);
            }
        }
        Ok(all)
    }

    fn transitions(
        &mut self,
        transition: &Transition,
        source: NodeIndex,
        drawn_in: NodeIndex,
    ) -> Result<Vec<machine::Transition>, FileError> {
        let routes = self.router.routes(transition, drawn_in)?;
        let (source, has_conditions) =
            (&self.layer.nodes[source], !transition.conditions.is_empty());
        let timed = |route| {
            let (mut made, timing) =
                (self.along(route), self.clock.as_ref().zip(transition.exit_time));
            made.when
                .rows
                .extend(timing.map(|(clock, at)| clock.exit_row(at, source, has_conditions)));
            made
        };
        Ok(routes.iter().map(timed).collect())
    }

    fn along(&self, route: &Route) -> machine::Transition {
        let mut transition =
            machine::Transition::to(if route.to == ROOT { EXIT } else { &self.paths[route.to] });
        transition.active = route.is_on;
        transition.when = List::of(route.checks.iter().map(Check::row).collect());
        transition.actions = List::of_actions(self.variables.using_up(&route.checks));
        transition
    }
}
