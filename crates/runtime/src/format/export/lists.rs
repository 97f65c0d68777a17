//! Goes through the lists of rows and actions in an export's assets.
//!
//! Other crates can match the export's structs only with `..`, and so would miss a new list.

use super::Export;

/// Declares the same items twice: with `&` for `Ref` in `shared`, and with `&mut` in `mutable`.
macro_rules! for_both_borrows {
    ($($items:tt)+) => {
        pub(super) mod shared {
            type Ref<'a, T> = &'a T;
            fn inside<T>(asset: &Arc<T>) -> &T { asset }
            $($items)+
        }

        pub(super) mod mutable {
            type Ref<'a, T> = &'a mut T;
            fn inside<T: Clone>(asset: &mut Arc<T>) -> &mut T { Arc::make_mut(asset) }
            $($items)+
        }
    };
}

for_both_borrows! {
    use std::sync::Arc;

    use Listed::{Actions, Rows};

    use crate::export::{
        Action, Checklist, Damageable, Entry, Export, Machine, Multiplier, Part, Profile, Reaction,
        Row, Sequence, State, Transition, Trigger, Watcher, Zone,
    };

    /// A list of an asset.
    pub enum Listed<'a> {
        /// Its conditions.
        Rows(Ref<'a, [Row]>),
        /// Its actions.
        Actions(Ref<'a, [Action]>),
    }

    /// Gets each list with the state and the part of its site.
    pub type Visitor<'v, 'a> = dyn FnMut(&str, Part, Listed<'a>) + 'v;

    pub(super) fn export<'a>(export: Ref<'a, Export>, f: &mut Visitor<'_, 'a>) {
        let Export {
            machines, sequences, watchers, checklists, zones, damageables, reactions,
            version: _, name: _, needs: _, variables: _, object_variables: _, lists: _,
        } = export;
        for machine in machines {
            let Machine { entry, any, states, name: _, parameters: _, parallel: _, initial: _ } =
                inside(machine);
            level("", entry, any, states, f);
        }
        for it in sequences {
            sequence(inside(it), f);
        }
        for watcher in watchers {
            let Watcher { entry: only, name: _, settings: _ } = inside(watcher);
            entry(only, f);
        }
        for checklist in checklists {
            let Checklist { entries, name: _, settings: _, once: _ } = inside(checklist);
            for it in entries {
                entry(it, f);
            }
        }
        for it in zones {
            zone(inside(it), f);
        }
        for it in damageables {
            damageable(inside(it), f);
        }
        for reaction in reactions {
            let Reaction { actions, name: _ } = inside(reaction);
            f("", Part::Reaction, Actions(actions));
        }
    }

    fn level<'a>(
        path: &str,
        entry: Ref<'a, [Transition]>,
        leaving: Ref<'a, [Transition]>,
        states: Ref<'a, [State]>,
        f: &mut Visitor<'_, 'a>,
    ) {
        let entry = (0..).map(Part::Entry).zip(entry);
        for (part, transition) in entry.chain((0..).map(Part::Transition).zip(leaving)) {
            let Transition { when, actions, to: _, active: _, check: _, reenter: _ } = transition;
            f(path, part, Rows(when));
            f(path, part, Actions(actions));
        }
        for State {
            name, can_enter, can_exit, on_enter, on_exit, actions, entry, transitions, states,
            initial: _, history: _, is_final: _, together: _, repeat: _, uses: _, arguments: _,
            parallel: _,
        } in states {
            let path = &if path.is_empty() { name.clone() } else { format!("{path}/{name}") };
            f(path, Part::CanEnter, Rows(can_enter));
            f(path, Part::CanExit, Rows(can_exit));
            f(path, Part::OnEnter, Actions(on_enter));
            f(path, Part::OnExit, Actions(on_exit));
            f(path, Part::Running, Actions(actions));
            level(path, entry, transitions, states, f);
        }
    }

    fn sequence<'a>(sequence: Ref<'a, Sequence>, f: &mut Visitor<'_, 'a>) {
        let Sequence { enable, disable, clean_up, triggers, name: _, repeat: _ } = sequence;
        f("", Part::Enable, Rows(enable));
        f("", Part::Disable, Rows(disable));
        f("", Part::CleanUp, Actions(clean_up));
        for Trigger { name, start, events, end, after: _, awaits: _, optional: _, repeat: _ } in
            triggers
        {
            f(name, Part::Start, Rows(start));
            f(name, Part::Events, Actions(events));
            f(name, Part::End, Rows(end));
        }
    }

    fn entry<'a>(entry: Ref<'a, Entry>, f: &mut Visitor<'_, 'a>) {
        let Entry { name, when, then, otherwise, is_off: _ } = entry;
        f(name, Part::When, Rows(when));
        f(name, Part::Then, Actions(then));
        f(name, Part::Else, Actions(otherwise));
    }

    fn zone<'a>(zone: Ref<'a, Zone>, f: &mut Visitor<'_, 'a>) {
        let Zone {
            layer, tags, bone, conditions, angle, weight, prepare, apply, release, mark,
            while_inside, unmark, on_enter, on_exit, on_active, on_failed, enter_reaction,
            exit_reaction, activation_reaction, name: _, automatic: _, disable_after_use: _,
            reset_on_active: _, limit: _, debug: _, reactions_only: _,
        } = zone;
        let rows = [
            (Part::Layer, layer), (Part::Tags, tags), (Part::Bone, bone),
            (Part::Conditions, conditions), (Part::Angle, angle), (Part::Weight, weight),
        ];
        let actions = [
            (Part::Prepare, prepare), (Part::Apply, apply), (Part::Release, release),
            (Part::Mark, mark), (Part::WhileInside, while_inside), (Part::Unmark, unmark),
            (Part::OnEnter, on_enter), (Part::OnExit, on_exit), (Part::OnActive, on_active),
            (Part::OnFailed, on_failed), (Part::EnterReaction, enter_reaction),
            (Part::ExitReaction, exit_reaction), (Part::ActivationReaction, activation_reaction),
        ];
        rows.into_iter().for_each(|(part, list)| f("", part, Rows(list)));
        actions.into_iter().for_each(|(part, list)| f("", part, Actions(list)));
    }

    fn damageable<'a>(damageable: Ref<'a, Damageable>, f: &mut Visitor<'_, 'a>) {
        let Damageable {
            modify, align, on_received, on_damager, on_critical, on_element, on_stat_empty,
            on_ignored, on_missed, profiles, name: _, root: _, starts_disabled: _, level: _,
            floor: _,
        } = damageable;
        let actions = [
            (Part::Modify, modify), (Part::Align, align), (Part::OnReceived, on_received),
            (Part::OnDamager, on_damager), (Part::OnCritical, on_critical),
            (Part::OnElement, on_element), (Part::OnStatEmpty, on_stat_empty),
            (Part::OnIgnored, on_ignored), (Part::OnMissed, on_missed),
        ];
        actions.into_iter().for_each(|(part, list)| f("", part, Actions(list)));
        for Profile {
            name, can_receive, multipliers, damage_reaction, critical_reaction, damager_reaction,
            on_enter, on_exit, surface: _, aligns: _, ignores_custom_reaction: _,
        } in profiles {
            f(name, Part::CanReceive, Rows(can_receive));
            for (index, multiplier) in (0..).zip(multipliers) {
                let Multiplier { when, name: _, value: _, element: _, all_parts: _ } = multiplier;
                f(name, Part::Multiplier(index), Rows(when));
            }
            f(name, Part::DamageReaction, Actions(damage_reaction));
            f(name, Part::CriticalReaction, Actions(critical_reaction));
            f(name, Part::DamagerReaction, Actions(damager_reaction));
            f(name, Part::OnEnter, Actions(on_enter));
            f(name, Part::OnExit, Actions(on_exit));
        }
    }
}

#[doc(hidden)]
impl Export {
    /// Shows `f` each list but the named ones and the gates of actions.
    pub fn visit_lists<'a>(&'a self, f: &mut shared::Visitor<'_, 'a>) {
        shared::export(self, f);
    }

    /// [`Self::visit_lists`], to change them.
    pub fn visit_lists_mut<'a>(&'a mut self, f: &mut mutable::Visitor<'_, 'a>) {
        mutable::export(self, f);
    }
}
