//! Compiles the settings of zones and damageables, and the logic that they stand for.

use std::ops::RangeInclusive;

use gatewright_catalog::{Field, Given, Literal, Type, sentence_case};
use gatewright_model::{Inner, Operand};
use gatewright_runtime::export::{Action, Check, Expr, Row, Step};

use crate::Code;
use crate::asset_compiler::AssetCompiler;
use crate::operands::out_of_range;
use crate::problem::Fault;

pub(crate) const ANY: RangeInclusive<f32> = f32::MIN..=f32::MAX;
pub(crate) const NOT_NEGATIVE: RangeInclusive<f32> = 0.0..=f32::MAX;

/// One setting. Its faults are reported there, and leave it without a value.
pub(crate) struct Setting<'a, 's> {
    asset: &'a mut AssetCompiler<'s>,
    at: &'a Inner,
    steps: &'a [&'a str],
}

impl<'s> AssetCompiler<'s> {
    pub fn setting<'a>(&'a mut self, at: &'a Inner, steps: &'a [&'a str]) -> Setting<'a, 's> {
        Setting { asset: self, at, steps }
    }
}

impl Setting<'_, '_> {
    pub fn checked<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        let label = sentence_case(self.steps.last().unwrap_or(&""));
        result.map_err(|fault| self.asset.report(self.at, self.steps, fault.about(&label))).ok()
    }

    fn value(&mut self, held: &Operand, wanted: &Type) -> Option<Expr> {
        let value = self.asset.operands.expression(held, wanted, self.steps.last().unwrap_or(&""));
        self.checked(value).inspect(|it| self.asset.findings.note_statuses(it))
    }

    pub fn int(&mut self, held: &Operand) -> Option<Expr> {
        self.value(held, &Type::Int)
    }

    pub fn float(&mut self, held: &Operand, range: RangeInclusive<f32>) -> Option<Expr> {
        let (min, max) = (Some(*range.start()), Some(*range.end()));
        let field = Field { min, max, ..Field::of_type(Type::Float) };
        self.checked(out_of_range(held, &field).map_or(Ok(()), Err));
        self.value(held, &Type::Float)
    }

    /// A name, which may be empty.
    pub fn name(&mut self, name: &str, set: &str) -> Option<Expr> {
        self.value(&name.into(), &Type::name(set))
    }

    pub fn required_name(&mut self, name: &str, set: &str) -> Option<Expr> {
        if name.is_empty() {
            return self.checked(Err(Fault::new(Code::BlankField, format!("pick a {set}"))));
        }
        self.name(name, set)
    }

    pub fn names(&mut self, names: &[String], set: &str) -> Option<Expr> {
        let names = Literal::List(names.iter().map(|name| name.as_str().into()).collect());
        self.value(&names.into(), &Type::list_of(Type::name(set)))
    }

    pub fn expression(&mut self, source: &str, given: &[Given], wanted: &Type) -> Option<Expr> {
        let compiled = self.asset.scope.catalog.expression(source, given, wanted);
        self.checked(compiled.map_err(|error| Fault::new(Code::OverLimit, error.message)))
    }

    /// A list of one row, whose test is written in the language of packs.
    pub fn rows(&mut self, title: String, test: &str, given: &[Given]) -> Option<Vec<Row>> {
        let mut row = Row::new(Check::Test(self.expression(test, given, &Type::Bool)?));
        row.title = title;
        Some(vec![row])
    }

    /// A list of one action, whose body is written in the language of packs.
    pub fn actions(&mut self, title: &str, body: &str, given: &[Given]) -> Vec<Action> {
        let compiled = self.asset.scope.catalog.step(body, given);
        let step =
            self.checked(compiled.map_err(|error| Fault::new(Code::OverLimit, error.message)));
        step.map(|step| titled(title, step)).into_iter().collect()
    }
}

pub(crate) fn titled(title: &str, step: Step) -> Action {
    let mut action = Action::new(step);
    title.clone_into(&mut action.title);
    action
}
