//! Compiles a zone.

mod filters;
mod types;

use gatewright_catalog::Type;
use gatewright_model::Inner;
use gatewright_model::machine::Shelf;
use gatewright_model::zone::{Zone, ZoneType};
use gatewright_runtime::export::{self, Expr};

use crate::Code;
use crate::problem::Fault;
use crate::rows::Pace;
use crate::runnables::AssetCompiler;
use crate::settings::NOT_NEGATIVE;

pub(crate) fn compile(source: &Zone, asset: &mut AssetCompiler) -> export::Zone {
    let (at, mut zone) = (&Inner::state("", source.part_id()), export::Zone::default());
    (zone.name, zone.automatic, zone.debug) = (asset.name(), source.automatic, source.debug);
    zone.reset_on_active = source.reset_on_active;
    zone.reactions_only = source.does == ZoneType::ReactionsOnly;
    if !zone.reactions_only && needs_creatures(at, "does", asset) {
        types::add_logic(&source.does, &mut zone, at, asset);
    }
    if source.disable_after_use {
        zone.disable_after_use =
            asset.setting(at, &["disable_delay"]).float(&source.disable_delay, NOT_NEGATIVE);
    }
    let limit = asset.setting(at, &["limit"]).int(&source.limit);
    zone.limit = limit.filter(|limit| !matches!(limit, Expr::Int(..0)));
    add_marks(&source.id, &mut zone, at, asset);
    filters::add(source, &mut zone, at, asset);
    zone.conditions = asset.rows(at.on(Shelf::Conditions), &source.conditions);
    for (shelf, list, actions) in [
        (Shelf::OnEnter, &source.on_enter, &mut zone.on_enter),
        (Shelf::OnExit, &source.on_exit, &mut zone.on_exit),
        (Shelf::OnActive, &source.on_active, &mut zone.on_active),
        (Shelf::OnFailed, &source.on_failed, &mut zone.on_failed),
        (Shelf::EnterReaction, &source.enter_reaction, &mut zone.enter_reaction),
        (Shelf::ExitReaction, &source.exit_reaction, &mut zone.exit_reaction),
        (Shelf::ActivationReaction, &source.activation_reaction, &mut zone.activation_reaction),
    ] {
        *actions = asset.actions(at.on(shelf), list, Pace::Instant);
    }
    zone
}

/// Whether the pack that a setting needs is there. If not, that is reported.
fn needs_creatures(at: &Inner, setting: &str, asset: &mut AssetCompiler) -> bool {
    let is_there = asset.scope.has_creatures();
    if !is_there {
        let message = "this needs the pack \"creatures\", which the project does not use";
        asset.report(at, &[setting], Fault(Code::UnknownPack, message.to_owned()));
    }
    is_there
}

/// A zone without an ID goes by its name, so that its visitors still count as being in a zone.
fn add_marks(id: &str, zone: &mut export::Zone, at: &Inner, asset: &mut AssetCompiler) {
    let id = match id {
        "" => asset.scope.has_creatures().then(|| Expr::Name(asset.name())),
        _ if needs_creatures(at, "id", asset) => asset.setting(at, &["id"]).name(id, "Zone"),
        _ => None,
    };
    let Some(id) = id else { return };
    let (given, mut setting) = (&[("id", id, Type::name("Zone"))], asset.setting(at, &["id"]));
    zone.mark = setting.actions("Set the Zone ID", "set(Animal.zone, id)", given);
    // Leaving one of two zones that overlap clears the ID, which the other then puts back.
    let keep = "if Animal.zone == '' then set(Animal.zone, id) else []";
    zone.while_inside = setting.actions("Keep the Zone ID", keep, given);
    let clear = "if Animal.zone == id then set(Animal.zone, '') else []";
    zone.unmark = setting.actions("Clear the Zone ID", clear, given);
}
