//! Edits of machines and sequences.

use gatewright_model::edit::{Clipping, Origin, Shift};
use gatewright_model::machine::{Color, Combine, Machine, Note, Repeat, State, Timing, Transition};
use gatewright_model::sequence::{Awaited, Sequence};
use gatewright_model::{PartId, Project};

use super::{Dice, Edit, edit};

fn in_machine(label: &str, change: fn(&mut Machine, &Dice) -> Option<()>) -> Edit {
    edit(label, move |project, _, dice| {
        change(project.machine_mut(&dice.key(&project.machines)?).ok()?, dice)
    })
}

fn in_sequence(label: &str, change: fn(&mut Sequence, &Dice) -> Option<()>) -> Edit {
    edit(label, move |project, _, dice| {
        change(project.sequence_mut(&dice.key(&project.sequences)?).ok()?, dice)
    })
}

fn path(machine: &Machine, dice: &Dice) -> Option<String> {
    dice.pick(machine.paths())
}

/// A state's path, or the top level's.
fn level(machine: &Machine, dice: &Dice) -> String {
    path(machine, dice).filter(|_| dice.flag()).unwrap_or_default()
}

fn transition(machine: &Machine, dice: &Dice) -> Option<PartId> {
    dice.pick(machine.levels().flat_map(|(_, it)| it.all_transitions().map(|(_, it)| it.id())))
}

/// A machine's name, and the path of one of its states.
fn state(project: &Project, dice: &Dice) -> Option<(String, String)> {
    let machine = dice.key(&project.machines)?;
    path(&project.machines[&machine], dice).map(|path| (machine, path))
}

fn set_up_state(it: &mut State, dice: &Dice) {
    (it.position, it.note) = (Some(dice.point()), dice.text());
    (it.history, it.is_final, it.together) = (dice.flag(), dice.flag(), dice.flag());
    it.set_parallel(dice.below(4) == 0);
    it.expanded = dice.one_of([None, Some(true), Some(false)]);
    it.color = dice.one_of([None, Some(Color::Red), Some(Color::Teal)]);
    it.repeat = dice.one_of([Repeat::Once, Repeat::Times(dice.count()), Repeat::Forever]);
}

fn set_up_transition(it: &mut Transition, dice: &Dice) {
    it.check = dice.one_of([
        Timing::Continuous,
        Timing::OnStateFinished,
        Timing::OnStateFailed,
        Timing::OnIterationComplete,
    ]);
    it.combine = dice.one_of([Combine::InOrder, Combine::All, Combine::Any]);
    (it.reenter, it.active) = (dice.flag(), dice.flag());
}

fn through_text(clipping: &Clipping) -> Clipping {
    Clipping::from_ron(&clipping.to_ron()).expect("a clipping reads back")
}

pub fn edits() -> Vec<Edit> {
    machine_edits().into_iter().chain(sequence_edits()).collect()
}

