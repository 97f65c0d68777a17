//! One thing that a designer could change, and doing so.

use std::sync::Arc;

use gatewright_catalog::{Catalog, Literal};
use gatewright_model::Scene;
use gatewright_runtime::Vector;

use super::Suggestion;
use crate::MockPayload;
use crate::host::MockHost;

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub knob: Knob,
    pub to: Literal,
}

/// What a change sets. Objects go by their names.
#[derive(Clone, Debug, PartialEq)]
pub enum Knob {
    Variable(String),
    /// An object, and one of its object variables.
    VariableOf(String, String),
    Property {
        object: String,
        path: String,
        keys: Vec<Literal>,
    },
    Position(String),
    Yaw(String),
    /// That of a named list, or else of the signal that is sent with it.
    Payload,
    /// The payload of a named list, as an object.
    ObjectPayload,
    /// Sends the signal of this name to the object that is asked about.
    Signal(String),
}

impl Change {
    /// Carries it out if it is about a mock. None if that is refused.
    pub(super) fn change_mocks(&self, host: &mut MockHost) -> Option<()> {
        let pose = |name: &str| {
            let (object, mock) = (host.find(name)?, host.scene.objects.get(name)?);
            Some((object, mock.position, mock.rotation))
        };
        match (&self.knob, &self.to) {
            (Knob::Position(name), Literal::Vector(to)) => {
                let (object, _, rotation) = pose(name)?;
                host.place(object, *to, rotation).ok()
            }
            (Knob::Yaw(name), Literal::Float(yaw)) => {
                let (object, position, rotation) = pose(name)?;
                host.place(object, position, Vector { y: *yaw, ..rotation }).ok()
            }
            (Knob::Property { object, path, keys }, value) => {
                let catalog = host.catalog.clone();
                host.store(host.find(object)?, catalog.member(path)?, keys, value.clone()).ok()
            }
            (Knob::VariableOf(object, name), value) => {
                Arc::make_mut(&mut host.scene)
                    .objects
                    .get_mut(object)?
                    .variables
                    .insert(name.clone(), value.clone());
                Some(())
            }
            _ => Some(()),
        }
    }

    pub(super) fn payload(&self) -> Option<MockPayload> {
        Some(match (&self.knob, &self.to) {
            (Knob::ObjectPayload, Literal::Text(name)) => MockPayload::Object(name.clone()),
            (Knob::Payload, Literal::Text(text)) => MockPayload::Text(text.clone()),
            (Knob::Payload, Literal::Bool(value)) => MockPayload::Bool(*value),
            (Knob::Payload, Literal::Int(value)) => MockPayload::Int(*value),
            (Knob::Payload, Literal::Float(value)) => MockPayload::Float(*value),
            _ => return None,
        })
    }
}

/// The names of the signals among the changes, each with its payload.
pub(super) fn signals(changes: &[Change]) -> impl Iterator<Item = (&str, Option<&Literal>)> {
    let payload = changes.iter().find(|it| it.knob == Knob::Payload).map(|it| &it.to);
    changes.iter().filter_map(move |change| match &change.knob {
        Knob::Signal(name) => Some((name.as_str(), payload)),
        _ => None,
    })
}

impl Suggestion {
    pub fn variables(&self) -> impl Iterator<Item = (&str, &Literal)> {
        self.changes.iter().filter_map(|change| match &change.knob {
            Knob::Variable(name) => Some((name.as_str(), &change.to)),
            _ => None,
        })
    }

    /// Each object variable's value, after the names of its object and itself. A scene that is not
    /// being played takes them in [`Self::changed_scene`].
    pub fn object_variables(&self) -> impl Iterator<Item = (&str, &str, &Literal)> {
        self.changes.iter().filter_map(|change| match &change.knob {
            Knob::VariableOf(object, name) => Some((object.as_str(), name.as_str(), &change.to)),
            _ => None,
        })
    }

    /// The signals to send, each with its payload. They need a run that has started.
    pub fn signals(&self) -> impl Iterator<Item = (&str, Option<&Literal>)> {
        signals(&self.changes)
    }

    /// The payload to give a named list.
    pub fn payload(&self) -> Option<MockPayload> {
        self.changes.iter().find_map(Change::payload)
    }

    /// The scene with its changes to mocks, unless it has none or they do not fit.
    pub fn changed_scene(&self, scene: &Arc<Scene>, catalog: &Arc<Catalog>) -> Option<Scene> {
        let mut host = MockHost::new(scene.clone(), catalog.clone());
        self.changes.iter().try_for_each(|change| change.change_mocks(&mut host))?;
        (host.scene != *scene).then(|| Arc::unwrap_or_clone(host.scene))
    }
}
