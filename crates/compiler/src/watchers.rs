//! Compiles a watcher or a checklist.

use gatewright_catalog::Type;
use gatewright_model::watcher::{Checklist, Entry, Settings, Watcher};
use gatewright_model::{Inner, ListSlot, PartId};
use gatewright_runtime::export;

use crate::asset_compiler::AssetCompiler;

pub(crate) fn watcher(source: &Watcher, asset: &mut AssetCompiler) -> export::Watcher {
    let Watcher { settings, entry } = source;
    let mut watcher = export::Watcher::default();
    (watcher.name, watcher.settings) =
        (asset.name(), compile_settings(settings, entry.id(), asset));
    watcher.entry = compile_entry("", entry, asset);
    watcher
}

pub(crate) fn checklist(source: &Checklist, asset: &mut AssetCompiler) -> export::Checklist {
    let Checklist { settings, once, entries, identity: _ } = source;
    let mut checklist = export::Checklist::default();
    (checklist.name, checklist.once) = (asset.name(), *once);
    checklist.settings = compile_settings(settings, source.id(), asset);
    checklist.entries = entries.iter().map(|(name, it)| compile_entry(name, it, asset)).collect();
    checklist
}

/// A setting that has a fault is left at its default.
fn compile_settings(source: &Settings, id: PartId, asset: &mut AssetCompiler) -> export::Settings {
    let Settings { target, on_enable, on_disable, repeat, debug } = source;
    let (at, mut settings) = (Inner::state("", id), export::Settings::default());
    (settings.on_enable, settings.on_disable, settings.debug) = (*on_enable, *on_disable, *debug);
    match asset.operands.target(target) {
        Ok(target) => settings.target = target,
        Err(fault) => asset.report(&at, &["target"], fault.about("Target")),
    }
    let seconds = |it| asset.operands.expression(it, &Type::Float, "repeat");
    match repeat.as_ref().map(seconds).transpose() {
        Ok(repeat) => settings.repeat = repeat,
        Err(fault) => asset.report(&at, &["repeat"], fault.about("Repeat time")),
    }
    for term in settings.repeat.iter().chain([&settings.target.term()]) {
        asset.findings.note_statuses(term);
    }
    settings
}

fn compile_entry(name: &str, source: &Entry, asset: &mut AssetCompiler) -> export::Entry {
    let Entry { when, then, otherwise, identity: _ } = source;
    let (at, mut entry) = (Inner::state(name, source.id()), export::Entry::default());
    (entry.name, entry.is_off) = (name.to_owned(), !when.active);
    entry.when = asset.rows(at.on(ListSlot::When), when);
    entry.then = asset.actions(at.on(ListSlot::Then), then);
    entry.otherwise = asset.actions(at.on(ListSlot::Else), otherwise);
    entry
}
