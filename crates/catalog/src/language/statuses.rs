//! Questions about the machines and sequences that an object runs.

use gatewright_runtime::TriggerStage;
use gatewright_runtime::export::{Ending, Expr, Status, Wording};

use super::syntax::Form;
use super::{Checked, Checker, Mentioned, Syntax, error};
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

/// How an explanation tells of a status, where `{1}` is the object.
fn words(status: &Status) -> Wording {
    let (subject, what) = match status {
        Status::InState(_, path) => ("{1} is".to_owned(), format!("in {path}")),
        Status::AtStage(_, trigger, stage) => {
            (format!("{trigger} on {{1}} is"), format!("{stage:?}"))
        }
        Status::Ended(sequence, ending) => {
            (format!("{sequence} on {{1}} has"), format!("{ending:?}"))
        }
        Status::Running(sequence) => (format!("{sequence} on {{1}} is"), "running".to_owned()),
        _ => ("{1} is".to_owned(), "so".to_owned()),
    };
    Wording::Phrase(format!("{subject} {what}"), format!("{subject} not {what}"))
}

impl<'a> Checker<'a> {
    /// `None` if the arguments do not have the function's shape.
    pub(super) fn status(
        &mut self,
        name: &str,
        arguments: &'a [Syntax],
    ) -> Checked<Option<(Expr, Type)>> {
        let [object, asset, rest @ ..] = arguments else { return Ok(None) };
        let status = match (name, rest) {
            ("in_state", [state]) => {
                let machine = self.named(asset, &Type::Machine, Mentioned::Machine)?;
                let path = self.named(state, &Type::State, Mentioned::State(machine.clone()))?;
                Some(Status::InState(machine, path))
            }
            ("at_stage", [trigger, word]) => {
                let sequence = self.named(asset, &Type::Sequence, Mentioned::Sequence)?;
                let trigger =
                    self.named(trigger, &Type::Trigger, Mentioned::Trigger(sequence.clone()))?;
                stage(word).map(|it| Status::AtStage(sequence, trigger, it))
            }
            ("sequence_is", [word]) => {
                let sequence = self.named(asset, &Type::Sequence, Mentioned::Sequence)?;
                match text_of(word) {
                    Some("Running") => Some(Status::Running(sequence)),
                    _ => ending(word).map(|it| Status::Ended(sequence, it)),
                }
            }
            _ => None,
        };
        let object = self.typed(object, &Type::Object)?;
        // A kind has words of its own for it.
        let is_worded = self.formula.is_some() && Wording::can_show(&object);
        Ok(status.map(|status| {
            let words = words(&status);
            let test = Expr::Is(status, Box::new(object.clone()));
            let worded = |test| Expr::Worded { words, term: Box::new(test), values: vec![object] };
            (if is_worded { worded(test) } else { test }, Type::Bool)
        }))
    }

    /// A kind takes the name from a field, and a formula quotes it.
    fn named(&mut self, syntax: &'a Syntax, field: &Type, mentioned: Mentioned) -> Checked<String> {
        if self.formula.is_none() {
            return self.picked(syntax, field);
        }
        let Some(name) = text_of(syntax) else {
            return error(
                &syntax.range,
                format!("expected the name of {}, in quotes", field.with_article()),
            );
        };
        self.note_name(mentioned, name, &syntax.range);
        Ok(name.to_owned())
    }
}
