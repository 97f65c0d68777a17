//! Nested states with regions, history, guards, repeats and Any State.

use std::collections::HashMap;

use gatewright_runtime::export::{Machine, Order, Repeat, State, Timing, Transition};
use proptest::prelude::*;

use super::world::{Place, Running, World, names_ping};
use super::{Input, inputs};
use crate::machine::rig::{Rig, export};
use crate::maker::{Maker, config, makers};

const PATHS: [&str; 9] = ["A", "A/A", "A/B", "A/B/A", "A/B/B", "B", "B/A", "B/B", "C"];

struct Visit<'a> {
    path: String,
    ticks: u32,
    iterations: u32,
    has_just_iterated: bool,
    actions: Option<Running<'a>>,
}

struct Reading<'a> {
    machine: &'a Machine,
    world: World,
    /// In the order of the file, which is that of their paths.
    active: Vec<Visit<'a>>,
    /// The child that each parent had last.
    last_child: HashMap<String, String>,
}

/// A transition and the path of its source. `None` is Any State.
type Arrow<'a> = (&'a Transition, Option<String>);

fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |it| it.0)
}

/// What the paths of the states inside one start with.
fn inside(path: &str) -> String {
    if path.is_empty() { String::new() } else { format!("{path}/") }
}

fn children(path: &str) -> impl Iterator<Item = &'static str> {
    PATHS.into_iter().filter(move |it| parent(it) == path)
}

