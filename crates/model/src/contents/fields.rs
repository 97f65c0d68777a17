//! What each field of each asset holds.
//!
//! Every struct is taken apart without `..`, so a new field does not compile until it has a line
//! here. Lists, references, copying and limits all go by these lines, and skip a field with `_`.

/// What a name in a setting refers to.
#[derive(Clone, Copy)]
pub enum NameOf {
    Object,
    /// A state of the same machine.
    State,
    /// A trigger of the same sequence.
    Trigger,
    /// A name of this set.
    Set(&'static str),
}

/// Declares the same items twice: with `&` for `Ref` in `shared`, and with `&mut` in `mutable`.
macro_rules! for_both_borrows {
    ($($items:tt)+) => {
        pub mod shared {
            type Ref<'a, T> = &'a T;
            $($items)+
        }

        pub mod mutable {
            type Ref<'a, T> = &'a mut T;
            $($items)+
        }
    };
}

for_both_borrows! {
    use std::sync::Arc;

    use super::NameOf;
    use crate::ListSlot::*;
    use crate::damage::{Align, DEFAULT_PROFILE, Damageable, Multiplier, Profile, Reaction, Root};
    use crate::machine::{Machine, Note, Part, State, Transition};
    use crate::sequence::{Sequence, Trigger};
    use crate::watcher::{Checklist, Entry, Settings, Watcher};
    use crate::zone::{Zone, ZoneType};
    use crate::{Identity, Inner, List, ListSlot, Named, Operand, Target, Variable};

    pub enum Content<'a> {
        Id(Ref<'a, Identity>),
        List(ListSlot, Ref<'a, List>),
        Number(Ref<'a, Operand>),
        Target(Ref<'a, Target>),
        /// The machine that a state uses, and its arguments.
        Use(Ref<'a, String>, Ref<'a, Named<Operand>>),
        Parameters(Ref<'a, Named<Variable>>),
        Name(NameOf, Ref<'a, String>),
        /// A named part starts. The steps are the field that holds it, and its name.
        Part,
        /// The visit does not go into these, as they are shared with other copies of the project.
        States(Ref<'a, Named<Arc<State>>>),
    }

    /// Gets each content with its holder, and with the fields that lead to it from there.
    pub type Visitor<'v, 'a> = dyn FnMut(&Inner, &[&str], Content<'a>) + 'v;

    /// An asset, or a part of one.
    pub trait Visit {
        /// `name` is the part's name or path, and empty for an asset.
        fn visit<'a>(self: Ref<'a, Self>, name: &str, f: &mut Visitor<'_, 'a>);
    }

    /// Starts the visit of a holder, and returns its place.
    fn holder<'a>(name: &str, id: Ref<'a, Identity>, f: &mut Visitor<'_, 'a>) -> Inner {
        let at = Inner::state(name, id.0);
        f(&at, &[], Content::Id(id));
        at
    }

    fn lists<'a, const N: usize>(
        at: &Inner,
        lists: [(ListSlot, Ref<'a, List>); N],
        f: &mut Visitor<'_, 'a>,
    ) {
        lists.into_iter().for_each(|(slot, list)| f(at, &[], Content::List(slot, list)));
    }

    fn parts<'a>(
        at: &Inner,
        field: &str,
        parts: Ref<'a, Named<impl Visit>>,
        f: &mut Visitor<'_, 'a>,
    ) {
        for (name, part) in parts {
            f(at, &[field, name], Content::Part);
            part.visit(name, f);
        }
    }

    fn visit_notes<'a>(at: &Inner, notes: Ref<'a, [Note]>, f: &mut Visitor<'_, 'a>) {
        for Note { identity, text: _, position: _ } in notes {
            f(at, &[], Content::Id(identity));
        }
    }

    impl Visit for Machine {
        fn visit<'a>(self: Ref<'a, Self>, name: &str, f: &mut Visitor<'_, 'a>) {
            let Self { parameters, top } = self;
            f(&Inner::state(name, top.id()), &["parameters"], Content::Parameters(parameters));
            top.visit(name, f);
        }
    }

    impl Visit for State {
        fn visit<'a>(self: Ref<'a, Self>, path: &str, f: &mut Visitor<'_, 'a>) {
            let Self {
                identity, can_enter, can_exit, on_enter, on_exit, actions, entry, transitions,
                states, notes, uses, with, parallel: _, expanded: _, color: _,
                bookmark: _, position: _, note: _, initial: _, history: _,
                is_final: _, together: _, repeat: _, markers: _,
            } = self;
            let at = &holder(path, identity, f);
            if !uses.is_empty() || !with.is_empty() {
                f(at, &["uses"], Content::Use(uses, with));
            }
            lists(at, [(CanEnter, can_enter), (CanExit, can_exit)], f);
            lists(at, [(OnEnter, on_enter), (OnExit, on_exit), (Actions, actions)], f);
            let entry = (0..).map(Part::Entry).zip(entry);
            for (part, transition) in entry.chain((0..).map(Part::Transition).zip(transitions)) {
                let Transition {
                    identity, to, when, actions, check: _, combine: _, reenter: _, active: _,
                } = transition;
                let at = &Inner::transition(path, part, identity.0);
                f(at, &[], Content::Id(identity));
                f(at, &[], Content::Name(NameOf::State, to));
                lists(at, [(When, when), (Actions, actions)], f);
            }
            visit_notes(at, notes, f);
            f(at, &[], Content::States(states));
        }
    }

    impl Visit for Sequence {
        fn visit<'a>(self: Ref<'a, Self>, name: &str, f: &mut Visitor<'_, 'a>) {
            let Self {
                identity, enable, disable, clean_up, triggers, notes, repeat: _, markers: _,
            } = self;
            let at = &holder(name, identity, f);
            lists(at, [(Enable, enable), (Disable, disable), (CleanUp, clean_up)], f);
            parts(at, "triggers", triggers, f);
            visit_notes(at, notes, f);
        }
    }

    impl Visit for Trigger {
        fn visit<'a>(self: Ref<'a, Self>, name: &str, f: &mut Visitor<'_, 'a>) {
            let Self {
                identity, after, start, events, end, position: _, repeat: _, awaits: _,
                optional: _,
            } = self;
            let at = &holder(name, identity, f);
            for earlier in after {
                f(at, &["after"], Content::Name(NameOf::Trigger, earlier));
            }
            lists(at, [(Start, start), (Events, events), (End, end)], f);
        }
    }

    impl Visit for Watcher {
        fn visit<'a>(self: Ref<'a, Self>, name: &str, f: &mut Visitor<'_, 'a>) {
            let Self { settings, entry } = self;
            visit_settings(&Inner::state(name, entry.id()), settings, f);
            entry.visit(name, f);
        }
    }

