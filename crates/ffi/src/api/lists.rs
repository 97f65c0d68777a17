//! Named lists.

use super::{GwRuntime, with};
use crate::pointer::put;
use crate::session::{ListName, Session};
use crate::value::object_in;
use crate::{GwObject, GwStatus, GwText, GwValue};

/// The handle of a named list, or of one row as a list of its own. It needs no freeing, and is never 0.
pub type GwList = u64;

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
