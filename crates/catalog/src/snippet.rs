//! Logic that no kind holds, such as what a zone's settings stand for.

use gatewright_runtime::export::{Expr, Step};

use crate::language::{Checker, ExpressionError, parse};
use crate::{Argument, Catalog, Type};

/// A word that a snippet can use, with its value and type.
pub type Given<'a> = (&'a str, Expr, Type);

impl Catalog {
    pub fn expression(
        &self,
        source: &str,
        given: &[Given],
        wanted: &Type,
    ) -> Result<Expr, ExpressionError> {
        let syntax = parse(source)?;
        let mut expression = self.checker_given(given).check(&syntax, wanted)?;
        expression.simplify();
        Ok(expression)
    }

    pub fn step(&self, source: &str, given: &[Given]) -> Result<Step, ExpressionError> {
        let syntax = parse(source)?;
        self.checker_given(given).step(&syntax)
    }

    fn checker_given<'a>(&'a self, given: &'a [Given]) -> Checker<'a> {
        let local = |(word, value, value_type): &'a Given| {
            (*word, Argument::Value(value.clone()), value_type.clone())
        };
        Checker::new(self, given.iter().map(local))
    }
}
