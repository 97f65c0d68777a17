//! A game that knows the library only through its C functions.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ops::Deref;
use std::path::Path;
use std::ptr::{null, null_mut};
use std::sync::Arc;

use gatewright_conformance::{Binding, Frame, Input, Inputs, Line, Scene};
use gatewright_ffi::*;
use gatewright_runtime::export::{DamageMethod, Method, ZoneMethod};
use gatewright_runtime::{Call, Hit, Object, Property, Signal, Sort, Value};
use gatewright_sim::{EventKind, MockGame, Overlap};

use crate::callbacks;
use crate::columns::Columns;
use crate::tape::{Tape, fields, list, number, word};
use crate::values::{name_number, read_text, text, to_c};

/// What the callbacks share with the game.
pub struct World {
    pub game: RefCell<MockGame>,
    pub export: String,
    /// Each with the mocks' id for it.
    pub properties: Vec<(Property, usize)>,
    pub effects: Vec<String>,
    pub columns: Option<Columns>,
    pub instances: RefCell<HashMap<(Object, Sort, String), GwInstance>>,
    pub last_answer: RefCell<Option<Value>>,
    pub lines: RefCell<Vec<Line>>,
    pub raw_events: RefCell<Vec<String>>,
    pub tape: Tape,
    runtime: Cell<*mut GwRuntime>,
}

/// The box keeps the world where the callbacks expect it. With `COLUMNS`, the game answers
/// all that it can through columns, and takes its events in batches.
pub struct CGame<const COLUMNS: bool>(Box<World>);

impl<const COLUMNS: bool> Deref for CGame<COLUMNS> {
    type Target = World;

    fn deref(&self) -> &World {
        &self.0
    }
}

impl<const COLUMNS: bool> Drop for CGame<COLUMNS> {
    fn drop(&mut self) {
        check(unsafe { gw_runtime_free(self.runtime.get()) });
    }
}

#[track_caller]
fn check(status: GwStatus) {
    assert_eq!(status, GwStatus::OK, "{}", unsafe { read_text(gw_last_error()) });
}

/// The constants of methods count up in the order of these.
fn code<T: PartialEq>(all: &[T], method: T) -> u32 {
    all.iter().position(|it| *it == method).unwrap() as u32
}

fn with_payload(
    payload: Option<&Value>,
    call: impl FnOnce(*const GwValue) -> GwStatus,
) -> GwStatus {
    let payload = payload.map(|it| to_c(it, &mut Vec::new()));
    call(payload.as_ref().map_or(null(), std::ptr::from_ref))
}

impl World {
    pub fn change<T>(&self, act: impl FnOnce(&mut MockGame) -> T) -> T {
        self.write_back();
        let result = act(&mut self.game.borrow_mut());
        if let Some(columns) = &self.columns {
            columns.copy(&self.game.borrow());
        }
        result
    }

    pub fn write_back(&self) {
        if let Some(columns) = &self.columns {
            columns.write_back(&self.game);
        }
    }

    pub fn equip(&self, object: Object) {
        let (game, runtime, on) = (self.game.borrow(), self.runtime.get(), object.0);
        let (mock, target) = (game.name(object), number(game.target_of(object)));
        self.tape.line(&[&"draw", &on, &mock]);
        check(unsafe { gw_object_draw_as_mock(runtime, on, text(mock), on) });
        for (name, value) in game.first_values_of(object) {
            check(self.set_for(object, name, &value));
        }
        for (machine, name, value) in game.arguments_of(object) {
            check(self.set_argument(object, [machine, name], &value));
        }
        for (sort, name) in game.assets_of(object) {
            self.tape.line(&[&"attach", &on, &sort, &name, &target]);
            let code = match sort {
                Sort::Machine => GwSort::MACHINE,
                Sort::Sequence => GwSort::SEQUENCE,
                Sort::Watcher => GwSort::WATCHER,
                Sort::Checklist => GwSort::CHECKLIST,
                Sort::Zone => {
                    check(unsafe { gw_zone_add(runtime, on, text(name)) });
                    continue;
                }
                Sort::Damageable => {
                    check(unsafe { gw_damageable_add(runtime, on, text(name)) });
                    continue;
                }
            };
            let mut instance = 0;
            check(unsafe { gw_instance_new(runtime, code, text(name), on, 0, &mut instance) });
            check(unsafe { gw_instance_set_target(runtime, instance, target) });
            self.instances.borrow_mut().insert((object, sort, name.to_owned()), instance);
        }
    }

