//! The effects that the mock scene carries out, and what stands in for those of the game.

use std::collections::HashMap;
use std::sync::Arc;

use gatewright_catalog::pack::Answer;
use gatewright_catalog::{Catalog, Sort};
use gatewright_runtime::export::{
    Action, Binding, Damageable, EffectUse, Entry, Expr, Sequence, State, Step, Transition, Zone,
};
use gatewright_runtime::{Export, Name, Program};

pub(crate) type MockProgram = Program<usize, MockEffect>;

/// Parts `show` or `flash` from its number and its kind, in the name that it is bound by.
const TAG: char = '#';

const CONCLUDE: &str = "";

/// A `kind` is the index of an action that the game carries out, among the catalog's actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MockEffect {
    Move,
    Turn,
    Align,
    Spawn,
    Remove,
    Show {
        kind: Option<usize>,
        id: Name,
    },
    Flash {
        kind: Option<usize>,
    },
    /// The start of an action that the game carries out. Its mock body follows.
    Announce {
        kind: usize,
    },
    /// The end of that mock body, which only a tape takes note of.
    Conclude,
}

pub(crate) fn bind(name: &str, catalog: &Catalog) -> Option<MockEffect> {
    let mut parts = name.splitn(3, TAG);
    let (stem, shown_by) = (parts.next()?, parts.nth(1));
    let kind = shown_by.and_then(|id| game_kind(id, catalog));
    Some(match stem {
        "move" => MockEffect::Move,
        "turn" => MockEffect::Turn,
        "align" => MockEffect::Align,
        "spawn" => MockEffect::Spawn,
        "remove" => MockEffect::Remove,
        "show" => MockEffect::Show { kind, id: Name::new(name) },
        "flash" => MockEffect::Flash { kind },
        CONCLUDE => MockEffect::Conclude,
        _ => MockEffect::Announce { kind: game_kind(name, catalog)? },
    })
}

fn game_kind(id: &str, catalog: &Catalog) -> Option<usize> {
    let mut kinds = catalog.kinds(Sort::Action);
    kinds.position(|kind| kind.id == id && matches!(kind.answer, Answer::Effect { .. }))
}

/// How mock bodies are put into an export.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bodies {
    Plain,
    /// So that a tape sees each of their ticks and their end: a wait is a marker without a text.
    Visible,
}

/// The export, with an announcement and a mock body in place of each effect of the game's.
pub(crate) fn with_mock_bodies(export: &Export, catalog: &Catalog, bodies: Bodies) -> Export {
    let mut export = export.clone();
    let mocker = || Mocker { catalog, bodies, target: Expr::World, counts: HashMap::new() };
    for machine in export.machines.iter_mut().map(Arc::make_mut) {
        let mut mocker = mocker();
        mocker.transitions(machine.entry.iter_mut().chain(&mut machine.any));
        mocker.states(&mut machine.states);
    }
    export.sequences.iter_mut().for_each(|it| mocker().sequence(Arc::make_mut(it)));
    export.watchers.iter_mut().for_each(|it| mocker().entry(&mut Arc::make_mut(it).entry));
    for checklist in export.checklists.iter_mut().map(Arc::make_mut) {
        checklist.entries.iter_mut().for_each(|entry| mocker().entry(entry));
    }
    export.zones.iter_mut().for_each(|it| mocker().zone(Arc::make_mut(it)));
    export.damageables.iter_mut().for_each(|it| mocker().damageable(Arc::make_mut(it)));
    export.reactions.iter_mut().for_each(|it| mocker().actions(&mut Arc::make_mut(it).actions));
    export
}

fn blank_marker(target: Expr, seconds: Expr) -> Step {
    let mut marker = EffectUse::new("show", target);
    let arguments = [("text", Expr::Text(String::new())), ("seconds", seconds)];
    marker.arguments = arguments.map(|(name, value)| Binding { name: name.into(), value }).into();
    marker.lasting = true;
    Step::Effect(marker)
}

/// Puts mock bodies into one asset.
struct Mocker<'a> {
    catalog: &'a Catalog,
    bodies: Bodies,
    /// That of the latest effect of the game's.
    target: Expr,
    /// How many markers each kind has had.
    counts: HashMap<String, usize>,
}

