//! Renaming and deleting each sort of thing that can be referred to.

use gatewright_model::machine::{child_path, split_path};
use gatewright_model::{Named, Project, Referent, SORTS, Subject};

use super::packs::own_kinds;
use super::{Dice, Edit, edit};

fn subjects(project: &Project) -> Vec<Subject> {
    use Referent::*;
    let mut found = Vec::new();
    let mut add = |referent: Referent, names: Vec<String>| {
        found.extend(names.into_iter().map(|name| Subject::new(referent.clone(), name)));
    };
    fn keys<T>(named: &Named<T>) -> Vec<String> {
        named.keys().cloned().collect()
    }
    macro_rules! add_assets {
        ($($assets:ident: $referent:ident),+) => { $(add($referent, keys(&project.$assets));)+ };
    }
    add_assets!(variables: Variable, lists: List, reactions: Reaction, templates: Template);
    add_assets!(scenes: Scene, scenarios: Scenario, object_variables: Variable, signals: Signal);
    for sort in SORTS {
        add(Referent::Runnable(sort), project.names_of(sort).into_iter().cloned().collect());
    }
    project.scenes.values().for_each(|it| add(Object, keys(&it.objects)));
    project.names.iter().for_each(|(set, it)| add(Referent::in_set(set), keys(it)));
    project.lists.iter().for_each(|(of, it)| add(Parameter(of.clone()), keys(&it.parameters)));
    project.machines.iter().for_each(|(of, it)| add(State(of.clone()), it.paths().collect()));
    project
        .machines
        .iter()
        .for_each(|(of, it)| add(MachineParameter(of.clone()), keys(&it.parameters)));
    project.sequences.iter().for_each(|(of, it)| add(Trigger(of.clone()), keys(&it.triggers)));
    project.checklists.iter().for_each(|(of, it)| add(Entry(of.clone()), keys(&it.entries)));
    project.damageables.iter().for_each(|(of, it)| add(Profile(of.clone()), keys(&it.profiles)));
    for (_, pack_name, pack) in project.own_packs() {
        add(Function, pack.functions.keys().cloned().collect());
        add(Owner, pack.owners.keys().map(|name| format!("{pack_name}/{name}")).collect());
        add(NameSet, pack.names.keys().cloned().collect());
        add(Component, pack.components.keys().cloned().collect());
        for (name, it) in &pack.components {
            add(Member(name.clone()), it.member_names().cloned().collect());
        }
    }
    for id in own_kinds(project) {
        let kind = project.own_kind(&id).expect("it is there");
        add(Field(id.clone()), kind.fields.keys().cloned().collect());
        add(Check(id.clone()), kind.variants.keys().cloned().collect());
        add(Kind, vec![id]);
    }
    found
}

fn sorts() -> impl Iterator<Item = Referent> {
    use Referent::*;
    let of = String::new;
    let others = [
        Variable,
        List,
        State(of()),
        Trigger(of()),
        Entry(of()),
        Profile(of()),
        Reaction,
        Template,
        Scene,
        Scenario,
        Object,
        Signal,
        Name(of()),
        NameSet,
        Parameter(of()),
        Kind,
        Field(of()),
        Check(of()),
        Component,
        Member(of()),
        Function,
        Owner,
    ];
    others.into_iter().chain(SORTS.map(Referent::Runnable))
}

fn pick(sort: &Referent, project: &Project, dice: &Dice) -> Option<Subject> {
    let is_of_sort = |it: &Subject| it.noun() == sort.noun();
    dice.pick(subjects(project).into_iter().filter(is_of_sort))
}

fn new_name(subject: &Subject, dice: &Dice) -> String {
    match subject.referent {
        Referent::State(_) | Referent::Kind | Referent::Owner => {
            child_path(split_path(&subject.name).0, &dice.text())
        }
        Referent::Field(_) | Referent::Component | Referent::Member(_) | Referent::Function => {
            dice.word()
        }
        _ => dice.text(),
    }
}

pub fn edits() -> Vec<Edit> {
    let renames = sorts().map(|sort| {
        edit(format!("Rename {sort:?}"), move |project, catalog, dice| {
            let subject = pick(&sort, project, dice)?;
            project.rename(&subject, &new_name(&subject, dice), catalog).ok()
        })
    });
    let deletions = sorts().map(|sort| {
        edit(format!("Delete {sort:?}"), move |project, _, dice| {
            project.delete(&pick(&sort, project, dice)?).ok()
        })
    });
    renames.into_iter().chain(deletions).collect()
}
