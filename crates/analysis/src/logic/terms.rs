//! Encodes the terms of a test, any of which may be missing.

use gatewright_catalog::Catalog;
use gatewright_runtime::export::{Expr, Function};
use gatewright_runtime::{Property, Type};

use super::{Aspect, Encoder, Heard, Lit, Roll};
use crate::facts::{Declared, Domain};
use crate::outside::Arguments;

/// A bool term. Its value means nothing unless it is present.
#[derive(Clone, Copy)]
pub(super) struct Truth {
    pub is_present: Lit,
    pub value: Lit,
}

impl Truth {
    fn not(self) -> Self {
        Self { value: !self.value, ..self }
    }
}

impl<'a> Encoder<'a> {
    pub(super) fn truth(&mut self, term: &Expr, depth: usize) -> Truth {
        let meant = term.on_rotations();
        let term = meant.as_ref().unwrap_or(term);
        match term {
            Expr::Bool(value) => self.sure(self.circuit.constant(*value)),
            Expr::Not(term) => self.truth(term, depth).not(),
            Expr::And(terms) => self.all(terms, depth, |it| it),
            Expr::Or(terms) => self.all(terms, depth, Truth::not).not(),
            Expr::If(condition, then, otherwise) => {
                let [condition, then, otherwise] =
                    [condition, then, otherwise].map(|it| self.truth(it, depth));
                let chosen = self.choose(condition.value, then, otherwise);
                let is_present = self.circuit.and(condition.is_present, chosen.is_present);
                Truth { is_present, ..chosen }
            }
            Expr::Otherwise(first, second) => {
                let [first, second] = [first, second].map(|it| self.truth(it, depth));
                self.choose(first.is_present, self.sure(first.value), second)
            }
            Expr::Exists(term) => {
                let is_present = self.presence(term);
                self.sure(is_present)
            }
            Expr::Compare(left, compare, right) => self.comparison(left, *compare, right, depth),
            Expr::Passes(list, target) if !self.is_volatile(target) => Truth {
                is_present: self.presence(target),
                value: self.used_list(list, target, Vec::new(), depth),
            },
            _ => self.opaque(term),
        }
    }

    fn sure(&self, value: Lit) -> Truth {
        Truth { is_present: self.circuit.always, value }
    }

    /// An And, which stops at the first false term and so never misses those after it.
    fn all(&mut self, terms: &[Expr], depth: usize, read: fn(Truth) -> Truth) -> Truth {
        terms.iter().fold(self.sure(self.circuit.always), |so_far, term| {
            let next = read(self.truth(term, depth));
            let is_no_obstacle = self.circuit.or(!so_far.value, next.is_present);
            Truth {
                is_present: self.circuit.and(so_far.is_present, is_no_obstacle),
                value: self.circuit.and(so_far.value, next.value),
            }
        })
    }

    fn choose(&mut self, condition: Lit, then: Truth, otherwise: Truth) -> Truth {
        Truth {
            is_present: self.circuit.choose(condition, then.is_present, otherwise.is_present),
            value: self.circuit.choose(condition, then.value, otherwise.value),
        }
    }

    fn opaque(&mut self, term: &Expr) -> Truth {
        self.rest_on(term, &Expr::Bool(true));
        let (value, is_present) = (self.unknown_about(Aspect::Truth, term), self.presence(term));
        match term {
            Expr::Heard(name) => {
                let name = if let Expr::Name(name) = &**name { Some(name.clone()) } else { None };
                self.heard.push(Heard { name, lit: self.circuit.and(is_present, value) });
            }
            Expr::Chance(weight) => {
                let is_certain = matches!(**weight, Expr::Float(it) if it <= 0.0 || it >= 1.0);
                self.rolls.extend((!is_certain).then_some(Roll::Chance));
            }
            _ => self.note_hidden(term),
        }
        Truth { is_present, value }
    }

    /// Notes the random numbers and the signals in a term that the circuit does not look into.
    pub(super) fn note_hidden(&mut self, term: &Expr) {
        if term.mentions(&|it| matches!(it, Expr::Random(_))) {
            self.rolls.push(Roll::Number);
        }
        if term.mentions(&|it| matches!(it, Expr::Heard(_)))
            || self.arguments_in(term) == Arguments::Volatile
        {
            self.heard.push(Heard { name: None, lit: self.circuit.unknown() });
        }
    }

    pub fn events_ended(&mut self) -> Lit {
        self.unknown_about(Aspect::Truth, &Expr::EventsEnded)
    }

    /// Writes each object variable in the same way, which is with the object that has it.
    pub(super) fn name_holders(&mut self, term: &mut Expr) {
        term.terms_mut().into_iter().for_each(|it| self.name_holders(it));
        let meant = match &*term {
            Expr::Variable(name) => self
                .object_variable(name)
                .map(|_| Expr::VariableOf(name.clone(), Expr::Owner.into())),
            Expr::Read { property, keys, of, .. } => self.local_variable(property, keys, of),
            _ => None,
        };
        if let Some(meant) = meant {
            *term = meant;
        }
    }

