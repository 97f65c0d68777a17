//! Turns what a field holds into an expression of the field's type.

use gatewright_catalog::{
    Argument, Field, Formula, Literal, Mentioned, Source, Type, Vocabulary, with_article,
};
use gatewright_model::{Asset, FormulaNames, Operand, Project, PropertyRead, Role, Sort, Target};
use gatewright_runtime::export::{self, Expr, Function};
use gatewright_runtime::limits;

use crate::Code;
use crate::problem::Fault;
use crate::scope::{Scope, unknown};

/// What the fields of one list's rows can refer to.
#[derive(Clone, Copy)]
pub(crate) struct Operands<'a> {
    pub scope: &'a Scope,
    names: FormulaNames<'a>,
}

impl<'a> Operands<'a> {
    pub fn of(asset: &Asset, project: &'a Project, scope: &'a Scope) -> Self {
        Self { scope, names: project.formula_names(asset).indexed_in(&scope.words) }
    }

    pub fn argument(self, operand: &Operand, field: &Field, name: &str) -> Result<Argument, Fault> {
        let wanted = &field.value_type;
        match operand {
            _ if let Some(text) =
                operand.formula(field).filter(|_| field.source == Source::Formula) =>
            {
                self.formula(text, wanted, name).map(Argument::Value)
            }
            Operand::Constant(constant)
                if field.is_required() && constant.is_empty() && constant.fits(wanted) =>
            {
                Err(blank(wanted))
            }
            _ if field.source == Source::Constant && operand.constant().is_none() => {
                Err(Fault::new(Code::WrongType, "expected a constant"))
            }
            Operand::Property(_) | Operand::Unreadable(_) => {
                self.expression(operand, wanted, name).map(Argument::Value)
            }
            _ if field.source == Source::Property => {
                Err(Fault::new(Code::WrongType, "expected a property"))
            }
            _ => self.expression(operand, wanted, name).map(|it| Argument::of_constant(it, wanted)),
        }
    }

    /// What a row, an action or a watcher looks at.
    pub fn target(self, target: &Target) -> Result<export::Target, Fault> {
        Ok(match target {
            Target::Dynamic => export::Target::Dynamic,
            Target::Owner => export::Target::Owner,
            Target::Sender => export::Target::Sender,
            Target::Local(name) if name.is_empty() => return Err(blank(&Type::Object)),
            Target::Local(name) => {
                self.scope.object(name).map(|()| export::Target::Local(name.clone()))?
            }
            Target::Variable(name) => {
                self.scope.variable_holding(name, &Type::Object)?;
                export::Target::Variable(name.clone())
            }
            Target::Value(operand) => match self.required(operand, &Type::Object, "target")? {
                random if random.draws() => {
                    return Err(Fault::new(
                        Code::WrongType,
                        "a target cannot be random; pick one into a variable first",
                    ));
                }
                object => export::Target::Value(Box::new(object)),
            },
        })
    }

    /// `field` is the name of what holds the operand.
    pub fn expression(self, operand: &Operand, wanted: &Type, field: &str) -> Result<Expr, Fault> {
        let (expression, found) = match operand {
            Operand::Formula(text) => return self.formula(text, wanted, field),
            Operand::VariableOf(name, of) => {
                let found = self.scope.object_variable(name)?;
                (
                    Expr::VariableOf(name.clone(), self.required(of, &Type::Object, field)?.into()),
                    found,
                )
            }
            Operand::Constant(constant) => return self.scope.constant(constant, wanted),
            Operand::Variable(name) => (Expr::Variable(name.clone()), self.scope.variable(name)?),
            Operand::Parameter(name) => (Expr::Parameter(name.clone()), self.parameter_type(name)?),
            Operand::Role(Role::Owner) => (Expr::Owner, Type::Object),
            Operand::Role(Role::Sender) => (Expr::Sender, Type::Object),
            Operand::Role(Role::Payload) => return payload(wanted),
            Operand::Role(Role::DynamicTarget) => (Expr::DynamicTarget, Type::Object),
            Operand::Property(read) => self.property(read, field)?,
            Operand::Unreadable(text) => return Err(unreadable(text, wanted)),
        };
        let wanted = match (wanted, operand) {
            (Type::Variable(held), Operand::Variable(_) | Operand::VariableOf(..))
                if found == **held || **held == Type::Any =>
            {
                held
            }
            _ => wanted,
        };
        if found == *wanted || *wanted == Type::Any {
            Ok(expression)
        } else if wanted.accepts(&found) {
            Ok(Expr::Call(Function::ToFloat, vec![expression]))
        } else {
            let (wanted, found) = (wanted.with_article(), found.with_article());
            Err(Fault::new(
                Code::WrongType,
                format!("expected {wanted}, but \"{operand}\" is {found}"),
            ))
        }
    }

