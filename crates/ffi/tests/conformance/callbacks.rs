//! Answers the library from the mock world, and writes each answer on the tape.

use std::ffi::c_void;

use gatewright_conformance::Line;
use gatewright_ffi::*;
use gatewright_runtime::export::{Key, Keys};
use gatewright_runtime::{Host, Object, Progress, Type, Value};
use gatewright_sim::MockCall;

use crate::events::describe;
use crate::game::World;
use crate::tape::{list, number, word, word_of};
use crate::values::*;

pub fn host(world: &World) -> GwHost {
    let host = GwHost {
        size: size_of::<GwHost>(),
        user: std::ptr::from_ref(world).cast_mut().cast(),
        bind: Some(bind),
        read: Some(read),
        length: Some(length),
        write: Some(write),
        exists: Some(exists),
        parent: Some(parent),
        child: Some(child),
        has_component: Some(has_component),
        effect: Some(effect),
        stop_effect: Some(stop_effect),
        event: Some(event),
        is_active: Some(is_active),
        populate: Some(populate),
        ..GwHost::default()
    };
    let Some(columns) = &world.columns else { return host };
    GwHost {
        bind_column: Some(bind_column),
        exists: None,
        exists_column: columns.exists.column.as_ptr(),
        active_column: columns.active.column.as_ptr(),
        event: None,
        events: Some(events),
        ..host
    }
}

unsafe fn world<'a>(user: *mut c_void) -> &'a World {
    let world: &World = unsafe { &*user.cast() };
    world.write_back();
    world
}

impl World {
    /// The property's path and all its keys, as the tape has them.
    fn subject(&self, on: GwObject, property: u64, open_keys: &[Value]) -> String {
        let (property, _) = &self.properties[property as usize];
        let keys = match &property.keys {
            Keys::Fixed(keys) => keys.iter().map(Key::value).map(Value::from).collect(),
            Keys::Open(_) => open_keys.to_vec(),
        };
        format!("{on} {} {}", property.path, list(&keys))
    }

    fn value(&self, on: GwObject, property: u64, keys: &[Value]) -> Option<Value> {
        let (game, (declared, id)) = (self.game.borrow(), &self.properties[property as usize]);
        let (host, borrowed) = (game.host(), borrowed(keys));
        let item = |index| host.item(Object(on), *id, &borrowed, index).map(Value::from);
        let value = match declared.value_type {
            Type::List(_) => (host.length(Object(on), *id, &borrowed))
                .map(|length| Value::List((0..length).filter_map(item).collect())),
            _ => item(0),
        };
        self.tape
            .answer(format!("read {}", self.subject(on, property, keys)), word(value.as_ref()));
        value
    }

    fn answer<T: Into<Value> + Copy>(&self, question: String, answer: T) -> T {
        self.tape.answer(question, word_of(answer));
        answer
    }
}

unsafe extern "C" fn bind(user: *mut c_void, need: *const GwNeed, id: *mut u64) -> bool {
    let (world, need, id) = unsafe { (world(user), &*need, &mut *id) };
    let name = unsafe { read_text(need.name) };
    let index = match need.kind {
        _ if need.is_optional => return false,
        GwNeedKind::PROPERTY => world.properties.iter().position(|(it, _)| it.signature() == name),
        GwNeedKind::EFFECT => world.effects.iter().position(|it| it == name),
        _ => {
            *id = number(world.game.borrow().find(name));
            world.tape.answer(format!("object {name}"), word_of(object(*id)));
            return true;
        }
    };
    *id = index.unwrap() as u64;
    true
}

unsafe extern "C" fn bind_column(user: *mut c_void, need: *const GwNeed) -> *const GwColumn {
    let (world, name) = unsafe { (world(user), read_text((*need).name)) };
    let index = world.properties.iter().position(|(it, _)| it.signature() == name);
    let store = index.and_then(|index| world.columns.as_ref().unwrap().properties[index].as_ref());
    store.map_or(std::ptr::null(), |(it, _)| it.column.as_ptr())
}

unsafe extern "C" fn read(
    user: *mut c_void,
    on: GwObject,
    property: u64,
    keys: *const GwValue,
    count: usize,
    index: usize,
    out: *mut GwValue,
) {
    let (world, keys) = unsafe { (world(user), all_from_c(keys, count)) };
    let answer = match world.value(on, property, &keys) {
        Some(Value::List(items)) => items.into_iter().nth(index),
        single => single,
    };
    // A text has to outlive this call.
    world.last_answer.replace(answer);
    if let Some(answer) = &*world.last_answer.borrow() {
        unsafe { *out = to_c(answer, &mut Vec::new()) };
    }
}

unsafe extern "C" fn length(
    user: *mut c_void,
    on: GwObject,
    property: u64,
    keys: *const GwValue,
    count: usize,
) -> i32 {
    match unsafe { world(user).value(on, property, &all_from_c(keys, count)) } {
        Some(Value::List(items)) => items.len() as i32,
        _ => -1,
    }
}