impl Mocker<'_> {
    fn states(&mut self, states: &mut [State]) {
        for state in states {
            for actions in [&mut state.on_enter, &mut state.on_exit, &mut state.actions] {
                self.actions(actions);
            }
            self.transitions(state.entry.iter_mut().chain(&mut state.transitions));
            self.states(&mut state.states);
        }
    }

    fn transitions<'t>(&mut self, transitions: impl Iterator<Item = &'t mut Transition>) {
        transitions.for_each(|transition| self.actions(&mut transition.actions));
    }

    fn sequence(&mut self, sequence: &mut Sequence) {
        sequence.triggers.iter_mut().for_each(|trigger| self.actions(&mut trigger.events));
        self.actions(&mut sequence.clean_up);
    }

    fn entry(&mut self, entry: &mut Entry) {
        self.actions(&mut entry.then);
        self.actions(&mut entry.otherwise);
    }

    fn zone(&mut self, it: &mut Zone) {
        let logic = [&mut it.prepare, &mut it.apply, &mut it.release];
        let marks = [&mut it.mark, &mut it.while_inside, &mut it.unmark];
        let events = [&mut it.on_enter, &mut it.on_exit, &mut it.on_active, &mut it.on_failed];
        let reactions =
            [&mut it.enter_reaction, &mut it.exit_reaction, &mut it.activation_reaction];
        let all = logic.into_iter().chain(marks).chain(events).chain(reactions);
        all.for_each(|actions| self.actions(actions));
    }

    fn damageable(&mut self, it: &mut Damageable) {
        let logic = [&mut it.modify, &mut it.align];
        let landed = [&mut it.on_received, &mut it.on_damager, &mut it.on_critical];
        let rest =
            [&mut it.on_element, &mut it.on_stat_empty, &mut it.on_ignored, &mut it.on_missed];
        let of_profiles = it.profiles.iter_mut().flat_map(|it| {
            let reactions =
                [&mut it.damage_reaction, &mut it.critical_reaction, &mut it.damager_reaction];
            reactions.into_iter().chain([&mut it.on_enter, &mut it.on_exit])
        });
        let all = logic.into_iter().chain(landed).chain(rest).chain(of_profiles);
        all.for_each(|actions| self.actions(actions));
    }

    fn actions(&mut self, actions: &mut [Action]) {
        actions.iter_mut().for_each(|action| self.step(&mut action.step, ""));
    }

    /// `kind` is the one whose mock body holds the step, or nothing.
    fn step(&mut self, step: &mut Step, kind: &str) {
        match step {
            Step::Effect(effect) if matches!(&*effect.name, "show" | "flash") => {
                // The runtime says only which effect it stops, so each marker becomes one of its own.
                let count = self.counts.entry(kind.to_owned()).or_default();
                *count += 1;
                effect.name = format!("{}{TAG}{count}{TAG}{kind}", effect.name);
            }
            Step::Effect(effect) if game_kind(&effect.name, self.catalog).is_some() => {
                if let Some(mut body) = self.catalog.mock_body(effect) {
                    self.target = effect.target.clone();
                    self.step(&mut body, &effect.name);
                    let mut announcement = effect.clone();
                    announcement.lasting = false;
                    let mut steps = vec![Step::Effect(announcement), body];
                    if self.bodies == Bodies::Visible {
                        steps.push(Step::Effect(EffectUse::new(CONCLUDE, Expr::World)));
                    }
                    *step = Step::Steps(steps);
                }
            }
            Step::Wait(seconds) if self.bodies == Bodies::Visible && !kind.is_empty() => {
                *step = blank_marker(self.target.clone(), seconds.clone());
                self.step(step, kind);
            }
            Step::Steps(steps) => steps.iter_mut().for_each(|step| self.step(step, kind)),
            Step::If(_, then, otherwise) => {
                self.step(then, kind);
                self.step(otherwise, kind);
            }
            Step::Each { step, .. } | Step::During { step, .. } => self.step(step, kind),
            Step::Group(_, actions) => self.actions(actions),
            _ => {}
        }
    }
}
