//! Triggers that wait for one another, repeat and are cut short.

use gatewright_runtime::export::{Awaited, Check, Expr, Order, Row, Sequence};
use proptest::prelude::*;

use super::world::{Place, Running, World};
use super::{Input, inputs};
use crate::maker::{Maker, config, makers};
use crate::scene::{Scene, sequence};

const NAMES: [&str; 4] = ["A", "B", "C", "D"];

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Waiting,
    Running,
    /// Its enable list has not failed since the disabling.
    Spent,
}

#[derive(Default)]
enum Stage<'a> {
    /// For the triggers in its `after`.
    #[default]
    Waiting,
    Unsatisfied,
    /// With the events, until they end.
    Satisfied(Option<Running<'a>>),
    Complete,
}

#[derive(Default)]
struct Progress<'a> {
    stage: Stage<'a>,
    /// The tick on which the stage began.
    since: u32,
    has_completed: bool,
}

struct Reading<'a> {
    sequence: &'a Sequence,
    world: World,
    phase: Phase,
    /// The first tick, or that of the last enabling or disabling.
    since: u32,
    triggers: Vec<Progress<'a>>,
}

impl<'a> Reading<'a> {
    fn tick(&mut self, input: Input) {
        self.world.begin_tick(input);
        if self.phase == Phase::Waiting || self.phase == Phase::Spent && self.sequence.repeat {
            if !self.tries(&self.sequence.enable, self.since, false) {
                self.phase = Phase::Waiting;
            } else if self.phase == Phase::Waiting {
                self.enable();
            }
        }
        if self.phase == Phase::Running {
            self.run();
        }
    }

    fn tries(&mut self, rows: &[Row], since: u32, have_events_ended: bool) -> bool {
        self.world.sample(rows);
        self.world.passes(rows, Place { ticks: self.world.tick - since, have_events_ended })
    }

    fn enable(&mut self) {
        (self.phase, self.since) = (Phase::Running, self.world.tick);
        self.world.note("on");
        self.world.restart(&self.sequence.disable);
        self.triggers = self.sequence.triggers.iter().map(|_| Progress::default()).collect();
        self.release();
    }

    fn run(&mut self) {
        let Sequence { disable, clean_up, triggers, .. } = self.sequence;
        if !disable.is_empty() && self.tries(disable, self.since, false) {
            self.world.note("off");
            self.world.run_at_once(clean_up);
            return self.rest();
        }
        (0..triggers.len()).for_each(|index| self.step(index));
        self.release();
        if triggers
            .iter()
            .zip(&self.triggers)
            .all(|(it, progress)| it.repeat || it.optional || progress.has_completed)
        {
            self.world.note("off");
            self.rest();
        }
    }

    fn rest(&mut self) {
        (self.phase, self.since) = (Phase::Spent, self.world.tick);
        self.world.restart(&self.sequence.enable);
    }

    fn release(&mut self) {
        for (index, trigger) in self.sequence.triggers.iter().enumerate() {
            let earlier = NAMES.iter().zip(&self.triggers);
            let earlier = earlier.filter(|(name, _)| trigger.after.iter().any(|it| it == *name));
            let completed = earlier.filter(|(_, it)| it.has_completed).count();
            let is_free = match trigger.awaits {
                Awaited::Any => completed > 0 || trigger.after.is_empty(),
                Awaited::AtLeast(least) => completed >= least as usize,
                _ => completed == trigger.after.len(),
            };
            if is_free && matches!(self.triggers[index].stage, Stage::Waiting) {
                self.await_start(index);
            }
        }
    }

    fn await_start(&mut self, index: usize) {
        (self.triggers[index].stage, self.triggers[index].since) =
            (Stage::Unsatisfied, self.world.tick);
        self.world.restart(&self.sequence.triggers[index].start);
    }

    fn step(&mut self, index: usize) {
        let trigger = &self.sequence.triggers[index];
        if let Progress { stage: Stage::Satisfied(events), since, .. } = &mut self.triggers[index] {
            events.take_if(|it| it.advance(&mut self.world, &mut 1));
            let (since, have_ended) = (*since, events.is_none());
            if self.tries(&trigger.end, since, have_ended) {
                self.complete(index);
            }
        }
        if let Progress { stage: Stage::Unsatisfied, since, .. } = self.triggers[index]
            && self.tries(&trigger.start, since, false)
        {
            self.satisfy(index);
        }
    }

    fn satisfy(&mut self, index: usize) {
        let trigger = &self.sequence.triggers[index];
        self.world.note(format!("+{}", trigger.name));
        let mut events = Some(Running::group(Order::Together, &trigger.events));
        events.take_if(|it| it.advance(&mut self.world, &mut 0));
        self.world.restart(&trigger.end);
        let asks_no_more =
            trigger.end.iter().all(|row| row.check == Check::Test(Expr::EventsEnded));
        let needs_no_time = trigger.repeat && events.is_none() && asks_no_more;
        (self.triggers[index].stage, self.triggers[index].since) =
            (Stage::Satisfied(events), self.world.tick);
        if needs_no_time {
            self.complete(index);
        }
    }

    fn complete(&mut self, index: usize) {
        let trigger = &self.sequence.triggers[index];
        self.world.note(format!("-{}", trigger.name));
        (self.triggers[index].stage, self.triggers[index].has_completed) = (Stage::Complete, true);
        if trigger.repeat {
            self.await_start(index);
        }
    }
}

impl Maker {
    fn plain_trigger(&mut self, index: usize) -> String {
        let after: Vec<_> = NAMES[..index].iter().filter(|_| self.below(2) == 0).collect();
        let awaits = self.pick(&["All", "All", "Any", ["All", "AtLeast(2)"][after.len() / 2]]);
        let optional = self.below(4) == 1;
        let (name, repeat, start) = (NAMES[index], self.below(3) == 1, self.plain_rows(2));
        let (events, end) =
            (self.lasting_actions(), self.plain_rows(1) + self.pick(&["", "<ended>", "<ended>"]));
        format!(
            r#"(name: "{name}", after: {after:?}, awaits: {awaits}, optional: {optional}, repeat: {repeat}, start: [{start}], events: [{events}], end: [{end}]),"#
        )
    }

    fn plain_sequence(&mut self) -> String {
        let enable = self.pick(&["", "<is a>", "<not a>", "<held a 0.2>", "<is a>, <after 0.3>"]);
        let (repeat, clean_up) = (self.below(4) != 0, self.instant_actions());
        let disable = self.pick(&["", "", "<held a 0.5>", "<is b>, <after 0.6>"]);
        let triggers: String = (0..=self.below(4)).map(|index| self.plain_trigger(index)).collect();
        format!(
            "repeat: {repeat}, enable: [{enable}], disable: [{disable}], clean_up: [{clean_up}], triggers: [{triggers}]"
        )
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, ..config() })]

    #[test]
    fn a_sequence_plays_as_the_manual_reads(mut maker in makers(), inputs in inputs()) {
        let text = maker.plain_sequence();
        let export = sequence(&text);
        let (world, triggers) = Default::default();
        let mut reading = Reading { sequence: &export.sequences[0], world, phase: Phase::Waiting, since: 1, triggers };
        let mut scene = Scene::new(&export);
        for input in inputs {
            input.a.map(|a| scene.set("a", a));
            reading.tick(input);
            prop_assert_eq!(scene.tick(), reading.world.take_events(), "{}", text);
        }
    }
}
