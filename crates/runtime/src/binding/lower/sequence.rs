//! Sequences, their triggers, and the order that `after` puts them in.

use std::collections::HashMap;

use super::actions::{Arrangement, Decider};
use super::{Lowerer, Lowering, check_unique_parts};
use crate::Sort;
use crate::binding::node::Row;
use crate::export::{self, Expr, Flaw, Order, Part, Site};
use crate::running::act::Script;
use crate::sequence::plan::{Gate, Plan, Trigger, TriggerIndex};

/// For each trigger, those that it waits for.
type Wires = Vec<Vec<TriggerIndex>>;

impl Lowerer<'_> {
    pub(super) fn sequence(&mut self, sequence: &export::Sequence) -> Result<(Plan, Script), Flaw> {
        let wires = wires(sequence)?;
        self.open_script(Sort::Sequence, &sequence.name);
        let plan = self.plan(sequence, wires);
        let plan = plan.map_err(|cause| self.flaw_in(Sort::Sequence, &sequence.name, cause))?;
        Ok((plan, self.close_script()))
    }

    fn plan(&mut self, sequence: &export::Sequence, wires: Wires) -> Lowering<Plan> {
        let enable = self.gate(&sequence.enable, &Site::new("", Part::Enable))?;
        let disable = self.gate(&sequence.disable, &Site::new("", Part::Disable))?;
        let lists = &self.draft.script.lists;
        let can_disable = disable.list.is_some_and(|it| lists[it].rows.iter().any(Row::counts));
        let (clean_up, clean_up_watches) =
            self.watched(|this| this.block(&sequence.clean_up, &Site::new("", Part::CleanUp)))?;
        let triggers = sequence.triggers.iter().zip(wires);
        Ok(Plan {
            name: sequence.name.clone(),
            repeat: sequence.repeat,
            enable,
            disable: can_disable.then_some(disable),
            clean_up,
            clean_up_watches,
            running: None,
            ended: Default::default(),
            triggers: triggers
                .map(|(it, after)| self.trigger(it, after))
                .collect::<Lowering<_>>()?,
        })
    }

    fn trigger(
        &mut self,
        trigger: &export::Trigger,
        after: Vec<TriggerIndex>,
    ) -> Lowering<Trigger> {
        let site = |part| Site::new(&trigger.name, part);
        let start = self.gate(&trigger.start, &site(Part::Start))?;
        self.terms += 1 + after.len();
        self.check_size()?;
        let (events, event_watches) = self.watched(|this| {
            let first_slot = this.draft.script.slots;
            let together = Arrangement { order: Order::Together, decider: Decider::Nothing };
            this.block_from(first_slot, &trigger.events, together, &site(Part::Events))
        })?;
        Ok(Trigger {
            name: trigger.name.clone(),
            needed: trigger.awaits.of(after.len()),
            after,
            keeps_running: !trigger.repeat && !trigger.optional,
            statuses: Default::default(),
            repeat: trigger.repeat,
            start,
            events,
            event_watches,
            event_count: trigger.events.len(),
            end: self.gate(&trigger.end, &site(Part::End))?,
        })
    }

    fn gate(&mut self, rows: &[export::Row], site: &Site) -> Lowering<Gate> {
        let lowered = self.watched(|this| this.own_list(rows, site, &Expr::DynamicTarget, true));
        lowered.map(|(list, watches)| Gate { list, watches })
    }
}

fn wires(sequence: &export::Sequence) -> Result<Wires, Flaw> {
    let export::Sequence { name, triggers, .. } = sequence;
    check_unique_parts(Sort::Sequence, name, "trigger", triggers.iter().map(|it| &it.name))?;
    let flaw = |of: &export::Trigger, cause| {
        Flaw::new(Sort::Sequence, name, cause).at(format!("trigger \"{}\"", of.name))
    };
    let indices: HashMap<_, _> = triggers.iter().map(|it| &it.name).zip(0..).collect();
    let find = |of: &export::Trigger, name: &String| match indices.get(name) {
        None => Err(flaw(of, format!("there is no trigger \"{name}\" to wait for"))),
        Some(_) if *name == of.name => Err(flaw(of, "it waits for itself".to_owned())),
        Some(index) => Ok(*index),
    };
    let wires = triggers.iter().map(|it| it.after.iter().map(|name| find(it, name)).collect());
    let wires: Wires = wires.collect::<Result<_, _>>()?;
    match wire_in_cycle(&wires) {
        Some((waiting, awaited)) => {
            let cause = format!("it waits for itself, through \"{}\"", triggers[awaited].name);
            Err(flaw(&triggers[waiting], cause))
        }
        None => Ok(wires),
    }
}

/// A depth-first search with a stack of its own, as a chain may be of any length.
fn wire_in_cycle(wires: &Wires) -> Option<(TriggerIndex, TriggerIndex)> {
    let mut untried: Vec<_> = wires.iter().map(|after| after.iter()).collect();
    let (mut path, mut is_on_path) = (Vec::new(), vec![false; wires.len()]);
    for first in 0..wires.len() {
        path.push(first);
        while let Some(&waiting) = path.last() {
            is_on_path[waiting] = true;
            match untried[waiting].next() {
                Some(&awaited) if is_on_path[awaited] => return Some((waiting, awaited)),
                Some(&awaited) => path.push(awaited),
                None => {
                    is_on_path[waiting] = false;
                    path.pop();
                }
            }
        }
    }
    None
}
