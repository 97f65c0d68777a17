//! What C can get wrong comes back as a status with its cause. The C# tests cover the right uses.

#![allow(unsafe_code, reason = "it calls the C interface")]

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::{null, null_mut};

use gatewright_ffi::*;

const EXPORT: &str = r#"Export(version: 1,
    lists: [(name: "Named", rows: [(check: Test(Compare(
        Read(property: "Object.name", type: Text), Equal, Text("Hero"))))])],
    machines: [(name: "Door", initial: "Shut", states: [(name: "Shut")])],
)"#;

/// What the callbacks share with a test.
struct Game {
    runtime: Cell<*mut GwRuntime>,
    name: Cell<GwText>,
    from_inside: Cell<[GwStatus; 2]>,
}

unsafe extern "C" fn bind(_: *mut c_void, _: *const GwNeed, _: *mut u64) -> bool {
    true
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
        let game = &*user.cast::<Game>();
        let runtime = game.runtime.get();
        game.from_inside.set([gw_tick(runtime, 0.1), gw_runtime_free(runtime)]);
        ((*value).r#type, (*value).r#as.text) = (GwType::TEXT, game.name.get());
    }
}

impl Game {
    fn new() -> Box<Self> {
        let (runtime, name) = (Cell::new(null_mut()), Cell::new(text("Hero")));
        let game = Box::new(Self { runtime, name, from_inside: Cell::new([GwStatus::OK; 2]) });
        let status =
            unsafe { gw_runtime_new(text(EXPORT), &game.host(), 0, game.runtime.as_ptr()) };
        assert_eq!(status, GwStatus::OK, "{}", last_error());
        game
    }

    fn host(&self) -> GwHost {
        let (size, user) = (size_of::<GwHost>(), std::ptr::from_ref(self).cast_mut().cast());
        GwHost { size, user, bind: Some(bind), read: Some(read), ..GwHost::default() }
    }

    fn list(&self) -> GwList {
        let mut list = 0;
        let status = unsafe { gw_list_find(self.runtime.get(), text("Named"), &mut list) };
        assert_eq!(status, GwStatus::OK);
        list
    }

    fn evaluate(&self, list: GwList) -> (GwStatus, bool) {
        let mut result = false;
        (unsafe { gw_list_evaluate(self.runtime.get(), list, 1, 0, null(), &mut result) }, result)
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        assert_eq!(unsafe { gw_runtime_free(self.runtime.get()) }, GwStatus::OK);
    }
}

fn text(text: &str) -> GwText {
    GwText::new(text)
}

const NOT_UTF8: GwText = GwText { bytes: c"\xff".as_ptr(), length: 1 };

fn last_error() -> String {
    let GwText { bytes, length } = gw_last_error();
    String::from_utf8_lossy(unsafe { std::slice::from_raw_parts(bytes.cast(), length) }).into()
}

#[track_caller]
fn assert_refused(status: GwStatus, wanted: GwStatus, cause: &str) {
    assert!(status == wanted && last_error().contains(cause), "{status:?}: {}", last_error());
}

