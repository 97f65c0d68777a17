//! The runtime's `Logic` for one game, behind handles.

mod attaching;
mod handles;
mod lists;
mod saves;
mod variables;

pub(crate) use attaching::{Attacher, lend_to_populate, with_lent};
use gatewright_runtime::logic::{Attached, Source};
use gatewright_runtime::{Event, Export, InstanceId, ListId, Object};
pub(crate) use handles::{Instances, Lookups, new_handle};
pub(crate) use lists::ListName;
use lists::Switches;
pub(crate) use variables::VariableName;

use crate::game::{Game, GameLogic};
use crate::listener::Listener;
use crate::status::{Result, not_found};

pub(crate) struct Session {
    pub logic: GameLogic,
    pub game: Game,
    pub listener: Listener,
    /// As it was loaded, without the switches.
    export: Export,
    switches: Switches,
    lists: Lookups<ListName, ListId>,
}

type Observer<'a> = &'a dyn Fn(Source<'_>, Event<'_>);

impl Session {
    pub fn new(text: &str, mut game: Game, seed: u64) -> Result<Self> {
        let export = Export::from_ron(text)?;
        let program;
        (program, game.signatures) = game.bind(&export)?;
        let logic = GameLogic::new(program, seed);
        Ok(Self {
            // The game has vouched for its callbacks.
            listener: unsafe { Listener::new(&game.host, logic.program().clone()) },
            logic,
            game,
            export,
            switches: Switches::default(),
            lists: Lookups::new("list"),
        })
    }

    /// Calls a method of the logic, and tells the game of its events.
    pub fn run<T>(&mut self, act: impl FnOnce(&mut GameLogic, &mut Game, Observer) -> T) -> T {
        let (logic, game, observe) = self.parts();
        act(logic, game, &observe)
    }

    /// What [`Session::run`] lends. Ticks take it directly, which saves a call for each event.
    pub fn parts(&mut self) -> (&mut GameLogic, &mut Game, impl Fn(Source<'_>, Event<'_>)) {
        let Self { logic, game, listener, .. } = self;
        (logic, game, |source, event| listener.hear(source, event))
    }

    pub fn attacher(&mut self) -> Attacher<'_> {
        Attacher { logic: &mut self.logic, game: &mut self.game }
    }

    /// What a handle runs, or `None` if its owner has left the game.
    pub fn instance(&self, handle: u64) -> Result<Option<Attached<'_>>> {
        match self.logic.instance(self.game.instances.get(handle)?) {
            Some(it) if !it.is_in_export => Err(not_found(it.sort.noun(), it.name)),
            found => Ok(found),
        }
    }

    /// Stops an instance at once, and takes it off its object.
    pub fn end(&mut self, instance: InstanceId) {
        self.run(|logic, game, observe| logic.stop(game, instance, observe));
        self.logic.detach(instance);
        self.game.instances.remove(instance);
    }

    pub fn remove_object(&mut self, object: Object) {
        self.run(|logic, game, observe| logic.remove_object(game, object, observe));
        self.game.instances.remove_owner(object);
    }
}