fn machine_edits() -> Vec<Edit> {
    vec![
        in_machine("Add states", |it, dice| {
            let level = level(it, dice);
            it.add_state(&level, &dice.text(), Some(dice.point())).ok()?;
            it.add_state(&level, &dice.text(), None).ok().map(drop)
        }),
        in_machine("Set up a state", |it, dice| {
            it.state_mut(&path(it, dice)?).ok().map(|state| set_up_state(state, dice))
        }),
        in_machine("Make initial", |it, dice| it.make_initial(&path(it, dice)?).ok()),
        in_machine("Add transitions", |it, dice| {
            let from = Origin::State(level(it, dice));
            it.connect(&from, &path(it, dice)?).ok()?;
            it.connect(&from, &path(it, dice)?).ok().map(drop)
        }),
        in_machine("Add an entry route", |it, dice| {
            it.connect(&Origin::Entry(level(it, dice)), &path(it, dice)?).ok().map(drop)
        }),
        in_machine("Set up a transition", |it, dice| {
            it.transition_mut(transition(it, dice)?).ok().map(|it| set_up_transition(it, dice))
        }),
        in_machine("Retarget", |it, dice| {
            it.retarget(transition(it, dice)?, &path(it, dice)?).ok()
        }),
        in_machine("Shift a transition", |it, dice| {
            // A lone transition has nowhere to go, so this gives one a sibling first.
            let to = path(it, dice)?;
            let siblings = &mut it.state_mut(&to).ok()?.transitions;
            siblings.push(Transition::to(to));
            let id = dice.pick(siblings.iter().map(|it| it.id()))?;
            it.shift_transition(id, dice.one_of([Shift::Up, Shift::Down])).ok()
        }),
        in_machine("Remove a transition", |it, dice| {
            transition(it, dice).map(|id| it.remove(&[id]))
        }),
        in_machine("Add a note to a level", |it, dice| {
            let level = it.state_mut(&level(it, dice)).ok()?;
            level.notes.push(Note::new(dice.text() + "\nand more", dice.point()));
            Some(())
        }),
        in_machine("Remove a note", |it, dice| {
            let notes = it.levels().flat_map(|(_, level)| level.notes.iter().map(Note::id));
            dice.pick(notes).map(|id| it.remove(&[id]))
        }),
        in_machine("Move a marker", |it, dice| {
            it.state_mut(&level(it, dice)).ok()?.markers.insert(dice.word(), dice.point());
            Some(())
        }),
        edit("Use a machine", |project, _, dice| {
            let ((machine, path), used) = (state(project, dice)?, dice.key(&project.machines)?);
            let (parameter, argument) = (dice.text(), dice.amount(project));
            project.machine_mut(&used).ok()?.parameters.insert(parameter.clone(), dice.variable());
            let state = project.machine_mut(&machine).ok()?.state_mut(&path).ok()?;
            state.with.insert(parameter, argument);
            state.uses = used;
            Some(())
        }),
        edit("Move a state", |project, catalog, dice| {
            let (machine, path) = state(project, dice)?;
            let into = level(&project.machines[&machine], dice);
            project.move_state(&machine, &path, &into, catalog).ok().map(drop)
        }),
        edit("Nest states", |project, catalog, dice| {
            let (machine, path) = state(project, dice)?;
            project.nest_states(&machine, &[path], catalog).ok().map(drop)
        }),
        edit("Paste states", |project, catalog, dice| {
            let (from, path) = state(project, dice)?;
            let id = project.machines[&from].state(&path)?.id();
            let clipping = through_text(&project.copy_states(&from, &[id], catalog)?);
            let into = dice.key(&project.machines)?;
            let level = level(&project.machines[&into], dice);
            project.paste_states(&into, &level, dice.point(), clipping).ok().map(drop)
        }),
    ]
}

fn sequence_edits() -> Vec<Edit> {
    vec![
        in_sequence("Add triggers", |it, dice| {
            it.add_trigger(&dice.text(), Some(dice.point()));
            it.add_trigger(&dice.text(), None);
            Some(())
        }),
        in_sequence("Set up a trigger", |it, dice| {
            let trigger = dice.pick(it.triggers.values_mut())?;
            (trigger.position, trigger.repeat) = (Some(dice.point()), dice.flag());
            trigger.awaits = dice.one_of([Awaited::All, Awaited::Any, Awaited::AtLeast(2)]);
            trigger.optional = dice.flag();
            Some(())
        }),
        in_sequence("Set up a sequence", |it, dice| {
            it.repeat ^= true;
            it.notes.push(Note::new(dice.text(), dice.point()));
            it.markers.insert(dice.word(), dice.point());
            Some(())
        }),
        in_sequence("Wire", |it, dice| {
            it.wire(&dice.key(&it.triggers)?, &dice.key(&it.triggers)?).ok()
        }),
        in_sequence("Unwire", |it, dice| {
            let (later, trigger) =
                dice.pick(it.triggers.iter().filter(|it| !it.1.after.is_empty()))?;
            let (earlier, later) = (trigger.after[0].clone(), later.clone());
            it.unwire(&earlier, &later);
            Some(())
        }),
        edit("Paste triggers", |project, catalog, dice| {
            let from = dice.key(&project.sequences)?;
            let chosen = dice.some(project.sequences[&from].triggers.values().map(|it| it.id()));
            let clipping = through_text(&project.copy_triggers(&from, &chosen, catalog)?);
            let into = dice.key(&project.sequences)?;
            project.paste_triggers(&into, dice.point(), clipping).ok().map(drop)
        }),
    ]
}
