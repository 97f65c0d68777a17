use gatewright_catalog::{Literal, Type};

use super::Walk;
use crate::scenario::{
    ANY_STATE, ARROW, Callee, ENTRY, EventKind, EventPattern, Scenario, Step, effect_kind,
};
use crate::{Referent, Sort};

impl Walk<'_, '_> {
    pub(super) fn scenario(&mut self, scenario: &mut Scenario) {
        let whole = self.place.clone();
        let Scenario { steps, scene: _, identity: _, seed: _, ticks_per_second: _, ticks: _ } =
            scenario;
        let mut steps = std::mem::take(steps);
        for (index, (_, step)) in steps.iter_mut().enumerate() {
            self.place = whole.then(&["steps", &index.to_string()]);
            self.step(step, scenario);
        }
        scenario.steps = steps;
        self.place = whole;
        self.name(Referent::Scene, &mut scenario.scene);
    }

    /// What tells the meaning of another name is visited after that one, as visiting may change it.
    fn step(&mut self, step: &mut Step, scenario: &Scenario) {
        match step {
            Step::Set(variable, value)
            | Step::ExpectVariable(variable, value)
            | Step::ExpectVariableNear(variable, value, _) => {
                self.variable_value(variable, value, scenario);
            }
            Step::SetFor(object, variable, value)
            | Step::ExpectVariableOf(object, variable, value)
            | Step::ExpectVariableOfNear(object, variable, value, _) => {
                self.mock(object, scenario);
                self.variable_value(variable, value, scenario);
            }
            Step::Move(object, _) | Step::Turn(object, _) | Step::Remove(object) => {
                self.mock(object, scenario);
            }
            Step::SetProperty(object, path, keys, value)
            | Step::ExpectProperty(object, path, keys, value)
            | Step::ExpectPropertyNear(object, path, keys, value, _) => {
                if let Some(member) = self.catalog.member(path) {
                    for (key, key_type) in keys.iter_mut().zip(&member.keys) {
                        self.step_value(key, key_type, scenario);
                    }
                    self.step_value(value, &member.field.value_type, scenario);
                }
                self.property_path(path);
                self.mock(object, scenario);
            }
            Step::Signal(name) => self.signal(name),
            Step::Send { name, to, from, payload } => {
                if let Some((payload, declared)) =
                    payload.as_mut().zip(self.project.signal(name).payload.value_type())
                {
                    self.step_value(payload, &declared, scenario);
                }
                self.signal(name);
                self.mock(to, scenario);
                self.mock(from, scenario);
            }
            Step::ExpectState(object, machine, state)
            | Step::GoTo(object, machine, state)
            | Step::ExpectNotState(object, machine, state) => {
                self.mock(object, scenario);
                self.state_path(machine, state);
                self.name(Referent::Runnable(Sort::Machine), machine);
            }
            Step::ExpectStage(object, sequence, trigger, _) => {
                self.mock(object, scenario);
                self.name(Referent::Trigger(sequence.clone()), trigger);
                self.name(Referent::Runnable(Sort::Sequence), sequence);
            }
            Step::ExpectRunning(object, sequence, _) | Step::ExpectEnding(object, sequence, _) => {
                self.mock(object, scenario);
                self.name(Referent::Runnable(Sort::Sequence), sequence);
            }
            Step::ExpectEntry(object, checklist, entry) => {
                self.mock(object, scenario);
                self.checklist_entry(checklist, entry);
            }
            Step::Call { on, callee, entry, target, method: _, payload: _ } => {
                self.mock(on, scenario);
                self.mock(target, scenario);
                match callee {
                    Callee::Watcher(name) => self.name(Referent::Runnable(Sort::Watcher), name),
                    Callee::Checklist(name) => self.checklist_entry(name, entry),
                }
            }
            Step::Hit(hit) => {
                self.mock(&mut hit.part, scenario);
                self.mock(&mut hit.attacker, scenario);
                self.name(Referent::Name("Stat".to_owned()), &mut hit.stat);
                self.name(Referent::Name("Element".to_owned()), &mut hit.element);
                self.name(Referent::Reaction, &mut hit.reaction);
            }
            Step::CallZone { on, visitor, method: _ }
            | Step::ExpectInside(on, visitor, _)
            | Step::ExpectUsing(on, visitor, _) => {
                self.mock(on, scenario);
                self.mock(visitor, scenario);
            }
            Step::CallDamageable { on, profile, method: _ } | Step::ExpectProfile(on, profile) => {
                if let [damageable] = scenario.running(Sort::Damageable, on, self.project)[..] {
                    self.name(Referent::Profile(damageable.clone()), profile);
                }
                self.mock(on, scenario);
            }
            Step::ExpectList(list, target, _)
            | Step::ExpectAlways(_, list, target)
            | Step::ExpectNever(_, list, target) => {
                self.name(Referent::List, list);
                self.mock(target, scenario);
            }
            Step::ExpectEvent(object, kind, name)
            | Step::ExpectNoEvent(object, kind, name)
            | Step::ExpectEventBy(_, object, kind, name)
            | Step::ExpectCount(object, kind, name, _) => self.event(object, *kind, name, scenario),
            Step::ExpectOrder(events) => {
                for EventPattern { object, kind, name } in events {
                    self.event(object, *kind, name, scenario);
                }
            }
        }
    }

