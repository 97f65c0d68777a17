//! The steps that queue a hit, or a call of a zone or damageable. `None` is a refusal.

use super::pass::Pass;
use super::script::Term;
use super::step::{HitUse, RequestUse};
use super::{Actor, Runner};
use crate::arena::Hit;
use crate::arena::queue::Request;
use crate::{Name, Value};

impl<H: Actor> Runner<'_, H> {
    pub(super) fn queue_request(&mut self, used: &RequestUse, pass: &Pass) -> Option<()> {
        let request = match *used {
            RequestUse::Hit(ref hit) => Request::Hit(self.hit(hit, pass)?),
            RequestUse::Damageable { on, method, profile } => {
                Request::Damageable { on: self.object(on, pass)?, method, profile }
            }
            RequestUse::Zone { on, method, visitor } => {
                let on = self.object(on, pass)?;
                let visitor = match visitor {
                    Some(visitor) => Some(self.object(visitor, pass)?),
                    None => None,
                };
                Request::Zone { on, method, visitor }
            }
        };
        self.stage.signals.requests.push(request);
        Some(())
    }

    fn hit(&mut self, used: &HitUse, pass: &Pass) -> Option<Hit> {
        Some(Hit {
            part: self.object(used.on, pass)?,
            attacker: self.object(used.attacker, pass),
            stat: self.name(used.stat, pass)?,
            amount: self.float(used.amount, pass)?,
            element: self.name(used.element, pass)?,
            is_critical: self.value(used.critical, pass)? == Value::Bool(true),
            is_pure: self.value(used.pure, pass)? == Value::Bool(true),
            miss_chance: self.float(used.miss_chance, pass)?,
            reaction: used.reaction,
            direction: None,
        })
    }

    fn name(&mut self, term: Term, pass: &Pass) -> Option<Name> {
        if let Value::Name(name) = self.value(term, pass)? { Some(name) } else { None }
    }

    #[inline(never)]
    fn float(&mut self, term: Term, pass: &Pass) -> Option<f32> {
        let (evaluator, memory, observe) = self.parts();
        evaluator.float(term, memory, pass.at(), observe)
    }
}
