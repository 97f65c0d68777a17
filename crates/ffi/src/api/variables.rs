//! Variables, object variables, machines' parameters and named objects.

use gatewright_runtime::Value;

use super::{GwRuntime, with_attacher};
use crate::pointer::{self, put};
use crate::session::{Attacher, VariableName};
use crate::status::Result;
use crate::value::required;
use crate::{GwObject, GwStatus, GwText, GwValue};

/// The handle of a variable of any sort, a parameter or a named object. It needs no freeing, and is
/// never 0.
pub type GwVariable = u64;

/// Looks a project variable up by name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_variable_find(
    runtime: *mut GwRuntime,
    name: GwText,
    out: *mut GwVariable,
) -> GwStatus {
    unsafe { find(runtime, || Ok(VariableName::Variable(name.read()?.into())), out) }
}

/// Looks a named object up, as a variable that can be pointed at another object after a respawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_variable_find_object(
    runtime: *mut GwRuntime,
    name: GwText,
    out: *mut GwVariable,
) -> GwStatus {
    unsafe { find(runtime, || Ok(VariableName::Object(name.read()?.into())), out) }
}

/// Looks an object variable up by name, for gw_variable_get_for and gw_variable_set_for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_object_variable_find(
    runtime: *mut GwRuntime,
    name: GwText,
    out: *mut GwVariable,
) -> GwStatus {
    unsafe { find(runtime, || Ok(VariableName::ObjectVariable(name.read()?.into())), out) }
}

/// Looks a machine's parameter up. gw_variable_set_for gives an object's run of it an argument.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_parameter_find(
    runtime: *mut GwRuntime,
    machine: GwText,
    name: GwText,
    out: *mut GwVariable,
) -> GwStatus {
    let parameter = || unsafe {
        Ok(VariableName::Parameter { machine: machine.read()?.into(), name: name.read()?.into() })
    };
    unsafe { find(runtime, parameter, out) }
}

unsafe fn find(
    runtime: *mut GwRuntime,
    name: impl FnOnce() -> Result<VariableName>,
    out: *mut GwVariable,
) -> GwStatus {
    let find = |it: &mut Attacher| {
        it.variable_handle(name()?).map(|variable| unsafe { put(out, variable) })
    };
    unsafe { with_attacher(runtime, find) }
}

/// The value of a variable. For an object variable or a parameter, it is that of the objects which
/// have been given none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_variable_get(
    runtime: *mut GwRuntime,
    variable: GwVariable,
    out: *mut GwValue,
) -> GwStatus {
    let get = |it: &mut Attacher| it.variable(variable, None).map(|got| unsafe { put(out, got) });
    unsafe { with_attacher(runtime, get) }
}

/// Gives a variable a value of its type. An int does for a float.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_variable_set(
    runtime: *mut GwRuntime,
    variable: GwVariable,
    value: *const GwValue,
) -> GwStatus {
    let set = |it: &mut Attacher| it.set_variable(variable, None, unsafe { read(value) }?);
    unsafe { with_attacher(runtime, set) }
}

/// An object's value of an object variable or a parameter, as the runtime keeps it. Where the game
/// has bound the variable and answers, rows see that answer instead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_variable_get_for(
    runtime: *mut GwRuntime,
    variable: GwVariable,
    object: GwObject,
    out: *mut GwValue,
) -> GwStatus {
    let get = |it: &mut Attacher| {
        let holder = required(object, "variable's holder")?;
        it.variable(variable, Some(holder)).map(|got| unsafe { put(out, got) })
    };
    unsafe { with_attacher(runtime, get) }
}

/// Gives an object a value of its own, of the variable's type. It is forgotten with the object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_variable_set_for(
    runtime: *mut GwRuntime,
    variable: GwVariable,
    object: GwObject,
    value: *const GwValue,
) -> GwStatus {
    let set = |it: &mut Attacher| {
        let holder = required(object, "variable's holder")?;
        it.set_variable(variable, Some(holder), unsafe { read(value) }?)
    };
    unsafe { with_attacher(runtime, set) }
}

unsafe fn read(value: *const GwValue) -> Result<Value> {
    unsafe { value.as_ref().ok_or_else(|| pointer::null("the value"))?.read() }
}