    fn object_variable(&mut self, name: &str) -> Option<&'a Declared> {
        self.premises.variable(self.facts, name).filter(|it| it.is_per_object)
    }

    /// What a property of the Local Variables means, if the one that it names is declared.
    fn local_variable(&mut self, property: &str, keys: &[Expr], of: &Expr) -> Option<Expr> {
        let name = Property::local_variable(property, keys)?;
        let own = Property::of_object_variable(name, &self.object_variable(name)?.value_type)?.path;
        if property == own {
            return Some(Expr::VariableOf(name.to_owned(), of.clone().into()));
        }
        (property == own.replace('.', ".has_")).then(|| Expr::Exists(of.clone().into()))
    }

    pub(super) fn presence(&mut self, term: &Expr) -> Lit {
        match term {
            Expr::Bool(_) | Expr::Int(_) | Expr::Float(_) | Expr::Text(_) | Expr::Name(_) => {
                self.circuit.always
            }
            Expr::Vector(_) | Expr::World => self.circuit.always,
            Expr::NoObject => !self.circuit.always,
            Expr::Variable(_) if self.domain(term).is_some() => self.circuit.always,
            Expr::VariableOf(_, of) if self.domain(term).is_some() => self.presence(of),
            Expr::Call(Function::ToFloat, terms) if terms.len() == 1 => self.presence(&terms[0]),
            Expr::Read { of, .. } | Expr::VariableOf(_, of) => {
                let (holder, property) =
                    (self.presence(of), self.unknown_about(Aspect::Presence, term));
                self.circuit.and(holder, property)
            }
            _ => self.unknown_about(Aspect::Presence, term),
        }
    }

    pub(super) fn domain(&mut self, term: &Expr) -> Option<&'a Domain> {
        let (Expr::Variable(name) | Expr::VariableOf(name, _)) = term else { return None };
        self.premises.variable(self.facts, name)?.domain.as_ref()
    }

    pub(super) fn is_bool(&mut self, term: &Expr) -> bool {
        matches!(
            term,
            Expr::Bool(_)
                | Expr::Read { value_type: Type::Bool, .. }
                | Expr::Not(_)
                | Expr::And(_)
                | Expr::Or(_)
                | Expr::Compare(..)
                | Expr::Exists(_)
                | Expr::Is(..)
        ) || self.domain(term) == Some(&Domain::Bool)
    }

    pub(super) fn unknown_about(&mut self, aspect: Aspect, term: &Expr) -> Lit {
        let key = (aspect, self.key(term));
        *self.unknowns.entry(key).or_insert_with(|| self.circuit.unknown())
    }

    /// A text that two terms share only if they are sure to have the same value.
    pub(super) fn key(&mut self, term: &Expr) -> String {
        let of_signal = self.is_of_signal(term);
        self.reads_signal |= of_signal;
        if !self.circuit.afford(term.size()) || self.is_volatile(term) {
            self.volatiles += 1;
            return self.volatiles.to_string();
        }
        let occasion = of_signal.then_some(self.occasion);
        let clock = term.mentions(&|it| matches!(it, Expr::After(_))).then_some(self.clock);
        let moment = if self.moment == 0 || self.outlasts_actions(term) { 0 } else { self.moment };
        format!("{term:?} {occasion:?} {clock:?} {moment}")
    }

    fn outlasts_actions(&mut self, term: &Expr) -> bool {
        match term {
            Expr::Heard(name) => matches!(**name, Expr::Name(_)),
            Expr::Variable(name) => {
                self.written.is_some_and(|it| !it.contains(name.as_str()))
                    && self.domain(term).is_some()
            }
            _ => false,
        }
    }

    pub(super) fn is_of_signal(&self, term: &Expr) -> bool {
        term.mentions(&reads_signal) || self.arguments_in(term) >= Arguments::OfSignal
    }

    pub(super) fn is_volatile(&self, term: &Expr) -> bool {
        is_volatile(term, self.facts.catalog) || self.arguments_in(term) == Arguments::Volatile
    }

    /// How often the parameters in a term can change.
    fn arguments_in(&self, term: &Expr) -> Arguments {
        let arguments = self.premises.outside.arguments;
        let matters =
            arguments != Arguments::Steady && term.mentions(&|it| matches!(it, Expr::Parameter(_)));
        if matters { arguments } else { Arguments::Steady }
    }
}

pub(crate) fn reads_signal(term: &Expr) -> bool {
    matches!(term, Expr::Sender | Expr::Payload(_))
}

/// Whether it may differ each time: a roll, a list that may hold one, or the game's answer.
pub(crate) fn is_volatile(term: &Expr, catalog: &Catalog) -> bool {
    term.mentions(&|it| match it {
        Expr::Chance(_) | Expr::ChancePerVisit(_) | Expr::Random(_) | Expr::Passes(..) => true,
        Expr::Read { property, .. } => (property.rsplit_once('.'))
            .is_some_and(|(component, _)| catalog.condition(component).is_some()),
        _ => false,
    })
}
