//! The steps that call a method of a watcher or checklist.

use gatewright_runtime::export::{CallUse, Callee, Expr, Method};

use super::steps::picks_variable;
use super::syntax::{Form, Syntax};
use super::{Checked, Checker, error};
use crate::{Literal, Type, did_you_mean};

/// The methods that take no argument.
const METHODS: [(&str, Method); 10] = [
    ("Evaluate", Method::Evaluate),
    ("EvaluateAll", Method::EvaluateAll),
    ("InvokeThen", Method::InvokeThen),
    ("InvokeElse", Method::InvokeElse),
    ("ClearTarget", Method::ClearTarget),
    ("MoveNext", Method::MoveNext),
    ("Restart", Method::Restart),
    ("ResetAll", Method::ResetAll),
    ("Enable", Method::Enable),
    ("Disable", Method::Disable),
];

impl<'a> Checker<'a> {
    /// `None` if the arguments do not have the step's shape.
    pub(super) fn method_call(
        &mut self,
        step: &str,
        arguments: &'a [Syntax],
    ) -> Checked<Option<CallUse>> {
        let [callee, on, argument, rest @ ..] = arguments else { return Ok(None) };
        let mut call =
            CallUse::new(self.callee(callee)?, Method::Evaluate, self.value(on, &Type::Object)?);
        match (step, rest) {
            ("call", []) => call.method = method(argument, &METHODS)?,
            ("set_target", []) => {
                (call.method, call.target) =
                    (Method::SetTarget, Some(self.value(argument, &Type::Object)?))
            }
            ("evaluate_on", [] | [_]) => call.target = Some(self.value(argument, &Type::Object)?),
            ("evaluate_with", []) => call.payload = Some(self.payload(argument)?),
            ("evaluate_at", []) => {
                (call.method, call.index) =
                    (Method::EvaluateAt, Some(self.value(argument, &Type::Int)?))
            }
            _ => return Ok(None),
        }
        if let [result] = rest {
            call.result = match self.typed(result, &Type::Bool)? {
                Expr::Variable(name) | Expr::Parameter(name)
                    if !self.field_is(&name, |it| !picks_variable(it)) =>
                {
                    name
                }
                _ => return error(&result.range, "expected a variable that is a bool"),
            };
        }
        Ok(Some(call))
    }

    fn callee(&mut self, syntax: &'a Syntax) -> Checked<Callee> {
        let term = self.term(syntax)?;
        match (term.expr, term.value_type) {
            (Expr::Text(name) | Expr::Parameter(name), Type::Watcher) => Ok(Callee::Watcher(name)),
            (Expr::Text(name) | Expr::Parameter(name), Type::Checklist) => {
                Ok(Callee::Checklist(name))
            }
            _ => error(&syntax.range, "expected a field of type Watcher or Checklist"),
        }
    }
}

pub(super) fn method<T: Copy>(syntax: &Syntax, methods: &[(&str, T)]) -> Checked<T> {
    let Form::Constant(Literal::Text(name)) = &syntax.form else {
        return error(&syntax.range, "expected the name of a method in quotes, such as 'Enable'");
    };
    match methods.iter().find(|(known, _)| known == name) {
        Some((_, method)) => Ok(*method),
        None => error(
            &syntax.range,
            format!(
                "there is no method \"{name}\"{}",
                did_you_mean(name, methods.iter().map(|it| it.0))
            ),
        ),
    }
}
