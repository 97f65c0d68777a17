//! The lists of conditions and actions in a machine.

use super::{Found, Machine, Part, State};
use crate::{EditError, Inner, List, PartId};

/// Which of the lists of an asset, or of one of its parts, is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shelf {
    /// The conditions of a transition, an entry or a multiplier.
    When,
    /// A transition's actions, or a state's running ones.
    Actions,
    CanEnter,
    CanExit,
    OnEnter,
    OnExit,
    Enable,
    Disable,
    CleanUp,
    Start,
    Events,
    End,
    Then,
    Else,
    Conditions,
    OnActive,
    OnFailed,
    EnterReaction,
    ExitReaction,
    ActivationReaction,
    CanReceive,
    DamageReaction,
    CriticalReaction,
    DamagerReaction,
    OnReceived,
    OnDamager,
    OnCritical,
    OnElement,
    OnStatEmpty,
    OnIgnored,
    OnMissed,
    Reaction,
}

impl Shelf {
    /// The field of the file that holds it.
    pub fn field(self) -> &'static str {
        match self {
            Self::When => "when",
            Self::Actions => "actions",
            Self::CanEnter => "can_enter",
            Self::CanExit => "can_exit",
            Self::OnEnter => "on_enter",
            Self::OnExit => "on_exit",
            Self::Enable => "enable",
            Self::Disable => "disable",
            Self::CleanUp => "clean_up",
            Self::Start => "start",
            Self::Events => "events",
            Self::End => "end",
            Self::Then => "then",
            Self::Else => "else",
            Self::Conditions => "conditions",
            Self::OnActive => "on_active",
            Self::OnFailed => "on_failed",
            Self::EnterReaction => "enter_reaction",
            Self::ExitReaction => "exit_reaction",
            Self::ActivationReaction => "activation_reaction",
            Self::CanReceive => "can_receive",
            Self::DamageReaction => "damage_reaction",
            Self::CriticalReaction => "critical_reaction",
            Self::DamagerReaction => "damager_reaction",
            Self::OnReceived => "on_received",
            Self::OnDamager => "on_damager",
            Self::OnCritical => "on_critical",
            Self::OnElement => "on_element",
            Self::OnStatEmpty => "on_stat_empty",
            Self::OnIgnored => "on_ignored",
            Self::OnMissed => "on_missed",
            Self::Reaction => "actions",
        }
    }

    pub fn holds_actions(self) -> bool {
        use Shelf::{CanEnter, CanExit, CanReceive, Conditions, Disable, Enable, End, Start, When};
        !matches!(
            self,
            When | CanEnter | CanExit | Enable | Disable | Start | End | Conditions | CanReceive
        )
    }

    /// The part of the export that it is, unless it is a transition's.
    pub(crate) fn part(self) -> Part {
        match self {
            Self::CanEnter => Part::CanEnter,
            Self::CanExit => Part::CanExit,
            Self::OnEnter => Part::OnEnter,
            Self::OnExit => Part::OnExit,
            Self::Actions => Part::Running,
            Self::Enable => Part::Enable,
            Self::Disable => Part::Disable,
            Self::CleanUp => Part::CleanUp,
            Self::Start => Part::Start,
            Self::Events => Part::Events,
            Self::End => Part::End,
            Self::When => Part::When,
            Self::Then => Part::Then,
            Self::Else => Part::Else,
            Self::Conditions => Part::Conditions,
            Self::OnActive => Part::OnActive,
            Self::OnFailed => Part::OnFailed,
            Self::EnterReaction => Part::EnterReaction,
            Self::ExitReaction => Part::ExitReaction,
            Self::ActivationReaction => Part::ActivationReaction,
            Self::CanReceive => Part::CanReceive,
            Self::DamageReaction => Part::DamageReaction,
            Self::CriticalReaction => Part::CriticalReaction,
            Self::DamagerReaction => Part::DamagerReaction,
            Self::OnReceived => Part::OnReceived,
            Self::OnDamager => Part::OnDamager,
            Self::OnCritical => Part::OnCritical,
            Self::OnElement => Part::OnElement,
            Self::OnStatEmpty => Part::OnStatEmpty,
            Self::OnIgnored => Part::OnIgnored,
            Self::OnMissed => Part::OnMissed,
            Self::Reaction => Part::Reaction,
        }
    }
}

/// Lists the lists of a state and of its transitions, once for shared and once for mutable borrows.
macro_rules! lists {
    ($state:ident, $path:ident, $iter:ident, $($borrow:tt)+) => {{
        let own = Inner::state($path, $state.id());
        let mut lists = vec![
            (own.on(Shelf::CanEnter), $($borrow)+ $state.can_enter),
            (own.on(Shelf::CanExit), $($borrow)+ $state.can_exit),
            (own.on(Shelf::OnEnter), $($borrow)+ $state.on_enter),
            (own.on(Shelf::OnExit), $($borrow)+ $state.on_exit),
            (own.on(Shelf::Actions), $($borrow)+ $state.actions),
        ];
        let entry = $state.entry.$iter().enumerate().map(|(index, it)| (Part::Entry(index), it));
        let leaving = $state.transitions.$iter().enumerate();
        for (part, it) in entry.chain(leaving.map(|(index, it)| (Part::Transition(index), it))) {
            let own = Inner::transition($path, part, it.id());
            lists.push((own.on(Shelf::When), $($borrow)+ it.when));
            lists.push((own.on(Shelf::Actions), $($borrow)+ it.actions));
        }
        lists
    }};
}

impl State {
    /// Its own lists and those of its transitions, each with its place. `path` is its own.
    pub fn lists(&self, path: &str) -> Vec<(Inner, &List)> {
        lists!(self, path, iter, &)
    }

    pub(crate) fn lists_mut(&mut self, path: &str) -> Vec<(Inner, &mut List)> {
        lists!(self, path, iter_mut, &mut)
    }
}

impl Machine {
    /// A list of the state or transition with this id, and its place. The top level has none, as
    /// no file could hold them.
    pub fn list(&self, holder: PartId, shelf: Shelf) -> Option<(Inner, &List)> {
        let (path, found) = self.find(holder).filter(|_| holder != self.top.id())?;
        let state = if let Found::State(state) = found { state } else { self.state(&path)? };
        state
            .lists(&path)
            .into_iter()
            .find(|(at, _)| at.holder == holder && at.shelf == Some(shelf))
    }

    pub(crate) fn list_mut(
        &mut self,
        holder: PartId,
        shelf: Shelf,
    ) -> Result<&mut List, EditError> {
        if holder == self.top.id() {
            return Err(EditError::Gone);
        }
        let mut lists = self.holder_mut(holder)?.lists_mut("").into_iter();
        let found = lists.find(|(at, _)| at.holder == holder && at.shelf == Some(shelf));
        found.map(|(_, list)| list).ok_or(EditError::Gone)
    }
}
