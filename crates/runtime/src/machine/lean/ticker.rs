//! Ticks the lean instances of one machine, singly or in a sweep.

use super::plan::STAY;
use super::{Lean, Plan};
use crate::fast::{Label, Sight, Subject, Sweep, Test};
use crate::holds::Holds;
use crate::machine::chart::Chart;
use crate::machine::{MachineId, MachineInstance};
use crate::program::Bound;
use crate::situation::Situation;
use crate::time::Nanos;
use crate::{Context, Event, Host, Signals};

pub(in crate::machine) struct Ticker<'a, H: Host> {
    pub machine: MachineId,
    pub chart: &'a Chart,
    pub plan: &'a Plan<H::Property>,
    pub bound: &'a Bound<H::Property>,
    pub sight: Sight<'a, H>,
    pub signals: &'a Signals,
}

impl<H: Host> Ticker<'_, H> {
    #[inline]
    pub fn tick(&self, lean: &mut Lean, elapsed: Nanos, observe: impl FnMut(Event<'_>)) {
        lean.age(elapsed);
        let (entry, subject) = (self.entry(lean), self.subject(lean));
        let outcome =
            self.plan.operations.run(entry, self.sight, subject, |it| self.test(it, lean));
        if outcome != STAY {
            self.fire(lean, outcome, observe);
        }
    }

    /// Whether the fleet starts with enough of its instances for a sweep.
    #[inline]
    pub fn can_sweep(&self, fleet: &[MachineInstance]) -> bool {
        let first = fleet.iter().take(Sweep::FEWEST_SUBJECTS);
        let own = first.take_while(|it| it.lean().is_some_and(|it| it.machine() == self.machine));
        Sweep::pays(&self.plan.operations, own.count())
    }

    /// Ticks its instances at the start of a fleet, as many as one sweep takes. Answers how many.
    pub fn sweep(
        &self,
        sweep: &mut Sweep,
        fleet: &mut [MachineInstance],
        elapsed: Nanos,
        mut observe: impl FnMut(usize, Event<'_>),
    ) -> usize {
        let (operations, mut count) = (&self.plan.operations, 0);
        let own = |lean: &&mut Lean| lean.machine() == self.machine;
        for lean in fleet.iter_mut().take(Sweep::WIDTH).map_while(|it| it.lean_mut().filter(own)) {
            lean.age(elapsed);
            sweep.admit(operations, count, self.entry(lean), self.subject(lean), |it| {
                self.test(it, lean)
            });
            count += 1;
        }
        let outcomes =
            sweep.run(operations, self.sight, |index, it| self.test(it, fleet[index].lean()?));
        for (index, outcome) in outcomes[..count].iter().enumerate() {
            if *outcome != STAY
                && let Some(lean) = fleet[index].lean_mut()
            {
                self.fire(lean, *outcome, |event| observe(index, event));
            }
        }
        count
    }

    #[inline]
    fn entry(&self, lean: &Lean) -> Label {
        self.plan.entries.get(lean.state()).copied().unwrap_or(STAY)
    }

    #[inline]
    fn subject(&self, lean: &Lean) -> Option<Subject> {
        Subject::new(self.sight.host, lean.target(), Some(lean.owner), Some(lean.time))
    }

    fn test(&self, test: &Test<H::Property>, lean: &Lean) -> Option<bool> {
        let situation = Situation {
            scope: lean.visit().scope(),
            now: lean.now,
            listener: lean.owner,
            sender: None,
            signals: self.signals.present(),
            holds: &Holds::default(),
        };
        let Sight { host, variables } = self.sight;
        let context = Context::new(host, variables).target(lean.target()).owner(lean.owner);
        test.run(self.bound, &Context { situation: Some(&situation), ..context }, &lean.draws())
    }

    #[inline]
    fn fire(&self, lean: &mut Lean, outcome: Label, mut observe: impl FnMut(Event<'_>)) {
        let Some(firing) = self.plan.firing(outcome) else { return };
        observe(Event::Fired(&firing.site));
        observe(Event::Exit(&self.chart.states[lean.state()].path));
        lean.enter(firing.to);
        observe(Event::Enter(&self.chart.states[lean.state()].path));
    }
}