    fn formula(self, text: &str, wanted: &Type, field: &str) -> Result<Expr, Fault> {
        if !wanted.is_value() && *wanted != Type::Any {
            return Err(Fault::new(
                Code::WrongType,
                format!("expected {}, which no formula can give", wanted.with_article()),
            ));
        }
        if text.trim().is_empty() {
            return Err(Fault::new(Code::BlankField, "write a formula"));
        }
        let formula = Formula { text, catalog: &self.scope.catalog, vocabulary: &self.names };
        let check_name = |it: &Mentioned, name: &str| Some(self.quoted(it, name).err()?.message);
        formula
            .expression(wanted, first_random(field), check_name)
            .map_err(|it| Fault::in_formula(text, it))
    }

    /// Checks a name that a formula has in quotes.
    fn quoted(self, mentioned: &Mentioned, name: &str) -> Result<(), Fault> {
        match mentioned {
            Mentioned::Name(set) if !name.is_empty() => self.scope.name(set, name),
            Mentioned::Machine => self.scope.runnable(Sort::Machine, name),
            Mentioned::Sequence => self.scope.runnable(Sort::Sequence, name),
            Mentioned::State(_) if name.is_empty() => Err(blank(&Type::State)),
            Mentioned::State(machine) => self.scope.graphs.state(machine, name),
            Mentioned::Trigger(sequence) => self.scope.graphs.trigger(sequence, name),
            _ => Ok(()),
        }
    }

    fn parameter_type(self, name: &str) -> Result<Type, Fault> {
        self.names.parameter(name).ok_or_else(|| match name {
            "" => Fault::new(Code::BlankField, "pick a parameter"),
            _ => unknown(Code::UnknownParameter, "parameter", name, self.names.parameters()),
        })
    }

    fn property(self, read: &PropertyRead, field: &str) -> Result<(Expr, Type), Fault> {
        let catalog = &self.scope.catalog;
        let member =
            catalog.member(&read.property).ok_or_else(|| match read.property.as_str() {
                "" => Fault::new(Code::BlankField, "pick a property"),
                path => self.scope.unknown_property(path),
            })?;
        if read.keys.len() != member.keys.len() {
            let message = format!(
                "{} takes {} keys, not {}",
                read.property,
                member.keys.len(),
                read.keys.len()
            );
            return Err(Fault::new(Code::WrongType, message));
        }
        let of = read
            .of
            .as_ref()
            .map_or(Ok(Expr::Target), |of| self.required(of, &Type::Object, field))?;
        let keys = read
            .keys
            .iter()
            .zip(&member.keys)
            .map(|(key, wanted)| self.required(key, wanted, field));
        Ok((member.read(of, keys.collect::<Result<_, _>>()?), member.field.value_type.clone()))
    }

    fn required(self, operand: &Operand, wanted: &Type, field: &str) -> Result<Expr, Fault> {
        if operand.text() == Some("") && matches!(wanted, Type::Object | Type::Name(_)) {
            return Err(blank(wanted));
        }
        self.expression(operand, wanted, field)
    }
}

/// Where the numbers of a field's random terms start. It follows from the field's name, so that two
/// fields of a row draw apart, and neither depends on what the other holds.
fn first_random(field: &str) -> u32 {
    let hash =
        field.bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    (1 + hash % 100_003) * limits::TEST_TERMS as u32
}

fn payload(wanted: &Type) -> Result<Expr, Fault> {
    if matches!(wanted, Type::Bool | Type::Int | Type::Float | Type::Text | Type::Object) {
        return Ok(Expr::Payload(wanted.runtime()));
    }
    Err(Fault::new(Code::WrongType, format!("a payload cannot be {}", wanted.with_article())))
}

fn blank(wanted: &Type) -> Fault {
    // A set's own name is the noun: "pick an Item type".
    let noun = wanted.name_set().map_or_else(|| wanted.item().to_string(), str::to_owned);
    let message = match wanted {
        Type::List(_) => format!("pick at least one {noun}"),
        _ => format!("pick {}", with_article(&noun)),
    };
    Fault::new(Code::BlankField, message)
}

fn unreadable(text: &str, wanted: &Type) -> Fault {
    let hint = if gatewright_catalog::is_identifier(text) && Literal::from(text).fits(wanted) {
        format!("; did you mean \"{text}\", in quotes?")
    } else if text.starts_with('(') && text.contains(':') {
        "; did you mean (var: \"…\"), (param: \"…\"), (role: Self), (property: \"…\") or (formula: \"…\")?".to_owned()
    } else {
        String::new()
    };
    Fault::new(Code::WrongType, format!("expected {}, found {text}{hint}", wanted.with_article()))
}

/// A warning if a constant lies outside its field's range.
pub(crate) fn out_of_range(operand: &Operand, field: &Field) -> Option<Fault> {
    let number = operand.constant()?.as_number()?;
    let message = match (field.min, field.max) {
        (Some(min), _) if number < min => format!("{number} is below the minimum of {min}"),
        (_, Some(max)) if number > max => format!("{number} is above the maximum of {max}"),
        _ => return None,
    };
    Some(Fault::new(Code::OutOfRange, message))
}