    fn variable_value(&mut self, variable: &mut String, value: &mut Literal, scenario: &Scenario) {
        if let Some(declared) = self.project.variable(variable) {
            self.step_value(value, &declared.value_type, scenario);
        }
        self.name(Referent::Variable, variable);
    }

    fn checklist_entry(&mut self, checklist: &mut String, entry: &mut String) {
        self.name(Referent::Entry(checklist.clone()), entry);
        self.name(Referent::Runnable(Sort::Checklist), checklist);
    }

    fn signal(&mut self, name: &mut String) {
        self.name(Referent::Signal, name);
    }

    /// An object of the scene, or a copy such as `Wolf 1`, which refers to its template.
    fn mock(&mut self, name: &mut String, scenario: &Scenario) {
        let scene = scenario.scene_name(self.project).and_then(|it| self.project.scenes.get(it));
        let is_in_scene = scene.is_some_and(|scene| scene.objects.contains_key(name));
        match self.project.template_of(name).filter(|_| !is_in_scene) {
            Some(template) => {
                let (length, mut template) = (template.len(), template.to_owned());
                self.name(Referent::Template, &mut template);
                name.replace_range(..length, &template);
            }
            None => self.name(Referent::Object, name),
        }
    }

    fn step_value(&mut self, value: &mut Literal, value_type: &Type, scenario: &Scenario) {
        match (value, value_type) {
            (Literal::Text(name), Type::Object) => self.mock(name, scenario),
            (Literal::List(items), Type::List(item_type)) => {
                items.iter_mut().for_each(|item| self.step_value(item, item_type, scenario));
            }
            (value, _) => self.constant(value, value_type),
        }
    }

    fn event(&mut self, object: &mut String, kind: EventKind, name: &mut String, of: &Scenario) {
        self.event_name(name, kind, object, of);
        self.mock(object, of);
    }

    fn event_name(&mut self, name: &mut String, kind: EventKind, object: &str, of: &Scenario) {
        match kind {
            EventKind::Enter | EventKind::Exit => {
                for machine in self.machines_meant(&[name], object, of) {
                    self.state_path(&machine, name);
                }
            }
            EventKind::Transition => self.transition_name(name, object, of),
            EventKind::Effect => {
                let mut id = effect_kind(name).to_owned();
                let length = id.len();
                self.name(Referent::Kind, &mut id);
                name.replace_range(..length, &id);
            }
            _ if kind.names_object() => {
                let mut stem = kind.stem(name).to_owned();
                let length = stem.len();
                self.mock(&mut stem, of);
                name.replace_range(..length, &stem);
            }
            EventKind::Element | EventKind::StatEmpty => {
                self.name(Referent::Name(kind.name_set().unwrap_or_default().to_owned()), name);
            }
            EventKind::Signal => self.signal(name),
            _ => {
                let subjects = self.event_names.subjects(of, object, kind, self.project);
                // If several have the name, the event stands for all, and follows none.
                if let Some(only) = subjects.only_bearer(name) {
                    self.name(only, name);
                }
            }
        }
    }

    fn transition_name(&mut self, name: &mut String, object: &str, scenario: &Scenario) {
        let Some((source, target)) = name.split_once(ARROW) else { return };
        let first_state = usize::from(source == ANY_STATE || source == ENTRY);
        let machines = self.machines_meant(&[source, target][first_state..], object, scenario);
        let mut ends = [source, target].map(str::to_owned);
        for machine in machines {
            for path in &mut ends[first_state..] {
                self.state_path(&machine, path);
            }
        }
        *name = ends.join(ARROW);
    }

    /// The object's one machine that has these states. If none has, as while one is being moved, any
    /// of them may be meant. If several have, the event stands for all, and follows none.
    fn machines_meant(&self, paths: &[&str], object: &str, scenario: &Scenario) -> Vec<String> {
        let machines = || scenario.machines_of(object, self.project);
        let has_states =
            |name: &&String| paths.iter().all(|path| self.project.origin(name, path).is_some());
        let having: Vec<_> = match (object, paths) {
            ("", [path, ..]) => self
                .event_names
                .machines_with(path, self.project)
                .iter()
                .filter(has_states)
                .take(2)
                .collect(),
            _ => machines().into_iter().filter(has_states).collect(),
        };
        match having.as_slice() {
            [] => machines().into_iter().cloned().collect(),
            [only] => vec![(*only).clone()],
            _ => Vec::new(),
        }
    }
}
