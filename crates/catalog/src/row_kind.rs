use gatewright_runtime::Compare;
use gatewright_runtime::export::{Binding, EffectUse, Expr, Step};
use gatewright_runtime::limits;
use indexmap::IndexMap;

use crate::language::{Checker, ExpressionError, Syntax};
use crate::pack::{Answer, Gizmo};
use crate::{Catalog, Field, Source, Title, Type};

/// The entry of a row's `with` that names its variant.
pub const CHECK_FIELD: &str = "check";

/// The entry of a row's `with` that names the list it uses. No other field may have this name.
pub const LIST_FIELD: &str = "list";

/// What the rows of a list are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum RowSort {
    #[default]
    Condition,
    Action,
}

impl RowSort {
    pub const ALL: [Self; 2] = [Self::Condition, Self::Action];

    pub fn noun(self) -> &'static str {
        if self == Self::Action { "action" } else { "condition" }
    }

    /// What the editor calls a variant of a kind of this sort.
    pub fn check_noun(self) -> &'static str {
        if self == Self::Action { "mode" } else { "check" }
    }
}

/// A kind of condition or action, checked and ready to use.
#[derive(Clone, Debug)]
pub struct RowKind {
    /// What rows call it: `stats`, or `studio/speed` outside the built-in packs.
    pub id: String,
    pub pack: String,
    pub sort: RowSort,
    /// Its place in the type menu, as in `General/Stats`.
    pub menu: String,
    pub help: String,
    /// Other words that the type menu finds it by, the most fitting first.
    pub keywords: Vec<String>,
    /// The description that a new row starts with.
    pub description: String,
    pub answer: Answer,
    /// Its variants, or a single check without a name. It is never empty.
    pub(crate) checks: Vec<Check>,
}

/// One thing that a kind can test or do.
#[derive(Clone, Debug)]
pub struct Check {
    /// The variant's name, if the kind has variants.
    pub name: Option<String>,
    pub help: String,
    pub title: Title,
    pub brief: Option<Title>,
    pub fields: IndexMap<String, Field>,
    /// Whether it looks at the row's target.
    pub has_target: bool,
    /// Whether it draws random numbers, for which a row wants a key.
    pub draws: bool,
    /// Its test or body.
    pub(crate) logic: Option<Syntax>,
    pub(crate) gizmos: Vec<Gizmo<Syntax>>,
    /// How many of the packs' functions it sees. A built-in kind sees none of a studio's.
    pub(crate) visible_functions: usize,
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

impl RowKind {
    /// The last part of its menu path.
    pub fn label(&self) -> &str {
        self.menu.rsplit('/').next().unwrap_or(&self.menu)
    }

    /// Its menu path without the last part.
    pub fn category(&self) -> &str {
        self.menu.rsplit_once('/').map_or("", |(category, _)| category)
    }

    /// What one row of an action does. One that holds actions comes back without them.
    pub fn step(
        &self,
        check: &Check,
        catalog: &Catalog,
        arguments: &Arguments,
    ) -> Result<Step, ExpressionError> {
        if let Answer::Actions(order) = self.answer {
            return Ok(Step::Group(order, Vec::new()));
        }
        // A random field is drawn once, as the action starts, however often its steps read it.
        let (mut arguments, mut drawn) = (arguments.clone(), Vec::new());
        for (name, argument) in &mut arguments {
            if let Argument::Value(value) = argument
                && value.draws()
                && check.holds_one_value(name)
            {
                let item = format!("drawn {name}");
                drawn.push((item.clone(), std::mem::replace(value, Expr::Item(item))));
            }
        }
        let step = self.own_step(check, catalog, &arguments)?;
        let most = limits::LOOPS.saturating_sub(levels_of_items(&step));
        if drawn.len() > most {
            return crate::language::error(
                &(0..0),
                format!("at most {most} of its fields can be random"),
            );
        }
        let draw = |step: Step, (item, value)| Step::Let { item, value, step: step.into() };
        Ok(drawn.into_iter().rfold(step, draw))
    }

    fn own_step(
        &self,
        check: &Check,
        catalog: &Catalog,
        arguments: &Arguments,
    ) -> Result<Step, ExpressionError> {
        match self.answer {
            Answer::Effect { lasting } => {
                let mut effect = EffectUse::new(&self.id, Expr::Target);
                let binding = |(name, argument): (&&str, &Argument)| match argument {
                    Argument::Value(value) => {
                        Some(Binding { name: (*name).to_owned(), value: value.clone() })
                    }
                    _ => None,
                };
                (effect.lasting, effect.arguments) =
                    (lasting, arguments.iter().filter_map(binding).collect());
                Ok(Step::Effect(effect))
            }
            _ => check.body(catalog, arguments),
        }
    }