    fn set(&self, name: &str, value: &Value) -> GwStatus {
        self.tape.line(&[&"set", &name, &word(Some(value))]);
        let (runtime, mut variable, mut room) = (self.runtime.get(), 0, Vec::new());
        check(unsafe { gw_variable_find(runtime, text(name), &mut variable) });
        unsafe { gw_variable_set(runtime, variable, &to_c(value, &mut room)) }
    }

    fn set_for(&self, Object(on): Object, name: &str, value: &Value) -> GwStatus {
        self.tape.line(&[&"set for", &on, &name, &word(Some(value))]);
        let (runtime, mut variable, mut room) = (self.runtime.get(), 0, Vec::new());
        check(unsafe { gw_object_variable_find(runtime, text(name), &mut variable) });
        unsafe { gw_variable_set_for(runtime, variable, on, &to_c(value, &mut room)) }
    }

    fn set_argument(
        &self,
        Object(on): Object,
        [machine, name]: [&str; 2],
        value: &Value,
    ) -> GwStatus {
        self.tape.line(&[&"argument", &on, &machine, &name, &word(Some(value))]);
        let (runtime, mut parameter, mut room) = (self.runtime.get(), 0, Vec::new());
        check(unsafe { gw_parameter_find(runtime, text(machine), text(name), &mut parameter) });
        unsafe { gw_variable_set_for(runtime, parameter, on, &to_c(value, &mut room)) }
    }

    fn go_to(&self, on: Object, machine: String, path: &str) -> GwStatus {
        self.tape.line(&[&"go to", &format!("{} machine {machine}", on.0), &path]);
        let instance = self.instances.borrow()[&(on, Sort::Machine, machine)];
        unsafe { gw_machine_go_to(self.runtime.get(), instance, text(path)) }
    }

    fn send(&self, Signal { name, to, sender, payload, .. }: Signal) -> GwStatus {
        let (name, to, sender) = (name_number(name), number(to), number(sender));
        self.tape.line(&[&"send", &name, &to, &sender, &word(payload.as_ref())]);
        with_payload(payload.as_ref(), |payload| unsafe {
            gw_send(self.runtime.get(), name, to, sender, payload, true)
        })
    }

    fn call(&self, callee: (Object, Sort, String), call: Call) -> GwStatus {
        use Method::*;
        let first = [Evaluate, EvaluateAll, EvaluateAt, InvokeThen, InvokeElse, SetTarget];
        let all = [first, [ClearTarget, MoveNext, Restart, ResetAll, Enable, Disable]].concat();
        let (method, target) = (GwWatcherMethod(code(&all, call.method)), number(call.target));
        let (label, payload) =
            (format!("{} {} {}", callee.0.0, callee.1, callee.2), call.payload.as_ref());
        self.tape.line(&[&"call", &label, &method.0, &call.index, &target, &word(payload)]);
        let instance = self.instances.borrow()[&callee];
        with_payload(payload, |payload| unsafe {
            let runtime = self.runtime.get();
            gw_watcher_call(runtime, instance, method, call.index, target, payload, null_mut())
        })
    }

    fn hit(&self, hit: Hit) -> GwStatus {
        self.tape.line(&[&"hit", &list(&fields(&hit))]);
        let hit = GwHit {
            size: size_of::<GwHit>(),
            amount: hit.amount,
            part: hit.part.0,
            stat: name_number(hit.stat),
            attacker: number(hit.attacker),
            element: name_number(hit.element),
            reaction: name_number(hit.reaction),
            miss_chance: hit.miss_chance,
            is_critical: hit.is_critical,
            is_pure: hit.is_pure,
            ..GwHit::default()
        };
        unsafe { gw_hit(self.runtime.get(), &hit, null_mut()) }
    }

    fn call_zone(&self, zone: Object, method: ZoneMethod, visitor: Option<Object>) -> GwStatus {
        use ZoneMethod::*;
        let all =
            [ActivateAll, Activate, ForceActivate, Remove, ResetStored, ResetAll, Enable, Disable];
        let (method, visitor) = (GwZoneMethod(code(&all, method)), number(visitor));
        self.tape.line(&[&"call zone", &zone.0, &method.0, &visitor]);
        unsafe { gw_zone_call(self.runtime.get(), zone.0, method, visitor, null_mut()) }
    }

    fn call_damageable(&self, on: Object, method: DamageMethod, profile: &str) -> GwStatus {
        use DamageMethod::*;
        let method = GwDamageMethod(code(&[SetProfile, RestoreProfile, Enable, Disable], method));
        self.tape.line(&[&"call damageable", &on.0, &method.0, &profile]);
        unsafe { gw_damageable_call(self.runtime.get(), on.0, method, text(profile), null_mut()) }
    }

