//! Compiles a zone.

mod filters;
mod types;

use gatewright_catalog::Type;
use gatewright_model::zone::{Zone, ZoneType};
use gatewright_model::{Inner, ListSlot};
use gatewright_runtime::export::{self, Expr};

use crate::Code;
use crate::asset_compiler::AssetCompiler;
use crate::problem::Fault;
use crate::settings::NOT_NEGATIVE;

pub(crate) fn compile(source: &Zone, asset: &mut AssetCompiler) -> export::Zone {
    #[rustfmt::skip]
    let Zone {
        automatic, debug, reset_on_active, does, disable_after_use, disable_delay, limit, id,
        conditions, on_enter, on_exit, on_active, on_failed, enter_reaction, exit_reaction,
        activation_reaction, identity: _, tags: _, layers: _, weight: _, angle: _, double_side: _,
        flip: _, bone_only: _, bone: _,
    } = source;
    let (at, mut zone) = (&Inner::state("", source.part_id()), export::Zone::default());
    (zone.name, zone.automatic, zone.debug) = (asset.name(), *automatic, *debug);
    zone.reset_on_active = *reset_on_active;
    zone.reactions_only = *does == ZoneType::ReactionsOnly;
    if !zone.reactions_only && needs_creatures(at, "does", asset) {
        types::add_logic(does, &mut zone, at, asset);
    }
    if *disable_after_use {
        zone.disable_after_use =
            asset.setting(at, &["disable_delay"]).float(disable_delay, NOT_NEGATIVE);
    }
    let limit = asset.setting(at, &["limit"]).int(limit);
    zone.limit = limit.filter(|limit| !matches!(limit, Expr::Int(..0)));
    add_marks(id, &mut zone, at, asset);
    filters::add(source, &mut zone, at, asset);
    zone.conditions = asset.rows(at.on(ListSlot::Conditions), conditions);
    zone.on_enter = asset.actions(at.on(ListSlot::OnEnter), on_enter);
    zone.on_exit = asset.actions(at.on(ListSlot::OnExit), on_exit);
    zone.on_active = asset.actions(at.on(ListSlot::OnActive), on_active);
    zone.on_failed = asset.actions(at.on(ListSlot::OnFailed), on_failed);
    zone.enter_reaction = asset.actions(at.on(ListSlot::EnterReaction), enter_reaction);
    zone.exit_reaction = asset.actions(at.on(ListSlot::ExitReaction), exit_reaction);
    zone.activation_reaction =
        asset.actions(at.on(ListSlot::ActivationReaction), activation_reaction);
    zone
}

/// Whether the pack that a setting needs is there. If not, that is reported.
fn needs_creatures(at: &Inner, setting: &str, asset: &mut AssetCompiler) -> bool {
    let is_there = asset.scope.has_creatures();
    if !is_there {
        let message = "this needs the pack \"creatures\", which the project does not use";
        asset.report(at, &[setting], Fault::new(Code::UnknownPack, message));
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
