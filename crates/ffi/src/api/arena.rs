//! Zones and damage.

use gatewright_runtime::arena::{Contact, HitOutcome, Stop};
use gatewright_runtime::{Hit, Vector};

use super::{GwRuntime, with};
use crate::pointer::{self, put};
use crate::session::Session;
use crate::status::{Result, not_found};
use crate::value::{name_in, name_out, object_in, required};
use crate::{
    GwDamageMethod, GwHitResult, GwName, GwObject, GwStatus, GwText, GwVector, GwZoneCheck,
    GwZoneMethod, GwZoneOutcome,
};

/// One blow on one object. Zero it, and then set at least its first four fields.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct GwHit {
    /// sizeof(GwHit)
    pub size: usize,
    /// By how much it lowers the stat, before the multipliers.
    pub amount: f32,
    /// The object that is struck.
    pub part: GwObject,
    /// The stat that it lowers.
    pub stat: GwName,
    /// The object that deals it.
    pub attacker: GwObject,
    /// Its element.
    pub element: GwName,
    /// Its custom reaction.
    pub reaction: GwName,
    /// From the part towards where it came from. If it is zero, the attacker's place tells.
    pub direction: GwVector,
    /// The probability, from 0 to 1, that it misses.
    pub miss_chance: f32,
    /// Whether it is critical.
    pub is_critical: bool,
    /// Whether it skips the multipliers.
    pub is_pure: bool,
    /// Zero. It leaves no padding at the end, where a later field would find stray bytes.
    pub reserved: [u8; 6],
}

unsafe fn read_hit(given: *const GwHit) -> Result<Hit> {
    let given = unsafe { pointer::sized(given, "the hit") }?;
    let mut hit = Hit::new(required(given.part, "hit's part")?, name_in(given.stat), given.amount);
    (hit.attacker, hit.miss_chance) = (object_in(given.attacker), given.miss_chance);
    (hit.element, hit.reaction) = (name_in(given.element), name_in(given.reaction));
    (hit.is_critical, hit.is_pure) = (given.is_critical, given.is_pure);
    hit.direction = Some(given.direction.into()).filter(|it| *it != Vector::ZERO);
    Ok(hit)
}

/// What came of a hit. Unless it has landed, the rest is zero.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct GwHitOutcome {
    /// The surface of the part's profile.
    pub surface: GwName,
    /// How it ended.
    pub result: GwHitResult,
    /// The amount after the multipliers.
    pub amount: f32,
    /// Whether it took the stat to its minimum.
    pub emptied: bool,
}

impl GwHitOutcome {
    fn of(outcome: HitOutcome) -> Self {
        let result = match outcome {
            HitOutcome::Landed { amount, surface, emptied, .. } => {
                let (surface, result) = (name_out(surface), GwHitResult::LANDED);
                return Self { surface, result, amount, emptied };
            }
            HitOutcome::Stopped(Stop::Disabled(_)) => GwHitResult::DISABLED,
            HitOutcome::Stopped(Stop::Ignored(_)) => GwHitResult::IGNORED,
            HitOutcome::Stopped(Stop::Missed) => GwHitResult::MISSED,
            _ => GwHitResult::FAULT,
        };
        Self { surface: 0, result, amount: 0.0, emptied: false }
    }
}

fn require_first(is_added: bool, noun: &str) -> Result {
    let refusal = || GwStatus::DUPLICATE.because(format!("the object has a {noun} already"));
    is_added.then_some(()).ok_or_else(refusal)
}

fn contact(zone: GwObject, visitor: GwObject, collider: GwObject) -> Result<Contact> {
    let visitor = required(visitor, "visitor")?;
    Ok(Contact::new(required(zone, "zone")?, visitor, object_in(collider).unwrap_or(visitor)))
}

/// Gives an object the zone of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_zone_add(
    runtime: *mut GwRuntime,
    object: GwObject,
    name: GwText,
) -> GwStatus {
    let add = |it: &mut Session| {
        let (object, name) = (required(object, "zone")?, unsafe { name.read() }?);
        let zone = it.program.zone(name).ok_or_else(|| not_found("zone", name))?;
        require_first(it.program.add_zone(&mut it.arena, object, zone), "zone")
    };
    unsafe { with(runtime, add) }
}

/// Makes those inside an object's zone exit, and takes it away, if it has one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_zone_remove(runtime: *mut GwRuntime, object: GwObject) -> GwStatus {
    let remove = |it: &mut Session| {
        let zone = required(object, "zone")?;
        it.in_arena(|it| it.program.remove_zone(it.arena, it.stage, zone, it.observe));
        Ok(())
    };
    unsafe { with(runtime, remove) }
}

