//! Looks at what runs. Looking changes nothing.

use super::attachment::{Attachment, State};
use super::roster::Member;
use super::{InstanceId, Logic, Sort};
use crate::arena::View;
use crate::export::Ending;
use crate::{MachineInstance, Object, SequenceInstance, WatcherInstance};

/// An asset on an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attached<'a> {
    /// Its id.
    pub id: InstanceId,
    /// The object.
    pub object: Object,
    /// The asset's sort.
    pub sort: Sort,
    /// The asset's name.
    pub name: &'a str,
    /// False while the export lacks the asset. It starts afresh once an export has it again.
    pub is_in_export: bool,
    /// Whether it has been [detached](Logic::detach), and lasts only until the end of a tick.
    pub is_detached: bool,
}

impl<'a> Attached<'a> {
    fn of(object: Object, attachment: &'a Attachment) -> Self {
        let Attachment { id, sort, ref name, ref state, is_detached, .. } = *attachment;
        Self { id, object, sort, name, is_in_export: state.is_some(), is_detached }
    }

    fn all_of(member: &'a Member) -> impl Iterator<Item = Self> {
        member.attachments.iter().map(|it| Self::of(member.object, it))
    }
}

impl<P: Copy + Ord, E: Copy> Logic<P, E> {
    /// Everything that is attached, in the order of the turns.
    pub fn instances(&self) -> impl Iterator<Item = Attached<'_>> {
        self.roster.members().flat_map(|(_, member)| Attached::all_of(member))
    }

    /// What is attached to one object, in the order of the turns.
    pub fn instances_of(&self, object: Object) -> impl Iterator<Item = Attached<'_>> {
        self.roster.member_of(object).into_iter().flat_map(Attached::all_of)
    }

    /// What an id stands for, unless that is gone.
    pub fn instance(&self, id: InstanceId) -> Option<Attached<'_>> {
        self.roster.by_id(id).map(|(object, it)| Attached::of(object, it))
    }

    /// The object's instance of an asset.
    pub fn find(&self, object: Object, sort: Sort, name: &str) -> Option<InstanceId> {
        let attachments = &self.roster.member_of(object)?.attachments;
        attachments.iter().find(|it| it.is(sort, name) && !it.is_detached).map(|it| it.id)
    }

    /// Whether a machine is in the state with this path.
    pub fn is_in_state(&self, id: InstanceId, path: &str) -> bool {
        self.machine(id)
            .is_some_and(|it| self.program.active_states(it).any(|state| state.path == path))
    }

    /// How a sequence has ended, until it is enabled again.
    pub fn ending(&self, id: InstanceId) -> Option<Ending> {
        self.sequence(id)?.ending()
    }

    /// The path of a machine's innermost active state, as in `Chase/Run`. With regions, it is the
    /// last region's.
    pub fn state(&self, id: InstanceId) -> Option<&str> {
        self.program.active_states(self.machine(id)?).last().map(|state| state.path)
    }

    /// A machine, for the program's methods that look at one.
    pub fn machine(&self, id: InstanceId) -> Option<&MachineInstance> {
        if let State::Machine(it) = self.state_of(id)? { Some(it) } else { None }
    }

    /// A sequence, for the program's methods that look at one.
    pub fn sequence(&self, id: InstanceId) -> Option<&SequenceInstance> {
        if let State::Sequence(it) = self.state_of(id)? { Some(it) } else { None }
    }

    /// A watcher or checklist, for the program's methods that look at one.
    pub fn watcher(&self, id: InstanceId) -> Option<&WatcherInstance> {
        if let State::Watcher(it) = self.state_of(id)? { Some(it) } else { None }
    }

    /// What the program's methods that look at the [arena](Logic::arena) take.
    pub fn view<'a, H>(&'a self, host: &'a H) -> View<'a, H> {
        View::new(host, &self.variables, &self.signals)
    }

    fn state_of(&self, id: InstanceId) -> Option<&State> {
        self.roster.by_id(id)?.1.state.as_ref()
    }
}
