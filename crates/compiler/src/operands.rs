//! Turns what a field holds into an expression of the field's type.

use gatewright_catalog::{Argument, Field, Literal, Source, Type, with_article};
use gatewright_model::{Named, Operand, PropertyRead, Role, Variable};
use gatewright_runtime::export::{Expr, Function};

use crate::Code;
use crate::problem::Fault;
use crate::scope::{Scope, unknown};

/// What the fields of one list's rows can refer to.
#[derive(Clone, Copy)]
pub(crate) struct Operands<'a> {
    pub scope: &'a Scope,
    pub parameters: &'a Named<Variable>,
}

impl Operands<'_> {
    pub fn argument(self, operand: &Operand, field: &Field) -> Result<Argument, Fault> {
        let wanted = &field.value_type;
        match operand {
            Operand::Constant(constant)
                if field.is_required() && constant.is_empty() && constant.fits(wanted) =>
            {
                Err(blank(wanted))
            }
            _ if field.source == Source::Constant && operand.constant().is_none() => {
                Err(Fault(Code::WrongType, "expected a constant".to_owned()))
            }
            Operand::Property(_) | Operand::Unreadable(_) => {
                self.expression(operand, wanted).map(Argument::Value)
            }
            _ if field.source == Source::Property => {
                Err(Fault(Code::WrongType, "expected a property".to_owned()))
            }
            _ => self.expression(operand, wanted).map(|it| Argument::of_constant(it, wanted)),
        }
    }

    pub fn expression(self, operand: &Operand, wanted: &Type) -> Result<Expr, Fault> {
        let (expression, found) = match operand {
            Operand::Constant(constant) => return self.scope.constant(constant, wanted),
            Operand::Variable(name) => (Expr::Variable(name.clone()), self.scope.variable(name)?),
            Operand::Parameter(name) => (Expr::Parameter(name.clone()), self.parameter(name)?),
            Operand::Role(Role::Owner) => (Expr::Owner, Type::Object),
            Operand::Role(Role::Sender) => (Expr::Sender, Type::Object),
            Operand::Role(Role::Payload) => return payload(wanted),
            Operand::Role(Role::DynamicTarget) => (Expr::DynamicTarget, Type::Object),
            Operand::Property(read) => self.property(read)?,
            Operand::Unreadable(text) => return Err(unreadable(text, wanted)),
        };
        if found == *wanted || *wanted == Type::Any {
            Ok(expression)
        } else if wanted.accepts(&found) {
            Ok(Expr::Call(Function::ToFloat, vec![expression]))
        } else {
            let (wanted, found) = (wanted.with_article(), found.with_article());
            Err(Fault(Code::WrongType, format!("expected {wanted}, but \"{operand}\" is {found}")))
        }
    }

    fn parameter(self, name: &str) -> Result<Type, Fault> {
        let declared = self.parameters.get(name).map(|parameter| parameter.value_type.clone());
        declared.ok_or_else(|| match name {
            "" => Fault(Code::BlankField, "pick a parameter".to_owned()),
            _ => unknown(Code::UnknownParameter, "parameter", name, self.parameters.keys()),
        })
    }

    fn property(self, read: &PropertyRead) -> Result<(Expr, Type), Fault> {
        let catalog = &self.scope.catalog;
        let member =
            catalog.member(&read.property).ok_or_else(|| match read.property.as_str() {
                "" => Fault(Code::BlankField, "pick a property".to_owned()),
                path => self.scope.unknown_property(path),
            })?;
        if read.keys.len() != member.keys.len() {
            let message = format!(
                "{} takes {} keys, not {}",
                read.property,
                member.keys.len(),
                read.keys.len()
            );
            return Err(Fault(Code::WrongType, message));
        }
        let of =
            read.of.as_ref().map_or(Ok(Expr::Target), |of| self.required(of, &Type::Object))?;
        let keys =
            read.keys.iter().zip(&member.keys).map(|(key, wanted)| self.required(key, wanted));
        Ok((member.read(of, keys.collect::<Result<_, _>>()?), member.field.value_type.clone()))
    }

    fn required(self, operand: &Operand, wanted: &Type) -> Result<Expr, Fault> {
        if operand.text() == Some("") && matches!(wanted, Type::Object | Type::Name(_)) {
            return Err(blank(wanted));
        }
        self.expression(operand, wanted)
    }
}

fn payload(wanted: &Type) -> Result<Expr, Fault> {
    if matches!(wanted, Type::Bool | Type::Int | Type::Float | Type::Text | Type::Object) {
        return Ok(Expr::Payload(wanted.runtime()));
    }
    Err(Fault(Code::WrongType, format!("a payload cannot be {}", wanted.with_article())))
}

fn blank(wanted: &Type) -> Fault {
    // A set's own name is the noun: "pick an Item type".
    let noun = wanted.name_set().map_or_else(|| wanted.item().to_string(), str::to_owned);
    let message = match wanted {
        Type::List(_) => format!("pick at least one {noun}"),
        _ => format!("pick {}", with_article(&noun)),
    };
    Fault(Code::BlankField, message)
}

fn unreadable(text: &str, wanted: &Type) -> Fault {
    let hint = if gatewright_catalog::is_identifier(text) && Literal::from(text).fits(wanted) {
        format!("; did you mean \"{text}\", in quotes?")
    } else if text.starts_with('(') && text.contains(':') {
        "; did you mean (var: \"…\"), (param: \"…\"), (role: Self) or (property: \"…\")?".to_owned()
    } else {
        String::new()
    };
    Fault(Code::WrongType, format!("expected {}, found {text}{hint}", wanted.with_article()))
}

/// A warning if a constant lies outside its field's range.
pub(crate) fn out_of_range(operand: &Operand, field: &Field) -> Option<Fault> {
    let number = operand.constant()?.as_number()?;
    let message = match (field.min, field.max) {
        (Some(min), _) if number < min => format!("{number} is below the minimum of {min}"),
        (_, Some(max)) if number > max => format!("{number} is above the maximum of {max}"),
        _ => return None,
    };
    Some(Fault(Code::OutOfRange, message))
}
