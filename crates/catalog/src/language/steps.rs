//! The bodies of actions: a few native steps, put together with `[a, b]`, `if` and `for`.

use gatewright_runtime::export::{Binding, EffectUse, Expr, Step};
use indexmap::IndexMap;

use super::check::Term;
use super::statuses::ending;
use super::syntax::{Form, Syntax};
use super::{Checked, Checker, error};
use crate::{Field, Source, Type, did_you_mean};

/// Each step, with its arguments as messages show them.
const STEPS: &[(&str, &str)] = &[
    ("log", "text"),
    ("wait", "seconds"),
    ("set", "variable or property, value"),
    ("pick", "object variable, object"),
    ("insert", "list variable, item"),
    ("take", "list variable, item"),
    ("signal", "name, payload?"),
    ("signal_to", "object or objects, name, payload?"),
    ("move", "object, point, speed, within"),
    ("turn", "object, point, speed"),
    ("spawn", "template, point, list variable?"),
    ("remove", "object"),
    ("show", "object, text, seconds"),
    ("flash", "object, text, seconds"),
    ("clear", "list variable"),
    ("end_sequence", "'Succeeded or Failed'"),
    ("pause", ""),
    ("call", "watcher or checklist, object, 'Method'"),
    ("set_target", "watcher or checklist, object, target"),
    ("evaluate_on", "watcher or checklist, object, target, bool variable?"),
    ("evaluate_with", "watcher or checklist, object, payload"),
    ("evaluate_at", "checklist, object, index"),
    ("hit", "object, attacker, stat, amount, element, critical, pure, miss chance, reaction?"),
    ("call_damageable", "object, 'Method', profile?"),
    ("call_zone", "object, 'Method', visitor?"),
    ("align", "object, direction, seconds, curve, offset"),
    ("refuse", "text?"),
    ("for", "item in list: step"),
    ("during", "share in seconds: step"),
];

/// A call of each step that a body can take, with its arguments described: `wait(seconds)`.
pub fn step_usages() -> impl Iterator<Item = String> {
    STEPS.iter().map(|(name, usage)| format!("{name}({usage})"))
}

/// The steps that the game carries out over time.
const LASTING_EFFECTS: [&str; 3] = ["move", "turn", "show"];

/// A signal that a body sends.
pub struct SentSignal {
    pub name: String,
    /// The type of its payload, if it has one.
    pub payload: Option<Type>,
}

impl Syntax {
    /// Whether this body takes time, whatever a row puts into its fields.
    pub fn always_lasts(&self) -> bool {
        match (&self.form, self.terms.as_slice()) {
            (Form::List, steps) => steps.iter().any(Self::always_lasts),
            (Form::If, [_, then, otherwise]) => then.always_lasts() && otherwise.always_lasts(),
            (Form::For(_), [_, step]) => step.always_lasts(),
            (Form::During(_), _) => true,
            (Form::Call(name), _) => name == "wait" || LASTING_EFFECTS.contains(&name.as_str()),
            _ => false,
        }
    }
}

impl<'a> Checker<'a> {
    /// Checks a body, and returns the expressions in it.
    pub fn expressions_of_step(
        mut self,
        body: &'a Syntax,
        fields: &'a IndexMap<String, Field>,
    ) -> Checked<Vec<Expr>> {
        self.fields = Some(fields);
        self.step(body).map(|_| self.in_steps)
    }

    /// Checks a body, and returns the signals with constant names that it can send.
    pub fn signals_of_step(mut self, body: &'a Syntax) -> Checked<Vec<SentSignal>> {
        self.step(body).map(|_| self.sent)
    }

    pub fn step(&mut self, syntax: &'a Syntax) -> Checked<Step> {
        match (&syntax.form, syntax.terms.as_slice()) {
            (Form::List, steps) => {
                steps.iter().map(|it| self.step(it)).collect::<Checked<_>>().map(Step::Steps)
            }
            (Form::If, [test, then, otherwise]) => self.branch(test, then, otherwise),
            (Form::For(word), [items, step]) => {
                let (item, of, step) = self.in_loop(word, items, |this| this.step(step))?;
                Ok(Step::Each { item, of: self.finished(of), step: step.into() })
            }
            (Form::During(word), [seconds, step]) => self.during(word, seconds, step),
            (Form::Call(name), arguments) => match self.native_step(name, arguments)? {
                Some(step) => Ok(step),
                None => error(&syntax.range, misuse(name)),
            },
            _ => error(&syntax.range, "expected a step, such as wait(1) or [log('a'), log('b')]"),
        }
    }

    /// A step that is left out is still checked, but sends nothing.
    fn step_unless(&mut self, is_left_out: bool, syntax: &'a Syntax) -> Checked<Step> {
        let sent_before = self.sent.len();
        let step = self.step(syntax)?;
        if is_left_out {
            self.sent.truncate(sent_before);
        }
        Ok(step)
    }

