//! What the lists rest on besides variables, for the one check that says what can happen.

use std::collections::BTreeSet;

use gatewright_runtime::export::{Expr, Function};

use super::{Aspect, Encoder, Lit};

#[derive(Default)]
pub(crate) struct Footing {
    /// The keys of the properties and distances that are compared with numbers, or are bools.
    pub readings: BTreeSet<String>,
    /// Whether the circuit may allow what no game can bring about, or keep up.
    pub has_blind_spot: bool,
}

impl Encoder<'_> {
    /// Notes a term that is tested as a bool, or compared with a constant.
    pub(super) fn rest_on(&mut self, term: &Expr, constant: &Expr) {
        let is_free = matches!(constant, Expr::Bool(_) | Expr::Int(_) | Expr::Float(_));
        let is_fleeting = |it: &Expr| matches!(it, Expr::After(_) | Expr::Heard(_));
        match term {
            Expr::Call(Function::ToFloat, terms) if terms.len() == 1 => {
                self.rest_on(&terms[0], constant);
            }
            Expr::Variable(_) if self.domain(term).is_some() => {}
            // Another object's variable may be Self's under another name.
            Expr::VariableOf(_, of) if **of == Expr::Owner && self.domain(term).is_some() => {}
            Expr::Read { .. } | Expr::Call(Function::Distance, _)
                if is_free
                    && !self.is_volatile(term)
                    && !self.is_of_signal(term)
                    && !term.mentions(&is_fleeting) =>
            {
                let key = self.key(term);
                self.footing.readings.insert(key);
            }
            _ => self.footing.has_blind_spot = true,
        }
    }

    /// That nothing which has been read so far is missing or NaN.
    pub fn all_is_well(&self) -> Vec<Lit> {
        let is_soundness = |aspect| matches!(aspect, Aspect::Presence | Aspect::Number);
        let sound = self.unknowns.iter().filter(|((aspect, _), _)| is_soundness(*aspect));
        let mut all: Vec<_> = sound.map(|(_, unknown)| *unknown).collect();
        // The solver's way depends on their order.
        all.sort();
        all
    }
}
