//! The effects that the mock scene carries out, and what stands in for those of the game.

use gatewright_catalog::pack::Answer;
use gatewright_catalog::{Catalog, RowSort};
use gatewright_model::scenario::DETAIL;
use gatewright_runtime::export::{Action, EffectUse, Expr, ListedMut, Step};
use gatewright_runtime::{Export, Logic, Program, Value};

pub(crate) type MockProgram = Program<usize, MockEffect>;
pub(crate) type MockLogic = Logic<usize, MockEffect>;

/// Parts `show` or `flash` from its kind, in the name that it is bound by.
const TAG: char = '#';

/// A `kind` is the index of an action that the game carries out, among the catalog's actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MockEffect {
    Move,
    Turn,
    Align,
    Spawn,
    Remove,
    Show {
        kind: Option<usize>,
    },
    Flash {
        kind: Option<usize>,
    },
    /// The start of an action that the game carries out. Its mock body follows.
    Announce {
        kind: usize,
    },
    /// Follows a mock body that takes time. As an effect it hands no time on, just like the game's.
    End,
    /// The effect at this index of a recorded program. The recording has its answers.
    Recorded(usize),
}

/// The name of an effect, without the kind that shows it.
pub(crate) fn stem(name: &str) -> &str {
    name.split_once(TAG).map_or(name, |(stem, _)| stem)
}

/// Whether the mock scene carries it out itself, and so does not announce it.
pub(crate) fn is_built_in(name: &str) -> bool {
    built_in(stem(name), None).is_some()
}

/// The name of the event with which an effect of the game's starts.
pub(crate) fn announcement(kind: &str, arguments: &[Value]) -> String {
    match arguments.iter().find(|it| matches!(it, Value::Text(_))) {
        Some(Value::Text(text)) if !text.is_empty() => format!("{kind}{DETAIL}{text}"),
        _ => kind.to_owned(),
    }
}

pub(crate) fn bind(name: &str, catalog: &Catalog) -> Option<MockEffect> {
    let (stem, shown_by) = name.split_once(TAG).unwrap_or((name, ""));
    let announced = || Some(MockEffect::Announce { kind: game_kind(name, catalog)? });
    built_in(stem, game_kind(shown_by, catalog)).or_else(announced)
}

fn built_in(stem: &str, kind: Option<usize>) -> Option<MockEffect> {
    Some(match stem {
        "move" => MockEffect::Move,
        "turn" => MockEffect::Turn,
        "align" => MockEffect::Align,
        "spawn" => MockEffect::Spawn,
        "remove" => MockEffect::Remove,
        "end" => MockEffect::End,
        "show" => MockEffect::Show { kind },
        "flash" => MockEffect::Flash { kind },
        _ => return None,
    })
}

fn game_kind(id: &str, catalog: &Catalog) -> Option<usize> {
    let mut kinds = catalog.kinds(RowSort::Action);
    kinds.position(|kind| kind.id == id && matches!(kind.answer, Answer::Effect { .. }))
}

/// The export, with an announcement and a mock body in place of each effect of the game's.
pub(crate) fn with_mock_bodies(export: &Export, catalog: &Catalog) -> Export {
    let mut export = export.clone();
    let mocker = Mocker { catalog };
    export.visit_lists_mut(&mut |_, _, list| {
        if let ListedMut::Actions(actions) = list {
            mocker.actions(actions);
        }
    });
    export
}

fn end_of_body() -> Step {
    let mut end = EffectUse::new("end", Expr::Owner);
    end.lasting = true;
    Step::Effect(end)
}

/// Puts mock bodies into assets.
struct Mocker<'a> {
    catalog: &'a Catalog,
}

impl Mocker<'_> {
    fn actions(&self, actions: &mut [Action]) {
        actions.iter_mut().for_each(|action| self.step(&mut action.step, ""));
    }

    /// `kind` is the one whose mock body holds the step, or nothing.
    fn step(&self, step: &mut Step, kind: &str) {
        match step {
            Step::Effect(effect) if matches!(&*effect.name, "show" | "flash") => {
                effect.name = format!("{}{TAG}{kind}", effect.name);
            }
            Step::Effect(effect) if game_kind(&effect.name, self.catalog).is_some() => {
                if let Some(mut body) = self.catalog.mock_body(effect) {
                    self.step(&mut body, &effect.name);
                    let mut announcement = effect.clone();
                    announcement.lasting = false;
                    let end = body.is_lasting().then(end_of_body);
                    let steps = [Step::Effect(announcement), body].into_iter().chain(end);
                    *step = Step::Steps(steps.collect());
                }
            }
            Step::Steps(steps) => steps.iter_mut().for_each(|step| self.step(step, kind)),
            Step::If(_, then, otherwise) => {
                self.step(then, kind);
                self.step(otherwise, kind);
            }
            Step::Each { step, .. } | Step::Let { step, .. } | Step::During { step, .. } => {
                self.step(step, kind)
            }
            Step::Group(_, actions) => self.actions(actions),
            _ => {}
        }
    }
}
