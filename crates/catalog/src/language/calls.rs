//! Calls of the language's own functions, the runtime's, and those that packs declare.

use gatewright_runtime::export::{Expr, Function, Quantifier, Search};
use gatewright_runtime::{self as runtime};

use super::arena::hit_term;
use super::check::Term;
use super::syntax::{Form, Syntax};
use super::{Cause, Checked, Checker, ExpressionError, error};
use crate::{Argument, Type, catalog, did_you_mean};

const NATIVE: &[(&str, Function)] = &[
    ("abs", Function::Abs),
    ("min", Function::Min),
    ("max", Function::Max),
    ("round", Function::Round),
    ("vector", Function::Vector),
    ("length", Function::Length),
    ("distance", Function::Distance),
    ("dot", Function::Dot),
    ("angle", Function::Angle),
    ("signed_angle", Function::SignedAngle),
    ("wrap_angle", Function::WrapAngle),
    ("in_arc", Function::InArc),
    ("rotate", Function::Rotate),
    ("unrotate", Function::Unrotate),
    ("contains", Function::Contains),
    ("contains_ignoring_case", Function::ContainsIgnoringCase),
    ("parent", Function::Parent),
    ("root", Function::Root),
];

/// Released packs may have functions of their own by these names, which then win.
const REPLACEABLE: &[(&str, Function)] = &[
    ("clamp", Function::Clamp),
    ("lerp", Function::Lerp),
    ("floor", Function::Floor),
    ("ceil", Function::Ceil),
    ("sqrt", Function::Sqrt),
    ("pow", Function::Pow),
    ("normalized", Function::Normalized),
];

fn natives() -> impl Iterator<Item = &'static (&'static str, Function)> {
    NATIVE.iter().chain(REPLACEABLE)
}

/// Whether the language has a function of this name, which no pack can replace.
pub(crate) fn is_reserved(name: &str) -> bool {
    let is_replaceable = REPLACEABLE_SPECIAL.iter().any(|it| it.0 == name)
        || REPLACEABLE.iter().any(|it| it.0 == name);
    !is_replaceable && function_names().any(|it| it == name)
}

/// The functions that are not plain calls, each with its arguments as messages show them.
const SPECIAL: &[(&str, &str)] = &[
    ("compare", "a, comparison, b"),
    ("chance", "weight"),
    ("chance_per_visit", "weight"),
    ("after", "seconds"),
    ("heard", "signal"),
    ("events_ended", ""),
    ("was_filled", "list"),
    ("range", "count"),
    ("exists", "value"),
    ("otherwise", "value, fallback"),
    ("own", "test"),
    ("upward", "test"),
    ("position", "object"),
    ("ancestors", "object"),
    ("descendants", "object"),
    ("size", "list"),
    ("empty", "list"),
    ("passes", "list, object"),
    ("label", "'name', value"),
    ("phrase", "test, 'if true', 'if false'"),
    ("say", "value, 'words'"),
    ("quiet", "value"),
    ("payload_bool", ""),
    ("payload_int", ""),
    ("payload_float", ""),
    ("payload_text", ""),
    ("payload_object", ""),
    ("hit_attacker", ""),
    ("hit_part", ""),
    ("hit_stat", ""),
    ("hit_element", ""),
    ("hit_amount", ""),
    ("hit_final_amount", ""),
    ("hit_is_critical", ""),
    ("hit_is_pure", ""),
    ("hit_direction", ""),
];

/// The same for those that a pack may replace.
const REPLACEABLE_SPECIAL: &[(&str, &str)] = &[
    ("sum", "item in list: value"),
    ("lowest", "item in objects: score"),
    ("highest", "item in objects: score"),
    ("for_target", "object, value"),
    ("random", "least, most"),
    ("random_int", "least, most"),
    ("random_point", "center, radius"),
    ("in_state", "object, machine, state"),
    ("at_stage", "object, sequence, trigger, 'Stage'"),
    ("sequence_is", "object, sequence, 'Running, Succeeded or Failed'"),
];

fn specials() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    SPECIAL.iter().chain(REPLACEABLE_SPECIAL)
}

/// The names of the functions that every test can call.
pub fn function_names() -> impl Iterator<Item = &'static str> {
    let names = natives().map(|it| it.0).chain(specials().map(|it| it.0));
    names.chain(["any", "all", "count"])
}

/// A call of each such function, with its arguments described: `distance(vector, vector)`.
pub fn function_usages() -> impl Iterator<Item = String> {
    let natives = natives().filter_map(|(name, function)| {
        let types: Vec<_> =
            function.signatures().last()?.0.iter().map(ToString::to_string).collect();
        Some(format!("{name}({})", types.join(", ")))
    });
    let loops = ["any", "all", "count"].map(|name| format!("{name}(item in list: test)"));
    specials().map(|(name, usage)| format!("{name}({usage})")).chain(loops).chain(natives)
}