impl<'a> Reading<'a> {
    fn state(&self, path: &str) -> &'a State {
        let siblings = match parent(path) {
            "" => &self.machine.states,
            parent => &self.state(parent).states,
        };
        siblings.iter().find(|it| path.ends_with(&it.name)).expect("a state")
    }

    fn is_parallel(&self, path: &str) -> bool {
        if path.is_empty() { self.machine.parallel } else { self.state(path).parallel }
    }

    fn visit(&self, path: &str) -> Option<&Visit<'a>> {
        self.active.iter().find(|it| it.path == path)
    }

    fn start(&mut self) {
        self.enter_all(&self.way("", "A"));
        self.machine.any.iter().for_each(|it| self.world.restart(&it.when));
    }

    fn tick(&mut self, input: Input) {
        self.world.begin_tick(input);
        (0..self.active.len()).for_each(|index| self.run_actions(index));
        self.arrows().iter().for_each(|(it, _)| self.world.sample(&it.when));
        let is_named = |it: &Transition| input.sends_ping && names_ping(&it.when);
        self.round(|_| true, is_named);
        self.round(is_named, |_| false);
    }

    /// One that `waits` for its signal does not fire, but keeps those behind it from being tried.
    fn round(
        &mut self,
        is_tried: impl Fn(&Transition) -> bool,
        waits: impl Fn(&Transition) -> bool,
    ) {
        let mut passed_over = Vec::<String>::new();
        for arrow in self.arrows() {
            let source = arrow.1.as_deref().unwrap_or_default();
            let has_ended = !self.machine.parallel && self.state(&self.active[0].path).is_final;
            let is_passed_over = passed_over.iter().any(|it| source.starts_with(it));
            if !has_ended && !is_passed_over && is_tried(arrow.0) && self.can_fire(&arrow) {
                passed_over.push(self.left(&arrow));
                if !waits(arrow.0) {
                    self.fire(&arrow);
                }
            }
        }
    }

    fn run_actions(&mut self, index: usize) {
        let (state, is_done) =
            (self.state(&self.active[index].path), self.has_iterated_enough(&self.active[index]));
        let visit = &mut self.active[index];
        (visit.ticks, visit.has_just_iterated) = (visit.ticks + 1, false);
        if is_done {
            return;
        }
        let order = if state.together { Order::Together } else { Order::InOrder };
        let actions = visit.actions.get_or_insert_with(|| Running::group(order, &state.actions));
        if actions.advance(&mut self.world, &mut 1) {
            (visit.actions, visit.has_just_iterated) = (None, true);
            visit.iterations += 1;
        }
    }

    fn has_iterated_enough(&self, Visit { path, iterations, .. }: &Visit) -> bool {
        match self.state(path).repeat {
            Repeat::Once => *iterations >= 1,
            Repeat::Times(count) => *iterations >= count,
            _ => false,
        }
    }

    fn is_finished(&self, visit: &Visit) -> bool {
        let (state, mut active) =
            (self.state(&visit.path), children(&visit.path).filter_map(|it| self.visit(it)));
        match (state.states.is_empty(), state.parallel) {
            (true, _) => self.has_iterated_enough(visit),
            (false, true) => active.all(|it| self.is_finished(it)),
            (false, false) => active.any(|it| self.state(&it.path).is_final),
        }
    }

    fn arrows(&self) -> Vec<Arrow<'a>> {
        let own = self.active.iter().flat_map(|visit| {
            self.state(&visit.path).transitions.iter().map(|it| (it, Some(visit.path.clone())))
        });
        self.machine.any.iter().map(|it| (it, None)).chain(own).collect()
    }

    fn can_fire(&self, arrow @ (transition, source): &Arrow) -> bool {
        let first_leaf = || self.active.iter().find(|it| self.state(&it.path).states.is_empty());
        let visit = source.as_ref().map_or_else(first_leaf, |it| self.visit(it)).expect("a source");
        let is_due = match transition.check {
            Timing::OnStateFinished => self.is_finished(visit),
            Timing::OnIterationComplete => visit.has_just_iterated,
            _ => true,
        };
        let is_there = source.is_none() && self.visit(&transition.to).is_some();
        let (left, passes) = (&self.left(arrow), |rows| self.world.passes(rows, Place::default()));
        let mut leaving = self.active.iter().filter(|it| it.path.starts_with(left));
        is_due
            && (transition.reenter || !is_there)
            && self.world.passes(&transition.when, Place::after(visit.ticks))
            && leaving.all(|it| passes(&self.state(&it.path).can_exit))
            && self.entered(arrow).iter().all(|it| passes(&self.state(it).can_enter))
    }

    /// What the paths of the states that are left start with.
    fn left(&self, (transition, source): &Arrow) -> String {
        let Some(mut outermost) = source.as_deref() else { return String::new() };
        while !transition.to.starts_with(&inside(parent(outermost))) {
            outermost = parent(outermost);
        }
        let mut kept = parent(outermost);
        if self.is_parallel(kept) && transition.to.starts_with(outermost) {
            return outermost.to_owned();
        }
        while !kept.is_empty() && self.is_parallel(kept) {
            kept = parent(kept);
        }
        inside(kept)
    }

    fn entered(&self, arrow: &Arrow) -> Vec<String> {
        let left = &self.left(arrow);
        self.way("", &arrow.0.to).into_iter().filter(|it| it.starts_with(left)).collect()
    }

    /// All inside `outer` that would be active after entering that on the way to the target.
    fn way(&self, outer: &str, target: &str) -> Vec<String> {
        let towards = children(outer).find(|it| target.starts_with(it));
        let last = self.last_child.get(outer).map(String::as_str);
        let last = last.filter(|it| {
            !outer.is_empty() && self.state(outer).history && !self.state(it).is_final
        });
        let chosen = towards.or(last).or(children(outer).next());
        let entered = children(outer).filter(|it| self.is_parallel(outer) || Some(*it) == chosen);
        entered.flat_map(|it| [vec![it.to_owned()], self.way(it, target)].concat()).collect()
    }

    fn fire(&mut self, arrow @ (transition, source): &Arrow<'a>) {
        let (left, way) = (self.left(arrow), self.entered(arrow));
        let leaving: Vec<_> = self.active.extract_if(.., |it| it.path.starts_with(&left)).collect();
        for visit in leaving.into_iter().rev() {
            self.world.note(format!("-{}", visit.path));
            self.world.run_at_once(&self.state(&visit.path).on_exit);
        }
        self.world.run_at_once(&transition.actions);
        self.enter_all(&way);
        if source.is_none() {
            self.world.restart(&transition.when);
        }
    }

    fn enter_all(&mut self, way: &[String]) {
        way.iter().for_each(|path| self.enter(path.clone()));
        self.active.sort_by(|one, other| one.path.cmp(&other.path));
        for path in way {
            self.state(path).transitions.iter().for_each(|it| self.world.restart(&it.when));
        }
    }

    fn enter(&mut self, path: String) {
        let state = self.state(&path);
        self.world.note(format!("+{path}"));
        self.world.run_at_once(&state.on_enter);
        self.last_child.insert(parent(&path).to_owned(), path.clone());
        self.active.push(Visit {
            path,
            ticks: 0,
            iterations: 0,
            has_just_iterated: false,
            actions: None,
        });
    }
}

