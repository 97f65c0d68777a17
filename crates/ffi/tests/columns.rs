//! Columns, events in a batch, and the switch for Debug rows, at their edges. The conformance test
//! covers them in whole games.

#![allow(unsafe_code, reason = "it calls the C interface")]
#![allow(clippy::unwrap_used, reason = "all of it is a test")]

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::ptr::{null, null_mut};

use gatewright_ffi::*;

const HEALTH: &str = r#"Read(property: "Body.health", type: Float)"#;

/// The list "Hurt", and a machine that sets its owner's health to 7.
fn export() -> String {
    format!(
        r#"Export(version: 1,
        lists: [(name: "Hurt", rows: [
            (title: "Low", debug: true, check: Test(Compare({HEALTH}, Less, Float(50.0)))),
        ])],
        machines: [(name: "Main", initial: "Hit", states: [
            (name: "Hit", on_enter: [(step: Set({HEALTH}, Float(7.0))), (step: Log(Text("Ouch")))]),
        ])])"#
    )
}

/// The callbacks say that every object's health is 1.
#[derive(Default)]
struct Game {
    column: Cell<GwColumn>,
    callbacks: RefCell<Vec<&'static str>>,
    batches: RefCell<Vec<Vec<(GwObject, String)>>>,
}

unsafe fn game<'a>(user: *mut c_void) -> &'a Game {
    unsafe { &*user.cast() }
}

unsafe extern "C" fn bind(_: *mut c_void, _: *const GwNeed, _: *mut u64) -> bool {
    true
}

unsafe extern "C" fn bind_column(user: *mut c_void, _: *const GwNeed) -> *const GwColumn {
    unsafe { game(user).column.as_ptr() }
}

