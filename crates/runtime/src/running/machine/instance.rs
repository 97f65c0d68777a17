use super::MachineId;
use super::standing::{Life, MachineRun};
use crate::Object;
use crate::running::act::Memory;

/// One object's run of a machine, as plain data. Clone it to rewind.
///
/// It belongs to the program that made it; see [`saved`](crate::saved).
#[derive(Clone, Debug, PartialEq)]
pub struct MachineInstance {
    pub(super) machine: MachineId,
    pub(crate) memory: Memory,
    pub(super) standing: MachineRun,
}

impl MachineInstance {
    /// The machine that it runs.
    #[inline]
    pub fn machine(&self) -> MachineId {
        self.machine
    }

    /// The object that runs it.
    #[inline]
    pub fn owner(&self) -> Object {
        self.memory.owner
    }

    /// The Dynamic Target.
    #[inline]
    pub fn target(&self) -> Option<Object> {
        self.memory.target()
    }

    /// Sets the Dynamic Target, which at first is the owner.
    #[inline]
    pub fn set_target(&mut self, target: Option<Object>) {
        self.memory.set_target(target);
    }

    /// Whether it has been started, and not stopped since.
    #[inline]
    pub fn is_running(&self) -> bool {
        self.standing.life != Life::Stopped
    }
}