    fn overlap(&self, overlap: Overlap) -> GwStatus {
        let (Overlap::Started(it) | Overlap::Ended(it)) = overlap;
        let (runtime, zone, visitor, collider) =
            (self.runtime.get(), it.zone.0, it.visitor.0, it.collider.0);
        let has_started = matches!(overlap, Overlap::Started(_));
        self.tape.line(&[&if has_started { "enter" } else { "exit" }, &zone, &visitor, &collider]);
        match has_started {
            true => unsafe {
                gw_zone_enter(runtime, zone, visitor, collider, null_mut(), null_mut())
            },
            false => unsafe { gw_zone_exit(runtime, zone, visitor, collider, null_mut()) },
        }
    }
}

impl<const COLUMNS: bool> Inputs for CGame<COLUMNS> {
    fn with_game<T>(&mut self, act: impl FnOnce(&mut MockGame) -> T) -> T {
        self.change(act)
    }

    fn give(&mut self, input: Input) {
        check(match input {
            Input::Set(name, value) => self.set(&name, &value),
            Input::SetFor(on, name, value) => self.set_for(on, &name, &value),
            Input::GoTo(on, machine, path) => self.go_to(on, machine, &path),
            Input::Send(signal) => self.send(signal),
            Input::Call(on, sort, name, call) => self.call((on, sort, name), call),
            Input::Hit(hit) => self.hit(hit),
            Input::CallZone(zone, method, visitor) => self.call_zone(zone, method, visitor),
            Input::CallDamageable(on, method, profile) => {
                self.call_damageable(on, method, &profile)
            }
            Input::Overlap(overlap) => self.overlap(overlap),
            Input::Refresh => {
                self.tape.line(&[&"refresh"]);
                unsafe { gw_refresh(self.runtime.get()) }
            }
        });
    }
}

impl<const COLUMNS: bool> Binding for CGame<COLUMNS> {
    const UNTOLD: &[EventKind] = &[];

    fn new(mut game: MockGame, seed: u64) -> Self {
        let (export, objects) = (game.export(), game.objects().collect::<Vec<_>>());
        let needs = export.find_needs().unwrap();
        let bind = |it: Property| (it.clone(), game.bind_property(&it).unwrap());
        let properties: Vec<_> = needs.properties.into_iter().map(bind).collect();
        let world = Box::new(World {
            columns: COLUMNS.then(|| Columns::new(&properties)),
            properties,
            effects: needs.effects.into_iter().map(|it| it.name).collect(),
            export: export.to_ron().unwrap(),
            game: RefCell::new(game),
            instances: RefCell::default(),
            last_answer: RefCell::default(),
            lines: RefCell::default(),
            raw_events: RefCell::default(),
            tape: Tape::default(),
            runtime: Cell::new(null_mut()),
        });
        let game = Self(world);
        game.change(|_| {});
        game.tape.line(&[&"load", &seed]);
        let host = callbacks::host(&game);
        check(unsafe { gw_runtime_new(text(&game.export), &host, seed, game.runtime.as_ptr()) });
        objects.into_iter().for_each(|object| game.equip(object));
        game
    }

    fn tick(&mut self, frame: Frame) -> Vec<Line> {
        self.change(|game| frame.move_on(game));
        self.tape.line(&[&"begin", &frame.length.as_nanos()]);
        check(unsafe { gw_begin_tick(self.runtime.get(), frame.length.as_secs_f64()) });
        frame.act(self);
        self.tape.line(&[&"finish"]);
        check(unsafe { gw_finish_tick(self.runtime.get()) });
        self.raw_events.take().iter().for_each(|event| self.tape.line(&[&"event", event]));
        self.tape.line(&[&"end", &frame.tick]);
        self.lines.take()
    }

    fn scene(&self) -> Arc<Scene> {
        self.write_back();
        self.game.borrow().scene().clone()
    }

    fn reload(&mut self) {
        check(unsafe { gw_reload(self.runtime.get(), text(&self.export)) });
    }

    fn save_and_restore(&mut self) {
        let mut saved = GwText::default();
        check(unsafe { gw_save(self.runtime.get(), &mut saved) });
        check(unsafe { gw_restore(self.runtime.get(), saved, None, null_mut()) });
    }

    fn record_to(&mut self, path: &Path) {
        check(unsafe { gw_record_to(self.runtime.get(), text(path.to_str().unwrap())) });
    }
}