/// Reports that a visitor's collider has come into a zone's region, even if the zone is disabled.
/// With no collider, it is the visitor itself. `out_check` is the check that turned it away, if any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_zone_enter(
    runtime: *mut GwRuntime,
    zone: GwObject,
    visitor: GwObject,
    collider: GwObject,
    out: *mut GwZoneOutcome,
    out_check: *mut GwZoneCheck,
) -> GwStatus {
    let enter = |it: &mut Session| {
        let contact = contact(zone, visitor, collider)?;
        let outcome =
            it.in_arena(|it| it.program.enter_zone(it.arena, it.stage, contact, it.observe));
        unsafe { put(out, GwZoneOutcome::of(outcome)) };
        unsafe { put(out_check, GwZoneCheck::behind(outcome)) };
        Ok(())
    };
    unsafe { with(runtime, enter) }
}

/// Reports that a collider has left a zone's region, and answers whether its visitor exited.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_zone_exit(
    runtime: *mut GwRuntime,
    zone: GwObject,
    visitor: GwObject,
    collider: GwObject,
    out: *mut bool,
) -> GwStatus {
    let exit = |it: &mut Session| {
        let contact = contact(zone, visitor, collider)?;
        let exited =
            it.in_arena(|it| it.program.exit_zone(it.arena, it.stage, contact, it.observe));
        unsafe { put(out, exited) };
        Ok(())
    };
    unsafe { with(runtime, exit) }
}

/// Carries out a method of an object's zone, and answers whether it activated or changed anything.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_zone_call(
    runtime: *mut GwRuntime,
    zone: GwObject,
    method: GwZoneMethod,
    visitor: GwObject,
    out: *mut bool,
) -> GwStatus {
    let call = |it: &mut Session| {
        let (zone, method, visitor) = (required(zone, "zone")?, method.read()?, object_in(visitor));
        let changed = it.in_arena(|it| {
            it.program.call_zone(it.arena, it.stage, zone, method, visitor, it.observe)
        });
        unsafe { put(out, changed) };
        Ok(())
    };
    unsafe { with(runtime, call) }
}

/// Gives an object the damageable of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_damageable_add(
    runtime: *mut GwRuntime,
    object: GwObject,
    name: GwText,
) -> GwStatus {
    let add = |it: &mut Session| {
        let (object, name) = (required(object, "damageable")?, unsafe { name.read() }?);
        let id = it.program.damageable(name).ok_or_else(|| not_found("damageable", name))?;
        require_first(it.program.add_damageable(&mut it.arena, object, id), "damageable")
    };
    unsafe { with(runtime, add) }
}

/// Takes an object's damageable away, if it has one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_damageable_remove(
    runtime: *mut GwRuntime,
    object: GwObject,
) -> GwStatus {
    let remove = |it: &mut Session| {
        it.program.remove_damageable(&mut it.arena, required(object, "damageable")?);
        Ok(())
    };
    unsafe { with(runtime, remove) }
}

/// Carries out a method of an object's damageable. Only SET_PROFILE reads `profile`. It answers
/// false after a GW_EVENT_KIND_FAULT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_damageable_call(
    runtime: *mut GwRuntime,
    object: GwObject,
    method: GwDamageMethod,
    profile: GwText,
    out: *mut bool,
) -> GwStatus {
    let call = |it: &mut Session| unsafe {
        let (on, method, profile) =
            (required(object, "damageable")?, method.read()?, profile.read()?);
        let is_done = it.in_arena(|it| {
            it.program.call_damageable(it.arena, it.stage, on, method, profile, it.observe)
        });
        put(out, is_done);
        Ok(())
    };
    unsafe { with(runtime, call) }
}

/// The name of the active profile of an object's damageable, or an empty text if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_damageable_profile(
    runtime: *mut GwRuntime,
    object: GwObject,
    out: *mut GwText,
) -> GwStatus {
    let look = |it: &mut Session| {
        let object = required(object, "damageable")?;
        let status = it.program.damageable_status(&it.arena, &it.view(), object);
        unsafe { put(out, it.game.lend_text(status.as_ref().map_or("", |it| &it.profile))) };
        Ok(())
    };
    unsafe { with(runtime, look) }
}

/// Deals a hit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_hit(
    runtime: *mut GwRuntime,
    hit: *const GwHit,
    out: *mut GwHitOutcome,
) -> GwStatus {
    let deal = |it: &mut Session| unsafe {
        let hit = read_hit(hit)?;
        let outcome = it.in_arena(|it| it.program.hit(it.arena, it.stage, &hit, it.observe));
        put(out, GwHitOutcome::of(outcome));
        Ok(())
    };
    unsafe { with(runtime, deal) }
}

/// Whether a hit would get as far as the roll for a miss. Asking changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_would_accept(
    runtime: *mut GwRuntime,
    hit: *const GwHit,
    out: *mut bool,
) -> GwStatus {
    let ask = |it: &mut Session| unsafe {
        put(out, it.program.would_accept(&it.arena, &it.view(), &read_hit(hit)?).is_ok());
        Ok(())
    };
    unsafe { with(runtime, ask) }
}
