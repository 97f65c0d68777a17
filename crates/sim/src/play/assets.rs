//! Tells the logic what each mock runs.

use gatewright_model::MockObject;
use gatewright_runtime::{DrawId, Object, Sort};

use super::Play;
use crate::effects::MockLogic;
use crate::host::MockHost;
use crate::indexed_export::IndexedExport;

impl MockHost {
    /// The sort and name of each asset that the mock lists.
    pub(super) fn assets_of(&self, object: Object) -> impl Iterator<Item = (Sort, &str)> {
        self.mock(object).into_iter().flat_map(|(_, mock)| {
            let of_sort = |sort: Sort| mock.running(sort).iter().map(move |it| (sort, it.as_str()));
            MockObject::sorts().flat_map(of_sort)
        })
    }

    /// The Dynamic Target that the mock names, or else itself.
    pub(super) fn target_of(&self, owner: Object) -> Option<Object> {
        let (_, mock) = self.mock(owner)?;
        if mock.target.is_empty() { Some(owner) } else { self.find(&mock.target) }
    }

    /// One that runs something already keeps its draws, even if it has been renamed.
    pub(super) fn give_draw_id(&self, object: Object, name: &str, logic: &mut MockLogic) {
        if logic.instances_of(object).next().is_none() {
            logic.set_draw_id(object, DrawId::of_mock(name, object.0));
        }
    }

    /// Attaches the mock's assets, and makes the rows that name it mean this one.
    pub(super) fn equip(&self, object: Object, export: &IndexedExport, logic: &mut MockLogic) {
        let Some((name, _)) = self.mock(object) else { return };
        if let Some(id) = logic.program().named_object(name) {
            // A named object takes any object.
            logic.variables_mut().set(id, object).ok();
        }
        self.give_first_values(object, export, logic);
        for (sort, asset) in self.assets_of(object) {
            self.give_draw_id(object, name, logic);
            // The compiler reports an asset that is missing.
            if let Ok(instance) = logic.attach(self, object, sort, asset) {
                logic.set_target(instance, self.target_of(object));
            } else if let Some(deleted) = logic.find(object, sort, asset) {
                logic.detach(deleted);
            }
        }
    }
}

impl Play {
    /// Has the logic run what the scene lists, in the scene's order.
    pub(super) fn take_in_scene(&mut self) {
        self.needs_refresh = true;
        let (host, logic) = (&self.now.host, &mut self.now.logic);
        self.surroundings.spawner.reserve_names(&host.scene);
        let position = |object, sort, name: &str| {
            host.mock(object)?.1.running(sort).iter().position(|it| it == name)
        };
        let unlisted =
            logic.instances().filter(|it| position(it.object, it.sort, it.name).is_none());
        for instance in unlisted.map(|it| it.id).collect::<Vec<_>>() {
            logic.detach(instance);
        }
        host.objects().for_each(|object| host.equip(object, &self.now.export, logic));
        logic.reorder(
            |object| host.roster.index_of(object).unwrap_or(usize::MAX),
            |object, sort, name| position(object, sort, name).unwrap_or(usize::MAX),
        );
    }
}