    fn branch(
        &mut self,
        test: &'a Syntax,
        then: &'a Syntax,
        otherwise: &'a Syntax,
    ) -> Checked<Step> {
        let test = self.value(test, &Type::Bool)?;
        let then = self.step_unless(test == Expr::Bool(false), then)?;
        let otherwise = self.step_unless(test == Expr::Bool(true), otherwise)?;
        Ok(match test {
            Expr::Bool(true) => then,
            Expr::Bool(false) => otherwise,
            test => Step::If(test, then.into(), otherwise.into()),
        })
    }

    fn during(
        &mut self,
        word: &'a str,
        seconds: &'a Syntax,
        each_tick: &'a Syntax,
    ) -> Checked<Step> {
        let seconds = self.value(seconds, &Type::Float)?;
        let (item, step) =
            self.with_item(word, Type::Float, &each_tick.range, |this| this.step(each_tick))?;
        if step.is_lasting() {
            return error(
                &each_tick.range,
                "this is done on each tick, so it cannot take time itself",
            );
        }
        Ok(Step::During { item, seconds, step: step.into() })
    }

    /// `None` if there is no such step, or the arguments do not have its shape.
    fn native_step(&mut self, name: &str, arguments: &'a [Syntax]) -> Checked<Option<Step>> {
        Ok(Some(match (name, arguments) {
            ("log", [text]) => Step::Log(self.value(text, &Type::Text)?),
            ("wait", [seconds]) => Step::Wait(self.value(seconds, &Type::Float)?),
            ("set", [place, value]) => {
                let (place, wanted) = self.place(place)?;
                Step::Set(place, self.value(value, &wanted)?)
            }
            ("insert" | "take", [list, item]) => {
                let (list, item_type) = self.list_place(list)?;
                match (list, self.value(item, &item_type)?, name) {
                    (Expr::Variable(list), item, "insert") => Step::Insert(list, item),
                    (Expr::Variable(list), item, _) => Step::Take(list, item),
                    (list, item, "insert") => Step::InsertInto(list, item),
                    (list, item, _) => Step::TakeFrom(list, item),
                }
            }
            ("pick", [place, object]) => match self.place(place)? {
                (Expr::Read { .. }, _) => return Ok(None),
                (place, Type::Object) => Step::Pick(place, self.value(object, &Type::Object)?),
                _ => return error(&place.range, "expected a variable that holds an object"),
            },
            ("end_sequence", [word]) => return Ok(ending(word).map(Step::End)),
            ("signal", [name, payload @ ..]) if payload.len() < 2 => {
                self.signal(None, name, payload.first())?
            }
            ("signal_to", [to, name, payload @ ..]) if payload.len() < 2 => {
                self.signal(Some(to), name, payload.first())?
            }
            ("clear", [list]) => match self.list_place(list)? {
                (Expr::Variable(unset), _) if unset.is_empty() => Step::Steps(Vec::new()),
                (list, item) => Step::Set(list, Expr::List(item.runtime(), Vec::new())),
            },
            ("pause", []) => Step::Pause,
            ("refuse", []) => refusal(),
            ("refuse", [why]) => {
                Step::Steps(vec![Step::Log(self.value(why, &Type::Text)?), refusal()])
            }
            ("hit", _) => return self.hit(arguments),
            ("call_damageable", _) => return self.damageable_call(arguments),
            ("call_zone", _) => return self.zone_call(arguments),
            ("call" | "set_target" | "evaluate_on" | "evaluate_with" | "evaluate_at", _) => {
                return Ok(self.method_call(name, arguments)?.map(Step::Call));
            }
            _ => return Ok(self.native_effect(name, arguments)?.map(Step::Effect)),
        }))
    }

    /// The steps that a game carries out in its own way, and the mock scene in the simplest.
    fn native_effect(&mut self, name: &str, arguments: &'a [Syntax]) -> Checked<Option<EffectUse>> {
        use Type::{Float, Object, Template, Vector};
        let (object, given, joins) = match (name, arguments) {
            ("move", [object, to, speed, within]) => {
                let given =
                    vec![("to", to, Vector), ("speed", speed, Float), ("within", within, Float)];
                (Some(object), given, None)
            }
            ("turn", [object, to, speed]) => {
                (Some(object), vec![("to", to, Vector), ("speed", speed, Float)], None)
            }
            ("spawn", [template, at, joins @ ..]) if joins.len() < 2 => {
                (None, vec![("template", template, Template), ("at", at, Vector)], joins.first())
            }
            ("show" | "flash", [object, text, seconds]) => {
                (Some(object), vec![("text", text, Type::Text), ("seconds", seconds, Float)], None)
            }
            ("align", [object, direction, seconds, curve, offset]) => {
                let given = vec![
                    ("direction", direction, Vector),
                    ("seconds", seconds, Float),
                    ("curve", curve, Type::name("Curve")),
                    ("offset", offset, Float),
                ];
                (Some(object), given, None)
            }
            ("remove", [object]) => (Some(object), Vec::new(), None),
            _ => return Ok(None),
        };
        let target = object.map_or(Ok(Expr::Owner), |object| self.value(object, &Object))?;
        let mut effect = EffectUse::new(name, target);
        effect.lasting = LASTING_EFFECTS.contains(&name);
        for (name, syntax, wanted) in given {
            effect
                .arguments
                .push(Binding { name: name.to_owned(), value: self.value(syntax, &wanted)? });
        }
        if let Some(set) = joins {
            effect.joins = match self.list_place(set)? {
                (Expr::Variable(name), Object) => name,
                (_, Object) => return error(&set.range, "a copy cannot join another object's set"),
                _ => return error(&set.range, "expected a variable that is a list of objects"),
            };
        }
        Ok(Some(effect))
    }

