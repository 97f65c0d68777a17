//! A controller as a project: a machine for each layer, and a scene with an object that runs them.

mod checks;
mod clips;
mod layer;
mod level;
mod losses;
mod names;
mod places;
mod routes;
mod variables;

use std::collections::HashSet;
use std::sync::Arc;

use gatewright_catalog::Literal;
use gatewright_catalog::file::FileError;
use gatewright_model::{MockObject, Project, Scene};
use names::{Names, fit};
use variables::Variables;

use crate::controller::{Controller, Layer, Node};
use crate::{Import, Note, Report, Topic};

const SCENE: &str = "Preview";
const OBJECT: &str = "Animator";

pub(crate) fn project(controller: &Controller) -> Result<Import, FileError> {
    let (mut project, mut variables) = (Project::default(), Variables::of(controller));
    let (mut names, mut notes) = (Names::default(), Vec::new());
    let wanted: Vec<_> = controller.layers.iter().map(|it| it.name.as_str()).collect();
    for (layer, name) in controller.layers.iter().zip(names.give_all(&wanted, fit)) {
        if name != layer.name {
            let text = format!("In Unity the layer is \"{}\".", layer.name);
            notes.push(Note {
                topic: Topic::Renamed,
                machine: name.clone(),
                state: String::new(),
                text,
            });
        }
        let machine = layer::machine(layer, &name, &mut variables, &mut notes)?;
        project.machines.insert(name, Arc::new(machine));
    }
    project
        .machines
        .extend(variables.trigger_clearer().map(|it| (names.give("Triggers"), Arc::new(it))));
    if controller.layers.iter().flat_map(Layer::transitions).any(|it| it.exit_time.is_some()) {
        project.own = Arc::new(clips::pack()?);
    }
    project.name = fit(&controller.name);
    project.allow_unused = read_by_playback(controller, &variables);
    let scene = scene(&project);
    project.scenes.insert(SCENE.to_owned(), Arc::new(scene));
    project.object_variables = variables.declared;

    let general = controller.remarks.iter().cloned().chain(variables.remarks);
    notes.extend(general.map(|(topic, text)| Note {
        topic,
        machine: String::new(),
        state: String::new(),
        text,
    }));
    notes.sort_by_key(|note| note.topic);
    Ok(Import { project, report: Report { counts: controller.counts, notes } })
}

fn scene(project: &Project) -> Scene {
    let object = MockObject {
        machines: project.machines.keys().cloned().collect(),
        ..MockObject::default()
    };
    Scene { objects: [(OBJECT, object)].into_iter().collect(), ..Scene::default() }
}

/// The variables that no condition tests, but that Unity has a use for.
fn read_by_playback(controller: &Controller, variables: &Variables) -> Vec<String> {
    let conditions =
        controller.layers.iter().flat_map(Layer::transitions).flat_map(|it| &it.conditions);
    let mut seen: HashSet<_> = conditions.map(|it| &it.parameter).collect();
    let playbacks = controller.layers.iter().flat_map(|it| &it.nodes).filter_map(Node::playback);
    let read = playbacks.clone().flat_map(|it| it.reads.names.iter().chain(&it.multiplier));
    // A blend tree that could not be read may blend over any float.
    let has_unread_tree = playbacks.clone().any(|it| it.reads.is_incomplete);
    let floats =
        controller.parameters.iter().filter(|it| matches!(it.first_value, Literal::Float(_)));
    let read = read.chain(floats.filter(|_| has_unread_tree).map(|it| &it.name));
    read.filter(|it| seen.insert(it)).filter_map(|it| variables.named(it).cloned()).collect()
}
