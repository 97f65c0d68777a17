//! Works out the present values of terms.
//!
//! The runtime answers only lists, so each term goes into a row of a list of its own, whose trace
//! then holds its value.

use std::sync::Arc;

use gatewright_runtime::export::{Binding, Check, Expr, List, Row, Target, Wording};
use gatewright_runtime::trace::{Fact, RowTrace, Trace};
use gatewright_runtime::{Compare, Export, Instance, Object, Value};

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

    fn into_row(self) -> Row {
        let Self { targets, term } = self;
        let test = if Wording::can_show(&term) {
            let (words, always) = (Wording::Say("{1}".to_owned()), Box::new(Expr::Bool(true)));
            Expr::Worded { words, term: always, values: vec![term] }
        } else {
            Expr::compare(term.clone(), Compare::Equal, term)
        };
        let in_group = |inner, target| {
            let mut group = Row::new(Check::Group(vec![inner]));
            group.target = target;
            group
        };
        targets
            .into_iter()
            .filter(|it| *it != Target::Dynamic)
            .rfold(Row::new(Check::Test(test)), in_group)
    }
}

fn value_in(probe: &RowTrace) -> Option<Value> {
    match (probe.rows.first(), probe.facts.last()) {
        (Some(inner), _) => value_in(inner),
        (_, Some(Fact::Said(_, values))) => values.first().cloned(),
        (_, Some(Fact::Compared(seen, ..))) => Some(seen.value.clone()),
        _ => None,
    }
}

impl Preview {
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
        let (count, export) = (probes.len(), self.export_for(&probes));
        let mut list = List::new(PROBES, probes.into_iter().map(Probe::into_row).collect());
        list.parameters.clone_from(&self.parameters);
        let trace = (count > 0).then(|| self.trace(export, list)).flatten();
        (0..count).map(|index| value_in(trace.as_ref()?.rows.get(index)?)).collect()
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
        let context = probe.context(self.question).owner(self.owner);
        Some(probe.program().trace(probe.program().list(PROBES)?, &context, &Instance::default()))
    }
}
