//! Works out the present values of terms.
//!
//! The runtime answers only lists, so each term goes into a row of a list of its own, whose trace
//! then holds its value.

use std::sync::Arc;

use gatewright_runtime::export::{Binding, Check, Expr, List, Quantifier, Row, Target, Wording};
use gatewright_runtime::trace::{Fact, RowTrace, Trace};
use gatewright_runtime::{Compare, Export, Instance, Object, Type, Value};

use crate::{Preview, Question};

/// The name of that list. No name that a designer gives starts with a space.
const PROBES: &str = " probes";

/// What the rows of one list see: the scene, their roles and their parameters.
#[derive(Clone, Debug)]
pub struct Lookout<'a> {
    pub(crate) preview: &'a Preview,
    pub(crate) question: Question<'a>,
    pub(crate) owner: Option<Object>,
    pub(crate) parameters: Vec<Binding>,
}

pub(crate) struct Probe {
    /// Each is looked for from the one before, as those of nested groups are.
    pub targets: Vec<Target>,
    pub term: Expr,
}

impl Probe {
    pub fn of(term: Expr) -> Self {
        Self { targets: Vec::new(), term }
    }

    fn into_row(self, is_list: bool) -> Row {
        let Self { targets, term } = self;
        let test = if is_list {
            let (item, test) = (PROBES.to_owned(), said(Expr::Item(PROBES.to_owned())).into());
            Expr::Each { quantifier: Quantifier::All, item, of: term.into(), test }
        } else if Wording::can_show(&term) {
            said(term)
        } else {
            Expr::compare(term.clone(), Compare::Equal, term)
        };
        let in_group = |inner, target| {
            let mut group = Row::new(Check::Group(vec![inner]));
            group.target = target;
            group
        };
        let groups = targets.into_iter().filter(|it| *it != Target::Dynamic);
        groups.rfold(Row::new(Check::Test(test)), in_group)
    }
}

/// A test that passes, and leaves the value in the trace.
fn said(value: Expr) -> Expr {
    // Loading would fold the constant `true` away, with its words.
    let always = Box::new(Expr::Exists(Box::new(Expr::World)));
    Expr::Worded { words: Wording::Say(PROBES.to_owned()), term: always, values: vec![value] }
}

fn value_in(probe: &RowTrace, is_list: bool) -> Option<Value> {
    if let Some(inner) = probe.rows.first() {
        return value_in(inner, is_list);
    }
    let mut said = probe.facts.iter().filter_map(|fact| match fact {
        Fact::Said(words, values) if words == PROBES => values.first().cloned(),
        _ => None,
    });
    match probe.facts.last() {
        Some(Fact::Missing(_)) => None,
        _ if is_list => Some(Value::List(said.collect())),
        Some(Fact::Compared(seen, ..)) => Some(seen.value.clone()),
        // Words show what is missing as no object.
        _ => said.next().filter(|it| *it != Value::Object(None)),
    }
}

impl Preview {
    /// Takes the answers to In State and its like from a preview that runs the machines and sequences.
    fn copy_statuses(&mut self, from: &Self) {
        let program = self.program().clone();
        for (status, id) in
            program.statuses().iter().filter_map(|it| Some((it, program.status(it)?)))
        {
            let places = from.export.with_uses(status);
            let known = Vec::from_iter(places.iter().filter_map(|it| from.program().status(it)));
            for object in from.host.objects().filter(|_| !known.is_empty()) {
                let holds =
                    |it: &_| from.variables().get_for(object, *it) == Some(&Value::Bool(true));
                // A status is always a bool.
                self.logic.variables_mut().set_for(object, id, known.iter().any(holds)).ok();
            }
        }
    }

    /// For the named list that the question is about.
    pub fn lookout<'a>(&'a self, question: Question<'a>) -> Lookout<'a> {
        let list = self.export.lists.iter().find(|it| it.name == question.list);
        let parameters = list.map(|it| it.parameters.clone()).unwrap_or_default();
        Lookout { preview: self, question, owner: None, parameters }
    }
}

impl Lookout<'_> {
    /// One for each probe, unless it needs something that is missing.
    pub(crate) fn values(&self, probes: impl IntoIterator<Item = Probe>) -> Vec<Option<Value>> {
        let probes = Vec::from_iter(probes);
        let are_lists = Vec::from_iter(probes.iter().map(|it| self.is_list(&it.term)));
        let export = self.export_for(&probes);
        let rows = probes.into_iter().zip(&are_lists).map(|(it, is_list)| it.into_row(*is_list));
        let mut list = List::new(PROBES, rows.collect());
        list.parameters.clone_from(&self.parameters);
        let trace = (!are_lists.is_empty()).then(|| self.trace(export, list)).flatten();
        let value = |(index, is_list)| value_in(trace.as_ref()?.rows.get(index)?, is_list);
        are_lists.into_iter().enumerate().map(value).collect()
    }

    fn is_list(&self, term: &Expr) -> bool {
        let export = &self.preview.export;
        let holds_list = |declared: &[Binding], name: &str| {
            declared.iter().any(|it| it.name == name && matches!(it.value, Expr::List(..)))
        };
        match term {
            Expr::List(..) | Expr::Ancestors(_) | Expr::Descendants(_) | Expr::Range(_) => true,
            Expr::Read { value_type, .. } => matches!(value_type, Type::List(_)),
            Expr::Variable(name) | Expr::VariableOf(name, _) => {
                holds_list(&export.variables, name) || holds_list(&export.object_variables, name)
            }
            Expr::Parameter(name) => holds_list(&self.parameters, name),
            _ => false,
        }
    }

    /// With only what the probes mention, as binding the whole takes long.
    fn export_for(&self, probes: &[Probe]) -> Export {
        let (whole, mut export) = (&self.preview.export, Export::default());
        let targets: Vec<_> = probes.iter().flat_map(|it| &it.targets).map(Target::term).collect();
        let mentions = |found: &dyn Fn(&Expr) -> bool| {
            probes.iter().map(|it| &it.term).chain(&targets).any(|it| it.mentions(&found))
        };
        if mentions(&|term| matches!(term, Expr::Passes(..))) {
            export.lists.clone_from(&whole.lists);
        }
        let is_needed = |variable: &&Binding| {
            !export.lists.is_empty()
                || mentions(&|term| matches!(term, Expr::Variable(name) if *name == variable.name))
        };
        export.variables = whole.variables.iter().filter(is_needed).cloned().collect();
        export.object_variables.clone_from(&whole.object_variables);
        export
    }

    fn trace(&self, mut export: Export, list: List) -> Option<Trace> {
        export.lists.push(Arc::new(list));
        let mut probe = Preview::bind(&export, self.preview.host.clone(), 0).ok()?;
        *probe.logic.variables_mut() =
            probe.program().carry(self.preview.program(), self.preview.variables()).ok()?;
        probe.copy_statuses(self.preview);
        let context = probe.context(self.question).owner(self.owner);
        Some(probe.program().trace(probe.program().list(PROBES)?, &context, &Instance::default()))
    }
}