unsafe extern "C" fn write(
    user: *mut c_void,
    on: GwObject,
    property: u64,
    keys: *const GwValue,
    count: usize,
    to: *const GwValue,
) -> bool {
    let (world, keys, to) = unsafe { (world(user), all_from_c(keys, count), from_c(&*to)) };
    let id = world.properties[property as usize].1;
    let is_done = world.change(|game| game.write(Object(on), id, &borrowed(&keys), &to));
    let deed = format!("{} {}", world.subject(on, property, &keys), word(Some(&to)));
    world.tape.line(&[&"write", &deed, &word_of(is_done)]);
    is_done
}

unsafe extern "C" fn exists(user: *mut c_void, on: GwObject) -> bool {
    let world = unsafe { world(user) };
    world.answer(format!("exists {on}"), world.game.borrow().host().exists(Object(on)))
}

unsafe extern "C" fn is_active(user: *mut c_void, on: GwObject) -> bool {
    let world = unsafe { world(user) };
    world.answer(format!("active {on}"), world.game.borrow().host().is_active(Object(on)).unwrap())
}

unsafe extern "C" fn parent(user: *mut c_void, of: GwObject) -> GwObject {
    let world = unsafe { world(user) };
    number(world.answer(format!("parent {of}"), world.game.borrow().host().parent(Object(of))))
}

unsafe extern "C" fn child(user: *mut c_void, of: GwObject, index: usize) -> GwObject {
    let world = unsafe { world(user) };
    let child = world.game.borrow().host().child(Object(of), index);
    number(world.answer(format!("child {of} {index}"), child))
}

unsafe extern "C" fn has_component(user: *mut c_void, on: GwObject, property: u64) -> bool {
    let world = unsafe { world(user) };
    let (declared, id) = &world.properties[property as usize];
    let has_it = world.game.borrow().host().has_component(Object(on), *id);
    world.answer(format!("has {on} {}", declared.path), has_it)
}

unsafe extern "C" fn effect(
    user: *mut c_void,
    call: *const GwEffectCall,
    spawned: *mut GwObject,
) -> GwProgress {
    let (world, call, spawned) = unsafe { (world(user), *call, &mut *spawned) };
    let GwEffectCall { owner, target, ticket, seconds, .. } = call;
    let arguments = &unsafe { all_from_c(call.arguments, call.argument_count) };
    let name = &world.effects[call.effect as usize];
    let (effect, (owner, target)) =
        (world.game.borrow().bind_effect(name).unwrap(), (Object(owner), Object(target)));
    let call = MockCall { effect, owner, target, arguments, seconds, ticket };
    let mut progress = world.change(|game| game.effect(call));
    if let Progress::Spawned(object) = progress {
        (*spawned, progress) = (object.0, Progress::Done);
    }
    let deed = format!("{name} {} {} {} {}", owner.0, target.0, list(arguments), word_of(seconds));
    world.tape.line(&[&"effect", &deed, &format!("{progress:?}"), spawned]);
    match progress {
        Progress::Done => GwProgress::DONE,
        Progress::Running => GwProgress::RUNNING,
        _ => GwProgress::REFUSED,
    }
}

unsafe extern "C" fn stop_effect(user: *mut c_void, call: *const GwEffectCall) {
    let (world, GwEffectCall { effect, owner, target, .. }) = unsafe { (world(user), *call) };
    let deed = format!("{} {owner} {target}", world.effects[effect as usize]);
    world.tape.line(&[&"stop effect", &deed]);
}

unsafe extern "C" fn populate(user: *mut c_void, spawned: GwObject) {
    let world = unsafe { world(user) };
    world.equip(Object(spawned));
    world.tape.line(&[&"populated", &spawned]);
}

unsafe extern "C" fn events(user: *mut c_void, first: *const GwEvent, count: usize) {
    unsafe { slice(first, count).iter().for_each(|it| event(user, it)) }
}

unsafe extern "C" fn event(user: *mut c_void, event: *const GwEvent) {
    let (world, event) = unsafe { (world(user), &*event) };
    let (game, instances) = (world.game.borrow(), world.instances.borrow());
    let asset =
        instances.iter().find(|(_, it)| **it == event.instance).map_or("", |(key, _)| &key.2);
    let name = |number| object(number).map_or("", |it| game.name(it));
    let text = unsafe { read_text(event.text) };
    if let Some(what) = describe(event, [text, name(event.other), asset]) {
        world.lines.borrow_mut().push(Line::new([name(event.owner), asset], what));
    }
    // Which properties go unanswered is not saved, so a restored game tells of them again.
    if event.kind != GwEventKind::FAULT || event.owner != GW_NO_OBJECT {
        let GwEvent { kind, owner, other, number, result, amount, .. } = *event;
        let (result, amount) = (word_of(result), word_of(amount));
        let raw = format!("{} {owner} {asset} {other} {text} {number} {result} {amount}", kind.0);
        world.raw_events.borrow_mut().push(raw);
    }
}