#[test]
fn nulls_and_numbers_out_of_range_are_refused() {
    let (game, bad) = (Game::new(), GwStatus::BAD_ARGUMENT);
    let (it, nowhere) = (game.runtime.get(), GwText { bytes: null(), length: 3 });
    unsafe {
        assert_refused(gw_tick(null_mut(), 0.1), bad, "the runtime is null");
        assert_refused(gw_runtime_new(text(EXPORT), null(), 0, &mut null_mut()), bad, "host");
        assert_refused(gw_runtime_new(text(EXPORT), &game.host(), 0, null_mut()), bad, "null");
        assert_refused(gw_reload(it, nowhere), bad, "a text is null");
        assert_refused(gw_reload(it, NOT_UTF8), GwStatus::BAD_TEXT, "utf-8");
        assert_refused(gw_hit(it, null(), null_mut()), bad, "the hit is null");
        assert_refused(gw_remove_object(it, GW_NO_OBJECT), bad, "no object");
        assert_refused(gw_zone_call(it, 1, GwZoneMethod(99), 0, null_mut()), bad, "99");
        for seconds in [-0.1, f64::NAN, f64::INFINITY] {
            assert_refused(gw_tick(it, seconds), bad, "cannot last");
        }
        let payload = GwValue { r#type: GwType(99), ..GwValue::default() };
        assert_refused(gw_send(it, 1, 0, 0, &payload, false), GwStatus::WRONG_TYPE, "unknown");
        assert_eq!(gw_runtime_free(null_mut()), GwStatus::OK);
    }
    assert_eq!(game.evaluate(game.list()), (GwStatus::OK, true));
}

#[test]
fn a_handle_that_is_freed_or_foreign_is_refused() {
    let (game, other, bad) = (Game::new(), Game::new(), GwStatus::BAD_HANDLE);
    let (it, mut door) = (game.runtime.get(), 0);
    game.list();
    assert_refused(game.evaluate(other.list()).0, bad, "no list");
    unsafe {
        let make = |out| gw_instance_new(it, GwSort::MACHINE, text("Door"), 1, 0, out);
        assert_eq!(make(&raw mut door), GwStatus::OK);
        assert_refused(make(null_mut()), GwStatus::DUPLICATE, "\"Door\" already");
        assert_refused(game.evaluate(door).0, bad, "no list");
        assert_refused(gw_sequence_phase(it, door, null_mut()), bad, "no sequence");
        assert_eq!(gw_instance_free(it, door), GwStatus::OK);
        assert_refused(gw_instance_free(it, door), bad, "no instance");
    }
}

#[test]
fn a_callback_cannot_use_or_free_its_runtime() {
    let game = Game::new();
    assert_eq!(game.evaluate(game.list()), (GwStatus::OK, true));
    assert_eq!(game.from_inside.get(), [GwStatus::BUSY; 2]);
}

#[test]
fn an_answer_that_is_no_text_counts_as_missing() {
    let game = Game::new();
    game.name.set(NOT_UTF8);
    let (status, result) = game.evaluate(game.list());
    assert_refused(status, GwStatus::BAD_ANSWER, "Object.name");
    assert!(!result);
}

#[test]
fn a_host_of_an_older_or_a_newer_header_works_unless_it_sets_an_unknown_field() {
    #[repr(C)]
    struct Newer(GwHost, usize);

    let game = Game::new();
    let load = |size, later_field| unsafe {
        let (host, mut runtime) = (Newer(GwHost { size, ..game.host() }, later_field), null_mut());
        let status = gw_runtime_new(text(EXPORT), (&raw const host).cast(), 0, &mut runtime);
        assert_eq!(runtime.is_null(), status != GwStatus::OK);
        assert_eq!(gw_runtime_free(runtime), GwStatus::OK);
        status
    };
    assert_eq!(load(std::mem::offset_of!(GwHost, read), 1), GwStatus::OK);
    assert_refused(load(std::mem::offset_of!(GwHost, bind), 0), GwStatus::UNBOUND, "Object.name");
    assert_eq!(load(size_of::<Newer>(), 0), GwStatus::OK);
    assert_refused(load(size_of::<Newer>(), 1), GwStatus::BAD_ARGUMENT, "too old");
    assert_refused(load(0, 0), GwStatus::BAD_ARGUMENT, "sizeof");
}

#[test]
fn the_needs_of_an_export_are_listed_without_a_runtime() {
    unsafe extern "C" fn visit(user: *mut c_void, need: *const GwNeed) {
        unsafe { (*user.cast::<Vec<_>>()).push((gw_name((*need).name), (*need).r#type)) }
    }
    let mut needs: Vec<(GwName, GwType)> = Vec::new();
    unsafe {
        assert_eq!(gw_needs(text(EXPORT), Some(visit), (&raw mut needs).cast()), GwStatus::OK);
        assert_eq!(needs, [(gw_name(text("Object.name")), GwType::TEXT)]);
        assert_refused(
            gw_needs(text("Export("), Some(visit), null_mut()),
            GwStatus::BAD_EXPORT,
            "line",
        );
    }
}
