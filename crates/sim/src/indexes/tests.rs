//! Holds the indexes to a search through all the mocks, while a random scene changes at random.

use std::sync::Arc;

use fastrand::Rng;
use gatewright_catalog::{Catalog, Literal};
use gatewright_model::{MockComponent, MockObject, Scene};
use gatewright_runtime::{Host, Object, ValueRef, Vector};

use crate::host::MockHost;

struct Trial {
    rng: Rng,
    host: MockHost,
    /// Far from the origin, floats are coarse.
    origin: Vector,
    added: usize,
}

impl Trial {
    fn new(seed: u64) -> Self {
        let host = MockHost::new(Arc::default(), Catalog::builtin().clone().into());
        let origin = Vector::ONE * [0.0, 1e3, -1e6][seed as usize % 3];
        let mut trial = Self { rng: Rng::with_seed(seed), host, origin, added: 0 };
        let objects = (0..20 + 8 * seed).map(|_| trial.mock()).collect();
        trial.host.set_scene(Arc::new(Scene { objects, ..Scene::default() }));
        trial
    }

    /// Halves make many edges and corners meet exactly.
    fn vector(&mut self, most: i8) -> Vector {
        let [x, z] = [(); 2].map(|()| f32::from(self.rng.i8(-most..=most)) / 2.0);
        Vector::new(x, f32::from(self.rng.i8(0..3)), z)
    }

    fn pose(&mut self) -> (Vector, Vector) {
        let yaw = [0.0, 90.0, 45.0, self.rng.f32() * 360.0][self.rng.usize(..4)];
        (self.origin + self.vector(24), Vector::UP * yaw)
    }

    fn name(&mut self) -> String {
        format!("Mock {}", self.rng.usize(..self.added + 5))
    }

    fn value(&mut self) -> (&'static str, Literal) {
        let radius = Literal::Float(f32::from(self.rng.i8(-1..8)) / 2.0);
        match self.rng.u8(..8) {
            0 => ("Wall.size", Literal::Vector(self.vector(12))),
            1 => ("Area.size", Literal::Vector(self.vector(12))),
            2 => ("Area.shape", ["Box", "Sphere"][self.rng.usize(..2)].into()),
            3 => ("Area.radius", radius),
            4 => ("Collider.radius", radius),
            5 => ("Item.user", Literal::Text(self.name())),
            6 => ("Object.active", Literal::Bool(self.rng.u8(..3) > 0)),
            _ => ("Animal.grounded", Literal::Bool(true)),
        }
    }

    fn mock(&mut self) -> (String, MockObject) {
        let (position, rotation) = self.pose();
        let parent = if self.rng.u8(..4) == 0 { self.name() } else { String::new() };
        let mut mock = MockObject { parent, rotation, ..MockObject::at(position) };
        for (path, value) in [(); 3].map(|()| self.value()) {
            let (component, name) = path.split_once('.').unwrap();
            let component: &mut MockComponent =
                mock.components.entry(component.into()).or_default();
            component.values.insert(name.to_owned(), value);
        }
        self.added += 1;
        (format!("Mock {}", self.added - 1), mock)
    }

    fn change(&mut self) {
        let Some(object) = self.rng.choice(Vec::from_iter(self.host.objects())) else { return };
        let ((position, rotation), (path, value)) = (self.pose(), self.value());
        match self.rng.u8(..12) {
            0 => drop(self.host.remove(object)),
            1 => self.host.sweep(),
            2 | 3 => {
                let (name, mock) = self.mock();
                self.host.add(name, mock);
            }
            4..7 => self.host.place(object, position, rotation).unwrap(),
            _ => {
                let catalog = self.host.catalog.clone();
                self.host.store(object, catalog.member(path).unwrap(), &[], value).ok();
            }
        }
    }

    /// Returns how many hidden objects, contacts and referrers it has found.
    fn check(&mut self) -> [usize; 3] {
        let (host, all) = (&self.host, Vec::from_iter(self.host.objects()));
        let mut found = [0; 3];
        for _ in 0..12 {
            let [from, to] = [(); 2].map(|()| all[self.rng.usize(..all.len())]);
            let is_hidden = all.iter().any(|wall| host.hides(*wall, from, to));
            assert_eq!(host.is_sight_clear(from, to), Some(!is_hidden));

            let is_on = |it| host.value_of(it, "Object.active") == Some(ValueRef::Bool(true));
            assert_eq!(host.is_active(to), Some(host.with_parents(to).all(is_on)));

            let uses = |it: &Object| host.value_of(*it, "Item.user") == Some(ValueRef::Object(to));
            let items: Vec<_> = all.iter().copied().filter(uses).collect();
            assert_eq!(host.referrers(to, "Item.user"), items);
            found = [found[0] + usize::from(is_hidden), 0, found[2] + items.len()];
        }
        let contacts = host.contacts_among(&all, |_| all.iter().copied());
        assert_eq!(host.contacts(&all), contacts);
        [found[0], contacts.len(), found[2]]
    }
}

#[test]
fn the_indexes_find_what_a_search_through_all_mocks_finds() {
    let mut totals = [0; 3];
    for mut trial in (0..12).map(Trial::new) {
        for _ in 0..15 {
            (0..8).for_each(|_| trial.change());
            totals.iter_mut().zip(trial.check()).for_each(|(total, found)| *total += found);
        }
    }
    assert!(totals.iter().all(|total| *total > 100), "{totals:?}");
}
