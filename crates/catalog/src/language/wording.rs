//! `label`, `phrase`, `say` and `quiet`, which word a trace and change no value.

use gatewright_runtime::export::{Expr, Wording};

use super::check::Term;
use super::syntax::{Form, Syntax};
use super::{Checked, Checker, error};
use crate::{Literal, Type};

impl<'a> Checker<'a> {
    /// `None` if this is no such call, or its arguments do not have the function's shape.
    pub(super) fn worded(
        &mut self,
        name: &str,
        arguments: &'a [Syntax],
    ) -> Checked<Option<(Expr, Type)>> {
        let (words, term, values): (_, _, &[Syntax]) = match (name, arguments) {
            ("label", [label, term]) => (Wording::Label(words(label, 0)?), term, &[]),
            ("quiet", [term]) => (Wording::Say(String::new()), term, &[]),
            ("say", [term, sentence, values @ ..]) => {
                (Wording::Say(words(sentence, values.len())?), term, values)
            }
            ("phrase", [term, yes, no, values @ ..]) => {
                (Wording::Phrase(words(yes, values.len())?, words(no, values.len())?), term, values)
            }
            _ => return Ok(None),
        };
        let (term, value_type) = match words {
            Wording::Phrase(..) => (self.typed(term, &Type::Bool)?, Type::Bool),
            _ => self.single(term).map(|term| (term.expr, term.value_type))?,
        };
        let values = values.iter().map(|value| self.shown(value)).collect::<Checked<_>>()?;
        Ok(Some((Expr::Worded { words, term: term.into(), values }, value_type)))
    }

    fn shown(&mut self, value: &'a Syntax) -> Checked<Expr> {
        let Term { expr, range, .. } = self.single(value)?;
        if !Wording::can_show(&expr) {
            return error(&range, "words cannot show the result of a loop, chance or passes");
        }
        Ok(expr)
    }
}

/// Quoted text whose placeholders each have one of the `values`.
fn words(syntax: &Syntax, values: usize) -> Checked<String> {
    let Form::Constant(Literal::Text(text)) = &syntax.form else {
        return error(&syntax.range, "expected words in quotes");
    };
    let mut placeholders = text.split('{').skip(1).filter_map(|it| Some(it.split_once('}')?.0));
    match placeholders.find(|it| !it.parse().is_ok_and(|number| (1..=values).contains(&number))) {
        Some(unknown) => error(
            &syntax.range,
            format!("there is no value for {{{unknown}}}; {{1}} is the first after a sentence"),
        ),
        None => Ok(text.clone()),
    }
}
