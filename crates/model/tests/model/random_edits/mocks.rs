//! Edits of scenes, templates and scenarios.

use std::sync::Arc;

use gatewright_catalog::Catalog;
use gatewright_model::scenario::{
    Callee, DamageMethod, EventKind, HitStep, Method, Step, TriggerStage, ZoneMethod,
};
use gatewright_model::{MockComponent, MockObject, Project, Scene, Sort};

use super::{Dice, Edit, edit};

fn in_scene(label: &str, change: fn(&mut Scene, &str, &Catalog, &Dice) -> Option<()>) -> Edit {
    edit(label, move |project, catalog, dice| {
        let scenes = project.scenes.values_mut().filter(|it| !it.objects.is_empty());
        let scene = Arc::make_mut(dice.pick(scenes)?);
        change(scene, &dice.key(&scene.objects)?, catalog, dice)
    })
}

/// Gives it a component with values, and something to run.
fn equip(mock: &mut MockObject, project: &Project, catalog: &Catalog, dice: &Dice) -> Option<()> {
    let (name, declared) = dice.pick(catalog.components())?;
    let mut component = MockComponent::new(declared);
    if let Some((property, field)) = dice.pick(&declared.properties) {
        component.values.insert(property.clone(), dice.literal(&field.value_type));
    }
    if let Some((table, declared)) = dice.pick(&declared.tables) {
        let cell = dice.pick(&declared.columns);
        let cell = cell.map(|(column, field)| (column.clone(), dice.literal(&field.value_type)));
        component.entry(table, &dice.text()).extend(cell);
    }
    mock.components.insert(name.clone(), component);
    for sort in dice.some(Sort::ALL) {
        dice.pick(project.names_of(sort))
            .into_iter()
            .for_each(|it| mock.start_running(sort, it.clone()));
    }
    mock.variables.insert(dice.name_in(&project.object_variables), dice.any_literal());
    let arguments = mock.arguments.entry(dice.name_in(&project.machines)).or_default();
    arguments.insert(dice.text(), dice.any_literal());
    (mock.scale, mock.target) = (dice.vector(), dice.object(project));
    Some(())
}

/// One of each sort.
fn steps(project: &Project, dice: &Dice) -> [Step; 26] {
    let (on, text, value) = (|| dice.object(project), || dice.text(), || dice.any_literal());
    let (variable, machine) =
        (|| dice.name_in(&project.variables), || dice.name_in(&project.machines));
    let (sequence, checklist) =
        (|| dice.name_in(&project.sequences), || dice.name_in(&project.checklists));
    let callee = dice
        .one_of([Callee::Watcher(dice.name_in(&project.watchers)), Callee::Checklist(checklist())]);
    let (payload, event) = (|| dice.flag().then(value), || dice.one_of(EventKind::ALL));
    let (method, stat) =
        (dice.one_of([Method::Evaluate, Method::SetTarget]), || "Stats.value".to_owned());
    let hit = HitStep {
        part: on(),
        attacker: on(),
        amount: dice.float(),
        pure: dice.flag(),
        ..HitStep::default()
    };
    [
        Step::Set(variable(), value()),
        Step::Move(on(), dice.vector()),
        Step::Turn(on(), dice.float()),
        Step::SetProperty(on(), stat(), vec!["Health".into()], value()),
        Step::Signal(text()),
        Step::Send { name: text(), to: on(), from: on(), payload: payload() },
        Step::Remove(on()),
        Step::Call { on: on(), callee, method, entry: text(), target: on(), payload: payload() },
        Step::Hit(hit),
        Step::CallZone { on: on(), method: ZoneMethod::Activate, visitor: on() },
        Step::CallDamageable { on: on(), method: DamageMethod::SetProfile, profile: text() },
        Step::ExpectState(on(), machine(), text()),
        Step::ExpectNotState(on(), machine(), text()),
        Step::ExpectStage(on(), sequence(), text(), TriggerStage::Satisfied),
        Step::ExpectRunning(on(), sequence(), dice.flag()),
        Step::ExpectEntry(on(), checklist(), text()),
        Step::ExpectProfile(on(), text()),
        Step::ExpectInside(on(), on(), dice.flag()),
        Step::ExpectUsing(on(), on(), dice.flag()),
        Step::ExpectVariable(variable(), value()),
        Step::ExpectProperty(on(), stat(), vec!["Health".into()], value()),
        Step::ExpectList(on(), dice.name_in(&project.lists), dice.flag()),
        Step::ExpectEvent(on(), event(), text()),
        dice.one_of([
            Step::ExpectEventBy(dice.count(), on(), event(), text()),
            Step::ExpectOrder(vec![(on(), event(), text()).into(), (on(), event(), text()).into()]),
            Step::ExpectAlways(dice.count(), dice.name_in(&project.lists), on()),
            Step::ExpectNever(dice.count(), dice.name_in(&project.lists), on()),
        ]),
        dice.one_of([
            Step::ExpectVariableNear(variable(), value(), dice.float()),
            Step::ExpectVariableOfNear(on(), variable(), value(), dice.float()),
            Step::ExpectPropertyNear(on(), stat(), vec!["Health".into()], value(), dice.float()),
        ]),
        dice.one_of([
            Step::ExpectNoEvent(on(), event(), text()),
            Step::ExpectCount(on(), event(), text(), dice.count()),
        ]),
    ]
}

