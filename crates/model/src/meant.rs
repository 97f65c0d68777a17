//! Which mocks a row's target stands for, as far as that is known before it runs.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use crate::damage::Root;
use crate::{Asset, Project, Sort, Target};

/// Whether Dynamic always means the mock's own target, rather than one that comes with a call, a
/// visit or a hit.
fn keeps_its_target(sort: Sort) -> bool {
    match sort {
        Sort::Machine | Sort::Sequence => true,
        Sort::Watcher | Sort::Checklist | Sort::Zone | Sort::Damageable => false,
    }
}

/// Finds the mocks that targets stand for, without going through the scenes for each.
pub struct MeantObjects<'a> {
    project: &'a Project,
    runners: OnceCell<HashMap<Asset, Vec<MockInScene<'a>>>>,
}

/// The index of a scene, and the name of one of its mocks.
type MockInScene<'a> = (usize, &'a str);

impl<'a> MeantObjects<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, runners: OnceCell::new() }
    }

    /// The objects that a target in the asset stands for, each with the index of its scene. There
    /// are none if only a run can tell.
    pub fn objects(&self, asset: &Asset, target: &Target) -> Vec<MockInScene<'a>> {
        let scenes = &self.project.scenes;
        let find = |scene: usize, name: &str| {
            Some((scene, scenes[scene].objects.get_key_value(name)?.0.as_str()))
        };
        let aimed_at = |&(scene, runner): &MockInScene| {
            let target = scenes[scene].objects[runner].target.as_str();
            find(scene, if target.is_empty() { runner } else { target })
        };
        match target {
            Target::Local(name) => (0..scenes.len()).filter_map(|it| find(it, name)).collect(),
            Target::Owner => self.runners(asset).to_vec(),
            Target::Dynamic if asset.sort().is_some_and(keeps_its_target) => {
                self.runners(asset).iter().filter_map(aimed_at).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The damageables that a call with this target reaches, or none if only a run can tell.
    pub(crate) fn damageables(&self, asset: &Asset, target: &Target) -> HashSet<&'a str> {
        let Project { damageables, scenes, .. } = self.project;
        if let (Asset::Runnable(Sort::Damageable, name), Target::Owner | Target::Dynamic) =
            (asset, target)
            && let Some((name, own)) = damageables.get_key_value(name)
            && (*target == Target::Owner || own.root == Root::None)
        {
            return HashSet::from([name.as_str()]);
        }
        let objects = self.objects(asset, target).into_iter();
        let names = objects.flat_map(|(scene, name)| &scenes[scene].objects[name].damageables);
        names.map(String::as_str).collect()
    }

    fn runners(&self, asset: &Asset) -> &[MockInScene<'a>] {
        let all = self.runners.get_or_init(|| {
            let mut all = HashMap::<_, Vec<_>>::new();
            for (index, scene) in self.project.scenes.values().enumerate() {
                for (name, mock) in &scene.objects {
                    mock.assets().for_each(|it| all.entry(it).or_default().push((index, &**name)));
                }
            }
            all
        });
        all.get(asset).map_or(&[], Vec::as_slice)
    }
}
