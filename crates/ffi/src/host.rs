//! The game's callbacks.

use std::ffi::c_void;

use crate::{GwColumn, GwEvent, GwNeed, GwObject, GwProgress, GwText, GwValue};

/// One call of an effect.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct GwEffectCall {
    /// The id that the game has bound it to.
    pub effect: u64,
    /// The object that runs the action.
    pub owner: GwObject,
    /// The object that it acts on.
    pub target: GwObject,
    /// Tells this use of the effect from all others. It stays the same for as long as it runs, also
    /// across a saved game or a new export.
    pub ticket: u64,
    /// A value for each of its parameters.
    pub arguments: *const GwValue,
    /// How many those are.
    pub argument_count: usize,
    /// The time that this call may spend: 0 if the tick is spent, or the effect is instant.
    pub seconds: f32,
    /// Whether the effect starts with this call.
    pub is_first: bool,
}

/// The game, as the runtime sees it. Zero it, and then set `size` and the callbacks that are needed.
///
/// `property` is the id that the game has bound, and there are `keys` only if its keys are open.
/// Those that only answer should have no side effects, as which are called is unspecified.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct GwHost {
    /// sizeof(GwHost)
    pub size: usize,
    /// What each callback gets first.
    pub user: *mut c_void,
    /// Gives its own id for a property or effect, or the GwObject of a named object, and answers
    /// whether the game has it. An object that comes later may be GW_NO_OBJECT for now.
    pub bind:
        Option<unsafe extern "C" fn(user: *mut c_void, need: *const GwNeed, id: *mut u64) -> bool>,
    /// Reads a property of that very object, or the item at `index` of one that is a list. If the
    /// object lacks it, leave `value` alone, and the runtime searches the hierarchy. An int does
    /// for a float. A text is copied as soon as the callback has returned.
    pub read: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            object: GwObject,
            property: u64,
            keys: *const GwValue,
            key_count: usize,
            index: usize,
            value: *mut GwValue,
        ),
    >,
    /// The length of a property that is a list, or -1 if the object lacks it. It is asked before the
    /// items, so a list that is costly to work out can be kept from here on, by object and keys.
    pub length: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            object: GwObject,
            property: u64,
            keys: *const GwValue,
            key_count: usize,
        ) -> i32,
    >,
    /// Sets a property, and answers whether it did.
    pub write: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            object: GwObject,
            property: u64,
            keys: *const GwValue,
            key_count: usize,
            value: *const GwValue,
        ) -> bool,
    >,
    /// Whether the object is still in the game. Without it, all are.
    pub exists: Option<unsafe extern "C" fn(user: *mut c_void, object: GwObject) -> bool>,
    /// The object's parent, or GW_NO_OBJECT.
    pub parent: Option<unsafe extern "C" fn(user: *mut c_void, object: GwObject) -> GwObject>,
    /// The object's child at `index`, or GW_NO_OBJECT after the last.
    pub child:
        Option<unsafe extern "C" fn(user: *mut c_void, object: GwObject, index: usize) -> GwObject>,
    /// Whether the object has the property's component, even without the value. It ends a search.
    pub has_component:
        Option<unsafe extern "C" fn(user: *mut c_void, object: GwObject, property: u64) -> bool>,
    /// Carries an effect out. One that is done and has made an object sets `spawned`.
    pub effect: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            call: *const GwEffectCall,
            spawned: *mut GwObject,
        ) -> GwProgress,
    >,
    /// Ends an effect that was running and will not be called again. Either object may be gone.
    /// The call has no arguments.
    pub stop_effect: Option<unsafe extern "C" fn(user: *mut c_void, call: *const GwEffectCall)>,
    /// Tells of something that happens.
    pub event: Option<unsafe extern "C" fn(user: *mut c_void, event: *const GwEvent)>,
    /// Whether the object and all its parents are switched on. What runs on one that is not is
    /// stopped. Without it, the property Object.active tells, if the export uses that.
    pub is_active: Option<unsafe extern "C" fn(user: *mut c_void, object: GwObject) -> bool>,
    /// Gives an object that an effect has just spawned its assets, which then start in this tick.
    /// It may call gw_instance_new, gw_instance_set_target, gw_zone_add, gw_damageable_add,
    /// gw_object_draw_id, gw_object_draw_as_mock, gw_watch, and the functions that find, get and set variables.
    pub populate: Option<unsafe extern "C" fn(user: *mut c_void, spawned: GwObject)>,
    /// Tells of all that has happened in a call, in order, as that call ends. It is not called if
    /// nothing has. Set it instead of `event` where each callback is costly.
    pub events:
        Option<unsafe extern "C" fn(user: *mut c_void, events: *const GwEvent, count: usize)>,
    /// Gives the column that holds a property, or null. It is asked for each property, besides
    /// `bind`, which then may refuse it: the callbacks are never asked about that one. Texts, lists
    /// and properties with open keys cannot have a column.
    pub bind_column:
        Option<unsafe extern "C" fn(user: *mut c_void, need: *const GwNeed) -> *const GwColumn>,
    /// A column of bools that answers in place of `exists`, or null. Without that callback, the
    /// objects that it does not hold are gone.
    pub exists_column: *const GwColumn,
    /// A column of bools that answers in place of `is_active`, or null.
    pub active_column: *const GwColumn,
    /// Sets what the editor calls the object, in a recording and over the live link. The text is
    /// copied as soon as the callback has returned.
    pub label:
        Option<unsafe extern "C" fn(user: *mut c_void, object: GwObject, label: *mut GwText)>,
}
