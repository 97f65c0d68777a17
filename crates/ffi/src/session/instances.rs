//! Makes, drives and frees instances.

use std::time::Duration;

use gatewright_runtime::{Call, Event, Name, Object, Stage};

use super::Session;
use super::runner::{Command, Live, Runner, Sort};
use crate::GwStatus;
use crate::game::Source;
use crate::status::Result;

impl Session {
    pub fn new_instance(&mut self, sort: Sort, name: &str, owner: Object, id: u64) -> Result<u64> {
        if self.runners.of(owner).any(|(_, it)| it.sort == sort && it.name == name) {
            let cause = format!("the object runs the {} \"{name}\" already", sort.noun());
            return Err(GwStatus::DUPLICATE.because(cause));
        }
        let own_id = || Name::new(&format!("{}\0{}\0{name}", owner.0, sort.noun())).bits();
        let draw_id = if id == 0 { own_id() } else { id };
        let mut runner =
            Runner { sort, name: name.into(), owner, draw_id, is_on: true, live: None };
        runner.live = runner.fresh(&self.program, self.seed);
        runner.live()?;
        Ok(self.runners.insert(runner))
    }

    pub fn free_instance(&mut self, handle: u64) -> Result {
        self.stop(handle)?;
        self.runners.remove(handle);
        Ok(())
    }

    pub fn live(&self, handle: u64) -> Result<&Live> {
        self.runners.get(handle)?.live()
    }

    pub fn set_target(&mut self, handle: u64, target: Option<Object>) -> Result {
        self.runners.get_mut(handle)?.live.iter_mut().for_each(|it| it.set_target(target));
        Ok(())
    }

    pub fn start(&mut self, handle: u64) -> Result {
        self.runners.get_mut(handle)?.is_on = true;
        self.drive(handle, Command::Start).map(drop)
    }

    pub fn stop(&mut self, handle: u64) -> Result {
        if std::mem::take(&mut self.runners.get_mut(handle)?.is_on) {
            self.drive(handle, Command::Stop)?;
        }
        Ok(())
    }

    pub fn tick_instance(&mut self, handle: u64, elapsed: Duration) -> Result {
        if self.runners.get(handle)?.is_on {
            self.drive(handle, Command::Tick(elapsed))?;
        }
        Ok(())
    }

    pub fn tick_instances(&mut self, elapsed: Duration) -> Result {
        let mut last = 0;
        while let Some(handle) = self.runners.after(last) {
            self.game.room.reset();
            self.tick_instance(handle, elapsed)?;
            last = handle;
        }
        Ok(())
    }

    pub fn call(&mut self, handle: u64, call: &Call) -> Result<Option<bool>> {
        let runner = self.runners.get(handle)?;
        match runner.live()? {
            Live::Watcher(_) if runner.is_on => self.drive(handle, Command::Call(call)),
            Live::Watcher(_) => Ok(None),
            _ => Err(GwStatus::BAD_HANDLE.because("the instance is no watcher or checklist")),
        }
    }

    /// Gives an instance a command, with all that follows from it.
    fn drive(&mut self, handle: u64, command: Command) -> Result<Option<bool>> {
        let result = self.command(handle, command)?;
        self.follow_up();
        Ok(result)
    }

    fn command(&mut self, handle: u64, command: Command) -> Result<Option<bool>> {
        let Self { program, game, variables, signals, runners, .. } = self;
        let (runner, listener) = (runners.get_mut(handle)?, game.listener());
        let source = Source { instance: handle, owner: Some(runner.owner) };
        let observe = |event: Event<'_>| listener.hear(program, source, event);
        let stage = &mut Stage::new(game, variables, signals);
        Ok(runner.live.as_mut().and_then(|it| it.obey(command, program, stage, observe)))
    }

    pub(super) fn answer_calls(&mut self) {
        while let Some(pending) = self.signals.take_call() {
            let callee = self.runners.of(pending.on).find(|(_, it)| it.answers(&pending));
            match callee.map(|(handle, _)| handle) {
                Some(handle) => _ = self.command(handle, Command::Answer(&pending)),
                None => {
                    let cause = "it does not run the watcher or checklist that an action called";
                    self.game.listener().fault(Source::object(pending.on), cause);
                }
            }
        }
    }
}
