//! What actions need of their mocks and would be refused without, each with a button that adds it.

use egui::Ui;
use gatewright_catalog::pack::Scope;
use gatewright_catalog::{Catalog, RowSort, Storage};
use gatewright_model::{
    Asset, Hierarchy, List, ListRef, ListSlot, Operand, Project, PropertyRead, Role, Row, Scene,
    Sort, Target,
};
use indexmap::IndexSet;

use crate::editor::icons;
use crate::editor::panels::mock_values::{Home, Mock};
use crate::editor::session::{RunControl, RunView, Session, Trials, View, is_in_arena};
use crate::editor::widgets::{Button, heading, stable};

#[derive(Debug, PartialEq, Eq, Hash)]
struct Need {
    object: String,
    component: String,
    /// A table and its key, if the object has the component itself.
    entry: Option<(String, String)>,
}

pub(super) fn show(ui: &mut Ui, session: &mut Session, asset: &Asset) {
    let (project, catalog) = (session.doc.project(), session.doc.catalog());
    let Some(scene) = session.run().scene() else { return };
    let owner = session.run().watched(asset);
    let mut search = Search {
        scene: &scene,
        catalog: &catalog,
        owner: owner.as_deref(),
        needs: IndexSet::new(),
    };
    for (slot, list) in action_lists(&session.view, &project, asset) {
        search.rows(
            &list.rows,
            dynamic_target(session.run(), &session.trials, &scene, asset, slot).as_deref(),
        );
    }
    if !search.needs.is_empty() {
        heading(ui, "What its actions need");
    }
    for need in &search.needs {
        stable(ui, need, |ui| remedy(ui, &mut session.control(), &scene, need));
    }
}

/// All those of a zone or damageable, whose story tells of them, or else the one being worked on.
fn action_lists<'a>(view: &View, project: &'a Project, asset: &Asset) -> Vec<(ListSlot, &'a List)> {
    let all = is_in_arena(asset).then(|| project.lists_in(asset));
    let mut lists: Vec<_> = match (all, view.active_list()) {
        (Some(all), _) => all.into_iter().filter_map(|(at, list)| Some((at.slot?, list))).collect(),
        (_, Some(at @ ListRef::Inner { slot, .. })) => {
            project.list(at).map(|list| (*slot, list)).into_iter().collect()
        }
        _ => Vec::new(),
    };
    lists.retain(|(_, list)| list.sort == RowSort::Action && !list.rows.is_empty());
    lists
}

fn dynamic_target(
    run: RunView,
    trials: &Trials,
    scene: &Scene,
    asset: &Asset,
    slot: ListSlot,
) -> Option<String> {
    let project = run.doc.project();
    let settings = match asset.sort()? {
        Sort::Zone => return trials.visitor_of(run, asset),
        Sort::Damageable if slot == ListSlot::DamagerReaction => {
            return Some(trials.hit(run, asset).attacker);
        }
        Sort::Damageable => return run.watched(asset),
        Sort::Watcher => Some(&project.watchers.get(asset.name())?.settings),
        Sort::Checklist => Some(&project.checklists.get(asset.name())?.settings),
        Sort::Machine | Sort::Sequence => None,
    };
    let owner = run.watched(asset)?;
    match (settings.map(|it| &it.target), &scene.objects.get(&owner)?.target) {
        (Some(Target::Local(object)), _) => Some(object.clone()),
        (None | Some(Target::Dynamic), named) if !named.is_empty() => Some(named.clone()),
        (None | Some(Target::Dynamic | Target::Owner), _) => Some(owner),
        _ => None,
    }
}

struct Search<'a> {
    scene: &'a Scene,
    catalog: &'a Catalog,
    owner: Option<&'a str>,
    needs: IndexSet<Need>,
}

impl Search<'_> {
    fn rows(&mut self, rows: &[Row], dynamic: Option<&str>) {
        for row in rows.iter().filter(|row| row.active) {
            let target = match &row.target {
                Target::Dynamic => dynamic,
                Target::Local(object) => Some(object.as_str()),
                Target::Owner => self.owner,
                _ => None,
            };
            if let Some(target) = target {
                self.row(row, target);
            }
            self.rows(&row.rows, target);
        }
    }

    fn row(&mut self, row: &Row, target: &str) {
        let catalog = self.catalog;
        let Some((_, check)) = row.check(catalog) else { return };
        let named = check.target_components().collect::<IndexSet<_>>().into_iter();
        let components = named.filter_map(|it| catalog.components().get_key_value(it));
        for (component, declared) in components.filter(|(_, it)| it.scope == Scope::Attached) {
            self.require(target, component, None);
            // Where one set keys several tables, there is no telling which the action reads.
            let is_sole = |key| declared.tables.values().filter(|it| it.key == key).count() == 1;
            let keyed = declared.tables.iter().filter(|(_, it)| it.key.name_set().is_some());
            for (table, declared) in keyed.filter(|(_, it)| is_sole(it.key.clone())) {
                let fields = row.fields(check).into_iter();
                for (name, field) in fields.filter(|(_, it)| it.value_type == declared.key) {
                    let operand = row.operand(name, field);
                    self.require(target, component, operand.text().map(|key| (&**table, key)));
                }
            }
        }
        for (name, field) in row.fields(check) {
            if let Operand::Property(read) = row.operand(name, field) {
                self.property(&read, target);
            }
        }
    }

    fn property(&mut self, read: &PropertyRead, target: &str) {
        let object = match &read.of {
            None => Some(target),
            Some(Operand::Role(Role::Owner)) => self.owner,
            Some(other) => other.text(),
        };
        let member = self.catalog.member(&read.property).filter(|it| it.scope == Scope::Attached);
        let Some((member, object)) = member.zip(object) else { return };
        let entry = match (&member.storage, read.keys.as_slice()) {
            (Storage::Column(table), [key]) => key.text().map(|key| (table.as_str(), key)),
            _ => None,
        };
        self.require(object, &member.component, entry);
    }

    /// Notes what an object lacks: the component, or else the entry, which is a table and its key.
    fn require(&mut self, object: &str, component: &str, entry: Option<(&str, &str)>) {
        if !self.scene.objects.contains_key(object) {
            return;
        }
        let need = |object: &str, entry| Need {
            object: object.to_owned(),
            component: component.to_owned(),
            entry,
        };
        let Some(holder) = Hierarchy::of(self.scene).holder_of(component, object) else {
            self.needs.insert(need(object, None));
            return;
        };
        let mock = Mock { home: Home::Scene, name: holder, object: &self.scene.objects[holder] };
        let lacking =
            entry.filter(|(table, key)| !key.is_empty() && !mock.has_entry(component, table, key));
        if let Some((table, key)) = lacking {
            self.needs.insert(need(holder, Some((table.to_owned(), key.to_owned()))));
        }
    }
}

fn remedy(ui: &mut Ui, control: &mut RunControl, scene: &Scene, need: &Need) {
    let (catalog, Need { object, component, entry }) = (control.doc.catalog(), need);
    let what = entry.as_ref().map_or(catalog.component_label(component), |(_, key)| key);
    let button = ui.add(Button::filled(&format!("Add {what} to {object}")).icon(icons::ADD));
    if button.on_hover_text("An action is refused without it").clicked() {
        let mock = Mock { home: Home::Scene, name: object, object: &scene.objects[object] };
        match entry {
            Some((table, key)) => mock.set_entry(control, component, table, key, true),
            None => mock.add_component(control, component, &catalog.components()[component]),
        }
    }
}
