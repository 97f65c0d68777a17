//! Questions about the machines and sequences that an object runs.

use gatewright_runtime::TriggerStage;
use gatewright_runtime::export::{Ending, Expr, Status};

use super::syntax::Form;
use super::{Checked, Checker, Syntax};
use crate::Type;

fn text_of(syntax: &Syntax) -> Option<&str> {
    if let Form::Constant(constant) = &syntax.form { constant.as_text() } else { None }
}

pub(super) fn ending(word: &Syntax) -> Option<Ending> {
    match text_of(word)? {
        "Succeeded" => Some(Ending::Succeeded),
        "Failed" => Some(Ending::Failed),
        _ => None,
    }
}

fn stage(word: &Syntax) -> Option<TriggerStage> {
    match text_of(word)? {
        "Unsatisfied" => Some(TriggerStage::Unsatisfied),
        "Satisfied" => Some(TriggerStage::Satisfied),
        "Complete" => Some(TriggerStage::Complete),
        _ => None,
    }
}

impl<'a> Checker<'a> {
    /// `None` if the arguments do not have the function's shape.
    pub(super) fn status(
        &mut self,
        name: &str,
        arguments: &'a [Syntax],
    ) -> Checked<Option<(Expr, Type)>> {
        let [object, asset, rest @ ..] = arguments else { return Ok(None) };
        let asset =
            self.picked(asset, if name == "in_state" { &Type::Machine } else { &Type::Sequence })?;
        let status = match (name, rest) {
            ("in_state", [state]) => {
                Some(Status::InState(asset, self.picked(state, &Type::State)?))
            }
            ("at_stage", [trigger, word]) => {
                let trigger = self.picked(trigger, &Type::Trigger)?;
                stage(word).map(|it| Status::AtStage(asset, trigger, it))
            }
            ("sequence_is", [word]) if text_of(word) == Some("Running") => {
                Some(Status::Running(asset))
            }
            ("sequence_is", [word]) => ending(word).map(|it| Status::Ended(asset, it)),
            _ => None,
        };
        let object = self.typed(object, &Type::Object)?;
        Ok(status.map(|it| (Expr::Is(it, Box::new(object)), Type::Bool)))
    }
}
