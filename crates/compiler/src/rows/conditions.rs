use gatewright_catalog::pack::Answer;
use gatewright_catalog::{Argument, Arguments, Check, Field, LIST_FIELD, Type};
use gatewright_model::{Operand, Row};
use gatewright_runtime::export::{self, Binding, Expr};

use super::RowCompiler;
use crate::operands::out_of_range;
use crate::problem::Fault;
use crate::{Code, row_title};

impl RowCompiler<'_> {
    pub fn rows(&mut self, rows: &[Row]) -> Vec<export::Row> {
        self.each(rows, Self::row)
    }

    fn row(&mut self, row: &Row) -> export::Row {
        #[rustfmt::skip]
        let Row {
            active, join, invert, debug, key, target: _, rows, held_for: _, kind: _, with: _,
            description: _, allow: _, when: _, id: _, sort: _,
        } = row;
        let compiled = self.unless_broken(|this| Some((this.held_for(row), this.check(row)?)));
        let inner_rows = if row.is_group() { self.rows(rows) } else { Vec::new() };
        let (held_for, check) = match compiled {
            Ok((held_for, export::Check::Group(_))) => (held_for, export::Check::Group(inner_rows)),
            Ok(compiled) => compiled,
            Err(cause) => (None, export::Check::Broken(cause)),
        };
        let mut compiled = export::Row::new(check);
        (compiled.title, compiled.held_for) = (row_title(row, self.catalog), held_for);
        (compiled.active, compiled.join, compiled.invert) = (*active, *join, *invert);
        (compiled.debug, compiled.key, compiled.target) = (*debug, *key, self.target());
        compiled
    }

    /// Reports every fault of the row itself. A group comes back without its rows.
    fn check(&mut self, row: &Row) -> Option<export::Check> {
        let (kind, check) = self.kind_of(row)?;
        let arguments = self.arguments(row, check);
        if kind.answer == Answer::List {
            return self.call(row, &arguments?);
        }
        self.check_entries(row, kind, &[]);
        match kind.answer {
            Answer::Group => Some(export::Check::Group(Vec::new())),
            _ => self.test(row, check, &arguments?),
        }
    }

    fn held_for(&mut self, row: &Row) -> Option<Expr> {
        let seconds = row.held_for.as_ref()?;
        let field = Field { min: Some(0.0), ..Field::of_type(Type::Float) };
        let compiled = self.operands.expression(seconds, &Type::Float, "held_for");
        let no_owner = (!self.context.is_ticked).then(|| {
            let message = "only a machine, sequence, watcher or checklist counts time, and none uses this list";
            Fault::new(Code::HeldWithoutOwner, message)
        });
        if let Some(fault) =
            compiled.clone().err().or(no_owner).or_else(|| out_of_range(seconds, &field))
        {
            self.report(row, &["held_for"], fault.about("Held for"));
        }
        let is_formula = matches!(seconds, Operand::Formula(_));
        compiled.ok().inspect(|seconds| self.note_value(row, is_formula, seconds))
    }

    fn test(&mut self, row: &Row, check: &Check, arguments: &Arguments) -> Option<export::Check> {
        if row.debug {
            self.findings
                .gizmos
                .insert(row.id, check.gizmos(self.catalog, arguments).unwrap_or_default());
        }
        let test = check.test(self.catalog, arguments);
        let asks_hit = |test: &Expr| test.mentions(&|term| matches!(term, Expr::Hit(_)));
        if !self.context.sees_hit && test.as_ref().is_ok_and(asks_hit) {
            let message =
                "there is no incoming hit here, as no damageable or reaction uses this list";
            self.report(row, &[], Fault::new(Code::HitWithoutDamageable, message));
        }
        test.inspect(|test| self.note_locals(row, test))
            .map(export::Check::Test)
            .map_err(|it| self.report(row, &[], Fault::new(Code::OverLimit, it.message)))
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
            match row
                .with
                .get(parameter)
                .map(|operand| self.operands.expression(operand, wanted, parameter))
            {
                Some(Ok(value)) => arguments.push(Binding { name: parameter.clone(), value }),
                Some(Err(fault)) => self.report(row, &["with", parameter], fault.about(parameter)),
                None => {}
            }
        }
        for Binding { name, value } in &arguments {
            self.note_value(row, matches!(row.with[name], Operand::Formula(_)), value);
        }
        Some(export::Check::List { name: name.clone(), arguments })
    }
}