    impl Visit for Checklist {
        fn visit<'a>(self: Ref<'a, Self>, name: &str, f: &mut Visitor<'_, 'a>) {
            let Self { identity, settings, entries, once: _ } = self;
            let at = &holder(name, identity, f);
            visit_settings(at, settings, f);
            parts(at, "entries", entries, f);
        }
    }

    fn visit_settings<'a>(at: &Inner, settings: Ref<'a, Settings>, f: &mut Visitor<'_, 'a>) {
        let Settings { target, repeat, on_enable: _, on_disable: _, debug: _ } = settings;
        f(at, &[], Content::Target(target));
        if let Some(seconds) = repeat {
            f(at, &["repeat"], Content::Number(seconds));
        }
    }

    impl Visit for Entry {
        fn visit<'a>(self: Ref<'a, Self>, name: &str, f: &mut Visitor<'_, 'a>) {
            let Self { identity, when, then, otherwise } = self;
            let at = &holder(name, identity, f);
            lists(at, [(When, when), (Then, then), (Else, otherwise)], f);
        }
    }

    impl Visit for Zone {
        fn visit<'a>(self: Ref<'a, Self>, name: &str, f: &mut Visitor<'_, 'a>) {
            let Self {
                identity, id, tags, layers, disable_delay, limit, weight, angle, does, conditions,
                on_enter, on_exit, on_active, on_failed, enter_reaction, exit_reaction,
                activation_reaction, automatic: _, disable_after_use: _, reset_on_active: _,
                debug: _, double_side: _, flip: _, bone_only: _, bone: _,
            } = self;
            let at = &holder(name, identity, f);
            f(at, &["id"], Content::Name(NameOf::Set("Zone"), id));
            for tag in tags {
                f(at, &["tags"], Content::Name(NameOf::Set("Tag"), tag));
            }
            for layer in layers {
                f(at, &["layers"], Content::Name(NameOf::Set("Layer"), layer));
            }
            f(at, &["disable_delay"], Content::Number(disable_delay));
            f(at, &["limit"], Content::Number(limit));
            f(at, &["weight"], Content::Number(weight));
            f(at, &["angle"], Content::Number(angle));
            visit_zone_type(does, &mut |field, content| f(at, &["does", field], content));
            lists(at, [
                (Conditions, conditions), (OnEnter, on_enter), (OnExit, on_exit),
                (OnActive, on_active), (OnFailed, on_failed), (EnterReaction, enter_reaction),
                (ExitReaction, exit_reaction), (ActivationReaction, activation_reaction),
            ], f);
        }
    }

    fn visit_zone_type<'a>(does: Ref<'a, ZoneType>, f: &mut dyn FnMut(&str, Content<'a>)) {
        match does {
            ZoneType::Mode { mode, ability, time, power, status: _, prepare: _, force: _ } => {
                f("mode", Content::Name(NameOf::Set("Mode"), mode));
                f("ability", Content::Number(ability));
                f("time", Content::Number(time));
                f("power", Content::Number(power));
            }
            ZoneType::State { state, status, on_enter: _, on_exit: _ } => {
                f("state", Content::Name(NameOf::Set("State"), state));
                f("status", Content::Number(status));
            }
            ZoneType::Stance { stance, on_enter: _, on_exit: _, set_default: _ } => {
                f("stance", Content::Name(NameOf::Set("Stance"), stance));
            }
            ZoneType::Force {
                force, enter_acceleration, exit_drag, limit, air_control: _, grounded: _,
            } => {
                f("force", Content::Number(force));
                f("enter_acceleration", Content::Number(enter_acceleration));
                f("exit_drag", Content::Number(exit_drag));
                f("limit", Content::Number(limit));
            }
            ZoneType::ReactionsOnly => {}
        }
    }

    impl Visit for Damageable {
        fn visit<'a>(self: Ref<'a, Self>, name: &str, f: &mut Visitor<'_, 'a>) {
            let Self {
                identity, root, stats, align, default, profiles, on_received, on_damager,
                on_critical, on_element, on_stat_empty, on_ignored, on_missed, enabled: _,
            } = self;
            let Align { time, offset, only_when_still: _, curve: _ } = align;
            let at = &holder(name, identity, f);
            match root {
                Root::Object(object) => f(at, &["root"], Content::Name(NameOf::Object, object)),
                Root::None | Root::Above => {}
            }
            f(at, &["stats"], Content::Target(stats));
            f(at, &["align", "time"], Content::Number(time));
            f(at, &["align", "offset"], Content::Number(offset));
            default.visit(DEFAULT_PROFILE, f);
            parts(at, "profiles", profiles, f);
            lists(at, [
                (OnReceived, on_received), (OnDamager, on_damager), (OnCritical, on_critical),
                (OnElement, on_element), (OnStatEmpty, on_stat_empty), (OnIgnored, on_ignored),
                (OnMissed, on_missed),
            ], f);
        }
    }

    impl Visit for Profile {
        fn visit<'a>(self: Ref<'a, Self>, name: &str, f: &mut Visitor<'_, 'a>) {
            let Self {
                identity, surface, can_receive, damage_reaction, critical_reaction,
                damager_reaction, on_enter, on_exit, multipliers, aligns: _,
                ignores_custom_reaction: _,
            } = self;
            let at = &holder(name, identity, f);
            f(at, &["surface"], Content::Name(NameOf::Set("Surface"), surface));
            lists(at, [
                (CanReceive, can_receive), (DamageReaction, damage_reaction),
                (CriticalReaction, critical_reaction), (DamagerReaction, damager_reaction),
                (OnEnter, on_enter), (OnExit, on_exit),
            ], f);
            for (index, (own_name, multiplier)) in (0..).zip(multipliers) {
                f(at, &["multipliers", own_name], Content::Part);
                let Multiplier { identity, element, value, when, all_parts: _ } = multiplier;
                let at = &Inner::multiplier(name, index, own_name, identity.0);
                f(at, &[], Content::Id(identity));
                f(at, &["element"], Content::Name(NameOf::Set("Element"), element));
                f(at, &["value"], Content::Number(value));
                lists(at, [(When, when)], f);
            }
        }
    }

    impl Visit for Reaction {
        fn visit<'a>(self: Ref<'a, Self>, name: &str, f: &mut Visitor<'_, 'a>) {
            let Self { identity, actions } = self;
            let at = &holder(name, identity, f);
            lists(at, [(ListSlot::Reaction, actions)], f);
        }
    }
}
