//! Compiles an event sequence.

use gatewright_model::sequence::{Awaited, Sequence, Trigger};
use gatewright_model::{Inner, ListSlot, Referent, RowPlace};
use gatewright_runtime::export::{self, Check, Expr};
use indexmap::IndexSet;

use crate::Code;
use crate::asset_compiler::AssetCompiler;
use crate::problem::Fault;
use crate::scope::not_in;

pub(crate) fn compile(source: &Sequence, asset: &mut AssetCompiler) -> export::Sequence {
    #[rustfmt::skip]
    let Sequence {
        enable, disable, repeat, clean_up, triggers, identity: _, notes: _, markers: _,
    } = source;
    let (at, mut sequence) = (Inner::state("", source.id()), export::Sequence::default());
    (sequence.name, sequence.repeat) = (asset.name(), *repeat);
    sequence.enable = asset.rows(at.on(ListSlot::Enable), enable);
    sequence.disable = asset.rows(at.on(ListSlot::Disable), disable);
    sequence.clean_up = asset.actions(at.on(ListSlot::CleanUp), clean_up);
    let waits = Waits { sequence: source, cycles: source.cycles_of_waits() };
    sequence.triggers =
        triggers.iter().map(|(name, it)| trigger(&waits, name, it, asset)).collect();
    if triggers.values().all(|it| it.repeat || it.optional) && !triggers.is_empty() {
        let or_optional =
            if triggers.values().all(|it| it.repeat) { "" } else { " or is optional" };
        let message = format!(
            "every trigger repeats{or_optional}, so none keeps the sequence running and it ends as it starts; add one that ends it"
        );
        asset.report(&at, &["triggers"], Fault::new(Code::EventCutShort, message));
    }
    sequence
}

fn trigger(
    waits: &Waits,
    name: &str,
    source: &Trigger,
    asset: &mut AssetCompiler,
) -> export::Trigger {
    let Trigger { after, repeat, start, events, end, awaits, optional, identity: _, position: _ } =
        source;
    let (at, mut trigger) = (Inner::state(name, source.id()), export::Trigger::default());
    (trigger.name, trigger.repeat) = (name.to_owned(), *repeat);
    (trigger.awaits, trigger.optional) = (*awaits, *optional);
    let (mut can_start, mut awaited) = (true, IndexSet::new());
    for (index, earlier) in after.iter().enumerate() {
        match waits.fault(name, earlier, asset) {
            Some(fault) => {
                asset.report(&at, &["after", &index.to_string()], fault);
                can_start = false;
            }
            None => _ = awaited.insert(earlier),
        }
    }
    if let Awaited::AtLeast(least) = *awaits
        && can_start
        && least as usize > awaited.len()
    {
        let message = format!(
            "it waits for {least} of the triggers before it, but has only {}",
            awaited.len()
        );
        asset.report(&at, &["awaits"], Fault::new(Code::TriggerNeverCompletes, message));
    }
    trigger.after = awaited.into_iter().cloned().collect();
    trigger.start = asset.rows(at.on(ListSlot::Start), start);
    if !can_start {
        // The rest of the sequence still plays.
        let mut never = export::Row::new(Check::Test(Expr::Bool(false)));
        "It waits for a trigger that cannot complete".clone_into(&mut never.title);
        trigger.start.push(never);
    }
    trigger.events = asset.actions(at.on(ListSlot::Events), events);
    trigger.end = asset.rows(at.on(ListSlot::End), end);
    warn_of_cut_events(&at, source, &trigger, asset);
    trigger
}

/// Which triggers of a sequence may wait for which.
struct Waits<'a> {
    sequence: &'a Sequence,
    cycles: Vec<usize>,
}

impl Waits<'_> {
    fn fault(&self, name: &str, earlier: &str, asset: &AssetCompiler) -> Option<Fault> {
        let triggers = &self.sequence.triggers;
        let cycle = |name: &str| Some(self.cycles[triggers.get_index_of(name)?]);
        let message = match cycle(earlier) {
            None => {
                let known = asset.scope.index(Referent::Trigger(asset.name()), triggers.keys());
                return Some(not_in(Code::UnknownTrigger, "trigger", earlier, &known));
            }
            other if other != cycle(name) => return None,
            _ if earlier == name => "a trigger cannot wait for itself".to_owned(),
            _ => format!("\"{earlier}\" waits for this trigger in turn, which makes a cycle"),
        };
        Some(Fault::new(Code::Cycle, message))
    }
}

/// An end list with no row left is true, and stops the events on the tick after they start.
fn warn_of_cut_events(
    at: &Inner,
    source: &Trigger,
    trigger: &export::Trigger,
    asset: &mut AssetCompiler,
) {
    fn counts(row: &export::Row) -> bool {
        row.active
            && if let Check::Group(rows) = &row.check { rows.iter().any(counts) } else { true }
    }
    if trigger.end.iter().any(counts) {
        return;
    }
    for (index, (event, row)) in trigger.events.iter().zip(&source.events.rows).enumerate() {
        if event.is_lasting() {
            let message = "it takes time, but nothing keeps it running, so it is stopped on the next tick; add Events Ended to the trigger's End";
            let place = asset
                .place
                .inside(at.on(ListSlot::Events))
                .at_row(RowPlace { id: row.id, path: vec![index] });
            asset.findings.problems.push(Fault::new(Code::EventCutShort, message).at(place));
        }
    }
}
