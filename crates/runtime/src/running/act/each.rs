//! The step that runs another for each item of a list.
//!
//! Like a group, it goes on after a refusal, and is done if any turn is or if it has none.

use super::pass::Pass;
use super::runner::{Flow, Status};
use super::step::Each;
use super::{Actor, Runner};
use crate::Value;
use crate::values::scalar::Scalar;

impl<H: Actor> Runner<'_, H> {
    #[inline(never)]
    pub(super) fn start_each(&mut self, each: &Each, pass: &mut Pass) -> Option<Flow> {
        let Some(Value::List(items)) = self.value(each.items, pass) else {
            self.end_each(each, pass);
            return None;
        };
        let has_items = pass.run.start_loop(each.slot, &items, self.script.slots).is_some();
        self.recycle(Value::List(items));
        if !has_items {
            self.end_each(each, pass);
            return (!each.needs_item).then_some(Flow::Status(Status::Done));
        }
        self.find_turn(each, pass)
    }

    #[inline(never)]
    pub(super) fn next_turn(&mut self, each: &Each, pass: &mut Pass) -> Option<Flow> {
        match pass.run.next_item(each, self.script.slots) {
            true => self.find_turn(each, pass),
            false => Some(Flow::Status(self.end_each(each, pass))),
        }
    }

    /// Starts the turn of the first item from the present one on that is not gone.
    fn find_turn(&mut self, each: &Each, pass: &mut Pass) -> Option<Flow> {
        while self.budget.spend(each.cost) {
            let object =
                pass.run.object_item(each.slot).filter(|_| each.item_type == Scalar::Object);
            if object.is_none_or(|it| self.stage.host.exists(it)) {
                return Some(Flow::Jump(each.turn));
            }
            if !pass.run.next_item(each, self.script.slots) {
                return Some(Flow::Status(self.end_each(each, pass)));
            }
        }
        self.end_each(each, pass);
        None
    }

    fn end_each(&mut self, each: &Each, pass: &mut Pass) -> Status {
        pass.run.end_loop(each.slot, self.script.slots);
        each.waves.iter().for_each(|wave| self.note_wave(*wave, false));
        Status::ended(each.any_done.is_none_or(|slot| pass.run.take(slot) != 0))
    }
}
