//! What one object's damageable remembers.

use crate::arena::DamageableId;
use crate::evaluation::instance::mix;
use crate::running::act::Memory;
use crate::values::time::Nanos;
use crate::{Instance, Name, Object, Vector};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::running::arena) struct DamageableInstance {
    pub damageable: DamageableId,
    pub memory: Memory,
    pub is_enabled: bool,
    pub profile: usize,
    /// When the profile became active.
    pub since: Nanos,
    /// How often the profile has changed.
    pub changes: u64,
    pub last_damager: Option<Object>,
    pub last_direction: Option<Vector>,
    /// Each named reaction has its own cooldowns, holds and draws on each object.
    pub reactions: Vec<(Name, Memory)>,
}

impl DamageableInstance {
    pub(super) fn new(
        damageable: DamageableId,
        owner: Object,
        seed: u64,
        is_enabled: bool,
    ) -> Self {
        let memory = Memory::new(owner, Instance::new(seed, owner.0));
        let (profile, since, changes, last_damager, last_direction, reactions) = Default::default();
        Self {
            damageable,
            memory,
            is_enabled,
            profile,
            since,
            changes,
            last_damager,
            last_direction,
            reactions,
        }
    }

    pub fn set_draw_id(&mut self, id: u64) {
        self.memory.draw_id = id;
        for (name, memory) in &mut self.reactions {
            memory.draw_id = mix(id, name.bits());
        }
    }

    pub fn activate_profile(&mut self, index: usize) {
        (self.profile, self.since) = (index, self.memory.now);
        self.changes = self.changes.wrapping_add(1);
        self.memory.clear_holds();
    }

    pub fn reaction_memory(&mut self, name: Name) -> &mut Memory {
        let index = self.reactions.iter().position(|(it, _)| *it == name).unwrap_or_else(|| {
            let owner = self.memory.owner;
            let draws = Instance::new(self.memory.seed, mix(self.memory.draw_id, name.bits()));
            self.reactions.push((name, Memory::new(owner, draws)));
            self.reactions.len() - 1
        });
        let memory = &mut self.reactions[index].1;
        memory.now = self.memory.now;
        memory
    }
}
