//! A transition's target, timing, conditions and actions, and the list of a state's transitions.

use egui::Ui;
use gatewright_compiler::transition_label;
use gatewright_model::edit::{Origin, Shift};
use gatewright_model::machine::{
    Combine, EXIT, Part, Repeat, Timing, Transition, entry_may_lead, split_path,
};
use gatewright_model::{ListRef, ListSlot};

use super::title_line;
use crate::editor::conditions::ListSection;
use crate::editor::icons;
use crate::editor::panels::part_problems;
use crate::editor::panels::verdicts::{self, VerdictLine};
use crate::editor::session::{Doc, OpenGraph, Session, View};
use crate::editor::theme::{self, ROW_HEIGHT, SMALL_GAP, colors};
use crate::editor::widgets::picker::{self, Choice, Menu};
use crate::editor::widgets::{
    Button, IconButton, Item, Strip, checkbox, checkbox_at, dropdown, hint, leaving_room, message,
    one_of, paint_text, property, stable,
};

pub(super) const REENTER_HELP: &str =
    "Lets it fire while its target is active already, which enters that again.";
pub(super) const TIMINGS: [(Timing, &str, &str); 4] = [
    (Timing::Continuous, "Continuous", "It is tried on every tick."),
    (
        Timing::OnStateFinished,
        "On state finished",
        "It is tried once the state's running actions have ended, or a parent's final child is active.",
    ),
    (
        Timing::OnStateFailed,
        "On state failed",
        "It is tried once the state's last running action has been refused.",
    ),
    (
        Timing::OnIterationComplete,
        "On iteration complete",
        "It is tried only on a tick on which the state's running actions complete a round.",
    ),
];
pub(super) const COMBINES: [(Combine, &str, &str); 3] = [
    (Combine::InOrder, "In order", "The rows fold from top to bottom by their own AND and OR."),
    (Combine::All, "All", "Every row has to pass."),
    (Combine::Any, "Any", "One row has to pass."),
];

pub(super) fn show(
    ui: &mut Ui,
    session: &mut Session,
    graph: &OpenGraph,
    source: &str,
    part: Part,
    transition: &Transition,
) {
    let view =
        TransitionView { graph, source, is_entry: matches!(part, Part::Entry(_)), transition };
    view.title(ui, &mut session.doc);
    view.target(ui, &mut session.doc);
    view.settings(ui, &mut session.doc);
    stable(ui, "haste", |ui| view.offer_to_wait(ui, &mut session.doc));
    part_problems(ui, &session.doc, &graph.asset(), transition.id());
    let verdicts = verdicts::of(session.run(), graph);
    if let Some(it) = verdicts.iter().find(|it| it.id == transition.id()) {
        message(ui, it.status, &it.words);
    }
    let list = |slot| ListRef::in_machine(&graph.name, transition.id(), slot);
    ui.separator();
    let conditions = ListSection::new(
        list(ListSlot::When),
        "Conditions",
        "The transition fires when these pass.",
    );
    ListSection {
        while_empty: "none, so it always passes",
        forced_join: transition.combine.join(),
        ..conditions
    }
    .show(ui, session);
    ui.separator();
    let help = "Instant actions, run after the exits and before the entries.";
    ListSection::new(list(ListSlot::Actions), "Actions", help).show(ui, session);
}

struct TransitionView<'a> {
    graph: &'a OpenGraph,
    source: &'a str,
    is_entry: bool,
    transition: &'a Transition,
}

impl TransitionView<'_> {
    fn set(&self, doc: &mut Doc, label: &str, change: impl FnOnce(&mut Transition)) {
        doc.set(
            label,
            |it| it.machine_mut(&self.graph.name)?.transition_mut(self.transition.id()),
            change,
        );
    }

    fn title(&self, ui: &mut Ui, doc: &mut Doc) {
        let source = match self.source {
            _ if self.is_entry => "Entry",
            "" => "Any State",
            path => path,
        };
        let mut strip = title_line(ui, icons::ARROW, "");
        let button = IconButton::new(icons::DELETE, "Delete the transition");
        if button.at(ui, strip.right(ROW_HEIGHT)).clicked() {
            let id = self.transition.id();
            doc.set(
                "Delete transition",
                |it| it.machine_mut(&self.graph.name),
                |it| it.remove(&[id]),
            );
        }
        let (id, is_on) = (ui.scope_id().with("active"), self.transition.active);
        let active = checkbox_at(ui, strip.right(ROW_HEIGHT), id, "Transition active", is_on);
        if active.on_hover_text("Active. A transition that is off is passed over.").clicked() {
            self.set(doc, "Switch transition", |it| it.active ^= true);
        }
        let title = format!("From {source}{}", if is_on { "" } else { " (Disabled)" });
        paint_text(ui, strip.0, &title, theme::strong(13.0), colors(ui).text);
    }

    fn target(&self, ui: &mut Ui, doc: &mut Doc) {
        let to = self.transition.to.as_str();
        let picked = property(ui, "To", "", |ui| {
            let is_missing = !self.graph.machine.has_target(to)
                && (to.is_empty() || doc.project().origin(&self.graph.name, to).is_none());
            let shown = if to.is_empty() { "Pick a state" } else { to };
            let button = dropdown(ui, "Leads to", shown, is_missing.then_some(colors(ui).error));
            picker::popup(&button, || targets(self.graph, self.is_entry.then_some(self.source), to))
        });
        if let Some(to) = picked {
            doc.edit("Retarget transition", |it, _| {
                it.machine_mut(&self.graph.name)?.retarget(self.transition.id(), &to)
            });
        }
    }

    /// A bare arrow leaves before its state has done anything, which is seldom meant.
    fn offer_to_wait(&self, ui: &mut Ui, doc: &mut Doc) {
        let Transition { check, when, .. } = self.transition;
        let state = self.graph.machine.state(self.source);
        let finishes = state.is_some_and(|it| {
            !it.uses.is_empty() || (!it.actions.rows.is_empty() && it.repeat != Repeat::Forever)
        });
        if finishes && !self.is_entry && *check == Timing::Continuous && when.rows.is_empty() {
            let name = split_path(self.source).1;
            hint(ui, &format!("Without conditions it fires at once, and cuts {name} short."));
            if ui.add(Button::filled("Wait until it has finished").icon(icons::HOLD)).clicked() {
                self.set(doc, "Set Check", |it| it.check = Timing::OnStateFinished);
            }
        }
    }

    fn settings(&self, ui: &mut Ui, doc: &mut Doc) {
        let Transition { check, combine, reenter, when, .. } = self.transition;
        if !self.is_entry
            && let Some(check) = property(ui, "Check", "On which ticks it is tried.", |ui| {
                one_of(ui, "When it is tried", *check, &TIMINGS)
            })
        {
            self.set(doc, "Set Check", |it| it.check = check);
        }
        if (when.rows.len() > 1 || *combine != Combine::InOrder)
            && let Some(combine) = property(ui, "Combine", "How its rows are combined.", |ui| {
                one_of(ui, "Combine", *combine, &COMBINES)
            })
        {
            self.set(doc, "Set Combine", |it| it.combine = combine);
        }
        if self.source.is_empty()
            && !self.is_entry
            && let Some(reenter) =
                property(ui, "Re-enter", REENTER_HELP, |ui| checkbox(ui, "Re-enter", *reenter))
        {
            self.set(doc, "Switch Re-enter", |it| it.reenter = reenter);
        }
    }
}