    /// Whether every action of this kind and variant takes time.
    pub fn always_lasts(&self, check: &Check) -> bool {
        match self.answer {
            Answer::Effect { lasting } => lasting,
            _ => {
                self.sort == RowSort::Action
                    && check.logic.as_ref().is_some_and(Syntax::always_lasts)
            }
        }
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
        match &self.logic {
            Some(test) => self.expression(test, &Type::Bool, catalog, arguments),
            None => Ok(Expr::Bool(true)),
        }
    }

    fn body(&self, catalog: &Catalog, arguments: &Arguments) -> Result<Step, ExpressionError> {
        match &self.logic {
            Some(body) => self.checker(catalog, arguments).step(body),
            None => Ok(Step::Steps(Vec::new())),
        }
    }

    /// The signals that the body of one action can send.
    pub fn signals_sent(&self, catalog: &Catalog, arguments: &Arguments) -> Vec<crate::SentSignal> {
        let sent = |body| self.checker(catalog, arguments).signals_of_step(body).ok();
        self.logic.as_ref().and_then(sent).unwrap_or_default()
    }

    pub(crate) fn mock_body(&self, catalog: &Catalog, effect: &EffectUse) -> Option<Step> {
        let given =
            effect.arguments.iter().map(|it| (it.name.as_str(), Argument::Value(it.value.clone())));
        self.body(catalog, &given.collect()).ok()
    }

    /// Whether a field is worked out for each candidate of a set, with that as its target.
    pub fn is_per_candidate(&self, field: &str) -> bool {
        self.logic.as_ref().is_some_and(|logic| logic.retargets(field))
    }

    fn holds_one_value(&self, field: &str) -> bool {
        let is_single = |it: &Field| !matches!(it.value_type, Type::List(_) | Type::Variable(_));
        self.fields.get(field).is_some_and(is_single) && !self.is_per_candidate(field)
    }

    /// For a field that picks a state or a trigger, the one that picks its machine or sequence.
    pub fn field_of_whole(&self, part: &Type) -> Option<&str> {
        let whole = part.whole()?;
        self.fields.iter().find(|(_, it)| it.value_type == whole).map(|(name, _)| name.as_str())
    }

    /// The components that its test or body names without saying whose, and so the target's.
    pub fn target_components(&self) -> impl Iterator<Item = &str> {
        self.logic.iter().flat_map(Syntax::member_owners)
    }

    /// The field whose variable or property decides what [`Type::Any`] is in the others.
    pub fn deciding_field(&self) -> Option<&str> {
        let decides = |field: &Field| match &field.value_type {
            Type::Variable(held) => **held == Type::Any,
            other => *other == Type::Any && field.source == Source::Property,
        };
        self.fields.iter().find(|(_, field)| decides(field)).map(|(name, _)| name.as_str())
    }

    /// The check with `found` in place of [`Type::Any`].
    #[must_use]
    pub fn with_any_as(&self, found: &Type) -> Self {
        let mut check = self.clone();
        for field in check.fields.values_mut() {
            if field.value_type == Type::Any {
                field.default.take_if(|default| !default.fits(found));
            }
            field.value_type = field.value_type.with_any_as(found);
        }
        check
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
        let mut expression = self.checker(catalog, arguments).check(syntax, wanted)?;
        expression.simplify();
        Ok(expression)
    }

    fn checker<'a>(&'a self, catalog: &'a Catalog, arguments: &Arguments) -> Checker<'a> {
        let fields = self.fields.iter().filter_map(|(name, field)| {
            let value_type = field.value_type.in_expressions().clone();
            Some((name.as_str(), arguments.get(name.as_str())?.clone(), value_type))
        });
        Checker::new(catalog, fields).seeing(self.visible_functions)
    }
}

/// How deep the steps that declare an item nest.
fn levels_of_items(step: &Step) -> usize {
    let inner = step.steps().into_iter().map(levels_of_items).max().unwrap_or(0);
    inner + usize::from(matches!(step, Step::Each { .. } | Step::During { .. }))
}
