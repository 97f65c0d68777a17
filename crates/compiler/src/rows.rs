//! Compiles one list.

use std::collections::HashMap;
use std::sync::Arc;

use gatewright_catalog::pack::{Answer, Gizmo};
use gatewright_catalog::{Argument, Arguments, CHECK_FIELD, Catalog, Check, Condition, LIST_FIELD};
use gatewright_model::{Asset, List, ListGraph, Place, Project, Row, RowId, Target};
use gatewright_runtime::export::{self, Binding, Expr};
use gatewright_runtime::limits;

use crate::operands::{Operands, out_of_range};
use crate::problem::Fault;
use crate::scope::{Scope, unknown};
use crate::{Code, Problem, checks, row_title};

#[derive(Debug)]
pub(crate) struct CompiledList {
    pub list: Arc<export::List>,
    pub problems: Vec<Problem>,
    /// The shapes of the rows that have Debug on.
    pub gizmos: HashMap<RowId, Vec<Gizmo<Expr>>>,
    /// The lists that its rows use.
    pub uses: Vec<String>,
}

/// The lists that one list cannot use, and why.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct BadUses(HashMap<String, Fault>);

impl BadUses {
    pub fn of(user: usize, project: &Project, graph: &ListGraph) -> Self {
        let fault = |name: &str| {
            let used = project.lists.get_index_of(name)?;
            if used == user {
                Some(Fault(Code::Cycle, "a list cannot use itself".to_owned()))
            } else if graph.is_cycle(user, used) {
                Some(Fault(
                    Code::Cycle,
                    format!("\"{name}\" uses this list in turn, which makes a cycle"),
                ))
            } else {
                (graph.used_rows(user) > limits::USED_ROWS).then(|| {
                    let limit = limits::USED_ROWS;
                    Fault(
                        Code::OverLimit,
                        format!("the lists that this list uses are over the limit of {limit} rows"),
                    )
                })
            }
        };
        let used = project.lists[user].all_rows().filter_map(Row::used_list);
        Self(used.filter_map(|name| Some((name.to_owned(), fault(name)?))).collect())
    }
}

pub(crate) fn list(name: &str, source: &List, scope: &Scope, bad_uses: &BadUses) -> CompiledList {
    let asset = Asset::List(name.to_owned());
    let mut problems = Vec::new();
    let parameters = checks::list_head(source, &asset.clone().into(), scope, &mut problems);
    let mut compiler = RowCompiler {
        catalog: &scope.catalog,
        operands: Operands { scope, parameters: &source.parameters },
        bad_uses,
        asset,
        path: Vec::new(),
        problems,
        gizmos: HashMap::new(),
        uses: Vec::new(),
    };
    let mut list = export::List::new(name, compiler.rows(&source.rows));
    (list.active, list.parameters) = (source.active, parameters);
    let RowCompiler { problems, gizmos, uses, .. } = compiler;
    CompiledList { list: Arc::new(list), problems, gizmos, uses }
}

struct RowCompiler<'a> {
    catalog: &'a Catalog,
    operands: Operands<'a>,
    bad_uses: &'a BadUses,
    asset: Asset,
    path: Vec<usize>,
    problems: Vec<Problem>,
    gizmos: HashMap<RowId, Vec<Gizmo<Expr>>>,
    uses: Vec<String>,
}

impl<'a> RowCompiler<'a> {
    fn rows(&mut self, rows: &[Row]) -> Vec<export::Row> {
        let compile = |(index, row)| {
            self.path.push(index);
            let compiled = self.row(row);
            self.path.pop();
            compiled
        };
        rows.iter().enumerate().map(compile).collect()
    }

    fn row(&mut self, row: &Row) -> export::Row {
        let first_problem = self.problems.len();
        let check = self.check(row);
        let error = self.problems[first_problem..].iter().find(|problem| problem.is_error());
        let error = error.map(|problem| problem.message.clone());
        let inner_rows = if row.is_group() { self.rows(&row.rows) } else { Vec::new() };
        let mut compiled = export::Row::new(match (check, error) {
            (Some(export::Check::Group(_)), None) => export::Check::Group(inner_rows),
            (Some(check), None) => check,
            (_, error) => export::Check::Broken(error.unwrap_or_default()),
        });
        compiled.title = row_title(row, self.catalog);
        (compiled.active, compiled.join, compiled.invert) = (row.active, row.join, row.invert);
        (compiled.debug, compiled.key) = (row.debug, row.key);
        compiled.target = row.target.clone();
        compiled
    }

    fn report(&mut self, row: &Row, steps: &[&str], fault: Fault) {
        let place = Place::row(self.asset.clone(), row.id, self.path.clone());
        self.problems.push(fault.at(place.then(steps)));
    }

    /// Reports every fault of the row itself. A group comes back without its rows.
    fn check(&mut self, row: &Row) -> Option<export::Check> {
        let Some((condition, check)) = row.check(self.catalog) else {
            let lacks_variant = self.catalog.condition(&row.kind).is_some();
            let steps: &[&str] = if lacks_variant { &["with", CHECK_FIELD] } else { &[] };
            self.report(row, steps, self.missing_kind(row));
            return None;
        };
        self.check_head(row);
        let arguments = self.arguments(row, check);
        match condition.answer {
            Answer::List => self.call(row, &arguments?),
            Answer::Group => {
                self.check_entries(row, condition, &[]);
                Some(export::Check::Group(Vec::new()))
            }
            _ => {
                self.check_entries(row, condition, &[]);
                self.test(row, check, &arguments?)
            }
        }
    }

