//! Named lists and variables.

use super::{GwRuntime, with};
use crate::pointer::{self, put};
use crate::session::{ListName, Session, VariableName};
use crate::value::object_in;
use crate::{GwObject, GwStatus, GwText, GwValue};

/// The handle of a named list, or of one row as a list of its own. It needs no freeing, and is never 0.
pub type GwList = u64;

/// The handle of a variable or a named object. It needs no freeing, and is never 0.
pub type GwVariable = u64;

/// Looks a list up by name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_list_find(
    runtime: *mut GwRuntime,
    name: GwText,
    out: *mut GwList,
) -> GwStatus {
    unsafe { find_list(runtime, name, None, out) }
}

/// Looks up the first row of a list that has this title, inside groups too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_list_find_row(
    runtime: *mut GwRuntime,
    list_name: GwText,
    title: GwText,
    out: *mut GwList,
) -> GwStatus {
    unsafe { find_list(runtime, list_name, Some(title), out) }
}

unsafe fn find_list(
    runtime: *mut GwRuntime,
    list: GwText,
    row: Option<GwText>,
    out: *mut GwList,
) -> GwStatus {
    let find = |it: &mut Session| unsafe {
        let row = row.map(|title| title.read()).transpose()?.map(str::to_owned);
        it.list_handle(ListName { list: list.read()?.into(), row }).map(|list| put(out, list))
    };
    unsafe { with(runtime, find) }
}

/// Switches a list or a row on or off for all that use it. That outlasts a reload, and is saved.
///
/// A change binds the export anew, and costs and fails as gw_reload does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_list_switch(
    runtime: *mut GwRuntime,
    list: GwList,
    is_on: bool,
) -> GwStatus {
    unsafe { with(runtime, |it| it.switch(list, is_on)) }
}

/// Evaluates a list, and tells of each row with Debug on as an event.
///
/// `owner` is what rows call Self, and without it that is the target. Each owner has its own
/// random draws. `payload` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_list_evaluate(
    runtime: *mut GwRuntime,
    list: GwList,
    target: GwObject,
    owner: GwObject,
    payload: *const GwValue,
    out: *mut bool,
) -> GwStatus {
    let evaluate = |it: &mut Session| unsafe {
        let payload = GwValue::read_payload(payload)?;
        let question = it.question(list)?.target(object_in(target)).owner(object_in(owner));
        it.evaluate(question.payload(payload.as_ref())).map(|result| put(out, result))
    };
    unsafe { with(runtime, evaluate) }
}

/// Looks a variable up by name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_variable_find(
    runtime: *mut GwRuntime,
    name: GwText,
    out: *mut GwVariable,
) -> GwStatus {
    let find = |it: &mut Session| unsafe {
        let name = VariableName::Variable(name.read()?.into());
        it.variable_handle(name).map(|variable| put(out, variable))
    };
    unsafe { with(runtime, find) }
}

/// Looks a named object up, as a variable that can be pointed at another object after a respawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_variable_find_object(
    runtime: *mut GwRuntime,
    name: GwText,
    out: *mut GwVariable,
) -> GwStatus {
    let find = |it: &mut Session| unsafe {
        let name = VariableName::Object(name.read()?.into());
        it.variable_handle(name).map(|variable| put(out, variable))
    };
    unsafe { with(runtime, find) }
}

/// The value of a variable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_variable_get(
    runtime: *mut GwRuntime,
    variable: GwVariable,
    out: *mut GwValue,
) -> GwStatus {
    let get = |it: &mut Session| {
        let value = it.variable(variable)?.map(|value| it.game.lend(value));
        unsafe { put(out, value.unwrap_or_default()) };
        Ok(())
    };
    unsafe { with(runtime, get) }
}

/// Gives a variable a value of its type. An int does for a float.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_variable_set(
    runtime: *mut GwRuntime,
    variable: GwVariable,
    value: *const GwValue,
) -> GwStatus {
    let set = |it: &mut Session| unsafe {
        it.set_variable(variable, value.as_ref().ok_or_else(|| pointer::null("the value"))?.read()?)
    };
    unsafe { with(runtime, set) }
}
