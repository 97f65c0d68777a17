//! Sends a hit at a damageable, and switches its profiles.

use egui::Ui;
use gatewright_catalog::{Field, Type};
use gatewright_model::Asset;
use gatewright_model::damage::{DEFAULT_PROFILE, Damageable};
use gatewright_runtime::export::DamageMethod;

use super::machine;
use crate::editor::icons;
use crate::editor::panels::arena::form::{Form, name_of, optional};
use crate::editor::session::Session;
use crate::editor::widgets::{Button, checkbox, heading, hint, one_of, property, stable};

pub(super) fn show(ui: &mut Ui, session: &mut Session, name: &str) {
    let asset = &Asset::Damageable(name.to_owned());
    let Some(damageable) = session.project().damageables.get(name).cloned() else { return };
    let Some(object) = session.watched(asset) else { return machine::runners(ui, session, asset) };
    stable(ui, "send", |ui| send_line(ui, session, asset));
    stable(ui, "hit", |ui| {
        hit_fields(&mut Form::new(ui, session, asset, damageable.id()), &object)
    });
    stable(ui, "methods", |ui| methods(ui, session, &damageable, &object));
}

fn send_line(ui: &mut Ui, session: &mut Session, asset: &Asset) {
    let (hit, place) = (session.trial_hit(asset), heading(ui, "Hit tester").right(96.0));
    let button = ui.place(place, Button::primary("Send hit").icon(icons::HIT));
    if button.on_hover_text("Strikes in the run. If nothing plays, a run starts, paused.").clicked()
    {
        // A new run starts from what was foreseen.
        let is_new = session.playback.play().is_none();
        if let Some((object, profile)) =
            session.watched(asset).zip(session.profile_on_show(asset)).filter(|_| is_new)
        {
            session.act(|play| play.call_damageable(&object, DamageMethod::SetProfile, &profile));
        }
        session.act(|play| play.hit(&hit));
    }
}

fn hit_fields(form: &mut Form, object: &str) {
    let mut hit = form.session.arena.hit.clone();
    form.reference(
        "Attacker",
        "Where it stands decides the hit's angle.",
        &optional(Type::Object, "nobody"),
        &mut hit.attacker,
    );
    form.reference(
        "Part",
        "The object that is struck, such as a hit box.",
        &optional(Type::Object, object),
        &mut hit.part,
    );
    form.constant("Amount", "", 0.0..=1e9, &mut hit.amount);
    form.reference("Stat", "", &Field::of_type(name_of("Stat")), &mut hit.stat);
    form.reference("Hit element", "", &optional(name_of("Element"), "none"), &mut hit.element);
    form.switch("Critical", "It plays the Critical Reaction.", &mut hit.critical);
    form.switch("Pure", "It skips the multipliers.", &mut hit.pure);
    form.constant("Miss chance", "From 0 to 1.", 0.0..=1.0, &mut hit.miss_chance);
    form.reference(
        "Custom reaction",
        "Played in place of the Damage Reaction.",
        &optional(Type::Reaction, "none"),
        &mut hit.reaction,
    );
    form.session.arena.hit = hit;
}

fn methods(ui: &mut Ui, session: &mut Session, damageable: &Damageable, object: &str) {
    heading(ui, &format!("{object}, in the run"));
    let status = session.playback.play().and_then(|play| play.damageable_status(object));
    let active = status.as_ref().map_or(DEFAULT_PROFILE, |it| it.profile.as_str());
    let profiles: Vec<_> = damageable.all_profiles().map(|(name, _)| (name, name, "")).collect();
    if let Some(profile) =
        property(ui, "Active profile", "", |ui| one_of(ui, "Active profile", active, &profiles))
    {
        session.act(|play| play.call_damageable(object, DamageMethod::SetProfile, profile));
    }
    let is_on = status.as_ref().map_or(damageable.enabled, |it| it.is_enabled);
    if let Some(on) = property(ui, "Switched on", "One that is off is immortal.", |ui| {
        checkbox(ui, "Switched on", is_on)
    }) {
        let method = if on { DamageMethod::Enable } else { DamageMethod::Disable };
        session.act(|play| play.call_damageable(object, method, ""));
    }
    if let Some(damager) = status.and_then(|it| it.last_damager) {
        hint(ui, &format!("It was last hit by {damager}."));
    }
}
