//! Watchers and checklists, and the actions that call them.

use std::collections::HashMap;
use std::slice;

use super::actions::BlockDraft;
use super::{Lowerer, Lowering, check_unique_parts};
use crate::binding::handle::ProgramId;
use crate::binding::node::Node;
use crate::export::{self, Callee, Export, Expr, Flaw, Part, Settings, Site, Target};
use crate::running::act::Script;
use crate::running::act::step::CallUse;
use crate::watcher::sheet::{Aim, Course, Entry, Repeat, Sheet};
use crate::{Sort, Type, VariableId, WatcherId};

pub(super) fn callees(export: &Export, program: ProgramId) -> HashMap<Callee, WatcherId> {
    let watchers = export.watchers.iter().map(|it| Callee::Watcher(it.name.clone()));
    let checklists = export.checklists.iter().map(|it| Callee::Checklist(it.name.clone()));
    watchers.chain(checklists).zip((0..).map(|index| WatcherId(program.handle(index)))).collect()
}

impl Lowerer<'_> {
    pub(super) fn watcher(&mut self, watcher: &export::Watcher) -> Result<(Sheet, Script), Flaw> {
        let export::Watcher { name, settings, entry } = watcher;
        self.sheet(name, Course::Stays, settings, slice::from_ref(entry))
    }

    pub(super) fn checklist(
        &mut self,
        checklist: &export::Checklist,
    ) -> Result<(Sheet, Script), Flaw> {
        let export::Checklist { name, settings, once, entries } = checklist;
        check_unique_parts(Sort::Checklist, name, "entry", entries.iter().map(|it| &it.name))?;
        self.sheet(name, if *once { Course::Ends } else { Course::Loops }, settings, entries)
    }

    fn sheet(
        &mut self,
        name: &str,
        course: Course,
        settings: &Settings,
        entries: &[export::Entry],
    ) -> Result<(Sheet, Script), Flaw> {
        let sort = if course == Course::Stays { Sort::Watcher } else { Sort::Checklist };
        let flaw = |setting: &str, cause| Flaw::new(sort, name, cause).at(setting);
        self.open_script(sort, name);
        let aim = self.aim(&settings.target).map_err(|cause| flaw("target", cause))?;
        let repeat = settings.repeat.as_ref().map(|seconds| self.repeat(seconds));
        let repeat = repeat.transpose().map_err(|cause| flaw("repeat", cause))?;
        let entries = entries.iter().map(|entry| self.entry(entry)).collect::<Lowering<_>>();
        let entries = entries.map_err(|cause| self.flaw_in(sort, name, cause))?;
        let (name, &Settings { on_enable, on_disable, debug, .. }) = (name.to_owned(), settings);
        let sheet = Sheet { name, course, aim, on_enable, on_disable, repeat, debug, entries };
        Ok((sheet, self.close_script()))
    }

    fn aim(&mut self, target: &Target) -> Lowering<Aim> {
        let term =
            self.target(target, self.draft.home.clone().surroundings(&Expr::DynamicTarget))?;
        Ok(match self.typed(&term, &Type::Object)? {
            Node::Target => Aim::Given,
            Node::Owner => Aim::Owner,
            Node::Variable(id) => Aim::Variable(id),
            Node::Sender => Aim::Nobody,
            _ => {
                self.block = BlockDraft::default();
                Aim::Value(self.term_of(&term, &Type::Object, &Expr::DynamicTarget)?)
            }
        })
    }

    fn repeat(&mut self, seconds: &Expr) -> Lowering<Repeat> {
        self.block = BlockDraft::default();
        let (length, watches) = self.watched(|this| this.length(seconds, &Expr::DynamicTarget))?;
        Ok(Repeat { length, watches })
    }

    fn entry(&mut self, entry: &export::Entry) -> Lowering<Entry> {
        let export::Entry { name, is_off, when, then, otherwise } = entry;
        let (site, first_watch) = (|part| Site::new(name, part), self.watch_count());
        let when = self.own_list(when, &site(Part::When), &Expr::DynamicTarget, !is_off)?;
        self.terms += 1;
        self.check_size()?;
        Ok(Entry {
            name: name.clone(),
            is_off: *is_off,
            when,
            then: self.block(then, &site(Part::Then))?,
            otherwise: self.block(otherwise, &site(Part::Else))?,
            watches: first_watch..self.watch_count(),
        })
    }

    pub(super) fn call_use(&mut self, call: &export::CallUse, around: &Expr) -> Lowering<CallUse> {
        let export::CallUse { callee, method, on, target, payload, index, result } = call;
        let watcher = *self.callees.get(callee).ok_or_else(|| match callee {
            Callee::Watcher(name) => format!("there is no watcher \"{name}\""),
            Callee::Checklist(name) => format!("there is no checklist \"{name}\""),
        })?;
        Ok(CallUse {
            watcher,
            method: *method,
            on: self.term_of(on, &Type::Object, around)?,
            target: target
                .as_ref()
                .map(|it| self.term_of(it, &Type::Object, around))
                .transpose()?,
            payload: payload.as_ref().map(|it| self.payload(it, around)).transpose()?,
            index: index.as_ref().map(|it| self.term_of(it, &Type::Int, around)).transpose()?,
            result: (!result.is_empty()).then(|| self.bool_variable(result)).transpose()?,
        })
    }

    fn bool_variable(&self, name: &str) -> Lowering<VariableId> {
        match self.variable(name)? {
            (id, Type::Bool) => Ok(id),
            (_, found) => Err(format!("expected bool, found {found}")),
        }
    }
}
