//! The operations that are too rare or too slow to gain from being in the executor's own loop.

use super::Executor;
use super::operands::Operands;
use crate::evaluation::code::{Exits, Label, OtherOp, Register};
use crate::evaluation::functions;
use crate::evaluation::situation::{Place, Subject};
use crate::export::Function;
use crate::values::time::Span;
use crate::{Host, Vector};

impl<H: Host> Executor<'_, H> {
    /// Returns where the operation leads, unless it misses a value.
    #[inline(never)]
    pub(super) fn other_op(&self, op: &OtherOp, exits: &Exits, of: &impl Subject) -> Option<Label> {
        let operands = Operands::new(self, of);
        let (float, int) = (|it| self.plain::<f32>(it, of), |it| self.plain::<i32>(it, of));
        let (vector, test) =
            (|it| self.plain::<Vector>(it, of), |passes| Some(exits.after(passes)));
        match *op {
            OtherOp::AngleIn(a, b, ref angles) => {
                return test(angles.contains(vector(a)?, vector(b)?));
            }
            OtherOp::CompareInts(a, how, b) => return test(how.ints(int(a)?, int(b)?)),
            OtherOp::SameObject(a, b) => return test(self.object(a, of)? == self.object(b, of)?),
            OtherOp::Compare(a, how, b) => {
                return test(self.with_values(&[a, b], of, |it| how.values(it[0], it[1]))?);
            }
            OtherOp::Has(it) => self.load(it, of)?,
            OtherOp::Chance(ref chance, weight) => {
                return test(self.draw(chance, of) < float(weight)?);
            }
            OtherOp::After(seconds) => {
                let span = Span::of_seconds(float(seconds)?);
                return test(self.has_ended(span, of.situation()?.scope.time));
            }
            OtherOp::HasHeld(ref row, seconds) => {
                let span = Span::of_seconds(float(seconds)?);
                return test(self.has_ended(span, self.time_held(row, of)?));
            }
            OtherOp::Heard(name) => return test(of.situation()?.hears(self.plain(name, of)?)),
            OtherOp::EventsEnded => match of.situation()?.scope.place {
                Place::Trigger { events_ended } => return test(events_ended),
                Place::State | Place::Elsewhere => return None,
            },
            OtherOp::IsBeingFilled(set, holder) => {
                let holder = if let Some(it) = holder { Some(self.object(it, of)?) } else { None };
                let exists = |it| self.host.exists(it);
                return test(self.variables.is_being_filled(set, holder, exists));
            }

            OtherOp::SetBool(to, value) => operands.set(to, value),
            OtherOp::SetFloat(to, number) => operands.set(to, number),
            OtherOp::CopyFloat(to, from) => operands.set(to, float(from)?),
            OtherOp::Copy(to, from) => self.copy(to, from, of)?,
            OtherOp::Ints(to, a, how, b) => operands.set(to, how.of_ints(int(a)?, int(b)?)),
            OtherOp::Random(to, ref draw) => operands.set(to, self.draw(draw, of)),
            OtherOp::Abs(to, it) => operands.set(to, float(it)?.abs()),
            OtherOp::ToFloat(to, it) => operands.set(to, int(it)? as f32),
            OtherOp::Part(to, it, part) => {
                operands.set(to, *<[f32; 3]>::from(vector(it)?).get(part)?)
            }
            OtherOp::Vector(to, [x, y, z]) => {
                operands.set(to, Vector::new(float(x)?, float(y)?, float(z)?))
            }
            OtherOp::Scale(to, a, b) => operands.set(to, vector(a)? * float(b)?),
            OtherOp::Length(to, it) => operands.set(to, vector(it)?.length()),
            OtherOp::Distance(to, a, b) => operands.set(to, vector(a)?.distance(vector(b)?)),
            OtherOp::Rotate(to, a, b) => operands.set(to, vector(a)?.rotated(vector(b)?)),
            OtherOp::Unrotate(to, a, b) => operands.set(to, vector(a)?.unrotated(vector(b)?)),
            OtherOp::Function(to, function, ref operands) => {
                self.call(to, function, operands, of)?
            }
            OtherOp::Lookup(to, ref access) => self.look_up(to, access, of)?,

            OtherOp::Forget(it) => operands.stored(it).forget(),
            OtherOp::Remember(to, result) => operands.keep(to, result),

            OtherOp::StartLoop(ref each) => self.start_loop(each, of)?,
            OtherOp::NextItem(ref each) => return self.next_item(each, exits, of),
            OtherOp::OfferItem(ref each, item) => return test(self.offer_item(each, item, of)?),
            OtherOp::CountItem(count) => operands.set(count, int(count)? + 1),
            OtherOp::RateItem { best, item, score, wants_highest } => {
                let score = if wants_highest { -float(score)? } else { float(score)? };
                if self.is_lowest_so_far(best, score) {
                    operands.set(best, self.object(item, of)?);
                }
            }
            OtherOp::HasBest(best) => _ = self.cursor(best).lowest?,
            OtherOp::CollectItem(item) => self.collect(item, of)?,
            OtherOp::Sample(ref row) => self.sample(row, of),
        }
        Some(exits.on_true)
    }

    #[inline(never)]
    fn call(
        &self,
        to: Register,
        function: Function,
        operands: &[Register],
        of: &impl Subject,
    ) -> Option<()> {
        let result =
            self.with_values(operands, of, |it| functions::call(self.host, function, it))??;
        self.store(to, result);
        Some(())
    }
}
