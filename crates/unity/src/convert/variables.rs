//! Parameters as object variables, and using up triggers.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use gatewright_catalog::file::composed;
use gatewright_catalog::{Literal, Type};
use gatewright_model::machine::{Machine, Repeat, State};
use gatewright_model::{List, Named, Operand, Row, Variable};

use super::checks::{Check, Reading};
use super::names::{Names, fit};
use crate::Topic;
use crate::controller::{Condition, Controller, Layer, Mode, Remark};

#[derive(Default)]
pub(super) struct Variables {
    pub declared: Named<Variable>,
    pub remarks: Vec<Remark>,
    names: Names,
    /// The variable of each parameter, by Unity's name for it.
    by_parameter: HashMap<String, String>,
    triggers: HashSet<String>,
    /// For each trigger that several layers test, the variable that says it was used on this tick.
    marks: Named<String>,
}

impl Variables {
    pub fn of(controller: &Controller) -> Self {
        let mut variables = Self::default();
        let wanted: Vec<_> = controller.parameters.iter().map(|it| it.name.as_str()).collect();
        for (parameter, name) in
            controller.parameters.iter().zip(variables.names.give_all(&wanted, fit))
        {
            if name != parameter.name {
                let text =
                    format!("The parameter \"{}\" is the variable \"{name}\".", parameter.name);
                variables.remarks.push((Topic::Renamed, text));
            }
            variables.triggers.extend(parameter.is_trigger.then(|| name.clone()));
            variables.by_parameter.entry(parameter.name.clone()).or_insert(name.clone());
            variables.declared.insert(name, holding(parameter.first_value.clone()));
        }
        // The exact spellings come first, as a controller may declare both.
        for parameter in &controller.parameters {
            let name = variables.by_parameter[&parameter.name].clone();
            variables.by_parameter.entry(composed(&parameter.name)).or_insert(name);
        }
        let transitions = controller.layers.iter().flat_map(Layer::transitions);
        transitions.flat_map(|it| &it.conditions).for_each(|it| variables.provide_for(it));
        variables.mark_shared_triggers(&controller.layers);
        variables
    }

    /// Adds a variable under a free name, which it returns.
    pub fn add(&mut self, wanted: &str, first_value: Literal) -> String {
        let name = self.names.give(&fit(wanted));
        self.declared.insert(name.clone(), holding(first_value));
        name
    }

    pub fn named(&self, parameter: &str) -> Option<&String> {
        self.by_parameter.get(parameter).or_else(|| self.by_parameter.get(&composed(parameter)))
    }

    pub fn is_float(&self, variable: &str) -> bool {
        self.declared.get(variable).is_some_and(|it| it.value_type == Type::Float)
    }

    /// Adds the parameter that a condition tests, if the controller lacks it.
    fn provide_for(&mut self, Condition { parameter, mode, .. }: &Condition) {
        if self.named(parameter).is_some() {
            return;
        }
        let first_value = match mode {
            Mode::If | Mode::IfNot => Literal::Bool(false),
            Mode::Greater | Mode::Less => Literal::Float(0.0),
            Mode::Equal | Mode::NotEqual => Literal::Int(0),
        };
        let name = self.add(parameter, first_value.clone());
        let text = format!(
            "Conditions test \"{name}\", which the controller lacks. It is added, and starts as {first_value}."
        );
        self.remarks.push((Topic::Parameter, text));
        self.by_parameter.insert(composed(parameter), name);
    }

    pub fn read(&self, Condition { parameter, mode, threshold }: &Condition) -> Reading {
        let found = self.named(parameter).and_then(|name| self.declared.get_key_value(name));
        found.map_or(Reading::Always(false), |(name, it)| {
            Check::read(name, &it.value, *mode, *threshold)
        })
    }

    /// Whether the condition is of a sort that Unity offers for its parameter's type.
    pub fn suits(&self, condition: &Condition) -> bool {
        let variable = self.named(&condition.parameter).and_then(|name| self.declared.get(name));
        let is_flag = variable.is_some_and(|it| it.value_type == Type::Bool);
        is_flag == matches!(condition.mode, Mode::If | Mode::IfNot)
    }

    fn mark_shared_triggers(&mut self, layers: &[Layer]) {
        let mut users = HashMap::<String, usize>::new();
        for layer in layers {
            let conditions = layer.transitions().flat_map(|it| &it.conditions);
            let tested: HashSet<_> =
                conditions.filter_map(|it| self.named(&it.parameter)).collect();
            tested.into_iter().for_each(|name| *users.entry(name.clone()).or_default() += 1);
        }
        let is_shared =
            |name: &&String| self.triggers.contains(*name) && users.get(*name) > Some(&1);
        for trigger in Vec::from_iter(self.declared.keys().filter(is_shared).cloned()) {
            let mark = self.add(&format!("{trigger} used"), false.into());
            self.marks.insert(trigger, mark);
        }
    }

    /// The actions with which a transition uses up the triggers that it tests.
    pub fn using_up(&self, checks: &[Check]) -> Vec<Row> {
        let mut seen = HashSet::new();
        let used = checks.iter().filter(|it| it.is_set()).map(|it| &it.variable);
        let used = used.filter(|name| self.triggers.contains(*name) && seen.insert(*name));
        used.map(|name| {
            self.marks.get(name).map_or_else(|| set(name, false), |mark| set(mark, true))
        })
        .collect()
    }

    /// A machine to run after the layers, which clears the shared triggers that they have used.
    pub fn trigger_clearer(&self) -> Option<Machine> {
        const STATE: &str = "Clear used triggers";
        let actions = || {
            let clear = |(trigger, mark): (&String, &String)| {
                let is_used = [("a", Operand::Variable(mark.clone())), ("b", true.into())];
                let mut group = Row::action("group", []);
                group.description = format!("Clear {trigger} if used");
                group.when = Some(Box::new(List::of(vec![Row::new("bool", is_used)])));
                group.rows = vec![set(trigger, false), set(mark, false)];
                group
            };
            List::of_actions(self.marks.iter().map(clear).collect())
        };
        let note = "Every layer sees a trigger for the whole tick in which one uses it, so this \
                    machine has to run after them.";
        // Entry transitions can use a trigger as the machines start, before any running action.
        let (on_enter, actions, repeat) = (actions(), actions(), Repeat::Forever);
        let state = State { on_enter, actions, repeat, note: note.to_owned(), ..State::default() };
        let mut machine = Machine::default();
        machine.top.initial = machine.top.states.add(STATE, Arc::new(state));
        (!self.marks.is_empty()).then_some(machine)
    }
}

fn holding(value: Literal) -> Variable {
    Variable { value_type: value.plain_type().unwrap_or(Type::Float), value }
}

fn set(variable: &str, value: bool) -> Row {
    Row::action("set", [("variable", variable.into()), ("value", value.into())])
}