impl<'a> Checker<'a> {
    pub(super) fn call(&mut self, name: &str, call: &'a Syntax) -> Checked<(Expr, Type)> {
        let catalog = self.catalog;
        let of_pack = catalog.functions.get(name).filter(|it| it.position < self.visible_functions);
        if let Some(function) = of_pack {
            self.declared(name, function, call)
        } else if let Some((_, function)) = natives().find(|(native, _)| *native == name) {
            self.native(*function, name, call)
        } else if let Some((_, usage)) = specials().find(|(special, _)| *special == name) {
            let misused = || error(&call.range, format!("write this as {name}({usage})"));
            self.special(name, &call.terms)?.map_or_else(misused, Ok)
        } else if catalog.components.contains_key(name) {
            error(
                &call.range,
                format!("{name} is a component; read it as in {name}(object).property"),
            )
        } else {
            let mut known: Vec<_> =
                catalog.functions.keys().chain(catalog.components.keys()).cloned().collect();
            known.extend(function_names().map(str::to_owned));
            known.sort();
            error(
                &call.range,
                format!("there is no function \"{name}\"{}", did_you_mean(name, known)),
            )
        }
    }

    pub(super) fn native(
        &mut self,
        function: Function,
        name: &str,
        call: &'a Syntax,
    ) -> Checked<(Expr, Type)> {
        let given: Vec<_> = call.terms.iter().map(|it| self.term(it)).collect::<Checked<_>>()?;
        for (wanted, result) in function.signatures().iter().filter(|it| it.0.len() == given.len())
        {
            let converted =
                given.iter().zip(*wanted).map(|(term, it)| self.convert(term.clone(), &plain(it)));
            if let Ok(arguments) = converted.collect() {
                return Ok((Expr::Call(function, arguments), plain(result)));
            }
        }
        let listed = |types: Vec<String>| format!("({})", types.join(", "));
        let wanted = function
            .signatures()
            .iter()
            .map(|it| listed(it.0.iter().map(ToString::to_string).collect()));
        let wanted = wanted.collect::<Vec<_>>().join(" or ");
        let given = listed(given.iter().map(|term| term.value_type.to_string()).collect());
        let message = format!("{name} takes {wanted}, not {given}");
        let cause =
            if let Form::Arithmetic(_) = call.form { Cause::Operands } else { Cause::Other };
        Err(ExpressionError { range: call.range.clone(), message, cause })
    }

    /// `None` if the arguments do not have the function's shape.
    fn special(&mut self, name: &str, arguments: &'a [Syntax]) -> Checked<Option<(Expr, Type)>> {
        let objects = Type::list_of(Type::Object);
        let payload = |value_type: Type| (Expr::Payload(value_type.runtime()), value_type);
        Ok(Some(match (name, arguments) {
            ("compare", [left, comparison, right]) => match self.named_argument(comparison) {
                Some(Argument::Compare(compare)) => {
                    (self.comparison(left, compare, right)?, Type::Bool)
                }
                _ => return error(&comparison.range, "expected a field of type Compare"),
            },
            ("passes", [list, object]) => match self.named_argument(list) {
                // The field may be left empty, and then holds nothing back.
                Some(Argument::List(list)) if list.is_empty() => {
                    self.typed(object, &Type::Object).map(|_| (Expr::Bool(true), Type::Bool))?
                }
                Some(Argument::List(list)) => {
                    (Expr::Passes(list, self.boxed(object, &Type::Object)?), Type::Bool)
                }
                _ => return error(&list.range, "expected a field of type ConditionList"),
            },
            ("chance", [weight]) => (Expr::Chance(self.boxed(weight, &Type::Float)?), Type::Bool),
            ("chance_per_visit", [weight]) => {
                (Expr::ChancePerVisit(self.boxed(weight, &Type::Float)?), Type::Bool)
            }
            ("after", [seconds]) => (Expr::After(self.boxed(seconds, &Type::Float)?), Type::Bool),
            ("heard", [signal]) => (Expr::Heard(self.boxed(signal, &Type::signal())?), Type::Bool),
            ("events_ended", []) => (Expr::EventsEnded, Type::Bool),
            ("was_filled", [items]) => (Expr::WasFilled(self.items(items)?.0.into()), Type::Bool),
            ("range", [count]) => {
                (Expr::Range(self.boxed(count, &Type::Int)?), Type::list_of(Type::Int))
            }
            ("exists", [value]) => (Expr::Exists(self.single(value)?.expr.into()), Type::Bool),
            ("otherwise", [value, fallback]) => {
                let (value, fallback, value_type) = self.pair(value, fallback)?;
                (Expr::Otherwise(value.into(), fallback.into()), value_type)
            }
            ("own", [test]) => self.searching(Search::Own, test)?,
            ("upward", [test]) => self.searching(Search::Upward, test)?,
            ("position", [object]) => (self.typed(object, &Type::Vector)?, Type::Vector),
            ("ancestors", [object]) => {
                (Expr::Ancestors(self.boxed(object, &Type::Object)?), objects)
            }
            ("descendants", [object]) => {
                (Expr::Descendants(self.boxed(object, &Type::Object)?), objects)
            }
            ("size", [items]) => (self.over_items(Quantifier::Count, items)?, Type::Int),
            ("empty", [items]) => {
                (Expr::Not(self.over_items(Quantifier::Any, items)?.into()), Type::Bool)
            }
            ("payload_bool", []) => payload(Type::Bool),
            ("payload_int", []) => payload(Type::Int),
            ("payload_float", []) => payload(Type::Float),
            ("payload_text", []) => payload(Type::Text),
            ("payload_object", []) => payload(Type::Object),
            ("for_target", [object, value]) => self.for_target(object, value)?,
            ("random" | "random_int" | "random_point", _) => return self.random(name, arguments),
            ("in_state" | "at_stage" | "sequence_is", _) => return self.status(name, arguments),
            (_, []) => return Ok(hit_term(name)),
            _ => return self.worded(name, arguments),
        }))
    }

