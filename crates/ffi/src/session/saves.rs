//! Saved games and hot reload.

use std::collections::HashSet;
use std::sync::Arc;

use gatewright_runtime::{Export, Object, RestoreError, Saved, SavedLogic, Sort};
use serde::{Deserialize, Serialize};

use super::Session;
use super::lists::Switches;
use crate::GwStatus;
use crate::status::{Error, Result};

/// The version is a variant, so that a later one is refused by its name.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum SavedGame {
    GatewrightSave1(Box<Version1>),
    GatewrightSave2 { switches: Switches, logic: SavedLogic },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Version1 {
    /// The arena has it too.
    seed: u64,
    switches: Switches,
    variables: Saved,
    signals: Saved,
    arena: Saved,
    draws: Vec<(Option<u64>, Saved)>,
    instances: Vec<Instance1>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Instance1 {
    sort: Sort,
    name: String,
    owner: u64,
    is_on: bool,
    state: Saved,
}

impl SavedGame {
    fn into_parts(self) -> (Switches, SavedLogic) {
        let old = match self {
            Self::GatewrightSave2 { switches, logic } => return (switches, logic),
            Self::GatewrightSave1(old) => *old,
        };
        let mut logic = SavedLogic::from_parts(old.variables, old.signals, old.arena);
        for Instance1 { sort, name, owner, is_on, state } in old.instances {
            logic.add_instance(Object(owner), (sort, &name), Some(state), is_on);
        }
        for (agent, draws) in old.draws {
            logic.add_list_draws(agent.map(Object), draws);
        }
        (old.switches, logic)
    }
}

impl From<RestoreError> for Error {
    fn from(error: RestoreError) -> Self {
        GwStatus::BAD_SAVE.because(error)
    }
}

impl Session {
    pub fn save(&self) -> Result<String> {
        let (switches, logic) = (self.switches.clone(), self.logic.save());
        let saved = SavedGame::GatewrightSave2 { switches, logic };
        ron::to_string(&saved).map_err(|error| GwStatus::BAD_SAVE.because(error))
    }

    pub fn restore(&mut self, text: &str, remap: &dyn Fn(Object) -> Object) -> Result {
        let text = gatewright_runtime::without_byte_order_mark(text);
        let saved: SavedGame =
            ron::from_str(text).map_err(|error| GwStatus::BAD_SAVE.because(error))?;
        let (switches, saved) = saved.into_parts();
        let saved = saved.map_objects(remap);
        if switches == self.switches {
            self.logic.restore(&saved)?;
        } else {
            let (program, signatures) = self.game.bind(&switches.applied_to(&self.export))?;
            // A copy goes first, so that a damaged save changes nothing. Switches take no asset away,
            // so the reload runs no action.
            let program = Arc::new(program);
            for logic in [&mut self.logic.clone(), &mut self.logic] {
                logic.reload(&mut self.game, program.clone(), |_, _| {});
                logic.restore(&saved)?;
            }
            self.adopt(signatures, switches);
        }
        self.drop_strangers(&saved);
        Ok(())
    }

    /// The game makes its instances before it restores, and the save brings the arena.
    fn drop_strangers(&mut self, saved: &SavedLogic) {
        let saved: HashSet<_> = saved.instances().collect();
        let strangers = self.logic.instances().filter(|it| match it.sort.is_in_arena() {
            true => !saved.contains(&(it.object, it.sort, it.name)),
            false => !self.game.instances.has(it.id),
        });
        for instance in strangers.map(|it| it.id).collect::<Vec<_>>() {
            self.logic.forget(instance);
        }
    }

    pub fn reload(&mut self, export: Export) -> Result {
        self.swap(export, self.switches.clone())
    }

    pub(super) fn swap(&mut self, export: Export, switches: Switches) -> Result {
        let (program, signatures) = self.game.bind(&switches.applied_to(&export))?;
        self.run(|logic, game, observe| logic.reload(game, program, observe));
        self.export = export;
        self.adopt(signatures, switches);
        Ok(())
    }

    fn adopt(&mut self, signatures: Vec<String>, switches: Switches) {
        let program = self.logic.program();
        self.lists.look_up_again(|name| name.find(program));
        self.game.variables.look_up_again(|name| name.find(program));
        self.listener.program = program.clone();
        (self.game.signatures, self.switches) = (signatures, switches);
    }
}
