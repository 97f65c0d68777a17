use crate::Object;
use crate::evaluation::instance::{Mark, mark};
use crate::running::act::{HoldKey, Memory, Script};
use crate::saved::form;
use crate::saved::values::handle;

impl form::Mark {
    pub fn of(mark: Mark, script: &Script) -> Self {
        let origin = script.origins.get(&mark);
        origin.map_or(Self::Named(mark), |it| Self::Within(it.place.to_string(), it.identity))
    }

    /// `None` if the script has no place for it.
    pub fn live(&self, script: &Script) -> Option<Mark> {
        match self {
            Self::Named(mark) => Some(*mark),
            Self::Within(place, identity) => {
                Some(mark(place, *identity)).filter(|mark| script.origins.contains_key(mark))
            }
        }
    }
}

impl form::Memory {
    pub fn of(memory: &Memory, script: &Script) -> Self {
        let saved = |mark| form::Mark::of(mark, script);
        let holds = memory.holds().filter_map(|(HoldKey { row, target, passed }, since)| {
            let (target, passed) = (handle(target.get()), handle(passed.get()));
            Some(form::Hold { row: saved(*script.holds.get(row as usize)?), target, passed, since })
        });
        let cooldowns = memory.extras.get().cooldowns.iter();
        Self {
            owner: memory.owner.0,
            target: handle(memory.target()),
            now: memory.now,
            draws: form::Draws::of(memory.draws(), script),
            holds: holds.collect(),
            cooldowns: cooldowns.map(|(mark, end)| (saved(*mark), *end)).collect(),
            sender: handle(memory.sender()),
            payload: memory.payload().map(form::Value::of),
            effects_started: memory.effects_started.into(),
        }
    }

    pub fn live(&self, script: &Script) -> Memory {
        let mut memory = Memory::new(Object(self.owner), self.draws.live(script));
        (memory.now, memory.effects_started) = (self.now, self.effects_started as u32);
        memory.set_target(self.target.map(Object));
        memory.remember_parts(
            self.sender.map(Object),
            self.payload.as_ref().map(form::Value::live).as_ref(),
        );
        for form::Hold { row, target, passed, since } in &self.holds {
            if let Some(row) = row.live(script).and_then(|mark| script.origins.get(&mark)?.hold) {
                memory
                    .renew_hold(HoldKey::new(row, target.map(Object), passed.map(Object)), *since);
            }
        }
        for (mark, end) in
            self.cooldowns.iter().filter_map(|(it, end)| Some((it.live(script)?, *end)))
        {
            memory.extras.grow().cooldowns.push((mark, end));
        }
        memory
    }
}
