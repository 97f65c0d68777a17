//! Compiles a damageable or a reaction.

use gatewright_catalog::Type;
use gatewright_model::damage::{Align, Damageable, Multiplier, Profile, Reaction, Root};
use gatewright_model::machine::Shelf;
use gatewright_model::{Asset, Inner, Target};
use gatewright_runtime::export::{self, Action, Expr};

use crate::rows::Pace;
use crate::runnables::AssetCompiler;
use crate::settings::{ANY, NOT_NEGATIVE};

/// Whether the asset's lists can run while a hit is being taken.
pub(crate) fn sees_hit(asset: &Asset) -> bool {
    matches!(asset, Asset::Damageable(_) | Asset::Reaction(_))
}

pub(crate) fn reaction(source: &Reaction, asset: &mut AssetCompiler) -> export::Reaction {
    let (at, mut reaction) = (Inner::state("", source.id()), export::Reaction::default());
    reaction.name = asset.name();
    reaction.actions = asset.actions(at.on(Shelf::Reaction), &source.actions, Pace::Instant);
    reaction
}

pub(crate) fn damageable(source: &Damageable, asset: &mut AssetCompiler) -> export::Damageable {
    let (at, mut it) = (&Inner::state("", source.id()), export::Damageable::default());
    (it.name, it.starts_disabled) = (asset.name(), !source.enabled);
    it.root = root(&source.root, at, asset).unwrap_or_default();
    add_stat(source, &mut it, at, asset);
    // Otherwise a game would have to bind an effect that nothing uses.
    let aligns = source.all_profiles().any(|(_, profile)| profile.aligns);
    it.align = align(&source.align, at, asset).filter(|_| aligns).unwrap_or_default();
    it.profiles = source.all_profiles().map(|(name, it)| profile(name, it, asset)).collect();
    for (shelf, list, actions) in [
        (Shelf::OnReceived, &source.on_received, &mut it.on_received),
        (Shelf::OnDamager, &source.on_damager, &mut it.on_damager),
        (Shelf::OnCritical, &source.on_critical, &mut it.on_critical),
        (Shelf::OnElement, &source.on_element, &mut it.on_element),
        (Shelf::OnStatEmpty, &source.on_stat_empty, &mut it.on_stat_empty),
        (Shelf::OnIgnored, &source.on_ignored, &mut it.on_ignored),
        (Shelf::OnMissed, &source.on_missed, &mut it.on_missed),
    ] {
        *actions = asset.actions(at.on(shelf), list, Pace::Instant);
    }
    it
}

fn root(root: &Root, at: &Inner, asset: &mut AssetCompiler) -> Option<export::Root> {
    match root {
        Root::None => None,
        Root::Above => Some(export::Root::Above),
        Root::Object(name) => {
            let exists = asset.scope.target(&Target::Local(name.clone()));
            asset
                .setting(at, &["root"])
                .checked(exists)
                .map(|()| export::Root::Object(name.clone()))
        }
    }
}

/// Adds what reads and changes the hit's stat.
fn add_stat(
    source: &Damageable,
    it: &mut export::Damageable,
    at: &Inner,
    asset: &mut AssetCompiler,
) -> Option<()> {
    let exists = asset.scope.target(&source.stats);
    let mut setting = asset.setting(at, &["stats"]);
    setting.checked(exists)?;
    let holder = match &source.stats {
        Target::Local(name) => Expr::Object(name.clone()),
        Target::Variable(name) => Expr::Variable(name.clone()),
        Target::Sender => Expr::Sender,
        // A root need not be in the part's hierarchy.
        Target::Dynamic if source.root != Root::None => {
            let nearest = "if exists(Stats(self).value[hit_stat()]) then self else dynamic_target";
            setting.expression(nearest, &[], &Type::Object)?
        }
        _ => Expr::Owner,
    };
    let holder = [("holder", holder, Type::Object)];
    let mut read = |column: &str| {
        setting.expression(&format!("Stats(holder).{column}[hit_stat()]"), &holder, &Type::Float)
    };
    let (level, floor, top) = (read("value")?, read("min")?, read("max")?);
    (it.level, it.floor) = (Some(level.clone()), Some(floor.clone()));
    let [holder] = holder;
    let given = [
        holder,
        ("level", level, Type::Float),
        ("floor", floor, Type::Float),
        ("top", top, Type::Float),
    ];
    // A stat that is already above its maximum loses only the amount.
    let body = "if not stat_is_enabled(holder, hit_stat()) then refuse('the stat is disabled')
        else if stat_is_immune(holder, hit_stat()) then refuse('the stat is immune')
        else set(level, max(floor, min(max(top, level), level - hit_final_amount())))";
    it.modify = setting.actions("Modify the stat", body, &given);
    Some(())
}

fn align(source: &Align, at: &Inner, asset: &mut AssetCompiler) -> Option<Vec<Action>> {
    let time = asset.setting(at, &["align", "time"]).float(&source.time, NOT_NEGATIVE);
    let offset = asset.setting(at, &["align", "offset"]).float(&source.offset, ANY);
    let given = [
        ("time", time?, Type::Float),
        ("offset", offset?, Type::Float),
        ("curve", Expr::Name(source.curve.label().to_owned()), Type::name("Curve")),
    ];
    let may_turn = if source.only_when_still && asset.scope.has_creatures() {
        "otherwise(length(Animal.move_direction) == 0, true)"
    } else {
        "true"
    };
    let body = format!(
        "if exists(hit_origin()) and {may_turn} then align(target, hit_origin(), time, curve, offset) else []"
    );
    Some(asset.setting(at, &["align"]).actions("Align to damage", &body, &given))
}

fn profile(name: &str, source: &Profile, asset: &mut AssetCompiler) -> export::Profile {
    let (at, mut it) = (&Inner::state(name, source.id()), export::Profile::default());
    (it.name, it.surface) = (name.to_owned(), source.surface.clone());
    (it.aligns, it.ignores_custom_reaction) = (source.aligns, source.ignores_custom_reaction);
    asset.setting(at, &["surface"]).name(&source.surface, "Surface");
    it.can_receive = asset.rows(at.on(Shelf::CanReceive), &source.can_receive);
    for (index, (own, source)) in source.multipliers.iter().enumerate() {
        it.multipliers.push(multiplier(
            source,
            &Inner::multiplier(name, index, own, source.id()),
            asset,
        ));
    }
    for (shelf, list, actions) in [
        (Shelf::DamageReaction, &source.damage_reaction, &mut it.damage_reaction),
        (Shelf::CriticalReaction, &source.critical_reaction, &mut it.critical_reaction),
        (Shelf::DamagerReaction, &source.damager_reaction, &mut it.damager_reaction),
        (Shelf::OnEnter, &source.on_enter, &mut it.on_enter),
        (Shelf::OnExit, &source.on_exit, &mut it.on_exit),
    ] {
        *actions = asset.actions(at.on(shelf), list, Pace::Instant);
    }
    it
}

/// One whose value has a fault changes nothing.
fn multiplier(source: &Multiplier, at: &Inner, asset: &mut AssetCompiler) -> export::Multiplier {
    let mut it = export::Multiplier::default();
    (it.name, it.element, it.all_parts) =
        (at.multiplier.clone(), source.element.clone(), source.all_parts);
    let value = asset.setting(at, &["value"]).float(&source.value, NOT_NEGATIVE);
    it.value = value.unwrap_or(Expr::Float(1.0));
    asset.setting(at, &["element"]).name(&source.element, "Element");
    it.when = asset.rows(at.on(Shelf::When), &source.when);
    it
}
