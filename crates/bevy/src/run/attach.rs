//! Tells the logic what the components say.

use bevy_ecs::prelude::*;

use super::{Acting, GameLogic, Observer, Waiting};
use crate::components::{Change, Changes};
use crate::values::object;
use crate::{ActiveStates, DrawId, FirstValues, Problem, Sort};

/// Applies the changes of components since the last call.
pub(super) fn follow_components(logic: &mut GameLogic, game: &mut Acting, observe: Observer) {
    for change in game.world.resource_mut::<Changes>().take() {
        // One that was removed and inserted again starts over.
        if let Change::Runs { entity, sort, names } = &change {
            let own = logic.instances_of(object(*entity)).filter(|it| it.sort == *sort);
            let returning =
                own.filter(|it| it.is_detached && names.iter().any(|own| own == it.name));
            for instance in returning.map(|it| it.id).collect::<Vec<_>>() {
                logic.stop(game, instance, observe);
                logic.detach(instance);
            }
        }
        apply(change, logic, game);
    }
}

/// Applies the changes of the entities that run nothing yet, as those that an effect has spawned.
pub(crate) fn populate(logic: &mut GameLogic, game: &mut Acting) {
    let is_new = |entity| logic.instances_of(object(entity)).next().is_none();
    let changes = game.world.resource_mut::<Changes>().take_new(is_new);
    changes.into_iter().for_each(|change| apply(change, logic, game));
}

fn apply(change: Change, logic: &mut GameLogic, game: &mut Acting) {
    match change {
        // The logic notices a despawn by itself, and stops things in its own order.
        _ if !game.world.entities().contains_spawned(change.entity()) => {}
        Change::DrawId(entity, DrawId(id)) => logic.set_draw_id(object(entity), id),
        Change::FirstValues(entity) => FirstValues::give(game.world, logic, entity),
        Change::States(entity) => {
            for instance in logic.instances_of(object(entity)) {
                ActiveStates::show(game.world, logic, instance);
            }
        }
        Change::Runs { entity, sort, names } => run_only(&names, (entity, sort), logic, game),
    }
}

fn run_only(
    names: &[String],
    (entity, sort): (Entity, Sort),
    logic: &mut GameLogic,
    game: &mut Acting,
) {
    let own = logic.instances_of(object(entity)).filter(|it| it.sort == sort);
    let dropped = own.filter(|it| !names.iter().any(|name| name == it.name));
    for instance in dropped.map(|it| it.id).collect::<Vec<_>>() {
        logic.detach(instance);
    }
    for name in names {
        if logic.attach(game, object(entity), sort, name).is_err() {
            game.world.resource_mut::<Waiting>().0.insert(entity);
            Problem::NotInExport { entity, sort, name: name.clone() }.report(game.world);
        }
    }
}
