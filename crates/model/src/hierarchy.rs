//! How the mocks of a scene nest.

use crate::Scene;
use crate::graph::cycles;

/// A scene's parents and children, for asking about many mocks. They go by their index in the scene.
pub struct Hierarchy<'a> {
    scene: &'a Scene,
    parents: Vec<Option<usize>>,
    children: Vec<Vec<usize>>,
    cycles: Vec<usize>,
}

impl<'a> Hierarchy<'a> {
    pub fn of(scene: &'a Scene) -> Self {
        let index_of =
            |name: &String| scene.objects.get_index_of(name).filter(|_| !name.is_empty());
        let parents: Vec<_> = scene.objects.values().map(|it| index_of(&it.parent)).collect();
        let edges = || parents.iter().enumerate().filter_map(|(child, it)| Some((child, (*it)?)));
        let mut children = vec![Vec::new(); parents.len()];
        edges().for_each(|(child, parent)| children[parent].push(child));
        Self { scene, cycles: cycles(parents.len(), edges()), parents, children }
    }

    /// Whether the mock is among its own parents.
    pub fn is_in_cycle(&self, mock: usize) -> bool {
        self.parents[mock].is_some_and(|parent| self.cycles[parent] == self.cycles[mock])
    }

    /// A mock in a cycle counts as a top-level one.
    pub fn parent(&self, mock: usize) -> Option<usize> {
        self.parents[mock].filter(|_| !self.is_in_cycle(mock))
    }

    /// The mock and everything below it, in the scene's order.
    pub(crate) fn family(&self, top: usize) -> Vec<usize> {
        let (mut family, mut next) = (vec![top], 0);
        while let Some(&mock) = family.get(next) {
            family.extend(self.children[mock].iter().filter(|child| **child != top));
            next += 1;
        }
        family.sort_unstable();
        family
    }

    /// The object whose component is found from `start`: itself, then above it, then below it.
    pub fn holder_of(&self, component: &str, start: &str) -> Option<&'a str> {
        let objects = &self.scene.objects;
        let (top, start, _) = objects.get_full(start)?;
        let has_it = |name: &&str| objects[*name].components.contains_key(component);
        let mut above = std::iter::once(start.as_str()).chain(self.scene.ancestors(start));
        let below = || self.family(top).into_iter().map(|mock| self.name(mock)).find(has_it);
        above.find(has_it).or_else(below)
    }

    /// Every object with its depth, each parent before its children.
    pub fn outline(&self) -> Vec<(&'a str, usize)> {
        let tops = (0..self.parents.len()).rev().filter(|mock| self.parent(*mock).is_none());
        let (mut pending, mut outline) = (Vec::from_iter(tops.map(|top| (top, 0))), Vec::new());
        while let Some((mock, depth)) = pending.pop() {
            outline.push((self.name(mock), depth));
            let children = self.children[mock].iter().rev().filter(|it| !self.is_in_cycle(**it));
            pending.extend(children.map(|child| (*child, depth + 1)));
        }
        outline
    }

    pub(crate) fn name(&self, mock: usize) -> &'a str {
        self.scene.objects.get_index(mock).map_or("", |(name, _)| name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::MockObject;

    /// Every way to give four mocks a parent, cycles included.
    #[test]
    fn it_agrees_with_walking_up_from_each_mock() {
        const NAMES: [&str; 5] = ["A", "B", "C", "D", ""];
        for choice in 0..5_usize.pow(4) {
            let parent = |mock: u32| NAMES[choice / 5_usize.pow(mock) % 5].to_owned();
            let mocks = (0..4).map(|it| MockObject { parent: parent(it), ..MockObject::default() });
            let scene =
                Scene { objects: NAMES.into_iter().zip(mocks).collect(), ..Scene::default() };
            let hierarchy = Hierarchy::of(&scene);
            for (index, (name, mock)) in scene.objects.iter().enumerate() {
                assert_eq!(hierarchy.is_in_cycle(index), scene.is_within(&mock.parent, name));
                let family = (0..4).filter(|it| scene.is_within(NAMES[*it], name));
                assert_eq!(hierarchy.family(index), Vec::from_iter(family));
            }
            assert_eq!(hierarchy.outline().len(), 4);
        }
    }
}
