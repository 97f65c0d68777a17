//! One layer as a machine.

use std::collections::HashMap;
use std::sync::Arc;

use gatewright_catalog::file::FileError;
use gatewright_model::List;
use gatewright_model::machine::{self, EXIT, State, child_path, is_inside, split_path};

use super::checks::{Check, can_all_fail, checks_of};
use super::clips::Clock;
use super::names::{Names, fit_for_state};
use super::routes::{self, Target};
use super::variables::Variables;
use super::{level, losses, places};
use crate::controller::{Destination, Layer, Machine, NodeIndex, ROOT, Remark, Transition};
use crate::{Note, Topic};

struct Builder<'a> {
    layer: &'a Layer,
    variables: &'a Variables,
    clock: Option<Clock>,
    /// By node.
    paths: Vec<String>,
    /// The paths of the junctions, by the sub-machine whose Exit each stands for.
    junctions: HashMap<NodeIndex, String>,
    /// By node.
    remarks: Vec<Vec<Remark>>,
}

pub(super) fn machine(
    layer: &Layer,
    name: &str,
    variables: &mut Variables,
    notes: &mut Vec<Note>,
) -> Result<machine::Machine, FileError> {
    routes::check_ways(layer)?;
    let clock = Clock::of(layer, name, variables);
    let ((paths, junctions), remarks) = (paths(layer), losses::of_transitions(layer, variables));
    let mut builder = Builder { layer, variables, clock, paths, junctions, remarks };
    let mut machine = machine::Machine { top: builder.state(ROOT), ..Default::default() };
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

/// The paths of the nodes, and of the junctions.
fn paths(layer: &Layer) -> (Vec<String>, HashMap<NodeIndex, String>) {
    let (mut paths, mut junctions) = (vec![String::new(); layer.nodes.len()], HashMap::new());
    for (parent, node) in layer.nodes.iter().enumerate() {
        let children = node.machine().map_or(&[][..], |it| &it.children);
        let wanted: Vec<_> = children.iter().map(|it| layer.nodes[*it].name.as_str()).collect();
        let mut names = Names::default();
        for (child, name) in children.iter().zip(names.give_all(&wanted, fit_for_state)) {
            paths[*child] = child_path(&paths[parent], &name);
        }
        if routes::has_junction(layer, parent) {
            junctions.insert(parent, child_path(&paths[parent], &names.give("Exit")));
        }
    }
    (paths, junctions)
}

impl Builder<'_> {
    fn name(&self, node: NodeIndex) -> String {
        split_path(&self.paths[node]).1.to_owned()
    }

    fn state(&mut self, index: NodeIndex) -> State {
        let (node, mut state) = (&self.layer.nodes[index], State::default());
        self.remarks[index].extend(node.remarks.iter().cloned());
        if index != ROOT && self.name(index) != node.name {
            self.remarks[index]
                .push((Topic::Renamed, format!("In Unity it is \"{}\".", node.name)));
        }
        if let Some(machine) = node.machine() {
            self.fill(&mut state, index, machine);
        } else {
            let remarks = &mut self.remarks[index];
            state.actions.rows.extend(
                self.clock.as_ref().and_then(|it| it.action(node, self.variables, remarks)),
            );
            for transition in &node.transitions {
                state.transitions.extend(self.transition(transition, node.parent));
            }
        }
        self.remarks[index].sort_by_key(|(topic, _)| *topic);
        state.note =
            Vec::from_iter(self.remarks[index].iter().map(|(_, text)| text.as_str())).join("\n");
        state
    }

    fn fill(&mut self, parent: &mut State, index: NodeIndex, machine: &Machine) {
        for &child in &machine.children {
            parent.states.insert(self.name(child), Arc::new(self.state(child)));
        }
        if let Some(path) = self.junctions.get(&index) {
            parent.states.insert(split_path(path).1.to_owned(), Arc::new(self.junction(index)));
        }
        self.lead_in(parent, index, machine);
        self.note_routing(parent, index, machine);
        if index == ROOT {
            parent.transitions = self.any_state();
        }
        level::place(parent, &self.paths[index], machine, self.layer);
    }

    /// Gives a parent its entry transitions and its initial state.
    fn lead_in(&self, parent: &mut State, index: NodeIndex, machine: &Machine) {
        let layer = self.layer;
        let leads_on =
            |it: &&Transition| routes::target(layer, it.to, index) != Some(Target::Node(index));
        let entry = machine.entry.iter().filter(leads_on);
        parent.entry.extend(entry.filter_map(|it| self.transition(it, index)));
        let inner_default = machine.default.filter(|it| layer.is_inside(*it, index));
        let holder = inner_default
            .and_then(|it| layer.lineage(it).find(|it| layer.nodes[*it].parent == index));
        let first = || parent.states.keys().next().cloned();
        parent.initial = holder.map(|it| self.name(it)).or_else(first).unwrap_or_default();
        // An initial state is a child. Any other default is led to, unless play ends up there anyway.
        let Some(default) = machine.default else { return };
        let mut between = layer.lineage(default).skip(1).take_while(|it| *it != index);
        let leads_there = |it: &Machine| it.entry.is_empty() && it.default == Some(default);
        if holder.is_none() || !between.all(|it| layer.nodes[it].machine().is_some_and(leads_there))
        {
            let sure = machine.entry.iter().filter(|it| !routes::may_come_round(layer, it.to));
            parent.entry.extend(self.otherwise(sure, Target::Node(default)));
        }
    }

    /// A sub-machine's Exit, with the transitions that its parent has for it.
    fn junction(&self, machine: NodeIndex) -> State {
        let (node, mut junction) = (&self.layer.nodes[machine], State::default());
        let own = node.transitions.iter();
        junction.entry.extend(own.clone().filter_map(|it| self.transition(it, node.parent)));
        junction.entry.extend(self.otherwise(own, Target::Node(node.parent)));
        junction.can_enter.allow.push("unreachable-state".to_owned());
        "Unity's Exit node. Its entry transitions lead on in the same tick."
            .clone_into(&mut junction.note);
        junction
    }

    /// The transition for when none of those before it passes, if that can happen.
    fn otherwise<'t>(
        &self,
        before: impl Iterator<Item = &'t Transition>,
        to: Target,
    ) -> Option<machine::Transition> {
        let before = before.filter(|it| it.to != Destination::Lost);
        let on = before.map(|it| checks_of(it, self.variables)).filter(|(_, off)| off.is_none());
        let mut transition = machine::Transition::to(self.path(to)?);
        // The analysis can prove more than is tried here, and nobody drew this arrow.
        transition.when.allow.push("shadowed-transition".to_owned());
        can_all_fail(&Vec::from_iter(on.map(|(checks, _)| checks))).then_some(transition)
    }

    fn note_routing(&mut self, parent: &State, index: NodeIndex, machine: &Machine) {
        if index == ROOT {
            return;
        }
        let has_junction = self.junctions.contains_key(&index);
        let remarks = [
            (
                parent.entry.iter().any(|it| it.active && !is_inside(&it.to, &self.paths[index])),
                "Its Entry can lead outside it, and it is then not entered.",
            ),
            (has_junction, "The transitions that follow its Exit start at a junction inside it."),
            (
                !has_junction && !self.layer.nodes[index].transitions.is_empty(),
                "The transitions to its Exit go straight to where that leads.",
            ),
            (!machine.any.is_empty(), "Its transitions from Any State are among the layer's."),
            (
                parent.states.is_empty() && parent.entry.is_empty(),
                "This sub-machine is empty, so it is a plain state.",
            ),
        ];
        let remarks = remarks.into_iter().filter(|(applies, _)| *applies);
        self.remarks[index].extend(remarks.map(|(_, text)| (Topic::Routing, text.to_owned())));
    }

    fn any_state(&self) -> Vec<machine::Transition> {
        let mut all = Vec::new();
        for (index, node) in self.layer.nodes.iter().enumerate() {
            for transition in node.machine().into_iter().flat_map(|it| &it.any) {
                let Some(made) = self.transition(transition, index) else { continue };
                all.push_mut(made).reenter = transition.to_self;
            }
        }
        all
    }

    fn transition(
        &self,
        transition: &Transition,
        drawn_in: NodeIndex,
    ) -> Option<machine::Transition> {
        let to = routes::target(self.layer, transition.to, drawn_in)?;
        let (checks, off) = checks_of(transition, self.variables);
        let mut made = machine::Transition::to(self.path(to)?);
        made.active = off.is_none();
        let exit_time = self.clock.as_ref().and_then(|clock| clock.exit_row(transition));
        made.when = List::of(checks.iter().map(Check::row).chain(exit_time).collect());
        made.actions = List::of_actions(self.variables.using_up(&checks));
        Some(made)
    }

    fn path(&self, target: Target) -> Option<&str> {
        match target {
            Target::Node(ROOT) => Some(EXIT),
            Target::Node(node) => Some(&self.paths[node]),
            Target::Exit(machine) => self.junctions.get(&machine).map(String::as_str),
        }
    }
}