impl Maker {
    fn plain_transitions(&mut self, most: usize) -> String {
        self.up_to(most, |maker| {
            let check = maker.pick(&["Continuous", "Continuous", "OnStateFinished", "OnIterationComplete"]);
            let (to, reenter) = (maker.pick(&PATHS), maker.below(4) == 0);
            let rows = [maker.pick(&["<heard ping>,", "<after 0.3>,", "<held a 0.3>,", ""]).to_owned(), maker.plain_rows(2)].concat();
            format!(r#"(to: "{to}", check: {check}, reenter: {reenter}, when: [{rows}], actions: [{}])"#, maker.instant_actions())
        })
    }

    /// `prefix` is their parent's path with a slash.
    fn plain_states(&mut self, prefix: &str) -> String {
        let is_child = |path: &&str| path.starts_with(prefix) && path.len() == prefix.len() + 1;
        PATHS.into_iter().filter(is_child).map(|path| self.plain_state(path)).collect()
    }

    fn plain_state(&mut self, path: &str) -> String {
        let (name, is_final) = (&path[path.len() - 1..], path != "A" && self.below(8) == 1);
        let [history, together, parallel] = [(); 3].map(|()| self.below(2) == 0);
        let [can_enter, can_exit] = [(); 2].map(|()| self.timeless_rows());
        let [on_enter, on_exit] = [(); 2].map(|()| self.instant_actions());
        let (repeat, actions) =
            (self.pick(&["Once", "Times(2)", "Forever"]), self.lasting_actions());
        let (transitions, states) =
            (self.plain_transitions(3), self.plain_states(&format!("{path}/")));
        let initial = if states.is_empty() { "" } else { "A" };
        format!(
            r#"(name: "{name}", history: {history}, is_final: {is_final}, together: {together}, parallel: {parallel}, repeat: {repeat},
            can_enter: [{can_enter}], can_exit: [{can_exit}], on_enter: [{on_enter}], on_exit: [{on_exit}],
            actions: [{actions}], transitions: [{transitions}], initial: "{initial}", states: [{states}]),"#
        )
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, ..config() })]

    #[test]
    fn a_machine_plays_as_the_manual_reads(mut maker in makers(), inputs in inputs()) {
        let text = format!(r#"parallel: {}, initial: "A", any: [{}], states: [{}]"#, maker.below(4) == 1, maker.plain_transitions(2), maker.plain_states(""));
        let export = export("", &text);
        let (world, active, last_child) = Default::default();
        let mut reading = Reading { machine: &export.machines[0], world, active, last_child };
        let mut rig = Rig::new(&export, 1);
        reading.start();
        prop_assert_eq!(rig.start(), reading.world.take_events());
        for input in inputs {
            input.a.map(|a| rig.set("a", a));
            input.sends_ping.then(|| rig.send("ping"));
            reading.tick(input);
            prop_assert_eq!(rig.tick(), reading.world.take_events(), "{}", text);
        }
    }
}