unsafe extern "C" fn read(
    user: *mut c_void,
    _: GwObject,
    _: u64,
    _: *const GwValue,
    _: usize,
    _: usize,
    value: *mut GwValue,
) {
    unsafe {
        game(user).callbacks.borrow_mut().push("read");
        ((*value).r#type, (*value).r#as.number) = (GwType::FLOAT, 1.0);
    }
}

unsafe extern "C" fn write(
    user: *mut c_void,
    _: GwObject,
    _: u64,
    _: *const GwValue,
    _: usize,
    _: *const GwValue,
) -> bool {
    unsafe { game(user).callbacks.borrow_mut().push("write") };
    true
}

unsafe extern "C" fn events(user: *mut c_void, first: *const GwEvent, count: usize) {
    let events = unsafe { std::slice::from_raw_parts(first, count) };
    let batch = events.iter().map(|it| (it.owner, string(it.text))).collect();
    unsafe { game(user).batches.borrow_mut().push(batch) };
}

fn string(GwText { bytes, length }: GwText) -> String {
    str::from_utf8(unsafe { std::slice::from_raw_parts(bytes.cast(), length) }).unwrap().to_owned()
}

/// The values are those of the objects from 10 on.
fn column<T>(values: &[Cell<T>], r#type: GwType) -> GwColumn {
    let (count, stride, values) = (values.len(), size_of::<T>(), values.as_ptr().cast_mut().cast());
    GwColumn { first_object: 10, values, stride, count, r#type, is_writable: true, has: null() }
}

impl Game {
    fn with(column: GwColumn) -> Self {
        Self { column: Cell::new(column), ..Self::default() }
    }

    fn host(&self) -> GwHost {
        GwHost {
            size: size_of::<GwHost>(),
            user: std::ptr::from_ref(self).cast_mut().cast(),
            bind: Some(bind),
            bind_column: Some(bind_column),
            read: Some(read),
            write: Some(write),
            events: Some(events),
            ..GwHost::default()
        }
    }
}

struct Runtime(*mut GwRuntime);

impl Runtime {
    fn load(export: &str, host: GwHost) -> Result<Self, (GwStatus, String)> {
        let mut runtime = null_mut();
        match unsafe { gw_runtime_new(GwText::new(export), &host, 0, &mut runtime) } {
            GwStatus::OK => Ok(Self(runtime)),
            status => Err((status, string(gw_last_error()))),
        }
    }

    fn new(host: GwHost) -> Self {
        Self::load(&export(), host).unwrap()
    }

    fn is_hurt(&self, object: GwObject) -> bool {
        let (mut list, mut result) = (0, false);
        check(unsafe { gw_list_find(self.0, GwText::new("Hurt"), &mut list) });
        check(unsafe { gw_list_evaluate(self.0, list, object, 0, null(), &mut result) });
        result
    }

    fn hit(&self, objects: &[GwObject]) {
        for object in objects {
            let (sort, name) = (GwSort::MACHINE, GwText::new("Main"));
            check(unsafe { gw_instance_new(self.0, sort, name, *object, 0, null_mut()) });
        }
        check(unsafe { gw_tick(self.0, 0.1) });
    }

    fn reload(&self) {
        check(unsafe { gw_reload(self.0, GwText::new(&export())) });
    }
}

impl Drop for Runtime {
    fn drop(&mut self) {
        check(unsafe { gw_runtime_free(self.0) });
    }
}

#[track_caller]
fn check(status: GwStatus) {
    assert_eq!(status, GwStatus::OK, "{}", string(gw_last_error()));
}

#[test]
fn only_objects_outside_a_column_cost_a_callback() {
    let (health, has) = ([99.0_f32, 20.0, 99.0].map(Cell::new), [true, true].map(Cell::new));
    let has_column = column(&has, GwType::BOOL);
    let game = Game::with(GwColumn { has: &has_column, ..column(&health, GwType::FLOAT) });
    let runtime = Runtime::new(game.host());
    assert_eq!([10, 11].map(|it| runtime.is_hurt(it)), [false, true]);
    assert!(game.callbacks.borrow().is_empty());

    // Before it, not in `has`, beyond `has`, and beyond the values.
    has[0].set(false);
    for outside in [9, 10, 12, 13, GW_WORLD - 1] {
        assert!(runtime.is_hurt(outside), "{outside}");
    }
}

#[test]
fn a_column_follows_an_array_that_moves_also_after_a_reload() {
    let (old, new) = ([99.0_f32].map(Cell::new), [20.0_f32, 99.0].map(Cell::new));
    let game = Game::with(column(&old, GwType::FLOAT));
    let runtime = Runtime::new(GwHost { bind: None, ..game.host() });
    runtime.reload();
    assert!(!runtime.is_hurt(10));
    game.column.set(column(&new, GwType::FLOAT));
    assert_eq!([10, 11, 12].map(|it| runtime.is_hurt(it)), [true, false, false]);
    game.column.update(|it| GwColumn { values: null_mut(), ..it });
    assert!(!runtime.is_hurt(10));
    assert!(game.callbacks.borrow().is_empty(), "the game has not bound them");
}

#[test]
fn actions_write_in_place_only_where_they_may() {
    let health = [99.0_f32; 3].map(Cell::new);
    let game = Game::with(column(&health[..2], GwType::FLOAT));
    let runtime = Runtime::new(game.host());
    runtime.hit(&[10, 12]);
    game.column.update(|it| GwColumn { is_writable: false, ..it });
    runtime.hit(&[11]);
    assert_eq!(health.each_ref().map(Cell::get), [7.0, 99.0, 99.0]);
    assert_eq!(game.callbacks.take().into_iter().filter(|it| *it == "write").count(), 2);
}

#[test]
fn columns_say_which_objects_exist_and_are_active() {
    let (exists, active) = ([true, false, true].map(Cell::new), [true, true, false].map(Cell::new));
    let (exists, active) = (column(&exists, GwType::BOOL), column(&active, GwType::BOOL));
    let health = [99.0_f32; 4].map(Cell::new);
    let game = Game::with(column(&health, GwType::FLOAT));
    Runtime::new(GwHost { exists_column: &exists, active_column: &active, ..game.host() })
        .hit(&[10, 11, 12, 13]);
    assert_eq!(health.each_ref().map(Cell::get), [7.0, 99.0, 99.0, 99.0]);
}

#[test]
fn a_column_that_does_not_fit_is_refused_with_the_cause() {
    let (floats, ints) = (column::<f32>(&[], GwType::FLOAT), column::<i32>(&[], GwType::INT));
    let list = export().replace(HEALTH, r#"Read(property: "Body.name", type: Text)"#);
    let text = list
        .replace("Less, Float(50.0)", r#"Equal, Text("")"#)
        .replace("Float(7.0)", r#"Text("")"#);
    for (export, column, cause) in [
        (export(), ints, "the column of Body.health holds an int, and should hold a float"),
        (export(), GwColumn { has: &ints, ..floats }, "has an int as its `has`"),
        (export(), GwColumn { is_writable: false, ..floats }, "is not writable"),
        (text, GwColumn { r#type: GwType::TEXT, ..floats }, "Body.name cannot hold it"),
    ] {
        let game = Game::with(column);
        let (status, message) =
            Runtime::load(&export, GwHost { bind: None, ..game.host() }).err().unwrap();
        assert!(status == GwStatus::UNBOUND && message.contains(cause), "{message}");
    }
    let game = Game::with(floats);
    let refusal = Runtime::load(&export(), GwHost { exists_column: &ints, ..game.host() }).err();
    let cause = "the column of existence holds an int, and should hold a bool";
    assert_eq!(refusal, Some((GwStatus::WRONG_TYPE, cause.to_owned())));
}

#[test]
fn the_events_of_a_call_come_together_and_in_order() {
    let game = Game::with(column::<f32>(&[], GwType::FLOAT));
    let runtime = Runtime::new(game.host());
    runtime.hit(&[1, 2]);
    runtime.hit(&[]);
    let told = [(1, "Hit"), (1, "Ouch"), (2, "Hit"), (2, "Ouch")];
    assert_eq!(game.batches.take(), [told.map(|(owner, text)| (owner, text.to_owned()))]);
}

#[test]
fn debug_rows_stay_off_across_a_reload_until_they_are_switched_on() {
    let game = Game::with(column::<f32>(&[], GwType::FLOAT));
    let runtime = Runtime::new(game.host());
    check(unsafe { gw_set_debug(runtime.0, false) });
    assert!(runtime.is_hurt(1));
    runtime.reload();
    assert!(runtime.is_hurt(2));
    check(unsafe { gw_set_debug(runtime.0, true) });
    assert!(runtime.is_hurt(3));
    assert_eq!(game.batches.take(), [[(3, "Low".to_owned())]]);
}
