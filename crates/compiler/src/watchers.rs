//! Compiles a watcher or a checklist.

use gatewright_catalog::Type;
use gatewright_model::machine::Shelf;
use gatewright_model::watcher::{Checklist, Entry, Settings, Watcher};
use gatewright_model::{Inner, Named, PartId};
use gatewright_runtime::export;

use crate::operands::Operands;
use crate::rows::Pace;
use crate::runnables::AssetCompiler;

pub(crate) fn watcher(source: &Watcher, asset: &mut AssetCompiler) -> export::Watcher {
    let mut watcher = export::Watcher::default();
    (watcher.name, watcher.settings) =
        (asset.name(), settings(&source.settings, source.entry.id(), asset));
    watcher.entry = entry("", &source.entry, asset);
    watcher
}

pub(crate) fn checklist(source: &Checklist, asset: &mut AssetCompiler) -> export::Checklist {
    let mut checklist = export::Checklist::default();
    (checklist.name, checklist.once) = (asset.name(), source.once);
    checklist.settings = settings(&source.settings, source.id(), asset);
    checklist.entries = source.entries.iter().map(|(name, it)| entry(name, it, asset)).collect();
    checklist
}

/// A setting that has a fault is left at its default.
fn settings(source: &Settings, id: PartId, asset: &mut AssetCompiler) -> export::Settings {
    let (at, mut settings) = (Inner::state("", id), export::Settings::default());
    (settings.on_enable, settings.on_disable, settings.debug) =
        (source.on_enable, source.on_disable, source.debug);
    match asset.scope.target(&source.target) {
        Ok(()) => settings.target = source.target.clone(),
        Err(fault) => asset.report(&at, &["target"], fault.about("Target")),
    }
    let operands = Operands { scope: asset.scope, parameters: &Named::default() };
    match source
        .repeat
        .as_ref()
        .map(|seconds| operands.expression(seconds, &Type::Float))
        .transpose()
    {
        Ok(repeat) => settings.repeat = repeat,
        Err(fault) => asset.report(&at, &["repeat"], fault.about("Repeat time")),
    }
    settings
}

fn entry(name: &str, source: &Entry, asset: &mut AssetCompiler) -> export::Entry {
    let (at, mut entry) = (Inner::state(name, source.id()), export::Entry::default());
    (entry.name, entry.is_off) = (name.to_owned(), !source.when.active);
    entry.when = asset.rows(at.on(Shelf::When), &source.when);
    entry.then = asset.actions(at.on(Shelf::Then), &source.then, Pace::Instant);
    entry.otherwise = asset.actions(at.on(Shelf::Else), &source.otherwise, Pace::Instant);
    entry
}
