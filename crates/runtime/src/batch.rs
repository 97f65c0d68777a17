//! One list for many targets.

use crate::fast::{Code, PASS, Sight, Subject, Sweep, Test};
use crate::{Context, Host, Instance, ListId, Object, Program};

impl<P: Copy, E: Copy> Program<P, E> {
    /// Evaluates a list for each of `targets` in place of the context's own, and writes the results
    /// side by side with them. It stops at the end of the shorter slice.
    ///
    /// The results are those of a loop over [`Program::evaluate`], and come faster for a crowd. The
    /// host is asked in another order: one row for many targets, then the next.
    pub fn evaluate_batch<H: Host<Property = P>>(
        &self,
        list: ListId,
        context: &Context<'_, H>,
        instance: &mut Instance,
        targets: &[Object],
        results: &mut [bool],
    ) {
        let count = targets.len().min(results.len());
        let (targets, results) = (&targets[..count], &mut results[..count]);
        match self.plain_code(list).filter(|it| Sweep::pays(&it.operations, count)) {
            Some(code) => self.sweep_list(code, context, instance, targets, results),
            None => {
                for (target, result) in targets.iter().zip(results) {
                    *result = self.evaluate(list, &aimed(context, *target), instance);
                }
            }
        }
    }

    fn sweep_list<H: Host<Property = P>>(
        &self,
        Code { operations, entry }: &Code<P>,
        context: &Context<'_, H>,
        instance: &Instance,
        targets: &[Object],
        results: &mut [bool],
    ) {
        let mut sweep = Sweep::new();
        for (targets, results) in targets.chunks(Sweep::WIDTH).zip(results.chunks_mut(Sweep::WIDTH))
        {
            let in_full = |index: usize, test: &Test<P>| {
                test.run(&self.bound, &aimed(context, targets[index]), instance)
            };
            for (index, target) in targets.iter().enumerate() {
                let subject = Subject::new(context.host, Some(*target), context.owner, None);
                sweep.admit(operations, index, *entry, subject, move |test| in_full(index, test));
            }
            let outcomes = sweep.run(operations, Sight::of(context), in_full);
            results.iter_mut().zip(outcomes).for_each(|(result, it)| *result = *it == PASS);
        }
    }
}

#[inline]
fn aimed<'a, H>(context: &Context<'a, H>, target: Object) -> Context<'a, H> {
    Context { target: Some(target), ..*context }
}