    fn missing_kind(&self, row: &Row) -> Fault {
        let kind = &row.kind;
        let message = if row.is_empty() {
            return Fault(
                Code::EmptyRow,
                "the row is empty; pick a condition or remove it".to_owned(),
            );
        } else if let Some(condition) = self.catalog.condition(kind) {
            let variant = row.with.get(CHECK_FIELD).map(ToString::to_string).unwrap_or_default();
            return unknown(Code::WrongType, "check", &variant, condition.variant_names());
        } else if self.catalog.is_faulty(kind) {
            format!("the kind \"{kind}\" has a fault in its pack")
        } else if let Some(condition) = Catalog::builtin().condition(kind) {
            format!(
                "the kind \"{kind}\" is in the pack \"{}\", which the project does not use",
                condition.pack
            )
        } else {
            return unknown(
                Code::UnknownKind,
                "kind",
                kind,
                self.catalog.conditions().map(|it| &it.id),
            );
        };
        Fault(Code::UnknownKind, message)
    }

    fn check_head(&mut self, row: &Row) {
        let target = match &row.target {
            Target::Local(name) if name.is_empty() => {
                Err(Fault(Code::BlankField, "pick an object".to_owned()))
            }
            Target::Local(name) => self.operands.scope.object(name),
            Target::Dynamic => Ok(()),
        };
        if let Err(fault) = target {
            self.report(row, &["target"], fault.about("Local Target"));
        }
        if !row.is_group() && !row.rows.is_empty() {
            self.report(
                row,
                &["rows"],
                Fault(Code::UnknownField, "only a group holds rows".to_owned()),
            );
        }
    }

    /// Reports the entries of `with` that are neither fields of any variant nor in `extra`.
    fn check_entries(&mut self, row: &Row, condition: &Condition, extra: &[&str]) {
        let known = || {
            let fields = condition.checks().iter().flat_map(|check| check.fields.keys());
            let variant = condition.variant_names().next().map(|_| CHECK_FIELD);
            fields.map(String::as_str).chain(variant).chain(extra.iter().copied())
        };
        let what = if condition.answer == Answer::List { "parameter" } else { "field" };
        for name in row.with.keys().filter(|name| !known().any(|it| it == *name)) {
            self.report(row, &["with", name], unknown(Code::UnknownField, what, name, known()));
        }
    }

    fn arguments(&mut self, row: &Row, check: &'a Check) -> Option<Arguments<'a>> {
        let mut arguments = Arguments::new();
        for (name, field) in &check.fields {
            if !row.applies(field, check) {
                let default = field.default_value().expression(&field.value_type)?;
                arguments.insert(name, Argument::of_constant(default, &field.value_type));
                continue;
            }
            let operand = row.operand(name, field);
            let fault = match self.operands.argument(&operand, field).and_then(|it| self.usable(it))
            {
                Ok(argument) => {
                    arguments.insert(name, argument);
                    out_of_range(&operand, field)
                }
                Err(fault) => Some(fault),
            };
            if let Some(fault) = fault {
                self.report(row, &["with", name], fault.about(&field.label_for(name)));
            }
        }
        (arguments.len() == check.fields.len()).then_some(arguments)
    }

    fn usable(&mut self, argument: Argument) -> Result<Argument, Fault> {
        if let Argument::List(name) = &argument {
            self.bad_uses.0.get(name).cloned().map_or(Ok(()), Err)?;
            self.uses.push(name.clone());
        }
        Ok(argument)
    }

    fn test(&mut self, row: &Row, check: &Check, arguments: &Arguments) -> Option<export::Check> {
        if row.debug {
            self.gizmos.insert(row.id, check.gizmos(self.catalog, arguments).unwrap_or_default());
        }
        let test = check.test(self.catalog, arguments);
        test.map(export::Check::Test)
            .map_err(|it| self.report(row, &[], Fault(Code::OverLimit, it.message)))
            .ok()
    }

    fn call(&mut self, row: &Row, fields: &Arguments) -> Option<export::Check> {
        let Argument::List(name) = fields.get(LIST_FIELD)? else { return None };
        let parameters = self.operands.scope.list(name).ok()?;
        let known: Vec<_> = parameters.keys().map(String::as_str).collect();
        self.check_entries(row, self.catalog.condition(&row.kind)?, &known);
        let mut arguments = Vec::new();
        for (parameter, wanted) in
            parameters.iter().filter(|(parameter, _)| *parameter != LIST_FIELD)
        {
            match row.with.get(parameter).map(|operand| self.operands.expression(operand, wanted)) {
                Some(Ok(value)) => arguments.push(Binding { name: parameter.clone(), value }),
                Some(Err(fault)) => self.report(row, &["with", parameter], fault.about(parameter)),
                None => {}
            }
        }
        Some(export::Check::List { name: name.clone(), arguments })
    }
}