    fn boxed(&mut self, syntax: &'a Syntax, wanted: &Type) -> Checked<Box<Expr>> {
        self.typed(syntax, wanted).map(Box::new)
    }

    fn for_target(&mut self, object: &'a Syntax, value: &'a Syntax) -> Checked<(Expr, Type)> {
        let object = self.typed(object, &Type::Object)?;
        // An explanation would show those parts for the row's own target.
        let mut value = self.without_parts(|this| this.term(value))?;
        retarget(&mut value.expr, &object);
        self.spend(value.expr.size(), &value.range)?;
        Ok((value.expr, value.value_type))
    }

    pub(super) fn named_argument(&self, syntax: &Syntax) -> Option<Argument> {
        let Form::Word(word) = &syntax.form else { return None };
        self.local(word).map(|(_, argument, _)| argument.clone())
    }

    fn searching(&mut self, search: Search, syntax: &'a Syntax) -> Checked<(Expr, Type)> {
        let outer = std::mem::replace(&mut self.search, search);
        let Term { expr, value_type, .. } = self.term(syntax)?;
        self.search = outer;
        Ok((expr, value_type))
    }

    fn over_items(&mut self, quantifier: Quantifier, items: &'a Syntax) -> Checked<Expr> {
        let (of, _) = self.items(items)?;
        Ok(Expr::Each {
            quantifier,
            item: "_".to_owned(),
            of: of.into(),
            test: Expr::Bool(true).into(),
        })
    }

    fn declared(
        &mut self,
        name: &str,
        function: &'a catalog::Function,
        call: &'a Syntax,
    ) -> Checked<(Expr, Type)> {
        if call.terms.len() != function.parameters.len() {
            let usage: Vec<_> = function.parameters.keys().map(String::as_str).collect();
            return error(&call.range, format!("write this as {name}({})", usage.join(", ")));
        }
        let locals = function.parameters.iter().zip(&call.terms).map(|((name, wanted), given)| {
            let is_constant = |_: &Argument| !wanted.is_value();
            let same_type = matches!(&given.form, Form::Word(word) if self.local(word).is_some_and(|it| it.2 == *wanted));
            let argument = match self.named_argument(given).filter(is_constant) {
                Some(argument) if same_type => argument,
                _ => Argument::Value(self.typed(given, wanted)?),
            };
            Ok((name.as_str(), argument, wanted.clone()))
        });
        let locals = locals.collect::<Checked<_>>()?;
        let outer = std::mem::replace(&mut self.locals, locals);
        let visible = std::mem::replace(&mut self.visible_functions, function.position);
        let formula = self.formula.take();
        let body = self.term(&function.body);
        (self.locals, self.visible_functions, self.formula) = (outer, visible, formula);
        // A range inside the function's body would mean nothing in the caller's source.
        let body = body.map_err(|it| ExpressionError { range: call.range.clone(), ..it })?;
        Ok((body.expr, body.value_type))
    }
}

fn retarget(expr: &mut Expr, object: &Expr) {
    match expr {
        Expr::Target => expr.clone_from(object),
        _ => expr.terms_mut().into_iter().for_each(|term| retarget(term, object)),
    }
}

/// The language's type for one in a runtime function's signature, which has no names or lists.
fn plain(value_type: &runtime::Type) -> Type {
    match value_type {
        runtime::Type::Bool => Type::Bool,
        runtime::Type::Int => Type::Int,
        runtime::Type::Float => Type::Float,
        runtime::Type::Vector => Type::Vector,
        runtime::Type::Object => Type::Object,
        _ => Type::Text,
    }
}