/// Every state and Exit, but for the state whose entry is meant.
pub(super) fn targets(graph: &OpenGraph, entry_of: Option<&str>, current: &str) -> Menu<String> {
    let paths = graph
        .machine
        .paths()
        .chain([EXIT.to_owned()])
        .filter(|path| entry_of.is_none_or(|it| entry_may_lead(it, path)));
    paths.map(|path| Choice::new(path.clone(), &path).current(path == current)).collect()
}

/// The transitions that leave the state at `path`, or those of its entry, in the order of priority.
pub(super) fn list(
    ui: &mut Ui,
    session: &mut Session,
    graph: &OpenGraph,
    path: &str,
    of_entry: bool,
) {
    let Some(state) = graph.machine.state(path) else { return };
    let (title, name, transitions, origin) = if of_entry {
        ("Entry transitions", "Add entry transition", &state.entry, Origin::Entry(path.to_owned()))
    } else {
        ("Transitions", "Add transition", &state.transitions, Origin::State(path.to_owned()))
    };
    let mut strip = Strip::allocate(ui);
    let button = IconButton::new(icons::ADD, name).at(ui, strip.right(ROW_HEIGHT));
    paint_text(ui, strip.0, title, theme::strong(12.0), colors(ui).text);
    if let Some(to) = picker::popup(&button, || targets(graph, of_entry.then_some(path), "")) {
        let added =
            session.doc.edit(name, |it, _| it.machine_mut(&graph.name)?.connect(&origin, &to));
        if let Some((id, edited)) = added.zip(OpenGraph::of(&session.doc.project(), &session.view))
        {
            edited.show_part(&mut session.view, id);
        }
    }
    let verdicts = verdicts::of(session.run(), graph);
    stable(ui, title, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, transition) in transitions.iter().enumerate() {
            let verdict = verdicts.iter().find(|it| it.id == transition.id());
            let place = (index, transitions.len());
            stable(ui, transition.id(), |ui| {
                ui.horizontal(|ui| {
                    line(ui, &mut session.doc, &mut session.view, graph, transition, place, verdict)
                })
            });
        }
        if transitions.len() > 1 {
            ui.add_space(SMALL_GAP);
            hint(ui, "The first that passes fires.");
        }
    });
}

fn line(
    ui: &mut Ui,
    doc: &mut Doc,
    view: &mut View,
    graph: &OpenGraph,
    transition: &Transition,
    (index, count): (usize, usize),
    verdict: Option<&VerdictLine>,
) {
    ui.spacing_mut().item_spacing.x = 0.0;
    let (number, detail) = (index + 1, transition_label(transition, &doc.catalog()));
    let (text, name) = (
        format!("{number}  {}", transition.to),
        format!("Transition {number} to {}", transition.to),
    );
    let item = Item {
        name: Some(&name),
        detail: &detail,
        text_color: (!transition.active).then_some(colors(ui).faint),
        icon_color: verdict.map(|it| it.status.color(ui)),
        ..Item::new(verdict.map_or(icons::ARROW, |it| it.status.icon()), &text)
    };
    if leaving_room(ui, if count > 1 { 2.0 * ROW_HEIGHT } else { 0.0 }, |ui| item.show(ui))
        .clicked()
    {
        graph.show_part(view, transition.id());
    }
    let shifts = [
        (Shift::Up, icons::UP, "earlier", index > 0),
        (Shift::Down, icons::DOWN, "later", number < count),
    ];
    for (shift, icon, word, has_room) in shifts.into_iter().filter(|_| count > 1) {
        let name = format!("Try transition {number} {word}");
        if ui.add_enabled(has_room, IconButton::new(icon, &name)).clicked() {
            doc.edit("Change priority", |it, _| {
                it.machine_mut(&graph.name)?.shift_transition(transition.id(), shift)
            });
        }
    }
}
