//! Named lists.

use std::collections::BTreeMap;

use gatewright_runtime::logic::Question;
use gatewright_runtime::{Export, ListId};
use serde::{Deserialize, Serialize};

use super::Session;
use crate::GwStatus;
use crate::game::GameProgram;
use crate::status::{Result, not_found};

/// A list, or one row of it by its title.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ListName {
    pub list: String,
    pub row: Option<String>,
}

impl ListName {
    pub(super) fn find(&self, program: &GameProgram) -> Result<ListId> {
        let list = program.list(&self.list).ok_or_else(|| not_found("list", &self.list))?;
        let Some(title) = &self.row else { return Ok(list) };
        let cause = || format!("the list \"{}\" has no row \"{title}\"", self.list);
        program.row(list, title).ok_or_else(|| GwStatus::NOT_FOUND.because(cause()))
    }

    fn switch_in<'a>(&self, export: &'a mut Export) -> Option<&'a mut bool> {
        let list = export.list_mut(&self.list)?;
        match &self.row {
            Some(title) => Some(&mut list.row_mut(title)?.active),
            None => Some(&mut list.active),
        }
    }
}

/// The lists and rows that the game has switched on or off, whatever the export says.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Switches(BTreeMap<ListName, bool>);

impl Switches {
    pub fn applied_to(&self, export: &Export) -> Export {
        let mut export = export.clone();
        for (name, is_on) in &self.0 {
            if let Some(switch) = name.switch_in(&mut export) {
                *switch = *is_on;
            }
        }
        export
    }
}

impl Session {
    pub fn list_handle(&mut self, name: ListName) -> Result<u64> {
        let id = name.find(self.logic.program())?;
        Ok(self.lists.handle_for(name, id))
    }

    pub fn switch(&mut self, list: u64, is_on: bool) -> Result {
        let name = self.lists.key(list)?;
        if self.switches.0.get(name) == Some(&is_on) {
            return Ok(());
        }
        let mut switches = self.switches.clone();
        switches.0.insert(name.clone(), is_on);
        self.swap(self.export.clone(), switches)
    }

    /// A question for a list, with no target yet.
    pub fn question<'a>(&self, list: u64) -> Result<Question<'a>> {
        self.lists.get(list).map(Question::new)
    }

    pub fn evaluate(&mut self, question: Question) -> Result<bool> {
        let result = match self.listener.is_deaf() {
            true => self.logic.evaluate(&self.game, question),
            false => {
                self.run(|logic, game, observe| logic.evaluate_logged(game, question, observe))
            }
        };
        result.map_err(|error| GwStatus::BAD_HANDLE.because(error))
    }
}