pub fn edits() -> Vec<Edit> {
    object_edits().into_iter().chain(scenario_edits()).collect()
}

fn object_edits() -> Vec<Edit> {
    vec![
        edit("Add objects", |project, _, dice| {
            let scene = Arc::make_mut(dice.pick(project.scenes.values_mut())?);
            (0..2).for_each(|_| drop(scene.add_object(&dice.text())));
            Some(())
        }),
        in_scene("Move an object", |it, name, _, dice| it.move_object(name, dice.vector()).ok()),
        in_scene("Turn an object", |it, name, _, dice| it.turn_object(name, dice.vector()).ok()),
        in_scene("Set a parent", |it, name, _, dice| {
            it.set_parent(name, &dice.key(&it.objects)?).ok()
        }),
        in_scene("Duplicate an object", |it, name, catalog, _| {
            it.duplicate_object(name, catalog).ok().map(drop)
        }),
        in_scene("Remove an object from a scene", |it, name, _, _| {
            it.remove_object(name);
            Some(())
        }),
        edit("Equip an object", |project, catalog, dice| {
            let before = project.clone();
            let scene = Arc::make_mut(dice.pick(project.scenes.values_mut())?);
            equip(dice.pick(scene.objects.values_mut())?, &before, catalog, dice)
        }),
        edit("Equip a template", |project, catalog, dice| {
            let before = project.clone();
            equip(dice.pick(project.templates.values_mut())?, &before, catalog, dice)
        }),
    ]
}

fn scenario_edits() -> Vec<Edit> {
    vec![
        edit("Set up a scenario", |project, _, dice| {
            let it = Arc::make_mut(dice.pick(project.scenarios.values_mut())?);
            (it.scene, it.seed) =
                (dice.name_in(&project.scenes), u64::MAX - u64::from(dice.count()));
            (it.ticks_per_second, it.ticks) = (dice.count(), dice.count());
            Some(())
        }),
        edit("Add steps", |project, _, dice| {
            let mut steps = steps(project, dice);
            dice.shuffle(&mut steps);
            let it = Arc::make_mut(dice.pick(project.scenarios.values_mut())?);
            it.steps.extend(steps.into_iter().take(12).map(|step| (dice.count(), step)));
            Some(())
        }),
        edit("Remove a step", |project, _, dice| {
            let scenarios = project.scenarios.values_mut().filter(|it| !it.steps.is_empty());
            let it = Arc::make_mut(dice.pick(scenarios)?);
            dice.pick(0..it.steps.len()).map(|index| drop(it.steps.remove(index)))
        }),
    ]
}
