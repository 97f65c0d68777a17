use gatewright_runtime::Compare;
use gatewright_runtime::export::Expr;
use indexmap::IndexMap;

use crate::language::{Checker, ExpressionError, Syntax};
use crate::pack::{Answer, Gizmo};
use crate::{Catalog, Field, Title, Type};

/// The entry of a row's `with` that names its variant.
pub const CHECK_FIELD: &str = "check";

/// The entry of a row's `with` that names the list it uses. No other field may have this name.
pub const LIST_FIELD: &str = "list";

/// A kind of condition, checked and ready to use.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Condition {
    /// What rows call it: `stats`, or `studio/speed` outside the built-in packs.
    pub id: String,
    pub pack: String,
    /// Its place in the type menu, as in `General/Stats`.
    pub menu: String,
    pub help: String,
    /// The description that a new row starts with.
    pub description: String,
    pub answer: Answer,
    /// Its variants, or a single check without a name. It is never empty.
    pub(crate) checks: Vec<Check>,
}

/// One thing that a kind can test.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// The variant's name, if the kind has variants.
    pub name: Option<String>,
    pub help: String,
    pub title: Title,
    pub fields: IndexMap<String, Field>,
    /// Whether it looks at the row's target.
    pub has_target: bool,
    /// Whether it draws random numbers, for which a row wants a key.
    pub draws: bool,
    pub(crate) test: Option<Syntax>,
    pub(crate) gizmos: Vec<Gizmo<Syntax>>,
}

/// The value of one field of a row.
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Value(Expr),
    Compare(Compare),
    /// The name of a condition list.
    List(String),
}

/// A value for each field of a check, of that field's type.
pub type Arguments<'a> = IndexMap<&'a str, Argument>;

impl Argument {
    /// The argument that a constant expression stands for in a field of the given type.
    pub fn of_constant(constant: Expr, field_type: &Type) -> Self {
        match (field_type, constant) {
            (Type::Compare, Expr::Text(name)) => {
                Self::Compare(Compare::from_name(&name).unwrap_or(Compare::Equal))
            }
            (Type::ConditionList, Expr::Text(name)) => Self::List(name),
            (_, constant) => Self::Value(constant),
        }
    }
}

impl Condition {
    /// The last part of its menu path.
    pub fn label(&self) -> &str {
        self.menu.rsplit('/').next().unwrap_or(&self.menu)
    }

    /// Its menu path without the last part.
    pub fn category(&self) -> &str {
        self.menu.rsplit_once('/').map_or("", |(category, _)| category)
    }

    pub fn checks(&self) -> &[Check] {
        &self.checks
    }

    pub fn variant_names(&self) -> impl Iterator<Item = &str> {
        self.checks.iter().filter_map(|check| check.name.as_deref())
    }

    /// The named variant, or the first check if no name is given.
    pub fn check(&self, variant: Option<&str>) -> Option<&Check> {
        self.checks.iter().find(|check| variant.is_none() || check.name.as_deref() == variant)
    }
}

impl Check {
    /// The test of one row, as an expression for the runtime.
    pub fn test(&self, catalog: &Catalog, arguments: &Arguments) -> Result<Expr, ExpressionError> {
        match &self.test {
            Some(test) => self.expression(test, &Type::Bool, catalog, arguments),
            None => Ok(Expr::Bool(true)),
        }
    }

    /// The shapes that one row draws.
    pub fn gizmos(
        &self,
        catalog: &Catalog,
        arguments: &Arguments,
    ) -> Result<Vec<Gizmo<Expr>>, ExpressionError> {
        let part =
            |syntax: &Syntax, wanted: Type| self.expression(syntax, &wanted, catalog, arguments);
        self.gizmos.iter().map(|gizmo| gizmo.try_map(part)).collect()
    }

    fn expression(
        &self,
        syntax: &Syntax,
        wanted: &Type,
        catalog: &Catalog,
        arguments: &Arguments,
    ) -> Result<Expr, ExpressionError> {
        let fields = self.fields.iter().filter_map(|(name, field)| {
            Some((name.as_str(), arguments.get(name.as_str())?.clone(), field.value_type.clone()))
        });
        let mut expression = Checker::new(catalog, fields).check(syntax, wanted)?;
        expression.simplify();
        Ok(expression)
    }
}
