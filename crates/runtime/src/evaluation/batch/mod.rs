//! One list for many targets.

mod sweep;

use sweep::Sweep;

use super::probes::Objects;
use super::scratch::Scratch;
use crate::{Context, Host, Instance, ListId, Object, Program};

/// Fewer are quicker one by one.
const FEWEST_TARGETS: usize = 16;

impl<P: Copy, E: Copy> Program<P, E> {
    /// Evaluates a list for each of `targets` in place of the context's own, and writes the results
    /// side by side with them. It stops at the end of the shorter slice.
    ///
    /// The results are those of a loop over [`Program::evaluate`], and come faster for a crowd. The
    /// host may be asked in another order: one row for many targets, then the next.
    pub fn evaluate_batch<H: Host<Property = P>>(
        &self,
        list: ListId,
        context: &Context<'_, H>,
        instance: &mut Instance,
        targets: &[Object],
        results: &mut [bool],
    ) {
        let Some(list) = self.quiet_code(list) else {
            return results.iter_mut().take(targets.len()).for_each(|result| *result = false);
        };
        Scratch::with(|scratch| {
            let mut evaluate = |target| {
                let context = Context { target: Some(target), ..*context };
                self.run_list(list, &context, instance, scratch, &mut |_| {})
            };
            let Some(probes) = list.probes.as_ref().filter(|_| targets.len() >= FEWEST_TARGETS)
            else {
                return targets
                    .iter()
                    .zip(results)
                    .for_each(|(it, result)| *result = evaluate(*it));
            };
            let mut sweep = Sweep::EMPTY;
            for (targets, results) in
                targets.chunks(Sweep::WIDTH).zip(results.chunks_mut(Sweep::WIDTH))
            {
                let subjects = targets.iter().take(results.len());
                sweep.fill(subjects.map(|it| Objects::new(context.host, *it, context.owner, 0)));
                let answers = sweep.run(probes, context);
                for (place, (target, result)) in targets.iter().zip(results).enumerate() {
                    *result = answers.of(place).unwrap_or_else(|| evaluate(*target));
                }
            }
        });
    }
}