    fn signal(
        &mut self,
        to: Option<&'a Syntax>,
        name: &'a Syntax,
        payload: Option<&'a Syntax>,
    ) -> Checked<Step> {
        let to = match to.map(|to| self.term(to)).transpose()? {
            Some(to) if *to.value_type.item() != Type::Object => {
                return error(&to.range, "a signal goes to an object or a list of objects");
            }
            to => to.map(|to| self.finished(to.expr)),
        };
        let (payload, payload_type) =
            payload.map(|payload| self.typed_payload(payload)).transpose()?.unzip();
        let name = self.value(name, &Type::signal())?;
        if let Expr::Name(name) = &name {
            self.sent.push(SentSignal { name: name.clone(), payload: payload_type });
        }
        Ok(Step::Signal { name, to, payload })
    }

    pub(super) fn payload(&mut self, syntax: &'a Syntax) -> Checked<Expr> {
        self.typed_payload(syntax).map(|(payload, _)| payload)
    }

    fn typed_payload(&mut self, syntax: &'a Syntax) -> Checked<(Expr, Type)> {
        let Term { expr, value_type, range } = self.single(syntax)?;
        if !matches!(value_type, Type::Bool | Type::Int | Type::Float | Type::Text | Type::Object) {
            return error(&range, "a payload is a bool, a number, a text or an object");
        }
        Ok((self.finished(expr), value_type))
    }

    /// Something that can be set. While a pack is checked, a field is a parameter.
    fn place(&mut self, syntax: &'a Syntax) -> Checked<(Expr, Type)> {
        let Term { expr, value_type, range } = self.term(syntax)?;
        match &expr {
            Expr::Read { property, .. }
                if !self.catalog.member(property).is_some_and(|it| it.is_writable()) =>
            {
                error(&range, format!("{property} cannot be set"))
            }
            Expr::Parameter(name)
                if self
                    .field_is(name, |it| !picks_variable(it) && it.source != Source::Property) =>
            {
                error(
                    &range,
                    format!(
                        "to be set, \"{name}\" has to be a variable to change, or take only a property"
                    ),
                )
            }
            Expr::Read { .. } | Expr::Variable(_) | Expr::VariableOf(..) | Expr::Parameter(_) => {
                Ok((self.finished(expr), value_type))
            }
            _ => error(&range, "only a variable or a property can be set"),
        }
    }

    /// Whether the name is that of a field of the body on trial, which passes the test.
    pub(super) fn field_is(&self, name: &str, test: impl Fn(&Field) -> bool) -> bool {
        self.fields.and_then(|fields| fields.get(name)).is_some_and(test)
    }

    /// A variable that holds a list, and the type of its items.
    fn list_place(&mut self, syntax: &'a Syntax) -> Checked<(Expr, Type)> {
        match self.items(syntax)? {
            (Expr::Parameter(name), _) if self.field_is(&name, |it| !picks_variable(it)) => {
                error(&syntax.range, format!("\"{name}\" has to be a variable to change"))
            }
            (Expr::Variable(name) | Expr::Parameter(name), item_type) => {
                Ok((Expr::Variable(name), item_type))
            }
            others @ (Expr::VariableOf(..), _) => Ok(others),
            _ => error(&syntax.range, "expected a variable that is a list"),
        }
    }

    pub(super) fn value(&mut self, syntax: &'a Syntax, wanted: &Type) -> Checked<Expr> {
        self.typed(syntax, wanted).map(|expr| self.finished(expr))
    }

    fn finished(&mut self, mut expr: Expr) -> Expr {
        expr.simplify();
        self.in_steps.push(expr.clone());
        expr
    }
}

pub(super) fn picks_variable(field: &Field) -> bool {
    matches!(field.value_type, Type::Variable(_))
}

/// The runtime refuses a broken step, and has no other that it always refuses.
fn refusal() -> Step {
    Step::Broken("its body refuses".to_owned())
}

fn misuse(name: &str) -> String {
    match STEPS.iter().find(|(step, _)| *step == name) {
        Some((_, usage)) => format!("write this as {name}({usage})"),
        None => format!(
            "there is no step \"{name}\"{}",
            did_you_mean(name, STEPS.iter().map(|it| it.0))
        ),
    }
}
