//! Making and copying assets, and the settings of the project, lists, watchers and checklists.

use std::sync::Arc;

use gatewright_model::watcher::{Entry, Settings};
use gatewright_model::{
    Asset, NameInfo, Named, PayloadType, Project, Referent, SignalInfo, Sort, Subject,
};

use super::{Dice, Edit, edit};

/// It adds two, as there are as many edits that delete.
fn adding<T: Default + 'static>(noun: &str, assets: fn(&mut Project) -> &mut Named<T>) -> Edit {
    edit(format!("Add a {noun}"), move |project, _, dice| {
        (0..2).for_each(|_| drop(assets(project).add(&dice.text(), T::default())));
        Some(())
    })
}

fn settings(project: &Project, dice: &Dice) -> Settings {
    let (target, repeat) = (dice.target(project), dice.flag().then(|| dice.amount(project)));
    Settings { target, repeat, on_enable: dice.flag(), on_disable: dice.flag(), debug: dice.flag() }
}

pub fn edits() -> Vec<Edit> {
    let additions = [
        adding("list", |it| &mut it.lists),
        adding("machine", |it| &mut it.machines),
        adding("sequence", |it| &mut it.sequences),
        adding("watcher", |it| &mut it.watchers),
        adding("checklist", |it| &mut it.checklists),
        adding("zone", |it| &mut it.zones),
        adding("damageable", |it| &mut it.damageables),
        adding("reaction", |it| &mut it.reactions),
        adding("template", |it| &mut it.templates),
        adding("scene", |it| &mut it.scenes),
        adding("scenario", |it| &mut it.scenarios),
    ];
    let copies = Sort::ALL.map(|sort| {
        edit(format!("Duplicate a {}", sort.noun()), move |project, _, dice| {
            let asset = Asset::runnable(sort, dice.pick(project.names_of(sort))?);
            project.duplicate_asset(&asset).ok().map(drop)
        })
    });
    additions.into_iter().chain(copies).chain(project_edits()).chain(asset_edits()).collect()
}

fn project_edits() -> Vec<Edit> {
    vec![
        edit("Name the project", |project, _, dice| {
            project.name = dice.text();
            Some(())
        }),
        edit("Set up the export", |project, _, dice| {
            let it = &mut project.export;
            (it.to, it.rust, it.csharp) = (dice.text(), dice.text(), dice.text());
            it.on_save ^= true;
            Some(())
        }),
        edit("Add a variable", |project, _, dice| {
            project.add_variable(&dice.text(), dice.variable(), false);
            project.add_variable(&dice.text(), dice.variable(), true);
            Some(())
        }),
        edit("Give each object its own variable", |project, _, dice| {
            project.set_per_object(&dice.key(&project.variables)?, true).ok()
        }),
        edit("Set a variable", |project, _, dice| {
            dice.pick(project.variables.values_mut()).map(|it| *it = dice.variable())
        }),
        edit("Allow an unused variable", |project, _, dice| {
            let place = Asset::Variable(dice.key(&project.variables)?).into();
            project.set_allowed(&place, "unused-variable", true).ok()
        }),
        edit("Declare a signal", |project, _, dice| {
            let payload = dice.one_of([PayloadType::Any, PayloadType::Nothing, PayloadType::Int]);
            project.add_signal(&dice.text(), SignalInfo { payload, from_game: dice.flag() });
            Some(())
        }),
        edit("Add a name", |project, _, dice| {
            let (set, mut info) = (dice.one_of(["Tag", "Stat", "Signal"]), NameInfo::default());
            info.number = dice.flag().then(|| dice.count() as i32);
            project.names.entry(set.to_owned()).or_default().insert(dice.text(), info);
            Some(())
        }),
    ]
}

fn asset_edits() -> Vec<Edit> {
    vec![
        edit("Move a list to a new folder", |project, _, dice| {
            let list = Subject::new(Referent::List, dice.key(&project.lists)?);
            let parent = dice.key(&project.folders).unwrap_or_default();
            let folder = project.add_folder(&parent);
            project.move_to_folder(&list, &folder);
            Some(())
        }),
        edit("Rename a folder", |project, _, dice| {
            project.move_folder(&dice.key(&project.folders)?, &dice.text()).ok()
        }),
        edit("Delete a folder", |project, _, dice| {
            dice.key(&project.folders).map(|path| project.delete_folder(&path))
        }),
        edit("Duplicate a list", |project, _, dice| {
            project.duplicate_list(&dice.key(&project.lists)?).ok().map(drop)
        }),
        edit("Duplicate a reaction", |project, _, dice| {
            let asset = Asset::Reaction(dice.key(&project.reactions)?);
            project.duplicate_asset(&asset).ok().map(drop)
        }),
        edit("Set up a list", |project, catalog, dice| {
            let list = Arc::make_mut(dice.pick(project.lists.values_mut())?);
            list.parameters.add(&dice.text(), dice.variable());
            dice.pick(catalog.owners().keys()).map(|owner| list.owner.clone_from(owner))
        }),
        edit("Set up a watcher", |project, _, dice| {
            let new = settings(project, dice);
            dice.pick(project.watchers.values_mut()).map(|it| Arc::make_mut(it).settings = new)
        }),
        edit("Set up a checklist", |project, _, dice| {
            let new = settings(project, dice);
            let it = Arc::make_mut(dice.pick(project.checklists.values_mut())?);
            (it.settings, it.once) = (new, dice.flag());
            Some(())
        }),
        edit("Add entries", |project, _, dice| {
            let it = Arc::make_mut(dice.pick(project.checklists.values_mut())?);
            (0..2).for_each(|_| drop(it.entries.add(&dice.text(), Entry::default())));
            Some(())
        }),
        edit("Duplicate an entry", |project, _, dice| {
            let it = Arc::make_mut(dice.pick(project.checklists.values_mut())?);
            it.duplicate_entry(&dice.key(&it.entries)?).ok().map(drop)
        }),
        edit("Reorder entries", |project, _, dice| {
            let it = Arc::make_mut(dice.pick(project.checklists.values_mut())?);
            dice.pick(1..it.entries.len()).map(|index| it.entries.swap_indices(index - 1, index))
        }),
    ]
}
