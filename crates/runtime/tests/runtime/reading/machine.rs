//! Nested states with history, guards, repeats and Any State.

use std::collections::HashMap;

use gatewright_runtime::export::{Machine, Order, Repeat, State, Timing, Transition};
use proptest::prelude::*;

use super::world::{Place, Running, World, names_ping};
use super::{Input, inputs};
use crate::machine::rig::{Rig, export};
use crate::maker::{Maker, config, makers};

const PATHS: [&str; 8] = ["A", "A/A", "A/B", "A/B/A", "A/B/B", "B", "B/A", "C"];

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
    /// Outer to inner.
    active: Vec<Visit<'a>>,
    /// The child that each parent had last.
    last_child: HashMap<String, String>,
}

/// A transition and the level of its source. `None` is Any State.
type Arrow<'a> = (&'a Transition, Option<usize>);

/// A path, with those of its ancestors before it.
fn lineage(path: &str) -> Vec<String> {
    (1..=path.len()).step_by(2).map(|end| path[..end].to_owned()).collect()
}

impl<'a> Reading<'a> {
    fn state(&self, path: &str) -> &'a State {
        let siblings = match path.rsplit_once('/') {
            Some((parent, _)) => &self.state(parent).states,
            None => &self.machine.states,
        };
        siblings.iter().find(|it| path.ends_with(&it.name)).expect("a state")
    }

    fn start(&mut self) {
        self.enter_all(&self.way_to("A", 0));
        self.machine.any.iter().for_each(|it| self.world.restart(&it.when));
    }

    fn tick(&mut self, input: Input) {
        self.world.begin_tick(input);
        (0..self.active.len()).for_each(|level| self.run_actions(level));
        self.arrows().iter().for_each(|(it, _)| self.world.sample(&it.when));
        let is_named = |it: &Transition| input.sends_ping && names_ping(&it.when);
        if let Some(arrow) = self.first(|_| true).filter(|(it, _)| !is_named(it)) {
            self.fire(arrow);
        }
        if let Some(arrow) = self.first(is_named) {
            self.fire(arrow);
        }
    }

    fn run_actions(&mut self, level: usize) {
        let (state, is_done) =
            (self.state(&self.active[level].path), self.has_iterated_enough(level));
        let visit = &mut self.active[level];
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

    fn has_iterated_enough(&self, level: usize) -> bool {
        let Visit { path, iterations, .. } = &self.active[level];
        match self.state(path).repeat {
            Repeat::Once => *iterations >= 1,
            Repeat::Times(count) => *iterations >= count,
            _ => false,
        }
    }

    fn arrows(&self) -> Vec<Arrow<'a>> {
        let own = self.active.iter().enumerate().flat_map(|(level, visit)| {
            self.state(&visit.path).transitions.iter().map(move |it| (it, Some(level)))
        });
        self.machine.any.iter().map(|it| (it, None)).chain(own).collect()
    }

    fn first(&self, is_tried: impl Fn(&Transition) -> bool) -> Option<Arrow<'a>> {
        let has_ended = self.state(&self.active[0].path).is_final;
        self.arrows().into_iter().find(|it| !has_ended && is_tried(it.0) && self.can_fire(*it))
    }

    fn can_fire(&self, arrow @ (transition, source): Arrow) -> bool {
        let level = source.unwrap_or(self.active.len() - 1);
        let is_due = match (transition.check, self.active.get(level + 1)) {
            (Timing::OnStateFinished, Some(child)) => self.state(&child.path).is_final,
            (Timing::OnStateFinished, None) => self.has_iterated_enough(level),
            (Timing::OnIterationComplete, _) => self.active[level].has_just_iterated,
            _ => true,
        };
        let is_there = source.is_none() && self.active.iter().any(|it| it.path == transition.to);
        let (kept, passes) = (self.kept(arrow), |rows| self.world.passes(rows, Place::default()));
        is_due
            && (transition.reenter || !is_there)
            && self.world.passes(&transition.when, Place::after(self.active[level].ticks))
            && self.active[kept..].iter().all(|it| passes(&self.state(&it.path).can_exit))
            && self.way_to(&transition.to, kept).iter().all(|it| passes(&self.state(it).can_enter))
    }

    /// How many states strictly contain both source and target.
    fn kept(&self, (transition, source): Arrow) -> usize {
        let (above_source, mut above_target) =
            (&self.active[..source.unwrap_or(0)], lineage(&transition.to));
        above_target.pop();
        above_source.iter().zip(above_target).take_while(|(it, path)| it.path == *path).count()
    }

    /// The states that are entered: down to the target, and on inwards.
    fn way_to(&self, target: &str, kept: usize) -> Vec<String> {
        let mut path = target.to_owned();
        while !self.state(&path).states.is_empty() {
            let state = self.state(&path);
            let last =
                self.last_child.get(&path).filter(|it| state.history && !self.state(it).is_final);
            path = last.cloned().unwrap_or_else(|| format!("{path}/{}", state.initial));
        }
        lineage(&path).split_off(kept)
    }

    fn fire(&mut self, arrow @ (transition, source): Arrow<'a>) {
        let kept = self.kept(arrow);
        let way = self.way_to(&transition.to, kept);
        for visit in self.active.split_off(kept).into_iter().rev() {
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
        for path in way {
            self.state(path).transitions.iter().for_each(|it| self.world.restart(&it.when));
        }
    }

    fn enter(&mut self, path: String) {
        let state = self.state(&path);
        self.world.note(format!("+{path}"));
        self.world.run_at_once(&state.on_enter);
        if let Some(parent) = self.active.last() {
            self.last_child.insert(parent.path.clone(), path.clone());
        }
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
        let [history, together] = [(); 2].map(|()| self.below(2) == 0);
        let [can_enter, can_exit] = [(); 2].map(|()| self.timeless_rows());
        let [on_enter, on_exit] = [(); 2].map(|()| self.instant_actions());
        let (repeat, actions) =
            (self.pick(&["Once", "Times(2)", "Forever"]), self.lasting_actions());
        let (transitions, states) =
            (self.plain_transitions(3), self.plain_states(&format!("{path}/")));
        let initial = if states.is_empty() { "" } else { "A" };
        format!(
            r#"(name: "{name}", history: {history}, is_final: {is_final}, together: {together}, repeat: {repeat},
            can_enter: [{can_enter}], can_exit: [{can_exit}], on_enter: [{on_enter}], on_exit: [{on_exit}],
            actions: [{actions}], transitions: [{transitions}], initial: "{initial}", states: [{states}]),"#
        )
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, ..config() })]

    #[test]
    fn a_machine_plays_as_the_manual_reads(mut maker in makers(), inputs in inputs()) {
        let text = format!(r#"initial: "A", any: [{}], states: [{}]"#, maker.plain_transitions(2), maker.plain_states(""));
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
