//! Going to an asset, a problem or a usage.

use gatewright_model::{Asset, Place, Referent, Sort, Subject};

use super::document::{row_at, step_at, subject_at};
use super::view::{Graph, Pane, Selection, TabKind};
use super::{Destination, Session};

impl Session {
    /// Selects something, and brings the panel that shows it to the front.
    pub fn open(&mut self, subject: Subject) {
        self.catch_up();
        let pane = if TabKind::of(&subject.referent).is_some() {
            Pane::Assets
        } else if subject.referent == Referent::Scene {
            self.doc.open_scene(Some(subject.name.clone()));
            Pane::Scene
        } else {
            Pane::Inspector
        };
        if subject.referent == Referent::Object
            && let Some(scene) = self.run().scene()
            && scene.objects.get(&subject.name).is_some_and(|it| it.assets().next().is_some())
        {
            self.playback.watch(&subject.name);
        }
        self.view.select(subject);
        self.view.reveal(pane);
    }

    /// Goes to what a search has found.
    pub fn show(&mut self, destination: &Destination) {
        match destination.clone() {
            Destination::Place(place) => self.go_to(&place),
            Destination::Asset(subject) => self.open(subject),
            Destination::Usages(subject) => self.show_usages(subject),
        }
    }

    pub fn show_usages(&mut self, subject: Subject) {
        self.usages.subject = Some(subject);
        self.view.reveal(Pane::Usages);
    }

    /// Goes to a problem or a usage.
    pub fn go_to(&mut self, place: &Place) {
        let project = self.doc.project();
        // A thread may have found the place before an edit took its asset away.
        let is_gone = |it: Subject| !project.declared(&it.referent).contains(&it.name.into());
        if place.asset.subject().is_some_and(is_gone) {
            return;
        }
        if let Asset::Scene(scene) = &place.asset {
            self.doc.open_scene(Some(scene.clone()));
        }
        match (subject_at(place, &project), &place.asset) {
            (Some(subject), _) => self.open(subject),
            (None, Asset::Names(set)) => self.view.selection = Selection::NameSet(set.clone()),
            (None, Asset::Pack(entry)) => self.view.show_pack(Some(entry)),
            (None, _) => {
                let index = place.steps.first().and_then(|index| index.parse::<usize>().ok());
                self.view.show_pack(index.and_then(|index| project.packs.get(index)));
            }
        }
        let view = &mut self.view;
        if let Asset::Scenario(name) = &place.asset {
            view.scroll_to.step = step_at(place).map(|index| (name.clone(), index));
        }
        if let Some(inner) = &place.inner {
            if let Asset::Runnable(Sort::Zone | Sort::Damageable, _) = place.asset {
                view.pages.turn_to(&project, &place.asset, inner);
            }
            match Graph::of(&project, view) {
                Some(Graph::Cards(board)) => board.show(view, board.card_holding(inner)),
                Some(Graph::Machine(graph)) => graph.show_part(view, inner.holder),
                None => {}
            }
        }
        if let Some((list, row)) = place.list().zip(row_at(place, &project)) {
            // A gate shows inside its action.
            let action = place.inner.as_ref().and_then(|inner| inner.gate.as_ref());
            if let Some((action, actions)) = action.zip(project.list(list.without_gate())) {
                view.rows.unfold_around(actions, action.id);
                if let Some(action) = actions.row(action.id) {
                    view.rows.set_unfolded(action, true);
                }
            }
            view.rows.set_unfolded(row, true);
            view.list = Some(list);
            view.show_rows(&project, vec![row.id]);
        }
    }
}
