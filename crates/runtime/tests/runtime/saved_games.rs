//! Loading a save: after a patch, with other handles, or when it is spoilt.

use gatewright_runtime::saved::OldName;
use gatewright_runtime::{MachineInstance, Object, RestoreError, Saved, Signals, Value, Variables};

use crate::machine::rig::{Rig, export};
use crate::machine::world::bind;
use crate::scene::{Scene, sequence};

#[allow(dead_code, reason = "its `main`")]
#[path = "../../examples/hot_reload.rs"]
mod hot_reload;

#[test]
fn a_bad_export_leaves_the_old_one_running() {
    let mut game = hot_reload::Game::new(&hot_reload::door("Shut")).unwrap();
    assert_eq!(game.tick().as_deref(), Some("Open"));
    let patch = hot_reload::door("Locked");
    game.reload(&patch).unwrap();
    assert_eq!(game.tick(), None);
    let (newer, unsound) = (patch.replace("n: 1", "n: 2"), patch.replace("Float(3.0)", "Int(3)"));
    for bad in [&patch[..60], &newer, &unsound, "Export(version: 1)"] {
        assert!(game.reload(bad).is_err());
    }
    assert_eq!(game.tick().as_deref(), Some("Locked"));
}

fn titled(title: &str, step: &str) -> String {
    format!(r#"(title: "{title}", step: {step}),"#)
}

fn say(word: &str) -> String {
    titled(word, &format!(r#"Log(Text("{word}"))"#))
}

#[test]
fn a_state_that_has_gained_or_lost_actions_goes_on_where_it_was() {
    let (a, b, new, wait) = (say("a"), say("b"), say("new"), titled("wait", "Wait(Float(0.5))"));
    let twice = titled("wait", "Steps([Wait(Float(0.1)), Wait(Float(0.3))])");
    for (fields, expected) in [
        (format!("actions: [{new} {a} {wait} {b}]"), "5 b"),
        (format!("actions: [{a} {wait} {new} {b}]"), "5 new, 5 b"),
        (format!("actions: [{wait} {b}]"), "5 b"),
        (format!("actions: [{a} {b}]"), "4 b"),
        (format!("actions: [{a} {twice} {b}]"), "7 b"),
        (format!("together: true, actions: [{a} {wait} {b}]"), "4 a, 4 b"),
    ] {
        let mut rig = Rig::in_state(&format!("actions: [{a} {wait} {b}]"));
        assert_eq!(rig.until(3), "1 a");
        let patch = export("", &format!(r#"states: [(name: "New"), (name: "A", {fields})]"#));
        rig.swap(&patch, |_| None);
        assert_eq!(rig.until(9), expected, "{fields}");
    }
}

#[test]
fn a_trigger_that_has_gained_an_event_does_not_repeat_the_others() {
    let with = |events: &str| {
        let wait = titled("wait", "Wait(Float(0.5))");
        sequence(&format!(r#"triggers: [(name: "A", events: [{events} {wait}], end: [<ended>])]"#))
    };
    let mut scene = Scene::new(&with(&say("reward")));
    assert_eq!(scene.until(3), "1 on, 1 +A, 1 reward");
    scene.swap(&with(&(say("new") + &say("reward"))), "A");
    assert_eq!(scene.until(9), "4 new, 6 -A, 6 off");
}

#[test]
fn each_use_of_an_effect_has_a_ticket_that_outlasts_a_reload() {
    let mut rig = Rig::in_state("together: true, actions: [<work 9.0>, <work 9.0>]");
    rig.tick();
    rig.swap(
        &export("", r#"states: [(name: "A", together: true, actions: [<work 9.0>])]"#),
        |_| None,
    );
    rig.tick();
    rig.stop();
    let [first, second, ..] = rig.world.tickets[..] else { panic!("two calls") };
    assert_ne!(first, second);
    assert_eq!(rig.world.tickets, [first, second, second, first, first]);
}

/// It leaves something in every corner of a machine's save.
const BUSY: &str = r#"history: true, initial: "B", states: [(name: "B", together: true, repeat: Forever,
    actions: [
        (cooldown: Some((seconds: Float(9.0))), step: Log(Text("once"))),
        (cooldown: Some((seconds: Float(9.0), name: "Shared")), step: Log(Text("named"))),
        (step: Steps([Log(Text("begin")), If(Bool(true), Wait(Float(0.4)), Pause), Log(Text("waited"))])),
        (step: Each(item: "x", of: Variable("crowd"), step: Effect((name: "work", lasting: true,
            target: Item("x"), arguments: [(name: "seconds", value: Float(9.0))])))),
    ],
    transitions: [(to: "A", reenter: true, when: [<held a 0.6>, (check: Test(Chance(Float(1.0))))])])]"#;

fn busy() -> Rig {
    let mut rig = Rig::in_state(BUSY);
    assert_eq!(rig.set("a", true).until(2), "1 once, 1 named, 1 begin, 1 work Running");
    rig
}

/// The file is what players have. It is never to be written again.
#[test]
fn a_save_of_version_1_goes_on() {
    let mut rig = busy();
    rig.instance =
        rig.program.restore(&Saved::from_ron(include_str!("machine.v1.ron")).unwrap()).unwrap();
    assert_eq!(rig.until(8), "4 waited, 7 -A/B, 7 -A, 7 +A, 7 +A/B, 8 begin, 8 work Running");
}

#[test]
fn every_handle_is_mapped() {
    let mut rig = busy();
    rig.signals.send(
        gatewright_runtime::Signal::new(gatewright_runtime::Name::NONE)
            .sender(Object(1))
            .payload(Some(Object::WORLD.into())),
    );
    let moved = |saved: Saved| saved.map_objects(|it| Object(it.0 + 50));
    let program = &rig.program;
    rig.instance = program.restore(&moved(program.save(&rig.instance))).unwrap();
    rig.variables = program.restore(&moved(program.save(&rig.variables))).unwrap();
    let signals: Signals = program.restore(&moved(program.save(&rig.signals))).unwrap();
    let signal = &signals.pending()[0];
    assert_eq!((signal.sender, &signal.payload), (Some(Object(51)), &Some(Object::WORLD.into())));
    assert_eq!((rig.instance.owner(), rig.instance.target()), (Object(50), Some(Object(50))));
    assert_eq!(rig.get("crowd"), Value::List(vec![Object(51).into(), Object(52).into()]));
    assert_eq!(rig.until(7), "4 waited, 7 -A/B, 7 -A, 7 +A, 7 +A/B");
    assert_eq!(rig.world.calls.last().unwrap(), "stop 51");
}

#[test]
fn a_variable_can_be_renamed() {
    let mut rig = busy();
    let saved = rig.program.save(&rig.variables).renamed(|old| match old {
        OldName::Variable("a") => Some("b".to_owned()),
        OldName::Variable("b") => Some("gone".to_owned()),
        _ => None,
    });
    rig.variables = rig.program.restore(&saved).unwrap();
    assert_eq!([rig.get("a"), rig.get("b")], [false.into(), true.into()]);
}

#[test]
fn a_save_that_cannot_be_used_is_refused_with_the_cause() {
    let rig = busy();
    let saved = rig.program.save(&rig.instance);
    let (text, bytes) = (saved.to_ron(), postcard::to_allocvec(&saved).unwrap());
    for end in 0..text.len() {
        assert!(matches!(Saved::from_ron(&text[..end]), Err(RestoreError::Syntax { line: 1, .. })));
    }
    assert!((0..bytes.len()).all(|end| postcard::from_bytes::<Saved>(&bytes[..end]).is_err()));
    assert_eq!(Saved::from_ron(&text.replacen("V1", "V2", 1)), Err(RestoreError::Version(2)));
    let wrong = rig.program.restore::<Variables>(&saved).unwrap_err();
    assert_eq!(wrong.to_string(), "the save holds a machine, not variables");
    let gone = bind(&sequence("")).unwrap().restore::<MachineInstance>(&saved).unwrap_err();
    assert_eq!(gone.to_string(), "the export has no machine \"M\"");
}
