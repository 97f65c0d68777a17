//! Leaving a zone keeps what the visitor's other zones give.

use super::ZoneDriver;
use super::instance::Visit;
use super::stays::Stay;
use crate::arena::grant::Grant;
use crate::arena::rules::{Scripted, Zone};
use crate::running::act::Block;
use crate::{Actor, Object};

impl<'a, H: Actor> ZoneDriver<'_, 'a, '_, H> {
    /// Runs the type's logic for an exit, and has the other zones put back what that took away.
    pub fn release(&mut self, visit: Visit) {
        let visitor = visit.visitor;
        let undoes = visit.has_activated && !self.hand_over(visitor);
        let at = self.instance.encounter(Some(visitor)).carrying(undoes);
        let role = (self.compiled, &mut self.instance.memory);
        let is_done = self.performer.run_without_refusal(role, &self.rules.release, &at);

        let Some(own) = &self.rules.grant else { return };
        if !self.rules.prepare.is_empty() {
            self.prepare_again(own, visitor);
        }
        if undoes && own.is_undone_on_exit && is_done {
            self.apply_again(own, visitor);
        }
    }

    /// Takes the Zone ID away. The latest of the visitor's other zones then gives its own at once.
    pub fn unmark(&mut self, visitor: Object) {
        if self.rules.unmark.is_empty() {
            return;
        }
        self.run_quietly(&self.rules.unmark, visitor);
        let is_marking = |stay: &&Stay| {
            self.other(**stay).is_some_and(|(rules, it)| it.is_inside && !rules.mark.is_empty())
        };
        if let Some(&stay) = self.stays.of(visitor).iter().rfind(is_marking) {
            self.run_in(stay, |rules| &rules.while_inside);
        }
    }

    /// Returns whether another zone takes this one's place, so that nothing is to be undone: a later
    /// one that has replaced what it gave, or an earlier one that gives the same.
    fn hand_over(&mut self, visitor: Object) -> bool {
        let Some(own) = self.rules.grant.as_ref().filter(|it| it.is_undone_on_exit) else {
            return false;
        };
        let stays = self.stays.of(visitor);
        let mut later = stays.iter().skip_while(|it| **it != self.stay(visitor));
        if later.any(|it| self.granted(*it).is_some_and(|it| it.replaces(own))) {
            return true;
        }
        let twin = stays.iter().rfind(|it| self.granted(**it).is_some_and(|it| it.is_same(own)));
        twin.copied().inspect(|twin| self.stays.put_last(*twin)).is_some()
    }

    fn prepare_again(&mut self, own: &Grant, visitor: Object) {
        for index in 0..self.stays.of(visitor).len() {
            let stay = self.stays.of(visitor)[index];
            let grant = self.other(stay).and_then(|(rules, _)| rules.grant.as_ref());
            if grant.is_some_and(|it| it.is_about_the_same(own)) {
                self.run_in(stay, |rules| &rules.prepare);
            }
        }
    }

    /// The oldest goes first, so that the latest wins as it did before.
    fn apply_again(&mut self, own: &Grant, visitor: Object) {
        let mut index = 0;
        for _ in 0..self.stays.of(visitor).len() {
            let stay = self.stays.of(visitor)[index];
            if self.granted(stay).is_some_and(|it| it.kind == own.kind && it.lasts) {
                self.run_in(stay, |rules| &rules.apply);
                self.stays.put_last(stay);
            } else {
                index += 1;
            }
        }
    }

    /// What another zone has given its visitor.
    fn granted(&self, stay: Stay) -> Option<&'a Grant> {
        self.other(stay).filter(|(_, visit)| visit.has_activated)?.0.grant.as_ref()
    }

    /// The rules and the visit of a stay, unless its zone is this one or is gone.
    fn other(&self, stay: Stay) -> Option<(&'a Zone, Visit)> {
        let zone = self.others.get(&stay.zone).filter(|_| self.performer.exists(stay.zone))?;
        Some((&self.performer.program.zones.get(zone.zone.0)?.rules, *zone.visit(stay.visitor)?))
    }

    fn run_in(&mut self, stay: Stay, block: fn(&Zone) -> &Block) {
        if let Some(zone) = self.others.get_mut(&stay.zone)
            && let Some(Scripted { rules, compiled }) =
                self.performer.program.zones.get(zone.zone.0)
        {
            let at = zone.encounter(Some(stay.visitor));
            self.performer.run_quietly((compiled, &mut zone.memory), block(rules), &at);
        }
    }
}
