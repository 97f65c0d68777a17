//! Lays out event sequences.

use super::{Writer, Written};
use crate::export::{Sequence, Trigger};

impl Writer {
    pub(super) fn sequence(&mut self, sequence: &Sequence) -> Written {
        let Sequence { name, enable, disable, repeat, clean_up, triggers } = sequence;
        self.block("(", "),", |writer| {
            writer.field("name", name)?;
            writer.gate("enable", enable)?;
            writer.gate("disable", disable)?;
            writer.unless_default("repeat", repeat)?;
            writer.actions("clean_up", clean_up)?;
            writer.items("triggers", triggers, Self::trigger)
        })
    }

    fn trigger(&mut self, trigger: &Trigger) -> Written {
        let Trigger { name, after, awaits, optional, repeat, start, events, end } = trigger;
        self.block("(", "),", |writer| {
            writer.field("name", name)?;
            writer.unless_default("after", after)?;
            writer.unless_default("awaits", awaits)?;
            writer.unless_default("optional", optional)?;
            writer.unless_default("repeat", repeat)?;
            writer.gate("start", start)?;
            writer.actions("events", events)?;
            writer.gate("end", end)
        })
    }
}
